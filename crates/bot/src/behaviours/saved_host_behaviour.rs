//! A placeholder that holds the bytes of a host's behaviour after a restore, until the host recreates it.

use fragmind_support::label::{self, Label};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Controls, CustomBehaviour, HostTransition};

#[derive(Serialize, Deserialize)]
struct SavedHostBehaviour {
    #[serde(with = "label")]
    name: Label,
    bytes: Vec<u8>,
}

impl CustomBehaviour for SavedHostBehaviour {
    fn name(&self) -> &'static str {
        self.name
    }

    fn think_delay(&self) -> f32 {
        0.0
    }

    fn enter(&mut self, _: Controls<'_, '_>) {}

    fn update(&mut self, _: Controls<'_, '_>) -> HostTransition {
        HostTransition::Done("the host has not restored this behaviour")
    }

    fn exit(&mut self, _: Controls<'_, '_>) {}

    fn save(&self) -> Vec<u8> {
        self.bytes.clone()
    }
}

impl Serialize for Box<dyn CustomBehaviour> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let saved = SavedHostBehaviour {
            name: self.name(),
            bytes: self.save(),
        };
        saved.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Box<dyn CustomBehaviour> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Box::new(SavedHostBehaviour::deserialize(deserializer)?))
    }
}
