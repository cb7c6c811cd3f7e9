//! Where to aim so that a shot meets its target, and whether to pull the trigger.

mod aim_point;
mod ballistics;
mod fire_check;
mod prediction;

use fragmind_game::{Abilities, Weapon, WeaponId};
use fragmind_movement::CollisionWorld;
use fragmind_world::{Angles, Vec3};

use crate::combat::aim::ShotDifficulty;
use crate::memory::{Contact, Memory};
use crate::settings::combat_params::CombatParams;
use crate::{Status, Venue};

/// A target who has left sight is still followed round the corner for this long.
const FOLLOW_THROUGH_SECONDS: f32 = 0.25;

/// Works out one bot's shots in one tick.
pub(crate) struct AimSolver<'a> {
    pub venue: &'a Venue,
    pub scene: CollisionWorld<'a>,
    pub status: &'a Status,
    /// The weapon or secondary fire that a shot would come from.
    pub fire_mode: WeaponId,
    pub abilities: &'a Abilities,
    pub params: &'a CombatParams,
    pub memory: &'a Memory,
    pub time: f64,
    /// Shots will start from here once the command has moved the body.
    pub shot_origin: Vec3,
    /// The weapon takes effect this many seconds after `time`.
    pub shot_delay: f32,
}

/// How to hit one target with the weapon in hand.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AimSolution {
    pub angles: Angles,
    pub difficulty: ShotDifficulty,
}

impl AimSolver<'_> {
    /// Solves for a player, whom it leads. Returns `None` until a sighting is old enough to be
    /// used, and again once the last one is too old.
    pub fn solve_for_player(&self, contact: &Contact) -> Option<AimSolution> {
        let lag = self.abilities.tracking_lag;
        let sighting = contact.lagged_sighting(self.time, lag)?;
        let sighting_age = (self.time - sighting.time) as f32;
        if sighting_age >= lag + FOLLOW_THROUGH_SECONDS {
            return None;
        }
        let target = self.predict_at_impact(contact, sighting, sighting_age + self.shot_delay);
        let point = self.aim_point(target.origin, target.crouched);
        Some(self.solve_for_point(point, target.velocity))
    }

    /// Solves for a point. Its `velocity` makes the shot harder, but is not led.
    pub fn solve_for_point(&self, point: Vec3, velocity: Vec3) -> AimSolution {
        let offset = point - self.shot_origin;
        let direction = match &self.weapon().projectile {
            Some(projectile) if projectile.gravity > 0.0 => {
                ballistics::lob_direction(offset, projectile)
            }
            Some(_) | None => offset,
        };
        let (line_of_fire, distance) = offset.normalize_and_length();
        let relative_velocity = velocity - self.status.body.velocity;
        let crossing_speed = relative_velocity
            .reject_from_normalized(line_of_fire)
            .length();
        AimSolution {
            angles: Angles::towards(direction),
            difficulty: ShotDifficulty {
                crossing_speed,
                distance,
                pain: self.memory.pain,
            },
        }
    }

    fn weapon(&self) -> &Weapon {
        &self.venue.game.weapons[self.fire_mode]
    }
}
