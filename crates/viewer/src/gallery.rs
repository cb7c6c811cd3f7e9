//! Showing bots that play on a server.

use std::sync::{Arc, Mutex};

use fragmind::native::Vec3;
use fragmind_bot::Venue;
use fragmind_control::Script;
use fragmind_nav::Reach;
use serde_json::json;

use crate::Viewer;
use crate::action::{Action, is_sane};
use crate::board::{Audience, Board, Tab};
use crate::pace::Pace;

#[derive(Clone)]
pub struct Gallery {
    board: Board,
    venue: Arc<Mutex<Option<Arc<Venue>>>>,
}

impl Gallery {
    /// `run` gets what is typed into the page's console.
    pub fn new(mut viewer: Viewer, run: impl Fn(Script) + Send + 'static) -> Self {
        let gallery = Self { board: viewer.board.clone(), venue: Arc::default() };
        Pace::default().announce(&gallery.board, "server", None);
        let Self { board, venue } = gallery.clone();
        std::thread::spawn(move || {
            while let Some((tab, action)) = viewer.actions.blocking_recv() {
                match (action, venue.lock().ok().and_then(|venue| venue.clone())) {
                    (Action::Console { text }, _) => run(Script::remote(&text)),
                    (Action::Route { from, to }, Some(venue)) => show_route(&board, tab, &venue, [from, to]),
                    _ => {}
                }
            }
        });
        gallery
    }

    /// Routes are found on this from now on.
    pub fn enter(&self, venue: &Arc<Venue>) {
        self.venue.lock().into_iter().for_each(|mut own| *own = Some(Arc::clone(venue)));
    }

    /// A line of the debug stream.
    pub fn show(&self, line: &str) {
        self.board.show(line);
    }

    /// A line for the console.
    pub fn print(&self, text: &str, is_problem: bool) {
        self.board.print(text, is_problem);
    }
}

pub(crate) fn show_route(board: &Board, tab: Tab, venue: &Venue, [from, to]: [Vec3; 2]) {
    let mut points = Vec::new();
    let reach = match (is_sane(from) && is_sane(to)).then(|| venue.nav.route(from, to, &mut points)) {
        Some(Reach::Whole) => "whole",
        Some(Reach::Partial) => "partial",
        _ => "none",
    };
    board.send("route", Audience::Only(tab), json!({ "points": points, "reach": reach }));
}
