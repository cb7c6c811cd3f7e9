//! The limits of fair play: what a very good person can do. No game file takes a bot past them.

/// The view cone is measured from one edge of sight to the other.
pub const MAX_VIEW_CONE_DEGREES: f32 = 120.0;
/// At least this many seconds pass between an enemy's appearing and the first aimed shot.
pub const MIN_REACTION_SECONDS: f32 = 0.2;
/// The newest enemy position that aim may use is at least this many seconds old.
pub const MIN_TRACKING_LAG_SECONDS: f32 = 0.1;
/// A bot turns at most this many degrees a second.
pub const MAX_TURN_DEGREES_PER_SECOND: f32 = 720.0;
/// Aim wanders at least this many degrees from a near, still target.
pub const MIN_AIM_ERROR_DEGREES: f32 = 0.2;
/// Sounds carry this far, unless a game says otherwise. A bot with this `hearing` hears all that a
/// person does.
pub const MAX_HEARING_DISTANCE: f32 = 1250.0;
/// A heard position is off by this share of its distance.
pub const HEARING_ERROR_SHARE: f32 = 0.1;
