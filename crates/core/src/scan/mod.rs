//! Gathers the evidence. A scan does no I/O: it hands out requests and is fed the replies, which it
//! always takes in the order it asked, so the result does not depend on the order they come in.

mod admit;
mod case_slips;
mod commands;
mod configurations;
mod configured_locations;
mod fetch;
mod folders;
mod git_ignored;
mod gitignores;
mod imports;
mod inactive;
mod locations;
mod near_misses;
mod read;
mod references;
mod scripts;
mod shell;
mod walk;

use std::rc::Rc;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use crate::base::host::{HomeAccess, Input, Mailbox};
use crate::base::limits;
use crate::base::parse::Document;
use crate::base::path::ScanPath;
use crate::config::KnownNames;
use crate::model::ConfiguredLocation;
use crate::snapshot::{CoverageGap, GapImpact, Layout, Limit, Snapshot};
use crate::spec::AgentSpec;

/// Files that need not be read, by their real path.
pub type KnownDocuments = HashMap<ScanPath, Arc<Document>>;

/// What a scan is told about the later layers, which it cannot see.
pub struct Knowledge {
    pub names: KnownNames,
    pub location_finders: Vec<LocationFinder>,
}

pub struct LocationFinder {
    pub agent: &'static AgentSpec,
    pub find: FindConfiguredLocations,
}

/// Finds the further places that one agent's settings name.
pub type FindConfiguredLocations = fn(&Snapshot) -> Vec<ConfiguredLocation>;

pub async fn gather(
    knowledge: &'static Knowledge,
    input: Input,
    known_documents: KnownDocuments,
    mailbox: Rc<Mailbox>,
) -> Snapshot {
    Scanner::new(knowledge, input, known_documents, mailbox).run().await
}

/// Each stage is an `impl` in a file of its own.
struct Scanner {
    knowledge: &'static Knowledge,
    mailbox: Rc<Mailbox>,
    snapshot: Snapshot,
    known_documents: KnownDocuments,
    sources: usize,
    /// How many of the snapshot's files have had their turn to be read.
    files_tried: usize,
    bytes_read: u64,
    imports: usize,
    skips_git_ignored: bool,
    /// What was left out for that reason.
    git_ignored: HashSet<ScanPath>,
}

impl Scanner {
    fn new(
        knowledge: &'static Knowledge,
        input: Input,
        known_documents: KnownDocuments,
        mailbox: Rc<Mailbox>,
    ) -> Self {
        let mut snapshot = Snapshot::new(knowledge.names.registry, Layout::new(&input));
        let out_of_sight = match input.home_access {
            HomeAccess::WorkspaceOnly => None,
            _ if !input.trusted => Some(CoverageGap::Untrusted),
            HomeAccess::Unreachable => Some(CoverageGap::HomeUnreachable),
            HomeAccess::Reachable { .. } => None,
        };
        let too_many = (input.folders.len() > limits::ROOTS).then_some(CoverageGap::Limit(Limit::Roots));
        for cause in out_of_sight.into_iter().chain(too_many) {
            snapshot.note(None, cause, GapImpact::Context);
        }
        snapshot.editor = input.editor;
        Self {
            knowledge,
            mailbox,
            snapshot,
            known_documents,
            sources: 0,
            files_tried: 0,
            bytes_read: 0,
            imports: 0,
            skips_git_ignored: input.skips_git_ignored,
            git_ignored: HashSet::default(),
        }
    }

    async fn run(mut self) -> Snapshot {
        self.read_configurations().await;
        let walked = self.walk().await;
        self.search_locations(&walked).await;
        self.read_new_files().await;
        self.resolve_configured_locations(&walked).await;
        self.take_other_names(&walked).await;
        self.read_new_files().await;
        self.promote_settings_with_servers();
        self.follow_imports().await;
        self.look_up_references().await;
        self.look_up_scripts().await;
        self.read_gitignores().await;
        self.excuse_ignored_references();
        self.discount_dormant_files();
        self.snapshot
    }
}
