//! The entities that modes read, the sites of their objectives, and Half-Life's chargers.

use fragmind_game::Mode;
use fragmind_world::{Aabb, Collision, Contents, Pickup, PlacedEntity, Site, SiteKind, Vec3, standing_at};

use super::industry::{self, company};
use super::{Interpreter, Keys, Thing};

impl Interpreter<'_> {
    /// Lists the entities that are in play, in the map's order.
    pub(super) fn placed_entities(&self) -> Vec<PlacedEntity> {
        let placed = |thing: &Thing<'_>| PlacedEntity {
            class: thing.class.clone(),
            keys: thing.entity.clone(),
            bounds: thing.model.map(|model| model.placed_bounds()),
            site: None,
        };
        self.things.iter().filter(|thing| thing.in_play).map(placed).collect()
    }

    /// Gives a site to each entity that the mode is played for, so that a script or a host can refer to it.
    pub(super) fn objective_sites(&self, entities: &mut [PlacedEntity], world: &dyn Collision) -> Vec<Site> {
        let mut sites = Vec::new();
        for entity in entities {
            let name = match self.mode {
                Mode::Flags if entity.is_control_point() => entity.control_point_name(),
                Mode::Industry if industry::is_objective(&entity.class) => entity.targetname().unwrap_or(&entity.class),
                _ => continue,
            };
            let origin =
                entity.bounds.map_or_else(|| standing_at(entity.keys.origin(), world), |bounds| bounds.centre());
            sites.push(Site { name: name.to_owned(), team: None, origin, kind: SiteKind::Objective });
            entity.site = Some(sites.len() - 1);
        }
        sites
    }

    /// Each as a pickup that lies just in front of it.
    pub(super) fn chargers(&self, world: &dyn Collision) -> impl Iterator<Item = Pickup> {
        let is_charger =
            |thing: &&Thing<'_>| thing.in_play && ["func_healthcharger", "func_recharge"].contains(&&*thing.class);
        self.things.iter().filter(is_charger).filter_map(move |thing| {
            let bounds = thing.model?.placed_bounds();
            let thin = if bounds.size().x < bounds.size().y { Vec3::X } else { Vec3::Y };
            let fronts =
                [thin, -thin].map(|side| (bounds.centre() + side * (bounds.size().dot(thin) / 2.0 + 16.0), side));
            let room = |&(front, side): &(Vec3, Vec3)| {
                let sweep = world.sweep(front - side * 15.0, front + side * 64.0, &Aabb::POINT, Contents::SOLID);
                if sweep.starts_solid { 0 } else { (100.0 * sweep.fraction) as u32 }
            };
            Some(Pickup {
                classname: thing.class.clone(),
                kind: thing.class.clone(),
                placed: bounds.centre(),
                origin: fronts.into_iter().max_by_key(room)?.0,
                in_play: true,
                is_fixture: true,
                team: company(thing.entity).filter(|_| self.mode == Mode::Industry),
                ..Pickup::default()
            })
        })
    }
}
