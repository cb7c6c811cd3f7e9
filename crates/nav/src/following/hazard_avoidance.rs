//! Keeping movement away from drops, lava and launchers.

use fragmind_world::{Vec3, flat};

use super::context::MoveContext;
use crate::grid::{CELL_SIZE, Cell, Direction};
use crate::hull_tracer::HullTracer;
use crate::ids::CellId;
use crate::move_request::MoveRequest;
use crate::routing::PathPoint;

/// Beside a drop, a bot keeps this far inside the middle of its cell, which may be on the very brink.
const BRINK_INSET: f32 = 4.0;

/// Moves at `velocity` without the part that leads over a hazard edge. It jumps only if asked to
/// and if the jump would come down on this floor.
pub(super) fn safe_move(
    context: &MoveContext<'_>,
    cell: CellId,
    velocity: Vec3,
    jump: bool,
) -> MoveRequest {
    let mut velocity = slide_along_hazards(context, cell, velocity);
    velocity = back_away_from_hazards(context, cell, velocity);
    if context.body.is_swimming() {
        velocity.z = context.game.movement.speed;
    }
    let jump = jump && is_safe_to_jump(context, cell, velocity);
    MoveRequest {
        jump,
        crouch: context.nav.grid[cell].needs_crouch(),
        ..MoveRequest::with_velocity(velocity)
    }
}

/// Turns `velocity` away from a deadly edge that the bot is near, or that its momentum is taking it
/// to. Knockback suspends ground friction, so the margin is more than the stopping distance.
pub(super) fn shy_from_deadly_edges(
    context: &MoveContext<'_>,
    cell: CellId,
    mut velocity: Vec3,
) -> Vec3 {
    const MARGIN: f32 = 3.0 * CELL_SIZE;
    const MOMENTUM_SECONDS: f32 = 0.35;

    let body = context.body;
    let momentum = flat(body.velocity);
    // The top of a ramp throws a runner into the air, where they can hardly brake.
    let flight_seconds = 2.0 * body.velocity.z.max(0.0) / body.gravity(&context.game.movement);
    let coasting_seconds = MOMENTUM_SECONDS + flight_seconds;
    let max_room_needed = MARGIN + momentum.length() * coasting_seconds;
    if !context
        .nav
        .may_have_deadly_edge_within(cell, max_room_needed)
    {
        return velocity.clamp_length_max(context.run_speed());
    }
    let is_deadly = |offset: Vec3| context.nav.is_deadly_push_from(cell, body.origin, offset);
    if is_deadly(momentum * coasting_seconds) {
        return -momentum.normalize_or_zero() * context.run_speed();
    }
    let mut braking = Vec3::ZERO;
    for edge in Direction::ALL {
        let speed_to_edge = body.velocity.dot(edge.heading()).max(0.0);
        let room_needed = MARGIN + speed_to_edge * coasting_seconds;
        let heads_for_edge = speed_to_edge > 0.0 || velocity.dot(edge.heading()) > 0.0;
        if heads_for_edge && is_deadly(edge.heading() * room_needed) {
            velocity -= edge.heading() * velocity.dot(edge.heading()).max(0.0);
            braking -= edge.heading() * speed_to_edge;
        }
    }
    (velocity + braking).clamp_length_max(context.run_speed())
}

/// Removes the parts of `velocity` that would soon take the bot over a hazard edge.
fn slide_along_hazards(context: &MoveContext<'_>, cell: CellId, mut velocity: Vec3) -> Vec3 {
    /// The travel that is checked is longer than it takes to stop, which in the air is far longer.
    const LOOK_AHEAD_SECONDS: f32 = 0.16;
    const AIR_LOOK_AHEAD_SECONDS: f32 = 3.0 * LOOK_AHEAD_SECONDS;
    /// A corner has two edges.
    const MAX_EDGES: usize = 2;

    let body = context.body;
    let seconds = if body.is_falling() {
        AIR_LOOK_AHEAD_SECONDS
    } else {
        LOOK_AHEAD_SECONDS + context.dt
    };
    for _ in 0..MAX_EDGES {
        let travel = velocity * seconds + flat(velocity).normalize_or_zero() * CELL_SIZE;
        let Some(edge) = context
            .nav
            .grid
            .hazard_on_line(cell, body.origin, body.origin + travel)
        else {
            break;
        };
        velocity = velocity.reject_from_normalized(edge.heading());
    }
    velocity
}

/// Makes `velocity` lead away from each hazard edge of the bot's own cell. Between two such edges, it
/// leads to the middle.
fn back_away_from_hazards(context: &MoveContext<'_>, cell: CellId, mut velocity: Vec3) -> Vec3 {
    const MIN_SPEED_FRACTION: f32 = 0.3;
    const CENTRING_GAIN_PER_SECOND: f32 = 8.0;

    let cell = &context.nav.grid[cell];
    let min_speed_away = MIN_SPEED_FRACTION * context.game.movement.speed;
    for edge in Direction::ALL {
        if !cell.has_hazard_edge(edge) {
            continue;
        }
        let max_speed_to_edge = if cell.has_hazard_edge(edge.opposite()) {
            (cell.origin - context.body.origin).dot(edge.heading()) * CENTRING_GAIN_PER_SECOND
        } else {
            -min_speed_away
        };
        let excess_speed = velocity.dot(edge.heading()) - max_speed_to_edge;
        velocity -= edge.heading() * excess_speed.max(0.0);
    }
    velocity
}

