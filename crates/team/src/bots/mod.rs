//! The bots of one match: adding and removing them, their shared settings, and looking into them.

mod level_changes;
mod saving;
mod tick;

use std::sync::Arc;

use fragmind_bot::{
    BotController, DebugState, Decision, FrameIndex, Order, Player, Status, Tuning, Venue,
    musketeer,
};
use fragmind_formats::FileInUse;
use fragmind_support::Random;
use fragmind_world::PlayerId;

use crate::callouts::Callouts;
use crate::debug_stream::Commentary;
use crate::recruit::Recruit;
use crate::roles::Roles;
use crate::roster::Roster;
use crate::squads::Squads;
use crate::team_venues::TeamVenues;
use crate::voice::{Voice, VoiceLinesError};

/// The bots of one match. A host adds them, and each tick tells them what has happened and reads
/// back their commands.
pub struct Bots {
    venue: Arc<Venue>,
    team_venues: TeamVenues,
    seed: u64,
    roster: Roster,
    /// Counts every bot that has ever been added, which gives each its own random stream.
    bots_added: u64,
    tuning: Arc<Tuning>,
    roles: Roles,
    squads: Squads,
    callouts: Callouts,
    voice: Voice,
    frame_index: FrameIndex,
    /// Under a think budget, the bots from this slot on may deliberate in the next tick.
    next_to_deliberate: usize,
    /// The console and the viewer both save through this, so that each knows what the other has
    /// written.
    pub waypoint_file: FileInUse,
    debug_stream: Option<Commentary>,
    first_player: Option<Player>,
}

/// Gives fragmind's own tools the engine inside the public library's `Bots`. The library does not
/// export this trait, so no host can reach the engine by it.
pub trait HasEngine {
    fn engine(&self) -> &Bots;
    fn engine_mut(&mut self) -> &mut Bots;
}

impl HasEngine for Bots {
    fn engine(&self) -> &Bots {
        self
    }

    fn engine_mut(&mut self) -> &mut Bots {
        self
    }
}

impl Bots {
    /// The same seed and the same frames give the same commands, on any number of threads.
    pub fn new(venue: Arc<Venue>, seed: u64) -> Self {
        Self {
            waypoint_file: FileInUse::new(&venue.level),
            venue,
            team_venues: TeamVenues::default(),
            seed,
            roster: Roster::default(),
            bots_added: 0,
            tuning: Arc::default(),
            roles: Roles::default(),
            squads: Squads::new(seed),
            callouts: Callouts::default(),
            voice: Voice::new(seed),
            frame_index: FrameIndex::default(),
            next_to_deliberate: 0,
            debug_stream: None,
            first_player: None,
        }
    }

    /// Starts on another level without any bots. The settings, the voice lines and the debug
    /// stream's rate are kept.
    pub fn start_over(&mut self, venue: Arc<Venue>, seed: u64) {
        let previous = std::mem::replace(self, Self::new(venue, seed));
        self.tuning = previous.tuning;
        self.voice.phrasebook = previous.voice.phrasebook;
        self.debug_stream = previous.debug_stream.map(Commentary::for_next_level);
    }

    pub fn venue(&self) -> &Arc<Venue> {
        &self.venue
    }

    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// Returns the first person in the last frame, or else the first bot.
    pub fn first_player(&self) -> Option<Player> {
        self.first_player
    }

    /// Starts the debug stream, whose lines [`Self::take_debug_lines`] then hands out.
    pub fn start_debug_stream(&mut self, snapshots_per_second: f64) {
        self.debug_stream = Some(Commentary::new(snapshots_per_second));
    }

    pub fn stop_debug_stream(&mut self) {
        self.debug_stream = None;
    }

    /// Returns the debug stream, if it has been started.
    pub fn debug_stream(&mut self) -> Option<&mut Commentary> {
        self.debug_stream.as_mut()
    }

    /// Takes the lines that the debug stream has gained since the last call.
    pub fn take_debug_lines(&mut self) -> impl Iterator<Item = String> {
        self.debug_stream.iter_mut().flat_map(Commentary::drain)
    }

    pub fn tuning(&self) -> &Tuning {
        &self.tuning
    }

