//! Saving behaviours and brains, whose types are known only while the program runs.
//!
//! Each is saved as the name of its type and its bytes. A new behaviour does not compile until it is
//! in its folder's list: [`brain_behaviours`] for a brain's own, or [`shared_behaviours`].

use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::behaviours;
use crate::behaviours::stack::Behaviour;
use crate::brains::{Brain, BrainKind};

/// A behaviour or a brain that can be turned into bytes.
pub(crate) trait Saved {
    fn type_name(&self) -> &'static str;
    fn to_bytes(&self) -> Vec<u8>;
}

/// The state that a brain's behaviours share. Its type also decides which behaviours can be restored.
pub(crate) trait BrainState {
    /// Returns `None` unless the bytes are those of one of the brain's own behaviours.
    fn restore_behaviour(type_name: &str, bytes: &[u8]) -> Option<Box<dyn Behaviour<Self>>>;
}

/// The layers above a brain share no state, and use only shared behaviours.
impl BrainState for () {
    fn restore_behaviour(_: &str, _: &[u8]) -> Option<Box<dyn Behaviour<Self>>> {
        None
    }
}

pub(crate) fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("plain data always serialises")
}

pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::from_bytes(bytes).ok()
}

/// Implements [`Saved`] for some types.
macro_rules! saved_types {
    ($($type:ty),+) => {$(
        impl $crate::saving::Saved for $type {
            fn type_name(&self) -> &'static str {
                stringify!($type)
            }

            fn to_bytes(&self) -> Vec<u8> {
                $crate::saving::encode(self)
            }
        }
    )+};
}

/// Lists the behaviours of the brain that has this state.
macro_rules! brain_behaviours {
    ($state:ty: $($type:ty),+ $(,)?) => {
        $crate::saving::saved_types!($($type),+);

        impl $crate::saving::BrainState for $state {
            fn restore_behaviour(
                type_name: &str,
                bytes: &[u8],
            ) -> Option<Box<dyn $crate::behaviours::stack::Behaviour<Self>>> {
                match type_name {
                    $(stringify!($type) => Some(Box::new($crate::saving::decode::<$type>(bytes)?)),)+
                    _ => None,
                }
            }
        }
    };
}

/// Lists behaviours that any brain can use, and defines the module's `restore_behaviour` for them.
macro_rules! shared_behaviours {
    ($($type:ty),+ $(,)?) => {
        $crate::saving::saved_types!($($type),+);

        pub(crate) fn restore_behaviour<State>(
            type_name: &str,
            bytes: &[u8],
        ) -> Option<Box<dyn $crate::behaviours::stack::Behaviour<State>>> {
            match type_name {
                $(stringify!($type) => Some(Box::new($crate::saving::decode::<$type>(bytes)?)),)+
                _ => None,
            }
        }
    };
}

pub(crate) use {brain_behaviours, saved_types, shared_behaviours};

impl<State> Serialize for Box<dyn Behaviour<State>> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.type_name(), self.to_bytes()).serialize(serializer)
    }
}

impl<'de, State: BrainState> Deserialize<'de> for Box<dyn Behaviour<State>> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (type_name, bytes) = Deserialize::deserialize(deserializer)?;
        State::restore_behaviour(type_name, bytes)
            .or_else(|| behaviours::restore_behaviour(type_name, bytes))
            .or_else(|| behaviours::tactical::restore_behaviour(type_name, bytes))
            .or_else(|| behaviours::map_script::restore_behaviour(type_name, bytes))
            .ok_or_else(|| D::Error::custom("unknown behaviour"))
    }
}

impl Serialize for Box<dyn Brain> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.kind(), self.to_bytes()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Box<dyn Brain> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (kind, bytes): (BrainKind, &[u8]) = Deserialize::deserialize(deserializer)?;
        kind.restore(bytes)
            .ok_or_else(|| D::Error::custom("damaged brain"))
    }
}
