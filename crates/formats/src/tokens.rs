//! The words of `.map` source and of entity lumps.

use crate::error::Parsed;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Token<'a> {
    Quoted(&'a str),
    Bare(&'a str),
}

#[derive(Clone)]
pub(crate) struct Tokens<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { rest: source, line: 1 }
    }

    /// The line of the last token taken.
    pub fn line(&self) -> usize {
        self.line
    }

    pub fn error(&self, problem: impl std::fmt::Display) -> String {
        format!("line {}: {problem}", self.line)
    }

    pub fn unexpected(&self, wanted: &str, found: Option<Token<'_>>) -> String {
        match found {
            None => self.error(format!("the file ends where {wanted} should follow; it may be cut short")),
            Some(Token::Quoted(word) | Token::Bare(word)) => {
                self.error(format!("expected {wanted}, found `{}`", word.chars().take(40).collect::<String>()))
            }
        }
    }

    pub fn peek(&self) -> Option<Token<'a>> {
        self.clone().next()
    }

    /// Takes the next token if it is `word`.
    pub fn accept(&mut self, word: &str) -> bool {
        let found = matches!(self.peek(), Some(Token::Bare(next)) if next.eq_ignore_ascii_case(word));
        found && self.next().is_some()
    }

    pub fn expect(&mut self, word: &str) -> Parsed<()> {
        match self.next() {
            Some(Token::Bare(next)) if next == word => Ok(()),
            found => Err(self.unexpected(&format!("`{word}`"), found)),
        }
    }

    pub fn number(&mut self) -> Parsed<f32> {
        let token = self.next();
        let number = if let Some(Token::Bare(word)) = token { word.parse::<f32>().ok() } else { None };
        number.filter(|number| number.is_finite()).ok_or_else(|| self.unexpected("a number", token))
    }

    /// Texture names may hold brackets and braces, so only white space ends one.
    pub fn texture(&mut self) -> Parsed<&'a str> {
        self.skip_blanks();
        if !self.rest.is_empty() && !self.rest.starts_with('"') {
            return Ok(self.take(self.rest.find(char::is_whitespace).unwrap_or(self.rest.len())));
        }
        match self.next() {
            Some(Token::Quoted(name)) => Ok(name),
            found => Err(self.unexpected("a texture name", found)),
        }
    }

    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count();
        taken
    }

    fn skip_blanks(&mut self) {
        loop {
            self.take(self.rest.len() - self.rest.trim_start_matches(is_blank).len());
            let closer = match self.rest.as_bytes() {
                [b'/', b'/', ..] | [b';' | b'#', ..] => "\n",
                [b'/', b'*', ..] => "*/",
                _ => return,
            };
            // Some compilers spell `*water` as `#water`, so a hash opens a comment only before a space.
            if self.rest.starts_with('#') && !self.rest[1..].starts_with(is_blank) {
                return;
            }
            self.take(self.rest.find(closer).map_or(self.rest.len(), |at| at + closer.len()));
        }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        self.skip_blanks();
        let is_bracket = |c: char| "{}()[]".contains(c);
        let first = self.rest.chars().next()?;
        if first == '"'
            && let Some(length) = closing_quote(&self.rest[1..])
        {
            return Some(Token::Quoted(&self.take(length + 2)[1..=length]));
        }
        let word_ends = |c: char| is_blank(c) || is_bracket(c);
        let length = if is_bracket(first) { 1 } else { self.rest.find(word_ends).unwrap_or(self.rest.len()) };
        Some(Token::Bare(self.take(length)))
    }
}

fn is_blank(c: char) -> bool {
    c.is_whitespace() || c == '\0' || c == '\u{FEFF}'
}

/// Editors write `\"` for a quote inside a value, but a Windows path may also end in a backslash.
fn closing_quote(text: &str) -> Option<usize> {
    text.match_indices('"').map(|(at, _)| at).find(|&at| {
        let rest_of_line = || text[at + 1..].split('\n').next().unwrap_or_default();
        !text[..at].ends_with('\\') || !rest_of_line().contains('"')
    })
}
