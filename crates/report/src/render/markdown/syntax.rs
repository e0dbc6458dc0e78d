//! Writes Markdown. Scanned text that could mean anything goes into a code span: a backslash would not
//! stop GitHub from linking an address or notifying an @name.

use crate::render::escape::{quoted_pieces, visible};

/// A name or path, fit for anywhere but a table, which [`Document::table`] sees to.
pub fn code(scanned: &str) -> String {
    let text = visible(scanned);
    let fence = "`".repeat(text.split(|c| c != '`').map(str::len).max().unwrap_or(0) + 1);
    let padded = text.is_empty() || text.starts_with(['`', ' ']) || text.ends_with(['`', ' ']);
    let pad = if padded { " " } else { "" };
    format!("{fence}{pad}{text}{pad}{fence}")
}

/// A sentence that may hold scanned text.
pub fn prose(scanned: &str) -> String {
    let text = visible(scanned.trim_matches(' '));
    // Neighbouring spans are joined, or their backticks would run together.
    let mut runs: Vec<(String, bool)> = Vec::new();
    let mut push = |piece: &str, is_code: bool| match runs.last_mut() {
        _ if piece.is_empty() => {}
        Some((run, run_is_code)) if *run_is_code == is_code => run.push_str(piece),
        _ => runs.push((piece.into(), is_code)),
    };
    for (piece, quoted) in quoted_pieces(&text) {
        if quoted {
            push(piece, true);
            continue;
        }
        for spaced in piece.split_inclusive(' ') {
            let word = spaced.trim_end_matches([' ', '.', ',', ';', ':']);
            push(word, !is_inert(word));
            push(&spaced[word.len()..], false);
        }
    }
    runs.into_iter().map(|(run, is_code)| if is_code { code(&run) } else { run }).collect()
}

fn is_inert(word: &str) -> bool {
    word.chars().all(|c| !c.is_ascii_punctuation() || ".,;'\"()/-%?!+=".contains(c))
        && !word.to_ascii_lowercase().contains("www.")
}

/// Blocks of Markdown. What it is given is already escaped.
#[derive(Default)]
pub struct Document(String);

impl Document {
    pub fn heading(&mut self, level: usize, title: &str) {
        self.paragraph(&format!("{} {title}", "#".repeat(level)));
    }

    pub fn paragraph(&mut self, text: &str) {
        self.0.extend([text, "\n\n"]);
    }

    pub fn list(&mut self, items: impl IntoIterator<Item = String>) {
        let lines: Vec<_> = items.into_iter().map(|item| format!("- {item}")).collect();
        if !lines.is_empty() {
            self.paragraph(&lines.join("\n"));
        }
    }

    /// A heading that ends in `:` sets its column to the right. Without rows there is no table.
    pub fn table(&mut self, headings: &[impl AsRef<str>], rows: impl IntoIterator<Item = Vec<String>>) {
        let mut rows = rows.into_iter().peekable();
        if rows.peek().is_none() {
            return;
        }
        let headings = || headings.iter().map(AsRef::as_ref);
        self.row(headings().map(|heading| heading.trim_end_matches(':')));
        self.row(headings().map(|heading| if heading.ends_with(':') { "--:" } else { "---" }));
        rows.for_each(|row| self.row(row.iter().map(String::as_str)));
        self.0.push('\n');
    }

    fn row<'a>(&mut self, cells: impl Iterator<Item = &'a str>) {
        for cell in cells {
            // Parsers disagree about a backslash before an escaped pipe.
            self.0.extend(["| ", &cell.replace("\\|", "\\\\u{7c}").replace('|', "\\|"), " "]);
        }
        self.0.push_str("|\n");
    }

    /// Folds long content away. `summary` is HTML, so it must not hold scanned text.
    pub fn folded(&mut self, summary: &str, fill: impl FnOnce(&mut Self)) {
        self.paragraph(&format!("<details><summary>{summary}</summary>"));
        fill(self);
        self.paragraph("</details>");
    }

    /// Folds only when there are more rows than a reader would scroll past.
    pub fn folded_if_long(&mut self, rows: usize, summary: &str, fill: impl FnOnce(&mut Self)) {
        if rows > 30 { self.folded(summary, fill) } else { fill(self) }
    }

    pub fn finish(mut self) -> String {
        self.0.pop();
        self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn code_outlasts_the_backticks_it_holds() {
        assert_eq!(code("a``b"), "```a``b```");
        assert_eq!(code("`a"), "`` `a ``");
    }

    #[test]
    fn prose_quotes_only_what_could_act() {
        for (text, written) in [
            ("Codex cuts `a/b.md` (line 3): 40% is lost.", "Codex cuts `a/b.md` (line 3): 40% is lost."),
            (
                "Add @AGENTS.md, see https://a.test or www.a.test.",
                "Add `@AGENTS.md`, see `https://a.test` or `www.a.test`.",
            ),
            ("`a`<b>`c` [x](y)", "`a<b>c` `[x](y)`"),
        ] {
            assert_eq!(prose(text), written);
        }
    }
}
