//! The weapon in a player's hands: switching, reloading, charging and firing it.

use fragmind::native::{SoundKind, Vec3};
use fragmind_game::{Game, Playfield, Powerup, WeaponId};
use fragmind_world::{Hit, PlayerId, flat};

use super::shots::Shot;
use crate::simulation::hazards::SUBMERGED_DEPTH;
use crate::simulation::player::WeaponCharge;
use crate::simulation::{Match, MatchPlayer};

/// Pulling the trigger of an empty weapon costs this much time.
const DRY_FIRE_SECONDS: f32 = 0.5;
/// A weapon that has been charged for this long goes off by itself.
const MAX_CHARGE_SECONDS: f32 = 10.0;
/// Adding up ticks is not exact, so a cooldown or a reload that lacks only this much is over.
const TIMER_TOLERANCE_SECONDS: f32 = 1e-4;
const MIN_COOLDOWN_SECONDS: f32 = 1e-6;

impl Match {
    /// Works every player's weapon. Whoever has died in this tick still gets their shot off, so two
    /// players can kill each other.
    pub(crate) fn update_weapons(&mut self, playfield: &Playfield, dt: f32) {
        for id in self.player_ids() {
            let died_before_this_tick =
                !self.is_alive(id) && self.player(id).life.spawned_or_died_at < self.time;
            if died_before_this_tick {
                continue;
            }
            let life = &mut self.player_mut(id).life;
            life.cooldown_seconds -= dt;
            // A spy cannot attack until the cloak has wholly faded.
            if life.guise.cloak > 0.0 {
                life.cooldown_seconds = life.cooldown_seconds.max(dt);
            }
            if life.cooldown_seconds <= TIMER_TOLERANCE_SECONDS {
                self.use_ready_weapon(playfield, id, dt);
            }
        }
    }

    fn use_ready_weapon(&mut self, playfield: &Playfield, id: PlayerId, dt: f32) {
        let game = &playfield.game;
        let player = self.player_mut(id);
        if let Some(weapon) = requested_switch(game, player) {
            return switch_weapon(game, player, weapon);
        }
        let pulled = pulled_trigger(game, player);
        if let Some(charge) = player.life.charge {
            return self.continue_charge(playfield, id, charge, pulled, dt);
        }

        // The trigger of a melee weapon does nothing while there is nothing to hit.
        let pulled = pulled.filter(|&fire_mode| {
            !game.weapons[fire_mode].fires_on_contact || self.is_in_reach(game, id, fire_mode)
        });
        match pulled {
            Some(fire_mode) if self.can_fire(game, id, fire_mode) => {
                self.fire_or_charge(playfield, id, fire_mode, dt)
            }
            Some(_) | None => {
                let player = self.player_mut(id);
                let was_reloading = player.life.seconds_reloading.is_some();
                reload_or_wait(game, player, pulled.is_some(), dt);
                if !was_reloading && player.life.seconds_reloading.is_some() {
                    self.emit_sound(id, SoundKind::Reload);
                }
            }
        }
    }

    /// Tells whether a melee weapon would touch a player or a mover.
    fn is_in_reach(&self, game: &Game, id: PlayerId, fire_mode: WeaponId) -> bool {
        let body = self.body(id);
        let forward = body.view.forward();
        let muzzle = body.eye(&game.movement) + forward * game.player.muzzle_forward;
        let tip = muzzle + forward * game.weapons[fire_mode].range;
        matches!(
            self.trace_shot(muzzle, tip, Some(id)).hit,
            Some(Hit::Player(_) | Hit::Mover(_))
        )
    }

    fn can_fire(&self, game: &Game, id: PlayerId, fire_mode: WeaponId) -> bool {
        let is_loaded = self.player(id).inventory.shots_loaded(game, fire_mode) > 0;
        let fails_under_water =
            game.weapons[fire_mode].fails_under_water && self.body(id).depth == SUBMERGED_DEPTH;
        is_loaded && !fails_under_water
    }

    fn fire_or_charge(
        &mut self,
        playfield: &Playfield,
        id: PlayerId,
        fire_mode: WeaponId,
        dt: f32,
    ) {
        if playfield.game.weapons[fire_mode].charge.is_some() {
            let life = &mut self.player_mut(id).life;
            life.charge = Some(WeaponCharge {
                fire_mode,
                seconds: 0.0,
            });
            life.seconds_reloading = None;
        } else {
            self.fire_weapon(playfield, id, fire_mode, 0.0, dt);
        }
    }

    /// Goes on charging while the same trigger is held, and fires when it is let go.
    fn continue_charge(
        &mut self,
        playfield: &Playfield,
        id: PlayerId,
        charge: WeaponCharge,
        pulled: Option<WeaponId>,
        dt: f32,
    ) {
        let life = &mut self.player_mut(id).life;
        if pulled == Some(charge.fire_mode) && charge.seconds < MAX_CHARGE_SECONDS {
            life.charge = Some(WeaponCharge {
                seconds: charge.seconds + dt,
                ..charge
            });
            life.cooldown_seconds = 0.0;
        } else {
            life.charge = None;
            self.fire_weapon(playfield, id, charge.fire_mode, charge.seconds, dt);
        }
    }

