use std::sync::Arc;

use fragmind_game::{Random, Skill};
use fragmind_mind::{BrainKind, Decision, Frame, Mind, Order, Role, Status, Tuning, Venue};
use fragmind_world::{PlayerId, Team};
use rayon::prelude::*;

use crate::names;

/// Fewer bots than this think faster than they can be handed to another thread.
const SMALLEST_BATCH: usize = 16;

/// What kind of bot to add.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BotSpec {
    pub brain: BrainKind,
    pub skill: Skill,
}

impl BotSpec {
    pub fn new(brain: BrainKind, skill: Skill) -> Self {
        Self { brain, skill }
    }
}

struct Member {
    spec: BotSpec,
    team: Option<Team>,
    mind: Mind,
}

/// The bots of one match. A host adds them, and each tick tells them what happened and reads back their commands.
pub struct Bots {
    venue: Arc<Venue>,
    seed: u64,
    /// By player id.
    members: Vec<Option<Member>>,
    /// By player id. A name is not given again while its slot is unused, so that records stay unambiguous.
    names: Vec<String>,
    /// How many have ever been added, which gives each its own stream of dice.
    added: u64,
    tuning: Arc<Tuning>,
}

impl Bots {
    /// The same seed and the same frames give the same commands, on any number of threads.
    pub fn new(venue: Arc<Venue>, seed: u64) -> Self {
        Self { venue, seed, members: Vec::new(), names: Vec::new(), added: 0, tuning: Arc::default() }
    }

    /// Takes effect at once, for the bots in play and those to come.
    pub fn tune(&mut self, tuning: &Tuning) {
        if *self.tuning != *tuning {
            self.tuning = Arc::new(tuning.clone());
            self.members.iter_mut().flatten().for_each(|member| member.mind.tune(Arc::clone(&self.tuning)));
        }
    }

    /// Puts a bot in charge of a player, in place of any that was, and returns the name that it has chosen.
    pub fn add(&mut self, player: PlayerId, spec: BotSpec) -> &str {
        self.added += 1;
        let mut random = Random::new(self.seed, self.added);
        let name = names::unused(&mut random, &Vec::from_iter(self.names.iter().map(String::as_str)));
        let slot = usize::from(player);
        self.members.resize_with(self.members.len().max(slot + 1), || None);
        self.names.resize(self.members.len(), String::new());
        let mut mind = Mind::new(player, spec.brain, spec.skill, random, &self.venue);
        mind.tune(Arc::clone(&self.tuning));
        self.members[slot] = Some(Member { spec, team: None, mind });
        self.names[slot] = name;
        &self.names[slot]
    }

    /// False if no bot plays that player.
    pub fn remove(&mut self, player: PlayerId) -> bool {
        let was_there = self.members.get_mut(usize::from(player)).and_then(Option::take).is_some();
        self.deal_roles();
        was_there
    }

    /// False if no bot plays that player.
    pub fn order(&mut self, player: PlayerId, order: Order) -> bool {
        self.members
            .get_mut(usize::from(player))
            .and_then(Option::as_mut)
            .map(|member| member.mind.order(order))
            .is_some()
    }

    /// Lets every bot think. `statuses` is indexed by player id.
    pub fn think(&mut self, frame: &Frame<'_>, statuses: &[Status]) {
        (0..).zip(statuses).for_each(|(player, status)| self.note_team(player, status.team));
        let think = |(member, status): (&mut Option<Member>, &Status)| {
            if let Some(member) = member {
                member.mind.think(&self.venue, frame, status);
            }
        };
        if self.members.len() < 2 * SMALLEST_BATCH {
            self.members.iter_mut().zip(statuses).for_each(think);
        } else {
            self.members.par_iter_mut().zip(statuses).with_min_len(SMALLEST_BATCH).for_each(think);
        }
    }

    /// Lets one bot think, for a host that has a frame of its own for each.
    pub fn think_alone(&mut self, player: PlayerId, frame: &Frame<'_>, status: &Status) -> Option<&Decision> {
        self.note_team(player, status.team);
        let mind = &mut self.members.get_mut(usize::from(player))?.as_mut()?.mind;
        mind.think(&self.venue, frame, status);
        Some(mind.decision())
    }

    fn note_team(&mut self, player: PlayerId, team: Option<Team>) {
        if let Some(Some(member)) = self.members.get_mut(usize::from(player))
            && std::mem::replace(&mut member.team, team) != team
        {
            self.deal_roles();
        }
    }

    /// The second bot of every three on a team defends.
    fn deal_roles(&mut self) {
        for team in Team::BOTH {
            for (rank, member) in
                self.members.iter_mut().flatten().filter(|member| member.team == Some(team)).enumerate()
            {
                member.mind.role = if rank % 3 == 1 { Role::Defend } else { Role::Attack };
            }
        }
    }

    pub fn spec(&self, player: PlayerId) -> Option<BotSpec> {
        self.members.get(usize::from(player))?.as_ref().map(|member| member.spec)
    }

    /// What a bot decided when it last thought.
    pub fn decision(&self, player: PlayerId) -> Option<&Decision> {
        self.mind(player).map(Mind::decision)
    }

    /// The name of what a bot is doing.
    pub fn behaviour(&self, player: PlayerId) -> Option<&'static str> {
        self.mind(player).map(Mind::behaviour)
    }

    fn mind(&self, player: PlayerId) -> Option<&Mind> {
        self.members.get(usize::from(player))?.as_ref().map(|member| &member.mind)
    }
}
