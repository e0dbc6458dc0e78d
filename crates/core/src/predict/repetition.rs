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

/// A distinct line, while the files are read.
struct Tally {
    /// In the order in which lines are first met.
    number: u32,
    occurrences: u32,
}

impl Repetition {
    pub fn of(snapshot: &Snapshot) -> Self {
        let mut tallies: HashMap<Cow<str>, Tally> = HashMap::default();
        let mut files: HashMap<FileId, Lines> = HashMap::default();
        let mut eligible_lines = 0;
        for id in snapshot.ids().filter(|&id| snapshot[id].kind == Some(Kind::Instructions)) {
            let Some(document) = snapshot[id].document.as_deref() else { continue };
            if document.misencoded.is_some() {
                continue;
            }
            let lines = files.entry(id).or_default();
            for line in eligible(&document.text) {
                let folded = fold(line.text);
                let bytes = folded.len() as u32;
                let number = tallies.len() as u32;
                let tally = tallies.entry(folded).or_insert(Tally { number, occurrences: 0 });
                tally.occurrences += 1;
                eligible_lines += 1;
                lines.bytes += bytes as usize;
                lines.repeated.push(Occurrence { group: tally.number, offset: line.start as u32, bytes });
            }
        }

        // Only the lines that repeat become groups, so they are numbered again.
        let mut group_by_number: Vec<Option<u32>> = vec![None; tallies.len()];
        let mut repeated: Vec<_> = tallies.into_iter().filter(|(_, tally)| tally.occurrences > 1).collect();
        repeated.sort_unstable_by_key(|(_, tally)| tally.number);
        let mut groups = Vec::with_capacity(repeated.len());
        for (line, tally) in repeated {
            group_by_number[tally.number as usize] = Some(groups.len() as u32);
            groups.push(Group {
                occurrences: tally.occurrences,
                code_points: line.chars().count() as u32,
                line: line.into(),
                tokens: OnceLock::new(),
            });
        }
        for lines in files.values_mut() {
            let regrouped = |line: &Occurrence| {
                Some(Occurrence { group: group_by_number[line.group as usize]?, ..*line })
            };
            lines.repeated = lines.repeated.iter().filter_map(regrouped).collect();
        }
        Self { eligible_lines, groups, files }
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
        let mut files_sent = HashSet::default();
        let mut groups_sent = HashSet::default();
        let mut wasted: u32 = 0;
        for &sent in loaded {
            let tokens = if files_sent.insert(sent.file) {
                let repeats = self.sent_lines(sent).filter(|line| !groups_sent.insert(line.group));
                repeats.map(|line| self.tokens(line)).sum::<u32>().min(sent.tokens)
            } else {
                sent.tokens
            };
            wasted = wasted.saturating_add(tokens);
        }
        wasted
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
        for &id in in_order {
            let Some(lines) = self.lines(id) else { continue };
            for line in &lines.repeated {
                let Some(&row) = rows.get(&(line.group as usize)) else { continue };
                let locations = &mut groups[row].locations;
                if locations.len() < limits::GROUP_LOCATIONS {
                    locations.push(Spot {
                        path: snapshot.show(&snapshot[id].path),
                        line: Some(snapshot.line(id, line.offset as usize)),
                    });
                }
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
    // Without an early exit, the compiler tests many bytes at once.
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
            let run = LeadingRun::of(line.text);
            if matches!(run.mark, '`' | '~') && run.length >= 3 {
                lines.find(|line| LeadingRun::of(line.text).closes(&run));
                continue;
            }
            let is_atx =
                run.mark == '#' && run.length <= 6 && run.rest.chars().next().is_none_or(text::is_space);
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

/// The repeated character with which a line begins, after up to three spaces.
struct LeadingRun<'a> {
    mark: char,
    length: usize,
    rest: &'a str,
}

impl<'a> LeadingRun<'a> {
    fn of(line: &'a str) -> Self {
        let indent = line.bytes().take(3).take_while(|&byte| byte == b' ').count();
        let line = &line[indent..];
        let mark = line.chars().next().unwrap_or(' ');
        let rest = line.trim_start_matches(mark);
        Self { mark, length: line.len() - rest.len(), rest }
    }

    fn is_whole_line(&self) -> bool {
        trim_end(self.rest).is_empty()
    }

    fn closes(&self, fence: &Self) -> bool {
        self.mark == fence.mark && self.length >= fence.length && self.is_whole_line()
    }
}

fn is_underline(line: &str) -> bool {
    let run = LeadingRun::of(line);
    matches!(run.mark, '=' | '-') && run.is_whole_line()
}
