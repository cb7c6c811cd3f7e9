//! [`Collision`] over convex brushes. Their planes are packed so that four are tested at once.

use std::ops::Range;
use std::sync::OnceLock;

use glam::{Vec3, Vec4};

use super::bvh::{Bvh, BvhItem, STOP_SEARCH, WHOLE_PATH};
use super::triangle_mesh::Material;
use super::{
    Brush, Collider, Collision, Contents, Face, Hit, Polygon, Surface, Sweep, TriangleMesh,
};
use crate::{Aabb, Plane};

const LANES: usize = 4;
/// A brush's box in the tree is larger by this, because sweeps stop a skin short of the brush.
const BOUNDS_MARGIN: f32 = 2.0 * Sweep::SKIN;

/// Four planes side by side. An unused lane has every point behind it.
#[derive(Debug)]
struct PlaneGroup {
    /// These hold the X, Y and Z components of the four normals.
    normal: [Vec4; 3],
    distance: Vec4,
}

impl PlaneGroup {
    fn new(faces: &[Face]) -> Self {
        let mut group = Self {
            normal: [Vec4::ZERO; 3],
            distance: Vec4::ONE,
        };
        for (lane, face) in faces.iter().enumerate() {
            for axis in 0..3 {
                group.normal[axis][lane] = face.plane.normal[axis];
            }
            group.distance[lane] = face.plane.distance;
        }
        group
    }
}

#[derive(Debug)]
struct PackedBrush {
    plane_groups: Range<u32>,
    contents: Contents,
    one_sided: bool,
}

impl PackedBrush {
    /// Returns the indices of the brush's faces, unused lanes included.
    #[inline]
    fn faces(&self) -> Range<usize> {
        self.plane_groups.start as usize * LANES..self.plane_groups.end as usize * LANES
    }

    /// Returns the index of the back of a one-sided brush.
    #[inline]
    fn back_face(&self) -> usize {
        self.faces().start + 1
    }
}

/// A set of brushes, ready for queries. A face's index counts lanes through all plane groups.
#[derive(Debug)]
pub struct Brushes {
    brushes: Vec<PackedBrush>,
    plane_groups: Vec<PlaneGroup>,
    surfaces: Vec<[Surface; LANES]>,
    blocking: Bvh,
    /// Liquids have their own tree, because every movement step asks for them and most levels have
    /// few.
    liquids: Bvh,
    bounds: Aabb,
    /// Planes cannot be pushed out by a round shape, so a capsule is swept against the faces. They
    /// are worked out when the first one is.
    face_mesh: OnceLock<TriangleMesh>,
}

/// The line along which the centre of a box moves.
struct BoxPath {
    from: Vec3,
    to: Vec3,
    half_size: Vec3,
}

/// How a moving box meets one brush.
enum Contact {
    Enters { fraction: f32, face: usize },
    StartsInside { gets_out: bool },
}

impl Brushes {
    pub fn new(brushes: &[Brush]) -> Self {
        let mut set = Self {
            brushes: Vec::new(),
            plane_groups: Vec::new(),
            surfaces: Vec::new(),
            blocking: build_tree(brushes, !Contents::LIQUID),
            liquids: build_tree(brushes, Contents::LIQUID),
            bounds: brushes
                .iter()
                .fold(Aabb::EMPTY, |bounds, brush| bounds.union(brush.bounds)),
            face_mesh: OnceLock::new(),
        };
        for brush in brushes {
            set.pack(brush);
        }
        set
    }

    fn pack(&mut self, brush: &Brush) {
        let first_group = self.plane_groups.len() as u32;
        for faces in brush.faces.chunks(LANES) {
            self.plane_groups.push(PlaneGroup::new(faces));
            self.surfaces.push(std::array::from_fn(|lane| {
                faces
                    .get(lane)
                    .map_or(Surface::empty(), |face| face.surface)
            }));
        }
        self.brushes.push(PackedBrush {
            plane_groups: first_group..self.plane_groups.len() as u32,
            contents: brush.contents,
            one_sided: brush.one_sided,
        });
    }

    #[inline]
    fn face(&self, index: usize) -> Face {
        let group = &self.plane_groups[index / LANES];
        let lane = index % LANES;
        let normal = Vec3::from(group.normal.map(|component| component[lane]));
        Face {
            plane: Plane {
                normal,
                distance: group.distance[lane],
            },
            surface: self.surfaces[index / LANES][lane],
        }
    }

