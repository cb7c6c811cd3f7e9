//! Finding a pathway, and jumping about when none is in sight.

use fragmind_nav::{Goal, Progress};
use fragmind_world::{Waypoint, WaypointId};

use super::follow::Follow;
use super::trail::{Trail, rank};
use super::{Next, Step};
use crate::context::Bot;

/// After this many jumps a bot finds its own way to the nearest pathway.
const MOST_JUMPS: u32 = 3;
/// After this many points in a row that it could not get to, it walks elsewhere before each further try.
const MOST_FAILURES: u32 = 4;
/// Seconds.
const LONGEST_JUMP: f32 = 1.5;
const LONGEST_WALK: f32 = 4.0;

pub(super) fn acquire(bot: &mut Bot<'_>, trail: &mut Trail) -> Next {
    if trail.failures >= MOST_FAILURES {
        trail.failures -= 1;
        return Next::SuspendFor(Step::GetFree(GetFree::on_foot(bot)), "cannot get to any waypoint");
    }
    trail.item_points = 0;
    let pathways = bot.venue.pathways();
    let is_start = |id: WaypointId| !pathways.next(id).is_empty();
    let is_wanted = |id: WaypointId| is_start(id) && trail.wants(bot, &pathways[id]);
    let is_fresh = |id: WaypointId| is_wanted(id) && !trail.is_shunned(bot, id);
    let leading_to_endpoint = || {
        let endpoint = nearest_in_sight(bot, |id| !is_start(id))?;
        pathways.links().find(|&(from, to)| to == endpoint && is_fresh(from)).map(|(from, _)| from)
    };
    let out_of_sight = || {
        let order = |&(id, point): &(WaypointId, &Waypoint)| (!is_fresh(id), distance(bot, point));
        pathways.live().filter(|&(id, _)| is_start(id)).min_by_key(order).map(|(id, _)| id)
    };
    let found = if let Some(point) = nearest_in_sight(bot, is_fresh) {
        Some((point, "a Waypoint is in sight"))
    } else if let Some(point) = leading_to_endpoint() {
        Some((point, "only an Endpoint is in sight"))
    } else if trail.jumps >= MOST_JUMPS || nearest_in_sight(bot, is_start).is_some() {
        out_of_sight().map(|point| (point, "knows its way to a Waypoint"))
    } else {
        None
    };
    trail.jumps = if found.is_some() { 0 } else { trail.jumps + 1 };
    match found {
        Some((point, why)) => Next::ChangeTo(Step::Follow(Follow::to(point, bot)), why),
        None => Next::SuspendFor(Step::GetFree(GetFree::new(bot)), "no waypoint is in sight"),
    }
}

/// The nearest Waypoint in sight of the best item pathway that goes before the one that `current` is on.
pub(super) fn better_pathway(bot: &Bot<'_>, trail: &Trail, current: &Waypoint) -> Option<WaypointId> {
    let pathways = bot.venue.pathways();
    let is_better = |&(id, point): &(WaypointId, &Waypoint)| {
        rank(point) > rank(current)
            && !pathways.next(id).is_empty()
            && trail.wants(bot, point)
            && !trail.is_shunned(bot, id)
            && sees(bot, point)
    };
    let order = |&(_, point): &(WaypointId, &Waypoint)| (std::cmp::Reverse(rank(point)), distance(bot, point));
    pathways.live().filter(is_better).min_by_key(order).map(|(id, _)| id)
}

fn nearest_in_sight(bot: &Bot<'_>, is_fit: impl Fn(WaypointId) -> bool) -> Option<WaypointId> {
    let nearer = |best: Option<(u32, WaypointId)>, (id, point): (WaypointId, &Waypoint)| {
        let is_nearer = best.is_none_or(|(least, _)| distance(bot, point) < least);
        if is_nearer && is_fit(id) && sees(bot, point) { Some((distance(bot, point), id)) } else { best }
    };
    bot.venue.pathways().live().fold(None, nearer).map(|(_, id)| id)
}

fn distance(bot: &Bot<'_>, point: &Waypoint) -> u32 {
    point.origin.distance(bot.origin()) as u32
}

fn sees(bot: &Bot<'_>, point: &Waypoint) -> bool {
    point.is_seen_from(bot.origin(), &*bot.venue.level.collision)
}

/// One jump in any direction that does no harm, or a walk.
#[derive(Clone, Copy, Debug)]
pub(super) struct GetFree {
    goal: Goal,
    until: f64,
}

impl GetFree {
    fn new(bot: &mut Bot<'_>) -> Self {
        let profile = &bot.venue.game.movement;
        let velocity = (bot.random.heading() * 0.8 * profile.speed).with_z(profile.jump_speed);
        Self { goal: Goal::Leap { from: bot.origin(), velocity }, until: bot.after(LONGEST_JUMP) }
    }

    fn on_foot(bot: &mut Bot<'_>) -> Self {
        Self { goal: Goal::Place(bot.walkabout_place()), until: bot.after(LONGEST_WALK) }
    }

    pub fn update(&self, bot: &mut Bot<'_>) -> Next {
        let progress = bot.travel(self.goal);
        let is_over = progress == Progress::Arrived || progress.has_failed() || bot.time > self.until;
        if is_over { Next::Done("is somewhere else") } else { Next::Continue }
    }
}
