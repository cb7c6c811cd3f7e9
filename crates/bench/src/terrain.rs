//! A large outdoor level through the library: what changes cost, baking, and very many triangles.

use anyhow::{Context, Result};
use fragmind::{
    Barrier, BarrierState, Bots, Game, Geometry, Level, Objective, ObjectiveKind, PlayerId,
    PlayerState, Skill, Space, Team, Vec3, Venue, Weapon,
};

use crate::process::{BYTES_PER_MEGABYTE, peak_megabytes};
use crate::timing::{MILLISECONDS_PER_SECOND, RUNS, least_seconds, measure_seconds};

const WIDTH_METRES: f32 = 300.0;
const TILE_METRES: f32 = 30.0;
const QUAD_METRES: f32 = 2.0;
/// Quads of this size make two million triangles.
const FINE_QUAD_METRES: f32 = 0.3;
const BOT_COUNT: u8 = 10;
const TICK_SECONDS: f32 = 1.0 / 60.0;
const WARM_UP_TICKS: u32 = 300;
/// Bots plan again within this many ticks after a rebuild.
const SETTLING_TICKS: u32 = 60;

fn on_ground(x: f32, z: f32) -> Vec3 {
    let hills = 6.0 * (x / 37.0).sin() * (z / 29.0).cos();
    let bumps = 0.8 * (x / 7.0 + z / 11.0).sin();
    [x, hills + bumps, z]
}

/// Returns a square of terrain whose west edge is at `west`, and whose north edge is at 0.
fn terrain(west: f32, width: f32, quad_width: f32) -> impl Iterator<Item = [Vec3; 3]> {
    let quads = (width / quad_width).round() as u16;
    let corner = move |column: u16, row: u16| {
        on_ground(
            west + f32::from(column) * quad_width,
            f32::from(row) * quad_width,
        )
    };
    (0..quads).flat_map(move |row| {
        (0..quads).flat_map(move |column| {
            let near = corner(column, row);
            let far = corner(column + 1, row + 1);
            [
                [near, corner(column + 1, row), far],
                [near, far, corner(column, row + 1)],
            ]
        })
    })
}

fn game() -> Result<Game> {
    let mut game = Game::new(Space::METRES_Y_UP);
    game.add_weapon(&Weapon::new("rifle", 10, 0.2))?;
    Ok(game)
}

fn level(quad_width: f32) -> Level {
    let spawns = (0..BOT_COUNT).map(|bot| on_ground(20.0 + 28.0 * f32::from(bot), 20.0));
    Level::from_triangles(terrain(0.0, WIDTH_METRES, quad_width)).with_spawns(spawns)
}

pub fn baking() -> Result<()> {
    let game = game()?;
    let bytes = Venue::build(&game, &level(QUAD_METRES))?.bake();
    let megabytes = bytes.len() as f64 / BYTES_PER_MEGABYTE;
    let baked_level = level(QUAD_METRES).with_baked(bytes);
    Venue::build(&game, &baked_level)?;
    let seconds = least_seconds(|| Venue::build(&game, &baked_level));
    let milliseconds = seconds * MILLISECONDS_PER_SECOND;
    println!("  {megabytes:.2} MB; the venue, with its collision, loads in {milliseconds:.0} ms");
    Ok(())
}

/// The figure is the peak of the whole process, so this has to run first or alone.
pub fn most_triangles() -> Result<()> {
    let game = game()?;
    let mut venue = None;
    let seconds = measure_seconds(|| venue = Some(Venue::build(&game, &level(FINE_QUAD_METRES))));
    venue.transpose()?;
    let megabytes = peak_megabytes().context("the peak of memory is not known")?;
    println!("  two million triangles: {seconds:.1} s, {megabytes:.0} MB at the peak");
    Ok(())
}

pub fn changes() -> Result<()> {
    let venue = Venue::build(&game()?, &level(QUAD_METRES))?;
    let mut phases = play_through_changes(&venue)?;
    // The runs are alike to the bit, so each tick's least time counts.
    for _ in 1..RUNS {
        for (phase, repeat) in phases.iter_mut().zip(play_through_changes(&venue)?) {
            for (seconds, repeated) in phase.tick_seconds.iter_mut().zip(repeat.tick_seconds) {
                *seconds = seconds.min(repeated);
            }
        }
    }
    for phase in phases {
        let longest = phase.tick_seconds.iter().copied().fold(0.0, f64::max);
        let milliseconds = longest * MILLISECONDS_PER_SECOND;
        let ticks = phase.tick_seconds.len() - SETTLING_TICKS as usize;
        println!(
            "  {:<20} longest think {milliseconds:.2} ms; done in {ticks} ticks",
            phase.name
        );
    }
    Ok(())
}

/// The ticks from one change until the bots have taken it in.
struct Phase {
    name: &'static str,
    tick_seconds: Vec<f64>,
}

fn play_through_changes(venue: &Venue) -> Result<Vec<Phase>> {
    let zone_at = |x, z| Objective::new(ObjectiveKind::Zone(5.0), on_ground(x, z), None);
    let wall = Barrier::new(
        [[140.0, -9.0, 60.0], [160.0, 12.0, 60.5]],
        BarrierState::Blocked,
    );
    let triangles = Vec::from_iter(terrain(WIDTH_METRES, TILE_METRES, QUAD_METRES));
    let tile = Geometry::from_triangles(Space::METRES_Y_UP, &triangles)?;

    let mut game = Match::new(venue)?;
    let zone = game.bots.add_objective(&zone_at(150.0, 280.0))?;
    for _ in 0..WARM_UP_TICKS {
        game.tick()?;
    }
    let mut phases = vec![game.take_in("no change")?];
    let wall = game.bots.add_barrier(&wall)?;
    phases.push(game.take_in("a wall blocked")?);
    game.bots.remove_barrier(wall)?;
    phases.push(game.take_in("a wall removed")?);
    game.bots.add_geometry(&tile)?;
    phases.push(game.take_in("a tile added")?);
    game.bots.set_objective(zone, &zone_at(20.0, 20.0))?;
    phases.push(game.take_in("an objective moved")?);
    Ok(phases)
}

struct Match {
    bots: Bots,
    players: Vec<(PlayerId, PlayerState)>,
}

impl Match {
    fn new(venue: &Venue) -> Result<Self> {
        let mut bots = Bots::new(venue, 1);
        let mut players = Vec::new();
        for spawn in venue.spawns() {
            let id = bots.add_bot(Skill::Expert)?;
            bots.set_team(id, Some(Team::Red))?;
            players.push((id, PlayerState::new(spawn, 100)));
        }
        Ok(Self { bots, players })
    }

    /// Plays one tick, and returns the seconds that thinking took.
    fn tick(&mut self) -> Result<f64> {
        for (id, state) in &self.players {
            self.bots.update(*id, state)?;
        }
        let mut result = Ok(());
        let seconds = measure_seconds(|| result = self.bots.think(TICK_SECONDS));
        result?;
        for (id, state) in &mut self.players {
            self.bots.move_bot(*id, state)?;
        }
        Ok(seconds)
    }

    fn take_in(&mut self, name: &'static str) -> Result<Phase> {
        let mut tick_seconds = Vec::new();
        while self.bots.is_rebuilding() {
            tick_seconds.push(self.tick()?);
        }
        for _ in 0..SETTLING_TICKS {
            tick_seconds.push(self.tick()?);
        }
        Ok(Phase { name, tick_seconds })
    }
}
