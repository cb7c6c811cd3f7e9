//! The peer for navigation: Recast and Detour with their usual settings, at a cell size that keeps
//! a level's doorways open.

#![expect(
    unsafe_code,
    reason = "the crate is a raw binding; each pointer comes from its own allocator and is freed once"
)]

use std::ptr::null_mut;

use fragmind_game::Game;
use fragmind_world::{Aabb, Contents, Level, Vec3, open_surfaces};
use recastnavigation_sys::*;

const CELL_SIZE: f32 = 8.0;
const CELL_HEIGHT: f32 = 4.0;
const MAX_SLOPE_DEGREES: f32 = 45.6;
const BORDER_CELLS: i32 = 0;
const MIN_REGION_CELLS: i32 = 64;
const MERGE_REGION_CELLS: i32 = 400;
const MAX_CONTOUR_ERROR_CELLS: f32 = 1.3;
const MAX_EDGE_CELLS: i32 = 48;
/// This is Recast's `RC_CONTOUR_TESS_WALL_EDGES`.
const TESSELLATE_WALL_EDGES: i32 = 1;
const MAX_POLYGON_VERTICES: i32 = 6;
/// Detour's default filter passes only the polygons that have some flag.
const WALKABLE_FLAG: u16 = 1;

const MAX_SEARCH_NODES: i32 = 4096;
const MAX_ROUTE_POLYGONS: usize = 512;
const NEAREST_POLYGON_HALF_EXTENTS: RecastPoint = [16.0, 32.0, 16.0];
const NO_STRAIGHT_PATH_OPTIONS: i32 = 0;
/// A player's origin is this far above the floor, on which the mesh lies.
const ORIGIN_HEIGHT: f32 = 24.0;

/// A point in Recast's coordinates, where y is up.
type RecastPoint = [f32; 3];

fn to_recast(point: Vec3) -> RecastPoint {
    [point.x, point.z, -point.y]
}

/// The player's measures, in map units.
struct Agent {
    height: f32,
    radius: f32,
    climb: f32,
}

impl Agent {
    fn of(game: &Game) -> Self {
        let size = game.movement.standing.size();
        Self {
            height: size.z,
            radius: size.x / 2.0,
            climb: game.movement.step_height,
        }
    }

    fn height_cells(&self) -> i32 {
        (self.height / CELL_HEIGHT) as i32
    }

    fn radius_cells(&self) -> i32 {
        (self.radius / CELL_SIZE).ceil() as i32
    }

    fn climb_cells(&self) -> i32 {
        (self.climb / CELL_HEIGHT).ceil() as i32
    }
}

/// A Detour navigation mesh, with a query object and buffers for its results.
pub struct DetourMesh {
    mesh: *mut dtNavMesh,
    query: *mut dtNavMeshQuery,
    filter: dtQueryFilter,
    corridor: [dtPolyRef; MAX_ROUTE_POLYGONS],
    corners: [RecastPoint; MAX_ROUTE_POLYGONS],
}

impl DetourMesh {
    pub fn build(level: &Level, game: &Game) -> Self {
        let vertices = solid_triangle_vertices(level);
        let agent = Agent::of(game);
        let mut build = RecastBuild::new();
        build.rasterise(&vertices, &agent);
        build.find_walkable_regions(&agent);
        build.build_polygons();
        build.create_detour_mesh(&agent)
    }

