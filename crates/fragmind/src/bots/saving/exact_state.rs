//! The part of a save with which a match goes on identically: all that the bots know and intend.

use std::borrow::Cow;
use std::sync::OnceLock;

use fragmind_world::Waypoints;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{StoredNav, damaged};
use crate::bots::Bots;
use crate::bots::items::ItemState;
use crate::bots::roster::PlayerRecord;
use crate::bots::tick::TickState;
use crate::handle::Slots;
use crate::internal::{Aabb, Machinery};
use crate::{PlayerId, Result, Venue};

/// Raise this when anything that a bot, a team or this struct keeps changes its layout or its meaning.
const LAYOUT: u32 = 5;

#[derive(Serialize, Deserialize)]
pub(super) struct ExactState<'a> {
    players: Cow<'a, Slots<PlayerId, PlayerRecord>>,
    items: ItemState,
    machinery: Cow<'a, Machinery>,
    tick: Cow<'a, TickState>,
    has_published_tables: bool,
    /// The host has changed these regions before the first tick, and they have yet to be rebuilt.
    changed_regions: Vec<Aabb>,
    nav: StoredNav,
    generated_pathways: Option<Cow<'a, Waypoints>>,
    engine: Vec<u8>,
}

impl<'a> ExactState<'a> {
    /// Returns a hash of the engine and the venue. A state can be used only where that is the same.
    pub fn key(venue: &Venue) -> u64 {
        let engine = format!("{} {LAYOUT}", env!("CARGO_PKG_VERSION"));
        xxh3_64_with_seed(engine.as_bytes(), venue.fingerprint())
    }

    pub fn of(bots: &'a mut Bots) -> Self {
        let engine = bots.engine.state_to_bytes();
        Self {
            players: Cow::Borrowed(&bots.players),
            items: bots.items.state(&bots.venue),
            machinery: Cow::Borrowed(&bots.machinery),
            tick: Cow::Borrowed(&bots.tick),
            has_published_tables: bots.has_published_tables(),
            changed_regions: bots.rebuilding.changed_regions.clone(),
            nav: bots.stored_nav.clone(),
            generated_pathways: bots
                .engine
                .venue()
                .generated_pathways
                .get()
                .map(Cow::Borrowed),
            engine,
        }
    }

    /// Adds the players, items and navigation to `bots`, which is to replace the match `current`.
    pub fn apply_to(self, bots: &mut Bots, current: &Bots) -> Result<()> {
        bots.players = self.players.into_owned();
        bots.items.restore_state(self.items)?;
        bots.machinery = self.machinery.into_owned();
        bots.tick = self.tick.into_owned();

        if self.has_published_tables {
            bots.publish_tables();
            bots.engine.set_pickups(bots.items.pickups(&bots.venue));
            // The saved navigation has taken in all the tables, so they need no rebuild.
            bots.rebuilding.reset();
        }
        for region in self.changed_regions {
            bots.rebuilding.request_in(region);
        }
        bots.restore_nav(self.nav, current)?;
        let pathways = self.generated_pathways.map(Cow::into_owned);
        bots.engine.venue_mut().generated_pathways =
            pathways.map_or_else(OnceLock::new, OnceLock::from);
        bots.engine
            .restore_state(&self.engine)
            .map_err(|_| damaged())
    }
}
