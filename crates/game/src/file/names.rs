//! Turns the names in a game file into indices.

use super::error::GameFileProblem;

/// The names that a file defines for one kind of thing, in order.
pub(super) struct Names {
    kind: &'static str,
    names: Vec<String>,
}

impl Names {
    /// `kind`, such as "ammunition", is what the error for an undefined name calls them.
    pub fn new<'a>(kind: &'static str, names: impl Iterator<Item = &'a String>) -> Self {
        Self {
            kind,
            names: names.cloned().collect(),
        }
    }

    pub fn index_of(&self, name: &str) -> Result<usize, GameFileProblem> {
        self.names
            .iter()
            .position(|known| known == name)
            .ok_or_else(|| GameFileProblem::UndefinedName {
                kind: self.kind,
                name: name.to_owned(),
                known: self.names.clone(),
            })
    }
}
