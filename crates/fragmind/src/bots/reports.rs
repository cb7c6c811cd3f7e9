//! What a host reports between ticks: shots, damage, pickups, projectiles and scores.

use super::Bots;
use crate::error::within;
use crate::handle::Handle;
use crate::internal::{Hurt, Missile, Slot, Sound, SoundKind};
use crate::limits::{MAX_POINTS, SOUND_RANGE_METRES};
use crate::{ItemId, PlayerId, Result, Team, Vec3, WeaponId};

/// Sounds and projectiles beyond this in one tick are left out.
const MAX_REPORTS_PER_TICK: usize = 16_384;
/// No player has this slot.
const NOBODY: Slot = Slot::MAX;

impl Bots {
    /// Reports that a player has fired. The shot is heard, and takes one of their rounds.
    ///
    /// # Errors
    /// [`Error::Stale`](crate::Error::Stale) if the shooter has been removed, and
    /// [`Error::Invalid`](crate::Error::Invalid) if the game has no such weapon.
    pub fn report_shot(&mut self, shooter: PlayerId, weapon: WeaponId) -> Result<()> {
        let weapon = self.checked_weapon(weapon)?;
        let game = &self.venue.built.game;
        let record = self.players.get_mut(shooter)?;
        let inventory = &mut record.status.inventory;
        if inventory.shots_left(game, weapon) > 0 {
            inventory.spend_rounds(game, weapon, game.weapons[weapon].ammo_per_shot);
        }
        // A host that never tells the magazine never reports a reload either, so it counts as full.
        if !record.has_real_magazine {
            inventory.spent.fill(0);
        }
        self.make_sound(shooter, SoundKind::Shot(weapon))
    }

    /// Reports that a player has been hurt, by another or by the world. Their health still comes
    /// from [`update`](Self::update).
    ///
    /// # Errors
    /// [`Error::Stale`](crate::Error::Stale) if either player has been removed, and
    /// [`Error::Invalid`](crate::Error::Invalid) unless `damage` is from 0 to a million.
    pub fn report_damage(
        &mut self,
        victim: PlayerId,
        attacker: Option<PlayerId>,
        damage: i32,
    ) -> Result<()> {
        let damage = within("damage", damage, 0..=MAX_POINTS)?;
        let victim_origin = self.players.get(victim)?.status.body.origin;
        let mut direction = None;
        if let Some(attacker) = attacker
            && attacker != victim
        {
            let status = &mut self.players.get_mut(attacker)?.status;
            status.damage_dealt = status.damage_dealt.saturating_add(damage);
            direction = (status.body.origin - victim_origin).try_normalize();
        }
        let record = self.players.get_mut(victim)?;
        let earlier_damage = record.status.hurt.map_or(0, |hurt| hurt.damage);
        record.status.hurt = Some(Hurt {
            damage: earlier_damage.saturating_add(damage),
            direction,
        });
        record.last_attacker = attacker.map(Handle::slot);
        self.make_sound(victim, SoundKind::Pain)
    }

    /// Reports that a player has taken an item. This is heard, and gives them its weapon or rounds.
    /// The item is away until you [set](Self::set_item) it present again.
    ///
    /// # Errors
    /// [`Error::Stale`](crate::Error::Stale) if the player or the item has been removed.
    pub fn report_pickup(&mut self, player: PlayerId, item: ItemId) -> Result<()> {
        let inventory = &mut self.players.get_mut(player)?.status.inventory;
        let kind = self.items.hand_over(item, inventory)?;
        self.make_sound(player, SoundKind::Pickup(kind))
    }

    /// Reports a projectile in flight, for bots to dodge. Call it in each tick, with the same `id`.
    ///
    /// # Errors
    /// [`Error::Invalid`](crate::Error::Invalid) if the game has no such weapon, or a vector is not
    /// a number. An `owner` who has been removed is no error, since projectiles outlast them.
    pub fn report_projectile(
        &mut self,
        id: u32,
        owner: Option<PlayerId>,
        weapon: WeaponId,
        position: Vec3,
        velocity: Vec3,
    ) -> Result<()> {
        let missile = Missile {
            id,
            owner: owner
                .filter(|&owner| self.players.get(owner).is_ok())
                .map(Handle::slot),
            weapon: self.checked_weapon(weapon)?,
            origin: self.venue.space.checked_vector("position", position)?,
            velocity: self.venue.space.checked_vector("velocity", velocity)?,
        };
        if self.tick.missiles.len() < MAX_REPORTS_PER_TICK {
            self.tick.missiles.push(missile);
        }
        Ok(())
    }

