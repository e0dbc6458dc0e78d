//! Lines of styled text.

use anstyle::{AnsiColor, Style};
use textwrap::{Options, WordSplitter};

use super::TerminalOptions;
use crate::Severity;
use crate::render::escape::visible;
use crate::words::number;

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const ACCENT: Style = AnsiColor::Cyan.on_default();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const CAUTION: Style = AnsiColor::Yellow.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

pub fn severity_style(severity: Severity) -> Style {
    match severity {
        Severity::Error => BAD,
        Severity::Warning => CAUTION,
        Severity::Info => DIM,
    }
}

/// Takes text only as styled pieces, and escapes every one.
pub struct Screen {
    text: String,
    options: TerminalOptions,
}

impl Screen {
    pub fn new(options: TerminalOptions) -> Self {
        Self { text: String::new(), options }
    }

    pub fn line(&mut self, indent: usize, pieces: &[(Style, &str)]) {
        self.hanging(indent, indent, pieces);
    }

    /// A line that continues at `hang` if it has to wrap.
    pub fn hanging(&mut self, indent: usize, hang: usize, pieces: &[(Style, &str)]) {
        let mut line = " ".repeat(indent);
        let mut blank_so_far = true;
        for (style, piece) in pieces.iter().filter(|(_, piece)| !piece.is_empty()) {
            let mut piece = visible(piece);
            // GitHub Actions obeys a line that begins with `::`, however far it is indented.
            if blank_so_far && piece.trim_start().starts_with(':') {
                piece = piece.replacen(':', r"\u{3a}", 1).into();
            }
            blank_so_far &= piece.trim().is_empty();
            line += &format!("{style}{piece}{style:#}");
        }
        if let Some(width) = self.options.width {
            let hang = " ".repeat(hang);
            let wrapping = Options::new(width).subsequent_indent(&hang).break_words(false);
            line = textwrap::fill(&line, wrapping.word_splitter(WordSplitter::NoHyphenation));
        }
        self.text.extend([&line, "\n"]);
    }

    /// A row and its comment: side by side if they fit, else the comment goes below, at `hang`.
    pub fn commented(&mut self, hang: usize, row: &[(Style, &str)], comment: &[(Style, &str)]) {
        let whole = [row, &[(PLAIN, "  ")], comment].concat();
        let length: usize = whole.iter().map(|(_, piece)| piece.chars().count()).sum();
        if self.options.width.is_none_or(|width| length <= width) {
            self.hanging(0, hang, &whole);
        } else {
            self.hanging(0, hang, row);
            self.line(hang, comment);
        }
    }

    /// One empty line between blocks.
    pub fn gap(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    /// Shows the first `few` items and counts the rest, unless all were asked for.
    pub fn some<T>(&mut self, indent: usize, items: &[T], few: usize, show: impl Fn(&mut Self, &T)) {
        let shown = if self.options.all || items.len() <= few + 1 { items.len() } else { few };
        items[..shown].iter().for_each(|item| show(self, item));
        if shown < items.len() {
            let more = number(items.len() - shown);
            self.line(indent, &[(DIM, &format!("and {more} more (--all shows them)"))]);
        }
    }

    pub fn finish(self) -> String {
        self.text
    }
}
