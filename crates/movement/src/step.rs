//! The movement function: what one command does to one body.

use fragmind_game::{Launch, MovementProfile, WaterJumpBank};
use fragmind_world::{Aabb, Angles, Collision, Contents, Hit, MoverId, PlayerId, Surface, Sweep, Vec3, flat};

use crate::slide::clip;
use crate::{Body, Command, Keys, PITCH_LIMIT, Timers};

/// Seconds. Sums of steps come this close to the times that they stand for.
const INSTANT: f32 = 1e-5;

/// What happened to a body during a command.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outcome {
    pub jumped: bool,
    /// The speed of a landing, as it counts for damage.
    pub impact: f32,
    pub silent_ground: bool,
    /// The player pressed use.
    pub operated: bool,
    pub bumped_mover: Option<MoverId>,
    pub bumped_player: Option<PlayerId>,
}

/// Moves `body` as `command` says for `seconds`.
pub fn advance(
    body: &mut Body,
    command: &Command,
    seconds: f32,
    profile: &MovementProfile,
    world: &impl Collision,
) -> Outcome {
    let [up, down] = profile.look_limits.map_or([PITCH_LIMIT; 2], |limits| [limits.up_degrees, limits.down_degrees]);
    body.view = Angles { pitch: command.view.pitch.max(-up).min(down), yaw: command.view.yaw };
    let (mut keys, mut outcome, mut left) =
        (command.keys, Outcome { operated: command.operate, ..Outcome::default() }, seconds);
    while left > INSTANT {
        let dt = left.min(profile.longest_step);
        let before = (body.origin, body.velocity);
        Step { body, profile, world, keys, dt, before, floor: None, outcome: &mut outcome }.run();
        left -= dt;
        if body.jump_held {
            keys.up = 20;
        }
    }
    outcome
}

/// How deep a player at `origin` is in liquid, from 0 to 3, and in which.
pub fn liquid_depth(origin: Vec3, crouched: bool, profile: &MovementProfile, world: &impl Collision) -> (u8, Contents) {
    let (feet, eye) = (origin.z + profile.standing.min.z, profile.eye(origin, crouched).z);
    let liquid_at = |height: f32| world.contents(origin.with_z(height), Contents::LIQUID);
    let liquid = liquid_at(feet + 1.0);
    if liquid.is_empty() {
        return (0, liquid);
    }
    let above = [feet.midpoint(eye), eye].into_iter().take_while(|&height| !liquid_at(height).is_empty());
    (1 + above.count() as u8, liquid)
}

/// One step of physics in progress.
pub(crate) struct Step<'a, C> {
    pub body: &'a mut Body,
    pub profile: &'a MovementProfile,
    pub world: &'a C,
    pub keys: Keys,
    pub dt: f32,
    /// The origin and velocity at the start.
    before: (Vec3, Vec3),
    /// The plane underfoot, even if it is too steep to stand on.
    pub floor: Option<(Vec3, Surface)>,
    outcome: &'a mut Outcome,
}

