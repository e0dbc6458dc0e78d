//! Secrets that are known by their shape.

use std::ops::Range;

use super::text::{comes_after, has_digit, is_quote, is_word_char, prefix_while, rest_of_line};
use super::values;

/// How providers' tokens begin.
#[rustfmt::skip]
const PREFIXES: &[&str] = &[
    "sk-", "sk_live_", "sk_test_", "rk_live_", "rk_test_", "whsec_", "ghp_", "gho_", "ghu_", "ghs_", "ghr_",
    "github_pat_", "glpat-", "xoxb-", "xoxp-", "xoxa-", "xoxs-", "xapp-", "AKIA", "ASIA", "AIza", "ya29.",
    "GOCSPX-", "npm_", "pypi-", "hf_", "gsk_", "xai-", "pplx-", "dop_v1_", "dckr_pat_", "shpat_", "lin_api_",
    "ntn_", "sbp_", "hvs.", "SG.", "eyJ", "sntrys_", "sntryu_", "figd_", "tvly-", "glsa_", "PMAK-", "ATATT",
];
pub const SHORTEST_TOKEN: usize = 16;
/// Addresses whose remainder is the credential.
const WEBHOOKS: &[&str] = &["hooks.slack.com/services/", "discord.com/api/webhooks/"];

pub fn private_key(text: &str, at: usize) -> Option<Range<usize>> {
    const END: &str = "-----END ";
    let is_label = |c: char| c.is_ascii_uppercase() || c == ' ';
    if !prefix_while(text[at..].strip_prefix("-----BEGIN ")?, is_label).contains("PRIVATE KEY") {
        return None;
    }
    // A key that was cut off runs to the end of its paragraph.
    let body = &text[at..];
    let mut stops = body.char_indices().map(|(offset, _)| offset);
    let length = stops.find(|&offset| body[offset..].starts_with(END) || body[offset..].starts_with("\n\n"));
    let mut end = at + length.unwrap_or(body.len());
    if let Some(rest) = text[end..].strip_prefix(END) {
        let label = prefix_while(rest, is_label);
        end += END.len() + label.len() + prefix_while(&rest[label.len()..], |c| c == '-').len();
    }
    Some(at..end)
}

/// What stands before the `@` of an address, or a webhook's path.
pub fn in_url(text: &str, at: usize) -> Option<Range<usize>> {
    let in_address = |c: char| !c.is_whitespace() && !is_quote(c);
    let rest = text[at..].strip_prefix("://")?;
    let start = at + "://".len();
    if let Some(hook) = WEBHOOKS.iter().find(|hook| rest.starts_with(**hook)) {
        let path = prefix_while(&rest[hook.len()..], |c| is_word_char(c) || c == '/');
        let start = start + hook.len();
        return if values::is_stand_in(path) { None } else { Some(start..start + path.len()) };
    }
    let authority = prefix_while(rest, |c| in_address(c) && c != '/');
    let address = prefix_while(rest_of_line(rest), in_address);
    let user = user_info(authority, address)?;
    let is_secret = match user.split_once(':') {
        Some((_, password)) => !values::is_stand_in(password) && !values::is_variable(password),
        // A short name alone, as in ssh://git@host, is no secret.
        None => user.len() >= 16 && !values::is_stand_in(user) && !values::is_variable(user),
    };
    if is_secret { Some(start..start + user.len()) } else { None }
}

/// `user:password`. People leave a slash in a password unescaped, so it may reach past the authority.
fn user_info<'a>(authority: &'a str, address: &'a str) -> Option<&'a str> {
    if let Some(end) = authority.rfind('@') {
        return Some(&authority[..end]);
    }
    let (host, port) = authority.split_once(':')?;
    let is_port = port.bytes().all(|byte| byte.is_ascii_digit()) || port.starts_with(['$', '{', '<']);
    if is_port || host.starts_with('[') || port.eq_ignore_ascii_case("port") {
        return None;
    }
    Some(&address[..address.find('@')?])
}

pub fn issued_token(text: &str, at: usize) -> Option<Range<usize>> {
    // This runs at every word, and few are followed by as many bytes without a space as a token has.
    let start = text.as_bytes().get(at..at + SHORTEST_TOKEN)?;
    if start.contains(&b' ') || comes_after(text, at, |c| c.is_ascii_alphanumeric()) {
        return None;
    }
    let prefix = PREFIXES
        .iter()
        .find(|prefix| prefix.as_bytes()[0] == start[0] && start.starts_with(prefix.as_bytes()))?;
    let rest = &text[at + prefix.len()..];
    let dotted = prefix.ends_with('.') || *prefix == "eyJ";
    let fits = |c| is_word_char(c) || (dotted && c == '.');
    // Names such as npm_config_registry are short words; a token has a long stretch, or mixes cases and digits.
    let head = &rest[..rest.chars().take(64).take_while(|&c| fits(c)).count()];
    let mixed = has_digit(head) && head.contains(|c: char| c.is_ascii_uppercase()) && head.len() >= 16;
    let is_long = head.split(['-', '_', '.']).any(|stretch| stretch.len() >= 16);
    if !(mixed || is_long) || values::is_stand_in(head.trim_end_matches('.')) {
        return None;
    }
    Some(at..at + prefix.len() + prefix_while(rest, fits).trim_end_matches('.').len())
}

/// A long run that looks like hexadecimal or base64 noise rather than words.
pub fn random_run(text: &str, at: usize) -> Option<Range<usize>> {
    let in_base64 = |c| is_word_char(c) || c == '+' || c == '/';
    if comes_after(text, at, |c| c.is_ascii_alphanumeric()) {
        return None;
    }
    let word = prefix_while(&text[at..], |c| c.is_ascii_alphanumeric());
    if word.len() >= 32 && word.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        // Forty digits are a commit's id, which a task note has good reason to name.
        return if word.len() == 40 { None } else { Some(at..at + word.len()) };
    }
    let whole = if comes_after(text, at, in_base64) { "" } else { prefix_while(&text[at..], in_base64) };
    let noise = [whole, word].into_iter().find(|candidate| is_noise(candidate))?;
    Some(at..at + noise.len() + prefix_while(&text[at + noise.len()..], |c| c == '=').len())
}

/// Noise changes between digits, capitals and small letters far more often than names do.
fn is_noise(candidate: &str) -> bool {
    let bytes = candidate.as_bytes();
    let changes = bytes.windows(2).filter(|pair| changes_class(pair[0], pair[1]));
    let capitals = bytes.iter().filter(|byte| byte.is_ascii_uppercase()).count();
    bytes.len() >= 32
        && capitals * 5 >= bytes.len()
        && bytes.iter().any(u8::is_ascii_lowercase)
        && changes.count() * 4 >= bytes.len()
}

/// Whether a digit meets a letter, or a capital follows a small letter.
fn changes_class(first: u8, second: u8) -> bool {
    if !first.is_ascii_alphanumeric() || !second.is_ascii_alphanumeric() {
        return false;
    }
    first.is_ascii_digit() != second.is_ascii_digit()
        || (first.is_ascii_lowercase() && second.is_ascii_uppercase())
}
