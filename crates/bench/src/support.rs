//! Levels to measure on, and clocks.

use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use fragmind::native::{BotSpec, Mode};
use fragmind_arena::{Arena, Limits};
use fragmind_bot::{BrainKind, Venue};
use fragmind_game::{Game, Skill};
use fragmind_nav::Nav;
use fragmind_testkit::{Sketch, installed_map};
use fragmind_world::Level;
use serde_json::Value;

/// The side of one of a generated level's rooms.
const ROOM: i32 = 768;

/// With its seconds.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64())
}

pub fn real_level(map: &str) -> Result<Level> {
    Ok(installed_map(map).level(Mode::Deathmatch)?)
}

/// Rooms with doorways, a pillar and a ledge, and in each two spawn points and three items.
pub fn generated([columns, rows]: [i32; 2]) -> Sketch {
    const ITEMS: [&str; 8] = [
        "weapon_rocketlauncher",
        "item_health_large",
        "weapon_railgun",
        "item_armor_combat",
        "weapon_lightning",
        "ammo_rockets",
        "weapon_shotgun",
        "item_health",
    ];
    let room = |sketch: Sketch, at: i32| {
        let (x, y) = (at % columns * ROOM, at / columns * ROOM);
        let door = [128 + at * 97 % 320, 128 + at * 61 % 320];
        let item = |nth: i32| ITEMS[(3 * at + nth) as usize % ITEMS.len()];
        (sketch.solid([x, y, 0], [x + door[0], y + 32, 256]).solid([x + door[0] + 160, y, 0], [x + ROOM, y + 32, 256]))
            .solid([x, y, 0], [x + 32, y + door[1], 256])
            .solid([x, y + door[1] + 160, 0], [x + 32, y + ROOM, 256])
            .solid([x + 352, y + 352, 0], [x + 448, y + 448, 256])
            .solid([x + 560, y + 560, 0], [x + 688, y + 688, 40])
            .spawn([x + 160, y + 600, 0])
            .spawn([x + 600, y + 160, 0])
            .on_floor(item(0), [x + 624, y + 624, 40])
            .on_floor(item(1), [x + 200, y + 200, 0])
            .on_floor(item(2), [x + 400, y + 560, 0])
    };
    (0..columns * rows).fold(Sketch::room([0, 0, 0], [columns * ROOM, rows * ROOM, 256]), room)
}

pub fn venue(level: Level) -> Arc<Venue> {
    let game = Game::openarena().on(&level);
    let nav = Nav::build(&level, &game, &|_| {}).expect("the benchmarks have no level that is too large");
    Arc::new(Venue::new(level, game, Mode::Deathmatch, nav))
}

/// Of the default brain at expert, some seconds into a match.
pub fn arena(venue: Arc<Venue>, bots: usize, tick_rate: u32) -> Arena {
    let mut arena = fragmind_check::arena_at(&venue, Limits::default(), 0, tick_rate);
    (0..bots).for_each(|_| _ = arena.add_bot(BotSpec::new(BrainKind::default(), Skill::EXPERT), None, None));
    (0..10 * tick_rate).for_each(|_| arena.tick());
    arena
}

/// A run of the `fragmind` binary that lies beside this one.
pub struct Run {
    pub result: Value,
    pub wall_seconds: f64,
    pub cpu_seconds: f64,
    pub megabytes: f64,
}

pub fn fragmind(arguments: &str) -> Result<Run> {
    let (binary, output) = (std::env::current_exe()?.with_file_name("fragmind"), tempfile::NamedTempFile::new()?);
    let mut command = Command::new(&binary);
    command.args(arguments.split(' ')).arg("--json").stdout(output.reopen()?).stderr(Stdio::null());
    let (usage, wall_seconds) =
        timed(|| watch(command.spawn().with_context(|| format!("cannot run {}", binary.display()))?));
    let (cpu_seconds, megabytes) = usage.with_context(|| format!("fragmind {arguments}"))?;
    Ok(Run { result: serde_json::from_slice(&std::fs::read(output)?)?, wall_seconds, cpu_seconds, megabytes })
}

/// Its CPU seconds and the most memory that it has had.
fn watch(mut child: Child) -> Result<(f64, f64)> {
    let (folder, mut peak) = (format!("/proc/{}", child.id()), 0.0);
    // A process that has ended keeps its times until it is waited for, but shows no memory.
    while let Some(now) = megabytes(&folder, "VmHWM") {
        peak = now;
        std::thread::sleep(Duration::from_millis(2));
    }
    let times = std::fs::read_to_string(format!("{folder}/stat"))?;
    let hundredths: f64 = times
        .rsplit(')')
        .next()
        .unwrap_or_default()
        .split(' ')
        .skip(12)
        .take(2)
        .filter_map(|field| field.parse::<f64>().ok())
        .sum();
    ensure!(child.wait()?.success(), "it has failed");
    Ok((hundredths / 100.0, peak))
}

/// A line of the status of the process with this folder.
pub fn megabytes(process: &str, line: &str) -> Option<f64> {
    let status = std::fs::read_to_string(format!("{process}/status")).ok()?;
    Some(status.split_once(line)?.1.split_whitespace().nth(1)?.parse::<f64>().ok()? / 1024.0)
}