    /// Clips the path against each plane of the brush, pushed out by the size of the box.
    #[inline]
    fn contact(&self, brush: &PackedBrush, path: &BoxPath) -> Option<Contact> {
        // This stays negative if the box starts behind every plane.
        let mut enter_fraction = -1.0;
        let mut leave_fraction = 1.0_f32;
        let mut entered_face = 0;
        let mut gets_out = false;
        for group in brush.plane_groups.start as usize..brush.plane_groups.end as usize {
            let PlaneGroup {
                normal: [x, y, z],
                distance,
            } = self.plane_groups[group];
            let half_size = path.half_size;
            let pushed_out =
                distance + x.abs() * half_size.x + y.abs() * half_size.y + z.abs() * half_size.z;
            let start_heights = x * path.from.x + y * path.from.y + z * path.from.z - pushed_out;
            let end_heights = x * path.to.x + y * path.to.y + z * path.to.z - pushed_out;
            let starts_in_front = start_heights.cmpgt(Vec4::ZERO);
            let ends_clear =
                end_heights.cmpge(Vec4::splat(Sweep::SKIN)) | end_heights.cmpge(start_heights);
            if (starts_in_front & ends_clear).any() {
                return None;
            }

            let mut crossed_lanes = (starts_in_front | end_heights.cmpgt(Vec4::ZERO)).bitmask();
            while crossed_lanes != 0 {
                let lane = crossed_lanes.trailing_zeros() as usize % LANES;
                crossed_lanes &= crossed_lanes - 1;
                let start = start_heights[lane];
                let end = end_heights[lane];
                if start > 0.0 {
                    let fraction = ((start - Sweep::SKIN) / (start - end)).max(0.0);
                    if fraction > enter_fraction {
                        enter_fraction = fraction;
                        entered_face = group * LANES + lane;
                    }
                } else {
                    gets_out = true;
                    let margin = if brush.one_sided { 0.0 } else { Sweep::SKIN };
                    leave_fraction = leave_fraction.min((start + margin) / (start - end));
                }
            }
        }

        let starts_inside = enter_fraction < 0.0;
        if brush.one_sided && (starts_inside || entered_face == brush.back_face()) {
            None
        } else if starts_inside {
            Some(Contact::StartsInside { gets_out })
        } else if enter_fraction < leave_fraction {
            Some(Contact::Enters {
                fraction: enter_fraction,
                face: entered_face,
            })
        } else {
            None
        }
    }

    /// Calls `visit` for each contact with a brush that has any of `mask`. Like the visitor of
    /// [`Bvh::visit_along`], it returns the share of the path that is still of interest.
    #[inline]
    fn visit_contacts(
        &self,
        path: &BoxPath,
        mask: Contents,
        mut visit: impl FnMut(&PackedBrush, Contact) -> f32,
    ) {
        let mut max_fraction = WHOLE_PATH;
        for (tree, tree_contents) in [
            (&self.blocking, !Contents::LIQUID),
            (&self.liquids, Contents::LIQUID),
        ] {
            if !mask.intersects(tree_contents) {
                continue;
            }
            tree.visit_along(path.from, path.to, path.half_size, |index| {
                let brush = &self.brushes[index as usize];
                if brush.contents.intersects(mask)
                    && let Some(contact) = self.contact(brush, path)
                {
                    max_fraction = visit(brush, contact);
                }
                max_fraction
            });
        }
    }

    /// Returns the polygons of a brush's faces, each with its surface.
    fn face_polygons(&self, brush: &PackedBrush) -> Vec<(Polygon, Surface)> {
        let used_faces = brush
            .faces()
            .map(|index| self.face(index))
            .filter(|face| face.plane.normal != Vec3::ZERO);
        let mut faces: Vec<Face> = used_faces.collect();
        let mut visible_count = faces.len();
        if brush.one_sided {
            // Only the front counts, and the back, which lies in the same plane, must not clip it.
            faces.remove(1);
            visible_count = 1;
        }
        let polygon_of = |index: usize| {
            let Face { plane, surface } = faces[index];
            let corners = Brush::face_corners(&faces, index);
            Some((
                Polygon::new(corners, plane.normal, brush.contents)?,
                surface,
            ))
        };
        (0..visible_count).filter_map(polygon_of).collect()
    }

