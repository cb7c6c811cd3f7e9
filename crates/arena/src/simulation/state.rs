//! The state of a match, and what can be asked of it.

use std::ops::Range;
use std::sync::Arc;

use fragmind::Venue;
use fragmind::native::{Body, Kill, Machinery, Objective, Signal, Sound, SoundKind, Team, Vec3};
use fragmind_game::Playfield;
use fragmind_support::Random;
use fragmind_world::{PlayerId, PointGrid};

use super::buildings::BuildingState;
use super::items::{Drops, Pickups};
use super::level_effects::PendingEffects;
use super::rounds::Round;
use super::spawning::SpawnPoints;
use super::weapons::Missiles;
use super::{Event, Limits, MatchPlayer};
use crate::modes::{self, GameMode, ModeContext, ModeFault};

/// One game on one level. When it reaches its limits it has an intermission and starts again.
pub struct Match {
    pub(crate) playfield: Arc<Playfield>,
    pub(super) limits: Limits,
    pub(super) random: Random,

    pub(crate) time: f64,
    pub(super) started_at: f64,
    pub(super) intermission_since: Option<f64>,
    pub(crate) round: Round,
    pub(super) mode: Box<dyn GameMode>,
    pub(crate) objectives: Vec<Objective>,

    /// The players, their bodies and their names are each indexed by player id.
    pub players: Vec<MatchPlayer>,
    pub bodies: Vec<Body>,
    pub(crate) names: Vec<String>,
    pub(super) body_index: PointGrid,
    /// These players have spawned or teleported since the index was built.
    pub(super) displaced_since_indexed: Vec<PlayerId>,

    pub(crate) machinery: Machinery,
    pub(super) pending_effects: PendingEffects,
    pub(super) spawn_points: SpawnPoints,
    pub(crate) pickups: Pickups,
    pub(crate) drops: Drops,
    pub(crate) missiles: Missiles,
    pub(super) buildings: Vec<BuildingState>,
    pub(super) last_building_id: u32,

    /// These outputs wait for the map's script, if that is being run.
    pub(crate) signals: Vec<Signal>,
    /// The sounds and the kills are those of the last tick.
    pub(crate) sounds: Vec<Sound>,
    pub(crate) kills: Vec<Kill>,
    /// Events pile up, each with its time, until they are drained.
    pub(crate) events: Vec<(f64, Event)>,
}

impl Match {
    /// Starts a match without players. `venue` is the bots' form of the playfield's level and game.
    pub fn new(playfield: Arc<Playfield>, venue: &Venue, limits: Limits, seed: u64) -> Self {
        let mut random = Random::new(seed, Random::SIMULATION_STREAM);
        let mode = (modes::entry(playfield.mode).create)(&playfield, venue);
        let pickups = Pickups::new(&playfield, 0.0, &mut random);
        let spawn_points = SpawnPoints::new(&playfield, venue, &*mode);
        let mut state = Self {
            playfield: Arc::clone(&playfield),
            limits,
            random,
            time: 0.0,
            started_at: 0.0,
            intermission_since: None,
            round: Round::default(),
            mode,
            objectives: Vec::new(),
            players: Vec::new(),
            bodies: Vec::new(),
            names: Vec::new(),
            body_index: PointGrid::default(),
            displaced_since_indexed: Vec::new(),
            machinery: venue.machinery(0.0),
            pending_effects: PendingEffects::default(),
            spawn_points,
            pickups,
            drops: Drops::default(),
            missiles: Missiles::default(),
            buildings: Vec::new(),
            last_building_id: 0,
            signals: Vec::new(),
            sounds: Vec::new(),
            kills: Vec::new(),
            events: Vec::new(),
        };
        state.place_map_buildings(&playfield);
        state.start_mode();
        state
    }

    pub fn playfield(&self) -> &Playfield {
        &self.playfield
    }

    /// Returns the seconds since the first match began. This clock is never reset.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// Returns the seconds of play in this match, which stop at the intermission.
    pub fn seconds_played(&self) -> f64 {
        self.intermission_since.unwrap_or(self.time) - self.started_at
    }

