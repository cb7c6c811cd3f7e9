//! Taking in a player's state, and the deaths, respawns and footsteps that follow from it.

use std::ops::RangeInclusive;

use fragmind_movement::{held_ladder, liquid_depth};
use fragmind_world::Sweep;

use super::Bots;
use super::roster::PlayerRecord;
use crate::error::within;
use crate::handle::Handle;
use crate::internal::{self, Angles, Hit, Inventory, Kill, SoundKind};
use crate::limits::MAX_POINTS;
use crate::{PlayerId, PlayerState, Result};

const COOLDOWN_SECONDS: RangeInclusive<f32> = -1e9..=1e9;
const FOOTSTEP_INTERVAL_SECONDS: f64 = 0.3;
/// These speeds and lengths are in fragmind's internal units.
const AUDIBLE_LANDING_SPEED: f32 = 260.0;
const MAX_SPEED: f32 = 20_000.0;
const FLOOR_CLEARANCE: f32 = 3.0 * Sweep::SKIN;
const MAX_NUDGE: f32 = 48.0;
/// A body that does not fit is tried at these shares of the way to the nearest floor.
const NUDGE_SHARES: [f32; 4] = [0.1, 0.25, 0.5, 1.0];

impl Bots {
    /// Reports the current state of a bot or a person. Call it for each of them before each
    /// [`think`](Self::think). Deaths, respawns, footsteps and landings are worked out from this.
    ///
    /// # Errors
    /// [`Error::Stale`](crate::Error::Stale) if the player has been removed.
    /// [`Error::Invalid`](crate::Error::Invalid) if a value is not a number, or the game has no
    /// such weapon.
    pub fn update(&mut self, player: PlayerId, state: &PlayerState) -> Result<()> {
        let origin = self.nearest_fitting_origin(
            self.venue.origin("position", state.position)?,
            state.crouched,
        );
        let velocity = self
            .venue
            .space
            .checked_vector("velocity", state.velocity)?;
        let aim = self.venue.space.checked_vector("aim", state.aim)?;
        let weapon = state
            .weapon
            .map(|weapon| self.checked_weapon(weapon))
            .transpose()?;
        let cooldown = within("cooldown", state.cooldown, COOLDOWN_SECONDS)?;
        let camouflage = within("camouflage", state.camouflage, 0.0..=1.0)?;
        let record = self.players.get_mut(player)?;
        record.camouflage = camouflage;
        record.has_real_magazine |= state.magazine.is_some();

        let game = &self.venue.built.game;
        let is_alive = state.health > 0;
        let was_alive = record.status.inventory.is_alive();
        if is_alive && !was_alive {
            give_starting_inventory(record, game);
        } else if was_alive && !is_alive {
            self.tick.kills.push(Kill {
                killer: record.last_attacker,
                victim: player.slot(),
            });
        }

        let status = &mut record.status;
        status.inventory.health = state.health.clamp(0, MAX_POINTS);
        status.inventory.armour = state.armour.clamp(0, MAX_POINTS);
        status.weapon = weapon.unwrap_or(status.weapon);
        status.reload = cooldown.max(0.0);
        let starts_reloading = state.reloading && !status.is_reloading;
        status.is_reloading = state.reloading;
        if let (Some(rounds), Some(size)) = (state.magazine, game.weapons[status.weapon].clip_size)
        {
            status.inventory.spent[status.weapon] = size - rounds.clamp(0, size.into()) as u8;
        }

        let has_landed = state.on_ground && status.body.velocity.z < -AUDIBLE_LANDING_SPEED;
        let scene = self.machinery.scene(&self.venue.built.level);
        let (depth, liquid) = liquid_depth(origin, state.crouched, &game.movement, &scene);
        status.body = internal::Body {
            origin,
            velocity: velocity.clamp_length_max(MAX_SPEED),
            view: if aim == internal::Vec3::ZERO {
                status.body.view
            } else {
                Angles::towards(aim)
            },
            ground: state
                .on_ground
                .then(|| status.body.ground.unwrap_or(Hit::World)),
            crouched: state.crouched,
            solid: is_alive,
            depth,
            liquid,
            ..status.body
        };
        status.body.ladder = held_ladder(&status.body, &game.movement, &scene);

        let is_running = state.on_ground && velocity.length() > game.player.quiet_speed;
        let takes_step = is_running && self.time >= record.next_footstep;
        if is_alive && (takes_step || has_landed) {
            record.next_footstep = self.time + FOOTSTEP_INTERVAL_SECONDS;
            self.make_sound(player, SoundKind::Movement)?;
        }
        if is_alive && starts_reloading {
            self.make_sound(player, SoundKind::Reload)?;
        }
        Ok(())
    }

    /// A host's controller may get nearer to walls and further into slopes than the shape that
    /// bots plan with, so its origin may have to be nudged to where that shape fits.
    fn nearest_fitting_origin(&self, origin: internal::Vec3, is_crouched: bool) -> internal::Vec3 {
        let venue = self.engine.venue();
        let collider = venue.game.movement.collider(is_crouched);
        let fits = |&place: &internal::Vec3| venue.level.collision.has_room_for(place, &collider);
        if let Some(in_place) = [origin, origin + internal::Vec3::Z * FLOOR_CLEARANCE]
            .into_iter()
            .find(fits)
        {
            return in_place;
        }
        let floor = venue
            .nav
            .floor_near(origin)
            .filter(|floor| floor.distance(origin) < MAX_NUDGE)
            .unwrap_or(origin);
        let height = origin.z.max(floor.z);
        NUDGE_SHARES
            .into_iter()
            .map(|share| origin.lerp(floor, share).with_z(height))
            .find(fits)
            .unwrap_or(origin)
    }
}

/// Gives a player the starting inventory.
pub(super) fn give_starting_inventory(record: &mut PlayerRecord, game: &internal::Game) {
    let inventory = Inventory::at_spawn(game, internal::Mode::Deathmatch);
    record.status.weapon = inventory.first_weapon_in_hand(game);
    record.status.inventory = inventory;
    record.last_attacker = None;
}
