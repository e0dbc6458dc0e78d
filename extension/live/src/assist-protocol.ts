// Generated from crates/assist/src/protocol.rs by `UPDATE_EXPECT=1 cargo test`.

export type Action = { "do": "capture" } | { "do": "showBrief" } | { "do": "switchTask" } | { "do": "restoreFiles" } | { "do": "jump", path: string, line: number, } | { "do": "checkout", branch: string, } | { "do": "runTask", name: string, } | { "do": "debug", name: string, } | { "do": "clearFailures" } | { "do": "scratchpad" } | { "do": "refine" } | { "do": "why" } | { "do": "group", by: Grouping, };

export type Event = { at: number, what: Happening, };

export type Facts = { input: unknown,
/**
 * The current task's files, as they are now.
 */
seen: unknown, };

export type Grouping = "recency" | "file" | "time" | "action";

export type Happening = { "kind": "edited", path: string, line: number, } | { "kind": "ran", of: RunKind, name: string, code: number | null, milliseconds: number, } | { "kind": "left" } | { "kind": "returned" } | { "kind": "arrived" } | { "kind": "branch", name: string, } | { "kind": "task", title: string, };

export type Job = { "do": "edit", instruction: string, } | { "do": "repair", problems: Array<Problem>, } | { "do": "shorten", lines: Lines | null, } | { "do": "describe" };

export type Lines = { first: number, last: number | null, };

export type Message = { role: Role, content: string, };

export type News = { "kind": "asked", message: Message, } | { "kind": "said", text: string, };

export type Offer = "nothing" | "brief" | "capture";

export type Panel = { body: string, actions: Array<Action>, };

export type Problem = { line: number, isError: boolean, message: string, };

export type Proposal = {
/**
 * In the imperative.
 */
title: string,
/**
 * The tokens saved, what was dropped, and the model's own summary.
 */
note: string,
/**
 * The whole file.
 */
after: string, };

export type Question = { "say": string } | { "explain": string } | { "review": string };

export type Reply = { "kind": "done" } | { "kind": "models", names: Array<string>, } | { "kind": "proposed", proposal: Proposal, } | { "kind": "visited", result: VisitResult, } | { "kind": "metrics", json: string, csv: string, } | { "kind": "text", text: string, };

export type Request = { "ask": "models", server: Server, } | { "ask": "converse", server: Server, earlier: Array<Message>, question: Question, } | { "ask": "propose", server: Server, name: string, text: string, job: Job, } | { "ask": "companion", visit: Visit, } | { "ask": "exportMetrics" } | { "ask": "forgetCompanion" } | { "ask": "payload", facts: Facts, } | { "ask": "refine", address: string, model: string, key: string | null, payload: string, };

export type Role = "system" | "user" | "assistant";

export type RunKind = "task" | "command" | "debug";

export type Server = { address: string, model: string, timeoutSeconds: number, };

export type Settings = {
/**
 * The loudest way in which it may speak.
 */
cap: Surface, interruptionsPerDay: number,
/**
 * As in `18:00-09:00`, or empty.
 */
quietHours: string, idleMinutes: number, retentionDays: number, canRefine: boolean, };

export type Status = { text: string,
/**
 * The risk, and what to verify.
 */
tooltip: string, };

export type Surface = "nothing" | "statusBar" | "panel" | "notification";

export type Visit = { facts: Facts, settings: Settings,
/**
 * Since the last visit, the oldest first.
 */
events: Array<Event>, wish: Wish | null, grouping: Grouping, };

export type VisitResult = { surface: Surface, offer: Offer, status: Status, panel: Panel,
/**
 * The signals and the rule behind the last decision.
 */
why: string, isPaused: boolean,
/**
 * The current task's id, which is empty without one, and its scratchpad.
 */
task: string, scratchpad: string, };

export type Wish = { "to": "act" } | { "to": "skip" } | { "to": "snooze" } | { "to": "dismiss" } | { "to": "pause" } | { "to": "goOn" } | { "to": "clearFailures" } | { "to": "jot", task: string, text: string, };
