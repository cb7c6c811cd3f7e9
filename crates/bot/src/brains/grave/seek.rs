//! Choosing a goal and getting there, with a look to either side on the way.

use fragmind_game::Gives;
use fragmind_nav::{Goal, Progress};
use fragmind_world::{Angles, Marks, Waypoint, WaypointId, Waypoints, flat};

use super::atlas::graph;
use super::{Mood, Next, Plans};
use crate::behaviours::item_value::{Errand, Find, Loot};
use crate::context::{Bot, Movement};

/// At this health or less a bot goes for health whatever else is nearer.
const DESPERATE: i32 = 25;
/// Seconds: that a bot will wait for an item to come back, that a goal and a point are kept, and between side looks.
const PATIENCE: f32 = 1.0;
const LONGEST_QUEST: f32 = 40.0;
const LONGEST_HOP: f32 = 8.0;
const LOOK_INTERVAL: f32 = 0.25;
const SIDE_RANGE: f32 = 256.0;
const SIDE_TIME: f32 = 6.0;
/// A point that asks for nothing special is passed at this distance.
const PASSING: f32 = 56.0;
const SNIPING_TIME: [f32; 2] = [8.0, 16.0];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Need {
    Health,
    Armour,
    Weapon,
    Ammo,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Quest {
    /// `None` while wandering.
    pub need: Option<Need>,
    pub goal: Goal,
    until: f64,
    /// For getting to the next waypoint, and for staying at a sniper's.
    hop_until: f64,
    watch: Option<(Angles, f64)>,
    was_desperate: bool,
}

pub(super) fn update(bot: &mut Bot<'_>, plans: &mut Plans) -> Next {
    let is_open = |quest: &Quest| {
        let is_of_use = !matches!(quest.goal, Goal::Pickup(pickup) if need_met_by(bot, pickup) != quest.need);
        is_of_use && (quest.was_desperate || bot.me.inventory.health > DESPERATE)
    };
    let mut quest = plans.quest.filter(is_open).unwrap_or_else(|| choose(bot, plans));
    plans.quest = quest.pursue(bot, &mut plans.atlas.route).then_some(quest);
    if bot.time < plans.next_look || bot.me.body.is_falling() {
        return Next::Continue;
    }
    plans.next_look = bot.after(LOOK_INTERVAL);
    let is_urgent = quest.was_desperate && quest.need == Some(Need::Health);
    let merits = |find: &Find| {
        find.loot.goal() != quest.goal
            && (!is_urgent || matches!(find.gives, Gives::Health { .. }))
            && bot.is_at_hand(find, 1.5)
    };
    let nearest =
        bot.finds_within(SIDE_RANGE).filter(merits).min_by_key(|find| find.place.distance(bot.origin()) as u32);
    nearest.map_or(Next::Continue, |find| {
        Next::SuspendFor(Mood::SidePickup(Errand::new(find.loot, bot.after(SIDE_TIME))), "a useful item is near")
    })
}

/// What a pickup would do for the bot, if anything, and if it can be had.
fn need_met_by(bot: &Bot<'_>, pickup: usize) -> Option<Need> {
    let (game, held) = (&bot.venue.game, &bot.me.inventory);
    bot.prospect(pickup, PATIENCE)?;
    Some(match bot.venue.item(pickup)?.0.gives {
        Gives::Health { .. } => Need::Health,
        Gives::Armour { .. } | Gives::Plate { .. } => Need::Armour,
        Gives::Weapon(weapon) if held.holds(weapon) => Need::Ammo,
        Gives::Crate(rank) if held.crate_contents(game, rank).all(|(weapon, _)| held.holds(weapon)) => Need::Ammo,
        Gives::Ammo(_) => Need::Ammo,
        _ => Need::Weapon,
    })
}

/// In percent: what is missing and 24 more, and certain when desperate.
fn insists_on_health(bot: &mut Bot<'_>) -> bool {
    let (health, full) = (bot.me.inventory.health, bot.me.inventory.full_health(&bot.venue.game));
    health <= DESPERATE || (health < full && bot.random.chance((full - health + 24) as f32 / 100.0))
}

fn choose(bot: &mut Bot<'_>, plans: &mut Plans) -> Quest {
    let (atlas, insists) = (&mut plans.atlas, insists_on_health(bot));
    let is_on_graph = atlas.survey(bot);
    let order = |pickup: usize, length: u32| {
        need_met_by(bot, pickup).map(|need| (insists && need != Need::Health, need == Need::Ammo, length))
    };
    let by_waypoints =
        atlas.destinations().filter_map(|(id, length, pickup)| Some((order(pickup?, length)?, pickup?, Some(id))));
    let by_navigation = (0..bot.venue.level.pickups.len()).filter_map(|pickup| {
        let milliseconds = 1000.0 * bot.venue.nav.seconds_to(pickup, bot.area()?, bot.origin())?;
        Some((order(pickup, milliseconds as u32)?, pickup, None))
    });
    let nearest = by_waypoints.min().or_else(|| by_navigation.min().filter(|_| !is_on_graph));
    let (need, goal, point) = match nearest {
        Some((_, pickup, point)) => (need_met_by(bot, pickup), Goal::Pickup(pickup), point),
        None => {
            let any = atlas.destinations().nth(bot.random.below(atlas.destinations().count())).map(|(id, ..)| id);
            let goal = any
                .zip(graph(bot))
                .map_or_else(|| Goal::Place(bot.walkabout_place()), |(id, points)| goal_at(&points[id]));
            (None, goal, any)
        }
    };
    point.into_iter().for_each(|point| atlas.set_out_for(point));
    let was_desperate = bot.me.inventory.health <= DESPERATE;
    Quest { need, goal, until: bot.after(LONGEST_QUEST), hop_until: bot.after(LONGEST_HOP), watch: None, was_desperate }
}

fn goal_at(point: &Waypoint) -> Goal {
    Goal::Waypoint { at: point.origin, swims: true }
}

impl Quest {
    /// False once it is over.
    fn pursue(&mut self, bot: &mut Bot<'_>, route: &mut Vec<WaypointId>) -> bool {
        if let Some((facing, until)) = self.watch {
            (bot.intent.movement, bot.intent.facing) = (Movement::Stand, Some(facing));
            return bot.time < until;
        }
        if graph(bot).is_some_and(|points| self.follows(bot, points, route)) {
            return true;
        }
        let progress = bot.travel(self.goal);
        let has_failed = progress.has_failed() || bot.time > self.until;
        if let (Goal::Pickup(pickup), true) = (self.goal, has_failed) {
            bot.give_up_on(Loot::Pickup(pickup), LONGEST_QUEST);
        }
        !has_failed && (self.need.is_some() || progress != Progress::Arrived)
    }

    /// Along the waypoints. False at their end; and if a link fails, the navigation takes over from there.
    fn follows(&mut self, bot: &mut Bot<'_>, points: &Waypoints, route: &mut Vec<WaypointId>) -> bool {
        let Some(&id) = route.last() else { return false };
        let (point, progress) = (&points[id], bot.travel(goal_at(&points[id])));
        let offset = point.origin - bot.origin();
        let is_exact =
            point.marks.intersects(Marks::LADDER | Marks::LIFT | Marks::JUMP | Marks::DUCK_JUMP | Marks::SNIPER);
        let is_near = flat(offset).length() < if is_exact { Waypoint::HORIZONTAL_REACH } else { PASSING }
            && offset.z.abs() < PASSING;
        bot.intent.crouches = point.marks.intersects(Marks::CROUCH | Marks::PRONE) && offset.length() < 2.0 * PASSING;
        if progress.has_failed() || bot.time > self.hop_until {
            route.clear();
        } else if is_near || progress == Progress::Arrived {
            route.pop();
            self.hop_until = bot.after(LONGEST_HOP);
            bot.decision.reached = Some(id);
            if self.need.is_none() && point.marks.contains(Marks::SNIPER) {
                let marker = points.aim_marker(id).map(|marker| &points[marker]);
                let facing = marker.map_or(bot.me.body.view, |marker| Angles::towards(marker.origin - point.origin));
                self.watch = Some((facing, bot.time + f64::from(bot.random.between(SNIPING_TIME[0], SNIPING_TIME[1]))));
                return true;
            }
            return self.follows(bot, points, route);
        }
        !route.is_empty()
    }
}
