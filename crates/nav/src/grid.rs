//! The places where a player can be, in columns 16 units apart.

use bitflags::bitflags;
use fragmind_world::{Aabb, MoverId, Vec2, Vec3, flat};
use serde::{Deserialize, Serialize};

use crate::AreaId;

/// Less than a player's width, so that no obstacle fits between two cells.
pub(crate) const SPACING: f32 = 16.0;
/// Columns along one side of a tile.
pub(crate) const TILE: i32 = 32;
/// Two places in one column that are nearer than this are the same cell.
pub(crate) const SAME_FLOOR: f32 = 20.0;
/// Stands for no cell, area or link.
pub(crate) const NONE: u32 = u32::MAX;

/// The strides that stand for the end of a walk, and for a cell that is too far off in memory.
const STOP: i16 = 0;
const FAR: i16 = i16::MIN;

pub(crate) type CellId = u32;

/// One of the four directions of the grid: east, north, west, south.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Side(u8);

impl Side {
    pub const ALL: [Self; 4] = [Self(0), Self(1), Self(2), Self(3)];
    pub const EAST: Self = Self(0);
    pub const NORTH: Self = Self(1);

    fn along(axis: usize, positive: bool) -> Self {
        Self(axis as u8 + if positive { 0 } else { 2 })
    }

    pub fn index(self) -> usize {
        usize::from(self.0 & 3)
    }

    pub fn heading(self) -> Vec3 {
        [Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y][self.index()]
    }

    pub fn left(self) -> Self {
        Self((self.0 + 1) & 3)
    }

    pub fn opposite(self) -> Self {
        self.left().left()
    }

    pub fn right(self) -> Self {
        self.opposite().left()
    }
}

