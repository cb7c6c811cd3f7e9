/// An entity as its file stores it: keys in their order, repeats kept.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entity {
    pub pairs: Vec<(String, String)>,
    /// Where it opens in its text, from 1.
    pub line: usize,
    /// The line of each pair, if it has been read from a text.
    pub pair_lines: Vec<usize>,
}

impl Entity {
    /// One that is from no text.
    pub fn of(pairs: Vec<(String, String)>) -> Self {
        Self { pairs, ..Self::default() }
    }

    pub fn push(&mut self, key: &str, value: &str, line: usize) {
        self.pairs.push((key.trim().to_owned(), value.to_owned()));
        self.pair_lines.push(line);
    }

    /// Of the pair with this index.
    pub fn line_at(&self, pair: usize) -> usize {
        self.pair_lines.get(pair).copied().unwrap_or(self.line)
    }

    /// Of the pair that [`Self::get`] takes.
    pub fn line_of(&self, key: &str) -> usize {
        self.pairs.iter().rposition(|(name, _)| name.eq_ignore_ascii_case(key)).map_or(self.line, |at| self.line_at(at))
    }
    /// The value of `key`, in any case. Of repeated keys the last counts, as in the games.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.pairs.iter().rfind(|(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, value)| value.trim())
    }

    /// In lower case; empty if there is none.
    pub fn classname(&self) -> String {
        self.get("classname").unwrap_or_default().to_ascii_lowercase()
    }
}
