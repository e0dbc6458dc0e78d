//! Finds the entries of the user's skills, commands and subagents in a request's lists.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::path::{Path, PathBuf};

use html_escape::decode_html_entities;

use super::passage::{Cause, Passage};
use super::{EntryForm, Listing, Offers};
use crate::entry_names::{declared_name, head, last_part, name_by_place};
use crate::mirror::ContextFile;

/// So many letters and digits of a description are enough to tell whose it is.
const TELLING_LETTERS: usize = 40;
/// Past its budget, a list may go on with bare names.
const NAMES_ONLY: &str = "Additional skills available (invoke by name): ";

pub struct EntryFinder<'a> {
    files: &'a [ContextFile],
    by_name: HashMap<String, Vec<usize>>,
    by_path: HashMap<&'a Path, usize>,
    expected: &'a HashSet<PathBuf>,
}

#[derive(Default)]
struct Entry<'a> {
    range: Range<usize>,
    name: &'a str,
    description: &'a str,
    /// A path, or a word for where it comes from.
    location: String,
}

impl<'a> EntryFinder<'a> {
    pub fn new(files: &'a [ContextFile], expected: &'a HashSet<PathBuf>) -> Self {
        let mut by_name: HashMap<_, Vec<_>> = HashMap::new();
        let mut by_path = HashMap::new();
        for (index, file) in files.iter().enumerate() {
            by_path.extend(file.names.iter().map(|name| (name.as_path(), index)));
            for name in
                file.names.iter().filter_map(|path| name_by_place(path)).chain(declared_name(&file.text))
            {
                by_name.entry(name_key(name)).or_default().push(index);
            }
        }
        Self { files, by_name, by_path, expected }
    }

    pub fn claim(&self, passage: &mut Passage, listing: &Listing) {
        let Some(section) = passage.find(&listing.section) else { return };
        let text = &passage.text[section.clone()];
        let entries = match listing.form {
            EntryForm::Bullet(separator) => bullets(text, separator),
            EntryForm::Xml => elements(text).into_iter().chain(names_after(text, NAMES_ONLY)).collect(),
            EntryForm::RoleInSchema => roles(text),
            EntryForm::Names => names_after(text.trim_end_matches('.'), listing.section.from),
            EntryForm::Tool => Vec::from_iter(tool(text)),
        };
        let mut claims: Vec<(Range<usize>, usize)> = Vec::new();
        for entry in &entries {
            let is_in_a_description = claims.last().is_some_and(|(last, _)| entry.range.start < last.end);
            let Some(file) = self.file_of(entry, listing.offers).filter(|_| !is_in_a_description) else {
                continue;
            };
            let is_bullet = matches!(listing.form, EntryForm::Bullet(_));
            let more =
                if is_bullet { further_lines(&text[entry.range.end..], &self.files[file].text) } else { 0 };
            claims.push((entry.range.start..entry.range.end + more, file));
        }
        for (range, file) in claims {
            passage.claim(section.start + range.start..section.start + range.end, Cause::Listed(file));
        }
    }

    /// None for one of the agent's built-in entries.
    fn file_of(&self, entry: &Entry, offers: Offers) -> Option<usize> {
        if Path::new(&entry.location).is_absolute()
            || ["builtin", "built-in", "bundled"].iter().any(|word| entry.location.contains(word))
        {
            // Where a disk ignores letter case, an agent gives its own spelling.
            let in_any_case = || {
                let is_it = |name: &PathBuf| name.as_os_str().eq_ignore_ascii_case(&entry.location);
                self.files.iter().position(|file| file.names.iter().any(is_it))
            };
            return self.by_path.get(Path::new(&entry.location)).copied().or_else(in_any_case);
        }
        let description: String =
            letters(&decode_html_entities(entry.description)).take(TELLING_LETTERS).collect();
        let prefix = entry.name.split_once(':').map(|(plugin, _)| plugin);
        let namesakes = self.by_name.get(&name_key(&decode_html_entities(entry.name)))?;
        let ranked = namesakes.iter().rev().filter_map(|&index| {
            let file = &self.files[index];
            let is_described = letters(head(&file.text)).collect::<String>().contains(&description);
            let is_expected = self.expected.contains(&file.path);
            let has_prefix = prefix.is_some_and(|prefix| file.path.iter().any(|name| name == prefix));
            let fits =
                file.names.iter().any(|path| kind_of(path) == Some(offers)) && (is_described || is_expected);
            fits.then_some(((is_described, has_prefix, is_expected), index))
        });
        ranked.max_by_key(|(rank, _)| *rank).map(|(_, index)| index)
    }
}

/// Some agents change a name's case and its spaces.
fn name_key(name: &str) -> String {
    last_part(name).to_lowercase().replace(|it: char| !it.is_alphanumeric(), "")
}

fn kind_of(path: &Path) -> Option<Offers> {
    if path.ends_with("SKILL.md") {
        return Some(Offers::Skills);
    }
    path.iter().rev().find_map(|name| match name.to_str()? {
        "command" | "commands" | "skills" => Some(Offers::Skills),
        "agent" | "agents" => Some(Offers::Subagents),
        _ => None,
    })
}

