//! The plug-in's state, and what it does when a map begins, runs and ends.

mod commands;
mod console_host;
mod play;

use fragmind::Bots;
use fragmind::native::{Console, Mode};

pub use self::commands::command_names;
use self::console_host::ConsoleHost;
use crate::engine::{Client, Event, Server};
use crate::frame_times::FrameTimes;
use crate::game_folder::GameFolder;
use crate::level_loader::{LevelLoader, LoadedLevel, seed_from_clock};
use crate::recording::Recording;
use crate::rules::{self, Rules};
use crate::squad::{BotContext, Squad, remove_player_in_slot};
use crate::waypoint_drawing::WaypointDrawing;
use crate::world::{Huds, World, entity_index};

/// A server may run a thousand frames a second, but the bots send no more commands than a person.
const MIN_STEP_MILLISECONDS: f64 = 8.0;
const MAX_STEP_MILLISECONDS: f64 = 250.0;
const MILLISECONDS_PER_SECOND: f64 = 1000.0;
const RULES_CHECK_SECONDS: f64 = 1.0;
/// Grave Bot runs `maps/MAP_bot.cfg` for a map. `maps/MAP.cfg` is the engine's.
const MAP_SETTINGS_ENDING: &str = "_bot";

pub struct Plugin {
    pub frame_times: FrameTimes,
    folder: GameFolder,
    console: Console,
    squad: Squad,
    loader: LevelLoader,
    recording: Option<Recording>,
    /// Unlike the server's clock, this does not start again with each map.
    time: f64,
    map: Option<RunningMap>,
    /// This is `None` while the map's level is being built, and if it could not be.
    level: Option<ActiveLevel>,
}

/// What is kept from the start of a map to its end.
struct RunningMap {
    rules: Rules,
    next_rules_check: f64,
    /// The bots' input has run up to this time on the server's clock.
    input_run_until: f64,
    next_join: f64,
    has_reported_refusal: bool,
    is_intermission: bool,
    huds: Huds,
    /// These are by slot, as of the last step.
    clients: Vec<Option<Client>>,
    waypoint_drawing: WaypointDrawing,
}

struct ActiveLevel {
    brains: Bots,
    world: World,
    has_reported_bad_frame: bool,
}

impl Plugin {
    pub fn new(server: &Server) -> Self {
        let folder = GameFolder::new(server.game_folder());
        let mut console = Console::new(seed_from_clock());
        console.map_folders = vec![folder.path().to_owned()];
        console.submit(folder.settings());
        Self {
            frame_times: FrameTimes::default(),
            console,
            squad: Squad::default(),
            loader: LevelLoader::new(folder.clone()),
            folder,
            recording: None,
            time: 0.0,
            map: None,
            level: None,
        }
    }

    pub fn begin_map(&mut self, server: &Server) {
        // An engine that has failed to load a map may not say that the last one has ended.
        self.end_map();
        let rules = Rules::read(server, rules::mode_of(server, &self.folder));
        self.loader.request(rules.clone());
        self.map = Some(RunningMap {
            rules,
            next_rules_check: self.time,
            input_run_until: server.time().into(),
            next_join: self.time,
            has_reported_refusal: false,
            is_intermission: false,
            huds: Huds::new(server),
            clients: vec![None; server.max_clients()],
            waypoint_drawing: WaypointDrawing::new(server),
        });
    }

    pub fn end_map(&mut self) {
        self.leave_level();
        self.map = None;
        self.squad.forget_clients();
    }

    pub fn kick_all_bots(&self, server: &Server) {
        for user_id in self.squad.bots.iter().filter_map(|bot| bot.user_id()) {
            server.kick(user_id);
        }
    }

    pub fn run_frame(&mut self, server: &Server, events: Vec<Event>) {
        for event in events {
            self.handle_event(event, server);
        }
        let step = self.map.as_mut().and_then(|map| map.take_step(server));
        let Some(milliseconds) = step else {
            return;
        };
        self.time += f64::from(milliseconds) / MILLISECONDS_PER_SECOND;
        self.follow_rules(server);
        self.follow_clients(server);
        self.take_loaded_level(server);
        self.update_console_and_population(server);
        self.play(server, milliseconds);
        self.let_one_bot_join(server);
    }

