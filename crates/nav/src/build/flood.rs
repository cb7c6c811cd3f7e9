//! Spreading cells over all the floor that can be walked to from a seed.

use fragmind_world::{Vec3, flat};

use super::terrain::{Edge, Terrain};
use crate::grid::{Cell, CellId, Column, Footing, Grid, SAME_FLOOR, SPACING, Side};
use crate::threads::gather;

/// Cells that the flood goes into any harm: enough to wade across a channel, or out after a fall.
const LEAST_WADE: f32 = 16.0;
/// Sideways shifts to try where a wall blocks a column. Together they find any gap 4 units wider than a player.
const SQUEEZES: [f32; 4] = [7.75, -7.75, 4.0, -4.0];
/// Fewer cells than this are not worth handing to another thread.
const SMALLEST_BATCH: usize = 48;
/// Stops a level without bounds from taking all memory. The largest real ones have a tenth of this.
pub(super) const MOST_CELLS: usize = 4_000_000;

/// Cells that look around at once, which takes memory.
const LARGEST_WAVE: CellId = 1 << 18;

pub(super) struct Flood {
    pub grid: Grid,
    /// For each cell and side, what ends the floor there.
    pub edges: Vec<[Option<Edge>; 4]>,
    /// For each cell, how many harmful ones lie between it and where the flood came from.
    waded: Vec<u8>,
}

#[derive(Clone, Copy)]
enum Found {
    Nothing,
    /// Mutual if the way back needs no look of its own.
    Cell {
        cell: Cell,
        is_mutual: bool,
    },
    Edge(Edge),
}

impl Flood {
    pub fn new(terrain: &Terrain<'_>) -> Self {
        Self { grid: Grid::new(terrain.level.collision.bounds()), edges: Vec::new(), waded: Vec::new() }
    }

    /// Floods from a place where a player can stand or float, unless it is known. `report` gets the cell count.
    pub fn spread_from(&mut self, terrain: &Terrain<'_>, seed: Vec3, report: impl Fn(f32)) {
        if self.grid.locate(seed, 0.0).is_some() {
            return;
        }
        let (mut walked, mut squeezed) = (self.grid.ids().end, self.grid.ids().end);
        if let Some(cell) = first_cell(terrain, seed) {
            self.add(cell, 0);
        }
        // Tight gaps wait until plain steps run out, so that they only ever lead somewhere new.
        while squeezed < self.grid.ids().end && self.grid.cells.len() < MOST_CELLS {
            let end = self.grid.ids().end;
            if walked < end {
                self.advance(terrain, std::mem::replace(&mut walked, end)..end, Self::step);
                report(end as f32);
            } else {
                let end = end.min(squeezed + LARGEST_WAVE);
                self.advance(terrain, std::mem::replace(&mut squeezed, end)..end, Self::squeeze);
            }
        }
    }

