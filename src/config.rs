//! `.bloodstream.jsonc`: one optional file in a workspace folder. A mistake in it costs that entry alone.

use foldhash::HashMap;

use crate::agents::{self, Agent};
use crate::checks;
use crate::limits::CONFIG_ENTRIES;
use crate::parse::data::{Member, Node, Syntax};
use crate::parse::gitignore::Patterns;
use crate::report::Severity;
use crate::snapshot::{File, FileId};
use crate::words::{self, quote};

pub const FILE_NAME: &str = ".bloodstream.jsonc";
const VERSION: usize = 1;
/// How many are worth listing in a remedy.
const MOST_CHOICES: usize = 25;
const KEYS: &[&str] = &["agents", "skip", "include", "checks", "budgets"];
const LEVELS: &[(&str, Option<Severity>)] = &[
    ("off", None),
    ("info", Some(Severity::Info)),
    ("warning", Some(Severity::Warning)),
    ("error", Some(Severity::Error)),
];

#[derive(Default)]
pub struct Config {
    pub file: Option<FileId>,
    /// None leaves it to the files that are there.
    pub agents: Option<Vec<&'static Agent>>,
    pub skip: Patterns,
    pub include: Patterns,
    /// A level of None is "off".
    pub levels: HashMap<String, Option<Severity>>,
    pub budgets: Vec<Budget>,
    pub mistakes: Vec<Mistake>,
}

pub struct Mistake {
    pub offset: usize,
    /// Without a full stop. Baselines tell mistakes apart by it.
    pub message: String,
    /// A sentence.
    pub hint: Option<String>,
}

pub struct Budget {
    pub agent: &'static Agent,
    pub tokens: usize,
    pub offset: usize,
}

impl Config {
    pub fn read(id: FileId, file: &File, trusted: bool) -> Self {
        let mut config = Self { file: Some(id), ..Self::default() };
        match file.document.as_deref().map(|document| document.data(Syntax::Json)) {
            Some(Ok(data)) if data.root.is_map() => {
                config.bounded(&data.root, Node::members).iter().for_each(|member| config.take(member))
            }
            Some(Ok(data)) => {
                config.reject(data.root.span.start, "The configuration must be an object".into())
            }
            Some(Err(error)) => {
                config.reject(error.offset, format!("The configuration is not valid JSON: {}", error.cause))
            }
            None => {}
        }
        if !trusted {
            config.skip = Patterns::default();
        }
        config
    }

    fn reject(&mut self, offset: usize, message: String) {
        self.mistakes.push(Mistake { offset, message, hint: None });
    }

    fn reject_word(&mut self, offset: usize, word: &str, kind: &str, known: &[&str]) {
        let all =
            || (known.len() <= MOST_CHOICES).then(|| format!("The choices are {}.", words::list(known)));
        let hint = words::suggestion(word, known.iter().copied()).or_else(all);
        self.mistakes.push(Mistake { offset, message: format!("{} is not {kind}", quote(word)), hint });
    }

    fn take(&mut self, member: &Member) {
        let (offset, node) = (member.key_span.start, &member.node);
        match member.key.as_str() {
            "$schema" => {}
            "version" if node.whole_number() == Some(VERSION) => {}
            "version" => {
                self.reject(offset, format!("This release reads `version` {VERSION} of the configuration"))
            }
            key @ ("agents" | "skip" | "include") if !node.is_list() => {
                self.reject(offset, format!("`{key}` must be a list"))
            }
            key @ ("checks" | "budgets") if !node.is_map() => {
                self.reject(offset, format!("`{key}` must be an object"))
            }
            "agents" => {
                let named = self.strings(node).into_iter().filter_map(|(id, offset)| self.agent(id, offset));
                self.agents = Some(named.collect())
                    .filter(|agents: &Vec<_>| !agents.is_empty() || node.items().is_empty());
            }
            "skip" => self.skip = self.patterns(node),
            "include" => self.include = self.patterns(node),
            "checks" => self.bounded(node, Node::members).iter().for_each(|level| self.take_level(level)),
            "budgets" => self.bounded(node, Node::members).iter().for_each(|budget| self.take_budget(budget)),
            key => self.reject_word(offset, key, "a key of the configuration", KEYS),
        }
    }

