//! A match, and the order of things within one tick.

use std::sync::Arc;

use fragmind::Venue;

use fragmind::native::{Body, Kill, Machinery, Mode, Objective, Signal, Sound, SoundKind, Team};
use fragmind_game::{Playfield, Powerup};
use fragmind_movement::{Happening, Outcome, Scene, advance};
use fragmind_support::Random;
use fragmind_world::{Effect, Neighbours, PlayerId, flat};

use crate::buildings::Works;
use crate::damage::Blow;
use crate::items::Items;
use crate::missiles::{Blast, Missiles};
use crate::modes::{self, GameMode, ModeContext};
use crate::player::Felt;
use crate::rounds::{Round, RoundState};
use crate::shots::Shot;
use crate::spawning::SpawnPoints;
use crate::{Cause, Contestant, Event, Tally};

/// Seconds between the end of one match and the start of the next.
const INTERMISSION: f64 = 5.0;
/// Seconds between footsteps, and the speed below which they make no sound.
const STRIDE_TIME: f64 = 0.3;
const SNEAKING_SPEED: f32 = 170.0;

/// More players than this are found through an index, and a player is taken to move no further than this in a tick.
const CROWD: usize = 32;
const STRIDE: f32 = 96.0;

const USUAL_TIME_LIMIT_SECONDS: f64 = 600.0;

/// When a match ends.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Limits {
    pub score: Option<i32>,
    pub seconds: Option<f64>,
}

impl Limits {
    /// Returns the limits that a mode is usually played to.
    pub fn usual(mode: Mode) -> Self {
        Self { score: modes::entry(mode).usual_score_limit, seconds: Some(USUAL_TIME_LIMIT_SECONDS) }
    }
}

/// The game itself. Players are indexed by their ids.
pub struct Match {
    pub(crate) playfield: Arc<Playfield>,
    limits: Limits,
    pub(crate) time: f64,
    started_at: f64,
    /// When the intermission began.
    ended_at: Option<f64>,
    pub(crate) random: Random,
    pub(crate) names: Vec<String>,
    pub players: Vec<Contestant>,
    pub bodies: Vec<Body>,
    crowd: Neighbours,
    pub(crate) machinery: Machinery,
    pub(crate) spawn_points: SpawnPoints,
    pub(crate) items: Items,
    pub(crate) missiles: Missiles,
    pub(crate) mode: Box<dyn GameMode>,
    pub(crate) objectives: Vec<Objective>,
    pub(crate) round: Round,
    pub(crate) buildings: Vec<Works>,
    pub(crate) buildings_made: u32,
    /// For the map's script, if that is being run.
    pub(crate) signals: Vec<Signal>,
    /// These three hold what the last tick brought.
    pub(crate) sounds: Vec<Sound>,
    pub(crate) kills: Vec<Kill>,
    pub(crate) events: Vec<(f64, Event)>,
    /// Kept for its memory.
    crushed: Vec<(PlayerId, f32)>,

    effects: Vec<(Option<PlayerId>, Effect)>,
}

impl Match {
    pub fn new(playfield: Arc<Playfield>, venue: &Venue, limits: Limits, seed: u64) -> Self {
        let mut random = Random::new(seed, 0);
        let mode = (modes::entry(playfield.mode).create)(&playfield, venue);
        let mut state = Self {
            limits,
            objectives: Vec::new(),
            round: Round::default(),
            buildings: Vec::new(),
            buildings_made: 0,
            signals: Vec::new(),
            time: 0.0,
            started_at: 0.0,
            ended_at: None,
            names: Vec::new(),
            players: Vec::new(),
            bodies: Vec::new(),
            crowd: Neighbours::default(),
            machinery: venue.machinery(0.0),
            items: Items::new(&playfield, 0.0, &mut random),
            missiles: Missiles::default(),
            sounds: Vec::new(),
            kills: Vec::new(),
            events: Vec::new(),
            crushed: Vec::new(),
            spawn_points: SpawnPoints::of(&playfield, venue, &*mode),
            mode,
            effects: Vec::new(),
            random,
            playfield: Arc::clone(&playfield),
        };
        state.place_buildings(&playfield);
        state.start_mode();
        state
    }

    fn start_mode(&mut self) {
        self.objectives.clear();
        self.with_mode(|mode, context| mode.start_match(context));
        self.start_rounds();
    }

