use bloodstream_report::words::number;
use bloodstream_report::{RootCause, Severity};
use foldhash::HashMap;

use super::Check;
use super::support::{Context, Draft, Incident};
use crate::base::path::ScanPath;
use crate::predict::{Detail, Fault, LoadState};
use crate::snapshot::FileId;

pub static CHECK: Check = Check {
    code: "cut-off",
    severity: Severity::Warning,
    summary: "Text that Codex cuts off or drops because its instruction files are too large together.",
    explanation: "Codex sends the `AGENTS.md` of each folder from the repository's root down to the \
        folder it starts in. Together these files may have 32,768 bytes, unless `project_doc_max_bytes` \
        sets another limit. The file that crosses the limit is cut at that byte, and deeper files are \
        dropped. Bloodstream tries every folder that has such a file as the starting folder. When one \
        large file leaves too little room for several others, they are shown as one problem under that \
        file.",
    yields_to: &[],
    bad: &[("AGENTS.md", "(40000 bytes)")],
    good: &[("AGENTS.md", "(32768 bytes)")],
    run,
};

fn run(context: &Context) -> Vec<Draft> {
    let by_file = context.incidents(Fault::OverSharedBudget, |incident| incident.decision.file);
    // A file that is dropped further down is told with the cut that causes it.
    let mut dropped_below: HashMap<ScanPath, Vec<FileId>> =
        by_file.values().map(|incidents| (incidents[0].from.clone(), Vec::new())).collect();
    let mut first_losses = Vec::new();
    for (id, incidents) in by_file {
        let incident = incidents[0];
        let folders_above = incident.from.ancestors().skip(1);
        let outermost_loss = folders_above.filter(|folder| dropped_below.contains_key(folder)).last();
        match outermost_loss {
            Some(folder) if incident.decision.state == LoadState::Ignored => {
                dropped_below.entry(folder).or_default().push(id)
            }
            _ => first_losses.push(incident),
        }
    }
    let mut drafts: Vec<Draft> = first_losses
        .into_iter()
        .filter_map(|incident| draft(context, incident, &dropped_below[incident.from]))
        .collect();
    Draft::keep_shared_causes(&mut drafts);
    drafts
}

fn draft(context: &Context, incident: Incident, dropped_below: &[FileId]) -> Option<Draft> {
    let Incident { agent, from, decision } = incident;
    let id = decision.file?;
    let Detail::SharedBudget { bytes, largest, setting } = *decision.detail.as_deref()? else { return None };
    let (offset, effect) = match decision.state {
        LoadState::Loaded { cut: Some(cut), .. } => (cut, "cuts this file off at this line"),
        _ => (0, "drops this file"),
    };
    let mut message = format!("{} {effect}", agent.name);
    if !context.snapshot.layout.is_root(from) {
        message += &format!(" when it starts in {}", context.show_path(from));
    }
    message += &format!(": {}.", decision.reason);
    if !dropped_below.is_empty() {
        message +=
            &format!(" When it starts further down, it also drops {}.", context.show_all(dropped_below));
    }
    let remedy = |file: &str| {
        format!("Shorten {file} by moving detail into files that it links to, or raise {setting}.")
    };
    let to_shorten = if largest == id { "this file".into() } else { context.show(largest) };
    let draft = Draft::new(id.at(offset), message, remedy(&to_shorten))
        .affecting(context.affected(id, [agent]))
        .amounting_to(1 + dropped_below.len());
    if largest == id {
        return Some(draft);
    }
    let blamed = &context.snapshot[largest];
    Some(draft.caused_by(RootCause {
        path: context.snapshot.show(&blamed.path),
        line: None,
        message: format!(
            "{} sends at most {} bytes of instruction files in a chat, and this file takes {} of them. When it \
             starts in a subfolder, too little is left for that folder's own file.",
            agent.name,
            number(bytes),
            number(blamed.bytes_read().min(bytes)),
        ),
        remedy: remedy("this file"),
    }))
}
