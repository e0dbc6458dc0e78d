//! Writes changes as a patch for `git apply --unidiff-zero`. It has no context lines, so it shows
//! nothing but what it changes.

use std::fmt::Write;

use super::apply;
use crate::parse::Span;
use crate::path::Path;
use crate::snapshot::Snapshot;

/// All that a patch does to one file.
pub enum Plan<'a> {
    Edits(Vec<&'a (Span, String)>),
    Rename(&'a Path),
    Delete,
}

/// The whole lines, as git splits them, that an edit changes. Empty for an insertion between LF lines.
pub fn lines_of(source: &str, (span, text): &(Span, String)) -> Span {
    let starts_line = |offset: usize| offset == 0 || source[..offset].ends_with('\n');
    let start = source[..span.start].rfind('\n').map_or(0, |newline| newline + 1);
    let leaves_whole_lines = text.ends_with('\n') || (text.is_empty() && start == span.start);
    if starts_line(span.end) && leaves_whole_lines {
        return with_a_crlf_line(source, start..span.end);
    }
    with_a_crlf_line(
        source,
        start..source[span.end..].find('\n').map_or(source.len(), |len| span.end + len + 1),
    )
}

/// Under `core.autocrlf`, git turns the rest of a file to LF unless the patch removes a line that ends in CRLF.
fn with_a_crlf_line(source: &str, lines: Span) -> Span {
    if source[lines.clone()].contains('\n') {
        return lines;
    }
    let next = source[lines.end..].split_inclusive('\n').next().unwrap_or_default();
    let previous = source[..lines.start].split_inclusive('\n').next_back().unwrap_or_default();
    if next.ends_with("\r\n") {
        lines.start..lines.end + next.len()
    } else if previous.ends_with("\r\n") && !next.ends_with('\n') {
        lines.start - previous.len()..lines.end
    } else {
        lines
    }
}

pub fn write_file(out: &mut String, snapshot: &Snapshot, path: &Path, source: &str, plan: Plan) {
    let name = |prefix: &str, path: &Path| quoted(&format!("{prefix}{}", snapshot.show(path)));
    let (old, new) = (name("a/", path), name("b/", if let Plan::Rename(to) = plan { to } else { path }));
    out.extend(["diff --git ", &old, " ", &new, "\n"]);
    match plan {
        Plan::Rename(to) => out.extend([
            "similarity index 100%\nrename from ",
            &name("", path),
            "\nrename to ",
            &name("", to),
            "\n",
        ]),
        Plan::Delete => {
            out.push_str("deleted file mode 100644\n");
            if !source.is_empty() {
                out.extend(["--- ", &old, "\n+++ /dev/null\n"]);
                write_hunks(out, source, vec![&(0..source.len(), String::new())]);
            }
        }
        Plan::Edits(edits) => {
            out.extend(["--- ", &old, "\n+++ ", &new, "\n"]);
            write_hunks(out, source, edits);
        }
    }
}

fn write_hunks(out: &mut String, source: &str, mut edits: Vec<&(Span, String)>) {
    edits.sort_by_key(|(span, _)| span.start);
    let mut hunks: Vec<(Span, Vec<&(Span, String)>)> = Vec::new();
    for edit in edits {
        let lines = lines_of(source, edit);
        match hunks.last_mut() {
            Some((span, edits)) if lines.start <= span.end => {
                span.end = span.end.max(lines.end);
                edits.push(edit);
            }
            _ => hunks.push((lines, vec![edit])),
        }
    }
    let (mut counted, mut old_line, mut new_line) = (0, 0, 0);
    for (span, edits) in hunks {
        let unchanged = source[counted..span.start].matches('\n').count();
        let (old, new) = (&source[span.clone()], apply(source, span.clone(), edits));
        let range = |line: &mut usize, text: &str| {
            let (before, count) = (*line + unchanged, text.split_inclusive('\n').count());
            *line = before + count;
            format!("{},{count}", before + usize::from(count > 0))
        };
        let _ = writeln!(out, "@@ -{} +{} @@", range(&mut old_line, old), range(&mut new_line, &new));
        for (sign, text) in [("-", old), ("+", &new)] {
            for line in text.split_inclusive('\n') {
                out.extend([
                    sign,
                    line,
                    if line.ends_with('\n') { "" } else { "\n\\ No newline at end of file\n" },
                ]);
            }
        }
        counted = span.end;
    }
}

/// As git quotes a name that holds anything unusual.
fn quoted(name: &str) -> String {
    let is_plain = |byte: u8| byte.is_ascii_graphic() && !b"\"\\".contains(&byte);
    if name.bytes().all(is_plain) {
        return name.into();
    }
    let escape = |byte: u8| {
        if is_plain(byte) || byte == b' ' { char::from(byte).to_string() } else { format!("\\{byte:03o}") }
    };
    format!("\"{}\"", name.bytes().map(escape).collect::<String>())
}
