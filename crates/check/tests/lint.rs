//! For each lint rule, a level that breaks it beside one that differs only in being right.

mod support;

use std::collections::BTreeSet;

use fragmind::native::Mode;
use fragmind_check::{Finding, Rule, lint};
use fragmind_testkit::{MapBuilder, Point};

type Keys<'a> = &'a [(&'a str, &'a str)];

const OPEN_FLOOR: Point = [0, 200, 0];
const JUMP: Keys<'_> = &[("speed", "205"), ("angle", "0"), ("height", "220")];
const JUMP_WITHOUT_HEIGHT: Keys<'_> = &[("speed", "205"), ("angle", "0")];
const CAMP: Keys<'_> = &[("button0", "1"), ("view_ofs", "0 0 24"), ("angle", "90")];
const CAMP_WITHOUT_BUTTON: Keys<'_> = &[("view_ofs", "0 0 24"), ("angle", "90")];
const CAMP_IN_THE_AIR: Keys<'_> = &[("button0", "1"), ("angle", "90"), ("view_ofs", "0 0 300")];
const SWIM: Keys<'_> = &[("swim_flag", "1")];
const ROCKETS: Keys<'_> = &[("items", "16")];

struct Case {
    rule: &'static str,
    /// The name that the finding in the faulty level must have.
    subject: &'static str,
    faulty: MapBuilder,
    correct: MapBuilder,
}

/// Returns a room with a faultless loop through the waypoints `a` and `b`.
fn base_level() -> MapBuilder {
    MapBuilder::room([-512, -512, 0], [512, 512, 400])
        .for_game("quake")
        .spawn_point([0, 0, 0])
        .waypoint("a", [-300, -300, 0], "b", &[])
        .waypoint("b", [-300, 300, 0], "a", &[])
}

/// Returns the base level with one more waypoint, `p`.
fn level_with_p(feet: Point, target: &str, keys: Keys<'_>) -> MapBuilder {
    base_level().waypoint("p", feet, target, keys)
}

fn add_teleporter(level: MapBuilder) -> MapBuilder {
    level
        .brush_entity(
            "trigger_teleport",
            [400, -40, 0],
            [416, 40, 100],
            &[("target", "exit")],
        )
        .point_entity(
            "info_teleport_destination",
            [-400, 0, 0],
            &[("targetname", "exit")],
        )
}

/// Adds a wall across the room, with a doorway at its north end.
fn add_wall(level: MapBuilder) -> MapBuilder {
    level.solid([100, -512, 0], [116, 380, 400])
}

fn add_wall_and_pathway(level: MapBuilder) -> MapBuilder {
    add_wall(level)
        .waypoint("door", [108, 440, 0], "b", &[])
        .waypoint("q", [300, 440, 0], "door", &[])
}

fn add_pool(level: MapBuilder) -> MapBuilder {
    level.solid([100, -512, 0], [116, 512, 16]).textured_box(
        "*water",
        [116, -512, 0],
        [512, 512, 200],
    )
}

fn add_lava(level: MapBuilder) -> MapBuilder {
    level
        .solid([90, -512, 0], [100, 512, 16])
        .textured_box("*lava", [100, -512, 0], [512, 512, 14])
}

fn add_platform(level: MapBuilder) -> MapBuilder {
    level.solid([100, 100, 0], [300, 300, 40])
}

fn add_launcher(level: MapBuilder) -> MapBuilder {
    level.on_floor("weapon_rocketlauncher", [300, 200, 0])
}

fn add_quad(level: MapBuilder) -> MapBuilder {
    level.on_floor("item_artifact_super_damage", [100, 200, 0])
}

/// Returns a level with a link across a lava river at y = -140, and a bridge at `bridge_y`.
fn lava_river(bridge_y: i32) -> MapBuilder {
    base_level()
        .textured_box("*lava", [0, -512, 0], [300, 512, 8])
        .solid([0, bridge_y - 60, 0], [300, bridge_y + 60, 12])
        .waypoint("p", [-100, -140, 0], "q", &[])
        .waypoint("q", [400, -140, 0], "-", &[])
        .spawn_point([-200, 0, 0])
}

