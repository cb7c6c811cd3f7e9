//! Spreading cells over all the floor that can be walked to from a seed.

use std::ops::Range;

use fragmind_world::{Vec3, flat};

use super::level_query::{Boundary, LevelQuery, WAIST_DEEP};
use crate::grid::{CELL_SIZE, Cell, Column, Direction, Grid, SAME_FLOOR_HEIGHT};
use crate::ids::CellId;
use crate::parallel::map_in_order;

/// This stops a level without bounds from taking all memory. The largest real levels have a tenth
/// as many.
pub(super) const MAX_CELLS: usize = 4_000_000;
/// Fewer cells than this are not worth handing to another thread.
const MIN_CELLS_PER_BATCH: usize = 48;
/// At most this many cells look for tight gaps at once, since their results take memory.
const MAX_CELLS_PER_WAVE: CellId = 1 << 18;

pub(super) struct FloodFill {
    pub grid: Grid,
    /// For each cell and direction, what ends the floor there.
    boundaries: Vec<[Option<Boundary>; 4]>,
    /// For each cell, how many harmful cells the flood crossed in a row to get there.
    harm_depths: Vec<u8>,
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

impl FloodFill {
    pub fn new(query: &LevelQuery<'_>) -> Self {
        Self {
            grid: Grid::new(query.level.collision.bounds()),
            boundaries: Vec::new(),
            harm_depths: Vec::new(),
        }
    }

    pub fn is_full(&self) -> bool {
        self.grid.cells.len() >= MAX_CELLS
    }

    /// Returns what ends the floor on one side of a cell, if anything does.
    pub fn boundary(&self, cell: CellId, direction: Direction) -> Option<Boundary> {
        self.boundaries[cell as usize][direction.index()]
    }

    /// Floods from a place where a player can stand or float, unless it is known already. `report`
    /// is given the number of cells so far.
    pub fn spread_from(&mut self, query: &LevelQuery<'_>, seed: Vec3, report: impl Fn(f32)) {
        if self.grid.locate(seed, 0.0).is_some() {
            return;
        }
        let mut next_to_walk = self.grid.cell_count();
        let mut next_to_squeeze = next_to_walk;
        if let Some(cell) = seed_cell(query, seed) {
            self.add_cell(cell, 0);
        }
        while next_to_squeeze < self.grid.cell_count() && !self.is_full() {
            let cell_count = self.grid.cell_count();
            if next_to_walk < cell_count {
                self.expand(query, next_to_walk..cell_count, Self::probe_step);
                next_to_walk = cell_count;
                report(cell_count as f32);
            } else {
                // Tight gaps wait until plain steps run out, so that they only lead somewhere new.
                let wave_end = cell_count.min(next_to_squeeze + MAX_CELLS_PER_WAVE);
                self.expand(query, next_to_squeeze..wave_end, Self::probe_tight_gap);
                next_to_squeeze = wave_end;
            }
        }
    }

