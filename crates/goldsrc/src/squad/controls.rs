//! Turns fragmind's command into Half-Life's buttons, with the knacks that its controls need.

use fragmind::native::{Command, Status, Vec3};
use fragmind_game::{Game, Weapon, WeaponAction};

use super::satchel_buttons::SatchelButtons;
use crate::engine::{Buttons, Entity, Input};

/// A door or a button works when the use key goes down, so the key is let go this often.
const USE_REPEAT_SECONDS: f64 = 0.5;
/// The zoom is left once the bot has not fired through it for this long.
const ZOOM_HOLD_SECONDS: f64 = 1.0;
const CROSSBOW: &str = "crossbow";
const HAND_GRENADE: &str = "handgrenade";
/// A grenade has left the hand this long after its pin is pulled.
const THROW_SECONDS: f64 = 0.6;
/// From this depth of water on, a player swims.
const SWIMMING_DEPTH: i32 = 2;
const PRESS_THRESHOLD: f32 = 0.5;

#[derive(Default)]
pub struct Controls {
    last_buttons: Buttons,
    use_pressed_at: f64,
    zoom_needed_at: f64,
    next_grenade_at: f64,
    satchel_buttons: SatchelButtons,
    /// This is the movement that the direction buttons have yet to make up for.
    movement_owed: Vec3,
}

impl Controls {
    pub fn input(
        &mut self,
        command: &Command,
        status: &Status,
        entity: &Entity<'_>,
        game: &Game,
        time: f64,
    ) -> Input {
        let mut input = Input {
            view: command.view,
            ..Input::default()
        };
        if status.inventory.is_alive() {
            input.speeds = speeds(command, entity, game);
            input.buttons = stance_buttons(command, entity)
                | self.direction_buttons(command.keys.wish())
                | self.use_button(command.operate, time)
                | self.weapon_buttons(command, status, entity, game, time);
        } else if command.attack && self.last_buttons.is_empty() {
            // A dead player has to let go of all buttons, and then press one.
            input.buttons = Buttons::ATTACK;
        }
        self.last_buttons = input.buttons;
        input
    }

    /// A ladder goes by the buttons alone, so they are tapped in proportion to the wish.
    fn direction_buttons(&mut self, wish: Vec3) -> Buttons {
        self.movement_owed += wish;
        let mut buttons = Buttons::empty();
        let axes = [
            (&mut self.movement_owed.x, Buttons::FORWARD, Buttons::BACK),
            (&mut self.movement_owed.y, Buttons::RIGHT, Buttons::LEFT),
        ];
        for (owed, positive, negative) in axes {
            if owed.abs() >= PRESS_THRESHOLD {
                buttons |= if *owed > 0.0 { positive } else { negative };
                *owed -= owed.signum();
            }
        }
        self.movement_owed.z = 0.0;
        buttons
    }

    fn use_button(&mut self, is_wanted: bool, time: f64) -> Buttons {
        if !self.last_buttons.contains(Buttons::USE) {
            self.use_pressed_at = time;
        }
        if is_wanted && time - self.use_pressed_at < USE_REPEAT_SECONDS {
            Buttons::USE
        } else {
            Buttons::empty()
        }
    }

    fn weapon_buttons(
        &mut self,
        command: &Command,
        status: &Status,
        entity: &Entity<'_>,
        game: &Game,
        time: f64,
    ) -> Buttons {
        let weapon = &game.weapons[status.weapon];
        if has_detonator(weapon, game) {
            let spare_satchels = status.inventory.shots_left(game, status.weapon);
            return self.satchel_buttons.press(command, spare_satchels, time);
        }

        let fire_mode = weapon
            .secondary
            .filter(|_| command.secondary)
            .unwrap_or(status.weapon);
        let wants_to_fire = command.attack || command.secondary;
        // A held trigger keeps an empty weapon from reloading.
        let is_empty =
            weapon.clip_size.is_some() && status.inventory.shots_loaded(game, fire_mode) == 0;
        if is_empty || (command.reload && !wants_to_fire) {
            return Buttons::RELOAD;
        }
        if weapon.name == CROSSBOW {
            return self.crossbow_buttons(command, entity.player.is_zoomed, time);
        }
        if weapon.name == HAND_GRENADE {
            return self.grenade_button(command.attack, time);
        }
        let mut buttons = Buttons::empty();
        buttons.set(Buttons::SECONDARY, command.secondary);
        buttons.set(Buttons::ATTACK, command.attack && !command.secondary);
        buttons
    }

    /// The trigger pulls the pin, and the grenade is thrown only once it is let go.
    fn grenade_button(&mut self, is_wanted: bool, time: f64) -> Buttons {
        if !is_wanted || time < self.next_grenade_at {
            return Buttons::empty();
        }
        self.next_grenade_at = time + THROW_SECONDS;
        Buttons::ATTACK
    }

    /// fragmind's secondary fire is a shot through the sights, but that button only switches the zoom.
    fn crossbow_buttons(&mut self, command: &Command, is_zoomed: bool, time: f64) -> Buttons {
        if command.secondary {
            self.zoom_needed_at = time;
        }
        let wants_zoom = time - self.zoom_needed_at < ZOOM_HOLD_SECONDS;
        if wants_zoom != is_zoomed {
            Buttons::SECONDARY
        } else if command.attack || command.secondary {
            Buttons::ATTACK
        } else {
            Buttons::empty()
        }
    }
}

fn has_detonator(weapon: &Weapon, game: &Game) -> bool {
    let secondary = weapon.secondary.map(|fire_mode| &game.weapons[fire_mode]);
    secondary.is_some_and(|secondary| secondary.actions.contains(&WeaponAction::Detonate))
}

/// On land the upward key is a button, and must not take a share of the running speed.
fn speeds(command: &Command, entity: &Entity<'_>, game: &Game) -> Vec3 {
    let mut keys = command.keys;
    if entity.player.water_level < SWIMMING_DEPTH {
        keys.up = 0;
    }
    keys.wish() * game.movement.speed
}

fn stance_buttons(command: &Command, entity: &Entity<'_>) -> Buttons {
    let keys = command.keys;
    let is_swimming = entity.player.water_level >= SWIMMING_DEPTH;
    let mut buttons = Buttons::empty();
    buttons.set(Buttons::JUMP, keys.jumps() && !is_swimming);
    buttons.set(Buttons::DUCK, keys.duck || (keys.up < 0 && !is_swimming));
    buttons
}
