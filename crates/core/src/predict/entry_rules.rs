//! How an agent reads one skill, command or subagent: what it offers, or why it drops the file.

use bloodstream_report::words;

use super::{Fault, Hit, Item};
use crate::base::parse::data::{Node, Syntax};
use crate::base::parse::encoding::Encoding;
use crate::base::parse::frontmatter::{Block, Laxity};
use crate::snapshot::FileOffset;
use crate::spec::Kind;

/// How one agent reads one kind of entry.
#[derive(Clone, Copy)]
pub struct EntryRules {
    pub kind: Kind,
    pub layout: SkillLayout,
    pub forgives: Laxity,
    /// What it does without frontmatter that it can read.
    pub no_frontmatter: OnMissing,
    pub no_name: OnMissing,
    pub no_description: OnMissing,
    pub empty_description: OnMissing,
    pub longest_name: usize,
    /// Why it refuses a name, if it does. The name itself is never shown, as it may run on into other text.
    pub name_fault: fn(&str) -> Option<&'static str>,
    pub longest_description: Option<(usize, OnTooLong)>,
    pub rejects_bom: bool,
    /// The worst that it still reads.
    pub decodes: Option<Encoding>,
    /// The folder or file, not the `name` field, says what it is called.
    pub named_by_place: bool,
    /// Frontmatter keys that keep it out of the list.
    pub hidden_by: &'static [&'static str],
    pub sends_description: bool,
    pub clash: Clash,
}

#[derive(Clone, Copy, PartialEq)]
pub enum OnMissing {
    Drops,
    /// It lists the entry, but with something the author did not write for that.
    Improvises,
    Tolerates,
}

#[derive(Clone, Copy, PartialEq)]
pub enum OnTooLong {
    Drops,
    Cuts,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Clash {
    AllStay,
    FirstWins,
    /// One is listed, and which one is not fixed.
    AnyWins,
}

/// Where in a skills folder an agent finds `SKILL.md`.
#[derive(Clone, Copy)]
pub struct SkillLayout {
    pub depth: usize,
    pub inside_skills: bool,
    pub dot_folders: bool,
    /// Directly in the skills folder. Without `inside_skills`, and with depth to spare, it hides the rest.
    pub at_top: bool,
    pub linked_files: bool,
}

impl SkillLayout {
    pub const FLAT: Self =
        Self { depth: 1, inside_skills: false, dot_folders: true, at_top: false, linked_files: true };
}

impl EntryRules {
    /// What the Agent Skills specification advises.
    pub const SKILL: Self = Self {
        kind: Kind::Skill,
        layout: SkillLayout::FLAT,
        forgives: Laxity::Colons,
        no_frontmatter: OnMissing::Drops,
        no_name: OnMissing::Tolerates,
        no_description: OnMissing::Drops,
        empty_description: OnMissing::Drops,
        longest_name: usize::MAX,
        name_fault: |_| None,
        longest_description: None,
        rejects_bom: false,
        decodes: Some(Encoding::Legacy),
        named_by_place: false,
        hidden_by: &[],
        sends_description: true,
        clash: Clash::FirstWins,
    };
    pub const SUBAGENT: Self = Self { kind: Kind::Agent, ..Self::SKILL };
}

pub(super) struct Offer {
    pub name: String,
    pub description: String,
    pub flaw: Option<EntryFlaw>,
}

pub(super) struct EntryFlaw {
    pub fault: Option<Fault>,
    pub reason: String,
    pub place: FileOffset,
}

impl Offer {
    fn bear(
        &mut self,
        on_missing: OnMissing,
        fault: Fault,
        reason: impl Into<String>,
        place: FileOffset,
    ) -> Result<(), EntryFlaw> {
        let flaw = EntryFlaw { fault: Some(fault), reason: reason.into(), place };
        match on_missing {
            OnMissing::Drops => return Err(flaw),
            OnMissing::Improvises if self.flaw.is_none() => self.flaw = Some(flaw),
            _ => {}
        }
        Ok(())
    }

    fn take_name(&mut self, hit: &Hit, field: FieldText, entry_rules: &EntryRules) -> Result<(), EntryFlaw> {
        let (name, offset) = field.unwrap_or_default();
        let (name, place) = (name.trim(), hit.id.at(offset));
        if name.is_empty() {
            return self.bear(entry_rules.no_name, Fault::Name, "it has no `name`", place);
        }
        if name.chars().count() > entry_rules.longest_name {
            return self.bear(
                OnMissing::Drops,
                Fault::Name,
                format!("its `name` is longer than {} characters", entry_rules.longest_name),
                place,
            );
        }
        if let Some(reason) = (entry_rules.name_fault)(name) {
            return self.bear(OnMissing::Drops, Fault::Name, reason, place);
        }
        if !entry_rules.named_by_place {
            self.name = name.into();
        }
        Ok(())
    }

