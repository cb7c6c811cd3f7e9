//! The state of a level's movers and triggers, and the questions that can be asked of it.

use fragmind_world::{
    Action, CounterId, Effect, Level, Mover, MoverId, Pickup, PlayerId, TriggerId, Vec3,
};
use serde::{Deserialize, Serialize};

use super::{CollisionWorld, Pose};

/// A lift stays up for this long after its rider last touched it.
pub(super) const LIFT_HOLD_SECONDS: f64 = 1.0;
/// A mover is near a player whose origin is within this distance of its bounds.
const NEAR_MOVER_DISTANCE: f32 = 48.0;
/// Sums of ticks come this close to the times that they stand for.
const TIME_TOLERANCE_SECONDS: f64 = 1e-6;

/// Something that the level did, which the host may have to act on.
#[derive(Clone, Copy, Debug)]
pub enum LevelEvent<'a> {
    /// An action took effect. Moves, pushes and teleports have been carried out already, and the
    /// host carries out the other effects.
    Effect {
        player: Option<PlayerId>,
        effect: &'a Effect,
    },
    /// A mover caught a player against something else.
    Crushed { player: PlayerId, damage: f32 },
}

/// Where a sliding mover is in its round trip.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Phase {
    Resting,
    Leaving,
    /// The mover is at its far end.
    Waiting {
        until: f64,
    },
    Returning,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct MoverState {
    pub phase: Phase,
    /// This runs from 0 at rest to 1 at the far end.
    pub progress: f32,
    pub activator: Option<PlayerId>,
    /// A mover that never rests is ahead of the clock by this many seconds.
    pub clock_offset: f64,
    /// This is 1, or -1 for a two-way door that opens in its other direction.
    pub swing_sign: f32,
    /// A shootable mover has taken this much damage so far.
    pub damage_taken: f32,
    pub is_locked: bool,
    pub is_removed: bool,
}

impl MoverState {
    fn at_rest(mover: &Mover) -> Self {
        Self {
            phase: Phase::Resting,
            progress: 0.0,
            activator: None,
            clock_offset: 0.0,
            swing_sign: 1.0,
            damage_taken: 0.0,
            is_locked: mover.starts_locked,
            is_removed: false,
        }
    }
}

/// A part of the level that has a list of actions.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum ActionSource {
    Trigger(TriggerId),
    Mover(MoverId),
    MoverReturn(MoverId),
    Counter(CounterId),
    CounterUndo(CounterId),
    Spawn(usize),
}

impl ActionSource {
    pub fn actions(self, level: &Level) -> &[Action] {
        match self {
            Self::Trigger(id) => &level.triggers[usize::from(id)].actions,
            Self::Mover(id) => &level.movers[usize::from(id)].actions,
            Self::MoverReturn(id) => &level.movers[usize::from(id)].return_actions,
            Self::Counter(id) => &level.counters[usize::from(id)].actions,
            Self::CounterUndo(id) => &level.counters[usize::from(id)].undo_actions,
            Self::Spawn(index) => &level.spawns[index].actions,
        }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct PendingAction {
    pub due_time: f64,
    pub source: ActionSource,
    /// This is an index into the source's actions.
    pub action_index: usize,
    pub player: Option<PlayerId>,
}

/// Where a level's movers are, and what its triggers are about to do.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Machinery {
    pub(super) time: f64,
    pub(super) poses: Vec<Pose>,
    pub(super) mover_states: Vec<MoverState>,
    /// Each trigger can fire again from this time on.
    pub(super) trigger_ready_times: Vec<f64>,
    pub(super) counts: Vec<i32>,
    pub(super) pending_actions: Vec<PendingAction>,
    /// The host runs the map's script, so the actions that only stand in for the script are left
    /// out. `copy_from` does not copy this.
    #[doc(hidden)]
    pub is_scripted: bool,
}

#[doc(hidden)]
impl Machinery {
    /// Puts everything at rest, with the clock at `time`.
    pub fn new(level: &Level, time: f64) -> Self {
        Self {
            time,
            poses: level
                .movers
                .iter()
                .map(|mover| Pose::of_mover(mover, time, 0.0))
                .collect(),
            mover_states: level.movers.iter().map(MoverState::at_rest).collect(),
            trigger_ready_times: level
                .triggers
                .iter()
                .map(|trigger| time + f64::from(trigger.starts_after))
                .collect(),
            counts: vec![0; level.counters.len()],
            pending_actions: Vec::new(),
            is_scripted: false,
        }
    }

    /// Copies the state of `other`, and reuses the memory of earlier copies.
    pub fn copy_from(&mut self, other: &Self) {
        self.time = other.time;
        self.poses.clone_from(&other.poses);
        self.mover_states.clone_from(&other.mover_states);
        self.trigger_ready_times
            .clone_from(&other.trigger_ready_times);
        self.counts.clone_from(&other.counts);
        self.pending_actions.clone_from(&other.pending_actions);
    }

    pub fn poses(&self) -> &[Pose] {
        &self.poses
    }

    pub fn position(&self, mover: MoverId) -> Vec3 {
        self.poses[usize::from(mover)].position
    }

    /// Returns where a pickup is now, which differs from its origin if it lies on a mover.
    #[inline]
    pub fn pickup_origin(&self, pickup: &Pickup) -> Vec3 {
        let Some(ride) = pickup.ride else {
            return pickup.origin;
        };
        pickup.origin + ride.offset_at(self.position(ride.mover))
    }

    /// Returns the level's collision with the movers where they are now.
    pub fn scene<'a>(&'a self, level: &'a Level) -> CollisionWorld<'a> {
        CollisionWorld::new(level, &self.poses)
    }

    pub fn is_resting(&self, mover: MoverId) -> bool {
        self.phase(mover) == Phase::Resting
    }

    /// Returns whether a sliding mover is heading for its far end, or is there.
    pub fn is_activated(&self, mover: MoverId) -> bool {
        matches!(self.phase(mover), Phase::Leaving | Phase::Waiting { .. })
    }

    pub fn is_at_far_end(&self, mover: MoverId) -> bool {
        matches!(self.phase(mover), Phase::Waiting { .. })
    }

    /// Returns the player who last activated a mover.
    pub fn activator(&self, mover: MoverId) -> Option<PlayerId> {
        self.mover_states[usize::from(mover)].activator
    }

    /// Returns whether a door or lift is moving within a stride of a player at `origin`.
    pub fn has_mover_moving_near(&self, origin: Vec3) -> bool {
        self.mover_states
            .iter()
            .zip(&self.poses)
            .any(|(state, pose)| {
                let is_moving = matches!(state.phase, Phase::Leaving | Phase::Returning);
                is_moving
                    && pose
                        .bounds
                        .grown(Vec3::splat(NEAR_MOVER_DISTANCE))
                        .contains(origin)
            })
    }

    /// Returns whether a trigger will be able to fire within `seconds`.
    pub fn is_ready_within(&self, trigger: TriggerId, seconds: f32) -> bool {
        self.time + f64::from(seconds) + TIME_TOLERANCE_SECONDS
            >= self.trigger_ready_times[usize::from(trigger)]
    }

    fn phase(&self, mover: MoverId) -> Phase {
        self.mover_states[usize::from(mover)].phase
    }
}