    /// Lets the mode work on its part of the match.
    pub(crate) fn with_mode<T>(&mut self, work: impl FnOnce(&mut dyn GameMode, &mut ModeContext<'_>) -> T) -> T {
        let mut context = ModeContext {
            time: self.time,
            playfield: &self.playfield,
            objectives: &mut self.objectives,
            players: &mut self.players,
            bodies: &self.bodies,
            machinery: &self.machinery,
            random: &mut self.random,
            events: &mut self.events,
            signals: &mut self.signals,
        };
        work(&mut *self.mode, &mut context)
    }

    pub fn objectives(&self) -> &[Objective] {
        &self.objectives
    }

    pub(crate) fn carried_by(&self, id: PlayerId) -> Option<&Objective> {
        self.objectives.iter().find(|objective| objective.is_carried_by(id))
    }

    pub(crate) fn is_carrier(&self, id: PlayerId) -> bool {
        self.carried_by(id).is_some()
    }

    /// Lets a shot's hit or burst damage the objectives.
    pub(crate) fn blast_objectives(&mut self, blast: &Blast, attacker: Option<PlayerId>) {
        if let Some(attacker) = attacker {
            self.with_mode(|mode, context| mode.on_blast(context, blast, attacker));
        }
    }

    pub fn playfield(&self) -> &Playfield {
        &self.playfield
    }

    pub fn time(&self) -> f64 {
        self.time
    }

    /// Seconds of play in this match, which stop at the intermission.
    pub fn seconds_played(&self) -> f64 {
        self.ended_at.unwrap_or(self.time) - self.started_at
    }

    pub fn is_intermission(&self) -> bool {
        self.ended_at.is_some()
    }

    pub fn name(&self, player: PlayerId) -> &str {
        &self.names[usize::from(player)]
    }

    pub fn team_score(&self, team: Team) -> i32 {
        self.mode.team_score(&self.players, team)
    }

    /// Lists the scores in the order of the teams.
    pub(crate) fn team_scores(&self) -> impl Iterator<Item = i32> {
        self.playfield.teams().map(|team| self.team_score(team))
    }

    /// Takes the events since the last call, each with its time.
    pub fn drain_events(&mut self) -> impl Iterator<Item = (f64, Event)> {
        self.events.drain(..)
    }

    /// Adds a player, who spawns as soon as there is room. The rules choose the team and the spawn point unless they are given.
    pub fn join(&mut self, name: &str, team: Option<Team>, spawn: Option<usize>) -> PlayerId {
        let id = self.add_slot(name);
        (self.players[usize::from(id)].team, self.players[usize::from(id)].has_left) = (self.choose_team(team), false);
        self.note(Event::Join(id));
        match spawn {
            Some(spawn) => self.spawn_at(id, spawn, self.playfield.level.spawns[spawn].origin),
            None => self.respawn(id),
        }
        id
    }

    /// For a player who is not in the game yet.
    pub(crate) fn add_slot(&mut self, name: &str) -> PlayerId {
        self.players.push(Contestant { has_left: true, ..Contestant::default() });
        self.bodies.push(Body { solid: false, ..Body::at(self.playfield.level.spawns[0].origin) });
        self.names.push(name.to_owned());
        self.ids().end - 1
    }

    /// The one that is wished for, or else the smaller, in a mode that has teams.
    pub(crate) fn choose_team(&self, wish: Option<Team>) -> Option<Team> {
        let size =
            |team: &Team| self.players.iter().filter(|player| player.team == Some(*team) && !player.has_left).count();
        wish.or(self.playfield.teams().min_by_key(size)).filter(|_| self.playfield.mode.has_teams())
    }

    pub fn leave(&mut self, id: PlayerId) {
        self.withdraw(id);
        self.note(Event::Leave(id));
    }

    pub(crate) fn spectate(&mut self, id: PlayerId) {
        self.withdraw(id);
        self.note(Event::Spectate(id));
    }

    fn withdraw(&mut self, id: PlayerId) {
        let player = &mut self.players[usize::from(id)];
        (player.has_left, player.inventory.health, self.bodies[usize::from(id)].solid) = (true, 0, false);
        let kept = self.buildings.iter_mut().filter(|works| player.keeps_buildings && works.shown.owner == Some(id));
        kept.for_each(|works| works.shown.owner = None);
        self.demolish(None, |works| works.shown.owner == Some(id));
        self.with_mode(|mode, context| mode.on_player_out(context, id));
    }

    pub(crate) fn ids(&self) -> std::ops::Range<PlayerId> {
        0..self.players.len() as PlayerId
    }

    pub(crate) fn note(&mut self, event: Event) {
        self.events.push((self.time, event));
    }

    pub(crate) fn make_sound(&mut self, player: PlayerId, kind: SoundKind) {
        let (team, origin) = (self.players[usize::from(player)].team, self.bodies[usize::from(player)].origin);
        if kind != SoundKind::Movement || !self.players[usize::from(player)].life.guise.is_undercover() {
            self.sounds.push(Sound { player, team, origin, kind });
        }
    }

    /// Everything that can be hit, except for one player.
    pub(crate) fn scene(&self, except: Option<PlayerId>) -> Scene<'_> {
        let scene = self.machinery.scene(&self.playfield.level).with_players(
            &self.bodies,
            &self.playfield.game.movement,
            except,
        );
        if self.bodies.len() > CROWD { scene.indexed(&self.crowd, STRIDE) } else { scene }
    }

