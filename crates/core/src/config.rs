//! `.bloodstream.jsonc`: one optional file in a workspace folder. A mistake in it costs that entry alone.

use bloodstream_report::Severity;
use bloodstream_report::words::{self, quote};
use foldhash::HashMap;

use crate::base::limits::CONFIG_ENTRIES;
use crate::base::parse::Document;
use crate::base::parse::data::{Member, NO_VALUE, Node, Syntax, SyntaxError, UNEXPECTED};
use crate::base::parse::encoding::{self, Encoding};
use crate::base::parse::gitignore::Patterns;
use crate::base::path::ends_with_any_case;
use crate::spec::AgentSpec;
use crate::spec::Registry;

pub const FILE_NAME: &str = ".bloodstream.jsonc";
const VERSION: usize = 1;
/// How many are worth listing in a remedy.
const MOST_CHOICES: usize = 25;
const IGNORED: &str = "Until it is corrected, Bloodstream ignores this entry.";
const KEYS: &[&str] = &["agents", "skip", "include", "checks", "budgets"];
const LEVELS: &[(&str, Option<Severity>)] = &[
    ("off", None),
    ("info", Some(Severity::Info)),
    ("warning", Some(Severity::Warning)),
    ("error", Some(Severity::Error)),
];

#[derive(Default)]
pub struct Config {
    /// None leaves it to the files that are there.
    pub agents: Option<Vec<&'static AgentSpec>>,
    pub skip: Patterns,
    pub include: Patterns,
    /// A level of None is "off".
    pub levels: HashMap<String, Option<Severity>>,
    pub budgets: Vec<Budget>,
    pub mistakes: Vec<ConfigMistake>,
}

pub struct ConfigMistake {
    pub offset: usize,
    /// Without a full stop.
    pub message: String,
    /// Baselines tell mistakes apart by it, so it stays the same when the message is reworded.
    pub subject: String,
    /// In full sentences.
    pub remedy: String,
}

pub struct Budget {
    pub agent: &'static AgentSpec,
    pub tokens: usize,
    pub offset: usize,
}

/// What a configuration may name.
pub struct KnownNames {
    pub registry: &'static Registry,
    pub check_codes: Vec<&'static str>,
}

impl Config {
    pub fn parse(document: &Document, known: &KnownNames, trusted: bool) -> Self {
        let mut parser = Parser { config: Self::default(), known };
        parser.take_document(document);
        if !trusted {
            parser.config.skip = Patterns::default();
        }
        parser.config
    }
}

struct Parser<'k> {
    config: Config,
    known: &'k KnownNames,
}

