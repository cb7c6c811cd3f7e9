//! A bot gets past a wall by working the map's logic, and only where that really opens it.

mod support;

use fragmind_testkit::MapBuilder;
use support::{MapFile, json, problem_kinds, total};

type Keys<'a> = &'a [(&'a str, &'a str)];

const WALL: [[i32; 3]; 2] = [[-8, -256, 0], [8, 256, 192]];
const UP: (&str, &str) = ("angle", "-1");
const STAYS: (&str, &str) = ("wait", "-1");
const NAMED: (&str, &str) = ("targetname", "wall");

/// The spawn point is in the west, and the pickup in the east.
fn hall(game: &'static str) -> MapBuilder {
    let room = MapBuilder::room([-512, -256, 0], [512, 256, 192]).for_game(game);
    room.point_entity("info_player_deathmatch", [-400, 0, 40], &[])
        .on_floor("item_battery", [400, 0, 0])
}

fn with_wall(game: &'static str, class: &str, keys: Keys<'_>) -> MapBuilder {
    hall(game).brush_entity(class, WALL[0], WALL[1], keys)
}

fn with_button(map: MapBuilder, x: i32, keys: Keys<'_>) -> MapBuilder {
    map.brush_entity(
        "func_button",
        [x, 248, 32],
        [x + 32, 256, 64],
        &[&[("angle", "90")], keys].concat(),
    )
}

fn with_trigger(map: MapBuilder, x: i32, keys: Keys<'_>) -> MapBuilder {
    map.brush_entity("trigger_multiple", [x, -256, 0], [x + 48, -200, 64], keys)
}

fn with_logic(map: MapBuilder, class: &str, keys: Keys<'_>) -> MapBuilder {
    map.point_entity(class, [-200, 0, 100], keys)
}

fn is_reached(map: &MapBuilder) -> bool {
    MapFile::new("hall.map", map).audit("")["reached"] == 1
}

#[test]
fn a_counter_takes_one_button_as_often_as_it_can_be_pressed() {
    let counted = |button_wait: &str| {
        let map = with_wall("quake", "func_door", &[NAMED, UP, STAYS]);
        let map = with_logic(
            map,
            "trigger_counter",
            &[("targetname", "count"), ("target", "wall"), ("count", "3")],
        );
        with_button(map, -300, &[("target", "count"), ("wait", button_wait)])
    };
    assert!(is_reached(&counted("1")));
    assert!(!is_reached(&counted("-1")));
}

#[test]
fn a_master_opens_once_all_of_its_inputs_are_on_at_the_same_time() {
    let mastered = |wait: &str| {
        let map = with_wall("halflife", "func_door", &[UP, ("master", "all")]);
        let map = with_logic(map, "multisource", &[("targetname", "all")]);
        let button = [("target", "all"), ("wait", wait)];
        with_button(with_button(map, -480, &button), -100, &button)
    };
    assert!(is_reached(&mastered("-1")));
    assert!(!is_reached(&mastered("0.1")));
}

#[test]
fn a_toggled_door_stays_open_however_long_the_way_back_is() {
    let door = [NAMED, UP, ("spawnflags", "32"), ("speed", "400")];
    let map = with_button(
        with_wall("quake", "func_door", &door),
        -500,
        &[("target", "wall"), STAYS],
    );
    let detour = map
        .solid([-460, -200, 0], [-450, 256, 192])
        .solid([-350, -256, 0], [-340, 200, 192])
        .solid([-250, -200, 0], [-240, 256, 192])
        .solid([-150, -256, 0], [-140, 200, 192]);
    assert!(is_reached(&detour));
}

#[test]
fn a_wall_is_gone_only_if_something_switches_it_off() {
    let wall = with_wall("halflife", "func_wall_toggle", &[NAMED]);
    assert!(!is_reached(&wall));
    assert!(is_reached(&with_button(
        wall.clone(),
        -300,
        &[("target", "wall"), STAYS]
    )));
    assert!(is_reached(&with_logic(
        wall.clone(),
        "trigger_auto",
        &[("target", "wall")]
    )));
    assert!(!is_reached(&with_logic(
        wall,
        "trigger_auto",
        &[("target", "wall"), ("triggerstate", "1")]
    )));
}

#[test]
fn a_relay_that_starts_off_is_switched_on_first() {
    let map = with_wall("source", "func_brush", &[NAMED]);
    let relay = [
        ("targetname", "relay"),
        ("StartDisabled", "1"),
        ("OnTrigger", "wall,Disable,,0,-1"),
    ];
    let map = with_trigger(
        with_logic(map, "logic_relay", &relay),
        -480,
        &[("OnTrigger", "relay,Trigger,,0,-1")],
    );
    assert!(!is_reached(&map));
    assert!(is_reached(&with_trigger(
        map,
        -200,
        &[("OnTrigger", "relay,Enable,,0,-1")]
    )));
}

#[test]
fn a_branch_passes_a_test_only_once_it_has_been_set() {
    let map = with_wall("source", "func_brush", &[NAMED]);
    let map = with_logic(
        map,
        "logic_branch",
        &[("targetname", "branch"), ("OnTrue", "wall,Kill,,0,-1")],
    );
    let map = with_trigger(map, -480, &[("OnTrigger", "branch,Test,,0,-1")]);
    assert!(!is_reached(&map));

    let map = with_trigger(map, -200, &[("OnTrigger", "branch,SetValue,1,0,-1")]);
    assert!(is_reached(&map));
    // In a match the map's script runs the branch, where the audit has only the model of it.
    let file = MapFile::new("hall.map", &map);
    assert!(
        total(
            &json(&format!("play {} --bots 1 --minutes 1", file.path)),
            "pickups"
        ) > 0.0
    );
}