    fn take_description(
        &mut self,
        hit: &Hit,
        field: FieldText,
        entry_rules: &EntryRules,
    ) -> Result<(), EntryFlaw> {
        let Some((text, offset)) = field else {
            return self.bear(
                entry_rules.no_description,
                Fault::Description,
                "it has no `description`",
                hit.id.at(0),
            );
        };
        let (length, place) = (text.trim().chars().count(), hit.id.at(offset));
        if length == 0 {
            return self.bear(
                entry_rules.empty_description,
                Fault::Description,
                "its `description` is empty",
                place,
            );
        }
        let (longest, on_too_long) = entry_rules.longest_description.unwrap_or((usize::MAX, OnTooLong::Cuts));
        self.description = text.trim().chars().take(longest).collect();
        if length <= longest {
            return Ok(());
        }
        let reason = format!(
            "its `description` has {} characters, over the limit of {}",
            words::number(length),
            words::number(longest)
        );
        self.bear(
            if on_too_long == OnTooLong::Drops { OnMissing::Drops } else { OnMissing::Improvises },
            Fault::Description,
            reason,
            place,
        )
    }
}

/// What it is called when no `name` says otherwise.
fn name_by_place(item: &Item, kind: Kind) -> String {
    match kind {
        Kind::Skill => item.hit.name.folder().name().into(),
        Kind::Prompt => item.relative.trim_end_matches(".md").replace('/', ":"),
        _ => item.hit.name.name().trim_end_matches(".md").trim_end_matches(".agent").into(),
    }
}

/// The entry as the agent gets it, or why it drops the file.
pub(super) fn read(item: &Item, entry_rules: &EntryRules) -> Result<Offer, EntryFlaw> {
    let (hit, document) = (&item.hit, item.hit.document);
    let first_line = document.body().lines().map(str::trim).find(|line| !line.is_empty()).unwrap_or_default();
    let mut offer = Offer {
        name: name_by_place(item, entry_rules.kind),
        description: words::shorten(first_line, 1_024),
        flaw: None,
    };
    if let Some(misencoded) = document.misencoded {
        // The encoding has a finding of its own.
        let garbled =
            EntryFlaw { fault: None, reason: "it is not UTF-8".into(), place: hit.id.at(misencoded.offset) };
        match (entry_rules.decodes, misencoded.likely) {
            (Some(_), Encoding::Legacy) => {}
            (Some(Encoding::Utf16), _) => return Ok(Offer { flaw: Some(garbled), ..offer }),
            _ => return Err(garbled),
        }
    }
    if entry_rules.rejects_bom && document.has_bom() {
        offer.bear(
            OnMissing::Drops,
            Fault::ByteOrderMark,
            "it starts with an invisible byte order mark",
            hit.id.at(0),
        )?;
    }
    match fields(hit, entry_rules.forgives) {
        _ if document.frontmatter().too_complex => {}
        Ok((name, description)) => {
            offer.take_name(hit, name, entry_rules)?;
            offer.take_description(hit, description, entry_rules)?;
        }
        Err((reason, offset)) => {
            let is_broken = entry_rules.no_frontmatter == OnMissing::Tolerates
                && document.frontmatter().block != Block::Absent;
            let on_missing = if is_broken { OnMissing::Improvises } else { entry_rules.no_frontmatter };
            offer.bear(on_missing, Fault::Frontmatter, reason, hit.id.at(offset))?;
        }
    }
    Ok(offer)
}

/// A value and its key's offset.
type FieldText<'a> = Option<(&'a str, usize)>;

/// The name and description, or why the reader gets neither.
fn fields<'a>(hit: &Hit<'a>, forgives: Laxity) -> Result<(FieldText<'a>, FieldText<'a>), (String, usize)> {
    let document = hit.document;
    if hit.name.name().ends_with(".toml") {
        let root = &document
            .data(Syntax::Toml)
            .as_ref()
            .map_err(|error| ("it is not valid TOML".into(), error.offset))?
            .root;
        let field =
            |key| root.member(key).and_then(|member| Some((member.node.text()?, member.key_span.start)));
        root.get("developer_instructions")
            .and_then(Node::text)
            .ok_or_else(|| ("it has no `developer_instructions`".into(), 0))?;
        return Ok((field("name"), field("description")));
    }
    let frontmatter = document.frontmatter();
    let field = |key| {
        let field = frontmatter.field(key)?;
        // `[x]` is a list to YAML, and text to whoever wrote it.
        let written =
            if field.node.is_list() || field.node.is_map() { &document.text[field.raw.clone()] } else { "" };
        Some((field.node.text().unwrap_or(written), field.key_span.start))
    };
    match frontmatter.fault_for(forgives) {
        Some(fault) => Err(fault),
        None => Ok((field("name"), field("description"))),
    }
}