impl<C: Collision> Step<'_, C> {
    fn run(mut self) {
        self.body.jump_held &= self.keys.jumps();
        self.feel_liquid();
        let was_crouched = self.body.crouched;
        self.duck();
        self.feel_ground();
        self.feel_ladder();
        self.drift();
        self.body.timer -= self.dt;
        if self.body.timer < INSTANT {
            self.stop_timer();
        }
        if self.body.flying {
            self.fly();
        } else if let Some(normal) = self.body.ladder {
            self.climb(normal);
        } else if self.body.timers.contains(Timers::WATER_JUMP) {
            self.continue_water_jump();
        } else if self.body.is_swimming() {
            self.swim();
        } else if self.body.ground.is_some() {
            self.walk(was_crouched);
        } else {
            self.fall();
        }
        self.feel_ground();
        self.feel_liquid();
        self.feel_ladder();
        if self.profile.snap_velocity {
            self.body.velocity = self.body.velocity.map(f32::round_ties_even);
        }
    }

    pub fn sweep(&self, from: Vec3, to: Vec3) -> Sweep {
        self.world.sweep(from, to, self.body.hull(self.profile), Contents::STOPS_PLAYERS)
    }

    pub fn bump(&mut self, hit: Option<Hit>) {
        match hit {
            Some(Hit::Mover(mover)) => self.outcome.bumped_mover = Some(mover),
            Some(Hit::Player(player)) => self.outcome.bumped_player = Some(player),
            _ => {}
        }
    }

    fn stop_timer(&mut self) {
        (self.body.timer, self.body.timers) = (0.0, Timers::empty());
    }

    fn feel_liquid(&mut self) {
        (self.body.depth, self.body.liquid) =
            liquid_depth(self.body.origin, self.body.crouched, self.profile, self.world);
    }

    /// In the air, crouching may draw the feet up, and standing put them down again.
    fn duck(&mut self) {
        let wants_to = self.keys.up < 0 || self.keys.duck;
        if wants_to == self.body.crouched {
            return;
        }
        let is_aloft = self.body.ground.is_none() && !self.body.is_swimming();
        let lift = Vec3::Z * if is_aloft { self.profile.crouch_lift } else { 0.0 };
        let origin =
            if wants_to { self.body.origin + lift } else { self.sweep(self.body.origin, self.body.origin - lift).end };
        if wants_to || !self.world.overlaps(origin, &self.profile.standing, Contents::STOPS_PLAYERS) {
            (self.body.origin, self.body.crouched) = (origin, wants_to);
        }
    }

    fn drift(&mut self) {
        let wind = self.body.wind;
        if wind == Vec3::ZERO {
            return;
        }
        self.body.origin = self.sweep(self.body.origin, self.body.origin + flat(wind) * self.dt).end;
        if wind.z > self.profile.gravity {
            (self.floor, self.body.ground) = (None, None);
        }
        self.body.velocity.z += if self.body.ground.is_none() { wind.z * self.dt } else { 0.0 };
    }

    fn feel_ground(&mut self) {
        /// Rising faster than this, a level walker has left the ground.
        const TAKE_OFF: f32 = 140.0;
        let (origin, velocity, snap) = (self.body.origin, self.body.velocity, self.profile.ground_snap);
        let reach = snap.map_or(0.25, |snap| if self.body.ground.is_some() { snap } else { snap.min(2.0) });
        let below = self.sweep(origin, origin - Vec3::Z * reach);
        let is_lifted = self.body.wind.z > self.profile.gravity || (self.body.ladder.is_some() && velocity.z > 0.0);
        let is_leaving = is_lifted
            || if snap.is_some() {
                velocity.z > TAKE_OFF
            } else {
                velocity.z > 0.0 && velocity.dot(below.normal) > 10.0
            };
        self.floor = (below.hit.is_some() && !below.all_solid && !is_leaving).then_some((below.normal, below.surface));
        if self.floor.is_none() || below.normal.z < self.profile.min_ground_normal {
            // A level walker meets a steep slope only by running into it.
            (self.body.ground, self.floor) = (None, self.floor.filter(|_| snap.is_none()));
            return;
        }
        if snap.is_some() && !(self.body.is_swimming() && velocity.z > 0.0) {
            (self.body.origin, self.body.velocity.z) = (below.end, 0.0);
        }
        if self.body.timers.contains(Timers::WATER_JUMP) {
            self.body.timers.remove(Timers::WATER_JUMP | Timers::LANDING);
            self.body.timer = 0.0;
        }
        if self.body.ground.is_none() {
            self.land(below.surface);
        }
        self.body.ground = below.hit;
        self.outcome.silent_ground = below.surface.contains(Surface::SILENT);
        self.bump(below.hit);
    }

    fn land(&mut self, surface: Surface) {
        let (origin, velocity) = self.before;
        if velocity.z < -200.0 {
            self.body.timer = 0.25;
            self.body.timers |= Timers::LANDING;
        }
        if !surface.contains(Surface::NO_FALL_DAMAGE) {
            let square = velocity.z * velocity.z + 2.0 * self.profile.gravity * (origin.z - self.body.origin.z);
            let softened =
                [1.0, 0.5, 0.25, 0.0][usize::from(self.body.depth)] * if self.body.crouched { 2.0 } else { 1.0 };
            self.outcome.impact = self.outcome.impact.max((square.max(0.0) * softened).sqrt());
        }
    }

    fn speed(&self) -> f32 {
        self.profile.speed * self.body.haste
    }

    fn has_grip(&self) -> bool {
        let is_slick = self.floor.is_some_and(|(_, surface)| surface.contains(Surface::SLICK));
        !is_slick && !self.body.is_skidding(self.profile)
    }

    /// The depth of the water, as far as it slows the body.
    fn drag_depth(&self) -> u8 {
        if self.profile.wading_slows || self.body.is_swimming() { self.body.depth } else { 0 }
    }

    fn faces_drop(&self) -> bool {
        let ahead = self.body.origin + flat(self.body.velocity).normalize_or_zero() * 16.0;

        self.sweep(ahead, ahead + Vec3::Z * (self.profile.standing.min.z - 34.0)).hit.is_none()
    }

    fn apply_friction(&mut self) {
        let (profile, is_walking) = (self.profile, self.body.ground.is_some());
        let speed = if is_walking { flat(self.body.velocity) } else { self.body.velocity }.length();
        if speed < 1.0 {
            self.body.velocity *= Vec3::Z;
            return;
        }
        let mut loss = speed * profile.water_friction * f32::from(self.drag_depth());
        if is_walking && !self.body.is_swimming() && self.has_grip() {
            let edge = profile.edge_friction.filter(|_| self.faces_drop());
            loss += speed.max(profile.stop_speed) * profile.ground_friction * edge.unwrap_or(1.0);
        }
        if self.body.flying {
            loss += speed * profile.flight_friction;
        }
        self.body.velocity *= (speed - loss * self.dt).max(0.0) / speed;
    }

    /// Speeds up towards `wish`, taken as no longer than `most`.
    fn accelerate(&mut self, wish: Vec3, most: f32, rate: f32) {
        let (direction, speed) = (wish.normalize_or_zero(), wish.length().min(most));
        let limit = self.profile.air_speed_limit.filter(|_| self.body.is_falling());
        let missing = speed.min(limit.unwrap_or(speed)) - self.body.velocity.dot(direction);
        self.body.velocity += direction * missing.min(rate * speed * self.dt).max(0.0);
    }

    /// The wished velocity, with the keys laid along `forward` and the level right, both turned by `lay`.
    fn wish(&self, forward: Vec3, lay: impl Fn(Vec3) -> Vec3) -> Vec3 {
        let keys = self.keys.wish() * self.speed();
        lay(forward) * keys.x + lay(flat(forward).normalize_or_zero().cross(Vec3::Z)) * keys.y
    }

    fn wish_in_three_dimensions(&self) -> Vec3 {
        self.wish(self.body.view.forward(), |axis| axis) + Vec3::Z * self.keys.wish().z * self.speed()
    }

    /// Turns the velocity along a plane without slowing it.
    fn follow_plane(&mut self, normal: Vec3) {
        self.body.velocity = clip(self.body.velocity, normal).normalize_or_zero() * self.body.velocity.length();
    }

    fn walk(&mut self, was_crouched: bool) {
        if self.keys.jumps() && !self.body.jump_held {
            (self.floor, self.body.ground) = (None, None);
            (self.body.jump_held, self.outcome.jumped) = (true, true);
            let is_long =
                self.body.can_long_jump && self.body.crouched && !was_crouched && self.body.velocity.length() > 50.0;
            self.body.velocity = match self.profile.long_jump.filter(|_| is_long) {
                Some(Launch { forward_speed: forwards, upward_speed: upwards }) => {
                    (self.body.view.forward() * forwards).with_z(upwards)
                }
                None => self.body.velocity.with_z(self.profile.jump_speed),
            };
            return self.fall();
        }
        if self.keys.jumps() {
            self.keys.up = 0;
        }
        self.apply_friction();
        self.floor = self
            .floor
            .map(|(normal, surface)| (if self.profile.ground_snap.is_some() { Vec3::Z } else { normal }, surface));
        let normal = self.floor.map_or(Vec3::Z, |(normal, _)| normal);
        let wish = self.wish(self.body.view.heading(), |axis| clip(axis, normal).normalize_or_zero());
        let wading = 1.0 - (1.0 - self.profile.swim_speed) * f32::from(self.drag_depth()) / 3.0;
        let most = match (self.body.crouched, self.drag_depth()) {
            (true, _) => self.speed() * wading.min(self.profile.crouch_speed),
            (false, 0) => f32::INFINITY,
            (false, _) => self.speed() * wading,
        };
        if self.has_grip() {
            self.accelerate(wish, most, self.profile.ground_acceleration);
        } else {
            self.accelerate(wish, most, self.profile.air_acceleration);
            self.body.velocity.z -= self.profile.gravity * self.dt;
        }
        self.follow_plane(normal);
        if flat(self.body.velocity) != Vec3::ZERO {
            self.step_slide(false);
        }
    }

    fn fall(&mut self) {
        self.apply_friction();
        self.accelerate(self.wish(self.body.view.heading(), |axis| axis), f32::INFINITY, self.profile.air_acceleration);
        if let Some((normal, _)) = self.floor {
            self.body.velocity = clip(self.body.velocity, normal);
        }
        self.step_slide(true);
    }

    fn fly(&mut self) {
        self.apply_friction();
        self.accelerate(self.wish_in_three_dimensions(), f32::INFINITY, self.profile.flight_acceleration);
        self.step_slide(false);
    }

    fn swim(&mut self) {
        if self.faces_low_bank() {
            let Launch { forward_speed: forwards, upward_speed: upwards } = self.profile.water_jump;
            self.body.velocity = (self.body.view.forward() * forwards).with_z(upwards);
            self.body.timer = 2.0;
            self.body.timers |= Timers::WATER_JUMP;
            return self.continue_water_jump();
        }
        self.apply_friction();
        let is_idle = self.keys == Keys::default();
        let wish = if is_idle { Vec3::NEG_Z * self.profile.sink_speed } else { self.wish_in_three_dimensions() };
        self.accelerate(wish, self.speed() * self.profile.swim_speed, self.profile.water_acceleration);
        if let Some((normal, _)) = self.floor.filter(|(normal, _)| self.body.velocity.dot(*normal) < 0.0) {
            self.follow_plane(normal);
        }
        if self.profile.steps_in_air {
            self.slide(false);
        } else {
            self.step_slide(false);
        }
    }

    fn faces_low_bank(&self) -> bool {
        let WaterJumpBank { reach, solid_height: solid, clear_height: free } = self.profile.water_jump_bank;
        let ahead = |up: f32| self.body.origin + self.body.view.heading() * reach + Vec3::Z * up;
        self.body.depth == 2
            && self.body.timer == 0.0
            && self.world.overlaps(ahead(solid), &Aabb::POINT, Contents::SOLID)
            && self.world.contents(ahead(free), Contents::all()).is_empty()
    }

    fn continue_water_jump(&mut self) {
        self.step_slide(true);
        self.body.velocity.z -= self.profile.water_jump_sag * self.profile.gravity * self.dt;
        if self.body.velocity.z < 0.0 {
            self.stop_timer();
        }
    }
}
