//! Builds levels on another thread, one at a time, so that no frame of the server's waits for one.
//!
//! The brains go along to that thread and back. Taking them to a new level frees the old one, which
//! is slow too.

use std::thread::{self, JoinHandle};
use std::time::{SystemTime, UNIX_EPOCH};

use fragmind::native::Frame;
use fragmind::{Bots, Venue};

use crate::game_folder::{GameFolder, MapNotFound};
use crate::rules::Rules;

const WARM_UP_STEP_SECONDS: f32 = 0.01;

pub struct LoadedLevel {
    pub venue: Venue,
    pub brains: Bots,
}

#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error(transparent)]
    MapNotFound(#[from] MapNotFound),
    #[error(transparent)]
    GameFile(#[from] fragmind_game::GameError),
    #[error(transparent)]
    Level(#[from] fragmind::Error),
    #[error("loading it has brought out a bug")]
    Panicked,
}

struct Load {
    rules: Rules,
    thread: JoinHandle<Outcome>,
}

struct Outcome {
    venue: Result<Venue, LoadError>,
    brains: Option<Bots>,
}

pub struct LevelLoader {
    folder: GameFolder,
    wanted: Option<Rules>,
    running: Option<Load>,
    /// The brains wait here while no level is played and none is being built.
    idle_brains: Option<Bots>,
}

impl LevelLoader {
    pub fn new(folder: GameFolder) -> Self {
        Self {
            folder,
            wanted: None,
            running: None,
            idle_brains: None,
        }
    }

    /// Asks for a level, in place of any that was asked for before.
    pub fn request(&mut self, rules: Rules) {
        self.wanted = Some(rules);
    }

    pub fn is_loading(&self) -> bool {
        self.wanted.is_some()
    }

    pub fn take_back(&mut self, brains: Bots) {
        self.idle_brains = Some(brains);
    }

    /// Returns the level that was last asked for, once. Call it in each frame.
    pub fn poll(&mut self, time: f64) -> Option<Result<LoadedLevel, LoadError>> {
        if let Some(load) = self.running.take_if(|load| load.thread.is_finished()) {
            let outcome = load.thread.join().unwrap_or(Outcome {
                venue: Err(LoadError::Panicked),
                brains: None,
            });
            self.idle_brains = outcome.brains;
            if self.wanted.as_ref() == Some(&load.rules) {
                self.wanted = None;
                return self.hand_over(outcome.venue);
            }
        }
        if self.running.is_none()
            && let Some(rules) = self.wanted.clone()
        {
            self.start(rules, time);
        }
        None
    }

    fn hand_over(
        &mut self,
        venue: Result<Venue, LoadError>,
    ) -> Option<Result<LoadedLevel, LoadError>> {
        match venue {
            Ok(venue) => {
                let brains = self.idle_brains.take()?;
                Some(Ok(LoadedLevel { venue, brains }))
            }
            Err(error) => Some(Err(error)),
        }
    }

    fn start(&mut self, rules: Rules, time: f64) {
        let folder = self.folder.clone();
        let brains = self.idle_brains.take();
        let rules_for_thread = rules.clone();
        let thread = thread::spawn(move || {
            let venue = build_venue(&folder, &rules_for_thread);
            let brains = match &venue {
                Ok(venue) => Some(prepare_brains(venue, brains, time)),
                Err(_) => brains,
            };
            Outcome { venue, brains }
        });
        self.running = Some(Load { rules, thread });
    }
}

impl Drop for LevelLoader {
    fn drop(&mut self) {
        if let Some(load) = self.running.take() {
            // Nobody needs the level any more, or to hear of its failure.
            let _ = load.thread.join();
        }
    }
}

fn build_venue(folder: &GameFolder, rules: &Rules) -> Result<Venue, LoadError> {
    let mut game = match folder.game_file() {
        Some(path) => fragmind_game::Game::load(&path.to_string_lossy())?,
        None => fragmind_game::Game::load(rules.game_name())?,
    };
    rules.apply_to(&mut game);
    // One thread leaves the server a core of its own.
    let level = fragmind::Level::from_file(folder.find_map(&rules.map)?)
        .in_mode(rules.mode)
        .with_cache(folder.cache(), 0)
        .single_threaded();
    Ok(Venue::build(&game.into(), &level)?)
}

fn prepare_brains(venue: &Venue, brains: Option<Bots>, time: f64) -> Bots {
    let mut brains = brains.unwrap_or_else(|| Bots::new(venue, seed_from_clock()));
    brains.change_level(venue);
    // The first frame is slow, since it describes the level to a recording.
    let machinery = venue.machinery(time);
    let frame = Frame::empty(time, WARM_UP_STEP_SECONDS, &machinery);
    brains
        .think_frame(&frame, &[])
        .expect("an empty frame is valid");
    brains
}

pub fn seed_from_clock() -> u64 {
    let since_epoch = SystemTime::now().duration_since(UNIX_EPOCH);
    since_epoch.unwrap_or_default().as_nanos() as u64
}