    fn strings<'a>(&mut self, list: &'a Node) -> Vec<(&'a str, usize)> {
        let items = self.bounded(list, Node::items);
        for item in items.iter().filter(|item| item.text().is_none()) {
            self.reject(item.span.start, "This entry must be a string".into());
        }
        items.iter().filter_map(|item| Some((item.text()?, item.span.start))).collect()
    }

    fn bounded<'a, T>(&mut self, node: &'a Node, entries: fn(&Node) -> &[T]) -> &'a [T] {
        let entries = entries(node);
        if entries.len() > CONFIG_ENTRIES {
            self.reject(node.span.start, format!("Only the first {CONFIG_ENTRIES} entries here are read"));
        }
        &entries[..entries.len().min(CONFIG_ENTRIES)]
    }

    fn agent(&mut self, id: &str, offset: usize) -> Option<&'static Agent> {
        let agent = agents::by_id(id);
        if agent.is_none() {
            let ids: Vec<_> = agents::AGENTS.iter().map(|agent| agent.id).collect();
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
                || crate::snapshot::has_drive(&pattern)
            {
                self.reject(offset, format!("{} points outside the workspace", quote(&pattern)));
            } else {
                lines.push(pattern.strip_prefix("./").map_or(pattern.clone(), |rest| format!("/{rest}")));
            }
        }
        Patterns::parse(&lines.join("\n")).unwrap_or_default()
    }

    fn take_level(&mut self, member: &Member) {
        let (code, offset) = (&member.key, member.key_span.start);
        match (checks::by_code(code), LEVELS.iter().find(|(name, _)| member.node.text() == Some(name))) {
            (None, _) => self.reject_word(offset, code, "a check's code", &checks::codes()),
            (_, None) => {
                self.reject(offset, "A check's level must be `off`, `info`, `warning` or `error`".into())
            }
            (_, Some(&(_, level))) => drop(self.levels.insert(code.clone(), level)),
        }
    }

    fn take_budget(&mut self, member: &Member) {
        let offset = member.key_span.start;
        match (self.agent(&member.key, offset), member.node.whole_number()) {
            (None, _) => {}
            (Some(agent), _) if !agent.predicts() => {
                self.reject(offset, format!("{} has no prediction to hold to a budget", agent.name))
            }
            (_, None) => self.reject(offset, "A budget must be a whole number of tokens".into()),
            (Some(agent), Some(tokens)) => {
                self.budgets.retain(|earlier| earlier.agent != agent);
                self.budgets.push(Budget { agent, tokens, offset });
            }
        }
    }
}

/// The JSON schema that the editor uses for this file.
pub fn schema() -> serde_json::Value {
    use serde_json::{Map, json};
    let levels: Vec<_> = LEVELS.iter().map(|(name, _)| name).collect();
    let checks: Map<_, _> = checks::CHECKS
        .iter()
        .map(|check| (check.code.into(), json!({ "description": check.summary, "enum": levels })))
        .collect();
    let predicted = agents::AGENTS.iter().filter(|agent| agent.predicts());
    let budgets: Map<_, _> = predicted
        .map(|agent| (agent.id.into(), json!({ "description": agent.name, "type": "integer", "minimum": 0 })))
        .collect();
    let ids: Vec<_> = agents::AGENTS.iter().map(|agent| agent.id).collect();
    let list = |description, items| json!({ "description": description, "type": "array", "items": items });
    let table = |description, properties| json!({ "description": description, "type": "object", "properties": properties, "additionalProperties": false });
    json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Bloodstream configuration",
        "type": "object",
        "allowComments": true,
        "allowTrailingCommas": true,
        "additionalProperties": false,
        "properties": {
            "$schema": { "type": "string" },
            "version": { "description": "The version of this format.", "const": VERSION },
            "agents": list("The agents in use. Without it, those that have files of their own.", json!({ "enum": ids })),
            "skip": list("Files and folders to leave out, as .gitignore patterns.", json!({ "type": "string" })),
            "include": list("Folders to search although their name is skipped, as .gitignore patterns.", json!({ "type": "string" })),
            "checks": table("A level for each check that should not have its own.", checks),
            "budgets": table("The most tokens that each agent may load at start, from any folder.", budgets),
        },
    })
}
