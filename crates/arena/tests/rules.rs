//! The arena's rules against OpenArena's figures, with players whom the tests command.

mod support;

use fragmind::native::{BotSpec, Mode, Team, Vec3};
use fragmind_arena::{DamageCause, Event, Limits, Match, ObjectiveAction};
use fragmind_bot::BrainKind;
use fragmind_game::{Holdable, Powerup, Skill};
use fragmind_testkit::MapBuilder;
use support::{
    Death, STANDING_Z, TICK_SECONDS, deathmatch, drain_deaths, fire, healths, new_arena, run,
    shooting_range, start_match, venue,
};

#[test]
fn a_rail_goes_through_two_players_and_scores_twice() {
    let mut state = deathmatch(&shooting_range());
    fire(&mut state, "railgun", 0.0, TICK_SECONDS);
    assert_eq!(healths(&state), [100, 0, 0]);
    assert_eq!(state.players[0].stats.score, 2);
}

#[test]
fn weapons_fire_at_their_rates() {
    for (weapon, shots) in [
        ("lightning", 60),
        ("plasma", 30),
        ("chaingun", 100),
        ("rocket", 4),
        ("railgun", 2),
    ] {
        let mut state = deathmatch(&shooting_range());
        fire(&mut state, weapon, -45.0, 3.0);
        let game = &state.playfield().game;
        let shots_left = state.players[0]
            .inventory
            .shots_left(game, game.weapon_id(weapon).unwrap());
        assert_eq!(100 - shots_left, shots, "{weapon}");
    }
}

#[test]
fn a_rocket_at_ones_feet_costs_33_armour_and_17_health_and_throws_one_up() {
    let mut state = deathmatch(&shooting_range());
    state.players[0].inventory.armour = 100;
    fire(&mut state, "rocket", 90.0, TICK_SECONDS);
    assert_eq!(state.players[0].inventory.armour, 67);
    assert_eq!(state.players[0].inventory.health, 83);
    assert!((state.bodies[0].velocity.z - 500.0).abs() < 5.0);
}

#[test]
fn a_rocket_takes_its_time_and_a_wall_shields_from_its_splash() {
    let mut open = deathmatch(&shooting_range());
    fire(&mut open, "rocket", 0.0, 0.3);
    assert_eq!(healths(&open)[1], 100);
    run(&mut open, 0.15);
    assert_eq!(healths(&open)[1], 0);

    let mut walled = deathmatch(&shooting_range().solid([360, -512, 0], [368, 512, 1024]));
    fire(&mut walled, "rocket", 0.0, 0.6);
    assert_eq!(healths(&walled)[1], 100);
}

#[test]
fn a_grenade_bounces_and_bursts_on_its_fuse() {
    let mut state =
        deathmatch(&MapBuilder::room([-64, -64, 0], [64, 64, 128]).spawn_point([0, 0, 0]));
    fire(&mut state, "grenade", 60.0, TICK_SECONDS);
    run(&mut state, 2.4);
    assert_eq!(healths(&state), [100]);
    run(&mut state, 0.2);
    assert!(healths(&state)[0] < 90);
}

#[test]
fn quad_triples_damage_and_the_suit_halves_it() {
    let mut state = deathmatch(&shooting_range());
    state.players[0].inventory.powerups[Powerup::Quad as usize] = 30.0;
    fire(&mut state, "lightning", 0.0, TICK_SECONDS);
    assert_eq!(healths(&state)[1], 76);
    state.players[1].inventory.powerups[Powerup::Suit as usize] = 30.0;
    fire(&mut state, "lightning", 0.0, TICK_SECONDS);
    assert_eq!(healths(&state)[1], 64);
}

#[test]
fn an_item_returns_after_its_respawn_time_and_excess_armour_wears_off() {
    let mut state = deathmatch(&shooting_range().on_floor("item_armor_body", [0, 0, 0]));
    run(&mut state, 23.9);
    assert_eq!(state.players[0].inventory.armour, 100);
    run(&mut state, 10.6);
    assert_eq!(state.players[0].inventory.armour, 190);
    assert_eq!(state.players[0].stats.pickups, 2);
}

