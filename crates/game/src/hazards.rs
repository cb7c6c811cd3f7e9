//! The damage that the level itself does: lava, slime, drowning and falls.

use fragmind_world::Contents;
use serde::Deserialize;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hazards {
    pub lava: Burn,
    pub slime: Burn,
    /// A player can stay under water for this many seconds.
    #[serde(rename = "breath")]
    pub breath_seconds: f32,
    pub falls: Vec<Fall>,
}

/// A liquid does `damage` for each level of depth, every `interval` seconds.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Burn {
    pub damage: i32,
    pub interval: f32,
}

/// Landing faster than `speed` does `damage`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fall {
    pub speed: f32,
    pub damage: i32,
}

impl Hazards {
    /// Returns the damage from standing in `liquid` at a depth of 0 to 3, if the liquid is harmful.
    pub fn liquid_damage(&self, liquid: Contents, depth: u8) -> Option<Burn> {
        let burn = if liquid.contains(Contents::LAVA) {
            self.lava
        } else if liquid.contains(Contents::SLIME) {
            self.slime
        } else {
            return None;
        };
        Some(Burn {
            damage: burn.damage * i32::from(depth),
            ..burn
        })
    }

    pub fn fall_damage(&self, impact_speed: f32) -> i32 {
        let exceeded = self.falls.iter().filter(|fall| impact_speed > fall.speed);
        exceeded.map(|fall| fall.damage).max().unwrap_or(0)
    }
}
