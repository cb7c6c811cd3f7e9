//! The one loop that applies the console and the population manager to a game.

use fragmind_team::HasEngine;
use fragmind_world::Team;

use crate::console::{Console, Reply};
use crate::population::{Adjustment, Census};

/// A game whose bots come and go as a [`Console`] says. Implement the first seven methods, and call
/// [`run_console`](Self::run_console) and [`keep_population`](Self::keep_population) once a tick.
///
/// A bot is named by its index among those that the population manager keeps, oldest first.
pub trait Host {
    /// This is the library's `Bots`.
    type Bots: HasEngine;

    /// Returns the console, and the bots if a level is being played.
    fn console_and_bots(&mut self) -> (&mut Console, Option<&mut Self::Bots>);

    /// Returns the bots' names, oldest first.
    fn bot_names(&self) -> Vec<String>;

    /// Fills in who is in the game. `census` is empty when it is handed over.
    fn count_players(&self, census: &mut Census);

    /// Adds a bot. [`Console::recruit`] says what kind it should be.
    fn add_bot(&mut self);

    /// Removes a bot. Those after it move up by one.
    fn remove_bot(&mut self, index: usize);

    /// Moves a bot to another team. A game that decides the teams itself may do nothing.
    fn move_bot(&mut self, index: usize, team: Team);

    /// Shows or carries out what a command has asked for. Kicks do not come here.
    fn handle_reply(&mut self, reply: Reply);

    /// Runs the console's commands that are due at game time `time`.
    fn run_console(&mut self, time: f64) {
        loop {
            // Nearly every tick has nothing to run, and then needs no names.
            let has_command = self.console_and_bots().0.has_command_due(time);
            let names = if has_command {
                self.bot_names()
            } else {
                Vec::new()
            };
            let (console, bots) = self.console_and_bots();
            match console.step(time, names.iter().map(String::as_str), bots) {
                None => return,
                Some(Reply::Kick(index)) => self.remove_bot(index),
                Some(Reply::KickAll) => {
                    for _ in 0..names.len() {
                        self.remove_bot(0);
                    }
                }
                Some(reply) => self.handle_reply(reply),
            }
        }
    }

    /// Adds, removes and moves bots until the game is as the console's settings ask.
    fn keep_population(&mut self, time: f64) {
        let mut census = self.console_and_bots().0.take_empty_census();
        self.count_players(&mut census);
        let (console, _) = self.console_and_bots();
        let adjustments = console.review(&census, time);
        console.recycle_census(census);

        for adjustment in adjustments {
            match adjustment {
                Adjustment::Add => self.add_bot(),
                Adjustment::Remove(index) => self.remove_bot(index),
                Adjustment::Move(index, team) => self.move_bot(index, team),
            }
        }
    }
}
