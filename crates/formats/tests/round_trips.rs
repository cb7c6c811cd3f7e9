//! Tests that every writer's output reads back equal, for seeded random contents.

use std::fs::{self, File};

use fragmind_formats::recording::{self, Lines, Recorder};
use fragmind_formats::{HpbKind, WaypointFile, WaypointFormat};
use fragmind_support::Random;
use fragmind_support::files::Destination;
use fragmind_world::{Marks, Vec3, Waypoint, WaypointLayout, Waypoints};

const MAX_WORD_LENGTH: usize = 8;
const POINTS_PER_SET: usize = 20;
const MAX_LINKS_PER_POINT: usize = 3;
/// A point links to every third of the points that follow it.
const LINK_STRIDE: usize = 3;
const MAX_COORDINATE: f32 = 4096.0;
const MARK_CHANCE: f32 = 0.3;
const SET_COUNT: usize = 200;
const RECORDED_LINE_COUNT: usize = 5000;

/// A format, and what it can hold.
struct Case {
    format: WaypointFormat,
    layout: WaypointLayout,
    /// Names are made of these characters. Without any, the points are numbered.
    alphabet: Option<&'static str>,
    marks: &'static [Marks],
}

const ENTITY_MARKS: &[Marks] = &[Marks::SWIM, Marks::PRESS];
const HPB_MARKS: &[Marks] = &[Marks::CROUCH, Marks::LADDER, Marks::HEALTH, Marks::JUMP];
const CASES: [Case; 5] = [
    Case {
        format: WaypointFormat::Native,
        layout: WaypointLayout::Graph,
        alphabet: Some("aZ é\"\\#'=]\t猫"),
        marks: &[Marks::CROUCH, Marks::SWIM, Marks::CAMP],
    },
    Case {
        format: WaypointFormat::Fragment,
        layout: WaypointLayout::Pathways,
        alphabet: Some("abcé{}/"),
        marks: ENTITY_MARKS,
    },
    Case {
        format: WaypointFormat::Entities,
        layout: WaypointLayout::Pathways,
        alphabet: Some("abcé{}/"),
        marks: ENTITY_MARKS,
    },
    Case {
        format: WaypointFormat::Hpb(HpbKind::Hpb),
        layout: WaypointLayout::Graph,
        alphabet: None,
        marks: HPB_MARKS,
    },
    Case {
        format: WaypointFormat::Hpb(HpbKind::Grave),
        layout: WaypointLayout::Graph,
        alphabet: None,
        marks: HPB_MARKS,
    },
];

fn random_word(random: &mut Random, alphabet: &str) -> String {
    let characters: Vec<char> = alphabet.chars().collect();
    let length = 1 + random.below(MAX_WORD_LENGTH);
    (0..length)
        .map(|_| characters[random.below(characters.len())])
        .collect()
}

fn random_waypoints(random: &mut Random, case: &Case) -> Waypoints {
    let mut names = Vec::new();
    for index in 0..POINTS_PER_SET {
        names.push(match case.alphabet {
            Some(alphabet) => format!("{}_{index}", random_word(random, alphabet)),
            None => index.to_string(),
        });
    }

    let mut points = Vec::new();
    for (index, name) in names.iter().enumerate() {
        let origin = Vec3::from_array(std::array::from_fn(|_| {
            random.plus_or_minus(MAX_COORDINATE)
        }));
        let link_count = random.below(MAX_LINKS_PER_POINT + 1);
        let targets = names
            .iter()
            .cycle()
            .skip(index + 1)
            .step_by(LINK_STRIDE)
            .take(link_count)
            .cloned()
            .collect();
        let mut marks = Marks::empty();
        for &mark in case.marks {
            marks.set(mark, random.chance(MARK_CHANCE));
        }
        points.push(Waypoint {
            name: name.clone(),
            origin,
            targets,
            marks,
            ..Waypoint::default()
        });
    }
    Waypoints::new(case.layout, None, points)
}

fn points_without_lines(waypoints: &Waypoints) -> Vec<Waypoint> {
    waypoints
        .points()
        .iter()
        .map(|point| Waypoint {
            line: None,
            ..point.clone()
        })
        .collect()
}

#[test]
fn waypoints_read_back_equal_from_every_format() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("points");
    let mut random = Random::new(3, 3);
    for case in CASES.iter().cycle().take(SET_COUNT) {
        let written = random_waypoints(&mut random, case);
        fs::write(&path, case.format.write(&written, None, "points").unwrap()).unwrap();
        let read = WaypointFile::open_file_or_map(&path).unwrap().waypoints;
        assert_eq!(
            points_without_lines(&read),
            points_without_lines(&written),
            "{:?}",
            case.format
        );
    }
}

#[test]
fn a_recording_reads_back_equal() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("match.rec");
    let mut random = Random::new(4, 4);
    let written: Vec<String> = (0..RECORDED_LINE_COUNT)
        .map(|_| random_word(&mut random, "{}\"é猫 09"))
        .collect();

    let mut recorder =
        Recorder::create(&Destination::generated(&path, recording::is_recording)).unwrap();
    recorder.write(&recording::header()).unwrap();
    for line in &written {
        recorder.write(line).unwrap();
    }
    recorder.finish().unwrap();

    let read: Vec<String> = Lines::open(File::open(path).unwrap()).unwrap().collect();
    assert_eq!(read, written);
}
