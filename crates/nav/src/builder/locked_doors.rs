//! Links through breakables, and through doors that do not open by themselves.
//!
//! Each is one traversal that leads all the way from the switch to the doorway.

use fragmind_world::{MoverId, MoverKind, SwitchSequence, Vec3};

use super::level_query::LevelQuery;
use super::pace::Pace;
use super::switch_sequences::{self, route_as_steps, steps_from};
use super::switches::SwitchAttempt;
use crate::graph::{Link, LinkKind, Nav};
use crate::grid::CellFlags;
use crate::ids::LinkId;
use crate::traversal::{Action, TraversalStep};

/// Doors behind doors are worked out to this depth, each by the links of those before it.
const MAX_DOOR_DEPTH: usize = 3;

/// Adds the links that lead through those of `portals` that are locked.
pub(super) async fn add_links(
    nav: &mut Nav,
    query: &LevelQuery<'_>,
    pace: &Pace,
    portals: &[LinkId],
) {
    let mut unsolved = distinct_locked_portals(nav, portals);
    for _ in 0..MAX_DOOR_DEPTH {
        let solve = |index: usize| links_through(nav, query, &unsolved[index]);
        let links_by_portal = pace.map(query.level, unsolved.len(), 1, solve).await;
        let mut still_unsolved = Vec::new();
        for (portal, links) in unsolved.into_iter().zip(links_by_portal) {
            if links.is_empty() {
                still_unsolved.push(portal);
            }
            for link in links {
                nav.add_link_if_new(link);
            }
        }
        unsolved = still_unsolved;
    }
}

/// Returns the widest portal on each side of each locked door, since one is enough.
fn distinct_locked_portals(nav: &Nav, portals: &[LinkId]) -> Vec<Link> {
    let links = portals.iter().map(|&id| nav.link(id));
    let mut widest_first: Vec<&Link> = links.filter(|link| link.is_locked()).collect();
    widest_first.sort_by(|a, b| {
        b.portal_span()
            .length()
            .total_cmp(&a.portal_span().length())
    });
    let mut distinct: Vec<Link> = Vec::new();
    for portal in widest_first {
        let is_on_same_side = |other: &Link| {
            other.locked_door() == portal.locked_door()
                && nav.can_walk_straight(other.start, portal.start)
                && (other.end - other.start).dot(portal.end - portal.start) > 0.0
        };
        if !distinct.iter().any(is_on_same_side) {
            distinct.push(portal.clone());
        }
    }
    distinct
}

/// Returns one link for each sequence of switches that opens a portal's door in time.
fn links_through(nav: &Nav, query: &LevelQuery<'_>, portal: &Link) -> Vec<Link> {
    let Some(door) = portal.locked_door() else {
        return Vec::new();
    };
    let to_middle = portal.portal_span() / 2.0;
    let doorway = Doorway {
        nav,
        query,
        portal,
        door,
        outside: portal.start + to_middle,
        inside: portal.end + to_middle,
    };
    let link_by = |sequence: SwitchSequence| {
        doorway.link_by(&switch_sequences::attempts(
            nav,
            query,
            &sequence,
            door,
            doorway.outside,
        ))
    };
    query
        .level
        .ways_to_activate(door)
        .into_iter()
        .filter_map(link_by)
        .collect()
}

/// One side of a locked door.
struct Doorway<'a> {
    nav: &'a Nav,
    query: &'a LevelQuery<'a>,
    portal: &'a Link,
    door: MoverId,
    /// The middle of the portal, just before the doorway and just in it.
    outside: Vec3,
    inside: Vec3,
}

impl Doorway<'_> {
    /// Returns the link of the first attempt that works. At a hinged door, the attempts are tried
    /// again with a step back out of its swing.
    fn link_by(&self, attempts: &[SwitchAttempt]) -> Option<Link> {
        if let Some(link) = attempts
            .iter()
            .find_map(|attempt| self.validate(attempt, None))
        {
            return Some(link);
        }
        let wait_position = self.place_clear_of_swing()?;
        attempts
            .iter()
            .find_map(|attempt| self.validate(attempt, Some(wait_position)))
    }

    /// Returns where to wait for a hinged door to open, or `None` if the door is not hinged.
    fn place_clear_of_swing(&self) -> Option<Vec3> {
        let mover = &self.query.level.movers[usize::from(self.door)];
        let is_hinged = mover.slide().is_some_and(|slide| slide.hinge.is_some());
        if !is_hinged {
            return None;
        }
        let swing_radius = mover.shape.bounds().size().truncate().max_element();
        let away = (self.outside - self.inside).normalize_or_zero();
        Some(
            self.nav
                .walk_towards(self.outside, self.outside + away * swing_radius),
        )
    }

    /// Returns the steps that break the rest of a gate of planks, after an attempt at the first.
    fn shots_at_other_planks(&self, attempt: &SwitchAttempt) -> Vec<TraversalStep> {
        let first_step = attempt.steps[0];
        if first_step.action != Action::Shoot(self.door) {
            return Vec::new();
        }
        let shot_at = |plank: MoverId| TraversalStep {
            action: Action::Shoot(plank),
            target: self.query.resting_bounds(plank).centre(),
            ..first_step
        };
        let planks = self.query.parts_of(self.door);
        planks
            .filter(|&plank| plank != self.door)
            .map(shot_at)
            .collect()
    }

    /// Works the switch, waits at `wait_position` if there is one, and walks into the doorway.
    fn validate(&self, attempt: &SwitchAttempt, wait_position: Option<Vec3>) -> Option<Link> {
        let nav = self.nav;
        let is_breakable =
            self.query.level.movers[usize::from(self.door)].kind == MoverKind::Breakable;
        let kind = if is_breakable {
            LinkKind::Breakable
        } else {
            LinkKind::Button
        };
        let mut plan = attempt.to_plan(kind);
        plan.steps.extend(self.shots_at_other_planks(attempt));
        let at_switch = plan.run(self.query, &nav.grid)?.body;
        if let Some(position) = wait_position {
            plan.steps
                .push(Action::WaitForDoor(self.door).with_target(position));
            plan.steps
                .extend(route_as_steps(nav, position, self.outside)?);
        } else {
            plan.steps
                .extend(steps_from(nav, &at_switch, self.outside)?);
        }
        let is_low = nav.area(self.portal.to).flags.contains(CellFlags::CROUCH);
        for &bend in self.portal.bends() {
            plan.steps
                .push(Action::LineUp.with_target(bend).with_crouch(is_low));
        }
        plan.steps.push(
            Action::EnterDoor(self.door)
                .with_target(self.inside)
                .with_crouch(is_low),
        );

        let link = plan.validate(self.query, &nav.grid)?;
        // Braking may end past the doorway or short of it, but the door is open either way.
        Some(Link {
            to: self.portal.to,
            end: self.inside,
            ..link
        })
    }
}
