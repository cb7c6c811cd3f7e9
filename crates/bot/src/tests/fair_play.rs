//! Tests that every brain keeps within a person's limits.

use fragmind_game::limits;
use fragmind_movement::Command;
use fragmind_world::{Angles, Vec3};

use crate::tests::harness::{DT, FOE, Harness, hall};
use crate::{BrainKind, Missile};

fn pinned_bots() -> impl Iterator<Item = Harness> {
    BrainKind::ALL.iter().map(|brain| Harness::new(&hall(), brain.create()).pinned())
}

/// A bot that has been fighting an enemy at 400, 0 for two seconds.
fn duel(brain: BrainKind) -> Harness {
    let mut play = Harness::new(&hall(), brain.create()).pinned();
    play.show(FOE);
    play.run(2.0);
    play
}

#[test]
fn where_a_silent_unseen_enemy_stands_makes_no_difference() {
    let walled = hall().solid([300, -1024, 0], [332, 1024, 512]).on_floor("item_armor_body", [200, 500, 0]);
    for brain in BrainKind::ALL {
        let commands = |x: f32, y: f32| {
            let mut play = Harness::new(&walled, brain.create());
            play.show_at(FOE, x, y);
            play.run(30.0)
        };
        assert!(commands(360.0, 0.0) == commands(1900.0, -900.0));
        assert!(commands(360.0, 0.0) != commands(250.0, 0.0), "one in sight must make a difference");
    }
}

#[test]
fn a_door_that_someone_opens_out_of_earshot_makes_no_difference() {
    let keys = [("targetname", "gate"), ("angle", "-1"), ("wait", "30")];
    let sketch = (hall().solid([1500, -1024, 0], [1532, -64, 512]).solid([1500, 64, 0], [1532, 900, 512]))
        .volume("func_door", [1508, -64, 0], [1524, 64, 512], &keys)
        .volume("trigger_multiple", [1900, -900, 0], [1932, -868, 64], &[("target", "gate")])
        .on_floor("item_armor_body", [1700, 0, 0]);
    for brain in BrainKind::ALL {
        let commands = |is_open: bool, seconds: f32| {
            let mut play = Harness::new(&sketch, brain.create());
            play.machinery.place(&play.venue.level, 0, f32::from(is_open), false);
            play.mind.order(crate::Order::Fetch(0));
            play.run(seconds)
        };
        assert!(commands(true, 0.7) == commands(false, 0.7));
    }
}

#[test]
fn a_sound_does_not_tell_who_made_it() {
    for &brain in BrainKind::ALL {
        let commands = |maker: u16| {
            let mut play = duel(brain);
            play.is_pinned = false;
            play.hide(FOE);
            play.run(1.0);
            play.make_noise(maker, 500.0, 300.0);
            play.run(2.0)
        };
        assert!(commands(FOE) == commands(FOE + 1));
    }
}

#[test]
fn an_enemy_just_outside_the_view_cone_is_not_seen() {
    for brain in BrainKind::ALL {
        let commands = |bearing: Option<f32>| {
            let mut play = Harness::new(&hall(), brain.create()).pinned();
            let mut tick = || {
                if let Some(bearing) = bearing {
                    let place = Angles::level(play.me.body.view.yaw + bearing).heading() * 500.0;
                    play.show_at(FOE, place.x, place.y);
                }
                play.tick()
            };
            (0..80).map(|_| tick()).collect::<Vec<Command>>()
        };
        assert!(commands(Some(limits::VIEW_CONE / 2.0 + 2.0)) == commands(None));
        assert!(commands(Some(limits::VIEW_CONE / 2.0 - 5.0)) != commands(None));
    }
}

#[test]
fn the_first_shot_waits_for_the_reaction_time() {
    for mut play in pinned_bots() {
        play.show(FOE);
        let ticks = play.run(1.0).iter().position(|command| command.attack).unwrap();
        assert!((limits::REACTION - 1e-4..0.5).contains(&(ticks as f32 * DT)), "{ticks}");
    }
}

#[test]
fn a_peek_of_a_tenth_of_a_second_draws_no_shot() {
    for mut play in pinned_bots() {
        ["weapon_railgun", "weapon_rocketlauncher"].iter().for_each(|class| play.give(class));
        play.run(1.0);
        play.show(FOE);
        let mut commands = play.run(0.1);
        play.hide(FOE);
        commands.extend(play.run(2.0));
        assert!(commands.iter().all(|command| !command.attack));
    }
}

#[test]
fn aim_follows_a_move_no_sooner_than_the_tracking_lag() {
    for &brain in BrainKind::ALL {
        let (mut still, mut moved) = (duel(brain), duel(brain));
        moved.show_at(FOE, 400.0, 150.0);
        let ticks = still.run(1.0).iter().zip(moved.run(1.0)).position(|(a, b)| a.view != b.view).unwrap();
        assert!(ticks as f32 * DT >= limits::TRACKING_LAG - 1e-4, "{ticks}");
    }
}

#[test]
fn turning_to_a_noise_behind_is_no_faster_than_the_limit() {
    for mut play in pinned_bots() {
        play.make_noise(FOE, -300.0, 0.0);
        let commands = play.run(0.6);
        let rates = commands.windows(2).map(|pair| pair[0].view.turn_to(pair[1].view).length() / DT);
        assert!((400.0..limits::TURN_RATE + 0.1).contains(&rates.fold(0.0, f32::max)));
        assert!(play.me.body.view.heading().x < -0.95);
    }
}

#[test]
fn a_noise_beyond_earshot_is_not_heard() {
    for brain in BrainKind::ALL {
        let commands = |distance: Option<f32>| {
            let mut play = Harness::new(&hall(), brain.create());
            distance.inspect(|distance| play.make_noise(FOE, -distance, 0.0));
            play.run(2.0)
        };
        assert!(commands(Some(limits::HEARING + 10.0)) == commands(None));
        assert!(commands(Some(limits::HEARING - 10.0)) != commands(None));
    }
}

#[test]
fn a_rocket_is_aimed_ahead_of_a_runner() {
    let mut play = duel(BrainKind::default());
    let game = &play.venue.game;
    let launcher = &game.items[game.item_id("weapon_rocketlauncher").unwrap()];
    play.me.inventory.ammo.fill(0);
    play.me.inventory.take(game, launcher.gives, 10, true);
    for tick in 0..40_u8 {
        play.show_at(FOE, 400.0, (f32::from(tick) - 39.0) * 320.0 * DT);
        play.others[0].velocity = Vec3::Y * 320.0;
        play.tick();
    }
    assert!((10.0..25.0).contains(&play.me.body.view.yaw), "{:?}", play.me.body.view);
}

#[test]
fn a_rocket_that_has_been_seen_is_stepped_away_from() {
    let mut play = duel(BrainKind::default());
    play.is_pinned = false;
    let (weapon, target) = (play.venue.game.weapon_id("rocket").unwrap(), play.me.body.origin);
    for left in (1..=40_u8).rev() {
        let origin = target + Vec3::X * 900.0 * DT * f32::from(left);
        play.missiles = vec![Missile { id: 1, owner: Some(FOE), weapon, origin, velocity: Vec3::X * -900.0 }];
        play.tick();
    }
    assert!(play.me.body.origin.y.abs() > 120.0, "{}", play.me.body.origin);
}
