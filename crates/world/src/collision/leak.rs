//! Finds a leak as a map compiler does: space is cut into convex cells along the faces of the brushes,
//! and flooded from the entities. Only the cells that the flood gets to are cut.

use std::collections::VecDeque;

use glam::Vec3;

use super::polygon::{edges, split};
use super::{Brush, Brushes, Collision, Contents};
use crate::{Aabb, Plane};

/// A corner this near to a plane is on it. A narrower crack is rounding, and no leak.
const EPSILON: f32 = 0.05;
const MIN_PORTAL_WIDTH: f32 = 0.1;
/// The void begins this far outside the brushes.
const VOID_MARGIN: Vec3 = Vec3::splat(16.0);
/// A cell with more faces than this is cut in the middle, which keeps the tree shallow.
const MAX_FACES_TO_CUT_ALONG: usize = 24;
const MIN_HALVED_SIZE: f32 = 64.0;
/// The search gives up on a map that takes more cells than this.
const MAX_NODES: usize = 2_000_000;

type NodeId = usize;
type Corners = Vec<Vec3>;

/// A way from an entity to the void.
pub struct Leak {
    pub start: Vec3,
    /// This is the first place on the way from which the void can be seen.
    pub hole: Vec3,
}

#[derive(Clone)]
struct Face {
    plane: Plane,
    corners: Corners,
}

enum Node {
    /// These parts of the brushes' faces lie within the cell.
    Uncut(Vec<Face>),
    Cut {
        plane: Plane,
        front: NodeId,
        back: NodeId,
    },
}

/// A convex part of space. The planes of its walls face outwards.
#[derive(Default)]
struct Cell {
    walls: Vec<Face>,
    is_flooded: bool,
}

struct Flood {
    nodes: Vec<Node>,
    /// Each node has a cell, which is emptied when the node is cut.
    cells: Vec<Cell>,
}

/// A place that the flood has got to, and the index of the one before it.
struct Visit {
    place: Vec3,
    previous: Option<usize>,
}

/// The map is too intricate to be searched to the end.
#[derive(Debug)]
pub struct TooIntricate;

/// Returns a leak from any of `origins`. One that is inside a brush does not leak.
pub fn find_leak(brushes: &[Brush], origins: &[Vec3]) -> Result<Option<Leak>, TooIntricate> {
    let solids = Brushes::new(brushes);
    let Some(inside) = brushes.iter().map(Brush::bounds).reduce(Aabb::union) else {
        return Ok(None);
    };
    if let Some(&start) = origins.iter().find(|&&origin| !inside.contains(origin)) {
        return Ok(Some(Leak { start, hole: start }));
    }
    let is_open = |point: Vec3| solids.contents(point, Contents::SOLID).is_empty();
    let mut flood = Flood::new(brushes, inside.grown(VOID_MARGIN));
    let mut visits = Vec::new();
    let mut queue = VecDeque::new();
    for &place in origins.iter().filter(|&&origin| is_open(origin)) {
        queue.push_back((
            flood.leaf_at(place)?,
            Visit {
                place,
                previous: None,
            },
        ));
    }

    while let Some((leaf, visit)) = queue.pop_front() {
        let cell = &mut flood.cells[leaf];
        if cell.is_flooded {
            continue;
        }
        cell.is_flooded = true;
        let middle = centre(cell.walls.iter().flat_map(|wall| &wall.corners));
        if !is_open(middle) {
            continue;
        }
        let previous = Some(visits.len());
        visits.push(visit);
        for wall in std::mem::take(&mut flood.cells[leaf].walls) {
            let place = centre(&wall.corners);
            if !inside.grown(VOID_MARGIN / 2.0).contains(place) {
                visits.push(Visit { place, previous });
                return Ok(trace_back(&visits, &solids));
            }
            let portals = flood.leaves_beyond(wall)?.into_iter();
            queue.extend(portals.map(|(leaf, place)| (leaf, Visit { place, previous })));
        }
    }
    Ok(None)
}

