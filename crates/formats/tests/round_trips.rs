//! Every writer's output reads back equal, for seeded random contents.

use fragmind_formats::recording::{self, Lines, Recorder};
use fragmind_formats::{HpbKind, WaypointFile, WaypointFormat};
use fragmind_support::Random;
use fragmind_world::{Layout, Marks, Vec3, Waypoint, Waypoints};

fn word(random: &mut Random, letters: &str) -> String {
    let letters = Vec::from_iter(letters.chars());
    (0..1 + random.below(8)).map(|_| letters[random.below(letters.len())]).collect()
}

/// With `letters` in their names, or else numbered.
fn waypoints(random: &mut Random, layout: Layout, letters: Option<&str>, marks: &[Marks]) -> Waypoints {
    let name = |at: usize| letters.map_or(String::new(), |letters| word(random, letters) + "_") + &at.to_string();
    let names = Vec::from_iter((0..20).map(name));
    let point = |(at, name): (usize, &String)| Waypoint {
        name: name.clone(),
        origin: Vec3::from_array([(); 3].map(|()| random.either_way(4096.0))),
        targets: names.iter().cycle().skip(at + 1).step_by(3).take(random.below(4)).cloned().collect(),
        marks: marks.iter().copied().filter(|_| random.chance(0.3)).collect(),
        ..Waypoint::default()
    };
    Waypoints::new(layout, None, names.iter().enumerate().map(point).collect())
}

#[test]
fn waypoints_read_back_equal_from_every_format() {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), Random::new(3, 3));
    let binary = [Marks::CROUCH, Marks::LADDER, Marks::HEALTH, Marks::JUMP];
    let cases: [(_, _, _, &[Marks]); 5] = [
        (WaypointFormat::Native, Layout::Graph, Some("aZ é\"\\#'=]\t猫"), &[Marks::CROUCH, Marks::SWIM, Marks::CAMP]),
        (WaypointFormat::Fragment, Layout::Pathways, Some("abcé{}/"), &[Marks::SWIM, Marks::PRESS]),
        (WaypointFormat::Entities, Layout::Pathways, Some("abcé{}/"), &[Marks::SWIM, Marks::PRESS]),
        (WaypointFormat::Hpb(HpbKind::Hpb), Layout::Graph, None, &binary),
        (WaypointFormat::Hpb(HpbKind::Grave), Layout::Graph, None, &binary),
    ];
    let plain = |waypoints: &Waypoints| {
        Vec::from_iter(waypoints.points().iter().map(|point| Waypoint { line: None, ..point.clone() }))
    };
    for (format, layout, letters, marks) in cases.into_iter().cycle().take(200) {
        let (written, path) = (waypoints(&mut random, layout, letters, marks), folder.path().join("points"));
        std::fs::write(&path, format.write(&written, None, "points").unwrap()).unwrap();
        assert_eq!(plain(&WaypointFile::open_any(&path).unwrap().waypoints), plain(&written), "{format:?}");
    }
}

#[test]
fn a_recording_reads_back_equal() {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), Random::new(4, 4));
    let (path, lines) =
        (folder.path().join("match.rec"), Vec::from_iter((0..5000).map(|_| word(&mut random, "{}\"é猫 09"))));
    let mut recorder =
        Recorder::create(&fragmind_support::files::Destination::generated(&path, fragmind_formats::recording::is_one))
            .unwrap();
    [recording::header()].iter().chain(&lines).for_each(|line| recorder.write(line).unwrap());
    recorder.finish().unwrap();
    assert_eq!(Vec::from_iter(Lines::open(std::fs::File::open(path).unwrap()).unwrap()), lines);
}
