//! The weapon in a player's hands: changing, reloading, charging and firing it.

use fragmind::native::{Command, SoundKind};
use fragmind_game::{ChargedShot, Playfield, Powerup, WeaponAction, WeaponId};
use fragmind_world::{Aabb, Collision, Contents, Hit, PlayerId, flat};

use crate::damage::Blow;
use crate::missiles::Blast;
use crate::shots::Shot;
use crate::{Cause, Match};

/// Seconds lost to pulling the trigger of an empty weapon.
const DRY_FIRE: f32 = 0.5;
/// A weapon that has been charged for this many seconds goes off by itself.
const OVERCHARGE: f32 = 10.0;

impl Match {
    /// Whoever was alive at the start of this gets their shot off, so two players can kill each other.
    pub(crate) fn use_weapons(&mut self, playfield: &Playfield, dt: f32) {
        for id in self.ids() {
            let life = &mut self.players[usize::from(id)].life;
            if !self.bodies[usize::from(id)].solid && life.since < self.time {
                continue;
            }
            life.reload -= dt;
            life.reload = if life.guise.cloak > 0.0 { life.reload.max(dt) } else { life.reload };
            if life.reload <= 1e-4 {
                self.use_weapon(playfield, id, dt);
            }
        }
    }

    fn use_weapon(&mut self, playfield: &Playfield, id: PlayerId, dt: f32) {
        let (game, player) = (&playfield.game, &mut self.players[usize::from(id)]);
        let (life, command) = (&mut player.life, player.command);
        let is_other = |&weapon: &WeaponId| {
            weapon != life.weapon && player.inventory.holds(weapon) && game.weapons[weapon].primary.is_none()
        };
        if let Some(weapon) = command.weapon.filter(is_other) {
            (life.weapon, life.reload) = (weapon, game.player.weapon_switch.total_seconds());
            (life.loading, life.charge) = (None, None);
            return;
        }
        let mode = match command {
            Command { secondary: true, .. } => game.weapons[life.weapon].secondary,
            Command { attack, .. } => attack.then_some(life.weapon),
        };
        if let Some((charged, seconds)) = life.charge.take() {
            if mode == Some(charged) && seconds < OVERCHARGE {
                (life.charge, life.reload) = (Some((charged, seconds + dt)), 0.0);
                return;
            }
            return self.shoot(playfield, id, (charged, seconds), dt);
        }
        let (inventory, is_under_water) = (player.inventory, self.bodies[usize::from(id)].depth == 3);
        let mode = mode.filter(|&mode| !game.weapons[mode].melee || self.is_in_reach(playfield, id, mode));
        let life = &mut self.players[usize::from(id)].life;
        match mode.filter(|&mode| inventory.loaded(game, mode) > 0 && !(game.weapons[mode].dry_only && is_under_water))
        {
            Some(mode) if game.weapons[mode].charge.is_some() => {
                (life.charge, life.loading) = (Some((mode, 0.0)), None)
            }
            Some(mode) => self.shoot(playfield, id, (mode, 0.0), dt),
            None if inventory.can_reload(game, life.weapon)
                && (command.reload || mode.is_some() || life.loading.is_some()) =>
            {
                self.load(playfield, id, dt)
            }
            None => life.reload = if mode.is_some() { DRY_FIRE } else { 0.0 },
        }
    }

    fn is_in_reach(&self, playfield: &Playfield, id: PlayerId, mode: WeaponId) -> bool {
        let (game, body) = (&playfield.game, &self.bodies[usize::from(id)]);
        let muzzle = body.eye(&game.movement) + body.view.forward() * game.player.muzzle;
        let tip = muzzle + body.view.forward() * game.weapons[mode].range;
        matches!(
            self.scene(Some(id)).sweep(muzzle, tip, &Aabb::POINT, Contents::STOPS_SHOTS).hit,
            Some(Hit::Player(_) | Hit::Mover(_))
        )
    }

    /// Goes on until the clip is full, unless a shot or a change of weapon breaks it off.
    fn load(&mut self, playfield: &Playfield, id: PlayerId, dt: f32) {
        let player = &mut self.players[usize::from(id)];
        let (weapon, life) = (&playfield.game.weapons[player.life.weapon], &mut player.life);
        life.reload = 0.0;
        let seconds = life.loading.unwrap_or(0.0) + dt;
        life.loading = Some(seconds);
        if seconds + 1e-4 >= weapon.reload {
            let spent = &mut player.inventory.spent[life.weapon];
            *spent = if weapon.reloads_singly { *spent - 1 } else { 0 };
            life.loading = player.inventory.can_reload(&playfield.game, life.weapon).then_some(0.0);
        }
    }

    fn shoot(&mut self, playfield: &Playfield, id: PlayerId, (mode, charged): (WeaponId, f32), dt: f32) {
        let (game, body, player) = (&playfield.game, self.bodies[usize::from(id)], &mut self.players[usize::from(id)]);
        let (weapon, inventory) = (&game.weapons[mode], &mut player.inventory);
        let haste = if inventory.has(Powerup::Haste) { game.powerups.haste } else { 1.0 };
        // What is left over from a wait counts towards the next, but the idle tick before a first shot does not.
        let overdue = if player.life.reload <= -dt { 0.0 } else { player.life.reload };
        (player.life.reload, player.life.loading) = ((overdue + weapon.refire / haste).max(1e-6), None);

        let held = weapon.ammo.map_or(1, |ammo| inventory.ammo[ammo]);
        let discharge = weapon.discharge.filter(|_| body.is_swimming());
        let ChargedShot { damage, rounds } = weapon.charged(playfield.mode, charged, held);
        inventory.spend(game, mode, if discharge.is_some() { held } else { rounds });
        let pace = flat(body.velocity).length() / game.movement.speed;
        let spread = weapon.spread_when(player.command.sights, body.crouched, pace);
        player.life.guise.disguise = None;
        self.make_sound(id, SoundKind::Shot(mode));
        if weapon.healing().is_some() {
            self.heal(playfield, id, weapon);
        } else if weapon.has_action(WeaponAction::Detonate) {
            self.missiles.set_off_remote(playfield, id, self.time);
        } else if let Some(damage) = discharge.map(|each| each.saturating_mul(held) as f32) {
            let blast =
                Blast { centre: body.origin, damage: [damage, damage / 2.0], radius: damage + 40.0, spared: None };
            self.blast(playfield, &blast, Blow { attacker: Some(id), ..Blow::of_world(Cause::Weapon(mode), 0) });
        } else if !(weapon.has_action(WeaponAction::Capture)
            && self.with_mode(|mode, context| mode.on_capture_swing(context, id))
            || weapon.has_action(WeaponAction::Repair) && self.tinker(playfield, id, weapon.range).is_some())
        {
            let (forward, eye) = (body.view.forward(), body.eye(&game.movement));
            self.fire(
                playfield,
                &Shot {
                    shooter: Some(id),
                    weapon: mode,
                    damage,
                    spread,
                    muzzle: eye + forward * game.player.muzzle - fragmind_world::Vec3::Z * game.player.muzzle_drop,
                    forward,
                },
            );
        }
    }
}
