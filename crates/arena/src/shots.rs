//! A shot on its way out of the barrel, and those that hit at once.

use fragmind::native::Vec3;
use fragmind_game::{Playfield, Powerup, Weapon, WeaponAction, WeaponId};
use fragmind_world::{Aabb, Collision, Contents, Hit, PlayerId};

use crate::damage::Blow;
use crate::missiles::Blast;
use crate::{Cause, Match};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Shot {
    /// `None` for the level.
    pub shooter: Option<PlayerId>,
    pub weapon: WeaponId,
    pub damage: i32,
    pub spread: f32,
    pub muzzle: Vec3,
    pub forward: Vec3,
}

impl Shot {
    /// With the weapon's plain figures.
    pub fn plain(
        playfield: &Playfield,
        shooter: Option<PlayerId>,
        weapon: WeaponId,
        muzzle: Vec3,
        forward: Vec3,
    ) -> Self {
        let kind = &playfield.game.weapons[weapon];
        Self { shooter, weapon, damage: kind.damage_in(playfield.mode), spread: kind.spread, muzzle, forward }
    }
}

impl Match {
    pub(crate) fn fire(&mut self, playfield: &Playfield, shot: &Shot) {
        let weapon = &playfield.game.weapons[shot.weapon];
        let has_quad =
            shot.shooter.is_some_and(|shooter| self.players[usize::from(shooter)].inventory.has(Powerup::Quad));
        let strength = if has_quad { playfield.game.powerups.quad } else { 1.0 };
        for _ in 0..weapon.pellets {
            let direction = self.scatter(weapon, shot);
            let blow = Blow {
                attacker: shot.shooter,
                cause: Cause::Weapon(shot.weapon),
                damage: (shot.damage as f32 * strength) as i32,
                direction: Some(direction),
                is_splash: false,
            };
            match &weapon.projectile {
                Some(projectile) => {
                    self.launch_missile(playfield, (shot.weapon, projectile), blow, strength, shot.muzzle, direction)
                }
                None => self.hit_at_once(playfield, weapon, blow, shot.muzzle, direction),
            }
        }
    }

    /// Pellets fill a square evenly, and single bullets a disc, more densely in its middle.
    fn scatter(&mut self, weapon: &Weapon, &Shot { spread, forward, .. }: &Shot) -> Vec3 {
        if spread == 0.0 {
            return forward;
        }
        let offset = if weapon.pellets > 1 {
            Vec3::new(self.random.either_way(1.0), self.random.either_way(1.0), 0.0)
        } else {
            self.random.heading() * self.random.unit()
        };
        let right = forward.cross(Vec3::Z).normalize_or(Vec3::X);
        let stray = right * offset.x + right.cross(forward) * offset.y * weapon.spread_height;
        (forward + stray * libm::tanf(spread.to_radians())).normalize()
    }

    fn hit_at_once(&mut self, playfield: &Playfield, weapon: &Weapon, blow: Blow, muzzle: Vec3, direction: Vec3) {
        let (mut from, mut except) = (muzzle, blow.attacker);
        for _ in 0..weapon.pierces {
            let shot =
                self.scene(except).sweep(from, muzzle + direction * weapon.range, &Aabb::POINT, Contents::STOPS_SHOTS);
            let blow =
                Blow { damage: (blow.damage as f32 * weapon.power_at(shot.end.distance(muzzle))) as i32, ..blow };
            if self.missiles.shoot_along(playfield, [from, shot.end], blow.damage, self.time) {
                return;
            }
            if let Some(point) = self.building_in_line([from, shot.end], blow.attacker) {
                return self.damage_buildings(&Blast::of_hit(point, blow.damage), blow.attacker);
            }
            self.machinery.strike(&playfield.level, shot.hit, blow.damage as f32, blow.attacker);
            let Some(Hit::Player(victim)) = shot.hit else {
                return self.blast_objectives(&Blast::of_hit(shot.end, blow.damage), blow.attacker);
            };
            let is_backstab = weapon.has_action(WeaponAction::Backstab)
                && self.bodies[usize::from(victim)].view.heading().dot(direction) > 0.0;
            self.hurt(
                victim,
                Blow {
                    damage: if is_backstab {
                        6 * self.players[usize::from(victim)].inventory.health
                    } else {
                        blow.damage
                    },
                    ..blow
                },
            );
            (from, except) = (shot.end, Some(victim));
        }
    }
}
