//! One folder's entries, sorted and packed: a scan keeps every name in the workspace.

use super::EntryKind;

/// In bytes. No file system allows as many, and it keeps a name's length within a `u16`.
const LONGEST_NAME: usize = 4096;

#[derive(Clone, Debug, Default)]
pub struct Listing {
    names: String,
    entries: Vec<PackedEntry>,
    /// The [`initial`] of each name. Nearly every name that an agent looks for is absent, and this says so at once.
    initials: u64,
}

/// Where one name lies in [`Listing::names`].
#[derive(Clone, Copy, Debug)]
struct PackedEntry {
    start: u32,
    len: u16,
    kind: EntryKind,
}

impl PackedEntry {
    fn name<'a>(&self, names: &'a str) -> &'a str {
        &names[self.start as usize..][..usize::from(self.len)]
    }

    /// The name without the checks for character boundaries that slicing a `str` makes.
    fn bytes<'a>(&self, names: &'a str) -> &'a [u8] {
        &names.as_bytes()[self.start as usize..][..usize::from(self.len)]
    }
}

/// A provider may say anything; a name that is not one path segment could lead out of its folder.
fn is_one_segment(name: &str) -> bool {
    !matches!(name, "" | "." | "..") && memchr::memchr2(b'/', 0, name.as_bytes()).is_none()
}

/// One bit for a name's first letter in either case, and another one for that letter after a dot.
fn initial(name: &str) -> u64 {
    let position = |letter: &u8| letter.to_ascii_lowercase() - b'a';
    1 << match name.as_bytes() {
        [b'.', letter, ..] if letter.is_ascii_alphabetic() => 26 + position(letter),
        [letter, ..] if letter.is_ascii_alphabetic() => position(letter),
        _ => 52,
    }
}

impl<Name: AsRef<str>> FromIterator<(Name, EntryKind)> for Listing {
    fn from_iter<I: IntoIterator<Item = (Name, EntryKind)>>(found: I) -> Self {
        let mut names = String::new();
        let mut entries = Vec::new();
        let mut initials = 0;
        for (name, kind) in found {
            let name = name.as_ref();
            let kind =
                if is_one_segment(name) && name.len() <= LONGEST_NAME { kind } else { EntryKind::BadName };
            let name = &name[..name.floor_char_boundary(LONGEST_NAME)];
            entries.push(PackedEntry { start: names.len() as u32, len: name.len() as u16, kind });
            names.push_str(name);
            initials |= initial(name);
        }
        entries.sort_unstable_by(|a, b| a.bytes(&names).cmp(b.bytes(&names)));
        entries.dedup_by(|a, b| a.bytes(&names) == b.bytes(&names));
        names.shrink_to_fit();
        entries.shrink_to_fit();
        Self { names, entries, initials }
    }
}

impl Listing {
    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = (&str, EntryKind)> {
        self.entries.iter().map(|entry| (entry.name(&self.names), entry.kind))
    }

    /// False only if no name begins as this text does, in any letter case.
    pub(crate) fn may_have(&self, name: &str) -> bool {
        self.initials & initial(name) != 0
    }

    pub(crate) fn kind_of(&self, name: &str) -> Option<EntryKind> {
        if !self.may_have(name) {
            return None;
        }
        let wanted = name.as_bytes();
        // Most names differ in their first byte, where a call of `memcmp` would cost more than the comparison.
        let compare = |entry: &PackedEntry| {
            let bytes = entry.bytes(&self.names);
            bytes.first().cmp(&wanted.first()).then_with(|| bytes.cmp(wanted))
        };
        let index = self.entries.binary_search_by(compare).ok()?;
        Some(self.entries[index].kind)
    }

    /// The names that differ from this one by ASCII letter case at most, in order.
    pub(crate) fn in_any_case(&self, name: &str) -> Vec<&str> {
        if !self.may_have(name) {
            return Vec::new();
        }
        // Each run of entries begins with one spelling of the bytes so far.
        let mut runs = vec![&self.entries[..]];
        for (index, byte) in name.bytes().enumerate() {
            let upper = byte.to_ascii_uppercase();
            let lower = byte.to_ascii_lowercase();
            let cases: &[u8] = if upper == lower { &[upper] } else { &[upper, lower] };
            let mut narrowed = Vec::new();
            for run in runs {
                let parts = cases.iter().map(|&case| self.with_byte_at(run, index, case));
                narrowed.extend(parts.filter(|part| !part.is_empty()));
            }
            if narrowed.is_empty() {
                return Vec::new();
            }
            runs = narrowed;
        }
        // A name that ends here sorts before the longer ones of its run.
        let shortest = runs.into_iter().filter_map(|run| Some(run.first()?.name(&self.names)));
        shortest.filter(|found| found.len() == name.len()).collect()
    }

    /// The part of a run whose names have `byte` at `index`. The run's names agree in all earlier bytes.
    fn with_byte_at<'a>(&self, run: &'a [PackedEntry], index: usize, byte: u8) -> &'a [PackedEntry] {
        let byte_of = |entry: &PackedEntry| entry.bytes(&self.names).get(index).copied();
        let rest = &run[run.partition_point(|entry| byte_of(entry) < Some(byte))..];
        &rest[..rest.partition_point(|entry| byte_of(entry) == Some(byte))]
    }
}

#[cfg(test)]
mod tests {
    use super::{EntryKind, Listing};

    #[test]
    fn finds_each_spelling_of_a_name() {
        let names = ["a.md", "A.md", "A.MD", "A.md.txt", "a", "b.md", "é.md", "É.md"];
        let listing: Listing = names.into_iter().map(|name| (name, EntryKind::File)).collect();
        assert_eq!(listing.in_any_case("a.Md"), ["A.MD", "A.md", "a.md"]);
        assert_eq!(listing.in_any_case("é.MD"), ["é.md"]);
        assert_eq!(listing.in_any_case("a.m"), [""; 0]);
    }
}
