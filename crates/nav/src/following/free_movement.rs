//! Movement that the bot chooses itself, such as dodging, kept safe by the grid.

use fragmind_world::Vec3;

use super::hazard_avoidance::{safe_move, shy_from_deadly_edges};
use super::recovery::Control;
use super::{MoveContext, PathFollower, Progress};
use crate::move_request::MoveRequest;

impl PathFollower {
    /// Gives up the goal and moves at `velocity` as far as that is safe. It jumps if asked to and
    /// if the landing is safe too.
    pub fn move_freely(
        &mut self,
        context: &MoveContext<'_>,
        velocity: Vec3,
        jump: bool,
    ) -> MoveRequest {
        if self.goal.is_some() {
            self.goal = None;
            self.authored_jump = None;
            self.traverser.abort_if_safe(context.body);
        }
        self.progress = Progress::Idle;
        self.hopping.abort();
        self.invalidate_path();
        match self.continue_forced_move(context) {
            Control::Free(cell) => safe_move(
                context,
                cell,
                shy_from_deadly_edges(context, cell, velocity),
                jump,
            ),
            Control::Forced(request) => request,
        }
    }

    /// Moves at `velocity` as far as that is safe, without giving up the goal. Returns `None` if
    /// the bot has not been on the grid yet.
    pub fn move_off_path(&self, context: &MoveContext<'_>, velocity: Vec3) -> Option<MoveRequest> {
        self.last_cell
            .map(|cell| safe_move(context, cell, velocity, false))
    }

    /// Adds a sidestep to a request from [`Self::travel`], where the floor leaves room for one.
    pub fn add_sidestep(
        &self,
        context: &MoveContext<'_>,
        request: MoveRequest,
        sidestep: Vec3,
    ) -> MoveRequest {
        const MIN_DISTANCE_TO_PATH_END: f32 = 96.0;
        const MIN_CLEARANCE_CELLS: u8 = 2;
        const MIN_SIDESTEP_ROOM: f32 = 128.0;

        if self.is_walking_path()
            && context.body.ground.is_some()
            && let Some(path_end) = self.path.points.last()
            && path_end.position.distance(context.body.origin) > MIN_DISTANCE_TO_PATH_END
            && let Some(cell) = self.last_cell
            && context.nav.grid[cell].clearance >= MIN_CLEARANCE_CELLS
            && let Some(velocity) = request.velocity
        {
            let heading = (velocity + sidestep).normalize_or_zero();
            let velocity = heading * context.run_speed();
            if !context
                .nav
                .is_deadly_push(context.body.origin, heading * MIN_SIDESTEP_ROOM)
            {
                return safe_move(context, cell, velocity, false);
            }
        }
        request
    }
}
