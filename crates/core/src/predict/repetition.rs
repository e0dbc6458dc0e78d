//! Exact repetition of lines among instruction sources: over the whole scan, and within one start.

use std::borrow::Cow;
use std::sync::OnceLock;

use bloodstream_report as report;
use bloodstream_report::{RepeatedLine, Spot};
use bloodstream_tokens as tokens;
use foldhash::{HashMap, HashSet};

use crate::base::limits;
use crate::base::parse::text::{self, Line};
use crate::predict::Sent;
use crate::snapshot::{FileId, Snapshot};
use crate::spec::Kind;

pub struct Repetition {
    eligible_lines: u32,
    /// Only the lines that occur more than once.
    groups: Vec<Group>,
    files: HashMap<FileId, Lines>,
}

struct Group {
    occurrences: u32,
    code_points: u32,
    line: Box<str>,
    /// Few repeated lines are ever sent together, so few are counted.
    tokens: OnceLock<u32>,
}

/// One file's eligible lines.
#[derive(Default)]
pub struct Lines {
    pub bytes: usize,
    pub repeated: Vec<Occurrence>,
}

#[derive(Clone, Copy)]
pub struct Occurrence {
    pub group: u32,
    pub offset: u32,
    pub bytes: u32,
}

impl Repetition {
    pub fn of(snapshot: &Snapshot) -> Self {
        let sources = snapshot.ids().filter(|&id| snapshot[id].kind == Some(Kind::Instructions));
        let texts = sources.filter_map(|id| {
            Some((id, &snapshot[id].document.as_deref().filter(|it| it.misencoded.is_none())?.text))
        });
        let mut known: HashMap<Cow<str>, (u32, u32)> = HashMap::default();
        let mut files: HashMap<FileId, Lines> = HashMap::default();
        for (id, source) in texts {
            let lines = files.entry(id).or_default();
            for line in eligible(source) {
                let (folded, next) = (fold(line.text), known.len() as u32);
                let bytes = folded.len() as u32;
                let (group, occurrences) = known.entry(folded).or_insert((next, 0));
                *occurrences += 1;
                lines.bytes += bytes as usize;
                lines.repeated.push(Occurrence { group: *group, offset: line.start as u32, bytes });
            }
        }
        let eligible_lines = files.values().map(|lines| lines.repeated.len() as u32).sum();
        let mut numbers: Vec<Option<u32>> = vec![None; known.len()];
        let mut repeated: Vec<_> =
            known.into_iter().filter(|(_, (_, occurrences))| *occurrences > 1).collect();
        repeated.sort_unstable_by_key(|(_, (group, _))| *group);
        for ((_, (group, _)), number) in repeated.iter().zip(0..) {
            numbers[*group as usize] = Some(number);
        }
        for lines in files.values_mut() {
            lines
                .repeated
                .retain_mut(|line| numbers[line.group as usize].map(|number| line.group = number).is_some());
            lines.repeated.shrink_to_fit();
        }
        let groups = repeated.into_iter().map(|(line, (_, occurrences))| Group {
            occurrences,
            code_points: line.chars().count() as u32,
            line: line.into(),
            tokens: OnceLock::new(),
        });
        Self { eligible_lines, groups: groups.collect(), files }
    }

    pub fn lines(&self, id: FileId) -> Option<&Lines> {
        self.files.get(&id)
    }

    pub fn tokens(&self, line: Occurrence) -> u32 {
        let group = &self.groups[line.group as usize];
        *group.tokens.get_or_init(|| tokens::count(&group.line) as u32)
    }

    /// The repeated lines in the part of a file that is sent.
    pub fn sent_lines(&self, sent: Sent) -> impl Iterator<Item = Occurrence> {
        let lines = self.lines(sent.file).into_iter().flat_map(|lines| lines.repeated.iter().copied());
        lines.take_while(move |line| sent.cut.is_none_or(|cut| (line.offset as usize) < cut))
    }

    /// What one start spends on files and lines that it has already sent.
    pub fn wasted_tokens(&self, loaded: &[Sent]) -> u32 {
        let (mut files, mut groups) = (HashSet::default(), HashSet::default());
        let wasted = loaded.iter().map(|&sent| match files.insert(sent.file) {
            true => self
                .sent_lines(sent)
                .filter(|line| !groups.insert(line.group))
                .map(|line| self.tokens(line))
                .sum::<u32>()
                .min(sent.tokens),
            false => sent.tokens,
        });
        wasted.fold(0, u32::saturating_add)
    }

