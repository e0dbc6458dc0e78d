//! Where a Markdown file has code, comments, links and running text.

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, LinkType, Options, Parser, Tag, TagEnd};

use super::{Span, text};

#[derive(Default)]
pub struct Markdown {
    /// With their backticks.
    pub code_spans: Vec<Span>,
    pub fences: Vec<Span>,
    /// What the author meant to be inside a fence, but an inner fence closed it early.
    pub spilled_fences: Vec<Span>,
    pub headings: Vec<Heading>,
    /// Closed HTML comments that stand as blocks of their own.
    pub block_comments: Vec<Span>,
    /// Runs of ordinary text that hold an `@`.
    pub runs_with_at: Vec<Span>,
    /// The destinations of links as written, each once.
    pub links: Vec<Span>,
    /// Its nesting or its markup goes beyond any document's, and the rest was not read.
    pub too_complex: bool,
}

pub struct Heading {
    pub span: Span,
    level: HeadingLevel,
    /// The index of the heading that it stands under.
    parent: Option<usize>,
}

const DEEPEST: usize = 200;
/// Punctuation and line breaks, each of which can cost the parser a hundred bytes.
const MOST_MARKS: usize = 1 << 20;

impl Markdown {
    pub fn parse(source: &str, body_start: usize) -> Self {
        let start = body_start.max(text::bom_len(source));
        let is_mark = |byte: u8| byte.is_ascii_punctuation() || byte == b'\n' || byte == b'\r';
        let mut marks = source.bytes().enumerate().filter(|&(at, byte)| at >= start && is_mark(byte));
        let end = (source.len() > MOST_MARKS).then(|| marks.nth(MOST_MARKS)).flatten().map(|(at, _)| at);
        let source = &source[..end.unwrap_or(source.len())];
        let mut this = Self { too_complex: end.is_some(), ..Self::default() };
        let mut run: Option<Span> = None;
        let mut spill_start = None;
        let (mut depth, mut in_code) = (0, false);
        let mut events = Parser::new_ext(&source[start..], Options::ENABLE_TABLES).into_offset_iter();
        while let Some((event, at)) = events.next() {
            let span = start + at.start..start + at.end;
            if matches!(event, Event::Text(_)) && !in_code {
                run = Some(run.map_or(span.start, |run| run.start)..span.end);
                continue;
            }
            this.runs_with_at.extend(
                run.take().filter(|run| source.get(run.clone()).is_some_and(|run| run.contains('@'))),
            );
            match event {
                Event::Start(_) if depth == DEEPEST => {
                    this.too_complex = true;
                    break;
                }
                Event::Start(_) => depth += 1,
                Event::End(_) => depth -= 1,
                _ => {}
            }
            match event {
                Event::Code(_) => this.code_spans.push(span),
                Event::Start(Tag::CodeBlock(kind)) => {
                    in_code = true;
                    if let CodeBlockKind::Fenced(language) = kind {
                        // The fence that was meant to close the outer block opens a bare one.
                        if language.is_empty() {
                            this.spilled_fences.extend(spill_start.take().map(|start| start..span.start));
                        }
                        if spill_start.is_none() && has_inner_fence(&source[span.clone()], &language) {
                            spill_start = Some(span.end);
                        }
                        this.fences.push(span);
                    }
                }
                Event::Start(Tag::Heading { level, .. }) => this.add_heading(span, level),
                Event::End(TagEnd::CodeBlock) => in_code = false,
                Event::Start(Tag::HtmlBlock) if depth == 1 => {
                    this.block_comments.extend(leading_comment(source, span))
                }
                // `handlers[name](args.x)` is code that lacks its backticks.
                Event::Start(Tag::Link { .. })
                    if source[..span.start].ends_with(|it: char| it.is_ascii_alphanumeric()) => {}
                Event::Start(Tag::Link { link_type: LinkType::Inline, dest_url, .. }) => {
                    this.links.extend(destination(source, span, "](", &dest_url));
                }
                Event::Start(Tag::Link { dest_url, id, .. }) => {
                    let defined = events
                        .reference_definitions()
                        .get(&id)
                        .map(|it| start + it.span.start..start + it.span.end);
                    this.links.extend(defined.and_then(|span| destination(source, span, "]:", &dest_url)));
                }
                _ => {}
            }
        }
        this.links.sort_by_key(|span| span.start);
        this.links.dedup();
        this
    }

    fn add_heading(&mut self, span: Span, level: HeadingLevel) {
        let previous = self.headings.len().checked_sub(1);
        // A title in the middle of a file begins a document that the section before it quotes.
        let parent = if level == HeadingLevel::H1 {
            previous.filter(|&index| self.headings[index].level != HeadingLevel::H1)
        } else {
            self.chain_from(previous).find(|&index| self.headings[index].level < level)
        };
        self.headings.push(Heading { span, level, parent });
    }

    fn chain_from(&self, first: Option<usize>) -> impl Iterator<Item = usize> {
        const LONGEST: usize = 8;
        std::iter::successors(first, |&index| self.headings[index].parent).take(LONGEST)
    }

    /// The headings of the sections that hold an offset, innermost first, without the file's title.
    pub fn sections_at(&self, offset: usize) -> impl Iterator<Item = &Heading> {
        let nearest = self.headings.partition_point(|heading| heading.span.start <= offset).checked_sub(1);
        let is_title = |index: usize| index == 0 && self.headings[index].level == HeadingLevel::H1;
        self.chain_from(nearest).filter(move |&index| !is_title(index)).map(|index| &self.headings[index])
    }

    pub fn is_fenced_or_inline_code(&self, offset: usize) -> bool {
        covers(&self.code_spans, offset) || covers(&self.fences, offset)
    }
}

/// `spans` are in order and do not overlap.
pub fn covers(spans: &[Span], offset: usize) -> bool {
    spans.get(spans.partition_point(|span| span.end <= offset)).is_some_and(|span| span.start <= offset)
}

/// Whether a block of Markdown holds a line such as "```sh" with as many marks as its own first line.
fn has_inner_fence(block: &str, language: &str) -> bool {
    if !matches!(language, "" | "md" | "markdown" | "mdx" | "text") {
        return false;
    }
    let marks = &block[..block.len() - block.trim_start_matches(['`', '~']).len()];
    let mut after_marks = block.lines().skip(1).filter_map(|line| line.trim_start().strip_prefix(marks));
    !marks.is_empty() && after_marks.any(|rest| rest.starts_with(char::is_alphabetic))
}

fn leading_comment(source: &str, block: Span) -> Option<Span> {
    let text = &source[block.clone()];
    let end = text.find("-->").filter(|_| text.trim_start().starts_with("<!--"))? + "-->".len();
    Some(if text[end..].trim().is_empty() { block } else { block.start..block.start + end })
}

/// None where the destination is written with escapes.
fn destination(source: &str, link: Span, opener: &str, url: &str) -> Option<Span> {
    let after = link.start + memchr::memmem::rfind(source[link.clone()].as_bytes(), opener.as_bytes())?;
    let start = after + text::find(&source[after..link.end], url).filter(|_| !url.is_empty())?;
    Some(start..start + url.len())
}
