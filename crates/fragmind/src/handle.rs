//! Handles that notice when what they stood for is gone.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::{Error, Result};

const SLOT_BITS: u32 = 16;

pub(crate) trait Handle: Copy {
    const NAME: &'static str;
    fn of(bits: u64) -> Self;
    fn bits(self) -> u64;

    fn slot(self) -> usize {
        (self.bits() % (1 << SLOT_BITS)) as usize
    }
}

macro_rules! handles {
    ($($name:ident = $noun:literal,)*) => {$(
        #[doc = concat!("Stands for one ", $noun, ". Once that is gone, calls with it give [`Error::Stale`].")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u64);

        impl $name {
            /// As a number, which is never 0.
            pub fn to_bits(self) -> u64 {
                self.0
            }

            /// The reverse of [`Self::to_bits`].
            pub fn from_bits(bits: u64) -> Self {
                Self(bits)
            }
        }

        impl Handle for $name {
            const NAME: &'static str = $noun;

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
}

/// Values by handle. A slot is used again, but no handle is, by any table in the process.
pub(crate) struct Slots<H, T>(Vec<Option<(H, T)>>);

impl<H, T> Default for Slots<H, T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<H: Handle, T> Slots<H, T> {
    const MOST: usize = 4096;

    pub fn insert(&mut self, value: T) -> Result<H> {
        Ok(self.insert_at(self.free_slot()?, value))
    }

    pub fn free_slot(&self) -> Result<usize> {
        let slot = self.0.iter().position(Option::is_none).unwrap_or(self.0.len());
        if slot >= Self::MOST {
            return Err(Error::Invalid(format!("there can be {} {}s at most", Self::MOST, H::NAME)));
        }
        Ok(slot)
    }

    /// In place of whatever is there.
    pub fn insert_at(&mut self, slot: usize, value: T) -> H {
        static GENERATION: AtomicU64 = AtomicU64::new(1);
        self.0.resize_with(self.0.len().max(slot + 1), || None);
        let handle = H::of(GENERATION.fetch_add(1, Ordering::Relaxed) << SLOT_BITS | slot as u64);
        self.0[slot].insert((handle, value)).0
    }

    pub fn at_mut(&mut self, slot: usize) -> Option<&mut T> {
        self.0.get_mut(slot)?.as_mut().map(|(_, value)| value)
    }

    pub fn get(&self, handle: H) -> Result<&T> {
        self.at(handle.slot())
            .filter(|(own, _)| own.bits() == handle.bits())
            .map(|(_, value)| value)
            .ok_or(Error::Stale(H::NAME))
    }

    pub fn get_mut(&mut self, handle: H) -> Result<&mut T> {
        let entry = self.0.get_mut(handle.slot()).and_then(Option::as_mut);
        entry.filter(|(own, _)| own.bits() == handle.bits()).map(|(_, value)| value).ok_or(Error::Stale(H::NAME))
    }

    pub fn remove(&mut self, handle: H) -> Result<T> {
        self.get(handle)?;
        self.0[handle.slot()].take().map(|(_, value)| value).ok_or(Error::Stale(H::NAME))
    }

    pub fn at(&self, slot: usize) -> Option<(H, &T)> {
        self.0.get(slot)?.as_ref().map(|(handle, value)| (*handle, value))
    }

    /// The free ones too.
    pub fn slots(&self) -> impl Iterator<Item = Option<&T>> + Clone {
        self.0.iter().map(|entry| entry.as_ref().map(|(_, value)| value))
    }

    pub fn iter(&self) -> impl Iterator<Item = (H, &T)> + Clone {
        self.0.iter().flatten().map(|(handle, value)| (*handle, value))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (H, &mut T)> {
        self.0.iter_mut().flatten().map(|(handle, value)| (*handle, value))
    }
}
