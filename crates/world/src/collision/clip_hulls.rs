//! [`Collision`] over the clip hulls of Quake and Half-Life.
//!
//! For each size of box there is a tree of planes that the map compiler has pushed out by that box.
//! Only those sizes can be swept exactly.

use glam::Vec3;

use super::hull_polygons::hull_polygons;
use super::{
    Collider, Collision, Contents, Hit, HullBranch, HullNode, HullTree, Polygon, Surface, Sweep,
};
use crate::{Aabb, Plane};

/// A box that is narrower than this is swept as a point.
const MIN_BOX_WIDTH: f32 = 8.0;

/// The clip hulls of one model of a map. Every root must be in the tree.
#[derive(Clone, Debug)]
pub struct ClipHulls {
    pub tree: HullTree,
    pub bounds: Aabb,
    /// This is the root for points, whose planes have not been pushed out.
    pub point: HullBranch,
    pub standing: BoxHull,
    pub crouching: BoxHull,
}

/// The clip hull for one size of box.
#[derive(Clone, Copy, Debug)]
pub struct BoxHull {
    /// The compiler assumed this box around the point that is traced.
    pub compiled_box: Aabb,
    pub root: HullBranch,
}

/// A point that is being traced through one tree.
struct Trace<'a> {
    nodes: &'a [HullNode],
    from: Vec3,
    to: Vec3,
    mask: Contents,
    starts_solid: bool,
    has_been_in_open: bool,
}

/// Where a trace first goes from open space into something that stops it.
struct Impact {
    /// The plane faces back along the trace.
    plane: Plane,
    leaf: HullBranch,
}

impl Trace<'_> {
    /// Follows the segment between the fractions `start` and `end` down from `branch`. The segment
    /// began by crossing `entry_plane`, unless it is the start of the whole trace.
    fn follow(
        &mut self,
        mut branch: HullBranch,
        mut start: f32,
        end: f32,
        mut entry_plane: Option<Plane>,
    ) -> Option<Impact> {
        while let HullBranch::Node(index) = branch {
            let node = self.nodes[index as usize];
            // Heights are always measured at the ends of the whole trace, so that a plane which
            // occurs twice in the tree is crossed only once.
            let from_height = node.plane.height_of(self.from);
            let to_height = node.plane.height_of(self.to);
            let near_child = node.child_at(from_height);
            let far_child = node.child_at(to_height);
            if (from_height < 0.0) == (to_height < 0.0) {
                branch = near_child;
                continue;
            }

            let crossing = from_height / (from_height - to_height);
            if crossing <= start && entry_plane.is_some() {
                branch = far_child;
            } else if crossing >= end && end < 1.0 {
                branch = near_child;
            } else {
                let near_impact = self.follow(near_child, start, crossing, entry_plane);
                if near_impact.is_some() {
                    return near_impact;
                }
                branch = far_child;
                start = crossing;
                entry_plane = Some(if from_height < 0.0 {
                    node.plane.flipped()
                } else {
                    node.plane
                });
            }
        }
        self.enter_leaf(branch, entry_plane)
    }

    #[inline]
    fn enter_leaf(&mut self, leaf: HullBranch, entry_plane: Option<Plane>) -> Option<Impact> {
        if !leaf.contents().intersects(self.mask) {
            self.has_been_in_open = true;
            return None;
        }
        let Some(plane) = entry_plane else {
            self.starts_solid = true;
            return None;
        };
        // A trace that starts in a solid may move on through it until it gets out.
        self.has_been_in_open.then_some(Impact { plane, leaf })
    }
}

impl ClipHulls {
    /// Returns the root for the size that is nearest to `hull`, and the offset from an origin to
    /// the traced point that keeps the feet in the same place.
    fn root_for(&self, hull: &Aabb) -> (HullBranch, Vec3) {
        let size = hull.size();
        if size.x < MIN_BOX_WIDTH {
            return (self.point, hull.centre());
        }
        let height_error = |candidate: &BoxHull| (candidate.compiled_box.size().z - size.z).abs();
        let is_crouching = height_error(&self.crouching) < height_error(&self.standing);
        let nearest = if is_crouching {
            &self.crouching
        } else {
            &self.standing
        };
        (
            nearest.root,
            hull.centre()
                .with_z(hull.min.z - nearest.compiled_box.min.z),
        )
    }
}

impl Collision for ClipHulls {
    fn bounds(&self) -> Aabb {
        self.bounds
    }

    fn sweep_collider(&self, from: Vec3, to: Vec3, collider: &Collider, mask: Contents) -> Sweep {
        let (root, offset) = self.root_for(&collider.bounds);
        let mut trace = Trace {
            nodes: self.tree.nodes(),
            from: from + offset,
            to: to + offset,
            mask,
            starts_solid: false,
            has_been_in_open: false,
        };
        let impact = trace.follow(root, 0.0, 1.0, None);
        let stopped_at = |fraction: f32| Sweep {
            fraction,
            hit: Some(Hit::World),
            ..Sweep::clear(from + (to - from) * fraction)
        };
        let sweep = match impact {
            Some(Impact { plane, leaf }) => {
                let from_height = plane.height_of(trace.from);
                let to_height = plane.height_of(trace.to);
                let fraction = ((from_height - Sweep::SKIN) / (from_height - to_height)).max(0.0);
                let surface = if leaf == HullBranch::Sky {
                    Surface::SWALLOWS_SHOTS
                } else {
                    Surface::empty()
                };
                Sweep {
                    normal: plane.normal,
                    surface,
                    ..stopped_at(fraction)
                }
            }
            None if trace.has_been_in_open => Sweep::clear(to),
            None => Sweep {
                all_solid: true,
                ..stopped_at(0.0)
            },
        };
        Sweep {
            starts_solid: trace.starts_solid,
            ..sweep
        }
    }

    fn contents(&self, point: Vec3, mask: Contents) -> Contents {
        let mut branch = self.point;
        while let HullBranch::Node(index) = branch {
            let node = &self.tree.nodes()[index as usize];
            branch = node.child_at(node.plane.height_of(point));
        }
        branch.contents() & mask
    }

    fn sweeps_capsules(&self) -> bool {
        false
    }

    fn player_boxes(&self) -> Option<[Vec3; 2]> {
        Some([
            self.standing.compiled_box.size(),
            self.crouching.compiled_box.size(),
        ])
    }

    fn polygons(&self) -> Vec<Polygon> {
        hull_polygons(&self.tree, self.point, self.bounds)
    }
}
