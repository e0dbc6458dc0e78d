//! The messages about graphs between the editor's extension and `bloodstream-live serve`. The extension's types are
//! generated from these.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::action::Approval;
use crate::agents::FoundAgent;
use crate::edit::Edit;
use crate::graph::{Graph, Problem};
use crate::marks::Mark;
use crate::planner::{Entry, Wish};
use crate::record::{AgentChoice, State, Worktree};

shared! {
    /// `dir` is the folder that holds `.bloodstream`. `text` is the file as the editor has it, saved or not.
    #[serde(tag = "ask")]
    pub enum Request {
        View { dir: PathBuf, file: PathBuf, text: String },
        Edit { text: String, edit: Edit },
        Accept { file: PathBuf, ids: Vec<String> },
        /// The marks stay until they are accepted, which the editor asks for once it has made the edit.
        Revert { file: PathBuf, text: String, ids: Vec<String> },
        /// Without positions, the stored ones are dropped.
        Place { file: PathBuf, positions: Option<Positions> },
        SetValue { dir: PathBuf, name: String, value: Option<String> },
        /// Gives the text of a new file, and a free name for it.
        Draft { dir: PathBuf, draft: Draft },
        /// The graph's file was renamed or deleted, and what is kept beside it follows.
        Moved { from: PathBuf, to: Option<PathBuf> },
        Tickets { dir: PathBuf, base: String, tickets: Vec<String> },

        /// With `only`, the efforts for its model.
        Agents { settings: Settings, only: Option<AgentChoice> },
        InstallAdapter { agent: String },

        Chat { file: PathBuf, session: String },
        /// `accepted` is the review of the user's own rules that they last agreed to.
        Plan { dir: PathBuf, file: PathBuf, text: String, session: String, wish: Wish, settings: Settings, accepted: Option<String> },
        Merge { file: PathBuf, text: String, session: String, base: String, proposal: String },
        ForgetSession { session: String },

        Run { dir: PathBuf, file: PathBuf, from: Option<String>, waits: bool, settings: Settings },
        Trial { dir: PathBuf, file: PathBuf, resumes: bool, edits: bool, commands: Vec<String>, settings: Settings },
        /// The newest first.
        Runs { dir: PathBuf, file: PathBuf, most: usize },
        Report { dir: PathBuf, run: String },
        Branch { dir: PathBuf, run: String, workspace: String, name: String },
        RemoveWorktrees { dir: PathBuf, run: String },
    }

    #[serde(tag = "of")]
    pub enum Draft {
        Tour,
        Empty { title: String },
        Comparison { goal: String, approaches: Vec<String> },
        Copy { text: String, title: Option<String> },
        Trial { title: String },
    }

    pub struct Settings {
        pub agent: Option<AgentChoice>,
        pub allow_api_billing: bool,
        pub steps_at_once: usize,
    }

    /// What the user does while a run or the planner is at work.
    #[serde(tag = "control")]
    pub enum Command {
        Stop,
        Decide { number: u32, approved: bool, note: String },
        ApproveAll { numbers: Vec<u32> },
        Saved { file: PathBuf },
    }

    /// Any number of these come before the reply.
    #[serde(tag = "kind")]
    pub enum News {
        Running { run: RunView },
        Waiting { approvals: Vec<Approval> },
        Note { sentence: String },
        Chatting { entries: Vec<Entry>, activity: String },
    }

    #[serde(tag = "kind")]
    pub enum Reply {
        Done,
        View { view: Box<GraphView> },
        /// `select` is a step that is new or renamed.
        Edited { text: String, select: Option<String> },
        /// The sentence says why nothing was changed.
        Rejected { sentence: String },
        File { file: PathBuf, text: String },
        Files { files: Vec<PathBuf> },
        Agents { agents: Vec<FoundAgent> },
        Chat { entries: Vec<Entry> },
        /// `runs` means that the planner asks for a run.
        Planned { proposal: Option<String>, runs: bool },
        Runs { runs: Vec<RunView> },
        Ran { run: RunView, unsaved: Option<String> },
        /// The next four say why nothing was started.
        Mistakes { problems: Vec<Problem>, unset: Vec<String> },
        Busy { holder: String },
        NeedsAgent,
        NeedsAdapter { agent: String },
    }

    pub struct GraphView {
        /// Null while a mistake keeps the file from being read.
        pub graph: Option<Graph>,
        pub problems: Vec<Problem>,
        pub variables: Vec<Variable>,
        pub marks: Vec<Mark>,
        pub positions: Positions,
        pub branch: Option<String>,
        /// The top folder of the checkout or worktree.
        pub worktree: PathBuf,
        /// Sentences about files beside the graph that could not be read.
        pub warnings: Vec<String>,
    }

    pub struct Variable {
        pub name: String,
        pub value: Option<String>,
    }

    pub struct Position {
        pub x: i32,
        pub y: i32,
    }

    pub struct RunView {
        pub id: String,
        pub started_at: i64,
        pub is_running: bool,
        pub has_succeeded: bool,
        pub outcome: String,
        pub steps: BTreeMap<String, StepView>,
        /// Those that still exist.
        pub worktrees: Vec<Worktree>,
    }

    pub struct StepView {
        pub state: State,
        /// As in `succeeded in 1.2 s`.
        pub ending: String,
        pub problem: Option<String>,
        pub log: Option<PathBuf>,
    }
}

/// Of the steps that the user has dragged.
pub type Positions = BTreeMap<String, Position>;

#[test]
fn the_types_of_the_extension_are_current() {
    use ts_rs::TypeVisitor;

    let mut all = crate::typescript::Declarations::default();
    all.visit::<Request>();
    all.visit::<Command>();
    all.visit::<News>();
    all.visit::<Reply>();
    all.assert_current(file!(), "protocol.ts");
}
