//! [`Collision`] over the clip hulls of Quake and Half-Life: for each size of box, a tree of planes that a compiler
//! has pushed out by that box. Only those sizes can be swept.

use std::sync::Arc;

use glam::Vec3;

use crate::{Aabb, Collision, Contents, Hit, Plane, Polygon, Surface, Sweep};

/// Real trees are a few hundred deep at most. This bounds the recursion of a sweep.
const DEEPEST: u32 = 2048;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Branch {
    Node(u32),
    Leaf(Contents),
    Sky,
}

#[derive(Clone, Copy, Debug)]
pub struct HullNode {
    pub plane: Plane,
    /// In front of the plane, and behind it.
    pub children: [Branch; 2],
}

/// Nodes whose every branch ends in a leaf.
#[derive(Clone, Debug)]
pub struct HullTree(Arc<[HullNode]>);

impl HullTree {
    /// The error says what is wrong with the nodes.
    pub fn new(nodes: Vec<HullNode>) -> Result<Self, String> {
        const UNSEEN: u32 = 0;
        const ON_PATH: u32 = u32::MAX;
        let mut heights = vec![UNSEEN; nodes.len()];
        let mut path: Vec<usize> = (0..nodes.len()).rev().collect();
        while let Some(&at) = path.last() {
            let mut height = 1;
            let waiting = path.len();
            for child in nodes[at].children {
                let Branch::Node(child) = child else { continue };
                match heights.get(child as usize) {
                    None => return Err(format!("node {at} leads to node {child} of {}", nodes.len())),
                    Some(&below) if below == ON_PATH || child as usize == at => {
                        return Err(format!("node {child} lies below itself"));
                    }
                    Some(&UNSEEN) => path.push(child as usize),
                    Some(below) => height = height.max(below + 1),
                }
            }
            if height > DEEPEST {
                return Err(format!("the tree is more than {DEEPEST} nodes deep"));
            }
            heights[at] = if path.len() > waiting { ON_PATH } else { height };
            path.pop_if(|_| heights[at] != ON_PATH);
        }
        Ok(Self(nodes.into()))
    }

    pub fn has(&self, branch: Branch) -> bool {
        !matches!(branch, Branch::Node(node) if node as usize >= self.0.len())
    }
}

/// One model of a map. Every root must be in the tree.
#[derive(Clone, Debug)]
pub struct ClipHulls {
    pub tree: HullTree,
    pub bounds: Aabb,
    pub point: Branch,
    /// For a standing and a crouching player: the box about the point that the compiler traced, and its root.
    pub boxes: [(Aabb, Branch); 2],
}

/// A point on its way through one tree.
struct Trace<'a> {
    nodes: &'a [HullNode],
    from: Vec3,
    to: Vec3,
    mask: Contents,
    starts_solid: bool,
    has_been_free: bool,
}

impl Trace<'_> {
    /// Follows the stretch between two shares of the way, which began by crossing `entered`. Returns the plane by
    /// which it first enters something, facing the way it came, and that leaf.
    fn follow(
        &mut self,
        mut branch: Branch,
        mut start: f32,
        end: f32,
        mut entered: Option<Plane>,
    ) -> Option<(Plane, Branch)> {
        while let Branch::Node(node) = branch {
            let HullNode { plane, children } = self.nodes[node as usize];
            // Always measured from the ends of the whole way, so that a plane which occurs twice is crossed once.
            let (before, after) = (plane.height_of(self.from), plane.height_of(self.to));
            let (near, far) = (children[usize::from(before < 0.0)], children[usize::from(after < 0.0)]);
            if (before < 0.0) == (after < 0.0) {
                branch = near;
                continue;
            }
            match before / (before - after) {
                crossing if crossing <= start && entered.is_some() => branch = far,
                crossing if crossing >= end && end < 1.0 => branch = near,
                crossing => {
                    if let Some(hit) = self.follow(near, start, crossing, entered) {
                        return Some(hit);
                    }
                    (branch, start, entered) =
                        (far, crossing, Some(if before < 0.0 { plane.flipped() } else { plane }));
                }
            }
        }
        let is_solid = contents_of(branch).intersects(self.mask);
        self.starts_solid |= is_solid && entered.is_none();
        self.has_been_free |= !is_solid;
        entered.filter(|_| is_solid && self.has_been_free).map(|plane| (plane, branch))
    }
}

fn contents_of(leaf: Branch) -> Contents {
    if let Branch::Leaf(contents) = leaf { contents } else { Contents::SOLID }
}

impl ClipHulls {
    /// The tree for the size nearest to `hull`, and what to add to an origin to put the feet in the same place.
    fn tree_for(&self, hull: &Aabb) -> (Branch, Vec3) {
        let size = hull.size();
        if size.x < 8.0 {
            return (self.point, hull.centre());
        }
        let misfit = |at: usize| (self.boxes[at].0.size().z - size.z).abs();
        let (compiled, root) = self.boxes[usize::from(misfit(1) < misfit(0))];
        (root, hull.centre().with_z(hull.min.z - compiled.min.z))
    }
}

