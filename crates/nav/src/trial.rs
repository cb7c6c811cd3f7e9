//! Running a course through the movement function, to see where it really ends.

use fragmind_game::Game;
use fragmind_movement::{Body, Command, Happening, Machinery, advance};
use fragmind_world::{Aabb, Angles, Collision, Contents, Effect, Level, flat};

use crate::course::{Pilot, Stage};
use crate::drive::Drive;

/// A body that has not moved for this many seconds, and waits for nothing, is stuck.
const STALL: f32 = 0.3;

/// Trials take steps no shorter than this, however fast the host ticks.
pub(crate) const FINE_TICK: f32 = 1.0 / 64.0;

/// The damage a second that a bot is counted on to deal to what is in its way.
const WEAKEST_FIRE: f32 = 30.0;

/// A lone player in a level.
pub(crate) struct Trial<'a> {
    level: &'a Level,
    game: &'a Game,
    pub machinery: Machinery,
    pub body: Body,
    dt: f32,
    pub seconds: f32,
    /// From falls and liquids.
    pub damage: f32,
}

impl<'a> Trial<'a> {
    pub fn new(level: &'a Level, game: &'a Game, machinery: Machinery, body: Body, dt: f32) -> Self {
        Self { level, game, machinery, body, dt, seconds: 0.0, damage: 0.0 }
    }

    /// Flies `stages` to their end. `None` if the body gets stuck, is hurt by the level or is still under way at
    /// `limit` seconds. `watch` sees it after every step.
    pub fn fly(&mut self, mut pilot: Pilot, stages: &[Stage], limit: f32, mut watch: impl FnMut(&Body)) -> Option<()> {
        let mut stalled = 0.0;
        while let Some(drive) = pilot.steer(stages, &self.body, &self.machinery, &self.game.movement, self.dt) {
            let before = self.body.origin;
            self.step(&drive)?;
            watch(&self.body);
            let is_still = before.distance(self.body.origin) < 8.0 * self.dt;
            let is_waiting = || stages[pilot.stage].may_wait() || self.machinery.is_in_motion_near(self.body.origin);
            stalled = if is_still && !is_waiting() { stalled + self.dt } else { 0.0 };
            if stalled > STALL || self.seconds > limit {
                return None;
            }
        }
        Some(())
    }

    /// Brakes to a halt, which takes no time of the course's. `None` if the body skids off where it landed.
    pub fn settle(&mut self) -> Option<()> {
        let (seconds, launches, height) = (self.seconds, self.body.launches, self.body.origin.z);
        while !self.body.is_swimming() && (self.body.is_falling() || flat(self.body.velocity).length() > 60.0) {
            self.step(&Drive::STAND)?;
            let has_fallen = self.body.is_falling() && self.body.origin.z < height - 48.0;
            if self.seconds > seconds + 1.5 || self.body.launches != launches || has_fallen {
                return None;
            }
        }
        self.seconds = seconds;
        Some(())
    }

    /// `None` if the level hurts the body.
    pub fn step(&mut self, drive: &Drive) -> Option<()> {
        let (level, profile, dt) = (self.level, &self.game.movement, self.dt);
        let mut is_hurt = false;
        let mut feel = |happening: Happening<'_>| {
            is_hurt |=
                matches!(happening, Happening::Crushed { .. } | Happening::Effect { effect: Effect::Hurt { .. }, .. });
        };
        let eye = self.body.eye(profile);
        let view = drive.face.map_or(Angles::default(), |point| Angles::towards(point - eye));
        if drive.shoot {
            let shot =
                self.machinery.scene(level).sweep(eye, eye + view.forward() * 4096.0, &Aabb::POINT, Contents::SOLID);
            self.machinery.strike(level, shot.hit, WEAKEST_FIRE * dt, Some(0));
        }
        let command = Command {
            view,
            keys: drive.keys(&self.body, view, profile, dt),
            operate: drive.operate,
            ..Command::default()
        };
        let outcome = advance(&mut self.body, &command, dt, profile, &self.machinery.scene(level));
        self.machinery.touch(level, profile, 0, &mut self.body, &outcome, &mut feel);
        self.machinery.advance(level, profile, dt, std::slice::from_mut(&mut self.body), &mut feel);
        let hazards = &self.game.hazards;
        self.damage += hazards.fall_damage(outcome.impact) as f32;
        self.damage +=
            hazards.burn(self.body.liquid, self.body.depth).map_or(0.0, |burn| burn.damage as f32 * dt / burn.interval);
        self.seconds += dt;
        (!is_hurt && !level.is_below_world(self.body.origin)).then_some(())
    }
}
