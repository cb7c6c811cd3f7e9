//! Each command, run as a user runs it.

mod support;

use std::collections::BTreeSet;

use fragmind_testkit::MapBuilder;
use serde_json::Value;
use support::{command, json, run, total};

#[test]
fn play_needs_no_arguments_and_ends_on_a_scoreboard() {
    let output = run("play");
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success());
    assert!(output.stderr.is_empty());
    assert!(text.contains("cistern"), "{text}");
    assert!(text.contains("Score"), "{text}");
    assert!(text.contains(" wins, 20 to "), "{text}");
}

#[test]
fn verbose_logs_what_is_chosen_and_leaves_the_result_alone() {
    let quiet = run("play --minutes 0.1 --json");
    let verbose = run("play --minutes 0.1 --json -v");
    let log = String::from_utf8(verbose.stderr).unwrap();
    assert!(
        log.contains("info: the game is openarena, and the mode is deathmatch"),
        "{log}"
    );
    assert_eq!(verbose.stdout, quiet.stdout);
}

#[test]
fn one_seed_gives_one_match_on_any_number_of_threads() {
    for bots in [6, 40] {
        let digest = |options: &str| {
            json(&format!("play --minutes 1 --bots {bots} {options}"))["digest"].clone()
        };
        assert_eq!(
            digest("--seed 7 --threads 1"),
            digest("--seed 7 --threads 2")
        );
        assert_ne!(digest("--seed 7"), digest("--seed 8"));
    }
}

#[test]
fn cached_navigation_gives_the_same_match() {
    let folder = tempfile::tempdir().unwrap();
    let play = || {
        command("play --minutes 1")
            .env("FRAGMIND_CACHE", folder.path())
            .output()
            .unwrap()
            .stdout
    };
    let fresh = play();
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
    assert_eq!(play(), fresh);
}

#[test]
fn bots_play_alike_at_any_tick_rate() {
    // A short match varies by several percent with its seed alone.
    let kills = |rate: u32| {
        let minutes = if rate < 1000 { 60.0 } else { 10.0 };
        let result = json(&format!(
            "play --minutes {minutes} --bots 6 --skill expert --tick-rate {rate}"
        ));
        assert_eq!(result["game_seconds"], 60.0 * minutes);
        assert!(total(&result, "stuck_seconds") < 1.8 * minutes, "at {rate}");
        total(&result, "kills") / minutes
    };
    let usual = kills(40);
    for rate in [20, 125, 1000] {
        let ratio = kills(rate) / usual;
        assert!((0.85..1.15).contains(&ratio), "{ratio} at {rate}");
    }
}

#[test]
fn a_higher_skill_wins() {
    for skills in ["easy,normal", "normal,hard", "hard,expert"] {
        let result = json(&format!(
            "play --mode team --minutes 10 --bots 6 --skill {skills}"
        ));
        let kills = |team: &str| -> u64 {
            let members = result["players"]
                .as_array()
                .unwrap()
                .iter()
                .filter(|player| player["team"] == team);
            members
                .map(|player| player["kills"].as_u64().unwrap())
                .sum()
        };
        assert!(kills("blue") > kills("red"), "{skills}");
    }
}

#[test]
fn the_event_log_agrees_with_the_scoreboard() {
    let folder = tempfile::tempdir().unwrap();
    let output = command("play --brain omicron --minutes 30 --json --events log.jsonl")
        .current_dir(folder.path())
        .output()
        .unwrap();
    let result: Value = serde_json::from_slice(&output.stdout).unwrap();
    let log = std::fs::read_to_string(folder.path().join("log.jsonl")).unwrap();
    let events: Vec<Value> = log
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let of_kind = |kind: &'static str| events.iter().filter(move |event| event["event"] == kind);

    assert!(events.is_sorted_by_key(|event| event["t"].as_f64().unwrap()));
    assert_eq!(of_kind("join").count(), 6);
    assert_eq!(of_kind("kill").count() as f64, total(&result, "deaths"));
    assert_eq!(of_kind("pickup").count() as f64, total(&result, "pickups"));
    assert!(of_kind("say").count() > 0);
    assert!(of_kind("behaviour").all(|change| change["why"] != ""));
    let leaves: BTreeSet<&str> = of_kind("behaviour")
        .map(|change| change["to"].as_str().unwrap())
        .filter(|&behaviour| behaviour != "dead")
        .collect();
    assert_eq!(leaves.len(), 9, "{leaves:?}");
}

#[test]
fn in_ctf_every_task_is_taken_up_and_flags_are_captured() {
    let folder = tempfile::tempdir().unwrap();
    let output = command("play --mode ctf --minutes 10 --json --events log.jsonl")
        .current_dir(folder.path())
        .output();
    let result: Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
    let log = std::fs::read_to_string(folder.path().join("log.jsonl")).unwrap();
    for task in [
        "attack flag",
        "defend flag",
        "carry flag",
        "return flag",
        "escort carrier",
    ] {
        assert!(log.contains(&format!("\"to\":\"{task}\"")), "{task}");
    }
    assert!(total(&result, "captures") >= 3.0);
    assert!(log.contains("\"action\":\"return\""));
}

