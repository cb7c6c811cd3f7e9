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
    /// A round comes back by itself in this many seconds.
    pub regrowth: Option<f32>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    /// A secondary fire without one has its weapon's.
    #[serde(default)]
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
    /// Does not fire under water.
    #[serde(default)]
    pub dry_only: bool,
    /// Sets off its owner's remote mines.
    #[serde(default)]
    pub detonates: bool,
    /// Its blow takes an objective that cannot be picked up by a touch.
    #[serde(default)]
    pub captures: bool,
    /// Health that each shot gives to the teammate who is nearest to the sights, up to one and a half times their full.
    #[serde(default)]
    pub heals: i32,
    /// Whoever holds it can build, and it mends and upgrades their team's buildings.
    #[serde(default)]
    pub repairs: bool,
    /// Kills from behind.
    #[serde(default)]
    pub backstabs: bool,
    /// Rounds between reloads. A secondary fire with the same ammunition shares it.
    pub clip: Option<u8>,
    /// Seconds to fill the clip, or with `reloads_singly` to add one round.
    #[serde(default)]
    pub reload: f32,
    #[serde(default)]
    pub reloads_singly: bool,
    /// It fires when the trigger is let go.
    pub charge: Option<Charge>,
    /// Replace `spread` down the sights, and at a run.
    pub aimed_spread: Option<f32>,
    pub moving_spread: Option<f32>,
    /// The share of the spread that is left when crouching.
    #[serde(default = "one")]
    pub crouched_spread: f32,
    /// An instant hit has its whole damage up to the first distance, and half of it from the second on.
    pub falloff: Option<[f32; 2]>,
    /// Without one, the weapon hits at once.
    pub projectile: Option<Projectile>,
    #[serde(rename = "secondary")]
    pub(crate) secondary_entry: Option<Box<Self>>,
    /// The entry for its secondary fire, or for the weapon whose secondary fire it is.
    #[serde(skip)]
    pub secondary: Option<WeaponId>,
    #[serde(skip)]
    pub primary: Option<WeaponId>,
}

/// What a shot grows to, and takes, in `seconds`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Charge {
    pub seconds: f32,
    pub damage: i32,
    pub ammo: i32,
}

#[derive(Clone, Debug, Default, Deserialize)]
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
    /// Stays where it comes to rest, until it is tripped.
    pub mine: Option<Mine>,
    pub hunter: Option<Hunter>,
    /// It bursts when shots have done this much damage to it.
    pub health: Option<i32>,
}

/// It hops after enemies, and bites them with the weapon's damage.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hunter {
    pub sight: f32,
    pub speed: f32,
    /// Seconds between hops, unless it bounces sooner.
    pub interval: f32,
    pub bite_interval: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Trip {
    /// An enemy within the burst's radius.
    #[default]
    Near,
    /// Anyone on the line straight out from the wall that it is on.
    Beam,
    /// Its owner's detonator.
    Remote,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mine {
    /// Seconds from sticking until it can be tripped.
    pub arming: f32,
    /// Seconds from tripping to the burst.
    pub delay: f32,
    #[serde(default)]
    pub trip: Trip,
}

impl Weapon {
    /// As a game file gives it that says no more.
    pub fn plain(name: &str, damage: i32, refire: f32) -> Self {
        let (name, range) = (name.to_owned(), unlimited());
        Self {
            name,
            damage,
            refire,
            range,
            ammo_per_shot: 1,
            pellets: 1,
            spread_height: 1.0,
            pierces: 1,
            crouched_spread: 1.0,
            ..Self::default()
        }
    }
    pub fn damage_in(&self, mode: Mode) -> i32 {
        self.team_damage.filter(|_| mode == Mode::Team).unwrap_or(self.damage)
    }

    /// The damage of a shot that has been charged for `seconds` with `held` rounds at hand, and the rounds that it takes.
    pub fn charged(&self, mode: Mode, seconds: f32, held: i32) -> (i32, i32) {
        let plain = (self.damage_in(mode), self.ammo_per_shot);
        self.charge.map_or(plain, |charge| {
            let share = (seconds / charge.seconds.max(1e-3)).min(held as f32 / charge.ammo.max(1) as f32).min(1.0);
            let grown = |from: i32, to: i32| from + ((to - from) as f32 * share) as i32;
            (grown(plain.0, charge.damage), grown(plain.1, charge.ammo).min(held))
        })
    }

    /// `pace` is the share of the running speed at which its owner moves.
    pub fn spread_when(&self, is_aimed: bool, is_crouched: bool, pace: f32) -> f32 {
        let still = self.aimed_spread.filter(|_| is_aimed).unwrap_or(self.spread);
        let spread = still + self.moving_spread.map_or(0.0, |moving| (moving - still) * pace.min(1.0));
        spread * if is_crouched { self.crouched_spread } else { 1.0 }
    }

    /// The share of its damage that an instant hit has left at `distance`.
    pub fn power_at(&self, distance: f32) -> f32 {
        self.falloff.map_or(1.0, |[near, far]| 1.0 - 0.5 * ((distance - near) / (far - near).max(1.0)).clamp(0.0, 1.0))
    }

    /// It reaches no further than an arm and a blade.
    pub fn is_hand_to_hand(&self) -> bool {
        self.range <= 128.0
    }

    /// Whether shots can destroy what it fires.
    pub fn can_be_shot(&self) -> bool {
        self.projectile.as_ref().is_some_and(|projectile| projectile.health.is_some())
    }

    pub fn mine(&self) -> Option<Mine> {
        self.projectile.as_ref()?.mine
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
