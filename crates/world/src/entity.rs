//! A map's entities as lists of keys and values.

/// An entity as its file stores it. Its keys keep their order, and repeats are kept.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entity {
    /// Each pair is a key and its value.
    pub pairs: Vec<(String, String)>,
    /// The entity opens on this line of its text, counted from 1.
    pub line: usize,
    /// Each pair's line is listed here, if the entity has been read from a text.
    pub pair_lines: Vec<usize>,
}

impl Entity {
    /// Creates an entity that does not come from a text, and so has no line numbers.
    pub fn from_pairs(pairs: Vec<(String, String)>) -> Self {
        Self {
            pairs,
            ..Self::default()
        }
    }

    pub fn push(&mut self, key: &str, value: &str, line: usize) {
        self.pairs.push((key.trim().to_owned(), value.to_owned()));
        self.pair_lines.push(line);
    }

    /// Gives `key` a value, and adds the key if the entity lacks it.
    pub fn set(&mut self, key: &str, value: &str) {
        match self.index_of(key) {
            Some(index) => value.clone_into(&mut self.pairs[index].1),
            None => self.pairs.push((key.to_owned(), value.to_owned())),
        }
    }

    /// Returns the value of `key`, in any case. Of repeated keys the last counts, as in the games.
    pub fn get(&self, key: &str) -> Option<&str> {
        let (_, value) = &self.pairs[self.index_of(key)?];
        Some(value.trim())
    }

    /// Returns the class name in lower case, or an empty string if there is none.
    pub fn classname(&self) -> String {
        self.get("classname")
            .unwrap_or_default()
            .to_ascii_lowercase()
    }

    /// Returns the line of the pair at `index`, or else the entity's own line.
    pub fn line_at(&self, index: usize) -> usize {
        self.pair_lines.get(index).copied().unwrap_or(self.line)
    }

    /// Returns the line of the pair that [`Self::get`] reads, or else the entity's own line.
    pub fn line_of(&self, key: &str) -> usize {
        self.index_of(key)
            .map_or(self.line, |index| self.line_at(index))
    }

    fn index_of(&self, key: &str) -> Option<usize> {
        self.pairs
            .iter()
            .rposition(|(name, _)| name.eq_ignore_ascii_case(key))
    }
}
