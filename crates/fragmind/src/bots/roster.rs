//! Who plays: adding and removing bots and people.

use std::collections::VecDeque;

use fragmind_support::text::printable;
use serde::{Deserialize, Serialize};

use super::Bots;
use crate::handle::Handle;
use crate::internal::{self, Recruit};
use crate::{BotOptions, Command, Error, PlayerId, Result, Team, Venue};

/// What the library keeps about one bot or person.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct PlayerRecord {
    pub name: String,
    /// Only a bot has this.
    pub recruit: Option<Recruit>,
    pub status: internal::Status,
    pub command: Command,
    pub last_attacker: Option<internal::Slot>,
    pub next_footstep: f64,
    pub camouflage: f32,
    /// The host has told the state of this player's magazine.
    pub has_real_magazine: bool,
    /// These are the last changes of behaviour with their times, oldest first.
    pub changes: VecDeque<(f64, internal::Change)>,
}

impl PlayerRecord {
    /// Creates the record of a player who is dead until the host spawns them.
    pub fn new(
        name: String,
        team: Option<internal::Team>,
        recruit: Option<Recruit>,
        venue: &Venue,
    ) -> Self {
        let body = internal::Body {
            solid: false,
            ..internal::Body::at(venue.built.level.spawns[0].origin)
        };
        let command = Command {
            aim: venue.space.direction_to_host(internal::Vec3::X),
            ..Command::default()
        };
        let status = internal::Status {
            team,
            ..internal::Status::new(body, internal::Inventory::default(), 0)
        };
        Self {
            name,
            recruit,
            status,
            command,
            last_attacker: None,
            next_footstep: 0.0,
            camouflage: 0.0,
            has_real_magazine: false,
            changes: VecDeque::new(),
        }
    }

    pub fn is_bot(&self) -> bool {
        self.recruit.is_some()
    }
}

impl Bots {
    /// Adds a bot, given a [`Skill`](crate::Skill) or whole [`BotOptions`]. It is dead until you
    /// [`update`](Self::update) it.
    ///
    /// # Errors
    /// [`Error::Invalid`] if the skill is not from 0 to 3, or there are 4,096 players already.
    pub fn add_bot(&mut self, options: impl Into<BotOptions>) -> Result<PlayerId> {
        let bot = self.add_recruit(options.into().try_into()?)?;
        self.adjust_console_count(1);
        Ok(bot)
    }

    pub(super) fn add_recruit(&mut self, recruit: Recruit) -> Result<PlayerId> {
        let slot = self.players.free_slot()?;
        Ok(self.seat(slot, recruit))
    }

    /// Keeps the console's `bot_count` from undoing what the game has done.
    fn adjust_console_count(&mut self, change: isize) {
        let console = &mut self.console;
        if let Some(count) = console.count() {
            console.set_count(count.saturating_add_signed(change));
        }
    }

    /// Adds someone whom bots are to see and fight, but not to play.
    ///
    /// # Errors
    /// [`Error::Invalid`] if there are 4,096 players already.
    pub fn add_person(&mut self, name: &str, team: Option<Team>) -> Result<PlayerId> {
        let name = if name.is_empty() {
            "Player".to_owned()
        } else {
            printable(name)
        };
        let person = self.players.insert(PlayerRecord::new(
            name,
            team.map(Team::to_engine),
            None,
            &self.venue,
        ))?;
        self.on_roster_change();
        Ok(person)
    }

    /// Removes a bot or a person from the match. Their handle is stale from then on.
    ///
    /// # Errors
    /// [`Error::Stale`] if the player has already been removed.
    pub fn remove(&mut self, player: PlayerId) -> Result<()> {
        if self.players.get(player)?.is_bot() {
            self.adjust_console_count(-1);
        }
        self.remove_record(player)
    }

    pub(super) fn remove_record(&mut self, player: PlayerId) -> Result<()> {
        self.players.remove(player)?;
        self.engine.remove(player.slot());
        self.on_roster_change();
        Ok(())
    }

    pub(super) fn on_roster_change(&mut self) {
        self.tick.names.clear();
        self.console.hurry();
        self.refresh_id_map();
    }

    /// Lists the bots in the match, without the people.
    pub fn bots(&self) -> impl Iterator<Item = PlayerId> {
        self.players
            .iter()
            .filter(|(_, player)| player.is_bot())
            .map(|(id, _)| id)
    }

    /// Returns a player's name, with any control characters spelt out.
    ///
    /// # Errors
    /// [`Error::Stale`] if the player has been removed.
    pub fn name(&self, player: PlayerId) -> Result<&str> {
        Ok(&self.players.get(player)?.name)
    }

    /// Returns a player's team, as you gave it or as the console has chosen it.
    ///
    /// # Errors
    /// [`Error::Stale`] if the player has been removed.
    pub fn team(&self, player: PlayerId) -> Result<Option<Team>> {
        Ok(self.players.get(player)?.status.team.map(Team::from_engine))
    }

    /// Moves a player to a team, or to none. This takes effect with the next tick.
    ///
    /// # Errors
    /// [`Error::Stale`] if the player has been removed.
    pub fn set_team(&mut self, player: PlayerId, team: Option<Team>) -> Result<()> {
        self.players.get_mut(player)?.status.team = team.map(Team::to_engine);
        Ok(())
    }

    /// Returns the record of a player who must be a bot.
    pub(super) fn bot_record(&self, bot: PlayerId) -> Result<&PlayerRecord> {
        let player = self.players.get(bot)?;
        if !player.is_bot() {
            return Err(Error::Invalid(format!(
                "{} is a person, not a bot",
                player.name
            )));
        }
        Ok(player)
    }

    pub(super) fn bot_slot(&self, bot: PlayerId) -> Result<internal::Slot> {
        self.bot_record(bot)?;
        Ok(bot.slot())
    }
}
