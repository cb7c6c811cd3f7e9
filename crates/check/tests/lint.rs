//! A level for each kind of finding, beside one that differs only in being right.

use std::collections::BTreeSet;

use fragmind::native::Mode;
use fragmind_bot::Venue;
use fragmind_check::{Rule, lint};
use fragmind_nav::Nav;
use fragmind_testkit::{Point, Sketch};

type Keys<'a> = &'a [(&'a str, &'a str)];

/// A room with a sound loop through `a` and `b`.
fn sound() -> Sketch {
    let room = Sketch::room([-512, -512, 0], [512, 512, 400]).of("quake").spawn([0, 0, 0]);
    room.waypoint("a", [-300, -300, 0], "b", &[]).waypoint("b", [-300, 300, 0], "a", &[])
}

/// With a point `p` as well.
fn with(feet: Point, target: &str, keys: Keys<'_>) -> Sketch {
    sound().waypoint("p", feet, target, keys)
}

fn kinds(sketch: &Sketch) -> BTreeSet<(&'static str, String)> {
    let (level, game) = (sketch.level(Mode::Deathmatch), sketch.game());
    let nav = Nav::build(&level, &game, &|_| {}).unwrap();
    let venue = Venue::new(level, game, Mode::Deathmatch, nav);
    lint(&venue.level.waypoints, Some(&venue))
        .findings
        .into_iter()
        .map(|finding| (finding.rule.name, finding.name))
        .collect()
}

fn teleporter(sketch: Sketch) -> Sketch {
    let gate = sketch.volume("trigger_teleport", [400, -40, 0], [416, 40, 100], &[("target", "exit")]);
    gate.point("info_teleport_destination", [-400, 0, 0], &[("targetname", "exit")])
}

fn wall(sketch: Sketch) -> Sketch {
    sketch.solid([100, -512, 0], [116, 380, 400]).waypoint("door", [108, 440, 0], "b", &[]).waypoint(
        "q",
        [300, 440, 0],
        "door",
        &[],
    )
}

fn pool(sketch: Sketch) -> Sketch {
    sketch.solid([100, -512, 0], [116, 512, 16]).fill("*water", [116, -512, 0], [512, 512, 200])
}