fn trace_back(visits: &[Visit], solids: &Brushes) -> Option<Leak> {
    let backwards = std::iter::successors(visits.last(), |visit| visits.get(visit.previous?));
    let mut way: Vec<Vec3> = backwards.map(|visit| visit.place).collect();
    way.reverse();
    let distance = solids.bounds().size().length();
    let sees_void = |&place: &Vec3| {
        let mut directions = Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
        directions.any(|direction| solids.line_of_sight(place, place + direction * distance))
    };
    Some(Leak {
        start: *way.first()?,
        hole: way
            .iter()
            .copied()
            .find(sees_void)
            .or(way.last().copied())?,
    })
}

impl Flood {
    fn new(brushes: &[Brush], bounds: Aabb) -> Self {
        let root = Cell {
            walls: faces_of(&Brush::cuboid(bounds, Contents::SOLID)),
            is_flooded: false,
        };
        Self {
            nodes: vec![Node::Uncut(brushes.iter().flat_map(faces_of).collect())],
            cells: vec![root],
        }
    }

    fn leaf_at(&mut self, point: Vec3) -> Result<NodeId, TooIntricate> {
        let mut node = 0;
        while let Some((plane, front, back)) = self.children(node)? {
            node = if plane.height_of(point) < 0.0 {
                back
            } else {
                front
            };
        }
        Ok(node)
    }

    /// Lists the leaves on the outer side of a wall, each with the middle of its share of the wall.
    fn leaves_beyond(&mut self, wall: Face) -> Result<Vec<(NodeId, Vec3)>, TooIntricate> {
        let outwards = wall.plane.normal;
        let mut leaves = Vec::new();
        let mut pending = vec![(0, wall)];
        while let Some((node, part)) = pending.pop() {
            let Some((plane, front, back)) = self.children(node)? else {
                if is_wide_enough(&part.corners) && !self.cells[node].is_flooded {
                    leaves.push((node, centre(&part.corners)));
                }
                continue;
            };
            match divide(&part, plane) {
                None if plane.normal.dot(outwards) > 0.0 => pending.push((front, part)),
                None => pending.push((back, part)),
                Some(parts) => {
                    pending.extend(parts.front.map(|part| (front, part)));
                    pending.extend(parts.back.map(|part| (back, part)));
                }
            }
        }
        Ok(leaves)
    }

    /// Returns a node's plane and the nodes before and behind it, unless it is a leaf.
    fn children(&mut self, node: NodeId) -> Result<Option<(Plane, NodeId, NodeId)>, TooIntricate> {
        if self.nodes.len() > MAX_NODES {
            return Err(TooIntricate);
        }
        if let Node::Uncut(faces) = &mut self.nodes[node]
            && let Some(plane) = cutting_plane(faces)
        {
            let faces = std::mem::take(faces);
            self.cut(node, &faces, plane);
        }
        Ok(match self.nodes[node] {
            Node::Cut { plane, front, back } => Some((plane, front, back)),
            Node::Uncut(_) => None,
        })
    }

    fn cut(&mut self, node: NodeId, faces: &[Face], plane: Plane) {
        let walls = std::mem::take(&mut self.cells[node].walls);
        let section = section(&walls, plane);
        let front = self.nodes.len();
        self.nodes[node] = Node::Cut {
            plane,
            front,
            back: front + 1,
        };

        let faces = divide_all(faces, plane);
        let mut walls = divide_all(&walls, plane);
        if !section.is_empty() {
            let flipped = Plane {
                normal: -plane.normal,
                distance: -plane.distance,
            };
            walls.front.push(Face {
                plane: flipped,
                corners: section.clone(),
            });
            walls.back.push(Face {
                plane,
                corners: section,
            });
        }
        self.push_leaf(faces.front, walls.front);
        self.push_leaf(faces.back, walls.back);
    }

