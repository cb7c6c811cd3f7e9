//! Fighting in the games that are won from cover: stopping to aim, taking cover, peeking, and so on.
//!
//! These behaviours run in a chain on top of a brain's own. When one is over it asks `choice.rs` for
//! the next, and the chain ends when no enemy is left to deal with. What they keep between them is in
//! the bot's memory, so any brain can use them.

mod choice;
mod corners;
mod flank;
mod hold_angle;
mod peek;
mod recover;
mod search;
mod stance;
mod stop_and_aim;
mod suppress;
mod take_cover;
mod threat;
mod throw_grenade;

use fragmind_world::Vec3;
use serde::{Deserialize, Serialize};

pub(crate) use self::choice::{begin, throw_at_recent_threat, wants_to_begin};
pub(crate) use self::corners::{clear_corners, mind_fresh_threat};
pub(crate) use self::stance::{hold_angle_on, keep_weapon_ready, stand_and_aim};
pub(crate) use self::throw_grenade::throw_smoke_at;

crate::saving::shared_behaviours!(
    flank::Flank,
    hold_angle::HoldAngle,
    peek::Peek,
    recover::Recover,
    search::Search,
    stop_and_aim::StopAndAim,
    suppress::Suppress,
    take_cover::TakeCover,
    throw_grenade::ThrowGrenade,
);

const THINK_DELAY_SECONDS: f32 = 0.1;
/// A place query gives this weight to a short travel time. Its other weights are relative to this one.
const NEARNESS_WEIGHT: f32 = 1.0;

/// The state that the tactical behaviours share. The times are on the game's clock.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Firefight {
    /// One of the behaviours is running.
    pub is_active: bool,
    /// The last firefight ended at this time. Enemies who were sensed before it do not start another.
    settled_until: f64,
    /// The bot does not run for cover again before this time.
    next_cover_at: f64,
    next_throw_at: f64,
    next_suppression_at: f64,
    /// The bot has tried to peek since it last saw an enemy.
    has_peeked: bool,
    /// The bot has tried to flank since it last saw an enemy.
    has_flanked: bool,
    /// The bot looks at this corner until `next_corner_at`.
    corner: Option<Vec3>,
    next_corner_at: f64,
}
