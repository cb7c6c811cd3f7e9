//! Splits `.map` source, `.vmf` source and entity lumps into tokens.

use crate::error::{Expected, MapSourceError};

/// An error shows this much of an unexpected token.
const MAX_SHOWN_CHARACTERS: usize = 40;
const BYTE_ORDER_MARK: char = '\u{FEFF}';

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Quoted(&'a str),
    Bare(&'a str),
}

#[derive(Clone)]
pub(super) struct Tokens<'a> {
    remaining: &'a str,
    line: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            remaining: text,
            line: 1,
        }
    }

    /// Returns the line of the last token taken.
    pub fn line(&self) -> usize {
        self.line
    }

    /// Makes the error for a token that has just been taken, or for the end of the text.
    pub fn unexpected(&self, expected: Expected, found: Option<Token<'_>>) -> MapSourceError {
        let line = self.line;
        match found {
            None => MapSourceError::UnexpectedEnd { line, expected },
            Some(Token::Quoted(word) | Token::Bare(word)) => {
                let found = word.chars().take(MAX_SHOWN_CHARACTERS).collect();
                MapSourceError::UnexpectedToken {
                    line,
                    expected,
                    found,
                }
            }
        }
    }

    pub fn peek(&self) -> Option<Token<'a>> {
        self.clone().next()
    }

    /// Returns whether the next token is `word`, in any case and without quotes.
    pub fn next_is(&self, word: &str) -> bool {
        matches!(self.peek(), Some(Token::Bare(next)) if next.eq_ignore_ascii_case(word))
    }

    /// Drops the next token.
    pub fn advance(&mut self) {
        self.next();
    }

    pub fn expect(&mut self, bracket: &'static str) -> Result<(), MapSourceError> {
        match self.next() {
            Some(Token::Bare(next)) if next == bracket => Ok(()),
            found => Err(self.unexpected(Expected::Bracket(bracket), found)),
        }
    }

    pub fn number(&mut self) -> Result<f32, MapSourceError> {
        let token = self.next();
        if let Some(Token::Bare(word)) = token
            && let Ok(number) = word.parse::<f32>()
            && number.is_finite()
        {
            return Ok(number);
        }
        Err(self.unexpected(Expected::Number, token))
    }

    /// Takes a number that may be infinite or NaN, in whichever way an editor's C library has
    /// printed that: `-1.#IND`, `1.#INF00`, `nan` or `-nan(ind)`.
    pub fn any_number(&mut self) -> Result<f64, MapSourceError> {
        let token = self.next();
        let Some(Token::Bare(word)) = token else {
            return Err(self.unexpected(Expected::Number, token));
        };
        if word.ends_with("nan") && self.remaining.starts_with('(') {
            self.take_until(is_blank);
        }
        parse_any_number(word).ok_or_else(|| self.unexpected(Expected::Number, token))
    }

    /// Takes the quoted value that follows a key.
    pub fn value(&mut self) -> Result<&'a str, MapSourceError> {
        match self.next() {
            Some(Token::Quoted(value)) => Ok(value),
            found => Err(self.unexpected(Expected::Value, found)),
        }
    }

    /// Takes a texture name. That may hold brackets and braces, so only white space ends it.
    pub fn texture_name(&mut self) -> Result<&'a str, MapSourceError> {
        self.skip_blanks_and_comments();
        if !self.remaining.is_empty() && !self.remaining.starts_with('"') {
            return Ok(self.take_until(char::is_whitespace));
        }
        match self.next() {
            Some(Token::Quoted(name)) => Ok(name),
            found => Err(self.unexpected(Expected::TextureName, found)),
        }
    }

    fn take_bytes(&mut self, length: usize) -> &'a str {
        let (taken, remaining) = self.remaining.split_at(length);
        self.remaining = remaining;
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count();
        taken
    }

    fn take_until(&mut self, is_end: impl Fn(char) -> bool) -> &'a str {
        let length = self.remaining.find(is_end).unwrap_or(self.remaining.len());
        self.take_bytes(length)
    }

    fn skip_blanks_and_comments(&mut self) {
        loop {
            self.take_until(|character| !is_blank(character));
            let comment_end = match self.remaining.as_bytes() {
                [b'/', b'/', ..] | [b';', ..] => "\n",
                // Some compilers spell `*water` as `#water`, so a hash opens a comment only before
                // a space.
                [b'#', ..] if self.remaining[1..].starts_with(is_blank) => "\n",
                [b'/', b'*', ..] => "*/",
                _ => return,
            };
            let length = match self.remaining.find(comment_end) {
                Some(offset) => offset + comment_end.len(),
                None => self.remaining.len(),
            };
            self.take_bytes(length);
        }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        self.skip_blanks_and_comments();
        let first = self.remaining.chars().next()?;
        if first == '"'
            && let Some(length) = find_closing_quote(&self.remaining[1..])
        {
            let with_quotes = self.take_bytes(length + 2);
            return Some(Token::Quoted(&with_quotes[1..=length]));
        }
        if is_bracket(first) {
            return Some(Token::Bare(self.take_bytes(1)));
        }
        Some(Token::Bare(self.take_until(|character| {
            is_blank(character) || is_bracket(character)
        })))
    }
}

pub(super) fn parse_any_number(word: &str) -> Option<f64> {
    let is_special = word.trim_start_matches('-').starts_with("1.#");
    if is_special {
        Some(f64::NAN)
    } else {
        word.parse().ok()
    }
}

fn is_blank(character: char) -> bool {
    character.is_whitespace() || character == '\0' || character == BYTE_ORDER_MARK
}

fn is_bracket(character: char) -> bool {
    matches!(character, '{' | '}' | '(' | ')' | '[' | ']')
}

/// Finds the end of a quoted string. Editors write `\"` for a quote inside a value, but a Windows
/// path may also end in a backslash, so that escapes a quote only if the line has another.
fn find_closing_quote(text: &str) -> Option<usize> {
    let is_escaped = |offset: usize| {
        let rest_of_line = || text[offset + 1..].split('\n').next().unwrap_or_default();
        text[..offset].ends_with('\\') && rest_of_line().contains('"')
    };
    text.match_indices('"')
        .map(|(offset, _)| offset)
        .find(|&offset| !is_escaped(offset))
}
