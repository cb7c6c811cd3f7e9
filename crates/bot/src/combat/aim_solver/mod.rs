//! Where to aim so that a shot meets its target, and whether to pull the trigger.

mod aim_point;
mod ballistics;
mod clear_shot;
mod fire_check;
mod prediction;

use fragmind_game::{Abilities, Weapon, WeaponId};
use fragmind_movement::CollisionWorld;
use fragmind_world::{Angles, Vec3};

pub(crate) use self::clear_shot::ClearShot;
pub(crate) use self::fire_check::would_survive_own_splash;
use crate::hand::{self, Care, Disturbance, ViewGoal};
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
    pub goal: ViewGoal,
    pub distance: f32,
    pub disturbance: Disturbance,
    /// This is present if the point that is aimed at is known to be in plain sight.
    pub clear_shot: Option<ClearShot>,
}

impl AimSolver<'_> {
    /// Solves for a player, whom it leads. Returns `None` until a sighting is old enough to be
    /// used, and again once the last one is too old.
    pub fn solve_for_player(
        &self,
        contact: &Contact,
        last_clear_shot: Option<ClearShot>,
    ) -> Option<AimSolution> {
        let lag = self.abilities.tracking_lag;
        let sighting = contact.lagged_sighting(self.time, lag)?;
        let sighting_age = (self.time - sighting.time) as f32;
        if sighting_age >= lag + FOLLOW_THROUGH_SECONDS {
            return None;
        }
        let lead = self.lead(contact, sighting, sighting_age + self.shot_delay);
        let (point, clear_shot) = self.find_or_keep_point(contact, &lead, last_clear_shot);
        Some(AimSolution {
            clear_shot,
            ..self.solve_for_point(point, lead.player.velocity)
        })
    }

    /// Solves for a point. Its `velocity` is followed by the hand, but is not led.
    pub fn solve_for_point(&self, point: Vec3, velocity: Vec3) -> AimSolution {
        let offset = point - self.shot_origin;
        let direction = match &self.weapon().projectile {
            Some(projectile) if projectile.gravity > 0.0 => {
                ballistics::lob_direction(offset, projectile)
            }
            Some(_) | None => offset,
        };
        let goal = ViewGoal {
            angles: Angles::towards(direction),
            target_sweep: hand::sweep(offset, velocity),
            own_sweep: hand::sweep(offset, -self.status.body.velocity),
            care: Care::Aiming,
        };
        let top_speed = velocity.length().max(self.status.body.velocity.length());
        AimSolution {
            goal,
            distance: offset.length(),
            clear_shot: None,
            disturbance: Disturbance {
                commotion: (top_speed / self.venue.game.movement.speed).min(1.0),
                pain: self.memory.pain,
                is_snap_shot: self.weapon().projectile.is_none()
                    && !self.is_rapid_fire()
                    && !self.weapon().is_melee_range(),
            },
        }
    }

    /// Tells whether the weapon is swept onto its target. A slower one waits until it is there.
    pub fn is_rapid_fire(&self) -> bool {
        const MAX_REFIRE_SECONDS: f32 = 0.3;

        self.weapon().refire_seconds < MAX_REFIRE_SECONDS
    }

    fn weapon(&self) -> &Weapon {
        &self.venue.game.weapons[self.fire_mode]
    }
}
