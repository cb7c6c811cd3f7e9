//! Which bot plays in which slot, and under what name.

use fragmind_bot::{BotController, Status};
use fragmind_support::Random;
use fragmind_support::label::{self, Label};
use fragmind_support::text::printable;
use fragmind_world::{Hit, PlayerId, Team, Vec3};
use serde::{Deserialize, Serialize};

use crate::names::unused_name;
use crate::recruit::Recruit;

/// One bot on the roster, with what the host last said about its player.
#[derive(Serialize, Deserialize)]
pub struct Member {
    pub recruit: Recruit,
    pub controller: BotController,
    pub status: Option<Status>,
    pub team: Option<Team>,
    pub is_alive: bool,
    pub is_carrier: bool,
    /// Routes are known from the floor, so this is where the bot last stood on the level itself.
    pub(crate) last_foothold: Option<Vec3>,
    pub(crate) unreachable_objectives: Vec<UnreachableObjective>,
    pub(crate) voice_report: Option<VoiceReport>,
}

/// An objective that a bot has found no route to, and is not sent to for a while.
#[derive(Serialize, Deserialize)]
pub(crate) struct UnreachableObjective {
    pub id: u32,
    /// The bot may be sent there again from this time on the game's clock.
    pub retry_at: f64,
}

/// The voice context that a bot has last reported, such as "fired".
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct VoiceReport {
    #[serde(with = "label")]
    pub context: Label,
    pub time: f64,
}

/// How far a bot is from a place. It sorts the living before the dead, and then the nearer first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Remoteness {
    pub is_dead: bool,
    pub distance: u32,
}

impl Member {
    pub(crate) fn remoteness_from(&self, place: Vec3) -> Remoteness {
        let distance = match &self.status {
            Some(status) => status.body.origin.distance(place) as u32,
            None => u32::MAX,
        };
        Remoteness {
            is_dead: !self.is_alive,
            distance,
        }
    }

    pub(crate) fn record_status(&mut self, status: &Status) {
        self.status = Some(*status);
        self.team = status.team;
        self.is_alive = status.inventory.is_alive();
        self.is_carrier = status.has_flag;
        if self.is_alive && (status.body.ground == Some(Hit::World) || self.last_foothold.is_none())
        {
            self.last_foothold = Some(status.body.origin);
        }
    }
}

/// The bots of a match, by player id.
#[derive(Default, Serialize, Deserialize)]
pub struct Roster {
    pub(crate) slots: Vec<Option<Member>>,
    /// A slot keeps its name after the bot has left, so that no later bot is mistaken for that one
    /// in a log.
    names: Vec<String>,
}

impl Roster {
    pub fn get(&self, player: PlayerId) -> Option<&Member> {
        self.slots.get(usize::from(player))?.as_ref()
    }

    pub(crate) fn get_mut(&mut self, player: PlayerId) -> Option<&mut Member> {
        self.slots.get_mut(usize::from(player))?.as_mut()
    }

    /// Lists the bots in play, in the order of their slots.
    pub fn iter(&self) -> impl Iterator<Item = (PlayerId, &Member)> {
        let slots = (0..=PlayerId::MAX).zip(&self.slots);
        slots.filter_map(|(player, member)| Some((player, member.as_ref()?)))
    }

    pub(crate) fn members_mut(&mut self) -> impl Iterator<Item = &mut Member> {
        self.slots.iter_mut().flatten()
    }

    /// Returns the name of the bot that plays, or has last played, in a slot.
    pub fn name(&self, player: PlayerId) -> &str {
        self.names
            .get(usize::from(player))
            .map_or("", String::as_str)
    }

    /// Returns the name that a recruit has asked for, unless another bot in play has it. Otherwise
    /// it returns one that no slot has had.
    pub(crate) fn choose_name(
        &self,
        player: PlayerId,
        recruit: &Recruit,
        random: &mut Random,
    ) -> String {
        if let Some(requested) = recruit.name.as_deref().map(printable) {
            let is_taken = self
                .iter()
                .any(|(other, _)| other != player && self.name(other) == requested);
            if !is_taken {
                return requested;
            }
        }
        let other_slots = self
            .names
            .iter()
            .enumerate()
            .filter(|&(slot, _)| slot != usize::from(player));
        let taken: Vec<&str> = other_slots.map(|(_, name)| name.as_str()).collect();
        unused_name(recruit.spec, random, &taken)
    }

    /// Puts a bot into a slot, in place of any that was there.
    pub(crate) fn insert(
        &mut self,
        player: PlayerId,
        name: String,
        recruit: Recruit,
        controller: BotController,
    ) {
        let slot = usize::from(player);
        if slot >= self.slots.len() {
            self.slots.resize_with(slot + 1, || None);
            self.names.resize(slot + 1, String::new());
        }
        self.slots[slot] = Some(Member {
            recruit: Recruit {
                name: Some(name.clone()),
                ..recruit
            },
            controller,
            status: None,
            team: None,
            is_alive: false,
            is_carrier: false,
            last_foothold: None,
            unreachable_objectives: Vec::new(),
            voice_report: None,
        });
        self.names[slot] = name;
    }

    pub(crate) fn remove(&mut self, player: PlayerId) -> Option<Member> {
        self.slots.get_mut(usize::from(player))?.take()
    }
}
