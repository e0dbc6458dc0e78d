//! One file's text, with each reading of it made at most once.

use std::sync::OnceLock;

use super::data::{Data, Syntax, SyntaxError};
use super::encoding::{self, Misencoded};
use super::frontmatter::Frontmatter;
use super::markdown::Markdown;
use super::{Span, text};

pub struct Document {
    /// As an agent that expects UTF-8 sees it: with any BOM, and U+FFFD for bad bytes.
    pub text: String,
    pub bytes: usize,
    pub misencoded: Option<Misencoded>,
    line_starts: OnceLock<Vec<u32>>,
    frontmatter: OnceLock<Frontmatter>,
    markdown: OnceLock<Markdown>,
    data: OnceLock<Result<Data, SyntaxError>>,
    tokens: OnceLock<u32>,
    stripped_tokens: OnceLock<u32>,
    /// The first cut that was asked about, and the tokens before it.
    cut: OnceLock<(usize, u32)>,
    is_blank: bool,
}

impl Document {
    pub fn new(raw: Vec<u8>) -> Self {
        let bytes = raw.len();
        let (text, misencoded) = encoding::decode(raw);
        Self {
            is_blank: text.chars().all(text::is_space),
            text,
            bytes,
            misencoded,
            line_starts: OnceLock::new(),
            frontmatter: OnceLock::new(),
            markdown: OnceLock::new(),
            data: OnceLock::new(),
            tokens: OnceLock::new(),
            stripped_tokens: OnceLock::new(),
            cut: OnceLock::new(),
        }
    }

    pub fn has_bom(&self) -> bool {
        self.text.starts_with(text::BOM)
    }

    pub fn is_blank(&self) -> bool {
        self.is_blank
    }

    pub fn newline(&self) -> &'static str {
        match self.text.find('\n') {
            Some(end) if self.text[..end].ends_with('\r') => "\r\n",
            _ => "\n",
        }
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| text::lines(&self.text).map(|line| line.start as u32).collect())
    }

    pub fn line_at(&self, offset: usize) -> u32 {
        self.line_starts().partition_point(|&start| start as usize <= offset).max(1) as u32
    }

    /// A line with its ending.
    pub fn line_span(&self, line: u32) -> Span {
        let start_of =
            |line: usize| self.line_starts().get(line).map_or(self.text.len(), |&start| start as usize);
        start_of((line as usize).saturating_sub(1))..start_of(line as usize)
    }

    pub fn frontmatter(&self) -> &Frontmatter {
        self.frontmatter.get_or_init(|| Frontmatter::parse(&self.text))
    }

    pub fn body(&self) -> &str {
        &self.text[self.frontmatter().body_start..]
    }

    pub fn markdown(&self) -> &Markdown {
        self.markdown.get_or_init(|| Markdown::parse(&self.text, self.frontmatter().body_start))
    }

    /// A file has one syntax, which follows from its name.
    pub fn data(&self, syntax: Syntax) -> &Result<Data, SyntaxError> {
        self.data.get_or_init(|| syntax.parse(&self.text))
    }

    pub fn tokens(&self) -> u32 {
        *self.tokens.get_or_init(|| bloodstream_tokens::count(&self.text) as u32)
    }

    /// Every start below a file tends to cut it at the same place.
    pub fn tokens_before(&self, cut: usize) -> u32 {
        let count = || bloodstream_tokens::count(&self.text[..cut]) as u32;
        let &(first_cut, tokens) = self.cut.get_or_init(|| (cut, count()));
        if first_cut == cut { tokens } else { count() }
    }

    /// Of the text without its frontmatter and block comments; zero when only whitespace is left.
    pub fn stripped_tokens(&self) -> u32 {
        *self.stripped_tokens.get_or_init(|| {
            let mut kept = String::new();
            let mut from = self.frontmatter().body_start;
            if self.text.contains("<!--") {
                for comment in &self.markdown().block_comments {
                    kept.push_str(&self.text[from..comment.start]);
                    from = comment.end;
                }
            }
            if from == 0 {
                return if self.is_blank() { 0 } else { self.tokens() };
            }
            kept.push_str(&self.text[from..]);
            if kept.chars().all(text::is_space) {
                return 0;
            }
            bloodstream_tokens::count_like(kept.trim_start(), &self.text, self.tokens() as usize) as u32
        })
    }
}
