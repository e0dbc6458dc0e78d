//! How Claude Code loads its memory, which is its word for CLAUDE.md, AGENTS.md and rules.

use foldhash::HashSet;

use super::{IMPORTS, LOCAL_SETTINGS, PATHS, REJECTED_JSON, RULES, SETTINGS};
use crate::base::parse::data::Syntax;
use crate::base::parse::glob::Glob;
use crate::base::path::ScanPath;
use crate::predict::{
    Fault, Found, Hit, ImportBoundary, ImportRules, Item, LoadDecision, LoadState, ON_THE_WAY_TO_THE_WORK,
    PERSONAL, SettingsFile, Simulation,
};
use crate::snapshot::{FileId, FileOffset};
use crate::spec::{Base, Location};

const CLAUDE_NAMES: [&str; 3] = ["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"];
const AGENTS_NAMES: [&str; 2] = ["AGENTS.md", ".claude/AGENTS.md"];
const LARGEST_FILE: usize = 4 << 20;
const MOST_EXCLUDES: usize = 1_000;

pub fn instructions(simulation: &Simulation) {
    let mut memory = Memory::new(simulation);
    memory.load(simulation.find_personal(".claude/CLAUDE.md"), LoadState::SENT, PERSONAL, None);
    memory.load_rules(&simulation.start, &RULES.personal(), LoadState::SENT);
    for folder in &simulation.walk {
        memory.look_for_claude_md(folder);
    }
    for folder in &simulation.walk {
        memory.load_folder(folder, LoadState::SENT, simulation.place_of(folder));
    }
    for folder in &simulation.below {
        memory.look_for_claude_md(folder);
        memory.load_folder(folder, LoadState::Attached, ON_THE_WAY_TO_THE_WORK);
    }
    memory.note_hidden_agents_md();
}

struct Memory<'s, 'a> {
    simulation: &'s Simulation<'a>,
    excludes: Vec<Exclude>,
    seen: HashSet<FileId>,
    /// The nearest CLAUDE.md with any text: it switches every AGENTS.md off.
    claude_md: Option<Hit<'a>>,
    may_have_claude_md: bool,
    /// Overrides that rule.
    instruction_files: Option<InstructionFiles>,
}

/// One pattern of the setting `claudeMdExcludes`.
struct Exclude {
    glob: Glob,
    place: FileOffset,
}

/// The personal setting `instructionFiles`.
#[derive(Clone, Copy)]
struct InstructionFiles {
    includes_agents_md: bool,
    place: FileOffset,
}

impl InstructionFiles {
    fn of(settings: SettingsFile) -> Option<Self> {
        let value = settings.root.get("instructionFiles")?;
        let includes_agents_md = match value.text()? {
            "claude-md-and-agents-md" => true,
            "claude-md" => false,
            _ => return None,
        };
        Some(Self { includes_agents_md, place: settings.place_of(value) })
    }
}

/// It discards a whole settings file that is not standard JSON.
fn accepted_settings<'a>(simulation: &Simulation<'a>, found: Found<'a>) -> Option<SettingsFile<'a>> {
    let settings = simulation.settings(found)?;
    let document = simulation.snapshot[settings.id].document.as_deref()?;
    let data = document.data(Syntax::Json).as_ref().ok()?;
    if data.has_any(REJECTED_JSON) { None } else { Some(settings) }
}

fn excludes(simulation: &Simulation, layers: [Option<SettingsFile>; 3]) -> Vec<Exclude> {
    let mut excludes = Vec::new();
    for settings in layers.into_iter().flatten() {
        let Some(patterns) = settings.root.get("claudeMdExcludes") else { continue };
        for (pattern, offset) in patterns.texts() {
            if excludes.len() == MOST_EXCLUDES {
                return excludes;
            }
            if let Some(glob) = simulation.compile(pattern, Glob::new) {
                excludes.push(Exclude { glob, place: settings.id.at(offset) });
            }
        }
    }
    excludes
}

fn send(hit: &Hit, state: LoadState, reason: &'static str) -> LoadDecision {
    refusal(hit).unwrap_or_else(|| hit.decision(state, reason).costing(hit.document.visible_body_tokens()))
}

/// For a file of which it sends nothing, wherever it lies.
fn refusal(hit: &Hit) -> Option<LoadDecision> {
    if hit.document.bytes > LARGEST_FILE {
        Some(hit.ignored("it is larger than 4 MiB").fault(Fault::TooLarge))
    } else if hit.document.visible_body_tokens() == 0 {
        Some(hit.ignored("it is empty once frontmatter and comments are removed"))
    } else {
        None
    }
}

impl<'s, 'a> Memory<'s, 'a> {
    fn new(simulation: &'s Simulation<'a>) -> Self {
        let personal = accepted_settings(simulation, simulation.find_personal(SETTINGS));
        // Project settings count only in the starting folder itself.
        let project = accepted_settings(simulation, simulation.find(&simulation.start, SETTINGS));
        let local = accepted_settings(simulation, simulation.find(&simulation.start, LOCAL_SETTINGS));
        Self {
            simulation,
            excludes: excludes(simulation, [personal, project, local]),
            seen: HashSet::default(),
            claude_md: None,
            may_have_claude_md: false,
            instruction_files: personal.and_then(InstructionFiles::of),
        }
    }