    pub fn report(&self, snapshot: &Snapshot, in_order: &[FileId]) -> report::Repetition {
        let wasted = |group: &Group| u64::from(group.occurrences - 1) * u64::from(group.code_points);
        let mut worst: Vec<usize> = (0..self.groups.len()).collect();
        worst.sort_by_key(|&index| std::cmp::Reverse(wasted(&self.groups[index])));
        worst.truncate(limits::REPETITION_GROUPS);
        let row = |&index: &usize| {
            let group = &self.groups[index];
            RepeatedLine {
                occurrences: group.occurrences,
                wasted_code_points: wasted(group),
                locations: Vec::new(),
            }
        };
        let mut groups: Vec<RepeatedLine> = worst.iter().map(row).collect();
        let rows: HashMap<usize, usize> = worst.into_iter().zip(0..).collect();
        for (&id, line) in in_order.iter().flat_map(|id| {
            self.lines(*id).into_iter().flat_map(move |it| it.repeated.iter().map(move |line| (id, line)))
        }) {
            let locations = rows.get(&(line.group as usize)).map(|&row| &mut groups[row].locations);
            if let Some(locations) = locations.filter(|locations| locations.len() < limits::GROUP_LOCATIONS) {
                locations.push(Spot {
                    path: snapshot.show(&snapshot[id].path),
                    line: Some(snapshot.line(id, line.offset as usize)),
                });
            }
        }
        report::Repetition {
            eligible_lines: self.eligible_lines,
            repeated_lines: self.groups.iter().map(|group| group.occurrences - 1).sum(),
            group_count: self.groups.len() as u32,
            groups,
        }
    }
}

/// Trimmed, with each run of whitespace as one space.
fn fold(line: &str) -> Cow<'_, str> {
    let line = line.trim_matches(text::is_space);
    let is_plain = line.bytes().fold(true, |is_plain, byte| is_plain & (b' '..=b'~').contains(&byte));
    let has_other_space = || line.chars().any(|character| character != ' ' && text::is_space(character));
    if text::find(line, "  ").is_some() || (!is_plain && has_other_space()) {
        line.split(text::is_space).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ").into()
    } else {
        line.into()
    }
}

/// The lines that are not empty, frontmatter, fenced code or a heading.
pub fn eligible(source: &str) -> impl Iterator<Item = Line<'_>> {
    let mut lines = text::lines(source).peekable();
    if lines.next_if(|first| trim_end(&first.text[text::bom_len(first.text)..]) == "---").is_some() {
        lines.find(|line| matches!(trim_end(line.text), "---" | "..."));
    }
    std::iter::from_fn(move || {
        loop {
            let line = lines.next()?;
            let (mark, length, rest) = leading_run(line.text);
            if matches!(mark, '`' | '~') && length >= 3 {
                lines.find(|line| {
                    let (closing_mark, closing_length, rest) = leading_run(line.text);
                    closing_mark == mark && closing_length >= length && trim_end(rest).is_empty()
                });
                continue;
            }
            let is_atx = mark == '#' && length <= 6 && rest.chars().next().is_none_or(text::is_space);
            let is_setext =
                is_underline(line.text) || lines.peek().is_some_and(|next| is_underline(next.text));
            if !is_atx && !is_setext && !trim_end(line.text).is_empty() {
                return Some(line);
            }
        }
    })
}

fn trim_end(line: &str) -> &str {
    line.trim_end_matches(text::is_space)
}

/// After up to three spaces: a character, how often it stands in a row, and the rest.
fn leading_run(line: &str) -> (char, usize, &str) {
    let line = &line[line.bytes().take(3).take_while(|&byte| byte == b' ').count()..];
    let mark = line.chars().next().unwrap_or(' ');
    let rest = line.trim_start_matches(mark);
    (mark, line.len() - rest.len(), rest)
}

fn is_underline(line: &str) -> bool {
    matches!(leading_run(line), ('=' | '-', _, rest) if trim_end(rest).is_empty())
}
