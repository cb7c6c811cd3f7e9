//! Doors, lifts, buttons and everything else that moves.

use std::sync::Arc;

use fragmind_world::{
    Aabb, Brushes, Crush, Effect, Motion, Mover, MoverId, MoverKind, Slide, Stop, Trigger, Vec3, Volume,
};

use super::{Dialect, Interpreter, Keys, Thing};
use crate::map::Model;

pub(super) const CLASSES: [&str; 6] =
    ["func_door", "func_plat", "func_button", "func_bobbing", "func_train", "func_rotating"];

const START_OPEN: u32 = 1;
const CRUSHER: u32 = 4;
/// The games deal a mover's `dmg` once in each of their frames.
const FRAMES_PER_SECOND: f32 = 20.0;
const LONGEST_TRACK: usize = 1024;

/// What the keys of a mover are when it leaves them out.
struct Defaults {
    door_speed: f32,
    door_wait: f32,
    /// How far from a door one sets it off.
    door_reach: f32,
    lift_speed: f32,
    lift_wait: f32,
}

const QUAKE: Defaults =
    Defaults { door_speed: 100.0, door_wait: 3.0, door_reach: 60.0, lift_speed: 150.0, lift_wait: 3.0 };
const QUAKE3: Defaults =
    Defaults { door_speed: 400.0, door_wait: 2.0, door_reach: 120.0, lift_speed: 200.0, lift_wait: 1.0 };

impl Interpreter<'_> {
    /// Also adds the triggers that doors and lifts bring with them.
    pub(super) fn movers(&self, triggers: &mut Vec<Trigger>) -> Vec<Mover> {
        let things: Vec<(&Thing<'_>, &Model)> =
            self.things.iter().filter_map(|thing| thing.mover.and(Some((thing, thing.model?)))).collect();
        let mut movers: Vec<Mover> = Vec::new();
        for (id, &(thing, model)) in things.iter().enumerate() {
            let partner = things[..id].iter().position(|&other| self.move_together(other, (thing, model)));
            movers.push(self.mover(thing, model, partner.map_or(id as MoverId, |partner| movers[partner].leader)));
        }
        for (id, mover) in (0..).zip(&movers) {
            let team = || things.iter().zip(&movers).filter(|(_, member)| member.leader == id);
            let is_operated =
                team().any(|((thing, _), member)| member.shootable || thing.entity.get("targetname").is_some());
            let at_rest = team().filter_map(|((_, model), member)| Some(model.bounds.at(member.slide()?.rest)));
            if let Some(bounds) = at_rest.reduce(Aabb::union).filter(|_| !is_operated) {
                let volume = self.own_trigger(mover.kind, bounds).map(|bounds| Volume { bounds, shape: None });
                triggers.extend(volume.map(|volume| Trigger {
                    volume,
                    actions: vec![Effect::Move(id).into()],
                    cooldown: 0.0,
                }));
            }
        }
        movers
    }

    fn defaults(&self) -> &'static Defaults {
        if self.dialect == Dialect::Quake { &QUAKE } else { &QUAKE3 }
    }

    /// Quake III teams movers up by name; Quake joins doors that touch.
    fn move_together(&self, (a, a_model): (&Thing<'_>, &Model), (b, b_model): (&Thing<'_>, &Model)) -> bool {
        const DO_NOT_LINK: u32 = 4;
        let links = |door: &Thing<'_>| door.class == "func_door" && !door.entity.has_flag(DO_NOT_LINK);
        match self.dialect {
            Dialect::Quake3 => a.entity.get("team").is_some_and(|team| b.entity.get("team") == Some(team)),
            Dialect::Quake => {
                links(a) && links(b) && a_model.bounds.at(a_model.origin).overlaps(&b_model.bounds.at(b_model.origin))
            }
        }
    }

    fn own_trigger(&self, kind: MoverKind, bounds: Aabb) -> Option<Aabb> {
        match kind {
            MoverKind::Door => {
                Some(bounds.grown(Vec3::AXES[bounds.size().min_position()] * self.defaults().door_reach))
            }
            MoverKind::Lift => {
                let inset = Vec3::new(33.0, 33.0, 0.0).min(bounds.size() * 0.5 - 0.5).with_z(0.0);
                Some(Aabb::new(bounds.min + inset, bounds.max - inset + Vec3::Z * 8.0))
            }
            MoverKind::Button | MoverKind::Perpetual => None,
        }
    }

    fn mover(&self, thing: &Thing<'_>, model: &Model, leader: MoverId) -> Mover {
        let entity = thing.entity;
        let (kind, motion) = match thing.class.as_str() {
            "func_door" => (MoverKind::Door, Motion::Slide(self.door(thing, model))),
            "func_plat" => (MoverKind::Lift, Motion::Slide(self.lift(thing, model))),
            "func_button" => (MoverKind::Button, Motion::Slide(slide_along_angle(thing, model, 40.0, 1.0, 4.0))),
            "func_bobbing" => (MoverKind::Perpetual, bob(thing, model)),
            "func_train" => (MoverKind::Perpetual, self.train(thing, model)),
            _ => (MoverKind::Perpetual, spin(thing, model)),
        };
        let damage = if matches!(motion, Motion::Bob { .. }) { 100_000.0 } else { entity.number("dmg").unwrap_or(2.0) };
        let is_crusher = kind == MoverKind::Door && self.dialect == Dialect::Quake3 && entity.has_flag(CRUSHER);
        Mover {
            kind,
            shape: Arc::new(Brushes::new(&model.brushes)),
            motion,
            crush: Crush { damage_per_second: damage.max(0.0) * FRAMES_PER_SECOND, reverses: !is_crusher },
            leader,
            shootable: matches!(kind, MoverKind::Door | MoverKind::Button) && entity.non_zero("health").is_some(),
            actions: if kind == MoverKind::Perpetual { Vec::new() } else { self.actions(thing) },
            model: model.number,
        }
    }

    fn door(&self, thing: &Thing<'_>, model: &Model) -> Slide {
        let slide = slide_along_angle(thing, model, self.defaults().door_speed, self.defaults().door_wait, 8.0);
        if thing.entity.has_flag(START_OPEN) { Slide { rest: slide.far, far: slide.rest, ..slide } } else { slide }
    }

    /// A lift is drawn at the top and rests at the bottom.
    fn lift(&self, thing: &Thing<'_>, model: &Model) -> Slide {
        let entity = thing.entity;
        let height = entity.number("height").unwrap_or(model.bounds.size().z - entity.number("lip").unwrap_or(8.0));
        Slide {
            rest: model.origin - Vec3::Z * height,
            far: model.origin,
            seconds: travel_time(height, entity.non_zero("speed").unwrap_or(self.defaults().lift_speed)),
            wait: self.defaults().lift_wait,
        }
    }

    fn train(&self, thing: &Thing<'_>, model: &Model) -> Motion {
        let mut corners: Vec<&Thing<'_>> = Vec::new();
        while let Some(next) = self.targets(corners.last().unwrap_or(&thing)).find(|next| next.class == "path_corner") {
            if corners.len() == LONGEST_TRACK || corners.iter().any(|seen| std::ptr::eq(*seen, next)) {
                break;
            }
            corners.push(next);
        }
        // Quake puts a train's lowest corner on the track, and Quake III its origin.
        let anchor = if self.dialect == Dialect::Quake { model.bounds.min } else { Vec3::ZERO };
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
}