    /// Reports that a player has made some other noise.
    ///
    /// # Errors
    /// [`Error::Stale`](crate::Error::Stale) if the player has been removed.
    pub fn report_noise(&mut self, player: PlayerId) -> Result<()> {
        self.make_sound(player, SoundKind::Movement)
    }

    /// Reports a sound of your game's own, such as breaking glass, which a person would hear from
    /// `range` away. Bots take it for a sign of an enemy, unless its `source` is on their team.
    ///
    /// # Errors
    /// [`Error::Stale`](crate::Error::Stale) if the source has been removed, and
    /// [`Error::Invalid`](crate::Error::Invalid) if the position is not a number or the range is negative.
    pub fn report_sound(
        &mut self,
        position: Vec3,
        range: f32,
        source: Option<PlayerId>,
    ) -> Result<()> {
        let origin = self.venue.origin("the sound's position", position)?;
        let range =
            self.venue
                .space
                .checked_length("the sound's range", range, SOUND_RANGE_METRES)?;
        let record = source.map(|source| self.players.get(source)).transpose()?;
        let sound = Sound {
            player: source.map_or(NOBODY, Handle::slot),
            team: record.and_then(|record| record.status.team),
            origin,
            kind: SoundKind::Other(range as u32),
        };
        if self.tick.sounds.len() < MAX_REPORTS_PER_TICK {
            self.tick.sounds.push(sound);
        }
        Ok(())
    }

    /// Reports red's and blue's scores. Among teams of one size, the console gives a new bot to the
    /// one that is behind.
    pub fn report_scores(&mut self, red: i32, blue: i32) {
        self.report_score(Team::Red, red);
        self.report_score(Team::Blue, blue);
    }

    /// Reports any one team's score.
    pub fn report_score(&mut self, team: Team, score: i32) {
        let index = team.to_engine().index();
        let scores = &mut self.tick.scores;
        scores.resize(scores.len().max(index + 1), 0);
        scores[index] = score.clamp(-MAX_POINTS, MAX_POINTS);
    }

    /// Gives a living player a weapon with this many rounds, or with `None` takes it away. A
    /// respawn undoes this.
    ///
    /// # Errors
    /// [`Error::Stale`](crate::Error::Stale) if the player has been removed.
    /// [`Error::Invalid`](crate::Error::Invalid) if the game has no such weapon, or `rounds` is not
    /// from 0 to a million.
    pub fn set_rounds(
        &mut self,
        player: PlayerId,
        weapon: WeaponId,
        rounds: Option<i32>,
    ) -> Result<()> {
        let rules = &self.venue.built.game.weapons[self.checked_weapon(weapon)?];
        let rounds = rounds
            .map(|rounds| within("rounds", rounds, 0..=MAX_POINTS))
            .transpose()?;
        let inventory = &mut self.players.get_mut(player)?.status.inventory;
        let weapon_bits = (1 << weapon) | (1 << rules.secondary.unwrap_or(weapon));
        let Some(rounds) = rounds else {
            inventory.weapons &= !weapon_bits;
            return Ok(());
        };
        inventory.weapons |= weapon_bits;
        if let Some(ammo) = rules.ammo {
            inventory.ammo[ammo] = rounds;
        }
        Ok(())
    }

    pub(super) fn checked_weapon(&self, weapon: WeaponId) -> Result<WeaponId> {
        within(
            "the weapon's number",
            weapon,
            0..=self.venue.built.game.weapons.len() - 1,
        )
    }

    pub(super) fn make_sound(&mut self, player: PlayerId, kind: SoundKind) -> Result<()> {
        let status = &self.players.get(player)?.status;
        if self.tick.sounds.len() < MAX_REPORTS_PER_TICK {
            self.tick.sounds.push(Sound {
                player: player.slot(),
                team: status.team,
                origin: status.body.origin,
                kind,
            });
        }
        Ok(())
    }
}