    fn build_face_mesh(&self) -> TriangleMesh {
        let mut triangles = Vec::new();
        let mut materials = Vec::new();
        for brush in &self.brushes {
            for (polygon, surface) in self.face_polygons(brush) {
                triangles.extend(polygon.triangles());
                let material = Material {
                    contents: brush.contents,
                    surface,
                };
                materials.resize(triangles.len(), material);
            }
        }
        TriangleMesh::with_materials(triangles, materials)
    }

    fn sweep_capsule(&self, from: Vec3, to: Vec3, capsule: &Collider, mask: Contents) -> Sweep {
        let faces = self.face_mesh.get_or_init(|| self.build_face_mesh());
        let sweep = faces.sweep_collider(from, to, capsule, mask);
        // A capsule that is deep inside a brush touches none of its faces.
        let is_inside = |origin: Vec3| {
            !self
                .contents(origin + capsule.bounds.centre(), mask)
                .is_empty()
        };
        if !is_inside(from) {
            sweep
        } else if is_inside(sweep.end) {
            Sweep::stuck(from)
        } else {
            Sweep {
                starts_solid: true,
                ..sweep
            }
        }
    }
}

/// Builds a tree over the brushes that have any of `mask`.
fn build_tree(brushes: &[Brush], mask: Contents) -> Bvh {
    let members = (0..)
        .zip(brushes)
        .filter(|(_, brush)| brush.contents.intersects(mask));
    let items = members.map(|(id, brush)| BvhItem {
        id,
        bounds: brush.bounds.grown(Vec3::splat(BOUNDS_MARGIN)),
    });
    Bvh::new(items.collect())
}

impl Collision for Brushes {
    fn bounds(&self) -> Aabb {
        self.bounds
    }

    fn sweep_collider(&self, from: Vec3, to: Vec3, collider: &Collider, mask: Contents) -> Sweep {
        if collider.capsule().is_some() {
            return self.sweep_capsule(from, to, collider, mask);
        }
        let hull = &collider.bounds;
        let path = BoxPath {
            from: from + hull.centre(),
            to: to + hull.centre(),
            half_size: hull.size() * 0.5,
        };
        let mut sweep = Sweep::clear(to);
        let mut hit_face = None;
        self.visit_contacts(&path, mask, |_, contact| {
            match contact {
                Contact::Enters { fraction, face } => {
                    if fraction < sweep.fraction {
                        sweep.fraction = fraction;
                        hit_face = Some(face);
                    }
                }
                Contact::StartsInside { gets_out: true } => sweep.starts_solid = true,
                Contact::StartsInside { gets_out: false } => {
                    sweep.starts_solid = true;
                    sweep.all_solid = true;
                    sweep.fraction = 0.0;
                    hit_face = None;
                    return STOP_SEARCH;
                }
            }
            sweep.fraction
        });
        if let Some(index) = hit_face {
            let face = self.face(index);
            sweep.normal = face.plane.normal;
            sweep.surface = face.surface;
        }
        if sweep.fraction < 1.0 {
            sweep.hit = Some(Hit::World);
            sweep.end = from + (to - from) * sweep.fraction;
        }
        sweep
    }

    fn contents(&self, point: Vec3, mask: Contents) -> Contents {
        let path = BoxPath {
            from: point,
            to: point,
            half_size: Vec3::ZERO,
        };
        let mut contents = Contents::empty();
        self.visit_contacts(&path, mask, |brush, _| {
            contents |= brush.contents & mask;
            WHOLE_PATH
        });
        contents
    }

    fn line_of_sight(&self, from: Vec3, to: Vec3) -> bool {
        let path = BoxPath {
            from,
            to,
            half_size: Vec3::ZERO,
        };
        let mut is_clear = true;
        self.visit_contacts(&path, Contents::SOLID, |_, contact| {
            is_clear &= matches!(contact, Contact::StartsInside { gets_out: true });
            if is_clear { WHOLE_PATH } else { STOP_SEARCH }
        });
        is_clear
    }

    fn polygons(&self) -> Vec<Polygon> {
        self.brushes
            .iter()
            .flat_map(|brush| self.face_polygons(brush))
            .filter(|(_, surface)| !surface.contains(Surface::SWALLOWS_SHOTS))
            .map(|(polygon, _)| polygon)
            .collect()
    }
}
