//! Feeds the parser that `FUZZ_PARSER` names, and then uses what it has read. `scripts/fuzz` runs it.

#![no_main]

use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use fragmind::Bots;
use fragmind::native::{Console, Mode, Script};
use fragmind_game::{Game};
use fragmind_nav::{Nav};
use fragmind_bot::{Personality, Venue};

use fragmind_formats::{DEFAULT_MAP, HpbKind, Map, SearchPath, WaypointFile, WaypointFormat, recording};
use fragmind_net::{Protocol, replay};
use libfuzzer_sys::fuzz_target;

static PARSER: LazyLock<String> = LazyLock::new(|| std::env::var("FUZZ_PARSER").expect("FUZZ_PARSER names no parser"));
static FOLDER: LazyLock<tempfile::TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());
static VENUE: LazyLock<Arc<Venue>> = LazyLock::new(|| {
    let level = SearchPath::default().load(DEFAULT_MAP).unwrap().level(Mode::Deathmatch).unwrap();
    let game = Game::load(if *PARSER == "quakeworld" { "quake" } else { "openarena" }).unwrap().on(&level);
    let nav = Nav::build(&level, &game, &|_| {}).unwrap();
    Arc::new(Venue::new(level, game, Mode::Deathmatch, nav))
});

fuzz_target!(|bytes: &[u8]| match PARSER.as_str() {
    "openarena" => drop(replay(Protocol::OpenArena, &VENUE.playfield, &(&*VENUE).into(), bytes)),
    "quakeworld" => drop(replay(Protocol::QuakeWorld, &VENUE.playfield, &(&*VENUE).into(), bytes)),
    "waypoints" => waypoints(bytes),
    "settings" => settings(bytes),
    "console" => console(bytes),
    "recording" => recording::Lines::open(bytes).into_iter().flatten().for_each(|line| drop(recording::Envelope::of(&line))),
    "archive" => archive(bytes),
    // A map's format is told by its content, so the others differ only in their samples.
    _ => Map::parse("fuzz", bytes).iter().for_each(use_map),
});

fn saved(name: &str, bytes: &[u8]) -> PathBuf {
    let path = FOLDER.path().join(name);
    std::fs::write(&path, bytes).unwrap();
    path
}

fn use_map(map: &Map) {
    let level = map.unchecked_level(map.mode());
    drop((map.faults(), map.quakeworld_checksum(), WaypointFormat::Compiled.write(&level.waypoints, Some(map), "fuzz")));
}

fn waypoints(bytes: &[u8]) {
    let Ok(file) = WaypointFile::open_any(&saved("fuzz.wpt", bytes)) else { return };
    for format in [WaypointFormat::Native, WaypointFormat::Fragment, WaypointFormat::Hpb(HpbKind::Grave)] {
        drop(format.write(&file.waypoints, None, "fuzz"));
    }
}

fn settings(bytes: &[u8]) {
    let path = saved("fuzz.toml", bytes).display().to_string();
    drop((Game::load(&path), Personality::load(&path)));
    drop(Bots::new(&(&*VENUE).into(), 0).add_voice_lines(&String::from_utf8_lossy(bytes)));
    drop(SearchPath::default().load(&saved("fuzz.obj", b"v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n").display().to_string()));
}

fn console(bytes: &[u8]) {
    let mut console = Console::new(0);
    console.submit(Script::remote(&String::from_utf8_lossy(bytes)));
    (0..200).for_each(|second| drop(console.step(second.into(), ["Piston"].into_iter(), None::<&mut Bots>)));
}

fn archive(bytes: &[u8]) {
    saved("fuzz.pk3", bytes);
    let search = SearchPath::new(&[FOLDER.path().to_owned()]).unwrap();
    drop((search.archives(), search.names(), search.find("small")));
}
