//! Quake's, Half-Life's and Source's compiled maps, on the smallest that can be made: a floor at height 0.

use std::fs;

use fragmind_formats::{FileInUse, Map, NewGraphFormat, Overwrite, SaveError, SearchPath, same_waypoints};
use fragmind_game::Mode;
use fragmind_world::{Aabb, Contents, Level, Vec3, Waypoint};

const ENTITIES: &str =
    "{ \"classname\" \"worldspawn\" }\n{ \"classname\" \"info_player_deathmatch\" \"origin\" \"0 0 40\" }\n";

fn ints(ints: &[i32]) -> Vec<u8> {
    ints.iter().flat_map(|int| int.to_le_bytes()).collect()
}

fn shorts(shorts: &[i16]) -> Vec<u8> {
    shorts.iter().flat_map(|short| short.to_le_bytes()).collect()
}

fn floats(floats: &[f32]) -> Vec<u8> {
    floats.iter().flat_map(|float| float.to_le_bytes()).collect()
}

fn record(parts: &[Vec<u8>], size: usize) -> Vec<u8> {
    let mut bytes = parts.concat();
    bytes.resize(size, 0);
    bytes
}

/// Each entry of the directory is a start, a length and `more`.
fn file(tag: Vec<u8>, lumps: &[Vec<u8>], more: &[i32]) -> Vec<u8> {
    let mut start = tag.len() + lumps.len() * 4 * (2 + more.len());
    let entry = |lump: &Vec<u8>| {
        start += lump.len();
        [ints(&[(start - lump.len()) as i32, lump.len() as i32]), ints(more)].concat()
    };
    [tag, lumps.iter().flat_map(entry).collect(), lumps.concat()].concat()
}

/// `above` is what the standing hull has over its floor: -1 for air.
fn quake(version: i32, above: i16) -> Vec<u8> {
    let mut lumps = vec![Vec::new(); 15];
    let level = |height: f32| record(&[floats(&[0.0, 0.0, 1.0, height])], 20);
    lumps[0] = ENTITIES.into();
    lumps[1] = [0.0, if version == 30 { 36.0 } else { 24.0 }, 18.0].map(level).concat();
    lumps[5] = record(&[ints(&[0]), shorts(&[!1, !0])], 24);
    lumps[9] = [ints(&[1]), shorts(&[above, -2]), ints(&[2]), shorts(&[-1, -2])].concat();
    lumps[10] = [-2, -1].map(|contents| record(&[ints(&[contents])], 28)).concat();
    lumps[14] = record(&[floats(&[-64.0, -64.0, -64.0, 64.0, 64.0, 128.0, 0.0, 0.0, 0.0]), ints(&[0, 0, 0, 1])], 64);
    file(ints(&[version]), &lumps, &[])
}

/// `front` is the first child of the only node: -1 for the only leaf.
fn source(version: i32, front: i32, pack: fn(Vec<u8>) -> Vec<u8>) -> Vec<u8> {
    let mut lumps = vec![Vec::new(); 64];
    lumps[0] = ENTITIES.into();
    for (side, normal) in (0..).zip(Vec3::AXES.into_iter().flat_map(|axis| [-axis, axis])) {
        lumps[1].extend(record(&[floats(&normal.extend(if normal == Vec3::Z { 0.0 } else { 64.0 }).to_array())], 20));
        lumps[19].extend(shorts(&[side, 0, 0, 0]));
    }
    lumps[5] = record(&[ints(&[0, front, -1])], 32);
    lumps[10] = record(&[vec![0; 24], shorts(&[0, 1])], 32);
    (lumps[14], lumps[17], lumps[18]) = (vec![0; 48], shorts(&[0]), ints(&[0, 6, 1]));
    let lumps: Vec<_> = lumps.into_iter().map(|lump| if lump.is_empty() { lump } else { pack(lump) }).collect();
    file([b"VBSP".to_vec(), ints(&[version])].concat(), &lumps, &[1, 0])
}

fn lzma(plain: Vec<u8>) -> Vec<u8> {
    let mut packed = Vec::new();
    lzma_rs::lzma_compress(&mut &plain[..], &mut packed).unwrap();
    [&b"LZMA"[..], &ints(&[plain.len() as i32, packed.len() as i32 - 13]), &packed[..5], &packed[13..]].concat()
}

fn level(bytes: &[u8]) -> Result<Level, String> {
    Map::parse("floor.dat", bytes).and_then(|map| map.level(Mode::Deathmatch)).map_err(|error| error.to_string())
}

/// Where the feet of a box that high come to rest.
fn feet_on_floor(level: &Level, height: f32) -> f32 {
    let hull = Aabb::new(Vec3::new(-16.0, -16.0, 0.0), Vec3::new(16.0, 16.0, height));
    level.collision.sweep(Vec3::Z * 50.0, Vec3::Z * -50.0, &hull, Contents::STOPS_PLAYERS).end.z.round()
}

