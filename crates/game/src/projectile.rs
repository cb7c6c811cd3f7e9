//! What weapons launch: rockets, grenades, mines and creatures that hunt.

use serde::Deserialize;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Projectile {
    pub speed: f32,
    /// Each pellet's speed varies by this much either way.
    #[serde(default)]
    pub speed_spread: f32,
    #[serde(default)]
    pub gravity: f32,
    /// This is added to the Z of the aim direction.
    #[serde(default)]
    pub loft: f32,
    /// The projectile starts as if it had already flown for this many seconds.
    #[serde(default)]
    pub head_start: f32,
    /// The projectile explodes after this many seconds.
    pub fuse: f32,
    /// The projectile keeps this share of its speed off a wall. Without a share, it explodes there.
    pub bounce: Option<f32>,
    /// The explosion does this damage at its centre, falling to `edge_splash` at `radius`.
    #[serde(default)]
    pub splash: i32,
    #[serde(default)]
    pub edge_splash: i32,
    #[serde(default)]
    pub radius: f32,
    pub mine: Option<Mine>,
    pub hunter: Option<Hunter>,
    pub homing: Option<Homing>,
    pub smoke: Option<Smoke>,
    /// The projectile is thrown by hand. Bots keep it for the right moment, and go back to their gun.
    #[serde(default, rename = "thrown")]
    pub is_thrown: bool,
    /// The projectile explodes when shots have done this much damage to it.
    pub health: Option<i32>,
}

/// The cloud that a projectile leaves when its fuse runs out. Nobody can see through it.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Smoke {
    pub radius: f32,
    pub seconds: f32,
}

/// A projectile that turns towards an enemy ahead of it.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Homing {
    #[serde(rename = "sight")]
    pub sight_range: f32,
    /// This is in degrees a second.
    pub turn_rate: f32,
}

/// A projectile that stays where it comes to rest, until it is triggered.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mine {
    /// The mine can be triggered this many seconds after it sticks.
    #[serde(rename = "arming")]
    pub arming_seconds: f32,
    /// The mine explodes this many seconds after it is triggered.
    #[serde(rename = "delay")]
    pub delay_seconds: f32,
    #[serde(default, rename = "trip")]
    pub trigger: MineTrigger,
}

/// What triggers a mine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MineTrigger {
    /// An enemy comes within the radius of the explosion.
    #[default]
    #[serde(rename = "near")]
    Proximity,
    /// Anyone crosses the line straight out from the wall that the mine is on.
    Beam,
    /// The mine's owner uses a detonator.
    Remote,
}

/// A projectile that hops after enemies, and bites them for the weapon's damage.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hunter {
    /// The hunter notices enemies within this distance.
    #[serde(rename = "sight")]
    pub sight_range: f32,
    pub speed: f32,
    /// This many seconds pass between hops, unless the hunter bounces sooner.
    #[serde(rename = "interval")]
    pub hop_interval: f32,
    pub bite_interval: f32,
}
