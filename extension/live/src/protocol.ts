// Generated from crates/graph/src/protocol.rs by `UPDATE_EXPECT=1 cargo test`.

export type Action = { kind: ActionKind,
/**
 * One line.
 */
title: string,
/**
 * The command, the diff or the tool's input. Empty if the agent did not tell.
 */
detail: string, };

export type ActionKind = "read" | "edit" | "command" | "fetch" | "think" | "grant" | "plan" | "other";

export type AgentChoice = { id: string, model: string | null, effort: string | null, };

export type Approval = {
/**
 * Counts from 1 in each run.
 */
number: number, step: string, action: Action, };

export type Change = { id: string, kind: ChangeKind,
/**
 * In plain text. Empty where there is no such step.
 */
before: string, after: string, };

export type ChangeKind = "added" | "changed" | "removed";

export type Command = { "control": "stop" } | { "control": "decide", number: number, approved: boolean, note: string, } | { "control": "approveAll", numbers: Array<number>, } | { "control": "saved", file: string, };

export type Draft = { "of": "tour" } | { "of": "empty", title: string, } | { "of": "comparison", goal: string, approaches: Array<string>, } | { "of": "copy", text: string, title: string | null, } | { "of": "trial", title: string, };

export type Edit = { "do": "add", kind: StepKind, after: string | null, } | { "do": "remove", step: string, } | { "do": "connect", from: string, to: string, } | { "do": "disconnect", from: string, to: string, } | { "do": "set", step: string | null, field: Field, before: string, after: string, };

export type Entry = { speaker: Speaker, text: string,
/**
 * The planner was stopped before it had finished.
 */
unfinished: boolean, };

export type Field = "title" | "goal" | "instructions" | "id" | "kind" | "access" | "workspace" | "description" | "body";

export type FoundAgent = { id: string, name: string, readiness: Readiness,
/**
 * A sentence: how it is signed in, or what keeps it from running.
 */
status: string, models: Array<MenuOption>, efforts: Array<MenuOption>, };

export type Graph = { title: string, goal: string,
/**
 * What every agent is told, whatever its step.
 */
instructions: string, steps: Array<Step>, };

export type GraphView = {
/**
 * Null while a mistake keeps the file from being read.
 */
graph: Graph | null, problems: Array<Problem>, variables: Array<Variable>, marks: Array<Mark>, positions: { [key in string]: Position }, branch: string | null,
/**
 * The top folder of the checkout or worktree.
 */
worktree: string,
/**
 * Sentences about files beside the graph that could not be read.
 */
warnings: Array<string>, };

export type Mark = { change: Change,
/**
 * As in `the planner`.
 */
by: string, };

export type MenuOption = { value: string, name: string, };

export type News = { "kind": "running", run: RunView, } | { "kind": "waiting", approvals: Array<Approval>, } | { "kind": "note", sentence: string, } | { "kind": "chatting", entries: Array<Entry>, activity: string, };

export type Position = { x: number, y: number, };

export type Problem = {
/**
 * Counted from 1.
 */
line: number,
/**
 * One or more full sentences.
 */
message: string, };

export type Readiness = "ready" | "needsAdapter" | "unusable" | "notInstalled";

export type Reply = { "kind": "done" } | { "kind": "view", view: GraphView, } | { "kind": "edited", text: string, select: string | null, } | { "kind": "rejected", sentence: string, } | { "kind": "file", file: string, text: string, } | { "kind": "files", files: Array<string>, } | { "kind": "agents", agents: Array<FoundAgent>, } | { "kind": "chat", entries: Array<Entry>, } | { "kind": "planned", proposal: string | null, runs: boolean, } | { "kind": "runs", runs: Array<RunView>, } | { "kind": "ran", run: RunView, unsaved: string | null, } | { "kind": "mistakes", problems: Array<Problem>, unset: Array<string>, } | { "kind": "busy", holder: string, } | { "kind": "needsAgent" } | { "kind": "needsAdapter", agent: string, };

export type Request = { "ask": "view", dir: string, file: string, text: string, } | { "ask": "edit", text: string, edit: Edit, } | { "ask": "accept", file: string, ids: Array<string>, } | { "ask": "revert", file: string, text: string, ids: Array<string>, } | { "ask": "place", file: string, positions: { [key in string]: Position } | null, } | { "ask": "setValue", dir: string, name: string, value: string | null, } | { "ask": "draft", dir: string, draft: Draft, } | { "ask": "moved", from: string, to: string | null, } | { "ask": "tickets", dir: string, base: string, tickets: Array<string>, } | { "ask": "agents", settings: Settings, only: AgentChoice | null, } | { "ask": "installAdapter", agent: string, } | { "ask": "chat", file: string, session: string, } | { "ask": "plan", dir: string, file: string, text: string, session: string, wish: Wish, settings: Settings, accepted: string | null, } | { "ask": "merge", file: string, text: string, session: string, base: string, proposal: string, } | { "ask": "forgetSession", session: string, } | { "ask": "run", dir: string, file: string, from: string | null, waits: boolean, settings: Settings, } | { "ask": "trial", dir: string, file: string, resumes: boolean, edits: boolean, commands: Array<string>, settings: Settings, } | { "ask": "runs", dir: string, file: string, most: number, } | { "ask": "report", dir: string, run: string, } | { "ask": "branch", dir: string, run: string, workspace: string, name: string, } | { "ask": "removeWorktrees", dir: string, run: string, };

export type RunView = { id: string, startedAt: number, isRunning: boolean, hasSucceeded: boolean, outcome: string, steps: { [key in string]: StepView },
/**
 * Those that still exist.
 */
worktrees: Array<Worktree>, };

export type Settings = { agent: AgentChoice | null, allowApiBilling: boolean, stepsAtOnce: number, };

export type Speaker = "user" | "planner" | "live";

export type State = "waiting" | "running" | "succeeded" | "failed" | "skipped" | "stopped";

export type Step = { id: string, title: string, kind: StepKind, readOnly: boolean,
/**
 * The name of a worktree. Without one, the step works in the checkout.
 */
workspace: string | null,
/**
 * Writers for different tickets may not share a workspace.
 */
ticket: string | null, description: string,
/**
 * The prompt or the command.
 */
body: string,
/**
 * The steps that must succeed first.
 */
needs: Array<string>, };

export type StepKind = "prompt" | "sh";

export type StepView = { state: State,
/**
 * As in `succeeded in 1.2 s`.
 */
ending: string, problem: string | null, log: string | null, };

export type Variable = { name: string, value: string | null, };

export type Wish = { "say": string } | { "refine": string } | { "split": string } | "continue";

export type Worktree = { workspace: string, path: string, commit: string, };
