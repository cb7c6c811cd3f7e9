//! Where a level's geometry and spawn points come from.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use fragmind_formats::SearchPath;
use fragmind_game::MovementProfile;
use fragmind_support::cache::Cache;
use fragmind_world::{Spawn, TriangleMesh};
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64_with_seed};

use crate::error::within;
use crate::host_collision::CollisionAdapter;
use crate::{Collision, Error, Result, Space, Vec3, internal};

const MAX_TRIANGLES: usize = 2_000_000;
/// A spawn point is lifted by this much at a time, in fragmind's internal units, until a player
/// there is clear of the floor.
const SPAWN_LIFT: f32 = 1.0;

#[derive(Clone)]
enum Geometry {
    Triangles(Vec<[Vec3; 3]>),
    Host {
        collision: Arc<dyn Collision>,
        corners: [Vec3; 2],
    },
    File(PathBuf),
}

/// The geometry that never moves, and the spawn points from which bots explore it.
///
/// ```
/// # use fragmind::Level;
/// let floor = [[-9.0, 0.0, -9.0], [9.0, 0.0, -9.0], [0.0, 0.0, 9.0]];
/// let level = Level::from_triangles([floor]).with_spawns([[0.0, 0.0, 0.0]]);
/// ```
///
/// Nothing is read or checked until [`Venue::build`](crate::Venue::build).
#[derive(Clone)]
pub struct Level {
    geometry: Geometry,
    spawns: Vec<Vec3>,
    cache_folder: Option<PathBuf>,
    cache_key: Option<u64>,
    cache_limit: u64,
    pub(crate) mode: internal::Mode,
    is_single_threaded: bool,
}

impl Level {
    fn new(geometry: Geometry) -> Self {
        Self {
            geometry,
            spawns: Vec::new(),
            cache_folder: None,
            cache_key: None,
            cache_limit: Cache::DEFAULT_LIMIT,
            mode: internal::Mode::Deathmatch,
            is_single_threaded: false,
        }
    }

    /// Makes a level of up to two million triangles, each of which is solid from both sides.
    pub fn from_triangles(triangles: impl IntoIterator<Item = [Vec3; 3]>) -> Self {
        Self::new(Geometry::Triangles(triangles.into_iter().collect()))
    }

    /// Makes a level of your own collision, all of which lies between two opposite corners.
    pub fn from_collision(collision: impl Collision + 'static, corners: [Vec3; 2]) -> Self {
        Self::new(Geometry::Host {
            collision: Arc::new(collision),
            corners,
        })
    }

    /// Makes a level of a glTF or OBJ mesh, or of a map of Quake, Quake III, Half-Life or Source.
    /// It comes with the file's spawn points, items and waypoints.
    pub fn from_file(path: impl AsRef<Path>) -> Self {
        Self::new(Geometry::File(path.as_ref().to_owned()))
    }

    /// Adds places where players appear. Bots know only the floor that can be reached from these,
    /// so a level needs at least one.
    #[must_use]
    pub fn with_spawns(mut self, positions: impl IntoIterator<Item = Vec3>) -> Self {
        self.spawns.extend(positions);
        self
    }

    /// Keeps the navigation in a folder, and takes it from there if nothing has changed. Changes to
    /// triangles and files are noticed; for your own [`Collision`], give another `key` whenever
    /// that has changed.
    ///
    /// Beyond 1 GiB, the navigation that was used longest ago is dropped. If it cannot be stored,
    /// [`Venue::warnings`](crate::Venue::warnings) says why.
    #[must_use]
    pub fn with_cache(self, folder: impl AsRef<Path>, key: u64) -> Self {
        Self {
            cache_folder: Some(folder.as_ref().to_owned()),
            cache_key: Some(key),
            ..self
        }
    }

    /// Sets how many bytes the folder of [`Self::with_cache`] may hold.
    #[must_use]
    pub fn with_cache_limit(self, bytes: u64) -> Self {
        Self {
            cache_limit: bytes,
            ..self
        }
    }

