//! What is kept beside a graph's file. Its positions are shared with it. Its marks and chats are personal.

use std::fs;
use std::path::{Path, PathBuf};

use bloodstream_graph::graph::is_name;
use bloodstream_graph::marks::Marks;
use bloodstream_graph::planner::Entry;
use bloodstream_graph::protocol::Positions;
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::files::{self, unless_missing};

const MOST_ENTRIES: usize = 200;

#[derive(Default, Serialize, Deserialize)]
struct Layout {
    #[serde(default)]
    positions: Positions,
}

#[derive(Default, Serialize, Deserialize)]
struct Chat {
    entries: Vec<Entry>,
}

fn layout_file(graph: &Path) -> PathBuf {
    graph.with_extension("meta.json")
}

fn personal_folder(graph: &Path) -> Result<PathBuf> {
    Ok(files::personal_file("graphs", &files::resolved(graph))?.with_extension(""))
}

fn chat_name(session: &str) -> Result<String> {
    is_name(session).then(|| format!("chat-{session}.json")).ok_or("that is not the id of a session".into())
}

pub fn positions(graph: &Path) -> Result<Positions> {
    Ok(files::load::<Layout>(&layout_file(graph))?.positions)
}

/// Adds to the stored positions, or without any drops them.
pub fn place(graph: &Path, moved: Option<Positions>) -> Result<()> {
    let file = layout_file(graph);
    let Some(moved) = moved else { return unless_missing("remove", &file, fs::remove_file(&file)) };
    files::save(&file, &Layout { positions: positions(graph)?.into_iter().chain(moved).collect() })
}

pub fn marks(graph: &Path) -> Result<Marks> {
    files::load(&personal_folder(graph)?.join("marks.json"))
}

pub fn change_marks(graph: &Path, change: impl FnOnce(&mut Marks)) -> Result<()> {
    let mut marks = marks(graph)?;
    change(&mut marks);
    files::save(&personal_folder(graph)?.join("marks.json"), &marks)
}

pub fn chat(graph: &Path, session: &str) -> Result<Vec<Entry>> {
    Ok(files::load::<Chat>(&personal_folder(graph)?.join(chat_name(session)?))?.entries)
}

pub fn save_chat(graph: &Path, session: &str, entries: &[Entry]) -> Result<()> {
    let entries = entries[entries.len().saturating_sub(MOST_ENTRIES)..].into();
    files::save(&personal_folder(graph)?.join(chat_name(session)?), &Chat { entries })
}

/// Removes its chats about every graph.
pub fn forget_session(session: &str) -> Result<()> {
    let name = chat_name(session)?;
    let graphs =
        fs::read_dir(files::personal_folder()?.join("private/graphs")).into_iter().flatten().flatten();
    let mut chats = graphs.map(|graph| graph.path().join(&name));
    chats.try_for_each(|chat| unless_missing("remove", &chat, fs::remove_file(&chat)))
}

/// Without `to`, the graph was deleted.
pub fn follow(from: &Path, to: Option<&Path>) -> Result<()> {
    let folder = personal_folder(from)?;
    let Some(to) = to else {
        place(from, None)?;
        return unless_missing("remove", &folder, fs::remove_dir_all(&folder));
    };
    let moves = [(layout_file(from), layout_file(to)), (folder, personal_folder(to)?)];
    let mut free = moves.iter().filter(|(_, to)| !to.exists());
    free.try_for_each(|(from, to)| unless_missing("move", from, fs::rename(from, to)))
}