/// Returns whether a jump stays over this floor, both at the bot's velocity and at `wanted`.
fn is_safe_to_jump(context: &MoveContext<'_>, cell: CellId, wanted: Vec3) -> bool {
    const MIN_CLEARANCE_CELLS: u8 = 2;
    const DISTANCE_SAFETY_FACTOR: f32 = 1.3;

    let grid = &context.nav.grid;
    let body = context.body;
    let profile = &context.game.movement;
    let flight_seconds = 2.0 * profile.jump_speed / profile.gravity;
    let is_clear = |velocity: Vec3| {
        let landing = body.origin + flat(velocity) * DISTANCE_SAFETY_FACTOR * flight_seconds;
        grid.raycast(cell, body.origin, landing)
            .blocked_edge
            .is_none()
    };
    body.ground.is_some()
        && grid[cell].clearance >= MIN_CLEARANCE_CELLS
        && is_clear(body.velocity)
        && is_clear(wanted)
}

/// Moves a point of a path away from each drop beside it, as far as there is room.
pub(super) fn inset_from_brink(context: &MoveContext<'_>, point: &mut PathPoint) {
    let cell = &context.nav.grid[point.cell];
    for edge in Direction::ALL {
        if !cell.has_hazard_edge(edge) {
            continue;
        }
        let inset = if cell.neighbour(edge.opposite()).is_some() {
            BRINK_INSET
        } else {
            inset_on_ledge(context, cell, edge)
        };
        let overshoot = (point.position - cell.origin).dot(edge.heading()) + inset;
        point.position -= edge.heading() * overshoot.max(0.0);
    }
}

/// On a ledge that is narrower than a cell, the safest place is halfway to the wall.
fn inset_on_ledge(context: &MoveContext<'_>, cell: &Cell, drop: Direction) -> f32 {
    if cell.has_hazard_edge(drop.opposite()) {
        return 0.0;
    }
    let scene = context.machinery.scene(context.level);
    let tracer = HullTracer::new(scene, &context.game.movement, cell.needs_crouch());
    let to_wall = tracer.sweep_by(cell.origin, -drop.heading() * 2.0 * BRINK_INSET);
    to_wall.fraction * BRINK_INSET
}

/// Bends a walk along a drop away from it.
pub(super) fn keep_off_brink(
    context: &MoveContext<'_>,
    cell: CellId,
    request: MoveRequest,
) -> MoveRequest {
    const CORRECTION_GAIN_PER_SECOND: f32 = 12.0;
    /// A bot that heads more directly for the edge than this cosine says has a reason to.
    const MAX_COSINE: f32 = 0.6;

    let grid = &context.nav.grid;
    let Some(velocity) = request.velocity else {
        return request;
    };
    // The cell at an inner corner has no hazard edge, but the next one has.
    let cell = if grid[cell].is_beside_hazard() || grid[cell].clearance >= Cell::MAX_CLEARANCE {
        &grid[cell]
    } else {
        &grid[grid.walk_by(cell, flat(velocity).normalize_or_zero() * CELL_SIZE)]
    };
    if !cell.is_beside_hazard() {
        return request;
    }
    let edges = Direction::ALL
        .into_iter()
        .filter(|&edge| cell.has_hazard_edge(edge));
    let outwards = edges
        .map(Direction::heading)
        .sum::<Vec3>()
        .normalize_or_zero();
    let outward_speed = velocity.dot(outwards);
    if outward_speed > MAX_COSINE * velocity.length() {
        return request;
    }
    let overshoot = (context.body.origin - cell.origin).dot(outwards) + BRINK_INSET;
    let excess_speed = outward_speed + overshoot * CORRECTION_GAIN_PER_SECOND;
    let bent = velocity - outwards * excess_speed.max(0.0);
    MoveRequest {
        velocity: Some(bent.clamp_length_max(context.run_speed())),
        ..request
    }
}

/// Returns the highest speed at which to head for a nearby `target` that has a drop beside it.
pub(super) fn safe_speed_near_ledge(context: &MoveContext<'_>, target: Vec3) -> f32 {
    const LEVEL_ARRIVAL_SPEED: f32 = 160.0;
    const STEP_DOWN_ARRIVAL_SPEED: f32 = 60.0;
    const MIN_SPEED: f32 = 30.0;
    const SPEED_PER_UNIT_OF_DISTANCE: f32 = 3.0;
    const MIN_STEP_HEIGHT: f32 = 2.0;

    let profile = &context.game.movement;
    let to_target = target - context.body.origin;
    let distance = flat(to_target).length();
    let descent = (-to_target.z).min(profile.step_height);
    let distance_allowance = SPEED_PER_UNIT_OF_DISTANCE * distance;
    let max_speed = if descent > MIN_STEP_HEIGHT {
        // Going down a step is a short flight without braking, which must not overshoot the target.
        let fall_seconds = (2.0 * descent / profile.gravity).sqrt();
        (distance / fall_seconds).clamp(MIN_SPEED, STEP_DOWN_ARRIVAL_SPEED + distance_allowance)
    } else {
        LEVEL_ARRIVAL_SPEED + distance_allowance
    };
    max_speed.min(context.run_speed())
}

/// Returns the highest speed at which a body that leaves the ground now lands short of a lower place.
pub(super) fn safe_speed_downhill(context: &MoveContext<'_>, distance: f32, descent: f32) -> f32 {
    const DISTANCE_SHARE: f32 = 0.8;

    let fall_seconds = (2.0 * descent / context.body.gravity(&context.game.movement)).sqrt();
    (DISTANCE_SHARE * distance / fall_seconds).min(context.run_speed())
}
