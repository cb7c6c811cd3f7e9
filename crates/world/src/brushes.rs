//! [`Collision`] over convex brushes.

use std::ops::Range;

use glam::{Vec3, Vec4};

use crate::bvh::Bvh;
use crate::{Aabb, Brush, Collision, Contents, Face, Hit, Plane, Polygon, Surface, Sweep};

/// Four planes side by side. Unused lanes have every point behind them.
#[derive(Debug)]
struct Planes {
    normal: [Vec4; 3],
    distance: Vec4,
}

#[derive(Debug)]
struct Solid {
    planes: Range<u32>,
    contents: Contents,
    one_sided: bool,
}

/// A set of brushes, ready for queries.
#[derive(Debug)]
pub struct Brushes {
    solids: Vec<Solid>,
    planes: Vec<Planes>,
    surfaces: Vec<[Surface; 4]>,
    blocking: Bvh,
    /// Apart from the rest, because every movement step asks for liquids and most levels have few.
    liquids: Bvh,
    bounds: Aabb,
}

/// A box on its way, by its centre and half size.
struct Path {
    from: Vec3,
    to: Vec3,
    extent: Vec3,
}

enum Contact {
    Missed,
    Enters { fraction: f32, face: usize },
    StartsInside { gets_out: bool },
}

impl Brushes {
    pub fn new(brushes: &[Brush]) -> Self {
        let (mut solids, mut planes, mut surfaces) = (Vec::new(), Vec::new(), Vec::new());
        for brush in brushes {
            let first = planes.len() as u32;
            for faces in brush.faces.chunks(4) {
                let mut group = Planes { normal: [Vec4::ZERO; 3], distance: Vec4::ONE };
                let mut kinds = [Surface::empty(); 4];
                for (lane, face) in faces.iter().enumerate() {
                    (0..3).for_each(|axis| group.normal[axis][lane] = face.plane.normal[axis]);
                    group.distance[lane] = face.plane.distance;
                    kinds[lane] = face.surface;
                }
                planes.push(group);
                surfaces.push(kinds);
            }
            solids.push(Solid {
                planes: first..planes.len() as u32,
                contents: brush.contents,
                one_sided: brush.one_sided,
            });
        }
        let tree = |mask: Contents| {
            let members = (0..).zip(brushes).filter(|(_, brush)| brush.contents.intersects(mask));
            Bvh::new(
                members.map(|(index, brush)| (index, brush.bounds.grown(Vec3::splat(2.0 * Sweep::SKIN)))).collect(),
            )
        };
        let bounds = brushes.iter().fold(Aabb::EMPTY, |bounds, brush| bounds.union(brush.bounds));
        Self { solids, planes, surfaces, blocking: tree(!Contents::LIQUID), liquids: tree(Contents::LIQUID), bounds }
    }

    #[inline]
    fn contact(&self, solid: &Solid, path: &Path) -> Contact {
        let (mut enter, mut leave, mut face) = (-1.0, 1.0_f32, 0);
        let mut gets_out = false;
        for group in solid.planes.start as usize..solid.planes.end as usize {
            let Planes { normal: [x, y, z], distance } = self.planes[group];
            let pushed_out = distance + x.abs() * path.extent.x + y.abs() * path.extent.y + z.abs() * path.extent.z;
            let start = x * path.from.x + y * path.from.y + z * path.from.z - pushed_out;
            let end = x * path.to.x + y * path.to.y + z * path.to.z - pushed_out;
            let starts_outside = start.cmpgt(Vec4::ZERO);
            if (starts_outside & (end.cmpge(Vec4::splat(Sweep::SKIN)) | end.cmpge(start))).any() {
                return Contact::Missed;
            }
            let mut crossed = (starts_outside | end.cmpgt(Vec4::ZERO)).bitmask();
            while crossed != 0 {
                let lane = crossed.trailing_zeros() as usize & 3;
                crossed &= crossed - 1;
                let (start, end) = (start[lane], end[lane]);
                if start > 0.0 {
                    let fraction = ((start - Sweep::SKIN) / (start - end)).max(0.0);
                    if fraction > enter {
                        (enter, face) = (fraction, group * 4 + lane);
                    }
                } else {
                    gets_out = true;
                    let margin = if solid.one_sided { 0.0 } else { Sweep::SKIN };
                    leave = leave.min((start + margin) / (start - end));
                }
            }
        }
        if solid.one_sided && (enter < 0.0 || face == solid.planes.start as usize * 4 + 1) {
            Contact::Missed
        } else if enter < 0.0 {
            Contact::StartsInside { gets_out }
        } else if enter < leave {
            Contact::Enters { fraction: enter, face }
        } else {
            Contact::Missed
        }
    }

