//! Spreading cells over all the floor that can be walked to from a seed.

use fragmind_world::{Vec3, flat};

use super::level_query::{Boundary, LevelQuery, WAIST_DEEP};
use super::pace::Pace;
use super::tight_gaps::{self, GapStep};
use crate::grid::{CELL_SIZE, Cell, CellFlags, Column, Direction, Grid, SAME_FLOOR_HEIGHT};
use crate::ids::{CellId, NO_AREA};
use crate::paged_vec::PagedVec;

/// This stops a level without bounds from taking all memory. The largest real levels have a tenth
/// as many.
pub(super) const MAX_CELLS: usize = 4_000_000;
/// Fewer cells than this are not worth handing to another thread.
const MIN_CELLS_PER_BATCH: usize = 48;
/// Recording what was found around one cell counts as this much work.
const WORK_PER_CELL: usize = 4;

pub(super) struct FloodFill<'a> {
    pub grid: &'a mut Grid,
    pub query: &'a LevelQuery<'a>,
    pub pace: &'a Pace,
    /// It is given the number of cells so far.
    report: &'a (dyn Fn(usize) + Sync),
    notes: PagedVec<CellNotes, 1024>,
    /// These are in the order in which they were found.
    pub new_cells: Vec<CellId>,
    /// These cells were in an area already, and their neighbours, flags or edges have changed.
    changed_cells: Vec<CellId>,
}

/// What is known of a cell only while flooding.
#[derive(Clone, Copy, Default)]
struct CellNotes {
    /// For each direction, what ends the floor there.
    boundaries: [Option<Boundary>; 4],
    /// The number of harmful cells that the flood crossed in a row to get here.
    harm_depth: u8,
}

/// What lies next to a cell in one direction.
#[derive(Clone, Copy)]
enum Probe {
    NothingNew,
    Neighbour {
        cell: Cell,
        /// Whether the walk back is known to work too.
        is_two_way: bool,
    },
    Boundary(Boundary),
}

impl<'a> FloodFill<'a> {
    pub fn new(
        grid: &'a mut Grid,
        query: &'a LevelQuery<'a>,
        pace: &'a Pace,
        report: &'a (dyn Fn(usize) + Sync),
    ) -> Self {
        let mut notes = PagedVec::default();
        notes.grow(grid.id_limit(), CellNotes::default());
        Self {
            grid,
            query,
            pace,
            report,
            notes,
            new_cells: Vec::new(),
            changed_cells: Vec::new(),
        }
    }

    pub fn is_full(&self) -> bool {
        self.grid.cell_count() >= MAX_CELLS
    }

    /// Returns what ends the floor on one side of a cell, if anything does.
    pub fn boundary(&self, cell: CellId, direction: Direction) -> Option<Boundary> {
        self.notes[cell as usize].boundaries[direction.index()]
    }

    /// Floods from a place where a player can stand or float, unless it is known already.
    pub async fn spread_from_seed(&mut self, seed: Vec3) {
        if self.grid.locate(seed, 0.0).is_none()
            && let Some(cell) = seed_cell(self.query, seed)
            && let Some(id) = self.add_cell(cell, 0)
        {
            self.spread_from_cells(vec![id]).await;
        }
        self.pace.spend_and_yield(1).await;
    }

    pub async fn spread_from_cells(&mut self, mut wave: Vec<CellId>) {
        let mut edge_cells = Vec::new();
        while !self.is_full() && wave.len() + edge_cells.len() > 0 {
            let first_new = self.new_cells.len();
            if wave.is_empty() {
                // Tight gaps wait until plain steps run out, so that they only lead somewhere new.
                edge_cells = self.pass_tight_gaps(&edge_cells).await;
            } else {
                self.step_from(&wave).await;
                wave.retain(|&id| self.grid[id].edge_count() > 0);
                edge_cells.append(&mut wave);
                (self.report)(self.grid.cell_count());
            }
            wave = self.new_cells[first_new..].to_vec();
        }
    }

