//! The bots of one match. Each file here has the methods for one part of the job.

mod barriers;
mod commands;
mod concealments;
mod console;
mod debug_drawing;
mod frame_check;
mod geometry;
mod inspection;
mod items;
mod links;
mod objectives;
mod orders;
mod player_update;
mod rebuilding;
mod reports;
mod roster;
mod rounds;
mod saving;
mod tables;
mod tick;
mod volumes;
mod whole_frames;

use std::collections::VecDeque;
use std::sync::{Arc, PoisonError, RwLock};

use self::barriers::BarrierTable;
pub use self::debug_drawing::{Line, Meaning};
pub use self::inspection::Reason;
use self::items::ItemTable;
use self::links::LinkTable;
use self::objectives::ObjectiveTable;
use self::rebuilding::Rebuilding;
use self::roster::PlayerRecord;
use self::rounds::RoundClock;
pub use self::saving::Restored;
use self::saving::StoredNav;
use self::tick::TickState;
use self::volumes::PlacedVolume;
use crate::handle::{Handle, Slots};
use crate::host_behaviour::{IdMap, SharedIdMap};
use crate::obstacles::{Obstacles, Purpose};
use crate::{ConcealmentId, Error, Geometry, GeometryId, PlayerId, Venue, VolumeId, internal};

/// Notices that nobody takes are dropped beyond this.
const MAX_NOTICES: usize = 4096;

/// The bots of one match, and what they are told of its people and things.
///
/// Each tick, [`update`](Self::update) every player, report what has happened, call
/// [`think`](Self::think), and apply each bot's [`command`](Self::command):
///
/// ```
/// # use fragmind::{Bots, Game, Level, PlayerState, Skill, Space, Venue};
/// # let venue = Venue::build(&Game::load("openarena", Space::QUAKE)?, &Level::from_file("cistern"))?;
/// # let spawn = venue.spawns().next().unwrap();
/// let mut bots = Bots::new(&venue, 1);
/// let bot = bots.add_bot(Skill::Hard)?;
/// let mut state = PlayerState::new(spawn, 100);
/// for _ in 0..120 {
///     bots.update(bot, &state)?;
///     bots.think(1.0 / 60.0)?;
///     bots.move_bot(bot, &mut state)?;
/// }
/// assert_ne!(state.position, spawn);
/// # Ok::<(), fragmind::Error>(())
/// ```
pub struct Bots {
    venue: Venue,
    engine: internal::Bots,
    seed: u64,
    time: f64,
    players: Slots<PlayerId, PlayerRecord>,
    items: ItemTable,
    barriers: BarrierTable,
    geometry: Slots<GeometryId, Geometry>,
    links: LinkTable,
    volumes: Slots<VolumeId, PlacedVolume>,
    concealments: Slots<ConcealmentId, internal::Concealment>,
    round_clock: RoundClock,
    obstacles: Obstacles,
    /// This is the level as it stops players, with all the obstacles.
    solid_level: internal::Level,
    rebuilding: Rebuilding,
    stored_nav: StoredNav,
    objectives: ObjectiveTable,
    /// These are the doors, lifts and triggers of a map file, as they would move in its own game.
    machinery: internal::Machinery,
    id_map: SharedIdMap,
    console: internal::Console,
    tick: TickState,
    notices: VecDeque<Notice>,
}

/// Something for the game to act on or to show. Take them with [`Bots::next_notice`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Notice {
    /// The console has added a bot. It is dead until you spawn it.
    Joined(PlayerId),
    /// The console has removed a bot.
    Left(PlayerId),
    /// A bot has chatted, or has called out to its team.
    Said(PlayerId, String),
    /// The console has answered a script that had to wait.
    Printed(String),
    /// A change has added more floor than the limit allows, so the routes stay as they were.
    RebuildFailed(Error),
}

impl Bots {
    /// Starts a match with no players. The same seed and the same calls give the same commands, on
    /// any number of threads.
    pub fn new(venue: &Venue, seed: u64) -> Self {
        let obstacles = Obstacles::new(&venue.built.level.collision);
        Self {
            engine: internal::Bots::new(Arc::clone(&venue.built), seed),
            venue: venue.clone(),
            seed,
            time: 0.0,
            players: Slots::default(),
            items: ItemTable::of(venue),
            barriers: BarrierTable::default(),
            geometry: Slots::default(),
            links: LinkTable::default(),
            volumes: Slots::default(),
            concealments: Slots::default(),
            round_clock: RoundClock::default(),
            solid_level: solid_level(venue, &obstacles),
            obstacles,
            rebuilding: Rebuilding::default(),
            stored_nav: StoredNav::AsBuilt,
            objectives: ObjectiveTable::default(),
            machinery: venue.machinery(0.0),
            id_map: Arc::new(RwLock::new(IdMap {
                venue: venue.clone(),
                players_by_slot: Vec::new(),
            })),
            console: internal::Console::new(seed),
            tick: TickState::default(),
            notices: VecDeque::new(),
        }
    }

    /// Takes everyone to another level. They keep their handles, names and teams, and are dead
    /// until you spawn them. Settings, thinkers and voice lines stay too. Items, barriers,
    /// geometry, links, volumes, smoke, objectives, orders and your own brains are gone.
    pub fn change_level(&mut self, venue: &Venue) {
        self.venue = venue.clone();
        self.items = ItemTable::of(venue);
        self.barriers = BarrierTable::default();
        self.geometry = Slots::default();
        self.links = LinkTable::default();
        self.volumes = Slots::default();
        self.concealments = Slots::default();
        self.round_clock = RoundClock::default();
        self.obstacles = Obstacles::new(&venue.built.level.collision);
        self.solid_level = solid_level(venue, &self.obstacles);
        self.rebuilding.reset();
        self.stored_nav = StoredNav::AsBuilt;
        self.objectives = ObjectiveTable::default();
        self.tick = TickState::default();
        self.machinery = venue.machinery(self.time);
        self.seed = self.seed.wrapping_add(1);
        self.engine.start_over(Arc::clone(&venue.built), self.seed);
        for (id, record) in self.players.iter_mut() {
            let name = std::mem::take(&mut record.name);
            *record = PlayerRecord::new(name, record.status.team, record.recruit.take(), venue);
            if let Some(recruit) = &record.recruit {
                self.engine.add(id.slot(), recruit.clone());
            }
        }
        self.refresh_id_map();
    }

    /// Takes the oldest notice. Call it until it gives `None`, after each [`think`](Self::think).
    pub fn next_notice(&mut self) -> Option<Notice> {
        self.notices.pop_front()
    }

    fn notify(&mut self, notice: Notice) {
        if self.notices.len() < MAX_NOTICES {
            self.notices.push_back(notice);
        }
    }

    fn refresh_id_map(&self) {
        let id_map = IdMap {
            venue: self.venue.clone(),
            players_by_slot: self.players.handles().collect(),
        };
        *self.id_map.write().unwrap_or_else(PoisonError::into_inner) = id_map;
    }
}

fn solid_level(venue: &Venue, obstacles: &Obstacles) -> internal::Level {
    internal::Level {
        collision: obstacles.collision(Purpose::Moving),
        ..venue.built.level.clone()
    }
}
