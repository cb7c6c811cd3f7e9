//! Tests that every brain keeps within a person's limits.

use fragmind_game::limits;
use fragmind_world::{Angles, PlayerId, Vec3};

use crate::tests::harness::{ENEMY, Harness, TICK_SECONDS, hall};
use crate::{BrainKind, Missile, Order};

/// Returns a bot of each brain that can turn, but not walk.
fn pinned_bots() -> impl Iterator<Item = Harness> {
    BrainKind::ALL
        .iter()
        .map(|brain| Harness::new(&hall(), brain.create()).pinned())
}

/// Returns a pinned bot that has been fighting an enemy at 400, 0 for two seconds.
fn duel(brain: BrainKind) -> Harness {
    let mut harness = Harness::new(&hall(), brain.create()).pinned();
    harness.show(ENEMY);
    harness.run(2.0);
    harness
}

#[test]
fn where_a_silent_unseen_enemy_stands_makes_no_difference() {
    let walled = hall()
        .solid([300, -1024, 0], [332, 1024, 512])
        .on_floor("item_armor_body", [200, 500, 0]);
    for brain in BrainKind::ALL {
        let commands = |x: f32, y: f32| {
            let mut harness = Harness::new(&walled, brain.create());
            harness.show_at(ENEMY, x, y);
            harness.run(30.0)
        };
        assert!(commands(360.0, 0.0) == commands(1900.0, -900.0));
        assert!(
            commands(360.0, 0.0) != commands(250.0, 0.0),
            "one in sight must make a difference"
        );
    }
}

#[test]
fn a_door_that_someone_opens_out_of_earshot_makes_no_difference() {
    let door_keys = [("targetname", "gate"), ("angle", "-1"), ("wait", "30")];
    let sketch = hall()
        .solid([1500, -1024, 0], [1532, -64, 512])
        .solid([1500, 64, 0], [1532, 900, 512])
        .brush_entity("func_door", [1508, -64, 0], [1524, 64, 512], &door_keys)
        .brush_entity(
            "trigger_multiple",
            [1900, -900, 0],
            [1932, -868, 64],
            &[("target", "gate")],
        )
        .on_floor("item_armor_body", [1700, 0, 0]);
    for brain in BrainKind::ALL {
        let commands = |is_open: bool| {
            let mut harness = Harness::new(&sketch, brain.create());
            harness
                .machinery
                .set_progress(&harness.venue.level, 0, f32::from(is_open), false);
            harness.controller.order(Order::Fetch(0));
            harness.run(0.7)
        };
        assert!(commands(true) == commands(false));
    }
}

#[test]
fn an_unheard_unseen_door_makes_no_difference_to_aim() {
    // The enemy runs towards a door, so that a shut one would cut the lead short. A wall hides it.
    let door_keys = [("targetname", "gate"), ("angle", "-1"), ("wait", "30")];
    let sketch = hall()
        .solid([1400, 24, 0], [1432, 900, 512])
        .brush_entity("func_door", [1480, 32, 0], [1620, 48, 128], &door_keys)
        .brush_entity(
            "trigger_multiple",
            [1900, -900, 0],
            [1932, -868, 64],
            &[("target", "gate")],
        );
    for brain in BrainKind::ALL {
        let commands = |is_open: bool| {
            let mut harness = Harness::new(&sketch, brain.create()).pinned();
            harness
                .machinery
                .set_progress(&harness.venue.level, 0, f32::from(is_open), false);
            harness.show_at(ENEMY, 1550.0, 0.0);
            harness.others[0].velocity = Vec3::Y * 320.0;
            harness.run(2.0)
        };
        assert!(commands(true) == commands(false), "{brain}");
    }
}

#[test]
fn an_enemy_seen_through_an_open_door_out_of_earshot_is_fired_at() {
    let door_keys = [("targetname", "gate"), ("angle", "-1"), ("wait", "30")];
    let sketch = hall()
        .brush_entity("func_door", [1300, -128, 0], [1316, 128, 256], &door_keys)
        .brush_entity(
            "trigger_multiple",
            [1900, -900, 0],
            [1932, -868, 64],
            &[("target", "gate")],
        );
    let mut harness = Harness::new(&sketch, BrainKind::default().create()).pinned();
    harness
        .machinery
        .set_progress(&harness.venue.level, 0, 1.0, false);
    harness.show_at(ENEMY, 1450.0, 0.0);
    assert!(harness.run(2.0).iter().any(|command| command.attack));
}

#[test]
fn a_sound_does_not_tell_who_made_it() {
    for &brain in BrainKind::ALL {
        let commands = |maker: PlayerId| {
            let mut harness = duel(brain);
            harness.is_pinned = false;
            harness.hide(ENEMY);
            harness.run(1.0);
            harness.make_noise(maker, 500.0, 300.0);
            harness.run(2.0)
        };
        assert!(commands(ENEMY) == commands(ENEMY + 1));
    }
}