fn key_cases() -> Vec<Case> {
    vec![
        Case {
            rule: "dangling-target",
            subject: "p",
            faulty: level_with_p(OPEN_FLOOR, "a", &[("noise4", "aa")]),
            correct: level_with_p(OPEN_FLOOR, "a", &[("noise4", "b")]),
        },
        Case {
            rule: "duplicate-name",
            subject: "a",
            faulty: base_level().waypoint("a", OPEN_FLOOR, "b", &[]),
            correct: level_with_p(OPEN_FLOOR, "b", &[]),
        },
        Case {
            rule: "self-target",
            subject: "p",
            faulty: level_with_p(OPEN_FLOOR, "p", &[]),
            correct: level_with_p(OPEN_FLOOR, "-", &[]),
        },
        Case {
            rule: "unknown-items",
            subject: "p",
            faulty: level_with_p(OPEN_FLOOR, "a", &[("items", "1")]),
            correct: level_with_p(OPEN_FLOOR, "a", &[("items", "0")]),
        },
        Case {
            rule: "mixed-items",
            subject: "p",
            faulty: level_with_p(OPEN_FLOOR, "a", ROCKETS),
            correct: add_launcher(level_with_p(OPEN_FLOOR, "q", ROCKETS).waypoint(
                "q",
                [200, 200, 0],
                "-",
                ROCKETS,
            )),
        },
        Case {
            rule: "incomplete-jump",
            subject: "p",
            faulty: level_with_p([-450, -300, 0], "a", JUMP_WITHOUT_HEIGHT),
            correct: level_with_p([-450, -300, 0], "a", JUMP),
        },
        Case {
            rule: "incomplete-camp",
            subject: "p",
            faulty: level_with_p(OPEN_FLOOR, "a", CAMP_WITHOUT_BUTTON),
            correct: level_with_p(OPEN_FLOOR, "a", CAMP),
        },
    ]
}

fn placement_cases() -> Vec<Case> {
    vec![
        Case {
            rule: "in-solid",
            subject: "p",
            faulty: add_platform(level_with_p([200, 200, 0], "-", &[])),
            correct: add_platform(level_with_p([200, 200, 40], "-", &[])),
        },
        Case {
            rule: "too-low",
            subject: "p",
            faulty: level_with_p([0, 200, -8], "a", &[]),
            correct: level_with_p([0, 200, -3], "a", &[]),
        },
        Case {
            rule: "near-ledge",
            subject: "p",
            faulty: add_platform(level_with_p([108, 200, 40], "a", &[])),
            correct: add_platform(level_with_p([116, 200, 40], "a", &[])),
        },
        Case {
            rule: "item-out-of-reach",
            subject: "p",
            faulty: level_with_p(OPEN_FLOOR, "q", ROCKETS).waypoint(
                "q",
                [200, 200, 0],
                "p",
                ROCKETS,
            ),
            correct: base_level(),
        },
        Case {
            rule: "item-out-of-reach",
            subject: "p",
            faulty: add_launcher(level_with_p(OPEN_FLOOR, "-", ROCKETS)),
            correct: add_launcher(level_with_p([120, 200, 0], "-", ROCKETS)),
        },
        Case {
            rule: "misplaced-swim-flag",
            subject: "p",
            faulty: level_with_p(OPEN_FLOOR, "a", SWIM),
            correct: add_pool(level_with_p([300, 0, 100], "-", SWIM)),
        },
        Case {
            rule: "misplaced-swim-flag",
            subject: "p",
            faulty: add_pool(level_with_p([300, 0, 100], "-", &[])),
            correct: add_pool(level_with_p([300, 0, 0], "-", &[])),
        },
    ]
}

