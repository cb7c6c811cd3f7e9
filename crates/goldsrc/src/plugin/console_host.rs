//! The plug-in as the host of the console and the population manager.

use fragmind::Bots;
use fragmind::native::{Census, Console, Host, Other, OwnBot, Reply, Slot, Team};
use fragmind_support::text::printable;

use super::Plugin;
use crate::engine::Server;
use crate::squad::{Bot, BotContext};
use crate::world::{entity_index, team_of};

/// No server has more slots than this.
const MAX_BOTS: usize = 32;

pub(super) struct ConsoleHost<'a> {
    plugin: &'a mut Plugin,
    server: &'a Server,
}

impl<'a> ConsoleHost<'a> {
    pub fn new(plugin: &'a mut Plugin, server: &'a Server) -> Self {
        Self { plugin, server }
    }

    pub fn run_console_now(&mut self) {
        self.run_console(self.plugin.time);
    }

    pub fn keep_population_now(&mut self) {
        self.keep_population(self.plugin.time);
    }

    fn team_in(&self, slot: Slot) -> Option<Team> {
        let map = self.plugin.map.as_ref()?;
        let entity = self.server.entity(entity_index(slot))?;
        team_of(&entity, map.huds.of(slot), map.rules.mode)
    }

    fn describe_own_bot(&self, bot: &Bot) -> OwnBot {
        let statuses = self
            .plugin
            .level
            .as_ref()
            .map(|level| &level.world.statuses);
        let status = bot.slot().and_then(|slot| statuses?.get(usize::from(slot)));
        let wanted_team = bot.recruit.team.filter(|_| self.plugin.mode().has_teams());
        OwnBot {
            team: bot
                .slot()
                .and_then(|slot| self.team_in(slot))
                .or(wanted_team),
            is_playing: bot.slot().is_some(),
            has_flag: status.is_some_and(|status| status.has_flag),
        }
    }

    /// Runs `work` on a bot, if a map is running.
    fn with_bot(&mut self, index: usize, work: impl FnOnce(&mut Bot, &BotContext<'_>)) {
        let plugin = &mut *self.plugin;
        if let Some(map) = &mut plugin.map {
            let context = map.bot_context(self.server, &plugin.console, plugin.time);
            work(&mut plugin.squad.bots[index], &context);
        }
    }

    /// Gives the bots in play the brains, skills, looks and tag that are wanted now.
    fn apply_lineup(&mut self) {
        for index in 0..self.plugin.squad.bots.len() {
            self.plugin.squad.bots[index].refresh_spec_and_looks(&mut self.plugin.console);
            self.with_bot(index, |bot, context| bot.update_info(context));
        }
    }

    fn print_status(&self) {
        let plugin = &self.plugin;
        let map = plugin.map.as_ref().map_or("", |map| &map.rules.map);
        let rule = plugin.console.rule();
        self.server
            .print(&format!("map: {map}; rule: {rule}; {}", plugin.frame_times));
        for bot in &plugin.squad.bots {
            let brains = plugin.level.as_ref().map(|level| &level.brains);
            let behaviour =
                brains.and_then(|brains| brains.behaviour(brains.player_in(bot.slot()?)?).ok());
            let doing = behaviour.unwrap_or("waiting to join");
            let name = printable(&bot.name);
            let brain = bot.recruit.spec.brain_name();
            let skill = bot.recruit.spec.skill_name();
            self.server
                .print(&format!("{name:<12} {brain:<10} {skill:<7} {doing}"));
        }
    }
}

impl Host for ConsoleHost<'_> {
    type Bots = Bots;

    fn console_and_bots(&mut self) -> (&mut Console, Option<&mut Bots>) {
        let brains = self.plugin.level.as_mut().map(|level| &mut level.brains);
        (&mut self.plugin.console, brains)
    }

    fn bot_names(&self) -> Vec<String> {
        self.plugin.squad.names()
    }

    fn count_players(&self, census: &mut Census) {
        let Some(map) = &self.plugin.map else {
            return;
        };
        let squad = &self.plugin.squad;
        census
            .bots
            .extend(squad.bots.iter().map(|bot| self.describe_own_bot(bot)));
        for (slot, client) in (0..).zip(&map.clients) {
            if client.as_ref().is_none_or(|client| squad.owns(client)) {
                continue;
            }
            // Someone who is still connecting has no entity yet, and counts as playing.
            let fields = self
                .server
                .entity(entity_index(slot))
                .map(|entity| entity.player);
            let other = Other {
                id: slot,
                team: self.team_in(slot),
                is_spectating: fields.is_some_and(|fields| fields.is_spectating),
            };
            if fields.is_some_and(|fields| fields.is_fake_client) {
                census.server_bots.push(other);
            } else {
                census.others.push(other);
            }
        }
        census.room = Some(map.clients.len() - census.others.len() - census.server_bots.len());
        census.scores = self.plugin.team_scores(self.server);
    }

    fn add_bot(&mut self) {
        if self.plugin.squad.bots.len() >= MAX_BOTS {
            return;
        }
        let mut census = Census::default();
        self.count_players(&mut census);
        let weaker_team = self.plugin.mode().has_teams().then(|| census.weaker_team());
        self.plugin.squad.add(&mut self.plugin.console, weaker_team);
    }

    fn remove_bot(&mut self, index: usize) {
        let brains = self.plugin.level.as_mut().map(|level| &mut level.brains);
        self.plugin.squad.remove(index, self.server, brains);
    }

    fn move_bot(&mut self, index: usize, team: Team) {
        self.with_bot(index, |bot, context| bot.change_team(team, context));
    }

    fn handle_reply(&mut self, reply: Reply) {
        match reply {
            Reply::Text(text) => self.server.print(&text),
            Reply::Problem(text) => self.server.report(&text),
            Reply::NewLineup => self.apply_lineup(),
            Reply::Status => self.print_status(),
            _ => self
                .server
                .report("that command does not work on a Half-Life server"),
        }
    }
}