impl Parser<'_> {
    fn take_document(&mut self, document: &Document) {
        match document.data(Syntax::Json) {
            Ok(data) if data.root.is_map() => {
                self.bounded(&data.root, Node::members).iter().for_each(|member| self.take(member))
            }
            Ok(data) => self.reject(
                data.root.span.start,
                "The configuration must be an object".into(),
                "Put the settings between `{` and `}`. Until then, none of them applies.",
            ),
            Err(error) if error.cause == NO_VALUE => {}
            Err(error) => self.config.mistakes.push(unparsable(document, error)),
        }
    }

    fn reject(&mut self, offset: usize, message: String, remedy: &str) {
        self.config.mistakes.push(ConfigMistake {
            offset,
            subject: message.clone(),
            message,
            remedy: remedy.into(),
        });
    }

    fn reject_word(&mut self, offset: usize, word: &str, kind: &str, known: &[&str]) {
        let hint = match words::suggestion(word, known.iter().copied()) {
            Some(suggestion) => suggestion,
            None if known.len() <= MOST_CHOICES => format!("The choices are {}.", words::list(known)),
            None => "The command `bloodstream checks` lists the codes.".into(),
        };
        self.reject(offset, format!("{} is not {kind}", quote(word)), &format!("{hint} {IGNORED}"));
    }

    fn take(&mut self, member: &Member) {
        let (offset, node) = (member.key_span.start, &member.node);
        match member.key.as_str() {
            "$schema" => {}
            "version" if node.whole_number() == Some(VERSION) => {}
            "version" => self.reject(
                offset,
                format!("This release reads `version` {VERSION} of the configuration"),
                &format!("Set `version` to {VERSION}, or update Bloodstream."),
            ),
            key @ ("agents" | "skip" | "include") if !node.is_list() => self.reject(
                offset,
                format!("`{key}` must be a list"),
                &format!("Put its entries between `[` and `]`. {IGNORED}"),
            ),
            key @ ("checks" | "budgets") if !node.is_map() => self.reject(
                offset,
                format!("`{key}` must be an object"),
                &format!("Put its entries between `{{` and `}}`. {IGNORED}"),
            ),
            "agents" => {
                let named = self.strings(node).into_iter().filter_map(|(id, offset)| self.agent(id, offset));
                self.config.agents = Some(named.collect())
                    .filter(|agents: &Vec<_>| !agents.is_empty() || node.items().is_empty());
            }
            "skip" => self.config.skip = self.patterns(node),
            "include" => self.config.include = self.patterns(node),
            "checks" => self.bounded(node, Node::members).iter().for_each(|level| self.take_level(level)),
            "budgets" => self.bounded(node, Node::members).iter().for_each(|budget| self.take_budget(budget)),
            key => self.reject_word(offset, key, "a key of the configuration", KEYS),
        }
    }

    fn strings<'a>(&mut self, list: &'a Node) -> Vec<(&'a str, usize)> {
        let items = self.bounded(list, Node::items);
        for item in items.iter().filter(|item| item.text().is_none()) {
            self.reject(
                item.span.start,
                "This entry must be a string".into(),
                &format!("Put it in double quotes. {IGNORED}"),
            );
        }
        items.iter().filter_map(|item| Some((item.text()?, item.span.start))).collect()
    }

    fn bounded<'a, T>(&mut self, node: &'a Node, entries: fn(&Node) -> &[T]) -> &'a [T] {
        let entries = entries(node);
        if entries.len() > CONFIG_ENTRIES {
            self.reject(
                node.span.start,
                format!("Only the first {CONFIG_ENTRIES} entries here are read"),
                "Shorten the list. One pattern can stand for many paths.",
            );
        }
        &entries[..entries.len().min(CONFIG_ENTRIES)]
    }

    fn agent(&mut self, id: &str, offset: usize) -> Option<&'static AgentSpec> {
        let agent = self.known.registry.by_id(id);
        if agent.is_none() {
            let ids: Vec<_> = self.known.registry.agents.iter().map(|agent| agent.id).collect();
            self.reject_word(offset, id, "an agent's id", &ids);
        }
        agent
    }

    fn patterns(&mut self, list: &Node) -> Patterns {
        let mut lines = Vec::new();
        for (pattern, offset) in self.strings(list) {
            let pattern = pattern.replace('\\', "/");
            if pattern.split('/').any(|segment| segment == "..")
                || pattern.starts_with("~/")
                || crate::base::path::has_drive(&pattern)
            {
                self.reject(
                    offset,
                    format!("{} points outside the workspace", quote(&pattern)),
                    &format!("Write it relative to the folder that holds this file. {IGNORED}"),
                );
            } else {
                lines.push(pattern.strip_prefix("./").map_or(pattern.clone(), |rest| format!("/{rest}")));
            }
        }
        Patterns::parse(&lines.join("\n")).unwrap_or_default()
    }

    fn take_level(&mut self, member: &Member) {
        let (code, offset) = (&member.key, member.key_span.start);
        let codes = &self.known.check_codes;
        match (
            codes.iter().find(|known| *known == code),
            LEVELS.iter().find(|(name, _)| member.node.text() == Some(name)),
        ) {
            (None, _) => self.reject_word(offset, code, "a check's code", codes),
            (_, None) => self.reject(
                offset,
                "A check's level must be `off`, `info`, `warning` or `error`".into(),
                &format!("Give {} one of these levels. {IGNORED}", quote(code)),
            ),
            (_, Some(&(_, level))) => drop(self.config.levels.insert(code.clone(), level)),
        }
    }

    fn take_budget(&mut self, member: &Member) {
        let offset = member.key_span.start;
        match (self.agent(&member.key, offset), member.node.whole_number()) {
            (None, _) => {}
            (Some(agent), _) if !agent.predicts() => self.config.mistakes.push(ConfigMistake {
                offset,
                message: format!(
                    "Bloodstream does not predict what {} loads, so it cannot check a budget for it",
                    agent.name
                ),
                subject: format!("{} has no prediction to hold to a budget", agent.name),
                remedy: "Remove this budget.".into(),
            }),
            (_, None) => self.reject(
                offset,
                "A budget must be a whole number of tokens".into(),
                &format!("Write it in digits and without quotes, such as 6000. {IGNORED}"),
            ),
            (Some(agent), Some(tokens)) => {
                self.config.budgets.retain(|earlier| earlier.agent != agent);
                self.config.budgets.push(Budget { agent, tokens, offset });
            }
        }
    }
}

