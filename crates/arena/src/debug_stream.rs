//! Tells the bots' debug stream what only the game knows: kills, chat, objectives and scores.

use fragmind::Bots;

use crate::simulation::{Event, EventFormat, Match, ObjectiveAction, ObjectiveEvent};

/// Passes on a tick's events and every player's score, if the stream is open.
pub(crate) fn publish(bots: &mut Bots, state: &Match, events: &[(f64, Event)]) {
    let Some(stream) = bots.commentary() else {
        return;
    };
    let game = &state.playfield().game;
    for (_, event) in events {
        match event {
            Event::Kill {
                killer,
                victim,
                cause,
            } => stream.kill(*killer, *victim, cause.name(game)),
            Event::Say { bot, text, context } => stream.say(*bot, text, context.is_some()),
            Event::Objective(event) => {
                if let Some(text) = announcement(state, event) {
                    stream.announce(&text);
                }
            }
            Event::Stuck(bot) => stream.stuck(*bot),
            Event::Round(_, Some(winner)) => stream.announce(&format!(
                "The {} team wins the round",
                game.team_name(*winner)
            )),
            Event::Round(_, None)
            | Event::Join(_)
            | Event::Leave(_)
            | Event::Spawn(_)
            | Event::Behaviour(..)
            | Event::Pickup(..)
            | Event::Waypoint(..)
            | Event::Research(..)
            | Event::Building { .. }
            | Event::Special(..)
            | Event::Spectate(_)
            | Event::Output { .. }
            | Event::Arrival(..) => {}
        }
    }
    for (id, player) in state.player_ids().zip(&state.players) {
        if player.has_left {
            stream.forget(id);
        } else {
            stream.score(id, player.stats.score);
        }
    }
}

/// Returns a sentence such as "Sarge takes the red flag", unless the event is a minor one.
fn announcement(state: &Match, event: &ObjectiveEvent) -> Option<String> {
    let subject = event.player.map_or("The game", |player| state.name(player));
    let verb = event.action.name();
    if event.format == EventFormat::TeamFlag
        && let Some(owner) = event.owner
    {
        let team = state.playfield().game.team_name(owner);
        return Some(format!("{subject} {verb}s the {team} flag"));
    }
    match event.action {
        ObjectiveAction::Take if event.name == event.label => {
            Some(format!("{subject} takes the {}", event.label))
        }
        ObjectiveAction::Take
        | ObjectiveAction::Capture
        | ObjectiveAction::Deliver
        | ObjectiveAction::Kill
        | ObjectiveAction::Break => {
            Some(format!("{subject} {verb}s {} {}", event.label, event.name))
        }
        ObjectiveAction::Destroy => Some(format!("{subject} kills a {}", event.label)),
        ObjectiveAction::Plant | ObjectiveAction::Defuse => {
            Some(format!("{subject} {verb}s the bomb at {}", event.name))
        }
        ObjectiveAction::Explode => Some(format!("The bomb at {} explodes", event.name)),
        ObjectiveAction::Drop
        | ObjectiveAction::Return
        | ObjectiveAction::Hire
        | ObjectiveAction::Lose => None,
    }
}
