//! Every brain on every map that is at hand, watching for what must never happen.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, ensure};
use fragmind::native::BotSpec;
use fragmind_arena::Limits;
use fragmind_bot::{BrainKind, Venue};
use fragmind_formats::{Map, SearchPath};
use fragmind_game::{Game, Skill};
use fragmind_nav::Nav;
use fragmind_team::HasEngine;

const BOTS: usize = 6;
const TICK_RATE: u32 = 40;
const MINUTES: u32 = 5;
const LONGEST_STAY: f32 = 10.0;

/// `SOAK_MAPS` may hold a part of the names that are wanted.
pub fn every_map() -> Result<()> {
    let (installed, wanted) =
        (SearchPath::default().with_installed_games(), std::env::var("SOAK_MAPS").unwrap_or_default());
    let shared = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data");
    let files = std::fs::read_dir(shared)
        .into_iter()
        .flatten()
        .flatten()
        .flat_map(|folder| std::fs::read_dir(folder.path()))
        .flatten()
        .flatten();
    let names = installed.names().into_iter().chain(files.map(|file| file.path().display().to_string()));
    let maps = names
        .filter(|name| wanted.split(',').any(|part| name.contains(part)))
        .filter_map(|name| installed.load(&name).ok());
    let (mut played, mut faults) = (0, 0);
    for map in maps.filter(|map| map.counts().deathmatch_spawns + map.counts().team_spawns > 0) {
        let venue = venue(&map)?;
        for (brain, fault) in BrainKind::ALL.iter().filter_map(|&brain| Some((brain, play(&venue, brain).err()?))) {
            println!("  {}, {brain}: {fault}", map.source);
            faults += 1;
        }
        played += 1;
    }
    println!("  {played} maps, {BOTS} bots of each brain for {MINUTES} minutes: {faults} matches with a fault");
    ensure!(faults == 0, "the soak has found faults");
    Ok(())
}

fn venue(map: &Map) -> Result<Arc<Venue>> {
    let level = map.level(map.mode())?;
    let game = Game::load(map.game())?.on(&level);
    let nav = Nav::build(&level, &game, &|_| {})?;
    Ok(Arc::new(Venue::new(level, game, map.mode(), nav)))
}

fn play(venue: &Arc<Venue>, brain: BrainKind) -> Result<()> {
    let mut arena = fragmind_check::arena_at(venue, Limits::default(), 0, TICK_RATE);
    (0..BOTS).for_each(|_| _ = arena.add_bot(BotSpec::new(brain, Skill::NORMAL), None, None));
    // On a map in space, a player who is knocked off falls for a while before dying.
    let world = venue.level.collision.bounds().grown(fragmind::native::Vec3::splat(4096.0));
    for _ in 0..60 * MINUTES * TICK_RATE {
        arena.tick();
        arena.state.drain_events().for_each(drop);
        for (id, body) in (0..).zip(&arena.state.bodies).filter(|(_, body)| body.solid) {
            let (place, time) = (body.origin, arena.state.time());
            ensure!(
                place.is_finite() && body.velocity.is_finite() && body.view.forward().is_finite(),
                "NaN after {time:.0} s"
            );
            ensure!(world.contains(place), "out of the world at {place:.0} after {time:.0} s");
            ensure!(
                arena.seconds_stuck(id) <= LONGEST_STAY,
                "stuck at {place:.0} after {time:.0} s, in {:?}",
                arena.bots.engine().debug_state(id).map(|mind| (mind.behaviours, mind.goal))
            );
        }
    }
    Ok(())
}
