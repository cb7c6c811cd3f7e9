//! From point to point, doing at each what it says.

use fragmind_nav::{Goal, Progress};
use fragmind_world::{Marks, Vec3, Waypoint, WaypointId};

use super::acquire::better_pathway;
use super::halts::{Camp, Wander};
use super::items::Grab;
use super::trail::Trail;
use super::{Next, Step, THINK_INTERVAL, items};
use crate::context::Bot;

/// Seconds of travel that a link may take, on top of three times those of its length.
const PATIENCE: f32 = 10.0;
const LONGEST_JUMP: f32 = 7.0;
/// A bot that is teleported from this near to its point has missed it, and need not come back.
const TELEPORTER_REACH: f32 = 96.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Follow {
    point: WaypointId,
    seconds_left: f32,
    /// The time, the bot's place and its count of launches at the last update.
    last: (f64, Vec3, u8),
}

impl Follow {
    pub fn to(point: WaypointId, bot: &Bot<'_>) -> Self {
        let seconds = bot.venue.pathways()[point].origin.distance(bot.origin()) / bot.venue.game.movement.speed;
        Self { point, seconds_left: PATIENCE + 3.0 * seconds, last: (bot.time, bot.origin(), bot.me.body.launches) }
    }

    pub fn update(&mut self, bot: &mut Bot<'_>, trail: &mut Trail) -> Next {
        let (id, point, origin) = (self.point, &bot.venue.pathways()[self.point], bot.origin());
        let (then, was_at, launches) = std::mem::replace(&mut self.last, (bot.time, origin, bot.me.body.launches));
        let progress = bot.travel(Goal::waypoint(point));
        // A point in a wall or high in the air is as good as reached from the floor that is nearest to it.
        let is_on_feet = point.jump().is_none() || !bot.me.body.is_falling();
        if (point.is_reached_from(origin) && is_on_feet) || progress == Progress::Arrived {
            return match arrive(bot, trail, id) {
                Next::ChangeTo(Step::Follow(onwards), _) => {
                    *self = onwards;
                    bot.travel(Goal::waypoint(&bot.venue.pathways()[self.point]));
                    Next::Continue
                }
                next => next,
            };
        }
        let has_teleported = launches != bot.me.body.launches && origin.distance(was_at) > TELEPORTER_REACH;
        if has_teleported && was_at.distance(point.origin) < TELEPORTER_REACH {
            return Next::ChangeTo(Grab::around(origin), "has been teleported");
        }
        self.seconds_left -= if progress == Progress::Waiting { 0.3 } else { 1.0 } * (bot.time - then).min(0.1) as f32;
        if progress.has_failed() || self.seconds_left < 0.0 {
            trail.failures += 1;
            trail.shun(bot, id);
            trail.give_up_item(bot, point);
            return Next::ChangeTo(Step::Acquire, "is stuck");
        }
        look_around(bot, trail, id)
    }
}

/// For items on the fly, and for a pathway that goes before the one that `current` is on.
pub(super) fn look_around(bot: &mut Bot<'_>, trail: &mut Trail, current: WaypointId) -> Next {
    if bot.time + 1e-4 < trail.next_look || bot.me.body.is_falling() {
        return Next::Continue;
    }
    trail.next_look = bot.after(THINK_INTERVAL);
    if let Some((errand, why)) = items::on_the_fly(bot) {
        return Next::SuspendFor(Step::Fetch(errand), why);
    }
    better_pathway(bot, trail, &bot.venue.pathways()[current]).map_or(Next::Continue, |point| {
        Next::ChangeTo(Step::Follow(Follow::to(point, bot)), "sees a pathway to a better item")
    })
}

fn arrive(bot: &mut Bot<'_>, trail: &mut Trail, id: WaypointId) -> Next {
    let (pathways, point) = (bot.venue.pathways(), &bot.venue.pathways()[id]);
    let is_there = point.origin.distance(bot.origin()) < Waypoint::REACH_DISTANCE;
    bot.decision.reached = (is_there && bot.venue.has_authored_pathways()).then_some(id);
    trail.pass(id, point);
    match Camp::appeals(bot, point) {
        true if pathways.next(id).is_empty() => {
            trail.finish_pathway(bot, point);
            Next::ChangeTo(Step::Grab(Grab { around: point.origin, camp: Some(id) }), "the pathway ends at a camp")
        }
        true => Camp::set_up(bot, id),
        false if point.marks.contains(Marks::PRESS) => Jump::from(bot, id, true),
        false if point.jump().is_some() => Jump::from(bot, id, false),
        false => leave(bot, trail, id),
    }
}

/// On to one of the points that `id` leads to.
pub(super) fn leave(bot: &mut Bot<'_>, trail: &mut Trail, id: WaypointId) -> Next {
    let (point, next) = (&bot.venue.pathways()[id], bot.venue.pathways().next(id));
    let branches = next.len() + usize::from(point.marks.contains(Marks::MAY_END));
    let choice = match branches {
        2 => usize::from(bot.random.chance(bot.tuning.branch_chance)),
        _ => bot.random.below(branches),
    };
    let is_going_round =
        trail.item_points > bot.venue.pathways().live().filter(|(_, other)| other.item_code == point.item_code).count();
    match choice.checked_sub(branches - next.len()).and_then(|choice| next.get(choice)).filter(|_| !is_going_round) {
        Some(&next) if next == id => Next::ChangeTo(Step::Wander(Wander::around(id, bot)), "the point leads to itself"),
        Some(&next) => Next::ChangeTo(Step::Follow(Follow::to(next, bot)), "the pathway goes on"),
        None => {
            trail.finish_pathway(bot, point);
            // A jump may have ended far from the point.
            let around = if point.is_reached_from(bot.origin()) { point.origin } else { bot.origin() };
            Next::ChangeTo(Grab::around(around), "the pathway has ended")
        }
    }
}

/// A point's own jump, or the hop that presses a button in the floor under it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Jump {
    point: WaypointId,
    is_hop: bool,
    until: f64,
}

impl Jump {
    fn from(bot: &Bot<'_>, point: WaypointId, is_hop: bool) -> Next {
        let why = if is_hop { "the point has a jump_flag" } else { "the point has a jump" };
        Next::ChangeTo(Step::Jump(Self { point, is_hop, until: bot.after(LONGEST_JUMP) }), why)
    }

    pub fn name(&self) -> &'static str {
        if self.is_hop { "press floor button" } else { "jump" }
    }

    /// A jump that would end in harm is left out, and the bot finds its own way on.
    pub fn update(&self, bot: &mut Bot<'_>, trail: &mut Trail) -> Next {
        let point = &bot.venue.pathways()[self.point];
        let hop = Goal::Leap { from: point.origin, velocity: Vec3::Z * bot.venue.game.movement.jump_speed };
        let progress = bot.travel(Goal::jump_from(point).filter(|_| !self.is_hop).unwrap_or(hop));
        match progress == Progress::Arrived || progress.has_failed() || bot.time > self.until {
            false => Next::Continue,
            true if self.is_hop && point.jump().is_some() => Self::from(bot, self.point, false),
            true => leave(bot, trail, self.point),
        }
    }
}
