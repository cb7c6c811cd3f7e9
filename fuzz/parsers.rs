//! Feeds the parser that `FUZZ_PARSER` names, and then uses what it has read. `scripts/fuzz` runs
//! it. Errors are expected and ignored: a finding is a panic, a hang or too much memory.

#![no_main]

#[allow(dead_code, reason = "no host is looked up")]
#[path = "../crates/cli/src/commands/join/address.rs"]
mod address;
#[allow(dead_code, reason = "only the request is read from strangers")]
#[path = "../crates/cli/src/control_protocol.rs"]
mod control_protocol;
#[allow(dead_code, reason = "the files that a list names are not opened")]
#[path = "../crates/cli/src/commands/join/server_list.rs"]
mod server_list;

use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use fragmind::native::{Console, Mode, Script};
use fragmind::{Bots, Level, Space, Weapon};
use fragmind_bevy::Fragmind;
use fragmind_bot::{Personality, Venue};
use fragmind_control::{BotRoster, TeamChoice};
use fragmind_formats::recording::{Envelope, Lines};
use fragmind_formats::{DEFAULT_MAP, HpbKind, Map, SearchPath, WaypointFile, WaypointFormat};
use fragmind_game::Game;
use fragmind_nav::Nav;
use fragmind_net::{Protocol, replay};
use fragmind_support::text;
use libfuzzer_sys::fuzz_target;
use tempfile::TempDir;
use xxhash_rust::xxh3::xxh3_64;

const CONSOLE_SECONDS: u32 = 200;
const ONE_TRIANGLE_OBJ: &[u8] = b"v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n";
/// This is a Quake III map of one brush, whose texture a shader script can define.
const SHADED_MAP: &[u8] = br#"{
"classname" "worldspawn"
{
( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) fuzz/wall 0 0 0 1 1 0 0 0
( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) fuzz/wall 0 0 0 1 1 0 0 0
( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) fuzz/wall 0 0 0 1 1 0 0 0
( 64 0 0 ) ( 0 0 64 ) ( 0 64 0 ) fuzz/wall 0 0 0 1 1 0 0 0
}
}"#;
/// Baked navigation and saved bots each have a checksum at this offset, of all that follows it.
const BAKED_CHECKSUM_OFFSET: usize = 28;
const SAVED_CHECKSUM_OFFSET: usize = 12;
const CHECKSUM_BYTES: usize = 8;

static PARSER: LazyLock<String> =
    LazyLock::new(|| std::env::var("FUZZ_PARSER").expect("FUZZ_PARSER names no parser"));
static FOLDER: LazyLock<TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());
static VENUE: LazyLock<Arc<Venue>> = LazyLock::new(default_venue);

/// These are the header and the unpacked body of valid navigation.
static BAKED: LazyLock<(Vec<u8>, Vec<u8>)> = LazyLock::new(|| {
    let bytes = VENUE.nav.to_bytes(&VENUE.level, &VENUE.game);
    let (header, packed) = bytes.split_at(BAKED_CHECKSUM_OFFSET);
    let body = lz4_flex::decompress_size_prepended(&packed[CHECKSUM_BYTES..]).unwrap();
    (header.to_vec(), body)
});
/// This is the level of the saved sample, which has every brain and every kind of thing.
static SAVED_VENUE: LazyLock<fragmind::Venue> = LazyLock::new(|| {
    let mut game = fragmind::Game::new(Space::QUAKE);
    game.add_weapon(&Weapon::new("rifle", 10, 0.2)).unwrap();
    let floor = [
        [-600.0, -400.0, 0.0],
        [600.0, -400.0, 0.0],
        [0.0, 600.0, 0.0],
    ];
    let level = Level::from_triangles([floor]).with_spawns([[-200.0, 0.0, 0.0], [200.0, 0.0, 0.0]]);
    fragmind::Venue::build(&game, &level).unwrap()
});
static SAVED: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut bots = Bots::new(&SAVED_VENUE, 0);
    bots.restore(include_bytes!(
        "../crates/fragmind/tests/saving/version-1.bots"
    ))
    .unwrap();
    bots.save()
});

