//! Convex solids, and the bevel planes that make box sweeps against them exact.

use glam::{Affine3A, DVec3, Vec3};

use super::polygon::edges;
use super::{Contents, Surface};
use crate::{Aabb, Plane};

/// A face is cut out of a square with this half side. No brush reaches so far.
const BASE_POLYGON_RADIUS: f64 = 1_048_576.0;
/// A brush that reaches this far from the origin has faces that do not close.
const MAX_CLOSED_REACH: f32 = BASE_POLYGON_RADIUS as f32 / 2.0;
const MIN_CLOSED_FACES: usize = 4;
/// Corners that are this near to each other count as one.
const CORNER_TOLERANCE: f32 = 0.1;
/// A corner may stand out of a bevel plane by less than this.
const BEVEL_TOLERANCE: f32 = 0.1;
/// Normals that differ by no more than this on each axis count as the same.
const NORMAL_TOLERANCE: f32 = 1e-4;
/// An edge gives no bevel with an axis unless the squared sine of their angle is above this.
const MIN_BEVEL_SINE_SQUARED: f32 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Face {
    pub plane: Plane,
    pub surface: Surface,
}

/// A convex solid whose faces include its bevels. Pushing each face out by a box gives the volume
/// that the box's centre cannot enter.
#[derive(Clone, Debug)]
pub struct Brush {
    pub(super) faces: Vec<Face>,
    pub(super) bounds: Aabb,
    pub(super) contents: Contents,
    /// The brush is a flat polygon that has no inside and cannot be hit from behind. Its first face
    /// is the front, and its second is the back.
    pub(super) one_sided: bool,
}

impl Brush {
    /// Creates the solid behind all of `faces`. Returns `None` if they enclose nothing, or do not
    /// close.
    pub fn new(faces: &[Face], contents: Contents) -> Option<Self> {
        let mut used_faces = Vec::new();
        let mut polygons = Vec::new();
        for (index, &face) in faces.iter().enumerate() {
            let polygon = face_polygon(faces, index);
            if polygon.len() >= 3 {
                used_faces.push(face);
                polygons.push(polygon);
            }
        }
        let bounds = Aabb::around(polygons.iter().flatten().copied());
        let reach = bounds.min.abs().max(bounds.max.abs()).max_element();
        let is_closed = used_faces.len() >= MIN_CLOSED_FACES && reach < MAX_CLOSED_REACH;
        is_closed.then(|| {
            Self {
                faces: used_faces,
                bounds,
                contents,
                one_sided: false,
            }
            .with_bevels(&polygons)
        })
    }

    /// Creates a brush from the faces of a map compiler, which has added the bevels already.
    pub fn compiled(faces: Vec<Face>, contents: Contents) -> Option<Self> {
        match bounds_from_axial_faces(&faces) {
            Some(bounds) => Some(Self {
                faces,
                bounds,
                contents,
                one_sided: false,
            }),
            None => Self::new(&faces, contents),
        }
    }

    pub fn cuboid(bounds: Aabb, contents: Contents) -> Self {
        let faces = bounds
            .planes()
            .map(|plane| Face {
                plane,
                surface: Surface::empty(),
            })
            .collect();
        Self {
            faces,
            bounds,
            contents,
            one_sided: false,
        }
    }

    /// Creates a convex polygon that stops only what comes from its front. Seen from the front,
    /// `corners` run clockwise.
    pub fn facet(corners: &[Vec3], contents: Contents, surface: Surface) -> Option<Self> {
        let front = Plane::through(*corners.first_chunk()?)?;
        let borders = edges(corners).filter_map(|(from, to)| {
            let normal = front.normal.cross(to - from).try_normalize()?;
            Some(Plane {
                normal,
                distance: normal.dot(from),
            })
        });
        let faces = [front, front.flipped()]
            .into_iter()
            .chain(borders)
            .map(|plane| Face { plane, surface })
            .collect();
        let bounds = Aabb::around(corners.iter().copied());
        Some(
            Self {
                faces,
                bounds,
                contents,
                one_sided: true,
            }
            .with_bevels(&[corners.to_vec()]),
        )
    }

    /// Returns the corners of the face at `index`, clockwise as seen from its front.
    pub fn face_corners(faces: &[Face], index: usize) -> Vec<Vec3> {
        let mut corners = face_polygon(faces, index);
        corners.dedup_by(|a, b| a.abs_diff_eq(*b, CORNER_TOLERANCE));
        if let [first, .., last] = corners[..]
            && first.abs_diff_eq(last, CORNER_TOLERANCE)
        {
            corners.pop();
        }
        let wound_plane = corners
            .first_chunk()
            .and_then(|&points| Plane::through(points));
        if wound_plane.is_some_and(|plane| plane.normal.dot(faces[index].plane.normal) < 0.0) {
            corners.reverse();
        }
        corners
    }

    pub fn face_count(&self) -> usize {
        self.faces.len()
    }

    pub fn bounds(&self) -> Aabb {
        self.bounds
    }

    pub fn contents(&self) -> Contents {
        self.contents
    }

    pub fn with_contents(self, contents: Contents) -> Self {
        Self { contents, ..self }
    }

