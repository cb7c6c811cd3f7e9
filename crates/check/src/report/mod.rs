//! What a match tells a mapper: it is noted tick by tick, and set out as one page.

mod heat;
mod page;
mod tables;

use std::collections::BTreeMap;

use fragmind::native::Vec3;
use fragmind_arena::{Event, Match};
use fragmind_bot::Venue;
use fragmind_world::PlayerId;

use self::heat::Heat;
use crate::FloorPlan;

/// The page's title is the map's name and then this.
pub(crate) const TITLE_SUFFIX: &str = " · map report";
/// Seconds between looks at where everyone is.
const SAMPLING: f64 = 0.1;
/// Trails are drawn for this many seconds at most, which keeps the picture small.
const LONGEST_TRAIL: f64 = 600.0;
/// A life that ends within this many seconds was hardly one.
const SPAWN_KILL: f64 = 3.0;

#[derive(Clone, Copy, Default)]
struct SpawnRecord {
    /// These are of the lives that have ended.
    lives: u32,
    seconds: f64,
    kills: u32,
    cut_short: u32,
}

#[derive(Clone, Copy)]
struct Life {
    spawn: usize,
    since: f64,
    kills: u32,
}

#[derive(Default)]
struct WeaponRecord {
    kills: u32,
    /// Summed over those.
    range: f32,
    self_deaths: u32,
}

#[derive(Default)]
pub struct Chronicle {
    next_sample: f64,
    trails: Vec<Vec<Vec3>>,
    traffic: Heat,
    kills: Heat,
    deaths: Heat,
    stalls: Heat,
    mishaps: Vec<Vec3>,
    lives: BTreeMap<PlayerId, Life>,
    spawns: BTreeMap<usize, SpawnRecord>,
    /// How often each has been taken.
    pickups: BTreeMap<usize, u32>,
    /// By the cause of death.
    weapons: BTreeMap<String, WeaponRecord>,
}

impl Chronicle {
    /// Called after each tick, with its events.
    pub fn note(&mut self, state: &Match, events: &[(f64, Event)]) {
        let place = |player: PlayerId| state.bodies[usize::from(player)].origin;
        for (time, event) in events {
            match *event {
                Event::Spawn(player) => {
                    let spawns = &state.playfield().level.spawns;
                    let nearest =
                        (0..spawns.len()).min_by_key(|&spawn| spawns[spawn].origin.distance(place(player)) as u32);
                    self.lives.extend(nearest.map(|spawn| (player, Life { spawn, since: *time, kills: 0 })));
                }
                Event::Kill { killer, victim, cause } => {
                    let weapon = self.weapons.entry(cause.name(&state.playfield().game).to_owned()).or_default();
                    if let Some(killer) = killer.filter(|&killer| killer != victim) {
                        (weapon.kills, weapon.range) =
                            (weapon.kills + 1, weapon.range + place(killer).distance(place(victim)));
                        self.kills.add(place(killer));
                        self.lives.entry(killer).and_modify(|life| life.kills += 1);
                    } else {
                        weapon.self_deaths += 1;
                        self.mishaps.extend((*time < LONGEST_TRAIL).then(|| place(victim)));
                    }
                    self.deaths.add(place(victim));
                    self.end_life(victim, *time);
                }
                Event::Pickup(_, _, Some(pickup)) => *self.pickups.entry(pickup).or_default() += 1,
                Event::Stuck(bot) => self.stalls.add(place(bot)),
                _ => {}
            }
        }
        if state.time() >= self.next_sample {
            self.next_sample = state.time() + SAMPLING - 1e-4;
            state.bodies.iter().filter(|body| body.solid).for_each(|body| self.traffic.add(body.origin));
            if state.time() < LONGEST_TRAIL {
                self.trails.resize(state.bodies.len(), Vec::new());
                self.trails.iter_mut().zip(&state.bodies).for_each(|(trail, body)| trail.push(body.origin));
            }
        }
    }

    fn end_life(&mut self, player: PlayerId, time: f64) {
        if let Some(Life { spawn, since, kills }) = self.lives.remove(&player) {
            let record = self.spawns.entry(spawn).or_default();
            record.lives += 1;
            record.seconds += time - since;
            record.kills += kills;
            record.cut_short += u32::from(time - since < SPAWN_KILL);
        }
    }

    /// An SVG picture of where the bots went, and where they died by their own fault.
    pub fn plan(&self, venue: &Venue) -> String {
        let mut plan = FloorPlan::new(venue);
        self.trails.iter().for_each(|trail| plan.trail(trail, 0.3));
        self.mishaps.iter().for_each(|&place| plan.mark(place, false, "self death"));
        plan.to_svg()
    }
}