    /// Finds both ends, the corridor of polygons and its corners. Tells whether the route gets all
    /// the way.
    pub fn has_route(&mut self, from: Vec3, to: Vec3) -> bool {
        let start = to_recast(from - Vec3::Z * ORIGIN_HEIGHT);
        let end = to_recast(to - Vec3::Z * ORIGIN_HEIGHT);
        let start_polygon = self.nearest_polygon(start);
        let end_polygon = self.nearest_polygon(end);

        let capacity = MAX_ROUTE_POLYGONS as i32;
        let mut corridor_length = 0;
        let mut corner_count = 0;
        // SAFETY: the query lives as long as `self`, and both buffers have room for `capacity`
        // entries.
        unsafe {
            (*self.query).findPath(
                start_polygon,
                end_polygon,
                start.as_ptr(),
                end.as_ptr(),
                &self.filter,
                self.corridor.as_mut_ptr(),
                &mut corridor_length,
                capacity,
            );
            (*self.query).findStraightPath(
                start.as_ptr(),
                end.as_ptr(),
                self.corridor.as_ptr(),
                corridor_length,
                self.corners.as_flattened_mut().as_mut_ptr(),
                null_mut(),
                null_mut(),
                &mut corner_count,
                capacity,
                NO_STRAIGHT_PATH_OPTIONS,
            );
        }
        self.corridor[..corridor_length as usize].last() == Some(&end_polygon)
    }

    fn nearest_polygon(&mut self, point: RecastPoint) -> dtPolyRef {
        let half_extents = NEAREST_POLYGON_HALF_EXTENTS;
        let mut polygon = 0;
        // SAFETY: the query lives as long as `self`, and the nearest point is an optional output.
        unsafe {
            (*self.query).findNearestPoly(
                point.as_ptr(),
                half_extents.as_ptr(),
                &self.filter,
                &mut polygon,
                null_mut(),
            );
        }
        polygon
    }
}

impl Drop for DetourMesh {
    fn drop(&mut self) {
        // SAFETY: Detour allocated both, and nothing else frees them.
        unsafe {
            dtFreeNavMeshQuery(self.query);
            dtFreeNavMesh(self.mesh);
        }
    }
}

/// Returns three vertices for each triangle of the surfaces that stop a player.
fn solid_triangle_vertices(level: &Level) -> Vec<RecastPoint> {
    let surfaces = open_surfaces(&*level.collision, level.spawns[0].origin);
    surfaces
        .iter()
        .filter(|polygon| polygon.contents.intersects(Contents::STOPS_PLAYERS))
        .flat_map(|polygon| polygon.triangles())
        .flatten()
        .map(to_recast)
        .collect()
}

/// The intermediate results of Recast's stages, which must be run in the order of the methods
/// below. Every pointer is valid until this is dropped.
struct RecastBuild {
    context: *mut rcContext,
    heightfield: *mut rcHeightfield,
    compact_heightfield: *mut rcCompactHeightfield,
    contours: *mut rcContourSet,
    polygons: *mut rcPolyMesh,
}

impl RecastBuild {
    fn new() -> Self {
        // SAFETY: these calls only allocate.
        unsafe {
            Self {
                context: CreateContext(false),
                heightfield: rcAllocHeightfield(),
                compact_heightfield: rcAllocCompactHeightfield(),
                contours: rcAllocContourSet(),
                polygons: rcAllocPolyMesh(),
            }
        }
    }

    fn rasterise(&mut self, vertices: &[RecastPoint], agent: &Agent) {
        let bounds = Aabb::around(vertices.iter().copied().map(Vec3::from));
        let cell_counts = (bounds.size() / CELL_SIZE).as_ivec3() + 1;
        let vertex_count = vertices.len() as i32;
        let triangle_count = vertex_count / 3;
        let coordinates = vertices.as_flattened();
        let indices: Vec<i32> = (0..vertex_count).collect();
        let mut triangle_areas = vec![0; triangle_count as usize];
        // SAFETY: each buffer is as long as the count that is passed with it.
        unsafe {
            let is_created = rcCreateHeightfield(
                self.context,
                self.heightfield,
                cell_counts.x,
                cell_counts.z,
                bounds.min.as_ref().as_ptr(),
                bounds.max.as_ref().as_ptr(),
                CELL_SIZE,
                CELL_HEIGHT,
            );
            assert!(is_created);
            rcMarkWalkableTriangles(
                self.context,
                MAX_SLOPE_DEGREES,
                coordinates.as_ptr(),
                vertex_count,
                indices.as_ptr(),
                triangle_count,
                triangle_areas.as_mut_ptr(),
            );
            let is_rasterised = rcRasterizeTriangles(
                self.context,
                coordinates.as_ptr(),
                vertex_count,
                indices.as_ptr(),
                triangle_areas.as_ptr(),
                triangle_count,
                self.heightfield,
                agent.climb_cells(),
            );
            assert!(is_rasterised);
        }
    }

