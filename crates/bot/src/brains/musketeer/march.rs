//! The thinkers for when no enemy is in the way.

use fragmind_nav::Goal;
use fragmind_world::{Layout, Navpoint, Vec3, WaypointId};

use super::combat::{MELEE_RANGE, by_range, retreats};
use super::{Handover, PointBlank, Reload, Soldier, Thinker};
use crate::objectives::nearest_open_point;

/// Seconds after which a navpoint is given up.
const PATIENCE: f32 = 45.0;

/// From navpoint to navpoint. On a map without any it marches on the flags, or goes on a walkabout.
pub struct Waypoint;

impl Thinker for Waypoint {
    fn name(&self) -> &'static str {
        "waypoint"
    }

    fn delay(&self) -> f32 {
        0.3
    }

    fn context(&self) -> &'static str {
        "clear"
    }

    fn enter(&self, soldier: &mut Soldier<'_, '_>) {
        soldier.notes.place = None;
        // After a fight the old point may be anywhere, but one that is still in sight keeps the soldier on its branch.
        let points = &soldier.bot.venue.level.waypoints;
        let is_in_sight = soldier.notes.ahead[0]
            .is_some_and(|point| soldier.bot.has_clear_line_to(points[point].origin + Vec3::Z * 16.0));
        let first = soldier.notes.ahead[0].filter(|_| is_in_sight).or_else(|| first_navpoint(soldier));
        head_for(soldier, first);
    }

    fn check(&self, soldier: &mut Soldier<'_, '_>) -> Handover {
        let points = &soldier.bot.venue.level.waypoints;
        let widest = soldier.notes.ahead[0]
            .and_then(|point| points[point].navpoint.as_ref())
            .map_or(Navpoint::LONG_RANGE, |point| point.notice_range);
        match by_range(soldier, widest) {
            _ if soldier.scan().is_flag_closer_than_enemy && is_flag_free(soldier) => {
                Some((&Flag, "sees a flag to capture"))
            }
            None if Reload::is_wanted(soldier) => Some((&Reload, "has time to reload")),
            combat => combat,
        }
    }

    fn think(&self, soldier: &mut Soldier<'_, '_>) {
        soldier.face(None);
        march(soldier);
    }
}

pub(super) fn march(soldier: &mut Soldier<'_, '_>) {
    let (venue, origin) = (soldier.bot.venue, soldier.position());
    let Some(id) = soldier.notes.ahead[0] else { return roam(soldier) };
    let (point, radius) =
        (&venue.level.waypoints[id], venue.level.waypoints[id].navpoint.as_ref().map_or(0.0, |point| point.radius));
    let centre = venue.nav.floor_near(point.origin).unwrap_or(point.origin);
    // Each soldier steers for a spot of its own, so a wide point spreads a column out.
    let spot = soldier.notes.place.unwrap_or_else(|| {
        let offset = soldier.bot.random.heading() * radius * soldier.bot.random.unit().sqrt();
        venue.nav.walk_towards(centre, centre + offset)
    });
    let is_reached = centre.distance(origin) < radius.max(Navpoint::LEAST_RADIUS);
    if is_reached || !soldier.go_to(spot) || soldier.bot.time > soldier.notes.until {
        soldier.bot.decision.reached =
            Some(id).filter(|_| is_reached || spot.distance(origin) < Navpoint::LEAST_RADIUS);
        let next = soldier.notes.ahead[1];
        head_for(soldier, next);
        if next.is_some() && is_reached {
            soldier.go_to(venue.level.waypoints[soldier.notes.ahead[0].unwrap_or(id)].origin);
            soldier.notes.place = None;
        }
    }
}

