//! [`Collision`] over a soup of triangles, each of which is solid from both sides.

use glam::Vec3;

use super::bvh::{Bvh, BvhItem, STOP_SEARCH};
use super::triangle::{Contact, Triangle};
use super::{Collider, Collision, Contents, Hit, Polygon, Surface, Sweep};
use crate::Aabb;

/// A triangle's box in the tree is larger by this, because sweeps stop a skin short of it.
const BOUNDS_MARGIN: f32 = 2.0 * Sweep::SKIN;

/// Triangles, ready for queries. Nothing but their corners is stored, so millions of them fit.
#[derive(Debug)]
pub struct TriangleMesh {
    triangles: Vec<[Vec3; 3]>,
    /// There is one for each triangle, or none if all of them are plain solids.
    materials: Vec<Material>,
    tree: Bvh,
    bounds: Aabb,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Material {
    pub contents: Contents,
    pub surface: Surface,
}

impl Material {
    const SOLID: Self = Self {
        contents: Contents::SOLID,
        surface: Surface::empty(),
    };
}

impl TriangleMesh {
    /// Creates a solid mesh. Triangles without an area are ignored.
    pub fn new(triangles: Vec<[Vec3; 3]>) -> Self {
        Self::with_materials(triangles, Vec::new())
    }

    /// Returns the triangles as they were given.
    pub fn triangles(&self) -> &[[Vec3; 3]] {
        &self.triangles
    }

    pub(super) fn with_materials(triangles: Vec<[Vec3; 3]>, materials: Vec<Material>) -> Self {
        let mut bounds = Aabb::EMPTY;
        let mut items = Vec::with_capacity(triangles.len());
        for (id, &corners) in (0..).zip(&triangles) {
            let triangle = Triangle(corners);
            if triangle.normal() != Vec3::ZERO {
                let item_bounds = triangle.bounds().grown(Vec3::splat(BOUNDS_MARGIN));
                bounds = bounds.union(item_bounds);
                items.push(BvhItem {
                    id,
                    bounds: item_bounds,
                });
            }
        }
        Self {
            triangles,
            materials,
            tree: Bvh::for_mesh(items),
            bounds,
        }
    }

    #[inline]
    fn material(&self, index: usize) -> Material {
        self.materials
            .get(index)
            .copied()
            .unwrap_or(Material::SOLID)
    }
}

impl Collision for TriangleMesh {
    fn bounds(&self) -> Aabb {
        self.bounds
    }

    fn prefetch(&self, point: Vec3) {
        self.tree.prefetch(point);
    }

    fn sweep_collider(&self, from: Vec3, to: Vec3, collider: &Collider, mask: Contents) -> Sweep {
        let mut sweep = Sweep::clear(to);
        if self.materials.is_empty() && !mask.contains(Contents::SOLID) {
            return sweep;
        }
        let start = from + collider.bounds.centre();
        let travel = to - from;
        let half_size = collider.bounds.size() / 2.0;
        let capsule = collider.capsule();
        self.tree
            .visit_along(start, start + travel, half_size, |index| {
                let material = self.material(index as usize);
                if !material.contents.intersects(mask) {
                    return sweep.fraction;
                }
                let triangle = Triangle(self.triangles[index as usize]).relative_to(start);
                let contact = match capsule {
                    Some(capsule) => triangle.sweep_capsule(capsule, travel),
                    None => triangle.sweep_box(half_size, travel),
                };
                match contact {
                    Some(Contact::Enters { fraction, normal }) if fraction < sweep.fraction => {
                        sweep.fraction = fraction;
                        sweep.normal = normal;
                        sweep.surface = material.surface;
                    }
                    Some(Contact::Enters { .. }) | None => {}
                    Some(Contact::StartsInside { gets_out: true }) => sweep.starts_solid = true,
                    Some(Contact::StartsInside { gets_out: false }) => {
                        sweep = Sweep::stuck(from);
                        return STOP_SEARCH;
                    }
                }
                sweep.fraction
            });
        if sweep.fraction < 1.0 {
            sweep.hit = Some(Hit::World);
            sweep.end = from + travel * sweep.fraction;
        }
        sweep
    }

    /// Triangles enclose nothing.
    fn contents(&self, _point: Vec3, _mask: Contents) -> Contents {
        Contents::empty()
    }

    fn polygons(&self) -> Vec<Polygon> {
        let mut polygons = Vec::new();
        for (index, &corners) in self.triangles.iter().enumerate() {
            let normal = Triangle(corners).normal();
            let contents = self.material(index).contents;
            for side in [normal, -normal] {
                polygons.extend(Polygon::new(corners.to_vec(), side, contents));
            }
        }
        polygons
    }
}
