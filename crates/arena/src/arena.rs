//! A match with bots in it.

use std::sync::Arc;

use fragmind::native::{BotSpec, Building, Frame, Missile, Player, Recruit, Status, Team, Vec3};
use fragmind::{Bots, Venue};
use fragmind_game::{Playfield, Powerup};
use fragmind_world::PlayerId;
use xxhash_rust::xxh3::Xxh3Default;

use crate::stuck::StuckWatch;
use crate::{Contestant, Event, Limits, Match};

pub struct Arena {
    pub state: Match,
    pub bots: Bots,
    /// For each player that is a bot, or was one until it left.
    pub specs: Vec<Option<BotSpec>>,
    pub(crate) allows_chat: bool,
    /// The length of a tick.
    seconds: f64,
    digest: Xxh3Default,
    watches: Vec<StuckWatch>,
    /// What the bots are told, kept for its memory.
    statuses: Vec<Status>,
    players: Vec<Player>,
    missiles: Vec<Missile>,
    buildings: Vec<Building>,
    scores: Vec<i32>,
}

impl Arena {
    pub const MOST_PLAYERS: usize = 4096;
    /// `venue` is the same level and game, as the bots have them.
    pub fn new(playfield: Arc<Playfield>, venue: &Venue, limits: Limits, seed: u64, tick_rate: u32) -> Self {
        Self {
            state: Match::new(playfield, venue, limits, seed),
            bots: Bots::new(venue, seed),
            specs: Vec::new(),
            allows_chat: true,
            seconds: 1.0 / f64::from(tick_rate),
            digest: Xxh3Default::new(),
            watches: Vec::new(),
            statuses: Vec::new(),
            players: Vec::new(),
            missiles: Vec::new(),
            buildings: Vec::new(),
            scores: Vec::new(),
        }
    }

    /// See [`Match::join`] for `team` and `spawn`.
    pub fn add_bot(&mut self, spec: BotSpec, team: Option<Team>, spawn: Option<usize>) -> PlayerId {
        self.enlist(Recruit { team, ..spec.into() }, spawn)
    }

    pub fn enlist(&mut self, recruit: Recruit, spawn: Option<usize>) -> PlayerId {
        self.specs.resize(self.state.players.len(), None);
        self.specs.push(Some(recruit.spec));
        let (team, name) = (recruit.team, self.seat(self.state.ids().end, recruit));
        self.state.join(&name, team, spawn)
    }

    /// Returns the name that the bot has taken. It is not that of anyone who has played, since records go by names.
    fn seat(&mut self, id: PlayerId, mut recruit: Recruit) -> String {
        recruit.name.take_if(|name| self.state.names.contains(name));
        let bot = self.bots.seat(id, recruit);
        self.bots.name(bot).unwrap_or_default().to_owned()
    }

