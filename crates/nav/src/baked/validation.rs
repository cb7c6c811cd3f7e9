//! Checking that baked navigation fits its level, so that no id in it is out of range.

use fragmind_world::{Level, MoverId, Vec3};

use super::Body;
use crate::graph::{Access, Area, Destination, Link};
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
        let mut destinations = self.pickups.iter().chain(&self.flag_stands);
        cells_fit_level
            && counts_match_level
            && self.cells.is_sound(self.areas.len(), level.movers.len())
            && self
                .spawn_areas
                .iter()
                .flatten()
                .all(|&id| self.has_area(id))
            && self
                .links
                .iter()
                .all(|link| self.is_valid_link(link, level))
            && self
                .areas
                .iter()
                .all(|area| self.is_valid_area(area, level))
            && destinations.all(|destination| self.is_valid_destination(destination))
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

    fn is_valid_destination(&self, destination: &Destination) -> bool {
        match destination.access {
            Ok(Access::Standing(cell)) => (cell as usize) < self.cells.len(),
            Ok(Access::Passing(link)) => self.has_link(link),
            Err(_) => true,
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

    use crate::{BakedNavError, Nav};

    #[test]
    fn navigation_that_names_a_missing_mover_is_refused_whatever_its_header_says() {
        let room = || {
            MapBuilder::room([-256, -64, 0], [256, 64, 512])
                .solid([128, -64, 0], [256, 64, 256])
                .spawn_point([-200, 0, 0])
        };
        let with_lift = room().brush_entity("func_plat", [0, -64, 0], [128, 64, 256], &[]);
        let game = with_lift.game();
        let level = with_lift.level(Mode::Deathmatch);
        let nav = Nav::build(&level, &game, &|_| {}).unwrap();
        assert!(Nav::from_bytes(&nav.to_bytes(&level, &game), &level, &game).is_ok());

        let other_level = room().level(Mode::Deathmatch);
        let mislabelled = nav.to_bytes(&other_level, &game);
        let error = Nav::from_bytes(&mislabelled, &other_level, &game).err();
        assert_eq!(error, Some(BakedNavError::Damaged));
    }
}
