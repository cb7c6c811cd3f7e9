//! Ways that may lead from a cell to somewhere else, and the courses to try for each.

use fragmind_world::{Vec3, flat};

use super::approach::{drop_pace, run_up};
use super::launches::Flight;
use super::proof::Plan;
use super::terrain::Terrain;
use crate::LinkKind;
use crate::course::{Action, Stage};
use crate::grid::{CellId, Footing, Grid};

/// A way that geometry suggests, not yet proven.
#[derive(Clone, Debug)]
pub(super) struct Hop {
    pub from: CellId,
    /// Where a player could stand or float at its end.
    pub to: Vec3,
    /// An estimate.
    pub seconds: f32,
    pub way: Way,
}

#[derive(Clone, Debug)]
pub(super) enum Way {
    /// Off a brink, with or without a jump.
    Leap,
    /// Up or over a wall.
    Vault,
    Swim {
        via: Vec3,
    },
    /// Out of the water.
    Climb,
    /// Steered, after the launch of this flight.
    Flight(usize),
    /// Seen to work. A ladder, or a launcher's own arc, is `essential`: it is kept even if it saves no time.
    Known {
        plan: Box<Plan>,
        essential: bool,
    },
}

impl Hop {
    /// Flies `plan` to see where it ends.
    pub fn known(terrain: &Terrain<'_>, grid: &Grid, plan: Plan, essential: bool) -> Option<Self> {
        let flown = plan.fly(terrain, grid, |_| {})?;
        let (from, to) = (plan.start, terrain.resting_place(&flown.body)?);
        Some(Self { from, to, seconds: flown.seconds, way: Way::Known { plan: Box::new(plan), essential } })
    }

    pub fn is_essential(&self) -> bool {
        matches!(self.way, Way::Known { essential: true, .. })
    }

    /// The courses to try, best first, for a hop whose end is in the cell `to`.
    pub fn plans(&self, terrain: &Terrain<'_>, grid: &Grid, flights: &[Flight], to: CellId) -> Vec<Plan> {
        let (origin, aim) = (grid[self.from].origin, grid[grid.inland(to)].origin);
        let crouch = grid[to].footing.contains(Footing::CROUCH);
        let land = Stage { crouch, ..Action::Land.at(aim) };
        let plan = |kind: LinkKind, start: CellId, stages: &[Stage]| Plan::new(kind, start, stages.to_vec());
        let jump = |from: CellId, pace: f32, land: Stage| {
            let (start, take_off) = run_up(terrain, grid, from, aim);
            plan(LinkKind::Jump, start, &[Stage { pace, ..take_off }, land])
        };
        let standing_jump = |land: Stage| {
            let heading = flat(aim - origin).normalize_or(Vec3::X);
            plan(LinkKind::Jump, self.from, &[Action::Jump { heading }.at(origin), land])
        };
        let profile = terrain.profile;
        let tucked = (profile.crouch_lift > 0.0 && !crouch).then_some(Stage { crouch: true, ..land });
        match &self.way {
            Way::Leap => {
                let flight = profile.flight_time(profile.jump_speed, aim.z - origin.z);
                let needed = flight.map_or(1.0, |seconds| flat(aim - origin).length() / seconds / profile.speed);
                let pace = drop_pace(profile, origin, aim);
                let start = run_up(terrain, grid, self.from, aim).0;
                let drop = pace.map(|pace| plan(LinkKind::Drop, start, &[Stage { pace, ..land }]));
                let leap = |land: Stage| jump(self.from, (needed * 1.15).clamp(0.3, 1.0), land);
                drop.into_iter().chain([leap(land)]).chain(tucked.map(leap)).collect()
            }
            Way::Vault => {
                let back = flat(origin - aim).normalize_or_zero() * 40.0;
                let early = grid.walk(self.from, origin, origin + back).last;
                let running = [land].into_iter().chain(tucked).map(|land| jump(early, 0.7, land));
                // A low jump is over before it has come far.
                let running = running.chain(tucked.map(|land| jump(self.from, 0.7, land)));
                running.chain([land, Stage { crouch: true, ..land }].map(standing_jump)).collect()
            }
            Way::Swim { via } => {
                let swim = |point: Vec3| Stage { crouch, ..Action::Swim.at(point) };
                vec![plan(LinkKind::Swim, self.from, &[swim(*via), swim(grid[to].origin)])]
            }
            Way::Climb => {
                let climb = |rising: bool| Stage { crouch, rising, ..Action::Climb.at(self.to) };
                [true, false].map(|rising| plan(LinkKind::WaterJump, self.from, &[climb(rising)])).into()
            }
            Way::Flight(flight) => {
                let flight = &flights[*flight];
                flight.steering_delays(profile).map(|delay| flight.plan.then(land.steering_after(delay))).collect()
            }
            // Steering at the landing makes up for a different start, so that is tried before the course as found.
            Way::Known { plan, .. } => {
                let mut steered = (**plan).clone();
                if let Some(last) = steered.stages.last_mut() {
                    *last = Stage {
                        aim,
                        steer_after: if last.steer_after.is_finite() { last.steer_after } else { 0.0 },
                        ..*last
                    };
                }
                vec![steered, (**plan).clone()]
            }
        }
    }
}
