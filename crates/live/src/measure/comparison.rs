//! Puts a bill into the report's terms, and names each file on which it departs from the prediction.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use bloodstream_report::words::{self, count, number, quote};
use bloodstream_report::{
    Difference, DifferenceKind, Entry, FileCost, MeasuredAgent, Outcome, Part, PartKind, SettingsLeftOut,
};

use super::described;
use super::session::Session;
use crate::bill::{Bill, Cause};
use crate::places::locate;

/// Agents trim and quote a file's lines, so a size differs only beyond both of these.
const SIZE_SLACK_TOKENS: u32 = 24;
const SIZE_SLACK_PERCENT: u32 = 5;

pub fn compare(
    session: &Session,
    version: Option<String>,
    bill: &Bill,
    attachments: Option<&Bill>,
) -> MeasuredAgent {
    let mirror = &session.mirror;
    let speller = Speller::new(session);
    let name = session.driver.name();
    let who = version.as_ref().map_or(name.into(), |version| format!("{name} {version}"));
    let listed = bill.tokens.iter().filter_map(|(cause, &tokens)| match *cause {
        Cause::Listed(file) => {
            Some(FileCost { path: speller.show(&mirror.files[file].path), tokens, truncated: false })
        }
        _ => None,
    });
    let mut agent = MeasuredAgent {
        outcome: Outcome::Measured,
        version,
        total: Some(bill.tokens.values().sum()),
        predicted_total: Some(session.prediction.bill.total),
        parts: parts(session, bill),
        loaded: sent_files(&speller, bill),
        listed: listed.collect(),
        attached: attachments.map(|bill| sent_files(&speller, bill)),
        servers_off: mirror.servers_off.len() as u32,
        files_left_out: files_left_out(&speller),
        hooks_off: mirror.hooks_off,
        settings_left_out: settings_left_out(&speller),
        ..described(session.driver)
    };
    if bill.is_familiar {
        agent.differences = differences(&speller, &agent, &who);
    } else {
        agent.outcome = Outcome::Unfamiliar;
        agent.problem = Some(format!(
            "{who} sent a request that this release of Live does not understand (it knows {}). All of it is counted \
             as remainder, and it is not compared with the prediction.",
            agent.predicted_version
        ));
    }
    agent
}

/// Spells a path as the prediction does, so that the two can be compared as text.
pub struct Speller<'s, 'a> {
    session: &'s Session<'a>,
    predicted: BTreeMap<PathBuf, &'a str>,
}

impl<'s, 'a> Speller<'s, 'a> {
    pub fn new(session: &'s Session<'a>) -> Self {
        let it = session.prediction;
        let entries =
            [&it.loaded, &it.listed, &it.attached, &it.later, &it.ignored, &it.unknown].into_iter().flatten();
        let predicted =
            entries.filter_map(|entry| Some((locate(session.analysis, &entry.path)?, entry.path.as_str())));
        Self { session, predicted: predicted.collect() }
    }

    pub fn show(&self, path: &Path) -> String {
        self.predicted.get(path).map_or_else(|| self.session.mirror.places.show(path), ToString::to_string)
    }
}

fn sent_files(speller: &Speller, bill: &Bill) -> Vec<FileCost> {
    let cost = |(index, sending): (usize, &crate::bill::Sending)| FileCost {
        path: speller.show(&speller.session.mirror.files[sending.file].path),
        tokens: bill.tokens.get(&Cause::File(index)).copied().unwrap_or(0),
        truncated: sending.is_cut,
    };
    bill.sent.iter().enumerate().map(cost).collect()
}

