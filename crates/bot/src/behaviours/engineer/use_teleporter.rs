//! Finding a friendly teleporter that shortens a journey, and taking it.

use fragmind_world::Vec3;
use serde::{Deserialize, Serialize};

use super::{MIN_TELEPORTER_SAVING, walk_up_to};
use crate::Building;
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::BotContext;

const MIN_SEARCH_INTERVAL_SECONDS: f32 = 1.0;
const MAX_SEARCH_INTERVAL_SECONDS: f32 = 2.0;
const MAX_DISTANCE_TO_ENTRANCE: f32 = 1000.0;
/// The bot waits for the teleporter within this distance of its centre.
const ENTRANCE_RADIUS: f32 = 16.0;
/// A bot this near to the exit has been teleported.
const EXIT_RADIUS: f32 = 100.0;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct UseTeleporter {
    entrance_id: u32,
    exit: Vec3,
    give_up_at: f64,
}

impl<State> Behaviour<State> for UseTeleporter {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn update(&mut self, bot: &mut BotContext<'_>, _: &mut State) -> Transition<State> {
        if self.exit.distance(bot.origin()) < EXIT_RADIUS {
            return Transition::Done("has been teleported");
        }
        let is_working_entrance =
            |building: &&Building| building.id == self.entrance_id && building.leads_to.is_some();
        match bot
            .memory
            .buildings
            .iter()
            .find(is_working_entrance)
            .copied()
        {
            Some(entrance) if bot.time < self.give_up_at => {
                walk_up_to(bot, entrance.origin, ENTRANCE_RADIUS);
                Transition::Continue
            }
            Some(_) | None => Transition::Done("the teleporter cannot be used"),
        }
    }
}

impl UseTeleporter {
    pub const NAME: &str = "use teleporter";
    pub const REASON: &str = "a teleporter leads nearer";
    pub const MAX_SECONDS: f32 = 10.0;

    /// Returns the behaviour if the building is a working, friendly entrance that leads nearer to
    /// `goal`.
    fn through(entrance: &Building, bot: &BotContext<'_>, goal: Vec3) -> Option<Self> {
        if entrance.team != bot.status.team {
            return None;
        }
        let exit = entrance.leads_to?;
        let distance_to_entrance = entrance.origin.distance(bot.origin());
        let distance_by_teleporter = distance_to_entrance + exit.distance(goal);
        let is_shortcut = distance_to_entrance < MAX_DISTANCE_TO_ENTRANCE
            && distance_by_teleporter + MIN_TELEPORTER_SAVING < goal.distance(bot.origin());
        is_shortcut.then_some(Self {
            entrance_id: entrance.id,
            exit,
            give_up_at: bot.time_after(Self::MAX_SECONDS),
        })
    }
}

/// Looks for a teleporter every second or two, on behalf of a behaviour that travels.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct TeleporterSearch {
    next_search: Option<f64>,
}

impl TeleporterSearch {
    pub fn find_shortcut(&mut self, bot: &mut BotContext<'_>, goal: Vec3) -> Option<UseTeleporter> {
        let is_too_soon = self
            .next_search
            .is_some_and(|next_search| bot.time < next_search);
        // A medic stays with the team.
        if is_too_soon || bot.memory.buildings.is_empty() || bot.medigun().is_some() {
            return None;
        }
        let interval = bot
            .random
            .between(MIN_SEARCH_INTERVAL_SECONDS, MAX_SEARCH_INTERVAL_SECONDS);
        self.next_search = Some(bot.time_after(interval));
        bot.memory
            .buildings
            .iter()
            .find_map(|building| UseTeleporter::through(building, bot, goal))
    }
}
