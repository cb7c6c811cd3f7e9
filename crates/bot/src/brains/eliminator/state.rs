//! What the Eliminator bot's behaviours keep between them.

use serde::{Deserialize, Serialize};

use super::pathway_history::PathwayHistory;
use crate::context::BotContext;

/// Most behaviours are updated this often. Those that follow a link or make a jump are updated in
/// every tick instead, so that a bot does not halt at each waypoint.
pub(super) const THINK_DELAY_SECONDS: f32 = 0.1;

/// Which enemies in sight interrupt the running behaviour with a fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum FightTrigger {
    /// An enemy who is further off is fired at without leaving the pathway.
    #[default]
    NearEnemy,
    AnyEnemy,
    Never,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct EliminatorState {
    pub history: PathwayHistory,
    pub fight_trigger: FightTrigger,
    /// The number of random jumps since the bot last acquired a waypoint.
    pub random_jumps: u32,
    /// The number of waypoints that the bot has failed to get to since it last reached one.
    pub failed_waypoints: u32,
    pub next_look_around: f64,
}

impl EliminatorState {
    /// Clears the last behaviour's intent. Every behaviour calls this on being entered.
    pub fn begin_behaviour(&mut self, bot: &mut BotContext<'_>, fight_trigger: FightTrigger) {
        bot.intent.keep_only_target();
        self.fight_trigger = fight_trigger;
    }
}
