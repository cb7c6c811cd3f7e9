//! A bot's own body. A snapshot shows it as it was before the commands that are still on their way, so those are run
//! again on top, and the bot steers from where it will be.

use std::collections::VecDeque;

use fragmind::native::{Angles, Body, Command, Keys, Machinery};
use fragmind_game::{Playfield, Powerup};
use fragmind_movement::{Outcome, Timers, advance, liquid_depth};
use fragmind_world::{Hit, PlayerId, TriggerId};

use super::session::Snapshot;
use super::wire::delta::{PlayerState, field, vector};
use super::wire::usercmd::UserCommand;
use super::{roster, sight};

/// As many as one message can carry.
const MOST_PENDING: usize = 32;
/// A server runs no more than this many milliseconds of one command.
const LONGEST_SPAN: i32 = 1000;

const CROUCHED: i32 = 1;
const JUMP_HELD: i32 = 2;
const TIMERS: [(i32, Timers); 3] = [(32, Timers::LANDING), (64, Timers::KNOCKBACK), (256, Timers::WATER_JUMP)];

/// Power-ups in the order of their numbers, from 1.
pub(super) const POWERUPS: [Powerup; 6] =
    [Powerup::Quad, Powerup::Suit, Powerup::Haste, Powerup::Invisibility, Powerup::Regeneration, Powerup::Flight];

/// What a body knows of its launches, which no snapshot tells.
type Launches = (u8, Option<TriggerId>);

pub(super) struct Prediction {
    id: PlayerId,
    pub body: Body,
    pub machinery: Machinery,
    /// The end of the last command, in the server's milliseconds.
    pub time: i32,
    /// The server adds these to a command's angles.
    offsets: [u16; 2],
    /// Each with the launches after it.
    pending: VecDeque<(UserCommand, Launches)>,
    confirmed: Launches,
}

impl Prediction {
    pub fn new(id: PlayerId) -> Self {
        let body = Body::at(fragmind::native::Vec3::ZERO);
        Self {
            id,
            body,
            machinery: Machinery::default(),
            time: 0,
            offsets: [0; 2],
            pending: VecDeque::new(),
            confirmed: (0, None),
        }
    }

    pub fn pending(&self) -> impl DoubleEndedIterator<Item = UserCommand> + ExactSizeIterator {
        self.pending.iter().map(|&(command, _)| command)
    }

    /// Starts from a snapshot, whose movers are in `machinery`.
    pub fn correct(&mut self, snapshot: &Snapshot, machinery: &mut Machinery, playfield: &Playfield) {
        let state = &snapshot.player;
        self.time = field!(state, PLAYER_FIELDS, "commandTime");
        while let Some((_, launches)) = self.pending.pop_front_if(|(command, _)| command.time <= self.time) {
            self.confirmed = launches;
        }
        self.offsets =
            [field!(state, PLAYER_FIELDS, "delta_angles[0]"), field!(state, PLAYER_FIELDS, "delta_angles[1]")]
                .map(|offset| offset as u16);
        self.body = body(snapshot, machinery, playfield, self.confirmed);
        if self.body.solid {
            // A trigger may open a door that is too far off to be in the snapshot.
            machinery.touch(
                &playfield.level,
                &playfield.game.movement,
                self.id,
                &mut { self.body },
                &Outcome::default(),
                |_| {},
            );
        }
        self.machinery.copy_from(machinery);
        for at in 0..self.pending.len() {
            self.pending[at].1 = self.run(self.pending[at].0, playfield);
        }
    }

    /// Puts `command` on its way, to last until `time`.
    pub fn send(&mut self, command: &Command, time: i32, playfield: &Playfield) {
        let raw = |degrees: f32, axis: usize| to_raw(degrees).wrapping_sub(self.offsets[axis]);
        let Keys { forward, right, up, .. } = command.keys;
        let sent = UserCommand {
            time,
            angles: [raw(command.view.pitch, 0), raw(command.view.yaw, 1)],
            moves: [forward, right, up],
            buttons: u16::from(command.attack) * UserCommand::ATTACK
                + u16::from(command.use_item) * UserCommand::USE_ITEM,
            weapon: command.weapon.and_then(|weapon| playfield.game.weapons[weapon].number).unwrap_or(0),
        };
        let launches = self.run(sent, playfield);
        self.pending.push_back((sent, launches));
        self.pending.drain(..self.pending.len().saturating_sub(MOST_PENDING));
    }