impl ClipHulls {
    /// The leaves below `branch` that some corners lie in, each with its part of them. Corners in a node's own plane
    /// count as being on the side that `towards` points to.
    fn scatter(&self, branch: Branch, corners: Vec<Vec3>, towards: Vec3) -> Vec<(Branch, Vec<Vec3>)> {
        let (mut open, mut leaves) = (vec![(branch, corners)], Vec::new());
        while let Some((branch, corners)) = open.pop() {
            let Branch::Node(node) = branch else {
                leaves.push((branch, corners));
                continue;
            };
            let HullNode { plane, children } = self.tree.0[node as usize];
            let shifted = Plane { distance: plane.distance - 0.05 * plane.normal.dot(towards), ..plane };
            open.extend(
                children.into_iter().zip(Polygon::split(&corners, shifted)).filter(|(_, part)| part.len() >= 3),
            );
        }
        leaves
    }

    /// The faces that lie in the planes of `branch` and below, within what `walls` have in front of them.
    fn faces(&self, branch: Branch, walls: &mut Vec<Plane>, polygons: &mut Vec<Polygon>) {
        let Branch::Node(node) = branch else { return };
        let HullNode { plane, children: [front, back] } = self.tree.0[node as usize];
        let ((u, v), centre) = (
            plane.normal.any_orthonormal_pair(),
            self.bounds.centre() - plane.normal * plane.height_of(self.bounds.centre()),
        );
        let whole =
            Vec::from([u + v, u - v, -u - v, v - u].map(|corner| centre + corner * self.bounds.size().length()));
        let portal = walls.iter().fold(whole, |corners, &wall| std::mem::take(&mut Polygon::split(&corners, wall)[0]));
        for (ahead, part) in self.scatter(front, portal, plane.normal) {
            for (behind, corners) in self.scatter(back, part, -plane.normal) {
                let density = |leaf: Branch| {
                    if contents_of(leaf) == Contents::SOLID { 2 } else { u8::from(!contents_of(leaf).is_empty()) }
                };
                let (normal, filled) =
                    if density(behind) > density(ahead) { (plane.normal, behind) } else { (-plane.normal, ahead) };
                polygons.extend(
                    Polygon::new(corners, normal, contents_of(filled))
                        .filter(|_| density(ahead) != density(behind) && filled != Branch::Sky),
                );
            }
        }
        for (child, wall) in [(front, plane), (back, plane.flipped())] {
            walls.push(wall);
            self.faces(child, walls, polygons);
            walls.pop();
        }
    }
}

impl Collision for ClipHulls {
    fn polygons(&self) -> Vec<Polygon> {
        let mut polygons = Vec::new();
        self.faces(
            self.point,
            &mut self.bounds.grown(Vec3::splat(8.0)).planes().map(Plane::flipped).collect(),
            &mut polygons,
        );
        polygons
    }
    fn bounds(&self) -> Aabb {
        self.bounds
    }

    fn sweep(&self, from: Vec3, to: Vec3, hull: &Aabb, mask: Contents) -> Sweep {
        let (root, offset) = self.tree_for(hull);
        let mut trace = Trace {
            nodes: &self.tree.0,
            from: from + offset,
            to: to + offset,
            mask,
            starts_solid: false,
            has_been_free: false,
        };
        let hit = trace.follow(root, 0.0, 1.0, None);
        let stopped =
            |fraction: f32| Sweep { fraction, hit: Some(Hit::World), ..Sweep::clear(from + (to - from) * fraction) };
        let sweep = match hit {
            Some((plane, leaf)) => {
                let (before, after) = (plane.height_of(trace.from), plane.height_of(trace.to));
                let surface = if leaf == Branch::Sky { Surface::SWALLOWS_SHOTS } else { Surface::empty() };
                Sweep { normal: plane.normal, surface, ..stopped(((before - Sweep::SKIN) / (before - after)).max(0.0)) }
            }
            None if trace.has_been_free => Sweep::clear(to),
            None => Sweep { all_solid: true, ..stopped(0.0) },
        };
        Sweep { starts_solid: trace.starts_solid, ..sweep }
    }

    fn contents(&self, point: Vec3, mask: Contents) -> Contents {
        let mut branch = self.point;
        while let Branch::Node(node) = branch {
            let node = &self.tree.0[node as usize];
            branch = node.children[usize::from(node.plane.height_of(point) < 0.0)];
        }
        contents_of(branch) & mask
    }

    fn player_boxes(&self) -> Option<[Vec3; 2]> {
        Some(self.boxes.map(|(compiled, _)| compiled.size()))
    }
}