    /// Applies the console's settings to the bots in play and to those to come. The host's thinkers
    /// are kept.
    pub fn set_tuning(&mut self, tuning: &Tuning) {
        let tuning = Tuning {
            thinkers: self.tuning.thinkers.clone(),
            ..tuning.clone()
        };
        if *self.tuning != tuning {
            self.tuning = Arc::new(tuning);
            self.share_tuning();
        }
    }

    /// Offers the musketeers a thinker, which takes one over whenever it
    /// [claims](musketeer::Thinker::claim) it.
    pub fn add_thinker(&mut self, thinker: &'static dyn musketeer::Thinker) {
        Arc::make_mut(&mut self.tuning).thinkers.push(thinker);
        self.share_tuning();
    }

    fn share_tuning(&mut self) {
        for member in self.roster.members_mut() {
            member
                .controller
                .set_tuning(Arc::clone(&self.tuning), &self.venue);
        }
        self.roles.review_soon();
    }

    /// Adds voice contexts and commands, written in TOML like the built-in ones.
    pub fn add_voice_lines(&mut self, source: &str) -> Result<(), VoiceLinesError> {
        let thinker_contexts: Vec<&str> = self
            .tuning
            .thinkers
            .iter()
            .map(|thinker| thinker.context())
            .collect();
        self.voice.phrasebook = self.voice.phrasebook.extended(source, &thinker_contexts)?;
        Ok(())
    }

    /// Passes on what a player has said to their team, such as "Follow me!". Teammates nearby may
    /// answer, obey or refuse. Returns whether it is a voice command.
    pub fn hear(&mut self, speaker: PlayerId, chat: &str) -> bool {
        self.voice.hear(speaker, chat)
    }

    /// Puts a bot in charge of a player, in place of any that was, and returns its name.
    pub fn add(&mut self, player: PlayerId, recruit: Recruit) -> &str {
        self.bots_added += 1;
        let mut random = Random::new(self.seed, self.bots_added);
        let name = self.roster.choose_name(player, &recruit, &mut random);

        let spec = recruit.spec;
        let mut controller =
            BotController::new(player, spec.brain, spec.skill, random, &self.venue);
        controller.set_personality(spec.personality, spec.adapts, &self.venue);
        controller.set_tuning(Arc::clone(&self.tuning), &self.venue);
        self.roster.insert(player, name, recruit, controller);
        self.roster.name(player)
    }

    /// Takes a player off the scoreboard, and returns whether a bot was playing them.
    pub fn remove(&mut self, player: PlayerId) -> bool {
        if let Some(stream) = &mut self.debug_stream {
            stream.forget(player);
        }
        self.roles.review_soon();
        self.roster.remove(player).is_some()
    }

    /// Gives a bot an order. Returns whether a bot plays that player.
    pub fn order(&mut self, player: PlayerId, order: Order) -> bool {
        let Some(controller) = self.controller_mut(player) else {
            return false;
        };
        controller.order(order);
        true
    }

    pub fn controller_mut(&mut self, player: PlayerId) -> Option<&mut BotController> {
        Some(&mut self.roster.get_mut(player)?.controller)
    }

    fn controller(&self, player: PlayerId) -> Option<&BotController> {
        Some(&self.roster.get(player)?.controller)
    }

    /// Returns what a bot is doing and what it believes.
    pub fn debug_state(&self, player: PlayerId) -> Option<DebugState> {
        let member = self.roster.get(player)?;
        let venue = self.team_venues.venue_for(&self.venue, member.team);
        Some(member.controller.debug_state(venue))
    }

    /// Returns whom a bot is fighting.
    pub fn target(&self, player: PlayerId) -> Option<PlayerId> {
        self.controller(player)?.target()
    }

    /// Returns what a bot was told of itself when it last thought.
    pub fn status(&self, player: PlayerId) -> Option<&Status> {
        self.roster.get(player)?.status.as_ref()
    }

    /// Returns what a bot decided when it last thought.
    pub fn decision(&self, player: PlayerId) -> Option<&Decision> {
        self.controller(player).map(BotController::decision)
    }

    /// Returns the name of a bot's running behaviour.
    pub fn behaviour(&self, player: PlayerId) -> Option<&'static str> {
        self.controller(player).map(BotController::behaviour_name)
    }
}
