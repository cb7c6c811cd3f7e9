//! Player classes, for games that have several kinds of player.

use serde::Deserialize;

use crate::WeaponId;

/// An index into [`Game::classes`](crate::Game::classes).
pub type ClassId = u8;

#[derive(Clone, Debug)]
pub struct Class {
    pub name: String,
    pub aliases: Vec<String>,
    pub health: i32,
    pub speed: f32,
    /// A map's bot generator sets this bit to make its bots ignore the class.
    pub ignore_flag: u32,
    /// A class that has this can cloak and disguise itself.
    pub stealth: Option<Stealth>,
    /// The class spawns with these, besides the weapons that everyone starts with.
    pub weapons: Vec<WeaponId>,
}

impl Class {
    pub(crate) fn is_called(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
            || self
                .aliases
                .iter()
                .any(|alias| alias.eq_ignore_ascii_case(name))
    }
}

/// How a class cloaks and disguises itself.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stealth {
    pub fade: CloakFade,
    pub charge: CloakCharge,
    /// Putting on a disguise takes this many seconds.
    #[serde(rename = "disguising")]
    pub disguise_seconds: f32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(from = "[f32; 2]")]
pub struct CloakFade {
    pub vanish_seconds: f32,
    /// The player cannot attack until they are wholly visible again.
    pub appear_seconds: f32,
}

impl From<[f32; 2]> for CloakFade {
    fn from([vanish_seconds, appear_seconds]: [f32; 2]) -> Self {
        Self {
            vanish_seconds,
            appear_seconds,
        }
    }
}

/// How long the cloak's charge takes to go from full to empty, and back.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(from = "[f32; 2]")]
pub struct CloakCharge {
    pub drain_seconds: f32,
    pub refill_seconds: f32,
}

impl From<[f32; 2]> for CloakCharge {
    fn from([drain_seconds, refill_seconds]: [f32; 2]) -> Self {
        Self {
            drain_seconds,
            refill_seconds,
        }
    }
}
