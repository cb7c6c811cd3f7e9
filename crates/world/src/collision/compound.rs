//! [`Collision`] over a world and the fixed models that stand in it.

use std::sync::Arc;

use glam::Vec3;

use super::bvh::{Bvh, BvhItem, WHOLE_PATH};
use super::{Collider, Collision, Contents, Polygon, Sweep};
use crate::Aabb;

/// A part's box in the tree is larger by this, so that a sweep which ends close to it still meets
/// it.
const BOUNDS_MARGIN: f32 = 2.0;

/// A model that is placed in the world and never moves.
#[derive(Clone)]
pub struct CompoundPart {
    pub shape: Arc<dyn Collision>,
    pub origin: Vec3,
    /// A part that has this is filled with the liquid, whatever its shape is made of.
    pub liquid: Option<Contents>,
}

pub struct Compound {
    world: Arc<dyn Collision>,
    parts: Vec<CompoundPart>,
    part_tree: Bvh,
    bounds: Aabb,
}

impl Compound {
    pub fn new(world: Arc<dyn Collision>, parts: Vec<CompoundPart>) -> Self {
        let items = (0..).zip(&parts).map(|(id, part)| {
            let bounds = part
                .shape
                .bounds()
                .at(part.origin)
                .grown(Vec3::splat(BOUNDS_MARGIN));
            BvhItem { id, bounds }
        });
        let bounds = parts.iter().fold(world.bounds(), |bounds, part| {
            bounds.union(part.shape.bounds().at(part.origin))
        });
        Self {
            bounds,
            world,
            part_tree: Bvh::new(items.collect()),
            parts,
        }
    }
}

impl Collision for Compound {
    fn bounds(&self) -> Aabb {
        self.bounds
    }

    fn sweep_collider(&self, from: Vec3, to: Vec3, collider: &Collider, mask: Contents) -> Sweep {
        let hull = &collider.bounds;
        let mut nearest = self.world.sweep_collider(from, to, collider, mask);
        self.part_tree.visit_along(
            from + hull.centre(),
            to + hull.centre(),
            hull.size() / 2.0,
            |index| {
                let part = &self.parts[index as usize];
                if part.liquid.is_none() {
                    let sweep = part.shape.sweep_collider(
                        from - part.origin,
                        to - part.origin,
                        collider,
                        mask,
                    );
                    nearest.keep_nearer(Sweep {
                        end: from + (to - from) * sweep.fraction,
                        ..sweep
                    });
                }
                nearest.fraction
            },
        );
        nearest
    }

    fn contents(&self, point: Vec3, mask: Contents) -> Contents {
        let mut contents = self.world.contents(point, mask);
        self.part_tree
            .visit_along(point, point, Vec3::ZERO, |index| {
                let part = &self.parts[index as usize];
                let shape_contents = part.shape.contents(point - part.origin, Contents::all());
                if !shape_contents.is_empty() {
                    contents |= part.liquid.unwrap_or(shape_contents) & mask;
                }
                WHOLE_PATH
            });
        contents
    }

    fn prefetch(&self, point: Vec3) {
        self.world.prefetch(point);
    }

    fn polygons(&self) -> Vec<Polygon> {
        let mut polygons = self.world.polygons();
        for part in &self.parts {
            for mut polygon in part.shape.polygons() {
                for corner in &mut polygon.corners {
                    *corner += part.origin;
                }
                polygon.contents = part.liquid.unwrap_or(polygon.contents);
                polygons.push(polygon);
            }
        }
        polygons
    }

    fn sweeps_capsules(&self) -> bool {
        self.world.sweeps_capsules()
    }

    fn player_boxes(&self) -> Option<[Vec3; 2]> {
        self.world.player_boxes()
    }
}
