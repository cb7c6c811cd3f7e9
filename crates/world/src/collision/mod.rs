//! Geometry that a box or a capsule can be moved through.
//!
//! [`Collision`] is the one interface. [`Brushes`] implements it over convex solids,
//! [`TriangleMesh`] over triangles, [`ClipHulls`] over the trees of Quake and Half-Life, and
//! [`Compound`] over several shapes at once.

mod brush;
mod brushes;
mod bvh;
mod bvh_cells;
mod bvh_node;
mod bvh_split;
mod cell_items;
mod clip_hulls;
mod collider;
mod compound;
mod contents;
mod hull_polygons;
mod hull_tree;
mod leak;
mod open_surfaces;
mod plane_group;
mod polygon;
mod simd;
mod sweep;
mod triangle;
mod triangle_mesh;
mod visibility;

use glam::Vec3;

use crate::Aabb;
pub use brush::{Brush, Face};
pub use brushes::Brushes;
pub use clip_hulls::{BoxHull, ClipHulls};
pub use collider::{BodyShape, Capsule, Collider};
pub use compound::{Compound, CompoundPart};
pub use contents::{Contents, Surface};
pub use hull_tree::{HullBranch, HullNode, HullTree, HullTreeError};
pub use leak::{Leak, TooIntricate, find_leak};
pub use open_surfaces::open_surfaces;
pub use polygon::Polygon;
pub use sweep::{Hit, Sweep};
pub use triangle_mesh::TriangleMesh;
pub use visibility::{Cluster, Visibility, VisibilityChild, VisibilityNode};

/// Geometry that a shape can be moved through. Navigation, movement and perception know a level
/// only through this trait.
pub trait Collision: Send + Sync {
    /// Returns a box that holds all of the geometry.
    fn bounds(&self) -> Aabb;

    /// Moves `collider` from `from` towards `to` until it meets any of the contents in `mask`.
    fn sweep_collider(&self, from: Vec3, to: Vec3, collider: &Collider, mask: Contents) -> Sweep;

    /// Does the same as [`Self::sweep_collider`] for a box.
    #[inline]
    fn sweep(&self, from: Vec3, to: Vec3, hull: &Aabb, mask: Contents) -> Sweep {
        self.sweep_collider(from, to, &Collider::of_box(*hull), mask)
    }

    /// Returns whether a capsule is swept as one, and not as the box around it.
    fn sweeps_capsules(&self) -> bool {
        true
    }

    /// Returns which of the contents in `mask` are at a point.
    fn contents(&self, point: Vec3, mask: Contents) -> Contents;

    fn line_of_sight(&self, from: Vec3, to: Vec3) -> bool {
        self.sweep(from, to, &Aabb::POINT, Contents::SOLID)
            .hit
            .is_none()
    }

    /// Returns whether there is a line of sight to either of two points. If they are close together,
    /// that may take less than two tests.
    fn has_line_to_either(&self, from: Vec3, points: [Vec3; 2]) -> bool {
        points.into_iter().any(|to| self.line_of_sight(from, to))
    }

    /// Returns the sizes of a standing and a crouching player, if those are the only boxes that can
    /// be swept exactly.
    fn player_boxes(&self) -> Option<[Vec3; 2]> {
        None
    }

    /// Returns the faces of the geometry, if they are known. Some may be hidden inside others.
    fn polygons(&self) -> Vec<Polygon> {
        Vec::new()
    }

    /// Prefetches what a short sweep at `point` reads first. When this is called
    /// for several points in a row, their waits for memory overlap.
    fn prefetch(&self, _point: Vec3) {}

    /// Returns the normal of a ladder that the box `body` touches.
    fn ladder_at(&self, _body: &Aabb) -> Option<Vec3> {
        None
    }

    /// Returns whether `hull` at `origin` overlaps any of the contents in `mask`.
    fn overlaps(&self, origin: Vec3, hull: &Aabb, mask: Contents) -> bool {
        self.sweep(origin, origin, hull, mask).starts_solid
    }

    /// Returns whether a player with this collider has room at `origin`.
    fn has_room_for(&self, origin: Vec3, collider: &Collider) -> bool {
        !self
            .sweep_collider(origin, origin, collider, Contents::STOPS_PLAYERS)
            .starts_solid
    }
}
