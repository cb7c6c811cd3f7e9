//! Interned strings that are never freed, such as the names of behaviours and the reasons for changes.
//!
//! To save a label, give its field `#[serde(with = "label")]`, or `label::optional` for an `Option`.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Deserializer, Serializer};

/// Beyond this many labels, each new one becomes an ellipsis.
const MAX_LABELS: usize = 4096;

/// An interned string. A saved field must use this alias, since Serde would try to borrow a plain `&str`.
pub type Label = &'static str;

/// Returns a label with this text, which is allocated only the first time.
pub fn intern(text: &str) -> Label {
    static KNOWN: Mutex<BTreeSet<Label>> = Mutex::new(BTreeSet::new());

    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    if !known.contains(text) && known.len() < MAX_LABELS {
        known.insert(Box::leak(text.into()));
    }
    known.get(text).copied().unwrap_or("…")
}

pub fn serialize<S: Serializer>(label: &Label, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(label)
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Label, D::Error> {
    <&str>::deserialize(deserializer).map(intern)
}

pub mod optional {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{Label, intern};

    pub fn serialize<S: Serializer>(
        label: &Option<Label>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        label.serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Option<Label>, D::Error> {
        Ok(Option::<&str>::deserialize(deserializer)?.map(intern))
    }
}
