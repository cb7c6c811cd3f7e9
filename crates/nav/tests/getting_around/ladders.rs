use fragmind_nav::{Goal, LinkKind};
use fragmind_testkit::Sketch;
use fragmind_world::Angles;

use crate::walk::*;

/// A tower in the middle of a hall, too high to drop from unhurt, with a ladder up its west side.
fn tower(game: &'static str) -> Sketch {
    let hall = Sketch::room([-400, -400, 0], [400, 400, 1024]).of(game).solid([-64, -64, 0], [64, 64, 640]);
    hall.volume("func_ladder", [-68, -16, 0], [-64, 16, 640], &[])
}

#[test]
fn a_ladder_is_climbed_at_the_first_try_from_eight_directions() {
    for (game, octant) in ["halflife", "source"].into_iter().flat_map(|game| (0..8_u8).map(move |at| (game, at))) {
        let start = (Angles::level(f32::from(octant) * 45.0).heading() * 256.0).as_ivec3().to_array();
        let sketch = tower(game).spawn(start).on_floor("item_healthkit", [32, 0, 640]);
        for tick_rate in TICK_RATES {
            let (mut walk, mut highest) = (Walk::new(&sketch, tick_rate), 0.0_f32);
            while !walk.game.pickups.touches(walk.bodies[0].origin, walk.level.pickups[0].origin) {
                walk.tick(|_, legs, around| legs.travel(around, Goal::Pickup(0)));
                highest = highest.max(walk.bodies[0].origin.z);
                let has_slipped = walk.bodies[0].origin.z < highest.min(664.0) - 16.0;
                assert!(!has_slipped && walk.time < 7.5, "{game} from {start:?} at {tick_rate} ticks");
            }
        }
    }
}

#[test]
fn a_ladder_is_climbed_down_by_a_bot_too_weak_for_the_drop() {
    let sketch = tower("halflife").spawn([32, 32, 640]).on_floor("item_healthkit", [-300, 0, 0]);
    is_crossed_by(LinkKind::Ladder, &sketch);
    let mut walk = Walk { health: 20, ..Walk::new(&sketch, 40) };
    while walk.bodies[0].origin.z > 30.0 {
        walk.tick(|_, legs, around| legs.travel(around, Goal::Pickup(0)));
        assert!(
            walk.game.hazards.fall_damage(-walk.bodies[0].velocity.z) == 0 && walk.time < 8.0,
            "{:?}",
            walk.bodies[0]
        );
    }
}
