//! Where a bot looks, and how soon it notices an enemy.

use fragmind_game::Skill;
use fragmind_testkit::MapBuilder;
use fragmind_world::{Angles, Team, Vec3};

use crate::tests::harness::{ENEMY, Harness, hall};
use crate::{BrainKind, Order};

const UNITS_PER_METRE: f32 = 39.37;

/// How an enemy shows.
#[derive(Clone, Copy)]
struct Figure {
    metres: f32,
    bearing: f32,
    is_crouched: bool,
    speed: f32,
}

const PLAIN: Figure = Figure {
    metres: 10.0,
    bearing: 0.0,
    is_crouched: false,
    speed: 320.0,
};

fn seconds_to_notice(harness: Harness, figure: Figure) -> (f64, Harness) {
    let mut harness = harness.with_skill(BrainKind::default().create(), Skill::EASY);
    let seconds = harness.run_until(30.0, |harness| {
        // The view is held still, so that the figure stays in the same part of it.
        harness.status.body.view = Angles::default();
        let place = Angles::level(figure.bearing).heading() * figure.metres * UNITS_PER_METRE;
        harness.show_at(ENEMY, place.x, place.y);
        harness.others[0].crouched = figure.is_crouched;
        harness.others[0].velocity = Vec3::Y * figure.speed;
        harness.controller.target().is_some()
    });
    (seconds, harness)
}

#[test]
fn what_is_far_small_still_or_at_the_edge_of_the_view_takes_longer_to_notice() {
    let field = MapBuilder::room([-64, -64, 0], [10400, 400, 256]).spawn_point([0, 0, 0]);
    let far = Figure {
        metres: 260.0,
        ..PLAIN
    };
    let small = Figure {
        is_crouched: true,
        ..far
    };
    let still = Figure {
        speed: 0.0,
        ..small
    };
    let at_edge = Figure {
        bearing: 38.0,
        ..PLAIN
    };

    let mut harness = Harness::new(&field, BrainKind::default().create()).pinned();
    let mut times = Vec::new();
    for figure in [PLAIN, at_edge, far, small, still] {
        let seconds;
        (seconds, harness) = seconds_to_notice(harness, figure);
        times.push(seconds);
    }
    assert!(times[0] < 0.5, "{times:?}");
    assert!(
        times.windows(2).all(|pair| pair[1] > pair[0] + 0.1),
        "{times:?}"
    );
    assert!(times[4] > 5.0, "{times:?}");
}

fn sent_to_armour(sketch: &MapBuilder) -> Harness {
    let mut harness = Harness::new(sketch, BrainKind::default().create());
    harness.controller.order(Order::Fetch(0));
    harness
}

#[test]
fn a_bot_looks_along_its_route_and_a_little_down() {
    let mut harness = sent_to_armour(&hall().on_floor("item_armor_body", [-1900, 0, 0]));
    harness.run(2.0);
    let view = harness.status.body.view;
    assert!(view.heading().x < -0.95, "{view:?}");
    assert!((2.0..14.0).contains(&view.pitch), "{view:?}");
}

#[test]
fn a_bot_turns_to_a_corner_before_it_rounds_it() {
    let bend = MapBuilder::room([-64, -64, 0], [1088, 1024, 256])
        .solid([-64, 64, 0], [960, 1024, 256])
        .spawn_point([0, 0, 0])
        .on_floor("item_armor_body", [1024, 960, 0]);
    let mut harness = sent_to_armour(&bend);
    harness.run_until(5.0, |harness| harness.status.body.origin.x > 950.0);
    assert!(harness.status.body.velocity.x > 250.0);
    assert!(
        harness.status.body.view.heading().y > 0.5,
        "{:?}",
        harness.status.body.view
    );
}

#[test]
fn a_bot_glances_at_a_major_item_that_it_passes() {
    let widest_glance = |beside: &str| {
        let sketch = hall()
            .on_floor("item_armor_body", [2000, 0, 0])
            .on_floor(beside, [1500, 450, 0]);
        let commands = sent_to_armour(&sketch).run(5.5);
        commands
            .iter()
            .map(|command| command.view.heading().y)
            .fold(0.0, f32::max)
    };
    // Hopping swings the view a little to each side.
    let without_glance = widest_glance("item_health_small");
    assert!(without_glance < 0.45, "{without_glance}");
    assert!(widest_glance("item_health_mega") > 0.6);
}

#[test]
fn among_many_players_a_bot_that_watches_one_enemy_still_sees_each_other_one_come() {
    const PLAYER_COUNT: u16 = 16;

    for newcomer in ENEMY + 1..PLAYER_COUNT {
        let mut harness = Harness::new(&hall(), BrainKind::default().create()).pinned();
        for id in ENEMY..PLAYER_COUNT {
            harness.show_at(id, -300.0, 0.0);
        }
        harness.show_at(ENEMY, 300.0, 0.0);
        harness.status.body.view = Angles::default();
        harness.run_until(1.0, |harness| harness.controller.target() == Some(ENEMY));

        harness.show_at(newcomer, 400.0, 40.0);
        let seconds = harness.run_until(1.0, |harness| {
            let contacts = harness.controller.debug_state(&harness.venue).contacts;
            contacts.iter().any(|contact| contact.player == newcomer)
        });

        assert!(seconds < 0.26, "player {newcomer} after {seconds} s");
    }
}

#[test]
fn in_a_crowd_nearer_teammates_do_not_keep_a_bot_from_noticing_an_enemy() {
    let mut harness = Harness::new(&hall(), BrainKind::default().create()).pinned();
    harness.status.team = Some(Team::Red);
    for id in ENEMY + 1..80 {
        let x = if id < 12 { 100.0 } else { -2000.0 };
        harness.show_at(id, x + f32::from(id), 10.0);
    }
    for teammate in &mut harness.others {
        teammate.team = Some(Team::Red);
    }
    harness.show_at(ENEMY, 300.0, 0.0);

    let seconds = harness.run_until(2.0, |harness| {
        harness.status.body.view = Angles::default();
        harness.controller.target() == Some(ENEMY)
    });

    assert!(seconds < 1.0, "{seconds}");
}
