//! Reads an agent's settings file, and writes the part of it that may reach the agent's copy.
//!
//! Only listed keys pass. A setting that names a program, an address or a credential is therefore left out even
//! if it is newer than this release.

use std::fs;
use std::path::Path;

use jsonc_parser::ParseOptions;
use serde_json::{Map, Value};

const BYTE_ORDER_MARK: char = '\u{feff}';
const LARGEST_FILE: u64 = 32 << 20;

/// One kind of settings file.
pub struct SettingsRule {
    /// Its path from a project folder, or from `~/`. `*` stands for part of a name, and `**/` for a plugin's folder.
    pub names: &'static [&'static str],
    /// The dotted keys that pass, each with all that it holds. `*` is any key or item, and a final `?` is any key
    /// whose value is a number or a flag.
    pub keeps: &'static [&'static str],
    /// The dotted keys of its tables of MCP servers. The empty key is the file itself.
    pub servers: &'static [&'static str],
    /// Whether it is the user's to edit, so that a key that is left out is worth a mention.
    pub is_edited: bool,
}

impl SettingsRule {
    pub const NOTHING: Self = Self { names: &[], keeps: &[], servers: &[], is_edited: false };

    pub fn is_for(&self, alias: &str) -> bool {
        self.names
            .iter()
            .any(|name| name.split('/').count() == alias.split('/').count() && ends_like(name, alias))
    }

    pub fn is_for_a_plugins(&self, alias: &str) -> bool {
        let mut endings = self.names.iter().filter_map(|name| name.strip_prefix("**/"));
        endings.any(|ending| ending.split('/').count() < alias.split('/').count() && ends_like(ending, alias))
    }
}

fn ends_like(pattern: &str, alias: &str) -> bool {
    !pattern.starts_with("**")
        && pattern.rsplit('/').zip(alias.rsplit('/')).all(|(pattern, name)| fits(pattern, name))
}

pub fn fits(pattern: &str, name: &str) -> bool {
    match pattern.split_once('*') {
        Some((start, end)) => name.strip_prefix(start).is_some_and(|rest| rest.ends_with(end)),
        None => pattern == name,
    }
}

pub struct Settings {
    /// None if the file is not valid.
    pub value: Option<Value>,
    form: Form,
}

/// How the file is written. Some agents reject JSON with a comment, so the copy has the same departures.
#[derive(Default)]
struct Form {
    is_toml: bool,
    has_byte_order_mark: bool,
    has_comment: bool,
    has_trailing_comma: bool,
    has_unusual_space: bool,
}

impl Settings {
    /// None if the file is missing, unreadable or far too large.
    pub fn read(path: &Path) -> Option<Self> {
        fs::metadata(path).ok().filter(|file| file.is_file() && file.len() <= LARGEST_FILE)?;
        let bytes = fs::read(path).ok()?;
        Some(Self::parse(&String::from_utf8_lossy(&bytes), path.extension().is_some_and(|it| it == "toml")))
    }

    fn parse(text: &str, is_toml: bool) -> Self {
        let mut form =
            Form { is_toml, has_byte_order_mark: text.starts_with(BYTE_ORDER_MARK), ..Form::default() };
        let text = text.trim_start_matches(BYTE_ORDER_MARK);
        let value = if is_toml {
            toml::from_str(text).ok()
        } else if text.trim().is_empty() {
            Some(Map::new().into())
        } else {
            serde_json::from_str(text).ok().or_else(|| {
                form.has_comment = lenient_json(text, false, true).is_none();
                form.has_trailing_comma = lenient_json(text, true, false).is_none();
                form.has_unusual_space = !form.has_comment && !form.has_trailing_comma;
                lenient_json(text, true, true)
            })
        };
        Self { value: value.filter(Value::is_object), form }
    }

    /// The text of a file with another value, which an agent accepts exactly if it accepts this one.
    pub fn rewritten(&self, value: &Value) -> String {
        let form = &self.form;
        let mut text = match (&self.value, form.is_toml) {
            (None, _) => "{ not valid".into(),
            (Some(_), true) => toml::to_string(value).unwrap_or_default(),
            (Some(_), false) => value.to_string(),
        };
        if form.has_trailing_comma && self.value.is_some() && text != "{}" {
            text.insert(text.len() - 1, ',');
        }
        if form.has_comment {
            text += "\n// A comment.\n";
        }
        if form.has_unusual_space {
            text.push('\u{a0}');
        }
        if form.has_byte_order_mark {
            text.insert(0, BYTE_ORDER_MARK);
        }
        text
    }
}

