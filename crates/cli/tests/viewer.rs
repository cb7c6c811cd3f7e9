//! The viewer, recordings and the report. The tests that need a browser are in
//! `crates/viewer/web/tests`.

mod support;

use std::path::Path;
use std::process::Command;

use fragmind_formats::recording::{Envelope, Lines};
use fragmind_testkit::{MapBuilder, QuakeServer};
use support::{failure, json, run};

const MARKUP: &str = "<script>window.hacked=1</script>";

/// A hall with a trench across it, and an item that is too high.
fn hall() -> MapBuilder {
    MapBuilder::room([-512, -384, -64], [512, 384, 512])
        .solid([-512, -384, -64], [-64, 384, 0])
        .solid([64, -384, -64], [512, 384, 0])
        .solid([-64, 256, -64], [64, 384, 0])
        .spawn_point([-400, 0, 0])
        .spawn_point([400, 0, 0])
        .on_floor("weapon_shotgun", [-400, 300, 0])
        .point_entity("item_quad", [300, -300, 450], &[("spawnflags", "1")])
        .point_entity("bot_action_point", [300, 200, 8], &[("targetname", MARKUP)])
}

/// A room with a balcony over its west side, and four stairs up to a platform on its east side.
fn storeys() -> MapBuilder {
    MapBuilder::room([-512, -384, 0], [512, 384, 512])
        .solid([-512, -384, 176], [-128, 384, 192])
        .solid([0, -384, 0], [32, 384, 16])
        .solid([32, -384, 0], [64, 384, 32])
        .solid([64, -384, 0], [96, 384, 48])
        .solid([96, -384, 0], [512, 384, 64])
        .spawn_point([-64, 0, 0])
        .waypoint("under", [-300, -100, 0], "-", &[])
}

fn lines(bytes: &[u8]) -> (Vec<String>, bool) {
    let mut lines = Lines::open(bytes).unwrap();
    (lines.by_ref().collect(), lines.was_cut_short)
}

#[test]
#[ignore = "needs Node.js, Chromium, OpenArena, mvdsv and KTX"]
fn in_a_browser() {
    let folder = tempfile::tempdir().unwrap();
    let web = Path::new(env!("CARGO_MANIFEST_DIR")).join("../viewer/web");
    let map = folder.path().join("hall.map");
    std::fs::write(&map, hall().to_string()).unwrap();
    let storeys_map = folder.path().join("storeys.map");
    std::fs::write(&storeys_map, storeys().to_string()).unwrap();
    let mut npm = Command::new("npm");
    npm.arg("test")
        .current_dir(web)
        .env("FRAGMIND", env!("CARGO_BIN_EXE_fragmind"))
        .env("HALL", map);
    npm.env("STOREYS", storeys_map);
    let server = QuakeServer::start(&["cage"], QuakeServer::FREE_FOR_ALL);
    npm.env("QUAKE_SERVER", server.address.to_string());
    npm.env("QUAKE_FOLDER", server.folder());
    let output = npm.env("FRAGMIND_CACHE", folder.path()).output().unwrap();
    assert!(
        output.status.success(),
        "{}{}",
        String::from_utf8_lossy(&output.stdout),
        String::from_utf8_lossy(&output.stderr)
    );
}

