//! What the server plays, and by which settings.

use fragmind::native::Mode;
use fragmind_game::{Fall, Game};

use crate::engine::Server;
use crate::game_folder::GameFolder;

pub const CRABBED: Mode = Mode::Custom {
    name: "crabs",
    has_teams: false,
};

/// The settings are kept within what navigation can be built for.
const MIN_GRAVITY: f32 = 1.0;
const MAX_GRAVITY: f32 = 100_000.0;
const MIN_SPEED: f32 = 10.0;
const MAX_SPEED: f32 = 2000.0;
const MAX_STEP_HEIGHT: f32 = 64.0;
const MAX_RATE: f32 = 1000.0;
const MAX_AMOUNT: f32 = 10_000.0;

/// With `mp_falldamage`, the damage grows evenly between these two speeds, from none to fatal.
const SAFE_FALL_SPEED: f32 = 580.0;
const FATAL_FALL_SPEED: f32 = 1024.0;
const FALL_DAMAGE_STEP: usize = 10;
const FATAL_DAMAGE: i32 = 100;

/// Each item gives the amount in its setting, whose name ends in the number of the game's `skill`.
const AMOUNT_SETTINGS: [(&str, &str); 3] = [
    ("item_healthkit", "sk_healthkit"),
    ("item_battery", "sk_battery"),
    ("func_healthcharger", "sk_healthcharger"),
];
const HARDEST_SKILL: f32 = 3.0;

/// A setting of the server's, its limits, and the figure of the game's that it stands for.
struct MovementSetting {
    name: &'static str,
    min: f32,
    max: f32,
    parameter: fn(&mut Game) -> &mut f32,
}

const MOVEMENT_SETTINGS: &[MovementSetting] = &[
    MovementSetting {
        name: "sv_gravity",
        min: MIN_GRAVITY,
        max: MAX_GRAVITY,
        parameter: |game| &mut game.movement.gravity,
    },
    MovementSetting {
        name: "sv_maxspeed",
        min: MIN_SPEED,
        max: MAX_SPEED,
        parameter: |game| &mut game.movement.speed,
    },
    MovementSetting {
        name: "sv_stepsize",
        min: 1.0,
        max: MAX_STEP_HEIGHT,
        parameter: |game| &mut game.movement.step_height,
    },
    MovementSetting {
        name: "sv_accelerate",
        min: 1.0,
        max: MAX_RATE,
        parameter: |game| &mut game.movement.ground_acceleration,
    },
    MovementSetting {
        name: "sv_airaccelerate",
        min: 0.0,
        max: MAX_RATE,
        parameter: |game| &mut game.movement.air_acceleration,
    },
    MovementSetting {
        name: "sv_friction",
        min: 0.0,
        max: MAX_RATE,
        parameter: |game| &mut game.movement.ground_friction,
    },
    MovementSetting {
        name: "sv_stopspeed",
        min: 0.0,
        max: MAX_SPEED,
        parameter: |game| &mut game.movement.stop_speed,
    },
];

/// Everything that a level is built from. If any of it changes, the level is built again.
#[derive(Clone, Debug, PartialEq)]
pub struct Rules {
    pub map: String,
    pub mode: Mode,
    /// There is a value for each of [`MOVEMENT_SETTINGS`], or `None` if the server lacks it.
    movement: Vec<Option<f32>>,
    /// The same holds for [`AMOUNT_SETTINGS`].
    amounts: Vec<Option<f32>>,
    weapons_stay: bool,
    has_realistic_falls: bool,
}

/// Returns the mode of a map that is starting. The game does not change it in mid-map.
pub fn mode_of(server: &Server, folder: &GameFolder) -> Mode {
    match folder.name().as_str() {
        "si" => Mode::Industry,
        _ if server.is_switched_on("mp_teamplay") => Mode::Team,
        "crabbed" => CRABBED,
        _ => Mode::Deathmatch,
    }
}

impl Rules {
    pub fn read(server: &Server, mode: Mode) -> Self {
        let skill = server.number_setting("skill").unwrap_or_default();
        let skill = skill.clamp(1.0, HARDEST_SKILL) as u8;
        let movement = MOVEMENT_SETTINGS
            .iter()
            .map(|setting| server.number_setting(setting.name));
        let amounts = AMOUNT_SETTINGS
            .iter()
            .map(|(_, name)| server.number_setting(&format!("{name}{skill}")));
        Self {
            map: server.map_name(),
            mode,
            movement: movement.collect(),
            amounts: amounts.collect(),
            weapons_stay: server.is_switched_on("mp_weaponstay"),
            has_realistic_falls: server.is_switched_on("mp_falldamage"),
        }
    }

    /// Returns the name of the built-in game that describes the mod.
    pub fn game_name(&self) -> &'static str {
        if self.mode == Mode::Industry {
            "industry"
        } else {
            "halflife"
        }
    }

    pub fn apply_to(&self, game: &mut Game) {
        for (setting, value) in MOVEMENT_SETTINGS.iter().zip(&self.movement) {
            if let Some(value) = value {
                *(setting.parameter)(game) = value.clamp(setting.min, setting.max);
            }
        }
        game.pickups.weapons_stay = self.weapons_stay;
        if self.has_realistic_falls {
            game.hazards.falls = realistic_falls();
        }
        // Science and Industry's chargers go by its research.
        if self.mode != Mode::Industry {
            self.apply_amounts(game);
        }
    }

    fn apply_amounts(&self, game: &mut Game) {
        for (&(class, _), amount) in AMOUNT_SETTINGS.iter().zip(&self.amounts) {
            if let (Some(item), Some(amount)) = (game.item_id(class), amount) {
                game.items[item].amount = amount.clamp(0.0, MAX_AMOUNT) as i32;
            }
        }
    }
}

fn realistic_falls() -> Vec<Fall> {
    let speed_per_point = (FATAL_FALL_SPEED - SAFE_FALL_SPEED) / FATAL_DAMAGE as f32;
    let steps = (0..FATAL_DAMAGE).step_by(FALL_DAMAGE_STEP);
    steps
        .map(|least_damage| Fall {
            speed: SAFE_FALL_SPEED + speed_per_point * least_damage as f32,
            damage: least_damage + FALL_DAMAGE_STEP as i32,
        })
        .collect()
}
