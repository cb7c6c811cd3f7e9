use fragmind_testkit::Sketch;

use crate::levels::*;
use crate::walk::*;

#[test]
fn two_who_meet_in_a_narrow_doorway_get_past_each_other() {
    for (width, depth) in [(48, 16), (48, 128), (64, 256), (96, 32)] {
        let both_ways = flat_floor().spawn([448, 0, 0]).on_floor("item_health", [-448, 0, 0]);
        for tick_rate in TICK_RATES {
            let seconds = Walk::new(&with_doorway(both_ways.clone(), width, depth), tick_rate).fetch();
            assert!(seconds < 8.0, "{seconds} s through {width} by {depth} at {tick_rate} ticks");
        }
    }
}

#[test]
fn two_groups_of_four_all_pass_a_door_that_takes_one() {
    let hall = Sketch::room([-512, -256, 0], [512, 256, 256]);
    let walled = hall.solid([-16, -256, 0], [16, -24, 256]).solid([-16, 24, 0], [16, 256, 256]);
    let groups = |sketch: Sketch| {
        let places = [-1, 1].into_iter().flat_map(|side| [-144, -48, 48, 144].map(|y| (side, y)));
        places.fold(sketch, |sketch, (side, y)| {
            sketch.spawn([200 * side, y, 0]).on_floor("item_health", [-440 * side, y, 0])
        })
    };
    let door = walled.clone().volume("func_door", [-8, -24, 0], [8, 24, 112], &[("angle", "-1"), ("speed", "200")]);
    for (sketch, game) in [walled, door].map(groups).iter().flat_map(|sketch| GAMES.map(|game| (sketch, game))) {
        let seconds = TICK_RATES.map(|tick_rate| Walk::new(&sketch.clone().of(game), tick_rate).fetch());
        println!("{game}: {seconds:.1?}");
        assert!(seconds.iter().all(|&seconds| seconds < 15.0), "{game}: {seconds:?}");
    }
}