fn parts(session: &Session, bill: &Bill) -> Vec<Part> {
    let mirror = &session.mirror;
    // A cause that cost nothing is still shown, as long as it was looked for.
    let mut causes = vec![Cause::Remainder];
    if bill.is_familiar {
        causes.extend(
            [Cause::File(0), Cause::Listed(0)]
                .into_iter()
                .chain((0..mirror.servers.len()).map(Cause::Server)),
        );
    }
    let mut sums: BTreeMap<(PartKind, Option<String>), u32> = BTreeMap::new();
    for (cause, tokens) in causes.into_iter().map(|cause| (cause, 0)).chain(bill.tokens.clone()) {
        let key = match cause {
            Cause::Prompt => (PartKind::Prompt, None),
            Cause::Tools => (PartKind::Tools, None),
            Cause::File(_) => (PartKind::Files, None),
            Cause::Listed(_) => (PartKind::Listings, None),
            Cause::Framing => (PartKind::Framing, None),
            Cause::RuleIndex => (PartKind::RuleIndex, None),
            Cause::Workspace => (PartKind::Workspace, None),
            Cause::Server(index) => (PartKind::Server, Some(words::excerpt(&mirror.servers[index].name))),
            Cause::Hook(index) => {
                let hook = &mirror.hooks[index];
                (PartKind::Hook, Some(format!("{} in {}", hook.event, mirror.places.show(&hook.path))))
            }
            Cause::Remainder => (PartKind::Remainder, None),
        };
        *sums.entry(key).or_default() += tokens;
    }
    let predicted = |kind| session.prediction.bill.parts.iter().find(|part| part.kind == kind)?.tokens;
    let part = |((kind, name), tokens)| Part { kind, name, tokens, predicted: predicted(kind) };
    sums.into_iter().map(part).collect()
}

fn files_left_out(speller: &Speller) -> Vec<String> {
    let prediction = speller.session.prediction;
    let is_predicted =
        |path: &String| prediction.loaded.iter().chain(&prediction.attached).any(|entry| entry.path == *path);
    speller.session.mirror.withheld.iter().map(|path| speller.show(path)).filter(is_predicted).collect()
}

fn settings_left_out(speller: &Speller) -> Vec<SettingsLeftOut> {
    let mirror = &speller.session.mirror;
    let keys =
        |file: &crate::mirror::SettingsFile| file.left_out().iter().map(|key| words::excerpt(key)).collect();
    let files = mirror
        .settings
        .iter()
        .map(|file| SettingsLeftOut { path: speller.show(&file.path), keys: keys(file) });
    files.filter(|file| !file.keys.is_empty()).collect()
}