fn roam(soldier: &mut Soldier<'_, '_>) {
    if let Some((loot, _)) = soldier.bot.nearby_loot(300.0) {
        if soldier.bot.travel(loot.goal()).has_failed() {
            soldier.bot.give_up_on(loot, 20.0);
        }
        return;
    }
    let flag =
        nearest_open_point(soldier.bot).map(|flag| flag.origin).filter(|&flag| soldier.bot.is_worth_going_to(flag));
    let place = flag.or(soldier.notes.place).unwrap_or_else(|| soldier.bot.walkabout_place());
    if !soldier.go_to(place) || soldier.bot.path_follower.progress_to(Goal::Place(place)).has_failed() {
        soldier.notes.place = None;
    }
}

/// The point itself decides what comes after it. Where the navpoints end, the navigation takes over.
fn head_for(soldier: &mut Soldier<'_, '_>, point: Option<WaypointId>) {
    let (points, team) = (&soldier.bot.venue.level.waypoints, soldier.bot.me.team.unwrap_or(fragmind_world::Team::Red));
    let after = point
        .and_then(|point| points.next_for(point, team, soldier.bot.random.unit()))
        .filter(|&after| Some(after) != point);
    (soldier.notes.ahead, soldier.notes.place, soldier.notes.until) =
        ([point, after], None, soldier.bot.after(PATIENCE));
}

/// The nearest in sight, or else the nearest.
fn first_navpoint(soldier: &Soldier<'_, '_>) -> Option<WaypointId> {
    let points = Some(&soldier.bot.venue.level.waypoints).filter(|points| points.layout == Layout::Navpoints)?;
    let order = |origin: Vec3| {
        (!soldier.bot.has_clear_line_to(origin + Vec3::Z * 16.0), origin.distance(soldier.position()) as u32)
    };
    points.live().min_by_key(|(_, point)| order(point.origin)).map(|(id, _)| id)
}

/// No enemy is standing at it.
pub(super) fn is_flag_free(soldier: &Soldier<'_, '_>) -> bool {
    let flag = soldier.scan().capturable_flag;
    flag.is_some_and(|flag| {
        soldier
            .enemy()
            .is_none_or(|enemy| enemy.position.distance(flag.position) > 100.0 && enemy.distance > MELEE_RANGE)
    })
}

/// To a flag that can be captured, and stays by it until it is.
pub struct Flag;

impl Thinker for Flag {
    fn name(&self) -> &'static str {
        "flag"
    }

    fn delay(&self) -> f32 {
        0.4
    }

    fn context(&self) -> &'static str {
        "objective"
    }

    fn enter(&self, soldier: &mut Soldier<'_, '_>) {
        soldier.notes.place = None;
        soldier.plan_shot(0.4, [2.0, 8.0]);
    }

    fn check(&self, soldier: &mut Soldier<'_, '_>) -> Handover {
        retreats(soldier).or_else(|| match soldier.scan().capturable_flag {
            None => Some((&Waypoint as &dyn Thinker, "there is no flag to capture")),
            _ if !soldier.scan().is_flag_closer_than_enemy || !is_flag_free(soldier) => {
                by_range(soldier, Navpoint::LONG_RANGE)
            }
            _ => soldier.is_shot_due().then_some((&PointBlank as &dyn Thinker, "a shot is due")),
        })
    }

    fn think(&self, soldier: &mut Soldier<'_, '_>) {
        let Some(flag) = nearest_open_point(soldier.bot) else { return };
        let (venue, enemy) = (soldier.bot.venue, soldier.enemy());
        let reach = 0.7 * flag.rules.radius;
        let spot = soldier.notes.place.filter(|spot| spot.distance(flag.origin) <= reach + 32.0);
        let spot = spot
            .unwrap_or_else(|| venue.nav.walk_towards(flag.origin, flag.origin + soldier.bot.random.heading() * reach));
        soldier.face(enemy);
        soldier.bot.intent.reloads = Some(Reload::is_wanted(soldier));
        // Any place in the circle will do, so there is no need to push through to the spot.
        if flag.origin.distance(soldier.position()) < reach || !soldier.go_to(spot) {
            soldier.stand();
        }
    }
}
