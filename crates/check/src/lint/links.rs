//! The checks of each link, jump and way to a camp, for which a simulated player walks it.

use fragmind_bot::Venue;
use fragmind_nav::{WalkError, WalkReport};
use fragmind_world::{Aabb, Contents, Vec3, Waypoint, WaypointLayout, Waypoints, flat};
use rayon::prelude::*;

use super::finding::LintReport;
use super::rule::Rule;

/// A link that is out of sight still works if it meets the wall at an angle with less than this
/// sine, and the walk is less than this many times as long as the link.
const MAX_GLANCING_SINE: f32 = 0.6;
const MAX_GLANCING_DETOUR_FACTOR: f32 = 1.25;
/// A surface whose normal points up by more than this is a floor.
const MIN_FLOOR_NORMAL_Z: f32 = 0.7;
/// A link that ends more than this far below its start is a drop.
const MIN_DROP_HEIGHT: f32 = Waypoint::REACH_DISTANCE;
/// An obstacle is only the edge of a floor if there is this much room beyond it, one step higher.
const EDGE_PROBE_LENGTH: f32 = 8.0;

/// A simulated walk from a waypoint, by its jump if it has one.
pub(super) struct LinkWalk<'a> {
    pub from: &'a Waypoint,
    /// This is `None` for the jump of an Endpoint.
    pub to: Option<&'a Waypoint>,
    pub result: Result<WalkReport, WalkError>,
}

/// Walks every link between two waypoints, and makes the jump of every Endpoint that has one.
pub(super) fn walk_all<'a>(waypoints: &'a Waypoints, venue: &Venue) -> Vec<LinkWalk<'a>> {
    let mut links = Vec::new();
    for (from, to) in waypoints.links() {
        if from != to {
            links.push((&waypoints[from], Some(&waypoints[to])));
        }
    }
    for endpoint in endpoints(waypoints) {
        if endpoint.jump_velocity().is_some() {
            links.push((endpoint, None));
        }
    }
    links
        .into_par_iter()
        .map(|(from, to)| LinkWalk {
            from,
            to,
            result: venue.nav.walk_link(&venue.level, &venue.game, from, to),
        })
        .collect()
}

pub(super) fn endpoints(waypoints: &Waypoints) -> impl Iterator<Item = &Waypoint> {
    waypoints
        .live()
        .filter(|&(id, _)| waypoints.successors(id).is_empty())
        .map(|(_, waypoint)| waypoint)
}

pub(super) fn check(
    walks: &[LinkWalk<'_>],
    waypoints: &Waypoints,
    venue: &Venue,
    report: &mut LintReport,
) {
    for walk in walks {
        if let Some(problem) = walk.problem(venue, waypoints.layout) {
            let remedy = "add points along a way that can be walked, or a jump that lands well";
            report.add_at_waypoint(Rule::UNWALKABLE, walk.from, &problem, remedy);
        }
        if walk.lacks_line_of_sight(venue) {
            let problem = format!(
                "{} is out of its sight, by more than a glancing blow off a wall",
                walk.end().name
            );
            report.add_at_waypoint(
                Rule::NO_LINE_OF_SIGHT,
                walk.from,
                &problem,
                "add a point that sees both",
            );
        }
    }
    for (_, waypoint) in waypoints.live() {
        check_way_to_camp(waypoint, venue, report);
    }
}

fn check_way_to_camp(waypoint: &Waypoint, venue: &Venue, report: &mut LintReport) {
    let Some(camp) = waypoint.camp else { return };
    // The walk is between plain waypoints, since a bot that camps does not make the waypoint's
    // jump.
    let start = Waypoint {
        origin: waypoint.origin,
        ..Waypoint::default()
    };
    let end = Waypoint {
        origin: camp,
        ..Waypoint::default()
    };
    if venue
        .nav
        .walk_link(&venue.level, &venue.game, &start, Some(&end))
        .is_err()
    {
        let problem = format!(
            "a player cannot get to its camp at {}",
            venue.level.provenance.coordinates(camp)
        );
        report.add_at_waypoint(Rule::UNWALKABLE, waypoint, &problem, "move view_ofs");
    }
}

impl LinkWalk<'_> {
    /// Returns the waypoint that the link leads to, or for an Endpoint's jump the Endpoint itself.
    fn end(&self) -> &Waypoint {
        self.to.unwrap_or(self.from)
    }

    fn straight_length(&self) -> f32 {
        self.from.origin.distance(self.end().origin)
    }

    /// Returns what went wrong on the walk, if anything did.
    fn problem(&self, venue: &Venue, layout: WaypointLayout) -> Option<String> {
        let name = &self.end().name;
        match self.result {
            Ok(walked) => self.detour_problem(walked, venue, layout),
            Err(WalkError::NowhereToStand) => Some("no floor near it can be reached".to_owned()),
            Err(WalkError::BadJump) => {
                Some("its jump cannot be made, or ends in lava, slime or a pit".to_owned())
            }
            Err(WalkError::Stuck(position)) => Some(format!(
                "on the way to {name} a player gets no further than {}",
                venue.level.provenance.coordinates(position)
            )),
            Err(WalkError::Hurt(position)) => Some(format!(
                "on the way to {name} a player comes to harm at {}",
                venue.level.provenance.coordinates(position)
            )),
        }
    }

    fn detour_problem(
        &self,
        walked: WalkReport,
        venue: &Venue,
        layout: WaypointLayout,
    ) -> Option<String> {
        let to = self.to?;
        if !walked.is_detour(&venue.level, self.from, to, layout) {
            return None;
        }
        let straight_length = self.straight_length();
        Some(format!(
            "{} is {straight_length:.0} units away, but the only way there is {:.0} long",
            to.name, walked.distance
        ))
    }

    /// Tells whether the link is out of sight, other than in the ways that the guide allows.
    fn lacks_line_of_sight(&self, venue: &Venue) -> bool {
        let start = self.from.origin;
        let end = self.end().origin;
        let sight = venue
            .level
            .collision
            .sweep(start, end, &Aabb::POINT, Contents::SOLID);
        if sight.hit.is_none() || sight.starts_solid {
            return false;
        }
        let Ok(walked) = self.result else { return true };

        let is_drop = end.z < start.z - MIN_DROP_HEIGHT && sight.normal.z > MIN_FLOOR_NORMAL_Z;
        if is_drop || walked.was_carried || walked.was_teleported {
            return false;
        }
        let straight_length = self.straight_length();
        let is_oblique = sight.normal.dot(start - end) < MAX_GLANCING_SINE * straight_length;
        let is_minor_obstacle = is_oblique || is_edge_of_floor(venue, sight.end, end - start);
        let is_short_walk = walked.distance < MAX_GLANCING_DETOUR_FACTOR * straight_length;
        !(is_minor_obstacle && is_short_walk)
    }
}

/// Tells whether a line of sight has hit a stair or the brink of a drop, which hides little.
fn is_edge_of_floor(venue: &Venue, hit: Vec3, direction: Vec3) -> bool {
    let above = hit + Vec3::Z * venue.game.movement.step_height;
    let beyond = above + flat(direction).normalize_or_zero() * EDGE_PROBE_LENGTH;
    venue.level.collision.line_of_sight(above, beyond)
}
