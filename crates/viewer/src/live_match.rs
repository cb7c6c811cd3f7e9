//! A match in the arena, played by the wall clock while the tabs watch, edit and take part.

use std::collections::BTreeMap;

use fragmind::native::BotSpec;
use fragmind_arena::{Arena, Management};
use fragmind_bot::BrainKind;
use fragmind_control::Script;
use fragmind_game::Skill;
use fragmind_team::HasEngine;
use fragmind_world::PlayerId;
use serde_json::json;

use crate::action::{Action, TestBotRequest, is_within_world};
use crate::broadcast::{Audience, MessageType, TabId};
use crate::human_player::HumanPlayer;
use crate::playback_clock::{PlaybackClock, Source};
use crate::route_query::send_route;
use crate::server::Viewer;
use crate::waypoint_editor::WaypointEditor;

/// Connects the viewer to a match that the caller ticks.
pub struct LiveMatch {
    viewer: Viewer,
    editor: WaypointEditor,
    clock: PlaybackClock,
    /// This much game time has passed on the clock and has not been simulated yet.
    pending_seconds: f64,
    humans: BTreeMap<TabId, HumanPlayer>,
    test_bot: Option<PlayerId>,
    /// This console command brings back the bots that were removed for a test bot.
    restore_command: Option<String>,
}

impl LiveMatch {
    /// Tells the tabs that they show a live match, which starts unpaused and at normal speed.
    pub fn new(viewer: Viewer, editor: WaypointEditor) -> Self {
        let clock = PlaybackClock::default();
        clock.publish(&viewer.broadcast, Source::Live);
        Self {
            viewer,
            editor,
            clock,
            pending_seconds: 0.0,
            humans: BTreeMap::new(),
            test_bot: None,
            restore_command: None,
        }
    }

    /// Does what the tabs have asked for, and returns whether a tick is due. If none is, it sleeps
    /// for a moment first.
    pub fn prepare_tick(&mut self, arena: &mut Arena, management: &mut Management) -> bool {
        self.editor.sync_with_console(arena.bots.engine_mut());
        for (tab, action) in self.viewer.take_actions() {
            self.handle_action(tab, action, arena, management);
        }
        if self.pending_seconds < arena.tick_seconds() {
            self.pending_seconds += self.clock.wait();
            return false;
        }
        self.pending_seconds -= arena.tick_seconds();
        for (&tab, human) in &mut self.humans {
            human.submit_command(&mut arena.state);
            human.publish_status(&arena.state, &self.viewer.broadcast, tab);
        }
        true
    }

    /// Closes the tabs' sockets, and does all that they have asked for until then. Run the console
    /// once more afterwards.
    pub fn disconnect(&mut self, arena: &mut Arena, management: &mut Management) {
        self.editor.sync_with_console(arena.bots.engine_mut());
        for (tab, action) in self.viewer.disconnect() {
            self.handle_action(tab, action, arena, management);
        }
    }

    /// Keeps the last of the waypoint edits, and tells the terminal where they are.
    pub fn finish(self, arena: &mut Arena) {
        self.editor.finish(arena.bots.engine_mut());
    }

    /// Sends a line of the debug stream to the tabs.
    pub fn show(&self, line: &str) {
        self.viewer.broadcast.send_stream_line(line);
    }

    /// Prints a line in every tab's console.
    pub fn print(&self, text: &str, is_problem: bool) {
        self.viewer.broadcast.print(text, is_problem);
    }

