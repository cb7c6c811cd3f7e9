/// An entity as its file stores it: keys in their order, repeats kept.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entity {
    pub pairs: Vec<(String, String)>,
    /// Where it opens in its text, from 1.
    pub line: usize,
}

impl Entity {
    /// The value of `key`, in any case. Of repeated keys the last counts, as in the games.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.pairs.iter().rfind(|(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, value)| value.trim())
    }

    /// In lower case; empty if there is none.
    pub fn classname(&self) -> String {
        self.get("classname").unwrap_or_default().to_ascii_lowercase()
    }
}
