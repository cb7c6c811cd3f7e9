//! Loads the built library into a small engine and game of the project's own.
//!
//! These tests show that the plug-in speaks the interface and keeps its state through a server's
//! life. How it plays on a real server is the referee's business.
#![cfg(target_os = "linux")]

mod harness;

use std::fs;

use harness::Server;

#[test]
fn bots_join_move_fire_survive_a_map_change_and_leave() {
    let server = Server::new("valve", "bot_skill expert\nbot_count 3");
    let output = server
        .run("map one | run 30 | players | map two | run 30 | players | kickall | run 1 | players");

    let [first_map, second_map, at_end] = &output.player_lists()[..] else {
        panic!("{}", output.0);
    };
    assert_eq!(output.player_counts(), [3, 3, 0], "{at_end:?}");
    for (before, after) in first_map.iter().zip(second_map) {
        assert!(before.name.starts_with("[bot]"));
        assert_eq!(before.name, after.name);
        assert!(
            before.distance > 2000.0 && after.distance > 2000.0,
            "{before:?} {after:?}"
        );
    }
    // Three clips make at most seven kills, so there has been reloading and respawning.
    for map in output.0.split("playing deathmatch on ").skip(1) {
        assert!(map.matches(" killed ").count() > 7, "{map}");
    }
    assert!(server.path("fragmind_cache").is_dir());
}

#[test]
fn grave_bots_settings_file_and_commands_work_plain_and_wrapped() {
    let server = Server::new("valve", "");
    fs::remove_file(server.path("fragmind.cfg")).unwrap();
    server.write(
        "grave_bot.cfg",
        "\u{feff}# Two bots.\r\nbotskill 2\r\naddbot 1 Bob barney 10 20\r\npause 5\r\naddbot\r\n",
    );
    let commands = r#"map one | run 1 | players | run 5 | players | gravebot "addbot 3 Ann" | run 1
        | botinfo Ann | gravebot "botweapon weapon_357 priority 7" | botweapon weapon_357 | fragmind status
        | fragmind nonsense"#;
    let output = server.run_with(commands, |engine| {
        engine.env("FRAGMIND_GAME_LIBRARY", "valve/game.so");
    });

    assert_eq!(output.player_counts(), [1, 2]);
    assert_eq!(output.player_lists()[0][0].model, "barney");
    output.assert_has("[bot]Bob has joined");
    output.assert_has("[bot]Ann has joined");
    assert!(
        output.0.replace(' ', "").contains("priority7"),
        "{}",
        output.0
    );
    output.assert_has("rule: bot_count 3");
    output.assert_has("no setting or command is named nonsense");
}

#[test]
fn a_maps_own_settings_hold_for_that_map_only() {
    let server = Server::new("valve", "addbot");
    server.write("maps/two_bot.cfg", "addbot\naddbot");
    let output = server
        .run("map one | run 1 | players | map two | run 1 | players | map one | run 1 | players");
    assert_eq!(output.player_counts(), [1, 3, 1]);
}

#[test]
fn bots_leave_for_people_and_keep_a_slot_free() {
    let server = Server::new("valve", "bot_quota 4\nbot_quota_mode fill");
    let output = server.run(
        "map one | run 1 | players | person Pat | run 1 | players | bot_quota 20 | run 1 | players",
    );
    assert_eq!(output.player_counts(), [4, 4, 7]);
    assert!(
        output.player_lists()[1]
            .iter()
            .any(|player| player.name == "Pat")
    );
}

#[test]
fn a_bot_that_the_server_kicks_stays_out_and_one_too_many_waits() {
    let server = Server::new("valve", "bot_count 2");
    let output =
        server.run("map one | run 1 | kick #1 | run 15 | players | bot_count 9 | run 15 | players");
    assert_eq!(output.player_counts(), [1, 8]);
    assert_eq!(output.count("waits to join, since the server is full"), 1);
}

#[test]
fn teams_are_kept_even_by_their_models() {
    let server = Server::new("valve", "bot_count 4\nbotdontshoot 1");
    let commands = "set mp_teamplay 1 | set mp_teamlist robo;scientist | map one | run 1 | players
        | person Pat | person Sam | run 15 | players";
    let output = server.run(commands);
    let robots = |list: usize| {
        output.player_lists()[list]
            .iter()
            .filter(|player| player.model == "robo")
            .count()
    };
    assert_eq!([robots(0), robots(1)], [2, 3]);
}

