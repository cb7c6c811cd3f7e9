//! The bots that a script has brought into the game: their commands, their arrivals and their
//! deaths.

use fragmind_bot::{BotController, Cue};
use fragmind_game::WeaponAction;
use fragmind_team::HasEngine;
use fragmind_world::{EntityKeys, PlayerId};

use super::lookup::EntityIndex;
use super::runner::Runner;
use super::stage::{Actor, Report, Stage};

/// A dead bot keeps its place for this long.
const REMOVAL_DELAY_SECONDS: f64 = 5.0;

/// This is a generator's `actionOnDeath`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ActionOnDeath {
    Respawn,
    Remove,
    Spectate,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct ScriptBot {
    pub player: PlayerId,
    /// This generator or proxy has brought the bot in.
    pub generator: EntityIndex,
    action_on_death: ActionOnDeath,
    /// This is set only for a bot that does not respawn.
    pub died_at: Option<f64>,
    sentry_hint: Option<EntityIndex>,
    /// The bot has opened fire on this player, and still has them for its target.
    engaged_enemy: Option<PlayerId>,
}

impl ScriptBot {
    pub fn new(player: PlayerId, generator: EntityIndex, action_on_death: ActionOnDeath) -> Self {
        Self {
            player,
            generator,
            action_on_death,
            died_at: None,
            sentry_hint: None,
            engaged_enemy: None,
        }
    }
}

