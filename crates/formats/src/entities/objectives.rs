//! Hands the entities on to the game modes, and gives a site to each that is an objective.

use fragmind_game::Mode;
use fragmind_world::{Collision, EntityKeys, PlacedEntity, Site, SiteKind, standing_at};

use super::industry;
use super::reader::{EntityReader, MapEntity};
use crate::map_data::Model;

impl EntityReader<'_> {
    /// Lists the entities that are in play, in the map's order.
    pub(super) fn placed_entities(&self) -> Vec<PlacedEntity> {
        let to_placed = |entity: &MapEntity<'_>| PlacedEntity {
            class: entity.class.clone(),
            keys: entity.keys.clone(),
            bounds: entity.model.map(Model::world_bounds),
            site: None,
        };
        self.entities_in_play().map(to_placed).collect()
    }

    /// Gives a site to each entity that the mode is played for, so that a script or a host can
    /// refer to it.
    pub(super) fn objective_sites(
        &self,
        entities: &mut [PlacedEntity],
        world: &dyn Collision,
    ) -> Vec<Site> {
        let mut sites = Vec::new();
        for entity in entities {
            let Some(name) = objective_name(entity, self.mode).map(str::to_owned) else {
                continue;
            };
            let origin = match entity.bounds {
                Some(bounds) => bounds.centre(),
                None => standing_at(entity.keys.origin(), world),
            };
            entity.site = Some(sites.len());
            sites.push(Site {
                name,
                team: None,
                origin,
                kind: SiteKind::Objective,
            });
        }
        sites
    }
}

/// Returns `None` unless the entity is an objective of `mode`.
fn objective_name(entity: &PlacedEntity, mode: Mode) -> Option<&str> {
    if mode == Mode::Flags && entity.is_control_point() {
        Some(entity.control_point_name())
    } else if mode == Mode::Industry && industry::is_objective(&entity.class) {
        Some(entity.targetname().unwrap_or(&entity.class))
    } else {
        None
    }
}
