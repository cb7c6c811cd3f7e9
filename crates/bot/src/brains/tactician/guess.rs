//! One guess at an unseen enemy, which moves from pickup to pickup as a player would.

use fragmind_nav::AreaId;
use fragmind_world::Vec3;
use serde::{Deserialize, Serialize};

use super::item_worth::worth_to_anyone;
use crate::context::BotContext;
use crate::venue::MANY_PICKUPS;

/// A guess is followed for at most this many areas at a time.
const MAX_STEPS: usize = 8;
/// A guess that has arrived, or has nowhere to go, stands for this long.
const PAUSE_SECONDS: f64 = 0.3;

/// A guess weighs this many random pickups for its goal.
const GOAL_CANDIDATES: usize = 4;
/// A pickup that is nearer than this is the one that the guess is at.
const MIN_GOAL_SECONDS: f32 = 0.3;
/// An enemy would wait this long for an item. One that comes back later has that share of its
/// worth.
const MAX_WAIT_SECONDS: f64 = 2.0;
const ABSENT_ITEM_SHARE: f32 = 0.2;
/// This is added to every way, so that a trifle at hand does not always win.
const GOAL_OVERHEAD_SECONDS: f32 = 2.0;
/// Appeals are compared as whole numbers, after being multiplied by this.
const APPEAL_SCALE: f32 = 100.0;

/// An enemy is taken to come towards the nearest pickup within this distance of the bot.
const LANDMARK_RANGE: f32 = 768.0;
const MIN_WATCH_DISTANCE: f32 = 96.0;

/// Where an enemy would come into sight, and how soon at the earliest.
#[derive(Clone, Copy, Debug)]
pub(super) struct Appearance {
    pub place: Vec3,
    pub seconds: f32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Guess {
    pub place: Vec3,
    area: AreaId,
    /// The enemy is at `place` at this time, which may be a little ahead.
    pub arrival_time: f64,
    /// The pickup that the enemy is heading for.
    pub goal: Option<usize>,
}

impl Guess {
    pub fn new(place: Vec3, area: AreaId, arrival_time: f64) -> Self {
        Self {
            place,
            area,
            arrival_time,
            goal: None,
        }
    }

    /// Moves the guess on to the present.
    pub fn advance(&mut self, bot: &mut BotContext<'_>) {
        let nav = &bot.venue.nav;
        for _ in 0..MAX_STEPS {
            if self.arrival_time >= bot.time {
                return;
            }
            if self.goal.is_none() {
                self.goal = self.choose_goal(bot);
            }
            let step = self
                .goal
                .and_then(|goal| nav.next_step_to_pickup(goal, self.area, self.place));
            if let Some(step) = step {
                self.area = step.area;
                self.place = step.entry;
                self.arrival_time += f64::from(step.seconds);
            } else {
                self.goal = None;
                self.arrival_time += PAUSE_SECONDS;
            }
        }
    }

    /// Returns where and when the enemy would come into sight on the way to the bot, if that is soon.
    pub fn appearance(&self, bot: &BotContext<'_>) -> Option<Appearance> {
        let landmark = nearest_pickup(bot);
        let mut area = self.area;
        let mut appearance = Appearance {
            place: self.place,
            seconds: 0.0,
        };
        for _ in 0..MAX_STEPS {
            if bot.has_clear_line_to(appearance.place) {
                let is_far_enough = appearance.place.distance(bot.origin()) > MIN_WATCH_DISTANCE;
                let place = if is_far_enough {
                    appearance.place
                } else {
                    self.place
                };
                return Some(Appearance {
                    place,
                    ..appearance
                });
            }
            let step = bot
                .venue
                .nav
                .next_step_to_pickup(landmark?, area, appearance.place)?;
            area = step.area;
            appearance.place = step.entry;
            appearance.seconds += step.seconds;
        }
        None
    }

    fn choose_goal(&self, bot: &mut BotContext<'_>) -> Option<usize> {
        let candidates = self.draw_pickups(bot);
        let rated = candidates.filter_map(|pickup| Some((self.appeal_of(bot, pickup)?, pickup)));
        rated.max().map(|(_, pickup)| pickup)
    }

    /// Draws random pickups. On a level that has very many, they are drawn from those nearby.
    fn draw_pickups(&self, bot: &mut BotContext<'_>) -> impl Iterator<Item = usize> + use<> {
        let nearby = bot.venue.pickups_to_consider(self.place);
        let total_count = bot.venue.level.pickups.len();
        let count = if total_count > MANY_PICKUPS {
            nearby.clone().count()
        } else {
            total_count
        };
        let draws: [Option<usize>; GOAL_CANDIDATES] = std::array::from_fn(|_| {
            let index = bot.random.below(count);
            if count < total_count {
                nearby.clone().nth(index)
            } else {
                Some(index)
            }
        });
        // With more draws than half of the pickups, nearly every guess would pick the same one.
        draws.into_iter().take(total_count.div_ceil(2)).flatten()
    }

    fn appeal_of(&self, bot: &BotContext<'_>, pickup: usize) -> Option<u32> {
        let seconds = bot
            .venue
            .nav
            .seconds_to_pickup(pickup, self.area, self.place)?;
        if seconds <= MIN_GOAL_SECONDS {
            return None;
        }
        let respawn_time = bot.memory.pickup_expected_at[pickup];
        let will_be_there =
            respawn_time < self.arrival_time + f64::from(seconds) + MAX_WAIT_SECONDS;
        let availability = if will_be_there {
            1.0
        } else {
            ABSENT_ITEM_SHARE
        };
        let worth = APPEAL_SCALE * worth_to_anyone(bot.venue, pickup) * availability;
        Some((worth / (seconds + GOAL_OVERHEAD_SECONDS)) as u32)
    }
}

/// Returns the reachable pickup that is nearest to the bot. The routes to it are already known, and
/// so stand in for routes to the bot.
fn nearest_pickup(bot: &BotContext<'_>) -> Option<usize> {
    let venue = bot.venue;
    let nearby = venue.pickup_grid.around(bot.origin(), LANDMARK_RANGE);
    nearby
        .filter(|&pickup| venue.nav.unreachable_reason(pickup).is_none())
        .min_by_key(|&pickup| {
            venue.level.pickups[pickup]
                .origin
                .distance_squared(bot.origin()) as u32
        })
}