    fn advance(
        &mut self,
        terrain: &Terrain<'_>,
        wave: std::ops::Range<CellId>,
        look: impl Fn(&Self, &Terrain<'_>, CellId, Side) -> Found + Sync,
    ) {
        let look_around = |id: CellId| Side::ALL.map(|side| look(self, terrain, id, side));
        let found: Vec<[Found; 4]> = gather(terrain.level, wave.clone(), SMALLEST_BATCH, |id| [look_around(id)]);
        for (id, around) in wave.zip(found) {
            for (side, found) in Side::ALL.into_iter().zip(around) {
                match found {
                    Found::Nothing => {}
                    Found::Edge(edge) => self.edges[id as usize][side.index()] = Some(edge),
                    Found::Cell { cell, is_mutual } => self.connect(id, side, cell, is_mutual),
                }
            }
        }
    }

    fn step(&self, terrain: &Terrain<'_>, id: CellId, side: Side) -> Found {
        let cell = &self.grid[id];
        if cell.towards(side).is_some() {
            return Found::Nothing;
        }
        match terrain.step(cell, next_column(cell, side)) {
            Ok(next)
                if next.footing.contains(Footing::HARMFUL)
                    && f32::from(self.waded[id as usize]) >= deepest_wade(terrain, &next) =>
            {
                Found::Nothing
            }
            Ok(next) => {
                // Curved surfaces are solid from one side only, so even a level way back takes a sweep.
                let is_like = (next.origin.z - cell.origin.z).abs() < 0.01 && next.footing == cell.footing;
                let walker = terrain.walker(cell.gate(), cell.footing.contains(Footing::CROUCH));
                Found::Cell { cell: next, is_mutual: is_like && walker.sweep(next.origin, cell.origin).hit.is_none() }
            }
            Err(edge) => Found::Edge(edge),
        }
    }

    fn squeeze(&self, terrain: &Terrain<'_>, id: CellId, side: Side) -> Found {
        let cell = &self.grid[id];
        if cell.towards(side).is_some() || self.edges[id as usize][side.index()] != Some(Edge::Wall) {
            return Found::Nothing;
        }
        let low = terrain.walker(cell.gate(), true);
        let through = |shift: f32| {
            let flank = if shift > 0.0 { side.left() } else { side.right() };
            let past = |flank: Side| self.grid[cell.towards(flank)?].towards(side);
            let has_way_round = past(flank).or_else(|| self.grid[past(flank.opposite())?].towards(flank)).is_some();
            let to = next_column(cell, side) + side.left().heading() * shift;
            if has_way_round || ![1.0, terrain.profile.step_height].iter().any(|&up| low.fits(to + Vec3::Z * up)) {
                return None;
            }
            let lined_up = cell.origin + (to - cell.origin).project_onto_normalized(side.left().heading());
            terrain.step(&terrain.step(cell, lined_up).ok()?, to).ok()
        };
        SQUEEZES.into_iter().find_map(through).map_or(Found::Nothing, |cell| Found::Cell { cell, is_mutual: true })
    }

    fn add(&mut self, cell: Cell, waded: u8) -> Option<CellId> {
        let id = (self.grid.cells.len() < MOST_CELLS).then(|| self.grid.add(cell))??;
        self.edges.push([None; 4]);
        self.waded.push(if cell.footing.contains(Footing::HARMFUL) { waded.saturating_add(1) } else { 0 });
        Some(id)
    }

    fn connect(&mut self, id: CellId, side: Side, cell: Cell, is_mutual: bool) {
        let known = self.grid.find(Column::nearest(cell.origin), cell.origin.z, SAME_FLOOR);
        let Some(next) = known.or_else(|| self.add(cell, self.waded[id as usize])) else { return };
        for (from, side, to) in
            [(id, side, next), (next, side.opposite(), id)].into_iter().take(1 + usize::from(is_mutual))
        {
            if self.grid[from].towards(side).is_none() {
                self.grid[from].next[side.index()] = to;
                self.edges[from as usize][side.index()] = None;
            }
        }
    }

    /// Notes on each cell the sides that a bot should keep away from.
    pub fn mark_perils(&mut self, cells: std::ops::Range<CellId>) {
        for id in cells {
            let cell = self.grid[id];
            let is_harmful = |cell: &Cell| cell.footing.contains(Footing::HARMFUL);
            let is_peril = |side: &Side| match cell.towards(*side) {
                Some(next) => is_harmful(&self.grid[next]) && !is_harmful(&cell),
                None => {
                    let edge = self.edges[id as usize][side.index()];
                    edge.is_some_and(|edge| edge != Edge::Wall) && !cell.footing.intersects(Footing::SWIM)
                }
            };
            self.grid[id].perils = Side::ALL.iter().filter(|side| is_peril(side)).map(|side| 1 << side.index()).sum();
        }
    }
}

/// In cells.
fn deepest_wade(terrain: &Terrain<'_>, cell: &Cell) -> f32 {
    (terrain.bearable_seconds(cell) * terrain.profile.speed * terrain.profile.swim_speed / SPACING).max(LEAST_WADE)
}

fn next_column(cell: &Cell, side: Side) -> Vec3 {
    Column::nearest(cell.origin).at_height(cell.origin.z) + side.heading() * SPACING
}

/// The cell in one of the columns around a seed, or, on a perch that none of them is on, at the seed itself.
fn first_cell(terrain: &Terrain<'_>, seed: Vec3) -> Option<Cell> {
    let ground = terrain.walker(None, true).sweep(seed, seed - Vec3::Z);
    let is_usable = !ground.starts_solid && (ground.hit.is_some() || terrain.depth(seed) == 2);
    let perch =
        Some(terrain.cell(seed, ground.hit, None)).filter(|_| is_usable && terrain.trap_on(seed, seed).is_none())?;
    let mut centres = Column::around(seed).map(|column| column.at_height(seed.z));
    centres.sort_by(|a, b| flat(*a - seed).length().total_cmp(&flat(*b - seed).length()));
    centres.into_iter().find_map(|centre| terrain.step(&perch, centre).ok()).or(Some(perch))
}
