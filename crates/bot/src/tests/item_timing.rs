//! When a bot expects an item.

use crate::memory::Memory;
use crate::tests::harness::{Harness, hall};
use crate::{BrainKind, Venue};

/// Returns a level with a quad, which respawns after 120 seconds, and the quad's index.
fn hall_with_quad() -> (Venue, usize) {
    let sketch = hall().on_floor("item_quad", [200, 0, 0]);
    let venue = Harness::new(&sketch, BrainKind::default().create()).venue;
    let quad = venue.level.pickups.len() - 1;
    (venue, quad)
}

#[test]
fn a_power_up_that_is_missed_by_a_moment_is_not_expected_before_it_can_be_back() {
    let (venue, quad) = hall_with_quad();
    let mut memory = Memory::new(&venue, 0.0);
    memory.note_pickup_taken(&venue, quad, 0.0);
    memory.note_pickup_missing(&venue, quad, 123.0);
    assert_eq!(memory.pickup_expected_at[quad], 240.0);
}

#[test]
fn a_bot_that_has_had_no_sign_of_a_power_up_looks_again_soon() {
    let (venue, quad) = hall_with_quad();
    let mut memory = Memory::new(&venue, 1000.0);
    memory.note_pickup_missing(&venue, quad, 1070.0);
    assert_eq!(memory.pickup_expected_at[quad], 1105.0);
}
