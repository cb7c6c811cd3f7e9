//! Who plays, and what they are told to do.

use std::collections::VecDeque;
use std::sync::Arc;

use fragmind_mind::Custom;
use fragmind_world::text::printable;

use super::{Bots, Reason};
use crate::behaviour::Hosted;
use crate::error::within;
use crate::handle::Handle;
use crate::native::{self, BotSpec, BrainKind, Recruit};
use crate::{Behaviour, BotOptions, Command, Error, Order, PlayerId, Result, Skill, Team, Venue};

pub(super) struct Member {
    pub name: String,
    /// A person has none.
    pub recruit: Option<Recruit>,
    pub status: native::Status,
    pub command: Command,
    /// Who last hurt them.
    pub attacker: Option<u16>,
    pub next_footstep: f64,
    /// Oldest first.
    pub reasons: VecDeque<Reason>,
}

impl Member {
    pub fn new(name: String, team: Option<native::Team>, recruit: Option<Recruit>, venue: &Venue) -> Self {
        let body = native::Body { solid: false, ..native::Body::at(venue.built.level.spawns[0].origin) };
        let command = Command { aim: venue.space.direction_out(native::Vec3::X), ..Command::default() };
        let status = native::Status { team, ..native::Status::new(body, native::Inventory::default(), 0) };
        Self { name, recruit, status, command, attacker: None, next_footstep: 0.0, reasons: VecDeque::new() }
    }
}

impl Bots {
    /// Give a [`Skill`], or whole [`BotOptions`]. The bot is dead until you [`update`](Self::update) it.
    pub fn add_bot(&mut self, options: impl Into<BotOptions>) -> Result<PlayerId> {
        let BotOptions { name, team, brain, skill } = options.into();
        let brain = BrainKind::ALL[brain as usize];
        let level = match skill {
            Skill::Easy => 0.0,
            Skill::Normal | Skill::Auto => 1.0,
            Skill::Hard => 2.0,
            Skill::Expert => 3.0,
            Skill::Level(level) => within("skill", level, 0.0..=3.0)?,
        };
        let fixed = native::Skill::new(level).filter(|_| skill != Skill::Auto);
        let spec = fixed.map_or(BotSpec::adaptive(brain), |skill| BotSpec::new(brain, skill));
        let id = self.enlist(Recruit { name, team: team.map(Team::native), ..spec.into() })?;
        self.desk.console.settings.count += 1;
        Ok(id)
    }

    pub(super) fn enlist(&mut self, mut recruit: Recruit) -> Result<PlayerId> {
        let id = self.admit(String::new(), recruit.team)?;
        let member = self.members.get_mut(id)?;
        member.name = self.engine.enlist(id.slot() as u16, recruit.clone()).to_owned();
        recruit.name = Some(member.name.clone());
        member.recruit = Some(recruit);
        Ok(id)
    }

    /// Someone whom bots are to see and fight, but not to play.
    pub fn add_person(&mut self, name: &str, team: Option<Team>) -> Result<PlayerId> {
        self.admit(if name.is_empty() { "Player".to_owned() } else { printable(name) }, team.map(Team::native))
    }

    fn admit(&mut self, name: String, team: Option<native::Team>) -> Result<PlayerId> {
        let id = self.members.insert(Member::new(name, team, None, &self.venue))?;
        self.on_roster_change();
        Ok(id)
    }

    /// A bot or a person.
    pub fn remove(&mut self, player: PlayerId) -> Result<()> {
        let count = &mut self.desk.console.settings.count;
        *count = count.saturating_sub(self.members.get(player)?.recruit.is_some().into());
        self.dismiss(player)
    }

    pub(super) fn dismiss(&mut self, player: PlayerId) -> Result<()> {
        self.members.remove(player)?;
        self.engine.remove(player.slot() as u16);
        self.on_roster_change();
        Ok(())
    }

    fn on_roster_change(&mut self) {
        self.scratch.names.clear();
        self.desk.population.hurry();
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
