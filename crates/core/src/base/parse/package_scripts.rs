//! The package scripts that a Markdown file tells its reader to run.

use super::mentions::{MOST_MENTIONS, has_placeholder, inside_backticks};
use super::{Document, Span, text};

/// With one of these flags, a command may run in another package, or expects that the script is missing.
const UNCERTAIN_FLAGS: &[&str] =
    &["-w", "--workspace", "--prefix", "--filter", "-F", "-C", "--dir", "--cwd", "-r", "--if-present"];
/// No dependency's program has such a name, so `yarn test` can only mean a script.
const USUAL_SCRIPTS: &[&str] = &["build", "dev", "e2e", "fmt", "lint", "preview", "test", "typecheck"];
/// Stand-ins for a script's name, and `env`, which npm provides itself.
const NOT_SCRIPTS: &[&str] = &["command", "env", "name", "script", "script-name", "script_name", "task"];

/// The names of the scripts that are run with no flag or `cd` that could point at another package.
pub fn mentioned(document: &Document) -> Vec<Span> {
    let source = &document.text;
    if !["npm ", "yarn ", "bun "].iter().any(|manager| source.contains(manager)) {
        return Vec::new();
    }
    let markdown = document.markdown();
    let inline = markdown.code_spans.iter().map(|span| inside_backticks(source, span));
    let mut found = Vec::new();
    for span in inline.chain(markdown.fences.iter().cloned()) {
        for line in text::lines(&source[span.clone()]) {
            let command = line.text.split(" #").next().unwrap_or_default();
            if command.split_whitespace().any(|word| word == "cd") {
                break;
            }
            let mut offset = span.start + line.start;
            for part in command.split("&&") {
                found.extend(script(part, offset));
                offset += part.len() + "&&".len();
            }
        }
    }
    found.truncate(MOST_MENTIONS);
    found
}

/// `offset` is where the command stands in the file.
fn script(command: &str, offset: usize) -> Option<Span> {
    let words: Vec<&str> =
        command.split_whitespace().skip_while(|word| *word == "$" || word.contains('=')).collect();
    // The other forms may also run a dependency's program.
    let (name, runs_only_scripts) = match words[..] {
        ["npm" | "pnpm", "run" | "run-script", name, ..] | ["npm", name @ "test", ..] => (name, true),
        ["yarn" | "bun", "run" | "run-script", name, ..] | ["pnpm" | "yarn", name, ..] => (name, false),
        _ => return None,
    };
    let is_script = runs_only_scripts || name.contains(':') || USUAL_SCRIPTS.contains(&name);
    let is_uncertain = words.iter().any(|word| UNCERTAIN_FLAGS.iter().any(|flag| word.starts_with(flag)));
    if !is_script || is_uncertain || !is_a_real_name(name) {
        return None;
    }
    // The name is a slice of the command, so their addresses give its position.
    let start = offset + (name.as_ptr().addr() - command.as_ptr().addr());
    Some(start..start + name.len())
}

fn is_a_real_name(name: &str) -> bool {
    name.starts_with(char::is_lowercase)
        && !name.ends_with(':')
        && !NOT_SCRIPTS.contains(&name)
        && name.chars().all(|character| character.is_alphanumeric() || ":-_".contains(character))
        && !has_placeholder(&name.replace(':', "-"))
}
