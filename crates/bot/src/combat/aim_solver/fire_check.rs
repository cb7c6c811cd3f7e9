//! Whether a shot is worth firing: on target, in range, and no danger to the bot or its teammates.

use fragmind_game::{Game, Inventory, Projectile};
use fragmind_world::{Aabb, Angles, Collision, Contents, Vec3};

use super::{AimSolution, AimSolver};

/// A slow weapon's shot may seem to miss the target's middle by this many half widths of a player.
const SLOW_FIRE_TOLERANCE: f32 = 1.5;
/// It may miss by this fraction of its splash radius as well.
const SPLASH_TOLERANCE_RADII: f32 = 0.1;

/// A shot may be stopped this far short of its target, plus the fraction of its splash radius.
const MAX_SHORTFALL: f32 = 48.0;
const MAX_SHORTFALL_RADII: f32 = 0.6;
/// An explosion is taken to be this much nearer to the bot's body than to where the shot starts.
const SELF_SPLASH_MARGIN: f32 = 24.0;
/// A bot accepts splash damage to itself of up to this fraction of what would kill it.
const MAX_SELF_DAMAGE_FRACTION: f32 = 0.4;

/// The trigger is not pulled while the weapon needs longer than this to be ready.
const EARLIEST_PULL_SECONDS: f32 = 0.35;

impl AimSolver<'_> {
    /// Returns whether to fire along `view`, for a bot that believes `perceived` to be dead on.
    pub fn should_fire(&self, solution: &AimSolution, view: Angles, perceived: Angles) -> bool {
        let weapon = self.weapon();
        let distance = solution.distance;
        let half_width = self.venue.game.movement.standing.size().x / 2.0;
        let tolerance = if self.is_rapid_fire() {
            self.params.spray * half_width
        } else {
            SLOW_FIRE_TOLERANCE * half_width + SPLASH_TOLERANCE_RADII * weapon.splash_radius()
        };
        let tolerance_degrees = (tolerance / distance.max(1.0)).to_degrees();
        let is_in_range = distance < weapon.range + 2.0 * half_width;

        is_in_range
            && self.status.reload < EARLIEST_PULL_SECONDS
            && !self.would_discharge()
            && view.turn_to(perceived).length() <= tolerance_degrees
            && self.is_clear_and_safe(view.forward(), solution)
    }

    /// Returns whether shots along `view` would do no harm to the bot or its teammates, whatever they hit.
    pub fn is_harmless(&self, view: Angles) -> bool {
        let weapon = self.weapon();
        weapon.splash_radius() == 0.0
            && !self.would_discharge()
            && !self.is_teammate_in_line(self.shot_origin + view.forward() * weapon.range)
    }

    fn would_discharge(&self) -> bool {
        self.weapon().discharge_damage.is_some() && self.status.body.depth > 0
    }

    fn is_clear_and_safe(&self, direction: Vec3, solution: &AimSolution) -> bool {
        let start = self.shot_origin;
        let target_distance = solution.distance;
        // Nothing is lost if a few bullets of a stream hit a corner beside the target.
        let is_harmless_stream = self.is_rapid_fire() && self.weapon().splash_radius() == 0.0;
        if is_harmless_stream && solution.clear_shot.is_some() {
            return !self.is_teammate_in_line(start + direction * target_distance);
        }
        let trace = self.scene.sweep(
            start,
            start + direction * target_distance,
            &Aabb::POINT,
            Contents::SOLID,
        );
        let impact_distance = trace.fraction * target_distance;
        if !self.gets_near_enough(impact_distance, target_distance) {
            return false;
        }
        let blast_distance = self.nearest_likely_impact(direction, impact_distance);
        self.is_self_damage_acceptable(blast_distance)
            && !self.is_teammate_in_line(start + direction * impact_distance)
    }

    /// Returns how near the shot may go off. A bot that would not survive its own splash allows for
    /// grazing a corner, and for running on into the blast.
    fn nearest_likely_impact(&self, direction: Vec3, impact_distance: f32) -> f32 {
        const CORNER_CLEARANCE: f32 = 12.0;
        const RUN_ON_DISTANCE: f32 = 48.0;

        let game = &self.venue.game;
        let Some(projectile) = &self.weapon().projectile else {
            return impact_distance;
        };
        if would_survive_own_splash(game, &self.status.inventory, projectile) {
            return impact_distance;
        }
        let range = impact_distance.min(projectile.radius + SELF_SPLASH_MARGIN + RUN_ON_DISTANCE);
        let start = self.shot_origin;
        let hull = Aabb::POINT.grown(Vec3::splat(CORNER_CLEARANCE));
        let sweep = self
            .scene
            .sweep(start, start + direction * range, &hull, Contents::SOLID);
        (sweep.fraction * range - RUN_ON_DISTANCE).max(0.0)
    }

    fn gets_near_enough(&self, impact_distance: f32, target_distance: f32) -> bool {
        let weapon = self.weapon();
        let radius = weapon.splash_radius();
        let is_lobbed = weapon
            .projectile
            .as_ref()
            .is_some_and(|projectile| projectile.gravity > 0.0);
        let reaches_target =
            impact_distance > target_distance - MAX_SHORTFALL - MAX_SHORTFALL_RADII * radius;
        reaches_target || (is_lobbed && impact_distance > radius)
    }

    fn is_self_damage_acceptable(&self, impact_distance: f32) -> bool {
        let game = &self.venue.game;
        let weapon = self.weapon();
        let inventory = &self.status.inventory;
        let full_splash = weapon
            .projectile
            .as_ref()
            .map_or(0, |projectile| projectile.splash) as f32;
        let falloff = (1.0
            - (impact_distance - SELF_SPLASH_MARGIN) / weapon.splash_radius().max(1.0))
        .max(0.0);
        let damage_scale = inventory.damage_dealt_scale(game);
        let self_damage = falloff * full_splash * damage_scale * game.player.self_damage;
        // With no other weapon, a shot that hurts the target more is better than none.
        let is_only_weapon = inventory
            .usable_weapons(game)
            .all(|other| other == self.fire_mode);
        if is_only_weapon && self_damage < weapon.damage_in(self.venue.mode) as f32 * damage_scale {
            return true;
        }
        self_damage < MAX_SELF_DAMAGE_FRACTION * inventory.effective_health(game)
    }

    fn is_teammate_in_line(&self, impact: Vec3) -> bool {
        let hull = self.venue.game.movement.standing;
        self.memory
            .contacts
            .iter()
            .filter(|contact| !contact.is_enemy && contact.is_in_sight())
            .any(|teammate| {
                hull.at(teammate.position)
                    .entry(self.shot_origin, impact)
                    .is_some()
            })
    }
}

/// Returns whether a player would survive their own projectile going off right beside them.
pub(crate) fn would_survive_own_splash(
    game: &Game,
    inventory: &Inventory,
    projectile: &Projectile,
) -> bool {
    inventory.effective_health(game) > projectile.splash as f32 * game.player.self_damage
}
