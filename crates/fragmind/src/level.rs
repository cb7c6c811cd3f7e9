//! Where a level comes from.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use fragmind_formats::SearchPath;
use fragmind_support::cache::Cache;
use fragmind_world::{Brush, Brushes, Contents, Spawn};
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64_with_seed};

use crate::collision::Hosted;
use crate::error::within;
use crate::{Collision, Error, Result, Space, Vec3, engine};

const MOST_TRIANGLES: usize = 2_000_000;

#[derive(Clone)]
enum Shape {
    Triangles(Vec<[Vec3; 3]>),
    Hosted(Arc<dyn Collision>, [Vec3; 2]),
    File(PathBuf),
}

/// Whatever never moves, and the places from which bots explore it.
#[derive(Clone)]
pub struct Level {
    shape: Shape,
    spawns: Vec<Vec3>,
    pub(crate) cache: Option<(PathBuf, u64)>,
    pub(crate) cache_limit: u64,
    pub(crate) mode: engine::Mode,
    is_single_threaded: bool,
}

impl Level {
    fn of(shape: Shape) -> Self {
        Self {
            shape,
            spawns: Vec::new(),
            cache: None,
            cache_limit: Cache::DEFAULT_LIMIT,
            mode: engine::Mode::Deathmatch,
            is_single_threaded: false,
        }
    }

    /// Each is solid from both sides.
    pub fn from_triangles(triangles: impl IntoIterator<Item = [Vec3; 3]>) -> Self {
        Self::of(Shape::Triangles(triangles.into_iter().collect()))
    }

    /// Your own collision, all of which lies between two corners.
    pub fn from_collision(collision: impl Collision + 'static, corners: [Vec3; 2]) -> Self {
        Self::of(Shape::Hosted(Arc::new(collision), corners))
    }

    /// A glTF or OBJ mesh, or a map of Quake, Quake III, Half-Life or Source, with its spawn points, items and waypoints.
    pub fn from_file(path: impl AsRef<Path>) -> Self {
        Self::of(Shape::File(path.as_ref().to_owned()))
    }

    /// Adds places where players appear. Bots know the floor that can be reached from these, so a level needs one at least.
    #[must_use]
    pub fn with_spawns(mut self, positions: impl IntoIterator<Item = Vec3>) -> Self {
        self.spawns.extend(positions);
        self
    }

    /// Keeps the navigation in a folder, and takes it from there if nothing has changed. Changes to triangles and files are
    /// noticed; for your own [`Collision`], give another `key` whenever that has changed.
    ///
    /// Beyond 1 GiB, the navigation that was used longest ago is dropped. If it cannot be stored, [`Venue::warnings`] says why.
    ///
    /// [`Venue::warnings`]: crate::Venue::warnings
    #[must_use]
    pub fn with_cache(self, folder: impl AsRef<Path>, key: u64) -> Self {
        Self { cache: Some((folder.as_ref().to_owned(), key)), ..self }
    }

    /// Sets how many bytes the folder of [`Self::with_cache`] may hold.
    #[must_use]
    pub fn with_cache_limit(self, bytes: u64) -> Self {
        Self { cache_limit: bytes, ..self }
    }

    /// No thread is started, and your [`Collision`] is called only from within your own calls. Otherwise navigation is
    /// built on all cores, and from 32 bots on they think on all cores.
    #[must_use]
    pub fn single_threaded(self) -> Self {
        Self { is_single_threaded: true, ..self }
    }

    /// For a game that tells [whole frames](crate::native), and plays a map file for more than frags. [`Bots::think`](crate::Bots::think)
    /// goes by the teams and objectives that it is given.
    #[must_use]
    pub fn in_mode(self, mode: engine::Mode) -> Self {
        Self { mode, ..self }
    }

    pub(crate) fn convert(&self, space: Space, feet: f32) -> Result<engine::Level> {
        let mut level = match &self.shape {
            Shape::Triangles(triangles) => of_triangles(triangles, space)?,
            Shape::Hosted(collision, corners) => {
                let bounds = space.bounds("a corner of the level", *corners)?;
                let hosted = Hosted { collision: Arc::clone(collision), space, bounds };
                engine::Level::bare(Arc::new(hosted), xxh3_64_with_seed(format!("{bounds:?} {space:?}").as_bytes(), 0))
            }
            Shape::File(path) => {
                let map = SearchPath::default().load(&path.to_string_lossy());
                map.map_err(|error| Error::File(error.to_string()))?.unchecked_level(self.mode)
            }
        };
        for &position in &self.spawns {
            let origin = space.checked("a spawn point", position)? + engine::Vec3::Z * (1.0 - feet);
            level.spawns.push(Spawn { origin, yaw: 0.0, team: None, in_play: true, actions: Vec::new() });
        }
        let key = self.cache.as_ref().map(|(_, key)| key);
        level.fingerprint = xxh3_64_with_seed(format!("{key:?} {:?}", self.spawns).as_bytes(), level.fingerprint);
        Ok(engine::Level { is_single_threaded: self.is_single_threaded, ..level })
    }
}

fn of_triangles(triangles: &[[Vec3; 3]], space: Space) -> Result<engine::Level> {
    within("the number of triangles", triangles.len(), 1..=MOST_TRIANGLES)?;
    let (mut brushes, mut hash) = (Vec::new(), Xxh3Default::new());
    for triangle in triangles {
        let [a, b, c] = triangle.map(|corner| space.checked("a triangle's corner", corner));
        let corners = [a?, b?, c?];
        hash.update(corners.map(|corner| corner.to_array().map(f32::to_le_bytes)).as_flattened().as_flattened());
        brushes.extend(Brush::sheet(&corners, Contents::SOLID));
    }
    Ok(engine::Level::bare(Arc::new(Brushes::new(&brushes)), hash.digest()))
}
