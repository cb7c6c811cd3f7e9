//! fragmind's bots in Bevy: components in, commands out.
//!
//! Add the [`FragmindPlugin`] and insert a [`Fragmind`] resource. An entity with a [`Bot`] or a
//! [`Person`] is then a player: keep its [`State`] current before the [`Think`] set, and read a
//! bot's [`Command`] after it. Entities with an [`Item`], a [`Barrier`], an [`Objective`], a
//! [`Link`], a [`Volume`], a [`Concealment`] or [`Geometry`] are followed as they appear, change and
//! vanish.
#![deny(missing_docs)]

mod saving;
mod sync;

use bevy_app::{App, FixedUpdate, Plugin};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
pub use fragmind;
use fragmind::{Bots, LinkId, PlayerId, Vec3, Venue, WeaponId};

const BEVY_FIXED_STEP_SECONDS: f32 = 1.0 / 64.0;

/// Runs the bots, for as long as there is a [`Fragmind`] resource.
pub struct FragmindPlugin {
    schedule: InternedScheduleLabel,
}

impl FragmindPlugin {
    /// Runs the bots in this schedule, in place of `FixedUpdate`.
    pub fn in_schedule(schedule: impl ScheduleLabel) -> Self {
        Self {
            schedule: schedule.intern(),
        }
    }
}

impl Default for FragmindPlugin {
    fn default() -> Self {
        Self::in_schedule(FixedUpdate)
    }
}

impl Plugin for FragmindPlugin {
    fn build(&self, app: &mut App) {
        let systems = (
            sync::update_players,
            sync::update_table::<Item>,
            sync::update_table::<Barrier>,
            sync::update_table::<Objective>,
            sync::update_table::<Link>,
            sync::update_table::<Volume>,
            sync::update_table::<Concealment>,
            sync::update_geometry,
            sync::pass_on_reports,
            sync::remove_despawned,
            sync::think,
            sync::write_commands,
        );
        app.add_message::<Report>().add_message::<Notice>();
        app.add_systems(
            self.schedule,
            systems
                .chain()
                .in_set(Think)
                .run_if(resource_exists::<Fragmind>),
        );
    }
}

/// The systems in this set read the components and write the commands.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Think;

/// The bots of the match. Replace it to change the level: every entity is then taken in afresh.
#[derive(Resource)]
pub struct Fragmind {
    bots: std::sync::Mutex<Bots>,
    /// This many seconds pass from one run of the schedule to the next. It starts as Bevy's own
    /// fixed time step, 1/64.
    pub time_step: f32,
    handles: sync::Handles,
}

impl Fragmind {
    /// Starts a match. Each item of a map file becomes an entity in the first tick.
    pub fn new(venue: &Venue, seed: u64) -> Self {
        Self {
            bots: Bots::new(venue, seed).into(),
            time_step: BEVY_FIXED_STEP_SECONDS,
            handles: sync::Handles::default(),
        }
    }

    /// Returns the library's own [`Bots`], for orders, behaviours, the console, reasons and debug
    /// drawing.
    pub fn bots(&mut self) -> &mut Bots {
        self.bots
            .get_mut()
            .unwrap_or_else(std::sync::PoisonError::into_inner)
    }

    /// Returns an entity's player, from the first tick after it has got a [`Bot`] or a [`Person`].
    pub fn player(&self, entity: Entity) -> Option<PlayerId> {
        self.handles.players.get(&entity).copied()
    }

    /// Returns a player's entity.
    pub fn entity(&self, player: PlayerId) -> Option<Entity> {
        self.handles
            .players
            .iter()
            .find(|&(_, &id)| id == player)
            .map(|(&entity, _)| entity)
    }

    /// Returns the entity of the [`Link`] that a command names.
    pub fn link_entity(&self, link: LinkId) -> Option<Entity> {
        self.handles
            .links
            .iter()
            .find(|&(_, &id)| id == link)
            .map(|(&entity, _)| entity)
    }
}