#[test]
fn a_power_up_first_appears_between_30_and_60_seconds() {
    let mut state = deathmatch(&shooting_range().on_floor("item_quad", [0, 0, 0]));
    while !state.players[0].inventory.has_powerup(Powerup::Quad) && state.time() < 99.0 {
        state.step(TICK_SECONDS);
    }
    assert!((30.0..=60.1).contains(&state.time()));
}

#[test]
fn a_long_fall_hurts() {
    for (height, health) in [(200.0, 100), (300.0, 95), (500.0, 90)] {
        let mut state = deathmatch(&shooting_range());
        state.bodies[0].origin.z += height;
        run(&mut state, 2.0);
        assert_eq!(healths(&state)[0], health);
    }
}

#[test]
fn each_hazard_kills_and_costs_a_point() {
    let min = [-400, -400, 0];
    let max = [-200, -200, 200];
    let in_hazard = Vec3::new(-300.0, -300.0, 25.0);
    let outside_room = Vec3::new(-900.0, -900.0, 25.0);
    let crusher = [
        ("angle", "-2"),
        ("spawnflags", "4"),
        ("dmg", "50"),
        ("lip", "-100"),
    ];
    for (sketch, origin, cause) in [
        (
            shooting_range().textured_box("liquids/lava", min, max),
            in_hazard,
            DamageCause::Lava,
        ),
        (
            shooting_range().textured_box("liquids/slime", min, max),
            in_hazard,
            DamageCause::Slime,
        ),
        (
            shooting_range().textured_box("liquids/water", min, max),
            in_hazard,
            DamageCause::Drowning,
        ),
        (
            shooting_range().brush_entity("trigger_hurt", min, max, &[]),
            in_hazard,
            DamageCause::Trigger,
        ),
        (
            shooting_range().brush_entity(
                "func_door",
                [-400, -400, 100],
                [-200, -200, 116],
                &crusher,
            ),
            in_hazard,
            DamageCause::Crush,
        ),
        (shooting_range(), outside_room, DamageCause::Void),
    ] {
        let mut state = deathmatch(&sketch);
        state.bodies[0].origin = origin;
        run(&mut state, 22.0);
        assert_eq!(
            drain_deaths(&mut state),
            [Death {
                killer: None,
                victim: 0,
                cause
            }]
        );
        assert_eq!(state.players[0].stats.score, -1);
        assert_eq!(state.players[0].stats.self_deaths, 1);
    }
}

#[test]
fn the_dead_come_back_by_firing_but_not_at_once() {
    let mut state = deathmatch(&shooting_range());
    fire(&mut state, "railgun", 0.0, TICK_SECONDS);
    state.players[1].command.attack = true;
    run(&mut state, 1.6);
    assert!(!state.is_alive(1));
    run(&mut state, 0.2);
    assert_eq!(healths(&state)[1], 125);
    assert!(!state.is_alive(2));
}

#[test]
fn a_newcomer_waits_for_a_free_spawn_point() {
    let mut state = deathmatch(&shooting_range());
    let late = state.join("late", None, None);
    run(&mut state, 1.0);
    assert!(!state.is_alive(late));
    state.bodies[0].origin.y = 200.0;
    run(&mut state, 0.1);
    assert!(state.is_alive(late));
    assert_eq!(drain_deaths(&mut state), []);
}

#[test]
fn whoever_stands_at_a_teleporters_exit_dies() {
    let sketch = shooting_range()
        .brush_entity(
            "trigger_teleport",
            [0, 200, 0],
            [64, 264, 96],
            &[("target", "exit")],
        )
        .point_entity(
            "misc_teleporter_dest",
            [400, 0, 24],
            &[("targetname", "exit")],
        );
    let mut state = deathmatch(&sketch);
    state.bodies[0].origin.y = 230.0;
    run(&mut state, 0.1);
    assert_eq!(
        drain_deaths(&mut state),
        [Death {
            killer: Some(0),
            victim: 1,
            cause: DamageCause::Telefrag
        }]
    );
}

#[test]
fn a_push_into_the_void_is_the_pushers_frag_and_still_a_death_by_the_world() {
    let mut state = deathmatch(&shooting_range());
    fire(&mut state, "lightning", 0.0, TICK_SECONDS);
    state.bodies[1].origin.x = -900.0;
    run(&mut state, 2.0);
    let pusher = state.players[0].stats;
    let victim = state.players[1].stats;
    assert_eq!(pusher.score, 1);
    assert_eq!(victim.score, 0);
    assert_eq!(victim.self_deaths, 1);
}

