//! Checking that baked navigation fits its level, so that no id in it is out of range.

use fragmind_world::{Level, MoverId, Vec3};

use super::Body;
use crate::graph::{Access, Area, Destination, Link, UnreachableReason};
use crate::ids::{AreaId, LinkId};
use crate::traversal::{Traversal, TraversalStep};

/// Cells on movers may lie this far outside the fixed geometry.
const MAX_CELL_OVERHANG: f32 = 16_384.0;

impl Body {
    pub(super) fn is_valid_for(&self, level: &Level) -> bool {
        let level_bounds = level
            .collision
            .bounds()
            .grown(Vec3::splat(MAX_CELL_OVERHANG));
        let cells_fit_level = level_bounds.union(self.cell_bounds) == level_bounds;
        let counts_match_level = self.pickups.len() == level.pickups.len()
            && self.flag_stands.len() == level.flag_stands.len()
            && self.spawn_areas.len() == level.spawns.len();
        let mut spawn_areas = self.spawn_areas.iter().flatten();
        let mut links = self.links.iter();
        let mut areas = self.areas.iter();
        let mut destinations = self.pickups.iter().chain(&self.flag_stands);
        cells_fit_level
            && counts_match_level
            && self.cells.is_sound(self.areas.len(), level.movers.len())
            && spawn_areas.all(|&id| self.has_area(id))
            && links.all(|link| self.is_valid_link(link, level))
            && areas.all(|area| self.is_valid_area(area, level))
            && destinations.all(|destination| self.is_valid_destination(destination, level))
    }

    fn has_area(&self, id: AreaId) -> bool {
        (id as usize) < self.areas.len()
    }

    fn has_link(&self, id: LinkId) -> bool {
        (id as usize) < self.links.len()
    }

    fn is_valid_link(&self, link: &Link, level: &Level) -> bool {
        self.has_area(link.from)
            && self.has_area(link.to)
            && link.locked_door().is_none_or(|door| has_mover(level, door))
            && link
                .traversal()
                .is_none_or(|traversal| is_valid_traversal(traversal, level))
    }

    fn is_valid_area(&self, area: &Area, level: &Level) -> bool {
        let mut links = area.exits.iter().chain(&area.entrances);
        links.all(|&id| self.has_link(id)) && area.door.is_none_or(|door| has_mover(level, door))
    }

    fn is_valid_destination(&self, destination: &Destination, level: &Level) -> bool {
        let has_area_after = destination.access.is_err() || self.has_area(destination.area_after);
        has_area_after
            && destination.sparse_time_field.is_sound()
            && self.is_valid_access(destination, level)
    }

    fn is_valid_access(&self, destination: &Destination, level: &Level) -> bool {
        match destination.access {
            Ok(Access::Standing(cell)) => (cell as usize) < self.cells.len(),
            Ok(Access::Passing(link)) => self.has_link(link),
            Err(UnreachableReason::BehindLockedDoor(door)) => has_mover(level, door),
            Err(
                UnreachableReason::InsideSolid
                | UnreachableReason::InHazard
                | UnreachableReason::CutOff
                | UnreachableReason::TooHigh
                | UnreachableReason::NoFloorNear
                | UnreachableReason::Forbidden
                | UnreachableReason::Pending,
            ) => true,
        }
    }
}

fn is_valid_traversal(traversal: &Traversal, level: &Level) -> bool {
    let is_valid_step = |step: &TraversalStep| {
        let trigger = step.key_pickup().map(|key| usize::from(key.trigger));
        step.mover().is_none_or(|mover| has_mover(level, mover))
            && trigger.is_none_or(|trigger| trigger < level.triggers.len())
    };
    !traversal.steps.is_empty() && traversal.steps.iter().all(is_valid_step)
}

fn has_mover(level: &Level, id: MoverId) -> bool {
    usize::from(id) < level.movers.len()
}

#[cfg(test)]
mod tests {
    use fragmind_game::Mode;
    use fragmind_testkit::MapBuilder;

    use super::*;
    use crate::Nav;
    use crate::graph::Connection;
    use crate::traversal::{Action, KeyPickup};

    const MISSING_ID: u16 = 99;

    fn cliff() -> MapBuilder {
        MapBuilder::room([-256, -64, 0], [256, 64, 512])
            .solid([128, -64, 0], [256, 64, 256])
            .spawn_point([-200, 0, 0])
            .on_floor("item_health", [200, 0, 256])
    }

    fn navigation_with_lift() -> (Nav, Level) {
        let sketch = cliff().brush_entity("func_plat", [0, -64, 0], [128, 64, 256], &[]);
        let level = sketch.level(Mode::Deathmatch);
        let nav = Nav::build(&level, &sketch.game(), &|_| {}).unwrap();
        (nav, level)
    }

    fn first_steps(body: &mut Body) -> &mut Vec<TraversalStep> {
        for link in &mut body.links {
            if let Connection::Traversal(traversal) = &mut link.connection {
                return &mut traversal.steps;
            }
        }
        panic!("no link has a traversal");
    }

    #[test]
    fn each_id_that_is_out_of_range_is_found() {
        let corruptions: [fn(&mut Body); 7] = [
            |body| body.pickups[0].area_after = AreaId::MAX,
            |body| body.areas[0].door = Some(MISSING_ID),
            |body| body.pickups[0].access = Err(UnreachableReason::BehindLockedDoor(MISSING_ID)),
            |body| first_steps(body).clear(),
            |body| first_steps(body)[0].action = Action::Board(MISSING_ID),
            |body| {
                first_steps(body)[0].action = Action::TakeKey(KeyPickup {
                    key_bit: 1,
                    trigger: MISSING_ID,
                })
            },
            |body| {
                body.links[0].connection = Connection::Portal {
                    span: Vec3::ZERO,
                    locked_door: Some(MISSING_ID),
                    bends: Vec::new(),
                }
            },
        ];
        let (nav, level) = navigation_with_lift();
        assert!(Body::of(&nav).is_valid_for(&level));
        for (index, corrupt) in corruptions.iter().enumerate() {
            let mut body = Body::of(&nav);
            corrupt(&mut body);
            assert!(!body.is_valid_for(&level), "corruption {index}");
        }
    }

    #[test]
    fn cells_on_a_mover_need_that_mover() {
        let body = Body::of(&navigation_with_lift().0);
        assert!(body.cells.is_sound(body.areas.len(), 1));
        assert!(!body.cells.is_sound(body.areas.len(), 0));
    }
}