#[test]
fn an_enemy_just_outside_the_view_cone_is_not_seen() {
    for brain in BrainKind::ALL {
        let commands = |bearing: Option<f32>| {
            let mut harness = Harness::new(&hall(), brain.create()).pinned();
            let mut commands = Vec::new();
            for _ in 0..80 {
                if let Some(bearing) = bearing {
                    let position =
                        Angles::level(harness.status.body.view.yaw + bearing).heading() * 500.0;
                    harness.show_at(ENEMY, position.x, position.y);
                }
                commands.push(harness.tick());
            }
            commands
        };
        assert!(commands(Some(limits::MAX_VIEW_CONE_DEGREES / 2.0 + 2.0)) == commands(None));
        assert!(commands(Some(limits::MAX_VIEW_CONE_DEGREES / 2.0 - 5.0)) != commands(None));
    }
}

#[test]
fn the_first_shot_waits_for_the_reaction_time() {
    for (mut harness, &brain) in pinned_bots().zip(BrainKind::ALL) {
        // A musketeer picks its moment by chance.
        let latest = if brain == BrainKind::Musketeer {
            1.0
        } else {
            0.5
        };
        harness.show(ENEMY);
        let ticks = harness
            .run(1.0)
            .iter()
            .position(|command| command.attack)
            .unwrap();
        let seconds = ticks as f32 * TICK_SECONDS;
        assert!(
            (limits::MIN_REACTION_SECONDS - 1e-4..latest).contains(&seconds),
            "{ticks} ticks, in {}",
            harness.controller.behaviour_name()
        );
    }
}

#[test]
fn a_peek_of_a_tenth_of_a_second_draws_no_shot() {
    for mut harness in pinned_bots() {
        harness.give("weapon_railgun");
        harness.give("weapon_rocketlauncher");
        harness.run(1.0);
        harness.show(ENEMY);
        let mut commands = harness.run(0.1);
        harness.hide(ENEMY);
        commands.extend(harness.run(2.0));
        assert!(commands.iter().all(|command| !command.attack));
    }
}

#[test]
fn aim_follows_a_move_no_sooner_than_the_tracking_lag() {
    for &brain in BrainKind::ALL {
        let mut still = duel(brain);
        let mut moved = duel(brain);
        moved.show_at(ENEMY, 400.0, 150.0);
        let ticks = still
            .run(1.0)
            .iter()
            .zip(moved.run(1.0))
            .position(|(a, b)| a.view != b.view)
            .unwrap();
        assert!(
            ticks as f32 * TICK_SECONDS >= limits::MIN_TRACKING_LAG_SECONDS - 1e-4,
            "{ticks}"
        );
    }
}

#[test]
fn turning_to_a_noise_behind_is_no_faster_than_the_limit() {
    for mut harness in pinned_bots() {
        harness.make_noise(ENEMY, -300.0, 0.0);
        let commands = harness.run(0.6);
        let rates = commands
            .windows(2)
            .map(|pair| pair[0].view.turn_to(pair[1].view).length() / TICK_SECONDS);
        let max_rate = rates.fold(0.0, f32::max);
        assert!((400.0..limits::MAX_TURN_DEGREES_PER_SECOND + 0.1).contains(&max_rate));
        assert!(harness.status.body.view.heading().x < -0.95);
    }
}

#[test]
fn a_noise_beyond_earshot_is_not_heard() {
    for brain in BrainKind::ALL {
        let commands = |distance: Option<f32>| {
            let mut harness = Harness::new(&hall(), brain.create());
            if let Some(distance) = distance {
                harness.make_noise(ENEMY, -distance, 0.0);
            }
            harness.run(2.0)
        };
        assert!(commands(Some(limits::MAX_HEARING_DISTANCE + 10.0)) == commands(None));
        assert!(commands(Some(limits::MAX_HEARING_DISTANCE - 10.0)) != commands(None));
    }
}

#[test]
fn a_rocket_is_aimed_ahead_of_a_runner() {
    let mut harness = duel(BrainKind::default());
    let game = &harness.venue.game;
    let launcher = &game.items[game.item_id("weapon_rocketlauncher").unwrap()];
    harness.status.inventory.ammo.fill(0);
    harness
        .status
        .inventory
        .pick_up(game, launcher.gives, 10, true);
    // The enemy runs across the view, and is straight ahead in the last tick.
    let running_speed = 320.0;
    for tick in 0..40_u8 {
        harness.show_at(
            ENEMY,
            400.0,
            (f32::from(tick) - 39.0) * running_speed * TICK_SECONDS,
        );
        harness.others[0].velocity = Vec3::Y * running_speed;
        harness.tick();
    }
    assert!(
        (6.0..25.0).contains(&harness.status.body.view.yaw),
        "{:?}",
        harness.status.body.view
    );
}

#[test]
fn a_rocket_that_has_been_seen_is_stepped_away_from() {
    let mut harness = duel(BrainKind::default());
    harness.is_pinned = false;
    let weapon = harness.venue.game.weapon_id("rocket").unwrap();
    let target = harness.status.body.origin;
    let rocket_speed = 900.0;
    for ticks_left in (1..=40_u8).rev() {
        let origin = target + Vec3::X * rocket_speed * TICK_SECONDS * f32::from(ticks_left);
        harness.missiles = vec![Missile {
            id: 1,
            owner: Some(ENEMY),
            weapon,
            origin,
            velocity: Vec3::X * -rocket_speed,
        }];
        harness.tick();
    }
    assert!(
        harness.status.body.origin.y.abs() > 120.0,
        "{}",
        harness.status.body.origin
    );
}
