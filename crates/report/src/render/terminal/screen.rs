//! Lines of styled text.

use textwrap::{Options, WordSplitter};

use super::TerminalOptions;
use super::style::{Styled, dim, plain};
use crate::render::escape::visible;
use crate::words::number;

/// Takes text only as styled pieces, and escapes every one.
pub struct Screen {
    text: String,
    options: TerminalOptions,
}

impl Screen {
    pub fn new(options: TerminalOptions) -> Self {
        Self { text: String::new(), options }
    }

    pub fn line(&mut self, indent: usize, pieces: &[Styled]) {
        self.hanging(indent, indent, pieces);
    }

    /// A line that continues at the column `hang` if it has to wrap.
    pub fn hanging(&mut self, indent: usize, hang: usize, pieces: &[Styled]) {
        let mut line = " ".repeat(indent);
        let mut blank_so_far = true;
        for Styled { style, text } in pieces.iter().filter(|piece| !piece.text.is_empty()) {
            let mut text = visible(text);
            // GitHub Actions obeys a line that begins with `::`, however far it is indented.
            if blank_so_far && text.trim_start().starts_with(':') {
                text = text.replacen(':', r"\u{3a}", 1).into();
            }
            blank_so_far &= text.trim().is_empty();
            line += &format!("{style}{text}{style:#}");
        }
        if let Some(width) = self.options.width {
            let hang = " ".repeat(hang);
            let wrapping = Options::new(width).subsequent_indent(&hang).break_words(false);
            line = textwrap::fill(&line, wrapping.word_splitter(WordSplitter::NoHyphenation));
        }
        self.text.extend([&line, "\n"]);
    }

    /// A row and its comment: side by side if they fit, else the comment goes below, at `hang`.
    pub fn commented(&mut self, hang: usize, row: &[Styled], comment: &[Styled]) {
        let whole = [row, &[plain("  ")], comment].concat();
        let length: usize = whole.iter().map(|piece| piece.text.chars().count()).sum();
        if self.options.width.is_none_or(|width| length <= width) {
            self.hanging(0, hang, &whole);
        } else {
            self.hanging(0, hang, row);
            self.line(hang, comment);
        }
    }

    /// Ends a block. There is never more than one blank line in a row.
    pub fn blank_line(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    /// Shows the first `few` items and counts the rest, unless all were asked for.
    pub fn first_few<T>(&mut self, indent: usize, items: &[T], few: usize, show: impl Fn(&mut Self, &T)) {
        // Counting one item would take as much room as showing it.
        let shown = if self.options.all || items.len() <= few + 1 { items.len() } else { few };
        for item in &items[..shown] {
            show(self, item);
        }
        if shown < items.len() {
            let more = number(items.len() - shown);
            self.line(indent, &[dim(&format!("and {more} more (--all shows them)"))]);
        }
    }

    pub fn finish(self) -> String {
        self.text
    }
}
