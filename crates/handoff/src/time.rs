//! Spans of time, on whatever clock the shell supplies. A clock that was set back gives a span of zero.

use bloodstream_report::words::count;

pub const SECOND: i64 = 1000;
pub const MINUTE: i64 = 60 * SECOND;
pub const HOUR: i64 = 60 * MINUTE;
pub const DAY: i64 = 24 * HOUR;

pub fn since(then: i64, now: i64) -> i64 {
    now.saturating_sub(then).max(0)
}

pub fn span(length: i64) -> String {
    if length < 2 * HOUR {
        count(length / MINUTE, "minute")
    } else if length < 2 * DAY {
        count(length / HOUR, "hour")
    } else {
        count(length / DAY, "day")
    }
}

pub fn ago(then: i64, now: i64) -> String {
    let length = since(then, now);
    if length < MINUTE { "just now".into() } else { format!("{} ago", span(length)) }
}

/// Local midnight at the start of the weekday before today: Friday's, from Saturday to Monday.
pub fn previous_working_day(now: i64, utc_offset_minutes: i32) -> i64 {
    let offset = i64::from(utc_offset_minutes) * MINUTE;
    let today = (now + offset).div_euclid(DAY);
    // Day zero, the first of January 1970, was a Thursday.
    const SUNDAY: i64 = 3;
    const MONDAY: i64 = 4;
    let days_back = match today.rem_euclid(7) {
        SUNDAY => 2,
        MONDAY => 3,
        _ => 1,
    };
    (today - days_back) * DAY - offset
}
