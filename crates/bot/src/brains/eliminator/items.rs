//! The items within reach of a pathway: weapons and armour where it starts or ends, and the rest on the fly.

use fragmind_game::Gives;
use fragmind_world::{Vec3, WaypointId};

use super::halts::Camp;
use super::{Next, Step};
use crate::behaviours::item_value::{Errand, Find};
use crate::context::Bot;

const RANGE: f32 = 200.0;
/// A little more where a pathway starts or ends, so that an item at just 200 units is not missed.
const GRABBING_RANGE: f32 = 212.0;
/// Seconds that an item may be away by the route, and after which it is given up.
const FURTHEST: f32 = 3.5;
const PATIENCE: f32 = 6.0;
/// Below this, health goes before everything else.
const LOW_HEALTH: i32 = 50;
/// Health and ammunition that weigh less are not needed.
const NEED: f32 = 10.0;

/// Taking the weapons and armour around a place one by one, and then going on to `camp` or to a new pathway.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grab {
    pub around: Vec3,
    pub camp: Option<WaypointId>,
}

impl Grab {
    pub fn around(around: Vec3) -> Step {
        Step::Grab(Self { around, camp: None })
    }

    pub fn update(self, bot: &mut Bot<'_>) -> Next {
        let is_kit = |find: &Find| {
            matches!(find.gives, Gives::Weapon(_) | Gives::Crate(_) | Gives::Armour { .. } | Gives::Plate { .. })
                && find.place.distance(self.around) < GRABBING_RANGE
        };
        match (nearest_within(2.0 * GRABBING_RANGE + 64.0, bot, is_kit), self.camp) {
            (Some(errand), _) => Next::SuspendFor(Step::Fetch(errand), "a weapon or armour is near"),
            (None, Some(point)) => Camp::set_up(bot, point),
            (None, None) => Next::ChangeTo(Step::Acquire, "there is nothing more to grab"),
        }
    }
}

pub(super) fn on_the_fly(bot: &Bot<'_>) -> Option<(Errand, &'static str)> {
    let is_health = |find: &Find| matches!(find.gives, Gives::Health { .. });
    let is_special = |find: &Find| matches!(find.gives, Gives::Powerup(_) | Gives::Holdable(_) | Gives::LongJump);
    let is_needed = |find: &Find| (is_health(find) || matches!(find.gives, Gives::Ammo(_))) && find.weight >= NEED;
    let urgent = || (bot.me.inventory.health < LOW_HEALTH).then(|| nearest(bot, is_health))?;
    urgent()
        .map(|errand| (errand, "is low on health"))
        .or_else(|| Some((nearest(bot, is_special)?, "a special is near")))
        .or_else(|| Some((nearest(bot, is_needed)?, "needs health or ammunition that is near")))
}

fn nearest(bot: &Bot<'_>, is_wanted: impl Fn(&Find) -> bool) -> Option<Errand> {
    nearest_within(RANGE, bot, is_wanted)
}

fn nearest_within(range: f32, bot: &Bot<'_>, is_wanted: impl Fn(&Find) -> bool) -> Option<Errand> {
    let finds = bot.finds_within(range).filter(|find| is_wanted(find) && bot.is_at_hand(find, FURTHEST));
    let nearest = finds.min_by_key(|find| find.place.distance(bot.origin()) as u32)?;
    Some(Errand::new(nearest.loot, bot.after(PATIENCE)))
}