    fn fire_weapon(
        &mut self,
        playfield: &Playfield,
        id: PlayerId,
        fire_mode: WeaponId,
        charge_seconds: f32,
        dt: f32,
    ) {
        let game = &playfield.game;
        let weapon = &game.weapons[fire_mode];
        let is_swimming = self.body(id).is_swimming();
        let player = self.player_mut(id);
        start_cooldown(game, player, weapon.refire_seconds, dt);

        let rounds_held = weapon.ammo.map_or(1, |ammo| player.inventory.ammo[ammo]);
        let charged = weapon.charged_shot(playfield.mode, charge_seconds, rounds_held);
        let discharge_damage = match weapon.discharge_damage {
            Some(damage_per_round) if is_swimming => {
                Some(damage_per_round.saturating_mul(rounds_held))
            }
            Some(_) | None => None,
        };
        let rounds_spent = if discharge_damage.is_some() {
            rounds_held
        } else {
            charged.rounds
        };
        player.inventory.spend_rounds(game, fire_mode, rounds_spent);

        player.life.guise.disguise = None;
        self.emit_sound(id, SoundKind::Shot(fire_mode));
        let shot = self.aim_shot(game, id, fire_mode, charged.damage);
        let time = self.time;
        self.player_mut(id).life.recoil.add_shot(weapon, time);
        self.perform_weapon_action(playfield, id, &shot, discharge_damage);
    }

    /// Returns the shot that leaves a player's weapon as they stand and look now.
    fn aim_shot(&self, game: &Game, id: PlayerId, fire_mode: WeaponId, damage: i32) -> Shot {
        let body = self.body(id);
        let speed_fraction = flat(body.velocity).length() / game.movement.speed;
        let is_aiming_down_sights = self.player(id).command.sights;
        let weapon = &game.weapons[fire_mode];
        let spread_degrees =
            weapon.spread_when(is_aiming_down_sights, body.crouched, speed_fraction)
                + self.player(id).life.recoil.degrees(weapon, self.time);
        let forward = body.view.forward();
        let muzzle = body.eye(&game.movement) + forward * game.player.muzzle_forward
            - Vec3::Z * game.player.muzzle_drop;
        Shot {
            shooter: Some(id),
            weapon: fire_mode,
            damage,
            spread_degrees,
            muzzle,
            forward,
        }
    }
}

/// Returns the weapon that a player asks for, if they have it and it is not already in hand.
fn requested_switch(game: &Game, player: &MatchPlayer) -> Option<WeaponId> {
    let weapon = player.command.weapon?;
    if weapon == player.life.weapon || !player.inventory.has_weapon(weapon) {
        return None;
    }
    let is_secondary_fire = game.weapons[weapon].primary.is_some();
    if is_secondary_fire {
        None
    } else {
        Some(weapon)
    }
}

fn switch_weapon(game: &Game, player: &mut MatchPlayer, weapon: WeaponId) {
    player.life.weapon = weapon;
    player.life.cooldown_seconds = game.player.weapon_switch.total_seconds();
    player.life.seconds_reloading = None;
    player.life.charge = None;
}

/// Returns the fire mode whose trigger a player holds.
fn pulled_trigger(game: &Game, player: &MatchPlayer) -> Option<WeaponId> {
    if player.command.secondary {
        game.weapons[player.life.weapon].secondary
    } else if player.command.attack {
        Some(player.life.weapon)
    } else {
        None
    }
}

fn start_cooldown(game: &Game, player: &mut MatchPlayer, refire_seconds: f32, dt: f32) {
    let fire_rate_scale = if player.inventory.has_powerup(Powerup::Haste) {
        game.powerups.haste
    } else {
        1.0
    };
    let life = &mut player.life;
    // What is left over from one cooldown counts towards the next, but the idle tick before a
    // first shot does not.
    let was_idle = life.cooldown_seconds <= -dt;
    let carried_over = if was_idle { 0.0 } else { life.cooldown_seconds };
    life.cooldown_seconds =
        (carried_over + refire_seconds / fire_rate_scale).max(MIN_COOLDOWN_SECONDS);
    life.seconds_reloading = None;
}

/// Spends a tick in which the weapon is ready but does not fire.
fn reload_or_wait(game: &Game, player: &mut MatchPlayer, is_trigger_pulled: bool, dt: f32) {
    let wants_reload =
        player.command.reload || is_trigger_pulled || player.life.seconds_reloading.is_some();
    if wants_reload && player.inventory.can_reload(game, player.life.weapon) {
        continue_reload(game, player, dt);
    } else {
        player.life.cooldown_seconds = if is_trigger_pulled {
            DRY_FIRE_SECONDS
        } else {
            0.0
        };
    }
}

/// Reloads for one tick. This goes on until the clip is full, unless a shot or a switch ends it.
fn continue_reload(game: &Game, player: &mut MatchPlayer, dt: f32) {
    let life = &mut player.life;
    let weapon = &game.weapons[life.weapon];
    let seconds = life.seconds_reloading.unwrap_or(0.0) + dt;
    life.cooldown_seconds = 0.0;
    life.seconds_reloading = Some(seconds);
    if seconds + TIMER_TOLERANCE_SECONDS >= weapon.reload_seconds {
        let rounds_missing = &mut player.inventory.spent[life.weapon];
        *rounds_missing = if weapon.reloads_singly {
            *rounds_missing - 1
        } else {
            0
        };
        let has_more_to_load = player.inventory.can_reload(game, life.weapon);
        life.seconds_reloading = if has_more_to_load { Some(0.0) } else { None };
    }
}