fn differences(speller: &Speller, agent: &MeasuredAgent, who: &str) -> Vec<Difference> {
    let session = speller.session;
    let prediction = session.prediction;
    let mut found = Vec::new();
    let mut note =
        |path: &str, kind, message: String| found.push(Difference { path: path.into(), kind, message });

    for (path, (predicted, measured)) in by_path(&prediction.loaded, &agent.loaded) {
        let file = quote(path);
        let tokens = |sizes: &[u32]| sizes.iter().sum::<u32>();
        if measured.is_empty() {
            note(
                path,
                DifferenceKind::NotSent,
                format!("{who} does not send {file}. The prediction says that it does."),
            );
        } else if predicted.is_empty() {
            let cost = count(tokens(&measured), "token");
            note(
                path,
                DifferenceKind::AlsoSent,
                format!("{who} sends {file} ({cost}), which the prediction leaves out."),
            );
        } else if predicted.len() != measured.len() {
            let kind = if measured.len() < predicted.len() {
                DifferenceKind::NotSent
            } else {
                DifferenceKind::AlsoSent
            };
            let (sent, expected) = (count(measured.len(), "time"), count(predicted.len(), "time"));
            note(path, kind, format!("{who} sends {file} {sent}. The prediction says {expected}."));
        } else if differ_in_size(tokens(&predicted), tokens(&measured))
            && is_size_telling(speller, agent, path)
        {
            let (sent, expected) = (count(tokens(&measured), "token"), number(tokens(&predicted)));
            note(
                path,
                DifferenceKind::OtherSize,
                format!("{who} sends {sent} of {file}. The prediction says {expected}."),
            );
        }
    }
    let stand_ins = interchangeable(session, agent);
    for (path, (predicted, measured)) in by_path(&prediction.listed, &agent.listed) {
        let file = quote(path);
        if stand_ins.contains(path) {
            continue;
        }
        if measured.is_empty() {
            note(
                path,
                DifferenceKind::NotListed,
                format!("{who} does not list {file}. The prediction says that it does."),
            );
        } else if predicted.is_empty() {
            note(
                path,
                DifferenceKind::AlsoListed,
                format!("{who} lists {file}, which the prediction leaves out."),
            );
        }
    }
    for (path, (predicted, measured)) in
        agent.attached.iter().flat_map(|attached| by_path(&prediction.attached, attached))
    {
        let file = quote(path);
        if measured.is_empty() {
            note(
                path,
                DifferenceKind::NotAttached,
                format!("{who} does not attach {file} after the read. The prediction says that it does."),
            );
        } else if predicted.is_empty() {
            note(
                path,
                DifferenceKind::AlsoAttached,
                format!("{who} attaches {file} after the read, which the prediction leaves out."),
            );
        }
    }

    // Neither a file that the agent was not given, nor one that the prediction is unsure of, proves it wrong.
    let mut unproven: BTreeSet<String> =
        session.mirror.withheld.iter().map(|path| speller.show(path)).collect();
    unproven.extend(prediction.unknown.iter().map(|entry| entry.path.clone()));
    // The scan does not follow a link out of the workspace, and knows its target only by the link's name.
    let unknown = session.paths_of(&prediction.unknown);
    let is_behind_one =
        |name: &PathBuf| unknown.iter().any(|link| link.is_symlink() && name.starts_with(link));
    let linked = session.mirror.files.iter().filter(|file| file.names.iter().any(is_behind_one));
    unproven.extend(linked.map(|file| speller.show(&file.path)));
    // The file that is read reaches the model in any case.
    let read = session.mirror.places.file.as_ref().map(|file| speller.show(file));
    found.retain(|it| {
        Some(&it.path) != read.as_ref()
            || !matches!(it.kind, DifferenceKind::NotAttached | DifferenceKind::AlsoAttached)
    });
    found.retain(|difference| !unproven.contains(&difference.path));
    found
}

/// The tokens of each predicted and each measured occurrence.
fn by_path<'p>(predicted: &'p [Entry], measured: &'p [FileCost]) -> BTreeMap<&'p str, (Vec<u32>, Vec<u32>)> {
    let mut sizes: BTreeMap<_, (Vec<_>, Vec<_>)> = BTreeMap::new();
    for entry in predicted {
        sizes.entry(entry.path.as_str()).or_default().0.push(entry.tokens.unwrap_or(0));
    }
    for file in measured {
        sizes.entry(file.path.as_str()).or_default().1.push(file.tokens);
    }
    sizes
}

fn differ_in_size(predicted: u32, measured: u32) -> bool {
    let gap = predicted.abs_diff(measured);
    gap > SIZE_SLACK_TOKENS && gap * 100 > predicted * SIZE_SLACK_PERCENT
}

/// An agent may replace import lines, so the size of a file with some tells only where it is cut.
fn is_size_telling(speller: &Speller, agent: &MeasuredAgent, path: &str) -> bool {
    let session = speller.session;
    let mut texts =
        session.mirror.files.iter().filter(|file| speller.show(&file.path) == path).map(|file| &file.text);
    agent.loaded.iter().any(|file| file.path == path && file.truncated)
        || session.prediction.loaded.iter().any(|entry| entry.path == path && entry.truncated)
        || !texts.any(|text| text.split_whitespace().any(|word| word.starts_with('@')))
}

/// Pairs of namesakes of which the prediction says that either may be listed, where the other one was.
fn interchangeable<'p>(session: &Session<'p>, agent: &MeasuredAgent) -> BTreeSet<&'p str> {
    let losers = session.prediction.ignored.iter().filter(|_| session.driver.layout.lists_any_namesake);
    let listed = losers.filter(|loser| agent.listed.iter().any(|file| file.path == loser.path));
    let pairs =
        listed.filter_map(|loser| Some([loser.path.as_str(), loser.decided_by.as_ref()?.path.as_str()]));
    pairs.filter(|[loser, winner]| loser != winner).flatten().collect()
}
