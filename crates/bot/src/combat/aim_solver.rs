//! Where to aim so that a shot meets its target, and whether to pull the trigger.

use fragmind_game::{Abilities, Projectile, Weapon, WeaponId};
use fragmind_movement::Scene;
use fragmind_world::{Aabb, Angles, Collision, Contents, Vec3, flat};

use crate::combat::aim::Difficulty;
use crate::memory::{Contact, Memory, Sighting};
use crate::settings::personality::CombatParams;
use crate::{Status, Venue};

/// Seconds for which a target who has left sight is still followed round the corner.
const FOLLOW_THROUGH: f32 = 0.25;

pub(crate) struct AimSolver<'a> {
    pub venue: &'a Venue,
    pub scene: Scene<'a>,
    pub me: &'a Status,
    /// The weapon or secondary fire that a shot would come from.
    pub mode: WeaponId,
    pub abilities: &'a Abilities,
    pub figures: &'a CombatParams,
    pub memory: &'a Memory,
    pub time: f64,
    /// Where shots will start from when the command has moved the body.
    pub eye: Vec3,
    /// Seconds from `time` until the weapon in hand takes effect.
    pub shot_delay: f32,
}

/// How to hit one target with the weapon in hand.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Solution {
    pub angles: Angles,

    pub difficulty: Difficulty,
}

