//! What the two classes of waypoint entity share in reading and writing their keys.

use fragmind_world::{Entity, Vec3, Waypoint};

/// Returns the keys and values whose keys are not among `known_keys`, so that they can be kept.
pub(super) fn unknown_pairs(entity: &Entity, known_keys: &[&str]) -> Vec<(String, String)> {
    let is_known = |key: &str| {
        known_keys
            .iter()
            .any(|known| known.eq_ignore_ascii_case(key))
    };
    entity
        .pairs
        .iter()
        .filter(|(key, _)| !is_known(key))
        .cloned()
        .collect()
}

pub(super) fn vector_text(vector: Vec3) -> String {
    format!("{} {} {}", vector.x, vector.y, vector.z)
}

/// Collects the keys and values of a waypoint's entity.
pub(super) struct EntityBuilder<'a> {
    point: &'a Waypoint,
    pairs: Vec<(String, String)>,
}

impl<'a> EntityBuilder<'a> {
    /// Starts with the class, and with the point's origin and name.
    pub fn new(class: &str, point: &'a Waypoint) -> Self {
        let mut builder = Self {
            point,
            pairs: Vec::new(),
        };
        builder.add("classname", class);
        builder.add("origin", vector_text(point.origin));
        builder.add("targetname", &point.name);
        builder
    }

    pub fn add(&mut self, key: &str, value: impl ToString) {
        self.pairs.push((key.to_owned(), value.to_string()));
    }

    pub fn add_optional(&mut self, key: &str, value: Option<impl ToString>) {
        if let Some(value) = value {
            self.add(key, value);
        }
    }

    /// Adds the words with spaces between them, unless there are none.
    pub fn add_list(&mut self, key: &str, words: &[String]) {
        if !words.is_empty() {
            self.add(key, words.join(" "));
        }
    }

    /// Ends with the keys that were not understood when the point was read.
    pub fn finish(mut self) -> Entity {
        self.pairs.extend_from_slice(&self.point.other_keys);
        Entity::from_pairs(self.pairs)
    }
}
