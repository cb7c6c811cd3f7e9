//! The bots' whole state as bytes. The layout is private to one version of fragmind.

use std::sync::Arc;

use fragmind_bot::{CustomBehaviour, Player};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::Bots;
use crate::callouts::Callouts;
use crate::roles::Roles;
use crate::roster::Roster;
use crate::squads::Squads;
use crate::voice::Voice;

/// The parts are borrowed for saving, and owned for restoring.
#[derive(Serialize, Deserialize)]
struct State<Parts> {
    parts: Parts,
    bots_added: u64,
    next_to_deliberate: usize,
    first_player: Option<Player>,
    tuning_fingerprint: u64,
}

impl Bots {
    pub fn state_to_bytes(&mut self) -> Vec<u8> {
        // Only the current navigation is saved, so nothing saved may refer to an older one.
        self.roles.surveys.forget_replaced_navs(&self.venue);
        let state = State {
            parts: (
                &self.roster,
                &self.roles,
                &self.squads,
                &self.callouts,
                &self.voice,
            ),
            bots_added: self.bots_added,
            next_to_deliberate: self.next_to_deliberate,
            first_player: self.first_player,
            tuning_fingerprint: self.tuning_fingerprint(),
        };
        postcard::to_stdvec(&state).expect("plain data always serialises")
    }

    /// Restores the state that [`Self::state_to_bytes`] has written. The venue must be as it was then.
    ///
    /// # Errors
    /// Fails, with nothing changed, if the bytes have another layout.
    pub fn restore_state(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        let state: State<(Roster, Roles, Squads, Callouts, Voice)> = postcard::from_bytes(bytes)?;
        let phrasebook = self.voice.phrasebook.clone();
        (
            self.roster,
            self.roles,
            self.squads,
            self.callouts,
            self.voice,
        ) = state.parts;
        self.voice.phrasebook = phrasebook;
        self.roles.surveys.restore_routes(&self.venue);
        self.bots_added = state.bots_added;
        self.next_to_deliberate = state.next_to_deliberate;
        self.first_player = state.first_player;

        if state.tuning_fingerprint == self.tuning_fingerprint() {
            for member in self.roster.members_mut() {
                member.controller.restore_tuning(Arc::clone(&self.tuning));
            }
        } else {
            self.share_tuning();
        }
        Ok(())
    }

    /// Copies the settings and the voice lines, which are the host's and are not saved.
    pub fn copy_settings_of(&mut self, other: &Self) {
        self.tuning = Arc::clone(&other.tuning);
        self.voice.phrasebook = other.voice.phrasebook.clone();
    }

    /// Takes over another match's debug stream, which continues as it does after a change of level.
    pub fn take_debug_stream_of(&mut self, other: &mut Self) {
        self.debug_stream = other
            .debug_stream
            .take()
            .map(crate::Commentary::for_next_level);
    }

    /// Lists the host's behaviours of all the bots. After a restore they are only stand-ins.
    pub fn host_behaviours_mut(&mut self) -> impl Iterator<Item = &mut Box<dyn CustomBehaviour>> {
        let members = self.roster.members_mut();
        members.flat_map(|member| member.controller.host_behaviours_mut())
    }

    fn tuning_fingerprint(&self) -> u64 {
        xxh3_64(format!("{:?}", self.tuning).as_bytes())
    }
}
