//! What each agent loads: by agent, by folder and by file.

use super::syntax::{Document, code, prose};
use crate::render::overview::{Group, Lineup, groups, unpredicted};
use crate::render::wording::{self, tokens_of};
use crate::words::{capitalised, count, number};
use crate::{Agent, Entry, Prediction, Report, Source};

const MODES: [&str; 7] = [
    "*start*: The file is sent at the start of every chat.",
    "*in folder*: It is sent when the agent starts or works in the file's folder.",
    "*on match*: It is sent when the agent works on a file that matches its pattern.",
    "*listed*: Only its name and description are sent.",
    "*on request*: It is sent when you ask for it.",
    "*found*: It is where the agent looks, but Bloodstream cannot predict more.",
    "An empty cell means that the file is not meant for that agent.",
];

/// The summary's table of costs.
pub fn overview(doc: &mut Document, report: &Report) {
    let rows = Lineup::new(report).featured.into_iter().flat_map(|agent| {
        agent.starts.iter().map(move |start| {
            let costliest = wording::costliest(agent, start);
            vec![
                label(agent, start),
                wording::total(start),
                number(start.loaded.len()),
                number(start.listed.len()),
                costliest
                    .map(|c| format!("{} ({})", code(&c.folder), count(c.tokens, "token")))
                    .unwrap_or_default(),
            ]
        })
    });
    doc.table(
        &["Agent", "Tokens at start:", "Files sent:", "Listed by name:", "Costliest starting folder"],
        rows,
    );
}

fn label(agent: &Agent, start: &Prediction) -> String {
    let name = prose(&agent.name);
    if start.from == "." { name } else { format!("{name} in {}", code(&start.from)) }
}

pub fn section(doc: &mut Document, report: &Report) {
    let Lineup { featured, others } = Lineup::new(report);
    doc.heading(2, "Loaded at start");
    doc.paragraph(&format!("{} {}", wording::PREDICTION_NOTE, wording::TOKENIZER_NOTE));
    if let Some(note) = unpredicted(report) {
        doc.paragraph(&prose(&note));
    }
    let each_start = |doc: &mut Document, level: usize, agents: &[&Agent]| {
        for agent in agents {
            for start in &agent.starts {
                doc.heading(level, &label(agent, start));
                prediction(doc, start, &wording::basis(agent.basis, &agent.version));
            }
        }
    };
    each_start(doc, 3, &featured);
    if !others.is_empty() {
        doc.heading(3, "Other agents");
        doc.folded(&format!("{} not in use here", count(others.len(), "agent")), |doc| {
            each_start(doc, 4, &others)
        });
    }
    by_folder(doc, report, &[featured, others].concat());
    by_file(doc, report);
}

/// One agent's start: the total, then a table for each group of files.
pub fn prediction(doc: &mut Document, start: &Prediction, basis: &str) {
    let mut lead = format!("**{} tokens** at start", capitalised(&wording::total(start)));
    if start.repeated_tokens > 0 {
        lead += &format!(", {} of them in lines that were already sent", number(start.repeated_tokens));
    }
    doc.paragraph(&format!("{lead}. This is based on {}.", prose(basis)));
    for group in groups(start) {
        if group.routine {
            let cost = if group.sent {
                format!(", {}", count(tokens_of(group.entries), "token"))
            } else {
                String::new()
            };
            let summary = format!("{}: {}{cost}", group.title, count(group.entries.len(), "file"));
            doc.folded(&summary, |doc| entries(doc, &group));
        } else {
            entries(doc, &group);
        }
    }
}

fn entries(doc: &mut Document, group: &Group) {
    if group.sent {
        let tokens = |entry: &Entry| entry.tokens.map_or("unknown".into(), number);
        let rows = group.entries.iter().map(|entry| vec![code(&entry.path), tokens(entry), why(entry)]);
        return doc.table(&[group.title, "Tokens:", "Why"], rows);
    }
    let rows = group.clusters().into_iter().map(|cluster| {
        let paths = cluster.iter().map(|entry| code(&entry.path)).collect::<Vec<_>>().join("<br>");
        // A routine group is folded already.
        let files = if cluster.len() == 1 || group.routine {
            paths
        } else {
            format!("<details><summary>{}</summary>{paths}</details>", count(cluster.len(), "file"))
        };
        vec![files, why(cluster[0])]
    });
    doc.table(&[group.title, "Why"], rows);
}

pub fn why(entry: &Entry) -> String {
    let mut why: String = wording::mishaps(entry).iter().map(|mishap| format!("**{mishap}**; ")).collect();
    why += &prose(&entry.reason);
    if let Some(spot) = wording::decider(entry) {
        why += &format!(" ({})", code(&wording::spot(spot)));
    }
    why
}

fn by_folder(doc: &mut Document, report: &Report, agents: &[&Agent]) {
    if report.folder_costs.len() <= 1 {
        return;
    }
    doc.heading(2, "Tokens by starting folder");
    doc.paragraph(
        "This is what each agent loads when it starts in a folder that has agent files of its own. \
         The sign ≥ means \"at least\".",
    );
    let mut headings = vec!["Folder".to_owned()];
    headings.extend(agents.iter().map(|agent| format!("{}:", prose(&agent.name))));
    let rows = report.folder_costs.iter().map(|folder| {
        let cells =
            agents.iter().map(|agent| match folder.agents.iter().find(|cost| cost.agent == agent.id) {
                Some(cost) => format!("{}{}", if cost.certain { "" } else { "≥" }, number(cost.tokens)),
                None => "unknown".into(),
            });
        [code(&folder.folder)].into_iter().chain(cells).collect()
    });
    let folders = report.folder_costs.len();
    doc.folded_if_long(folders, &count(folders, "folder"), |doc| doc.table(&headings, rows));
}

fn by_file(doc: &mut Document, report: &Report) {
    let sources: Vec<_> = report.sources.iter().filter(|source| !source.uses.is_empty()).collect();
    if sources.is_empty() {
        return;
    }
    let mode =
        |source: &Source, agent: &Agent| source.uses.iter().find(|u| u.agent == agent.id).map(|u| u.mode);
    let agents: Vec<_> = (report.agents.iter())
        .filter(|agent| agent.in_use() || !agent.starts.is_empty())
        .filter(|agent| sources.iter().any(|source| mode(source, agent).is_some()))
        .collect();
    doc.heading(2, "Files by agent");
    doc.list(MODES.map(String::from));
    let mut headings = vec!["File".to_owned()];
    headings.extend(agents.iter().map(|agent| prose(&agent.name)));
    let rows = sources.iter().map(|source| {
        let cells = agents.iter().map(|agent| mode(source, agent).map_or("", wording::mode).to_owned());
        [code(&source.path)].into_iter().chain(cells).collect()
    });
    doc.folded_if_long(sources.len(), &count(sources.len(), "file"), |doc| doc.table(&headings, rows));
}
