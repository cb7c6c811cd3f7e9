//! What a host tells its bots each tick. It may tell more than they could know: their senses sort that out.

#[allow(missing_docs, reason = "hosts never see it")]
pub(crate) mod frame_index;

use fragmind_game::{Buildings, ClassId, Inventory, ItemId, WeaponId};
use fragmind_movement::{Body, Machinery};
use fragmind_world::{BuildingKind, Objective, PlayerId, Team, Vec3};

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
    /// The match is over, and nobody moves.
    pub is_intermission: bool,
    /// The living.
    pub players: &'a [Player],
    /// Of all the players, by id.
    pub names: &'a [String],
    /// In flight, or lying in wait.
    pub missiles: &'a [Missile],
    /// For each of the level's pickups, whether it is there.
    pub pickups: &'a [bool],
    /// The items that are no pickups of the level's.
    pub dropped: &'a [Dropped],
    /// Everything that the teams play for.
    pub objectives: &'a [Objective],
    /// Of both teams.
    pub buildings: &'a [Building],
    /// The teams' scores, in the order of [`Team::ALL`]. Any that is left out counts as 0.
    pub scores: &'a [i32],
    /// The level's doors, lifts and triggers.
    pub machinery: &'a Machinery,
    /// Since the last frame.
    pub sounds: &'a [Sound],
    /// Since the last frame. Everybody is told of these.
    pub kills: &'a [Kill],
    /// Leaves room for more fields: a literal ends in `..`.
    #[doc(hidden)]
    pub _more: (),
}

impl<'a> Frame<'a> {
    /// A frame with nobody and nothing in it, for a host to fill in with what it has.
    pub fn empty(time: f64, dt: f32, machinery: &'a Machinery) -> Self {
        Self {
            time,
            dt,
            shot_delay: dt,
            launch_delay: dt,
            is_intermission: false,
            players: &[],
            names: &[],
            missiles: &[],
            pickups: &[],
            dropped: &[],
            objectives: &[],
            buildings: &[],
            scores: &[],
            machinery,
            sounds: &[],
            kills: &[],
            _more: (),
        }
    }
}

/// What anyone who looks at a player can tell.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Player {
    /// Their slot.
    pub id: PlayerId,
    /// Without one they are everybody's enemy.
    pub team: Option<Team>,
    /// Of their box.
    pub origin: Vec3,
    /// In units a second.
    pub velocity: Vec3,
    /// They have the lower box.
    pub crouched: bool,
    /// They are not falling.
    pub on_ground: bool,
    /// In hand, if that can be told.
    pub weapon: Option<WeaponId>,
    /// They glow with more damage.
    pub has_quad: bool,
    /// Anyone's bot, for the settings that tell bots from people.
    pub is_bot: bool,
    /// Can be seen only from close by.
    pub is_invisible: bool,
    /// In a game that has them.
    pub class: Option<ClassId>,
    /// The share of their health that is missing, which only teammates are shown.
    pub wounds: f32,
    /// The default for anyone but a spy.
    pub guise: Guise,
    /// Leaves room for more fields: a literal ends in `..`.
    #[doc(hidden)]
    pub _more: (),
}

/// A spy's cloak and disguise.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Guise {
    /// From 0, plain to see, to 1.
    pub cloak: f32,
    /// The cloak is switched on.
    pub is_cloaking: bool,
    /// The share of the cloak's power that is left.
    pub charge: f32,
    /// As one of the enemy's team.
    pub disguise: Option<ClassId>,
    /// Seconds until that is complete.
    pub disguising: f32,
}

#[doc(hidden)]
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
    /// What it is.
    pub kind: BuildingKind,
    /// Whose side it is on.
    pub team: Option<Team>,
    /// The engineer, unless it is the map's.
    pub owner: Option<PlayerId>,
    /// Of a player who stood in its place.
    pub origin: Vec3,
    /// In points.
    pub health: i32,
    /// From 0 to 2, with the metal that has gone towards the next.
    pub level: usize,
    /// Towards the next level.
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

/// A projectile, a mine or the like.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Missile {
    /// The same for as long as it flies.
    pub id: u32,
    /// Who fired it, if that is known.
    pub owner: Option<PlayerId>,
    /// That it is from.
    pub weapon: WeaponId,
    /// Of its middle.
    pub origin: Vec3,
    /// In units a second.
    pub velocity: Vec3,
}

/// An item that a player left behind.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dropped {
    /// The same for as long as it lies there.
    pub id: u32,
    /// Its number in the game.
    pub item: ItemId,
    /// Of its middle.
    pub origin: Vec3,
}

/// A noise that a player has made. A bot learns only roughly where, and not whose it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sound {
    /// Their slot.
    pub player: PlayerId,
    /// Theirs.
    pub team: Option<Team>,
    /// Where they were.
    pub origin: Vec3,
    /// What it was.
    pub kind: SoundKind,
}

/// What a sound tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SoundKind {
    /// A step, a jump, a landing, a splash or a teleporter.
    Movement,
    /// Of this weapon.
    Shot(WeaponId),
    /// Of this item.
    Pickup(ItemId),
    /// A cry.
    Pain,
}

/// A death.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kill {
    /// `None` for the world.
    pub killer: Option<PlayerId>,
    /// Their slot.
    pub victim: PlayerId,
}

/// What a player knows of themself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Status {
    /// Without one they are everybody's enemy.
    pub team: Option<Team>,
    /// Where they are, and how they move.
    pub body: Body,
    /// What they have.
    pub inventory: Inventory,
    /// They carry an objective.
    pub has_flag: bool,
    /// In hand, or on its way there.
    pub weapon: WeaponId,
    /// Seconds until it can fire.
    pub reload: f32,
    /// They are filling the clip.
    pub is_reloading: bool,
    /// Seconds for which it has been charging.
    pub charge: Option<f32>,
    /// Since the last frame.
    pub hurt: Option<Hurt>,
    /// To enemies since the last frame, as the game's hit sound tells.
    pub damage_dealt: i32,
    /// Where the player is whom this one has bumped into since the last frame.
    pub bumped: Option<Vec3>,
    /// The default for anyone but a spy.
    pub guise: Guise,
    /// Leaves room for more fields: a literal ends in `..`.
    #[doc(hidden)]
    pub _more: (),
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
            _more: (),
        }
    }
}

/// Damage that a player has taken.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hurt {
    /// In points.
    pub damage: i32,
    /// Towards where it came from, if another player dealt it.
    pub direction: Option<Vec3>,
}