    fn run(&mut self, sent: UserCommand, playfield: &Playfield) -> Launches {
        let (level, profile, body) = (&playfield.level, &playfield.game.movement, &mut self.body);
        let seconds = sent.time.saturating_sub(std::mem::replace(&mut self.time, sent.time)).clamp(0, LONGEST_SPAN)
            as f32
            / 1000.0;
        let [pitch, yaw] =
            [0, 1].map(|axis| f32::from(sent.angles[axis].wrapping_add(self.offsets[axis]) as i16) * 360.0 / 65_536.0);
        let [forward, right, up] = sent.moves;
        let command = Command {
            view: Angles { pitch, yaw },
            keys: Keys { forward, right, up, duck: false },
            ..Command::default()
        };
        if body.solid {
            let outcome = advance(body, &command, seconds, profile, &self.machinery.scene(level));
            let view = body.view;
            self.machinery.touch(level, profile, self.id, body, &outcome, |_| {});
            // A teleporter turns the view by changing the offsets.
            if body.view != view {
                self.offsets =
                    [0, 1].map(|axis| to_raw([body.view.pitch, body.view.yaw][axis]).wrapping_sub(sent.angles[axis]));
            }
            self.machinery.advance(level, profile, seconds, std::slice::from_mut(body), |_| {});
        }
        (body.launches, body.launcher)
    }
}

fn to_raw(degrees: f32) -> u16 {
    (degrees * 65_536.0 / 360.0).round() as i32 as u16
}

/// Alive, and neither spectating nor in the intermission.
pub(super) fn is_in_play(state: &PlayerState) -> bool {
    const FOLLOWING: i32 = 4096;
    field!(state, PLAYER_FIELDS, "pm_type") == 0 && field!(state, PLAYER_FIELDS, "pm_flags") & FOLLOWING == 0
}

fn body(snapshot: &Snapshot, machinery: &Machinery, playfield: &Playfield, (launches, launcher): Launches) -> Body {
    let (state, profile) = (&snapshot.player, &playfield.game.movement);
    let (origin, flags) = (vector!(state, PLAYER_FIELDS, "origin"), field!(state, PLAYER_FIELDS, "pm_flags"));
    let crouched = flags & CROUCHED != 0;
    let (depth, liquid) = liquid_depth(origin, crouched, profile, &machinery.scene(&playfield.level));
    let view = vector!(state, PLAYER_FIELDS, "viewangles");
    let ground = match field!(state, PLAYER_FIELDS, "groundEntityNum") {
        sight::NO_GROUND => None,
        player if player < roster::SLOTS.into() => Some(Hit::Player(player as u16)),
        other => Some(
            snapshot
                .entity(other as u16)
                .and_then(|entity| playfield.level.mover_of_model(sight::mover_model(entity)?))
                .map_or(Hit::World, Hit::Mover),
        ),
    };
    Body {
        origin,
        velocity: vector!(state, PLAYER_FIELDS, "velocity").clamp_length_max(20_000.0),
        view: Angles { pitch: view.x, yaw: view.y },
        ground,
        crouched,
        jump_held: flags & JUMP_HELD != 0,
        timer: field!(state, PLAYER_FIELDS, "pm_time").max(0) as f32 / 1000.0,
        timers: TIMERS.into_iter().filter(|(bit, _)| flags & bit != 0).map(|(_, timer)| timer).collect(),
        depth,
        liquid,
        haste: Some(field!(state, PLAYER_FIELDS, "speed"))
            .filter(|&speed| speed > 0)
            .map_or(1.0, |speed| speed as f32 / profile.speed),
        flying: state.powerups[POWERUPS.len()] != 0,
        solid: is_in_play(state),
        launches,
        launcher,
        ..Body::at(origin)
    }
}
