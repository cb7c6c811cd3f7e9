//! A missile's launch, its flight, and what happens when it hits something.

use fragmind::native::{Missile, Vec3};
use fragmind_game::{Playfield, Projectile};
use fragmind_world::{Hit, PlayerId, Surface, Sweep};

use super::blasts::Blast;
use super::missiles::MissileState;
use super::shots::Pellet;
use crate::simulation::Match;
use crate::simulation::damage::Damage;

/// A missile that bounces off a floor more slowly than this comes to rest.
const MIN_BOUNCE_SPEED: f32 = 40.0;
/// A missile can come to rest on a surface whose normal has more Z than this.
const MIN_RESTING_NORMAL_Z: f32 = 0.2;

/// Whether a missile is still in the level after a move.
#[derive(Clone, Copy, PartialEq, Eq)]
enum MoveResult {
    Remains,
    Gone,
}

impl Match {
    pub(super) fn launch_missile(
        &mut self,
        playfield: &Playfield,
        projectile: &Projectile,
        pellet: &Pellet,
    ) {
        let speed = projectile.speed + self.random.plus_or_minus(projectile.speed_spread);
        let direction =
            (pellet.direction + Vec3::Z * projectile.loft).normalize_or(pellet.direction);
        let first_hop_seconds = projectile
            .hunter
            .map_or(f64::INFINITY, |hunter| hunter.hop_interval.into());
        self.missiles.last_id += 1;
        let mut missile = MissileState {
            visible: Missile {
                id: self.missiles.last_id,
                owner: pellet.direct_damage.attacker,
                weapon: pellet.weapon,
                origin: pellet.muzzle,
                velocity: direction * speed,
            },
            direct_damage: pellet.direct_damage,
            splash_scale: pellet.splash_scale,
            explodes_at: self.time + f64::from(projectile.fuse),
            resting_since: None,
            surface_normal: Vec3::Z,
            damage_taken: 0,
            next_hop_at: self.time + first_hop_seconds,
            next_bite_at: self.time,
        };
        let result = self.advance_missile(playfield, &mut missile, projectile.head_start);
        if result == MoveResult::Remains {
            self.missiles.live.push(missile);
        }
    }

    pub(crate) fn advance_missiles(&mut self, playfield: &Playfield, dt: f32) {
        self.missiles
            .apply_pending_blasts(&playfield.game, self.time);
        self.missiles.smoke.remove_cleared(self.time);
        let mut missiles = std::mem::take(&mut self.missiles.live);
        missiles.retain_mut(|missile| {
            self.advance_missile(playfield, missile, dt) == MoveResult::Remains
        });
        self.missiles.live = missiles;
    }

    fn advance_missile(
        &mut self,
        playfield: &Playfield,
        missile: &mut MissileState,
        dt: f32,
    ) -> MoveResult {
        let Some(projectile) = &playfield.game.weapons[missile.visible.weapon].projectile else {
            return MoveResult::Gone;
        };
        if let Some(hunter) = projectile.hunter {
            self.bite_toucher(playfield, missile, hunter);
            if self.time >= missile.next_hop_at {
                self.hop(missile, hunter);
            }
        }
        if let Some(homing) = projectile.homing {
            self.home_in(missile, homing, dt);
        }
        if self.time >= missile.explodes_at {
            self.explode_missile(playfield, missile, projectile, None);
            return MoveResult::Gone;
        }
        if let Some(resting_since) = missile.resting_since {
            self.update_mine(missile, projectile, self.time - resting_since);
            return MoveResult::Remains;
        }
        self.fly(playfield, missile, projectile, dt)
    }