#[test]
fn the_dead_drop_their_power_ups() {
    let mut state = deathmatch(&shooting_range());
    state.players[1].inventory.powerups[Powerup::Haste as usize] = 20.0;
    fire(&mut state, "railgun", 0.0, TICK_SECONDS);
    state.bodies[0].origin.x = 400.0;
    state.players[0].command.keys.forward = 127;
    run(&mut state, 1.0);
    assert!((state.bodies[0].velocity.x - 416.0).abs() < 1.0);
}

#[test]
fn regeneration_and_a_medkit_heal() {
    let mut state = deathmatch(&shooting_range());
    for player in &mut state.players {
        player.inventory.health = 40;
    }
    state.players[0].inventory.powerups[Powerup::Regeneration as usize] = 30.0;
    state.players[1].inventory.holdable = Some(Holdable::Medkit);
    state.players[1].command.use_item = true;
    run(&mut state, 5.5);
    assert_eq!(healths(&state), [105, 120, 40]);
}

#[test]
fn close_up_all_pellets_hit_and_only_there_the_gauntlet_does() {
    for (weapon, distance, health) in [
        ("shotgun", 50.0, -10),
        ("gauntlet", 50.0, 50),
        ("gauntlet", 80.0, 100),
    ] {
        let mut state = deathmatch(&shooting_range());
        state.bodies[1].origin.x = distance;
        state.players[1].inventory.health = 110;
        fire(&mut state, weapon, 10.0, TICK_SECONDS);
        assert_eq!(healths(&state)[1] - 10, health, "{weapon}");
    }
}

#[test]
fn a_mine_waits_for_an_enemy() {
    let mut state = deathmatch(&shooting_range());
    fire(&mut state, "mine", 88.0, TICK_SECONDS);
    state.bodies[0].origin.y = 400.0;
    run(&mut state, 5.0);
    state.bodies[1].origin.x = 60.0;
    run(&mut state, 0.4);
    assert_eq!(healths(&state)[1], 100);
    run(&mut state, 0.2);
    assert!(healths(&state)[1] < 60);
}

#[test]
fn teammates_are_not_hurt_and_score_together() {
    let mut state = start_match(&shooting_range(), Mode::Team, Limits::default());
    fire(&mut state, "railgun", 0.0, TICK_SECONDS);
    assert_eq!(healths(&state), [100, 0, 100]);
    assert_eq!(
        Team::RED_AND_BLUE.map(|team| state.team_score(team)),
        [1, 0]
    );
}

#[test]
fn either_limit_starts_an_intermission_after_which_a_new_match_begins() {
    for limits in [
        Limits {
            score: Some(2),
            seconds: None,
        },
        Limits {
            score: None,
            seconds: Some(2.0),
        },
    ] {
        let mut state = start_match(&shooting_range(), Mode::Deathmatch, limits);
        assert!(!state.is_intermission());
        fire(&mut state, "railgun", 0.0, 0.5);
        assert!(state.is_intermission());
        run(&mut state, 5.1);
        assert!(!state.is_intermission());
        assert_eq!(state.players[0].stats.score, 0);
        assert_eq!(healths(&state), [125; 3]);
    }
}

/// Puts a player at `x`, `y` for a moment, and returns what has happened to whose flag since the
/// last call.
fn visit(state: &mut Match, player: usize, x: f32, y: f32) -> Vec<(Team, ObjectiveAction)> {
    state.bodies[player].origin = Vec3::new(x, y, STANDING_Z);
    run(state, 0.1);
    let mut actions = Vec::new();
    for (_, event) in state.drain_events() {
        if let Event::Objective(event) = event
            && let Some(owner) = event.owner
        {
            actions.push((owner, event.action));
        }
    }
    actions
}

