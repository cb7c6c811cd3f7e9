//! How each class of mover moves, with each game's defaults.

use fragmind_world::{Angles, EntityKeys, Hinge, Motion, MoverKind, Slide, Vec3};

use super::mover_activation::NO_KEY;
use super::reader::{EntityReader, MapEntity};
use crate::map_data::{Dialect, Model};

// These are spawn flags.
const DOOR_STARTS_OPEN: u32 = 1;
const DOOR_TURNS_BACKWARDS: u32 = 2;
const DOOR_ONE_WAY: u32 = 16;
const DOOR_TOGGLES: u32 = 32;
const VALVE_BUTTON_DOES_NOT_MOVE: u32 = 1;
const SECRET_DOOR_OPENS_ONCE: u32 = 1;
const SECRET_DOOR_FIRST_LEFT: u32 = 2;
const SECRET_DOOR_FIRST_DOWN: u32 = 4;

/// The spawn flags that choose another axis than Z.
struct AxisFlags {
    x: u32,
    y: u32,
}

const HINGE_AXIS_FLAGS: AxisFlags = AxisFlags { x: 64, y: 128 };
const SPIN_AXIS_FLAGS: AxisFlags = AxisFlags { x: 4, y: 8 };
const BOB_AXIS_FLAGS: AxisFlags = AxisFlags { x: 1, y: 2 };

const MIN_TRAVEL_SECONDS: f32 = 0.001;
const MAX_TRAVEL_SECONDS: f32 = 3600.0;
/// A toggled lift comes back after this long, so that it is there for whoever comes next.
const TOGGLED_LIFT_WAIT_SECONDS: f32 = 4.0;
/// A door that goes up or down counts as a lift if it is at least this wide both ways.
const MIN_LIFT_WIDTH: f32 = 40.0;
const DEFAULT_HINGE_DEGREES: f32 = 90.0;
const DEFAULT_SPIN_DEGREES_PER_SECOND: f32 = 100.0;
const DEFAULT_BOB_HEIGHT: f32 = 32.0;
const DEFAULT_BOB_PERIOD_SECONDS: f32 = 4.0;
const MIN_BOB_PERIOD_SECONDS: f32 = 0.1;
const SECRET_DOOR_SPEED: f32 = 50.0;
/// A secret door pauses this long between its two moves.
const SECRET_DOOR_PAUSE_SECONDS: f32 = 1.0;
const DEFAULT_SECRET_DOOR_WAIT_SECONDS: f32 = 5.0;
const MIN_SECRET_DOOR_WAIT_SECONDS: f32 = 1.0;

/// The defaults of the keys `speed`, `wait` and `lip`.
#[derive(Clone, Copy)]
struct Defaults {
    speed: f32,
    wait_seconds: f32,
    lip: f32,
}

const BUTTON: Defaults = Defaults {
    speed: 40.0,
    wait_seconds: 1.0,
    lip: 4.0,
};
const QUAKE_DOOR: Defaults = Defaults {
    speed: 100.0,
    wait_seconds: 3.0,
    lip: 8.0,
};
/// Quake II's doors are twice as fast in deathmatch.
const QUAKE2_DOOR: Defaults = Defaults {
    speed: 200.0,
    ..QUAKE_DOOR
};
const QUAKE3_DOOR: Defaults = Defaults {
    speed: 400.0,
    wait_seconds: 2.0,
    lip: 8.0,
};
const VALVE_DOOR: Defaults = Defaults {
    speed: 100.0,
    wait_seconds: 4.0,
    lip: 0.0,
};
const LIFT: Defaults = Defaults {
    speed: 150.0,
    wait_seconds: 3.0,
    lip: 8.0,
};
const QUAKE3_LIFT: Defaults = Defaults {
    speed: 200.0,
    wait_seconds: 1.0,
    lip: 8.0,
};

