//! A sentry gun picks a target, turns towards it and fires.

use fragmind::native::{Building, Vec3};
use fragmind_game::{Buildings, Playfield};
use fragmind_world::{Angles, Collision, PlayerId};

use super::BuildingState;
use crate::simulation::Match;
use crate::simulation::damage::Damage;
use crate::simulation::weapons::Shot;

const MUZZLE_HEIGHT: f32 = 24.0;
/// A sentry does not see a player whose cloak is further on than this.
const MAX_VISIBLE_CLOAK: f32 = 0.5;
/// A smaller turn is taken to be this large, which avoids a division by zero.
const MIN_TURN_DEGREES: f32 = 1e-3;
/// Adding up ticks is not exact, so a gun that lacks only this much is ready.
const REFIRE_TOLERANCE_SECONDS: f64 = 1e-4;

impl Match {
    pub(super) fn update_sentry(
        &mut self,
        playfield: &Playfield,
        rules: &Buildings,
        sentry: &mut BuildingState,
        dt: f32,
    ) {
        let range = playfield.game.weapons[rules.sentry_gun].range;
        sentry.visible.target = if sentry.is_working() {
            self.choose_sentry_target(&sentry.visible, range)
        } else {
            None
        };
        let Some(target) = sentry.visible.target else {
            return;
        };

        let direction =
            (self.body(target).origin - muzzle_of(&sentry.visible)).normalize_or(Vec3::X);
        let is_on_target = turn_towards(&mut sentry.aim, direction, rules.turn_rate * dt);
        if is_on_target {
            self.fire_sentry(playfield, rules, sentry, target, direction);
        }
    }

    /// Keeps to the present target for as long as it can be shot, and otherwise takes the nearest.
    fn choose_sentry_target(&self, sentry: &Building, range: f32) -> Option<PlayerId> {
        let muzzle = muzzle_of(sentry);
        self.player_ids()
            .filter(|&id| self.can_sentry_shoot(sentry, id, range))
            .min_by_key(|&id| {
                let is_new_target = sentry.target != Some(id);
                (is_new_target, self.body(id).origin.distance(muzzle) as u32)
            })
    }

    fn can_sentry_shoot(&self, sentry: &Building, id: PlayerId, range: f32) -> bool {
        let player = self.player(id);
        let is_teammate = sentry.team.is_some() && player.team == sentry.team;
        let is_enemy = !is_teammate && sentry.owner != Some(id);
        // A disguise does not fool a sentry that is already aiming at its wearer.
        let is_fooled = player.life.guise.is_disguised() && sentry.target != Some(id);
        let is_cloaked = player.life.guise.cloak > MAX_VISIBLE_CLOAK;
        let muzzle = muzzle_of(sentry);
        let origin = self.body(id).origin;
        self.is_alive(id)
            && is_enemy
            && !is_fooled
            && !is_cloaked
            && origin.distance(muzzle) < range
            && self.scene_without_players().line_of_sight(muzzle, origin)
    }

    /// Fires the gun, which never misses, and at the last level the rockets, if they are ready.
    fn fire_sentry(
        &mut self,
        playfield: &Playfield,
        rules: &Buildings,
        sentry: &mut BuildingState,
        target: PlayerId,
        direction: Vec3,
    ) {
        let weapons = &playfield.game.weapons;
        let gun = rules.sentry_gun;
        let rockets = rules.sentry_rockets;
        let Building { owner, level, .. } = sentry.visible;
        if self.time + REFIRE_TOLERANCE_SECONDS >= sentry.ready_at {
            sentry.ready_at = self.time + f64::from(rules.sentry.interval[level]);
            let damage = self.count_shot(owner, gun, weapons[gun].damage);
            self.apply_damage(
                target,
                Damage {
                    direction: Some(direction),
                    ..damage
                },
            );
        }
        if level == Buildings::MAX_LEVEL && self.time >= sentry.rockets_ready_at {
            sentry.rockets_ready_at = self.time + f64::from(weapons[rockets].refire_seconds);
            let shot = Shot::plain(
                playfield,
                owner,
                rockets,
                muzzle_of(&sentry.visible),
                direction,
            );
            self.fire_shot(playfield, &shot);
        }
    }
}

fn muzzle_of(sentry: &Building) -> Vec3 {
    sentry.origin + Vec3::Z * MUZZLE_HEIGHT
}

/// Turns `aim` by up to `max_degrees`. Returns whether it now points along `direction`.
fn turn_towards(aim: &mut Angles, direction: Vec3, max_degrees: f32) -> bool {
    let turn = aim.turn_to(Angles::towards(direction));
    let fraction = (max_degrees / turn.length().max(MIN_TURN_DEGREES)).min(1.0);
    aim.pitch += turn.pitch * fraction;
    aim.yaw += turn.yaw * fraction;
    fraction == 1.0
}
