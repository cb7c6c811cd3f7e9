//! What Grave Bot's behaviours keep between them.

use fragmind_game::WeaponId;
use serde::{Deserialize, Serialize};

use super::main_goal::MainGoal;
use super::waypoint_router::WaypointRouter;

/// Every behaviour is updated this often.
pub(super) const THINK_DELAY_SECONDS: f32 = 0.05;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct GraveState {
    pub main_goal: Option<MainGoal>,
    /// In this life the bot goes out of its way for this weapon.
    pub favoured_weapon: Option<WeaponId>,
    pub router: WaypointRouter,
    pub next_engagement_review: f64,
    pub next_side_pickup_search: f64,
    pub next_long_jump: f64,
}
