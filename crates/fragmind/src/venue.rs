//! A level and a game, made ready for bots.

use std::sync::{Arc, OnceLock};

use fragmind_nav::BakedNavError;
use fragmind_support::cache::Cache;
use fragmind_world::Contents;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::internal::{self, Machinery};
use crate::{Error, Game, Level, Result, Space, Vec3};

/// A spawn point's floor is looked for this far below it, in fragmind's internal units.
const MAX_SPAWN_DROP: f32 = 4096.0;

/// A level and a game, with the navigation that has been built for them. It is cheap to clone, and
/// any number of [`Bots`](crate::Bots) can share one.
#[derive(Clone)]
pub struct Venue {
    pub(crate) space: Space,
    pub(crate) built: Arc<internal::Venue>,
    warnings: Arc<[String]>,
    fingerprint: Arc<OnceLock<u64>>,
}

impl Venue {
    /// Builds the navigation. This takes from a tenth of a second to a few seconds, so call it
    /// while loading. Any thread will do.
    ///
    /// ```
    /// # use fragmind::{Game, Level, Space, Venue};
    /// let game = Game::load("openarena", Space::QUAKE)?;
    /// let venue = Venue::build(&game, &Level::from_file("cistern"))?;
    /// assert!(venue.spawns().count() > 1);
    /// # Ok::<(), fragmind::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::File`] if the level's file cannot be read, or its baked navigation does not fit it.
    /// [`Error::Invalid`] if the game has no weapon, or the level has no spawn point with floor
    /// under it, or is too large.
    pub fn build(game: &Game, level: &Level) -> Result<Self> {
        let mode = level.mode;
        let cache = level.cache();
        game.rules.check_mode(mode).map_err(Error::invalid)?;
        let baked = level.baked.as_deref();
        let level = level.to_engine(game.space, &game.rules.movement)?;
        let rules = game.rules.clone().adapted_to(&level);
        check_playable(&level, &rules)?;

        let mut warnings = Vec::new();
        // The first call is for the level that all teams share, which is the one that is baked.
        let mut baked_nav = baked_navigation(baked, &level, &rules, &mut warnings)?;
        let built =
            internal::Venue::build(level, rules, mode, |level, rules| match baked_nav.take() {
                Some(nav) => Ok(nav),
                None => navigation(level, rules, cache.as_ref(), &mut warnings),
            })?;
        if built.nav.area_ids().is_empty() {
            return Err(Error::invalid(
                "no spawn point has floor under it and room for a player; are the units and the up axis right?",
            ));
        }
        let built = Arc::new(built);
        Ok(Self {
            space: game.space,
            built,
            warnings: warnings.into(),
            fingerprint: Arc::default(),
        })
    }

    /// Returns the navigation as bytes, to ship with your game and give to [`Level::with_baked`].
    ///
    /// ```
    /// # use fragmind::{Game, Level, Space, Venue};
    /// let game = Game::load("openarena", Space::QUAKE)?;
    /// let baked = Venue::build(&game, &Level::from_file("cistern"))?.bake();
    /// let venue = Venue::build(&game, &Level::from_file("cistern").with_baked(baked))?;
    /// # Ok::<(), fragmind::Error>(())
    /// ```
    pub fn bake(&self) -> Vec<u8> {
        self.built.nav.to_bytes(&self.built.level, &self.built.game)
    }

    /// Returns what went wrong in [`Self::build`] without stopping it, such as a cache that could
    /// not be written. Each is a sentence to show, and has also been logged through `tracing`.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Lists the level's usable spawn points, each on the floor below it.
    pub fn spawns(&self) -> impl Iterator<Item = Vec3> {
        let level = &self.built.level;
        let collider = self.built.game.movement.collider(false);
        let usable = level
            .spawns
            .iter()
            .enumerate()
            .filter(|&(id, spawn)| spawn.in_play && self.spawn(id).is_some());
        usable.map(move |(_, spawn)| {
            let far_below = spawn.origin - internal::Vec3::Z * MAX_SPAWN_DROP;
            self.feet(
                level
                    .collision
                    .sweep_collider(spawn.origin, far_below, &collider, Contents::STOPS_PLAYERS)
                    .end,
            )
        })
    }

