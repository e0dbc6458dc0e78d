//! One fix, in an editor's terms: its text has no byte order mark, and one kind of line ending.

use serde::Serialize;

use super::{Change, Fix, apply};
use crate::host::Place;
use crate::parse::text;
use crate::snapshot::Snapshot;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Proposal {
    pub title: String,
    pub note: Option<String>,
    pub place: Place,
    pub change: ProposedChange,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", tag = "kind")]
pub enum ProposedChange {
    Edit {
        before: String,
        after: String,
        edits: Vec<TextEdit>,
    },
    /// It cannot be left unsaved, so it is left to the user.
    ByHand {
        instruction: String,
    },
}

/// Offsets count UTF-16 units of `before`.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct TextEdit {
    pub start: u32,
    pub end: u32,
    pub text: String,
}

pub fn propose(snapshot: &Snapshot, fix: &Fix) -> Option<Proposal> {
    let file = &snapshot[fix.file];
    let (source, shown) = (&file.document.as_deref()?.text, snapshot.show(&file.path));
    let by_hand = |instruction| ProposedChange::ByHand { instruction };
    let start = text::bom_len(source);
    let change = match &fix.change {
        Change::Rename(to) => by_hand(format!("Move {shown} to {}.", snapshot.show(to))),
        Change::Delete => by_hand(format!("Delete {shown}.")),
        Change::Edit(edits) if edits.iter().any(|(span, _)| span.start < start) => {
            by_hand(format!("Open {shown}, run Change File Encoding, choose Save with Encoding, then UTF-8."))
        }
        Change::Edit(edits) => {
            let held = as_an_editor_holds(source);
            let (mut counted, mut units) = (start, 0);
            let mut units_to = |offset: usize| {
                units += held(&source[std::mem::replace(&mut counted, offset)..offset]).encode_utf16().count()
                    as u32;
                units
            };
            ProposedChange::Edit {
                before: held(&source[start..]),
                after: held(&apply(source, start..source.len(), edits)),
                edits: edits
                    .iter()
                    .map(|(span, text)| TextEdit {
                        start: units_to(span.start),
                        end: units_to(span.end),
                        text: held(text),
                    })
                    .collect(),
            }
        }
    };
    Some(Proposal {
        title: fix.title.clone(),
        note: fix.note.clone(),
        place: snapshot.layout.place(&file.path),
        change,
    })
}

/// VS Code gives every line the ending that most of them have.
fn as_an_editor_holds(source: &str) -> impl Fn(&str) -> String {
    let endings = text::lines(source).count().saturating_sub(1);
    let newline = if source.matches('\r').count() * 2 > endings { "\r\n" } else { "\n" };
    move |part| text::lines(part).map(|line| line.text).collect::<Vec<_>>().join(newline)
}
