//! Throwing a grenade to a place: over a wall, or off one. The throw is found by trying out arcs.

use fragmind_game::{Game, Projectile, WeaponId};
use fragmind_world::{Aabb, Angles, Collision, Contents, Vec3};
use serde::{Deserialize, Serialize};

use crate::Status;
use crate::context::{BotContext, FirePolicy, Intent, Movement};

/// The lowest arc that is tried starts this many degrees below level.
const LOWEST_PITCH: f32 = 18.0;
/// Each further arc starts this many degrees higher.
const PITCH_STEP: f32 = 6.0;
/// This many arcs are tried in each direction.
const PITCH_COUNT: u8 = 14;
/// Directions are tried in this order, in degrees from the straight line to the target.
const YAW_OFFSETS: [f32; 3] = [0.0, 7.0, -7.0];
const FLIGHT_STEP_SECONDS: f32 = 0.1;
const MAX_FLIGHT_SECONDS: f32 = 5.0;
/// A grenade that bounces off the floor more slowly than this stays there.
const RESTING_SPEED: f32 = 40.0;
/// A surface counts as floor if its normal has more Z than this.
const MIN_FLOOR_NORMAL_Z: f32 = 0.2;
/// The arc needs this much room, since the real throw is a little off.
const CLEARANCE: Aabb = Aabb::new(Vec3::splat(-5.0), Vec3::splat(5.0));

/// A grenade must land within this share of its splash radius from the target.
const MAX_FRAG_MISS_SHARE: f32 = 0.45;
/// Smoke must land within this share of its cloud's radius.
const MAX_SMOKE_MISS_SHARE: f32 = 0.7;
/// The bot gives up on a throw that it has not made in this time.
const TIMEOUT_SECONDS: f32 = 2.0;

/// A throw that the bot is about to make.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Throw {
    weapon: WeaponId,
    angles: Angles,
    /// The bot had this many of the grenade before the throw, so a lower count means that it has thrown.
    shots_before: i32,
    deadline: f64,
}

impl Throw {
    /// Has the bot stand still and throw, whatever else it meant to do.
    pub fn override_intent(&self, intent: &mut Intent) {
        *intent = Intent {
            movement: Movement::Stand,
            weapon: Some(self.weapon),
            throws_along: Some(self.angles),
            fire_policy: FirePolicy::WhenOnTarget,
            reloads: Some(false),
            ..Intent::default()
        };
    }

    /// Brings the deadline forward once the grenade is thrown. Otherwise the bot would throw a second one
    /// in a game whose grenades never run out.
    pub fn note_trigger_pulled(&mut self, game: &Game, status: &Status, time: f64) {
        if status.reload <= 0.0 {
            let half_interval = 0.5 * game.weapons[self.weapon].refire_seconds;
            self.deadline = self.deadline.min(time + f64::from(half_interval));
        }
    }
}

impl BotContext<'_> {
    /// Starts a throw that ends at the feet of a player at `target`. Returns `false` if the bot has no such
    /// grenade, or finds no arc that gets there and spares its own team.
    pub fn throw_at(&mut self, weapon: WeaponId, target: Vec3) -> bool {
        let game = &self.venue.game;
        let shots_before = self.status.inventory.shots_left(game, weapon);
        let can_throw = self.status.inventory.has_weapon(weapon)
            && shots_before > 0
            && self.status.body.ground.is_some();
        if !can_throw || self.memory.throw.is_some() {
            return false;
        }
        let Some(angles) = self.find_arc(weapon, target) else {
            return false;
        };
        self.memory.throw = Some(Throw {
            weapon,
            angles,
            shots_before,
            deadline: self.time_after(TIMEOUT_SECONDS),
        });
        true
    }

    /// Forgets a throw that has been made or has taken too long.
    pub fn update_throw(&mut self) {
        let inventory = &self.status.inventory;
        let Some(throw) = self.memory.throw else {
            return;
        };
        let has_thrown = inventory.shots_left(&self.venue.game, throw.weapon) < throw.shots_before;
        if has_thrown || self.time > throw.deadline {
            self.memory.throw = None;
        }
    }

    fn find_arc(&self, weapon: WeaponId, target: Vec3) -> Option<Angles> {
        let game = &self.venue.game;
        let projectile = game.weapons[weapon].projectile.as_ref()?;
        let world = self.world();
        let eye = game.movement.eye(self.origin(), false);
        let feet = target + Vec3::Z * game.movement.standing.min.z;
        let max_miss = match projectile.smoke {
            Some(smoke) => MAX_SMOKE_MISS_SHARE * smoke.radius,
            None => MAX_FRAG_MISS_SHARE * projectile.radius,
        };
        let max_range = projectile.speed * projectile.fuse.min(MAX_FLIGHT_SECONDS);
        if eye.distance(feet) > max_range {
            return None;
        }
        let splashes = |burst: Vec3, origin: Vec3| {
            burst.distance(origin) < projectile.radius && world.line_of_sight(burst, origin)
        };
        let is_good = |burst: Vec3| {
            let teammates = self.memory.teammates.iter().map(|teammate| teammate.origin);
            let mut own_team = teammates.chain([self.origin()]);
            burst.distance(feet) < max_miss
                && world.line_of_sight(burst, target)
                && !own_team.any(|origin| splashes(burst, origin))
        };
        let straight_yaw = Angles::towards(target - eye).yaw;
        YAW_OFFSETS.into_iter().find_map(|offset| {
            let arcs = (0..PITCH_COUNT).map(|step| Angles {
                pitch: LOWEST_PITCH - PITCH_STEP * f32::from(step),
                yaw: straight_yaw + offset,
            });
            let (angles, _) = arcs
                .map(|angles| (angles, burst_point(&world, eye, angles, projectile)))
                .filter(|&(_, burst)| is_good(burst))
                .min_by(|(_, a), (_, b)| a.distance(feet).total_cmp(&b.distance(feet)))?;
            Some(angles)
        })
    }
}

/// Follows a grenade until it bursts or comes to rest.
fn burst_point(
    world: &impl Collision,
    start: Vec3,
    angles: Angles,
    projectile: &Projectile,
) -> Vec3 {
    let direction = (angles.forward() + Vec3::Z * projectile.loft).normalize_or_zero();
    let mut velocity = direction * projectile.speed;
    let mut position = start;
    let step_count = (projectile.fuse.min(MAX_FLIGHT_SECONDS) / FLIGHT_STEP_SECONDS) as u32;
    for _ in 0..step_count {
        let fall = Vec3::NEG_Z * projectile.gravity * FLIGHT_STEP_SECONDS;
        let end = position + (velocity + 0.5 * fall) * FLIGHT_STEP_SECONDS;
        let sweep = world.sweep(position, end, &CLEARANCE, Contents::STOPS_SHOTS);
        position = sweep.end;
        velocity += fall * sweep.fraction;
        if sweep.hit.is_none() {
            continue;
        }
        let Some(restitution) = projectile.bounce else {
            break;
        };
        velocity = velocity.reflect(sweep.normal) * restitution;
        if sweep.normal.z > MIN_FLOOR_NORMAL_Z && velocity.length() < RESTING_SPEED {
            break;
        }
    }
    position
}