    /// The name of what a bot is doing.
    pub fn behaviour(&self, id: PlayerId) -> Option<&'static str> {
        self.bots.behaviour(self.bots.player_in(id)?).ok()
    }

    /// For a bot that is yet to be [`Self::recast`]. `None` once the ids have run out.
    pub(crate) fn add_slot(&mut self, recruit: Recruit) -> Option<PlayerId> {
        let id = Some(self.state.ids().end).filter(|&id| id < PlayerId::MAX)?;
        let name = self.seat(id, recruit);
        Some(self.state.add_slot(&name))
    }

    /// Gives a slot that is not playing a new mind under its old name, and leaves it to be spawned.
    pub(crate) fn recast(&mut self, id: PlayerId, recruit: Recruit) {
        let (slot, team) = (usize::from(id), self.state.choose_team(recruit.team));
        self.specs.resize(self.state.players.len(), None);
        self.specs[slot] = Some(recruit.spec);
        self.state.players[slot] = Contestant { team, tally: self.state.players[slot].tally, ..Contestant::default() };
        self.bots.seat(id, Recruit { name: Some(self.state.name(id).to_owned()), ..recruit });
    }

    /// Adds a bot at `place`, or as near to it as there is room.
    pub fn drop_bot(&mut self, spec: BotSpec, place: Vec3, yaw: f32) -> PlayerId {
        let spot = self.state.free_spot_near(place + Vec3::Z).unwrap_or(place);
        let id = self.add_bot(spec, None, None);
        self.state.spawn_at(id, 0, spot);
        self.state.bodies[usize::from(id)].view.yaw = yaw;
        id
    }

    pub fn remove_bot(&mut self, id: PlayerId) {
        let _ = self.bots.player_in(id).map(|bot| self.bots.remove(bot));
        self.state.leave(id);
    }

    pub fn tick_seconds(&self) -> f64 {
        self.seconds
    }

    /// For how long a bot has had somewhere to go and stayed where it is now.
    pub fn seconds_stuck(&self, id: PlayerId) -> f32 {
        self.watches.get(usize::from(id)).map_or(0.0, |watch| watch.seconds)
    }

    /// A hash of every player's state after every tick so far.
    pub fn digest(&self) -> u64 {
        self.digest.digest()
    }

    /// Lets the bots think, and plays one tick. Players without a bot keep their last command.
    pub fn tick(&mut self) {
        let first_event = self.state.events.len();
        self.think();
        self.step();
        self.commentate(first_event);
    }

    /// The game's half of a tick.
    pub fn step(&mut self) {
        self.state.step(self.seconds);
        for (body, player) in self.state.bodies.iter().zip(&self.state.players) {
            let (origin, inventory) = (body.origin.to_array().map(f32::to_bits), &player.inventory);
            let [pitch, yaw] = [body.view.pitch, body.view.yaw].map(f32::to_bits);
            let rest = [inventory.health as u32, inventory.armour as u32, inventory.weapons, player.tally.score as u32];
            for words in [[origin[0], origin[1], origin[2], pitch], rest, [yaw, player.life.weapon as u32, 0, 0]] {
                self.digest.update(words.map(u32::to_le_bytes).as_flattened());
            }
        }
    }

    /// The bots' half of a tick.
    pub fn think(&mut self) {
        self.describe();
        let (state, dt) = (&self.state, self.seconds as f32);
        let frame = Frame {
            is_intermission: state.is_intermission(),
            players: &self.players,
            names: &state.names,
            missiles: &self.missiles,
            pickups: &state.items.present,
            dropped: &state.items.dropped,
            objectives: &state.objectives,
            buildings: &self.buildings,
            scores: &self.scores,
            sounds: &state.sounds,
            kills: &state.kills,
            ..Frame::empty(state.time, dt, &state.machinery)
        };
        self.bots
            .think_frame(&frame, &self.statuses)
            .expect("movement stays finite, and the bots have the match's own game");
        self.watches.resize(self.statuses.len(), StuckWatch::default());
        for (id, watch) in self.state.ids().zip(&mut self.watches) {
            let Some(decision) = self.bots.decision(id) else { continue };
            let player = &mut self.state.players[usize::from(id)];
            player.command = decision.command;
            let stuck = watch.observe(
                self.state.bodies[usize::from(id)].origin,
                decision.is_travelling && self.state.round.state != crate::RoundState::Preround,
                dt,
            );
            player.tally.stuck_seconds += stuck;
            if stuck > 2.0 * dt {
                self.state.note(Event::Stuck(id));
            }

            for &change in &decision.changes {
                self.state.note(Event::Behaviour(id, change));
            }
            if let Some(point) = decision.reached {
                self.state.note(Event::Waypoint(id, point));
            }
            if self.allows_chat && !decision.speech.is_empty() {
                let context = Some(decision.speech_context.clone()).filter(|context| !context.is_empty());
                self.state.note(Event::Say { bot: id, text: decision.speech.clone(), context });
            }
        }
    }

    fn describe(&mut self) {
        self.statuses.clear();
        self.players.clear();
        for (id, (&body, player)) in (0..).zip(self.state.bodies.iter().zip(&self.state.players)) {
            let (team, inventory, felt) = (player.team, player.inventory, player.felt);
            self.statuses.push(Status {
                team,
                has_flag: self.state.is_carrier(id),
                is_reloading: player.life.loading.is_some(),
                charge: player.life.charge.map(|(_, seconds)| seconds),
                reload: player.life.reload.max(0.0),
                hurt: felt.hurt,
                damage_dealt: felt.damage_dealt,
                bumped: felt.bumped,
                guise: player.life.guise,
                ..Status::new(body, inventory, player.life.weapon)
            });
            self.players.extend(body.solid.then(|| Player {
                id,
                team,
                origin: body.origin,
                velocity: body.velocity,
                crouched: body.crouched,
                on_ground: !body.is_falling(),
                weapon: Some(player.life.weapon),
                is_bot: self.specs.get(usize::from(id)).is_some_and(Option::is_some),
                class: inventory.class,
                guise: player.life.guise,
                wounds:
                    (1.0 - inventory.health as f32 / inventory.full_health(&self.state.playfield.game) as f32).max(0.0),
                has_quad: inventory.has(Powerup::Quad),
                is_invisible: inventory.has(Powerup::Invisibility) && !player.command.attack,
                ..Player::default()
            }));
        }
        self.scores.clear();
        self.scores.extend(self.state.team_scores());
        self.buildings.clear();
        self.buildings.extend(self.state.buildings());
        self.missiles.clear();
        self.missiles.extend(self.state.missiles.iter());
    }
}
