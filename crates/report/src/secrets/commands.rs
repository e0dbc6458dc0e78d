//! Passwords that programs take after a short flag, which says nothing by itself: `mysql -p…`.

use std::ops::Range;

use super::text::{comes_after, is_quote, is_word_char, prefix_while, rest_of_line, word};
use super::values;

#[derive(Clone, Copy, PartialEq)]
enum FlagForm {
    /// `-pPASSWORD`. With a space after the flag, the next word is not the password.
    Attached,
    /// `-p PASSWORD`.
    Separate,
    /// `-u USER:PASSWORD`.
    WithUser,
}

struct Program {
    names: &'static [&'static str],
    flags: &'static [&'static str],
    form: FlagForm,
}

const PROGRAMS: &[Program] = &[
    Program { names: &["curl"], flags: &["-u", "--user", "-U", "--proxy-user"], form: FlagForm::WithUser },
    Program { names: &["http", "https", "xh"], flags: &["-a", "--auth"], form: FlagForm::WithUser },
    Program {
        names: &["mysql", "mysqldump", "mysqladmin", "mariadb"],
        flags: &["-p"],
        form: FlagForm::Attached,
    },
    // `docker login`, `az login`, `helm registry login` and their like.
    Program { names: &["login", "sshpass", "mongo", "mongosh"], flags: &["-p"], form: FlagForm::Separate },
    Program { names: &["redis-cli"], flags: &["-a"], form: FlagForm::Separate },
    Program { names: &["sqlcmd"], flags: &["-P"], form: FlagForm::Separate },
];

/// The password in a command whose program's name begins at `at`.
pub fn password(text: &str, at: usize) -> Option<Range<usize>> {
    if comes_after(text, at, is_word_char) {
        return None;
    }
    let name = word(&text[at..]);
    let program = PROGRAMS.iter().find(|program| program.names.contains(&name))?;
    let start = at + name.len();
    let command = prefix_while(rest_of_line(&text[start..]), |c| !matches!(c, '|' | ';' | '`'));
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
            FlagForm::Attached => {}
            FlagForm::Separate => rest = rest.strip_prefix(' ')?,
            FlagForm::WithUser => rest = rest.trim_start_matches([' ', '=']),
        }
        let value = match rest.chars().next().filter(|&c| c == '"' || c == '\'') {
            Some(quote) => {
                rest = &rest[1..];
                prefix_while(rest, |c| c != quote && c != '\n')
            }
            None => {
                prefix_while(rest, |c| !c.is_whitespace() && !is_quote(c)).trim_end_matches([',', ';', '.'])
            }
        };
        let password = if self.form == FlagForm::WithUser { value.split_once(':')?.1 } else { value };
        if value.starts_with('-') || values::is_stand_in(password) || values::is_variable(password) {
            return None;
        }
        let start = text.len() - rest.len();
        Some(start..start + value.len())
    }
}
