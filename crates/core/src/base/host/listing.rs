//! One folder's entries, sorted and packed: a scan keeps every name in the workspace.

use super::EntryKind;

#[derive(Clone, Debug, Default)]
pub struct Listing {
    names: String,
    entries: Vec<PackedEntry>,
}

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
}

/// A provider may say anything; a name that is not one path segment could lead out of its folder.
fn is_one_segment(name: &str) -> bool {
    !matches!(name, "" | "." | "..") && !name.contains(['/', '\0'])
}

impl<Name: AsRef<str>> FromIterator<(Name, EntryKind)> for Listing {
    fn from_iter<I: IntoIterator<Item = (Name, EntryKind)>>(found: I) -> Self {
        let Self { mut names, mut entries } = Self::default();
        for (name, kind) in found {
            let name = name.as_ref();
            let kind = if is_one_segment(name) && name.len() <= 4096 { kind } else { EntryKind::BadName };
            let name = &name[..name.floor_char_boundary(4096)];
            entries.push(PackedEntry { start: names.len() as u32, len: name.len() as u16, kind });
            names.push_str(name);
        }
        entries.sort_unstable_by(|a, b| a.name(&names).cmp(b.name(&names)));
        entries.dedup_by(|a, b| a.name(&names) == b.name(&names));
        names.shrink_to_fit();
        entries.shrink_to_fit();
        Self { names, entries }
    }
}

impl Listing {
    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = (&str, EntryKind)> {
        self.entries.iter().map(|entry| (entry.name(&self.names), entry.kind))
    }

    pub(crate) fn kind_of(&self, name: &str) -> Option<EntryKind> {
        // Most names differ in their first byte, where a call of `memcmp` would cost more than the comparison.
        let bytes =
            |entry: &PackedEntry| &self.names.as_bytes()[entry.start as usize..][..usize::from(entry.len)];
        let order = |bytes: &[u8]| {
            bytes.first().cmp(&name.as_bytes().first()).then_with(|| bytes.cmp(name.as_bytes()))
        };
        let index = self.entries.binary_search_by(|entry| order(bytes(entry))).ok()?;
        Some(self.entries[index].kind)
    }

    /// The names that differ from this one by ASCII letter case at most, in order.
    pub(crate) fn in_any_case(&self, name: &str) -> Vec<&str> {
        // Each run of entries begins with one spelling of the bytes so far.
        let mut runs = vec![&self.entries[..]];
        for (index, byte) in name.bytes().enumerate() {
            let byte_of = |entry: &PackedEntry| entry.name(&self.names).as_bytes().get(index).copied();
            let cases = [byte.to_ascii_uppercase(), byte.to_ascii_lowercase()];
            let cases = &cases[usize::from(cases[0] == cases[1])..];
            let narrowed = runs.iter().flat_map(|run| {
                cases.iter().map(|&case| {
                    let rest = &run[run.partition_point(|entry| byte_of(entry) < Some(case))..];
                    &rest[..rest.partition_point(|entry| byte_of(entry) == Some(case))]
                })
            });
            runs = narrowed.filter(|run| !run.is_empty()).collect();
            if runs.is_empty() {
                break;
            }
        }
        let shortest = runs.into_iter().filter_map(|run| Some(run.first()?.name(&self.names)));
        shortest.filter(|found| found.len() == name.len()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_each_spelling_of_a_name() {
        let names = ["a.md", "A.md", "A.MD", "A.md.txt", "a", "b.md", "é.md", "É.md"];
        let listing: Listing = names.into_iter().map(|name| (name, EntryKind::File)).collect();
        assert_eq!(listing.in_any_case("a.Md"), ["A.MD", "A.md", "a.md"]);
        assert_eq!(listing.in_any_case("é.MD"), ["é.md"]);
        assert_eq!(listing.in_any_case("a.m"), [""; 0]);
    }
}