fn travel_time(distance: f32, speed: f32) -> f32 {
    (distance / speed).abs().clamp(0.001, 3600.0)
}

/// Moves by its own length less a lip. The arguments are the defaults of the keys of their names.
fn slide_along_angle(thing: &Thing<'_>, model: &Model, speed: f32, wait: f32, lip: f32) -> Slide {
    let (entity, direction) = (thing.entity, thing.entity.direction());
    let distance = direction.abs().dot(model.bounds.size()) - entity.number("lip").unwrap_or(lip);
    let wait = entity.non_zero("wait").unwrap_or(wait);
    Slide {
        rest: model.origin,
        far: model.origin + direction * distance,
        seconds: travel_time(distance, entity.non_zero("speed").unwrap_or(speed)),
        wait: if wait < 0.0 { f32::INFINITY } else { wait },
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

fn spin(thing: &Thing<'_>, model: &Model) -> Motion {
    let degrees_per_second = thing.entity.non_zero("speed").unwrap_or(100.0);
    Motion::Spin { centre: model.origin, axis: flagged_axis(thing, 4, 8), degrees_per_second }
}

fn flagged_axis(thing: &Thing<'_>, x_flag: u32, y_flag: u32) -> Vec3 {
    match (thing.entity.has_flag(x_flag), thing.entity.has_flag(y_flag)) {
        (true, _) => Vec3::X,
        (_, true) => Vec3::Y,
        _ => Vec3::Z,
    }
}