    /// Probes around a wave of cells in parallel, and then records the results in order.
    async fn step_from(&mut self, wave: &[CellId]) {
        let probe_around =
            |index: usize| Direction::ALL.map(|direction| self.probe_step(wave[index], direction));
        let results = self
            .pace
            .map(
                self.query.level,
                wave.len(),
                MIN_CELLS_PER_BATCH,
                probe_around,
            )
            .await;
        for (index, probes) in results.into_iter().enumerate() {
            let id = wave[index];
            for direction in Direction::ALL {
                match probes[direction.index()] {
                    Probe::NothingNew => {}
                    Probe::Boundary(boundary) => self.set_boundary(id, direction, Some(boundary)),
                    Probe::Neighbour { cell, is_two_way } => {
                        self.add_neighbour(id, direction, cell, is_two_way);
                    }
                }
            }
            self.pace.spend_and_yield(WORK_PER_CELL).await;
        }
    }

    fn probe_step(&self, id: CellId, direction: Direction) -> Probe {
        const LEVEL_TOLERANCE: f32 = 0.01;

        let query = self.query;
        let cell = &self.grid[id];
        if cell.neighbour(direction).is_some() {
            return Probe::NothingNew;
        }
        let next = match query.walk_to(cell, next_column(cell, direction)) {
            Ok(next) => next,
            Err(boundary) => return Probe::Boundary(boundary),
        };
        let harm_depth = f32::from(self.notes[id as usize].harm_depth);
        if next.is_harmful() && harm_depth >= max_harm_depth(query, &next) {
            return Probe::NothingNew;
        }
        let is_alike =
            (next.origin.z - cell.origin.z).abs() < LEVEL_TOLERANCE && next.flags == cell.flags;
        // Curved surfaces are solid from one side only, so even a level walk back takes a sweep.
        let tracer = query.tracer(cell.door(), cell.needs_crouch());
        let is_two_way = is_alike && tracer.sweep(next.origin, cell.origin).hit.is_none();
        Probe::Neighbour {
            cell: next,
            is_two_way,
        }
    }

    /// Adds the cells of the gaps that start at any of `cells`. Returns the cells at which one did,
    /// since there may be another.
    async fn pass_tight_gaps(&mut self, cells: &[CellId]) -> Vec<CellId> {
        let gap_start = |index: usize| tight_gaps::find(self, cells[index]).map(|_| cells[index]);
        let starts = self
            .pace
            .flat_map(
                self.query.level,
                cells.len(),
                MIN_CELLS_PER_BATCH,
                gap_start,
            )
            .await;
        let mut used_starts = Vec::new();
        for start in starts {
            // Several cells find the same gap, and the first of them has added it.
            if let Some(steps) = tight_gaps::find(self, start)
                && self.add_gap(start, &steps).is_some()
            {
                used_starts.push(start);
            }
            self.pace.spend_and_yield(1).await;
        }
        used_starts
    }

    fn add_gap(&mut self, start: CellId, steps: &[GapStep]) -> Option<()> {
        let mut id = start;
        for step in steps {
            let next = self.add_neighbour(id, step.direction, step.cell, step.is_two_way)?;
            for end in [id, next] {
                self.grid[end].flags |= CellFlags::TIGHT;
                self.note_change(end);
            }
            id = next;
        }
        Some(())
    }

    fn add_cell(&mut self, cell: Cell, harm_depth_before: u8) -> Option<CellId> {
        if self.is_full() {
            return None;
        }
        let id = self.grid.add(cell)?;
        self.notes.grow(self.grid.id_limit(), CellNotes::default());
        if cell.is_harmful() {
            self.notes[id as usize].harm_depth = harm_depth_before.saturating_add(1);
        }
        self.new_cells.push(id);
        Some(id)
    }

    /// Connects a cell to `neighbour`, which is added unless the grid has a cell there.
    fn add_neighbour(
        &mut self,
        id: CellId,
        direction: Direction,
        neighbour: Cell,
        is_two_way: bool,
    ) -> Option<CellId> {
        let column = Column::nearest(neighbour.origin);
        let existing = self
            .grid
            .cell_at_height(column, neighbour.origin.z, SAME_FLOOR_HEIGHT);
        let neighbour_id =
            existing.or_else(|| self.add_cell(neighbour, self.notes[id as usize].harm_depth))?;
        self.connect(id, direction, neighbour_id);
        if is_two_way {
            self.connect(neighbour_id, direction.opposite(), id);
        }
        Some(neighbour_id)
    }

