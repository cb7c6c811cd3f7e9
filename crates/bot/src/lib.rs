//! One bot. Each tick its data flows one way:
//!
//! ```text
//! frame -> perception -> memory -> brain -> intent -> locomotion and aim -> command
//! ```
//!
//! Only perception reads the host's [`Frame`]. A brain gets a context that has no way back to it,
//! so no brain can know what the bot has not seen or heard. [`BotController`] runs the steps.
//!
//! This crate is internal to fragmind and has no stable interface.

mod behaviours;
mod brains;
mod clock;
mod combat;
mod context;
mod controller;
#[warn(missing_docs)]
mod frame;
mod hand;
mod locomotion;
mod memory;
mod objectives;
mod perception;
mod place_names;
mod saving;
mod settings;
#[cfg(test)]
mod tests;
mod venue;

pub use behaviours::host_behaviour::{Controls, CustomBehaviour, HostTransition};
pub use behaviours::map_script::{Cue, Focus, ScriptDirectives, UnknownCue};
pub use behaviours::order::Order;
pub use behaviours::stack::Change;
pub use behaviours::voice_orders::Call;
pub use brains::{BrainKind, UnknownWeapon, musketeer};
pub use context::intent::Pace;
pub use controller::BotController;
pub use controller::debug_state::{ContactSnapshot, DebugState};
pub use controller::decision::Decision;
pub use controller::prefetching::PrefetchStage;
pub use controller::tick::{TickInput, TickPhase};
pub use frame::frame_index::FrameIndex;
pub use frame::{
    Building, Dropped, Frame, Guise, Hurt, Kill, Missile, Player, Sound, SoundKind, Status,
};
pub use memory::ChosenPlace;
pub use objectives::{Mission, Post, Role, SquadOrder, SquadTask, TeamOrders};
pub use settings::personality::Personality;
pub use settings::personality_error::{PersonalityError, PersonalityFileError};
pub use settings::tuning::{Tuning, Voices};
pub use settings::weapon_preferences::{WeaponTweak, WeaponTweakError};
pub use venue::Venue;