fn unparsable(document: &Document, error: &SyntaxError) -> ConfigMistake {
    let stored_cause =
        if error.cause == UNEXPECTED { "something unexpected stands here" } else { error.cause };
    let subject = format!("The configuration is not valid JSON: {stored_cause}");
    let (cause, remedy) = match document.misencoded.map(|it| it.likely) {
        Some(wide @ (Encoding::Utf16 | Encoding::Utf32)) => {
            (format!("is saved as {}", wide.name()), "Save it as UTF-8.")
        }
        _ if encoding::appended_utf16(&document.text).is_some() => {
            ("is partly saved as UTF-16".into(), "Type that part again, and save the file as UTF-8.")
        }
        _ => (format!("is not valid JSON: {}", error.cause), "Correct the syntax on this line."),
    };
    ConfigMistake {
        offset: error.offset,
        message: format!("The configuration {cause}"),
        subject,
        remedy: format!("{remedy} Until then, none of its settings applies."),
    }
}

/// A name that someone might give the configuration by mistake, such as `bloodstream.json`.
pub fn is_near_the_name(name: &str) -> bool {
    const STEMS: &[&str] = &["bloodstream", "bloodstreamrc", "bloodstream.config"];
    const ENDINGS: &[&str] =
        &[".json", ".jsonc", ".json5", ".jsonc.txt", ".jsonc.json", ".toml", ".yaml", ".yml"];
    let undotted = name.strip_prefix('.').unwrap_or(name);
    let ending_after = |stem: &&str| {
        let (start, ending) = undotted.split_at_checked(stem.len())?;
        if start.eq_ignore_ascii_case(stem) { Some(ending.to_ascii_lowercase()) } else { None }
    };
    // A plain `bloodstream` is the program itself.
    let fits = |ending: String| ENDINGS.contains(&ending.as_str()) || (ending.is_empty() && undotted != name);
    name != FILE_NAME && STEMS.iter().filter_map(ending_after).any(fits)
}

/// Tells a configuration from a stored report, which people name `bloodstream.json` too.
pub fn looks_like_one(name: &str, document: &Document) -> bool {
    const LARGEST: usize = 64 << 10;
    if document.bytes > LARGEST {
        return false;
    }
    let Ok(data) = document.data(Syntax::of_name(name)) else {
        // No report is saved with this ending.
        return !document.is_blank() && ends_with_any_case(name, ".jsonc");
    };
    let is_setting = |member: &Member| match member.key.as_str() {
        "agents" => member.node.texts().next().is_some(),
        key => KEYS.contains(&key),
    };
    data.root.get("findings").is_none() && data.root.members().iter().any(is_setting)
}
