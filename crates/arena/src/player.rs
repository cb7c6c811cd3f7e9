use fragmind::native::{Command, Guise, Hurt, Inventory, Team, Vec3};
use fragmind_game::{ClassId, WeaponId};
use fragmind_world::PlayerId;

/// A player's figures for one match.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    /// Kills, less one for each teammate killed and each death that is nobody's kill, and what flags bring.
    pub score: i32,
    /// Of enemies.
    pub kills: u32,
    pub deaths: u32,
    /// By one's own weapon or by the world, even after a push.
    pub self_deaths: u32,
    pub pickups: u32,
    pub captures: u32,
    /// Points of health given to teammates.
    pub healing: u32,
    /// With somewhere to go, and within 32 units of one spot for 2 seconds or more.
    pub stuck_seconds: f32,
}

/// Everything about a player but the body.
#[derive(Clone, Debug, Default)]
pub struct Contestant {
    pub team: Option<Team>,
    /// From the next spawn on. The rules choose one unless it has been set.
    pub class: Option<ClassId>,
    /// Their id and tally stay, but they play no more.
    pub has_left: bool,
    pub tally: Tally,
    pub inventory: Inventory,
    /// Applied each tick until it is replaced.
    pub command: Command,
    /// These four are what a map's script has asked for. `home` is an index into the level's spawn points.
    pub(crate) home: Option<usize>,
    pub(crate) stays_dead: bool,
    pub(crate) keeps_buildings: bool,
    pub(crate) wished_name: Option<String>,
    pub(crate) life: Life,
    pub(crate) felt: Felt,
}

/// The clocks of one life, in game time unless they count down.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Life {
    /// In hand, or on its way there.
    pub weapon: WeaponId,
    /// Seconds until it can fire. It goes below 0 within a tick, which keeps the rate of fire exact.
    pub reload: f32,
    /// Seconds spent on reloading so far.
    pub loading: Option<f32>,
    /// What is being charged, and for how many seconds.
    pub charge: Option<(WeaponId, f32)>,
    /// Of the spawn, or of the death if the player is dead.
    pub since: f64,
    pub next_second: f64,
    pub next_burn: f64,
    pub breath_until: f64,
    pub drowning: i32,
    pub next_footstep: f64,
    pub next_cry: f64,
    pub taunts_until: f64,
    pub guise: Guise,
    /// Crush damage below a whole point.
    pub squeezed: f32,
    /// Who last knocked the player about, and when.
    pub pusher: Option<(PlayerId, f64)>,
}

/// What a player has felt during one tick.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Felt {
    pub hurt: Option<Hurt>,
    pub damage_dealt: i32,
    pub bumped: Option<Vec3>,
}
