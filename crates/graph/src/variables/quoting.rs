//! Quotes each value of a command for the place where it stands, so that the shell takes it as that text and no more.
//!
//! It follows the command's own quotes as a POSIX shell does. Where shells disagree, or no quotes would help, the value
//! is refused.

use crate::graph::Problem;

pub enum Piece {
    Literal(String),
    Value { text: String, line: usize },
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    /// `$(`
    Substitution,
    Parentheses,
    SingleQuotes,
    DoubleQuotes,
    /// `$'`
    EscapedQuotes,
    Backticks,
    /// `${`
    Expansion,
    /// `$((` or `((`
    Arithmetic,
    /// `name[` or `$[`, in which Bash evaluates even quoted text.
    Subscript,
    Comment,
}

struct Heredoc {
    delimiter: String,
    strips_tabs: bool,
    joins_lines: bool,
}

/// Stands for a value while the command is read.
const HOLE: char = '\0';
const WORD_ENDS: &str = " \t\n;&|<>()";

const AFTER_BACKSLASH: &str = "after a backslash";
const IN_HEREDOC: &str = "in a heredoc";

pub fn join(pieces: &[Piece]) -> Result<String, Vec<Problem>> {
    let mut command = Vec::new();
    for piece in pieces {
        match piece {
            Piece::Literal(text) => command.extend(text.chars()),
            Piece::Value { .. } => command.push(HOLE),
        }
    }
    let mut verdicts = Scanner::new(&command).scan().into_iter();
    let (mut joined, mut problems) = (String::new(), Vec::new());
    for piece in pieces {
        let (text, line) = match piece {
            Piece::Literal(text) => {
                joined += text;
                continue;
            }
            Piece::Value { text, line } => (text.replace('\'', r"'\''"), *line),
        };
        match verdicts.next().unwrap_or(Err("here")) {
            Ok(Some(Place::SingleQuotes)) => joined += &text,
            Ok(Some(Place::DoubleQuotes)) => joined += &format!("\"'{text}'\""),
            Ok(_) => joined += &format!("'{text}'"),
            Err(place) => problems.push(Problem::new(line, refusal(place))),
        }
    }
    if problems.is_empty() { Ok(joined) } else { Err(problems) }
}

fn refusal(place: &str) -> String {
    format!(
        "A value cannot be quoted safely {place}. Assign it first, as in `value={{{{ name }}}}`, and write `$value` \
         here. Or add `| unquoted`, if you trust the value as shell code."
    )
}

struct Scanner<'a> {
    rest: &'a [char],
    open: Vec<Place>,
    /// The unquoted word so far.
    word: String,
    /// Those that begin at the next line.
    heredocs: Vec<Heredoc>,
    /// Once set, it is no longer certain which quotes are open.
    doubt: Option<&'static str>,
    /// For each value, the place where it stands, or the words that say why it cannot.
    verdicts: Vec<Result<Option<Place>, &'static str>>,
}

impl<'a> Scanner<'a> {
    fn new(rest: &'a [char]) -> Self {
        Self {
            rest,
            open: Vec::new(),
            word: String::new(),
            heredocs: Vec::new(),
            doubt: None,
            verdicts: Vec::new(),
        }
    }

