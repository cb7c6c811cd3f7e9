//! Changing built navigation for blockers and for other pickups, without exploring or proving anything else again.

use fragmind_game::Game;
use fragmind_world::{Aabb, Level, Vec3};

use super::terrain::Terrain;
use super::{areas, borders, pickups};
use crate::graph::Access;
use crate::grid::{CellId, Footing, NONE, SPACING, Side};
use crate::{AreaId, Link, LinkKind, Nav};

impl Nav {
    /// This navigation, which was built for `built_for`, as it is with `blockers` in the way and with the pickups and
    /// objectives of `level`. The two levels have the same geometry otherwise.
    pub fn revised(&self, built_for: &Level, level: &Level, game: &Game, blockers: &[Aabb]) -> Self {
        let (mut nav, terrain) = (self.clone(), Terrain::new(level, game));
        if !blockers.is_empty() {
            // Putting them up again would take longer than a tick.
            nav.signposts.clear();
        }
        let margin = Vec3::new(1.0, 1.0, -0.5);
        let blockers =
            Vec::from_iter(blockers.iter().map(|blocker| blocker.touched_by(&game.movement.standing).grown(margin)));
        let is_torn = nav.cut_out(&blockers);
        let first_new = nav.areas.len() as AreaId;
        areas::merge(&mut nav, &game.movement);
        let numbers = nav.keep_links(&is_torn, &blockers);
        borders::link(&mut nav, &terrain, first_new);
        // Some ways to a pickup are found only during a whole build.
        let known = |at: usize| {
            let is_same = built_for.pickups.get(at)?.origin == level.pickups.get(at)?.origin;
            let Access::Passing(link) = self.targets[at].access.ok().filter(|_| is_same)? else { return None };
            Some(numbers[link as usize]).filter(|&link| link != NONE).map(Access::Passing)
        };
        pickups::find(&mut nav, &terrain, &[], known);
        nav
    }

    /// Nothing leads into a blocked cell any more, but a player who is in one can leave it. The areas that held such
    /// cells give up all of theirs, and are returned as `true`.
    fn cut_out(&mut self, blockers: &[Aabb]) -> Vec<bool> {
        let (grid, mut is_torn) = (&mut self.grid, vec![false; self.areas.len()]);
        for blocked in Vec::from_iter(blockers.iter().flat_map(|&blocker| grid.within(blocker))) {
            let around = Aabb::POINT.at(grid[blocked].origin).grown(Vec3::new(2.0, 2.0, 4.0) * SPACING);
            for cell in Vec::from_iter(grid.within(around)) {
                for side in Side::ALL {
                    if grid[cell].towards(side) == Some(blocked) {
                        grid.cut(cell, side);
                        is_torn[grid[cell].area as usize] = true;
                    }
                }
            }
            grid[blocked].footing |= Footing::SQUEEZED | Footing::AWKWARD;
            is_torn[grid[blocked].area as usize] = true;
        }
        grid.cells.iter_mut().filter(|cell| is_torn[cell.area as usize]).for_each(|cell| cell.area = NONE);
        // Their records stay, so that the others keep their numbers.
        self.areas
            .iter_mut()
            .zip(&is_torn)
            .filter(|(_, is_torn)| **is_torn)
            .for_each(|(area, _)| area.footing |= Footing::HARMFUL);
        is_torn
    }

    /// Drops the borders of torn areas and the courses that are blocked. Returns each link's new number.
    fn keep_links(&mut self, is_torn: &[bool], blockers: &[Aabb]) -> Vec<u32> {
        self.areas.iter_mut().for_each(|area| (area.exits, area.entrances) = Default::default());
        let links = std::mem::take(&mut self.links);
        let keep = |link: Link| {
            let touches_torn = is_torn[link.from as usize] || is_torn[link.to as usize];
            if link.course().map_or(touches_torn, |_| blockers.iter().any(|blocker| passes_through(&link, blocker))) {
                return NONE;
            }
            let area = |old: AreaId, place: Vec3| {
                if is_torn[old as usize] {
                    self.cell_near(place).map(|cell: CellId| self.grid[cell].area)
                } else {
                    Some(old)
                }
            };
            area(link.from, link.start)
                .zip(area(link.to, link.end))
                .map_or(NONE, |(from, to)| self.add_link(Link { from, to, ..link }))
        };
        links.into_iter().map(keep).collect()
    }
}

fn passes_through(link: &Link, blocker: &Aabb) -> bool {
    let is_straight =
        matches!(link.kind, LinkKind::Jump | LinkKind::Drop | LinkKind::Step | LinkKind::Ladder | LinkKind::WaterJump);
    let top = link.start.z.max(link.end.z);
    let way = [link.start, link.start.with_z(top), link.end.with_z(top), link.end];
    blocker.contains(link.start)
        || blocker.contains(link.end)
        || (is_straight && way.windows(2).any(|leg| blocker.entry(leg[0], leg[1]).is_some()))
}