    fn fly(
        &mut self,
        playfield: &Playfield,
        missile: &mut MissileState,
        projectile: &Projectile,
        dt: f32,
    ) -> MoveResult {
        let Missile {
            origin,
            velocity,
            owner,
            ..
        } = missile.visible;
        let velocity_change = Vec3::NEG_Z * projectile.gravity * dt;
        let mean_velocity = velocity + 0.5 * velocity_change;
        let trace = self.trace_shot(origin, origin + mean_velocity * dt, owner);
        missile.visible.origin = trace.end;
        missile.visible.velocity = velocity + velocity_change * trace.fraction;

        if let Some(point) = self.enemy_building_on_line(origin, trace.end, owner) {
            missile.visible.origin = point;
            // A building is not spared the splash, so the hit deals only the rest of the damage.
            let amount = (missile.direct_damage.amount - projectile.splash).max(0);
            self.damage_buildings(&Blast::from_direct_hit(point, amount), owner);
            self.explode_missile(playfield, missile, projectile, None);
            return MoveResult::Gone;
        }
        let bursts_on_impact =
            projectile.bounce.is_none() && projectile.mine.is_none() && projectile.hunter.is_none();
        if bursts_on_impact && let Some(point) = self.objective_on_line(origin, trace.end, owner) {
            missile.visible.origin = point;
            let amount = (missile.direct_damage.amount - projectile.splash).max(0);
            self.damage_objectives(&Blast::from_direct_hit(point, amount), owner);
            self.explode_missile(playfield, missile, projectile, None);
            return MoveResult::Gone;
        }
        if trace.hit.is_none() {
            return MoveResult::Remains;
        }
        self.handle_impact(playfield, missile, projectile, &trace)
    }

    fn handle_impact(
        &mut self,
        playfield: &Playfield,
        missile: &mut MissileState,
        projectile: &Projectile,
        trace: &Sweep,
    ) -> MoveResult {
        if trace.surface.contains(Surface::SWALLOWS_SHOTS) {
            return MoveResult::Gone;
        }
        let victim = if let Some(Hit::Player(victim)) = trace.hit {
            Some(victim)
        } else {
            None
        };
        if let Some(hunter) = projectile.hunter {
            self.bounce_hunter(missile, hunter, victim, trace.normal);
            return MoveResult::Remains;
        }

        let is_mine = projectile.mine.is_some();
        let can_bounce = projectile.bounce.is_some();
        let bounces_off_players = can_bounce && missile.direct_damage.amount == 0;
        match victim {
            Some(victim) if !is_mine && !bounces_off_players => {
                let direction = missile.visible.velocity.try_normalize();
                self.apply_damage(
                    victim,
                    Damage {
                        direction,
                        ..missile.direct_damage
                    },
                );
                self.explode_missile(playfield, missile, projectile, Some(victim));
                MoveResult::Gone
            }
            // A sticky mine cannot stick to a player.
            Some(_) if !can_bounce => {
                self.explode_missile(playfield, missile, projectile, None);
                MoveResult::Gone
            }
            None if !can_bounce && !is_mine => {
                let amount = missile.direct_damage.amount;
                let owner = missile.visible.owner;
                self.machinery
                    .damage_mover(&playfield.level, trace.hit, amount as f32, owner);
                self.damage_objectives(&Blast::from_direct_hit(trace.end, amount), owner);
                self.explode_missile(playfield, missile, projectile, None);
                MoveResult::Gone
            }
            Some(_) | None => {
                bounce_or_stick(missile, projectile, trace.normal, self.time);
                MoveResult::Remains
            }
        }
    }

    fn explode_missile(
        &mut self,
        playfield: &Playfield,
        missile: &MissileState,
        projectile: &Projectile,
        direct_victim: Option<PlayerId>,
    ) {
        if let Some(smoke) = projectile.smoke {
            self.missiles
                .smoke
                .add(smoke, missile.visible.origin, self.time);
        }
        let blast = Blast {
            centre: missile.visible.origin,
            centre_damage: projectile.splash as f32 * missile.splash_scale,
            edge_damage: projectile.edge_splash as f32 * missile.splash_scale,
            radius: projectile.radius,
            spared: direct_victim,
        };
        self.explode(playfield, &blast, missile.direct_damage);
    }
}

fn bounce_or_stick(missile: &mut MissileState, projectile: &Projectile, normal: Vec3, time: f64) {
    if let Some(restitution) = projectile.bounce {
        let velocity = missile.visible.velocity;
        let reflected = velocity - 2.0 * normal * velocity.dot(normal);
        missile.visible.velocity = reflected * restitution;
        let comes_to_rest =
            normal.z > MIN_RESTING_NORMAL_Z && missile.visible.velocity.length() < MIN_BOUNCE_SPEED;
        if !comes_to_rest {
            return;
        }
    }
    missile.visible.velocity = Vec3::ZERO;
    missile.resting_since = Some(time);
    missile.surface_normal = normal;
}
