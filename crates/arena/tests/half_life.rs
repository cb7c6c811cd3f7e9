//! Half-Life's weapons and chargers, and Grave Bot's console commands in a running match.

mod support;

use fragmind::native::{Angles, Mode, Vec3};
use fragmind_arena::{Event, Match};
use fragmind_game::Game;
use fragmind_testkit::MapBuilder;
use support::{
    Server, TICK_SECONDS, build_venue, deathmatch, fire, healths, run, shooting_range, venue,
};

fn half_life_range() -> MapBuilder {
    shooting_range().for_game("halflife")
}

/// Starts a match in which player 0 has a weapon in hand, and 50 rounds of everything.
fn armed_match(sketch: &MapBuilder, weapon: &str) -> Match {
    let mut state = deathmatch(sketch);
    fire(&mut state, weapon, 0.0, 0.0);
    run(&mut state, 0.5);
    state.players[0].inventory.ammo.fill(50);
    state
}

fn hold_secondary(state: &mut Match, seconds: f64) {
    state.players[0].command.secondary = true;
    run(state, seconds);
    state.players[0].command.secondary = false;
    run(state, TICK_SECONDS);
}

fn rounds(state: &Match, ammo_name: &str) -> i32 {
    let ammo = state
        .playfield()
        .game
        .ammo
        .iter()
        .position(|ammo| ammo.name == ammo_name)
        .unwrap();
    state.players[0].inventory.ammo[ammo]
}

#[test]
fn a_clip_runs_out_and_takes_its_time_to_refill() {
    let mut state = armed_match(&half_life_range(), "357");
    state.players[0].command.view.pitch = -45.0;
    state.players[0].command.attack = true;
    run(&mut state, 6.0 * 0.75 + 1.9);
    assert_eq!(rounds(&state, "357"), 44);
    run(&mut state, 0.2);
    assert_eq!(rounds(&state, "357"), 43);
}

#[test]
fn a_shotgun_fires_both_barrels_from_one_clip_and_is_reloaded_shell_by_shell() {
    let mut state = armed_match(&half_life_range(), "shotgun");
    let shotgun = state.playfield().game.weapon_id("shotgun").unwrap();
    hold_secondary(&mut state, 1.6);
    assert_eq!(rounds(&state, "buckshot"), 46);
    assert_eq!(state.players[0].inventory.spent[shotgun], 4);
    state.players[0].command.reload = true;
    run(&mut state, 1.4 + 1.1);
    assert_eq!(state.players[0].inventory.spent[shotgun], 2);
}

#[test]
fn a_gauss_fires_when_it_is_let_go_and_the_harder_the_longer_it_was_held() {
    for (seconds, damage, rounds_spent) in [(0.75, 107, 7), (3.0, 200, 15)] {
        let mut state = armed_match(&half_life_range(), "gauss");
        state.players[1].inventory.health = 100;
        state.players[1].inventory.armour = 100;
        state.players[0].command.secondary = true;
        run(&mut state, seconds);
        assert_eq!(healths(&state)[1], 100);
        hold_secondary(&mut state, 0.0);
        // Armour takes four fifths of the damage.
        let health_lost = 100 - healths(&state)[1];
        assert!((health_lost - damage / 5).abs() <= 1);
        assert_eq!(rounds(&state, "uranium"), 50 - rounds_spent);
    }
}

#[test]
fn the_rifle_lobs_grenades() {
    let mut state = armed_match(&half_life_range(), "9mmAR");
    hold_secondary(&mut state, TICK_SECONDS);
    run(&mut state, 1.0);
    assert_eq!(rounds(&state, "rifle grenades"), 49);
    assert_eq!(rounds(&state, "9mm"), 50);
    assert!(healths(&state)[1] < 30);
}

#[test]
fn the_egon_fails_under_water() {
    let mut state =
        deathmatch(&half_life_range().textured_box("!water", [-512, -512, 0], [1536, 512, 900]));
    fire(&mut state, "egon", 0.0, 1.0);
    assert_eq!(healths(&state)[1], 100);
}

