use std::sync::Arc;

use fragmind_game::{Random, Skill};
use fragmind_mind::{BrainKind, Decision, Frame, Mind, Order, Status, Venue};
use fragmind_world::PlayerId;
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
    name: String,
    mind: Mind,
}

/// The bots of one match. A host adds them, and each tick tells them what happened and reads back their commands.
pub struct Bots {
    venue: Arc<Venue>,
    seed: u64,
    /// By player id.
    members: Vec<Option<Member>>,
    /// How many have ever been added, which gives each its own stream of dice.
    added: u64,
}

impl Bots {
    /// The same seed and the same frames give the same commands, on any number of threads.
    pub fn new(venue: Arc<Venue>, seed: u64) -> Self {
        Self { venue, seed, members: Vec::new(), added: 0 }
    }

    /// Puts a bot in charge of a player, in place of any that was, and returns the name that it has chosen.
    pub fn add(&mut self, player: PlayerId, spec: BotSpec) -> &str {
        self.added += 1;
        let mut random = Random::new(self.seed, self.added);
        let taken: Vec<&str> = self.members.iter().flatten().map(|member| member.name.as_str()).collect();
        let name = names::unused(&mut random, &taken);
        let slot = usize::from(player);
        self.members.resize_with(self.members.len().max(slot + 1), || None);
        &self.members[slot]
            .insert(Member { name, mind: Mind::new(player, spec.brain, spec.skill, random, &self.venue) })
            .name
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
