//! A match with bots in it. Each tick tells the bots of the match, and plays their commands.

use std::sync::Arc;

use fragmind::native::{BotSpec, Decision, Recruit, Team, Vec3};
use fragmind::{Bots, Venue};
use fragmind_game::Playfield;
use fragmind_world::PlayerId;

use crate::debug_stream;
use crate::digest::Digest;
use crate::frame_buffers::FrameBuffers;
use crate::simulation::{Event, Limits, Match, MatchPlayer, RoundState};
use crate::stuck_detector::StuckDetector;

/// A match, and the bots that play in it.
pub struct Arena {
    pub state: Match,
    pub bots: Bots,
    /// Each player who is a bot, or was one until it left, has a spec at its id.
    pub specs: Vec<Option<BotSpec>>,
    pub(crate) allows_chat: bool,
    /// The roster keeps these bots quiet.
    pub(crate) muted_bots: Vec<PlayerId>,
    tick_seconds: f64,
    digest: Digest,
    stuck_detectors: Vec<StuckDetector>,
    frame_buffers: FrameBuffers,
}

impl Arena {
    pub const MAX_PLAYERS: usize = 4096;

    /// Starts a match without players. `venue` is the bots' form of the playfield's level and game.
    pub fn new(
        playfield: Arc<Playfield>,
        venue: &Venue,
        limits: Limits,
        seed: u64,
        tick_rate: u32,
    ) -> Self {
        Self {
            state: Match::new(playfield, venue, limits, seed),
            bots: Bots::new(venue, seed),
            specs: Vec::new(),
            allows_chat: true,
            muted_bots: Vec::new(),
            tick_seconds: 1.0 / f64::from(tick_rate),
            digest: Digest::default(),
            stuck_detectors: Vec::new(),
            frame_buffers: FrameBuffers::default(),
        }
    }

    /// Adds a bot that picks its own name. See [`Match::join`] for `team` and `spawn`.
    pub fn add_bot(&mut self, spec: BotSpec, team: Option<Team>, spawn: Option<usize>) -> PlayerId {
        self.add_recruit(
            Recruit {
                team,
                ..spec.into()
            },
            spawn,
        )
    }

    /// Adds a bot with the name, team and looks that `recruit` asks for.
    pub fn add_recruit(&mut self, recruit: Recruit, spawn: Option<usize>) -> PlayerId {
        self.specs.resize(self.state.players.len(), None);
        self.specs.push(Some(recruit.spec));
        let team = recruit.team;
        let name = self.create_bot(self.state.next_id(), recruit);
        self.state.join(&name, team, spawn)
    }

    /// Adds a bot at `place`, or as near to it as there is room.
    pub fn add_bot_near(&mut self, spec: BotSpec, place: Vec3, yaw: f32) -> PlayerId {
        let origin = self.state.free_spot_near(place + Vec3::Z).unwrap_or(place);
        let id = self.add_bot(spec, None, None);
        self.state.spawn_at(id, 0, origin);
        self.state.body_mut(id).view.yaw = yaw;
        id
    }

    /// Takes a player out of the match, and removes their bot if they have one.
    pub fn remove_bot(&mut self, id: PlayerId) {
        if let Some(bot) = self.bots.player_in(id) {
            // Removing fails only for a stale handle, and this one has just been looked up.
            let _ = self.bots.remove(bot);
        }
        self.state.leave(id);
    }

    /// Adds a slot for [`Self::reuse_slot`] to fill. Returns `None` once the ids have run out.
    pub(crate) fn add_slot(&mut self, recruit: Recruit) -> Option<PlayerId> {
        let id = self.state.next_id();
        if id == PlayerId::MAX {
            return None;
        }
        let name = self.create_bot(id, recruit);
        Some(self.state.add_slot(&name))
    }

    /// Puts a new bot into a slot that is not playing. It keeps the slot's name and statistics,
    /// and has yet to be spawned.
    pub(crate) fn reuse_slot(&mut self, id: PlayerId, recruit: Recruit) {
        self.specs.resize(self.state.players.len(), None);
        self.specs[usize::from(id)] = Some(recruit.spec);
        let team = self.state.choose_team(recruit.team);
        let player = self.state.player_mut(id);
        *player = MatchPlayer {
            team,
            stats: player.stats,
            weapon_stats: std::mem::take(&mut player.weapon_stats),
            ..MatchPlayer::default()
        };
        let name = self.state.name(id).to_owned();
        self.bots.seat(
            id,
            Recruit {
                name: Some(name),
                ..recruit
            },
        );
    }

