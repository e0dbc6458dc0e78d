//! The styles of terminal text.

use anstyle::{AnsiColor, Style};

use crate::Severity;

pub const GOOD: Style = AnsiColor::Green.on_default();
pub const CAUTION: Style = AnsiColor::Yellow.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
const DIM: Style = Style::new().dimmed();

/// Text in one style. It is not escaped yet.
#[derive(Clone, Copy)]
pub struct Styled<'a> {
    pub style: Style,
    pub text: &'a str,
}

pub fn styled(style: Style, text: &str) -> Styled<'_> {
    Styled { style, text }
}

pub fn plain(text: &str) -> Styled<'_> {
    styled(Style::new(), text)
}

pub fn bold(text: &str) -> Styled<'_> {
    styled(Style::new().bold(), text)
}

pub fn dim(text: &str) -> Styled<'_> {
    styled(DIM, text)
}

pub fn accent(text: &str) -> Styled<'_> {
    styled(AnsiColor::Cyan.on_default(), text)
}

pub fn caution(text: &str) -> Styled<'_> {
    styled(CAUTION, text)
}

pub fn severity_style(severity: Severity) -> Style {
    match severity {
        Severity::Error => BAD,
        Severity::Warning => CAUTION,
        Severity::Info => DIM,
    }
}
