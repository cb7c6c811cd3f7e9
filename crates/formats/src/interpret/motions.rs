//! How each class of mover moves, with each game's defaults.

use fragmind_world::{Motion, MoverKind, Slide, Stop, Turn, Vec3};

use super::{Dialect, Interpreter, Keys, Thing};
use crate::model::Model;

const START_OPEN: u32 = 1;
const TOGGLE: u32 = 32;
/// A door that stays until it is set off again is played as one that returns after this many seconds.
const TOGGLE_WAIT: f32 = 4.0;
const LONGEST_TRACK: usize = 1024;

/// The defaults of the keys of these names.
#[derive(Clone, Copy)]
struct Defaults {
    speed: f32,
    wait: f32,
    lip: f32,
}

const BUTTON: Defaults = Defaults { speed: 40.0, wait: 1.0, lip: 4.0 };

impl Interpreter<'_> {
    pub(super) fn motion(&self, thing: &Thing<'_>, model: &Model) -> (MoverKind, Motion) {
        let still = Slide { rest: model.origin, far: model.origin, turn: None, seconds: 0.001, wait: f32::INFINITY };
        let (kind, slide) = match thing.class.as_str() {
            "func_door" | "func_movelinear" => (MoverKind::Door, self.door(thing, model)),
            "func_door_rotating" => (MoverKind::Door, self.hinged_door(thing, model)),
            "func_door_secret" => (MoverKind::Door, secret_door(thing, model)),
            "func_plat" => self.lift(thing, model),
            // In Valve's games, flag 1 keeps a button from moving.
            "func_button" if !(self.dialect.is_valve() && thing.entity.has_flag(1)) => {
                (MoverKind::Button, self.slide(thing, model, BUTTON))
            }
            "func_button" | "func_rot_button" => {
                (MoverKind::Button, Slide { wait: self.wait(thing, BUTTON.wait), ..still })
            }
            "func_breakable" | "func_breakable_surf" => (MoverKind::Breakable, still),
            "func_bobbing" => return (MoverKind::Perpetual, bob(thing, model)),
            "func_train" => return (MoverKind::Perpetual, self.train(thing, model)),
            _ => return (MoverKind::Perpetual, self.spin(thing, model)),
        };
        (kind, Motion::Slide(slide))
    }

    fn door_defaults(&self) -> Defaults {
        match self.dialect {
            Dialect::Quake => Defaults { speed: 100.0, wait: 3.0, lip: 8.0 },
            Dialect::Quake3 => Defaults { speed: 400.0, wait: 2.0, lip: 8.0 },
            Dialect::HalfLife | Dialect::Source => Defaults { speed: 100.0, wait: TOGGLE_WAIT, lip: 0.0 },
        }
    }

    fn wait(&self, thing: &Thing<'_>, usual: f32) -> f32 {
        match thing.entity.non_zero("wait").unwrap_or(usual) {
            _ if self.dialect != Dialect::Quake3
                && thing.entity.has_flag(TOGGLE)
                && thing.class.starts_with("func_door") =>
            {
                TOGGLE_WAIT
            }
            wait if wait < 0.0 || self.key_for(thing) != 0 => f32::INFINITY,
            wait => wait,
        }
    }

    /// By its own length less a lip.
    fn slide(&self, thing: &Thing<'_>, model: &Model, usual: Defaults) -> Slide {
        let entity = thing.entity;
        let direction =
            if self.dialect == Dialect::Source { entity.direction_of("movedir") } else { entity.direction() };
        let own_length = direction.abs().dot(model.bounds.size()) - entity.number("lip").unwrap_or(usual.lip);
        let distance = entity.non_zero("movedistance").unwrap_or(own_length);
        let seconds = travel_time(distance, entity.non_zero("speed").unwrap_or(usual.speed));
        Slide {
            rest: model.origin,
            far: model.origin + direction * distance,
            turn: None,
            seconds,
            wait: self.wait(thing, usual.wait),
        }
    }

    pub(super) fn starts_open(&self, thing: &Thing<'_>) -> bool {
        thing.entity.has_flag(START_OPEN) || thing.entity.number("spawnpos") == Some(1.0)
    }

    fn door(&self, thing: &Thing<'_>, model: &Model) -> Slide {
        let slide = self.slide(thing, model, self.door_defaults());
        if self.starts_open(thing) { Slide { rest: slide.far, far: slide.rest, ..slide } } else { slide }
    }

    fn hinged_door(&self, thing: &Thing<'_>, model: &Model) -> Slide {
        const BACKWARDS: u32 = 2;
        const ONE_WAY: u32 = 16;
        let (entity, usual) = (thing.entity, self.door_defaults());
        let (axis, open) = (flagged_axis(thing, 64, 128), entity.non_zero("distance").unwrap_or(90.0));
        let open = if entity.has_flag(BACKWARDS) { -open } else { open };
        let degrees = if self.starts_open(thing) { [open, 0.0] } else { [0.0, open] };
        let turn = Turn {
            axis,
            rest_degrees: degrees[0],
            far_degrees: degrees[1],
            is_two_way: axis == Vec3::Z && !entity.has_flag(ONE_WAY) && !self.starts_open(thing),
        };
        let seconds = travel_time(open, entity.non_zero("speed").unwrap_or(usual.speed));
        Slide { rest: model.origin, far: model.origin, turn: Some(turn), seconds, wait: self.wait(thing, usual.wait) }
    }

    /// A lift is drawn at the top and rests at the bottom. One with a name stays at the top until it is called, and
    /// is played as a door that can be called again and again, if it has a switch that allows it.
    fn lift(&self, thing: &Thing<'_>, model: &Model) -> (MoverKind, Slide) {
        let entity = thing.entity;
        let (speed, wait) = if self.dialect == Dialect::Quake3 { (200.0, 1.0) } else { (150.0, 3.0) };
        let height = entity.non_zero("height").unwrap_or(model.bounds.size().z - entity.number("lip").unwrap_or(8.0));
        let (top, bottom) = (model.origin, model.origin - Vec3::Z * height);
        let seconds = travel_time(height, entity.non_zero("speed").unwrap_or(speed));
        let slide = Slide { rest: bottom, far: top, turn: None, seconds, wait };
        if self.dialect != Dialect::Quake3 && thing.name().is_some() && self.has_lasting_switch(thing) {
            return (MoverKind::Door, Slide { rest: top, far: bottom, ..slide });
        }
        (MoverKind::Lift, slide)
    }

    fn train(&self, thing: &Thing<'_>, model: &Model) -> Motion {
        let mut corners: Vec<&Thing<'_>> = Vec::new();
        let mut is_loop = false;
        while let Some(next) = self.targets(corners.last().unwrap_or(&thing)).find(|next| next.class == "path_corner") {
            is_loop = corners.iter().any(|seen| std::ptr::eq(*seen, next));
            if is_loop || corners.len() == LONGEST_TRACK {
                break;
            }
            corners.push(next);
        }
        // A train with a name waits to be started, and one whose track ends stays at its end.
        if self.dialect != Dialect::Quake3 && thing.name().is_some() && !self.has_lasting_switch(thing) {
            corners.truncate(1);
        } else if !is_loop {
            corners.drain(..corners.len().saturating_sub(1));
        }
        let anchor = match self.dialect {
            Dialect::Quake => model.bounds.min,
            Dialect::Quake3 => Vec3::ZERO,
            Dialect::HalfLife | Dialect::Source => model.bounds.centre(),
        };
        let stop = |(corner, next): (&&Thing<'_>, &&Thing<'_>)| {
            let speed = corner.entity.non_zero("speed").or(thing.entity.non_zero("speed")).unwrap_or(100.0);
            Stop {
                position: corner.entity.origin() - anchor,
                wait: corner.entity.number("wait").unwrap_or(0.0).max(0.0),
                seconds_to_next: travel_time(corner.entity.origin().distance(next.entity.origin()), speed),
            }
        };
        let stops: Vec<Stop> = corners.iter().zip(corners.iter().cycle().skip(1)).map(stop).collect();
        let parked = Stop { position: model.origin, wait: 0.0, seconds_to_next: 1.0 };
        Motion::Train(if stops.is_empty() { vec![parked] } else { stops })
    }

    fn spin(&self, thing: &Thing<'_>, model: &Model) -> Motion {
        let degrees_per_second = thing.entity.non_zero("maxspeed").or(thing.entity.non_zero("speed")).unwrap_or(100.0);
        Motion::Spin { centre: model.origin, axis: flagged_axis(thing, 4, 8), degrees_per_second }
    }
}

