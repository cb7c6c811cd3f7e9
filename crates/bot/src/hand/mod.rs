//! Turning the view as a person's hand on a mouse does.
//!
//! The hand makes two kinds of movement, which add up. A *stroke* is planned once and then runs
//! blind, so a flick ends a little short or long and is followed by smaller corrections. *Pursuit*
//! follows a part of the target's movement smoothly, and late. Turns are degrees of yaw and pitch.

mod drift;
mod goal;
mod model;
mod stroke;
#[cfg(test)]
mod tests;

use fragmind_game::{Abilities, limits};
use fragmind_movement::MAX_PITCH_DEGREES;
use fragmind_support::Random;
use fragmind_world::{Angles, Vec2};
use serde::{Deserialize, Serialize};

pub(crate) use self::drift::{Disturbance, Drift};
pub(crate) use self::goal::{Care, ViewGoal, sweep};
use self::model::PEOPLE;
use self::stroke::Stroke;

/// At most this many strokes are under way at once.
const MAX_STROKES: usize = 4;
/// The next correction waits for this share of a long stroke.
const BLIND_SHARE_OF_STROKE: f32 = 0.7;
/// The time between corrections varies by this share either way.
const RHYTHM_JITTER: f32 = 0.3;
/// A stroke takes at least this many times as long as its turn would at the highest rate.
const MIN_STROKE_TIME_FACTOR: f32 = 1.3;
/// With full finesse, a stroke takes this share of the average time, as the quickest person's does.
const QUICKEST_PACE: f32 = 0.86;
/// Without any finesse, this is added to the share.
const MAX_SLOWNESS: f32 = 0.6;
/// Without any finesse, strokes scatter more by this share.
const MAX_CLUMSINESS: f32 = 0.8;
/// A stroke allows for this share of the movement that the pursuit will not follow meanwhile.
const ANTICIPATION: f32 = 0.8;
/// A practised turn speeds up and slows down by this many degrees a second, each second.
const PRACTISED_ACCELERATION: f32 = 7000.0;
/// A view that is this far from where the hand left it has been turned by the game.
const FORCED_TURN_DEGREES: f32 = 20.0;
const FULL_TURN_DEGREES: f32 = 360.0;

/// One bot's hand, which differs from another's as people's do.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Hand {
    /// The hand takes this many times as long as the average person's.
    pace: f32,
    /// Its strokes cover this share of what is meant, on average.
    gain: f32,
    /// The bot looks down by this many degrees when nothing draws its eye up or down.
    pub resting_pitch: f32,
    motion: Motion,
}

/// What a hand is in the middle of.
#[derive(Debug, Default, Serialize, Deserialize)]
struct Motion {
    strokes: [Stroke; MAX_STROKES],
    /// This much of the strokes has been held back by the limit on the turn rate.
    backlog: Vec2,
    pursuit_rate: Vec2,
    seconds_until_correction: f32,
    care: Care,
    /// The view that the last tick ended with, and the degrees a second at which it got there.
    view: Angles,
    turn_rate: Vec2,
}

impl Hand {
    pub fn new(random: &mut Random) -> Self {
        /// The demos hold too few flicks of each person to show how gains differ, so this is a guess.
        const GAIN_SPREAD_PER_PACE_SPREAD: f32 = 0.5;

        let gain_spread = GAIN_SPREAD_PER_PACE_SPREAD * PEOPLE.pace_spread;
        Self {
            pace: 1.0 + PEOPLE.pace_spread * random.normal(),
            gain: PEOPLE.stroke_gain + gain_spread * random.normal(),
            resting_pitch: PEOPLE.resting_pitch + PEOPLE.resting_pitch_spread * random.normal(),
            motion: Motion::default(),
        }
    }

    /// Returns the view after following `goal` for `dt` seconds.
    pub fn follow(
        &mut self,
        view: Angles,
        goal: &ViewGoal,
        abilities: &Abilities,
        dt: f32,
        random: &mut Random,
    ) -> Angles {
        let motion = &mut self.motion;
        if motion.view.turn_to(view).length() > FORCED_TURN_DEGREES {
            *motion = Motion::default();
        }
        let is_more_urgent = goal.care > motion.care;
        motion.care = goal.care;
        if is_more_urgent {
            motion.seconds_until_correction = 0.0;
            motion.abandon_strokes();
        }
        if motion.seconds_until_correction <= 0.0 {
            self.correct(view, goal, abilities, dt, random);
        }

        let motion = &mut self.motion;
        motion.seconds_until_correction -= dt;
        let blend = dt / (dt + pursuit_smoothing_seconds());
        motion.pursuit_rate = motion.pursuit_rate.lerp(pursuit_rate(goal), blend);

        let stroke_turns = motion.strokes.iter_mut().map(|stroke| stroke.advance(dt));
        let wanted = motion.backlog + stroke_turns.sum::<Vec2>() + motion.pursuit_rate * dt;
        let turn = wanted.clamp_length_max(abilities.turn_rate * dt);
        motion.backlog = wanted - turn;
        motion.apply(view, turn, dt)
    }

