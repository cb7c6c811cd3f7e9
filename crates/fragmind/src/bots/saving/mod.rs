//! Saving a match's bots as bytes, and restoring them.
//!
//! The bytes are the magic, the version and a checksum, followed by a postcard encoding of two parts.
//! The [`Description`] is what the host has told, and every later version reads it. The [`ExactState`]
//! is what the bots have made of that, and only the same engine with the same venue can use it.

mod description;
mod exact_state;
mod stored_nav;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use self::description::Description;
use self::exact_state::ExactState;
pub(super) use self::stored_nav::StoredNav;
use super::Bots;
use crate::{Behaviour, Error, Order, Result, handle, host_behaviour};

const MAGIC: [u8; 8] = *b"FRAGBOTS";
/// Raise this, and keep a reader for the old layout, when the [`Description`] changes.
const VERSION: u32 = 1;

/// How much [`Bots::restore`] has brought back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Restored {
    /// The match goes on as it would have from the save.
    Exactly,
    /// The save is from another version of fragmind, or from a game with other figures. Every player and
    /// thing is back under its handle, but the bots start as if they had just spawned.
    Afresh,
}

#[derive(Serialize, Deserialize)]
struct Contents<'a> {
    level_fingerprint: u64,
    next_generation: u64,
    description: Description,
    exact_state_key: u64,
    /// Borrowed bytes are copied in one piece.
    #[serde(serialize_with = "serialize_bytes")]
    exact_state: &'a [u8],
}

fn serialize_bytes<S: serde::Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(bytes)
}

impl Bots {
    /// Returns the bots, the people and the things of the match as bytes, for a savegame or for rollback.
    /// The console's settings and the voice lines are yours, and are left out.
    ///
    /// A rebuild that is under way is [finished](Self::finish_rebuilding) first.
    ///
    /// ```
    /// # use fragmind::*;
    /// # let venue = Venue::build(&Game::load("openarena", Space::QUAKE)?, &Level::from_file("range"))?;
    /// let mut bots = Bots::new(&venue, 1);
    /// let bot = bots.add_bot(Skill::Hard)?;
    /// let saved = bots.save();
    ///
    /// let mut loaded = Bots::new(&venue, 1);
    /// assert_eq!(loaded.restore(&saved)?, Restored::Exactly);
    /// assert_eq!(loaded.name(bot)?, bots.name(bot)?);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn save(&mut self) -> Vec<u8> {
        if self.has_published_tables() {
            self.finish_rebuilding();
        }
        self.store_nav();
        let exact_state = encode(&ExactState::of(self));
        let contents = encode(&Contents {
            level_fingerprint: self.venue.built.level.fingerprint,
            next_generation: handle::next_generation(),
            description: Description::of(self),
            exact_state_key: ExactState::key(&self.venue),
            exact_state: &exact_state,
        });
        let checksum = xxh3_64(&contents);
        [
            &MAGIC[..],
            &VERSION.to_le_bytes(),
            &checksum.to_le_bytes(),
            &contents,
        ]
        .concat()
    }

    /// Replaces the match by one that was [saved](Self::save) on this level. Saved handles are
    /// valid again, and any that are newer are stale. Orders go on, but your own behaviours end.
    ///
    /// # Errors
    /// [`Error::File`] if the bytes are damaged, for another level, or from a later version.
    /// [`Error::Invalid`] if an item in them gives a weapon that the game no longer has.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<Restored> {
        self.restore_with(bytes, |_, _| None)
    }

    /// Does what [`Self::restore`] does, and has `make_behaviour` make each of your own behaviours again
    /// from its name and what it has [saved](Behaviour::save). They go on without being entered.
    ///
    /// # Errors
    /// These are the same as [`Self::restore`]'s.
    pub fn restore_with(
        &mut self,
        bytes: &[u8],
        mut make_behaviour: impl FnMut(&str, &[u8]) -> Option<Box<dyn Behaviour>>,
    ) -> Result<Restored> {
        let contents = read_contents(bytes)?;
        if contents.level_fingerprint != self.venue.built.level.fingerprint {
            return Err(Error::file(
                "the bots were saved on a level with other geometry or spawn points",
            ));
        }

        // The match is put together on the side, so that a failure changes nothing.
        let (mut restored, outcome) = match self.exact_match(&contents) {
            Some(restored) => (restored, Restored::Exactly),
            None => {
                let mut restored = contents.description.to_bots(self)?;
                contents.description.start_afresh(&mut restored)?;
                (restored, Restored::Afresh)
            }
        };
        handle::skip_generations_before(contents.next_generation);
        restored.refresh_id_map();
        for stand_in in restored.engine.host_behaviours_mut() {
            let name = stand_in.name();
            let state = stand_in.save();
            let behaviour = match Order::restore(name, &state) {
                Some(order) => Some(Box::new(order) as Box<dyn Behaviour>),
                None => make_behaviour(name, &state),
            };
            if let Some(behaviour) = behaviour {
                *stand_in = host_behaviour::adapt(behaviour, &restored.id_map);
            }
        }
        self.replace_match_by(restored);
        Ok(outcome)
    }

    /// Returns `None` if the exact state is for another venue, or has another version's layout.
    fn exact_match(&self, contents: &Contents<'_>) -> Option<Self> {
        if contents.exact_state_key != ExactState::key(&self.venue) {
            return None;
        }
        let state: ExactState<'_> = postcard::from_bytes(contents.exact_state).ok()?;
        let mut restored = contents.description.to_bots(self).ok()?;
        state.apply_to(&mut restored, self).ok()?;
        Some(restored)
    }

    /// Replaces everything but the console and the debug stream.
    fn replace_match_by(&mut self, mut restored: Self) {
        std::mem::swap(&mut restored.console, &mut self.console);
        restored.engine.take_debug_stream_of(&mut self.engine);
        *self = restored;

        // The console must not undo the restore by adding or removing bots.
        if self.console.count().is_some() {
            let bot_count = self.bots().count();
            self.console.set_count(bot_count);
        }
        self.console.hurry();
    }
}

fn read_contents(bytes: &[u8]) -> Result<Contents<'_>> {
    let rest = bytes
        .strip_prefix(&MAGIC)
        .ok_or_else(|| Error::file("these bytes are not saved bots"))?;
    let (version, rest) = rest.split_first_chunk().ok_or_else(damaged)?;
    let version = u32::from_le_bytes(*version);
    if version != VERSION {
        return Err(Error::File(format!(
            "the saved bots have version {version}, and this fragmind reads up to {VERSION}; use a later fragmind"
        )));
    }
    let (checksum, contents) = rest.split_first_chunk().ok_or_else(damaged)?;
    if u64::from_le_bytes(*checksum) != xxh3_64(contents) {
        return Err(damaged());
    }
    postcard::from_bytes(contents).map_err(|_| damaged())
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("plain data always serialises")
}

fn damaged() -> Error {
    Error::file("the saved bots are damaged or cut short")
}
