//! Recovers the faces of a clip hull from its tree of planes, so that it can be drawn.
//!
//! Each node's plane is cut down to the node's cell, and then divided among the leaves on both of
//! its sides. A piece is a face if one side of it is denser than the other.

use glam::Vec3;

use super::polygon::split;
use super::{Contents, HullBranch, HullNode, HullTree, Polygon};
use crate::{Aabb, Plane};

/// Faces are looked for this far outside the bounds, so that those on the bounds are found whole.
const BOUNDS_MARGIN: f32 = 8.0;
/// A polygon counts as being this far to one side, so that it never lies in a node's plane.
const SIDE_BIAS: f32 = 0.05;

pub(super) fn hull_polygons(tree: &HullTree, root: HullBranch, bounds: Aabb) -> Vec<Polygon> {
    let cell = bounds
        .grown(Vec3::splat(BOUNDS_MARGIN))
        .planes()
        .map(Plane::flipped)
        .collect();
    let mut finder = FaceFinder {
        nodes: tree.nodes(),
        bounds,
        cell,
        polygons: Vec::new(),
    };
    finder.visit(root);
    finder.polygons
}

struct FaceFinder<'a> {
    nodes: &'a [HullNode],
    bounds: Aabb,
    /// The node that is being visited divides the space in front of all of these planes.
    cell: Vec<Plane>,
    polygons: Vec<Polygon>,
}

/// The part of a polygon that has come down to one branch of the tree.
struct Fragment {
    branch: HullBranch,
    corners: Vec<Vec3>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Density {
    Empty,
    Liquid,
    Solid,
}

impl Density {
    fn of(leaf: HullBranch) -> Self {
        let contents = leaf.contents();
        if contents == Contents::SOLID {
            Self::Solid
        } else if contents.is_empty() {
            Self::Empty
        } else {
            Self::Liquid
        }
    }
}

impl FaceFinder<'_> {
    /// Adds the faces that lie in the planes of `branch` and of the nodes below it.
    fn visit(&mut self, branch: HullBranch) {
        let HullBranch::Node(index) = branch else {
            return;
        };
        let HullNode {
            plane,
            children: [front, back],
        } = self.nodes[index as usize];
        for in_front in self.divide_among_leaves(front, self.portal(plane), plane.normal) {
            for behind in self.divide_among_leaves(back, in_front.corners, -plane.normal) {
                self.add_face(behind.corners, plane.normal, in_front.branch, behind.branch);
            }
        }
        self.visit_in_front_of(plane, front);
        self.visit_in_front_of(plane.flipped(), back);
    }

    fn visit_in_front_of(&mut self, plane: Plane, child: HullBranch) {
        self.cell.push(plane);
        self.visit(child);
        self.cell.pop();
    }

    /// Returns the part of `plane` that lies in the present cell.
    fn portal(&self, plane: Plane) -> Vec<Vec3> {
        let (u, v) = plane.normal.any_orthonormal_pair();
        let centre = self.bounds.centre() - plane.normal * plane.height_of(self.bounds.centre());
        let radius = self.bounds.size().length();
        let mut corners =
            Vec::from([u + v, u - v, -u - v, v - u].map(|corner| centre + corner * radius));
        for &side in &self.cell {
            corners = split(&corners, side).front;
        }
        corners
    }

    /// Divides a polygon among the leaves below `branch`. A polygon that lies in a node's own plane
    /// goes to the side that `bias_direction` points to.
    fn divide_among_leaves(
        &self,
        branch: HullBranch,
        corners: Vec<Vec3>,
        bias_direction: Vec3,
    ) -> Vec<Fragment> {
        let mut stack = vec![Fragment { branch, corners }];
        let mut in_leaves = Vec::new();
        while let Some(fragment) = stack.pop() {
            let HullBranch::Node(index) = fragment.branch else {
                in_leaves.push(fragment);
                continue;
            };
            let HullNode {
                mut plane,
                children,
            } = self.nodes[index as usize];
            plane.distance -= SIDE_BIAS * plane.normal.dot(bias_direction);
            let parts = split(&fragment.corners, plane);
            for (branch, corners) in children.into_iter().zip([parts.front, parts.back]) {
                if corners.len() >= 3 {
                    stack.push(Fragment { branch, corners });
                }
            }
        }
        in_leaves
    }

    /// Adds the polygon between two leaves, facing out of the denser one, unless that is the sky.
    fn add_face(
        &mut self,
        corners: Vec<Vec3>,
        plane_normal: Vec3,
        front_leaf: HullBranch,
        back_leaf: HullBranch,
    ) {
        if Density::of(front_leaf) == Density::of(back_leaf) {
            return;
        }
        let is_back_denser = Density::of(back_leaf) > Density::of(front_leaf);
        let denser_leaf = if is_back_denser {
            back_leaf
        } else {
            front_leaf
        };
        let normal = if is_back_denser {
            plane_normal
        } else {
            -plane_normal
        };
        if denser_leaf != HullBranch::Sky
            && let Some(polygon) = Polygon::new(corners, normal, denser_leaf.contents())
        {
            self.polygons.push(polygon);
        }
    }
}