    /// Creates the bot for a slot, and returns the name that it has taken.
    fn create_bot(&mut self, id: PlayerId, mut recruit: Recruit) -> String {
        // Records go by name, so nobody may have the name of someone who has played before.
        if recruit
            .name
            .as_ref()
            .is_some_and(|name| self.state.names.contains(name))
        {
            recruit.name = None;
        }
        let bot = self.bots.seat(id, recruit);
        self.bots.name(bot).unwrap_or_default().to_owned()
    }

    /// Returns the name of what a bot is doing.
    pub fn behaviour(&self, id: PlayerId) -> Option<&'static str> {
        let bot = self.bots.player_in(id)?;
        self.bots.behaviour(bot).ok()
    }

    pub fn tick_seconds(&self) -> f64 {
        self.tick_seconds
    }

    /// Returns for how long a bot has had somewhere to go and has stayed where it is now.
    pub fn seconds_stuck(&self, id: PlayerId) -> f32 {
        self.stuck_detectors
            .get(usize::from(id))
            .map_or(0.0, StuckDetector::seconds_in_place)
    }

    /// Returns a hash of every player's state after every tick so far.
    pub fn digest(&self) -> u64 {
        self.digest.value()
    }

    /// Lets the bots think, and plays one tick. Players without a bot keep their last command.
    pub fn tick(&mut self) {
        let first_new_event = self.state.events.len();
        self.think();
        self.step();
        debug_stream::publish(
            &mut self.bots,
            &self.state,
            &self.state.events[first_new_event..],
        );
    }

    /// Runs the game's half of a tick.
    pub fn step(&mut self) {
        self.state.step(self.tick_seconds);
        self.digest.add_tick(&self.state);
    }

    /// Runs the bots' half of a tick, which sets their commands.
    pub fn think(&mut self) {
        let dt = self.tick_seconds as f32;
        self.frame_buffers.refill(&self.state, &self.specs);
        let frame = self.frame_buffers.frame(&self.state, dt);
        self.bots
            .think_frame(&frame, self.frame_buffers.statuses())
            .expect("movement stays finite, and the bots have the match's own game");

        self.stuck_detectors
            .resize(self.state.players.len(), StuckDetector::default());
        for (id, detector) in self.state.player_ids().zip(&mut self.stuck_detectors) {
            let Some(decision) = self.bots.decision(id) else {
                continue;
            };
            self.state.player_mut(id).command = decision.command;
            count_stuck_time(&mut self.state, id, decision, detector, dt);
            log_progress(&mut self.state, id, decision);
            if self.allows_chat && !self.muted_bots.contains(&id) {
                log_speech(&mut self.state, id, decision);
            }
        }
    }
}

fn count_stuck_time(
    state: &mut Match,
    bot: PlayerId,
    decision: &Decision,
    detector: &mut StuckDetector,
    dt: f32,
) {
    let is_held_still = state.round_state() == RoundState::Preround;
    let is_travelling = decision.is_travelling && !is_held_still;
    let added_seconds = detector.observe(state.body(bot).origin, is_travelling, dt);
    state.player_mut(bot).stats.stuck_seconds += added_seconds;

    // The tick in which a stay begins to count adds the whole stay. Later ticks add only `dt`.
    let has_become_stuck = added_seconds > 2.0 * dt;
    if has_become_stuck {
        state.log(Event::Stuck(bot));
    }
}

/// Logs a bot's changes of behaviour, and the waypoint that it has reached.
fn log_progress(state: &mut Match, bot: PlayerId, decision: &Decision) {
    for &change in &decision.changes {
        state.log(Event::Behaviour(bot, change));
    }
    if let Some(waypoint) = decision.reached {
        state.log(Event::Waypoint(bot, waypoint));
    }
}

fn log_speech(state: &mut Match, bot: PlayerId, decision: &Decision) {
    if decision.speech.is_empty() {
        return;
    }
    let is_voice_command = !decision.speech_context.is_empty();
    let context = is_voice_command.then(|| decision.speech_context.clone());
    state.log(Event::Say {
        bot,
        text: decision.speech.clone(),
        context,
    });
}
