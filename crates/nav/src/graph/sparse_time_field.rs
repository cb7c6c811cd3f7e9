//! Travel times to one place from the few areas around it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::centiseconds::Centiseconds;
use crate::ids::{AreaId, NO_AREA};

/// A hash table with open addressing, so that a lookup touches one cache line.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct SparseTimeField {
    slots: Arc<[Slot]>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Slot {
    area: AreaId,
    time: Centiseconds,
}

impl SparseTimeField {
    pub fn new(areas: &[AreaId], time_from: impl Fn(AreaId) -> Centiseconds) -> Self {
        const FREE: Slot = Slot {
            area: NO_AREA,
            time: Centiseconds(0),
        };

        // At least a third of the slots stay free, which keeps probing short and makes it end.
        let mut slots = vec![FREE; areas.len() * 3 / 2 + 1];
        for &area in areas {
            let index = Self::probe(&slots, area);
            slots[index] = Slot {
                area,
                time: time_from(area),
            };
        }
        Self {
            slots: slots.into(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    /// Tells whether every lookup ends, which needs a free slot. A stored table may lack one.
    pub fn is_sound(&self) -> bool {
        self.is_empty() || self.slots.iter().any(|slot| slot.area == NO_AREA)
    }

    #[inline]
    pub fn get(&self, area: AreaId) -> Option<Centiseconds> {
        let slot = self.slots.get(Self::probe(&self.slots, area))?;
        (slot.area == area).then_some(slot.time)
    }

    /// Returns the index of the slot that holds `area`, or else of a free one.
    #[inline]
    fn probe(slots: &[Slot], area: AreaId) -> usize {
        const FIBONACCI_HASH_FACTOR: u32 = 0x9E37_79B9;

        let hash = u64::from(area.wrapping_mul(FIBONACCI_HASH_FACTOR));
        let mut index = ((hash * slots.len() as u64) >> 32) as usize;
        while slots
            .get(index)
            .is_some_and(|slot| slot.area != area && slot.area != NO_AREA)
        {
            index = if index + 1 == slots.len() {
                0
            } else {
                index + 1
            };
        }
        index
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_has_the_times_that_it_was_made_of_and_no_others() {
        let time_from = |area: AreaId| Centiseconds(area as u16 / 7);
        for count in [0, 1, 2, 300] {
            let areas: Vec<AreaId> = (0..count).map(|index| index * 7).collect();
            let field = SparseTimeField::new(&areas, time_from);
            for area in 0..3000 {
                let expected = areas.contains(&area).then(|| time_from(area));
                assert_eq!(field.get(area), expected);
            }
        }
        assert_eq!(SparseTimeField::default().get(0), None);
    }

    #[test]
    fn a_table_without_a_free_slot_is_not_sound() {
        let field = SparseTimeField::new(&[1, 2], |_| Centiseconds(0));
        assert!(field.is_sound());

        let used_slots = field.slots.iter().filter(|slot| slot.area != NO_AREA);
        let full = SparseTimeField {
            slots: used_slots.copied().collect(),
        };
        assert!(!full.is_sound());
    }
}