    /// Hands every contact with one of `mask` to `visit`, which answers as for [`Bvh::along`].
    #[inline]
    fn contacts(&self, path: &Path, mask: Contents, mut visit: impl FnMut(&Solid, Contact) -> f32) {
        let mut limit = 1.0;
        for (tree, holds) in [(&self.blocking, !Contents::LIQUID), (&self.liquids, Contents::LIQUID)] {
            if mask.intersects(holds) {
                tree.along(path.from, path.to, path.extent, |index| {
                    let solid = &self.solids[index as usize];
                    if solid.contents.intersects(mask) {
                        match self.contact(solid, path) {
                            Contact::Missed => {}
                            contact => limit = visit(solid, contact),
                        }
                    }
                    limit
                });
            }
        }
    }
}

impl Collision for Brushes {
    fn bounds(&self) -> Aabb {
        self.bounds
    }

    fn sweep(&self, from: Vec3, to: Vec3, hull: &Aabb, mask: Contents) -> Sweep {
        let path = Path { from: from + hull.centre(), to: to + hull.centre(), extent: hull.size() * 0.5 };
        let mut sweep = Sweep::clear(to);
        let mut struck = None;
        self.contacts(&path, mask, |_, contact| {
            match contact {
                Contact::Enters { fraction, face } if fraction < sweep.fraction => {
                    (sweep.fraction, struck) = (fraction, Some(face));
                }
                Contact::StartsInside { gets_out } => {
                    sweep.starts_solid = true;
                    if !gets_out {
                        (sweep.all_solid, sweep.fraction, struck) = (true, 0.0, None);
                        return -1.0;
                    }
                }
                _ => {}
            }
            sweep.fraction
        });
        if let Some(face) = struck {
            sweep.normal = Vec3::from(self.planes[face / 4].normal.map(|axis| axis[face % 4]));
            sweep.surface = self.surfaces[face / 4][face % 4];
        }
        if sweep.fraction < 1.0 {
            sweep.hit = Some(Hit::World);
            sweep.end = from + (to - from) * sweep.fraction;
        }
        sweep
    }

    fn contents(&self, point: Vec3, mask: Contents) -> Contents {
        let mut found = Contents::empty();
        self.contacts(&Path { from: point, to: point, extent: Vec3::ZERO }, mask, |solid, _| {
            found |= solid.contents & mask;
            1.0
        });
        found
    }

    fn polygons(&self) -> Vec<Polygon> {
        let mut polygons = Vec::new();
        for solid in &self.solids {
            let lanes =
                solid.planes.clone().flat_map(|group| (0..4).map(move |lane| (&self.planes[group as usize], lane)));
            let plane = |(group, lane): (&Planes, usize)| Plane {
                normal: Vec3::from(group.normal.map(|axis| axis[lane])),
                distance: group.distance[lane],
            };
            let faces: Vec<Face> = lanes
                .map(plane)
                .filter(|plane| plane.normal != Vec3::ZERO)
                .map(|plane| Face { plane, surface: Surface::empty() })
                .collect();
            let is_sky = |at: usize| {
                self.surfaces[solid.planes.start as usize + at / 4][at % 4].contains(Surface::SWALLOWS_SHOTS)
            };
            // A facet is its front, without the back that lies in the same plane.
            let faces = if solid.one_sided { [&faces[..1], &faces[2..]].concat() } else { faces };
            let shown = (0..if solid.one_sided { 1 } else { faces.len() }).filter(|&at| !is_sky(at));
            polygons.extend(
                shown.filter_map(|at| {
                    Polygon::new(Brush::corners_of(&faces, at), faces[at].plane.normal, solid.contents)
                }),
            );
        }
        polygons
    }

    fn line_of_sight(&self, from: Vec3, to: Vec3) -> bool {
        let mut clear = true;
        self.contacts(&Path { from, to, extent: Vec3::ZERO }, Contents::SOLID, |_, contact| {
            clear &= matches!(contact, Contact::StartsInside { gets_out: true });
            if clear { 1.0 } else { -1.0 }
        });
        clear
    }
}
