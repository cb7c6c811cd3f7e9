//! The flight that follows a jump pad or a teleporter, and where steering could take it.

use fragmind_game::MovementProfile;
use fragmind_movement::Body;
use fragmind_world::{Aabb, Vec3, flat};

use super::level_query::LevelQuery;
use super::plan::Plan;
use super::reach_in_air;
use crate::graph::LinkKind;
use crate::grid::{CELL_SIZE, Grid};
use crate::ids::CellId;
use crate::traversal::Action;

/// A plan that ends in a launch, and the state that it leaves the body in.
pub(super) struct Flight {
    pub plan: Plan,
    /// The body just after the launch.
    pub body: Body,
    /// The time from the start of the plan to the launch.
    pub seconds: f32,
    /// Whether this flight tries all the ways to steer, on behalf of the others that start near it
    /// and take the same launcher.
    pub is_primary: bool,
}

impl Flight {
    /// Runs a plan, and returns its flight if it ends in a launch.
    pub fn simulate(query: &LevelQuery<'_>, grid: &Grid, mut plan: Plan) -> Option<Self> {
        let simulation = plan.run(query, grid)?;
        let launcher = &query.level.triggers[usize::from(simulation.body.launcher?)];
        // In a chain of launchers, the first decides the kind.
        if !matches!(plan.kind, LinkKind::JumpPad | LinkKind::Teleporter) {
            plan.kind = if launcher.teleports() {
                LinkKind::Teleporter
            } else {
                LinkKind::JumpPad
            };
        }
        // A wind works slowly, so the flight is judged by about the speed that it will have given.
        let mut body = simulation.body;
        body.velocity += body
            .wind
            .with_z((body.wind.z - query.profile.gravity).max(0.0));
        Some(Self {
            plan,
            body,
            seconds: simulation.seconds,
            is_primary: false,
        })
    }

    /// Returns this flight as it goes from further inside its launcher, if that may take it into
    /// `bounds`. It has been found by the nearest way in, which is at the rim.
    pub fn entered_further_in(
        &self,
        query: &LevelQuery<'_>,
        grid: &Grid,
        may_start_in: impl Fn(CellId) -> bool + Copy,
        bounds: Aabb,
    ) -> Vec<Self> {
        let Some(launcher) = self.body.launcher else {
            return Vec::new();
        };
        let trigger = &query.level.triggers[usize::from(launcher)];
        let entries = query.touching_origins(trigger.volume.bounds);
        let in_range = bounds.grown(entries.size() / 2.0);
        if !self.may_reach(query.profile, in_range, false) {
            return Vec::new();
        }
        let enter_at = |point: Vec3| {
            let target = Aabb::POINT.at(point).grown(Vec3::splat(CELL_SIZE / 2.0));
            let plans = reach_in_air::plans(
                query,
                grid,
                may_start_in,
                &[],
                target,
                Action::EnterLauncher,
            );
            let flight = plans
                .into_iter()
                .filter_map(|plan| Self::simulate(query, grid, plan))
                .find(|flight| flight.body.launcher == Some(launcher))?;
            Some(Self {
                is_primary: true,
                ..flight
            })
        };
        let top = entries.centre().with_z(entries.max.z);
        let back = top - flat(self.body.velocity).normalize_or_zero() * entries.size() / 4.0;
        let points = [entries.centre(), top, back];
        points.into_iter().filter_map(enter_at).collect()
    }

    /// Returns the delays before steering that are worth trying. A high flight may have to wait
    /// until near its top, to clear an overhang.
    pub fn steering_delays(&self, profile: &MovementProfile) -> impl Iterator<Item = f32> + use<> {
        const MIN_HIGH_FLIGHT_RISE_SECONDS: f32 = 0.4;
        const MIDWAY_FRACTION: f32 = 0.5;
        const NEAR_TOP_FRACTION: f32 = 0.85;

        let rise_seconds = self.body.velocity.z / profile.gravity;
        let delays = [
            0.0,
            MIDWAY_FRACTION * rise_seconds,
            NEAR_TOP_FRACTION * rise_seconds,
        ];
        let count = if rise_seconds > MIN_HIGH_FLIGHT_RISE_SECONDS {
            delays.len()
        } else {
            1
        };
        delays.into_iter().take(count)
    }

    /// Returns where an unsteered flight comes down through a height. If it stays below that, the
    /// point is over its apex.
    pub fn position_at_height(&self, profile: &MovementProfile, z: f32) -> Vec3 {
        let rise_seconds = self.body.velocity.z / profile.gravity;
        let seconds = profile
            .flight_time(self.body.velocity.z, z - self.body.origin.z)
            .unwrap_or(rise_seconds);
        (self.body.origin + self.body.velocity * seconds).with_z(z)
    }

    /// Returns whether steering could take the flight into `bounds`, if nothing is in the way.
    pub fn may_reach(&self, profile: &MovementProfile, bounds: Aabb, rising: bool) -> bool {
        let Body {
            origin, velocity, ..
        } = self.body;
        let may_reach_after = |seconds: f32| {
            let unsteered = origin + velocity * seconds;
            let steering_range = 0.5 * profile.air_control() * seconds * seconds + CELL_SIZE;
            seconds > 0.0 && flat(bounds.nearest(unsteered) - unsteered).length() < steering_range
        };
        let may_reach_at_height = |z: f32| {
            let Some(seconds_falling) = profile.flight_time(velocity.z, z - origin.z) else {
                return false;
            };
            let seconds = if rising {
                2.0 * velocity.z / profile.gravity - seconds_falling
            } else {
                seconds_falling
            };
            may_reach_after(seconds)
        };
        // A flat arc goes into the box through its side.
        let seconds_to_pass =
            (bounds.centre() - origin).dot(flat(velocity)) / flat(velocity).length_squared();
        let passing_height =
            origin.z + (velocity.z - 0.5 * profile.gravity * seconds_to_pass) * seconds_to_pass;
        let passes_level = (bounds.min.z..bounds.max.z).contains(&passing_height);
        let heights = [bounds.min.z, bounds.centre().z, bounds.max.z];
        heights.into_iter().any(may_reach_at_height)
            || (!rising && passes_level && may_reach_after(seconds_to_pass))
    }
}
