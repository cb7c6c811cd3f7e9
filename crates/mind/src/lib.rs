//! One bot. Each tick its data flows one way:
//!
//! ```text
//! host facts -> senses -> memory -> brain -> intent -> footwork and aim -> command
//! ```
//!
//! Only the senses read the host's [`Frame`]. A brain gets a [`Bot`], which has no way back to it, so no brain can
//! know what the bot has not seen or heard. This crate is internal to fragmind and has no stable interface.

mod aim;
mod armoury;
mod behaviour;
mod bot;
mod brains;

mod custom;
mod drill;
#[warn(missing_docs)]
mod facts;
#[cfg(test)]
mod fair_play;
mod footwork;
mod gunnery;
mod habit;
mod hands;
mod insight;
mod known_objectives;
mod memory;
mod mind;
mod objectives;
mod order;
mod personality;
mod rambling;
#[cfg(test)]
mod rehearsal;
mod restlessness;
mod rivalry;
mod rocket_jump;
mod script;
mod senses;
mod survey;
mod tuning;
mod venue;
mod wants;
mod works;

pub use behaviour::{Change, Transition};
pub use brains::{BrainKind, musketeer};
pub use custom::{Controls, Custom};
pub use drill::Call;
pub use facts::{Building, Dropped, Frame, Guise, Hurt, Kill, Missile, Player, Sound, SoundKind, Status};
pub use habit::Tweak;
pub use insight::{Belief, Insight};
pub use mind::{Decision, Mind};
pub use objectives::{Mission, Role};
pub use order::Order;
pub use personality::Personality;
pub use script::{Cue, Directions, Focus};
pub use survey::Survey;
pub use tuning::{Tuning, Voices};
pub use venue::Venue;
