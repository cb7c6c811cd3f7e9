//! The flags that describe a volume and its faces.

use bitflags::bitflags;
use serde::{Deserialize, Serialize};

bitflags! {
    /// What fills a volume.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub struct Contents: u8 {
        /// A solid stops everything.
        const SOLID = 1;
        /// A player clip stops players, but neither shots nor sight.
        const PLAYER_CLIP = 1 << 1;
        /// Players swim in water.
        const WATER = 1 << 2;
        /// Players swim in slime, and it hurts them.
        const SLIME = 1 << 3;
        /// Players swim in lava, and it soon kills them.
        const LAVA = 1 << 4;
        /// The volume is a player's box.
        const BODY = 1 << 5;
        /// The mapper forbids bots to go here. This becomes a `NavVolume`, and stops nobody.
        const BOT_CLIP = 1 << 6;
        /// The mapper asks bots to go round. This becomes a `NavVolume` too.
        const DO_NOT_ENTER = 1 << 7;

        /// This mask matches everything that players swim in.
        const LIQUID = Self::WATER.bits() | Self::SLIME.bits() | Self::LAVA.bits();
        /// This mask matches everything that hurts.
        const HARMFUL = Self::SLIME.bits() | Self::LAVA.bits();
        /// This mask matches everything that a player cannot walk through.
        const STOPS_PLAYERS = Self::SOLID.bits() | Self::PLAYER_CLIP.bits() | Self::BODY.bits();
        /// This mask matches everything that a shot can hit.
        const STOPS_SHOTS = Self::SOLID.bits() | Self::BODY.bits();
    }

    /// How a face treats what hits it.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Surface: u8 {
        const NO_FALL_DAMAGE = 1;
        /// Feet have no grip on the face.
        const SLICK = 1 << 1;
        /// Shots vanish at the face, as they do at the sky.
        const SWALLOWS_SHOTS = 1 << 2;
        /// Footsteps make no sound on the face.
        const SILENT = 1 << 3;
    }
}
