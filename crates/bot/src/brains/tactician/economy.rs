//! Which pickup to go for: the best start of a route over two, by what it brings for each second.

use fragmind_game::Gives;

use super::belief::Belief;
use crate::Venue;
use crate::behaviours::item_value::{Loot, PickupOption};
use crate::context::Bot;

/// Seconds that are added to every route, so that a trifle at hand does not always win.
const SETTING_OUT: f32 = 1.5;
/// The pickups that routes are put together from.
const SHORTLIST: usize = 6;
/// An item that is worth this much to anyone is timed, waited for and kept from the enemy.
const MAJOR: f32 = 50.0;
/// Seconds that a lesser item is waited for.
const SHORT_WAIT: f32 = 0.3;

/// About the points of health that a pickup is worth to a player of whom nothing is known.
pub(super) fn worth_to_anyone(venue: &Venue, pickup: usize) -> f32 {
    venue.item(pickup).map_or(0.0, |(item, amount)| match item.gives {
        Gives::Health { limit } if limit > venue.game.player.full_health => amount as f32,
        Gives::Health { .. } => 0.5 * amount as f32,
        Gives::Armour { .. } => amount as f32,
        Gives::Plate { share } => 1.3 * share * amount as f32,
        Gives::Weapon(_) | Gives::Crate(_) => 45.0,
        Gives::Powerup(_) => 150.0,
        _ => 5.0,
    })
}

/// The first pickup of a route, and what the route brings a second.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    pub pickup: usize,
    pub rate: f32,
    pub seconds: f32,
}

/// `danger` is how much the places where the enemy may be count against a pickup. `kept` is favoured a little.
pub(super) fn plan(bot: &Bot<'_>, belief: &Belief, danger: f32, kept: Option<usize>) -> Option<Plan> {
    let (venue, figures, thoroughness) = (bot.venue, &bot.figures, bot.abilities.finesse);
    let rate = |prospect: &PickupOption| prospect.weight / (prospect.seconds + SETTING_OUT);
    let mut shortlist = [None::<PickupOption>; SHORTLIST];
    for pickup in venue.pickups_for(bot.origin()) {
        let worth = worth_to_anyone(venue, pickup);
        // Whoever lingers behind a door may be shut in.
        let is_awaited =
            worth >= MAJOR && !venue.nav.area_after(pickup).is_some_and(|area| venue.nav.is_enclosed(area));
        let patience = if is_awaited { figures.patience * thoroughness } else { SHORT_WAIT };
        let Some(mut prospect) = bot.prospect(pickup, patience) else { continue };
        prospect.weight += f32::from(worth >= MAJOR) * worth * figures.denial * thoroughness;
        prospect.weight *= if kept == Some(pickup) { 1.2 } else { 1.0 };
        if danger > 0.0 {
            prospect.weight /= 1.0 + 3.0 * danger * belief.share_near(venue.level.pickups[pickup].origin, 500.0);
        }
        if let Some(at) = shortlist.iter().position(|other| other.is_none_or(|other| rate(&other) < rate(&prospect))) {
            shortlist[at..].rotate_right(1);
            shortlist[at] = Some(prospect);
        }
    }
    let route = |first: &PickupOption| {
        let then = |second: &PickupOption| {
            let onwards = venue.nav.seconds_to(
                second.pickup,
                venue.nav.area_after(first.pickup)?,
                venue.level.pickups[first.pickup].origin,
            )?;
            let is_alike = venue.item_id(first.pickup) == venue.item_id(second.pickup);
            let weight = second.weight * figures.foresight * thoroughness * if is_alike { 0.6 } else { 1.0 };
            Some((first.weight + weight) / ((first.seconds + onwards).max(second.seconds) + SETTING_OUT))
                .filter(|_| second.pickup != first.pickup)
        };
        Plan {
            pickup: first.pickup,
            rate: shortlist.iter().flatten().filter_map(then).fold(rate(first), f32::max),
            seconds: first.seconds,
        }
    };
    shortlist.iter().flatten().map(route).max_by(|a, b| a.rate.total_cmp(&b.rate))
}

/// Something that is worth leaving a fight's footwork for.
pub(super) fn snack(bot: &Bot<'_>) -> Option<Loot> {
    let (loot, weight) = bot.nearby_loot(bot.figures.greed * bot.venue.game.movement.speed)?;
    (weight > 20.0).then_some(loot)
}
