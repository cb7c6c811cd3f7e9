//! Courses: everything beyond plain walking, as a short list of stages, and the pilot that flies them.
//! The same pilot proves a link, rehearses it and follows it in play.

use fragmind_game::MovementProfile;
use fragmind_movement::{Body, Machinery};
use fragmind_world::{Hit, MoverId, TriggerId, Vec3, flat};
use serde::{Deserialize, Serialize};

use crate::drive::{Drive, is_buoyant};

/// Seconds in the air that count as a flight and not as a stair.
const SHORTEST_FLIGHT: f32 = 0.2;
/// The speed at which a climber gets from the top of a ladder onto its side.
const EDGING: f32 = 60.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stage {
    pub action: Action,
    pub aim: Vec3,
    /// On the ground, as a share of the running speed.
    pub pace: f32,
    pub crouch: bool,
    /// Seconds of flight before steering starts, as under an overhang. Infinite for none at all.
    pub steer_after: f32,
    /// Meets the aim on the way up.
    pub rising: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Action {
    /// Through the aim.
    Walk,
    /// Along `heading`, jumping at the last moment before the aim.
    Jump {
        heading: Vec3,
    },
    /// Until the feet are down again after a flight, or are at the aim.
    Land,
    /// Until a jump pad or a teleporter takes over.
    Launch,
    /// Until within this distance of the aim on every axis, or it has been missed.
    Pass {
        reach: f32,
    },
    Swim,
    /// Out of the water, facing the bank. Unless the stage is `rising` it stays low, as a low bank may require.
    Climb,
    /// To the aim, until on the side of a ladder that faces `normal`.
    Mount {
        normal: Vec3,
    },
    /// Along that ladder to the height of the aim: up if the stage is `rising`, and else down.
    Scale {
        normal: Vec3,
    },
    /// Stays at the aim until the mover has come to `until` along `heading`.
    Await {
        mover: MoverId,
        until: Vec3,
        heading: Vec3,
    },
    /// Onto a mover. The aim is relative to it.
    Board(MoverId),
    /// Stays at the aim, relative to the mover, until that has come to `until` along `heading`.
    Ride {
        mover: MoverId,
        until: Vec3,
        heading: Vec3,
    },
    /// Through the aim, in a doorway, once the door lets it.
    Enter(MoverId),
    /// Stays at the aim until the door is wide open.
    StandBack(MoverId),
    /// Pushes towards the aim until the mover sets off.
    Press(MoverId),
    /// Waits at the aim until it has the key with this bit, which this trigger hands out.
    TakeKey(u8, TriggerId),
    /// Faces the aim and presses use until the mover sets off.
    Operate(MoverId),
    /// Fires at the aim until the mover sets off.
    Shoot(MoverId),
}

impl Action {
    pub fn at(self, aim: Vec3) -> Stage {
        Stage { action: self, aim, pace: 1.0, crouch: false, steer_after: 0.0, rising: false }
    }
}

impl Stage {
    pub fn steering_after(self, steer_after: f32) -> Self {
        Self { steer_after, ..self }
    }

    pub fn coasting(self) -> Self {
        self.steering_after(f32::INFINITY)
    }

    pub fn key(&self) -> Option<(u8, TriggerId)> {
        if let Action::TakeKey(key, trigger) = self.action { Some((key, trigger)) } else { None }
    }

    /// Whether standing still is part of the plan.
    pub fn may_wait(&self) -> bool {
        matches!(
            self.action,
            Action::Ride { .. }
                | Action::Await { .. }
                | Action::TakeKey(..)
                | Action::Enter(_)
                | Action::StandBack(_)
                | Action::Shoot(_)
        )
    }
}

/// How far a body has got along a course.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pilot {
    pub stage: usize,
    /// The body's count when the stage began.
    launches: u8,
    /// Seconds since the feet left the ground or a launch.
    airborne: f32,
    has_flown: bool,
}

impl Pilot {
    pub fn new(body: &Body) -> Self {
        Self { stage: 0, launches: body.launches, airborne: 0.0, has_flown: false }
    }

    /// For a body that is in the air already.
    pub fn in_flight(body: &Body) -> Self {
        Self { has_flown: true, ..Self::new(body) }
    }

    pub fn skipping(self, stages: usize) -> Self {
        Self { stage: stages, ..self }
    }

    /// What to do for the next `dt`, or `None` once the course is done.
    pub fn steer(
        &mut self,
        stages: &[Stage],
        body: &Body,
        machinery: &Machinery,
        profile: &MovementProfile,
        dt: f32,
    ) -> Option<Drive> {
        let mut was_launched = std::mem::replace(&mut self.launches, body.launches) != body.launches;
        if was_launched || !body.is_falling() {
            self.airborne = 0.0;
        }
        self.has_flown |= was_launched || self.airborne >= SHORTEST_FLIGHT;
        let mut jump = false;
        let stage = loop {
            let stage = stages.get(self.stage)?;
            if jump || !self.is_done(stage, body, machinery, was_launched, dt) {
                break stage;
            }
            jump = matches!(stage.action, Action::Jump { .. });
            self.has_flown = match stage.action {
                Action::Jump { .. } | Action::Launch => true,
                Action::Pass { .. } => self.has_flown,
                Action::Scale { .. } => true,
                _ => false,
            };
            was_launched = false;
            self.stage += 1;
        };
        // The tick of a jump is already spent in the air.
        let velocity =
            body.ladder.map_or(body.velocity.with_z(profile.jump_speed), |normal| normal * profile.jump_speed);
        let leaving = Body { ground: None, ladder: None, velocity, ..*body };
        let body = if jump { &leaving } else { body };
        let drive = self.drive(stage, body, machinery, profile, dt);
        self.airborne += if body.is_falling() { dt } else { 0.0 };
        Some(Drive { jump, crouch: stage.crouch, ..drive })
    }

