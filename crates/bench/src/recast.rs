//! The peer: Recast and Detour, with their usual settings, at a cell size that keeps a level's doorways open.

#![expect(
    unsafe_code,
    reason = "the crate is a raw binding; each pointer comes from its own allocator and is freed once"
)]

use std::ptr::null_mut;

use fragmind::native::Vec3;
use fragmind_game::Game;
use fragmind_world::{Aabb, Contents, Level, open_surfaces};
use recastnavigation_sys::*;

const CELL: f32 = 8.0;
const CELL_HEIGHT: f32 = 4.0;
const LONGEST_ROUTE: usize = 512;

pub struct Mesh {
    mesh: *mut dtNavMesh,
    query: *mut dtNavMeshQuery,
    filter: dtQueryFilter,
    polygons: [dtPolyRef; LONGEST_ROUTE],
    points: [f32; 3 * LONGEST_ROUTE],
}

fn y_up(point: Vec3) -> [f32; 3] {
    [point.x, point.z, -point.y]
}

impl Mesh {
    pub fn build(level: &Level, game: &Game) -> Self {
        let surfaces = open_surfaces(&*level.collision, level.spawns[0].origin);
        let solid = surfaces.iter().filter(|polygon| polygon.contents.intersects(Contents::STOPS_PLAYERS));
        let corners: Vec<[f32; 3]> = solid.flat_map(|polygon| polygon.triangles()).flatten().map(y_up).collect();
        let (bounds, count) = (Aabb::around(corners.iter().map(|&corner| Vec3::from(corner))), corners.len() as i32);
        let (indices, mut areas) = (Vec::from_iter(0..count), vec![0; corners.len() / 3]);
        let (size, step) = (game.movement.standing.size(), game.movement.step_height);
        let (height, climb, radius) =
            ((size.z / CELL_HEIGHT) as i32, (step / CELL_HEIGHT).ceil() as i32, (size.x / 2.0 / CELL).ceil() as i32);
        let (cells, corners) = ((bounds.size() / CELL).as_ivec3() + 1, corners.as_flattened().as_ptr());
        unsafe {
            let (context, field, compact) = (CreateContext(false), rcAllocHeightfield(), rcAllocCompactHeightfield());
            let (contours, polygons) = (rcAllocContourSet(), rcAllocPolyMesh());
            assert!(rcCreateHeightfield(
                context,
                field,
                cells.x,
                cells.z,
                bounds.min.as_ref().as_ptr(),
                bounds.max.as_ref().as_ptr(),
                CELL,
                CELL_HEIGHT
            ));
            rcMarkWalkableTriangles(context, 45.6, corners, count, indices.as_ptr(), count / 3, areas.as_mut_ptr());
            assert!(rcRasterizeTriangles(
                context,
                corners,
                count,
                indices.as_ptr(),
                areas.as_ptr(),
                count / 3,
                field,
                climb
            ));
            rcFilterLowHangingWalkableObstacles(context, climb, field);
            rcFilterLedgeSpans(context, height, climb, field);
            rcFilterWalkableLowHeightSpans(context, height, field);
            assert!(
                rcBuildCompactHeightfield(context, height, climb, field, compact)
                    && rcErodeWalkableArea(context, radius, compact)
            );
            assert!(rcBuildDistanceField(context, compact) && rcBuildRegions(context, compact, 0, 64, 400));
            assert!(
                rcBuildContours(context, compact, 1.3, 48, contours, 1)
                    && rcBuildPolyMesh(context, contours, 6, polygons)
            );
            let built = &*polygons;
            std::slice::from_raw_parts_mut(built.flags, built.npolys as usize).fill(1);
            let mut settings = dtNavMeshCreateParams {
                verts: built.verts,
                vertCount: built.nverts,
                polys: built.polys,
                polyFlags: built.flags,
                polyAreas: built.areas,
                polyCount: built.npolys,
                nvp: built.nvp,
                bmin: built.bmin,
                bmax: built.bmax,
                walkableHeight: size.z,
                walkableRadius: size.x / 2.0,
                walkableClimb: step,
                cs: CELL,
                ch: CELL_HEIGHT,
                buildBvTree: true,
                ..std::mem::zeroed()
            };
            let (mut data, mut length, mesh, query) = (null_mut(), 0, dtAllocNavMesh(), dtAllocNavMeshQuery());
            assert!(dtCreateNavMeshData(&mut settings, &mut data, &mut length));
            (*mesh).init1(data, length, dtTileFlags_DT_TILE_FREE_DATA as i32);
            (*query).init(mesh, 4096);
            rcFreePolyMesh(polygons);
            rcFreeContourSet(contours);
            rcFreeCompactHeightfield(compact);
            rcFreeHeightField(field);
            DeleteContext(context);
            Self {
                mesh,
                query,
                filter: dtQueryFilter::new(),
                polygons: [0; LONGEST_ROUTE],
                points: [0.0; 3 * LONGEST_ROUTE],
            }
        }
    }

    /// Finds both ends, the corridor and its corners. True if that gets all the way.
    pub fn has_route(&mut self, from: Vec3, to: Vec3) -> bool {
        let ([from, to], most) = ([from, to].map(|origin| y_up(origin - Vec3::Z * 24.0)), LONGEST_ROUTE as i32);
        let (mut ends, mut length, mut corners) = ([0; 2], 0, 0);
        unsafe {
            let query = &mut *self.query;
            for (point, end) in [from, to].iter().zip(&mut ends) {
                query.findNearestPoly(point.as_ptr(), [16.0, 32.0, 16.0].as_ptr(), &self.filter, end, null_mut());
            }
            query.findPath(
                ends[0],
                ends[1],
                from.as_ptr(),
                to.as_ptr(),
                &self.filter,
                self.polygons.as_mut_ptr(),
                &mut length,
                most,
            );
            query.findStraightPath(
                from.as_ptr(),
                to.as_ptr(),
                self.polygons.as_ptr(),
                length,
                self.points.as_mut_ptr(),
                null_mut(),
                null_mut(),
                &mut corners,
                most,
                0,
            );
        }
        self.polygons[..length as usize].last() == Some(&ends[1])
    }
}

impl Drop for Mesh {
    fn drop(&mut self) {
        unsafe {
            dtFreeNavMeshQuery(self.query);
            dtFreeNavMesh(self.mesh);
        }
    }
}
