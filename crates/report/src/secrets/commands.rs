//! Passwords that programs take after a short flag, which says nothing by itself: `mysql -p…`.

use std::ops::Range;

use super::text::{follows, is_quote, is_word, nearby, run};
use super::values;

#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// `-pPASSWORD`. After a space comes something else.
    Attached,
    /// `-p PASSWORD`.
    Separate,
    /// `-u USER:PASSWORD`.
    WithUser,
}

struct Program {
    names: &'static [&'static str],
    flags: &'static [&'static str],
    form: Form,
}

const PROGRAMS: &[Program] = &[
    Program { names: &["curl"], flags: &["-u", "--user", "-U", "--proxy-user"], form: Form::WithUser },
    Program { names: &["http", "https", "xh"], flags: &["-a", "--auth"], form: Form::WithUser },
    Program { names: &["mysql", "mysqldump", "mysqladmin", "mariadb"], flags: &["-p"], form: Form::Attached },
    // `docker login`, `az login`, `helm registry login` and their like.
    Program { names: &["login", "sshpass", "mongo", "mongosh"], flags: &["-p"], form: Form::Separate },
    Program { names: &["redis-cli"], flags: &["-a"], form: Form::Separate },
    Program { names: &["sqlcmd"], flags: &["-P"], form: Form::Separate },
];

/// The password in a command whose program's name begins at `at`.
pub fn password(text: &str, at: usize) -> Option<Range<usize>> {
    if follows(text, at, is_word) {
        return None;
    }
    let name = run(&text[at..], is_word);
    let program = PROGRAMS.iter().find(|program| program.names.contains(&name))?;
    let start = at + name.len();
    let command = run(nearby(&text[start..]), |c| !matches!(c, '|' | ';' | '`'));
    let command = command.split(" && ").next()?;
    if !command.starts_with(' ') {
        return None;
    }
    command.match_indices(" -").find_map(|(offset, _)| program.password_at(text, start + offset + 1))
}

impl Program {
    /// The password after the flag at `at`, if it is one of this program's.
    fn password_at(&self, text: &str, at: usize) -> Option<Range<usize>> {
        let mut rest = self.flags.iter().find_map(|flag| text[at..].strip_prefix(flag))?;
        match self.form {
            Form::Attached => {}
            Form::Separate => rest = rest.strip_prefix(' ')?,
            Form::WithUser => rest = rest.trim_start_matches([' ', '=']),
        }
        let value = match rest.chars().next().filter(|&c| c == '"' || c == '\'') {
            Some(quote) => {
                rest = &rest[1..];
                run(rest, |c| c != quote && c != '\n')
            }
            None => run(rest, |c| !c.is_whitespace() && !is_quote(c)).trim_end_matches([',', ';', '.']),
        };
        let password = if self.form == Form::WithUser { value.split_once(':')?.1 } else { value };
        if value.starts_with('-') || values::is_stand_in(password) || values::is_variable(password) {
            return None;
        }
        let start = text.len() - rest.len();
        Some(start..start + value.len())
    }
}
