//! The verdict on a map is true, and the same wherever it is shown.

mod support;

use std::fs;

use fragmind_testkit::MapBuilder;
use support::{MapFile, case, json, play, problem_kinds, run, total};

fn hall() -> MapBuilder {
    let room = MapBuilder::room([-512, -256, 0], [512, 256, 192]).for_game("quake");
    room.spawn_point([-400, 0, 0])
        .spawn_point([400, 0, 0])
        .on_floor("item_armor1", [200, 0, 0])
}

fn sealed() -> MapBuilder {
    hall().solid([-208, -256, 0], [-192, 256, 192])
}

#[test]
fn a_sealed_map_is_not_playable_in_the_audit_the_match_and_the_report() {
    let file = MapFile::new("sealed.map", &sealed());
    let audit = file.audit("");
    assert_eq!(audit["playable"], false);
    assert_eq!(problem_kinds(&audit), ["cut-off-spawn"]);
    assert_eq!(audit["problems"][0]["origin"][0], -400.0);

    let arguments = format!("play {} --bots 2 --minutes 0.1", file.path);
    let result = json(&arguments);
    assert_eq!(result["playable"], false);
    assert_eq!(problem_kinds(&result), ["no-contact", "cut-off-spawn"]);

    let report = file.folder.path().join("report.html");
    let printed =
        String::from_utf8(run(&format!("{arguments} --report {}", report.display())).stdout)
            .unwrap();
    assert!(
        printed.contains("not playable")
            && printed.contains("No result")
            && !printed.contains("draw"),
        "{printed}"
    );
    assert!(
        fs::read_to_string(report)
            .unwrap()
            .contains("The map is not playable.")
    );
}

#[test]
fn strict_passes_only_a_playable_map_whose_pickups_are_all_reached() {
    let shelved = hall()
        .solid([0, 200, 0], [56, 256, 130])
        .on_floor("item_armor2", [28, 228, 130]);
    for (map, status) in [(hall(), 0), (sealed(), 1), (shelved, 1)] {
        let file = MapFile::new("hall.map", &map);
        assert_eq!(
            run(&format!("audit {} --strict", file.path)).status.code(),
            Some(status)
        );
        assert!(run(&format!("audit {}", file.path)).status.success());
    }
}

#[test]
fn teams_on_either_side_of_a_wall_are_apart() {
    let map = sealed()
        .on_floor("info_player_team1", [-400, 99, 0])
        .on_floor("info_player_team2", [400, 99, 0]);
    let map = map
        .on_floor("item_flag_team1", [-300, 0, 0])
        .on_floor("item_flag_team2", [300, 0, 0]);
    let audit = MapFile::new("sealed.map", &map).audit("--mode ctf");
    let kinds = problem_kinds(&audit);
    assert!(
        kinds.contains(&"teams-apart") && kinds.contains(&"unreachable-objective"),
        "{kinds:?}"
    );
}

#[test]
fn a_reason_names_the_door_and_what_opens_it() {
    let audit = json(&format!("audit {}", case("reading/master.map")));
    let why = audit["unreached"][0]["why"].as_str().unwrap();
    assert!(
        why.contains("func_door at 0 0 128") && why.contains("func_button at 316 252 48"),
        "{why}"
    );
}

#[test]
fn a_pit_is_a_trap_unless_it_has_a_way_out_or_kills() {
    assert_eq!(
        problem_kinds(&json(&format!(
            "audit {}",
            case("verdicts/pit-with-no-exit.map")
        ))),
        ["trap"]
    );
    let pit = MapBuilder::room([-512, -128, -200], [512, 128, 192])
        .for_game("quake")
        .solid([-512, -128, -200], [200, 128, 0])
        .spawn_point([-400, 0, 0]);
    assert_eq!(
        problem_kinds(&MapFile::new("pit.map", &pit).audit("")),
        ["trap"]
    );
    let deadly = pit.brush_entity(
        "trigger_hurt",
        [450, -128, -200],
        [512, 128, -150],
        &[("dmg", "500")],
    );
    assert!(problem_kinds(&MapFile::new("pit.map", &deadly).audit("")).is_empty());
}

