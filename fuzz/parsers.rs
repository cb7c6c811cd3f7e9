//! Feeds the parser that `FUZZ_PARSER` names, and then uses what it has read. `scripts/fuzz` runs
//! it. Errors are expected and ignored: a finding is a panic, a hang or too much memory.

#![no_main]

use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use fragmind::Bots;
use fragmind::native::{Console, Mode, Script};
use fragmind_bot::{Personality, Venue};
use fragmind_formats::recording::{Envelope, Lines};
use fragmind_formats::{DEFAULT_MAP, HpbKind, Map, SearchPath, WaypointFile, WaypointFormat};
use fragmind_game::Game;
use fragmind_nav::Nav;
use fragmind_net::{Protocol, replay};
use fragmind_support::text;
use libfuzzer_sys::fuzz_target;
use tempfile::TempDir;

const CONSOLE_SECONDS: u32 = 200;
const ONE_TRIANGLE_OBJ: &[u8] = b"v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n";

static PARSER: LazyLock<String> =
    LazyLock::new(|| std::env::var("FUZZ_PARSER").expect("FUZZ_PARSER names no parser"));
static FOLDER: LazyLock<TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());
static VENUE: LazyLock<Arc<Venue>> = LazyLock::new(default_venue);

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
