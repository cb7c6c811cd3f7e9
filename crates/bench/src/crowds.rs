//! The cost of many bots.

use anyhow::Result;
use fragmind::native::{BotSpec, Mode};
use fragmind_arena::{Arena, Limits};
use fragmind_bot::BrainKind;
use fragmind_formats::SearchPath;
use fragmind_game::Skill;
use fragmind_world::Level;

use crate::levels::{
    deathmatch_venue, installed_level, load_venue, open_floor, room_grid, warmed_up_match,
};
use crate::process::run_fragmind;
use crate::timing::{MICROSECONDS_PER_SECOND, MILLISECONDS_PER_SECOND, RUNS, measure_seconds};

const TICK_RATE: u32 = 60;

const THINK_TIME_BOTS: u32 = 64;
const THINK_TIME_GAME_SECONDS: u32 = 300;

const SMALL_CROWD: u32 = 100;
const LARGE_CROWD: u32 = 1000;
const CROWD_GAME_SECONDS: u32 = 30;
const CROWD_ROUNDS: u32 = 10;

const OPEN_FLOOR_SIZE: i32 = 4096;
const OPEN_FLOOR_CROWDS: [u32; 2] = [80, 800];
const MOST_BOTS: u32 = 4096;
/// A square of this many rooms on each side has one for every four of the most bots.
const ROOMS_ACROSS_FOR_MOST_BOTS: i32 = 32;

const INFANTRY_BOTS: u32 = 10;

/// Prints the mean and the nearly worst time that the bots take to think in one tick.
pub fn think_times() -> Result<()> {
    for map in ["aggressor", "oa_minia", "ps37ctf2"] {
        print_think_times(map, installed_level(map)?);
    }
    print_think_times("generated", room_grid(6, 6).level(Mode::Deathmatch));
    Ok(())
}

fn print_think_times(name: &str, level: Level) {
    let mut arena = warmed_up_match(&deathmatch_venue(level), THINK_TIME_BOTS, TICK_RATE);
    let tick_count = (THINK_TIME_GAME_SECONDS * TICK_RATE) as usize;
    let mut milliseconds = Vec::with_capacity(tick_count);
    for _ in 0..tick_count {
        milliseconds.push(MILLISECONDS_PER_SECOND * measure_seconds(|| arena.think()));
        arena.step();
        arena.state.drain_events().for_each(drop);
    }
    milliseconds.sort_by(f64::total_cmp);
    let mean = milliseconds.iter().sum::<f64>() / tick_count as f64;
    let percentile = milliseconds[tick_count * 999 / 1000];
    println!(
        "  {name:<10} {THINK_TIME_BOTS} bots think for {mean:.3} ms a tick, \
         and {percentile:.3} ms at the 99.9th percentile"
    );
}

/// Prints how much more one bot costs in a large crowd than in a small one.
pub fn scaling_with_bot_count() -> Result<()> {
    // Both levels have about one room for every two bots.
    let small_venue = deathmatch_venue(room_grid(7, 7).level(Mode::Deathmatch));
    let large_venue = deathmatch_venue(room_grid(22, 23).level(Mode::Deathmatch));

    // Slices of one large match take turns with whole small ones, so that a busy moment does not
    // fall on one size alone.
    let mut large_match = warmed_up_match(&large_venue, LARGE_CROWD, TICK_RATE);
    let mut small_wall_seconds = 0.0;
    let mut large_wall_seconds = 0.0;
    for _ in 0..CROWD_ROUNDS {
        let mut small_match = warmed_up_match(&small_venue, SMALL_CROWD, TICK_RATE);
        small_wall_seconds +=
            time_play(&mut small_match, CROWD_GAME_SECONDS) / f64::from(CROWD_ROUNDS);
        large_wall_seconds += time_play(&mut large_match, CROWD_GAME_SECONDS / CROWD_ROUNDS);
    }

    print_crowd_cost(SMALL_CROWD, small_wall_seconds);
    print_crowd_cost(LARGE_CROWD, large_wall_seconds);
    let ratio = microseconds_per_bot_tick(LARGE_CROWD, large_wall_seconds)
        / microseconds_per_bot_tick(SMALL_CROWD, small_wall_seconds);
    println!("  a bot among 1,000 costs {ratio:.2} times one among 100");
    Ok(())
}

