//! A person who plays from a tab.

use fragmind::native::{Angles, Command, Keys};
use fragmind_arena::Match;
use fragmind_world::PlayerId;
use serde_json::{Value, json};

use crate::action::Input;
use crate::board::{Audience, Board, Tab};

pub(crate) struct Seat {
    pub player: PlayerId,
    input: Input,
    /// What has been pressed since the last tick, even if it has been let go again.
    taps: Input,
    /// The yaw of the last command, and whether they were alive then.
    last: Option<(f32, bool)>,
    /// How often the game has turned their view, as it does on spawning, and where to.
    turns: (u32, f32),
    told: Value,
}

impl Seat {
    pub fn new(player: PlayerId) -> Self {
        Self { player, input: Input::default(), taps: Input::default(), last: None, turns: (0, 0.0), told: Value::Null }
    }

    pub fn take(&mut self, input: Input) {
        self.input = input;
        self.taps.buttons.iter_mut().zip(input.buttons).for_each(|(tap, is_down)| *tap |= is_down);
        (self.taps.keys[2], self.taps.weapon) =
            (self.taps.keys[2].max(input.keys[2]), input.weapon.or(self.taps.weapon));
    }

    /// Gives the match their command for the next tick, and tells their tab what only they know.
    pub fn play(&mut self, state: &mut Match, board: &Board, tab: Tab) {
        let (slot, is_alive) = (usize::from(self.player), state.is_alive(self.player));
        let shown = state.bodies[slot].view;
        let is_turned = |(yaw, was_alive): (f32, bool)| {
            is_alive && (!was_alive || Angles::level(yaw).turn_to(Angles::level(shown.yaw)).length() > 0.5)
        };
        if self.last.is_none_or(is_turned) {
            self.turns = (self.turns.0 + 1, shown.yaw);
        }
        let (Input { turns, view: [pitch, yaw], keys, duck, buttons, .. }, taps) =
            (self.input, std::mem::take(&mut self.taps));
        let is_up_to_date = turns == self.turns.0 && pitch.is_finite() && yaw.is_finite();
        let view = if is_up_to_date { Angles { pitch: pitch.clamp(-87.0, 87.0), yaw: yaw % 360.0 } } else { shown };
        let [forward, right, up] =
            [keys[0], keys[1], if taps.keys[2] > 0 { 1 } else { keys[2] }].map(|key| key.signum() * Keys::FULL);
        let [attack, secondary, reload, uses] = std::array::from_fn(|at| buttons[at] || taps.buttons[at]);
        let (game, held) = (&state.playfield().game, state.players[slot].inventory);
        let weapons = (0..game.weapons.len()).filter(|&weapon| held.holds(weapon) && game.holder(weapon) == weapon);
        let weapon = weapons.clone().find(|&weapon| Some(weapon) == taps.weapon);
        let weapons = Vec::from_iter(
            weapons.map(|id| json!({ "id": id, "rounds": game.weapons[id].ammo.map(|ammo| held.ammo[ammo]) })),
        );
        let keys = Keys { forward, right, up, duck };
        state.players[slot].command = Command {
            view,
            keys,
            attack,
            secondary,
            sights: secondary,
            reload,
            use_item: uses,
            operate: uses,
            weapon,
            ..Command::default()
        };
        self.last = Some((view.yaw, is_alive && !state.is_intermission()));
        let seat = json!({ "seat": { "player": self.player, "turns": self.turns.0, "yaw": self.turns.1, "weapons": weapons } });
        if seat != self.told {
            self.told = seat.clone();
            board.send("seat", Audience::Only(tab), seat);
        }
    }
}
