use std::sync::Arc;

use fragmind_bot::{
    BotController, Cue, DebugState, Decision, Directions, Frame, FrameIndex, Order, Player, Status, Tuning, Venue,
    musketeer,
};
use fragmind_formats::FileInUse;
use fragmind_support::Random;
use fragmind_support::text;
use fragmind_world::{PlayerId, Team, Vec3, Waypoints};
use rayon::prelude::*;

use crate::callouts::Callouts;
use crate::editor::Editor;
use crate::roles::Roles;
use crate::voice::Voice;
use crate::{Commentary, Recruit, names};

/// Fewer bots than this think faster than they can be handed to another thread.
const BATCH: usize = 16;
/// More bots than this do not fit a processor's own cache.
const CROWD: usize = 256;

pub(crate) struct Member {
    pub recruit: Recruit,
    pub mind: BotController,
    /// These are as of its last thought.
    pub status: Option<Status>,
    pub team: Option<Team>,
    pub is_alive: bool,
    pub is_carrier: bool,
    /// The last voice context that it reported, and when.
    pub context: Option<(&'static str, f64)>,
}

impl Member {
    /// The dead are further off than anyone.
    pub fn distance_to(&self, place: Vec3) -> (bool, u32) {
        (!self.is_alive, self.status.map_or(u32::MAX, |status| status.body.origin.distance(place) as u32))
    }
}

/// The bots of one match. A host adds them, and each tick tells them what happened and reads back their commands.
pub struct Bots {
    pub(crate) venue: Arc<Venue>,
    seed: u64,
    /// By player id.
    members: Vec<Option<Member>>,
    /// By player id. A name is not chosen again while its slot is unused, so that records stay unambiguous.
    names: Vec<String>,
    /// How many have ever been added, which gives each its own stream of dice.
    added: u64,
    pub(crate) tuning: Arc<Tuning>,
    roles: Roles,
    callouts: Callouts,
    survey: FrameIndex,
    /// The slot of the first bot that may deliberate in the next tick, under a budget.
    turn: usize,
    pub(crate) voice: Voice,
    pub(crate) editor: Option<Editor>,
    /// The console and the viewer both save through this, so that each knows what the other has written.
    pub waypoint_file: FileInUse,
    watch: Option<Commentary>,
    /// The first person in play, or else the first bot.
    pub(crate) first_player: Option<Player>,
}

/// The library's `Bots`, as that which has these inside. The library does not export this trait, so fragmind's tools
/// get at the engine by it and no host does.
pub trait Directed {
    fn engine(&self) -> &Bots;
    fn engine_mut(&mut self) -> &mut Bots;
}

impl Directed for Bots {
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
            seed,
            members: Vec::new(),
            names: Vec::new(),
            added: 0,
            tuning: Arc::default(),
            roles: Roles::default(),
            callouts: Callouts::default(),
            survey: FrameIndex::default(),
            turn: 0,
            voice: Voice::new(seed),
            editor: None,
            watch: None,
            first_player: None,
        }
    }

    /// On another level and without any bots, but with the same settings, voice lines and rate of the debug stream.
    pub fn start_over(&mut self, venue: Arc<Venue>, seed: u64) {
        let Self { tuning, voice, watch, .. } = std::mem::replace(self, Self::new(venue, seed));
        (self.tuning, self.voice.book, self.watch) = (tuning, voice.book, watch.map(Commentary::afresh));
    }

    /// The level as the bots now know it.
    pub fn venue(&self) -> &Arc<Venue> {
        &self.venue
    }

    /// Puts these in place of the level's waypoints.
    pub fn set_waypoints(&mut self, waypoints: Waypoints) {
        self.editor.iter_mut().for_each(|editor| editor.waypoints.clone_from(&waypoints));
        self.change_venue(self.venue.with_waypoints(waypoints));
    }

    /// For a level that has changed in mid-match. The bots keep what they have seen, and plan afresh.
    pub fn change_venue(&mut self, venue: Venue) {
        let before = std::mem::replace(&mut self.venue, Arc::new(venue));
        self.members.iter_mut().flatten().for_each(|member| member.mind.adapt(&before, &self.venue));
        self.roles.hurry();
    }

    /// Starts the debug stream, whose lines [`Self::stream`] then hands out.
    pub fn start_watching(&mut self, snapshots_a_second: f64) {
        self.watch = Some(Commentary::new(snapshots_a_second));
    }

    /// `None` unless the debug stream has been started.
    pub fn watch(&mut self) -> Option<&mut Commentary> {
        self.watch.as_mut()
    }

    /// Takes the lines of the debug stream since the last call.
    pub fn stream(&mut self) -> impl Iterator<Item = String> {
        self.watch.iter_mut().flat_map(Commentary::drain)
    }

    /// Takes effect at once, for the bots in play and those to come.
    pub(crate) fn tune(&mut self, tuning: &Tuning) {
        let tuning = Tuning { thinkers: self.tuning.thinkers.clone(), ..tuning.clone() };
        if *self.tuning != tuning {
            self.tuning = Arc::new(tuning);
            self.share_tuning();
        }
    }

    /// Offers the musketeers a thinker, which takes one over whenever it [claims](musketeer::Thinker::claim) it.
    pub fn add_thinker(&mut self, thinker: &'static dyn musketeer::Thinker) {
        Arc::make_mut(&mut self.tuning).thinkers.push(thinker);
        self.share_tuning();
    }

    /// Adds voice contexts and commands, written in TOML like the built-in ones. The error says what is wrong with them.
    pub fn add_voice_lines(&mut self, source: &str) -> Result<(), String> {
        let reported = Vec::from_iter(self.tuning.thinkers.iter().map(|thinker| thinker.context()));
        self.voice.book.with(source, &reported).map(|book| self.voice.book = book)
    }

    /// A player has said something to their team, such as "Follow me!". Their teammates nearby may answer, obey or
    /// refuse. False if it is no voice command.
    pub fn hear(&mut self, speaker: PlayerId, chat: &str) -> bool {
        self.voice.hear(speaker, chat)
    }

    pub(crate) fn share_tuning(&mut self) {
        self.members.iter_mut().flatten().for_each(|member| member.mind.tune(Arc::clone(&self.tuning), &self.venue));
        self.roles.hurry();
    }

    /// Puts a bot in charge of a player, in place of any that was, and returns the name that it has chosen. A name that
    /// has been asked for is given unless another bot in play has it.
    pub fn enlist(&mut self, player: PlayerId, recruit: Recruit) -> &str {
        self.added += 1;
        let mut random = Random::new(self.seed, self.added);
        let others = self.names.iter().enumerate().filter(|&(slot, _)| slot != usize::from(player));
        let taken = Vec::from_iter(others.map(|(_, name)| name.as_str()));
        let asked = recruit
            .name
            .as_deref()
            .map(text::printable)
            .filter(|name| self.roster().all(|(id, other)| id == player || other != name));
        let (name, spec) = (asked.unwrap_or_else(|| names::unused(recruit.spec, &mut random, &taken)), recruit.spec);
        let slot = usize::from(player);
        self.members.resize_with(self.members.len().max(slot + 1), || None);
        self.names.resize(self.members.len(), String::new());
        let mut mind = BotController::new(player, spec.brain, spec.skill, random, &self.venue);
        mind.shape(spec.personality, spec.adapts, &self.venue);
        mind.tune(Arc::clone(&self.tuning), &self.venue);
        self.members[slot] = Some(Member {
            recruit: Recruit { name: Some(name.clone()), ..recruit },
            mind,
            context: None,
            status: None,
            team: None,
            is_alive: false,
            is_carrier: false,
        });
        self.names[slot] = name;
        &self.names[slot]
    }

    /// False if no bot plays that player.
    pub fn remove(&mut self, player: PlayerId) -> bool {
        self.watch.iter_mut().for_each(|watch| watch.forget(player));
        self.roles.hurry();
        self.members.get_mut(usize::from(player)).and_then(Option::take).is_some()
    }

    /// False if no bot plays that player.
    pub fn order(&mut self, player: PlayerId, order: Order) -> bool {
        self.members
            .get_mut(usize::from(player))
            .and_then(Option::as_mut)
            .map(|member| member.mind.order(order))
            .is_some()
    }

    /// For the behaviours that a host has written.
    pub fn with_mind(&mut self, player: PlayerId, change: impl FnOnce(&mut BotController)) {
        if let Some(Some(member)) = self.members.get_mut(usize::from(player)) {
            change(&mut member.mind);
        }
    }

    /// Changes what holds for a scripted bot, and perhaps gives it a cue.
    pub(crate) fn direct(&mut self, player: PlayerId, cue: Option<Cue>, change: impl FnOnce(&mut Directions)) {
        if let Some(Some(Member { mind, .. })) = self.members.get_mut(usize::from(player)) {
            change(&mut mind.directions);
            cue.into_iter().for_each(|cue| mind.cue(cue));
        }
    }

    /// What a bot is doing and believes.
    pub fn insight(&self, player: PlayerId) -> Option<DebugState> {
        Some(self.mind(player)?.insight(&self.venue))
    }

    /// Whom a bot is fighting.
    pub fn target(&self, player: PlayerId) -> Option<PlayerId> {
        self.mind(player)?.target()
    }

    /// Lets every bot think. `statuses` is indexed by player id.
    pub fn think(&mut self, frame: &Frame<'_>, statuses: &[Status]) {
        (0..).zip(statuses).for_each(|(player, status)| self.note(player, status));
        self.oversee(frame);
        let (count, budget, first) = (self.members.len(), self.tuning.think_budget, self.turn);
        self.turn = (first + budget) % count.max(1);
        let think = |(batch, (members, statuses)): (usize, (&mut [Option<Member>], &[Status]))| {
            if count > CROWD {
                members.iter().flatten().for_each(|member| member.mind.preload(&self.venue));
            }
            for (slot, (member, status)) in (batch * BATCH..).zip(members.iter_mut().zip(statuses)) {
                if let Some(Member { mind, .. }) = member {
                    let may_deliberate = budget == 0 || (slot + count - first) % count < budget;
                    mind.think(&self.venue, (frame, &self.survey), status, may_deliberate);
                }
            }
        };
        if count < 2 * BATCH || self.venue.level.is_single_threaded || rayon::current_num_threads() == 1 {
            self.members.chunks_mut(BATCH).zip(statuses.chunks(BATCH)).enumerate().for_each(think);
        } else {
            self.members.par_chunks_mut(BATCH).zip(statuses.par_chunks(BATCH)).enumerate().for_each(think);
        }
        for (id, member) in self.members.iter_mut().enumerate() {
            member.iter_mut().for_each(|member| self.voice.note(id, member, frame.time));
        }
        if let Some(watch) = &mut self.watch {
            watch.observe((&self.venue, &self.members), frame, (0..).zip(statuses));
        }
    }

    /// Lets one bot think, for a host that has a frame of its own for each.
    pub fn think_alone(&mut self, player: PlayerId, frame: &Frame<'_>, status: &Status) {
        self.note(player, status);
        self.oversee(frame);
        let Some(Some(member)) = self.members.get_mut(usize::from(player)) else { return };
        member.mind.think(&self.venue, (frame, &self.survey), status, true);
        self.voice.note(player.into(), member, frame.time);
        if let Some(watch) = &mut self.watch {
            watch.observe((&self.venue, &self.members), frame, [(player, status)].into_iter());
        }
    }

    fn note(&mut self, player: PlayerId, status: &Status) {
        let Some(Some(member)) = self.members.get_mut(usize::from(player)) else { return };
        if member.team != status.team {
            self.roles.hurry();
        }
        (member.status, member.team) = (Some(*status), status.team);
        (member.is_alive, member.is_carrier) = (status.inventory.is_alive(), status.has_flag);
    }

    /// What is done for all the bots together.
    fn oversee(&mut self, frame: &Frame<'_>) {
        self.survey.take(&self.venue, frame);
        self.roles.review(&mut self.members, frame, &self.venue, &self.tuning);
        let team_count = Team::count_of(self.members.iter().flatten().filter_map(|member| member.team));
        self.callouts.pass_on(&mut self.members, frame, &self.venue, team_count);
        self.voice.listen(&mut self.members, frame, self.tuning.voices);
        self.voice.speak(&mut self.members, frame.time, self.tuning.voices, team_count);
        self.first_player = frame.players.iter().min_by_key(|player| player.is_bot).copied();
        if let Some(player) = self.first_player.filter(|player| player.on_ground && self.tuning.lays_waypoints) {
            self.add_waypoint_at(player.origin);
        }
    }

    /// Those in play, with their names.
    pub(crate) fn roster(&self) -> impl Iterator<Item = (PlayerId, &str)> {
        (0..=PlayerId::MAX)
            .zip(&self.names)
            .filter(|&(id, _)| self.member(id).is_some())
            .map(|(id, name)| (id, name.as_str()))
    }

    /// What a bot was told of itself when it last thought.
    pub fn status(&self, player: PlayerId) -> Option<&Status> {
        self.member(player)?.status.as_ref()
    }

    /// What a bot decided when it last thought.
    pub fn decision(&self, player: PlayerId) -> Option<&Decision> {
        self.mind(player).map(BotController::decision)
    }

    /// The name of what a bot is doing.
    pub fn behaviour(&self, player: PlayerId) -> Option<&'static str> {
        self.mind(player).map(BotController::behaviour)
    }

    fn mind(&self, player: PlayerId) -> Option<&BotController> {
        self.member(player).map(|member| &member.mind)
    }

    pub(crate) fn member(&self, player: PlayerId) -> Option<&Member> {
        self.members.get(usize::from(player))?.as_ref()
    }
}
