//! Noticing that a bot gets nowhere, and freeing it.
//!
//! At the first stall the bot replans with care. From the second it also jumps and avoids the link
//! that it is on. From the third it tries one direction after another.

use fragmind_world::{MoverId, Vec3, flat};
use serde::{Deserialize, Serialize};

use super::hazard_avoidance::safe_move;
use super::recovery::escape_heading;
use super::{MoveContext, PathFollower, Progress};
use crate::ids::{CellId, NO_LINK};
use crate::move_request::{MoveRequest, is_swimming_or_flying};

/// A bot that wants to move, and stays within this radius for this long, has stalled.
const STALL_RADIUS: f32 = 20.0;
const STALL_SECONDS: f64 = 0.6;
const MIN_STALLS_TO_AVOID_LINK: u32 = 2;
const MIN_STALLS_TO_JUMP: u32 = 2;
const MIN_STALLS_TO_WANDER: u32 = 3;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct StuckMonitor {
    /// Where the bot was when it last made progress.
    anchor: Vec3,
    /// When it last made progress or stalled.
    anchor_time: f64,
    /// How many times in a row it has stalled.
    stall_count: u32,
}

impl StuckMonitor {
    pub fn is_stalled(&self) -> bool {
        self.stall_count > 0
    }

    pub fn set_anchor(&mut self, origin: Vec3, time: f64) {
        self.anchor = origin;
        self.anchor_time = time;
    }
}

impl PathFollower {
    /// Returns `request`, changed if the bot is stuck.
    pub(super) fn check_if_stuck(
        &mut self,
        context: &MoveContext<'_>,
        mut request: MoveRequest,
    ) -> MoveRequest {
        let origin = context.body.origin;
        let may_stand_still =
            self.progress != Progress::Underway || self.crowd.is_blocked_by_players(context.time);
        // Jumping on the spot is no progress.
        let counts_height = self.traverser.is_active() || is_swimming_or_flying(context.body);
        let displacement = origin - self.stuck.anchor;
        let distance_moved = if counts_height {
            displacement.length()
        } else {
            flat(displacement).length()
        };

        if may_stand_still || distance_moved > STALL_RADIUS {
            self.stuck.stall_count = 0;
            self.stuck.set_anchor(origin, context.time);
        } else if context.time > self.stuck.anchor_time + STALL_SECONDS {
            self.handle_stall(context);
            request.jump = self.should_jump_free(context);
        } else if self.stuck.stall_count >= MIN_STALLS_TO_WANDER
            && let Some(cell) = self.last_cell
        {
            let heading = escape_heading(self.stuck.stall_count as f32);
            request = safe_move(context, cell, heading * context.run_speed(), false);
        }
        request
    }

    fn handle_stall(&mut self, context: &MoveContext<'_>) {
        self.stuck.anchor_time = context.time;
        self.stuck.stall_count += 1;
        if let Some(door) = self
            .last_cell
            .and_then(|cell| resting_door_near(context, cell))
        {
            self.link_costs.note_locked_door(door, context.time);
        }
        if let Some(link) = self.traverser.active_link() {
            self.note_link_failure(link, context.time);
        } else if self.stuck.stall_count >= MIN_STALLS_TO_AVOID_LINK {
            // The failure counts against the goal even if the bot is not heading for a portal.
            let portal = self
                .path
                .points
                .get(self.point_index)
                .map_or(NO_LINK, |point| point.portal);
            self.note_link_failure(portal, context.time);
        }
        self.traverser.abort();
        self.invalidate_path();
    }

    fn should_jump_free(&self, context: &MoveContext<'_>) -> bool {
        let Some(cell) = self.last_cell else {
            return false;
        };
        let cell = &context.nav.grid[cell];
        // A sill that is too thin for cells of its own may lie just under the floor that the bot
        // seems to be on.
        let is_below_floor =
            cell.origin.z - context.body.origin.z > context.game.movement.step_height;
        is_below_floor || (self.stuck.stall_count >= MIN_STALLS_TO_JUMP && !cell.is_beside_hazard())
    }
}

/// Returns the door at rest that a cell lies in or next to.
fn resting_door_near(context: &MoveContext<'_>, cell: CellId) -> Option<MoverId> {
    let grid = &context.nav.grid;
    let nearby = grid[cell].all_neighbours().chain([cell]);
    nearby
        .filter_map(|cell| grid[cell].door())
        .find(|&door| context.machinery.is_resting(door))
}
