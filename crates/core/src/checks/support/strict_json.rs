//! JSON that Bloodstream can read, and that one of the file's agents rejects.

use bloodstream_report::words;

use super::{Affected, Context};
use crate::base::parse::data::{Data, Extra, ExtraAt, Syntax};
use crate::fix::{Change, Edit, Fix};
use crate::snapshot::FileId;

pub struct Rejection {
    /// Where the first thing that is rejected starts.
    pub offset: usize,
    /// Such as `a comment and a trailing comma`.
    pub what: String,
    pub remedy: String,
    pub affected: Affected,
    pub fix: Option<Fix>,
}

impl Context<'_> {
    /// What the file has that is not standard JSON, if one of its readers rejects that.
    pub fn json_rejection(&self, id: FileId) -> Option<Rejection> {
        let file = &self.snapshot[id];
        let strict: Vec<_> = file.readers().filter(|reader| !reader.location.rejects.is_empty()).collect();
        if strict.is_empty() {
            return None;
        }
        let document = file.document.as_deref()?;
        let data = document.data(Syntax::of_name(file.path.name())).as_ref().ok()?;
        let rejecting = strict.iter().filter(|reader| data.has_any(reader.location.rejects));
        let affected = self.narrowed(self.affected(id, rejecting.map(|reader| reader.agent)));

        let is_rejected = |extra: &Extra| strict.iter().any(|reader| reader.location.rejects.contains(extra));
        let kinds: Vec<Extra> = Extra::ALL
            .iter()
            .copied()
            .filter(|extra| is_rejected(extra) && data.has_any(&[*extra]))
            .collect();
        let first = data.extras.iter().find(|found| kinds.contains(&found.extra))?;
        Some(Rejection {
            offset: first.span.start,
            what: words::list(&kinds.iter().map(|&kind| name(kind)).collect::<Vec<_>>()),
            remedy: kinds.iter().map(|&kind| remedy(kind)).collect::<Vec<_>>().join(" "),
            affected,
            fix: fix(id, &document.text, data, &kinds),
        })
    }
}

fn name(extra: Extra) -> &'static str {
    match extra {
        Extra::ByteOrderMark => "an invisible byte order mark",
        Extra::Comment => "a comment",
        Extra::TrailingComma => "a trailing comma",
        Extra::UnusualSpace => "a no-break space or other unusual space",
    }
}

fn remedy(extra: Extra) -> &'static str {
    match extra {
        Extra::ByteOrderMark => "Save the file as UTF-8 without a byte order mark (BOM).",
        Extra::Comment => "Remove the comments.",
        Extra::TrailingComma => "Remove each comma that comes right before a `}` or `]`.",
        Extra::UnusualSpace => "Replace the unusual spaces with ordinary ones.",
    }
}

fn fix(id: FileId, text: &str, data: &Data, kinds: &[Extra]) -> Option<Fix> {
    // A comment is someone's words, so it is not removed for them.
    if kinds.contains(&Extra::Comment) {
        return None;
    }
    let title = match kinds {
        [Extra::ByteOrderMark] => "Remove the byte order mark",
        [Extra::TrailingComma] => "Remove trailing commas",
        [Extra::UnusualSpace] => "Replace unusual spaces with ordinary ones",
        _ => "Remove what standard JSON does not allow",
    };
    let edit = |ExtraAt { extra, span }: &ExtraAt| match extra {
        Extra::UnusualSpace => Edit::replace(span.clone(), " ".repeat(text[span.clone()].chars().count())),
        _ => Edit::delete(span.clone()),
    };
    let edits = data.extras.iter().filter(|found| kinds.contains(&found.extra)).map(edit).collect();
    Some(Fix::new(id, title, Change::Edit(edits)))
}
