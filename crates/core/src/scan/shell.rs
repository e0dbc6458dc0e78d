//! Reads a shell command line far enough to tell which scripts it is sure to start.

use crate::base::parse::mentions::has_extension;
use crate::base::path::last_segment;

const SCRIPT_ENDINGS: &[&str] = &[".sh", ".py", ".js", ".mjs", ".cjs", ".ts", ".rb", ".ps1"];
const SHELLS: &[&str] = &["bash", "sh", "zsh"];
const OTHER_INTERPRETERS: &[&str] = &[
    "node",
    "python",
    "python3",
    "ruby",
    "perl",
    "php",
    "bun",
    "deno",
    "tsx",
    "ts-node",
    "pwsh",
    "powershell",
    "source",
    ".",
];
/// What follows one of these words may not run, or may run in another folder.
const DIVERSIONS: &[&str] =
    &["[", "[[", "test", "if", "for", "while", "case", "command", "which", "type", "exit", "cd", "pushd"];
/// Substitutions, here-documents and comments, after which the line can no longer be split with certainty.
const UNREAD_SYNTAX: &[&str] = &["$(", "`", "<<", "#"];

/// A file of the project that a command starts.
pub struct Script {
    /// Relative to the project's folder.
    pub path: String,
    /// Node and its like add the ending themselves.
    pub may_lack_ending: bool,
    /// Which word of its command names it.
    pub position: usize,
}

/// The scripts that a whole command line starts.
pub fn scripts(line: &str, project_variables: &[&str]) -> Vec<Script> {
    // The author has planned for a failure.
    if line.contains("||") {
        return Vec::new();
    }
    let mut found = Vec::new();
    let mut earlier_words: Vec<String> = Vec::new();
    for command in simple_commands(line) {
        let Some(words) = shlex::split(command) else { break };
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        match words[..] {
            ["cd", folder] if project_variables.contains(&folder) => continue,
            [first, ..] if DIVERSIONS.contains(&first) || first.starts_with(['(', '{']) => break,
            _ => {}
        }
        // The words of a Windows path have lost their backslashes, and no longer stand in the command.
        if let Some(script) = script(&words, project_variables)
            && command.contains(&script.path)
            && !may_be_made_by(&earlier_words, &script)
        {
            found.push(script);
        }
        if UNREAD_SYNTAX.iter().any(|opener| command.contains(opener)) {
            break;
        }
        earlier_words.extend(words.into_iter().map(String::from));
    }
    found
}

/// Whether an earlier command may have made the script, as in `make && ./app`.
fn may_be_made_by(earlier_words: &[String], script: &Script) -> bool {
    let was_named = earlier_words.iter().any(|word| word.ends_with(last_segment(&script.path)));
    !earlier_words.is_empty() && (was_named || !has_script_ending(&script.path))
}

fn has_script_ending(path: &str) -> bool {
    SCRIPT_ENDINGS.iter().any(|ending| path.ends_with(ending))
}

/// The parts between `&&`, `;`, `|` and line ends. `shlex` takes these for ordinary characters.
fn simple_commands(line: &str) -> impl Iterator<Item = &str> {
    const MOST_COMMANDS: usize = 32;
    let mut quote = None;
    let mut is_escaped = false;
    let is_separator = move |character: char| {
        if is_escaped {
            is_escaped = false;
            return false;
        }
        match (character, quote) {
            ('\\', None | Some('"')) => is_escaped = true,
            ('"' | '\'', None) => quote = Some(character),
            (_, Some(open)) if character == open => quote = None,
            ('&' | ';' | '|' | '\n', None) => return true,
            _ => {}
        }
        false
    };
    line.split(is_separator).filter(|command| !command.trim().is_empty()).take(MOST_COMMANDS)
}

