//! The feedback for a person who plays: hits, damage, pickups, and who has heard an order.

use fragmind_arena::{Arena, Event};
use fragmind_team::HasEngine;
use fragmind_world::{Angles, PlayerId};
use serde_json::{Map, Value, json};

/// Bots that have not answered an order within this time have not heard it.
const ORDER_ANSWER_SECONDS: f64 = 1.0;

#[derive(Default)]
pub(crate) struct HumanFeedback {
    /// The person has called out an order, and is told of the answers until this time.
    awaits_answers_until: Option<f64>,
}

impl HumanFeedback {
    pub fn on_order(&mut self, time: f64) {
        self.awaits_answers_until = Some(time + ORDER_ANSWER_SECONDS);
    }

    /// Returns the `feedback` message for the tick that has just been played, if there is anything to say.
    pub fn after_tick(&mut self, player: PlayerId, arena: &Arena) -> Option<Value> {
        let mut message = Map::new();
        let feedback = &arena.state.player(player).feedback;
        if let Some(hurt) = feedback.hurt {
            let yaw = hurt
                .direction
                .map(|direction| Angles::towards(direction).yaw);
            message.insert(
                "hurt".to_owned(),
                json!({ "damage": hurt.damage, "yaw": yaw }),
            );
        }
        if feedback.damage_dealt > 0 {
            message.insert("dealt".to_owned(), feedback.damage_dealt.into());
        }
        let pickups = names_of_pickups(player, arena);
        if !pickups.is_empty() {
            message.insert("pickups".to_owned(), pickups.into());
        }
        if let Some(answers) = self.take_answers(player, arena) {
            message.insert("order".to_owned(), answers);
        }
        if message.is_empty() {
            return None;
        }
        Some(Value::Object(message))
    }

    fn take_answers(&mut self, player: PlayerId, arena: &Arena) -> Option<Value> {
        let deadline = self.awaits_answers_until?;
        let state = &arena.state;
        let names_that_answer = |obeys: bool| -> Vec<&str> {
            let teammates = state
                .player_ids()
                .filter(|&id| state.player(id).team == state.player(player).team);
            let answer = |id| arena.bots.decision(id).and_then(|decision| decision.obeys);
            teammates
                .filter(|&id| answer(id) == Some(obeys))
                .map(|id| state.name(id))
                .collect()
        };
        let obeying = names_that_answer(true);
        let refusing = names_that_answer(false);
        if obeying.is_empty() && refusing.is_empty() && state.time() < deadline {
            return None;
        }
        self.awaits_answers_until = None;
        Some(json!({ "obeying": obeying, "refusing": refusing }))
    }
}

fn names_of_pickups(player: PlayerId, arena: &Arena) -> Vec<String> {
    let venue = arena.bots.engine().venue();
    let mut names = Vec::new();
    for event in arena.state.pending_events() {
        if let Event::Pickup(taker, item, _) = *event
            && taker == player
        {
            names.push(venue.item_name(item));
        }
    }
    names
}
