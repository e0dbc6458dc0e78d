//! Gathers the evidence. A scan does no I/O: it hands out requests and is fed the replies, which it
//! always takes in the order it asked, so the result does not depend on the order they come in.

mod admit;
mod case_slips;
mod commands;
mod configurations;
mod configured_locations;
mod fetch;
mod folders;
mod fresh_clone;
mod ignore_rules;
mod imports;
mod inactive;
mod letter_case;
mod locations;
mod misfits;
mod near_misses;
mod read;
mod references;
mod scripts;
mod unread_files;
mod walk;
mod worktrees;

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

/// What an earlier scan of the same workspace has found out.
#[derive(Default)]
pub struct Known {
    pub documents: KnownDocuments,
    pub ignoring_case: Option<Vec<ScanPath>>,
}

/// What a scan is told about the later layers, which it cannot see.
pub struct Knowledge {
    pub names: KnownNames,
    pub location_finders: Vec<LocationFinder>,
}

pub struct LocationFinder {
    pub agent: &'static AgentSpec,
    pub find: Option<FindConfiguredLocations>,
}

/// Finds the further places that one agent's settings name.
pub type FindConfiguredLocations = fn(&Snapshot) -> Vec<ConfiguredLocation>;

pub async fn gather(
    knowledge: &'static Knowledge,
    input: Input,
    known: Known,
    mailbox: Rc<Mailbox>,
) -> Snapshot {
    Scanner::new(knowledge, input, known.documents, mailbox).run(known.ignoring_case).await
}

/// Each stage is an `impl` in a file of its own.
struct Scanner {
    knowledge: &'static Knowledge,
    mailbox: Rc<Mailbox>,
    snapshot: Snapshot,
    known_documents: KnownDocuments,
    /// How many files count towards [`limits::SOURCES`].
    sources: usize,
    /// How many of the snapshot's files have had their turn to be read.
    files_tried: usize,
    bytes_read: u64,
    /// How many imports count towards [`limits::ALL_IMPORTS`].
    imports: usize,
    skips_git_ignored: bool,
    /// The paths that were left out because Git ignores them.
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
        if let Some(gap) = home_gap(&input) {
            snapshot.record_gap(None, gap, GapImpact::Context);
        }
        if input.folders.len() > limits::ROOTS {
            snapshot.record_gap(None, CoverageGap::Limit(Limit::Roots), GapImpact::Context);
        }
        snapshot.editor = input.editor;
        snapshot.only.paths = input.only;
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

    async fn run(mut self, ignoring_case: Option<Vec<ScanPath>>) -> Snapshot {
        self.read_configurations().await;
        let mut walked = self.walk().await;
        match ignoring_case {
            Some(known) => self.snapshot.tree.ignoring_case = known,
            None => self.learn_how_names_compare().await,
        }
        self.add_miscased_anchors(&mut walked);
        self.search_locations(&walked).await;
        self.read_new_files().await;
        self.find_main_checkouts().await;
        self.note_plugin_folders(&walked);
        self.resolve_configured_locations(&walked).await;
        self.admit_by_name(&walked).await;
        self.admit_unread_files().await;
        self.read_new_files().await;
        self.promote_settings_with_servers();
        self.follow_imports().await;
        self.look_up_references().await;
        self.peek_at_hook_scripts().await;
        self.look_up_scripts().await;
        self.read_gitignores(&walked).await;
        self.excuse_ignored_references();
        self.discount_gaps_in_inactive_files();
        self.snapshot
    }
}

/// Why personal and parent sources are out of sight, although the user did not ask to leave them out.
fn home_gap(input: &Input) -> Option<CoverageGap> {
    match input.home_access {
        HomeAccess::WorkspaceOnly => None,
        HomeAccess::Unreachable | HomeAccess::Reachable { .. } if !input.trusted => {
            Some(CoverageGap::Untrusted)
        }
        HomeAccess::Unreachable => Some(CoverageGap::HomeUnreachable),
        HomeAccess::Reachable { .. } => None,
    }
}
