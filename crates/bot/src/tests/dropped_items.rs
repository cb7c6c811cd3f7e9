//! Going for what other players have dropped.

use fragmind_world::{Vec3, flat};

use crate::tests::harness::{Harness, hall};
use crate::{BrainKind, Dropped};

/// Starts a bot that has a far armour to go for, with a rocket launcher dropped at each place.
fn start_among_launchers(places: &[Vec3]) -> Harness {
    let sketch = hall().on_floor("item_armor_body", [1500, 0, 0]);
    let mut harness = Harness::new(&sketch, BrainKind::default().create());
    let item = harness.venue.game.item_id("weapon_rocketlauncher").unwrap();
    for (id, &origin) in (0..).zip(places) {
        harness.dropped.push(Dropped { id, item, origin });
    }
    harness
}

#[test]
fn an_item_that_is_first_seen_in_flight_is_fetched_from_where_it_lands() {
    let landing = Vec3::new(110.0, -90.0, 15.0);
    let mut harness = start_among_launchers(&[Vec3::new(110.0, 90.0, 40.0)]);
    harness.run(0.2);

    harness.dropped[0].origin = landing;

    harness.run_until(2.0, |harness| {
        flat(harness.status.body.origin - landing).length() < 32.0
    });
}

#[test]
fn two_items_that_cannot_be_picked_up_do_not_hold_a_bot_between_them() {
    let places = [Vec3::new(100.0, 30.0, 15.0), Vec3::new(100.0, -30.0, 15.0)];
    let mut harness = start_among_launchers(&places);

    harness.run_until(8.0, |harness| harness.status.inventory.armour > 0);
}
