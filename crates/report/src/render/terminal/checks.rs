//! The list of checks.

use super::TerminalOptions;
use super::screen::{ACCENT, DIM, PLAIN, Screen, severity_style};
use crate::CheckDoc;
use crate::render::wording;

pub fn checks(checks: &[CheckDoc], options: TerminalOptions) -> String {
    let width = checks.iter().map(|check| check.code.len()).max().unwrap_or(0);
    let mut screen = Screen::new(options);
    for check in checks {
        let (code, level) =
            (format!("{:width$}  ", check.code), format!("{:9}", wording::severity(check.severity)));
        let pieces =
            [(ACCENT, code.as_str()), (severity_style(check.severity), &level), (PLAIN, check.summary)];
        screen.hanging(0, code.len() + level.len(), &pieces);
    }
    screen.gap();
    screen.line(0, &[(DIM, "Run `bloodstream checks CODE` to read more about one check.")]);
    screen.finish()
}
