//! Staying by a point: camping, and wandering round one that leads to itself.

use fragmind_nav::{Goal, Progress};
use fragmind_world::{Angles, Marks, Vec3, Waypoint, WaypointId};

use super::follow::{leave, look_around};
use super::trail::Trail;
use super::{Next, Step};
use crate::context::{Bot, Movement};

/// The items, by their codes, that a bot will camp with: super nailgun to rocket launcher.
const CAMPING_WEAPONS: std::ops::RangeInclusive<usize> = 2..=5;
/// A camper has more than these.
const CAMPING_ARMOUR: i32 = 40;
const CAMPING_HEALTH: i32 = 70;
const CAMPING_CHANCE: f32 = 0.6;
const CAMPING_SECONDS: [f32; 2] = [120.0, 210.0];

const WANDERING_RANGE: f32 = 128.0;
/// Seconds after which the point is read again.
const WANDERING_TIME: f32 = 6.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Camp {
    point: WaypointId,
    until: f64,
    has_arrived: bool,
}

impl Camp {
    /// Rolls the dice, if the point has a camp and the bot is fit for it.
    pub fn appeals(bot: &mut Bot<'_>, point: &Waypoint) -> bool {
        let (game, held) = (&bot.venue.game, &bot.me.inventory);
        let weapons = bot.venue.pathway_items[CAMPING_WEAPONS].iter().flatten();
        let mut weapons = weapons.filter_map(|&item| game.items[item].gives.weapon());
        point.marks.contains(Marks::CAMP)
            && point.camp.is_some()
            && weapons.any(|weapon| held.usable(game).any(|usable| usable == weapon))
            && held.armour > CAMPING_ARMOUR
            && held.health > CAMPING_HEALTH
            && bot.random.chance(CAMPING_CHANCE)
    }

    pub fn set_up(bot: &mut Bot<'_>, point: WaypointId) -> Next {
        let seconds = bot.random.between(CAMPING_SECONDS[0], CAMPING_SECONDS[1]);
        Next::ChangeTo(Step::Camp(Self { point, until: bot.after(seconds), has_arrived: false }), "is fit to camp")
    }

    pub fn update(&mut self, bot: &mut Bot<'_>) -> Next {
        let point = &bot.venue.pathways()[self.point];
        if self.has_arrived {
            (bot.intent.movement, bot.intent.facing) =
                (Movement::Stand, Some(Angles::level(point.angle.unwrap_or(0.0))));
        } else {
            match bot.travel(Goal::Place(point.camp.unwrap_or(point.origin))) {
                progress if progress.has_failed() => return Next::ChangeTo(Step::Acquire, "cannot get to the camp"),
                progress => self.has_arrived = progress == Progress::Arrived,
            }
        }
        if bot.time < self.until { Next::Continue } else { Next::ChangeTo(Step::Acquire, "nobody came") }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Wander {
    point: WaypointId,
    spot: Option<Vec3>,
    until: f64,
}

impl Wander {
    pub fn around(point: WaypointId, bot: &Bot<'_>) -> Self {
        Self { point, spot: None, until: bot.after(WANDERING_TIME) }
    }

    pub fn update(&mut self, bot: &mut Bot<'_>, trail: &mut Trail) -> Next {
        if bot.time > self.until {
            return leave(bot, trail, self.point);
        }
        let (nav, point) = (&bot.venue.nav, bot.venue.pathways()[self.point].origin);
        let middle = nav.floor_near(point).unwrap_or(point);
        let spot =
            self.spot.unwrap_or_else(|| nav.walk_towards(middle, middle + bot.random.heading() * WANDERING_RANGE));
        let progress = bot.travel(Goal::Place(spot));
        self.spot = Some(spot).filter(|_| progress != Progress::Arrived && !progress.has_failed());
        look_around(bot, trail, self.point)
    }
}
