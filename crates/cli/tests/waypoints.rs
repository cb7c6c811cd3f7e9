//! Waypoint files through `inspect`, `lint`, `convert` and `play`.

mod support;

use std::collections::BTreeSet;
use std::fs;

use fragmind::native::Mode;
use fragmind_formats::SearchPath;
use fragmind_testkit::MapBuilder;
use serde_json::Value;
use support::{data, failure, json, play, run, table, total};

/// Returns the findings, and whether they count as a failure.
fn lint(arguments: &str) -> (Vec<Value>, bool) {
    let output = run(&format!("lint {arguments} --json --no-cache"));
    let result: Value = serde_json::from_slice(&output.stdout).unwrap();
    (
        result["findings"].as_array().unwrap().clone(),
        output.status.code() == Some(1),
    )
}

fn count(findings: &[Value], kind: &str) -> String {
    findings
        .iter()
        .filter(|finding| finding["kind"] == kind)
        .count()
        .to_string()
}

struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).display().to_string()
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> String {
        fs::write(self.path(name), contents).unwrap();
        self.path(name)
    }

    /// Returns the new file's path.
    fn convert(&self, input: &str, name: &str) -> String {
        json(&format!("convert --force {input} {}", self.path(name)));
        self.path(name)
    }

    fn as_text(&self, input: &str) -> String {
        fs::read_to_string(self.convert(input, "text.waypoints")).unwrap()
    }
}

#[test]
fn the_built_in_arena_uses_every_feature_and_has_no_errors_or_warnings() {
    let found = json("inspect cistern");
    for feature in [
        "endpoints",
        "branches",
        "item_points",
        "jumps",
        "floor_buttons",
        "camps",
        "swims",
    ] {
        assert!(found[feature].as_u64() > Some(0), "{feature}");
    }
    let (findings, has_failed) = lint("cistern");
    assert!(!has_failed);
    assert!(findings.len() == 1);
    assert!(findings[0]["kind"] == "self-target");
    assert!(findings[0]["severity"] == "note");
}

#[test]
fn waypoints_come_back_the_same_from_a_fragment_and_from_an_ent_file() {
    let folder = Folder::new();
    let original = folder.as_text("cistern");
    for name in ["own.waypoints", "fragment.map", "entities.ent"] {
        assert_eq!(
            folder.as_text(&folder.convert("cistern", name)),
            original,
            "{name}"
        );
    }
}

#[test]
fn generated_pathways_can_be_written_out_linted_and_laid_over_their_map() {
    let folder = Folder::new();
    let sketch = MapBuilder::room([-900, -500, 0], [900, 500, 300])
        .spawn_point([0, 0, 0])
        .spawn_point([-800, 400, 0])
        .solid([300, -500, 0], [316, 300, 300]);
    let map = folder.write(
        "hall.map",
        sketch
            .on_floor("weapon_rocketlauncher", [700, -400, 0])
            .to_string(),
    );
    let laid_over = format!("{map} --waypoints {}", folder.convert(&map, "points.map"));
    assert_eq!(lint(&laid_over), (Vec::new(), false));
    let (_, events) = play(&format!(
        "{laid_over} --brain eliminator --bots 1 --minutes 1"
    ));
    assert!(
        events
            .iter()
            .filter(|event| event["event"] == "waypoint")
            .count()
            > 20
    );
}

