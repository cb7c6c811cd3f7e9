//! Tests the readers of compiled maps on the smallest maps that can be made, whole and damaged.

mod floor_maps;

use std::fs;

use floor_maps::{
    AIR, ENTITIES, FIRST_LEAF, HALF_LIFE_VERSION, QUAKE_VERSION, ints, lzma, lzma_with_absurd_size,
    quake, quake3, record, source, uncompressed,
};
use fragmind_formats::{
    FileInUse, Map, MapError, NewGraphFormat, Overwrite, SaveError, SearchPath, same_waypoints,
};
use fragmind_game::Mode;
use fragmind_world::{Aabb, Contents, Level, Vec3, Waypoint};

/// A file that is shorter than its tag is not recognised as a compiled map.
const TAG_BYTES: usize = 4;
const DAMAGING_BYTES: [u8; 3] = [0x00, 0x7F, 0xFF];

fn load_level(bytes: &[u8]) -> Result<Level, MapError> {
    Map::parse("floor.dat", bytes)?.level(Mode::Deathmatch)
}

fn error_message(bytes: &[u8]) -> String {
    load_level(bytes).err().unwrap().to_string()
}

/// Returns the height at which the feet of a player who is `height` tall come to rest.
fn feet_height(level: &Level, height: f32) -> f32 {
    let hull = Aabb::new(Vec3::new(-16.0, -16.0, 0.0), Vec3::new(16.0, 16.0, height));
    level
        .collision
        .sweep(
            Vec3::Z * 50.0,
            Vec3::Z * -50.0,
            &hull,
            Contents::STOPS_PLAYERS,
        )
        .end
        .z
        .round()
}

/// Returns copies of a file, each with one byte from `first_offset` on overwritten.
fn damaged_copies(file: &[u8], first_offset: usize) -> impl Iterator<Item = Vec<u8>> {
    (first_offset..file.len()).flat_map(move |offset| {
        DAMAGING_BYTES.map(|byte| {
            let mut copy = file.to_vec();
            copy[offset] = byte;
            copy
        })
    })
}

#[test]
fn a_quake3_map_gives_its_brushes() {
    let level = load_level(&quake3()).unwrap();
    let floor_height = |x: f32| {
        let start = Vec3::new(x, 0.0, 200.0);
        level
            .collision
            .sweep(start, start.with_z(-200.0), &Aabb::POINT, Contents::SOLID)
            .end
            .z
            .round()
    };
    assert_eq!(floor_height(60.0), 0.0);
    assert_eq!(floor_height(70.0), -200.0);
}

#[test]
fn a_quake3_map_cut_anywhere_says_so() {
    let file = quake3();
    for length in TAG_BYTES..file.len() {
        assert!(
            error_message(&file[..length]).starts_with("floor.dat: the file is cut short"),
            "{length}"
        );
    }
}

#[test]
fn damage_to_any_byte_of_a_quake3_map_is_refused_or_harmless() {
    let file = quake3();
    let refused_count = damaged_copies(&file, 0)
        .filter(|copy| load_level(copy).is_err())
        .count();
    assert!(refused_count > file.len() / 2);
}

#[test]
fn each_hull_puts_the_feet_on_the_floor_and_gives_the_players_size() {
    for (version, heights) in [
        (QUAKE_VERSION, [56.0, 56.0]),
        (HALF_LIFE_VERSION, [72.0, 36.0]),
    ] {
        let level = load_level(&quake(version, AIR)).unwrap();
        assert_eq!(
            level.collision.player_boxes().unwrap().map(|size| size.z),
            heights
        );
        assert_eq!(heights.map(|height| feet_height(&level, height)), [0.0; 2]);
    }
}

#[test]
fn a_source_map_reads_alike_plain_and_compressed() {
    for version in 19..=21 {
        for compress in [uncompressed, lzma] {
            let level = load_level(&source(version, FIRST_LEAF, compress)).unwrap();
            assert_eq!(feet_height(&level, 72.0), 0.0);
        }
    }
    let compressed = Map::parse("floor", &source(21, FIRST_LEAF, lzma)).unwrap();
    assert_eq!(compressed.geometry().compressed_lumps, 8);
}

