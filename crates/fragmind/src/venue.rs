//! A level and a game, made ready for bots.

use std::sync::Arc;

use fragmind_support::cache::Cache;
use fragmind_world::{Aabb, Contents, Sweep};

use crate::engine::{self, Machinery};
use crate::{Error, Game, Level, Result, Space, Vec3};

/// A level and a game, with the ways around that have been found and proven for them. It is cheap to clone.
#[derive(Clone)]
pub struct Venue {
    pub(crate) space: Space,
    pub(crate) built: Arc<engine::Venue>,
    warnings: Arc<[String]>,
}

impl Venue {
    /// This takes from a tenth of a second to a few, so call it while loading. Any thread will do.
    pub fn build(game: &Game, level: &Level) -> Result<Self> {
        let space = game.space;
        let cache = level.cache.as_ref().map(|(folder, _)| Cache::new(folder.clone(), level.cache_limit));
        let mode = level.mode;
        game.rules.check_mode(mode).map_err(|error| Error::Invalid(error.to_string()))?;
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
        let mut warnings = Vec::new();
        let nav = match cache.as_ref().and_then(|cache| engine::Nav::load(cache, &level, &rules)) {
            Some(nav) => nav,
            None => {
                let nav =
                    engine::Nav::build(&level, &rules, &|_| {}).map_err(|error| Error::Invalid(error.to_string()))?;
                if let Some(Err(error)) = cache.map(|cache| nav.store(&cache, &level, &rules)) {
                    let warning = format!("navigation could not be cached ({error}), so it will be built again");
                    tracing::warn!("{warning}");
                    warnings.push(warning);
                }
                nav
            }
        };
        if nav.areas().is_empty() {
            return problem(
                "no spawn point has floor under it and room for a player; are the units and the up axis right?",
            );
        }
        Ok(Self { space, built: Arc::new(engine::Venue::new(level, rules, mode, nav)), warnings: warnings.into() })
    }

    /// Returns what went wrong in [`Self::build`] without stopping it, such as a cache that could not be written. Each is a
    /// sentence to show, and has also been logged through `tracing`.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The level's spawn points, each on the floor below it.
    pub fn spawns(&self) -> impl Iterator<Item = Vec3> {
        let (level, hull) = (&self.built.level, &self.built.game.movement.standing);
        let usable = level.spawns.iter().enumerate().filter(|&(id, spawn)| spawn.in_play && self.spawn(id).is_some());
        let landing = |origin: engine::Vec3| -> Sweep {
            level.collision.sweep(origin, origin - engine::Vec3::Z * 4096.0, hull, Contents::STOPS_PLAYERS)
        };
        usable.map(move |(_, spawn)| self.feet(landing(spawn.origin).end))
    }

    /// How far a player can walk straight from one place towards another without meeting a wall, a drop or a hazard.
    pub fn walk_towards(&self, from: Vec3, to: Vec3) -> Result<Vec3> {
        Ok(self.feet(self.built.nav.walk_towards(self.origin("from", from)?, self.origin("to", to)?)))
    }

    /// The engine's origin of a player whose feet are at `position`.
    pub(crate) fn origin(&self, name: &str, position: Vec3) -> Result<engine::Vec3> {
        Ok(self.space.checked(name, position)? - engine::Vec3::Z * self.hull().min.z)
    }

    pub(crate) fn feet(&self, origin: engine::Vec3) -> Vec3 {
        self.space.outward(origin + engine::Vec3::Z * self.hull().min.z)
    }

    fn hull(&self) -> &Aabb {
        &self.built.game.movement.standing
    }
}

/// What the numbers in a [`Frame`](crate::native::Frame) stand for, and the level's movers. See [`native`](crate::native).
impl Venue {
    /// The origin of the level's spawn point with this number, if a player there has room, and floor to land on.
    pub fn spawn(&self, spawn: usize) -> Option<engine::Vec3> {
        let origin = self.built.level.spawns.get(spawn)?.origin;
        self.built.nav.spawn_area(spawn).map(|_| origin)
    }

    /// The origin of each of the level's pickups, with its item's number if it is in play.
    pub fn pickups(&self) -> impl Iterator<Item = (engine::Vec3, Option<usize>)> {
        self.built.level.pickups.iter().enumerate().map(|(id, pickup)| (pickup.origin, self.built.item_id(id)))
    }

    /// The name and origin of each place at which something belongs that a mode or a script is about.
    pub fn sites(&self) -> impl Iterator<Item = (&str, engine::Vec3)> {
        self.built.level.sites.iter().map(|site| (site.name.as_str(), site.origin))
    }

    /// Returns the origin of a player on the floor at `place`, if that floor is harmless and players can get there and
    /// back from the spawn points. Use it to choose where objectives go.
    pub fn safe_floor_near(&self, place: engine::Vec3) -> Option<engine::Vec3> {
        let nav = &self.built.nav;
        let start = (0..self.built.level.spawns.len()).find_map(|spawn| nav.spawn_area(spawn))?;
        let area = nav.area_near(place)?;
        let is_safe = nav.area(area).is_reachable && nav.area(area).is_plain() && !nav.is_dead_end(start, area);
        if is_safe { nav.floor_near(place) } else { None }
    }

    /// The level's doors, lifts and triggers at rest, with the clock at `time`.
    pub fn machinery(&self, time: f64) -> Machinery {
        Machinery::new(&self.built.level, time)
    }

    /// For each mover in order, the number of its model in the map, and the place that [`Self::place_mover`] would be told.
    pub fn movers(&self, machinery: &Machinery) -> impl Iterator<Item = (usize, engine::Vec3)> {
        self.built.level.movers.iter().zip(machinery.poses()).map(|(mover, pose)| (mover.model, pose.position))
    }

    /// Lets them run on as they would in the map's own game.
    pub fn run_movers(&self, machinery: &mut Machinery, seconds: f32) {
        machinery.advance(&self.built.level, &self.built.game.movement, seconds, &mut [], |_| {});
    }

    /// Sends a door, lift or button on its way, as [`Effect::Move`](crate::native::Effect::Move) asks. A number that is no
    /// mover's is ignored.
    pub fn set_off(&self, machinery: &mut Machinery, mover: u16, activator: Option<engine::Slot>) {
        if usize::from(mover) < self.built.level.movers.len() {
            machinery.set_off(&self.built.level, mover, activator);
        }
    }

    /// Tells where the map's model with this number is, and at what velocity it has been moving for how many seconds.
    /// One that is no mover is ignored.
    pub fn place_mover(
        &self,
        machinery: &mut Machinery,
        model: usize,
        [position, velocity]: [engine::Vec3; 2],
        seconds: f32,
    ) {
        if let Some(id) = self.built.level.mover_of_model(model) {
            machinery.observe(&self.built.level, id, position, velocity, seconds);
        }
    }
}

/// For fragmind's own tools, which have loaded the level already.
#[doc(hidden)]
impl From<&Arc<engine::Venue>> for Venue {
    fn from(built: &Arc<engine::Venue>) -> Self {
        Self { space: Space::QUAKE, built: Arc::clone(built), warnings: Arc::default() }
    }
}