    /// Returns how far a player can walk straight from one place towards another without meeting a
    /// wall, a drop or a hazard.
    ///
    /// # Errors
    /// [`Error::Invalid`] if a place is not a number or is far outside any level.
    pub fn walk_towards(&self, from: Vec3, to: Vec3) -> Result<Vec3> {
        let from = self.origin("from", from)?;
        let to = self.origin("to", to)?;
        Ok(self.feet(self.built.nav.walk_towards(from, to)))
    }

    /// Returns a hash of the game's figures and the navigation.
    pub(crate) fn fingerprint(&self) -> u64 {
        *self.fingerprint.get_or_init(|| {
            let settings_text = format!("{:?} {:?}", self.built.game, self.space);
            xxh3_64_with_seed(settings_text.as_bytes(), xxh3_64(&self.bake()))
        })
    }

    /// Returns the engine's origin of a player whose feet are at the host's `position`.
    pub(crate) fn origin(&self, name: &str, position: Vec3) -> Result<internal::Vec3> {
        Ok(self.space.checked_vector(name, position)? - self.origin_to_feet())
    }

    /// Returns the host's position of the feet of a player at the engine's `origin`.
    pub(crate) fn feet(&self, origin: internal::Vec3) -> Vec3 {
        self.space.to_host(origin + self.origin_to_feet())
    }

    pub(crate) fn origin_to_feet(&self) -> internal::Vec3 {
        internal::Vec3::Z * self.built.game.movement.standing.min.z
    }
}

fn check_playable(level: &internal::Level, rules: &internal::Game) -> Result<()> {
    if rules.weapons.is_empty() {
        return Err(Error::invalid("the game has no weapon; add one"));
    }
    if level.spawns.is_empty() {
        return Err(Error::invalid("the level has no spawn point; add one"));
    }
    if level.collision.bounds().is_empty() {
        return Err(Error::invalid("the level has nothing to stand on"));
    }
    level.check_extent().map_err(Error::invalid)
}

/// Returns `None` if there are no bytes, or they are from another version of fragmind.
fn baked_navigation(
    bytes: Option<&[u8]>,
    level: &internal::Level,
    rules: &internal::Game,
    warnings: &mut Vec<String>,
) -> Result<Option<internal::Nav>> {
    let Some(bytes) = bytes else {
        return Ok(None);
    };
    match internal::Nav::from_bytes(bytes, level, rules) {
        Ok(nav) => Ok(Some(nav)),
        Err(error @ BakedNavError::OtherVersion(_)) => {
            warn(
                warnings,
                format!("{error}. Until then it is built while loading"),
            );
            Ok(None)
        }
        Err(error) => Err(Error::file(error)),
    }
}

fn warn(warnings: &mut Vec<String>, warning: String) {
    tracing::warn!("{warning}");
    warnings.push(warning);
}

/// Takes the navigation from the cache, or builds and stores it.
fn navigation(
    level: &internal::Level,
    rules: &internal::Game,
    cache: Option<&Cache>,
    warnings: &mut Vec<String>,
) -> Result<internal::Nav> {
    if let Some(nav) = cache.and_then(|cache| internal::Nav::load(cache, level, rules)) {
        return Ok(nav);
    }
    let nav = internal::Nav::build(level, rules, &|_| {}).map_err(Error::invalid)?;
    let stored = cache.map_or(Ok(()), |cache| nav.store(cache, level, rules));
    if let Err(error) = stored {
        let warning =
            format!("navigation could not be cached ({error}), so it will be built again");
        warn(warnings, warning);
    }
    Ok(nav)
}

/// These methods are for a game that tells [whole frames](crate::native), and use its units. They
/// say what a frame's numbers stand for, and keep track of the level's movers.
impl Venue {
    /// Returns the origin of the spawn point with this number, if a player there has room, and
    /// floor to land on.
    pub fn spawn(&self, spawn: usize) -> Option<internal::Vec3> {
        let origin = self.built.level.spawns.get(spawn)?.origin;
        self.built.nav.spawn_area(spawn).map(|_| origin)
    }

    /// Lists the origin of each of the level's pickups, with its item's number if it is in play.
    pub fn pickups(&self) -> impl Iterator<Item = (internal::Vec3, Option<usize>)> {
        self.built
            .level
            .pickups
            .iter()
            .enumerate()
            .map(|(id, pickup)| (pickup.origin, self.built.item_id(id)))
    }