impl AimSolver<'_> {
    fn weapon(&self) -> &Weapon {
        &self.venue.game.weapons[self.mode]
    }

    /// `None` until a sighting is old enough to be used, and once the last is too old.
    pub fn solve(&self, contact: &Contact) -> Option<Solution> {
        let lag = self.abilities.tracking_lag;
        let sighting = contact.tracked(self.time, lag)?;
        let age = Some((self.time - sighting.time) as f32).filter(|&age| age < lag + FOLLOW_THROUGH)? + self.shot_delay;
        let earlier = contact.tracked(sighting.time, 0.04).filter(|earlier| sighting.time - earlier.time < 0.12);
        let sighting = &self.with_trend(*sighting, earlier, age);
        let mut origin = self.predict(sighting, age);
        if let Some(projectile) = &self.weapon().projectile {
            for _ in 0..2 {
                let flight = ((origin.distance(self.eye) - self.venue.game.player.muzzle) / projectile.speed
                    - projectile.head_start)
                    .max(0.0);
                // The longer it has, the likelier a target on foot is to have turned.
                let trust =
                    if sighting.player.on_ground { 1.0 / (1.0 + self.figures.lead_doubt * flight) } else { 1.0 };
                origin = self.predict(sighting, age + flight * trust * self.abilities.finesse);
            }
        }
        Some(self.solve_for(self.best_point(origin, sighting.player.crouched), sighting.player.velocity))
    }

    /// For a point that is moving at `velocity`, which makes it harder but is not led.
    pub fn solve_for(&self, point: Vec3, velocity: Vec3) -> Solution {
        let direction = match &self.weapon().projectile {
            Some(projectile) if projectile.gravity > 0.0 => lob(point - self.eye, projectile),
            _ => point - self.eye,
        };
        let (line, distance) = (point - self.eye).normalize_and_length();
        let speed = (velocity - self.me.body.velocity).reject_from_normalized(line).length();
        Solution {
            angles: Angles::towards(direction),
            difficulty: Difficulty { speed, distance, pain: self.memory.pain },
        }
    }

    /// With the mean velocity over the next `seconds` of a player on foot who goes on speeding up, slowing or turning as
    /// they have since the `earlier` sighting.
    fn with_trend(&self, mut sighting: Sighting, earlier: Option<&Sighting>, seconds: f32) -> Sighting {
        let (velocity, player) = (sighting.player.velocity, &mut sighting.player);
        let change = earlier.map_or(Vec3::ZERO, |earlier| {
            flat(velocity - earlier.player.velocity) / (sighting.time - earlier.time) as f32
        });
        if player.on_ground {
            let expected = velocity * self.figures.extrapolation + change * 0.5 * seconds * self.figures.anticipation;
            player.velocity = expected.clamp_length_max(velocity.length().max(self.venue.game.movement.speed));
        }
        sighting
    }

    /// Where a player would be who went on as seen for `seconds`, as far as walls and floors let them.
    fn predict(&self, sighting: &Sighting, seconds: f32) -> Vec3 {
        let (player, profile) = (&sighting.player, &self.venue.game.movement);
        // Positions from a server are rounded, and may lie just inside a wall.
        let hull = profile.hull(player.crouched).grown(Vec3::splat(-1.0));
        let sweep = |from: Vec3, by: Vec3| self.scene.sweep(from, from + by, &hull, Contents::STOPS_PLAYERS).end;
        let step = Vec3::Z * profile.step_height;
        let across = sweep(player.origin + step, flat(player.velocity) * seconds);
        let rise = if player.on_ground {
            -profile.step_height
        } else {
            (player.velocity.z - 0.5 * profile.gravity * seconds) * seconds
        };
        sweep(across, Vec3::Z * rise - step)
    }

    /// The floor at the feet for a weapon with a wide burst, else the middle of the body, else whatever shows, else for
    /// such a weapon a wall beside them.
    fn best_point(&self, origin: Vec3, crouched: bool) -> Vec3 {
        let body = self.venue.game.movement.hull(crouched).at(origin);
        let (feet, middle, head) = (origin.with_z(body.min.z + 2.0), body.centre(), origin.with_z(body.max.z - 6.0));
        let is_on_floor = || !self.scene.line_of_sight(feet, feet - Vec3::Z * 24.0);
        let wants_feet = self.weapon().splash_radius() > 64.0 && self.eye.z > feet.z + 24.0 && is_on_floor();
        let points = [feet, middle, head].into_iter().skip(usize::from(!wants_feet));
        let (across, radius) = ((middle - self.eye).cross(Vec3::Z).normalize_or_zero(), self.weapon().splash_radius());
        let wall = |side: f32| {
            let beside = middle + across * side * 0.4 * radius;
            let shot = self.scene.sweep(
                self.eye,
                beside + (beside - self.eye).normalize_or_zero() * 0.4 * radius,
                &Aabb::POINT,
                Contents::SOLID,
            );
            (shot.hit.is_some()
                && shot.end.distance(middle) < 0.6 * radius
                && self.scene.line_of_sight(shot.end, middle))
            .then_some(shot.end)
        };
        let by_wall = || [1.0, -1.0].into_iter().filter(|_| radius > 64.0).find_map(wall);
        points.into_iter().find(|&point| self.scene.line_of_sight(self.eye, point)).or_else(by_wall).unwrap_or(middle)
    }

    /// Whether to fire along `view`, for a bot that believes `perceived` to be dead on.
    pub fn should_fire(&self, solution: &Solution, view: Angles, perceived: Angles) -> bool {
        let (weapon, distance) = (self.weapon(), solution.difficulty.distance);
        let width = self.venue.game.movement.standing.size().x / 2.0;
        // A fast weapon is swept onto its target; a slow one waits until it is there.
        let leeway = if weapon.refire < 0.3 { 3.0 * width } else { 0.7 * width + 0.15 * weapon.splash_radius() };
        distance < weapon.range + 2.0 * width
            && !(weapon.discharge.is_some() && self.me.body.depth > 0)
            && view.turn_to(perceived).length() <= (leeway / distance.max(1.0)).to_degrees()
            && self.is_safe_and_clear(view.forward(), distance)
    }

    /// The shot gets near its target, does not burst in the bot's face, and crosses no friend.
    fn is_safe_and_clear(&self, direction: Vec3, distance: f32) -> bool {
        let (game, radius) = (&self.venue.game, self.weapon().splash_radius());
        let reach = self.scene.sweep(self.eye, self.eye + direction * distance, &Aabb::POINT, Contents::SOLID).fraction
            * distance;
        let backlash = (1.0 - (reach - 24.0) / radius.max(1.0)).max(0.0)
            * self.weapon().projectile.as_ref().map_or(0, |burst| burst.splash) as f32;
        let quad = if self.me.inventory.has(fragmind_game::Powerup::Quad) { game.powerups.quad } else { 1.0 };
        let is_friend_in_line = self.memory.contacts.iter().any(|contact| {
            let body = game.movement.standing.at(contact.position);
            !contact.is_enemy
                && contact.in_sight_since.is_some()
                && body.entry(self.eye, self.eye + direction * reach).is_some()
        });
        let is_lobbed = self.weapon().projectile.as_ref().is_some_and(|projectile| projectile.gravity > 0.0);
        (reach > distance - 48.0 - 0.6 * radius || (is_lobbed && reach > radius))
            && backlash * quad * game.player.self_damage < 0.2 * self.me.inventory.toughness(game)
            && !is_friend_in_line
    }
}

/// The direction of the flatter throw that lands at `offset`, or of the longest if none does.
fn lob(offset: Vec3, projectile: &Projectile) -> Vec3 {
    let (heading, range) = flat(offset).normalize_and_length();
    let (speed2, gravity) = (projectile.speed * projectile.speed, projectile.gravity);
    let root = (speed2 * speed2 - gravity * (gravity * range * range + 2.0 * offset.z * speed2)).max(0.0).sqrt();
    let throw = (heading * gravity * range).with_z(speed2 - root).normalize_or(offset);
    // The game adds the loft to the aim and then normalises, which this undoes.
    let loft = projectile.loft;
    throw * (loft * throw.z + (1.0 - loft * loft * (1.0 - throw.z * throw.z)).max(0.0).sqrt()) - Vec3::Z * loft
}
