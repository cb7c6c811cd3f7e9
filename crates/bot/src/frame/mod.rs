//! What a host tells its bots each tick. It may tell them more than they could know, because
//! perception passes on only what each of them sees or hears.

mod building;
mod entities;
mod events;
#[allow(missing_docs, reason = "hosts never see it")]
pub(crate) mod frame_index;
mod player;
mod status;

use fragmind_movement::Machinery;
use fragmind_world::{Concealment, Objective};

pub use self::building::Building;
pub use self::entities::{Dropped, Missile};
pub use self::events::{Kill, Sound, SoundKind};
pub(crate) use self::frame_index::is_threat;
pub use self::player::{Guise, Player};
pub use self::status::{Hurt, Status};

/// The state of the world in one tick.
///
/// Start from [`Frame::empty`], and set the fields that your game has.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    /// The game's clock, in seconds.
    pub time: f64,
    /// The number of seconds for which the bots' commands will apply.
    pub dt: f32,
    /// The game tests instant hits against where their targets are this many seconds after `time`.
    /// It may be negative.
    pub shot_delay: f32,
    /// The game launches missiles this many seconds after `time`.
    pub launch_delay: f32,
    /// Whether play has stopped between two matches or rounds. Bots start afresh once it goes on.
    pub is_intermission: bool,
    /// The players who are alive.
    pub players: &'a [Player],
    /// The names of all the players, alive or dead, indexed by id.
    pub names: &'a [String],
    /// The projectiles that are in flight, and the mines that have been laid.
    pub missiles: &'a [Missile],
    /// The smoke and the foliage that hide players.
    pub concealments: &'a [Concealment],
    /// Tells for each of the level's pickups whether it is there to be taken.
    pub pickups: &'a [bool],
    /// The items that lie about and are not among the level's pickups.
    pub dropped: &'a [Dropped],
    /// Everything that the teams play for.
    pub objectives: &'a [Objective],
    /// The buildings of all teams.
    pub buildings: &'a [Building],
    /// The teams' scores, in the order of [`Team::ALL`](fragmind_world::Team::ALL). A score that is
    /// left out counts as 0.
    pub scores: &'a [i32],
    /// The time until the match or the round ends, if it has a limit.
    pub seconds_left: Option<f32>,
    /// The state of the level's doors, lifts and triggers.
    pub machinery: &'a Machinery,
    /// The sounds that players have made since the last frame.
    pub sounds: &'a [Sound],
    /// The deaths since the last frame. Every bot learns of these, wherever it is.
    pub kills: &'a [Kill],
    /// Leaves room for more fields, by making a literal end in `..`.
    #[doc(hidden)]
    pub _more: (),
}

impl<'a> Frame<'a> {
    /// Creates a frame with nobody and nothing in it, for a host to fill in. Both delays are `dt`.
    pub fn empty(time: f64, dt: f32, machinery: &'a Machinery) -> Self {
        Self {
            time,
            dt,
            shot_delay: dt,
            launch_delay: dt,
            is_intermission: false,
            players: &[],
            names: &[],
            missiles: &[],
            concealments: &[],
            pickups: &[],
            dropped: &[],
            objectives: &[],
            buildings: &[],
            scores: &[],
            seconds_left: None,
            machinery,
            sounds: &[],
            kills: &[],
            _more: (),
        }
    }
}