impl EntityReader<'_> {
    pub(super) fn kind_and_motion(
        &self,
        entity: &MapEntity<'_>,
        model: &Model,
    ) -> (MoverKind, Motion) {
        let is_fixed_button =
            self.dialect.is_valve() && entity.keys.has_flag(VALVE_BUTTON_DOES_NOT_MOVE);
        match entity.class.as_str() {
            _ if self.is_switched_wall(entity) => {
                let kind = if self.is_wall(entity) {
                    MoverKind::Breakable
                } else {
                    MoverKind::HiddenWall
                };
                (kind, Motion::Slide(stationary(model, f32::INFINITY)))
            }
            "func_door" | "func_movelinear" => (
                MoverKind::Door,
                Motion::Slide(self.sliding_door(entity, model)),
            ),
            "func_door_rotating" => (
                MoverKind::Door,
                Motion::Slide(self.hinged_door(entity, model)),
            ),
            "func_door_secret" => (MoverKind::Door, Motion::Slide(secret_door(entity, model))),
            "func_plat" if self.is_called_down(entity) => (
                MoverKind::Door,
                Motion::Slide(reversed(self.lift(entity, model))),
            ),
            "func_plat" => (MoverKind::Lift, Motion::Slide(self.lift(entity, model))),
            "func_button" if !is_fixed_button => (
                MoverKind::Button,
                Motion::Slide(self.straight_slide(entity, model, BUTTON)),
            ),
            "func_button" | "func_rot_button" => (
                MoverKind::Button,
                Motion::Slide(stationary(model, self.wait_seconds(entity, BUTTON))),
            ),
            "func_breakable" | "func_breakable_surf" => (
                MoverKind::Breakable,
                Motion::Slide(stationary(model, f32::INFINITY)),
            ),
            "func_bobbing" => (MoverKind::Perpetual, bob(entity, model)),
            "func_train" | "func_tracktrain" => (MoverKind::Perpetual, self.train(entity, model)),
            _ => (MoverKind::Perpetual, spin(entity, model)),
        }
    }

    fn door_defaults(&self) -> Defaults {
        match self.dialect {
            Dialect::Quake => QUAKE_DOOR,
            Dialect::Quake2 => QUAKE2_DOOR,
            Dialect::Quake3 => QUAKE3_DOOR,
            Dialect::HalfLife | Dialect::Source => VALVE_DOOR,
        }
    }

    /// Returns whether a door stays where it is until it is used again.
    pub(super) fn toggles(&self, door: &MapEntity<'_>) -> bool {
        let is_wide = door
            .model
            .is_some_and(|model| model.bounds.size().truncate().min_element() >= MIN_LIFT_WIDTH);
        let is_lift = door.class == "func_door" && is_wide && self.slide_direction(door).z != 0.0;
        self.has_toggle_flag(door) && !is_lift
    }

    fn has_toggle_flag(&self, door: &MapEntity<'_>) -> bool {
        self.dialect != Dialect::Quake3
            && door.class.starts_with("func_door")
            && door.keys.has_flag(DOOR_TOGGLES)
    }

    fn slide_direction(&self, entity: &MapEntity<'_>) -> Vec3 {
        if self.dialect == Dialect::Source {
            entity.keys.direction_of("movedir")
        } else {
            entity.keys.direction()
        }
    }

    /// Returns how long a door or a button stays at its far end.
    fn wait_seconds(&self, entity: &MapEntity<'_>, defaults: Defaults) -> f32 {
        if self.toggles(entity) {
            return f32::INFINITY;
        }
        if self.has_toggle_flag(entity) {
            return TOGGLED_LIFT_WAIT_SECONDS;
        }
        let seconds = entity
            .keys
            .non_zero("wait")
            .unwrap_or(defaults.wait_seconds);
        let never_returns = seconds < 0.0 || self.required_key(entity) != NO_KEY;
        if never_returns {
            f32::INFINITY
        } else {
            seconds
        }
    }

    /// Returns a slide by the mover's own length less its lip, unless it states a distance.
    fn straight_slide(&self, entity: &MapEntity<'_>, model: &Model, defaults: Defaults) -> Slide {
        let keys = entity.keys;
        let direction = self.slide_direction(entity);
        let lip = keys.number("lip").unwrap_or(defaults.lip);
        let distance = keys
            .non_zero("movedistance")
            .unwrap_or(length_along(model, direction) - lip);
        Slide {
            rest: model.origin,
            far: model.origin + direction * distance,
            hinge: None,
            seconds: travel_seconds(distance, keys.non_zero("speed").unwrap_or(defaults.speed)),
            wait_seconds: self.wait_seconds(entity, defaults),
        }
    }

    fn sliding_door(&self, door: &MapEntity<'_>, model: &Model) -> Slide {
        let slide = self.straight_slide(door, model, self.door_defaults());
        if starts_open(door) {
            reversed(slide)
        } else {
            slide
        }
    }

    fn hinged_door(&self, door: &MapEntity<'_>, model: &Model) -> Slide {
        let keys = door.keys;
        let defaults = self.door_defaults();
        let axis = flagged_axis(door, HINGE_AXIS_FLAGS);
        let degrees = keys.non_zero("distance").unwrap_or(DEFAULT_HINGE_DEGREES);
        let open_degrees = if keys.has_flag(DOOR_TURNS_BACKWARDS) {
            -degrees
        } else {
            degrees
        };
        let turn = if starts_open(door) {
            Hinge {
                axis,
                rest_degrees: open_degrees,
                far_degrees: 0.0,
                is_two_way: false,
            }
        } else {
            let is_two_way = axis == Vec3::Z && !keys.has_flag(DOOR_ONE_WAY);
            Hinge {
                axis,
                rest_degrees: 0.0,
                far_degrees: open_degrees,
                is_two_way,
            }
        };
        Slide {
            rest: model.origin,
            far: model.origin,
            hinge: Some(turn),
            seconds: travel_seconds(
                open_degrees,
                keys.non_zero("speed").unwrap_or(defaults.speed),
            ),
            wait_seconds: self.wait_seconds(door, defaults),
        }
    }

    /// Returns the slide of a lift, which is drawn at the top and rests at the bottom.
    fn lift(&self, lift: &MapEntity<'_>, model: &Model) -> Slide {
        let keys = lift.keys;
        let defaults = if self.dialect == Dialect::Quake3 {
            QUAKE3_LIFT
        } else {
            LIFT
        };
        let lip = keys.number("lip").unwrap_or(defaults.lip);
        let height = keys
            .non_zero("height")
            .unwrap_or(model.bounds.size().z - lip);
        Slide {
            rest: model.origin - Vec3::Z * height,
            far: model.origin,
            hinge: None,
            seconds: travel_seconds(height, keys.non_zero("speed").unwrap_or(defaults.speed)),
            wait_seconds: defaults.wait_seconds,
        }
    }

    /// Returns whether a lift is played as a door that comes down when called. A lift with a name
    /// stays at the top until it is called, and this needs a switch that can call it again.
    fn is_called_down(&self, lift: &MapEntity<'_>) -> bool {
        self.dialect != Dialect::Quake3 && lift.name().is_some() && self.has_reusable_switch(lift)
    }
}