    /// Builds the level again if a setting that it depends on has changed.
    fn follow_rules(&mut self, server: &Server) {
        let Some(map) = self
            .map
            .as_mut()
            .filter(|map| self.time >= map.next_rules_check)
        else {
            return;
        };
        map.next_rules_check = self.time + RULES_CHECK_SECONDS;
        let rules = Rules::read(server, map.rules.mode);
        if rules != map.rules {
            map.rules = rules.clone();
            self.leave_level();
            self.loader.request(rules);
        }
    }

    fn follow_clients(&mut self, server: &Server) {
        let Some(map) = &mut self.map else {
            return;
        };
        let user_id = |client: &Option<Client>| client.as_ref().map(|client| client.user_id);
        for (slot, known) in (0..).zip(&mut map.clients) {
            let client = server.client(entity_index(slot));
            if user_id(&client) != user_id(known) {
                self.console.hurry();
                if known.is_some()
                    && let Some(level) = &mut self.level
                {
                    remove_player_in_slot(&mut level.brains, slot);
                }
            }
            *known = client;
        }

        let brains = self.level.as_mut().map(|level| &mut level.brains);
        let dropped_count = self.squad.remove_dropped(&map.clients, brains);
        // A bot that the operator has kicked by the server's own command is not replaced either.
        if let Some(count) = self.console.count() {
            self.console.set_count(count.saturating_sub(dropped_count));
        }
    }

    fn take_loaded_level(&mut self, server: &Server) {
        let loaded = self.loader.poll(self.time);
        let (Some(result), Some(map)) = (loaded, &self.map) else {
            return;
        };
        let Rules {
            map: name, mode, ..
        } = &map.rules;
        match result {
            Ok(LoadedLevel { venue, mut brains }) => {
                for warning in venue.warnings() {
                    server.report(warning);
                }
                server.report(&format!("playing {mode} on {name}"));
                self.console.tune(&mut brains);
                self.level = Some(ActiveLevel {
                    brains,
                    world: World::new(venue, self.time),
                    has_reported_bad_frame: false,
                });
            }
            Err(error) => {
                server.report(&format!("no bots on {name}: {error}"));
                self.kick_all_bots(server);
                self.squad.forget_clients();
            }
        }
        // The map's settings are laid over the general ones, so those have to run first.
        let settings_name = format!("{name}{MAP_SETTINGS_ENDING}");
        self.run_queued_commands(server);
        self.console.enter_map(&settings_name);
    }

    fn leave_level(&mut self) {
        let level = self.level.take();
        let (Some(mut level), Some(map)) = (level, &self.map) else {
            return;
        };
        for (slot, _) in (0..).zip(&map.clients) {
            remove_player_in_slot(&mut level.brains, slot);
        }
        for bot in &mut self.squad.bots {
            bot.forget_brain();
        }
        self.loader.take_back(level.brains);
    }

    fn update_console_and_population(&mut self, server: &Server) {
        self.run_queued_commands(server);
        if self.level.is_some() {
            ConsoleHost::new(self, server).keep_population_now();
        }
    }

    /// Commands wait while a level is being built, since some of them need one.
    fn run_queued_commands(&mut self, server: &Server) {
        if self.takes_commands() {
            ConsoleHost::new(self, server).run_console_now();
        }
    }

    fn takes_commands(&self) -> bool {
        self.map.is_some() && !self.loader.is_loading()
    }

    fn mode(&self) -> Mode {
        self.map
            .as_ref()
            .map_or(Mode::Deathmatch, |map| map.rules.mode)
    }
}

impl RunningMap {
    fn bot_context<'a>(
        &'a mut self,
        server: &'a Server,
        console: &'a Console,
        time: f64,
    ) -> BotContext<'a> {
        BotContext {
            server,
            console,
            huds: &mut self.huds,
            mode: self.rules.mode,
            time,
        }
    }

    /// Returns the length of the bots' next step, if it is time for one. A step lasts whole
    /// milliseconds, and the rest is carried over.
    fn take_step(&mut self, server: &Server) -> Option<u8> {
        let now = f64::from(server.time());
        let milliseconds = (now - self.input_run_until) * MILLISECONDS_PER_SECOND;
        if !(0.0..MAX_STEP_MILLISECONDS).contains(&milliseconds) {
            // The server has stalled, or has set its clock.
            self.input_run_until = now;
            return (milliseconds > 0.0).then_some(MAX_STEP_MILLISECONDS as u8);
        }
        if milliseconds < MIN_STEP_MILLISECONDS {
            return None;
        }
        self.input_run_until += milliseconds.floor() / MILLISECONDS_PER_SECOND;
        Some(milliseconds as u8)
    }
}