    /// Notes where everyone is, which must be done whenever someone may have moved by more than a stride.
    pub(crate) fn index_crowd(&mut self) {
        if self.bodies.len() > CROWD {
            self.crowd.refill(self.bodies.iter().map(|body| body.origin));
        }
    }

    /// Applies every player's command for `seconds`. All move before any fires, so no slot has an edge.
    pub fn step(&mut self, seconds: f64) {
        let (playfield, dt) = (Arc::clone(&self.playfield), seconds as f32);
        self.sounds.clear();
        self.signals.retain(|_| self.machinery.is_scripted);
        self.kills.clear();
        self.players.iter_mut().for_each(|player| player.felt = Felt::default());
        self.time += seconds;
        if let Some(ended_at) = self.ended_at {
            if self.time >= ended_at + INTERMISSION {
                self.restart();
            }
            return;
        }
        self.index_crowd();
        for id in self.ids() {
            if self.is_alive(id) { self.move_player(&playfield, id, dt) } else { self.await_respawn(id) }
        }
        self.run_machinery(&playfield, dt);
        self.index_crowd();
        self.fly_missiles(&playfield, dt);
        self.use_weapons(&playfield, dt);
        self.run_buildings(&playfield, dt);
        self.items.index_dropped();
        for id in self.ids() {
            if self.is_alive(id) {
                self.run_specials(&playfield, id, dt);
                self.pass_time(&playfield, id, dt);
                self.touch_items(&playfield, id, dt);
            }
        }
        self.release_spent_items(&playfield);
        self.items.update(self.time);
        self.with_mode(|mode, context| mode.step(context, dt));
        self.advance_round();
        let is_won = self.limits.score.is_some_and(|limit| self.mode.leading_score(&self.players) >= limit);
        if is_won || self.limits.seconds.is_some_and(|limit| self.seconds_played() + 1e-6 >= limit) {
            self.ended_at = Some(self.time);
        }
    }

    pub fn is_alive(&self, player: PlayerId) -> bool {
        self.bodies[usize::from(player)].solid
    }

    fn restart(&mut self) {
        (self.started_at, self.ended_at) = (self.time, None);
        self.players.iter_mut().for_each(|player| player.tally = Tally::default());
        self.start_mode();
        self.reset_level();
    }

    /// For a new round, in which everyone spawns afresh.
    pub(crate) fn reset_level(&mut self) {
        self.machinery = Machinery::new(&self.playfield.level, self.time);
        self.items = Items::new(&self.playfield, self.time, &mut self.random);
        (self.missiles, self.round.restarts) = (Missiles::default(), self.round.restarts + 1);
        self.place_buildings(&Arc::clone(&self.playfield));
        self.bodies.iter_mut().for_each(|body| body.solid = false);
        for id in self.ids() {
            if !self.players[usize::from(id)].has_left && !self.players[usize::from(id)].stays_dead {
                self.respawn(id);
            }
        }
    }

