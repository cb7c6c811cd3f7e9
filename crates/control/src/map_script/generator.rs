//! `bot_generator`, and `bot_proxy`, which is a generator for a single bot.

use fragmind_bot::{BotController, Cue, Focus, ScriptDirectives};
use fragmind_game::{Game, Skill};
use fragmind_world::{EntityKeys, LogicEntity, PlayerId, SiteKind, Team};

use super::entity_state::GeneratorState;
use super::event_queue::InputEvent;
use super::lookup::{EntityIndex, action_point, player_class};
use super::runner::Runner;
use super::script_bots::{ActionOnDeath, ScriptBot};
use super::stage::{Casting, Stage};

/// A generator tries again this soon while no round is being played.
const ROUND_RETRY_SECONDS: f64 = 1.0;
/// It tries again this soon while it has as many bots as it may.
const FULL_RETRY_SECONDS: f64 = 0.1;
/// A focus on an entity takes in what is this near to it.
const FOCUS_RANGE: f32 = 64.0;
const MAX_DIFFICULTY: f32 = 3.0;

impl<S: Stage> Runner<'_, S> {
    pub fn switch_generator(&mut self, index: EntityIndex, is_on: bool) {
        let count = self.entity(index).keys.number("count").unwrap_or(0.0);
        let state = &mut self.script.entities[index];
        let Some(generator) = &mut state.generator else {
            return;
        };
        if generator.is_expended {
            return;
        }
        if is_on && generator.bots_left == 0 {
            generator.bots_left = count as u32;
        }
        // Switching it on again does not cut an interval short.
        state.due = is_on.then_some(generator.interval_end.max(self.time));
    }

    /// Acts on a generator's timer having run out.
    pub fn generator_think(&mut self, index: EntityIndex) {
        let (_, is_round_on) = self.stage.round();
        if !is_round_on {
            self.state(index).due = Some(self.time + ROUND_RETRY_SECONDS);
            return;
        }
        self.state(index).due = None;
        if self
            .entity(index)
            .keys
            .non_zero("spawnOnlyWhenTriggered")
            .is_none()
        {
            self.spawn_bot(index, true);
        }
    }

    pub fn input_to_generator(&mut self, index: EntityIndex, event: &InputEvent) {
        let entities = self.entities();
        let value = event.value.trim();
        let state = self.state(index);
        let Some(generator) = &mut state.generator else {
            return;
        };
        match event.input.as_str() {
            "spawnbot" | "spawn" | "use" if state.is_enabled => {
                let is_timer_running = state.due.is_some();
                self.spawn_bot(index, is_timer_running);
            }
            "removebots" => self.remove_bots(|bot| bot.generator == index),
            "delete" => {
                state.due = None;
                self.remove_bots(|bot| bot.generator == index);
            }
            "setsuppressfire" => generator.suppresses_fire = event.number() != 0.0,
            "setdisabledodge" => generator.disables_dodge = event.number() != 0.0,
            "setdifficulty" => generator.difficulty = event.number(),
            "setteam" => value.clone_into(&mut generator.team),
            "setclass" => value.clone_into(&mut generator.class),
            "commandgotoactionpoint" if let Some(site) = action_point(entities, value) => {
                self.send_bots_to(index, site)
            }
            "setmovementgoal" if let Some(site) = action_point(entities, value) => {
                value.clone_into(&mut generator.action_point);
                self.send_bots_to(index, site);
            }
            "setattentionfocus" => {
                if let Some(focus) = self.focus_named(value, event.activator) {
                    self.for_each_bot(index, |controller| {
                        controller.directives.focus = Some(focus)
                    });
                }
            }
            "clearattentionfocus" => {
                self.for_each_bot(index, |controller| controller.directives.focus = None)
            }
            _ => {}
        }
    }

    fn send_bots_to(&mut self, generator: EntityIndex, site: usize) {
        self.for_each_bot(generator, |controller| {
            controller.directives.action_point = Some(site);
            controller.cue(Cue::GotoActionPoint);
        });
    }

    fn for_each_bot(&mut self, generator: EntityIndex, change: impl Fn(&mut BotController)) {
        let players: Vec<PlayerId> = self.bots_of(generator).collect();
        for player in players {
            if let Some(controller) = self.controller(player) {
                change(controller);
            }
        }
    }

    fn bots_of(&self, generator: EntityIndex) -> impl Iterator<Item = PlayerId> {
        self.script
            .bots
            .iter()
            .filter(move |bot| bot.generator == generator)
            .map(|bot| bot.player)
    }

    /// A proxy stands for its bot, and any other entity for where it is.
    fn focus_named(&self, name: &str, activator: Option<PlayerId>) -> Option<Focus> {
        if name.eq_ignore_ascii_case("!activator") {
            return activator.map(Focus::Player);
        }
        let index = self
            .entities()
            .iter()
            .position(|entity| entity.is_named(name))?;
        if let Some(player) = self.bots_of(index).next() {
            return Some(Focus::Player(player));
        }
        let entity = self.entity(index);
        let Some(site) = entity.site else {
            return Some(Focus::Place(entity.keys.origin(), FOCUS_RANGE));
        };
        let site = &self.venue.level.sites[site];
        let range = if let SiteKind::ActionPoint { range, .. } = site.kind {
            range
        } else {
            FOCUS_RANGE
        };
        Some(Focus::Place(site.origin, range))
    }

    /// While its timer is running, a generator goes on to its next bot, or tries again.
    fn spawn_bot(&mut self, index: EntityIndex, is_timer_running: bool) {
        let entity = self.entity(index);
        let repeats = is_timer_running && !is_proxy(entity);
        if is_proxy(entity) {
            self.remove_bots(|bot| bot.generator == index && bot.died_at.is_some());
        }
        let max_active = if is_proxy(entity) {
            1.0
        } else {
            entity.keys.number("maxActive").unwrap_or(0.0)
        };
        if self.bots_of(index).count() as f32 >= max_active {
            self.state(index).due = repeats.then_some(self.time + FULL_RETRY_SECONDS);
            return;
        }
        let Some(generator) = &self.script.entities[index].generator else {
            return;
        };
        let directives = directives_for(entity, generator, &self.venue.level.logic_entities);
        let mut casting = casting_for(entity, generator, &self.venue.game);
        // An unknown class has been warned of when the script started.
        casting.class = player_class(&self.venue.game, &generator.class, &mut self.script.random)
            .unwrap_or_default();

        let spectates = casting.spectates;
        let Some(player) = self.stage.cast(casting) else {
            self.state(index).due = None;
            self.warn_about(
                index,
                "it gives up, because the game is full; bot_maxplayers sets the limit",
            );
            return;
        };
        if !spectates {
            self.start_bot(index, player, directives);
        }
        self.fire(index, "OnSpawned", Some(player));
        self.schedule_next_bot(index, repeats);
    }

    fn start_bot(&mut self, index: EntityIndex, player: PlayerId, directives: ScriptDirectives) {
        let entity = self.entity(index);
        self.script
            .bots
            .push(ScriptBot::new(player, index, action_on_death(entity)));
        if let Some(controller) = self.controller(player) {
            controller.directives = directives;
        }
        if !is_proxy(entity) {
            self.command_from_key(player, index, "initial_command");
        } else if directives.action_point.is_some() {
            self.command(player, Cue::GotoActionPoint);
        }
    }

    fn schedule_next_bot(&mut self, index: EntityIndex, repeats: bool) {
        let interval = self
            .entity(index)
            .keys
            .number("interval")
            .unwrap_or(0.0)
            .max(0.0);
        let state = &mut self.script.entities[index];
        let Some(generator) = &mut state.generator else {
            return;
        };
        let was_last = generator.bots_left == 1;
        generator.bots_left = generator.bots_left.saturating_sub(1);
        generator.is_expended |= was_last;
        generator.interval_end = self.time + f64::from(interval);
        state.due = (repeats && !was_last).then_some(generator.interval_end);
        if was_last {
            self.fire(index, "OnExpended", None);
        }
    }
}