    fn handle_action(
        &mut self,
        tab: TabId,
        action: Action,
        arena: &mut Arena,
        management: &mut Management,
    ) {
        // Input arrives with every move of the mouse, and never affects the clock.
        if !matches!(action, Action::Input(_)) {
            self.clock.apply(&action);
            self.clock.publish(&self.viewer.broadcast, Source::Live);
        }
        match action {
            Action::Pause { .. } => self.pending_seconds = 0.0,
            Action::Step { back: false } => self.pending_seconds = arena.tick_seconds(),
            Action::Step { back: true } | Action::Speed { .. } | Action::Seek { .. } => {}
            Action::Console { text } => management.console.submit(Script::remote(&text)),
            Action::Route { from, to } => send_route(
                &self.viewer.broadcast,
                tab,
                arena.bots.engine().venue(),
                from,
                to,
            ),
            Action::Change(request) => self.editor.change(arena.bots.engine_mut(), tab, request),
            Action::Save { overwrite } => self.editor.save(arena.bots.engine_mut(), tab, overwrite),
            Action::Export { format, overwrite } => self.editor.export(tab, format, overwrite),
            Action::Discard { offer } => self.editor.discard(tab, offer),
            Action::SpawnTestBot(request) => self.spawn_test_bot(tab, &request, arena, management),
            Action::RestoreBots => self.restore_bots(arena, management),
            Action::Join => self.join(tab, arena, management),
            Action::Leave => self.leave(tab, arena, management),
            Action::Input(input) => {
                if let Some(human) = self.humans.get_mut(&tab) {
                    human.receive_input(input);
                }
            }
            Action::Say { text } => self.say(tab, &text, arena),
        }
    }

    /// Replaces the last test bot with a new one, whose brain is the one that the waypoints are
    /// meant for.
    fn spawn_test_bot(
        &mut self,
        tab: TabId,
        request: &TestBotRequest,
        arena: &mut Arena,
        management: &mut Management,
    ) {
        let is_valid = is_within_world(request.position) && request.yaw.is_finite();
        if !is_valid || is_full(arena) {
            return;
        }
        if request.removes_other_bots {
            self.restore_command
                .get_or_insert_with(|| management.console.rule());
            management.console.submit(Script::remote("bot_kick_all"));
        }
        let venue = arena.bots.engine().venue();
        let brain = BrainKind::for_waypoints(venue.level.waypoints.layout);
        let position = venue
            .nav
            .nearest_floor(request.position)
            .unwrap_or(request.position);
        self.remove_test_bot(arena);
        let player = arena.add_bot_near(BotSpec::new(brain, Skill::HARD), position, request.yaw);
        self.test_bot = Some(player);
        self.viewer.broadcast.send(
            MessageType::Dropped,
            Audience::Only(tab),
            json!({ "player": player }),
        );
    }

    fn remove_test_bot(&mut self, arena: &mut Arena) {
        if let Some(bot) = self.test_bot.take() {
            arena.remove_bot(bot);
        }
    }

    fn restore_bots(&mut self, arena: &mut Arena, management: &mut Management) {
        let Some(command) = self.restore_command.take() else {
            return;
        };
        self.remove_test_bot(arena);
        management.console.submit(Script::remote(&command));
    }

    fn join(&mut self, tab: TabId, arena: &mut Arena, management: &mut Management) {
        if self.humans.contains_key(&tab) || is_full(arena) {
            return;
        }
        let name = if self.humans.is_empty() {
            "You".to_owned()
        } else {
            format!("Guest {tab}")
        };
        let player = management.add_person(arena, &name);
        self.humans.insert(tab, HumanPlayer::new(player));
    }

    fn leave(&mut self, tab: TabId, arena: &mut Arena, management: &mut Management) {
        let Some(human) = self.humans.remove(&tab) else {
            return;
        };
        management.remove_person(arena, human.player);
        self.viewer.broadcast.send(
            MessageType::Seat,
            Audience::Only(tab),
            json!({ "seat": null }),
        );
    }

    fn say(&self, tab: TabId, text: &str, arena: &mut Arena) {
        if let Some(human) = self.humans.get(&tab)
            && arena.state.playfield().mode.has_teams()
        {
            let is_order = arena.bots.hear_from(human.player, text);
            if let Some(commentary) = arena.bots.commentary() {
                commentary.say(human.player, text, is_order);
            }
        } else {
            self.viewer
                .broadcast
                .notify_problem(tab, "Orders are for teammates: start with --mode team.");
        }
    }
}

fn is_full(arena: &Arena) -> bool {
    arena.state.players.len() >= Arena::MAX_PLAYERS
}
