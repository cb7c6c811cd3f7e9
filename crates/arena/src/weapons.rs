//! Changing and firing weapons.

use fragmind::{PlayerId, SoundKind, Vec3, Venue};
use fragmind_game::{Powerup, Weapon, WeaponId};
use fragmind_world::{Aabb, Collision, Contents, Hit};

use crate::damage::Blow;
use crate::missiles::Blast;
use crate::{Cause, Match};

/// Seconds lost to pulling the trigger of an empty weapon.
const DRY_FIRE: f32 = 0.5;

impl Match {
    /// Whoever was alive at the start of this gets their shot off, so two players can kill each other.
    pub(crate) fn use_weapons(&mut self, venue: &Venue, dt: f32) {
        let game = &venue.game;
        for id in self.ids() {
            let (body, player) = (self.bodies[usize::from(id)], &mut self.players[usize::from(id)]);
            let (life, command) = (&mut player.life, player.command);
            if !body.solid && life.since < self.time {
                continue;
            }
            life.reload -= dt;
            if life.reload > 1e-4 {
                continue;
            }
            if let Some(weapon) =
                command.weapon.filter(|&weapon| weapon != life.weapon && player.inventory.holds(weapon))
            {
                (life.weapon, life.reload) = (weapon, game.player.weapon_switch.iter().sum());
                continue;
            }
            let (id_of_weapon, weapon) = (life.weapon, &game.weapons[life.weapon]);
            let forward = body.view.forward();
            let muzzle = body.eye(&game.movement) + forward * game.player.muzzle;
            let is_in_reach = |state: &Self| {
                let swing = state.scene(Some(id)).sweep(
                    muzzle,
                    muzzle + forward * weapon.range,
                    &Aabb::POINT,
                    Contents::STOPS_SHOTS,
                );
                matches!(swing.hit, Some(Hit::Player(_) | Hit::Mover(_)))
            };
            let wants_to_fire = command.attack && (!weapon.melee || is_in_reach(self));
            let player = &mut self.players[usize::from(id)];
            if !wants_to_fire || player.inventory.shots(game, id_of_weapon) <= 0 {
                player.life.reload = if wants_to_fire { DRY_FIRE } else { 0.0 };
                continue;
            }
            let haste = if player.inventory.has(Powerup::Haste) { game.powerups.haste } else { 1.0 };
            // What is left over from a wait counts towards the next, but the idle tick before a first shot does not.
            let overdue = if player.life.reload <= -dt { 0.0 } else { player.life.reload };
            player.life.reload = (overdue + weapon.refire / haste).max(1e-6);
            let discharge = weapon.discharge.filter(|_| body.is_swimming());
            let rounds = weapon.ammo.map_or(1, |ammo| {
                let held = &mut player.inventory.ammo[ammo];
                let spent = if discharge.is_some() { *held } else { weapon.ammo_per_shot };
                *held -= spent;
                spent
            });
            self.make_sound(id, SoundKind::Shot(id_of_weapon));
            match discharge.map(|each| each.saturating_mul(rounds) as f32) {
                Some(damage) => {
                    let blast = Blast {
                        centre: body.origin,
                        damage: [damage, damage / 2.0],
                        radius: damage + 40.0,
                        spared: None,
                    };
                    self.blast(
                        venue,
                        &blast,
                        Blow { attacker: Some(id), ..Blow::of_world(Cause::Weapon(id_of_weapon), 0) },
                    );
                }
                None => self.fire(venue, Some(id), id_of_weapon, muzzle, forward),
            }
        }
    }

    /// Fires one shot, for a player or for the level.
    pub(crate) fn fire(&mut self, venue: &Venue, shooter: Option<PlayerId>, id: WeaponId, muzzle: Vec3, forward: Vec3) {
        let weapon = &venue.game.weapons[id];
        let has_quad = shooter.is_some_and(|shooter| self.players[usize::from(shooter)].inventory.has(Powerup::Quad));
        let strength = if has_quad { venue.game.powerups.quad } else { 1.0 };
        let damage = (weapon.damage_in(venue.mode) as f32 * strength) as i32;
        for _ in 0..weapon.pellets {
            let direction = self.scatter(weapon, forward);
            let blow = Blow {
                attacker: shooter,
                cause: Cause::Weapon(id),
                damage,
                direction: Some(direction),
                is_splash: false,
            };
            match &weapon.projectile {
                Some(projectile) => self.launch_missile(venue, (id, projectile), blow, strength, muzzle, direction),
                None => self.hit_at_once(venue, weapon, blow, muzzle, direction),
            }
        }
    }

    /// Pellets fill a square evenly, and single bullets a disc, more densely in its middle.
    fn scatter(&mut self, weapon: &Weapon, forward: Vec3) -> Vec3 {
        if weapon.spread == 0.0 {
            return forward;
        }
        let offset = if weapon.pellets > 1 {
            Vec3::new(self.random.either_way(1.0), self.random.either_way(1.0), 0.0)
        } else {
            self.random.heading() * self.random.unit()
        };
        let right = forward.cross(Vec3::Z).normalize_or(Vec3::X);
        (forward
            + (right * offset.x + right.cross(forward) * offset.y * weapon.spread_height)
                * libm::tanf(weapon.spread.to_radians()))
        .normalize()
    }

    fn hit_at_once(&mut self, venue: &Venue, weapon: &Weapon, blow: Blow, muzzle: Vec3, direction: Vec3) {
        let (mut from, mut except) = (muzzle, blow.attacker);
        for _ in 0..weapon.pierces {
            let shot =
                self.scene(except).sweep(from, muzzle + direction * weapon.range, &Aabb::POINT, Contents::STOPS_SHOTS);
            self.machinery.strike(&venue.level, shot.hit, blow.damage as f32, blow.attacker);
            let Some(Hit::Player(victim)) = shot.hit else { return };
            self.hurt(victim, blow);
            (from, except) = (shot.end, Some(victim));
        }
    }
}
