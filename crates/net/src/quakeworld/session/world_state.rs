//! All that a client knows about the current map. It starts afresh with each map.

use fragmind::native::{Angles, Kill};
use fragmind_world::PlayerId;

use crate::quakeworld::ktx::Lobby;
use crate::quakeworld::wire::entity_state::{EntityDelta, EntityState, MAX_ENTITIES};
use crate::quakeworld::wire::message::{Event, MovementSettings};
use crate::quakeworld::wire::player_state::PlayerState;

const STAT_COUNT: usize = 32;
/// The first model is the map itself.
const MAP_MODEL: u16 = 1;

/// How far a client has got with joining the current map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum SignOnState {
    /// The client is receiving the server's data and its lists of sounds and models.
    #[default]
    ReceivingLists,
    /// The client is loading or downloading the map.
    LoadingMap,
    Spawning,
    Playing,
}

/// This has to keep changing, or else the sign-on has stalled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SignOnProgress {
    state: SignOnState,
    downloaded_bytes: usize,
}

#[derive(Debug, Default)]
pub(crate) struct WorldState {
    pub sign_on: SignOnState,
    /// The server's number for this run of the map, which sign-on commands have to repeat.
    pub(super) spawn_count: i32,
    pub slot: Option<PlayerId>,
    pub movement: MovementSettings,
    pub(super) model_names: Vec<String>,
    pub(super) sound_names: Vec<String>,
    pub baselines: Vec<EntityState>,
    /// The part of the map's file that has arrived, during a download.
    pub(super) download: Option<Vec<u8>>,
    pub stats: [i32; STAT_COUNT],
    pub is_intermission: bool,
    /// The players and the other entities in the newest update.
    pub players: Vec<PlayerState>,
    pub entities: Vec<EntityState>,
    /// The last of the client's datagrams that the server had seen when it sent that update.
    pub acknowledged_sequence: u32,
    /// This replaces the speed in `movement` for the client's own player.
    pub own_speed: Option<f32>,
    /// This multiplies the gravity in `movement` for the client's own player.
    pub gravity_factor: Option<f32>,
    /// Whether the bot has compared the loaded map with the current `baselines`, `own_speed` and
    /// `gravity_factor`.
    pub is_compared_with_map: bool,
    pub lobby: Lobby,
    /// These five collect until the bot next plays.
    pub announcements: Vec<String>,
    pub events: Vec<Event>,
    pub kills: Vec<Kill>,
    pub chat: Vec<String>,
    pub forced_view: Option<Angles>,
}

impl WorldState {
    /// Returns how many times as fast as `usual_speed` the client's own player may run.
    pub fn haste(&self, usual_speed: f32) -> f32 {
        const MAX_HASTE: f32 = 4.0;

        self.own_speed
            .map_or(1.0, |speed| (speed / usual_speed).min(MAX_HASTE))
    }

    pub fn model_name(&self, number: u16) -> &str {
        name_by_number(&self.model_names, number)
    }

    pub fn sound_name(&self, number: u8) -> &str {
        name_by_number(&self.sound_names, number.into())
    }

    pub fn map_path(&self) -> &str {
        self.model_name(MAP_MODEL)
    }

    /// Returns the progress of the sign-on, or `None` while the client is not waiting for the
    /// server.
    pub fn sign_on_progress(&self) -> Option<SignOnProgress> {
        let is_waiting_for_server = self.download.is_some()
            || matches!(
                self.sign_on,
                SignOnState::ReceivingLists | SignOnState::Spawning
            );
        let downloaded_bytes = self.download.as_ref().map_or(0, Vec::len);
        is_waiting_for_server.then_some(SignOnProgress {
            state: self.sign_on,
            downloaded_bytes,
        })
    }

    /// Returns this client's player, if the newest update has it.
    pub fn local_player(&self) -> Option<&PlayerState> {
        self.players
            .iter()
            .find(|player| Some(player.slot) == self.slot)
    }

    pub(super) fn set_stat(&mut self, index: u8, value: i32) {
        if let Some(stat) = self.stats.get_mut(usize::from(index)) {
            *stat = value;
        }
    }

    pub(super) fn set_baseline(&mut self, entity: EntityState) {
        self.baselines.resize(MAX_ENTITIES, EntityState::default());
        if let Some(baseline) = self.baselines.get_mut(usize::from(entity.number)) {
            *baseline = entity;
        }
    }

    pub(super) fn set_entities(&mut self, deltas: &[EntityDelta]) {
        self.entities.clear();
        for delta in deltas {
            let baseline = self
                .baselines
                .get(usize::from(delta.number))
                .copied()
                .unwrap_or_default();
            self.entities.push(delta.apply_to(&baseline));
        }
    }
}

/// Looks a name up by its number, which counts from 1. An unknown number has an empty name.
fn name_by_number(names: &[String], number: u16) -> &str {
    let index = usize::from(number).checked_sub(1);
    index
        .and_then(|index| names.get(index))
        .map_or("", String::as_str)
}