#[test]
fn hornets_grow_back() {
    let mut state = armed_match(&half_life_range(), "hornetgun");
    state.players[0].inventory.ammo.fill(0);
    run(&mut state, 3.0);
    assert_eq!(rounds(&state, "hornets"), 6);
}

#[test]
fn a_satchel_waits_for_its_detonator() {
    let mut state = armed_match(&half_life_range(), "satchel");
    fire(&mut state, "satchel", -30.0, TICK_SECONDS);
    run(&mut state, 8.0);
    assert_eq!(healths(&state)[1], 100);
    hold_secondary(&mut state, TICK_SECONDS);
    assert!(healths(&state)[1] < 60);
}

#[test]
fn a_tripmine_goes_off_when_its_beam_is_crossed_or_when_it_is_shot() {
    for is_shot in [false, true] {
        let mut state = armed_match(
            &half_life_range().solid([80, -100, 0], [96, 100, 200]),
            "tripmine",
        );
        fire(&mut state, "tripmine", 0.0, TICK_SECONDS);
        state.bodies[0].origin.y = 40.0;
        state.bodies[1].origin = Vec3::new(40.0, 90.0, 25.0);
        run(&mut state, 4.0);
        assert_eq!(healths(&state)[1], 100);
        if is_shot {
            // The shooter stands outside its beam.
            state.bodies[0].origin = Vec3::new(-300.0, 20.0, 25.0);
            let game = state.playfield().game.clone();
            state.players[0].command.weapon = game.weapon_id("9mmhandgun");
            state.players[0].command.view = Angles::towards(Vec3::new(380.0, -20.0, -13.0));
            state.players[0].command.attack = true;
        } else {
            state.bodies[2].origin = Vec3::new(-200.0, 0.0, 25.0);
        }
        run(&mut state, 2.0);
        assert!(healths(&state)[1] <= 0, "{is_shot}");
    }
}

#[test]
fn a_snark_hunts_down_an_enemy_and_bites_until_it_bursts() {
    let mut state = armed_match(&half_life_range(), "snark");
    state.bodies[1].origin = Vec3::new(300.0, 300.0, 25.0);
    state.players[1].inventory.armour = 100;
    fire(&mut state, "snark", 0.0, TICK_SECONDS);
    run(&mut state, 15.5);
    let after_burst = state.players[1].inventory;
    assert!(after_burst.armour < 80, "{after_burst:?}");
    assert_eq!(healths(&state)[0], 100);
    run(&mut state, 5.0);
    assert_eq!(state.players[1].inventory, after_burst);
}

#[test]
fn a_charger_gives_ten_points_a_second_to_whoever_uses_it_until_it_is_empty() {
    let sketch = half_life_range()
        .solid([-100, 40, 0], [100, 60, 200])
        .brush_entity("func_recharge", [-16, 32, 24], [16, 40, 72], &[]);
    let mut state = deathmatch(&sketch);
    run(&mut state, 1.0);
    assert_eq!(state.players[0].inventory.armour, 0);
    state.players[0].command.operate = true;
    run(&mut state, 2.0);
    assert_eq!(state.players[0].inventory.armour, 20);
    run(&mut state, 10.0);
    assert_eq!(state.players[0].inventory.armour, 30);

    let mut server = Server::new(
        &venue(&sketch, Mode::Deathmatch),
        0,
        "bot_brain grave; addbot",
    );
    server.run_until(10.0, |server| {
        server.arena.state.players[0].inventory.armour == 30
    });
}

fn server_with_weapons() -> Server {
    let sketch = half_life_range()
        .on_floor("weapon_357", [200, 0, 0])
        .on_floor("weapon_9mmAR", [600, 0, 0]);
    Server::new(
        &venue(&sketch, Mode::Deathmatch),
        0,
        "bot_brain grave; botskill 1; bot_count 3",
    )
}

/// Runs a command, and counts the kills with a weapon in the two minutes after it.
fn kills_after(server: &mut Server, command: &str, weapon: &str) -> usize {
    assert_eq!(server.execute(command).trim(), "");
    server.run(0.5);
    server.events.clear();
    server.run(120.0);
    server.kills_with(weapon)
}

