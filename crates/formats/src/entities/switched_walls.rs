//! The walls that other entities switch off, switch on or kill. Each becomes a mover that goes nowhere.

use fragmind_world::{Effect, EntityKeys, MoverId};

use super::reader::{EntityReader, MapEntity};
use super::signals::{Input, Signal};
use crate::map_data::Dialect;

// These are the spawn flags of Quake II's `func_wall`.
const QUAKE2_WALL_APPEARS: u32 = 1;
const QUAKE2_WALL_TOGGLES: u32 = 2;
pub(super) const QUAKE2_WALL_STARTS_ON: u32 = 4;
pub(super) const QUAKE2_WALL_FLAGS: u32 =
    QUAKE2_WALL_APPEARS | QUAKE2_WALL_TOGGLES | QUAKE2_WALL_STARTS_ON;

impl EntityReader<'_> {
    pub(super) fn is_switched_wall(&self, entity: &MapEntity<'_>) -> bool {
        let is_killed =
            entity.receives(&[Input::Kill]) && entity.class != "worldspawn" && self.is_wall(entity);
        (is_killed && !self.is_moving_solid(entity))
            || entity
                .inputs
                .iter()
                .any(|&input| self.is_switched_by(entity, input))
    }

    pub(super) fn effect_on_wall(&self, signal: &Signal<'_>, mover: MoverId) -> Option<Effect> {
        if !self.is_switched_by(signal.target, signal.input) {
            return None;
        }
        let switches_on = [Input::Enable, Input::UseOn].contains(&signal.input);
        let switches_off = [Input::Disable, Input::UseOff].contains(&signal.input);
        let starts_on = self.is_wall(signal.target);
        Some(if !switches_on && !switches_off {
            Effect::Toggle(mover)
        } else if switches_on == starts_on {
            Effect::Return(mover)
        } else {
            Effect::Move(mover)
        })
    }

    fn is_switched_by(&self, wall: &MapEntity<'_>, input: Input) -> bool {
        match wall.class.as_str() {
            "func_wall_toggle" => {
                self.dialect.is_valve() && (input.is_use() || input == Input::Toggle)
            }
            "func_wall" => {
                self.dialect == Dialect::Quake2
                    && wall.keys.has_flag(QUAKE2_WALL_FLAGS)
                    && input.is_use()
            }
            "func_brush" => {
                let is_solid_while_enabled = wall.keys.non_zero("solidity").is_none();
                is_solid_while_enabled
                    && [Input::Enable, Input::Disable, Input::Toggle].contains(&input)
            }
            _ => false,
        }
    }
}
