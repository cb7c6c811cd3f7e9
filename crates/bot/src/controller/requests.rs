//! What the host, the map's script and teammates can tell a bot between its ticks.

use fragmind_world::{PlayerId, Vec3};

use super::BotController;
use crate::behaviours::voice_orders::VoiceOrder;
use crate::{Call, ChosenPlace, Cue, CustomBehaviour, Order, Venue};

/// A position that a teammate has described is off by this distance.
const CALLOUT_ERROR: f32 = 96.0;

impl BotController {
    /// Gives the bot an order, which replaces any earlier one.
    pub fn order(&mut self, order: Order) {
        self.layers.request_order(order);
    }

    /// Ends the host's behaviours that are running, and starts `behaviour` if there is one.
    pub fn interrupt(&mut self, behaviour: Option<Box<dyn CustomBehaviour>>, reason: &'static str) {
        self.layers.request_host_behaviour(behaviour, reason);
    }

    /// Runs a behaviour of the host's in place of the bot's brain.
    pub fn replace_brain(&mut self, behaviour: Box<dyn CustomBehaviour>) {
        self.layers.request_host_brain(behaviour);
    }

    /// Passes on a command from the map's script.
    pub fn cue(&mut self, cue: Cue) {
        self.layers.request_cue(cue);
    }

    /// Passes on an order that a teammate at `position` has called out. The next decision tells
    /// whether the bot obeys.
    pub fn hear_voice_order(&mut self, call: Call, caller: PlayerId, position: Vec3) {
        self.layers
            .request_voice_order(VoiceOrder::new(call, caller, position));
    }

    /// Tells the bot that a teammate saw an enemy at `position` and `time`. Not every brain
    /// listens.
    pub fn hear_enemy_callout(
        &mut self,
        enemy: PlayerId,
        position: Vec3,
        time: f64,
        venue: &Venue,
    ) {
        if !self.brain_kind.listens_to_callouts() || !self.layers.has_started() {
            return;
        }
        let rough_position = position + self.random.horizontal_direction() * CALLOUT_ERROR;
        let contact = self.memory.find_or_add_contact(enemy, true, venue);
        if contact.sensed_at < time {
            contact.position = rough_position;
            contact.sensed_at = time;
        }
    }

    /// Tells the bot why its squad has given it its post.
    pub fn record_chosen_post(&mut self, chosen: ChosenPlace) {
        self.memory.chosen_place = Some(chosen);
    }

    /// Has the bot say a voice command in its next tick.
    pub fn queue_voice_command(&mut self, text: &str, context: &str) {
        text.clone_into(&mut self.queued_voice_command.text);
        context.clone_into(&mut self.queued_voice_command.context);
    }
}