/// Quoting, escaping and folding change a description's other characters.
fn letters(text: &str) -> impl Iterator<Item = char> {
    let mut previous = ' ';
    text.chars().filter(move |&it| std::mem::replace(&mut previous, it) != '\\' && it.is_alphanumeric())
}

/// The length of the lines at the start of `rest` with which a description goes on.
fn further_lines(rest: &str, file: &str) -> usize {
    let frontmatter = head(file).split("\n---").next().unwrap_or_default();
    let own: String = letters(frontmatter).collect();
    let is_own = |line: &&str| {
        let line = decode_html_entities(line.split(" (Tools: ").next().unwrap_or(line).trim());
        // Without this, the next entry could pass for more of this one.
        let is_bullet = line.starts_with("- ");
        own.contains(&letters(&line).take(TELLING_LETTERS).collect::<String>())
            && (!is_bullet || frontmatter.contains(&*line))
    };
    let length: usize = rest.split_inclusive('\n').take_while(is_own).map(str::len).sum();
    let last_line_end = rest[..length].trim_end().len();
    if last_line_end == 0 { 0 } else { (last_line_end + 1).min(length) }
}

fn lines_with_ranges<'t>(
    text: &'t str,
    line_break: &'t str,
) -> impl Iterator<Item = (Range<usize>, &'t str)> {
    let mut start = 0;
    text.split(line_break).map(move |line| {
        let range = start..(start + line.len() + line_break.len()).min(text.len());
        start = range.end;
        (range, line)
    })
}

fn bullets<'t>(text: &'t str, separator: &str) -> Vec<Entry<'t>> {
    // A long list of folders may be given short names first, as in "- `r0` = `/path`".
    let roots: HashMap<&str, &str> = text
        .lines()
        .filter_map(|line| line.strip_prefix("- `")?.strip_suffix('`')?.split_once("` = `"))
        .collect();
    let entry = |(range, line): (Range<usize>, &'t str)| {
        let line = line.strip_prefix("- ")?;
        let (name, description) = line.split_once(separator).unwrap_or((line.trim_end_matches(':'), ""));
        let description =
            description.rsplit_once(" (Tools: ").map_or(description, |(description, _)| description);
        let (description, file) = description.rsplit_once("(file: ").unwrap_or((description, ""));
        let file = file.strip_suffix(')').unwrap_or_default();
        let in_root =
            file.split_once('/').and_then(|(root, rest)| Some(format!("{}/{rest}", roots.get(root)?)));
        // A skill whose `name` is not that of its folder has both.
        let name = name.split(" (").next().unwrap_or(name);
        Some(Entry {
            range,
            name: name.trim_matches('*'),
            description,
            location: in_root.unwrap_or_else(|| file.into()),
        })
    };
    lines_with_ranges(text, "\n").filter_map(entry).collect()
}

fn elements(text: &str) -> Vec<Entry<'_>> {
    let mut entries = Vec::new();
    for tag in ["skill", "subagent"] {
        let (opening, closing) = (format!("<{tag}>"), format!("</{tag}>"));
        for (start, _) in text.match_indices(&opening) {
            let Some(length) = text[start..].find(&closing) else { continue };
            let element = &text[start..start + length];
            let field = |name: &str| {
                element
                    .split_once(&format!("<{name}>"))?
                    .1
                    .rsplit_once(&format!("</{name}>"))
                    .map(|it| it.0.trim())
            };
            let (description, location) =
                (field("description").unwrap_or_default(), field("location").unwrap_or_default());
            entries.push(Entry {
                range: text[..start].trim_end_matches(' ').len()..start + length + closing.len(),
                name: field("name").unwrap_or_default(),
                description: description.strip_suffix(&format!(" ({location})")).unwrap_or(description),
                location: decode_html_entities(location).into(),
            });
        }
    }
    entries
}

fn tool(text: &str) -> Option<Entry<'_>> {
    let (name, rest) = text.split_once('"')?.1.split_once('"')?;
    Some(Entry { range: 0..text.len(), name, description: rest.split_once(": ")?.1, ..Entry::default() })
}

fn names_after<'t>(text: &'t str, label: &str) -> Vec<Entry<'t>> {
    let Some(start) = text.find(label).map(|at| at + label.len()) else { return Vec::new() };
    let line = text[start..].lines().next().unwrap_or_default();
    let names = line.rsplit_once("... and ").map_or(line, |(names, _)| names);
    let entry = |(range, name): (Range<usize>, _)| {
        let name_start = start + range.start;
        Entry { range: name_start..name_start + str::len(name), name, ..Entry::default() }
    };
    lines_with_ranges(names, ", ").map(entry).collect()
}

fn roles(text: &str) -> Vec<Entry<'_>> {
    let entry = |(range, line): (Range<usize>, _)| {
        let name = str::strip_suffix(line, ": {")?;
        let length = text[range.end..].find(r"\n}")?;
        let description = &text[range.end..range.end + length];
        Some(Entry {
            range: range.start..range.end + length + r"\n}".len(),
            name,
            description,
            ..Entry::default()
        })
    };
    lines_with_ranges(text, r"\n").filter_map(entry).collect()
}
