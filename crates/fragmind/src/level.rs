//! A level, and the navigation that is built for it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use fragmind_formats::SearchPath;
use fragmind_nav::Cache;
use fragmind_world::{Aabb, Brush, Brushes, Contents, Spawn, Sweep};
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64_with_seed};

use crate::collision::Hosted;
use crate::error::within;
use crate::{Collision, Error, Game, Result, Space, Vec3, native};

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
    cache: Option<(PathBuf, u64)>,
    is_single_threaded: bool,
}

impl Level {
    fn of(shape: Shape) -> Self {
        Self { shape, spawns: Vec::new(), cache: None, is_single_threaded: false }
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
    #[must_use]
    pub fn with_cache(self, folder: impl AsRef<Path>, key: u64) -> Self {
        Self { cache: Some((folder.as_ref().to_owned(), key)), ..self }
    }

    /// No thread is started, and your [`Collision`] is called only from within your own calls. Otherwise navigation is
    /// built on all cores, and from 32 bots on they think on all cores.
    #[must_use]
    pub fn single_threaded(self) -> Self {
        Self { is_single_threaded: true, ..self }
    }

    fn convert(&self, space: Space, feet: f32) -> Result<native::Level> {
        let mut level = match &self.shape {
            Shape::Triangles(triangles) => of_triangles(triangles, space)?,
            Shape::Hosted(collision, corners) => {
                let bounds = space.bounds("a corner of the level", *corners)?;
                let hosted = Hosted { collision: Arc::clone(collision), space, bounds };
                native::Level::bare(Arc::new(hosted), xxh3_64_with_seed(format!("{bounds:?} {space:?}").as_bytes(), 0))
            }
            Shape::File(path) => {
                let map = SearchPath::default().load(&path.to_string_lossy());
                map.map_err(|error| Error::File(error.to_string()))?.unchecked_level(native::Mode::Deathmatch)
            }
        };
        for &position in &self.spawns {
            let origin = space.checked("a spawn point", position)? + native::Vec3::Z * (1.0 - feet);
            level.spawns.push(Spawn { origin, yaw: 0.0, team: None, in_play: true, actions: Vec::new() });
        }
        let key = self.cache.as_ref().map(|(_, key)| key);
        level.fingerprint = xxh3_64_with_seed(format!("{key:?} {:?}", self.spawns).as_bytes(), level.fingerprint);
        Ok(native::Level { is_single_threaded: self.is_single_threaded, ..level })
    }
}

fn of_triangles(triangles: &[[Vec3; 3]], space: Space) -> Result<native::Level> {
    within("the number of triangles", triangles.len(), 1..=MOST_TRIANGLES)?;
    let (mut brushes, mut hash) = (Vec::new(), Xxh3Default::new());
    for triangle in triangles {
        let [a, b, c] = triangle.map(|corner| space.checked("a triangle's corner", corner));
        let corners = [a?, b?, c?];
        hash.update(corners.map(|corner| corner.to_array().map(f32::to_le_bytes)).as_flattened().as_flattened());
        brushes.extend(Brush::sheet(&corners, Contents::SOLID));
    }
    Ok(native::Level::bare(Arc::new(Brushes::new(&brushes)), hash.digest()))
}

/// A level and a game, with the ways around that have been found and proven for them. It is cheap to clone.
#[derive(Clone)]
pub struct Venue {
    pub(crate) space: Space,
    pub(crate) built: Arc<native::Venue>,
}

impl Venue {
    /// This takes from a tenth of a second to a few, so call it while loading. Any thread will do.
    pub fn build(game: &Game, level: &Level) -> Result<Self> {
        let (space, cache) = (game.space, level.cache.as_ref().map(|(folder, _)| Cache::new(folder.clone())));
        let level = level.convert(space, game.rules.movement.standing.min.z)?;
        let rules = game.rules.clone().on(&level);
        let problem = |text: &str| Err(Error::Invalid(text.to_owned()));
        if rules.weapons.is_empty() {
            return problem("the game has no weapon; add one");
        } else if level.spawns.is_empty() {
            return problem("the level has no spawn point; add one");
        } else if level.collision.bounds().is_empty() {
            return problem("the level has nothing to stand on");
        }
        level.check_extent().map_err(Error::Invalid)?;
        let build = || {
            let nav = native::Nav::build(&level, &rules, &|_| {}).map_err(|error| Error::Invalid(error.to_string()))?;
            // Without a cache the next build only takes as long as this one.
            let _ = cache.as_ref().map(|cache| cache.store(&level, &rules, &nav));
            Ok(nav)
        };
        let nav = cache.as_ref().and_then(|cache| cache.load(&level, &rules)).map_or_else(build, Ok)?;
        if nav.areas().is_empty() {
            return problem(
                "no spawn point has floor under it and room for a player; are the units and the up axis right?",
            );
        }
        Ok(Self { space, built: Arc::new(native::Venue::new(level, rules, native::Mode::Deathmatch, nav)) })
    }

    /// The level's spawn points, each on the floor below it.
    pub fn spawns(&self) -> impl Iterator<Item = Vec3> {
        let (level, hull) = (&self.built.level, &self.built.game.movement.standing);
        let usable = level
            .spawns
            .iter()
            .enumerate()
            .filter(|&(id, spawn)| spawn.in_play && self.built.nav.spawn_area(id).is_some());
        let landing = |origin: native::Vec3| -> Sweep {
            level.collision.sweep(origin, origin - native::Vec3::Z * 4096.0, hull, Contents::STOPS_PLAYERS)
        };
        usable.map(move |(_, spawn)| self.feet(landing(spawn.origin).end))
    }

    /// The engine's origin of a player whose feet are at `position`.
    pub(crate) fn origin(&self, name: &str, position: Vec3) -> Result<native::Vec3> {
        Ok(self.space.checked(name, position)? - native::Vec3::Z * self.hull().min.z)
    }

    pub(crate) fn feet(&self, origin: native::Vec3) -> Vec3 {
        self.space.outward(origin + native::Vec3::Z * self.hull().min.z)
    }

    fn hull(&self) -> &Aabb {
        &self.built.game.movement.standing
    }
}
