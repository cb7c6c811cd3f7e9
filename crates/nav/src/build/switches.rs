//! The buttons, triggers, keys and shootable parts that set a mover off, and the ways to work each.

use fragmind_world::{Aabb, Collision, Contents, Effect, Hit, MoverId, MoverKind, Trigger, TriggerId, Vec3, flat};

use super::terrain::Terrain;
use crate::course::{Action, Stage};
use crate::grid::{CellId, Footing, Grid, SPACING};

/// How far from its target a place to shoot from is looked for.
const SHOOTING_RANGE: f32 = 640.0;

/// Where to start, and what to do from there.
pub(super) type Attempt = (CellId, Vec<Stage>);

/// For each switch of the movers that `leader` leads, the attempts to try in turn. Where there is a choice of
/// places, those `near` this come first.
pub(super) fn of(terrain: &Terrain<'_>, grid: &Grid, leader: MoverId, near: Vec3) -> Vec<Vec<Attempt>> {
    let (level, hull) = (terrain.level, &terrain.profile.standing);
    let opens = |actions: &[fragmind_world::Action]| {
        actions
            .iter()
            .any(|action| matches!(action.effect, Effect::Move(id) if level.movers[usize::from(id)].leader == leader))
    };
    let nearest_first = |region: Aabb, point: Vec3| {
        let is_clear = |&cell: &CellId| !grid[cell].footing.intersects(Footing::GATE | Footing::HARMFUL);
        let mut cells: Vec<CellId> = grid.within(region).filter(is_clear).collect();
        cells.sort_by(|&a, &b| grid[a].origin.distance(point).total_cmp(&grid[b].origin.distance(point)));
        cells.into_iter()
    };
    let beside = |bounds: Aabb| bounds.touched_by(hull).grown(Vec3::new(2.0, 2.0, 3.0) * SPACING);
    let stance = |cell: CellId, stage: Stage| Stage { crouch: grid[cell].footing.contains(Footing::CROUCH), ..stage };
    let press = |bounds: Aabb, mover: MoverId| {
        let push = Action::Press(mover).at(bounds.centre());
        let cells = nearest_first(beside(bounds), bounds.centre()).step_by(2).take(6);
        let with_jump = |cell: CellId| {
            let heading = flat(push.aim - grid[cell].origin).normalize_or(Vec3::X);
            (cell, vec![Action::Jump { heading }.at(grid[cell].origin), push])
        };
        cells.clone().map(|cell| (cell, vec![push])).chain(cells.map(with_jump)).collect()
    };
    let operate = |bounds: Aabb, mover: MoverId| {
        let cells = nearest_first(beside(bounds), bounds.nearest(near).lerp(near, 0.25)).take(24).step_by(2);
        cells.map(|cell| (cell, vec![stance(cell, Action::Operate(mover).at(bounds.centre()))])).collect()
    };
    let shoot = |bounds: Aabb, mover: MoverId| {
        let scene = terrain.walker(None, false).scene;
        let has_shot = |&cell: &CellId| {
            let eye = terrain.profile.eye(grid[cell].origin, grid[cell].footing.contains(Footing::CROUCH));
            scene.sweep(eye, bounds.centre(), &Aabb::POINT, Contents::SOLID).hit == Some(Hit::Mover(mover))
        };
        let region = Aabb::around([near, bounds.centre()]).grown(Vec3::splat(SHOOTING_RANGE));
        let cells = nearest_first(region, near).take(4096).filter(has_shot);
        // The very nearest serve in a duct or a corner, and the others in the open.
        let spread = cells.enumerate().filter(|&(at, _)| at < 3 || at % 24 == 0).take(14);
        spread.map(|(_, cell)| (cell, vec![stance(cell, Action::Shoot(mover).at(bounds.centre()))])).collect()
    };

    let mut switches = Vec::new();
    for (id, mover) in (0..).zip(&level.movers).filter(|(_, mover)| mover.slide().is_some()) {
        let (bounds, is_part) = (terrain.resting_bounds(id), mover.leader == leader);
        if !is_part && !opens(&mover.actions) {
            continue;
        }
        match mover.kind {
            _ if mover.usable => switches.push(operate(bounds, id)),
            _ if mover.shootable => switches.push(shoot(bounds, id)),
            MoverKind::Button => switches.push(press(bounds, id)),
            _ => {}
        }
    }
    let triggers = level.triggers.iter().filter(|trigger| opens(&trigger.actions));
    for trigger in triggers {
        let keys = (0..).zip(&level.triggers).filter(|(_, key)| key.gives_key() & trigger.key != 0);
        let take = |(id, key): (TriggerId, &Trigger)| {
            let cells = nearest_first(key.volume.bounds, key.volume.bounds.centre()).take(3);
            cells.map(|cell| (cell, vec![Action::TakeKey(trigger.key, id).at(grid[cell].origin)])).collect()
        };
        switches.extend(keys.map(take).chain((trigger.key == 0).then(|| press(trigger.volume.bounds, leader))));
    }
    switches
}
