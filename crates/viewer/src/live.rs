//! A match in the arena, played by the wall clock while the tabs watch, edit and take part.

use std::collections::BTreeMap;

use fragmind::native::{BotSpec, Vec3};
use fragmind_arena::{Arena, Management};
use fragmind_bot::BrainKind;
use fragmind_control::Script;
use fragmind_game::Skill;
use fragmind_team::HasEngine;
use fragmind_world::PlayerId;
use serde_json::json;

use crate::action::{Action, is_sane};
use crate::board::{Audience, Tab};
use crate::gallery::show_route;
use crate::pace::Pace;
use crate::seat::Seat;
use crate::{Viewer, WaypointEditor};

pub struct Live {
    viewer: Viewer,
    editor: WaypointEditor,
    pace: Pace,
    /// Game seconds that are yet to be played.
    owed: f64,
    seats: BTreeMap<Tab, Seat>,
    test_bot: Option<PlayerId>,
    /// The console's rule for the number of bots, from before they were sent away for a test.
    lineup: Option<String>,
}

impl Live {
    pub fn new(viewer: Viewer, editor: WaypointEditor) -> Self {
        let pace = Pace::default();
        pace.announce(&viewer.board, "live", None);
        Self { viewer, editor, pace, owed: 0.0, seats: BTreeMap::new(), test_bot: None, lineup: None }
    }

    /// Does what the tabs have asked for, and says whether a tick is due. If none is, it has waited a moment.
    pub fn prepare(&mut self, arena: &mut Arena, management: &mut Management) -> bool {
        self.editor.follow(arena.bots.engine_mut());
        for (tab, action) in self.viewer.take_actions() {
            self.obey(tab, action, arena, management);
        }
        if self.owed < arena.tick_seconds() {
            self.owed += self.pace.wait();
            return false;
        }
        self.owed -= arena.tick_seconds();
        self.seats.iter_mut().for_each(|(&tab, seat)| seat.play(&mut arena.state, &self.viewer.board, tab));
        true
    }

    /// Closes the tabs' sockets, and does all that they have asked for until then. Run the console once more afterwards.
    pub fn disconnect(&mut self, arena: &mut Arena, management: &mut Management) {
        self.editor.follow(arena.bots.engine_mut());
        for (tab, action) in self.viewer.disconnect() {
            self.obey(tab, action, arena, management);
        }
    }

    /// Keeps the last of the waypoint edits, and tells the terminal where they are.
    pub fn finish(self, arena: &mut Arena) {
        self.editor.finish(arena.bots.engine_mut());
    }

    /// A line of the debug stream.
    pub fn show(&self, line: &str) {
        self.viewer.board.show(line);
    }

    /// A line for the console.
    pub fn print(&self, text: &str, is_problem: bool) {
        self.viewer.board.print(text, is_problem);
    }

    fn obey(&mut self, tab: Tab, action: Action, arena: &mut Arena, management: &mut Management) {
        let board = self.viewer.board.clone();
        if !matches!(action, Action::Input(_)) {
            self.pace.obey(&action);
            self.pace.announce(&board, "live", None);
        }
        let has_room = arena.state.players.len() < Arena::MOST_PLAYERS;
        match (action, self.seats.get_mut(&tab)) {
            (Action::Pause { .. }, _) => self.owed = 0.0,
            (Action::Step { back: false }, _) => self.owed = arena.tick_seconds(),
            (Action::Console { text }, _) => management.console.submit(Script::remote(&text)),
            (Action::Route { from, to }, _) => show_route(&board, tab, arena.bots.engine().venue(), [from, to]),
            (Action::Change(request), _) => self.editor.change(arena.bots.engine_mut(), tab, request),
            (Action::Save { overwrite }, _) => self.editor.save(arena.bots.engine_mut(), tab, overwrite),
            (Action::Export { format, overwrite }, _) => self.editor.export(tab, format, overwrite),
            (Action::Discard { offer }, _) => self.editor.discard(tab, offer),
            (Action::Drop { at, yaw, alone }, _) if is_sane(at) && yaw.is_finite() && has_room => {
                if alone {
                    self.lineup.get_or_insert_with(|| management.console.rule());
                    management.console.submit(Script::remote("bot_kick_all"));
                }
                let player = self.drop_bot(arena, at, yaw);
                board.send("dropped", Audience::Only(tab), json!({ "player": player }));
            }
            (Action::Restore, _) if let Some(lineup) = self.lineup.take() => {
                self.test_bot.take().into_iter().for_each(|bot| arena.remove_bot(bot));
                management.console.submit(Script::remote(&lineup));
            }
            (Action::Join, None) if has_room => {
                let name = if self.seats.is_empty() { "You".to_owned() } else { format!("Guest {tab}") };
                self.seats.insert(tab, Seat::new(management.admit(arena, &name)));
            }
            (Action::Leave, Some(seat)) => {
                management.see_off(arena, seat.player);
                self.seats.remove(&tab);
                board.send("seat", Audience::Only(tab), json!({ "seat": null }));
            }
            (Action::Input(input), Some(seat)) => seat.take(input),
            (Action::Say { text }, Some(seat)) if arena.state.playfield().mode.has_teams() => {
                let is_order = arena.bots.hear_from(seat.player, &text);
                arena.bots.commentary().into_iter().for_each(|watch| watch.say(seat.player, &text, is_order));
            }
            (Action::Say { .. }, _) => {
                board.reply(tab, Err("Orders are for teammates: start with --mode team.".into()))
            }
            _ => {}
        }
    }

    /// Its brain is the one that the waypoints are meant for. It takes the place of the last one.
    fn drop_bot(&mut self, arena: &mut Arena, at: Vec3, yaw: f32) -> PlayerId {
        let venue = arena.bots.engine().venue();
        let brain = BrainKind::for_waypoints(venue.level.waypoints.layout);
        let place = venue.nav.nearest_floor(at).unwrap_or(at);
        self.test_bot.into_iter().for_each(|last| arena.remove_bot(last));
        *self.test_bot.insert(arena.drop_bot(BotSpec::new(brain, Skill::HARD), place, yaw))
    }
}