#[test]
fn a_bot_spares_a_teammate_and_shoots_anyone_else() {
    let server = Server::new("valve", "bot_count 1\nbot_skill expert\nbot_team blue");
    let play = |teamplay| {
        server.run(&format!(
            "set mp_teamplay {teamplay} | map one | person Pat | run 30"
        ))
    };
    assert_eq!(play(0).count("killed Pat"), 1);
    assert_eq!(play(1).count("killed Pat"), 0);
}

#[test]
fn a_panic_removes_the_bots_and_leaves_the_server_running() {
    let server = Server::new("valve", "bot_count 3");
    let output = server.run(
        "map one | run 1 | fragmind panic | run 1 | players | addbot | map two | run 1 | players",
    );
    assert_eq!(output.player_counts(), [0, 3]);
    output.assert_has("stopped by a bug");
}

#[test]
fn a_map_that_cannot_be_read_is_named_and_the_next_one_is_played() {
    let server = Server::new("valve", "bot_count 2");
    server.write("maps/torn.bsp", "not a map");
    let output = server.run("map torn | run 1 | players | map absent | map one | run 1 | players");
    assert_eq!(output.player_counts(), [0, 2]);
    output.assert_has("no bots on torn: valve/maps/torn.bsp");
    output.assert_has("no bots on absent: there is no absent.bsp");
}

#[test]
fn a_game_library_that_is_missing_or_wrong_is_explained() {
    let server = Server::new("valve", "");
    let itself = format!("game_library \"{}\"", harness::plugin().display());
    for (settings, explanation) in [
        ("", "add a line such as `game_library dlls/hl.so`"),
        ("game_library absent.so", "absent.so: cannot open"),
        (&itself, "is fragmind itself"),
    ] {
        server.write("fragmind.cfg", settings);
        let output = server.run("map one");
        output.assert_has(explanation);
        output.assert_has("there is no game");
    }
}

#[test]
fn waypoints_are_edited_where_the_person_stands_drawn_for_them_and_loaded_with_the_map() {
    let server = Server::new("valve", "");
    let output = server.run("map one | person Pat | run 1 | waypoint add | run 2 | waypoint save");
    assert_eq!(output.count("beam for Pat"), 0);
    assert!(server.path("maps/one.gbw").exists(), "{}", output.0);

    let output = server.run("map one | person Pat | run 1 | waypoint on | run 2.5");
    assert_eq!(output.count("beam for Pat"), 3);
}

#[test]
fn a_recording_spans_maps_and_replaces_no_file() {
    let server = Server::new("valve", "bot_count 2");
    let output = server.run("map one | bot_record a.rec | run 2 | map two | run 2 | bot_record | bot_record fragmind.cfg");
    output.assert_has("cannot record to valve/fragmind.cfg");

    let recording = fs::read_to_string(server.path("a.rec")).unwrap();
    let lines: Vec<serde_json::Value> = recording
        .lines()
        .map(|line| line.parse().unwrap())
        .collect();
    let of_type = |wanted: &'static str| lines.iter().filter(move |line| line["type"] == wanted);
    let maps: Vec<_> = of_type("scenery").map(|line| &line["map"]).collect();
    assert_eq!(maps, ["one", "two"]);
    assert!(
        of_type("snapshot")
            .map(|line| line["t"].as_f64())
            .is_sorted()
    );
    assert!(of_type("snapshot").count() > 60);
}

#[test]
fn in_crabbed_a_bot_kills_a_headcrab() {
    let server = Server::new("crabbed", "bot_count 1\nbot_skill expert");
    let output = server.run("map one | spawn monster_headcrab 0 0 0 | run 60");
    output.assert_has("killed monster_headcrab");
}

#[test]
fn in_science_and_industry_a_bot_picks_a_team_and_steals_a_scientist() {
    let server = Server::new("si", "addbot 1 2 NULL Bob\nbot_si_defend 2 0");
    let output = server.run("map one | spawn info_administrator 400 400 1 | spawn monster_scientist -300 -300 0 | run 60");
    output.assert_has("[bot]Bob typed setteam 2");
    output.assert_has("[bot]Bob delivered a scientist");
}