    /// Probes around a wave of cells in parallel, and then records the results in order.
    fn expand(
        &mut self,
        query: &LevelQuery<'_>,
        wave: Range<CellId>,
        probe: impl Fn(&Self, &LevelQuery<'_>, CellId, Direction) -> Probe + Sync,
    ) {
        let probe_around =
            |id: CellId| Direction::ALL.map(|direction| probe(self, query, id, direction));
        let results = map_in_order(query.level, wave.clone(), MIN_CELLS_PER_BATCH, probe_around);
        for (id, probes) in wave.zip(results) {
            for direction in Direction::ALL {
                match probes[direction.index()] {
                    Probe::NothingNew => {}
                    Probe::Boundary(boundary) => {
                        self.boundaries[id as usize][direction.index()] = Some(boundary)
                    }
                    Probe::Neighbour { cell, is_two_way } => {
                        self.add_neighbour(id, direction, cell, is_two_way)
                    }
                }
            }
        }
    }

    fn probe_step(&self, query: &LevelQuery<'_>, id: CellId, direction: Direction) -> Probe {
        const LEVEL_TOLERANCE: f32 = 0.01;

        let cell = &self.grid[id];
        if cell.neighbour(direction).is_some() {
            return Probe::NothingNew;
        }
        let next = match query.walk_to(cell, next_column(cell, direction)) {
            Ok(next) => next,
            Err(boundary) => return Probe::Boundary(boundary),
        };
        if next.is_harmful()
            && f32::from(self.harm_depths[id as usize]) >= max_harm_depth(query, &next)
        {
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

    /// Looks for a gap to either side where a wall blocks the middle of the next column.
    fn probe_tight_gap(&self, query: &LevelQuery<'_>, id: CellId, direction: Direction) -> Probe {
        /// Together these find any gap that is 4 units wider than a player.
        const LEFT_SHIFTS: [f32; 4] = [7.75, -7.75, 4.0, -4.0];

        let cell = &self.grid[id];
        if cell.neighbour(direction).is_some()
            || self.boundary(id, direction) != Some(Boundary::Wall)
        {
            return Probe::NothingNew;
        }
        match LEFT_SHIFTS
            .into_iter()
            .find_map(|shift| self.squeeze_through(query, cell, direction, shift))
        {
            Some(cell) => Probe::Neighbour {
                cell,
                is_two_way: true,
            },
            None => Probe::NothingNew,
        }
    }

    /// Steps to the left by `shift` and then ahead, unless the grid leads round the wall already.
    fn squeeze_through(
        &self,
        query: &LevelQuery<'_>,
        cell: &Cell,
        direction: Direction,
        shift: f32,
    ) -> Option<Cell> {
        const FLOOR_CLEARANCE: f32 = 1.0;

        let side = if shift > 0.0 {
            direction.left()
        } else {
            direction.right()
        };
        let ahead_of_neighbour =
            |side: Direction| self.grid[cell.neighbour(side)?].neighbour(direction);
        let has_detour = ahead_of_neighbour(side).is_some()
            || ahead_of_neighbour(side.opposite())
                .is_some_and(|ahead| self.grid[ahead].neighbour(side).is_some());
        if has_detour {
            return None;
        }
        let left = direction.left().heading();
        let to = next_column(cell, direction) + left * shift;
        let tracer = query.crouched_tracer(cell.door());
        let fits_at = |height: f32| tracer.fits(to + Vec3::Z * height);
        if !fits_at(FLOOR_CLEARANCE) && !fits_at(query.profile.step_height) {
            return None;
        }
        let lined_up = query
            .walk_to(
                cell,
                cell.origin + (to - cell.origin).project_onto_normalized(left),
            )
            .ok()?;
        query.walk_to(&lined_up, to).ok()
    }

    fn add_cell(&mut self, cell: Cell, harm_depth_before: u8) -> Option<CellId> {
        if self.is_full() {
            return None;
        }
        let id = self.grid.add(cell)?;
        self.boundaries.push([None; 4]);
        self.harm_depths.push(if cell.is_harmful() {
            harm_depth_before.saturating_add(1)
        } else {
            0
        });
        Some(id)
    }

    /// Connects a cell to `neighbour`, which is added unless the grid has a cell there.
    fn add_neighbour(
        &mut self,
        id: CellId,
        direction: Direction,
        neighbour: Cell,
        is_two_way: bool,
    ) {
        let column = Column::nearest(neighbour.origin);
        let existing = self
            .grid
            .cell_at_height(column, neighbour.origin.z, SAME_FLOOR_HEIGHT);
        let neighbour_id =
            existing.or_else(|| self.add_cell(neighbour, self.harm_depths[id as usize]));
        if let Some(neighbour_id) = neighbour_id {
            self.connect(id, direction, neighbour_id);
            if is_two_way {
                self.connect(neighbour_id, direction.opposite(), id);
            }
        }
    }

    fn connect(&mut self, from: CellId, direction: Direction, to: CellId) {
        if self.grid[from].neighbour(direction).is_none() {
            self.grid[from].neighbours[direction.index()] = to;
            self.boundaries[from as usize][direction.index()] = None;
        }
    }

    /// Records on each cell the edges that a bot should keep away from.
    pub fn mark_hazard_edges(&mut self, cells: Range<CellId>) {
        for id in cells {
            let hazards = Direction::ALL
                .into_iter()
                .filter(|&direction| self.is_hazard_edge(id, direction));
            self.grid[id].hazard_edges = hazards.map(|direction| 1 << direction.index()).sum();
        }
    }

    fn is_hazard_edge(&self, id: CellId, direction: Direction) -> bool {
        let cell = &self.grid[id];
        match cell.neighbour(direction) {
            Some(next) => self.grid[next].is_harmful() && !cell.is_harmful(),
            None => {
                !cell.is_water()
                    && self
                        .boundary(id, direction)
                        .is_some_and(|boundary| boundary != Boundary::Wall)
            }
        }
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
