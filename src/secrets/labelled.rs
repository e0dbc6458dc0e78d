//! Secrets that are known by what they are called: `API_KEY=…`, `"password": "…"`, `--token …`.

use std::ops::Range;

use super::{REDACTED, follows, is_quote, is_word, run, starts_with_any_case};

const PASSWORDS: &[&str] = &["password", "passwd", "passphrase"];
#[rustfmt::skip]
const SECRETS: &[&str] = &[
    "secret", "token", "apikey", "accesskey", "secretkey", "privatekey", "accountkey", "credential",
    "credentials", "authorization", "cookie", "bearer",
];
/// These mean a secret only as the last word of a name that is assigned to.
const SHORT: &[&str] = &["key", "pass", "pwd", "pat", "auth", "sig", "signature"];
const SCHEMES: &[&str] = &["bearer ", "basic ", "token "];

#[derive(Clone, Copy, PartialEq)]
enum Label {
    Password,
    Secret,
    Short,
}

/// The value after a label that begins at `at`.
pub fn value(text: &str, at: usize) -> Option<Range<usize>> {
    if follows(text, at, is_word) {
        return None;
    }
    let name = run(&text[at..], is_word);
    let label = label(name)?;
    let after_name = &text[at + name.len()..];
    let after_name = after_name.strip_prefix(is_quote).unwrap_or(after_name);
    let gap = run(after_name, |c| matches!(c, ' ' | '\t' | '=' | ':'));
    // Comparisons and paths such as `token::parse` are code.
    if gap.is_empty() || gap.contains("==") || gap.contains("::") {
        return None;
    }
    let mut rest = &after_name[gap.len()..];
    let (assigned, spoken) = (gap.contains('='), gap.trim().is_empty());
    if spoken {
        rest = rest.strip_prefix("is ").unwrap_or(rest);
    }
    let quote = rest.chars().next().filter(|&c| is_quote(c));
    rest = &rest[quote.map_or(0, char::len_utf8)..];
    let scheme = SCHEMES.iter().find(|scheme| !spoken && starts_with_any_case(rest, scheme));
    rest = &rest[scheme.map_or(0, |scheme| scheme.len())..];
    if rest.starts_with(REDACTED) || rest.starts_with(['$', '<', '{']) && is_placeholder(rest) {
        return None;
    }
    let value = match quote {
        Some(quote) => run(rest, |c| c != quote && c != '\n'),
        None => {
            let in_query = follows(text, at, |c| c == '?' || c == '&');
            run(rest, |c| !(c.is_whitespace() || is_quote(c) || (in_query && c == '&')))
                .trim_end_matches(['.', ',', ';', ')'])
        }
    };

    let has_digit = value.contains(|c: char| c.is_ascii_digit());
    let is_secret = match label {
        Label::Short if name.contains(['_', '-']) && assigned => {
            !name.contains(char::is_lowercase) || has_digit
        }
        Label::Short => !spoken && has_digit && value.len() >= 12,
        _ if assigned || name.starts_with("--") => !value.starts_with("--"),
        Label::Password => !spoken || quote.is_some() || (has_digit && value.len() >= 6),
        // "Fix the token: it expires" is prose.
        Label::Secret if spoken => has_digit && value.len() >= 12 && !value.contains(' '),
        Label::Secret => {
            quote.is_some() || scheme.is_some() || has_digit || value.len() >= 16 || name.contains('_')
        }
    };
    let start = text.len() - rest.len();
    (is_secret && !value.is_empty()).then(|| start..start + value.len())
}

fn label(name: &str) -> Option<Label> {
    let lowered = name.to_ascii_lowercase();
    let joined = lowered.replace(['_', '-'], "");
    if PASSWORDS.iter().any(|word| joined.ends_with(word)) {
        Some(Label::Password)
    } else if SECRETS.iter().any(|word| joined.ends_with(word)) {
        Some(Label::Secret)
    } else {
        SHORT.contains(&lowered.rsplit(['_', '-']).next()?).then_some(Label::Short)
    }
}

/// `$TOKEN`, `${TOKEN}`, `{{token}}` or `<token>`.
fn is_placeholder(value: &str) -> bool {
    let name = run(value.trim_start_matches(['$', '<', '{']), is_word);
    !name.contains(|c: char| c.is_ascii_digit())
        && (!value.starts_with('$') || value.starts_with("${") || !name.contains(char::is_lowercase))
}