    fn excluded_by(&self, hit: &Hit) -> Option<FileOffset> {
        let path = hit.name.absolute();
        let exclude = self.excludes.iter().find(|exclude| self.simulation.matches(&exclude.glob, path))?;
        Some(exclude.place)
    }

    fn look_for_claude_md(&mut self, folder: &ScanPath) {
        let is_home = Some(folder) == self.simulation.home();
        for name in CLAUDE_NAMES.into_iter().rev() {
            // The personal file switches nothing off.
            if is_home && name.starts_with(".claude") {
                continue;
            }
            match self.simulation.find(folder, name) {
                Found::Yes(hit) if self.excluded_by(&hit).is_none() && refusal(&hit).is_none() => {
                    self.claude_md = Some(hit);
                }
                Found::Maybe => self.may_have_claude_md = true,
                Found::Yes(_) | Found::No => {}
            }
        }
    }

    fn reads_agents_md(&self) -> bool {
        match self.instruction_files {
            Some(setting) => setting.includes_agents_md,
            None => self.claude_md.is_none() && !self.may_have_claude_md,
        }
    }

    fn load_folder(&mut self, folder: &ScanPath, state: LoadState, reason: &'static str) {
        let simulation = self.simulation;
        let [main, hidden, local] = CLAUDE_NAMES;
        let within = Some(&simulation.start);
        self.load(simulation.find(folder, main), state, reason, within);
        self.load(simulation.find(folder, hidden), state, reason, within);
        self.load_rules(folder, &RULES, state);
        self.load(simulation.find(folder, local), state, reason, within);
        if self.reads_agents_md() {
            let is_stand_in = self.claude_md.is_none() && state.is_loaded();
            let reason = if is_stand_in { "read because there is no CLAUDE.md" } else { reason };
            for name in AGENTS_NAMES {
                self.load(simulation.find(folder, name), state, reason, within);
            }
        }
    }

    /// The file's imports must stay in the folder `within`.
    fn load(&mut self, found: Found, state: LoadState, reason: &'static str, within: Option<&ScanPath>) {
        let Some(hit) = found.hit() else { return };
        if !self.admit(&hit) {
            return;
        }
        let decision = send(&hit, state, reason);
        let is_read = decision.state != LoadState::Ignored;
        self.simulation.add(decision);
        if is_read {
            self.expand(&hit, state, within);
        }
    }

    /// Whether the file is neither excluded nor seen before. An exclusion is recorded.
    fn admit(&mut self, hit: &Hit) -> bool {
        if let Some(place) = self.excluded_by(hit) {
            self.simulation.add(hit.ignored("`claudeMdExcludes` matches it").by(place));
            return false;
        }
        self.seen.insert(hit.id)
    }

    fn expand(&mut self, hit: &Hit, state: LoadState, within: Option<&ScanPath>) {
        let reason = "an import from outside the starting folder is followed only after approval";
        let boundary = within.map(|folder| ImportBoundary { folder, reason });
        let rules = ImportRules { syntax: &IMPORTS, state, boundary, send };
        self.simulation.expand_imports(hit, &rules, &mut self.seen);
    }

    fn load_rules(&mut self, folder: &ScanPath, location: &Location, always: LoadState) {
        let simulation = self.simulation;
        let within = if location.base == Base::Home { None } else { Some(&simulation.start) };
        for Item { hit, .. } in simulation.items(folder, location) {
            let links_outside = hit.is_linked() && within.is_some_and(|start| !hit.path.is_in(start));
            if links_outside && !self.seen.contains(&hit.id) {
                let reason = "a linked rule is read only if its target is inside the starting folder";
                simulation.add(hit.ignored(reason));
            } else if self.admit(&hit) {
                let scoped = simulation.rule(&hit, folder, &PATHS, always);
                simulation
                    .add(refusal(&hit).unwrap_or_else(|| scoped.costing(hit.document.visible_body_tokens())));
                // Even a rule that is held back has its imports sent at start.
                self.expand(&hit, always, within);
            }
        }
    }

    fn note_hidden_agents_md(&self) {
        let simulation = self.simulation;
        for folder in simulation.walk.iter().chain(&simulation.below) {
            for name in AGENTS_NAMES {
                if let Some(hit) = simulation.find(folder, name).hit()
                    && !self.seen.contains(&hit.id)
                    && !hit.document.is_blank()
                    && self.excluded_by(&hit).is_none()
                {
                    simulation.add(self.why_hidden(&hit));
                }
            }
        }
    }

    fn why_hidden(&self, agents_md: &Hit) -> LoadDecision {
        if let Some(setting) = self.instruction_files {
            agents_md.ignored("`instructionFiles` leaves AGENTS.md out").by(setting.place)
        } else if let Some(claude_md) = &self.claude_md {
            let reason =
                format!("`{}` switches every AGENTS.md off", self.simulation.snapshot.show(&claude_md.name));
            agents_md.ignored(reason).by(claude_md.id.at(0)).fault(Fault::SwitchedOff)
        } else {
            agents_md.decision(LoadState::Unknown, "it is read only if no CLAUDE.md has any text")
        }
    }
}