#[test]
fn convert_does_not_overwrite_a_map_and_bad_files_are_named_with_their_line() {
    let folder = Folder::new();
    let source = MapBuilder::room([0, 0, 0], [99, 99, 99]).to_string();
    let map = folder.write("mine.map", &source);
    assert_eq!(
        run(&format!("convert cistern {map}")).status.code(),
        Some(2)
    );
    assert_eq!(fs::read_to_string(map).unwrap(), source);
    let edited = folder.write(
        "edited.map",
        "{\n\"classname\" \"cn_wpt\"\n\"taget\" \"b\"\n\"origin\" \"1 2\"\n}\n",
    );
    let stderr = String::from_utf8(run(&format!("lint {edited}")).stderr).unwrap();
    assert!(
        stderr.contains("line 3, cn_wpt: it has no key taget; did you mean target?"),
        "{stderr}"
    );
    assert!(stderr.contains("not three numbers"), "{stderr}");
    folder.convert("cistern", "edited.map");
    assert!(
        fs::read_to_string(edited + ".old")
            .unwrap()
            .contains("taget")
    );
    let cases = [
        ("version = 2\npoints = []", "version 2"),
        (
            "version = 1\npoints = [\n{ name = \"a\", at = [0, 0, 0], marks = [\"swimm\"] }]",
            "line 3: there is no mark `swimm`; did you mean swim?",
        ),
        (
            "version = 1\nmap = \"other\"\npoints = []",
            "for the map other",
        ),
    ];
    for (text, message) in cases {
        let stderr = failure(&format!(
            "play --waypoints {}",
            folder.write("bad.waypoints", text)
        ));
        assert!(stderr.contains("bad.waypoints"), "{stderr}");
        assert!(stderr.contains(message), "{stderr}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn shared_eliminator_maps_have_the_counts_that_another_parser_found() {
    let keys = [
        ("entities", "entities"),
        ("cn_wpt", "waypoints"),
        ("links", "links"),
        ("Endpoints", "endpoints"),
        ("noise4", "branches"),
        ("item points", "item_points"),
        ("with speed", "jumps"),
        ("jump_flag", "floor_buttons"),
        ("camps", "camps"),
        ("swim", "swims"),
    ];
    for row in table("## Eliminator maps") {
        let file = data(&row["file"]);
        let found = json(&format!("inspect {file}"));
        let (findings, has_failed) = lint(&file);
        for &(column, key) in &keys {
            assert_eq!(found[key].to_string(), row[column], "{key} of {file}");
        }
        assert_eq!(
            count(&findings, "dangling-target"),
            row["links to missing names"]
        );
        assert_eq!(count(&findings, "duplicate-name"), row["names used twice"]);
        assert_eq!(has_failed, row["names used twice"] != "0");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn shared_cbot1_is_fought_over_and_nearly_every_point_that_chains_lead_to_is_reached() {
    let file = data("eliminator/cbot1/cbot1.bsp");
    let level = SearchPath::default()
        .load(&file)
        .unwrap()
        .level(Mode::Deathmatch)
        .unwrap();
    let exits = level
        .triggers
        .iter()
        .flat_map(|trigger| trigger.immediate_effects())
        .filter_map(|effect| match effect {
            fragmind_world::Effect::Teleport { origin, .. } => Some(*origin),
            _ => None,
        });
    let points = &level.waypoints;
    let first_point = |from: fragmind::native::Vec3| {
        let starts = points.live().filter(|(id, point)| {
            !points.successors(*id).is_empty() && point.is_seen_from(from, &*level.collision)
        });
        starts
            .min_by_key(|(_, point)| point.origin.distance(from) as u32)
            .unwrap()
            .0
    };
    let starts = level.spawns.iter().map(|spawn| spawn.origin).chain(exits);
    let mut open: Vec<_> = starts.map(first_point).collect();
    let mut led_to = BTreeSet::new();
    while let Some(id) = open.pop() {
        let is_new = led_to.insert(id);
        if is_new {
            open.extend(points.successors(id));
        }
    }
    for seed in 0..5 {
        let (result, events) = play(&format!(
            "{file} --brain eliminator --bots 4 --minutes 10 --seed {seed}"
        ));
        let is_reached = |id: &&usize| {
            events
                .iter()
                .any(|event| event["event"] == "waypoint" && event["name"] == *points[**id].name)
        };
        let reached = led_to.iter().filter(is_reached).count();
        let kills = total(&result, "kills");
        println!(
            "seed {seed}: {reached} of {} points, {kills} kills",
            led_to.len()
        );
        assert!(reached * 100 >= led_to.len() * 95);
        assert!(kills > 50.0);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn shared_maps_of_every_kind_take_waypoints_into_a_copy_that_plays_as_before() {
    let folder = Folder::new();
    let points = data("eliminator/elimd2m7/D2MAP07.MAP");
    let maps = [
        "eliminator/cbot1/cbot1.bsp",
        "quake/example-bsp2.bsp",
        "halflife/killbox.bsp",
        "source/test2.bsp",
    ];
    for (number, map) in maps.map(data).iter().enumerate() {
        let copy = folder.convert(&format!("{points} --map {map}"), &format!("{number}.bsp"));
        assert_eq!(folder.as_text(&copy), folder.as_text(&points));
        let [before, after] = [map, &copy].map(|map| json(&format!("inspect {map}")));
        assert!(
            ["spawns", "pickups", "brushes", "format"]
                .iter()
                .all(|key| before[key] == after[key]),
            "{map}"
        );
        assert_eq!(
            json(&format!("nav {map}"))["areas"],
            json(&format!("nav {copy}"))["areas"]
        );
        // These waypoints fit none of the maps, which must not stop a match. One map is a closet
        // with no room for one.
        assert!(
            before["spawns"] == 0
                || total(
                    &json(&format!("play {copy} --brain eliminator --minutes 2")),
                    "kills"
                ) > 0.0,
            "{map}"
        );
    }
}

#[test]
#[ignore = "needs OpenArena's maps"]
fn generated_pathways_serve_on_real_maps_and_in_copies_of_them() {
    for map in ["oa_dm1", "aggressor", "oa_dm4", "wrackdm17"] {
        let folder = Folder::new();
        let (result, events) = play(&format!(
            "{} --brain eliminator --bots 6 --minutes 5",
            folder.convert(map, "copy.bsp")
        ));
        let [kills, stuck] = ["kills", "stuck_seconds"].map(|key| total(&result, key));
        assert!(kills > 50.0, "{map}: {kills} kills, {stuck} s stuck");
        assert!(
            stuck < 0.01 * 6.0 * 300.0,
            "{map}: {kills} kills, {stuck} s stuck"
        );
        assert!(events.iter().any(|event| event["event"] == "waypoint"));
    }
}

#[test]
#[ignore = "needs ../shared"]
fn shared_half_life_waypoint_files_have_their_counts_and_survive_a_round_trip() {
    let folder = Folder::new();
    for row in table("## Half-Life waypoint files") {
        let file = data(&row["file"]);
        let ending = row["file"].rsplit('.').next().unwrap();
        let found = json(&format!("inspect {file}"));
        assert_eq!(
            format!("{} ({})", found["waypoints"], found["deleted_points"]),
            row["records (deleted)"]
        );
        assert_eq!(
            [&found["links"], &found["item_names"]].map(Value::to_string),
            [&*row["links"], &row["item names"]]
        );
        assert!(found["map"] == row["map name"]);
        assert!(row["tag, version, record size"].contains(found["format"].as_str().unwrap()));
        // Sandbot's files are only read.
        if found["format"] == "Sandbot" {
            continue;
        }
        for between in ["between.waypoints", "between.map"] {
            let copy = folder.convert(&folder.convert(&file, between), &format!("copy.{ending}"));
            assert_eq!(fs::read(&copy).unwrap().len().to_string(), row["bytes"]);
            assert_eq!(folder.as_text(&copy), folder.as_text(&file));
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn shared_half_life_waypoint_files_that_will_not_do_say_why() {
    let folder = Folder::new();
    let map = data("halflife/training.bsp");
    let whole = fs::read(data("halflife/training.gbw")).unwrap();
    let changed =
        |offset: usize, byte: u8| [&whole[..offset], &[byte], &whole[offset + 1..]].concat();
    let cases = [
        (
            fs::read(data("waypoints/depot.gbw")).unwrap(),
            "for the map depot, not training",
        ),
        (changed(8, 5), "of version 5"),
        (whole[..4000].to_vec(), "cut short"),
        (changed(52 + 194 * 36 + 3, 9), "out of range"),
    ];
    for (bytes, message) in cases {
        let stderr = failure(&format!(
            "play {map} --waypoints {}",
            folder.write("bad.gbw", bytes)
        ));
        assert!(stderr.contains(message), "{stderr}");
    }
}

#[test]
fn navpoints_are_linted_and_survive_every_format_that_holds_them() {
    assert_eq!(lint("village"), (Vec::new(), false));
    let folder = tempfile::tempdir().unwrap();
    let [own, entities, again] = ["a.waypoints", "b.map", "c.waypoints"]
        .map(|name| folder.path().join(name).display().to_string());
    for (from, to) in [("village", &own), (&own, &entities), (&entities, &again)] {
        assert!(run(&format!("convert {from} {to}")).status.success());
    }
    let [own, source, again] =
        [own, entities.clone(), again].map(|path| fs::read_to_string(path).unwrap());
    let points = |text: &str| {
        text.lines()
            .filter(|line| line.contains("radius"))
            .map(str::to_owned)
            .collect::<Vec<_>>()
    };
    assert!(points(&own).len() > 20);
    assert!(points(&own) == points(&again));
    fs::write(
        &entities,
        source.replacen(
            "\"altPointName\" \"west_fields\"",
            "\"altPointName\" \"west_feilds\"",
            1,
        ),
    )
    .unwrap();
    assert_eq!(
        count(
            &lint(&format!("village --waypoints {entities}")).0,
            "dangling-target"
        ),
        "1"
    );
}
