//! Ways through breakables, and doors that do not open by themselves: one course from the switch to the doorway.

use fragmind_world::{MoverKind, Vec3};

use super::proof::Plan;
use super::switches::{self, Attempt};
use super::terrain::Terrain;
use crate::course::{Action, Stage};
use crate::grid::Footing;
use crate::route::{Leg, Reach};
use crate::threads::gather;
use crate::{Goal, Link, LinkKind, Nav};

/// Doors behind doors that are worked out, each by the links of those before it.
const DEEPEST_LOCK: usize = 3;
const MOST_LEGS: usize = 8;
/// Seconds that a key which has yet to arrive is waited for.
const KEY_PATIENCE: f32 = 20.0;

pub(super) fn link(nav: &mut Nav, terrain: &Terrain<'_>) {
    // One border is enough for each side of a door.
    let mut doorways: Vec<Link> = Vec::new();
    let mut locked: Vec<&Link> = nav.links.iter().filter(|link| link.locked_by().is_some()).collect();
    locked.sort_by(|a, b| b.span().length().total_cmp(&a.span().length()));
    for link in locked {
        let is_same_side = |other: &Link| {
            other.locked_by() == link.locked_by() && nav.leads_straight(other.start, link.start) && {
                (other.end - other.start).dot(link.end - link.start) > 0.0
            }
        };
        if !doorways.iter().any(is_same_side) {
            doorways.push(link.clone());
        }
    }
    for _ in 0..DEEPEST_LOCK {
        let found: Vec<Vec<Link>> =
            gather(terrain.level, &doorways, 1, |doorway| [ways_through(nav, terrain, doorway)]);
        let mut is_open = found.iter().map(|links| !links.is_empty());
        doorways.retain(|_| is_open.next() == Some(false));
        for link in found.into_iter().flatten() {
            nav.add_link(link);
        }
    }
}

/// One link for each thing that opens the door in time.
fn ways_through(nav: &Nav, terrain: &Terrain<'_>, doorway: &Link) -> Vec<Link> {
    let Some(door) = doorway.locked_by() else { return Vec::new() };
    let [outside, inside] = [doorway.start, doorway.end].map(|point| point + doorway.span() / 2.0);
    let crouch = nav.area(doorway.to).footing.contains(Footing::CROUCH);
    let mover = &terrain.level.movers[usize::from(door)];
    let is_breakable = mover.kind == MoverKind::Breakable;
    let is_hinged = mover.slide().is_some_and(|slide| slide.turn.is_some());
    let swing = mover.shape.bounds().size().truncate().max_element();
    let clear_of_swing = nav.walk_towards(outside, outside + (outside - inside).normalize_or_zero() * swing);
    let prove = |(start, opening): Attempt, stands_back: bool| {
        let patience = if opening[0].key().is_some() { KEY_PATIENCE } else { 1.0 };
        let mut plan = Plan::new(if is_breakable { LinkKind::Breakable } else { LinkKind::Button }, start, opening)
            .waiting(0.0, patience);
        let opened = plan.start(terrain, &nav.grid, |_| {})?;
        let mut here = nav.floor_near(opened.body.origin)?;
        if stands_back {
            plan.stages.push(Action::StandBack(door).at(clear_of_swing));
            here = clear_of_swing;
        } else {
            plan.stages.push(Stage { crouch: opened.body.crouched, ..Action::Land.at(here) });
        }
        plan.stages.extend(stages_between(nav, here, outside)?);
        plan.stages.push(Stage { crouch, ..Action::Enter(door).at(inside) });
        // Braking may carry the body through the doorway, or leave it short, but the door is open either way.
        Some(Link { to: doorway.to, end: inside, ..plan.prove(terrain, &nav.grid)? })
    };
    let first_that_works = |tries: Vec<Attempt>| {
        let straight_on = tries.iter().find_map(|attempt| prove(attempt.clone(), false));
        straight_on.or_else(|| tries.into_iter().filter(|_| is_hinged).find_map(|attempt| prove(attempt, true)))
    };
    switches::of(terrain, &nav.grid, door, outside).into_iter().filter_map(first_that_works).collect()
}

/// A whole route, written out as stages.
fn stages_between(nav: &Nav, mut from: Vec3, to: Vec3) -> Option<Vec<Stage>> {
    let (mut leg, mut stages) = (Leg::default(), Vec::new());
    for _ in 0..MOST_LEGS {
        let reach = leg.plan(nav, (nav.cell_near(from)?, from), Goal::Place(to), |_, link| {
            link.locked_by().is_none().then_some(0.0)
        });
        if reach != Reach::Whole {
            return None;
        }
        for (at, waypoint) in leg.waypoints.iter().enumerate() {
            let next = leg.waypoints.get(at + 1);
            if next.is_none_or(|next| !nav.grid.is_open_line(from, from.z, next.position)) {
                let crouch = nav.grid[waypoint.cell].footing.contains(Footing::CROUCH);
                stages.push(Stage { crouch, ..Action::Walk.at(waypoint.position) });
                from = waypoint.position;
            }
        }
        let Some(link) = leg.then.map(|id| nav.link(id)) else { return Some(stages) };
        stages.extend(&link.course()?.stages);
        from = link.end;
    }
    None
}
