//! [`Collision`] over a world and the fixed models that stand in it.

use std::sync::Arc;

use glam::Vec3;

use crate::bvh::Bvh;
use crate::{Aabb, Collision, Contents, Polygon, Sweep};

pub struct Part {
    pub shape: Arc<dyn Collision>,
    pub origin: Vec3,
    /// If it is a liquid, whatever its shape is made of.
    pub liquid: Option<Contents>,
}

pub struct Compound {
    world: Arc<dyn Collision>,
    parts: Vec<Part>,
    index: Bvh,
}

impl Compound {
    pub fn new(world: Arc<dyn Collision>, parts: Vec<Part>) -> Self {
        let bounds = parts.iter().map(|part| part.shape.bounds().at(part.origin).grown(Vec3::splat(2.0)));
        Self { world, index: Bvh::new((0..).zip(bounds).collect()), parts }
    }
}

impl Collision for Compound {
    fn bounds(&self) -> Aabb {
        self.world.bounds()
    }

    fn sweep(&self, from: Vec3, to: Vec3, hull: &Aabb, mask: Contents) -> Sweep {
        let mut nearest = self.world.sweep(from, to, hull, mask);
        self.index.along(from + hull.centre(), to + hull.centre(), hull.size() / 2.0, |at| {
            if let Part { shape, origin, liquid: None } = &self.parts[at as usize] {
                let sweep = shape.sweep(from - *origin, to - *origin, hull, mask);
                nearest.keep_nearer(Sweep { end: from + (to - from) * sweep.fraction, ..sweep });
            }
            nearest.fraction
        });
        nearest
    }

    fn contents(&self, point: Vec3, mask: Contents) -> Contents {
        let mut found = self.world.contents(point, mask);
        self.index.along(point, point, Vec3::ZERO, |at| {
            let part = &self.parts[at as usize];
            let inside = part.shape.contents(point - part.origin, Contents::all());
            found |= part.liquid.filter(|_| !inside.is_empty()).unwrap_or(inside) & mask;
            1.0
        });
        found
    }

    fn polygons(&self) -> Vec<Polygon> {
        let placed = self.parts.iter().flat_map(|part| {
            let place = move |Polygon { corners, normal, contents }| Polygon {
                corners: corners.into_iter().map(|corner: Vec3| corner + part.origin).collect(),
                normal,
                contents: part.liquid.unwrap_or(contents),
            };
            part.shape.polygons().into_iter().map(place)
        });
        self.world.polygons().into_iter().chain(placed).collect()
    }

    fn player_boxes(&self) -> Option<[Vec3; 2]> {
        self.world.player_boxes()
    }
}