#[test]
fn a_script_changes_the_population_of_a_match() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("bots.cfg"),
        "bot_minplayers 3; bot_minplayers_mode 1; wait 20; bot_kick_all",
    )
    .unwrap();
    command("play --minutes 1 --exec bots.cfg --events log.jsonl")
        .current_dir(folder.path())
        .output()
        .unwrap();
    let log = std::fs::read_to_string(folder.path().join("log.jsonl")).unwrap();
    assert_eq!(
        ["\"join\"", "\"leave\""].map(|event| log.matches(event).count()),
        [3, 3]
    );
    assert!(log.lines().last().unwrap().starts_with("{\"t\":20.0"));
}

#[test]
fn a_mappers_typos_are_warned_of() {
    let folder = tempfile::tempdir().unwrap();
    let sketch = (MapBuilder::room([-256, -256, 0], [256, 256, 512])
        .spawn_point([0, 0, 0])
        .spawn_point([0, 270, 0]))
    .point_entity("item_health", [128, 0, 0], &[])
    .on_floor("weapon_rocketlaucher", [64, 0, 0])
    .brush_entity("func_plt", [0, 64, 0], [64, 128, 8], &[("height", "l84")])
    .brush_entity(
        "trigger_teleport",
        [-128, 64, 0],
        [-64, 128, 64],
        &[("target", "exti")],
    )
    .point_entity(
        "misc_teleporter_dest",
        [0, 0, 32],
        &[("targetname", "exit")],
    );
    std::fs::write(folder.path().join("typos.map"), sketch.to_string()).unwrap();
    let stderr = String::from_utf8(
        command("nav typos.map")
            .current_dir(folder.path())
            .output()
            .unwrap()
            .stderr,
    )
    .unwrap();
    for warning in [
        "in a wall, or over nothing",
        "removes them: 128 0 0",
        "weapon_rocketlauncher",
        "func_plat",
        "`l84`",
        "nothing is named exti",
    ] {
        assert!(stderr.contains(warning), "{warning} in {stderr}");
    }
}

#[test]
fn the_built_in_map_is_reachable_throughout_by_every_way_of_getting_around() {
    let audit = json("audit cistern");
    let nav = json("nav cistern");
    assert_eq!(audit["reached"], audit["pickups"]);
    for kind in [
        "walk",
        "step",
        "drop",
        "jump",
        "swim",
        "jump_pad",
        "teleporter",
        "lift",
        "door",
    ] {
        assert!(nav["links"][kind].as_u64().unwrap() > 0, "{kind}");
    }
}

#[test]
fn audit_says_why_a_pickup_is_out_of_reach() {
    let folder = tempfile::tempdir().unwrap();
    let sketch = (MapBuilder::room([-256, -256, 0], [256, 256, 512]).spawn_point([0, 0, 0]))
        .on_floor("item_health", [128, 0, 0])
        .point_entity("item_quad", [0, 128, 400], &[("spawnflags", "1")]);
    std::fs::write(folder.path().join("loft.map"), sketch.to_string()).unwrap();
    let output = command("audit loft --data . --json")
        .current_dir(folder.path())
        .output()
        .unwrap();
    let result: Value = serde_json::from_slice(&output.stdout).unwrap();
    let unreached = &result["unreached"][0];
    assert_eq!([&result["pickups"], &result["reached"]], [2, 1]);
    assert_eq!(
        (&unreached["classname"], &unreached["origin"][2]),
        (&"item_quad".into(), &400.0.into())
    );
    assert!(unreached["why"].as_str().unwrap().contains("too high"));
}

#[test]
fn a_weapon_that_exists_only_in_a_users_file_is_used() {
    let folder = tempfile::tempdir().unwrap();
    let harpoon = "[[weapons]]\nname = 'harpoon'\nstart = true\ndamage = 300\nrefire = 0.5\nprojectile = { speed = 3000, fuse = 2 }";
    let game = [include_str!("../../game/games/openarena.toml"), harpoon].join("\n");
    std::fs::write(folder.path().join("whaling.toml"), game).unwrap();
    command("play --game whaling.toml --events log.jsonl")
        .current_dir(folder.path())
        .output()
        .unwrap();
    let log = std::fs::read_to_string(folder.path().join("log.jsonl")).unwrap();
    assert!(log.matches("\"weapon\":\"harpoon\"").count() > 20);
}

