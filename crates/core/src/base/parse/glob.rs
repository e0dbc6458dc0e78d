//! Path patterns: git's matcher, behind a brace expansion whose cost is bounded.

use gix_glob::wildmatch::Mode;

/// Claude Code's own limit, and far beyond any real pattern.
const MOST_ALTERNATIVES: usize = 1_000;
const LONGEST: usize = 1_024;
/// Matching backtracks once for each `**`.
const MOST_DOUBLE_STARS: usize = 5;

/// Matches a whole `/`-separated path. Dot files are ordinary.
#[derive(Clone, Debug)]
pub struct Glob {
    alternatives: Vec<Alternative>,
    any_case: bool,
}

#[derive(Clone, Debug)]
struct Alternative {
    pattern: String,
    /// Where the literal end of the last segment starts, which rules most names out at once.
    tail: usize,
}

impl Glob {
    /// None when the pattern is too costly to match.
    pub fn new(pattern: &str) -> Option<Self> {
        let alternative = |pattern: String| {
            let tail = pattern.rfind(['*', '?', ']', '/', '\\']).map_or(0, |special| special + 1);
            is_affordable(&pattern).then_some(Alternative { pattern, tail })
        };
        let alternatives = expand_braces(pattern)?.into_iter().map(alternative).collect::<Option<_>>()?;
        Some(Self { alternatives, any_case: false })
    }

    pub fn any_case(self) -> Self {
        Self { any_case: true, ..self }
    }

    /// False only when no path that ends in `name` can match.
    pub fn may_end_in(&self, name: &str) -> bool {
        self.alternatives.iter().any(|it| crate::base::path::ends_with_any_case(name, &it.pattern[it.tail..]))
    }

    pub fn matches(&self, path: &str) -> bool {
        let mode =
            Mode::NO_MATCH_SLASH_LITERAL | if self.any_case { Mode::IGNORE_CASE } else { Mode::empty() };
        self.alternatives.iter().any(|it| gix_glob::wildmatch(it.pattern.as_str().into(), path.into(), mode))
    }

    /// A pattern that was refused may have been expanded almost to the limit.
    pub fn steps_to_compile(glob: Option<&Self>) -> usize {
        16 * glob.map_or(MOST_ALTERNATIVES, Self::alternatives)
    }

    pub fn alternatives(&self) -> usize {
        self.alternatives.len()
    }
}

pub fn is_affordable(pattern: &str) -> bool {
    pattern.len() <= LONGEST && double_stars(pattern) <= MOST_DOUBLE_STARS
}

fn double_stars(pattern: &str) -> usize {
    pattern.as_bytes().split(|&byte| byte != b'*').map(|stars| stars.len() / 2).sum()
}

pub fn has_wildcard(text: &str) -> bool {
    text.contains(['*', '?', '[', '{'])
}

/// Splits on the commas outside braces and brackets, trims, and drops empty pieces.
pub fn split_commas(patterns: &str) -> impl Iterator<Item = &str> {
    pieces(patterns).map(str::trim).filter(|piece| !piece.is_empty())
}

fn pieces(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let (text, mut depth) = (rest?, 0_usize);
        let comma = text.bytes().position(|byte| {
            match byte {
                b'{' | b'[' => depth += 1,
                b'}' | b']' => depth = depth.saturating_sub(1),
                _ => {}
            }
            byte == b',' && depth == 0
        });
        rest = comma.map(|comma| &text[comma + 1..]);
        Some(&text[..comma.unwrap_or(text.len())])
    })
}

fn expand_braces(pattern: &str) -> Option<Vec<String>> {
    let (mut open, mut done) = (vec![pattern.to_string()], Vec::new());
    while let Some(pattern) = open.pop() {
        if pattern.len() > LONGEST || open.len() + done.len() >= MOST_ALTERNATIVES {
            return None;
        }
        match first_group(&pattern) {
            Some((start, end)) => {
                let (before, after) = (&pattern[..start], &pattern[end + 1..]);
                open.extend(pieces(&pattern[start + 1..end]).map(|choice| [before, choice, after].concat()));
            }
            None => done.push(pattern),
        }
    }
    Some(done)
}

fn first_group(pattern: &str) -> Option<(usize, usize)> {
    let start = pattern.find('{')?;
    let mut depth = 0;
    let len = pattern[start..].find(|character| {
        depth += i32::from(character == '{') - i32::from(character == '}');
        depth == 0
    })?;
    Some((start, start + len))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_whole_paths() {
        for (pattern, path, matches) in [
            ("**/*.{ts,tsx}", "a.tsx", true),
            ("**/*.{ts, tsx}", "a.tsx", false),
            ("*.{a,{b,c}}", "x.c", true),
            ("src/**", "src/.a/b.ts", true),
            ("src/*", "src/a/b.ts", false),
            ("src/**.ts", "src/a/b.ts", false),
            ("app/[id]/**", "app/[id]/p.ts", false),
            ("a{", "a{", true),
        ] {
            let glob = Glob::new(pattern).unwrap();
            assert_eq!(glob.matches(path), matches, "{pattern} on {path}");
            assert!(!matches || glob.may_end_in(crate::base::path::last_segment(path)));
        }
    }

    #[test]
    fn refuses_what_would_take_too_long() {
        assert!(Glob::new(&"{a,b}".repeat(24)).is_none());
        assert!(Glob::new(&"**/*/".repeat(24)).is_none());
    }
}