    fn connect(&mut self, from: CellId, direction: Direction, to: CellId) {
        if self.grid[from].neighbour(direction).is_none() {
            self.grid.connect(from, direction, to);
            self.set_boundary(from, direction, None);
            self.note_change(from);
        }
    }

    fn set_boundary(&mut self, id: CellId, direction: Direction, boundary: Option<Boundary>) {
        // Most cells have none, and their pages are best left shared.
        if self.boundary(id, direction) != boundary {
            self.notes[id as usize].boundaries[direction.index()] = boundary;
        }
    }

    fn note_change(&mut self, id: CellId) {
        if self.grid[id].area != NO_AREA {
            self.changed_cells.push(id);
        }
    }

    /// Records on each cell the edges that a bot should keep away from.
    pub async fn mark_hazard_edges(&mut self, cells: &[CellId]) {
        for &id in cells {
            let hazard_edges = Direction::ALL
                .into_iter()
                .filter(|&direction| self.is_hazard_edge(id, direction))
                .map(|direction| 1 << direction.index())
                .sum();
            if self.grid[id].hazard_edges != hazard_edges {
                self.grid[id].hazard_edges = hazard_edges;
                self.grid.refresh_offsets(id);
                self.note_change(id);
            }
            self.pace.spend_and_yield(1).await;
        }
    }

    fn is_hazard_edge(&self, id: CellId, direction: Direction) -> bool {
        let cell = &self.grid[id];
        match (cell.neighbour(direction), self.boundary(id, direction)) {
            (Some(next), _) => self.grid[next].is_harmful() && !cell.is_harmful(),
            (None, Some(boundary)) => !cell.is_water() && boundary != Boundary::Wall,
            // This flood has not probed there.
            (None, None) => cell.has_hazard_edge(direction),
        }
    }

    /// Returns the new cells, and the old ones that have changed.
    pub async fn finish(mut self) -> (Vec<CellId>, Vec<CellId>) {
        // Later rounds may have given a neighbour to a cell that was at a ledge.
        let new_cells = std::mem::take(&mut self.new_cells);
        self.mark_hazard_edges(&new_cells).await;
        self.mark_hazard_edges(&self.changed_cells.clone()).await;
        (new_cells, self.changed_cells)
    }
}

/// Returns how many cells the flood may go into the harm at `cell`.
fn max_harm_depth(query: &LevelQuery<'_>, cell: &Cell) -> f32 {
    /// This is enough to wade across a channel, or out of one after a fall.
    const MIN_DEPTH_CELLS: f32 = 16.0;

    let distance =
        query.tolerable_seconds_in(cell) * query.profile.speed * query.profile.swim_speed;
    (distance / CELL_SIZE).max(MIN_DEPTH_CELLS)
}

fn next_column(cell: &Cell, direction: Direction) -> Vec3 {
    Column::nearest(cell.origin).at_height(cell.origin.z) + direction.heading() * CELL_SIZE
}

/// Returns the cell in one of the columns around a seed. On a perch that none of them is on, the
/// cell is at the seed itself.
fn seed_cell(query: &LevelQuery<'_>, seed: Vec3) -> Option<Cell> {
    let ground = query.crouched_tracer(None).sweep(seed, seed - Vec3::Z);
    let is_supported =
        !ground.starts_solid && (ground.hit.is_some() || query.depth_at(seed) == WAIST_DEEP);
    if !is_supported || query.hazard_trigger_on(seed, seed).is_some() {
        return None;
    }
    let at_seed = query.make_cell(seed, ground.hit, None);
    let distance = |centre: Vec3| flat(centre - seed).length();
    let mut centres = Column::around(seed).map(|column| column.at_height(seed.z));
    centres.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
    let in_column = centres
        .into_iter()
        .find_map(|centre| query.walk_to(&at_seed, centre).ok());
    Some(in_column.unwrap_or(at_seed))
}