#[test]
fn each_kind_has_a_level_that_trips_it_and_one_that_does_not() {
    const HERE: Point = [0, 200, 0];
    const JUMP: Keys<'_> = &[("speed", "205"), ("angle", "0"), ("height", "220")];
    const CAMP: Keys<'_> = &[("button0", "1"), ("view_ofs", "0 0 24"), ("angle", "90")];
    const SWIM: Keys<'_> = &[("swim_flag", "1")];
    const ROCKETS: Keys<'_> = &[("items", "16")];
    let launcher = |sketch: Sketch| sketch.on_floor("weapon_rocketlauncher", [300, 200, 0]);
    let dais = |sketch: Sketch| sketch.solid([100, 100, 0], [300, 300, 40]);
    let lava =
        |sketch: Sketch| sketch.solid([90, -512, 0], [100, 512, 16]).fill("*lava", [100, -512, 0], [512, 512, 14]);
    let quad = |sketch: Sketch| sketch.on_floor("item_artifact_super_damage", [100, 200, 0]);
    let across = |bridge: i32| {
        let river =
            sound().fill("*lava", [0, -512, 0], [300, 512, 8]).solid([0, bridge - 60, 0], [300, bridge + 60, 12]);
        river.waypoint("p", [-100, -140, 0], "q", &[]).waypoint("q", [400, -140, 0], "-", &[]).spawn([-200, 0, 0])
    };
    let walled = || sound().solid([100, -512, 0], [116, 380, 400]);
    let cases = [
        ("dangling-target", "p", with(HERE, "a", &[("noise4", "aa")]), with(HERE, "a", &[("noise4", "b")])),
        ("duplicate-name", "a", sound().waypoint("a", HERE, "b", &[]), with(HERE, "b", &[])),
        ("self-target", "p", with(HERE, "p", &[]), with(HERE, "-", &[])),
        ("unknown-items", "p", with(HERE, "a", &[("items", "1")]), with(HERE, "a", &[("items", "0")])),
        (
            "mixed-items",
            "p",
            with(HERE, "a", ROCKETS),
            launcher(with(HERE, "q", ROCKETS).waypoint("q", [200, 200, 0], "-", ROCKETS)),
        ),
        ("incomplete-jump", "p", with([-450, -300, 0], "a", &JUMP[..2]), with([-450, -300, 0], "a", JUMP)),
        ("incomplete-camp", "p", with(HERE, "a", &CAMP[1..]), with(HERE, "a", CAMP)),
        ("in-solid", "p", dais(with([200, 200, 0], "-", &[])), dais(with([200, 200, 40], "-", &[]))),
        ("too-low", "p", with([0, 200, -8], "a", &[]), with([0, 200, -3], "a", &[])),
        ("near-ledge", "p", dais(with([108, 200, 40], "a", &[])), dais(with([116, 200, 40], "a", &[]))),
        (
            "no-line-of-sight",
            "p",
            wall(with([200, 250, 0], "b", &[])),
            with([-280, 40, 0], "q", &[])
                .solid([-150, -60, 0], [-40, 20, 40])
                .waypoint("q", [200, -10, 0], "-", &[])
                .waypoint("r", [200, 200, 0], "b", &[]),
        ),
        (
            "unwalkable",
            "p",
            with(HERE, "q", &[]).solid([100, 0, 0], [300, 400, 100]).waypoint("q", [140, 200, 100], "-", &[]),
            dais(with(HERE, "q", &[])).waypoint("q", [140, 200, 40], "-", &[]),
        ),
        ("unwalkable", "p", lava(with([40, 0, 0], "-", JUMP)), lava(with([-200, 0, 0], "-", JUMP))),
        ("unwalkable", "p", across(400), across(-140)),
        ("unwalkable", "p", with(HERE, "a", &[CAMP[0], CAMP[2], ("view_ofs", "0 0 300")]), with(HERE, "a", CAMP)),
        ("item-out-of-reach", "p", with(HERE, "q", ROCKETS).waypoint("q", [200, 200, 0], "p", ROCKETS), sound()),
        (
            "endpoint-near-teleporter",
            "p",
            teleporter(with([380, 0, 0], "-", JUMP)),
            teleporter(with([350, 0, 0], "-", JUMP)),
        ),
        (
            "teleporter-without-endpoint",
            "p",
            teleporter(with([350, 0, 0], "a", JUMP)),
            teleporter(with([350, 0, 0], "-", JUMP)),
        ),
        (
            "teleporter-without-endpoint",
            "trigger_teleport",
            teleporter(sound()),
            teleporter(with([350, 0, 0], "-", JUMP)),
        ),
        ("item-out-of-reach", "p", launcher(with(HERE, "-", ROCKETS)), launcher(with([120, 200, 0], "-", ROCKETS))),
        ("misplaced-swim-flag", "p", with(HERE, "a", SWIM), pool(with([300, 0, 100], "-", SWIM))),
        ("misplaced-swim-flag", "p", pool(with([300, 0, 100], "-", &[])), pool(with([300, 0, 0], "-", &[]))),
        ("spawn-without-pathway", "spawn point", walled().spawn([300, 0, 0]), wall(sound()).spawn([300, 0, 0])),
        ("uncovered-area", "floor", walled(), wall(sound())),
        ("special-off-path", "item_artifact_super_damage", quad(sound()), quad(with(HERE, "b", &[]))),
    ];
    for (kind, name, wrong, right) in &cases {
        let found = kinds(wrong);
        assert!(found.contains(&(kind, (*name).to_owned())), "{kind} is not among {found:?}");
        assert_eq!(kinds(right), BTreeSet::new(), "the level beside {kind}");
    }
    assert!(
        Rule::ALL
            .iter()
            .filter(|rule| rule.is_for_waypoints())
            .all(|rule| cases.iter().any(|case| case.0 == rule.name))
    );
}

#[test]
fn without_geometry_the_other_checks_are_listed_as_skipped() {
    let result = lint(&with([0, 0, -100], "nowhere", &[]).level(Mode::Deathmatch).waypoints, None);
    let [finding] = &result.findings[..] else { panic!("{:?}", result.findings) };
    assert!(finding.rule.name == "dangling-target" && finding.line.is_some() && result.skipped.len() == 12);
}
