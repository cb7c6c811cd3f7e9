//! The tactician's behaviour that only shows in a whole game.

mod support;

use fragmind::native::{BotSpec, Mode, Team};
use fragmind_bot::BrainKind;
use fragmind_game::Skill;
use fragmind_team::HasEngine;
use fragmind_testkit::MapBuilder;
use fragmind_world::{PlayerId, Vec3};
use support::{Server, shared_venue, venue};

#[test]
fn it_rocket_jumps_to_an_armour_that_is_a_long_way_round_if_it_has_the_health() {
    for (game, armour) in [("openarena", "item_armor_body"), ("quake", "item_armor2")] {
        // The armour is on a ledge, whose stairs are at the far end of the room.
        let mut sketch = MapBuilder::room([-512, -256, 0], [4096, 256, 768])
            .for_game(game)
            .solid([300, 0, 0], [3600, 256, 128])
            .spawn_point([0, 128, 0]);
        for step in 0..8 {
            sketch = sketch.solid([3600, 0, 0], [3632 + 32 * step, 256, 128 - 16 * step]);
        }
        sketch = sketch
            .on_floor("weapon_rocketlauncher", [-100, 128, 0])
            .on_floor(armour, [380, 128, 128]);

        for (health, should_jump) in [(200, true), (60, false)] {
            let mut server = Server::new(
                &venue(&sketch, Mode::Deathmatch),
                0,
                "bot_skill expert; bot_count 1",
            );
            server.player_mut(0).inventory.health = health;
            server.run(9.0);
            let has_armour = server.player(0).inventory.armour > 0;
            assert_eq!(has_armour, should_jump, "{game} with {health}");
        }
    }
}

#[test]
fn a_teammates_sighting_is_known_after_the_time_that_it_takes_to_say() {
    let sketch = MapBuilder::room([-3000, -256, 0], [1024, 256, 256])
        .solid([-1000, -256, 0], [-968, 256, 256])
        .spawn_point([0, 0, 0])
        .spawn_point([-2900, 0, 0]);
    let mut server = Server::new(&venue(&sketch, Mode::Team), 0, "botdontshoot 1");
    let spec = BotSpec::new(BrainKind::Tactician, Skill::EXPERT);
    let spotter = server.arena.add_bot(spec, Some(Team::Red), Some(0));
    let listener = server.arena.add_bot(spec, Some(Team::Red), Some(1));
    server.move_to(spotter, 0.0, 100.0);
    server.add_idle_player(Team::Blue, 500.0, 0.0);
    let listener_knows_enemy = |server: &Server| {
        server
            .arena
            .bots
            .engine()
            .debug_state(listener)
            .unwrap()
            .contacts
            .iter()
            .any(|contact| contact.is_enemy)
    };
    server.run(1.2);
    assert!(!listener_knows_enemy(&server));
    server.run_until(1.0, listener_knows_enemy);
}

/// Starts an expert with this health on a tower, from which every way down costs 10.
fn on_a_tower(health: i32, has_enemy: bool) -> (Server, PlayerId) {
    let mut sketch = MapBuilder::room([-768, -768, -600], [768, 768, 512])
        .solid([-96, -96, -600], [96, 96, 0])
        .spawn_point([0, 0, 0])
        .spawn_point([-700, -700, -600]);
    for index in 0..24 {
        sketch = sketch.on_floor("item_health_large", [-600 + 50 * index, 600, -600]);
    }
    let mut server = Server::new(&venue(&sketch, Mode::Deathmatch), 0, "botdontshoot 1");
    if has_enemy {
        server.add_idle_player(Team::Blue, 80.0, 0.0);
    }
    let spec = BotSpec::new(BrainKind::Tactician, Skill::EXPERT);
    let bot = server.arena.add_bot(spec, None, Some(0));
    server.player_mut(bot).inventory.health = health;
    (server, bot)
}