#[test]
fn a_flag_is_taken_dropped_returned_and_captured_only_while_ones_own_is_home() {
    use ObjectiveAction::{Capture, Drop, Return, Take};
    let sketch = shooting_range()
        .on_floor("team_CTF_redflag", [0, 300, 0])
        .on_floor("team_CTF_blueflag", [1200, 300, 0]);
    let mut state = start_match(&sketch, Mode::Ctf, Limits::default());
    assert_eq!(visit(&mut state, 1, 0.0, 300.0), [(Team::Red, Take)]);
    visit(&mut state, 1, 400.0, 0.0);
    assert_eq!(visit(&mut state, 2, 1200.0, 300.0), [(Team::Blue, Take)]);
    assert_eq!(visit(&mut state, 2, 0.0, 300.0), []);
    fire(&mut state, "railgun", 0.0, TICK_SECONDS);
    assert_eq!(
        visit(&mut state, 0, 400.0, 0.0),
        [
            (Team::Red, Drop),
            (Team::Red, Return),
            (Team::Blue, Capture)
        ]
    );
    assert_eq!(
        Team::RED_AND_BLUE.map(|team| state.team_score(team)),
        [1, 0]
    );
}

#[test]
fn quakes_mega_health_returns_20_seconds_after_it_has_worn_off() {
    let mut state = deathmatch(&shooting_range().for_game("quake").point_entity(
        "item_health",
        [-16, -16, 0],
        &[("spawnflags", "2")],
    ));
    state.players[0].inventory.health = 110;
    run(&mut state, 28.0);
    assert_eq!(state.players[0].stats.pickups, 1);
    run(&mut state, 3.0);
    assert_eq!(state.players[0].stats.pickups, 2);
}

#[test]
fn quakes_lightning_gun_discharges_under_water() {
    let mut state = deathmatch(&shooting_range().for_game("quake").textured_box(
        "*water",
        [-512, -512, 0],
        [600, 512, 200],
    ));
    fire(&mut state, "lightning", -80.0, TICK_SECONDS);
    assert!(!state.is_alive(0));
    assert!(!state.is_alive(1));
}

#[test]
fn a_bot_with_business_under_water_comes_up_for_air() {
    const SUBMERGED_DEPTH: u8 = 3;

    let mut pool = MapBuilder::room([-2048, -128, 0], [2048, 128, 512])
        .textured_box("liquids/water", [-2048, -128, 0], [2048, 128, 400])
        .solid([-2048, -128, 0], [-1984, 128, 408])
        .spawn_point([-2016, 0, 408]);
    for x in (-1800..=1800).step_by(200) {
        pool = pool.on_floor("item_armor_body", [x, 0, 0]);
    }
    let mut arena = new_arena(&venue(&pool, Mode::Deathmatch), 0);
    let bot = arena.add_bot(BotSpec::new(BrainKind::Omicron, Skill::EXPERT), None, None);
    let mut seconds_submerged = 0.0;
    while arena.state.time() < 150.0 {
        arena.tick();
        if arena.state.body(bot).depth == SUBMERGED_DEPTH {
            seconds_submerged += TICK_SECONDS;
        }
        let body = arena.state.body(bot);
        assert!(arena.state.player(bot).inventory.health >= 100, "{body:?}");
    }
    assert!(seconds_submerged > 30.0);
    assert!(arena.state.player(bot).stats.pickups > 3);
}

#[test]
fn a_shot_counts_as_one_hit_whatever_its_pellets_and_victims() {
    // The railgun's shot goes through both of the others.
    for (weapon, distance, pitch, expected) in [
        ("shotgun", 50.0, 10.0, (1, 1, 1)),
        ("railgun", 400.0, 0.0, (1, 1, 2)),
        ("railgun", 400.0, -45.0, (1, 0, 0)),
        ("rocket", 400.0, 88.0, (1, 0, 0)),
        ("rocket", 100.0, 40.0, (1, 1, 0)),
    ] {
        let mut state = deathmatch(&shooting_range());
        state.bodies[1].origin.x = distance;
        fire(&mut state, weapon, pitch, TICK_SECONDS);
        run(&mut state, 1.0);
        let weapon_id = state.playfield().game.weapon_id(weapon).unwrap();
        let stats = &state.players[0].weapon_stats[&weapon_id];
        assert_eq!(
            (stats.shots, stats.hits, stats.kills),
            expected,
            "{weapon} at {pitch} degrees"
        );
    }
}