/// Prints how much longer ten times the bots take on one floor where all can see each other.
pub fn scaling_on_open_floor() -> Result<()> {
    let venue = deathmatch_venue(open_floor(OPEN_FLOOR_SIZE).level(Mode::Deathmatch));
    let [few, many] = OPEN_FLOOR_CROWDS.map(|bot_count| {
        let mut arena = warmed_up_match(&venue, bot_count, TICK_RATE);
        let wall_seconds = time_play(&mut arena, CROWD_GAME_SECONDS);
        print_crowd_cost(bot_count, wall_seconds);
        wall_seconds
    });
    println!("  ten times the bots take {:.1} times as long", many / few);
    Ok(())
}

/// Prints how fast the command plays the most bots that a match can have, on all cores.
pub fn most_bots() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("rooms.map");
    std::fs::write(
        &path,
        room_grid(ROOMS_ACROSS_FOR_MOST_BOTS, ROOMS_ACROSS_FOR_MOST_BOTS).to_string(),
    )?;
    // This fills the cache, so that building the navigation is not counted.
    run_fragmind(&format!("nav {}", path.display()))?;
    let minutes = f64::from(CROWD_GAME_SECONDS) / 60.0;
    let run = run_fragmind(&format!(
        "play {} --bots {MOST_BOTS} --minutes {minutes}",
        path.display()
    ))?;
    let speed = f64::from(CROWD_GAME_SECONDS) / run.wall_seconds;
    println!(
        "  {MOST_BOTS} bots: {speed:.2} times real time, in {:.0} MB",
        run.peak_megabytes
    );
    Ok(())
}

/// Prints the mean and the longest time that infantry take to think in a tick of bomb defusal.
pub fn infantry_think_times() -> Result<()> {
    let venue = load_venue(&SearchPath::default().load("depot")?, Mode::Bomb)?;
    // The runs are all the same match, so each tick's least time leaves out the machine's other work.
    let mut milliseconds = vec![f64::INFINITY; (THINK_TIME_GAME_SECONDS * TICK_RATE) as usize];
    for _ in 0..RUNS {
        let mut arena = fragmind_check::empty_arena(&venue, Limits::default(), 0, TICK_RATE);
        for _ in 0..INFANTRY_BOTS {
            arena.add_bot(BotSpec::new(BrainKind::default(), Skill::HARD), None, None);
        }
        for least in &mut milliseconds {
            *least = least.min(MILLISECONDS_PER_SECOND * measure_seconds(|| arena.think()));
            arena.step();
            arena.state.drain_events().for_each(drop);
        }
    }
    let mean = milliseconds.iter().sum::<f64>() / milliseconds.len() as f64;
    let longest = milliseconds.into_iter().fold(0.0, f64::max);
    println!("  {INFANTRY_BOTS} bots think for {mean:.3} ms a tick, and {longest:.2} ms at most");
    Ok(())
}

/// Plays on, and returns the wall seconds that it took.
fn time_play(arena: &mut Arena, game_seconds: u32) -> f64 {
    measure_seconds(|| {
        for _ in 0..game_seconds * TICK_RATE {
            arena.tick();
        }
    })
}

fn microseconds_per_bot_tick(bot_count: u32, wall_seconds: f64) -> f64 {
    MICROSECONDS_PER_SECOND * wall_seconds / f64::from(CROWD_GAME_SECONDS * TICK_RATE * bot_count)
}

fn print_crowd_cost(bot_count: u32, wall_seconds: f64) {
    let speed = f64::from(CROWD_GAME_SECONDS) / wall_seconds;
    let cost = microseconds_per_bot_tick(bot_count, wall_seconds);
    println!(
        "  {bot_count:>4} bots and their game: {speed:.1} times real time, {cost:.2} microseconds a bot and tick"
    );
}
