//! When a bot expects an item.

use crate::BrainKind;
use crate::memory::Memory;
use crate::tests::harness::{Harness, hall};

#[test]
fn a_power_up_that_is_missed_by_a_moment_is_not_expected_before_it_can_be_back() {
    let sketch = hall().on_floor("item_quad", [200, 0, 0]);
    let venue = Harness::new(&sketch, BrainKind::default().create()).venue;
    let quad = venue.level.pickups.len() - 1;
    let mut memory = Memory::new(&venue, 0.0);
    memory.note_pickup_taken(&venue, quad, 0.0);
    memory.note_pickup_missing(&venue, quad, 123.0);
    assert_eq!(memory.pickup_expected_at[quad], 240.0);
}
