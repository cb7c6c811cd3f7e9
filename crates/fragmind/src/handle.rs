//! Handles that notice when what they stood for is gone.
//!
//! A handle's low bits are the index of a slot, and the rest a generation that is never used twice.

use std::convert::Infallible;
use std::sync::atomic::{AtomicU64, Ordering};

use serde::{Deserialize, Serialize};

use crate::{Error, Result};

const SLOT_BITS: u32 = 16;
const MAX_SLOTS: usize = 4096;

static NEXT_GENERATION: AtomicU64 = AtomicU64::new(1);

pub(crate) trait Handle: Copy + Eq {
    /// Errors call the thing by this word.
    const NOUN: &'static str;

    fn of(bits: u64) -> Self;

    fn bits(self) -> u64;

    fn slot(self) -> u16 {
        self.bits() as u16
    }

    fn generation(self) -> u64 {
        self.bits() >> SLOT_BITS
    }
}

macro_rules! handles {
    ($($name:ident = $noun:literal,)*) => {$(
        #[doc = concat!("A handle to one ", $noun, ". Once that is gone, calls with it give [`Error::Stale`].")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(u64);

        impl $name {
            /// Returns the handle as a number, which is never 0.
            pub fn to_bits(self) -> u64 {
                self.0
            }

            /// Makes a handle again from what [`Self::to_bits`] has returned.
            pub fn from_bits(bits: u64) -> Self {
                Self(bits)
            }
        }

        impl Handle for $name {
            const NOUN: &'static str = $noun;

            fn of(bits: u64) -> Self {
                Self(bits)
            }

            fn bits(self) -> u64 {
                self.0
            }
        }
    )*};
}

handles! {
    PlayerId = "player",
    ItemId = "item",
    BarrierId = "barrier",
    ObjectiveId = "objective",
    GeometryId = "geometry",
    LinkId = "link",
    VolumeId = "volume",
    ConcealmentId = "concealment",
}

/// Returns the generation of the next handle that this process makes.
pub(crate) fn next_generation() -> u64 {
    NEXT_GENERATION.load(Ordering::Relaxed)
}

/// Keeps new handles apart from restored ones, which another process has made before `generation`.
pub(crate) fn skip_generations_before(generation: u64) {
    NEXT_GENERATION.fetch_max(generation, Ordering::Relaxed);
}

/// Values by handle. A slot is used again, but no handle is, by any table in the process.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Slots<H, T>(Vec<Option<(H, T)>>);

impl<H, T> Default for Slots<H, T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<H: Handle, T> Slots<H, T> {
    pub fn insert(&mut self, value: T) -> Result<H> {
        Ok(self.insert_at(self.free_slot()?, value))
    }

    pub fn free_slot(&self) -> Result<u16> {
        let slot = self
            .0
            .iter()
            .position(Option::is_none)
            .unwrap_or(self.0.len());
        if slot >= MAX_SLOTS {
            return Err(Error::Invalid(format!(
                "there can be {MAX_SLOTS} {}s at most",
                H::NOUN
            )));
        }
        Ok(slot as u16)
    }

    /// Puts a value in a slot, in place of whatever is there.
    pub fn insert_at(&mut self, slot: u16, value: T) -> H {
        let generation = NEXT_GENERATION.fetch_add(1, Ordering::Relaxed);
        let handle = H::of((generation << SLOT_BITS) | u64::from(slot));
        let index = usize::from(slot);
        if index >= self.0.len() {
            self.0.resize_with(index + 1, || None);
        }
        self.0[index] = Some((handle, value));
        handle
    }

    pub fn get(&self, handle: H) -> Result<&T> {
        match self.0.get(usize::from(handle.slot())) {
            Some(Some((current, value))) if *current == handle => Ok(value),
            _ => Err(Error::Stale(H::NOUN)),
        }
    }

    pub fn get_mut(&mut self, handle: H) -> Result<&mut T> {
        match self.0.get_mut(usize::from(handle.slot())) {
            Some(Some((current, value))) if *current == handle => Ok(value),
            _ => Err(Error::Stale(H::NOUN)),
        }
    }

    pub fn remove(&mut self, handle: H) -> Result<T> {
        let entry = self.0.get_mut(usize::from(handle.slot()));
        let removed = entry.and_then(|entry| entry.take_if(|(current, _)| *current == handle));
        removed.map(|(_, value)| value).ok_or(Error::Stale(H::NOUN))
    }

    /// Returns a table with the same handles, whose values have been converted.
    pub fn map<U>(&self, mut convert: impl FnMut(H, &T) -> U) -> Slots<H, U> {
        let Ok(mapped) = self.try_map(|handle, value| Ok::<U, Infallible>(convert(handle, value)));
        mapped
    }

    pub fn try_map<U, E>(
        &self,
        mut convert: impl FnMut(H, &T) -> Result<U, E>,
    ) -> Result<Slots<H, U>, E> {
        let mut entries = Vec::with_capacity(self.0.len());
        for entry in &self.0 {
            entries.push(match entry {
                Some((handle, value)) => Some((*handle, convert(*handle, value)?)),
                None => None,
            });
        }
        Ok(Slots(entries))
    }

    pub fn handle_in(&self, slot: u16) -> Option<H> {
        self.0
            .get(usize::from(slot))?
            .as_ref()
            .map(|(handle, _)| *handle)
    }

    pub fn value_in_mut(&mut self, slot: u16) -> Option<&mut T> {
        self.0
            .get_mut(usize::from(slot))?
            .as_mut()
            .map(|(_, value)| value)
    }

    /// Lists every slot's value, with `None` for a free one.
    pub fn slots(&self) -> impl Iterator<Item = Option<&T>> + Clone {
        self.0
            .iter()
            .map(|entry| entry.as_ref().map(|(_, value)| value))
    }

    /// Lists every slot's handle, with `None` for a free one.
    pub fn handles(&self) -> impl Iterator<Item = Option<H>> {
        self.0
            .iter()
            .map(|entry| entry.as_ref().map(|(handle, _)| *handle))
    }

    pub fn iter(&self) -> impl Iterator<Item = (H, &T)> + Clone {
        self.0
            .iter()
            .flatten()
            .map(|(handle, value)| (*handle, value))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (H, &mut T)> {
        self.0
            .iter_mut()
            .flatten()
            .map(|(handle, value)| (*handle, value))
    }
}