#[test]
fn botweapon_changes_what_bots_do_in_a_running_match() {
    let mut server = server_with_weapons();
    assert!(kills_after(&mut server, "", "357") > 3);
    for (property, forbidding, allowing) in [
        ("priority", "-1", "6"),
        ("primary_max_distance", "1", "2048"),
        ("min_primary_ammo", "99", "0"),
        ("skill", "0", "5"),
    ] {
        let forbid = format!("botweapon weapon_357 {property} {forbidding}");
        assert_eq!(kills_after(&mut server, &forbid, "357"), 0, "{property}");
        let allow = format!("gravebot \"botweapon weapon_357 {property} {allowing}\"");
        assert!(kills_after(&mut server, &allow, "357") > 3, "{property}");
    }
    assert!(
        server
            .execute("botweapon weapon_gauss")
            .contains("primary_fire_percent    75")
    );
    assert!(
        server
            .execute("botweapon weapon_gaus priority 1")
            .contains("did you mean weapon_gauss")
    );
    assert!(
        server
            .execute("botweapon weapon_gauss prority 1")
            .contains("did you mean priority?")
    );
}

#[test]
fn the_switches_hold_fire_overlook_people_and_tell_reasons() {
    let mut server = server_with_weapons();
    assert_eq!(kills_after(&mut server, "botdontshoot 1", "9mmhandgun"), 0);
    assert_eq!(server.kills_with("357"), 0);

    server.execute("kickall; botdontshoot 0; observer 1; bot_chat_debug 1; addbot");
    let person = server.arena.state.join("person", None, None);
    server.run(30.0);
    assert_eq!(server.player(person).stats.deaths, 0);
    let is_reason =
        |event: &Event| matches!(event, Event::Say { text, .. } if text.starts_with("seek goal: "));
    assert!(server.count_events(is_reason) > 0);

    server.execute("observer 0");
    server.run_until(30.0, |server| server.player(person).stats.deaths > 0);
}

#[test]
fn addbot_takes_a_skill_a_name_and_looks_and_bot_speed_slows_that_skill() {
    let mut server = Server::new(
        &venue(&half_life_range(), Mode::Deathmatch),
        0,
        "bot_brain grave; botdontshoot 1; bot_speed 4 0.5",
    );
    server.execute("addbot 4 Slowpoke gina 10 200; bot_random_color 1; addbot NULL Other");
    let info = server.execute("botinfo slowpoke");
    assert!(
        info.contains("botskill 4), skin gina, top 10, bottom 200"),
        "{info}"
    );
    assert!(info.contains("health 100"), "{info}");
    assert!(server.execute("botinfo other").contains("bottom"));
    assert!(server.execute("botinfo nobody").contains("no bot"));
    server.execute("bot_kick Other");
    server.run(1.0);
    let mut top_speed = 0.0_f32;
    for _ in 0..400 {
        server.run(TICK_SECONDS);
        top_speed = top_speed.max(server.body(0).velocity.length());
    }
    assert!((155.0..165.0).contains(&top_speed));
}

#[test]
fn waypoints_are_edited_saved_and_loaded_from_the_console() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("own.gbw").display().to_string();
    let sketch = half_life_range().on_floor("weapon_357", [300, 0, 0]);
    let mut server = Server::new(&venue(&sketch, Mode::Deathmatch), 0, "");
    assert!(server.execute("waypoint add").contains("waypoint at X Y Z"));
    assert!(server.execute("waypoint menu").contains("setflag"));

    server.execute(
        "waypoint at 0 0 24; waypoint add; \
         waypoint at 300 0 24; waypoint add; \
         waypoint at 900 0 24; waypoint add",
    );
    assert!(
        server
            .execute("waypoint distance 0 2")
            .contains("no links lead")
    );
    server.execute(
        "waypoint at 300 0 24; pathwaypoint create1; \
         waypoint at 900 0 24; pathwaypoint create2; waypoint setflag sniper 90",
    );
    assert!(
        server
            .execute("waypoint distance 0 2")
            .contains("900 units")
    );

    server.execute(&format!(
        "waypoint save {file}; waypoint at 0 0 24; waypoint delete; waypoint at 300 0 24"
    ));
    assert_eq!(
        server.execute("waypoint info").trim(),
        "1 at 300 0 36 weapon weapon_357 -> 2"
    );
    assert_eq!(server.execute("waypoint clearflag").trim(), "1 at 300 0 36");
    assert!(server.execute("waypoint update").contains("1 points"));

    assert!(
        server
            .execute(&format!("waypoint load {file}"))
            .contains("3 waypoints")
    );
    assert!(
        server
            .execute("pathwaypoint on")
            .contains("0 at 0 0 36 -> 1")
    );
    server.execute("waypoint off; pathwaypoint remove1; waypoint at 0 0 24; pathwaypoint remove2");
    assert!(
        server
            .execute("waypoint distance 1 0")
            .contains("no links lead")
    );

    server.execute("bot_brain grave; addbot; waypoint at; waypoint on; autowaypoint 1");
    server.run(1.0);
    server.body_mut(0).origin = Vec3::new(-400.0, 400.0, 25.0);
    server.run(0.2);
    assert!(server.execute("waypoint info").contains(" at -"));
}

