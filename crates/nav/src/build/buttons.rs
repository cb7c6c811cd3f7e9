//! Ways through doors that do not open by themselves: one course from what opens a door to the doorway.

use fragmind_world::{Aabb, Collision, Contents, Effect, Hit, MoverId, MoverKind, Vec3, flat};
use rayon::prelude::*;

use super::proof::Plan;
use super::terrain::Terrain;
use crate::course::{Action, Stage};
use crate::grid::{CellId, Footing, SPACING};
use crate::route::{Leg, Reach};
use crate::{Goal, Link, LinkKind, Nav};

/// Doors behind doors that are worked out, each by the links of those before it.
const DEEPEST_LOCK: usize = 3;
const MOST_LEGS: usize = 8;
/// How far from a door a place to shoot from is looked for.
const SHOOTING_RANGE: f32 = 640.0;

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
        let found: Vec<Vec<Link>> = doorways.par_iter().map(|doorway| ways_through(nav, terrain, doorway)).collect();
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
    let prove = |(start, opening): (CellId, Vec<Stage>)| {
        let mut plan = Plan::new(LinkKind::Button, start, opening).waiting(0.0, 1.0);
        let opened = plan.start(terrain, &nav.grid, |_| {})?;
        plan.stages.push(Action::Land.at(nav.floor_near(opened.body.origin)?));
        plan.stages.extend(stages_between(nav, nav.floor_near(opened.body.origin)?, outside)?);
        plan.stages.push(Stage { crouch, ..Action::Enter(door).at(inside) });
        // Braking may carry the body through the doorway, or leave it short, but the door is open either way.
        Some(Link { to: doorway.to, end: inside, ..plan.prove(terrain, &nav.grid)? })
    };
    openings(nav, terrain, door, outside).into_iter().filter_map(|tries| tries.into_iter().find_map(prove)).collect()
}

/// For each button, trigger or shootable part that opens `door`, the starts and stages to try.
fn openings(nav: &Nav, terrain: &Terrain<'_>, door: MoverId, outside: Vec3) -> Vec<Vec<(CellId, Vec<Stage>)>> {
    let (level, grid, hull) = (terrain.level, &nav.grid, &terrain.profile.standing);
    let opens = |actions: &[fragmind_world::Action]| {
        actions
            .iter()
            .any(|action| matches!(action.effect, Effect::Move(id) if level.movers[usize::from(id)].leader == door))
    };
    let nearest_first = |region: Aabb, point: Vec3| {
        let mut cells: Vec<CellId> = grid.within(region).filter(|&cell| grid[cell].gate().is_none()).collect();
        cells.sort_by(|&a, &b| grid[a].origin.distance(point).total_cmp(&grid[b].origin.distance(point)));
        cells.into_iter()
    };
    let press = |bounds: Aabb, mover: MoverId| {
        let push = Action::Press(mover).at(bounds.centre());
        let cells = nearest_first(bounds.touched_by(hull).grown(Vec3::new(2.0, 2.0, 3.0) * SPACING), bounds.centre())
            .step_by(2)
            .take(6);
        let with_jump = |cell: CellId| {
            let heading = flat(push.aim - grid[cell].origin).normalize_or(Vec3::X);
            (cell, vec![Action::Jump { heading }.at(grid[cell].origin), push])
        };
        cells.clone().map(|cell| (cell, vec![push])).chain(cells.map(with_jump)).collect()
    };
    let shoot = |bounds: Aabb, mover: MoverId| {
        let scene = terrain.walker(None, false).scene;
        let has_shot = |&cell: &CellId| {
            let eye = terrain.profile.eye(grid[cell].origin, false);
            scene.sweep(eye, bounds.centre(), &Aabb::POINT, Contents::SOLID).hit == Some(Hit::Mover(mover))
        };
        let region = Aabb::around([outside, bounds.centre()]).grown(Vec3::splat(SHOOTING_RANGE));
        let cells = nearest_first(region, outside).filter(|&cell| grid[cell].clearance > 0).step_by(3).filter(has_shot);
        cells.step_by(8).take(12).map(|cell| (cell, vec![Action::Shoot(mover).at(bounds.centre())])).collect()
    };
    let mut openings = Vec::new();
    for (id, mover) in (0..).zip(&level.movers) {
        let Some(bounds) = mover.slide().map(|slide| mover.shape.bounds().at(slide.rest)) else { continue };
        if mover.shootable && (mover.leader == door || opens(&mover.actions)) {
            openings.push(shoot(bounds, id));
        } else if mover.kind == MoverKind::Button && opens(&mover.actions) {
            openings.push(press(bounds, id));
        }
    }
    let triggers = level.triggers.iter().filter(|trigger| opens(&trigger.actions));
    openings.extend(triggers.map(|trigger| press(trigger.volume.bounds, door)));
    openings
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
