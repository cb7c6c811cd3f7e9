//! Building or loading a level's navigation on another thread.

use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::sync::{Mutex, PoisonError};
use std::thread::JoinHandle;

use fragmind::{Error, Game, Level, Result, Venue};
use fragmind_support::threads::with_own_pool;

/// A level that is freed does not wait for its thread, but the library must before it is unloaded.
static THREADS: Mutex<Vec<JoinHandle<()>>> = Mutex::new(Vec::new());

pub struct Job(Receiver<Result<Built>>);

pub struct Built {
    pub venue: Venue,
    /// This is there if the navigation has been built, and not only loaded.
    pub newly_baked: Option<Vec<u8>>,
    pub warnings: Vec<String>,
}

impl Job {
    /// Builds the navigation of `level`, unless `baked` has one that fits.
    pub fn start(game: Game, level: Level, baked: Option<Level>) -> Self {
        let (sender, receiver) = channel();
        let thread = std::thread::spawn(move || {
            let outcome = with_own_pool(|| load_or_build(&game, level, baked));
            // Nobody listens if the level has been freed meanwhile.
            let _ = sender.send(outcome);
        });
        let mut threads = THREADS.lock().unwrap_or_else(PoisonError::into_inner);
        join_all(threads.extract_if(.., |thread| thread.is_finished()));
        threads.push(thread);
        Self(receiver)
    }

    /// Returns `None` until the job is done.
    pub fn outcome(&self) -> Option<Result<Built>> {
        match self.0.try_recv() {
            Ok(outcome) => Some(outcome),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Err(Error::Invalid(
                "a bug in fragmind has ended the bake".to_owned(),
            ))),
        }
    }
}

fn load_or_build(game: &Game, level: Level, baked: Option<Level>) -> Result<Built> {
    // Behaviours in GDScript must run on the main thread, so a match never uses others.
    let load = |baked: Level| Venue::build(game, &baked.single_threaded());
    let mut warnings = Vec::new();
    match baked.map(load) {
        Some(Ok(venue)) => {
            let warnings = venue.warnings().to_vec();
            return Ok(Built {
                venue,
                newly_baked: None,
                warnings,
            });
        }
        Some(Err(Error::File(cause))) => {
            warnings.push(format!("{cause}. Until then it is built at each start"))
        }
        Some(Err(error)) => return Err(error),
        None => {}
    }
    let bytes = Venue::build(game, &level)?.bake();
    Ok(Built {
        venue: load(level.with_baked(&bytes[..]))?,
        newly_baked: Some(bytes),
        warnings,
    })
}

pub fn wait_for_all_threads() {
    let threads = std::mem::take(&mut *THREADS.lock().unwrap_or_else(PoisonError::into_inner));
    join_all(threads);
}

fn join_all(threads: impl IntoIterator<Item = JoinHandle<()>>) {
    for thread in threads {
        // A thread that has panicked has said so already.
        let _ = thread.join();
    }
}