#[test]
fn a_case_fires_only_for_its_value() {
    let sending = |value: &str| {
        let case = [
            ("targetname", "case"),
            ("Case02", "open"),
            ("OnCase02", "wall,Disable,,0,-1"),
        ];
        let map = with_logic(
            with_wall("source", "func_brush", &[NAMED]),
            "logic_case",
            &case,
        );
        with_trigger(
            map,
            -480,
            &[("OnTrigger", &format!("case,InValue,{value},0,-1"))],
        )
    };
    assert!(is_reached(&sending("open")));
    assert!(!is_reached(&sending("shut")));
}

#[test]
fn a_track_train_that_runs_carries_a_bot_over_a_pit() {
    let with_speed = |speed: &str| {
        let keys = [("target", "west"), ("startspeed", speed), ("speed", "100")];
        let room = MapBuilder::room([-800, -128, -600], [800, 128, 192]).for_game("halflife");
        room.solid([-800, -128, -600], [-400, 128, 0])
            .solid([400, -128, -600], [800, 128, 0])
            .point_entity("info_player_deathmatch", [-600, 0, 40], &[])
            .on_floor("item_battery", [600, 0, 0])
            .hinged_entity(
                "func_tracktrain",
                [-64, -64, -16],
                [64, 64, 0],
                [0, 0, 0],
                &keys,
            )
            .point_entity(
                "path_track",
                [-336, 0, 0],
                &[("targetname", "west"), ("target", "east")],
            )
            .point_entity(
                "path_track",
                [336, 0, 0],
                &[("targetname", "east"), ("target", "west")],
            )
    };
    assert!(is_reached(&with_speed("100")));
    assert!(!is_reached(&with_speed("0")));
}

#[test]
fn doors_of_two_storeys_open_each_by_itself() {
    let door = [("angle", "90"), ("lip", "4")];
    let map = MapBuilder::room([-512, -64, -160], [512, 64, 128])
        .for_game("halflife")
        .solid([-512, -64, -64], [512, 64, 0])
        .brush_entity("func_door", [-4, -64, -160], [4, 64, -64], &door)
        .brush_entity("func_door", [-4, -64, 0], [4, 64, 128], &door)
        .point_entity("info_player_deathmatch", [-400, 0, 40], &[])
        .on_floor("item_battery", [400, 0, 0]);
    assert!(is_reached(&map));
}

#[test]
fn a_door_of_one_team_lets_only_that_team_at_the_flag() {
    let with_door_of = |team: &str| {
        let map = with_wall("quake", "func_door", &[UP, ("team_no", team)])
            .point_entity(
                "info_player_teamspawn",
                [-400, 100, 40],
                &[("team_no", "1")],
            )
            .point_entity(
                "info_player_teamspawn",
                [-400, -100, 40],
                &[("team_no", "2")],
            )
            .on_floor("item_flag_team1", [300, 0, 0])
            .on_floor("item_flag_team2", [-200, 0, 0]);
        MapFile::new("hall.map", &map).audit("--mode ctf")
    };
    assert_eq!(with_door_of("0")["playable"], true);
    let shut_to_blue = with_door_of("2");
    assert_eq!(problem_kinds(&shut_to_blue), ["unreachable-objective"]);
    let message = shut_to_blue["problems"][0]["message"].as_str().unwrap();
    assert!(
        message.starts_with("the blue team cannot get to the flag")
            && message.contains("func_door"),
        "{message}"
    );
}

#[test]
fn a_gate_that_opens_after_the_setup_time_is_no_obstacle() {
    let map = with_wall("source", "func_door", &[NAMED, UP, STAYS]);
    let timer = [
        ("setup_length", "60"),
        ("OnSetupFinished", "wall,Open,,0,-1"),
    ];
    assert!(is_reached(&with_logic(map, "team_round_timer", &timer)));
}

#[test]
fn an_item_fires_its_target() {
    let map = with_wall("quake", "func_door", &[NAMED, UP, STAYS]);
    let map = map.point_entity("item_armor1", [-200, 100, 24], &[("target", "wall")]);
    assert_eq!(MapFile::new("hall.map", &map).audit("")["reached"], 2);
}

#[test]
fn a_user_input_fires_the_user_output() {
    let map = with_wall(
        "source",
        "func_brush",
        &[NAMED, ("OnUser2", "!self,Kill,,0,-1")],
    );
    let fires = |output: &str| with_trigger(map.clone(), -480, &[("OnTrigger", output)]);
    assert!(is_reached(&fires("wall,FireUser2,,0,-1")));
    assert!(!is_reached(&fires("wall,FireUser1,,0,-1")));
}

#[test]
fn a_wall_that_only_unplayed_logic_removes_is_named_as_unmodelled() {
    let map = with_wall("source", "func_brush", &[NAMED]);
    let map = with_logic(map, "logic_compare", &[("OnEqualTo", "wall,Kill,,0,-1")]);
    assert_eq!(
        problem_kinds(&MapFile::new("hall.map", &map).audit("")),
        ["unmodelled"]
    );
}

#[test]
fn a_trigger_that_waits_for_a_named_thing_ignores_players() {
    let map = with_wall("source", "func_brush", &[NAMED]);
    let map = with_trigger(
        map,
        -480,
        &[("OnTrigger", "wall,Kill,,0,-1"), ("filtername", "filter")],
    );
    let filtered = |negated: &str| {
        let keys = [
            ("targetname", "filter"),
            ("filtername", "ball"),
            ("Negated", negated),
        ];
        with_logic(map.clone(), "filter_activator_name", &keys)
    };
    assert!(!is_reached(&filtered("0")));
    assert!(is_reached(&filtered("1")));
}