pub(super) fn starts_open(door: &MapEntity<'_>) -> bool {
    door.keys.has_flag(DOOR_STARTS_OPEN) || door.keys.number("spawnpos") == Some(1.0)
}

pub(super) fn travel_seconds(distance: f32, speed: f32) -> f32 {
    (distance / speed)
        .abs()
        .clamp(MIN_TRAVEL_SECONDS, MAX_TRAVEL_SECONDS)
}

fn length_along(model: &Model, direction: Vec3) -> f32 {
    direction.abs().dot(model.bounds.size())
}

fn reversed(slide: Slide) -> Slide {
    Slide {
        rest: slide.far,
        far: slide.rest,
        ..slide
    }
}

/// Returns the slide of a mover that can be activated but goes nowhere.
fn stationary(model: &Model, wait_seconds: f32) -> Slide {
    Slide {
        rest: model.origin,
        far: model.origin,
        hinge: None,
        seconds: MIN_TRAVEL_SECONDS,
        wait_seconds,
    }
}

/// Returns the slide of a secret door. It backs off and then slides aside, which is played as one
/// move.
fn secret_door(door: &MapEntity<'_>, model: &Model) -> Slide {
    let keys = door.keys;
    let ahead = Angles::level(keys.angles().yaw).heading();
    let first_direction = if keys.has_flag(SECRET_DOOR_FIRST_DOWN) {
        Vec3::NEG_Z
    } else if keys.has_flag(SECRET_DOOR_FIRST_LEFT) {
        -ahead.cross(Vec3::Z)
    } else {
        ahead.cross(Vec3::Z)
    };
    let first_move = first_direction
        * keys
            .non_zero("t_width")
            .unwrap_or(length_along(model, first_direction));
    let second_move = ahead
        * keys
            .non_zero("t_length")
            .unwrap_or(length_along(model, ahead));
    let distance = first_move.length() + second_move.length();

    let wait_seconds = if keys.has_flag(SECRET_DOOR_OPENS_ONCE) {
        f32::INFINITY
    } else {
        keys.non_zero("wait")
            .unwrap_or(DEFAULT_SECRET_DOOR_WAIT_SECONDS)
            .max(MIN_SECRET_DOOR_WAIT_SECONDS)
    };
    Slide {
        rest: model.origin,
        far: model.origin + first_move + second_move,
        hinge: None,
        seconds: SECRET_DOOR_PAUSE_SECONDS + travel_seconds(distance, SECRET_DOOR_SPEED),
        wait_seconds,
    }
}

fn bob(entity: &MapEntity<'_>, model: &Model) -> Motion {
    let keys = entity.keys;
    Motion::Bob {
        centre: model.origin,
        swing: flagged_axis(entity, BOB_AXIS_FLAGS)
            * keys.number("height").unwrap_or(DEFAULT_BOB_HEIGHT),
        period: keys
            .non_zero("speed")
            .unwrap_or(DEFAULT_BOB_PERIOD_SECONDS)
            .abs()
            .max(MIN_BOB_PERIOD_SECONDS),
        phase: keys.number("phase").unwrap_or(0.0),
    }
}

fn spin(entity: &MapEntity<'_>, model: &Model) -> Motion {
    let stated_speed = entity
        .keys
        .non_zero("maxspeed")
        .or(entity.keys.non_zero("speed"));
    Motion::Spin {
        centre: model.origin,
        axis: flagged_axis(entity, SPIN_AXIS_FLAGS),
        degrees_per_second: stated_speed.unwrap_or(DEFAULT_SPIN_DEGREES_PER_SECOND),
    }
}

fn flagged_axis(entity: &MapEntity<'_>, flags: AxisFlags) -> Vec3 {
    if entity.keys.has_flag(flags.x) {
        Vec3::X
    } else if entity.keys.has_flag(flags.y) {
        Vec3::Y
    } else {
        Vec3::Z
    }
}
