use std::fmt;
use std::str::FromStr;

use fragmind_support::text;
use fragmind_world::{Aabb, Contents, Vec3};
use serde::Deserialize;

/// What a match is played for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[warn(missing_docs)]
pub enum Mode {
    /// Everyone for themselves.
    #[default]
    Deathmatch,
    /// Two teams, for frags.
    Team,
    /// Capture the flag.
    Ctf,
    /// Science and Industry.
    Industry,
    /// Battle Grounds' flags, which are taken by standing at them.
    Flags,
    /// Two teams, in rounds, for whatever the map's script makes of them.
    Training,
    /// A mode that only its host knows. The map is set up as for deathmatch, with teams or without.
    Custom {
        /// The viewer and reports show this name.
        name: &'static str,
        /// Players are on teams.
        has_teams: bool,
    },
}

#[doc(hidden)]
impl Mode {
    pub const ALL: &[Self] = &[Self::Deathmatch, Self::Team, Self::Ctf, Self::Industry, Self::Flags, Self::Training];

    pub fn name(self) -> &'static str {
        match self {
            Self::Deathmatch => "deathmatch",
            Self::Team => "team",
            Self::Ctf => "ctf",
            Self::Industry => "industry",
            Self::Flags => "flags",
            Self::Training => "training",
            Self::Custom { name, .. } => name,
        }
    }

    /// The built-in game that it was made for, if it has one.
    pub fn game(self) -> Option<&'static str> {
        (self == Self::Industry).then_some("industry")
    }

    pub fn has_teams(self) -> bool {
        match self {
            Self::Deathmatch => false,
            Self::Team | Self::Ctf | Self::Industry | Self::Flags | Self::Training => true,
            Self::Custom { has_teams, .. } => has_teams,
        }
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Mode {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        text::one_of("modes", name, Self::ALL, Self::name).map_err(String::from)
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlayerRules {
    pub spawn_health: i32,
    /// Health above this loses a point a second.
    pub full_health: i32,
    /// And so does armour.
    #[serde(default)]
    pub armour_decays: bool,
    /// Points of armour lost for each point of damage that it takes.
    #[serde(default = "one")]
    pub armour_wear: f32,
    /// The share of damage that armour takes.
    pub armour_share: f32,
    /// The share of one's own weapon's damage that one takes.
    pub self_damage: f32,
    /// Speed given for each point of damage, up to `knockback_limit` points.
    pub knockback: f32,
    pub knockback_limit: i32,
    /// Seconds of immunity to weapons after spawning.
    pub spawn_protection: f32,
    /// Seconds from death until fire brings a player back, and until they come back unasked.
    pub respawn_after: [f32; 2],
    /// Seconds to put one weapon away, and to bring the next up.
    pub weapon_switch: [f32; 2],
    /// Shots start this far in front of the eye.
    pub muzzle: f32,
    /// And this far below it.
    #[serde(default)]
    pub muzzle_drop: f32,
    /// Whoever knocks a player to their death within this many seconds gets the frag.
    pub push_credit: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hazards {
    pub lava: Burn,
    pub slime: Burn,
    /// Seconds of air.
    pub breath: f32,
    pub falls: Vec<Fall>,
}

/// `damage` for each level of depth, every `interval` seconds.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Burn {
    pub damage: i32,
    pub interval: f32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fall {
    /// Landing faster than this costs `damage`.
    pub speed: f32,
    pub damage: i32,
}

impl Hazards {
    /// What standing in `liquid` does at a depth of 0 to 3, if it does harm.
    pub fn burn(&self, liquid: Contents, depth: u8) -> Option<Burn> {
        let (_, burn) = [(Contents::LAVA, self.lava), (Contents::SLIME, self.slime)]
            .into_iter()
            .find(|(kind, _)| liquid.contains(*kind))?;
        Some(Burn { damage: burn.damage * i32::from(depth), ..burn })
    }
    pub fn fall_damage(&self, impact: f32) -> i32 {
        self.falls.iter().filter(|fall| impact > fall.speed).map(|fall| fall.damage).max().unwrap_or(0)
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PickupRules {
    /// Where a player's origin must be, relative to the item's.
    pub touch: Aabb,
    /// Seconds for which a dead player's weapon and power-ups stay.
    pub dropped_lifetime: f32,
    /// Power-ups first appear between these times.
    pub first_powerup: [f32; 2],
    /// Outside team deathmatch a weapon gives only what is missing to its amount, and at least one round.
    #[serde(default)]
    pub weapons_only_top_up: bool,
    /// A weapon is left lying, and cannot be taken by a player who has one.
    #[serde(default)]
    pub weapons_stay: bool,
    /// Replaces the respawn time of weapons in team deathmatch.
    pub team_weapon_respawn: f32,
}

impl PickupRules {
    #[inline]
    pub fn touches(&self, player: Vec3, item: Vec3) -> bool {
        self.touch.contains(player - item)
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PowerupRules {
    /// Times the damage dealt.
    pub quad: f32,
    /// Times the running speed and the rate of fire.
    pub haste: f32,
    /// Times the damage taken. A suit that lessens it also stops splash and falls.
    pub suit: f32,
    /// Health a second, up to full health and then up to twice that.
    pub regeneration: [i32; 2],
}

fn one() -> f32 {
    1.0
}