    fn scan(mut self) -> Vec<Result<Option<Place>, &'static str>> {
        while let Some(character) = self.next() {
            match (self.open.last().copied(), character) {
                (_, HOLE) => self.judge(),
                (Some(Place::Comment), '\n') => {
                    self.open.pop();
                    self.unquoted('\n');
                }
                (Some(Place::SingleQuotes | Place::EscapedQuotes), '\'')
                | (Some(Place::DoubleQuotes), '"')
                | (Some(Place::Backticks), '`')
                | (Some(Place::Expansion), '}')
                | (Some(Place::Subscript), ']') => self.close(),
                (Some(Place::Comment | Place::SingleQuotes), _) => {}
                (_, '\\') => self.escape(),
                (Some(Place::EscapedQuotes | Place::Backticks), _) => {}
                (_, '`') => self.open.push(Place::Backticks),
                (_, '$') => self.dollar(),
                (Some(Place::DoubleQuotes), _) => {}
                (_, '"') => self.open.push(Place::DoubleQuotes),
                (_, '\'') => self.single_quote(),
                (Some(Place::Arithmetic), '(') => self.open.push(Place::Arithmetic),
                (Some(Place::Arithmetic), ')') => self.close(),
                (Some(Place::Subscript), '[') => self.open.push(Place::Subscript),
                (Some(Place::Expansion | Place::Arithmetic | Place::Subscript), _) => {}
                _ => self.unquoted(character),
            }
        }
        self.verdicts
    }

    fn next(&mut self) -> Option<char> {
        self.rest.split_off_first().copied()
    }

    /// The shell takes out each backslash with a line break before it looks at anything else.
    fn eat(&mut self, expected: char) -> bool {
        while self.rest.starts_with(&['\\', '\n']) {
            self.rest = &self.rest[2..];
        }
        self.rest.first() == Some(&expected) && self.next().is_some()
    }

    fn close(&mut self) {
        self.open.pop();
        self.word = "\"".into();
    }

    fn judge(&mut self) {
        let unsafe_place = self.open.iter().find_map(|place| match place {
            Place::EscapedQuotes => Some("inside `$'...'`"),
            Place::Backticks => Some("between backticks"),
            Place::Expansion => Some("inside `${...}`"),
            Place::Arithmetic => Some("in arithmetic"),
            Place::Subscript => Some("between square brackets in a word"),
            Place::Comment => Some("in a comment"),
            _ => None,
        });
        self.verdicts.push(unsafe_place.or(self.doubt).map_or(Ok(self.open.last().copied()), Err));
        self.word.push('"');
    }

    fn escape(&mut self) {
        match self.next() {
            Some(HOLE) => self.verdicts.push(Err(AFTER_BACKSLASH)),
            Some('\'') if self.open.last() == Some(&Place::EscapedQuotes) => {
                self.doubt = Some("after a `$'...'` that holds a quote");
            }
            Some('\n') => {}
            _ => self.word.push('\\'),
        }
    }

    fn dollar(&mut self) {
        self.word.push('$');
        if self.eat(HOLE) {
            self.verdicts.push(Err("directly after `$`"));
        } else if self.eat('(') {
            self.word.clear();
            let places: &[Place] =
                if self.eat('(') { &[Place::Arithmetic; 2] } else { &[Place::Substitution] };
            self.open.extend(places);
        } else if self.eat('{') {
            self.open.push(Place::Expansion);
        } else if self.eat('[') {
            self.open.push(Place::Subscript);
        } else if self.open.last() != Some(&Place::DoubleQuotes) && self.eat('\'') {
            self.open.push(Place::EscapedQuotes);
        } else {
            // `$$` is the shell's own id, so what follows it begins nothing.
            self.eat('$');
        }
    }

    fn single_quote(&mut self) {
        if self.open.last() == Some(&Place::Expansion) && self.open.contains(&Place::DoubleQuotes) {
            self.doubt = Some("after a single quote inside `\"${...}\"`");
        }
        self.open.push(Place::SingleQuotes);
    }

    fn unquoted(&mut self, character: char) {
        if !WORD_ENDS.contains(character) {
            let is_name =
                !self.word.is_empty() && self.word.chars().all(|it| it.is_alphanumeric() || it == '_');
            let is_element = self.word.is_empty() && self.open.last() == Some(&Place::Parentheses);
            match character {
                '#' if self.word.is_empty() => self.open.push(Place::Comment),
                '[' if is_name
                    || (is_element && !self.rest.starts_with(&[' ']) && !self.rest.starts_with(&['['])) =>
                {
                    self.open.push(Place::Subscript);
                }
                _ => self.word.push(character),
            }
            return;
        }
        // The patterns of a `case` end in a parenthesis that closes nothing.
        if std::mem::take(&mut self.word) == "case" && self.open.contains(&Place::Substitution) {
            self.doubt = Some("after a `case` inside `$(...)`");
        }
        match character {
            '(' if self.eat('(') => self.open.extend([Place::Arithmetic; 2]),
            '(' => self.open.push(Place::Parentheses),
            ')' if self.open.last() == Some(&Place::Substitution) => self.close(),
            ')' => drop(self.open.pop()),
            '<' if self.eat('<') && !self.eat('<') => self.heredoc_delimiter(),
            // Bash expands the word after `>&` twice.
            '>' if self.eat('&') => self.refuse_in_next_word("after `>&`"),
            '\n' => std::mem::take(&mut self.heredocs).iter().for_each(|heredoc| self.heredoc_body(heredoc)),
            _ => {}
        }
    }

    fn refuse_in_next_word(&mut self, place: &'static str) {
        let word = self.rest.iter().skip_while(|it| " \t".contains(**it));
        if word.take_while(|it| !WORD_ENDS.contains(**it)).any(|it| *it == HOLE) {
            self.doubt = Some(place);
        }
    }

    fn heredoc_delimiter(&mut self) {
        let mut heredoc = Heredoc { delimiter: String::new(), strips_tabs: self.eat('-'), joins_lines: true };
        while self.eat(' ') || self.eat('\t') {}
        let mut quote = None;
        while let Some(&character) =
            self.rest.first().filter(|it| quote.is_some() || !WORD_ENDS.contains(**it))
        {
            self.next();
            match character {
                HOLE => self.verdicts.push(Err(IN_HEREDOC)),
                _ if quote == Some(character) => quote = None,
                '\'' | '"' | '\\' if quote.is_none() => {
                    quote = Some(character).filter(|it| *it != '\\');
                    heredoc.joins_lines = false;
                }
                _ => heredoc.delimiter.push(character),
            }
        }
        self.heredocs.push(heredoc);
    }

    fn heredoc_body(&mut self, heredoc: &Heredoc) {
        let mut line = String::new();
        while let Some(character) = self.next() {
            let backslashes = line.len() - line.trim_end_matches('\\').len();
            match character {
                '\n' if heredoc.joins_lines && backslashes % 2 == 1 => drop(line.pop()),
                '\n' if line == heredoc.delimiter => return,
                '\n' => line.clear(),
                '\t' if heredoc.strips_tabs && line.is_empty() => {}
                _ => line.push(character),
            }
            if character == HOLE {
                self.verdicts.push(Err(IN_HEREDOC));
            }
        }
    }
}
