//! Small pieces of English for messages.

/// `a`, `a and b`, `a, b and c`.
pub fn list<T: AsRef<str>>(items: &[T]) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// `32,768`.
pub fn number(value: impl TryInto<u64>) -> String {
    let digits = value.try_into().unwrap_or(u64::MAX).to_string();
    let mut grouped = String::new();
    for (index, digit) in digits.char_indices() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    grouped
}

/// `1 file`, `2 files`.
pub fn count(value: impl TryInto<u64>, noun: &str) -> String {
    let value = value.try_into().unwrap_or(u64::MAX);
    format!("{} {noun}{}", number(value), if value == 1 { "" } else { "s" })
}

pub fn shorten(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some(_) => text.chars().take(most - 1).chain(['…']).collect(),
        None => text.into(),
    }
}

/// The one path, key or pattern at fault: without any secret, and too short to carry a file's body.
pub fn quote(text: &str) -> String {
    format!("`{}`", excerpt(text))
}

/// As [`quote`], for a place that cannot show code, such as a fix's title.
pub fn excerpt(text: &str) -> String {
    // A secret is known by its whole shape, so it is looked for well past where the text is cut.
    let mut text = shorten(text, 2_000);
    for secret in crate::secrets::find(&text).into_iter().rev() {
        text.replace_range(secret, "[redacted]");
    }
    shorten(&text, 160)
}

pub fn did_you_mean(text: &str) -> String {
    format!("Did you mean {}?", quote(text))
}

/// How a sentence names the folder that an agent starts in.
pub fn starting_folder(folder: &str) -> String {
    if folder == "." { "the workspace folder".into() } else { quote(folder) }
}

pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// `Did you mean …?`, where one of the known words is close to what was written.
pub fn suggestion<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let written = shorten(written, 80).to_lowercase();
    let scored = known.into_iter().map(|word| (strsim::jaro_winkler(&written, word), word));
    let (_, closest) = scored.filter(|(score, _)| *score > 0.85).max_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(did_you_mean(closest))
}
