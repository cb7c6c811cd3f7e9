//! Nearby goals: the items and mechanisms that a bot can reach in a straight line.

use fragmind_nav::{Goal, LinkId, Progress};
use serde::{Deserialize, Serialize};

use super::long_term_goal::LongTermGoalKind;
use super::state::OmicronState;
use crate::behaviours::item_value::{ItemFetch, KnownItem};
use crate::context::BotContext;

/// A mechanism weighs a little more than the lightest item that is worth a detour.
const MECHANISM_WEIGHT: f32 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum NearbyGoal {
    Item(KnownItem),
    /// A lift, jump pad, teleporter, platform or button, which Omicron calls a structural system.
    Mechanism(LinkId),
}

impl NearbyGoal {
    /// Returns the best nearby goal, if a search is due and finds one above `weight_to_beat`.
    pub fn search(
        bot: &BotContext<'_>,
        state: &mut OmicronState,
        mut weight_to_beat: f32,
    ) -> Option<Self> {
        if !state.is_nearby_search_due(bot) {
            return None;
        }
        state.schedule_nearby_search(bot);

        let mut best = None;
        if let Some((item, weight)) = bot.best_nearby_item(state.settings.nearby_range)
            && weight >= state.settings.min_nearby_weight
            && weight > weight_to_beat
        {
            best = Some(Self::Item(item));
            weight_to_beat = weight;
        }
        if MECHANISM_WEIGHT > weight_to_beat
            && let Some(link) = find_mechanism(bot, state)
        {
            best = Some(Self::Mechanism(link));
        }
        best
    }

    pub fn weight(self, bot: &BotContext<'_>) -> f32 {
        match self {
            Self::Item(item) => bot.item_value(item, 0.0),
            Self::Mechanism(_) => MECHANISM_WEIGHT,
        }
    }

    /// Moves towards the goal. Returns the reason once it has been reached or given up.
    pub fn pursue(self, bot: &mut BotContext<'_>, deadline: f64) -> Option<&'static str> {
        match self {
            Self::Item(item) => ItemFetch::new(item, deadline).update(bot),
            Self::Mechanism(link) => use_mechanism(bot, link, deadline),
        }
    }
}

/// Returns a mechanism in reach that leads to the long term goal, or on a walkabout any in reach.
fn find_mechanism(bot: &BotContext<'_>, state: &OmicronState) -> Option<LinkId> {
    if bot.time < state.next_mechanism_use {
        return None;
    }
    let long_term_goal = state.long_term_goal?;
    let is_walkabout = long_term_goal.kind == LongTermGoalKind::Walkabout;
    let nav = &bot.venue.nav;
    let origin = bot.origin();
    bot.venue.machinery_links.iter().copied().find(|&id| {
        let link = nav.link(id);
        link.start.distance(origin) < state.settings.nearby_range
            && (is_walkabout || long_term_goal.next_link == Some(id))
            && nav.can_walk_straight(origin, link.start)
            && bot.is_worth_going_to(link.end)
    })
}

fn use_mechanism(bot: &mut BotContext<'_>, link: LinkId, deadline: f64) -> Option<&'static str> {
    let progress = bot.travel(Goal::Link(link));
    if progress == Progress::Arrived {
        Some("the mechanism has been used")
    } else if progress.has_failed() || bot.time > deadline {
        Some("cannot get there")
    } else {
        None
    }
}