#[test]
fn a_recording_holds_the_match_changes_nothing_in_it_and_opens_up_to_any_cut() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("match.rec");
    let result = json(&format!("play --minutes 1 --record {}", file.display()));
    assert_eq!(result["digest"], json("play --minutes 1")["digest"]);
    let bytes = std::fs::read(&file).unwrap();
    let (whole, was_cut_short) = lines(&bytes);
    let count = |words: &str| whole.iter().filter(|line| line.contains(words)).count();
    assert_eq!(
        (count(r#""type":"snapshot""#), was_cut_short),
        (1200, false)
    );
    assert_eq!(
        count(r#""kind":"kill""#) as f64,
        support::total(&result, "deaths")
    );
    assert!(bytes.len() < 250_000, "{} bytes", bytes.len());
    for end in [bytes.len() / 3, bytes.len() - 1] {
        let (part, was_cut_short) = lines(&bytes[..end]);
        assert!(was_cut_short, "cut at {end}");
        assert!(part.len() > whole.len() / 4, "cut at {end}");
        assert!(whole.starts_with(&part), "cut at {end}");
    }
}

#[test]
fn a_recording_of_the_first_version_opens() {
    let (lines, was_cut_short) = lines(include_bytes!("samples/version-1.rec"));
    let mut kinds = Vec::from_iter(lines.iter().map(|line| Envelope::parse(line).unwrap().kind));
    kinds.sort_unstable();
    kinds.dedup();
    assert_eq!(
        (kinds, was_cut_short),
        (
            vec!["event", "layout", "minds", "scenery", "snapshot"],
            false
        )
    );
}

#[test]
fn a_newer_recording_is_refused_by_name_and_no_other_file_is_recorded_over() {
    let folder = tempfile::tempdir().unwrap();
    let newer = folder.path().join("newer.rec");
    let other = folder.path().join("notes.txt");
    std::fs::write(&newer, "{\"type\":\"fragmind\",\"version\":2}\n").unwrap();
    assert!(
        failure(&format!("view {}", newer.display()))
            .contains("newer.rec: recordings of version 2")
    );
    std::fs::write(&other, "mine").unwrap();
    assert_eq!(
        run(&format!("play --record {}", other.display()))
            .status
            .code(),
        Some(2)
    );
    assert_eq!(std::fs::read_to_string(other).unwrap(), "mine");
}

#[test]
fn the_report_stands_alone_names_what_is_wrong_and_keeps_text_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("hall.map");
    let report = folder.path().join("report.html");
    std::fs::write(
        &map,
        hall().waypoint("a", [-300, 0, 0], MARKUP, &[]).to_string(),
    )
    .unwrap();
    json(&format!(
        "play {} --minutes 10 --report {}",
        map.display(),
        report.display()
    ));
    let page = std::fs::read_to_string(report).unwrap();
    for words in [
        "1 of 2 cannot be reached",
        "unreachable: it is too high",
        "Traffic",
        "with enough lives",
        "dangling-target",
        "&lt;script&gt;",
    ] {
        assert!(page.contains(words), "{words}");
    }
    assert!(
        !["<script", "http:", "https:", "src="]
            .iter()
            .any(|words| page.contains(words))
    );
}

#[test]
fn the_report_opens_with_the_verdict_names_places_and_leaves_out_a_storey_that_nobody_visits() {
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("yard.map");
    let report = folder.path().join("yard.html");
    let yard = storeys()
        .spawn_point([400, 200, 64])
        .on_floor("weapon_shotgun", [-300, 200, 0]);
    std::fs::write(&map, yard.to_string()).unwrap();

    let result = json(&format!(
        "report {} --minutes 2 --output {}",
        map.display(),
        report.display()
    ));

    assert_eq!(result["playable"], true);
    let page = std::fs::read_to_string(report).unwrap();
    assert!(page.find(r#"class="banner""#).unwrap() < page.find("minutes played").unwrap());
    assert!(page.contains("The busiest is ") && page.contains("The deadliest is "));
    assert!(page.contains("the shotgun"));
    assert_eq!(page.matches("<figcaption>Traffic").count(), 1);
}

#[test]
fn the_report_knows_that_a_rocket_jump_takes_a_launcher() {
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("courtyard.map");
    let report = folder.path().join("courtyard.html");
    std::fs::write(&map, include_str!("../../../docs/tutorials/courtyard.map")).unwrap();

    json(&format!(
        "report {} --minutes 1 --output {}",
        map.display(),
        report.display()
    ));

    let page = std::fs::read_to_string(report).unwrap();
    assert!(page.contains("1 of 5 cannot be reached"));
    assert!(page.contains("no rocket launcher can be reached"));
}

#[test]
fn the_report_on_a_team_match_gives_each_side_its_routes_times_and_wins() {
    let folder = tempfile::tempdir().unwrap();
    let report = folder.path().join("depot.html");

    json(&format!(
        "report depot --minutes 4 --output {}",
        report.display()
    ));

    let page = std::fs::read_to_string(report).unwrap();
    for words in [
        "Routes of attackers",
        "Routes of defenders",
        "Rounds won: attackers ",
        " s at best",
    ] {
        assert!(page.contains(words), "{words}");
    }
}

#[test]
fn two_versions_of_a_map_are_compared_side_by_side() {
    let folder = tempfile::tempdir().unwrap();
    let [old, new, report] =
        ["old.map", "new.map", "changes.html"].map(|name| folder.path().join(name));
    std::fs::write(&old, hall().to_string()).unwrap();
    let with_armour = hall().on_floor("item_armor_body", [400, 300, 0]);
    std::fs::write(&new, with_armour.to_string()).unwrap();
    let command = format!(
        "report {} --compare {} --minutes 1 -o {}",
        new.display(),
        old.display(),
        report.display()
    );

    json(&command);
    // A second run knows the page for its own, and replaces it.
    json(&command);

    let page = std::fs::read_to_string(report).unwrap();
    let [old_summary, new_summary] =
        ["1 of 2 cannot be reached", "1 of 3 cannot be reached"].map(|words| page.find(words));
    assert!(old_summary.unwrap() < new_summary.unwrap());
    assert!(page.contains(r#"id="old-storey0""#) && page.contains(r#"id="new-storey0""#));
}
