//! Convex solids, and the bevel planes that make box sweeps against them exact.

use glam::{DVec3, Vec3};

use crate::{Aabb, Contents, Plane, Surface};

/// Half the side of the square that is cut down to a face. No brush reaches this far.
const FAR: f64 = 1_048_576.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Face {
    pub plane: Plane,
    pub surface: Surface,
}

/// A convex solid whose faces include its bevels: pushing each out by a box gives the volume that the box cannot enter.
#[derive(Clone, Debug)]
pub struct Brush {
    pub(crate) faces: Vec<Face>,
    pub(crate) bounds: Aabb,
    pub(crate) contents: Contents,
    /// A flat polygon that has no inside and cannot be hit from behind. Its second face is the back.
    pub(crate) one_sided: bool,
}

impl Brush {
    /// The solid behind all of `faces`; `None` if they enclose nothing, or do not close.
    pub fn new(faces: &[Face], contents: Contents) -> Option<Self> {
        let (faces, polygons): (Vec<Face>, Vec<Vec<Vec3>>) = (0..faces.len())
            .map(|index| (faces[index], outline(faces, index)))
            .filter(|(_, polygon)| polygon.len() >= 3)
            .unzip();
        let bounds = Aabb::around(polygons.iter().flatten().copied());
        let closed = faces.len() >= 4 && bounds.min.abs().max(bounds.max.abs()).max_element() < FAR as f32 / 2.0;
        closed.then(|| Self { faces, bounds, contents, one_sided: false }.with_bevels(&polygons))
    }

    /// A brush from a map compiler, which has added the bevels already.
    pub fn compiled(faces: Vec<Face>, contents: Contents) -> Option<Self> {
        let reach =
            |normal: Vec3| faces.iter().find(|face| face.plane.normal == normal).map(|face| face.plane.distance);
        let corner =
            |sign: f32| Some(Vec3::new(reach(Vec3::X * sign)?, reach(Vec3::Y * sign)?, reach(Vec3::Z * sign)?));
        match (corner(-1.0), corner(1.0)) {
            (Some(min), Some(max)) => Some(Self { faces, bounds: Aabb::new(-min, max), contents, one_sided: false }),
            _ => Self::new(&faces, contents),
        }
    }

    pub fn cuboid(bounds: Aabb, contents: Contents) -> Self {
        let faces = bounds.planes().map(|plane| Face { plane, surface: Surface::empty() }).collect();
        Self { faces, bounds, contents, one_sided: false }
    }

    /// A convex polygon that stops only what comes from its front, from where `corners` run clockwise.
    pub fn facet(corners: &[Vec3], contents: Contents, surface: Surface) -> Option<Self> {
        let front = Plane::through(*corners.first_chunk()?)?;
        let back = front.flipped();
        let borders = edges(corners).filter_map(|(from, to)| {
            let normal = front.normal.cross(to - from).try_normalize()?;
            Some(Plane { normal, distance: normal.dot(from) })
        });
        let faces = [front, back].into_iter().chain(borders).map(|plane| Face { plane, surface }).collect();
        let bounds = Aabb::around(corners.iter().copied());
        Some(Self { faces, bounds, contents, one_sided: true }.with_bevels(&[corners.to_vec()]))
    }

    /// Like [`Self::facet`], but solid from both sides, for meshes whose winding cannot be trusted.
    pub fn sheet(corners: &[Vec3], contents: Contents) -> Option<Self> {
        const THICKNESS: f32 = 0.5;
        let mut sheet = Self::facet(corners, contents, Surface::empty())?;
        // The same both ways, so that a floor is at one height however it is wound.
        sheet.faces[..2].iter_mut().for_each(|face| face.plane.distance += THICKNESS / 2.0);
        Some(Self { bounds: sheet.bounds.grown(Vec3::splat(THICKNESS)), one_sided: false, ..sheet })
    }

    /// The corners of one of `faces`, clockwise from its front.
    pub fn corners_of(faces: &[Face], index: usize) -> Vec<Vec3> {
        let mut corners = outline(faces, index);
        corners.dedup_by(|a, b| a.abs_diff_eq(*b, 0.1));

        if corners.len() > 1 && corners[0].abs_diff_eq(corners[corners.len() - 1], 0.1) {
            corners.pop();
        }
        if corners
            .first_chunk()
            .and_then(|&three| Plane::through(three))
            .is_some_and(|plane| plane.normal.dot(faces[index].plane.normal) < 0.0)
        {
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

    pub fn filled_with(self, contents: Contents) -> Self {
        Self { contents, ..self }
    }

    pub fn translated(mut self, offset: Vec3) -> Self {
        for face in &mut self.faces {
            face.plane.distance += face.plane.normal.dot(offset);
        }
        self.bounds = self.bounds.at(offset);
        self
    }

    /// Adds the planes along which a box can rest on a corner or an edge of the brush.
    fn with_bevels(mut self, polygons: &[Vec<Vec3>]) -> Self {
        let corners = || polygons.iter().flatten();
        let along_edges = polygons.iter().flat_map(|polygon| edges(polygon)).flat_map(|(from, to)| {
            let direction = (to - from).normalize_or_zero();
            let normals = Vec3::AXES.into_iter().map(move |axis| direction.cross(axis));
            normals
                .filter(|normal| normal.length_squared() > 0.01)
                .flat_map(|normal| [normal.normalize(), -normal.normalize()])
                .map(move |normal| Plane { normal, distance: normal.dot(from) })
        });
        for plane in self.bounds.planes().chain(along_edges) {
            let likeness = |face: &&Face| face.plane.normal.dot(plane.normal);
            let Some(&nearest) = self.faces.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) else { break };
            let is_new = !nearest.plane.normal.abs_diff_eq(plane.normal, 1e-4);
            if is_new && corners().all(|&corner| plane.height_of(corner) < 0.1) {
                self.faces.push(Face { plane, surface: nearest.surface });
            }
        }
        self
    }
}

fn edges<T: Copy>(polygon: &[T]) -> impl Iterator<Item = (T, T)> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

/// What the other faces leave of the plane of face `index`.
fn outline(faces: &[Face], index: usize) -> Vec<Vec3> {
    let own = faces[index].plane;
    let normal = own.normal.as_dvec3().normalize_or(DVec3::Z);
    let (u, v) = normal.any_orthonormal_pair();
    let centre = normal * f64::from(own.distance);
    let mut polygon: Vec<DVec3> = [u + v, u - v, -u - v, v - u].iter().map(|&corner| centre + corner * FAR).collect();
    for plane in faces.iter().map(|face| face.plane).filter(|&plane| plane != own) {
        let height = |point: DVec3| plane.normal.as_dvec3().dot(point) - f64::from(plane.distance);
        let mut kept = Vec::with_capacity(polygon.len() + 1);
        for (from, to) in edges(&polygon) {
            if height(from) <= 0.0 {
                kept.push(from);
            }
            if height(from) * height(to) < 0.0 {
                kept.push(from.lerp(to, height(from) / (height(from) - height(to))));
            }
        }
        polygon = kept;
    }
    polygon.into_iter().map(|point| point.as_vec3()).collect()
}