    pub fn translated(mut self, offset: Vec3) -> Self {
        for face in &mut self.faces {
            face.plane.distance += face.plane.normal.dot(offset);
        }
        self.bounds = self.bounds.at(offset);
        self
    }

    /// Returns the brush turned, scaled and moved, or `None` if that flattens it.
    pub fn transformed(&self, transform: Affine3A) -> Option<Self> {
        if self.one_sided {
            let outline = [&self.faces[..1], &self.faces[2..]].concat();
            let mut corners = Self::face_corners(&outline, 0);
            for corner in &mut corners {
                *corner = transform.transform_point3(*corner);
            }
            return Self::facet(&corners, self.contents, self.faces[0].surface);
        }
        let normal_transform = transform.matrix3.inverse().transpose();
        let mut faces = self.faces.clone();
        for Face { plane, .. } in &mut faces {
            let point = transform.transform_point3(plane.normal * plane.distance);
            plane.normal = (normal_transform * plane.normal).try_normalize()?;
            plane.distance = plane.normal.dot(point);
        }
        Self::new(&faces, self.contents)
    }

    /// Lists the corners on each of [`Self::planes`]. Those of a bevel enclose no area.
    pub(super) fn outlines(&self) -> impl Iterator<Item = Vec<Vec3>> {
        (0..self.faces.len()).map(|index| Self::face_corners(&self.faces, index))
    }

    /// Lists the planes of the faces and the bevels.
    pub fn planes(&self) -> impl Iterator<Item = Plane> {
        self.faces.iter().map(|face| face.plane)
    }

    /// Adds the planes along which a box can rest on a corner or an edge of the brush. Each takes
    /// the surface of the face that is most nearly parallel to it.
    fn with_bevels(mut self, polygons: &[Vec<Vec3>]) -> Self {
        let all_edges = polygons.iter().flat_map(|polygon| edges(polygon));
        let edge_bevels = all_edges.flat_map(|(from, to)| bevel_candidates(from, to));
        for plane in self.bounds.planes().chain(edge_bevels) {
            let alignment = |face: &Face| face.plane.normal.dot(plane.normal);
            let Some(&nearest) = self
                .faces
                .iter()
                .max_by(|a, b| alignment(a).total_cmp(&alignment(b)))
            else {
                break;
            };
            if nearest
                .plane
                .normal
                .abs_diff_eq(plane.normal, NORMAL_TOLERANCE)
            {
                continue;
            }
            let is_outside_brush = polygons
                .iter()
                .flatten()
                .all(|&corner| plane.height_of(corner) < BEVEL_TOLERANCE);
            if is_outside_brush {
                self.faces.push(Face {
                    plane,
                    surface: nearest.surface,
                });
            }
        }
        self
    }
}

/// Lists the planes that hold both an edge and the direction of an axis, facing each way.
fn bevel_candidates(from: Vec3, to: Vec3) -> impl Iterator<Item = Plane> {
    let direction = (to - from).normalize_or_zero();
    Vec3::AXES
        .into_iter()
        .map(move |axis| direction.cross(axis))
        .filter(|normal| normal.length_squared() > MIN_BEVEL_SINE_SQUARED)
        .flat_map(|normal| [normal.normalize(), -normal.normalize()])
        .map(move |normal| Plane {
            normal,
            distance: normal.dot(from),
        })
}

/// Reads the bounds off the six faces that face along the axes, if all of them are there.
fn bounds_from_axial_faces(faces: &[Face]) -> Option<Aabb> {
    let distance = |normal: Vec3| {
        faces
            .iter()
            .find(|face| face.plane.normal == normal)
            .map(|face| face.plane.distance)
    };
    let min = -Vec3::new(
        distance(Vec3::NEG_X)?,
        distance(Vec3::NEG_Y)?,
        distance(Vec3::NEG_Z)?,
    );
    let max = Vec3::new(distance(Vec3::X)?, distance(Vec3::Y)?, distance(Vec3::Z)?);
    Some(Aabb::new(min, max))
}

/// Returns what the other faces leave of the plane of the face at `index`.
fn face_polygon(faces: &[Face], index: usize) -> Vec<Vec3> {
    let plane = faces[index].plane;
    let normal = plane.normal.as_dvec3().normalize_or(DVec3::Z);
    let (u, v) = normal.any_orthonormal_pair();
    let centre = normal * f64::from(plane.distance);
    let mut polygon = Vec::from(
        [u + v, u - v, -u - v, v - u].map(|corner| centre + corner * BASE_POLYGON_RADIUS),
    );
    for face in faces {
        if face.plane != plane {
            polygon = part_behind(&polygon, face.plane);
        }
    }
    polygon.into_iter().map(|corner| corner.as_vec3()).collect()
}

fn part_behind(polygon: &[DVec3], plane: Plane) -> Vec<DVec3> {
    let height_of = |point: DVec3| plane.normal.as_dvec3().dot(point) - f64::from(plane.distance);
    let mut kept = Vec::with_capacity(polygon.len() + 1);
    for (from, to) in edges(polygon) {
        let from_height = height_of(from);
        let to_height = height_of(to);
        if from_height <= 0.0 {
            kept.push(from);
        }
        if from_height * to_height < 0.0 {
            kept.push(from.lerp(to, from_height / (from_height - to_height)));
        }
    }
    kept
}
