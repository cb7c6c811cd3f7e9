//! One copy of a map and its navigation for all the servers that play it alike.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};

use anyhow::Result;
use fragmind_bot::Venue;
use fragmind_game::{Game, Mode};
use fragmind_net::MakeVenue;
use fragmind_viewer::RemoteFeed;
use fragmind_world::Level;

use crate::options::BuildOptions;

/// This is locked while its venue is built, so that only the servers that need that one wait.
type VenueSlot = Arc<Mutex<Weak<Venue>>>;

#[derive(Default)]
pub struct SharedVenues {
    slots: Mutex<HashMap<String, VenueSlot>>,
    /// The viewer, if there is one, is shown each venue.
    pub feed: OnceLock<RemoteFeed>,
}

impl SharedVenues {
    /// Returns the function with which one server's bots get a level ready.
    pub fn maker(self: &Arc<Self>, engine: BuildOptions) -> Arc<MakeVenue> {
        let venues = Arc::clone(self);
        Arc::new(move |level, game, mode| {
            let venue = venues
                .find_or_build(&engine, level, game, mode)
                .map_err(|error| format!("{error:#}"))?;
            if let Some(feed) = venues.feed.get() {
                feed.set_venue(&venue);
            }
            Ok((Arc::clone(&venue.playfield), (&venue).into()))
        })
    }

    fn find_or_build(
        &self,
        engine: &BuildOptions,
        level: Level,
        game: Game,
        mode: Mode,
    ) -> Result<Arc<Venue>> {
        let slot = self.slot(key_of(&level, &game, mode));
        let mut shared = slot.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(venue) = shared.upgrade() {
            tracing::info!(
                "the navigation of {} is shared with another server",
                level.name
            );
            return Ok(venue);
        }
        let venue = Arc::new(engine.venue(level, game, mode)?);
        *shared = Arc::downgrade(&venue);
        Ok(venue)
    }

    fn slot(&self, key: String) -> VenueSlot {
        let mut slots = self.slots.lock().unwrap_or_else(PoisonError::into_inner);
        slots.retain(|_, slot| is_in_use(slot));
        Arc::clone(slots.entry(key).or_default())
    }
}

fn is_in_use(slot: &VenueSlot) -> bool {
    let is_being_loaded = Arc::strong_count(slot) > 1;
    is_being_loaded || slot.try_lock().is_ok_and(|venue| venue.strong_count() > 0)
}

/// Spells out all that a server's settings can change about a map.
fn key_of(level: &Level, game: &Game, mode: Mode) -> String {
    let Level {
        name,
        fingerprint,
        gravity,
        pickups,
        flag_stands,
        waypoints,
        ..
    } = level;
    format!(
        "{:?}",
        (
            name,
            fingerprint,
            gravity,
            pickups,
            flag_stands,
            waypoints,
            game,
            mode
        )
    )
}