fn lenient_json(text: &str, allow_comments: bool, allow_trailing_commas: bool) -> Option<Value> {
    let options = ParseOptions {
        allow_comments,
        allow_trailing_commas,
        allow_loose_object_property_names: false,
        allow_missing_commas: false,
        allow_single_quoted_strings: false,
        allow_hexadecimal_numbers: false,
        allow_unary_plus_numbers: false,
        allow_bare_decimal_point_numbers: false,
        allow_non_finite_numbers: false,
        allow_extended_string_escapes: false,
    };
    jsonc_parser::parse_to_serde_value(text, &options).ok()
}

/// The part of `value` that the dotted keys name.
pub fn keep(value: &Value, keys: &[&str]) -> Value {
    kept(value, keys).unwrap_or_else(|| Map::new().into())
}

fn kept(value: &Value, keys: &[&str]) -> Option<Value> {
    if keys.contains(&"") {
        return Some(value.clone());
    }
    let member = |name: &str, member: &Value| {
        let is_scalar = member.is_boolean() || member.is_number();
        let below = keys.iter().filter_map(|key| {
            let (first, rest) = key.split_once('.').unwrap_or((key, ""));
            (first == name || first == "*" || (first == "?" && is_scalar)).then_some(rest)
        });
        let below: Vec<&str> = below.collect();
        if below.is_empty() { None } else { kept(member, &below) }
    };
    match value {
        Value::Object(members) => {
            let members =
                members.iter().filter_map(|(name, value)| Some((name.clone(), member(name, value)?)));
            Some(Value::Object(members.collect())).filter(|object| *object != Value::Object(Map::new()))
        }
        Value::Array(items) => Some(items.iter().filter_map(|item| member("*", item)).collect()),
        _ => None,
    }
}

/// The top-level keys, or keys directly below them, of which `kept` has less than `whole`.
pub fn left_out(whole: &Value, kept: &Value) -> Vec<String> {
    let mut keys = Vec::new();
    for (name, value) in members(whole).filter(|(name, _)| *name != "$schema") {
        match kept.get(name) {
            Some(part) => {
                let missing = members(value).filter(|(inner, value)| part.get(inner) != Some(value));
                keys.extend(missing.map(|(inner, _)| format!("{name}.{inner}")));
            }
            None => keys.push(name.clone()),
        }
    }
    keys
}

pub fn members(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

/// A lone string, or the strings of a list.
pub fn texts(value: &Value) -> impl Iterator<Item = &str> {
    value.as_str().into_iter().chain(value.as_array().into_iter().flatten().filter_map(Value::as_str))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::{Settings, SettingsRule, keep, left_out};

    #[test]
    fn only_listed_keys_pass() {
        let whole = json!({
            "model": "m", "verbose": true, "newHelper": "run me",
            "env": { "GOOD": "1", "BASE_URL": "http://elsewhere" },
            "plugins": [{ "name": "a", "command": "x" }],
        });
        let kept = keep(&whole, &["?", "model", "env.GOOD", "plugins.*.name"]);
        assert_eq!(
            kept,
            json!({ "model": "m", "verbose": true, "env": { "GOOD": "1" }, "plugins": [{ "name": "a" }] })
        );
        assert_eq!(left_out(&whole, &kept), ["newHelper", "env.BASE_URL"]);
    }

    #[test]
    fn a_copy_departs_from_standard_json_as_its_original_does() {
        for (original, copy) in [
            (r#"{"a": 1, "b": 2}"#, r#"{"a":1}"#),
            (r#"{"a": 1, "b": [2,]}"#, r#"{"a":1,}"#),
            ("\u{feff}{\"a\": 1 /* secret */}", "\u{feff}{\"a\":1}\n// A comment.\n"),
            ("{\"a\":\u{a0}1}", "{\"a\":1}\u{a0}"),
            ("{\"a\": secret}", "{ not valid\n// A comment.\n"),
        ] {
            assert_eq!(Settings::parse(original, false).rewritten(&json!({ "a": 1 })), copy);
        }
    }

    #[test]
    fn a_rule_names_whole_paths() {
        let rule =
            SettingsRule { names: &[".github/hooks/*.json", "**/hooks/hooks.json"], ..SettingsRule::NOTHING };
        assert!(rule.is_for(".github/hooks/a.json") && rule.is_for_a_plugins("~/p/kit/hooks/hooks.json"));
        assert!(
            !rule.is_for(".github/hooks/a.js")
                && !rule.is_for("a/hooks/hooks.json")
                && !rule.is_for("a.json")
        );
    }
}
