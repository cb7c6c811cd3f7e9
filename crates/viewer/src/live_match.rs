//! A match in the arena, played by the wall clock while the tabs watch, edit and take part.

use std::collections::BTreeMap;

use fragmind::native::BotSpec;
use fragmind_arena::{Arena, Management};
use fragmind_bot::{BrainKind, Venue};
use fragmind_control::{Script, inputs_of};
use fragmind_game::Skill;
use fragmind_team::HasEngine;
use fragmind_world::PlayerId;
use serde_json::json;

use crate::action::{Action, TestBotRequest, is_within_world};
use crate::broadcast::{Audience, MessageType, TabId};
use crate::human_player::HumanPlayer;
use crate::playback::{Playback, Source};
use crate::route_query::send_route;
use crate::server::Viewer;
use crate::waypoint_editor::WaypointEditor;

/// Connects the viewer to a match that the caller ticks. The match waits while its past is shown.
pub struct LiveMatch {
    viewer: Viewer,
    editor: WaypointEditor,
    playback: Playback,
    /// This much game time has passed on the clock and has not been simulated yet.
    pending_seconds: f64,
    humans: BTreeMap<TabId, HumanPlayer>,
    test_bot: Option<PlayerId>,
    absence: Option<Absence>,
    /// A tab has typed a command, and nothing has been printed since.
    owes_answer: bool,
}

/// The match's bots have been removed for a test bot.
struct Absence {
    /// They come back if this tab closes.
    tester: TabId,
    restore_command: String,
}

impl LiveMatch {
    /// Tells the tabs that they show a live match, which starts unpaused and at normal speed.
    pub fn new(viewer: Viewer, editor: WaypointEditor, venue: &Venue) -> Self {
        let entities = venue.level.logic_entities.iter();
        let inputs: BTreeMap<_, _> = entities
            .map(|entity| (&entity.class, inputs_of(entity)))
            .collect();
        viewer.broadcast.send(
            MessageType::Inputs,
            Audience::All,
            json!({ "by_class": inputs }),
        );
        Self {
            playback: Playback::new(Source::Live, viewer.broadcast.clone()),
            viewer,
            editor,
            pending_seconds: 0.0,
            humans: BTreeMap::new(),
            test_bot: None,
            absence: None,
            owes_answer: false,
        }
    }

    /// Does what the tabs have asked for, and returns whether a tick is due. If none is, it sleeps
    /// for a moment first.
    pub fn prepare_tick(&mut self, arena: &mut Arena, management: &mut Management) -> bool {
        self.editor.sync_with_console(arena.bots.engine_mut());
        for (tab, action) in self.viewer.take_actions() {
            self.handle_action(tab, action, arena, management);
        }
        if self.playback.is_in_past() {
            self.pending_seconds = 0.0;
            let seconds = self.playback.clock.wait();
            self.playback.advance(seconds);
            return false;
        }
        let tick_seconds = arena.tick_seconds();
        if self.pending_seconds < tick_seconds {
            self.pending_seconds += self.playback.clock.wait();
            return false;
        }
        self.pending_seconds -= tick_seconds;
        for human in self.humans.values_mut() {
            human.submit_command(&mut arena.state, tick_seconds);
        }
        true
    }

    /// Tells the people who play what the tick has brought them. Call it before its events are drained.
    pub fn finish_tick(&mut self, arena: &Arena) {
        let broadcast = &self.viewer.broadcast;
        for (&tab, human) in &mut self.humans {
            human.publish_status(&arena.state, broadcast, tab);
            if let Some(feedback) = human.feedback.after_tick(human.player, arena) {
                broadcast.send(MessageType::Feedback, Audience::Only(tab), feedback);
            }
        }
    }

    /// Answers the commands that have printed nothing. Call it after the console has run.
    pub fn acknowledge_commands(&mut self, arena: &Arena) {
        if !self.owes_answer {
            return;
        }
        self.owes_answer = false;
        self.viewer.broadcast.acknowledge();
        self.step_once(arena);
    }

    /// Makes even a paused match take one step, or the page would not show what has changed.
    fn step_once(&mut self, arena: &Arena) {
        self.pending_seconds = self.pending_seconds.max(arena.tick_seconds());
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
    pub fn show(&mut self, line: &str) {
        self.playback.push_live_line(line);
    }

    /// Prints a line in every tab's console.
    pub fn print(&mut self, text: &str, is_problem: bool) {
        self.owes_answer = false;
        self.viewer.broadcast.print(text, is_problem);
    }

    fn handle_action(
        &mut self,
        tab: TabId,
        action: Action,
        arena: &mut Arena,
        management: &mut Management,
    ) {
        let was_in_past = self.playback.is_in_past();
        if acts_on_present(&action) {
            self.playback.return_to_present();
        }
        // Input arrives with every move of the mouse, and never affects the playback.
        if !matches!(action, Action::Input(_)) {
            self.playback.apply(tab, &action);
        }
        match action {
            Action::Pause { .. } => self.pending_seconds = 0.0,
            Action::Step { back: false } if !was_in_past => {
                self.pending_seconds = arena.tick_seconds()
            }
            Action::Step { .. }
            | Action::Speed { .. }
            | Action::Seek { .. }
            | Action::History(_) => {}
            Action::Console { text } => {
                self.owes_answer = true;
                management.console.submit(Script::remote(&text));
            }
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
            Action::Close => {
                self.leave(tab, arena, management);
                if self
                    .absence
                    .as_ref()
                    .is_some_and(|absence| absence.tester == tab)
                {
                    self.restore_bots(arena, management);
                }
            }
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
            let earlier_command = self.absence.take().map(|absence| absence.restore_command);
            self.absence = Some(Absence {
                tester: tab,
                restore_command: earlier_command.unwrap_or_else(|| management.console.rule()),
            });
            management.console.submit(Script::remote("bot_count 0"));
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
        let Some(absence) = self.absence.take() else {
            return;
        };
        self.remove_test_bot(arena);
        management
            .console
            .submit(Script::remote(&absence.restore_command));
        self.step_once(arena);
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

    fn say(&mut self, tab: TabId, text: &str, arena: &mut Arena) {
        if let Some(human) = self.humans.get_mut(&tab)
            && arena.state.playfield().mode.has_teams()
        {
            let is_order = arena.bots.hear_from(human.player, text);
            human.feedback.on_order(arena.state.time());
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

/// Returns whether an action changes the match, which is then shown as it is now.
fn acts_on_present(action: &Action) -> bool {
    matches!(
        action,
        Action::Console { .. } | Action::Change(_) | Action::SpawnTestBot(_) | Action::Join
    )
}

fn is_full(arena: &Arena) -> bool {
    arena.state.players.len() >= Arena::MAX_PLAYERS
}
