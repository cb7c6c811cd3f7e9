//! A bot's own body. An update shows it as it was before the commands that are still on their way, so those are run
//! again on top, and the bot steers from where it will be.

use std::collections::VecDeque;

use fragmind::native::{Angles, Body, Command, Machinery, Vec3};
use fragmind_game::{MovementProfile, Playfield};
use fragmind_movement::{Outcome, advance, liquid_depth};
use fragmind_world::{Collision, Contents, Hit, PlayerId};

use super::wire::message::PlayerState;

/// About a second's worth.
const MOST_PENDING: usize = 80;

struct Sent {
    sequence: u32,
    command: Command,
    seconds: f32,
    /// It holds what no update tells: launches and timers.
    after: Body,
}

pub(super) struct Prediction {
    id: PlayerId,
    pub body: Body,
    pub machinery: Machinery,
    pending: VecDeque<Sent>,
    confirmed: Body,
}

impl Prediction {
    pub fn new(id: PlayerId) -> Self {
        let body = Body::at(Vec3::ZERO);
        Self { id, body, machinery: Machinery::default(), pending: VecDeque::new(), confirmed: body }
    }

    /// Seconds of commands that are on their way.
    pub fn lag(&self) -> f32 {
        self.pending.iter().map(|sent| sent.seconds).sum()
    }

    /// The view is the client's own, unless the server turns it.
    pub fn turn(&mut self, view: Angles) {
        self.body.view = view;
    }

    /// Starts from the state after the datagram `acknowledged`, with the movers as in `machinery`.
    pub fn correct(
        &mut self,
        state: &PlayerState,
        acknowledged: u32,
        machinery: &mut Machinery,
        playfield: &Playfield,
    ) {
        while let Some(sent) = self.pending.pop_front_if(|sent| sent.sequence <= acknowledged) {
            self.confirmed = sent.after;
        }
        let (level, profile, view) = (&playfield.level, &playfield.game.movement, self.body.view);
        self.body = body(state, &self.confirmed, profile, &machinery.scene(level));
        if self.body.solid {
            // A trigger may open a door that is too far off to be in the update.
            machinery.touch(level, profile, self.id, &mut { self.body }, &Outcome::default(), |_| {});
        }
        self.machinery.copy_from(machinery);
        for at in 0..self.pending.len() {
            self.pending[at].after = self.run(self.pending[at].command, self.pending[at].seconds, playfield);
        }
        self.body.view = view;
    }

    pub fn send(&mut self, sequence: u32, command: Command, seconds: f32, playfield: &Playfield) {
        let after = self.run(command, seconds, playfield);
        self.pending.push_back(Sent { sequence, command, seconds, after });
        self.pending.drain(..self.pending.len().saturating_sub(MOST_PENDING));
    }

    fn run(&mut self, command: Command, seconds: f32, playfield: &Playfield) -> Body {
        let (level, profile, body) = (&playfield.level, &playfield.game.movement, &mut self.body);
        if body.solid {
            let outcome = advance(body, &command, seconds, profile, &self.machinery.scene(level));
            self.machinery.touch(level, profile, self.id, body, &outcome, |_| {});
            self.machinery.advance(level, profile, seconds, std::slice::from_mut(body), |_| {});
        }
        *body
    }
}

/// What a state says of a body, with the rest as it was `expected` to be.
pub(super) fn body(state: &PlayerState, expected: &Body, profile: &MovementProfile, world: &impl Collision) -> Body {
    let origin = clear_of_walls(state.origin, profile, world);
    let (depth, liquid) = liquid_depth(origin, false, profile, world);
    let (ground, solid) = (ground(origin, state.velocity, profile, world), !state.is_dead && !state.is_frozen);
    Body { origin, velocity: state.velocity, ground, jump_held: state.is_jump_held, depth, liquid, solid, ..*expected }
}

pub(super) fn ground(origin: Vec3, velocity: Vec3, profile: &MovementProfile, world: &impl Collision) -> Option<Hit> {
    const TAKE_OFF: f32 = 180.0;
    let below = world.sweep(origin, origin - Vec3::Z, &profile.standing, Contents::STOPS_PLAYERS);
    below.hit.filter(|_| velocity.z <= TAKE_OFF && below.normal.z >= profile.min_ground_normal)
}

/// Positions are cut to eighths of a unit, which may put them just inside a wall or a floor.
pub(super) fn clear_of_walls(origin: Vec3, profile: &MovementProfile, world: &impl Collision) -> Vec3 {
    const NUDGES: [f32; 3] = [0.0, 0.125, -0.125];
    let mut near = (0..27).map(|at| origin + Vec3::new(NUDGES[at / 3 % 3], NUDGES[at / 9], NUDGES[at % 3]));
    near.find(|&place| !world.overlaps(place, &profile.standing, Contents::STOPS_PLAYERS)).unwrap_or(origin)
}