    /// Returns the time on the round's clock, or else that until the time limit, if there is one.
    pub fn seconds_left(&self) -> Option<f32> {
        let until_limit = self
            .limits
            .seconds
            .map(|limit| (limit - self.seconds_played()) as f32);
        self.mode.round_seconds_left().or(until_limit)
    }

    pub fn is_intermission(&self) -> bool {
        self.intermission_since.is_some()
    }

    /// Lists the id of everyone who has joined, even if they have left since.
    pub fn player_ids(&self) -> Range<PlayerId> {
        0..self.next_id()
    }

    /// Returns the id that the next player to join will get.
    pub(crate) fn next_id(&self) -> PlayerId {
        self.players.len() as PlayerId
    }

    pub fn name(&self, id: PlayerId) -> &str {
        &self.names[usize::from(id)]
    }

    #[inline]
    pub fn player(&self, id: PlayerId) -> &MatchPlayer {
        &self.players[usize::from(id)]
    }

    #[inline]
    pub fn player_mut(&mut self, id: PlayerId) -> &mut MatchPlayer {
        &mut self.players[usize::from(id)]
    }

    #[inline]
    pub fn body(&self, id: PlayerId) -> &Body {
        &self.bodies[usize::from(id)]
    }

    #[inline]
    pub fn body_mut(&mut self, id: PlayerId) -> &mut Body {
        &mut self.bodies[usize::from(id)]
    }

    #[inline]
    pub fn is_alive(&self, id: PlayerId) -> bool {
        self.body(id).solid
    }

    /// Returns where a pickup is now, which differs from its origin if it lies on a mover.
    pub fn pickup_position(&self, pickup: usize) -> Vec3 {
        self.machinery
            .pickup_origin(&self.playfield.level.pickups[pickup])
    }

    pub fn objectives(&self) -> &[Objective] {
        &self.objectives
    }

    pub(super) fn objective_carried_by(&self, id: PlayerId) -> Option<&Objective> {
        self.objectives
            .iter()
            .find(|objective| objective.is_carried_by(id))
    }

    pub(crate) fn is_carrier(&self, id: PlayerId) -> bool {
        self.objective_carried_by(id).is_some()
    }

    pub fn team_score(&self, team: Team) -> i32 {
        self.mode.team_score(&self.players, team)
    }

    /// Returns the score that the score limit applies to.
    pub fn leading_score(&self) -> i32 {
        self.mode.leading_score(&self.players)
    }

    /// Lists what is wrong with the way in which the map sets up the mode's objectives.
    pub fn mode_faults(&self) -> Vec<ModeFault> {
        self.mode.faults(&self.playfield.level)
    }

    /// Lists the scores in the order of the teams.
    pub(crate) fn team_scores(&self) -> impl Iterator<Item = i32> {
        self.playfield.teams().map(|team| self.team_score(team))
    }

    /// Lists the events that have not been drained yet.
    pub fn pending_events(&self) -> impl Iterator<Item = &Event> {
        self.events.iter().map(|(_, event)| event)
    }

    /// Takes the events since the last call, each with its time.
    pub fn drain_events(&mut self) -> impl Iterator<Item = (f64, Event)> {
        self.events.drain(..)
    }

    pub(crate) fn log(&mut self, event: Event) {
        self.events.push((self.time, event));
    }

    /// Makes a sound at a player's body. A cloaked or disguised player moves silently.
    pub(super) fn emit_sound(&mut self, id: PlayerId, kind: SoundKind) {
        let player = self.player(id);
        if kind == SoundKind::Movement && player.life.guise.is_undercover() {
            return;
        }
        let sound = Sound {
            player: id,
            team: player.team,
            origin: self.body(id).origin,
            kind,
        };
        self.sounds.push(sound);
    }

    /// Calls the mode with the part of the match that it may read and change.
    pub(crate) fn with_mode<T>(
        &mut self,
        call: impl FnOnce(&mut dyn GameMode, &mut ModeContext<'_>) -> T,
    ) -> T {
        let mut context = ModeContext {
            time: self.time,
            round_state: self.round.state,
            playfield: &self.playfield,
            objectives: &mut self.objectives,
            players: &mut self.players,
            bodies: &self.bodies,
            machinery: &self.machinery,
            random: &mut self.random,
            events: &mut self.events,
            signals: &mut self.signals,
        };
        call(&mut *self.mode, &mut context)
    }
}