fn is_proxy(entity: &LogicEntity) -> bool {
    entity.class == "bot_proxy"
}

fn action_on_death(entity: &LogicEntity) -> ActionOnDeath {
    match entity.keys.number("actionOnDeath") {
        None | Some(1.0) => ActionOnDeath::Remove,
        Some(2.0) => ActionOnDeath::Spectate,
        Some(_) => ActionOnDeath::Respawn,
    }
}

/// Describes the bot that a generator asks for, but for its class.
fn casting_for(entity: &LogicEntity, generator: &GeneratorState, game: &Game) -> Casting {
    let keys = &entity.keys;
    let team_name = generator.team.to_ascii_lowercase();
    let is_named_team = |&team: &Team| {
        team.name() == team_name || game.team_name(team).eq_ignore_ascii_case(&team_name)
    };
    let uses_team_spawn = keys.non_zero("useTeamSpawnPoint").is_some();
    Casting {
        name: keys
            .get("bot_name")
            .filter(|name| !name.is_empty())
            .map(str::to_owned),
        team: Team::RED_AND_BLUE.into_iter().find(is_named_team),
        is_unassigned: team_name == "unassigned",
        spectates: team_name == "spectate" || team_name == "spectator",
        class: None,
        skill: Skill::new(generator.difficulty.floor().min(MAX_DIFFICULTY)),
        spawn: if uses_team_spawn { None } else { entity.spawn },
        respawns: action_on_death(entity) == ActionOnDeath::Respawn,
        keeps_buildings: keys.non_zero("retainBuildings").is_some(),
    }
}

fn directives_for(
    entity: &LogicEntity,
    generator: &GeneratorState,
    entities: &[LogicEntity],
) -> ScriptDirectives {
    // A generator's spawn flags say which enemies its bots ignore.
    let ignores = if is_proxy(entity) {
        0
    } else {
        entity.keys.number("spawnflags").unwrap_or(0.0) as u32
    };
    ScriptDirectives {
        action_point: action_point(entities, &generator.action_point),
        ignore_flags: ignores,
        holds_fire: generator.suppresses_fire,
        never_dodges: generator.disables_dodge,
        ..ScriptDirectives::default()
    }
}
