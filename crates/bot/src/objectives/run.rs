//! Running to an objective, and taking the items on the way that are worth the time which they add.

use fragmind_nav::{AreaId, Goal};
use fragmind_world::Vec3;

use super::assignment::{Assignment, Detour};
use crate::context::BotContext;

/// An item must have this much weight for each second that it costs.
const RUNNER_WEIGHT_PER_SECOND: f32 = 20.0;
const CARRIER_WEIGHT_PER_SECOND: f32 = 70.0;
/// A bot considers only the items that it can reach in this time.
const RUN_ITEM_SECONDS: f32 = 4.0;
/// Even an item that lies right on the route counts as costing this much time.
const LEAST_ITEM_COST_SECONDS: f32 = 0.2;

impl Assignment {
    pub(super) fn run_to(&mut self, bot: &mut BotContext<'_>, place: Vec3) {
        let detour = self.detour_on_run(bot, place);
        if detour == Detour::Taken {
            return;
        }
        let stand = bot.venue.level.flag_stand_at(place);
        bot.travel(stand.map_or(Goal::Place(place), Goal::FlagStand));
    }

    /// Turns aside on the way to `place`: for an item, or else for the team's plan of attack.
    pub(super) fn detour_on_run(&mut self, bot: &mut BotContext<'_>, place: Vec3) -> Detour {
        let item_detour = self.fetch_item_on_run(bot, place);
        match item_detour {
            Detour::Taken => Detour::Taken,
            Detour::None => self.join_assault(bot),
        }
    }

    fn fetch_item_on_run(&mut self, bot: &mut BotContext<'_>, place: Vec3) -> Detour {
        let weight_per_second = if bot.status.has_flag {
            CARRIER_WEIGHT_PER_SECOND
        } else {
            RUNNER_WEIGHT_PER_SECOND
        };
        self.detour_for_item(bot, |bot, item| {
            let added_seconds = item.seconds + seconds_from_pickup(bot, item.pickup, place)?
                - seconds_from_bot(bot, place)?;
            let cost = weight_per_second * added_seconds.max(LEAST_ITEM_COST_SECONDS);
            (item.seconds < RUN_ITEM_SECONDS).then_some(item.value - cost)
        })
    }
}

pub(super) fn seconds_from_bot(bot: &BotContext<'_>, place: Vec3) -> Option<f32> {
    seconds_between(bot, bot.area()?, bot.origin(), place)
}

pub(super) fn seconds_from_pickup(bot: &BotContext<'_>, pickup: usize, place: Vec3) -> Option<f32> {
    let area = bot.venue.nav.area_after_pickup(pickup)?;
    seconds_between(bot, area, bot.venue.level.pickups[pickup].origin, place)
}

/// Travel times to the map's own flag stands are built with its navigation. For any other place the
/// straight line has to do.
fn seconds_between(bot: &BotContext<'_>, area: AreaId, origin: Vec3, place: Vec3) -> Option<f32> {
    match bot.venue.level.flag_stand_at(place) {
        Some(index) => bot.venue.nav.seconds_to_flag_stand(index, area, origin),
        None => Some(origin.distance(place) / bot.venue.game.movement.speed),
    }
}
