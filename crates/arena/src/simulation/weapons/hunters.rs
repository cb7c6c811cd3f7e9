//! Missiles that go after enemies: snarks, which hop and bite, and hornets, which home in.

use fragmind::native::Vec3;
use fragmind_game::{Homing, Hunter, Playfield};
use fragmind_world::{Collision, PlayerId, flat};

use super::missiles::MissileState;
use crate::simulation::Match;
use crate::simulation::damage::Damage;

const MIN_HOP_UPWARD_SPEED: f32 = 90.0;
/// A hunter hops at this speed while it sees no target.
const WANDER_SPEED: f32 = 120.0;
/// A hunter keeps this fraction of its speed when it bounces.
const BOUNCE_RESTITUTION: f32 = 0.6;
/// A hunter hops again at once from a surface whose normal has more Z than this.
const MIN_FLOOR_NORMAL_Z: f32 = 0.7;
/// Each bite makes the hunter's final explosion stronger by this much of its usual damage.
const SPLASH_SCALE_PER_BITE: f32 = 1.0;

impl Match {
    /// Launches a hunter at the nearest target in sight, or else in a random direction.
    pub(super) fn hop(&mut self, missile: &mut MissileState, hunter: Hunter) {
        let velocity = match self.nearest_visible_target(missile, hunter.sight_range) {
            Some(target) => (target - missile.visible.origin).normalize_or_zero() * hunter.speed,
            None => {
                let heading = flat(missile.visible.velocity).normalize_or_zero();
                (heading + self.random.horizontal_direction()).normalize_or_zero() * WANDER_SPEED
            }
        };
        missile.visible.velocity = velocity.with_z(velocity.z.max(MIN_HOP_UPWARD_SPEED));
        missile.next_hop_at = self.time + f64::from(hunter.hop_interval);
    }

    /// Turns a missile towards the nearest target in sight that is ahead of it.
    pub(super) fn home_in(&self, missile: &mut MissileState, homing: Homing, dt: f32) {
        let Some(target) = self.nearest_visible_target(missile, homing.sight_range) else {
            return;
        };
        let (heading, speed) = missile.visible.velocity.normalize_and_length();
        let wanted = (target - missile.visible.origin).normalize_or_zero();
        if heading.dot(wanted) > 0.0 {
            let turned = heading.move_towards(wanted, homing.turn_rate.to_radians() * dt);
            missile.visible.velocity = turned.normalize_or(heading) * speed;
        }
    }

    fn nearest_visible_target(&self, missile: &MissileState, sight_range: f32) -> Option<Vec3> {
        let origin = missile.visible.origin;
        self.player_ids()
            .filter(|&id| self.is_living_enemy_of_owner(missile, id))
            .map(|id| self.body(id).origin)
            .filter(|&target| {
                target.distance(origin) < sight_range
                    && self.scene(None).line_of_sight(origin, target)
            })
            .min_by_key(|target| target.distance(origin) as u32)
    }

    /// Bounces a hunter off what it has hit. If that is a player, it bites them first.
    pub(super) fn bounce_hunter(
        &mut self,
        missile: &mut MissileState,
        hunter: Hunter,
        victim: Option<PlayerId>,
        normal: Vec3,
    ) {
        if let Some(victim) = victim {
            self.bite(missile, hunter, victim);
        }
        missile.visible.velocity = missile.visible.velocity.reflect(normal) * BOUNCE_RESTITUTION;
        if normal.z > MIN_FLOOR_NORMAL_Z {
            missile.next_hop_at = self.time;
        }
    }

    /// A player who runs into a hunter is bitten too.
    pub(super) fn bite_toucher(
        &mut self,
        playfield: &Playfield,
        missile: &mut MissileState,
        hunter: Hunter,
    ) {
        let hitbox = missile.hitbox();
        let touches = |&id: &PlayerId| {
            self.is_living_enemy_of_owner(missile, id)
                && self
                    .body(id)
                    .bounds(&playfield.game.movement)
                    .overlaps(&hitbox)
        };
        if let Some(victim) = self.player_ids().find(touches) {
            self.bite(missile, hunter, victim);
        }
    }

    fn bite(&mut self, missile: &mut MissileState, hunter: Hunter, victim: PlayerId) {
        if self.time >= missile.next_bite_at && self.is_living_enemy_of_owner(missile, victim) {
            missile.next_bite_at = self.time + f64::from(hunter.bite_interval);
            missile.splash_scale += SPLASH_SCALE_PER_BITE;
            let direction = missile.visible.velocity.try_normalize();
            self.apply_damage(
                victim,
                Damage {
                    direction,
                    ..missile.direct_damage
                },
            );
        }
    }
}