#[test]
fn a_cyclic_tree_an_absurd_size_and_another_version_are_each_named() {
    for (file, cause) in [
        (quake(QUAKE_VERSION, 0), "below itself"),
        (quake(HALF_LIFE_VERSION, 9), "clip nodes lump is damaged"),
        (source(20, 0, uncompressed), "below itself"),
        (source(20, FIRST_LEAF, lzma_with_absurd_size), "too large"),
        (source(25, FIRST_LEAF, lzma), "version 25"),
    ] {
        let message = error_message(&file);
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_map_cut_anywhere_says_so_and_damage_to_any_byte_is_refused_or_harmless() {
    let files = [
        quake(QUAKE_VERSION, AIR),
        quake(HALF_LIFE_VERSION, AIR),
        source(20, FIRST_LEAF, uncompressed),
        source(21, FIRST_LEAF, lzma),
    ];
    for file in files {
        for length in TAG_BYTES..file.len() {
            assert!(
                error_message(&file[..length]).contains("cut short"),
                "{length}"
            );
        }
        for copy in damaged_copies(&file, TAG_BYTES) {
            if let Ok(level) = load_level(&copy) {
                // Any height will do, so long as tracing neither panics nor hangs.
                feet_height(&level, 72.0);
            }
        }
    }
}

/// Writes a `.pak` file that has one entry.
fn pak_file(entry_name: &str, contents: Vec<u8>) -> Vec<u8> {
    const HEADER_BYTES: i32 = 12;
    let length = contents.len() as i32;
    let directory = [
        record(&[entry_name.into()], 56),
        ints(&[HEADER_BYTES, length]),
    ]
    .concat();
    [
        b"PACK".to_vec(),
        ints(&[HEADER_BYTES + length, directory.len() as i32]),
        contents,
        directory,
    ]
    .concat()
}

#[test]
fn a_map_is_found_in_a_pak_and_an_ent_file_replaces_its_entities() {
    let game = tempfile::tempdir().unwrap();
    let base = game.path().join("id1");
    fs::create_dir_all(base.join("maps")).unwrap();
    fs::write(
        base.join("PAK0.PAK"),
        pak_file("maps/Floor.bsp", quake(QUAKE_VERSION, AIR)),
    )
    .unwrap();
    let load = |name: &str| {
        SearchPath::new(&[game.path().to_owned()])
            .unwrap()
            .load(name)
            .unwrap()
    };
    assert_eq!(load("floor").entities().len(), 2);

    let with_cells =
        format!("{ENTITIES}{{ \"classname\" \"item_cells\" \"target\" \"b\" \"target\" \"a\" }}");
    fs::write(base.join("maps/floor.ent"), &with_cells).unwrap();
    let values: Vec<_> = load("floor").entities()[2]
        .pairs
        .iter()
        .map(|(_, value)| value.clone())
        .collect();
    assert_eq!(values, ["item_cells", "b", "a"]);

    let entities_only = game.path().join("FLOOR.MAP");
    fs::write(
        &entities_only,
        with_cells + "{ \"classname\" \"item_shells\" }",
    )
    .unwrap();
    let level = load(entities_only.to_str().unwrap())
        .level(Mode::Deathmatch)
        .unwrap();
    assert_eq!(level.pickups.len(), 2);
    assert_eq!(feet_height(&level, 56.0), 0.0);
}

#[test]
fn waypoints_saved_for_a_map_with_an_entity_file_are_loaded_again_and_a_changed_file_is_not_replaced()
 {
    const POINT: &str = "{ \"classname\" \"cn_wpt\" \"targetname\" \"a\" \"origin\" \"0 0 32\" }\n";
    for (entities, file_in_use) in [
        (format!("{ENTITIES}{POINT}"), "floor.waypoints"),
        (POINT.to_owned(), "floor.ent"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let map = folder.path().join("floor.bsp");
        fs::write(&map, quake(QUAKE_VERSION, AIR)).unwrap();
        fs::write(folder.path().join("floor.ent"), entities).unwrap();
        let start = || {
            SearchPath::default()
                .load(map.to_str().unwrap())
                .unwrap()
                .level(Mode::Deathmatch)
                .unwrap()
        };

        let level = start();
        let mut file = FileInUse::new(&level);
        let mut edited = level.waypoints.clone();
        edited.edit(|points| {
            points.push(Waypoint {
                name: "b".to_owned(),
                ..Waypoint::default()
            })
        });
        let report = file
            .save(&edited, NewGraphFormat::Grave, &Overwrite::Never)
            .unwrap();
        assert_eq!(report.path, folder.path().join(file_in_use));
        assert_eq!(report.remarks, Vec::<String>::new());
        assert!(same_waypoints(&start().waypoints, &edited));

        fs::write(&report.path, POINT.replace("32", "40")).unwrap();
        let refused = file.save(&edited, NewGraphFormat::Grave, &Overwrite::Never);
        assert!(
            matches!(
                refused,
                Err(SaveError::Conflict {
                    has_changed: true,
                    ..
                })
            ),
            "{refused:?}"
        );
    }
}