impl<S: Stage> Runner<'_, S> {
    pub fn controller(&mut self, player: PlayerId) -> Option<&mut BotController> {
        self.stage.bots().engine_mut().controller_mut(player)
    }

    pub fn remove_bots(&mut self, is_meant: impl Fn(&ScriptBot) -> bool) {
        for bot in self.script.bots.extract_if(.., |bot| is_meant(bot)) {
            self.stage.dismiss(bot.player);
        }
    }

    /// Gives a bot the command in one of an entity's keys, if it has one that is understood.
    pub fn command_from_key(&mut self, player: PlayerId, index: EntityIndex, key: &str) {
        if let Some(command) = self.entity(index).keys.get(key)
            && let Ok(cue) = command.parse()
        {
            self.command(player, cue);
        }
    }

    pub fn command(&mut self, player: PlayerId, cue: Cue) {
        if cue == Cue::BuildSentry {
            self.claim_sentry_hint(player);
        }
        if let Some(controller) = self.controller(player) {
            controller.cue(cue);
        }
    }

    fn claim_sentry_hint(&mut self, player: PlayerId) {
        let actor = self.stage.actors().find(|actor| actor.id == player);
        let engineer = actor.filter(|actor| self.can_build(actor));
        let hint = engineer.and_then(|engineer| self.nearest_free_hint(&engineer));
        if let Some(bot) = self.script.bots.iter_mut().find(|bot| bot.player == player) {
            bot.sentry_hint = hint;
        }
        let site = hint.and_then(|hint| self.entity(hint).site);
        if let Some(controller) = self.controller(player) {
            controller.directives.sentry_hint = site;
        }
    }

    fn can_build(&self, actor: &Actor) -> bool {
        let game = &self.venue.game;
        let Some(class) = game.class(actor.class) else {
            return false;
        };
        class
            .weapons
            .iter()
            .any(|&weapon| game.weapons[weapon].has_action(WeaponAction::Repair))
    }

    /// A hint is free if it is enabled, is for the engineer's team, and no other bot has claimed
    /// it.
    fn nearest_free_hint(&self, engineer: &Actor) -> Option<EntityIndex> {
        let distance_if_free = |index: EntityIndex| {
            let entity = self.entity(index);
            let site = &self.venue.level.sites[entity.site?];
            let is_claimed = self
                .script
                .bots
                .iter()
                .any(|bot| bot.player != engineer.id && bot.sentry_hint == Some(index));
            let is_free = entity.class == "bot_hint_sentrygun"
                && site.team == engineer.team
                && self.script.entities[index].is_enabled
                && !is_claimed;
            is_free.then(|| site.origin.distance(engineer.origin) as u32)
        };
        let free_hints =
            (0..self.entities().len()).filter_map(|index| Some((index, distance_if_free(index)?)));
        free_hints
            .min_by_key(|&(_, distance)| distance)
            .map(|(index, _)| index)
    }

    pub fn watch_bots(&mut self) {
        // The console may have kicked one.
        let actors = &self.script.actors;
        self.script
            .bots
            .retain(|bot| actors.iter().any(|actor| actor.id == bot.player));
        // They are taken from the end, since a bot may leave the list.
        for position in (0..self.script.bots.len()).rev() {
            self.watch_fighting(position);
            self.watch_progress(position);
        }
    }

    fn watch_fighting(&mut self, position: usize) {
        let bot = &mut self.script.bots[position];
        let ScriptBot {
            player, generator, ..
        } = *bot;
        let has_died = self.stage.kills().iter().any(|kill| kill.victim == player);
        if has_died {
            bot.died_at = (bot.action_on_death != ActionOnDeath::Respawn).then_some(self.time);
            bot.sentry_hint = None;
        }
        match self.entity(generator).class.as_str() {
            "bot_generator" if has_died => self.fire(generator, "OnBotKilled", Some(player)),
            "bot_proxy" => self.fire_proxy_outputs(position, has_died),
            _ => {}
        }
    }

    fn fire_proxy_outputs(&mut self, position: usize, has_died: bool) {
        let ScriptBot {
            player,
            generator: proxy,
            engaged_enemy,
            ..
        } = self.script.bots[position];
        let Some(&actor) = self.script.actors.iter().find(|actor| actor.id == player) else {
            return;
        };
        let target = self.stage.bots().engine().target(player);
        let opens_fire = actor.is_firing && target.is_some() && target != engaged_enemy;
        let is_engaged = opens_fire || target == engaged_enemy;
        self.script.bots[position].engaged_enemy = if is_engaged { target } else { None };
        let has_killed = self
            .stage
            .kills()
            .iter()
            .any(|kill| kill.killer == Some(player) && kill.victim != player);

        if opens_fire {
            self.fire(proxy, "OnAttackingEnemy", Some(player));
        }
        if has_killed {
            self.fire(proxy, "OnKilledEnemy", Some(player));
        }
        if actor.is_hurt {
            self.fire(proxy, "OnInjured", Some(player));
        }
        if has_died {
            self.fire(proxy, "OnKilled", Some(player));
            let respawn_seconds = self
                .entity(proxy)
                .keys
                .number("respawn_interval")
                .unwrap_or(0.0);
            if respawn_seconds > 0.0 {
                self.state(proxy).due = Some(self.time + f64::from(respawn_seconds));
            }
        }
    }

    /// Acts on a bot's arrival at an action point, and takes it out once it is done or dead.
    fn watch_progress(&mut self, position: usize) {
        let bot = self.script.bots[position];
        let decision = self.stage.bots().engine().decision(bot.player);
        let wants_to_leave = decision.is_some_and(|decision| decision.leaves);
        if let Some((site, is_in_range)) = decision.and_then(|decision| decision.arrival) {
            self.on_arrival(bot.player, site, is_in_range);
        }

        let is_long_dead = bot
            .died_at
            .is_some_and(|died_at| self.has_reached(died_at + REMOVAL_DELAY_SECONDS));
        if !wants_to_leave && !is_long_dead {
            return;
        }
        self.script.bots.remove(position);
        if bot.action_on_death == ActionOnDeath::Spectate && !wants_to_leave {
            self.stage.bench(bot.player);
        } else {
            self.stage.dismiss(bot.player);
        }
    }

    fn on_arrival(&mut self, player: PlayerId, site: usize, is_in_range: bool) {
        let Some(action_point) = self.entity_at_site(site) else {
            return;
        };
        if !is_in_range {
            self.warn_about(
                action_point,
                "a bot found no way to within its desired_distance, and passed it over",
            );
            return;
        }
        self.command_from_key(player, action_point, "command");
        self.stage.report(Report::Arrival { bot: player, site });
        self.fire(action_point, "OnReachedActionPoint", Some(player));
        self.fire(action_point, "OnBotReached", Some(player));
    }
}
