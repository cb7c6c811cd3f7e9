//! A person who plays from a tab. Their input becomes a command for each tick.

use fragmind::native::{Angles, Command, Keys};
use fragmind_arena::Match;
use fragmind_game::{Game, WeaponId};
use fragmind_world::PlayerId;
use serde_json::{Value, json};

use crate::action::{Buttons, Input, ViewInput};
use crate::broadcast::{Audience, Broadcast, MessageType, TabId};
use crate::human_feedback::HumanFeedback;

const WEAPON_KEY_COUNT: usize = 10;
const MAX_PITCH_DEGREES: f32 = 87.0;
/// A body whose yaw differs from the last command's by more than this was turned by the game.
const YAW_TOLERANCE_DEGREES: f32 = 0.5;

pub(crate) struct HumanPlayer {
    pub player: PlayerId,
    pub feedback: HumanFeedback,
    input: Input,
    /// The match has been played with `input` for this long.
    input_seconds: f64,
    presses: Presses,
    last_command: Option<LastCommand>,
    /// The game has turned the view this often, as it does on spawning.
    forced_turns: u32,
    /// The last forced turn left the view at this yaw.
    forced_yaw: f32,
}

/// What has been pressed since the last tick, even if it has been released again.
#[derive(Default)]
struct Presses {
    buttons: Buttons,
    jump: bool,
    weapon: Option<WeaponId>,
}

#[derive(Clone, Copy)]
struct LastCommand {
    yaw: f32,
    was_playing: bool,
}

impl HumanPlayer {
    pub fn new(player: PlayerId) -> Self {
        Self {
            player,
            feedback: HumanFeedback::default(),
            input: Input::default(),
            input_seconds: 0.0,
            presses: Presses::default(),
            last_command: None,
            forced_turns: 0,
            forced_yaw: 0.0,
        }
    }

    pub fn receive_input(&mut self, input: Input) {
        self.input = input;
        self.input_seconds = 0.0;
        self.presses.buttons = self.presses.buttons.union(input.buttons);
        self.presses.jump |= input.keys.up > 0;
        self.presses.weapon = input.weapon.or(self.presses.weapon);
    }

    /// Gives the match the person's command for the next tick.
    pub fn submit_command(&mut self, state: &mut Match, tick_seconds: f64) {
        self.input_seconds += tick_seconds;
        let slot = usize::from(self.player);
        let is_alive = state.is_alive(self.player);
        let body_view = state.bodies[slot].view;
        if self.was_turned_by_game(body_view.yaw, is_alive) {
            self.forced_turns += 1;
            self.forced_yaw = body_view.yaw;
        }

        let view = self.requested_view().unwrap_or(body_view);
        let presses = std::mem::take(&mut self.presses);
        let buttons = self.input.buttons.union(presses.buttons);
        let weapon = self
            .selectable_weapons(state)
            .find(|&weapon| Some(weapon) == presses.weapon);
        state.players[slot].command = Command {
            view,
            keys: self.movement_keys(presses.jump),
            attack: buttons.attack,
            secondary: buttons.secondary,
            sights: buttons.secondary,
            reload: buttons.reload,
            use_item: buttons.use_key,
            operate: buttons.use_key,
            weapon,
            ..Command::default()
        };
        self.last_command = Some(LastCommand {
            yaw: view.yaw,
            was_playing: is_alive && !state.is_intermission(),
        });
    }

    /// Sends the `seat` message, which holds what only this person knows.
    pub fn publish_status(&self, state: &Match, broadcast: &Broadcast, tab: TabId) {
        let game = &state.playfield().game;
        let inventory = &state.players[usize::from(self.player)].inventory;
        let describe_weapon = |weapon: WeaponId| {
            let rounds = game.weapons[weapon].ammo.map(|ammo| inventory.ammo[ammo]);
            json!({ "id": weapon, "rounds": rounds, "key": weapon_key(weapon, game) })
        };
        let weapons: Vec<Value> = self
            .selectable_weapons(state)
            .map(describe_weapon)
            .collect();
        let body = state.body(self.player);
        let crouch_factor = if body.crouched {
            game.movement.crouch_speed
        } else {
            1.0
        };
        let status = json!({
            "seat": {
                "player": self.player,
                "turns": self.forced_turns,
                "yaw": self.forced_yaw,
                "weapons": weapons,
                "motion": {
                    "input": self.input.number,
                    "input_seconds": self.input_seconds,
                    "origin": body.origin,
                    "velocity": body.velocity,
                    "is_on_ground": body.ground.is_some(),
                    "is_on_foot": body.solid && body.ladder.is_none() && !body.is_swimming() && !body.flying,
                    "speed": game.movement.speed * body.haste * crouch_factor,
                },
            },
        });
        broadcast.send(MessageType::Seat, Audience::Only(tab), status);
    }

    fn was_turned_by_game(&self, body_yaw: f32, is_alive: bool) -> bool {
        let Some(last) = self.last_command else {
            return true;
        };
        let turn_degrees = Angles::level(last.yaw)
            .turn_to(Angles::level(body_yaw))
            .length();
        is_alive && (!last.was_playing || turn_degrees > YAW_TOLERANCE_DEGREES)
    }

    /// Returns the view that the tab asks for, unless it has yet to hear of a forced turn.
    fn requested_view(&self) -> Option<Angles> {
        let ViewInput { pitch, yaw } = self.input.view;
        let is_up_to_date = self.input.forced_turns == self.forced_turns;
        if !is_up_to_date || !pitch.is_finite() || !yaw.is_finite() {
            return None;
        }
        Some(Angles {
            pitch: pitch.clamp(-MAX_PITCH_DEGREES, MAX_PITCH_DEGREES),
            yaw: yaw % 360.0,
        })
    }

    fn movement_keys(&self, has_pressed_jump: bool) -> Keys {
        let held = self.input.keys;
        let up = if has_pressed_jump { 1 } else { held.up };
        Keys {
            forward: held.forward.signum() * Keys::FULL,
            right: held.right.signum() * Keys::FULL,
            up: up.signum() * Keys::FULL,
            duck: self.input.duck,
        }
    }

    /// Lists the weapons that the person holds, without those that are another's secondary fire.
    fn selectable_weapons(&self, state: &Match) -> impl Iterator<Item = WeaponId> {
        let game = &state.playfield().game;
        let inventory = &state.players[usize::from(self.player)].inventory;
        (0..game.weapons.len()).filter(move |&weapon| {
            inventory.has_weapon(weapon) && game.primary_weapon(weapon) == weapon
        })
    }
}

/// Returns which of the ten keys selects a weapon. It goes by the game's list and not by what the
/// person holds, so it never changes. In a game with more weapons, the rest share the last key.
fn weapon_key(weapon: WeaponId, game: &Game) -> usize {
    let earlier_weapons = (0..weapon).filter(|&id| game.primary_weapon(id) == id);
    earlier_weapons.count().min(WEAPON_KEY_COUNT - 1)
}