    fn find_walkable_regions(&mut self, agent: &Agent) {
        let height = agent.height_cells();
        let climb = agent.climb_cells();
        let compact = self.compact_heightfield;
        // SAFETY: the heightfield has been rasterised, and each call checks the one before it.
        unsafe {
            rcFilterLowHangingWalkableObstacles(self.context, climb, self.heightfield);
            rcFilterLedgeSpans(self.context, height, climb, self.heightfield);
            rcFilterWalkableLowHeightSpans(self.context, height, self.heightfield);
            assert!(rcBuildCompactHeightfield(
                self.context,
                height,
                climb,
                self.heightfield,
                compact
            ));
            assert!(rcErodeWalkableArea(
                self.context,
                agent.radius_cells(),
                compact
            ));
            assert!(rcBuildDistanceField(self.context, compact));
            assert!(rcBuildRegions(
                self.context,
                compact,
                BORDER_CELLS,
                MIN_REGION_CELLS,
                MERGE_REGION_CELLS
            ));
        }
    }

    fn build_polygons(&mut self) {
        // SAFETY: the regions have been built, and a polygon mesh has one flag for each polygon.
        unsafe {
            let has_contours = rcBuildContours(
                self.context,
                self.compact_heightfield,
                MAX_CONTOUR_ERROR_CELLS,
                MAX_EDGE_CELLS,
                self.contours,
                TESSELLATE_WALL_EDGES,
            );
            assert!(has_contours);
            assert!(rcBuildPolyMesh(
                self.context,
                self.contours,
                MAX_POLYGON_VERTICES,
                self.polygons
            ));
            let polygons = &*self.polygons;
            std::slice::from_raw_parts_mut(polygons.flags, polygons.npolys as usize)
                .fill(WALKABLE_FLAG);
        }
    }

    fn create_detour_mesh(&self, agent: &Agent) -> DetourMesh {
        // SAFETY: the polygons have been built. The parameters that are left zero are optional, and
        // the mesh takes ownership of the data.
        unsafe {
            let polygons = &*self.polygons;
            let mut parameters = dtNavMeshCreateParams {
                verts: polygons.verts,
                vertCount: polygons.nverts,
                polys: polygons.polys,
                polyFlags: polygons.flags,
                polyAreas: polygons.areas,
                polyCount: polygons.npolys,
                nvp: polygons.nvp,
                bmin: polygons.bmin,
                bmax: polygons.bmax,
                walkableHeight: agent.height,
                walkableRadius: agent.radius,
                walkableClimb: agent.climb,
                cs: CELL_SIZE,
                ch: CELL_HEIGHT,
                buildBvTree: true,
                ..std::mem::zeroed()
            };
            let mut data = null_mut();
            let mut data_size = 0;
            assert!(dtCreateNavMeshData(
                &mut parameters,
                &mut data,
                &mut data_size
            ));

            let mesh = dtAllocNavMesh();
            (*mesh).init1(data, data_size, dtTileFlags_DT_TILE_FREE_DATA as i32);
            let query = dtAllocNavMeshQuery();
            (*query).init(mesh, MAX_SEARCH_NODES);
            DetourMesh {
                mesh,
                query,
                filter: dtQueryFilter::new(),
                corridor: [0; MAX_ROUTE_POLYGONS],
                corners: [RecastPoint::default(); MAX_ROUTE_POLYGONS],
            }
        }
    }
}

impl Drop for RecastBuild {
    fn drop(&mut self) {
        // SAFETY: `new` allocated each of these, and nothing else frees them.
        unsafe {
            rcFreePolyMesh(self.polygons);
            rcFreeContourSet(self.contours);
            rcFreeCompactHeightfield(self.compact_heightfield);
            rcFreeHeightField(self.heightfield);
            DeleteContext(self.context);
        }
    }
}
