//! What a host tells its bots each tick. It may tell more than they could know: their senses sort that out.

use fragmind_game::{Buildings, ClassId, Inventory, ItemId, WeaponId};
use fragmind_movement::{Body, Machinery};
use fragmind_world::{BuildingKind, PlayerId, Team, Vec3};

/// The world at one moment.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    /// Seconds on the game's clock.
    pub time: f64,
    /// Seconds for which the commands will apply.
    pub dt: f32,
    /// Instant hits are tested against where their targets are this many seconds after `time`. It may be negative.
    pub shot_delay: f32,
    /// Missiles are launched this many seconds after `time`.
    pub launch_delay: f32,
    pub is_intermission: bool,
    /// The living.
    pub players: &'a [Player],
    /// Of all the players, by id.
    pub names: &'a [String],
    pub missiles: &'a [Missile],
    /// For each of the level's pickups, whether it is there.
    pub pickups: &'a [bool],
    pub dropped: &'a [Dropped],
    /// Red's and blue's.
    pub flags: [Flag; 2],
    /// Each keeps its index for the whole match.
    pub assets: &'a [Asset],
    pub buildings: &'a [Building],
    /// Red's and blue's.
    pub scores: [i32; 2],
    pub machinery: &'a Machinery,
    /// Since the last frame.
    pub sounds: &'a [Sound],
    /// Since the last frame. Everybody is told of these.
    pub kills: &'a [Kill],
}

impl<'a> Frame<'a> {
    /// A frame with nobody and nothing in it, for a host to fill in with what it has.
    pub fn empty(time: f64, dt: f32, machinery: &'a Machinery) -> Self {
        Self {
            time,
            dt,
            shot_delay: dt,
            launch_delay: dt,
            flags: Default::default(),
            is_intermission: false,
            players: &[],
            names: &[],
            missiles: &[],
            pickups: &[],
            dropped: &[],
            assets: &[],
            buildings: &[],
            scores: [0; 2],
            machinery,
            sounds: &[],
            kills: &[],
        }
    }
}

/// What anyone who looks at a player can tell.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Player {
    pub id: PlayerId,
    pub team: Option<Team>,
    pub origin: Vec3,
    pub velocity: Vec3,
    pub crouched: bool,
    pub on_ground: bool,
    pub weapon: Option<WeaponId>,
    pub has_quad: bool,
    pub is_bot: bool,
    /// Can be seen only from close by.
    pub is_invisible: bool,
    pub class: Option<ClassId>,
    /// The share of their health that is missing, which only teammates are shown.
    pub wounds: f32,
    pub guise: Guise,
}

/// A spy's cloak and disguise.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Guise {
    /// From 0, plain to see, to 1.
    pub cloak: f32,
    pub is_cloaking: bool,
    /// The share of the cloak's power that is left.
    pub charge: f32,
    /// As one of the enemy's team.
    pub disguise: Option<ClassId>,
    /// Seconds until that is complete.
    pub disguising: f32,
}

impl Guise {
    pub fn is_disguised(&self) -> bool {
        self.disguise.is_some() && self.disguising == 0.0
    }

    pub fn is_undercover(&self) -> bool {
        self.disguise.is_some() || self.is_cloaking
    }
}

/// A sentry, or one end of a teleporter.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Building {
    /// The same for as long as it stands.
    pub id: u32,
    pub kind: BuildingKind,
    pub team: Option<Team>,
    pub owner: Option<PlayerId>,
    /// Of a player who stood in its place.
    pub origin: Vec3,
    pub health: i32,
    /// From 0 to 2, with the metal that has gone towards the next.
    pub level: usize,
    pub metal: i32,
    /// It works once this is 1.
    pub progress: f32,
    /// Whom a sentry has locked on to.
    pub target: Option<PlayerId>,
    /// The exit of an entrance that is ready.
    pub leads_to: Option<Vec3>,
}

impl Building {
    /// One that has just been begun.
    pub fn new(id: u32, kind: BuildingKind, team: Option<Team>, origin: Vec3, health: i32) -> Self {
        Self {
            id,
            kind,
            team,
            owner: None,
            origin,
            health,
            level: 0,
            metal: 0,
            progress: 0.0,
            target: None,
            leads_to: None,
        }
    }

    pub(crate) fn needs_mending(&self, rules: &Buildings) -> bool {
        self.progress < 1.0 || self.health < rules.blueprint(self.kind).health[self.level.min(Buildings::LAST_LEVEL)]
    }

    pub(crate) fn has_use_for_metal(&self, rules: &Buildings) -> bool {
        self.needs_mending(rules) || self.level < Buildings::LAST_LEVEL
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Missile {
    /// The same for as long as it flies.
    pub id: u32,
    pub owner: Option<PlayerId>,
    pub weapon: WeaponId,
    pub origin: Vec3,
    pub velocity: Vec3,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Flag {
    /// Everybody is told this.
    pub state: FlagState,
    /// Of the flag or its carrier, if it is away from home and the host knows where.
    pub origin: Option<Vec3>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FlagState {
    #[default]
    Home,
    Carried,
    Dropped,
}

/// Something that a mode is played for. Everybody is told of these, but not where an enemy is carrying one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Asset {
    pub kind: AssetKind,
    /// Whose it is.
    pub team: Option<Team>,
    /// The level's site at which it belongs.
    pub site: usize,
    pub origin: Vec3,
    pub state: AssetState,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AssetKind {
    Scientist,
    Resource,
    Equipment,
    /// One of those that are taken by standing at them.
    Flag,
}

impl AssetKind {
    pub fn name(self) -> &'static str {
        ["scientist", "resource", "equipment", "flag"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AssetState {
    InPlace,
    Carried(PlayerId),
    Dropped,
    /// Delivered or broken, until it comes back.
    Gone,
}

/// An item that a player left behind.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dropped {
    /// The same for as long as it lies there.
    pub id: u32,
    pub item: ItemId,
    pub origin: Vec3,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sound {
    pub player: PlayerId,
    pub team: Option<Team>,
    pub origin: Vec3,
    pub kind: SoundKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SoundKind {
    /// A step, a jump, a landing, a splash or a teleporter.
    Movement,
    Shot(WeaponId),
    Pickup(ItemId),
    Pain,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kill {
    /// `None` for the world.
    pub killer: Option<PlayerId>,
    pub victim: PlayerId,
}

/// What a player knows of themself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Status {
    pub team: Option<Team>,
    pub body: Body,
    pub inventory: Inventory,
    /// The enemy's flag, or one of the assets.
    pub has_flag: bool,
    /// In hand, or on its way there.
    pub weapon: WeaponId,
    /// Seconds until it can fire.
    pub reload: f32,
    pub is_reloading: bool,
    /// Seconds for which it has been charging.
    pub charge: Option<f32>,
    /// Since the last frame.
    pub hurt: Option<Hurt>,
    /// To enemies since the last frame, as the game's hit sound tells.
    pub damage_dealt: i32,
    /// Where the player is whom this one has bumped into since the last frame.
    pub bumped: Option<Vec3>,
    pub guise: Guise,
}

impl Status {
    /// Of a player on no team, to whom nothing has happened.
    pub fn new(body: Body, inventory: Inventory, weapon: WeaponId) -> Self {
        Self {
            team: None,
            body,
            inventory,
            has_flag: false,
            weapon,
            reload: 0.0,
            is_reloading: false,
            charge: None,
            hurt: None,
            damage_dealt: 0,
            bumped: None,
            guise: Guise::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hurt {
    pub damage: i32,
    /// Towards where it came from, if another player dealt it.
    pub direction: Option<Vec3>,
}