    /// Keeps the library from starting threads, so that your [`Collision`] is called only from
    /// within your own calls. Otherwise navigation is built on all cores, and 32 bots or more think
    /// on all cores.
    #[must_use]
    pub fn single_threaded(self) -> Self {
        Self {
            is_single_threaded: true,
            ..self
        }
    }

    /// Sets a map file up for a mode, in a game that tells [whole frames](crate::native). Other
    /// games need no mode, since [`Bots::think`](crate::Bots::think) goes by their teams and
    /// objectives.
    #[must_use]
    pub fn in_mode(self, mode: internal::Mode) -> Self {
        Self { mode, ..self }
    }

    pub(crate) fn cache(&self) -> Option<Cache> {
        self.cache_folder
            .clone()
            .map(|folder| Cache::new(folder, self.cache_limit))
    }

    /// Loads the level for players who move by `movement`.
    pub(crate) fn to_engine(
        &self,
        space: Space,
        movement: &MovementProfile,
    ) -> Result<internal::Level> {
        let mut level = match &self.geometry {
            Geometry::Triangles(triangles) => level_of_triangles(triangles, space)?,
            Geometry::Host { collision, corners } => {
                let bounds = space.checked_bounds("a corner of the level", *corners)?;
                let fingerprint = xxh3_64_with_seed(format!("{bounds:?} {space:?}").as_bytes(), 0);
                let adapter = CollisionAdapter {
                    collision: Arc::clone(collision),
                    space,
                    bounds,
                };
                internal::Level::empty(Arc::new(adapter), fingerprint)
            }
            Geometry::File(path) => {
                let map = SearchPath::default()
                    .load(&path.to_string_lossy())
                    .map_err(Error::file)?;
                map.unchecked_level(self.mode)
            }
        };
        for &position in &self.spawns {
            let feet = space.checked_vector("a spawn point", position)?;
            level.spawns.push(Spawn {
                origin: origin_clear_of_floor(&level, movement, feet),
                yaw: 0.0,
                team: None,
                in_play: true,
                actions: Vec::new(),
            });
        }
        let host_additions = format!("{:?} {:?}", self.cache_key, self.spawns);
        level.fingerprint = xxh3_64_with_seed(host_additions.as_bytes(), level.fingerprint);
        level.is_single_threaded = self.is_single_threaded;
        Ok(level)
    }
}

/// Returns the origin of a player who is placed with their feet at a point on the floor. On a slope
/// or on stairs the body has to be higher, since its uphill side would be in the ground.
pub(crate) fn origin_clear_of_floor(
    level: &internal::Level,
    movement: &MovementProfile,
    feet: internal::Vec3,
) -> internal::Vec3 {
    let collider = movement.collider(false);
    let max_lift = collider.bounds.size().z;
    let lifted_by = |lift: f32| feet + internal::Vec3::Z * (lift - collider.bounds.min.z);
    std::iter::successors(Some(SPAWN_LIFT), |lift| Some(lift + SPAWN_LIFT))
        .take_while(|&lift| lift < max_lift)
        .map(lifted_by)
        .find(|&origin| level.collision.has_room_for(origin, &collider))
        .unwrap_or(lifted_by(SPAWN_LIFT))
}

fn level_of_triangles(triangles: &[[Vec3; 3]], space: Space) -> Result<internal::Level> {
    within(
        "the number of triangles",
        triangles.len(),
        1..=MAX_TRIANGLES,
    )?;
    let mut converted = Vec::with_capacity(triangles.len());
    let mut fingerprint = Xxh3Default::new();
    for triangle in triangles {
        let [a, b, c] = triangle.map(|corner| space.checked_vector("a triangle's corner", corner));
        let corners = [a?, b?, c?];
        for corner in corners {
            fingerprint.update(corner.to_array().map(f32::to_le_bytes).as_flattened());
        }
        converted.push(corners);
    }
    Ok(internal::Level::empty(
        Arc::new(TriangleMesh::new(converted)),
        fingerprint.digest(),
    ))
}