fuzz_target!(|bytes: &[u8]| fuzz(bytes));

fn fuzz(bytes: &[u8]) {
    match PARSER.as_str() {
        "openarena" => fuzz_protocol(Protocol::OpenArena, bytes),
        "quakeworld" => fuzz_protocol(Protocol::QuakeWorld, bytes),
        "waypoints" => fuzz_waypoints(bytes),
        "settings" => fuzz_settings(bytes),
        "console" => fuzz_console(bytes),
        "recording" => fuzz_recording(bytes),
        "archive" => fuzz_archive(bytes),
        "includes" => fuzz_includes(bytes),
        "shaders" => fuzz_shaders(bytes),
        "baked" => fuzz_baked_navigation(bytes),
        "saved" => fuzz_saved_bots(bytes),
        "bevy" => fuzz_bevy_save(bytes),
        "servers" => fuzz_server_list(bytes),
        "roster" => fuzz_roster(bytes),
        "control" => fuzz_control_request(bytes),
        // A map's format is told by its content, so the others differ only in their samples.
        _ => fuzz_map(bytes),
    }
}

fn default_venue() -> Arc<Venue> {
    let map = SearchPath::default().load(DEFAULT_MAP).unwrap();
    let level = map.level(Mode::Deathmatch).unwrap();
    let game_name = if *PARSER == "quakeworld" {
        "quake"
    } else {
        "openarena"
    };
    let game = Game::load(game_name).unwrap().adapted_to(&level);
    let nav = Nav::build(&level, &game, &|_| {}).unwrap();
    Arc::new(Venue::new(level, game, Mode::Deathmatch, nav))
}

fn public_venue() -> fragmind::Venue {
    fragmind::Venue::from(&*VENUE)
}

fn write_temporary(file_name: &str, bytes: &[u8]) -> PathBuf {
    let path = FOLDER.path().join(file_name);
    std::fs::write(&path, bytes).unwrap();
    path
}

fn fuzz_protocol(protocol: Protocol, datagrams: &[u8]) {
    replay(protocol, &VENUE.playfield, &public_venue(), datagrams);
}

fn fuzz_map(bytes: &[u8]) {
    let Ok(map) = Map::parse("fuzz", bytes) else {
        return;
    };
    let level = map.unchecked_level(map.mode());
    let _ = map.faults();
    let _ = map.quakeworld_checksums();
    let _ = WaypointFormat::Compiled.write(&level.waypoints, Some(&map), "fuzz");
}

fn fuzz_waypoints(bytes: &[u8]) {
    let Ok(file) = WaypointFile::open_file_or_map(&write_temporary("fuzz.wpt", bytes)) else {
        return;
    };
    for format in [
        WaypointFormat::Native,
        WaypointFormat::Fragment,
        WaypointFormat::Hpb(HpbKind::Grave),
    ] {
        let _ = format.write(&file.waypoints, None, "fuzz");
    }
}

/// Reads the bytes as each kind of TOML file: a game, a personality, voice lines and a side file.
fn fuzz_settings(bytes: &[u8]) {
    let path = write_temporary("fuzz.toml", bytes).display().to_string();
    let _ = Game::load(&path);
    let _ = Personality::load(&path);
    let _ = Bots::new(&public_venue(), 0).add_voice_lines(&text::decode(bytes));
    let mesh_path = write_temporary("fuzz.obj", ONE_TRIANGLE_OBJ)
        .display()
        .to_string();
    let _ = SearchPath::default().load(&mesh_path);
}

fn fuzz_console(bytes: &[u8]) {
    let mut console = Console::new(0);
    console.submit(Script::remote(&text::decode(bytes)));
    for second in 0..CONSOLE_SECONDS {
        let _ = console.step(second.into(), ["Piston"].into_iter(), None::<&mut Bots>);
    }
}

