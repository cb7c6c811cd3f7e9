//! What has happened since the last frame: sounds and deaths.

use fragmind_game::{Game, ItemId, WeaponId};
use fragmind_world::{PlayerId, Team, Vec3};
use serde::{Deserialize, Serialize};

/// A sound that a player has made. A bot learns only roughly where it came from, and not who made
/// it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sound {
    /// The slot of the player who made the sound.
    pub player: PlayerId,
    /// That player's team.
    pub team: Option<Team>,
    /// Where that player was at the time.
    pub origin: Vec3,
    /// What caused the sound.
    pub kind: SoundKind,
}

/// What caused a [`Sound`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum SoundKind {
    /// The player took a step, jumped, landed, splashed or teleported.
    Movement,
    /// The player fired this weapon.
    Shot(WeaponId),
    /// The player picked up this item.
    Pickup(ItemId),
    /// The player cried out in pain.
    Pain,
    /// The player started to reload.
    Reload,
    /// Something else made a noise, which a person would hear from this many units away.
    Other(u32),
}

impl SoundKind {
    /// Returns the distance from which a person hears the sound.
    pub(crate) fn range(self, game: &Game) -> f32 {
        match self {
            Self::Movement => game.sounds.movement,
            Self::Shot(weapon) => game.weapons[weapon].sound_range.unwrap_or(game.sounds.shot),
            Self::Pickup(_) => game.sounds.pickup,
            Self::Pain => game.sounds.pain,
            Self::Reload => game.sounds.reload,
            Self::Other(range) => range as f32,
        }
    }
}

/// A player's death.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Kill {
    /// The slot of the killer, or `None` if the world did it, as with a fall or lava.
    pub killer: Option<PlayerId>,
    /// The slot of the player who died.
    pub victim: PlayerId,
}
