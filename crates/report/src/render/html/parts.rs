//! The small pieces that the view's sections are made of.

use maud::{Markup, Render, html};

use crate::render::escape::{quoted_pieces, visible};
use crate::words::number;

pub const MAX_ROWS: usize = 100;
pub const MAX_FOLDERS: usize = 8;
/// Names, origins or locations in one row.
pub const MAX_IN_ROW: usize = 10;

/// Scanned text. maud escapes markup; this also spells out what would hide or reorder.
pub fn text(scanned: &str) -> Markup {
    html! { (visible(scanned)) }
}

/// A scanned path, which may wrap after each slash.
pub fn path(scanned: &str) -> Markup {
    html! { @for part in scanned.split_inclusive('/') { (text(part)) wbr; } }
}

/// A message or reason, with what it quotes set as code.
pub fn sentence(scanned: &str) -> Markup {
    html! {
        @for (piece, quoted) in quoted_pieces(scanned) {
            @if quoted { code { (path(piece)) } } @else { (text(piece)) }
        }
    }
}

pub fn disclosure(title: &str, aside: &str, open: bool, body: Markup) -> Markup {
    html! {
        details open[open] {
            summary { span.line { span { (title) } " " span.aside { (aside) } } }
            div.inside { (body) }
        }
    }
}

/// The first `cap` items, one below the other.
pub fn list<T>(items: &[T], cap: usize, item: impl Fn(&T) -> Markup) -> Markup {
    html! {
        @if !items.is_empty() { ul.rows { @for each in items.iter().take(cap) { li { (item(each)) } } } }
        (shown_of(cap, items.len()))
    }
}

/// The first few items, run together.
pub fn run<T>(items: &[T], item: impl Fn(&T) -> Markup) -> Markup {
    html! {
        @for (index, each) in items.iter().take(MAX_IN_ROW).enumerate() { @if index > 0 { ", " } (item(each)) }
        @if items.len() > MAX_IN_ROW { " (" (MAX_IN_ROW) " of " (number(items.len())) " shown; the export has the rest)" }
    }
}

pub fn shown_of(cap: usize, kept: usize) -> Markup {
    html! { @if kept > cap { p.muted { (cap) " of " (number(kept)) " shown. Export Markdown lists them all." } } }
}

/// Each has a shape of its own, so that colour is never the only sign.
#[derive(Clone, Copy)]
pub enum Icon {
    Error,
    Warning,
    Info,
    Pass,
    Unseen,
    Clock,
}

impl Render for Icon {
    fn render(&self) -> Markup {
        const RING: &str = "M8 1.5a6.5 6.5 0 1 0 0 13a6.5 6.5 0 1 0 0-13z";
        let (class, outline, mark) = match self {
            Self::Error => ("error", RING, "M5.5 5.5l5 5m0-5l-5 5"),
            Self::Warning => ("warning", "M8 1.8L14.7 14H1.3z", "M8 6.2v3.6m0 1.9v.2"),
            Self::Info => ("info", RING, "M8 7.5v3.7m0-6.2v.2"),
            Self::Pass => ("pass", RING, "M5 8.2l2.1 2.1L11 6.2"),
            Self::Unseen => ("unseen", "M1.5 8Q8 0 14.5 8Q8 16 1.5 8z", "M3 13.5l10-11"),
            Self::Clock => ("info", RING, "M8 4.5V8l2.5 1.5"),
        };
        html! { svg.icon.(class) viewBox="0 0 16 16" aria-hidden="true" { path d={ (outline) (mark) } {} } }
    }
}
