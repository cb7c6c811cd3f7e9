//! The soak test, which plays every brain on every map at hand, in each mode that the map is made
//! for, and watches for what must never happen.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use fragmind::native::{BotSpec, Mode};
use fragmind_arena::{Arena, Event, Limits, ObjectiveAction, modes};
use fragmind_bot::{BrainKind, Venue};
use fragmind_check::{ProblemKind, Verdict};
use fragmind_formats::{Map, SearchPath};
use fragmind_game::Skill;
use fragmind_team::HasEngine;
use fragmind_world::{Aabb, Vec3};

use crate::levels::load_venue;

const BOT_COUNT: usize = 6;
const TICK_RATE: u32 = 40;
const MATCH_MINUTES: u32 = 5;
const SECONDS_PER_MINUTE: u32 = 60;
const MAX_STUCK_SECONDS: f32 = 10.0;
/// On a map in space, a player who is knocked off falls out of the level for a while before dying.
const MAX_DISTANCE_OUTSIDE_LEVEL: f32 = 4096.0;

/// Plays the maps and prints each fault. If `SOAK_MAPS` holds parts of names, separated by commas,
/// only the maps with one of them are played.
pub fn play_every_map() -> Result<()> {
    let name_filter = std::env::var("SOAK_MAPS").unwrap_or_default();
    let search_path = SearchPath::default().with_installed_games();
    let mut names = search_path.map_names();
    names.extend(
        shared_data_files()
            .iter()
            .map(|path| path.display().to_string()),
    );
    names.retain(|name| name_filter.split(',').any(|part| name.contains(part)));

    let mut map_count = 0;
    let mut venue_count = 0;
    let mut fault_count = 0;
    for name in names {
        // Not every shared file is a map.
        let Ok(map) = search_path.load(&name) else {
            continue;
        };
        if map.counts().deathmatch_spawns + map.counts().team_spawns == 0 {
            continue;
        }
        for mode in modes_made_for(&map) {
            let venue = load_venue(&map, mode)?;
            fault_count += play_every_brain(&venue, &map.source);
            venue_count += 1;
        }
        map_count += 1;
    }
    println!(
        "  {map_count} maps in {venue_count} pairings with a mode, {BOT_COUNT} bots of each brain for {MATCH_MINUTES} minutes: \
         {fault_count} matches with a fault"
    );
    ensure!(fault_count == 0, "the soak has found faults");
    Ok(())
}

/// Lists the files in each game's folder of `../shared/data`, if that is there.
fn shared_data_files() -> Vec<PathBuf> {
    let data_folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data");
    list_folder(&data_folder)
        .iter()
        .flat_map(|game_folder| list_folder(game_folder))
        .collect()
}

fn list_folder(folder: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(folder) else {
        return Vec::new();
    };
    entries.flatten().map(|entry| entry.path()).collect()
}

/// Lists the mode that a map starts in, and each other one that it has the objectives for.
fn modes_made_for(map: &Map) -> Vec<Mode> {
    let named_mode = map.mode_name().and_then(|name| modes::named(name).ok());
    let mut made_for = vec![named_mode.unwrap_or(map.mode())];
    made_for.extend(map.suggested_mode());
    for entry in modes::MODES {
        let level = map.unchecked_level(entry.mode);
        let has_control_points = level
            .entities
            .iter()
            .any(|entity| entity.is_control_point());
        let has_objectives = match entry.mode.name() {
            "flags" => has_control_points,
            "ctf" | "one-flag" | "bomb" | "industry" => (entry.check_level)(&level).is_ok(),
            _ => false,
        };
        if has_objectives && !made_for.contains(&entry.mode) {
            made_for.push(entry.mode);
        }
    }
    made_for
}

/// Prints each match that has a fault, and returns how many do.
fn play_every_brain(venue: &Arc<Venue>, map_name: &str) -> usize {
    let verdict = Verdict::of(venue);
    if !verdict.playable {
        println!("  note: {map_name} is not playable as {}", venue.mode);
    }
    let mut fault_count = 0;
    for &brain in BrainKind::ALL {
        if let Err(fault) = play_match(venue, &verdict, brain) {
            println!("  {map_name}, {}, {brain}: {fault}", venue.mode);
            fault_count += 1;
        }
    }
    fault_count
}

/// Plays one match, and fails at its first fault.
fn play_match(venue: &Arc<Venue>, verdict: &Verdict, brain: BrainKind) -> Result<()> {
    let mut arena = fragmind_check::empty_arena(venue, Limits::default(), 0, TICK_RATE);
    for _ in 0..BOT_COUNT {
        arena.add_bot(BotSpec::new(brain, Skill::NORMAL), None, None);
    }
    let world_bounds = venue
        .level
        .collision
        .bounds()
        .grown(Vec3::splat(MAX_DISTANCE_OUTSIDE_LEVEL));
    let mut has_progress = false;
    for _ in 0..MATCH_MINUTES * SECONDS_PER_MINUTE * TICK_RATE {
        arena.tick();
        for (_, event) in arena.state.drain_events() {
            has_progress |= is_progress(&event);
        }
        check_living_bots(&arena, world_bounds)?;
    }
    // Nothing more can be asked of a match on a map that is known to be unplayable.
    if verdict.playable {
        ensure!(
            !verdict
                .after_match(&arena.state)
                .has(ProblemKind::NoContact),
            "no contact"
        );
        let has_objective = !arena.state.objectives().is_empty() && venue.mode != Mode::Training;
        ensure!(
            has_progress || !has_objective,
            "no progress on the objective"
        );
    }
    Ok(())
}

fn is_progress(event: &Event) -> bool {
    let Event::Objective(event) = event else {
        return false;
    };
    matches!(
        event.action,
        ObjectiveAction::Take
            | ObjectiveAction::Capture
            | ObjectiveAction::Deliver
            | ObjectiveAction::Plant
            | ObjectiveAction::Destroy
    )
}

fn check_living_bots(arena: &Arena, world_bounds: Aabb) -> Result<()> {
    let time = arena.state.time();
    for (id, body) in (0..)
        .zip(&arena.state.bodies)
        .filter(|(_, body)| body.solid)
    {
        let position = body.origin;
        let is_finite =
            position.is_finite() && body.velocity.is_finite() && body.view.forward().is_finite();
        ensure!(is_finite, "NaN after {time:.0} s");
        ensure!(
            world_bounds.contains(position),
            "out of the world at {position:.0} after {time:.0} s"
        );
        ensure!(
            arena.seconds_stuck(id) <= MAX_STUCK_SECONDS,
            "stuck at {position:.0} after {time:.0} s, in {:?}",
            arena
                .bots
                .engine()
                .debug_state(id)
                .map(|state| (state.behaviours, state.goal))
        );
    }
    Ok(())
}
