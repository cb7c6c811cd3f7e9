//! [`Collision`] over convex brushes. Their planes are packed so that eight are tested at once.

use std::ops::Range;
use std::sync::OnceLock;

use glam::Vec3;

use super::bvh::{Bvh, BvhItem, STOP_SEARCH, WHOLE_PATH};
use super::plane_group::{Clip, PlaneGroup};
use super::simd::{Simd, WIDTH};
use super::sweep::BoxPath;
use super::triangle_mesh::Material;
use super::{
    Brush, Collider, Collision, Contents, Face, Hit, Polygon, Surface, Sweep, TriangleMesh,
};
use crate::Aabb;

/// A brush's box in the tree is larger by this, because sweeps stop a skin short of the brush.
const BOUNDS_MARGIN: f32 = 2.0 * Sweep::SKIN;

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
        self.plane_groups.start as usize * WIDTH..self.plane_groups.end as usize * WIDTH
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
    surfaces: Vec<[Surface; WIDTH]>,
    blocking: Bvh,
    /// Liquids have their own tree, because every movement step asks for them and most levels have
    /// few.
    liquids: Bvh,
    /// No liquid is outside this box, which spares most points the search of that tree.
    liquid_bounds: Aabb,
    simd: Simd,
    bounds: Aabb,
    /// Planes cannot be pushed out by a round shape, so a capsule is swept against the faces. They
    /// are worked out when the first one is.
    face_mesh: OnceLock<TriangleMesh>,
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
            liquid_bounds: bounds_of_brushes(brushes, Contents::LIQUID)
                .grown(Vec3::splat(BOUNDS_MARGIN)),
            simd: Simd::detect(),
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
        for faces in brush.faces.chunks(WIDTH) {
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
        Face {
            plane: self.plane_groups[index / WIDTH].plane(index % WIDTH),
            surface: self.surfaces[index / WIDTH][index % WIDTH],
        }
    }

    /// Clips the path against each plane of the brush, pushed out by the size of the box.
    #[inline(always)]
    fn contact(&self, simd: Simd, brush: &PackedBrush, path: &BoxPath) -> Option<Contact> {
        let exit_margin = if brush.one_sided { 0.0 } else { Sweep::SKIN };
        let mut clip = Clip::WHOLE_PATH;
        for group in brush.plane_groups.start as usize..brush.plane_groups.end as usize {
            let group_clip = simd.clip(&self.plane_groups[group], path, exit_margin)?;
            clip.intersect(group_clip, group * WIDTH);
        }

        let starts_inside = clip.enter_fraction < 0.0;
        if brush.one_sided && (starts_inside || clip.entered_plane == brush.back_face()) {
            None
        } else if starts_inside {
            Some(Contact::StartsInside {
                gets_out: clip.gets_out,
            })
        } else if clip.enter_fraction < clip.leave_fraction {
            Some(Contact::Enters {
                fraction: clip.enter_fraction,
                face: clip.entered_plane,
            })
        } else {
            None
        }
    }

    /// Calls `visit` for each contact with a brush that has any of `mask`. Like the visitor of
    /// [`Bvh::visit_along`], it returns the share of the path that is still of interest.
    #[inline(always)]
    fn visit_contacts(
        &self,
        simd: Simd,
        path: &BoxPath,
        mask: Contents,
        mut visit: impl FnMut(&PackedBrush, Contact) -> f32,
    ) {
        let mut max_fraction = WHOLE_PATH;
        let blocking = mask.intersects(!Contents::LIQUID).then_some(&self.blocking);
        let liquids = mask.intersects(Contents::LIQUID).then_some(&self.liquids);
        for tree in [blocking, liquids] {
            let Some(tree) = tree else { continue };
            tree.search(
                simd,
                path,
                #[inline(always)]
                |index| {
                    let brush = &self.brushes[index as usize];
                    if brush.contents.intersects(mask)
                        && let Some(contact) = self.contact(simd, brush, path)
                    {
                        max_fraction = visit(brush, contact);
                    }
                    max_fraction
                },
            );
        }
    }

    #[inline(always)]
    fn sweep_box(&self, simd: Simd, from: Vec3, to: Vec3, hull: &Aabb, mask: Contents) -> Sweep {
        let path = BoxPath::of_hull(from, to, hull);
        let mut sweep = Sweep::clear(to);
        let mut hit_face = None;
        self.visit_contacts(simd, &path, mask, |_, contact| {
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

    #[inline(always)]
    fn contents_at(&self, simd: Simd, point: Vec3, mask: Contents) -> Contents {
        let mut contents = Contents::empty();
        self.visit_contacts(simd, &BoxPath::of_point(point, point), mask, |brush, _| {
            contents |= brush.contents & mask;
            WHOLE_PATH
        });
        contents
    }

    #[inline(always)]
    fn find_occluder(&self, simd: Simd, from: Vec3, to: Vec3) -> Option<&PackedBrush> {
        let path = BoxPath::of_point(from, to);
        let mut occluder = None;
        self.blocking.search(
            simd,
            &path,
            #[inline(always)]
            |index| {
                let brush = &self.brushes[index as usize];
                if !self.blocks_sight(simd, brush, &path) {
                    return WHOLE_PATH;
                }
                occluder = Some(brush);
                STOP_SEARCH
            },
        );
        occluder
    }

    #[inline(always)]
    fn blocks_sight(&self, simd: Simd, brush: &PackedBrush, path: &BoxPath) -> bool {
        brush.contents.intersects(Contents::SOLID)
            && !matches!(
                self.contact(simd, brush, path),
                None | Some(Contact::StartsInside { gets_out: true })
            )
    }

    /// What hides the first point mostly hides the second too, so it is tried before the tree.
    #[inline(always)]
    fn is_either_line_clear(&self, simd: Simd, from: Vec3, points: [Vec3; 2]) -> bool {
        let mut occluder = None;
        for to in points {
            let path = BoxPath::of_point(from, to);
            if occluder.is_some_and(|brush| self.blocks_sight(simd, brush, &path)) {
                return false;
            }
            occluder = self.find_occluder(simd, from, to);
            if occluder.is_none() {
                return true;
            }
        }
        false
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

/// Returns the bounds of the brushes that have any of `mask`.
fn bounds_of_brushes(brushes: &[Brush], mask: Contents) -> Aabb {
    let members = brushes
        .iter()
        .filter(|brush| brush.contents.intersects(mask));
    members.fold(Aabb::EMPTY, |bounds, brush| bounds.union(brush.bounds))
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
        self.simd.run(
            #[inline(always)]
            |simd| self.sweep_box(simd, from, to, &collider.bounds, mask),
        )
    }

    fn contents(&self, point: Vec3, mask: Contents) -> Contents {
        if Contents::LIQUID.contains(mask) && !self.liquid_bounds.contains(point) {
            return Contents::empty();
        }
        self.simd.run(
            #[inline(always)]
            |simd| self.contents_at(simd, point, mask),
        )
    }

    fn line_of_sight(&self, from: Vec3, to: Vec3) -> bool {
        self.simd.run(
            #[inline(always)]
            |simd| self.find_occluder(simd, from, to).is_none(),
        )
    }

    fn has_line_to_either(&self, from: Vec3, points: [Vec3; 2]) -> bool {
        self.simd.run(
            #[inline(always)]
            |simd| self.is_either_line_clear(simd, from, points),
        )
    }

    fn prefetch(&self, point: Vec3) {
        self.blocking.prefetch(point);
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

#[cfg(test)]
mod tests {
    use glam::{Affine3A, Quat};
    use proptest::prelude::*;

    use super::*;

    fn point(limit: f32) -> impl Strategy<Value = Vec3> {
        prop::array::uniform3(-limit..limit).prop_map(Vec3::from)
    }

    fn turned_box() -> impl Strategy<Value = Brush> {
        (point(300.0), point(60.0), point(2.0)).prop_filter_map("flat", |(place, size, turn)| {
            let bounds = Aabb::POINT.grown(size.abs() + 1.0);
            let transform =
                Affine3A::from_rotation_translation(Quat::from_scaled_axis(turn), place);
            Brush::cuboid(bounds, Contents::SOLID).transformed(transform)
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(16))]

        #[test]
        fn cells_tree_and_avx_give_what_testing_each_brush_portably_does(
            brushes in prop::collection::vec(turned_box(), 100),
            moves in prop::collection::vec((point(400.0), point(70.0), point(30.0)), 500),
        ) {
            let together = Brushes::new(&brushes);
            let singles = Vec::from_iter(brushes.chunks(1).map(Brushes::new));
            for (from, travel, size) in moves {
                let to = from + travel;
                let hull = Aabb::POINT.grown(size.abs());
                let mut expected = Sweep::clear(to);
                for single in &singles {
                    let sweep = single.sweep_box(Simd::PORTABLE, from, to, &hull, Contents::SOLID);
                    expected.keep_nearer(sweep);
                }

                let sweep = together.sweep(from, to, &hull, Contents::SOLID);

                prop_assert_eq!(sweep.fraction, expected.fraction);
                if sweep.fraction > 0.0 {
                    prop_assert_eq!(sweep, expected);
                }
            }
        }
    }
}
