//! Climbing up and down ladders.

use fragmind_nav::{Goal, LinkKind};
use fragmind_testkit::{MapBuilder, Point};
use fragmind_world::Angles;

use crate::harness::*;

/// Returns a hall with a tower that is too high to drop from unhurt, and a ladder up its west side.
fn tower(game: &'static str) -> MapBuilder {
    let hall = MapBuilder::room([-400, -400, 0], [400, 400, 1024])
        .for_game(game)
        .solid([-64, -64, 0], [64, 64, 640]);
    hall.brush_entity("func_ladder", [-68, -16, 0], [-64, 16, 640], &[])
}

fn assert_climbs_without_slipping(game: &'static str, start: Point, tick_rate: u16) {
    const HEIGHT_ON_TOWER: f32 = 664.0;

    let sketch = tower(game)
        .spawn_point(start)
        .on_floor("item_healthkit", [32, 0, 640]);
    let mut harness = Harness::new(&sketch, tick_rate);
    let mut highest = 0.0_f32;
    while !harness.is_at_pickup(0) {
        harness.tick_towards(Goal::Pickup(0));
        highest = highest.max(harness.origin().z);
        let has_slipped = harness.origin().z < highest.min(HEIGHT_ON_TOWER) - 16.0;
        assert!(
            !has_slipped && harness.time < 7.5,
            "{game} from {start:?} at {tick_rate} ticks"
        );
    }
}

#[test]
fn a_ladder_is_climbed_at_the_first_try_from_eight_directions() {
    for game in ["halflife", "source"] {
        for octant in 0..8_u8 {
            let start = (Angles::level(f32::from(octant) * 45.0).heading() * 256.0)
                .as_ivec3()
                .to_array();
            for tick_rate in TICK_RATES {
                assert_climbs_without_slipping(game, start, tick_rate);
            }
        }
    }
}

#[test]
fn a_ladder_is_climbed_down_by_a_bot_too_weak_for_the_drop() {
    let sketch = tower("halflife")
        .spawn_point([32, 32, 640])
        .on_floor("item_healthkit", [-300, 0, 0]);
    assert_crossed_by(LinkKind::Ladder, &sketch);
    let mut harness = Harness {
        health: 20,
        ..Harness::new(&sketch, 40)
    };
    while harness.origin().z > 30.0 {
        harness.tick_towards(Goal::Pickup(0));
        let body = harness.bodies[0];
        let fall_damage = harness.game.hazards.fall_damage(-body.velocity.z);
        assert!(fall_damage == 0 && harness.time < 8.0, "{body:?}");
    }
}
