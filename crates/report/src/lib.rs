//! What a scan has to say: the published types, their renderers, and the comparison of two scans.
//! Nothing here can see a scanned file's text.
//!
//! This crate promises no Rust API. The supported interfaces are the command line and the extension.

mod change;
mod check_doc;
#[cfg(feature = "cli")]
pub mod compare;
mod narrowing;
mod new_finding;
mod published;
pub mod render;
pub mod secrets;
pub mod words;

pub use change::{Change, Displaced, Growth, GrowthLimit};
pub use check_doc::CheckDoc;
pub use narrowing::Narrowing;
pub use new_finding::NewFinding;
pub use published::{
    Agent, AgentCost, AgentExplanation, AgentUsage, Arrival, Basis, Bill, BillPart, ChatSize,
    CostliestFolder, Coverage, Declaration, DeclarationKind, Difference, DifferenceKind, Edge, EdgeKind,
    EditorEvidence, Effect, Entry, Explanation, FileAction, FileCost, Finding, FolderCost, Gap, Inventory,
    Kind, KnownExtension, McpFile, McpServer, McpTotals, MeasuredAgent, MeasuredServer, Measurement, Mode,
    NotChecked, Offer, OfferKind, OmittedFinding, Outcome, Parity, ParityRow, Part, PartBasis, PartKind,
    Permission, Plan, PlanStep, PlannedCost, PlannedFile, PluginCost, Prediction, PublishedPlugin,
    Publishing, RepeatedLine, Repetition, Report, RootCause, RowKind, SCHEMA_VERSION, Scope, SectionCost,
    SentFile, SettingsLeftOut, Severity, Share, Shortening, SkippedFolders, Slimming, Source, Spot, Status,
    ToolCost, ToolRuling, Usage, Use, WorkspaceLocation,
};
