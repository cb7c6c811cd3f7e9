use serde::Deserialize;

use crate::Mode;

/// An index into [`Game::weapons`](crate::Game::weapons).
pub type WeaponId = usize;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ammo {
    pub name: String,
    pub limit: i32,
    /// Rounds held on spawning.
    #[serde(default)]
    pub start: i32,
    /// Replaces `start` in team deathmatch.
    pub team_start: Option<i32>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    pub name: String,
    /// What the game's servers call it.
    pub number: Option<u8>,
    /// Held on spawning.
    #[serde(default)]
    pub start: bool,
    /// The name of its ammunition. Without one it never runs out.
    #[serde(rename = "ammo")]
    pub(crate) ammo_name: Option<String>,
    /// An index into [`Game::ammo`](crate::Game::ammo).
    #[serde(skip)]
    pub ammo: Option<usize>,
    #[serde(default = "one")]
    pub ammo_per_shot: i32,
    /// For each pellet that hits.
    pub damage: i32,
    /// Replaces `damage` in team deathmatch.
    pub team_damage: Option<i32>,
    #[serde(default = "one")]
    pub pellets: u32,
    pub refire: f32,
    /// The furthest a pellet strays, in degrees.
    #[serde(default)]
    pub spread: f32,
    /// The share of that by which it strays up and down.
    #[serde(default = "one")]
    pub spread_height: f32,
    /// Fired under water, it bursts instead, with this much damage for each round held.
    pub discharge: Option<i32>,
    /// Of an instant hit.
    #[serde(default = "unlimited")]
    pub range: f32,
    /// How many players one shot can hit.
    #[serde(default = "one")]
    pub pierces: u32,
    /// Fires only when it touches someone.
    #[serde(default)]
    pub melee: bool,
    /// Without one, the weapon hits at once.
    pub projectile: Option<Projectile>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Projectile {
    pub speed: f32,
    /// Each pellet's speed varies by this much either way.
    #[serde(default)]
    pub speed_spread: f32,
    #[serde(default)]
    pub gravity: f32,
    /// Added to the Z of the aim.
    #[serde(default)]
    pub loft: f32,
    /// Seconds of flight that it has behind it on leaving.
    #[serde(default)]
    pub head_start: f32,
    /// It bursts after this many seconds.
    pub fuse: f32,
    /// The share of its speed that it keeps off a wall. Without one, it bursts there.
    pub bounce: Option<f32>,
    /// Damage at the centre of the burst, falling to `edge_splash` at `radius`.
    #[serde(default)]
    pub splash: i32,
    #[serde(default)]
    pub edge_splash: i32,
    #[serde(default)]
    pub radius: f32,
    /// Sticks where it lands and waits for an enemy to come within `radius`.
    pub mine: Option<Mine>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mine {
    /// Seconds from sticking until it can be tripped.
    pub arming: f32,
    /// Seconds from tripping to the burst.
    pub delay: f32,
}

impl Weapon {
    pub fn damage_in(&self, mode: Mode) -> i32 {
        self.team_damage.filter(|_| mode == Mode::Team).unwrap_or(self.damage)
    }

    pub fn splash_radius(&self) -> f32 {
        self.projectile.as_ref().map_or(0.0, |projectile| projectile.radius)
    }
}

fn one<T: From<u8>>() -> T {
    1.into()
}

fn unlimited() -> f32 {
    131_072.0
}
