//! Sets the description in a file's frontmatter, and leaves every other byte as it is.

pub fn line_ending(text: &str) -> &'static str {
    if text.contains("\r\n") { "\r\n" } else { "\n" }
}

/// With both of its fences. It is zero if there is none.
pub fn frontmatter_length(text: &str) -> usize {
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    let is_fence = |line: &&str| line.trim_end() == "---";
    let closing =
        lines.first().filter(|first| is_fence(first)).and_then(|_| lines[1..].iter().position(is_fence));
    closing.map_or(0, |closing| lines[..closing + 2].concat().len())
}

pub fn set(text: &str, description: &str) -> String {
    let ending = line_ending(text);
    // A string of JSON is one of YAML too.
    let value = serde_json::Value::from(description.split_whitespace().collect::<Vec<_>>().join(" "));
    let entry = format!("description: {value}{ending}");
    let (frontmatter, body) = text.split_at(frontmatter_length(text));
    let mut lines: Vec<&str> = frontmatter.split_inclusive('\n').collect();
    if lines.is_empty() {
        return format!("---{ending}{entry}---{ending}{ending}{body}");
    }
    let is_key = |line: &&str| line.split_once(':').is_some_and(|(key, _)| key.trim_end() == "description");
    let old = match lines.iter().position(is_key) {
        // The value goes on for as long as lines are indented or blank.
        Some(key) => {
            key..key
                + 1
                + lines[key + 1..].iter().take_while(|it| it.starts_with(char::is_whitespace)).count()
        }
        None => lines.len() - 1..lines.len() - 1,
    };
    lines.splice(old, [entry.as_str()]);
    lines.concat() + body
}
