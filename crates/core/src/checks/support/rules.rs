//! Scoped rules, each as one of its readers takes it.

use bloodstream_report::{Basis, Severity};

use super::{Affected, Context, quoted};
use crate::base::parse::Document;
use crate::base::parse::frontmatter::Field;
use crate::base::path::ScanPath;
use crate::fix::Edit;
use crate::fix::{self, Fix};
use crate::snapshot::FileId;
use crate::spec::{Activation, Scoping};

pub struct Rule<'a> {
    pub id: FileId,
    pub document: &'a Document,
    pub scoping: &'static Scoping,
    /// The folder that it serves.
    pub anchor: &'a ScanPath,
    pub activation: Activation,
    pub affected: Affected,
}

impl<'a> Context<'a> {
    /// What `test` says of each rule, for the first reader with something at stake of which it says anything.
    pub fn each_rule<T>(&self, test: impl Fn(&Rule<'a>) -> Vec<T>) -> Vec<T> {
        let prose = self
            .snapshot
            .prose()
            .filter(|(_, file, it)| it.misencoded.is_none() && !crate::spec::names::is_readme(&file.path));
        let found = prose.filter_map(|(id, file, document)| {
            let mut readers: Vec<_> = file
                .readers()
                .filter(|it| self.follows_scope(it.agent, id))
                .filter(|it| {
                    it.location.scoping.is_some() && self.severity_for(it.agent, id) < Severity::Info
                })
                .collect();
            // The recordings end before any rule attaches, so what is known of matching is documented.
            readers.sort_by_key(|reader| (!reader.location.is_own, reader.agent.basis == Basis::Observed));
            let rules = readers.into_iter().filter_map(|reader| {
                let (scoping, affected) = (reader.location.scoping?, self.affected(id, [reader.agent]));
                Some(Rule {
                    id,
                    document,
                    scoping,
                    anchor: reader.anchor,
                    activation: (scoping.read)(document),
                    affected,
                })
            });
            rules.map(|rule| test(&rule)).find(|found| !found.is_empty())
        });
        found.flatten().collect()
    }
}

impl Rule<'_> {
    /// Rewrites a field as this agent's own scope key, if the agent then reads these patterns.
    pub fn rewrite(&self, title: String, field: &Field, patterns: &[String]) -> Option<Fix> {
        let (key, newline, source) = (self.scoping.key, self.document.newline(), &self.document.text);
        let value = match key {
            _ if self.scoping.takes_list => {
                patterns.iter().map(|pattern| format!("{newline}  - {}", quoted(pattern))).collect()
            }
            _ if self.scoping.keeps_quotes => format!(" {}", patterns.join(",")),
            _ => format!(" {}", quoted(&patterns.join(","))),
        };
        let edit = Edit::replace(field.key_span.start..field.raw.end, format!("{key}:{value}"));
        let after = Document::new(fix::apply(source, 0..source.len(), [&edit]).into_bytes());
        let works = matches!((self.scoping.read)(&after), Activation::Patterns(_) | Activation::Always(_));
        let is_sound =
            !patterns.is_empty() && patterns.iter().all(|pattern| (self.scoping.flaw)(pattern).is_none());
        (works && is_sound && !source[field.raw.clone()].contains('#'))
            .then(|| Fix::replace(self.id, title, edit.span, edit.text))
    }
}

/// Another vendor's scope key, or one in the wrong letter case, where the reader's own is missing and the author did not ask for "always".
pub fn foreign_scope_key<'d>(document: &'d Document, scoping: &Scoping) -> Option<&'d Field> {
    const KEYS: &[&str] =
        &["paths", "globs", "applyTo", "glob", "path", "apply_to", "appliesTo", "fileMatchPattern"];
    let frontmatter = document.frontmatter();
    let is_narrow =
        |key: &str| crate::spec::patterns(frontmatter, key).iter().any(|it| !crate::spec::is_everything(it));
    let wants_always = frontmatter.is_true("alwaysApply") || frontmatter.text("trigger") == Some("always_on");
    let is_as_meant = |key: &str| {
        matches!((scoping.read)(document), Activation::Always(_)) && (wants_always || !is_narrow(key))
    };
    let has_patterns = |key: &str| !crate::spec::patterns(frontmatter, key).is_empty();
    if has_patterns(scoping.key) {
        return None;
    }
    let spelled_like =
        |key: &'static &str| frontmatter.fields.iter().filter(|it| it.key.eq_ignore_ascii_case(key));
    KEYS.iter().flat_map(spelled_like).find(|field| has_patterns(&field.key) && !is_as_meant(&field.key))
}
