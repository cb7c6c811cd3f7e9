//! Plans that work several switches in turn, and the walks between them.

use fragmind_movement::Body;
use fragmind_world::{MoverId, Switch, Vec3};

use super::level_query::LevelQuery;
use super::plan::Plan;
use super::switches::{SwitchAttempt, SwitchPlanner};
use crate::graph::{LinkKind, Nav};
use crate::grid::CellFlags;
use crate::routing::{Goal, PathSegment, RouteStatus, ordinary_links_only};
use crate::traversal::{Action, TraversalStep};

/// A key that has yet to appear is waited for this long, and any other switch this long.
const MAX_KEY_WAIT_SECONDS: f32 = 20.0;
const MAX_SWITCH_WAIT_SECONDS: f32 = 1.0;

impl SwitchAttempt {
    pub fn to_plan(&self, kind: LinkKind) -> Plan {
        let takes_key = self.steps.iter().any(|step| step.key_pickup().is_some());
        let max_wait_seconds = if takes_key {
            MAX_KEY_WAIT_SECONDS
        } else {
            MAX_SWITCH_WAIT_SECONDS
        };
        Plan::new(kind, self.start, self.steps.clone()).with_max_wait(max_wait_seconds)
    }
}

/// Returns the attempts to work all of `sequence`, which sets `mover` off. They differ in the last switch.
pub(super) fn attempts(
    nav: &Nav,
    query: &LevelQuery<'_>,
    sequence: &[Switch],
    mover: MoverId,
    preferred_place: Vec3,
) -> Vec<SwitchAttempt> {
    let planner = SwitchPlanner {
        query,
        grid: &nav.grid,
        preferred_place,
    };
    let run = |attempt: &SwitchAttempt| {
        Some(
            attempt
                .to_plan(LinkKind::Button)
                .run(query, &nav.grid)?
                .body,
        )
    };
    let mut attempts: Vec<SwitchAttempt> = Vec::new();
    for (index, &switch) in sequence.iter().enumerate() {
        let is_last = index + 1 == sequence.len();
        let at_switch = planner.attempts(switch, is_last.then_some(mover));
        if index == 0 {
            attempts = at_switch;
            continue;
        }
        // Only one of them is carried on, so it had better start where a player can be.
        attempts.sort_by_key(|attempt| !nav.area_of_cell(attempt.start).is_reachable);
        let Some((mut so_far, body)) = attempts
            .into_iter()
            .find_map(|attempt| run(&attempt).map(|body| (attempt, body)))
        else {
            return Vec::new();
        };
        if let Switch::Mover(button) = switch
            && sequence[..index].contains(&switch)
        {
            so_far
                .steps
                .extend(wait_for_button_reset(query, button, &body));
        }
        let continued = |next: SwitchAttempt| {
            let walk = steps_from(nav, &body, nav.grid[next.start].origin)?;
            Some(SwitchAttempt {
                start: so_far.start,
                steps: [&so_far.steps[..], &walk, &next.steps].concat(),
            })
        };
        attempts = at_switch.into_iter().filter_map(continued).collect();
    }
    attempts
}

/// Returns the step that waits, a little way off, until a button can be pressed again.
fn wait_for_button_reset(
    query: &LevelQuery<'_>,
    button: MoverId,
    body: &Body,
) -> Option<TraversalStep> {
    const DISTANCE: f32 = 16.0;

    let away = (body.origin - query.resting_bounds(button).centre())
        .with_z(0.0)
        .try_normalize()?;
    Some(Action::WaitForReturn(button).with_target(body.origin + away * DISTANCE))
}

/// Returns the steps by which a body gets its feet on the floor, and then goes to `to`.
pub(super) fn steps_from(nav: &Nav, body: &Body, to: Vec3) -> Option<Vec<TraversalStep>> {
    let floor = nav.floor_near(body.origin)?;
    let mut steps = vec![Action::Land.with_target(floor).with_crouch(body.crouched)];
    steps.extend(route_as_steps(nav, floor, to)?);
    Some(steps)
}

/// Writes a whole route out as traversal steps. Returns `None` if no route gets all the way.
pub(super) fn route_as_steps(nav: &Nav, mut from: Vec3, to: Vec3) -> Option<Vec<TraversalStep>> {
    const MAX_SEGMENTS: usize = 8;

    let mut segment = PathSegment::default();
    let mut steps = Vec::new();
    for _ in 0..MAX_SEGMENTS {
        let status = segment.plan(
            nav,
            nav.cell_near(from)?,
            from,
            Goal::Place(to),
            ordinary_links_only,
        );
        if status != RouteStatus::Complete {
            return None;
        }
        for (index, point) in segment.points.iter().enumerate() {
            let next_point = segment.points.get(index + 1);
            let can_skip =
                next_point.is_some_and(|next| nav.grid.is_open_line(from, from.z, next.position));
            if !can_skip {
                let action = if nav.grid[point.cell].flags.contains(CellFlags::TIGHT) {
                    Action::LineUp
                } else {
                    Action::Walk
                };
                steps.push(
                    action
                        .with_target(point.position)
                        .with_crouch(nav.grid[point.cell].needs_crouch()),
                );
                from = point.position;
            }
        }
        let Some(link_id) = segment.traversal_link else {
            return Some(steps);
        };
        let link = nav.link(link_id);
        steps.extend(&link.traversal()?.steps);
        from = link.end;
    }
    None
}
