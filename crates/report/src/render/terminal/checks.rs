//! The list of checks.

use super::Layout;
use super::screen::{ACCENT, DIM, PLAIN, Screen, severity_style};
use crate::render::CheckDoc;
use crate::render::words;

pub fn checks(checks: &[CheckDoc], layout: Layout) -> String {
    let width = checks.iter().map(|check| check.code.len()).max().unwrap_or(0);
    let mut screen = Screen::new(layout);
    for check in checks {
        let (code, level) =
            (format!("{:width$}  ", check.code), format!("{:9}", words::severity(check.severity)));
        let pieces =
            [(ACCENT, code.as_str()), (severity_style(check.severity), &level), (PLAIN, check.summary)];
        screen.hanging(0, code.len() + level.len(), &pieces);
    }
    screen.gap();
    screen.line(0, &[(DIM, "Run `bloodstream checks CODE` to read more about one check.")]);
    screen.finish()
}
