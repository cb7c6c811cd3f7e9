//! What a match shows about its level, recorded tick by tick for the map report and the floor plan.

use std::collections::BTreeMap;

use fragmind_arena::{Event, Match, RoundState};
use fragmind_bot::Venue;
use fragmind_world::{PlayerId, Vec3};

use crate::density_grid::DensityGrid;
use crate::floor_plan::FloorPlan;
use crate::side_statistics::SideStatistics;
use crate::trails::Trails;

const POSITION_SAMPLE_INTERVAL_SECONDS: f64 = 0.1;
/// Adding up ticks is not exact, so a sample that is due within this time is taken now.
const TIME_TOLERANCE_SECONDS: f64 = 1e-4;
const TRAIL_OPACITY: f32 = 0.3;
/// A life that ends within this time counts as a spawn kill.
pub(crate) const SPAWN_KILL_SECONDS: f64 = 3.0;

/// The totals over the lives that began at one spawn point and have ended.
#[derive(Clone, Copy, Default)]
pub(crate) struct SpawnStatistics {
    pub lives: u32,
    pub seconds_alive: f64,
    pub kills: u32,
    /// The number of those lives that were ended by a spawn kill.
    pub spawn_kills: u32,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct WeaponStatistics {
    pub kills: u32,
    /// The sum of the distances between killer and victim.
    pub total_kill_range: f32,
    pub self_deaths: u32,
}

/// A life that has not ended yet.
#[derive(Clone, Copy)]
struct Life {
    spawn: usize,
    start_time: f64,
    kills: u32,
}

/// Where the players of a match went, fought and got stuck, and what they picked up.
#[derive(Default)]
pub struct MatchStatistics {
    next_position_sample: f64,
    trails: Trails,
    self_death_positions: DensityGrid,
    current_lives: BTreeMap<PlayerId, Life>,
    pub(crate) sides: SideStatistics,
    pub(crate) traffic: DensityGrid,
    pub(crate) killer_positions: DensityGrid,
    pub(crate) death_positions: DensityGrid,
    pub(crate) stuck_positions: DensityGrid,
    pub(crate) spawns: BTreeMap<usize, SpawnStatistics>,
    /// How often each pickup has been taken.
    pub(crate) pickup_counts: BTreeMap<usize, u32>,
    /// The key is the name of a weapon, or of another cause of death.
    pub(crate) weapons: BTreeMap<String, WeaponStatistics>,
}

impl MatchStatistics {
    /// Records the tick that has just been played. Each event comes with its time.
    pub fn record_tick(&mut self, state: &Match, events: &[(f64, Event)]) {
        for (time, event) in events {
            self.record_event(state, *time, event);
            self.sides.record_event(state, event);
        }
        // Players who are held still before a round would make their spawn points look busy.
        let is_running = state.round_state() == RoundState::Running;
        if is_running && state.time() >= self.next_position_sample {
            self.next_position_sample =
                state.time() + POSITION_SAMPLE_INTERVAL_SECONDS - TIME_TOLERANCE_SECONDS;
            self.sample_positions(state);
            self.sides.sample_positions(state);
        }
    }

    /// Returns an SVG picture of where the bots went, and where they died by their own fault.
    pub fn to_plan_svg(&self, venue: &Venue) -> String {
        let mut plan = FloorPlan::new(venue);
        for trail in self.trails.stretches() {
            plan.draw_trail(trail, TRAIL_OPACITY);
        }
        for place in self.self_death_positions.cells() {
            plan.draw_mark(place.centre, false, "self death");
        }
        plan.to_svg()
    }

    fn record_event(&mut self, state: &Match, time: f64, event: &Event) {
        match *event {
            Event::Spawn(player) => self.start_life(state, player, time),
            Event::Kill {
                killer,
                victim,
                cause,
            } => {
                let cause = cause.name(&state.playfield().game);
                match killer {
                    Some(killer) if killer != victim => {
                        self.record_kill(state, cause, killer, victim)
                    }
                    _ => self.record_self_death(state, cause, victim),
                }
                self.death_positions.add(position_of(state, victim));
                self.end_life(victim, time, true);
            }
            Event::Pickup(_, _, Some(pickup)) => {
                *self.pickup_counts.entry(pickup).or_default() += 1
            }
            Event::Stuck(bot) => self.stuck_positions.add(position_of(state, bot)),
            Event::Join(_)
            | Event::Leave(_)
            | Event::Behaviour(..)
            | Event::Pickup(_, _, None)
            | Event::Say { .. }
            | Event::Waypoint(..)
            | Event::Objective(_)
            | Event::Research(..)
            | Event::Building { .. }
            | Event::Special(..)
            | Event::Spectate(_)
            | Event::Round(..)
            | Event::Output { .. }
            | Event::Arrival(..) => {}
        }
    }

    fn record_kill(&mut self, state: &Match, cause: &str, killer: PlayerId, victim: PlayerId) {
        let killer_position = position_of(state, killer);
        let weapon = self.weapons.entry(cause.to_owned()).or_default();
        weapon.kills += 1;
        weapon.total_kill_range += killer_position.distance(position_of(state, victim));
        self.killer_positions.add(killer_position);
        if let Some(life) = self.current_lives.get_mut(&killer) {
            life.kills += 1;
        }
    }

    fn record_self_death(&mut self, state: &Match, cause: &str, victim: PlayerId) {
        self.weapons
            .entry(cause.to_owned())
            .or_default()
            .self_deaths += 1;
        self.self_death_positions.add(position_of(state, victim));
    }

    fn start_life(&mut self, state: &Match, player: PlayerId, time: f64) {
        // A new round respawns the living too.
        self.end_life(player, time, false);
        let spawns = &state.playfield().level.spawns;
        let position = position_of(state, player);
        let nearest_spawn =
            (0..spawns.len()).min_by_key(|&spawn| spawns[spawn].origin.distance(position) as u32);
        if let Some(spawn) = nearest_spawn {
            self.current_lives.insert(
                player,
                Life {
                    spawn,
                    start_time: time,
                    kills: 0,
                },
            );
        }
    }

    fn end_life(&mut self, player: PlayerId, time: f64, has_died: bool) {
        let ended = self.current_lives.remove(&player);
        let Some(life) = ended else { return };
        let seconds_alive = time - life.start_time;
        // Whoever waits for the first round is respawned before they have played.
        if !has_died && seconds_alive < SPAWN_KILL_SECONDS {
            return;
        }
        let spawn = self.spawns.entry(life.spawn).or_default();
        spawn.lives += 1;
        spawn.seconds_alive += seconds_alive;
        spawn.kills += life.kills;
        if seconds_alive < SPAWN_KILL_SECONDS {
            spawn.spawn_kills += 1;
        }
    }

    fn sample_positions(&mut self, state: &Match) {
        for body in state.bodies.iter().filter(|body| body.solid) {
            self.traffic.add(body.origin);
        }
        self.trails
            .add_sample(state.bodies.iter().map(|body| body.origin));
    }
}

fn position_of(state: &Match, player: PlayerId) -> Vec3 {
    state.bodies[usize::from(player)].origin
}
