//! What the debug stream needs to hear from the game, because no bot is told of it.

use crate::{Arena, Deed, Event, EventFormat};

impl Arena {
    /// Passes on the events from `first` on.
    pub(crate) fn commentate(&mut self, first: usize) {
        let (state, Some(watch)) = (&self.state, self.bots.commentary()) else { return };
        let game = &state.playfield().game;
        let name = |player: Option<_>| player.map_or("The game", |player| state.name(player));
        for (_, event) in &state.events[first..] {
            match *event {
                Event::Kill { killer, victim, cause } => watch.kill(killer, victim, cause.name(game)),
                Event::Say { bot, ref text, ref context } => watch.say(bot, text, context.is_some()),
                Event::Objective(ref event) => {
                    let subject = format!("{} {}s", name(event.player), event.action.name());
                    if let (EventFormat::TeamFlag, Some(team)) = (event.format, event.owner) {
                        watch.announce(&format!("{subject} the {} flag", game.team_name(team)));
                    } else if matches!(event.action, Deed::Capture | Deed::Deliver | Deed::Break | Deed::Take) {
                        watch.announce(&format!("{subject} {} {}", event.label, event.name));
                    }
                }
                Event::Round(_, Some(winner)) => watch.announce(&format!("The {} team wins", game.team_name(winner))),
                _ => {}
            }
        }
        for (id, player) in (0..).zip(&state.players) {
            if player.has_left { watch.forget(id) } else { watch.score(id, player.tally.score) }
        }
    }
}
