//! The brains. Each decides where to go and whom to fight. Perception, aim and locomotion are the
//! same for all.
//!
//! A new brain is a folder here, a variant of [`BrainKind`] and a row in `table.rs`.

mod eliminator;
mod fortress;
mod grave;
#[warn(missing_docs)]
pub mod musketeer;
mod omicron;
mod table;
mod tactician;

use fragmind_world::Vec3;

pub use self::table::{BrainKind, UnknownWeapon};
use crate::Venue;
use crate::context::BotContext;
use crate::objectives::Task;
use crate::saving::Saved;

pub(crate) trait Brain: Saved + Send {
    fn kind(&self) -> BrainKind;

    /// Tells whether the brain does such a task in its own way, and so is not suspended for it.
    fn handles(&self, _task: Task) -> bool {
        false
    }

    /// Does what takes too long for a tick, before the bot plays.
    fn prepare(&mut self, _venue: &Venue) {}

    /// Starts afresh, as on spawning.
    fn restart(&mut self, bot: &mut BotContext<'_>, reason: &'static str);

    /// Runs in every tick in which nothing has suspended the brain.
    fn think(&mut self, bot: &mut BotContext<'_>);

    /// Returns the name of the behaviour that is running.
    fn behaviour_name(&self) -> &'static str;

    /// Lists the names of the suspended behaviours, and lastly of the one that is running.
    fn behaviour_names(&self) -> Vec<&'static str> {
        vec![self.behaviour_name()]
    }

    /// Lists the places where the brain thinks an unseen enemy may be.
    fn enemy_guesses(&self) -> Vec<Vec3> {
        Vec::new()
    }
}