#[test]
fn one_that_is_too_hurt_for_every_way_down_stays_up_and_keeps_moving() {
    for has_enemy in [false, true] {
        let (mut server, bot) = on_a_tower(6, has_enemy);
        server.run(45.0);
        let stats = server.player(bot).stats;
        assert_eq!((stats.deaths, stats.stuck_seconds), (0, 0.0), "{has_enemy}");
    }
}

#[test]
fn one_that_has_been_marooned_for_long_takes_the_fatal_way_down() {
    let (mut server, bot) = on_a_tower(6, false);
    server.run_until(80.0, |server| server.origin(bot).z < -500.0);
}

#[test]
fn it_goes_for_a_weapon_if_none_of_its_own_reaches_the_enemy_whom_it_sees() {
    let sketch = MapBuilder::room([-2048, -512, 0], [2048, 512, 512])
        .spawn_point([-600, 0, 0])
        .on_floor("weapon_railgun", [-2000, 400, 0]);
    let mut server = Server::new(&venue(&sketch, Mode::Deathmatch), 0, "");
    server.add_idle_player(Team::Blue, 1900.0, 0.0);
    let spec = BotSpec::new(BrainKind::Tactician, Skill::EXPERT);
    let bot = server.arena.add_bot(spec, None, Some(0));
    server.player_mut(bot).inventory.ammo.fill(0);
    server.run_until(15.0, |server| server.player(bot).stats.pickups > 0);
    assert_eq!(server.changes_to("fight"), 0);
}

#[test]
fn it_takes_a_fall_that_leaves_it_little_health_only_while_nobody_is_fighting_it() {
    for has_enemy in [false, true] {
        let (mut server, bot) = on_a_tower(25, has_enemy);
        server.run(4.0);
        let has_stayed_up = server.origin(bot).z > 0.0;
        assert_eq!(has_stayed_up, has_enemy);
    }
}

#[test]
fn one_that_is_marooned_with_only_a_blade_does_not_stand_still_for_a_far_enemy() {
    let (mut server, bot) = on_a_tower(6, true);
    let enemy = 0;
    server.body_mut(enemy).origin = Vec3::new(700.0, 0.0, -576.0);
    server.player_mut(bot).inventory.ammo.fill(0);
    server.run(45.0);
    assert!(server.changes_to("fight") > 0);
    assert_eq!(server.player(bot).stats.stuck_seconds, 0.0);
}

#[test]
fn one_in_a_pit_with_no_way_out_hunts_nobody_outside() {
    let sketch = MapBuilder::room([-768, -768, -256], [768, 768, 256])
        .solid([-512, -768, -256], [768, 768, 0])
        .solid([-768, -512, -256], [-512, 768, 0])
        .spawn_point([0, 0, 0])
        .on_floor("item_health_large", [600, 600, 0]);
    let mut server = Server::new(&venue(&sketch, Mode::Deathmatch), 0, "botdontshoot 1");
    server.add_idle_player(Team::Blue, 600.0, 0.0);
    let spec = BotSpec::new(BrainKind::Tactician, Skill::EXPERT);
    let bot = server.arena.add_bot(spec, None, Some(0));
    server.body_mut(bot).origin = Vec3::new(-640.0, -640.0, -230.0);
    server.run(60.0);
    assert_eq!(server.changes_to("hunt"), 0);
    assert_eq!(server.player(bot).stats.stuck_seconds, 0.0);
}

#[test]
#[ignore = "needs the shared folder"]
fn shared_a_bot_that_is_knocked_into_the_lip_of_a_wind_tunnel_gets_out() {
    let venue = shared_venue("data/quake/aerowalk.bsp", Mode::Deathmatch);
    for x in [90.0, 110.0, 130.0, 150.0, 170.0] {
        let mut server = Server::new(&venue, 0, "");
        let spec = BotSpec::new(BrainKind::Tactician, Skill::EXPERT);
        let bot = server.arena.add_bot(spec, None, None);
        server.run(1.0);
        server.body_mut(bot).origin = Vec3::new(x, -64.5, 490.0);
        server.body_mut(bot).velocity = Vec3::ZERO;
        server.run(0.2);
        server.run_until(8.0, |server| server.body(bot).ground.is_some());
    }
}