#[test]
fn a_weapon_that_only_a_users_game_file_has_is_picked_up_and_kills() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mod.toml");
    let file = r#"
        version = 1
        name = "mod"
        based_on = "halflife"
        items = [{ classname = "weapon_harpoon", gives = { weapon = "harpoon" }, respawn = 5 }]
        weapons = [{ name = "harpoon", damage = 150, refire = 1, projectile = { speed = 2500, fuse = 3 } }]
    "#;
    std::fs::write(&path, file).unwrap();
    let level = half_life_range()
        .on_floor("weapon_harpoon", [200, 300, 0])
        .level(Mode::Deathmatch);
    let game = Game::load(path.to_str().unwrap()).unwrap();
    let mut server = Server::new(
        &build_venue(level, game, Mode::Deathmatch),
        0,
        "bot_brain grave; bot_count 3",
    );
    server.run_until(180.0, |server| server.kills_with("harpoon") >= 3);
}

#[test]
fn a_name_is_not_given_twice_in_one_match() {
    let mut server = Server::new(
        &venue(&half_life_range(), Mode::Deathmatch),
        0,
        "bot_count 0",
    );
    server.execute("addbot NULL Bob; wait 1; bot_kick Bob; wait 1; addbot NULL Bob");
    server.run(15.0);
    let state = &server.arena.state;
    assert_eq!(state.players.len(), 2);
    assert_eq!(state.name(0), "Bob");
    assert_ne!(state.name(1), "Bob");
}

#[test]
fn bots_kill_with_hornets_grenades_satchels_tripmines_and_snarks() {
    const WEAPONS: [&str; 5] = ["hornetgun", "handgrenade", "satchel", "tripmine", "snark"];
    /// A tactician's tripmine kills in about one match of three.
    const MAX_MATCHES: u64 = 20;

    // A ring of corridors has corners to throw round, and walls for mines.
    let mut sketch = MapBuilder::room([-640, -640, 0], [640, 640, 192])
        .for_game("halflife")
        .solid([-448, -448, 0], [448, 448, 192]);
    for (x, y) in [(-544, -544), (-544, 544), (544, -544), (544, 544)] {
        sketch = sketch.spawn_point([x, y, 0]);
    }
    for (weapon, offset) in WEAPONS.into_iter().zip([-300, -150, 0, 150, 300]) {
        let class = format!("weapon_{weapon}");
        sketch = sketch
            .on_floor(&class, [offset, 544, 0])
            .on_floor(&class, [offset, -544, 0]);
    }
    let venue = venue(&sketch, Mode::Deathmatch);
    for brain in ["grave", "tactician"] {
        let mut unproven = Vec::from(WEAPONS);
        for seed in 0..MAX_MATCHES {
            let mut server = Server::new(&venue, seed, &format!("bot_brain {brain}; bot_count 4"));
            server.run(1200.0);
            unproven.retain(|weapon| server.kills_with(weapon) == 0);
            if unproven.is_empty() {
                break;
            }
        }
        assert!(unproven.is_empty(), "{brain} never kills with {unproven:?}");
    }
}