    /// Lists the name and origin of each of the map's objectives, action points and buildings.
    pub fn sites(&self) -> impl Iterator<Item = (&str, internal::Vec3)> {
        self.built
            .level
            .sites
            .iter()
            .map(|site| (site.name.as_str(), site.origin))
    }

    /// Returns the origin of a player on the floor at `place`, if that floor is harmless and
    /// players can get there and back from the spawn points. Use it to choose where objectives go.
    pub fn safe_floor_near(&self, place: internal::Vec3) -> Option<internal::Vec3> {
        let nav = &self.built.nav;
        let start = (0..self.built.level.spawns.len()).find_map(|spawn| nav.spawn_area(spawn))?;
        let area = nav.area_near(place)?;
        let is_safe = nav.area(area).is_reachable
            && nav.area(area).is_plain()
            && !nav.is_dead_end(start, area);
        if is_safe { nav.floor_near(place) } else { None }
    }

    /// Creates the state of the level's doors, lifts and triggers, at rest and with the clock at
    /// `time`.
    pub fn machinery(&self, time: f64) -> Machinery {
        Machinery::new(&self.built.level, time)
    }

    /// Lists each mover's model number in the map, and its position as [`Self::place_mover`] takes
    /// it.
    pub fn movers(&self, machinery: &Machinery) -> impl Iterator<Item = (usize, internal::Vec3)> {
        self.built
            .level
            .movers
            .iter()
            .zip(machinery.poses())
            .map(|(mover, pose)| (mover.model, pose.position))
    }

    /// Lets the movers run on for `seconds`, as they would in the map's own game.
    pub fn run_movers(&self, machinery: &mut Machinery, seconds: f32) {
        machinery.advance(
            &self.built.level,
            &self.built.game.movement,
            seconds,
            &mut [],
            |_| {},
        );
    }

    /// Sends a door, lift or button on its way, as [`Effect::Move`](crate::native::Effect::Move)
    /// asks. A number that is no mover's is ignored.
    pub fn set_off(
        &self,
        machinery: &mut Machinery,
        mover: u16,
        activator: Option<internal::Slot>,
    ) {
        if usize::from(mover) < self.built.level.movers.len() {
            machinery.activate(&self.built.level, mover, activator);
        }
    }

    /// Tells where the map's model with this number is, and at what velocity it has been moving for
    /// how many seconds. A model that is no mover is ignored.
    pub fn place_mover(
        &self,
        machinery: &mut Machinery,
        model: usize,
        [position, velocity]: [internal::Vec3; 2],
        seconds: f32,
    ) {
        if let Some(id) = self.built.level.mover_of_model(model) {
            machinery.observe(&self.built.level, id, position, velocity, seconds);
        }
    }

    /// Does what [`Self::place_mover`] does, for a door on a hinge. The angles are its pitch, yaw
    /// and roll in degrees, and the velocity is in degrees a second.
    pub fn turn_mover(
        &self,
        machinery: &mut Machinery,
        model: usize,
        [angles, velocity]: [internal::Vec3; 2],
        seconds: f32,
    ) {
        let about_axes = |turn: internal::Vec3| internal::Vec3::new(turn.z, turn.x, turn.y);
        if let Some(id) = self.built.level.mover_of_model(model) {
            machinery.observe_turn(
                &self.built.level,
                id,
                about_axes(angles),
                about_axes(velocity),
                seconds,
            );
        }
    }

    /// Tells whether the map's model with this number is there, if it is one that can be broken or
    /// switched on and off.
    pub fn show_wall(&self, machinery: &mut Machinery, model: usize, is_there: bool) {
        if let Some(id) = self.built.level.mover_of_model(model) {
            machinery.observe_wall(&self.built.level, id, is_there);
        }
    }

    /// fragmind's own hosts read the level and the game's figures through this.
    #[doc(hidden)]
    pub fn playfield(&self) -> &fragmind_game::Playfield {
        &self.built
    }
}

/// fragmind's own tools have loaded the level already.
#[doc(hidden)]
impl From<&Arc<internal::Venue>> for Venue {
    fn from(built: &Arc<internal::Venue>) -> Self {
        Self {
            space: Space::QUAKE,
            built: Arc::clone(built),
            warnings: Arc::default(),
            fingerprint: Arc::default(),
        }
    }
}
