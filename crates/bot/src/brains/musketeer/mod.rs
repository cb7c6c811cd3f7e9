//! The infantry of Battle Grounds. A soldier is run by one [`Thinker`] at a time, which hands over
//! to another when the [`Scan`] of its surroundings calls for that. A host can add thinkers of its
//! own.

mod adapter;
mod difficulty;
mod flag;
mod handover;
mod long_range;
mod march;
mod medium_range;
mod melee;
mod point_blank;
mod ranges;
mod reload;
mod retreat;
mod scan;
mod soldier;
mod thinker;
mod waypoint;

use serde::{Deserialize, Serialize};

use self::adapter::ThinkerBehaviour;
pub(super) use self::difficulty::Difficulty;
pub use self::flag::Flag;
pub use self::long_range::LongRange;
pub use self::medium_range::MediumRange;
pub use self::melee::Melee;
pub use self::point_blank::PointBlank;
pub use self::reload::Reload;
pub use self::retreat::Retreat;
pub use self::scan::{Scan, Seen};
use self::soldier::Blackboard;
pub use self::soldier::Soldier;
pub use self::thinker::{Handover, Thinker};
pub use self::waypoint::Waypoint;
use super::{Brain, BrainKind};
use crate::behaviours::stack::Stack;
use crate::context::BotContext;
use crate::objectives::Task;
use crate::saving::{brain_behaviours, saved_types};

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Musketeer {
    thinkers: Stack<Blackboard>,
    blackboard: Blackboard,
}

saved_types!(Musketeer);
brain_behaviours!(
    Blackboard:
    ThinkerBehaviour,
);

impl Brain for Musketeer {
    fn kind(&self) -> BrainKind {
        BrainKind::Musketeer
    }

    fn handles(&self, task: Task) -> bool {
        task.is_about_held_point()
    }

    fn restart(&mut self, bot: &mut BotContext<'_>, reason: &'static str) {
        self.blackboard = Blackboard::default();
        self.thinkers.restart(
            ThinkerBehaviour(&Waypoint),
            reason,
            bot,
            &mut self.blackboard,
        );
    }

    fn think(&mut self, bot: &mut BotContext<'_>) {
        self.thinkers.update(bot, &mut self.blackboard);
    }

    fn behaviour_name(&self) -> &'static str {
        self.thinkers.name()
    }

    fn behaviour_names(&self) -> Vec<&'static str> {
        self.thinkers.names()
    }
}
