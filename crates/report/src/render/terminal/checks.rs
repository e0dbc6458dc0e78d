//! The list of checks.

use super::TerminalOptions;
use super::screen::Screen;
use super::style::{accent, dim, plain, severity_style, styled};
use crate::CheckDoc;
use crate::words::level_name;

pub fn checks(checks: &[CheckDoc], options: TerminalOptions) -> String {
    let width = checks.iter().map(|check| check.code.len()).max().unwrap_or(0);
    let mut screen = Screen::new(options);
    for check in checks {
        let code = format!("{:width$}  ", check.code);
        let level = format!("{:9}", level_name(check.severity));
        let pieces = [accent(&code), styled(severity_style(check.severity), &level), plain(check.summary)];
        screen.hanging(0, code.len() + level.len(), &pieces);
    }
    screen.blank_line();
    screen.line(0, &[dim("Run `bloodstream checks CODE` to read more about one check.")]);
    screen.finish()
}
