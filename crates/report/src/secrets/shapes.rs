//! Secrets that are known by their shape.

use std::ops::Range;

use super::text::{follows, is_quote, is_word, nearby, run};
use super::values;

/// How providers' tokens begin.
#[rustfmt::skip]
const PREFIXES: &[&str] = &[
    "sk-", "sk_live_", "sk_test_", "rk_live_", "rk_test_", "whsec_", "ghp_", "gho_", "ghu_", "ghs_", "ghr_",
    "github_pat_", "glpat-", "xoxb-", "xoxp-", "xoxa-", "xoxs-", "xapp-", "AKIA", "ASIA", "AIza", "ya29.",
    "GOCSPX-", "npm_", "pypi-", "hf_", "gsk_", "xai-", "pplx-", "dop_v1_", "dckr_pat_", "shpat_", "lin_api_",
    "ntn_", "sbp_", "hvs.", "SG.", "eyJ", "sntrys_", "sntryu_", "figd_", "tvly-", "glsa_", "PMAK-", "ATATT",
];
/// Addresses whose remainder is the credential.
const WEBHOOKS: &[&str] = &["hooks.slack.com/services/", "discord.com/api/webhooks/"];

pub fn private_key(text: &str, at: usize) -> Option<Range<usize>> {
    const END: &str = "-----END ";
    let is_label = |c: char| c.is_ascii_uppercase() || c == ' ';
    if !run(text[at..].strip_prefix("-----BEGIN ")?, is_label).contains("PRIVATE KEY") {
        return None;
    }
    // A key that was cut off runs to the end of its paragraph.
    let body = &text[at..];
    let mut stops = body.char_indices().map(|(offset, _)| offset);
    let length = stops.find(|&offset| body[offset..].starts_with(END) || body[offset..].starts_with("\n\n"));
    let mut end = at + length.unwrap_or(body.len());
    if let Some(rest) = text[end..].strip_prefix(END) {
        let label = run(rest, is_label);
        end += END.len() + label.len() + run(&rest[label.len()..], |c| c == '-').len();
    }
    Some(at..end)
}

/// What stands before the `@` of an address, or a webhook's path.
pub fn in_url(text: &str, at: usize) -> Option<Range<usize>> {
    let in_address = |c: char| !c.is_whitespace() && !is_quote(c);
    let rest = text[at..].strip_prefix("://")?;
    let start = at + 3;
    if let Some(hook) = WEBHOOKS.iter().find(|hook| rest.starts_with(**hook)) {
        let path = run(&rest[hook.len()..], |c| is_word(c) || c == '/');
        let start = start + hook.len();
        return if values::is_stand_in(path) { None } else { Some(start..start + path.len()) };
    }
    let user = user_info(run(rest, |c| in_address(c) && c != '/'), run(nearby(rest), in_address))?;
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
    if follows(text, at, |c| c.is_ascii_alphanumeric()) {
        return None;
    }
    let prefix = PREFIXES.iter().find(|prefix| text[at..].starts_with(**prefix))?;
    let rest = &text[at + prefix.len()..];
    let dotted = prefix.ends_with('.') || *prefix == "eyJ";
    let fits = |c| is_word(c) || (dotted && c == '.');
    // Names such as npm_config_registry are short words; a token has a long stretch, or mixes cases and digits.
    let head = &rest[..rest.chars().take(64).take_while(|&c| fits(c)).count()];
    let has = |fits: fn(&u8) -> bool| head.as_bytes().iter().any(fits);
    let mixed = has(u8::is_ascii_digit) && has(u8::is_ascii_uppercase) && head.len() >= 16;
    let is_long = head.split(['-', '_', '.']).any(|stretch| stretch.len() >= 16);
    if !(mixed || is_long) || values::is_stand_in(head.trim_end_matches('.')) {
        return None;
    }
    Some(at..at + prefix.len() + run(rest, fits).trim_end_matches('.').len())
}

/// A long run that looks like hexadecimal or base64 noise rather than words.
pub fn random_run(text: &str, at: usize) -> Option<Range<usize>> {
    let in_base64 = |c| is_word(c) || c == '+' || c == '/';
    if follows(text, at, |c| c.is_ascii_alphanumeric()) {
        return None;
    }
    let word = run(&text[at..], |c| c.is_ascii_alphanumeric());
    if word.len() >= 32 && word.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        // Forty digits are a commit, which a note has good reason to name.
        return if word.len() == 40 { None } else { Some(at..at + word.len()) };
    }
    let whole = if follows(text, at, in_base64) { "" } else { run(&text[at..], in_base64) };
    let noise = [whole, word].into_iter().find(|candidate| is_noise(candidate))?;
    Some(at..at + noise.len() + run(&text[at + noise.len()..], |c| c == '=').len())
}

/// Noise changes between digits, capitals and small letters far more often than names do.
fn is_noise(candidate: &str) -> bool {
    let bytes = candidate.as_bytes();
    let turns = bytes.windows(2).filter(|pair| {
        let (a, b) = (pair[0], pair[1]);
        let both_alphanumeric = a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric();
        both_alphanumeric
            && (a.is_ascii_digit() != b.is_ascii_digit()
                || (a.is_ascii_lowercase() && b.is_ascii_uppercase()))
    });
    let capitals = bytes.iter().filter(|byte| byte.is_ascii_uppercase()).count();
    bytes.len() >= 32
        && capitals * 5 >= bytes.len()
        && bytes.iter().any(u8::is_ascii_lowercase)
        && turns.count() * 4 >= bytes.len()
}
