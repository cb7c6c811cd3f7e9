//! A shot as it leaves the barrel: its pellets, their spread, and hitscan.

use fragmind::native::Vec3;
use fragmind_game::{Playfield, Weapon, WeaponAction, WeaponId};
use fragmind_world::{Hit, PlayerId};

use super::blasts::Blast;
use crate::simulation::Match;
use crate::simulation::damage::Damage;

/// A backstab does this multiple of the victim's health, so that armour cannot save them.
const BACKSTAB_HEALTH_SCALE: i32 = 6;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Shot {
    /// A shot that the level fires has no shooter.
    pub shooter: Option<PlayerId>,
    pub weapon: WeaponId,
    /// Each pellet does this much.
    pub damage: i32,
    pub spread_degrees: f32,
    pub muzzle: Vec3,
    pub forward: Vec3,
}

impl Shot {
    /// Returns a shot with the weapon's usual damage and spread.
    pub fn plain(
        playfield: &Playfield,
        shooter: Option<PlayerId>,
        weapon_id: WeaponId,
        muzzle: Vec3,
        forward: Vec3,
    ) -> Self {
        let weapon = &playfield.game.weapons[weapon_id];
        let damage = weapon.damage_in(playfield.mode);
        Self {
            shooter,
            weapon: weapon_id,
            damage,
            spread_degrees: weapon.spread,
            muzzle,
            forward,
        }
    }
}

/// One bullet or missile of a shot, after spread and the quad have been applied.
pub(super) struct Pellet {
    pub weapon: WeaponId,
    pub muzzle: Vec3,
    pub direction: Vec3,
    pub direct_damage: Damage,
    pub splash_scale: f32,
}

impl Match {
    pub(crate) fn fire_shot(&mut self, playfield: &Playfield, shot: &Shot) {
        let weapon = &playfield.game.weapons[shot.weapon];
        let damage_scale = shot.shooter.map_or(1.0, |shooter| {
            self.player(shooter)
                .inventory
                .damage_dealt_scale(&playfield.game)
        });
        let damage = self.count_shot(
            shot.shooter,
            shot.weapon,
            (shot.damage as f32 * damage_scale) as i32,
        );
        for _ in 0..weapon.pellets {
            let direction = self.spread_direction(weapon, shot);
            let pellet = Pellet {
                weapon: shot.weapon,
                muzzle: shot.muzzle,
                direction,
                direct_damage: Damage {
                    direction: Some(direction),
                    ..damage
                },
                splash_scale: damage_scale,
            };
            match &weapon.projectile {
                Some(projectile) => self.launch_missile(playfield, projectile, &pellet),
                None => self.fire_hitscan(playfield, weapon, &pellet),
            }
        }
    }

    /// Draws the direction of one pellet. Several pellets fill a square evenly. Single bullets fill
    /// a disc, more densely in its middle.
    fn spread_direction(&mut self, weapon: &Weapon, shot: &Shot) -> Vec3 {
        if shot.spread_degrees == 0.0 {
            return shot.forward;
        }
        let offset = if weapon.pellets > 1 {
            Vec3::new(
                self.random.plus_or_minus(1.0),
                self.random.plus_or_minus(1.0),
                0.0,
            )
        } else {
            self.random.horizontal_direction() * self.random.fraction()
        };
        let right = shot.forward.cross(Vec3::Z).normalize_or(Vec3::X);
        let up = right.cross(shot.forward);
        let deviation = right * offset.x + up * offset.y * weapon.spread_height;
        (shot.forward + deviation * libm::tanf(shot.spread_degrees.to_radians())).normalize()
    }

    /// Follows a bullet through as many players as it pierces. Anything else stops it.
    fn fire_hitscan(&mut self, playfield: &Playfield, weapon: &Weapon, pellet: &Pellet) {
        let attacker = pellet.direct_damage.attacker;
        let end_of_range = pellet.muzzle + pellet.direction * weapon.range;
        let mut start = pellet.muzzle;
        let mut ignored = attacker;
        for _ in 0..weapon.max_victims {
            let trace = self.trace_shot(start, end_of_range, ignored);
            let falloff = weapon.damage_share_at(trace.end.distance(pellet.muzzle));
            let amount = (pellet.direct_damage.amount as f32 * falloff) as i32;

            if let Some(missile) =
                self.missiles
                    .shootable_on_line(&playfield.game, start, trace.end)
            {
                missile.take_damage(&playfield.game, amount, self.time);
                return;
            }
            if let Some(point) = self.enemy_building_on_line(start, trace.end, attacker) {
                self.damage_buildings(&Blast::from_direct_hit(point, amount), attacker);
                return;
            }
            if let Some(point) = self.objective_on_line(start, trace.end, attacker) {
                self.damage_objectives(&Blast::from_direct_hit(point, amount), attacker);
                return;
            }
            self.machinery
                .damage_mover(&playfield.level, trace.hit, amount as f32, attacker);
            let Some(Hit::Player(victim)) = trace.hit else {
                self.damage_objectives(&Blast::from_direct_hit(trace.end, amount), attacker);
                return;
            };

            let body = self.body(victim);
            let neck = body.origin.z + playfield.game.movement.neck_height(body.crouched);
            let amount = if trace.end.z >= neck {
                (amount as f32 * weapon.headshot) as i32
            } else {
                amount
            };
            let amount = self
                .backstab_damage(weapon, victim, pellet.direction)
                .unwrap_or(amount);
            self.apply_damage(
                victim,
                Damage {
                    amount,
                    ..pellet.direct_damage
                },
            );
            start = trace.end;
            ignored = Some(victim);
        }
    }

    /// Returns the damage of a hit that travels along `direction`, if it is a backstab.
    fn backstab_damage(&self, weapon: &Weapon, victim: PlayerId, direction: Vec3) -> Option<i32> {
        if !weapon.has_action(WeaponAction::Backstab) {
            return None;
        }
        let is_from_behind = self.body(victim).view.heading().dot(direction) > 0.0;
        is_from_behind.then(|| BACKSTAB_HEALTH_SCALE * self.player(victim).inventory.health)
    }
}