fn fuzz_recording(bytes: &[u8]) {
    let Ok(lines) = Lines::open(bytes) else {
        return;
    };
    for line in lines {
        let _ = Envelope::parse(&line);
    }
}

fn fuzz_archive(bytes: &[u8]) {
    write_temporary("fuzz.pk3", bytes);
    let search = SearchPath::new(&[FOLDER.path().to_owned()]).unwrap();
    let _ = search.archives();
    let _ = search.map_names();
    let _ = search.find("small");
}

/// The map can include itself, under the name `fuzz.map` or `fuzz.vmf`.
fn fuzz_includes(bytes: &[u8]) {
    write_temporary("fuzz.vmf", bytes);
    let path = write_temporary("fuzz.map", bytes);
    let _ = SearchPath::default().load(&path.display().to_string());
}

fn fuzz_shaders(bytes: &[u8]) {
    std::fs::create_dir_all(FOLDER.path().join("scripts")).unwrap();
    write_temporary("scripts/fuzz.shader", bytes);
    let path = write_temporary("shaded.map", SHADED_MAP);
    let _ = SearchPath::default().load(&path.display().to_string());
}

fn fuzz_baked_navigation(edits: &[u8]) {
    let (header, body) = &*BAKED;
    let packed = lz4_flex::compress_prepend_size(&edited(body, edits));
    let _ = Nav::from_bytes(&with_checksum(header, &packed), &VENUE.level, &VENUE.game);
}

fn fuzz_saved_bots(edits: &[u8]) {
    let (header, rest) = SAVED.split_at(SAVED_CHECKSUM_OFFSET);
    let contents = edited(&rest[CHECKSUM_BYTES..], edits);
    // Bots are not run on the result, since the manual says that a forged save is not safe to play.
    let _ = Bots::new(&SAVED_VENUE, 0).restore(&with_checksum(header, &contents));
}

/// The bytes stand for the plugin's own tables, which valid bots follow.
fn fuzz_bevy_save(tables: &[u8]) {
    let mut fragmind = Fragmind::new(&SAVED_VENUE, 0);
    let _ = fragmind.restore(tables, |entity| entity, |_, _| None);
    let whole = [tables, &xxh3_64(tables).to_le_bytes(), &SAVED].concat();
    let _ = fragmind.restore(&whole, |entity| entity, |_, _| None);
}

/// Each four bytes of `edits` are an offset into the valid data and a new value for it. Valid data
/// depends on the build, so it cannot be a sample on disk.
fn edited(valid: &[u8], edits: &[u8]) -> Vec<u8> {
    let mut bytes = valid.to_vec();
    for &[low, middle, high, value] in edits.as_chunks().0 {
        let offset = u32::from_le_bytes([low, middle, high, 0]) as usize;
        bytes[offset % valid.len()] = value;
    }
    bytes
}

/// Without a matching checksum, no change would get as far as the decoder.
fn with_checksum(header: &[u8], body: &[u8]) -> Vec<u8> {
    [header, &xxh3_64(body).to_le_bytes(), body].concat()
}

fn fuzz_server_list(bytes: &[u8]) {
    for entry in server_list::parse(&text::decode(bytes)).unwrap_or_default() {
        let _ = entry.address.parse::<address::ServerAddress>();
        let _ = entry.team.map(|team| team.parse::<TeamChoice>());
        let _ = entry.skill.map(|skill| skill.text());
    }
}

fn fuzz_roster(bytes: &[u8]) {
    let _ = BotRoster::load(&write_temporary("roster.toml", bytes));
}

fn fuzz_control_request(line: &[u8]) {
    if let Ok(request) = serde_json::from_slice::<control_protocol::Request>(line) {
        let _ = Script::typed(request.command.trim());
        fuzz_console(request.command.as_bytes());
    }
}