/// The program itself, or the file that an interpreter is given, if that is a path in the project.
pub fn script(words: &[&str], project_variables: &[&str]) -> Option<Script> {
    let is_preamble = |word: &str| is_assignment(word) || matches!(word, "env" | "exec");
    let command = &words[words.iter().take_while(|word| is_preamble(word)).count()..];
    let (rest, is_interpreted) = match command {
        ["uv" | "poetry", "run", rest @ ..] => (after_interpreter(rest).unwrap_or(rest), true),
        // These run a package, which is a local script only through an interpreter.
        ["npx" | "bunx" | "pnpm", "-y" | "--yes" | "exec" | "dlx", rest @ ..]
        | ["npx" | "bunx" | "pnpm", rest @ ..] => (after_interpreter(rest)?, true),
        _ => match after_interpreter(command) {
            Some(rest) => (rest, true),
            None => (command, false),
        },
    };
    let word = *rest.first()?;
    let in_project =
        project_variables.iter().find_map(|variable| word.strip_prefix(variable)?.strip_prefix('/'));
    let path = in_project.unwrap_or(word);
    let is_path = in_project.is_some()
        || word.starts_with("./")
        || (word.contains('/') && has_extension(word))
        || (is_interpreted && has_script_ending(word));
    let is_plain = path.chars().all(|character| character.is_alphanumeric() || "/._- ".contains(character));
    if !is_path || !is_plain || path.starts_with(['/', '-']) {
        return None;
    }
    let may_lack_ending = is_interpreted && !has_extension(word);
    Some(Script { path: path.into(), may_lack_ending, position: words.len() - rest.len() })
}

fn is_assignment(word: &str) -> bool {
    let is_name = |name: &str| name.chars().all(|character| character.is_alphanumeric() || character == '_');
    word.split_once('=').is_some_and(|(name, _)| is_name(name))
}

/// What follows an interpreter and its known flags. None if the command starts with another program.
fn after_interpreter<'a>(command: &'a [&'a str]) -> Option<&'a [&'a str]> {
    let (program, mut rest) = command.split_first()?;
    let program = last_segment(program);
    if !SHELLS.contains(&program) && !OTHER_INTERPRETERS.contains(&program) {
        return None;
    }
    while let Some(length) = rest.first().and_then(|word| option_length(program, word)) {
        rest = rest.get(length..).unwrap_or_default();
    }
    Some(rest)
}

/// How many words an option takes up. None for any other word: an unknown flag may take code or a folder.
fn option_length(interpreter: &str, word: &str) -> Option<usize> {
    const LONG_FLAGS: &[&str] =
        &["--no-", "--experimental-", "--enable-", "--allow-", "--max-", "--env-file="];
    if SHELLS.contains(&interpreter) {
        return shell_option_length(word);
    }
    match interpreter {
        "python" | "python3" if are_short_flags(word, "BEIOSqsu") => Some(1),
        "pwsh" | "powershell" => match word.to_ascii_lowercase().as_str() {
            "-noprofile" | "-nologo" | "-noninteractive" | "-file" => Some(1),
            "-executionpolicy" => Some(2),
            _ => None,
        },
        "bun" | "deno" if matches!(word, "run" | "-A") => Some(1),
        "node" | "tsx" if matches!(word, "--import" | "--require" | "-r" | "--experimental-loader") => {
            Some(2)
        }
        _ if LONG_FLAGS.iter().any(|start| word.starts_with(start)) => Some(1),
        _ => None,
    }
}

/// A final `o` takes the next word, as in `-euo pipefail`.
fn shell_option_length(word: &str) -> Option<usize> {
    const FLAGS: &str = "eluvx";
    if word.strip_suffix('o').is_some_and(|flags| are_short_flags(flags, FLAGS)) {
        Some(2)
    } else if are_short_flags(word, FLAGS) {
        Some(1)
    } else {
        None
    }
}

/// Whether the word is a hyphen followed by nothing but known letters.
fn are_short_flags(word: &str, known: &str) -> bool {
    word.strip_prefix('-').is_some_and(|letters| letters.chars().all(|letter| known.contains(letter)))
}