bitflags! {
    /// What being in a cell is like. All the cells of an area agree on these.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub(crate) struct Footing: u16 {
        const CROUCH = 1;
        /// Treading water, with the head out.
        const AFLOAT = 1 << 1;
        /// On the bottom, at least waist deep.
        const SUBMERGED = 1 << 2;
        /// In lava or slime, or where a mover may crush.
        const HARMFUL = 1 << 3;
        /// Inside a door when it is shut.
        const GATE = 1 << 4;
        /// On a mover at rest.
        const DECK = 1 << 5;
        /// Shifted from the middle of its column to fit a tight gap.
        const SQUEEZED = 1 << 6;

        /// At a ladder, under a lift, or where a door swings.
const AWKWARD = 1 << 7;
/// In the path of a mover that never rests, and so also harmful.
const SWEPT = 1 << 8;

const SWIM = Self::AFLOAT.bits() | Self::SUBMERGED.bits();
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Cell {
    /// Of a player who is there.
    pub origin: Vec3,
    /// The cell that one walks into, by [`Side`].
    pub next: [CellId; 4],
    pub area: AreaId,
    pub footing: Footing,
    /// Whose gate or deck it is.
    pub mover: MoverId,
    /// A bit for each side on which one would fall, burn or be launched.
    pub perils: u8,
    /// Cells to the nearest wall or edge.
    pub clearance: u8,
    /// The square between this cell and the one to its north-east is plain floor, clear of perils.
    pub is_open: bool,
}

impl Cell {
    pub fn new(origin: Vec3, footing: Footing, mover: MoverId) -> Self {
        Self { origin, next: [NONE; 4], area: NONE, footing, mover, perils: 0, clearance: 0, is_open: false }
    }

    #[inline]
    pub fn towards(&self, side: Side) -> Option<CellId> {
        Some(self.next[side.index()]).filter(|&next| next != NONE)
    }

    #[inline]
    pub fn has_peril(&self, side: Side) -> bool {
        self.perils >> side.index() & 1 != 0
    }

    fn safely_towards(&self, side: Side) -> Option<CellId> {
        self.towards(side).filter(|_| !self.has_peril(side))
    }

    pub fn gate(&self) -> Option<MoverId> {
        self.footing.contains(Footing::GATE).then_some(self.mover)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Column(pub [i32; 2]);

impl Column {
    #[inline]
    pub fn nearest(point: Vec3) -> Self {
        Self::south_west_of(point + SPACING / 2.0)
    }

    #[inline]
    fn south_west_of(point: Vec3) -> Self {
        Self((point.truncate() / SPACING).floor().as_ivec2().to_array())
    }

    /// The four columns around a point.
    pub fn around(point: Vec3) -> [Self; 4] {
        let Self([x, y]) = Self::south_west_of(point);
        [[0, 0], [1, 0], [0, 1], [1, 1]].map(|[east, north]| Self([x.saturating_add(east), y.saturating_add(north)]))
    }

    pub fn at_height(self, z: f32) -> Vec3 {
        Vec3::new(self.0[0] as f32 * SPACING, self.0[1] as f32 * SPACING, z)
    }

    pub fn tile(self) -> [i32; 2] {
        self.0.map(|part| part.div_euclid(TILE))
    }
}

/// How far a straight walk gets.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Walk {
    pub last: CellId,
    /// The side of the last cell at which it ends early, and the share of the way done by then.
    pub stopped: Option<(Side, f32)>,
}

/// The cells, and an index of their columns that takes memory only for tiles in use.
#[derive(Clone, Debug, Default)]
pub(crate) struct Grid {
    pub cells: Vec<Cell>,
    /// For each cell and side, how much higher the number of the cell is that a walk goes on to. On a large level walks wait
    /// for memory, and these take a fifth of what the cells do. A grid that is being built has none.
    strides: Vec<[i16; 4]>,
    /// For each cell, another of its column.
    stacked: Vec<CellId>,
    first_tile: [i32; 2],
    tile_counts: [i32; 2],
    /// For each tile, where its columns start in `heads`.
    tiles: Vec<u32>,
    heads: Vec<CellId>,
}

impl std::ops::Index<CellId> for Grid {
    type Output = Cell;

    #[inline]
    fn index(&self, id: CellId) -> &Cell {
        &self.cells[id as usize]
    }
}

impl std::ops::IndexMut<CellId> for Grid {
    fn index_mut(&mut self, id: CellId) -> &mut Cell {
        &mut self.cells[id as usize]
    }
}

impl Grid {
    /// With room for cells within `bounds`.
    pub fn new(bounds: Aabb) -> Self {
        let bounds = bounds.grown(Vec3::splat(4.0 * SPACING));
        let (first_tile, last_tile) = (Column::nearest(bounds.min).tile(), Column::nearest(bounds.max).tile());
        let tile_counts = [0, 1].map(|axis| (last_tile[axis] - first_tile[axis] + 1).max(0));
        let tiles = vec![NONE; tile_counts[0] as usize * tile_counts[1] as usize];
        Self { first_tile, tile_counts, tiles, ..Self::default() }
    }

    pub fn of(cells: &[Cell]) -> Self {
        let mut grid = Self::new(Aabb::around(cells.iter().map(|cell| cell.origin).chain([Vec3::ZERO])));
        for &cell in cells {
            grid.add(cell);
        }
        let stride = |id: CellId, side: Side| {
            grid[id]
                .safely_towards(side)
                .map_or(STOP, |next| i16::try_from(next.wrapping_sub(id) as i32).unwrap_or(FAR))
        };
        grid.strides = grid.ids().map(|id| Side::ALL.map(|side| stride(id, side))).collect();
        grid
    }

    /// See [`Follower::preload`](crate::Follower::preload).
    pub fn preload(&self, id: CellId) -> u32 {
        let stride = self.strides.get(id as usize).map_or(0, |strides| strides[0]);
        self.column(Column::nearest(self[id].origin)).next().unwrap_or(0) ^ stride as u32
    }

    /// Nothing leads on from a cell on this side any more.
    pub fn cut(&mut self, id: CellId, side: Side) {
        self[id].next[side.index()] = NONE;
        self.strides.get_mut(id as usize).into_iter().for_each(|strides| strides[side.index()] = STOP);
    }

    /// Renumbers the cells tile by tile, so that neighbours lie together in memory. Returns each one's new number.
    pub fn tidy(&mut self) -> Vec<CellId> {
        let mut order: Vec<CellId> = self.ids().collect();
        order.sort_by_cached_key(|&id| Column::nearest(self[id].origin).0.map(|part| part >> 3));
        let mut numbers = vec![NONE; order.len()];
        (0..).zip(&order).for_each(|(new, &old)| numbers[old as usize] = new);
        let renumbered = |&old: &CellId| Cell {
            next: self[old].next.map(|next| numbers.get(next as usize).copied().unwrap_or(NONE)),
            ..self[old]
        };
        *self = Self::of(&order.iter().map(renumbered).collect::<Vec<_>>());
        numbers
    }

    pub fn ids(&self) -> std::ops::Range<CellId> {
        0..self.cells.len() as CellId
    }

    /// The index of a column's tile, and its place within that.
    #[inline]
    fn slot(&self, column: Column) -> Option<(usize, usize)> {
        let [x, y] = [0, 1].map(|axis| column.tile()[axis] - self.first_tile[axis]);
        let [east, north] = column.0.map(|part| part.rem_euclid(TILE));
        let is_inside = (0..self.tile_counts[0]).contains(&x) && (0..self.tile_counts[1]).contains(&y);
        is_inside.then(|| ((y * self.tile_counts[0] + x) as usize, (north * TILE + east) as usize))
    }

    /// `None` outside the grid's bounds.
    pub fn add(&mut self, cell: Cell) -> Option<CellId> {
        let (tile, place) = self.slot(Column::nearest(cell.origin))?;
        if self.tiles[tile] == NONE {
            self.tiles[tile] = self.heads.len() as u32;
            self.heads.resize(self.heads.len() + (TILE * TILE) as usize, NONE);
        }
        let id = self.cells.len() as CellId;
        self.stacked.push(std::mem::replace(&mut self.heads[self.tiles[tile] as usize + place], id));
        self.cells.push(cell);
        Some(id)
    }

    #[inline]
    pub fn column(&self, column: Column) -> impl Iterator<Item = CellId> {
        let tile = self.slot(column).filter(|&(tile, _)| self.tiles[tile] != NONE);
        let known = |id: CellId| (id != NONE).then_some(id);
        let head = tile.and_then(|(tile, place)| known(self.heads[self.tiles[tile] as usize + place]));
        std::iter::successors(head, move |&id| known(self.stacked[id as usize]))
    }

    /// The cell of a column that is at height `z`, give or take `tolerance`.
    #[inline]
    pub fn find(&self, column: Column, z: f32, tolerance: f32) -> Option<CellId> {
        self.column(column).find(|&id| (self[id].origin.z - z).abs() < tolerance)
    }

    /// The cell that a player at `origin` is in, or at most `height` above.
    pub fn locate(&self, origin: Vec3, height: f32) -> Option<CellId> {
        self.find(Column::nearest(origin), origin.z, SAME_FLOOR).or_else(|| {
            let around = Column::around(origin).into_iter().flat_map(|column| self.column(column));
            let reach = -SAME_FLOOR - SPACING..=height.max(SAME_FLOOR + SPACING);
            self.nearest_of(origin, around.filter(|&id| reach.contains(&(origin.z - self[id].origin.z))))
        })
    }

    pub fn nearest_of(&self, point: Vec3, cells: impl Iterator<Item = CellId>) -> Option<CellId> {
        let distance = |id: &CellId| self[*id].origin.distance_squared(point);
        cells.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    pub fn within(&self, bounds: Aabb) -> impl Iterator<Item = CellId> {
        let [Column(low), Column(high)] = [bounds.min, bounds.max].map(Column::nearest);
        let span = |axis: usize| {
            let first = self.first_tile[axis] * TILE;
            low[axis].max(first)..=high[axis].min(first + self.tile_counts[axis] * TILE)
        };
        let eastings = span(0);
        let columns = span(1).flat_map(move |y| eastings.clone().map(move |x| Column([x, y])));
        columns.flat_map(|column| self.column(column)).filter(move |&id| bounds.contains(self[id].origin))
    }

    /// A cell up to two steps from `cell` that is further from the edges: a safer place to aim for.
    pub fn inland(&self, cell: CellId) -> CellId {
        (0..2).fold(cell, |cell, _| {
            let alike = Side::ALL.into_iter().filter_map(|side| self[cell].towards(side));
            let room = |id: &CellId| (self[*id].clearance.min(2), 4 - self[*id].perils.count_ones());
            alike
                .filter(|&next| self[next].footing == self[cell].footing)
                .chain([cell])
                .max_by_key(room)
                .unwrap_or(cell)
        })
    }

    /// The neighbour on `side`, if one can also walk back from it.
    #[inline]
    pub fn joined(&self, id: CellId, side: Side) -> Option<CellId> {
        self[id].towards(side).filter(|&next| self[next].next[side.opposite().index()] == id)
    }

    /// Follows the line from `from`, which is in `cell`, towards `to` for as long as the cells are connected and
    /// no peril is crossed. The line may graze a wall.
    pub fn walk(&self, cell: CellId, from: Vec3, to: Vec3) -> Walk {
        let corner = Column::nearest(self[cell].origin).at_height(0.0) - SPACING / 2.0;
        let mut last = cell;
        let stopped = crossings(corner, from, to).find(|&(side, _)| {
            let next = match self.strides.get(last as usize).map_or(FAR, |strides| strides[side.index()]) {
                STOP => None,
                FAR => self[last].safely_towards(side),
                stride => Some(last.wrapping_add_signed(stride.into())),
            };
            last = next.unwrap_or(last);
            next.is_none()
        });
        Walk { last, stopped }
    }

    /// Whether [`Self::walk`] gets all the way, or to within a cell, and ends on the right floor.
    pub fn can_walk(&self, cell: CellId, from: Vec3, to: Vec3) -> bool {
        let short = self[self.walk(cell, from, to).last].origin - to;
        flat(short).length() < 1.5 * SPACING && short.z.abs() < 2.0 * SAME_FLOOR
    }

    /// Whether a straight walk from `cell` to `to` ends in `area`, and is all on plain floor.
    pub fn is_plain_walk(&self, mut cell: CellId, to: Vec3, area: AreaId) -> bool {
        let from = self[cell].origin;
        crossings(Column::nearest(from).at_height(0.0) - SPACING / 2.0, from, to).all(|(side, _)| {
            cell = self[cell].next[side.index()];
            cell != NONE && (self[cell].footing - Footing::SQUEEZED).is_empty()
        }) && self[cell].area == area
    }

    /// Whether the whole line lies on open squares, so that running along it neither touches a wall nor skirts a drop.
    pub fn is_open_line(&self, from: Vec3, height: f32, to: Vec3) -> bool {
        // Either end may lie on the border of the open floor.
        let inwards = flat(to - from).normalize_or_zero() * 0.5;
        let (from, to) = (from + inwards, to - inwards);
        let corner = Column::south_west_of(from);
        let Some(mut square) = self.find(corner, height, 2.0 * SAME_FLOOR) else { return false };
        self[square].is_open
            && crossings(corner.at_height(0.0), from, to).all(|(side, _)| {
                square = self[square].next[side.index()];
                square != NONE && self[square].is_open
            })
            && (self[square].origin.z - to.z).abs() < 2.0 * SAME_FLOOR
    }
}

/// The sides by which a line leaves one square after another, starting in the square whose lowest corner is
/// `corner`, each with the share of the line before it.
fn crossings(corner: Vec3, from: Vec3, to: Vec3) -> impl Iterator<Item = (Side, f32)> {
    let (travel, inside) = ((to - from).truncate(), (from - corner).truncate());
    let per_unit = travel.abs().max(Vec2::splat(1e-6)).recip();
    let to_border = Vec2::select(travel.cmpgt(Vec2::ZERO), SPACING - inside, inside);
    let mut next = Vec2::select(travel.abs().cmplt(Vec2::splat(1e-3)), Vec2::INFINITY, to_border * per_unit);
    std::iter::from_fn(move || {
        let axis = usize::from(next.y < next.x);
        let share = next[axis];
        next[axis] += SPACING * per_unit[axis];
        (share < 1.0).then(|| (Side::along(axis, travel[axis] > 0.0), share.max(0.0)))
    })
}
