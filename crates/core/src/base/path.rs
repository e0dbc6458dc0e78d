//! Absolute, normalised paths. They are the same on every host and system; only hosts see a URI.

use std::borrow::Borrow;
use std::iter;
use std::sync::Arc;

/// A file system's number, then `/`-separated segments: `0/home/u/app`. Never holds `.` or `..`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ScanPath(Arc<str>);

impl Borrow<str> for ScanPath {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl ScanPath {
    pub fn new(volume: usize, absolute: &str) -> Self {
        Self(volume.to_string().into()).follow(absolute)
    }

    /// The path's text with its file system's number. A map of paths can be searched by it.
    pub fn key(&self) -> &str {
        &self.0
    }

    /// Whether one is a clone of the other, which is quicker to tell than whether they are equal.
    pub fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub fn volume(&self) -> usize {
        self.0.split('/').next().and_then(|number| number.parse().ok()).unwrap_or_default()
    }

    /// The path within its file system.
    pub fn absolute(&self) -> &str {
        self.0.find('/').map_or("/", |slash| &self.0[slash..])
    }

    pub fn name(&self) -> &str {
        self.split().map_or("", |(_, name)| name)
    }

    /// The parent's key and the last segment.
    pub fn split(&self) -> Option<(&str, &str)> {
        self.0.rsplit_once('/')
    }

    pub fn parent(&self) -> Option<Self> {
        self.split().map(|(parent, _)| Self(parent.into()))
    }

    /// The folder that holds this file.
    pub fn folder(&self) -> Self {
        self.parent().unwrap_or_else(|| self.clone())
    }

    /// This path, then each folder above it.
    pub fn ancestors(&self) -> impl Iterator<Item = Self> + use<> {
        iter::successors(Some(self.clone()), Self::parent)
    }

    /// The root of its file system.
    pub fn top(&self) -> Self {
        Self(self.0.split('/').next().unwrap_or_default().into())
    }

    /// Appends segments that come from a listing or from our own tables. For other text use `follow`.
    pub fn join(&self, segments: &str) -> Self {
        Self([&*self.0, "/", segments].concat().into())
    }

    /// Applies a relative path by its text alone. The result may lie anywhere on the file system,
    /// so it is looked up only through `Tree::resolve`, which holds it to a bound.
    pub fn follow(&self, relative: &str) -> Self {
        let mut path = self.0.to_string();
        for segment in relative.split('/') {
            match segment {
                "" | "." => {}
                ".." => path.truncate(path.rfind('/').unwrap_or(path.len())),
                name => path.extend(["/", name]),
            }
        }
        Self(path.into())
    }

    /// The way down from `folder`, which is empty for the folder itself.
    pub fn below(&self, folder: &Self) -> Option<&str> {
        let rest = self.0.strip_prefix(&*folder.0)?;
        if rest.is_empty() { Some(rest) } else { rest.strip_prefix('/') }
    }

    pub fn is_in(&self, folder: &Self) -> bool {
        self.below(folder).is_some()
    }

    /// The way from `folder` to here, with `..` where needed.
    pub fn seen_from(&self, folder: &Self) -> String {
        if let Some(down) = self.below(folder) {
            return if down.is_empty() { ".".into() } else { down.into() };
        }
        for (ups, above) in folder.ancestors().enumerate().skip(1) {
            if let Some(down) = self.below(&above) {
                return format!("{}{down}", "../".repeat(ups)).trim_end_matches('/').into();
            }
        }
        self.absolute().into()
    }
}

pub fn ends_with_any_case(name: &str, suffix: &str) -> bool {
    let name = name.as_bytes();
    let suffix = suffix.as_bytes();
    name.len() >= suffix.len() && name[name.len() - suffix.len()..].eq_ignore_ascii_case(suffix)
}

/// One segment that stays in its folder.
pub fn is_plain_name(name: &str) -> bool {
    !matches!(name, "" | "." | "..") && !name.contains(['/', '\\', '\0'])
}

pub fn first_segment(relative: &str) -> &str {
    relative.bytes().position(|byte| byte == b'/').map_or(relative, |slash| &relative[..slash])
}

pub fn last_segment(relative: &str) -> &str {
    relative.rsplit('/').next().unwrap_or(relative)
}

/// Whether the text is `C:`, or begins with `C:/` or `C:\`, for any letter.
pub fn has_drive(text: &str) -> bool {
    match text.as_bytes() {
        [letter, b':'] | [letter, b':', b'/' | b'\\', ..] => letter.is_ascii_alphabetic(),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::ScanPath;

    #[test]
    fn following_text_normalises_and_stays_on_its_file_system() {
        let app = ScanPath::new(3, "/home/u/app/");
        assert_eq!(app.follow("./a//b/../c").absolute(), "/home/u/app/a/c");
        assert_eq!(app.follow("../../../../../etc"), ScanPath::new(3, "/etc"));
    }

    #[test]
    fn a_longer_name_is_not_inside_a_shorter_one() {
        let app = ScanPath::new(1, "/app");
        assert!(!ScanPath::new(1, "/app-old/a").is_in(&app));
        assert!(!ScanPath::new(10, "/app/a").is_in(&app.top()));
        assert_eq!(ScanPath::new(1, "/app-old/a").seen_from(&app), "../app-old/a");
        assert_eq!(app.top().seen_from(&app), "..");
    }
}
