//! What a bot knows of one other player.

use fragmind_game::{Abilities, Game, WeaponId};
use fragmind_support::prefetch;
use fragmind_world::{PlayerId, Vec3};
use serde::{Deserialize, Serialize};

use crate::clock::TIME_TOLERANCE_SECONDS;
use crate::{Player, SoundKind};

/// This many sightings reach back past the slowest bot's tracking lag.
const HISTORY_LENGTH: usize = 12;
/// A player who has been in sight for this long could have been fired at.
const ENGAGEMENT_SECONDS: f64 = 0.4;
/// This fraction of the reaction time goes on noticing an enemy, and the rest on taking aim.
const NOTICE_FRACTION_OF_REACTION: f32 = 0.5;

/// Whatever a player is heard to pick up, their toughness is put at no more than this many times
/// full health.
const MAX_TOUGHNESS_IN_FULL_HEALTHS: f32 = 4.0;

/// A player as they were seen at one moment.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Sighting {
    pub time: f64,
    pub player: Player,
}

/// A ring buffer of a player's last sightings.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct SightingHistory {
    sightings: [Option<Sighting>; HISTORY_LENGTH],
    newest_index: usize,
}

impl SightingHistory {
    fn push(&mut self, sighting: Sighting) {
        self.newest_index = (self.newest_index + HISTORY_LENGTH - 1) % HISTORY_LENGTH;
        self.sightings[self.newest_index] = Some(sighting);
    }

    fn newest_first(&self) -> impl Iterator<Item = &Sighting> {
        let (older, newer) = self.sightings.split_at(self.newest_index);
        newer.iter().chain(older).flatten()
    }
}

/// What a player is known to have beyond what they spawned with.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Equipment {
    /// The damage that their health and armour pickups take to wear down.
    pub toughness: f32,
    /// Has a bit set for each weapon.
    pub weapons: u32,
}

impl Equipment {
    /// Returns what a sound tells of whoever has made it.
    pub fn told_by(kind: SoundKind, game: &Game) -> Self {
        let (weapon, toughness) = match kind {
            SoundKind::Shot(weapon) => (Some(weapon), 0),
            SoundKind::Pickup(item) => {
                let item = &game.items[item];
                let toughness = if item.gives.adds_toughness() {
                    item.amount
                } else {
                    0
                };
                (item.gives.weapon(), toughness)
            }
            SoundKind::Movement | SoundKind::Pain | SoundKind::Reload | SoundKind::Other(_) => {
                (None, 0)
            }
        };
        Self {
            toughness: toughness as f32,
            weapons: weapon.map_or(0, weapon_bit),
        }
    }

    pub fn add(&mut self, more: Self) {
        self.toughness += more.toughness;
        self.weapons |= more.weapons;
    }
}

fn weapon_bit(weapon: WeaponId) -> u32 {
    1_u32.checked_shl(weapon as u32).unwrap_or(0)
}

/// Another player, as far as the bot knows.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Contact {
    pub id: PlayerId,
    pub is_enemy: bool,
    /// Where the player was last seen or heard.
    pub position: Vec3,
    /// When the player was last seen or heard.
    pub sensed_at: f64,
    /// The time since which the player has been in sight without a break.
    pub in_sight_since: Option<f64>,
    /// An estimate of the damage that it takes to kill the player.
    pub toughness: f32,
    /// Has a bit set for each weapon that the player has been seen or heard with.
    pub known_weapons: u32,
    /// When the player was last in sight, it was for long enough to be fired at.
    pub was_engaged: bool,
    pub is_exposed_spy: bool,
    /// This is boxed to keep a contact small, since the other fields are read far more often.
    history: Box<SightingHistory>,
}

impl Contact {
    /// Creates a contact that has not been sensed yet. `history` must be empty.
    pub(super) fn new(
        id: PlayerId,
        is_enemy: bool,
        toughness: f32,
        history: Box<SightingHistory>,
    ) -> Self {
        Self {
            id,
            is_enemy,
            position: Vec3::ZERO,
            sensed_at: f64::MIN,
            in_sight_since: None,
            toughness,
            known_weapons: 0,
            was_engaged: false,
            is_exposed_spy: false,
            history,
        }
    }

    /// Empties the history and returns it, for another contact to use.
    pub(super) fn into_empty_history(mut self) -> Box<SightingHistory> {
        self.history.sightings.fill(None);
        self.history
    }

    pub fn add_sighting(&mut self, time: f64, player: Player) {
        self.history.push(Sighting { time, player });
        self.position = player.origin;
        self.sensed_at = time;
        let in_sight_since = *self.in_sight_since.get_or_insert(time);
        self.was_engaged = time - in_sight_since > ENGAGEMENT_SECONDS;
        if let Some(weapon) = player.weapon {
            self.known_weapons |= weapon_bit(weapon);
        }
    }

    pub fn note_equipment(&mut self, equipment: Equipment, game: &Game) {
        let max_toughness = MAX_TOUGHNESS_IN_FULL_HEALTHS * game.player.full_health as f32;
        // An estimate that is already above the limit is not lowered.
        let limit = max_toughness.max(self.toughness);
        self.toughness = (self.toughness + equipment.toughness).min(limit);
        self.known_weapons |= equipment.weapons;
    }

    pub fn last_sighting(&self) -> Option<&Sighting> {
        self.history.sightings[self.history.newest_index].as_ref()
    }

    /// Returns the seconds since the last sighting, which are infinite if there has been none.
    pub fn seconds_unseen(&self, time: f64) -> f32 {
        self.last_sighting()
            .map_or(f32::INFINITY, |sighting| (time - sighting.time) as f32)
    }

    pub fn prefetch_sightings(&self) {
        prefetch(&*self.history);
    }

    /// Returns the newest sighting that is at least `lag_seconds` old at `time`.
    pub fn lagged_sighting(&self, time: f64, lag_seconds: f32) -> Option<&Sighting> {
        let min_age = f64::from(lag_seconds) - TIME_TOLERANCE_SECONDS;
        self.history
            .newest_first()
            .find(|sighting| time - sighting.time >= min_age)
    }

    pub fn is_in_sight(&self) -> bool {
        self.in_sight_since.is_some()
    }

    pub fn has_been_in_sight_for(&self, time: f64, seconds: f32) -> bool {
        self.in_sight_since
            .is_some_and(|since| time - since >= f64::from(seconds) - TIME_TOLERANCE_SECONDS)
    }

    /// Returns whether the player has been in sight for long enough that the bot may turn to them.
    pub fn is_noticed(&self, time: f64, abilities: &Abilities) -> bool {
        let notice_seconds = abilities
            .tracking_lag
            .max(NOTICE_FRACTION_OF_REACTION * abilities.reaction);
        self.has_been_in_sight_for(time, notice_seconds)
    }
}