#[test]
fn a_crack_of_one_unit_is_a_leak_and_is_found_where_it_is() {
    assert_eq!(
        problem_kinds(&json(&format!("audit {}", case("verdicts/leak.map")))),
        ["leak"]
    );
    let with_crack = |width: i32| {
        let map = MapBuilder::default()
            .for_game("quake")
            .solid([-528, -272, -16], [528, 272, 0])
            .solid([-528, -272, 192], [528, 272, 208])
            .solid([-528, -272, 0], [-512, 272, 192])
            .solid([512, -272, 0], [528, 272, 192])
            .solid([-512, -272, 0], [512, -256, 192])
            .solid([-512, 256, 0], [300, 272, 192])
            .solid([300 + width, 256, 0], [512, 272, 192]);
        MapFile::new("hall.map", &map.spawn_point([-400, 0, 0])).audit("")
    };
    assert!(problem_kinds(&with_crack(0)).is_empty());
    let leak = &with_crack(1)["problems"][0];
    assert_eq!(leak["kind"], "leak");
    assert!(
        (leak["origin"][0].as_f64().unwrap() - 300.5).abs() < 1.0,
        "{leak}"
    );
}

#[test]
fn a_companys_barrier_spares_that_company() {
    let map = case("verdicts/team-barrier.map");
    let (result, _) = play(&format!("{map} --minutes 2"));
    assert_eq!(result["mode"], "industry");
    assert_eq!(result["playable"], true);
    assert!(
        total(&result, "kills") > 3.0 && total(&result, "stuck_seconds") < 10.0,
        "{result}"
    );

    let without_teams = json(&format!("audit {map} --mode deathmatch"));
    assert_eq!(without_teams["playable"], false);
    assert!(
        without_teams["problems"]
            .to_string()
            .contains("trigger_hurt")
    );
}

#[test]
fn counter_strikes_sides_armouries_and_bomb_site_are_played() {
    let map = case("verdicts/two-sided-spawns.map");
    assert_eq!(json(&format!("inspect {map}"))["spawns"], 8);
    let output = run(&format!("audit {map} --no-cache"));
    assert!(String::from_utf8_lossy(&output.stdout).contains("1 of 1"));
    assert_eq!(json(&format!("play {map} --minutes 0.1"))["mode"], "bomb");
}

#[test]
fn the_audit_counts_only_what_the_game_spawns() {
    let map = hall()
        .point_entity("item_armor2", [0, 0, 24], &[("spawnflags", "2048")])
        .on_floor("item_unheard_of", [0, 99, 0]);
    let audit = MapFile::new("hall.map", &map).audit("");
    assert_eq!(audit["pickups"], 1);
    assert_eq!(audit["left_out"].as_array().unwrap().len(), 2);
}

fn first_message(map: &MapBuilder) -> String {
    let audit = MapFile::new("hall.map", map).audit("");
    audit["problems"][0]["message"].as_str().unwrap().to_owned()
}

#[test]
fn a_spawn_point_in_lava_or_in_a_deadly_trigger_is_named_where_the_mapper_put_it() {
    let deadly = hall().brush_entity(
        "trigger_hurt",
        [-512, -64, 0],
        [-300, 64, 128],
        &[("dmg", "1000")],
    );
    assert_eq!(
        first_message(&deadly),
        "the spawn point at -400 0 24 is inside the trigger_hurt at -406 0 64"
    );
    let flooded = hall().textured_box("*lava1", [-512, -64, 0], [-300, 64, 40]);
    assert_eq!(
        first_message(&flooded),
        "the spawn point at -400 0 24 is in lava"
    );
}

#[test]
fn a_drop_away_from_the_pickups_is_a_trap_even_with_a_spawn_point_at_the_bottom() {
    let map = MapBuilder::room([-512, -128, -200], [512, 128, 192])
        .for_game("quake")
        .solid([-512, -128, -200], [0, 128, 0])
        .spawn_point([-400, 0, 0])
        .on_floor("item_armor1", [-200, 0, 0])
        .spawn_point([400, 0, -200]);
    assert_eq!(
        problem_kinds(&MapFile::new("drop.map", &map).audit("")),
        ["trap"]
    );
}

#[test]
fn a_door_that_is_too_narrow_is_pointed_at() {
    let map = hall()
        .solid([-208, -256, 0], [-192, 88, 192])
        .solid([-208, 112, 0], [-192, 256, 192]);
    let message = first_message(&map);
    let (_, place) = message.split_once("in sight from ").expect(&message);
    let y: f32 = place.split(' ').nth(1).unwrap().parse().unwrap();
    assert!((y - 100.0).abs() < 32.0, "{message}");
}

#[test]
fn in_team_deathmatch_sides_without_shared_spawn_points_keep_to_their_own() {
    let map = MapBuilder::room([-512, -256, 0], [512, 256, 192])
        .solid([-8, -256, 0], [8, 256, 192])
        .on_floor("info_player_terrorist", [-400, 0, 0])
        .on_floor("info_player_counterterrorist", [400, 0, 0]);
    assert_eq!(
        problem_kinds(&MapFile::new("sides.map", &map).audit("")),
        ["teams-apart"]
    );
}
