//! A bot says that it has arrived only where it has, and shares a place with others.

use fragmind::*;

use crate::harness::*;

#[test]
fn a_bot_under_a_roof_that_it_cannot_get_onto_has_not_arrived() {
    let roof = cuboid([4.0, 7.8, -3.0], [10.0, 8.0, 3.0]);
    for triangles in [floor(), [floor(), roof].concat()] {
        let mut host = Host::new(triangles, WEST);
        host.set_off_for([8.0, 8.0, 0.0]);
        let progress = host.finish_journey();
        assert!(
            matches!(progress, Progress::AsNearAsPossible | Progress::NoRoute),
            "{progress:?}"
        );
    }
}

#[test]
fn bots_that_are_sent_to_one_place_spread_out_around_it() {
    let venue = Venue::build(&game(), &level(floor(), WEST)).unwrap();
    let mut bots = Bots::new(&venue, 1);
    let place = [4.0, 0.0, 0.0];
    let mut players = Vec::new();
    for z in -4..4_i8 {
        let id = bots.add_bot(Skill::Expert).unwrap();
        bots.set_team(id, Some(Team::Red)).unwrap();
        bots.order(id, Order::Guard(place)).unwrap();
        players.push((id, PlayerState::new([-8.0, 0.0, z.into()], 100)));
    }
    for _ in 0..600 {
        for (id, state) in &players {
            bots.update(*id, state).unwrap();
        }
        bots.think(TICK_SECONDS).unwrap();
        for (id, state) in &mut players {
            bots.move_bot(*id, state).unwrap();
        }
    }
    for (index, (_, state)) in players.iter().enumerate() {
        assert!(distance(state.position, place) < 4.0, "{state:?}");
        assert!(distance(state.velocity, [0.0; 3]) < 0.5, "{state:?}");
        for (_, other) in &players[..index] {
            assert!(
                distance(state.position, other.position) > 0.7,
                "{state:?} {other:?}"
            );
        }
    }
}

#[test]
fn a_bot_beside_a_sealed_box_or_a_ledge_has_not_arrived() {
    let sealed_box = cuboid([2.0, 0.0, -0.3], [2.6, 3.0, 0.3]);
    let ledge = cuboid([2.0, 0.0, -3.0], [6.0, 1.7, 3.0]);
    for (obstacle, place) in [(sealed_box, [2.2, 0.0, 0.0]), (ledge, [2.2, 1.7, 0.0])] {
        let mut host = Host::new([floor(), obstacle].concat(), [-4.0, 0.0, 0.0]);
        host.set_off_for(place);
        assert_ne!(host.finish_journey(), Progress::Arrived, "{place:?}");
    }
}
