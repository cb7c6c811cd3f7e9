//! Crabbed: deathmatch in which the aim is to kill the headcrabs that appear all over the level.

use fragmind::Venue;
use fragmind::native::{Mode, Vec3};
use fragmind_game::Playfield;
use fragmind_world::{Aabb, Objective, ObjectiveKind, ObjectiveState, PlayerId};

use super::context::ModeContext;
use super::game_mode::{GameMode, ModeEntry, any_level};
use super::stroll::{Gait, Stroll};
use crate::simulation::Blast;
use crate::{MatchPlayer, ObjectiveAction, ObjectiveEvent};

const LABEL: &str = "headcrab";
const CRAB_COUNT: u32 = 6;
const CRAB_HEALTH: f32 = 20.0;
/// A headcrab is worth this many frags.
const CRAB_POINTS: i32 = 3;
const MIN_RESPAWN_SECONDS: f32 = 3.0;
const MAX_RESPAWN_SECONDS: f32 = 10.0;
const MAX_SPAWN_PLACES: usize = 128;
/// This is relative to the origin of a player who stands in the headcrab's place.
const CRAB_BOX: Aabb = Aabb::new(Vec3::new(-12.0, -12.0, -24.0), Vec3::new(12.0, 12.0, 0.0));
const GAIT: Gait = Gait {
    range: 128.0,
    speed: 60.0,
    rest_seconds: 0.5..2.0,
};

pub(super) const ENTRY: ModeEntry = ModeEntry {
    mode: Mode::Custom {
        name: "crabs",
        has_teams: false,
    },
    usual_score_limit: Some(100),
    allows_more_teams: false,
    check_level: any_level,
    create: |playfield, venue| {
        Box::new(Crabbed {
            spawn_places: spawn_places(playfield, venue),
            crabs: Vec::new(),
        })
    },
};

struct Crabbed {
    /// A headcrab appears at any of these.
    spawn_places: Vec<Stroll>,
    /// There is one for each of the match's objectives.
    crabs: Vec<Crab>,
}

enum Crab {
    Alive { stroll: Stroll, damage: f32 },
    Dead { returns_at: f64 },
}

impl GameMode for Crabbed {
    fn leading_score(&self, players: &[MatchPlayer]) -> i32 {
        players
            .iter()
            .map(|player| player.stats.score)
            .max()
            .unwrap_or(0)
    }

    fn start_match(&mut self, context: &mut ModeContext<'_>) {
        self.crabs.clear();
        for id in 0..CRAB_COUNT {
            let objective =
                context
                    .objectives
                    .push_mut(Objective::prey(id, LABEL, Vec3::ZERO, CRAB_BOX));
            objective.state = ObjectiveState::Inactive;
            self.crabs.push(Crab::Dead {
                returns_at: context.time,
            });
        }
    }

    fn step(&mut self, context: &mut ModeContext<'_>, dt: f32) {
        for (crab, objective) in self.crabs.iter_mut().zip(context.objectives.iter_mut()) {
            match crab {
                Crab::Alive { stroll, .. } => {
                    let origin = stroll.step(&GAIT, dt, context.random);
                    *objective = Objective::prey(objective.id, LABEL, origin, CRAB_BOX.at(origin));
                }
                Crab::Dead { returns_at }
                    if context.time >= *returns_at && !self.spawn_places.is_empty() =>
                {
                    let choice = context.random.below(self.spawn_places.len());
                    let stroll = self.spawn_places[choice].clone();
                    *crab = Crab::Alive {
                        stroll,
                        damage: 0.0,
                    };
                }
                Crab::Dead { .. } => {}
            }
        }
    }

    fn hitbox(&self, objective: &Objective) -> Option<Aabb> {
        let ObjectiveKind::Destroy { bounds } = objective.kind else {
            return None;
        };
        (objective.state == ObjectiveState::Home).then_some(bounds)
    }

    fn on_blast(&mut self, context: &mut ModeContext<'_>, blast: &Blast, attacker: PlayerId) {
        for index in 0..self.crabs.len() {
            let Some(bounds) = self.hitbox(&context.objectives[index]) else {
                continue;
            };
            let Crab::Alive { damage, .. } = &mut self.crabs[index] else {
                continue;
            };
            *damage += context.damage_in_the_open(blast, &bounds);
            if *damage >= CRAB_HEALTH {
                self.kill(context, index, attacker);
            }
        }
    }
}

impl Crabbed {
    fn kill(&mut self, context: &mut ModeContext<'_>, index: usize, killer: PlayerId) {
        let seconds = context
            .random
            .between(MIN_RESPAWN_SECONDS, MAX_RESPAWN_SECONDS);
        self.crabs[index] = Crab::Dead {
            returns_at: context.time + f64::from(seconds),
        };
        context.objectives[index].state = ObjectiveState::Inactive;
        context.award_capture(killer, CRAB_POINTS);
        context.announce(ObjectiveEvent::new(
            &context.objectives[index],
            LABEL,
            ObjectiveAction::Destroy,
            Some(killer),
        ));
    }
}

/// Samples the level's landmarks for safe floor on which a headcrab can appear.
fn spawn_places(playfield: &Playfield, venue: &Venue) -> Vec<Stroll> {
    let stride = playfield
        .level
        .landmarks()
        .count()
        .div_ceil(MAX_SPAWN_PLACES)
        .max(1);
    let floors = playfield
        .level
        .landmarks()
        .step_by(stride)
        .filter_map(|landmark| venue.safe_floor_near(landmark));
    floors
        .map(|floor| Stroll::around(floor, &GAIT, playfield, venue))
        .collect()
}
