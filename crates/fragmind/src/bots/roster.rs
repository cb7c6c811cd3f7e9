//! Who plays, and what they are told to do.

use std::collections::VecDeque;
use std::sync::Arc;

use fragmind_bot::Custom;
use fragmind_support::text::printable;

use super::{Bots, Reason};
use crate::behaviour::Hosted;

use crate::engine::{self, Recruit};
use crate::handle::Handle;
use crate::{Behaviour, BotOptions, Command, Error, Order, PlayerId, Result, Team, Venue};

pub(super) struct Member {
    pub name: String,
    /// A person has none.
    pub recruit: Option<Recruit>,
    pub status: engine::Status,
    pub command: Command,
    /// Who last hurt them.
    pub attacker: Option<u16>,
    pub next_footstep: f64,
    /// Oldest first.
    pub reasons: VecDeque<Reason>,
}

impl Member {
    pub fn new(name: String, team: Option<engine::Team>, recruit: Option<Recruit>, venue: &Venue) -> Self {
        let body = engine::Body { solid: false, ..engine::Body::at(venue.built.level.spawns[0].origin) };
        let command = Command { aim: venue.space.direction_out(engine::Vec3::X), ..Command::default() };
        let status = engine::Status { team, ..engine::Status::new(body, engine::Inventory::default(), 0) };
        Self { name, recruit, status, command, attacker: None, next_footstep: 0.0, reasons: VecDeque::new() }
    }
}

impl Bots {
    /// Give a [`Skill`](crate::Skill), or whole [`BotOptions`]. The bot is dead until you [`update`](Self::update) it.
    pub fn add_bot(&mut self, options: impl Into<BotOptions>) -> Result<PlayerId> {
        let id = self.enlist(options.into().try_into()?)?;
        self.recount(1);
        Ok(id)
    }

    pub(super) fn enlist(&mut self, recruit: Recruit) -> Result<PlayerId> {
        Ok(self.seat(self.members.free_slot()? as u16, recruit))
    }

    /// Keeps the console from undoing what the game has done.
    fn recount(&mut self, change: isize) {
        let console = &mut self.desk.console;
        console.count().into_iter().for_each(|count| console.set_count(count.saturating_add_signed(change)));
    }

    /// Someone whom bots are to see and fight, but not to play.
    pub fn add_person(&mut self, name: &str, team: Option<Team>) -> Result<PlayerId> {
        let name = if name.is_empty() { "Player".to_owned() } else { printable(name) };
        let id = self.members.insert(Member::new(name, team.map(Team::native), None, &self.venue))?;
        self.on_roster_change();
        Ok(id)
    }

    /// A bot or a person.
    pub fn remove(&mut self, player: PlayerId) -> Result<()> {
        self.recount(-isize::from(self.members.get(player)?.recruit.is_some()));
        self.dismiss(player)
    }

    pub(super) fn dismiss(&mut self, player: PlayerId) -> Result<()> {
        self.members.remove(player)?;
        self.engine.remove(player.slot() as u16);
        self.on_roster_change();
        Ok(())
    }

    pub(super) fn on_roster_change(&mut self) {
        self.scratch.names.clear();
        self.desk.console.hurry();
        self.refresh_glossary();
    }

    /// Those in the match, without the people.
    pub fn bots(&self) -> impl Iterator<Item = PlayerId> {
        self.members.iter().filter(|(_, member)| member.recruit.is_some()).map(|(id, _)| id)
    }

    /// Control characters are spelt out.
    pub fn name(&self, player: PlayerId) -> Result<&str> {
        Ok(&self.members.get(player)?.name)
    }

    /// As it was given, or as the console has chosen it.
    pub fn team(&self, player: PlayerId) -> Result<Option<Team>> {
        Ok(self.members.get(player)?.status.team.map(Team::of))
    }

    /// It takes effect with the next tick.
    pub fn set_team(&mut self, player: PlayerId, team: Option<Team>) -> Result<()> {
        self.members.get_mut(player).map(|member| member.status.team = team.map(Team::native))
    }

    /// Puts an order above whatever the bot is doing.
    pub fn order(&mut self, bot: PlayerId, order: Order) -> Result<()> {
        match order {
            Order::GoTo(place) | Order::Guard(place) => self.venue.origin("the order's place", place).map(drop)?,
            Order::Follow(leader) => self.members.get(leader).map(drop)?,
        }
        self.interrupt(bot, order, "ordered")
    }

    /// Runs a behaviour of your own, in place of any earlier one or any order, until it is done or the bot dies.
    pub fn interrupt(&mut self, bot: PlayerId, behaviour: impl Behaviour + 'static, why: &'static str) -> Result<()> {
        let (slot, behaviour) = (self.bot_slot(bot)?, self.host(behaviour));
        self.engine.with_mind(slot, |mind| mind.interrupt(Some(behaviour), why));
        Ok(())
    }

    /// Ends an order, or a behaviour that has interrupted the bot.
    pub fn resume(&mut self, bot: PlayerId) -> Result<()> {
        let slot = self.bot_slot(bot)?;
        self.engine.with_mind(slot, |mind| mind.interrupt(None, "told to resume"));
        Ok(())
    }

    /// Makes a behaviour of your own the bot's brain. It is entered afresh after each death. If it is ever done, the
    /// built-in brain takes over.
    pub fn set_brain(&mut self, bot: PlayerId, brain: impl Behaviour + 'static) -> Result<()> {
        let (slot, brain) = (self.bot_slot(bot)?, self.host(brain));
        self.engine.with_mind(slot, |mind| mind.replace_brain(brain));
        Ok(())
    }

    /// A player has said something to their team, such as "Follow me!", which bots near them may answer and obey. False
    /// if it means nothing to them.
    pub fn hear(&mut self, speaker: PlayerId, text: &str) -> Result<bool> {
        self.members.get(speaker)?;
        Ok(self.engine.hear(speaker.slot() as u16, text))
    }

    fn host(&self, behaviour: impl Behaviour + 'static) -> Box<dyn Custom> {
        Box::new(Hosted { behaviour: Box::new(behaviour), glossary: Arc::clone(&self.glossary) })
    }

    pub(super) fn bot_slot(&self, bot: PlayerId) -> Result<u16> {
        let member = self.members.get(bot)?;
        member
            .recruit
            .as_ref()
            .map(|_| bot.slot() as u16)
            .ok_or_else(|| Error::Invalid(format!("{} is a person, not a bot", member.name)))
    }
}