fn link_cases() -> Vec<Case> {
    vec![
        Case {
            rule: "no-line-of-sight",
            subject: "p",
            faulty: add_wall_and_pathway(level_with_p([200, 250, 0], "b", &[])),
            correct: level_with_p([-280, 40, 0], "q", &[])
                .solid([-150, -60, 0], [-40, 20, 40])
                .waypoint("q", [200, -10, 0], "-", &[])
                .waypoint("r", [200, 200, 0], "b", &[]),
        },
        Case {
            rule: "unwalkable",
            subject: "p",
            faulty: level_with_p(OPEN_FLOOR, "q", &[])
                .solid([100, 0, 0], [300, 400, 100])
                .waypoint("q", [140, 200, 100], "-", &[]),
            correct: add_platform(level_with_p(OPEN_FLOOR, "q", &[])).waypoint(
                "q",
                [140, 200, 40],
                "-",
                &[],
            ),
        },
        Case {
            rule: "unwalkable",
            subject: "p",
            faulty: add_lava(level_with_p([40, 0, 0], "-", JUMP)),
            correct: add_lava(level_with_p([-200, 0, 0], "-", JUMP)),
        },
        Case {
            rule: "unwalkable",
            subject: "p",
            faulty: lava_river(400),
            correct: lava_river(-140),
        },
        Case {
            rule: "unwalkable",
            subject: "p",
            faulty: level_with_p(OPEN_FLOOR, "a", CAMP_IN_THE_AIR),
            correct: level_with_p(OPEN_FLOOR, "a", CAMP),
        },
    ]
}

fn teleporter_cases() -> Vec<Case> {
    let correct = add_teleporter(level_with_p([350, 0, 0], "-", JUMP));
    vec![
        Case {
            rule: "endpoint-near-teleporter",
            subject: "p",
            faulty: add_teleporter(level_with_p([380, 0, 0], "-", JUMP)),
            correct: correct.clone(),
        },
        Case {
            rule: "teleporter-without-endpoint",
            subject: "p",
            faulty: add_teleporter(level_with_p([350, 0, 0], "a", JUMP)),
            correct: correct.clone(),
        },
        Case {
            rule: "teleporter-without-endpoint",
            subject: "trigger_teleport",
            faulty: add_teleporter(base_level()),
            correct,
        },
    ]
}

fn coverage_cases() -> Vec<Case> {
    vec![
        Case {
            rule: "spawn-without-pathway",
            subject: "spawn point",
            faulty: add_wall(base_level()).spawn_point([300, 0, 0]),
            correct: add_wall_and_pathway(base_level()).spawn_point([300, 0, 0]),
        },
        Case {
            rule: "uncovered-area",
            subject: "floor",
            faulty: add_wall(base_level()),
            correct: add_wall_and_pathway(base_level()),
        },
        Case {
            rule: "special-off-path",
            subject: "item_artifact_super_damage",
            faulty: add_quad(base_level()),
            correct: add_quad(level_with_p(OPEN_FLOOR, "b", &[])),
        },
    ]
}

fn all_cases() -> impl Iterator<Item = Case> {
    [
        key_cases(),
        placement_cases(),
        link_cases(),
        teleporter_cases(),
        coverage_cases(),
    ]
    .into_iter()
    .flatten()
}

fn findings_in(level: &MapBuilder) -> Vec<Finding> {
    let venue = support::load(level);
    lint(&venue.level.waypoints, Some(&venue)).findings
}

#[test]
fn each_faulty_level_breaks_its_rule_and_the_correct_one_breaks_none() {
    for Case {
        rule,
        subject,
        faulty,
        correct,
    } in all_cases()
    {
        let findings = findings_in(&faulty);
        let is_found = findings
            .iter()
            .any(|finding| finding.rule.name == rule && finding.name == subject);
        assert!(is_found, "{rule} is not among {findings:?}");

        let findings = findings_in(&correct);
        assert!(
            findings.is_empty(),
            "the correct level for {rule} has {findings:?}"
        );
    }
}

#[test]
fn every_waypoint_rule_has_a_case() {
    let tested_rules: BTreeSet<&str> = all_cases().map(|case| case.rule).collect();
    for rule in Rule::ALL.iter().filter(|rule| rule.is_for_waypoints()) {
        assert!(tested_rules.contains(rule.name), "{}", rule.name);
    }
}

#[test]
fn without_geometry_the_other_checks_are_listed_as_skipped() {
    let level = level_with_p([0, 0, -100], "nowhere", &[]).level(Mode::Deathmatch);
    let report = lint(&level.waypoints, None);
    let [finding] = &report.findings[..] else {
        panic!("{:?}", report.findings)
    };
    assert_eq!(finding.rule.name, "dangling-target");
    assert!(finding.line.is_some());
    assert_eq!(report.skipped.len(), 12);
}
