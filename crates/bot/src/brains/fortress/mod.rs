//! The bot of Team Fortress 2, which plays its class: medics heal, engineers build, and spies go
//! round the back.
//!
//! Each job is a behaviour in a file of its own. At every update it asks `job.rs` for the most
//! pressing job, and gives way if that is another.

mod attack;
mod build_nest;
mod destroy_sentry;
mod heal;
mod infiltrate;
mod job;
mod resupply;
mod seek_and_destroy;
mod teleport;

use crate::saving::{brain_behaviours, saved_types};
use fragmind_world::Vec3;
use serde::{Deserialize, Serialize};

use self::seek_and_destroy::SeekAndDestroy;
use super::{Brain, BrainKind};
use crate::behaviours::engineer::BuildSentry;
use crate::behaviours::stack::Stack;
use crate::context::BotContext;
use crate::objectives::Task;

const THINK_DELAY_SECONDS: f32 = 0.1;

/// What the jobs keep between them.
#[derive(Debug, Default, Serialize, Deserialize)]
struct Blackboard {
    /// An engineer goes back to its nest after a death.
    nest: Option<BuildSentry>,
    /// A medic or a spy is heading for this place.
    destination: Option<Vec3>,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Fortress {
    jobs: Stack<Blackboard>,
    blackboard: Blackboard,
    is_engineer: bool,
}

saved_types!(Fortress);
brain_behaviours!(
    Blackboard:
    attack::Attack,
    build_nest::BuildNest,
    destroy_sentry::DestroySentry,
    heal::Heal,
    infiltrate::Infiltrate,
    resupply::Resupply,
    SeekAndDestroy,
    teleport::Teleport,
);

impl Brain for Fortress {
    fn kind(&self) -> BrainKind {
        BrainKind::Fortress
    }

    /// An engineer defends with its buildings.
    fn handles(&self, task: Task) -> bool {
        self.is_engineer && task.is_guard_duty()
    }

    fn restart(&mut self, bot: &mut BotContext<'_>, reason: &'static str) {
        self.is_engineer = bot.wrench().is_some();
        self.jobs
            .restart(SeekAndDestroy::default(), reason, bot, &mut self.blackboard);
    }

    fn think(&mut self, bot: &mut BotContext<'_>) {
        self.jobs.update(bot, &mut self.blackboard);
    }

    fn behaviour_name(&self) -> &'static str {
        self.jobs.name()
    }

    fn behaviour_names(&self) -> Vec<&'static str> {
        self.jobs.names()
    }
}