fn travel_time(distance: f32, speed: f32) -> f32 {
    (distance / speed).abs().clamp(0.001, 3600.0)
}

/// It backs off and then slides aside, which is played as one move.
fn secret_door(thing: &Thing<'_>, model: &Model) -> Slide {
    let (entity, ahead) = (thing.entity, fragmind_world::Angles::level(thing.entity.angles().yaw).heading());
    let aside = if entity.has_flag(4) {
        Vec3::NEG_Z
    } else {
        ahead.cross(Vec3::Z) * if entity.has_flag(2) { -1.0 } else { 1.0 }
    };
    let leg = |direction: Vec3, key: &str| {
        direction * entity.non_zero(key).unwrap_or(direction.abs().dot(model.bounds.size()))
    };
    let (first, second) = (leg(aside, "t_width"), leg(ahead, "t_length"));
    let wait = if entity.has_flag(1) { f32::INFINITY } else { entity.non_zero("wait").unwrap_or(5.0).max(1.0) };
    Slide {
        rest: model.origin,
        far: model.origin + first + second,
        turn: None,
        seconds: 1.0 + travel_time(first.length() + second.length(), 50.0),
        wait,
    }
}

fn bob(thing: &Thing<'_>, model: &Model) -> Motion {
    let entity = thing.entity;
    Motion::Bob {
        centre: model.origin,
        swing: flagged_axis(thing, 1, 2) * entity.number("height").unwrap_or(32.0),
        period: entity.non_zero("speed").unwrap_or(4.0).abs().max(0.1),
        phase: entity.number("phase").unwrap_or(0.0),
    }
}

fn flagged_axis(thing: &Thing<'_>, x_flag: u32, y_flag: u32) -> Vec3 {
    match (thing.entity.has_flag(x_flag), thing.entity.has_flag(y_flag)) {
        (true, _) => Vec3::X,
        (_, true) => Vec3::Y,
        _ => Vec3::Z,
    }
}
