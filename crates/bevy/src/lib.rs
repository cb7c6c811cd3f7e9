//! fragmind's bots in Bevy: components in, commands out.
//!
//! Add the [`FragmindPlugin`] and insert a [`Fragmind`] resource. An entity with a [`Bot`] or a [`Person`] is then a
//! player: keep its [`State`] current before the [`Think`] set, and read a bot's [`Command`] after it. Entities with an
//! [`Item`], a [`Barrier`] or an [`Objective`] are followed as they appear, change and vanish.
#![deny(missing_docs)]

mod sync;

use bevy_app::{App, FixedUpdate, Plugin};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
pub use fragmind;
use fragmind::{Bots, PlayerId, Vec3, Venue, WeaponId};

/// Runs the bots, for as long as there is a [`Fragmind`] resource.
pub struct FragmindPlugin {
    schedule: InternedScheduleLabel,
}

impl FragmindPlugin {
    /// In place of `FixedUpdate`.
    pub fn in_schedule(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern() }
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
            sync::players,
            sync::things::<Item>,
            sync::things::<Barrier>,
            sync::things::<Objective>,
            sync::reports,
            sync::think,
        );
        app.add_message::<Report>().add_message::<Notice>();
        app.add_systems(self.schedule, systems.chain().in_set(Think).run_if(resource_exists::<Fragmind>));
    }
}

/// Where the components are read and the commands written.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Think;

/// The bots of the match. Replace it to change the level: every entity is then taken in afresh.
#[derive(Resource)]
pub struct Fragmind {
    bots: std::sync::Mutex<Bots>,
    /// The seconds from one run of the schedule to the next. It starts as Bevy's fixed time step, 1/64.
    pub time_step: f32,
    handles: sync::Handles,
}

impl Fragmind {
    /// Each item of a map file becomes an entity.
    pub fn new(venue: &Venue, seed: u64) -> Self {
        Self { bots: Bots::new(venue, seed).into(), time_step: 1.0 / 64.0, handles: sync::Handles::default() }
    }

    /// For orders, behaviours, the console, reasons and debug drawing.
    pub fn bots(&mut self) -> &mut Bots {
        self.bots.get_mut().unwrap_or_else(std::sync::PoisonError::into_inner)
    }

    /// Of an entity that has been taken in.
    pub fn player(&self, entity: Entity) -> Option<PlayerId> {
        self.handles.players.get(&entity).copied()
    }

    /// The reverse of [`Self::player`].
    pub fn entity(&self, player: PlayerId) -> Option<Entity> {
        self.handles.players.iter().find(|&(_, &own)| own == player).map(|(&entity, _)| entity)
    }
}

/// Makes an entity a bot. Only a change of its team is followed. The console spawns and despawns these too.
#[derive(Component, Clone, Debug, Default)]
#[require(State, Command)]
pub struct Bot(pub fragmind::BotOptions);

/// Makes an entity a player whom bots see and fight.
#[derive(Component, Clone, Debug, Default)]
#[require(State)]
pub struct Person {
    /// For chat and the viewer.
    pub name: String,
    /// None in a free-for-all.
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
    /// How a player is now. By default they are dead.
    #[derive(Default)]
    State(fragmind::PlayerState);
    /// What a bot does until the next tick.
    #[derive(Default)]
    Command(fragmind::Command);
    /// Something to pick up.
    Item(fragmind::Item);
    /// A door or a blocker.
    Barrier(fragmind::Barrier);
    /// A zone or a flag.
    Objective(fragmind::Objective);
}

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
        /// Who.
        victim: Entity,
        /// None for the world.
        attacker: Option<Entity>,
        /// Points of health and armour.
        damage: i32,
    },
    /// A player has taken an [`Item`], which you also despawn or set not to be present.
    Pickup(Entity, Entity),
    /// A projectile is in flight. Send it in each tick.
    Projectile {
        /// Itself.
        entity: Entity,
        /// Who fired it.
        owner: Option<Entity>,
        /// From what.
        weapon: WeaponId,
        /// Of its middle.
        position: Vec3,
        /// In units a second.
        velocity: Vec3,
    },
}

/// Something for the game to show.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Notice {
    /// A bot's chat, or a call to its team.
    Said(Entity, String),
    /// The console's answer to a script that has waited.
    Printed(String),
    /// A component or a report has been refused, as for a position that is not a number. The other bots play on.
    Refused(Option<Entity>, fragmind::Error),
}
