//! Links that the geometry suggests but that have not been validated, one file to a source.

mod crushers;
mod edge_probes;
mod ladders;
mod launchers;
mod mover_rides;
mod narrow_openings;
mod plans;
mod waypoint_hints;

use fragmind_world::Vec3;

use super::flight::Flight;
use super::flood_fill::FloodFill;
use super::level_query::LevelQuery;
use super::plan::Plan;
use crate::grid::Grid;
use crate::ids::CellId;

const MIN_CELLS_PER_BATCH: usize = 64;

#[derive(Clone, Debug)]
pub(super) struct LinkCandidate {
    pub start: CellId,
    /// Where a player could stand or float at its end.
    pub end: Vec3,
    pub estimated_seconds: f32,
    pub kind: CandidateKind,
    /// Whether the link is kept even if it saves no time, as a ladder or a launcher's own arc is.
    pub is_essential: bool,
}

#[derive(Clone, Debug)]
pub(super) enum CandidateKind {
    /// A drop or a jump off a ledge.
    OffLedge,
    /// A jump up or over a wall.
    OverWall,
    Swim {
        via: Vec3,
    },
    OutOfWater,
    /// Steering after the launch of the flight with this index.
    SteeredFlight(usize),
    /// A plan that has been seen to work once.
    Simulated(Box<Plan>),
}

impl LinkCandidate {
    pub fn new(start: CellId, end: Vec3, estimated_seconds: f32, kind: CandidateKind) -> Self {
        Self {
            start,
            end,
            estimated_seconds,
            kind,
            is_essential: false,
        }
    }

    /// Runs `plan`, and makes a candidate of it if it works.
    fn simulate(query: &LevelQuery<'_>, grid: &Grid, plan: Plan) -> Option<Self> {
        let simulation = plan.run_to_rest(query, grid, |_| {})?;
        let end = query.resting_place(&simulation.body)?;
        Some(Self::new(
            plan.start,
            end,
            simulation.seconds,
            CandidateKind::Simulated(Box::new(plan)),
        ))
    }
}

/// Returns the jumps, drops and swims that start in `cells`.
pub(super) async fn find_past_edges(flood: &FloodFill<'_>, cells: &[CellId]) -> Vec<LinkCandidate> {
    let probe = |index: usize| edge_probes::find(flood, cells[index]);
    let level = flood.query.level;
    flood
        .pace
        .flat_map(level, cells.len(), MIN_CELLS_PER_BATCH, probe)
        .await
}

/// Returns the candidates that start in `new_cells`, which are sorted. Also appends to `flights`
/// every flight that starts in those cells.
pub(super) async fn find_all(
    flood: &FloodFill<'_>,
    new_cells: &[CellId],
    flights: &mut Vec<Flight>,
) -> Vec<LinkCandidate> {
    let query = flood.query;
    let grid = &*flood.grid;
    let mut candidates = find_past_edges(flood, new_cells).await;
    if !query.level.triggers.is_empty() {
        candidates.extend(launchers::find(query, flood, new_cells, flights));
        flood.pace.spend_and_yield(0).await;
    }
    if !query.level.movers.is_empty() {
        candidates.extend(mover_rides::find(query, grid, new_cells));
        flood.pace.spend_and_yield(0).await;
        candidates.extend(crushers::find(query, grid, new_cells));
    }
    candidates.extend(ladders::find(query, grid, new_cells));
    candidates.extend(waypoint_hints::find(query, grid, new_cells));
    candidates
}
