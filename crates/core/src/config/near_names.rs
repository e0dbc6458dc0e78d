//! Recognises a file that was meant to be the configuration, but has a slightly different name.

use super::{FILE_NAME, KEYS};
use crate::base::parse::Document;
use crate::base::parse::data::{Member, Syntax};
use crate::base::path::ends_with_any_case;
use crate::spec::names::is_one_of;

/// A name that someone might give the configuration by mistake, such as `bloodstream.json`.
pub fn is_near_the_name(name: &str) -> bool {
    const STEMS: &[&str] = &["bloodstream", "bloodstreamrc", "bloodstream.config"];
    const ENDINGS: &[&str] =
        &[".json", ".jsonc", ".json5", ".jsonc.txt", ".jsonc.json", ".toml", ".yaml", ".yml"];
    if name == FILE_NAME {
        return false;
    }
    let undotted = name.strip_prefix('.').unwrap_or(name);
    // A plain `bloodstream` is the program itself, so only a dot file may have no ending.
    let may_lack_ending = name.starts_with('.');
    STEMS.iter().any(|stem| {
        let Some((start, ending)) = undotted.split_at_checked(stem.len()) else { return false };
        start.eq_ignore_ascii_case(stem)
            && (is_one_of(ending, ENDINGS) || (ending.is_empty() && may_lack_ending))
    })
}

/// Tells a configuration from a stored report, which people name `bloodstream.json` too.
pub fn looks_like_one(name: &str, document: &Document) -> bool {
    const LARGEST: usize = 64 << 10;
    if document.bytes > LARGEST {
        return false;
    }
    let Ok(data) = document.data(Syntax::of_name(name)) else {
        // No report is saved with this ending.
        return !document.is_blank() && ends_with_any_case(name, ".jsonc");
    };
    let is_setting = |member: &Member| match member.key.as_str() {
        "agents" => member.node.texts().next().is_some(),
        key => KEYS.contains(&key),
    };
    data.root.get("findings").is_none() && data.root.members().iter().any(is_setting)
}
