//! Delivers inputs, and carries out those that all entities, movers and players take.

use fragmind_world::{Connection, Effect, EntityTrigger, MoverId, MoverKind, PlayerId, Team};

use super::event_queue::InputEvent;
use super::lookup::{EntityIndex, targets};
use super::runner::Runner;
use super::stage::Stage;

/// More inputs than this at one moment are taken for a loop.
const MAX_INPUTS_AT_ONCE: usize = 2048;
/// More inputs than this on their way are taken for a loop that multiplies.
const MAX_QUEUED_INPUTS: usize = 16_384;
/// A loop is blamed on the senders of this many of its last inputs.
const INPUTS_BLAMED: usize = 64;
const LETHAL_DAMAGE: i32 = 100_000;
/// A map file has this between a connection's fields, where `AddOutput` has colons.
const FIELD_SEPARATOR: &str = "\u{1B}";

impl<S: Stage> Runner<'_, S> {
    pub fn deliver_due_inputs(&mut self) {
        let mut blamed = Vec::new();
        for delivered in 0..MAX_INPUTS_AT_ONCE {
            let Some(event) = self.pop_due_input() else {
                return;
            };
            if delivered + INPUTS_BLAMED >= MAX_INPUTS_AT_ONCE {
                blamed.extend(event.caller);
            }
            self.deliver(&event);
            if self.script.queue.len() > MAX_QUEUED_INPUTS {
                let latest = self.script.queue.latest_first().take(INPUTS_BLAMED);
                blamed.extend(latest.filter_map(|event| event.caller));
                break;
            }
        }
        self.cut_off_loop(blamed);
    }

    fn pop_due_input(&mut self) -> Option<InputEvent> {
        let due = self.script.queue.next_due()?;
        if self.has_reached(due) {
            self.script.queue.pop()
        } else {
            None
        }
    }

    /// Drops what the senders have queued, and names them in a warning.
    fn cut_off_loop(&mut self, mut senders: Vec<EntityIndex>) {
        if senders.is_empty() {
            return;
        }
        senders.sort_unstable();
        senders.dedup();
        self.script
            .queue
            .retain(|event| event.caller.is_none_or(|caller| !senders.contains(&caller)));
        let titles: Vec<String> = senders
            .iter()
            .map(|&sender| self.entity(sender).description())
            .collect();
        let titles = titles.join(", ");
        self.warn(format!(
            "a loop without delay was cut off: {titles}; give one of its connections a delay"
        ));
    }

    fn deliver(&mut self, event: &InputEvent) {
        if let Some(player) = event.activator
            && event.target.eq_ignore_ascii_case("!activator")
        {
            self.input_to_player(player, event);
            return;
        }
        for index in targets(self.entities(), &event.target, event.caller) {
            if !self.state(index).is_removed {
                self.input_to_entity(index, event);
            }
        }
    }

    fn input_to_player(&mut self, player: PlayerId, event: &InputEvent) {
        match event.input.as_str() {
            "sethealth" if event.number() <= 0.0 => self.stage.affect(
                player,
                &Effect::Hurt {
                    damage: LETHAL_DAMAGE,
                },
            ),
            "kill" => self.remove_bots(|bot| bot.player == player),
            _ => {}
        }
    }

    fn input_to_entity(&mut self, index: EntityIndex, event: &InputEvent) {
        let is_enabled = self.state(index).is_enabled;
        match event.input.as_str() {
            "kill" | "killhierarchy" => self.remove_entity(index),
            "addoutput" => self.add_output(index, &event.value),
            "fireuser1" => self.fire(index, "OnUser1", event.activator),
            "fireuser2" => self.fire(index, "OnUser2", event.activator),
            "fireuser3" => self.fire(index, "OnUser3", event.activator),
            "fireuser4" => self.fire(index, "OnUser4", event.activator),
            _ if let Some(mover) = self.entity(index).mover => {
                self.input_to_mover(index, mover, event)
            }
            "enable" => self.set_enabled(index, true),
            "disable" => self.set_enabled(index, false),
            "toggle" if self.entity(index).class != "logic_branch" => {
                self.set_enabled(index, !is_enabled)
            }
            _ => self.input_by_class(index, event),
        }
    }

    fn input_by_class(&mut self, index: EntityIndex, event: &InputEvent) {
        let is_enabled = self.state(index).is_enabled;
        match (self.entity(index).class.as_str(), event.input.as_str()) {
            ("bot_generator" | "bot_proxy", _) => self.input_to_generator(index, event),
            ("logic_relay", "trigger" | "use") if is_enabled => {
                self.trigger_relay(index, event.activator)
            }
            ("logic_relay", "cancelpending") => self.cancel_relay(index),
            ("logic_timer", _) => self.input_to_timer(index, event),
            ("math_counter", _) if is_enabled => self.input_to_counter(index, event),
            ("logic_branch", _) => self.input_to_branch(index, event),
            ("logic_case", _) => self.input_to_case(index, event),
            ("game_round_win", "setteam") => self.state(index).value = event.number(),
            ("game_round_win", "roundwin") => {
                let winner = Team::numbered(self.state(index).value);
                self.stage.end_round(winner);
                self.fire(index, "OnRoundWin", event.activator);
            }
            (_, input) => self.operate_site(index, input, event.number()),
        }
    }

    fn remove_entity(&mut self, index: EntityIndex) {
        self.set_enabled(index, false);
        self.state(index).is_removed = true;
        if let Some(mover) = self.entity(index).mover {
            self.stage.machinery().remove(mover);
        }
        self.operate_site(index, "kill", 0.0);
    }

    /// `value` has the form `OUTPUT TARGET:INPUT:PARAMETER:DELAY:TIMES`.
    fn add_output(&mut self, index: EntityIndex, value: &str) {
        if let Some((output, fields)) = value.split_once(' ')
            && let Some(connection) =
                Connection::parse(output, &fields.replace(':', FIELD_SEPARATOR))
        {
            self.state(index).connections.push(connection);
        }
    }

    fn set_enabled(&mut self, index: EntityIndex, is_enabled: bool) {
        let entity = self.entity(index);
        let was_enabled = std::mem::replace(&mut self.state(index).is_enabled, is_enabled);
        if entity.class == "bot_generator" {
            self.switch_generator(index, is_enabled);
            return;
        }
        if was_enabled == is_enabled {
            return;
        }
        if entity.class == "logic_timer" {
            self.restart_timer(index);
        } else if let Some(EntityTrigger {
            level_id: Some(trigger),
            ..
        }) = entity.trigger
        {
            let machinery = self.stage.machinery();
            if is_enabled {
                machinery.arm(trigger)
            } else {
                machinery.disarm(trigger)
            }
        } else {
            self.operate_site(index, if is_enabled { "enable" } else { "disable" }, 0.0);
            if entity.class == "flag" {
                self.fire(
                    index,
                    if is_enabled { "OnEnable" } else { "OnDisable" },
                    None,
                );
            }
        }
    }

    fn input_to_mover(&mut self, index: EntityIndex, mover: MoverId, event: &InputEvent) {
        let starts_open = self.entity(index).starts_open;
        let level = &self.venue.level;
        let is_brush = self.entity(index).class == "func_brush";
        let starts_hidden = level.movers[usize::from(mover)].kind == MoverKind::HiddenWall;
        let machinery = self.stage.machinery();
        let leaves_rest = match event.input.as_str() {
            "lock" => return machinery.lock(level, mover, true),
            "unlock" => return machinery.lock(level, mover, false),
            "open" | "openawayfrom" => !starts_open,
            "close" => starts_open,
            "press" | "pressin" | "break" | "use" | "trigger" => true,
            "pressout" => false,
            "enable" if is_brush => starts_hidden,
            "disable" if is_brush => !starts_hidden,
            "toggle" => !machinery.is_activated(mover),
            _ => return,
        };
        if leaves_rest {
            machinery.activate(level, mover, event.activator);
        } else {
            machinery.return_to_rest(level, mover);
        }
    }
}