#[test]
fn failure_exits_with_1_and_wrong_usage_with_2_and_both_say_why() {
    for (arguments, status, message) in [
        ("play cistren", 1, "did you mean cistern"),
        ("play Cargo.toml", 1, "Cargo.toml: this is not a map"),
        ("play --events no/such/folder/log.jsonl", 1, "cannot write"),
        ("play --plan Cargo.toml", 2, "must end in .svg"),
        (
            "play --events Cargo.toml",
            2,
            "is not an earlier run's output",
        ),
        ("play --skill 4", 2, "from 0 to 3"),
        ("play --brain omikron", 2, "did you mean omicron"),
        ("play --minutes 0", 2, "above 0"),
    ] {
        let output = run(arguments);
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert!(stderr.contains(message), "{arguments}: {stderr}");
        assert!(output.stdout.is_empty(), "{arguments}: {stderr}");
        assert_eq!(output.status.code(), Some(status), "{arguments}");
    }
}

#[test]
fn lint_finds_each_typo_in_a_script_with_its_line() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("typos.map");
    let range = include_str!("../../formats/maps/range.map");
    assert_eq!(json("lint range")["findings"], serde_json::json!([]));
    let typos = [
        ("pen_door,Open", "pen_dor,Open"),
        ("guards,Enable", "guards,Enabel"),
        ("OnHitMax", "OnHitMacs"),
        ("\"scout\"", "\"scoot\""),
        ("\"team\" \"red\"", "\"team\" \"rde\""),
        ("\"taunt\"", "\"dance\""),
        ("\"maxActive\" \"4\"", "\"maxActive\" \"0\""),
        ("0 690 8", "0 990 8"),
    ];
    std::fs::write(
        &path,
        typos.iter().fold(range.to_owned(), |map, (right, wrong)| {
            map.replacen(right, wrong, 1)
        }),
    )
    .unwrap();
    let result: serde_json::Value =
        serde_json::from_slice(&run(&format!("lint {} --json", path.display())).stdout).unwrap();
    let findings = result["findings"].as_array().unwrap();
    let mut kinds: Vec<&str> = findings
        .iter()
        .filter(|finding| finding["line"].is_u64())
        .map(|finding| finding["kind"].as_str().unwrap())
        .collect();
    kinds.sort_unstable();
    assert_eq!(
        kinds,
        [
            "idle-generator",
            "off-floor",
            "unknown-class",
            "unknown-command",
            "unknown-input",
            "unknown-name",
            "unknown-output",
            "unknown-team"
        ]
    );
}

#[test]
fn each_editor_gets_the_definitions_that_it_can_read() {
    let [hammer, trenchbroom] = ["hammer", "trenchbroom"]
        .map(|editor| String::from_utf8(run(&format!("fgd {editor}")).stdout).unwrap());
    assert!(hammer.contains("input SpawnBot(void)"));
    assert!(!hammer.contains("= logic_relay"));
    assert!(trenchbroom.contains("\tOnSpawned(string)"));
    assert!(trenchbroom.contains("= logic_relay"));
    assert!(!trenchbroom.contains("\tinput "));
}

#[test]
fn a_tournament_ranks_the_skills_in_order_and_auto_keeps_its_fights_close() {
    let result = json("tournament --brains tactician --skills 0,1,2,3,auto --rounds 4");
    let row = |name: &str| {
        result["ratings"]
            .as_array()
            .unwrap()
            .iter()
            .find(|row| row["skill"] == name)
            .unwrap()
    };
    let share = |own: &str, other: &str| {
        row(own)["shares"][format!("tactician {other}")]
            .as_f64()
            .unwrap()
    };
    for pair in ["easy", "normal", "hard", "expert"].windows(2) {
        assert!(share(pair[1], pair[0]) >= 0.65, "{pair:?}");
        assert!(
            row(pair[1])["low"].as_f64() > row(pair[0])["high"].as_f64(),
            "{pair:?}"
        );
    }
    assert!(
        ["normal", "hard"]
            .iter()
            .all(|other| (0.4..=0.6).contains(&share("auto", other)))
    );
}

#[test]
fn a_search_writes_a_personality_that_plays() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("found.toml").display().to_string();
    json(&format!(
        "tournament --brains tactician,grave --minutes 0.5 --rounds 1 --generations 1 --search {file}"
    ));
    assert_ne!(
        json(&format!("play --minutes 1 --personality {file}"))["digest"],
        json("play --minutes 1")["digest"]
    );
}

#[test]
fn a_crowded_match_is_the_same_on_any_threads_and_with_any_vector_width_and_goes_on_under_a_budget()
{
    let digest = |options: &str, variable: &str| {
        let output = command(&format!(
            "play village --mode deathmatch --bots 80 --minutes 0.5 --json {options}"
        ))
        .env(variable, "1")
        .output()
        .unwrap();
        let result: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert!(total(&result, "kills") > 5.0);
        result["digest"].clone()
    };
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("budget.cfg"), "bot_think_budget 10").unwrap();
    let usual = digest("--threads 1", "UNUSED");
    assert_eq!(
        [
            digest("--threads 3", "UNUSED"),
            digest("--threads 1 --no-cache", "FRAGMIND_NO_AVX")
        ],
        [usual.clone(), usual.clone()]
    );
    assert_ne!(
        digest(
            &format!("--exec {}/budget.cfg", folder.path().display()),
            "UNUSED"
        ),
        usual
    );
}
