//! Lists of patterns in git's own syntax: `.gitignore`, and the configuration's `skip` and `include`.

use gix_glob::Pattern;
use gix_glob::pattern::Case;
use gix_glob::wildmatch::Mode;

use super::glob::is_affordable;

#[derive(Default)]
pub struct Patterns(Vec<Pattern>);

const MOST_PATTERNS: usize = 5_000;

impl Patterns {
    /// None for more patterns than any real list has.
    pub fn parse(text: &str) -> Option<Self> {
        let patterns = gix_ignore::parse(text.as_bytes(), false).map(|(pattern, ..)| pattern);
        let affordable = |pattern: &Pattern| str::from_utf8(&pattern.text).is_ok_and(is_affordable);
        let patterns: Vec<_> = patterns.filter(affordable).take(MOST_PATTERNS + 1).collect();
        if patterns.len() <= MOST_PATTERNS { Some(Self(patterns)) } else { None }
    }

    /// Appends patterns that overrule these.
    pub fn followed_by(mut self, stronger: Self) -> Self {
        self.0.extend(stronger.0);
        self
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// What the last matching pattern says about this path alone, whatever holds for its folders: true for
    /// "ignored", false for a `!` pattern, and None if no pattern matches.
    pub fn verdict(&self, relative: &str, is_folder: bool) -> Option<bool> {
        let name_start = relative.rfind('/').map(|slash| slash + 1);
        let matches = |pattern: &&Pattern| {
            let mode = Mode::NO_MATCH_SLASH_LITERAL;
            pattern.matches_repo_relative_path(
                relative.into(),
                name_start,
                Some(is_folder),
                Case::Sensitive,
                mode,
            )
        };
        self.0.iter().rfind(matches).map(|pattern| !pattern.is_negative())
    }

    /// Whether the path or a folder above it matches.
    pub fn covers(&self, relative: &str, is_folder: bool) -> bool {
        let mut folders = relative.match_indices('/').map(|(slash, _)| &relative[..slash]);
        folders.any(|folder| self.verdict(folder, true) == Some(true))
            || self.verdict(relative, is_folder) == Some(true)
    }
}
