//! Writes changes as a patch for `git apply --unidiff-zero`. It has no context lines, so it shows
//! nothing but what it changes.

use diffy::{DiffOptions, Hunk, Line};

use super::{Edit, apply};
use crate::base::parse::Span;
use crate::base::path::ScanPath;
use crate::snapshot::Snapshot;

/// All that a patch does to one file.
pub enum FilePatch<'a> {
    Edits(Vec<&'a Edit>),
    Rename(&'a ScanPath),
    Delete,
}

/// The most that a patch shows for an edit: its whole lines, as git splits them, and any context.
pub fn lines_shown(source: &str, Edit { span, text }: &Edit) -> Span {
    let line_start = |offset: usize| source[..offset].rfind('\n').map_or(0, |newline| newline + 1);
    let line_end = |offset: usize| source[offset..].find('\n').map_or(source.len(), |len| offset + len + 1);
    let start = line_start(span.start);
    let leaves_whole_lines = text.ends_with('\n') || (text.is_empty() && start == span.start);
    let end =
        if leaves_whole_lines && line_start(span.end) == span.end { span.end } else { line_end(span.end) };
    if needs_context(source, &source[start..end]) {
        return line_start(start.saturating_sub(1))..line_end(end);
    }
    start..end
}

/// Under `core.autocrlf`, git turns a file to LF unless the patch has one of its lines that end in CRLF.
fn needs_context(source: &str, removed: &str) -> bool {
    !removed.contains('\n') && source.contains("\r\n")
}

pub fn write_file(out: &mut String, snapshot: &Snapshot, path: &ScanPath, source: &str, change: FilePatch) {
    let name = |prefix: &str, path: &ScanPath| quoted(&format!("{prefix}{}", snapshot.show(path)));
    let new_path = if let FilePatch::Rename(to) = change { to } else { path };
    let (old, new) = (name("a/", path), name("b/", new_path));
    out.extend(["diff --git ", &old, " ", &new, "\n"]);
    match change {
        FilePatch::Rename(to) => {
            out.push_str("similarity index 100%\n");
            out.extend(["rename from ", &name("", path), "\n"]);
            out.extend(["rename to ", &name("", to), "\n"]);
        }
        FilePatch::Delete => {
            out.push_str("deleted file mode 100644\n");
            if !source.is_empty() {
                out.extend(["--- ", &old, "\n+++ /dev/null\n"]);
                write_hunks(out, source, "");
            }
        }
        FilePatch::Edits(mut edits) => {
            edits.sort_by_key(|Edit { span, .. }| span.start);
            out.extend(["--- ", &old, "\n+++ ", &new, "\n"]);
            write_hunks(out, source, &apply(source, 0..source.len(), edits));
        }
    }
}

fn write_hunks(out: &mut String, old: &str, new: &str) {
    let diff = |context| DiffOptions::new().set_context_len(context).create_patch(old, new);
    let mut patch = diff(0);
    let lines = patch.hunks().iter().flat_map(Hunk::lines);
    let removed: String =
        lines.filter_map(|line| if let Line::Delete(text) = line { Some(*text) } else { None }).collect();
    if needs_context(old, &removed) {
        patch = diff(1);
    }
    // The first two lines name the files, which `write_file` has done as git does.
    out.extend(patch.to_string().split_inclusive('\n').skip(2));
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