    fn push_leaf(&mut self, faces: Vec<Face>, walls: Vec<Face>) {
        self.nodes.push(Node::Uncut(faces));
        self.cells.push(Cell {
            walls,
            is_flooded: false,
        });
    }
}

fn faces_of(brush: &Brush) -> Vec<Face> {
    let faces = brush.planes().zip(brush.outlines());
    faces
        .filter(|(_, corners)| is_wide_enough(corners))
        .map(|(plane, corners)| Face { plane, corners })
        .collect()
}

fn cutting_plane(faces: &[Face]) -> Option<Plane> {
    let bounds = Aabb::around(faces.iter().flat_map(|face| &face.corners).copied());
    if faces.len() > MAX_FACES_TO_CUT_ALONG && bounds.size().max_element() > MIN_HALVED_SIZE {
        let normal = Vec3::AXES[bounds.size().max_position()];
        // Whole numbers are where the faces are, so a cut between them makes no slivers.
        let distance = normal.dot(bounds.centre()).round() + 0.5;
        return Some(Plane { normal, distance });
    }
    let is_axial = |face: &&Face| face.plane.normal.abs().max_element() == 1.0;
    faces
        .iter()
        .find(is_axial)
        .or(faces.first())
        .map(|face| face.plane)
}

/// Returns the polygon in which a plane cuts a cell.
fn section(walls: &[Face], plane: Plane) -> Corners {
    let bounds = Aabb::around(walls.iter().flat_map(|wall| &wall.corners).copied());
    if bounds.is_empty() {
        return Vec::new();
    }
    let middle = bounds.centre() - plane.normal * plane.height_of(bounds.centre());
    let (right, up) = plane.normal.any_orthonormal_pair();
    let square = [right + up, right - up, -right - up, up - right]
        .map(|corner| middle + corner * bounds.size().length());
    walls.iter().fold(square.to_vec(), |corners, wall| {
        split(&corners, wall.plane).back
    })
}

/// What lies before a plane, and what lies behind it.
#[derive(Default)]
struct Sides<T> {
    front: T,
    back: T,
}

/// Cuts a face by a plane. Returns `None` for one that lies in the plane.
fn divide(face: &Face, plane: Plane) -> Option<Sides<Option<Face>>> {
    let heights = || face.corners.iter().map(|&corner| plane.height_of(corner));
    let is_in_front = heights().any(|height| height > EPSILON);
    let is_behind = heights().any(|height| height < -EPSILON);
    if face.plane == plane || (!is_in_front && !is_behind) {
        return None;
    }
    if is_in_front && is_behind {
        let parts = split(&face.corners, plane);
        let face_of = |corners: Corners| {
            Some(Face {
                plane: face.plane,
                corners,
            })
        };
        return Some(Sides {
            front: face_of(parts.front),
            back: face_of(parts.back),
        });
    }
    Some(Sides {
        front: is_in_front.then(|| face.clone()),
        back: is_behind.then(|| face.clone()),
    })
}

fn divide_all(faces: &[Face], plane: Plane) -> Sides<Vec<Face>> {
    let mut sides = Sides::<Vec<Face>>::default();
    for parts in faces.iter().filter_map(|face| divide(face, plane)) {
        sides.front.extend(parts.front);
        sides.back.extend(parts.back);
    }
    sides
}

fn centre<'a>(corners: impl IntoIterator<Item = &'a Vec3>) -> Vec3 {
    let (sum, count) = corners
        .into_iter()
        .fold((Vec3::ZERO, 0.0), |(sum, count), corner| {
            (sum + *corner, count + 1.0)
        });
    sum / f32::max(count, 1.0)
}

fn is_wide_enough(corners: &[Vec3]) -> bool {
    let middle = centre(corners);
    let doubled_area: f32 = edges(corners)
        .map(|(from, to)| (from - middle).cross(to - middle).length())
        .sum();
    let perimeter: f32 = edges(corners).map(|(from, to)| from.distance(to)).sum();
    doubled_area > MIN_PORTAL_WIDTH * perimeter
}
