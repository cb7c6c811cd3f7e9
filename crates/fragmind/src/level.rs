//! Where a level's geometry and spawn points come from.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use fragmind_formats::{Map, SearchPath};
use fragmind_game::MovementProfile;
use fragmind_support::cache::Cache;
use fragmind_world::{Spawn, TriangleMesh};
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64_with_seed};

use crate::geometry::convert_triangles;
use crate::host_collision::CollisionAdapter;
use crate::{Collision, Error, Result, Space, Vec3, internal};

/// A spawn point is lifted by this much at a time, in fragmind's internal units, until a player
/// there is clear of the floor.
const SPAWN_LIFT: f32 = 1.0;

#[derive(Clone)]
enum Source {
    Triangles(Arc<Vec<[Vec3; 3]>>),
    Host {
        collision: Arc<dyn Collision>,
        corners: [Vec3; 2],
    },
    File(PathBuf),
    Bytes {
        name: String,
        bytes: Arc<[u8]>,
    },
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
    source: Source,
    spawns: Vec<Vec3>,
    floor_seeds: Vec<Vec3>,
    pub(crate) baked: Option<Arc<[u8]>>,
    cache_folder: Option<PathBuf>,
    key: u64,
    cache_limit: u64,
    pub(crate) mode: internal::Mode,
    is_single_threaded: bool,
}

impl Level {
    fn new(source: Source) -> Self {
        Self {
            source,
            spawns: Vec::new(),
            floor_seeds: Vec::new(),
            baked: None,
            cache_folder: None,
            key: 0,
            cache_limit: Cache::DEFAULT_LIMIT,
            mode: internal::Mode::Deathmatch,
            is_single_threaded: false,
        }
    }

    /// Makes a level of up to two million triangles, each of which is solid from both sides.
    pub fn from_triangles(triangles: impl IntoIterator<Item = [Vec3; 3]>) -> Self {
        Self::new(Source::Triangles(Arc::new(triangles.into_iter().collect())))
    }

    /// Makes a level of your own collision, all of which lies between two opposite corners.
    pub fn from_collision(collision: impl Collision + 'static, corners: [Vec3; 2]) -> Self {
        Self::new(Source::Host {
            collision: Arc::new(collision),
            corners,
        })
    }

    /// Makes a level of a glTF or OBJ mesh, or of a map of Quake, Quake III, Half-Life or Source.
    /// It comes with the file's spawn points, items and waypoints.
    pub fn from_file(path: impl AsRef<Path>) -> Self {
        Self::new(Source::File(path.as_ref().to_owned()))
    }

    /// Does the same as [`Self::from_file`] for a file's contents, as an asset system has them.
    /// Errors call it `name`. Nothing is read from disk, so a mesh must be whole in itself, as a
    /// `.glb` is.
    pub fn from_bytes(name: &str, bytes: impl Into<Arc<[u8]>>) -> Self {
        Self::new(Source::Bytes {
            name: name.to_owned(),
            bytes: bytes.into(),
        })
    }

    /// Adds places where players appear. Bots know only the floor that can be reached from these,
    /// so a level needs at least one.
    #[must_use]
    pub fn with_spawns(mut self, positions: impl IntoIterator<Item = Vec3>) -> Self {
        self.spawns.extend(positions);
        self
    }

    /// Explores the floor around these places too. Name the far ends of your [links](crate::Link)
    /// here, so that the floor beyond them is built and baked with the rest.
    #[must_use]
    pub fn with_floor_at(mut self, positions: impl IntoIterator<Item = Vec3>) -> Self {
        self.floor_seeds.extend(positions);
        self
    }

    /// Takes the navigation from what [`Venue::bake`](crate::Venue::bake) or `fragmind nav --out`
    /// has made, in place of building it.
    ///
    /// [`Venue::build`](crate::Venue::build) refuses bytes that are damaged, or are for another
    /// level or other movement. Those from another version of fragmind are built again, with a
    /// [warning](crate::Venue::warnings). It cannot tell that your own [`Collision`] has changed,
    /// unless you give another [key](Self::with_key).
    #[must_use]
    pub fn with_baked(self, bytes: impl Into<Arc<[u8]>>) -> Self {
        Self {
            baked: Some(bytes.into()),
            ..self
        }
    }

    /// Tells versions of your own [`Collision`] apart, so that navigation which was baked or cached
    /// for one is not taken for another. The default is 0.
    #[must_use]
    pub fn with_key(self, key: u64) -> Self {
        Self { key, ..self }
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
            key,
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
        let mut level = match &self.source {
            Source::Triangles(triangles) => level_of_triangles(triangles, space)?,
            Source::Host { collision, corners } => {
                let bounds = space.checked_bounds("a corner of the level", *corners)?;
                let fingerprint = xxh3_64_with_seed(format!("{bounds:?} {space:?}").as_bytes(), 0);
                let adapter = CollisionAdapter {
                    collision: Arc::clone(collision),
                    space,
                    bounds,
                };
                internal::Level::empty(Arc::new(adapter), fingerprint)
            }
            Source::File(path) => {
                let map = SearchPath::default()
                    .load(&path.to_string_lossy())
                    .map_err(Error::file)?;
                map.unchecked_level(self.mode)
            }
            Source::Bytes { name, bytes } => {
                let map = Map::parse(name, bytes).map_err(Error::file)?;
                map.unchecked_level(self.mode)
            }
        };
        for &position in &self.spawns {
            let feet = space.checked_vector("a spawn point", position)?;
            let origin = origin_clear_of_floor(&level, movement, feet);
            level.spawns.push(Spawn {
                map_origin: origin,
                origin,
                yaw: 0.0,
                team: None,
                in_play: true,
                actions: Vec::new(),
            });
        }
        for &position in &self.floor_seeds {
            let feet = space.checked_vector("a place on the floor", position)?;
            level
                .floor_seeds
                .push(origin_clear_of_floor(&level, movement, feet));
        }
        // A file by itself keeps its fingerprint, which `fragmind nav --out` bakes for.
        if self.key != 0 || !self.spawns.is_empty() || !self.floor_seeds.is_empty() {
            let additions = format!("{} {:?} {:?}", self.key, self.spawns, self.floor_seeds);
            level.fingerprint = xxh3_64_with_seed(additions.as_bytes(), level.fingerprint);
        }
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
    let converted = convert_triangles(space, triangles)?;
    let mut fingerprint = Xxh3Default::new();
    for corners in &converted {
        let bytes = corners.map(|corner| corner.to_array().map(f32::to_le_bytes));
        fingerprint.update(bytes.as_flattened().as_flattened());
    }
    Ok(internal::Level::empty(
        Arc::new(TriangleMesh::new(converted)),
        fingerprint.digest(),
    ))
}