/// Makes an entity a bot. Only a change of its team is followed. The console spawns and despawns
/// these too.
#[derive(Component, Clone, Debug, Default)]
#[require(State, Command)]
pub struct Bot(pub fragmind::BotOptions);

/// Makes an entity a player whom bots see and fight.
#[derive(Component, Clone, Debug, Default)]
#[require(State)]
pub struct Person {
    /// Bots' chat and the viewer use this name.
    pub name: String,
    /// The player's team, or `None` in a free-for-all.
    pub team: Option<fragmind::Team>,
}

macro_rules! wrappers {
    ($($(#[$meta:meta])* $name:ident($inner:ty);)*) => {$(
        $(#[$meta])*
        #[derive(Component, Clone, Copy, Debug, PartialEq)]
        pub struct $name(pub $inner);

        impl std::ops::Deref for $name {
            type Target = $inner;

            fn deref(&self) -> &$inner {
                &self.0
            }
        }

        impl std::ops::DerefMut for $name {
            fn deref_mut(&mut self) -> &mut $inner {
                &mut self.0
            }
        }
    )*};
}

wrappers! {
    /// Says how a player is now. By default they are dead.
    #[derive(Default)]
    State(fragmind::PlayerState);
    /// Says what a bot does until the next tick.
    #[derive(Default)]
    Command(fragmind::Command);
    /// Makes an entity something that players pick up.
    Item(fragmind::Item);
    /// Makes an entity a door or a blocker.
    Barrier(fragmind::Barrier);
    /// Makes an entity a zone, a flag, a bomb or a bomb site that teams play for.
    Objective(fragmind::Objective);
    /// Makes an entity a ladder, a lift or the like. [`Fragmind::link_entity`] finds it from a
    /// command.
    Link(fragmind::Link);
    /// Makes an entity a space that bots go round, or keep out of.
    Volume(fragmind::Volume);
    /// Makes an entity smoke or foliage.
    Concealment(fragmind::Concealment);
}

/// Makes an entity a piece of the level, such as a streamed tile or a wall that can be destroyed.
/// Its triangles are in world space.
#[derive(Component, Clone, Debug, PartialEq)]
pub struct Geometry(pub fragmind::Geometry);

/// On an entity with a [`Bot`], this has its [`State`] moved by fragmind's own physics.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct BuiltInMovement;

/// Something that has happened, for the bots to see or hear.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Report {
    /// A player has fired a weapon.
    Shot(Entity, WeaponId),
    /// A player has been hurt.
    Damage {
        /// The player who has been hurt.
        victim: Entity,
        /// The player who has hurt them, or `None` for the world.
        attacker: Option<Entity>,
        /// The points of health and armour that they have lost.
        damage: i32,
    },
    /// A player has taken an [`Item`], which you also despawn or set not to be present.
    Pickup(Entity, Entity),
    /// A projectile is in flight. Send it in each tick.
    Projectile {
        /// The projectile's own entity.
        entity: Entity,
        /// The player who has fired it.
        owner: Option<Entity>,
        /// The weapon that has fired it.
        weapon: WeaponId,
        /// The position of its middle.
        position: Vec3,
        /// Its velocity, in units a second.
        velocity: Vec3,
    },
    /// There has been a sound of the game's own, such as breaking glass.
    Sound {
        /// The sound has come from here.
        position: Vec3,
        /// A person would hear it from this far.
        range: f32,
        /// This player has made it. Their teammates pay no attention.
        source: Option<Entity>,
    },
    /// A round starts. The bots stand still for this many seconds, and then make new plans.
    RoundStarted(f32),
    /// The round ends, or a planted bomb goes off, in this many seconds. With `None` there is no clock.
    TimeLeft(Option<f32>),
}

/// Something for the game to show.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Notice {
    /// A bot has chatted, or has called out to its team.
    Said(Entity, String),
    /// The console has answered a script that had to wait.
    Printed(String),
    /// A component or a report has been refused, as for a position that is not a number, or the
    /// navigation could not take in a change. The bots play on.
    Refused(Option<Entity>, fragmind::Error),
}