#[test]
fn each_hull_puts_the_feet_on_the_floor_and_gives_the_players_size() {
    for (version, heights) in [(29, [56.0, 56.0]), (30, [72.0, 36.0])] {
        let level = level(&quake(version, -1)).unwrap();
        assert_eq!(level.collision.player_boxes().unwrap().map(|size| size.z), heights);
        assert_eq!(heights.map(|height| feet_on_floor(&level, height)), [0.0; 2]);
    }
}

#[test]
fn a_source_map_reads_alike_plain_and_compressed() {
    for version in 19..=21 {
        for pack in [std::convert::identity, lzma] {
            assert_eq!(feet_on_floor(&level(&source(version, -1, pack)).unwrap(), 72.0), 0.0);
        }
    }
    assert_eq!(Map::parse("floor", &source(21, -1, lzma)).unwrap().geometry().compressed_lumps, 8);
}

#[test]
fn a_cyclic_tree_an_absurd_size_and_another_version_are_each_named() {
    let boast = |plain| [&b"LZMA"[..], &ints(&[i32::MAX]), &lzma(plain)[8..]].concat();
    for (bytes, cause) in [
        (quake(29, 0), "below itself"),
        (quake(30, 9), "clip nodes lump is damaged"),
        (source(20, 0, std::convert::identity), "below itself"),
        (source(20, -1, boast), "too large"),
        (source(25, -1, lzma), "version 25"),
    ] {
        let error = level(&bytes).err().unwrap();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_map_cut_anywhere_says_so_and_damage_to_any_byte_is_refused_or_harmless() {
    for whole in [quake(29, -1), quake(30, -1), source(20, -1, std::convert::identity), source(21, -1, lzma)] {
        for at in 4..whole.len() {
            assert!(level(&whole[..at]).err().unwrap().contains("cut short"), "{at}");
            for byte in [0x00, 0x7F, 0xFF] {
                let mut damaged = whole.clone();
                damaged[at] = byte;
                _ = level(&damaged).map(|level| feet_on_floor(&level, 72.0));
            }
        }
    }
}

#[test]
fn a_map_is_found_in_a_pak_and_an_ent_file_replaces_its_entities() {
    let (game, map) = (tempfile::tempdir().unwrap(), quake(29, -1));
    let (base, length) = (game.path().join("id1"), map.len() as i32);
    let directory = [record(&[b"maps/Floor.bsp".to_vec()], 56), ints(&[12, length])].concat();
    fs::create_dir_all(base.join("maps")).unwrap();
    fs::write(base.join("PAK0.PAK"), [b"PACK".to_vec(), ints(&[12 + length, 64]), map, directory].concat()).unwrap();
    let load = |name: &str| SearchPath::new(&[game.path().to_owned()]).unwrap().load(name).unwrap();
    assert_eq!(load("floor").entities().len(), 2);

    let more = format!("{ENTITIES}{{ \"classname\" \"item_cells\" \"target\" \"b\" \"target\" \"a\" }}");
    fs::write(base.join("maps/floor.ent"), &more).unwrap();
    let values: Vec<_> = load("floor").entities()[2].pairs.iter().map(|(_, value)| value.clone()).collect();
    assert_eq!(values, ["item_cells", "b", "a"]);

    let entities_only = game.path().join("FLOOR.MAP");
    fs::write(&entities_only, more + "{ \"classname\" \"item_shells\" }").unwrap();
    let level = load(entities_only.to_str().unwrap()).level(Mode::Deathmatch).unwrap();
    assert_eq!((level.pickups.len(), feet_on_floor(&level, 56.0)), (2, 0.0));
}

#[test]
fn waypoints_saved_for_a_map_with_an_entity_file_are_loaded_again_and_a_changed_file_is_not_replaced() {
    const POINT: &str = "{ \"classname\" \"cn_wpt\" \"targetname\" \"a\" \"origin\" \"0 0 32\" }\n";
    const QUAKE_VERSION: i32 = 29;
    const AIR: i16 = -1;
    for (entities, file_in_use) in [(format!("{ENTITIES}{POINT}"), "floor.waypoints"), (POINT.to_owned(), "floor.ent")]
    {
        let folder = tempfile::tempdir().unwrap();
        let map = folder.path().join("floor.bsp");
        fs::write(&map, quake(QUAKE_VERSION, AIR)).unwrap();
        fs::write(folder.path().join("floor.ent"), entities).unwrap();
        let start = || SearchPath::default().load(map.to_str().unwrap()).unwrap().level(Mode::Deathmatch).unwrap();

        let level = start();
        let mut file = FileInUse::new(&level);
        let mut edited = level.waypoints.clone();
        edited.edit(|points| points.push(Waypoint { name: "b".to_owned(), ..Waypoint::default() }));
        let report = file.save(&edited, NewGraphFormat::Grave, &Overwrite::Never).unwrap();
        assert_eq!(report.path, folder.path().join(file_in_use));
        assert_eq!(report.remarks, Vec::<String>::new());
        assert!(same_waypoints(&start().waypoints, &edited));

        fs::write(&report.path, POINT.replace("32", "40")).unwrap();
        let refused = file.save(&edited, NewGraphFormat::Grave, &Overwrite::Never);
        assert!(matches!(refused, Err(SaveError::Conflict { has_changed: true, .. })), "{refused:?}");
    }
}
