//! Each link and jump, as a player gets on with it.

use fragmind::native::Vec3;
use fragmind_bot::Venue;
use fragmind_nav::{Mishap, Walked};
use fragmind_world::{Aabb, Contents, Layout, Waypoint, Waypoints, flat};
use rayon::prelude::*;

use super::{Lint, Rule};
use crate::faults::place;

/// A link that is out of sight still works if it meets the wall at an angle with less than this sine, and the way is
/// less than this many times as long.
const GLANCING: [f32; 2] = [0.6, 1.25];

/// A player on the way to an Endpoint this near to a teleporter is taken first.
const TELEPORTER_GAP: f32 = 32.0;
const LONGEST_TELEPORTER_JUMP: f32 = 256.0;

/// From a point, by its jump if it has one, to the next if there is one.
struct Attempt<'a> {
    from: &'a Waypoint,
    to: Option<&'a Waypoint>,
    result: Result<Walked, Mishap>,
}

pub(super) fn check(waypoints: &Waypoints, venue: &Venue, lint: &mut Lint) {
    let endpoints = || waypoints.live().filter(|&(id, _)| waypoints.next(id).is_empty()).map(|(_, point)| point);
    let links =
        waypoints.links().filter(|(from, to)| from != to).map(|(from, to)| (&waypoints[from], Some(&waypoints[to])));
    let tries: Vec<_> =
        links.chain(endpoints().filter(|point| point.jump().is_some()).map(|point| (point, None))).collect();
    let attempt = |(from, to)| Attempt { from, to, result: venue.nav.walk_link(&venue.level, &venue.game, from, to) };
    let attempts: Vec<Attempt<'_>> = tries.into_par_iter().map(attempt).collect();
    attempts.iter().for_each(|attempt| attempt.check(venue, waypoints.layout, lint));
    for (point, camp) in waypoints.live().filter_map(|(_, point)| Some((point, point.camp?))) {
        let [from, to] = [point.origin, camp].map(|origin| Waypoint { origin, ..Waypoint::default() });
        if venue.nav.walk_link(&venue.level, &venue.game, &from, Some(&to)).is_err() {
            lint.at_point(
                Rule::UNWALKABLE,
                point,
                format!("a player cannot get to its camp at {}", place(camp)),
                "move view_ofs",
            );
        }
    }

    for gate in venue.level.triggers.iter().filter(|trigger| trigger.teleports()).map(|trigger| trigger.volume.bounds) {
        let near: Vec<&Waypoint> = endpoints().filter(|point| gap(gate, point.origin) < TELEPORTER_GAP).collect();
        for point in &near {
            let problem =
                format!("it is {:.0} units from a teleporter, which takes a bot first", gap(gate, point.origin));
            lint.at_point(
                Rule::ENDPOINT_NEAR_TELEPORTER,
                point,
                problem,
                "move it 40 or 50 units back, and let it jump in",
            );
        }
        let remedy = "end a pathway 40 or 50 units in front of it, at an Endpoint that jumps in";
        let mut entering = attempts.iter().filter(|attempt| attempt.enters(gate)).peekable();
        let is_in_reach = || venue.nav.area_near(gate.centre()).is_some_and(|area| venue.nav.area(area).is_reachable);
        if entering.peek().is_none() && near.is_empty() && is_in_reach() {
            let subject = ("trigger_teleport", gate.centre());
            lint.at_place(Rule::TELEPORTER_WITHOUT_ENDPOINT, subject, "no pathway leads into this teleporter", remedy);
        }
        for (from, to) in entering.filter_map(|attempt| Some((attempt.from, attempt.to?))) {
            let problem = format!("it leads through a teleporter, and then on to {}", to.name);
            lint.at_point(Rule::TELEPORTER_WITHOUT_ENDPOINT, from, problem, remedy);
        }
    }
}

/// Across, from a teleporter to a player at `origin` who is level with it.
fn gap(gate: Aabb, origin: Vec3) -> f32 {
    let offset = gate.nearest(origin) - origin;
    if offset.z.abs() < 40.0 { flat(offset).length() } else { f32::INFINITY }
}

impl Attempt<'_> {
    fn enters(&self, gate: Aabb) -> bool {
        let jumps_in = self.from.jump().is_some()
            && gate.nearest(self.from.origin).distance(self.from.origin) < LONGEST_TELEPORTER_JUMP;
        let walks_in =
            self.to.is_some_and(|to| gate.grown(Vec3::splat(16.0)).entry(self.from.origin, to.origin).is_some());
        let is_beside = gap(gate, self.from.origin) < 4.0 * TELEPORTER_GAP;
        walks_in || ((jumps_in || is_beside) && self.result.is_ok_and(|walked| walked.was_teleported))
    }

    fn check(&self, venue: &Venue, layout: Layout, lint: &mut Lint) {
        let (from, to) = (self.from, self.to.unwrap_or(self.from));
        let (name, straight) = (&to.name, from.origin.distance(to.origin));
        let problem = match self.result {
            Err(Mishap::NowhereToStand) => Some("no floor near it can be reached".to_owned()),
            Err(Mishap::BadJump) => Some("its jump cannot be made, or ends in lava, slime or a pit".to_owned()),
            Err(Mishap::Stuck(at)) => Some(format!("on the way to {name} a player gets no further than {}", place(at))),
            Err(Mishap::Hurt(at)) => Some(format!("on the way to {name} a player comes to harm at {}", place(at))),
            Ok(walked) => (self.to.is_some() && walked.is_detour(&venue.level, from, to, layout)).then(|| {
                format!("{name} is {straight:.0} units away, but the only way there is {:.0} long", walked.distance)
            }),
        };
        if let Some(problem) = problem {
            lint.at_point(
                Rule::UNWALKABLE,
                from,
                problem,
                "add points along a way that can be walked, or a jump that lands well",
            );
        }
        let sight = venue.level.collision.sweep(from.origin, to.origin, &Aabb::POINT, Contents::SOLID);
        // A stair or the brink of a drop hides little, and is no wall.
        let is_at_edge_of_floor = |hit: Vec3| {
            let above = hit + Vec3::Z * venue.game.movement.step_height;
            venue.level.collision.line_of_sight(above, above + flat(to.origin - from.origin).normalize_or_zero() * 8.0)
        };
        let is_oblique =
            sight.normal.dot(from.origin - to.origin) < GLANCING[0] * straight || is_at_edge_of_floor(sight.end);
        let gets_by = |walked: Walked| {
            let is_drop = to.origin.z < from.origin.z - Waypoint::REACH_DISTANCE && sight.normal.z > 0.7;
            walked.was_carried
                || walked.was_teleported
                || is_drop
                || (is_oblique && walked.distance < GLANCING[1] * straight)
        };
        if sight.hit.is_some() && !sight.starts_solid && !self.result.is_ok_and(gets_by) {
            let problem = format!("{name} is out of its sight, by more than a glancing blow off a wall");
            lint.at_point(Rule::NO_LINE_OF_SIGHT, from, problem, "add a point that sees both");
        }
    }
}
