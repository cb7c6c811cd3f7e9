//! [`Collision`] over a world and the fixed models that stand in it.

use std::sync::Arc;

use glam::Vec3;

use super::bvh::{Bvh, BvhItem, WHOLE_PATH};
use super::{Collision, Contents, Polygon, Sweep};
use crate::Aabb;

/// A part's box in the tree is larger by this, so that a sweep which ends close to it still meets
/// it.
const BOUNDS_MARGIN: f32 = 2.0;

/// A model that is placed in the world and never moves.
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
        Self {
            world,
            part_tree: Bvh::new(items.collect()),
            parts,
        }
    }
}

impl Collision for Compound {
    fn bounds(&self) -> Aabb {
        self.world.bounds()
    }

    fn sweep(&self, from: Vec3, to: Vec3, hull: &Aabb, mask: Contents) -> Sweep {
        let mut nearest = self.world.sweep(from, to, hull, mask);
        self.part_tree.visit_along(
            from + hull.centre(),
            to + hull.centre(),
            hull.size() / 2.0,
            |index| {
                let part = &self.parts[index as usize];
                if part.liquid.is_none() {
                    let sweep = part
                        .shape
                        .sweep(from - part.origin, to - part.origin, hull, mask);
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

    fn player_boxes(&self) -> Option<[Vec3; 2]> {
        self.world.player_boxes()
    }
}
