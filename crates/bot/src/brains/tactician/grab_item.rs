//! Picking up a nearby item in the middle of a fight.

use super::fight::Fight;
use super::situation::Situation;
use super::{Blackboard, THINK_DELAY_SECONDS};
use crate::behaviours::item_value::Errand;
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::Bot;

const MIN_ITEM_WEIGHT: f32 = 20.0;
/// The errand may take this much longer than a straight run.
const SLACK_SECONDS: f32 = 0.5;

pub(super) struct GrabItem(Errand);

impl Behaviour<Blackboard> for GrabItem {
    fn name(&self) -> &'static str {
        "grab item"
    }

    fn think_delay(&self) -> f32 {
        THINK_DELAY_SECONDS
    }

    fn update(&mut self, bot: &mut Bot<'_>, blackboard: &mut Blackboard) -> Transition<Blackboard> {
        let situation = Situation::assess(bot, blackboard);
        let Situation::Battle(_) = situation else { return situation.default_response(bot, blackboard) };
        let end_reason = self.0.run(bot);
        Transition::done_if(end_reason).followed_by(Fight)
    }
}

impl GrabItem {
    /// Returns the tactic if an item is worth leaving the duel for.
    pub fn consider(bot: &Bot<'_>) -> Option<Self> {
        let detour_seconds = bot.figures.greed;
        let (loot, weight) = bot.nearby_loot(detour_seconds * bot.venue.game.movement.speed)?;
        let errand = Errand::new(loot, bot.after(detour_seconds + SLACK_SECONDS));
        (weight > MIN_ITEM_WEIGHT).then_some(Self(errand))
    }
}
