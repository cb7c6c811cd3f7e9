//! Taking a teleporter on the search for an enemy, unless another job comes up.

use serde::{Deserialize, Serialize};

use super::job::{Job, limit_dodging};
use super::seek_and_destroy::SeekAndDestroy;
use super::{Blackboard, THINK_DELAY_SECONDS};
use crate::behaviours::engineer::UseTeleporter;
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::BotContext;

#[derive(Serialize, Deserialize)]
pub(super) struct Teleport(pub UseTeleporter);

impl Behaviour<Blackboard> for Teleport {
    fn name(&self) -> &'static str {
        UseTeleporter::NAME
    }

    fn think_delay(&self) -> f32 {
        THINK_DELAY_SECONDS
    }

    fn update(
        &mut self,
        bot: &mut BotContext<'_>,
        blackboard: &mut Blackboard,
    ) -> Transition<Blackboard> {
        let job = Job::begin_update(bot, blackboard);
        let Job::SeekAndDestroy = job else {
            return job.start();
        };
        limit_dodging(bot);
        self.0
            .update(bot, blackboard)
            .followed_by(SeekAndDestroy::default())
    }
}