    fn is_done(&self, stage: &Stage, body: &Body, machinery: &Machinery, was_launched: bool, dt: f32) -> bool {
        let offset = stage.aim - body.origin;
        let stride = flat(body.velocity).length() * dt;
        let is_at_aim = flat(offset).length() < (0.6 * stride).max(4.0) && offset.z.abs() < 48.0;
        // On the tick of a launch the feet are still on the pad.
        let is_down = !body.is_falling() && body.launcher.is_none() && (body.ladder.is_none() || body.ground.is_some());
        match stage.action {
            Action::Walk => is_at_aim,
            Action::Enter(door) => is_at_aim && machinery.is_set_off(door),
            Action::StandBack(door) => machinery.is_at_far_end(door),
            Action::Mount { normal } => {
                body.ladder == Some(normal) && flat(offset).reject_from_normalized(normal).length() < 12.0
            }
            Action::Scale { .. } if stage.rising => {
                offset.z < 1.0 || (body.ladder.is_none() && body.velocity.z > 0.0 && offset.z < 40.0)
            }
            Action::Scale { .. } => offset.z > -1.0 || (body.ground.is_some() && offset.z > -24.0),
            Action::Jump { heading } => {
                (body.ground.is_some() || body.ladder.is_some())
                    && !body.jump_held
                    && offset.dot(heading) <= body.velocity.dot(heading) * dt + 0.5
            }
            Action::Land => is_down && (self.has_flown || is_at_aim),
            Action::Launch => was_launched,
            Action::TakeKey(key, _) => body.keys & key != 0,
            Action::Pass { reach } => {
                let is_missed = self.has_flown && (is_down || (body.velocity.z < 0.0 && offset.z > reach));
                offset.abs().max_element() < reach || is_missed
            }
            Action::Swim => flat(offset).length() < 8.0 && offset.z.abs() < 8.0,
            Action::Climb => body.ground.is_some() && !body.is_swimming() && offset.z < 12.0,
            Action::Board(mover) => body.ground == Some(Hit::Mover(mover)),
            Action::Ride { mover, until, heading } | Action::Await { mover, until, heading } => {
                (until - machinery.position(mover)).dot(heading) <= 0.0
            }
            Action::Press(mover) | Action::Operate(mover) | Action::Shoot(mover) => machinery.is_set_off(mover),
        }
    }

    fn drive(&self, stage: &Stage, body: &Body, machinery: &Machinery, profile: &MovementProfile, dt: f32) -> Drive {
        let speed = profile.speed * stage.pace;
        let aim = match stage.action {
            Action::Board(mover) | Action::Ride { mover, .. } => stage.aim + machinery.position(mover),
            _ => stage.aim,
        };
        match stage.action {
            Action::Walk | Action::Enter(_) => Drive::through(aim, speed, body),
            Action::Jump { heading } => {
                let off_line = flat(aim - body.origin).reject_from_normalized(heading);
                Drive::at((heading * speed + off_line * 10.0).clamp_length_max(speed))
            }
            Action::Climb => {
                let ahead = flat(aim - body.origin).normalize_or_zero();
                let face = Some(body.eye(profile) + ahead * 256.0);
                let low_enough = aim.z + profile.standing.min.z - profile.water_jump_bank.solid_height - 4.0;
                let rise = if stage.rising { 0.7 } else { ((low_enough - body.origin.z) / 16.0).clamp(-0.7, 0.7) };
                Drive { face, ..Drive::at(ahead.with_z(rise) * speed) }
            }
            Action::Shoot(_) => Drive { face: Some(aim), shoot: true, ..Drive::STAND },
            Action::Operate(_) => Drive { face: Some(aim), operate: true, ..Drive::STAND },
            Action::Scale { normal } if body.ladder == Some(normal) => {
                let sideways = flat(aim - body.origin).reject_from_normalized(normal) * 8.0;
                Drive::at(sideways.with_z(if stage.rising { profile.ladder_speed } else { -profile.ladder_speed }))
            }
            Action::Mount { normal } if body.ladder == Some(Vec3::Z) => Drive::at(normal * EDGING),
            // Whoever has slipped off goes back for it.
            Action::Mount { normal } | Action::Scale { normal } if body.is_falling() => {
                Drive::at((flat(aim - normal * 2.0 - body.origin) * 10.0).clamp_length_max(speed))
            }
            Action::Mount { normal } | Action::Scale { normal } => Drive::through(aim - normal * 4.0, speed, body),
            Action::Ride { .. } | Action::Await { .. } | Action::StandBack(_) | Action::TakeKey(..) => {
                Drive::stopping_at(aim, speed, body, dt)
            }
            _ if is_buoyant(body) => Drive::stopping_at(aim, speed, body, dt),
            _ if body.is_falling() || body.launcher.is_some() => {
                if self.airborne < stage.steer_after {
                    return Drive::default();
                }
                Drive::flying_to(aim, stage.rising, body, profile, dt)
            }
            _ => Drive::through(aim, speed, body),
        }
    }
}