    /// Returns the view after `dt` seconds of a practised turn, as for a rocket jump or a button,
    /// which ends exactly on `wanted`.
    pub fn turn_exactly(
        &mut self,
        view: Angles,
        wanted: Angles,
        abilities: &Abilities,
        dt: f32,
    ) -> Angles {
        let whole_turn = turn_between(view, wanted);
        let rate_for_stopping = (2.0 * PRACTISED_ACCELERATION * whole_turn.length()).sqrt();
        let rate = (self.motion.turn_rate.length() + PRACTISED_ACCELERATION * dt)
            .min(rate_for_stopping)
            .min(abilities.turn_rate);
        self.motion = Motion::default();
        self.motion
            .apply(view, whole_turn.clamp_length_max(rate * dt), dt)
    }

    /// Starts a stroke for the error that the strokes under way and the pursuit would leave.
    fn correct(
        &mut self,
        view: Angles,
        goal: &ViewGoal,
        abilities: &Abilities,
        dt: f32,
        random: &mut Random,
    ) {
        let lack_of_finesse = 1.0 - abilities.finesse;
        let pace = goal.care.stroke_time_share()
            * self.pace
            * (QUICKEST_PACE + MAX_SLOWNESS * lack_of_finesse);
        let pause = PEOPLE.correction_seconds * goal.care.pause_factor() * pace;
        let motion = &mut self.motion;
        // What is left of the last pause counts, so that the rhythm is the same at any tick rate.
        motion.seconds_until_correction += pause * (1.0 + random.plus_or_minus(RHYTHM_JITTER));

        let under_way = motion.backlog + motion.strokes.iter().map(Stroke::remaining).sum::<Vec2>();
        let run_on = (motion.pursuit_rate - pursuit_rate(goal)) * pursuit_smoothing_seconds();
        // The goal is that of the end of this tick, so the pursuit of this tick counts too.
        let pursuit = run_on + pursuit_rate(goal) * dt;
        let error = turn_between(view, goal.angles) - under_way - pursuit;
        let seconds = stroke_seconds(
            error.length(),
            pace,
            abilities.turn_rate * goal.care.turn_rate_share(),
        );
        let unfollowed_sweep = goal.target_sweep + goal.own_sweep - pursuit_rate(goal);
        // The stroke leads the goal, to where it will be half way between the middle of this stroke
        // and the middle of the next.
        let lead_seconds = 0.5 * (seconds + pause - dt);
        let meant = error + unfollowed_sweep * ANTICIPATION * lead_seconds;
        let free_slot = motion.strokes.iter_mut().find(|stroke| stroke.has_ended());
        let Some(slot) = free_slot.filter(|_| meant.length() > goal.care.tolerance()) else {
            return;
        };

        let clumsiness = 1.0 + MAX_CLUMSINESS * lack_of_finesse;
        let along = self.gain + PEOPLE.stroke_scatter * clumsiness * random.normal();
        let across = PEOPLE.stroke_side_scatter * clumsiness * random.normal();
        let across_turn = meant.perp() * Vec2::new(1.0, PEOPLE.pitch_error_share);
        *slot = Stroke::new(meant * along + across_turn * across, seconds);
        motion.seconds_until_correction = motion
            .seconds_until_correction
            .max(BLIND_SHARE_OF_STROKE * seconds);
    }
}

impl Motion {
    /// Drops what is left of the strokes. The hand does not stop dead, since their speed runs on.
    fn abandon_strokes(&mut self) {
        self.strokes = Default::default();
        self.backlog = Vec2::ZERO;
        self.pursuit_rate = self.turn_rate;
    }

    fn apply(&mut self, view: Angles, turn: Vec2, dt: f32) -> Angles {
        self.turn_rate = turn / dt;
        self.view = Angles {
            pitch: (view.pitch + turn.y).clamp(-MAX_PITCH_DEGREES, MAX_PITCH_DEGREES),
            yaw: (view.yaw + turn.x).rem_euclid(FULL_TURN_DEGREES),
        };
        self.view
    }
}

/// The eyes account for a part of the pursuit's lag, and the hand's inertia for the rest.
fn pursuit_smoothing_seconds() -> f32 {
    PEOPLE.pursuit_lag_seconds - limits::MIN_TRACKING_LAG_SECONDS
}

fn pursuit_rate(goal: &ViewGoal) -> Vec2 {
    let rate = goal.target_sweep * PEOPLE.target_pursuit + goal.own_sweep * PEOPLE.own_pursuit;
    if rate.length() < goal.care.min_pursuit_rate() {
        Vec2::ZERO
    } else {
        rate
    }
}

fn stroke_seconds(degrees: f32, pace: f32, turn_rate: f32) -> f32 {
    // This takes half the time of `powf`.
    let growth = libm::expf(PEOPLE.stroke_exponent * libm::logf(degrees.max(1.0)));
    let usual = PEOPLE.stroke_seconds * growth;
    (usual * pace).max(MIN_STROKE_TIME_FACTOR * degrees / turn_rate)
}

fn turn_between(view: Angles, wanted: Angles) -> Vec2 {
    let turn = view.turn_to(Angles {
        pitch: wanted.pitch.clamp(-MAX_PITCH_DEGREES, MAX_PITCH_DEGREES),
        ..wanted
    });
    Vec2::new(turn.yaw, turn.pitch)
}