    fn move_player(&mut self, playfield: &Playfield, id: PlayerId, dt: f32) {
        let (index, game) = (usize::from(id), &playfield.game);
        let player = &mut self.players[index];
        if self.round.state == RoundState::Preround || self.time < player.life.taunts_until {
            player.command = fragmind::native::Command {
                view: player.command.view,
                special: player.command.special,
                ..Default::default()
            };
        }
        let (mut body, Contestant { command, inventory, .. }) = (self.bodies[index], &self.players[index]);
        body.haste = if inventory.has(Powerup::Haste) { game.powerups.haste } else { 1.0 }
            * self.carried_by(id).map_or(1.0, |objective| self.mode.carry_speed(objective))
            * game.class(inventory.class).map_or(1.0, |class| class.speed / game.movement.speed);
        (body.flying, body.can_long_jump) = (inventory.has(Powerup::Flight), inventory.has_long_jump);
        let outcome = advance(&mut body, command, dt, &game.movement, &self.scene(Some(id)));
        let (effects, launches) = (&mut self.effects, body.launches);
        self.machinery.touch(&playfield.level, &game.movement, id, &mut body, &outcome, |happening| {
            if let Happening::Effect { player, effect } = happening {
                effects.push((player, effect.clone()));
            }
        });
        self.bodies[index] = body;
        self.players[index].felt.bumped = outcome.bumped_player.map(|other| self.bodies[usize::from(other)].origin);
        self.sound_out_movement(id, &outcome, body.launches != launches);
        self.suffer_landing(playfield, id, outcome.impact);
        self.apply_effects(playfield);
    }

    fn sound_out_movement(&mut self, id: PlayerId, outcome: &Outcome, was_launched: bool) {
        let (body, life) = (&self.bodies[usize::from(id)], &mut self.players[usize::from(id)].life);
        let is_running =
            body.ground.is_some() && flat(body.velocity).length() > SNEAKING_SPEED && !outcome.silent_ground;
        if outcome.jumped || was_launched || outcome.impact > 260.0 || (is_running && self.time >= life.next_footstep) {
            life.next_footstep = self.time + STRIDE_TIME;
            self.make_sound(id, SoundKind::Movement);
        }
    }

    fn run_machinery(&mut self, playfield: &Playfield, dt: f32) {
        let (effects, crushed) = (&mut self.effects, &mut self.crushed);
        self.machinery.advance(&playfield.level, &playfield.game.movement, dt, &mut self.bodies, |happening| {
            match happening {
                Happening::Effect { player, effect } => effects.push((player, effect.clone())),
                Happening::Crushed { player, damage } => crushed.push((player, damage)),
            }
        });
        while let Some((player, damage)) = self.crushed.pop() {
            let squeezed = &mut self.players[usize::from(player)].life.squeezed;
            let whole = (*squeezed + damage).floor();
            *squeezed += damage - whole;
            self.hurt(player, Blow::of_world(Cause::Crush, whole as i32));
        }
        self.apply_effects(playfield);
    }

    pub(crate) fn affect(&mut self, id: PlayerId, effect: &Effect) {
        let playfield = Arc::clone(&self.playfield);
        self.bodies[usize::from(id)].launch(effect, &playfield.game.movement);
        if let Effect::Move(mover) = *effect {
            self.machinery.set_off(&playfield.level, mover, Some(id));
        }
        self.effects.push((Some(id), effect.clone()));
    }

    fn apply_effects(&mut self, playfield: &Playfield) {
        let mut effects = std::mem::take(&mut self.effects);
        for (player, effect) in effects.drain(..) {
            match (player.filter(|&player| self.is_alive(player)), effect) {
                (_, Effect::Shoot { weapon, origin, direction }) => {
                    if let Some(weapon) = playfield.game.weapon_id(&weapon) {
                        self.fire(playfield, &Shot::plain(playfield, None, weapon, origin, direction));
                    }
                }
                (Some(player), Effect::Teleport { .. }) => self.telefrag_around(player),
                (Some(player), Effect::Hurt { damage }) => self.hurt(player, Blow::of_world(Cause::Trigger, damage)),
                (Some(player), Effect::StripPowerups) => self.players[usize::from(player)].inventory.powerups.fill(0.0),
                (Some(player), Effect::Give { classname, count }) => {
                    if let Some(item) = playfield.game.item_id(&classname).map(|item| &playfield.game.items[item]) {
                        self.players[usize::from(player)].inventory.take(
                            &playfield.game,
                            item.gives,
                            count.unwrap_or(item.amount),
                            false,
                        );
                    }
                }
                _ => {}
            }
        }
        self.effects = effects;
    }
}
