//! Areas, links, and what can be asked of them without a search.

use fragmind_movement::Body;
use fragmind_world::{Aabb, MoverId, TriggerId, Vec3, Waypoint, flat};
use serde::{Deserialize, Serialize};

use crate::course::Stage;
use crate::grid::{CellId, Footing, Grid, SPACING};
use crate::near_field::NearField;
use crate::signposts::Signpost;

pub type AreaId = u32;
pub type LinkId = u32;

/// A rectangle of cells. A player can walk straight between any two points in it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Area {
    /// Of the origins of its cells.
    pub bounds: Aabb,
    /// The origin of the cell in its middle.
    pub centre: Vec3,
    /// Some spawn point leads here.
    pub is_reachable: bool,
    pub(crate) footing: Footing,
    /// The door that it lies in.
    pub(crate) gate: Option<MoverId>,
    /// What a unit of distance costs, in seconds.
    pub(crate) pace: f32,
    /// How many pickups can be reached from here.
    pub(crate) prospects: u32,
    pub(crate) exits: Vec<LinkId>,
    pub(crate) entrances: Vec<LinkId>,
}

impl Area {
    /// Dry floor that stays put and does no harm.
    pub fn is_plain(&self) -> bool {
        (self.footing - Footing::SQUEEZED).is_empty()
    }

    pub fn is_harmful(&self) -> bool {
        self.footing.contains(Footing::HARMFUL)
    }

    pub fn is_water(&self) -> bool {
        self.footing.intersects(Footing::SWIM)
    }

    /// The floor that it stands for, which reaches half a cell past the origins.
    pub fn floor(&self) -> Aabb {
        self.bounds.grown(Vec3::new(SPACING, SPACING, 0.0) / 2.0)
    }

    /// The most that the time from its centre can exceed the time from anywhere in it.
    pub(crate) fn slack(&self) -> f32 {
        let size = self.bounds.size();
        (size.x + size.y) * 0.5 * self.pace
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum LinkKind {
    Walk,
    Step,
    Drop,
    Jump,
    Crouch,
    Swim,
    WaterJump,
    JumpPad,
    Teleporter,
    Lift,
    Door,
    Button,
    Platform,
    Ladder,
    Breakable,
    /// Through the path of a crusher, at the right moment.
    Timed,
}

impl LinkKind {
    pub const NAMED: [(Self, &str); 16] = [
        (Self::Walk, "walk"),
        (Self::Step, "step"),
        (Self::Drop, "drop"),
        (Self::Jump, "jump"),
        (Self::Crouch, "crouch"),
        (Self::Swim, "swim"),
        (Self::WaterJump, "water_jump"),
        (Self::JumpPad, "jump_pad"),
        (Self::Teleporter, "teleporter"),
        (Self::Lift, "lift"),
        (Self::Door, "door"),
        (Self::Button, "button"),
        (Self::Platform, "platform"),
        (Self::Ladder, "ladder"),
        (Self::Breakable, "breakable"),
        (Self::Timed, "timed"),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].1
    }
}

/// A proven way from one area to another. It leads one way only.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Link {
    pub kind: LinkKind,
    pub from: AreaId,
    pub to: AreaId,
    pub start: Vec3,
    pub end: Vec3,
    /// In seconds: as measured, plus allowances for waiting, damage and risk.
    pub(crate) cost: f32,
    pub(crate) passage: Passage,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Passage {
    /// Across a shared border, anywhere from `start` to `start + span`.
    Border {
        span: Vec3,
        /// A door that does not open for whoever walks up to it.
        locked_by: Option<MoverId>,
    },
    Course(Course),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Course {
    pub stages: Vec<Stage>,
    /// As measured.
    pub seconds: f32,
    pub damage: f32,
    /// How long it may take until a mover is where the course needs it.
    pub patience: f32,
    /// Where the origin must pass, if the course is there to fetch a pickup.
    pub fetches: Option<Aabb>,
}

impl Link {
    pub(crate) fn course(&self) -> Option<&Course> {
        if let Passage::Course(course) = &self.passage { Some(course) } else { None }
    }

    /// The key that its course starts by taking, and the trigger that hands it out.
    pub(crate) fn key(&self) -> Option<(u8, TriggerId)> {
        self.course()?.stages[0].key()
    }

    pub(crate) fn span(&self) -> Vec3 {
        if let Passage::Border { span, .. } = self.passage { span } else { Vec3::ZERO }
    }

    pub(crate) fn locked_by(&self) -> Option<MoverId> {
        if let Passage::Border { locked_by, .. } = self.passage { locked_by } else { None }
    }

    /// How far along the border the crossing nearest to `point` is, as an offset from `start`.
    #[inline]
    pub(crate) fn shift_towards(&self, point: Vec3) -> Vec3 {
        let span = self.span();
        span * (flat(point - self.start).dot(span) / flat(span).length_squared().max(1e-6)).clamp(0.0, 1.0)
    }
}

/// How a pickup is touched.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Access {
    Standing(CellId),
    /// In passing, on this link.
    Passing(LinkId),
}

/// Why no route leads to a pickup.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Obstacle {
    InsideSolid,
    InHazard,
    BehindLockedDoor,
    /// There is floor at the pickup, but no link leads onto it.
    CutOff,
    TooHigh,
    NoFloorNear,
}

impl std::fmt::Display for Obstacle {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::InsideSolid => "it is inside a wall or player clip",
            Self::InHazard => "it lies in lava, slime or a trigger that hurts",
            Self::BehindLockedDoor => "it is behind a door that could not be opened in time",
            Self::CutOff => "no walk, jump, pad or lift leads to the floor that it is on",
            Self::TooHigh => "it is too high: no stair, ramp, jump, pad or lift gets up to it",
            Self::NoFloorNear => "no floor near it can be reached",
        })
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Target {
    pub access: Result<Access, Obstacle>,
    /// These two are of [`Nav::approach`], if there is access. They spare a look at the grid for each pickup that is weighed.
    pub place: Vec3,
    pub area_after: AreaId,
    /// For each area, the hundredths of a second from its centre; [`Target::NEVER`] without a route.
    pub field: Vec<u16>,
    /// In place of that on a huge level, where most pickups are known only from near by.
    pub near_field: NearField,
}

impl Target {
    pub const NEVER: u16 = u16::MAX;

    #[inline]
    pub fn seconds_from(&self, area: AreaId) -> Option<f32> {
        let time = self.field.get(area as usize).copied().or_else(|| self.near_field.get(area));
        time.filter(|&time| time != Self::NEVER).map(|time| f32::from(time) * 0.01)
    }
}

/// Everything that a bot knows about getting around one level.
#[derive(Clone, Debug, Default)]
pub struct Nav {
    pub(crate) grid: Grid,
    pub(crate) areas: Vec<Area>,
    pub(crate) links: Vec<Link>,
    /// One for each of the level's pickups.
    pub(crate) targets: Vec<Target>,
    /// One for each of its flag stands.
    pub(crate) flag_stands: Vec<Target>,
    /// The targets that have a whole field.
    pub(crate) landmarks: Vec<usize>,
    /// By destination, and then by area. A large level has none.
    pub(crate) signposts: Vec<Vec<Signpost>>,
    /// For each spawn point, the area that a player comes down in.
    pub(crate) spawn_areas: Vec<Option<AreaId>>,
}

impl Nav {
    pub(crate) fn note_landmarks(&mut self) {
        self.landmarks = (0..self.targets.len()).filter(|&target| !self.targets[target].field.is_empty()).collect();
    }

    /// Like [`Self::floor_near`], however far off the nearest harmless floor is.
    pub fn nearest_floor(&self, point: Vec3) -> Option<Vec3> {
        let floors = self
            .areas
            .iter()
            .filter(|area| area.is_reachable && area.is_plain())
            .map(|area| area.bounds.nearest(point));
        self.floor_near(point).or_else(|| floors.min_by_key(|floor| floor.distance(point) as u32))
    }
    pub fn areas(&self) -> &[Area] {
        &self.areas
    }

    pub fn links(&self) -> &[Link] {
        &self.links
    }

    #[inline]
    pub fn area(&self, id: AreaId) -> &Area {
        &self.areas[id as usize]
    }

    #[inline]
    pub fn link(&self, id: LinkId) -> &Link {
        &self.links[id as usize]
    }

    pub(crate) fn add_link(&mut self, link: Link) -> LinkId {
        let id = self.links.len() as LinkId;
        self.areas[link.from as usize].exits.push(id);
        self.areas[link.to as usize].entrances.push(id);
        self.links.push(link);
        id
    }

    /// The cell that a body stands in, hops over or swims above.
    pub(crate) fn cell_of(&self, body: &Body) -> Option<CellId> {
        self.grid.locate(body.origin, if body.is_swimming() || body.flying { f32::INFINITY } else { 72.0 })
    }

    /// The cell under a point, or failing that the nearest within a few steps.
    pub(crate) fn cell_near(&self, point: Vec3) -> Option<CellId> {
        let around = Aabb::POINT.at(point).grown(Vec3::splat(6.0 * SPACING));
        self.grid.locate(point, 1024.0).or_else(|| self.grid.nearest_of(point, self.grid.within(around)))
    }

    /// Like [`Self::cell_near`], but a point that hangs over a lift or a drop belongs to the floor beside it.
    pub(crate) fn cell_at_waypoint(&self, point: Vec3) -> Option<CellId> {
        let reach = Waypoint::REACH_DISTANCE;
        let around =
            Aabb::POINT.at(point - Vec3::Z * reach / 2.0).grown(Vec3::new(10.0 * SPACING, 10.0 * SPACING, reach));
        let beside = || self.grid.nearest_of(point, self.grid.within(around));
        let is_over =
            |&cell: &CellId| self.grid[cell].footing.contains(Footing::AFLOAT) && point.z > self.grid[cell].origin.z;
        let in_water = || {
            self.cell_near(point).filter(|cell| self.grid[*cell].footing.intersects(Footing::SWIM) && !is_over(cell))
        };
        self.grid.locate(point, reach).or_else(in_water).or_else(beside).or_else(|| self.cell_near(point))
    }

    /// `cell`, or if a shut door fills that, the nearest beside the door.
    pub(crate) fn clear_of_doors(&self, cell: CellId) -> CellId {
        let origin = self.grid[cell].origin;
        let around = self.grid.within(Aabb::POINT.at(origin).grown(Vec3::new(4.0, 4.0, 1.0) * SPACING));
        self.grid.nearest_of(origin, around.filter(|&cell| self.grid[cell].gate().is_none())).unwrap_or(cell)
    }

    /// The area under or beside a point.
    pub fn area_near(&self, point: Vec3) -> Option<AreaId> {
        self.cell_near(point).map(|cell| self.grid[cell].area)
    }

    /// Where a player would stand who is under or beside a point.
    pub fn floor_near(&self, point: Vec3) -> Option<Vec3> {
        self.cell_near(point).map(|cell| self.grid[cell].origin)
    }

    /// How far a player at `from` can walk straight towards `to` without meeting a wall, a drop or a hazard.
    pub fn walk_towards(&self, from: Vec3, to: Vec3) -> Vec3 {
        self.grid.locate(from, 72.0).map_or(from, |cell| self.grid[self.grid.walk(cell, from, to).last].origin)
    }

    /// Whether a player at `from` is near `to` and can walk straight there.
    pub fn leads_straight(&self, from: Vec3, to: Vec3) -> bool {
        let is_near = from.distance(to) < 16.0 * SPACING;
        is_near && self.grid.locate(from, 64.0).is_some_and(|cell| self.grid.can_walk(cell, from, to))
    }

    /// Where a player who appears at a spawn point comes down. `None` if that is in a wall or over nothing.
    pub fn spawn_area(&self, spawn: usize) -> Option<AreaId> {
        self.spawn_areas[spawn]
    }

    /// Why no spawn point leads to a pickup, if none does.
    pub fn obstacle(&self, pickup: usize) -> Option<Obstacle> {
        self.targets[pickup].access.err()
    }

    /// The area from which a pickup is taken, the place in it, and the area that one is in afterwards.
    pub(crate) fn approach(&self, access: Access) -> (AreaId, Vec3, AreaId) {
        match access {
            Access::Standing(cell) => (self.grid[cell].area, self.grid[cell].origin, self.grid[cell].area),
            Access::Passing(link) => (self.link(link).from, self.link(link).start, self.link(link).to),
        }
    }

    /// Where the route to a pickup leaves a bot.
    pub fn area_after(&self, pickup: usize) -> Option<AreaId> {
        self.targets[pickup].access.is_ok().then_some(self.targets[pickup].area_after)
    }

    /// An estimate of the travel time to a pickup from `origin`, which is in `area`. It costs no search.
    pub fn seconds_to(&self, pickup: usize, area: AreaId, origin: Vec3) -> Option<f32> {
        self.seconds_to_target(&self.targets[pickup], area, origin)
    }

    /// The next area on the way to a pickup from `origin`, where that is entered, and the seconds until then. `None` at
    /// the pickup, or with no way there. It costs no search.
    pub fn step_towards(&self, pickup: usize, area: AreaId, origin: Vec3) -> Option<(AreaId, Vec3, f32)> {
        let (target, here) = (&self.targets[pickup], self.area(area));
        let now = target.seconds_from(area).filter(|_| self.area_after(pickup) != Some(area))?;
        let onwards = |&link: &LinkId| {
            let link = self.link(link);
            let (left, shift) = (
                target.seconds_from(link.to).filter(|&left| left < now + self.area(link.to).slack())?,
                link.shift_towards(origin),
            );
            let seconds = origin.distance(link.start + shift) * here.pace + link.cost;
            Some((seconds + left, (link.to, link.end + shift, seconds)))
        };
        here.exits.iter().filter_map(onwards).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, step)| step)
    }

    /// Whether [`Self::seconds_to`] answers for a pickup from however far off there is a way.
    pub fn is_known_everywhere(&self, pickup: usize) -> bool {
        self.targets[pickup].near_field.is_empty()
    }

    /// Like [`Self::seconds_to`], for one of the level's flag stands.
    pub fn seconds_to_flag_stand(&self, flag_stand: usize, area: AreaId, origin: Vec3) -> Option<f32> {
        self.seconds_to_target(&self.flag_stands[flag_stand], area, origin)
    }

    fn seconds_to_target(&self, target: &Target, area: AreaId, origin: Vec3) -> Option<f32> {
        let (by_field, place) = (target.seconds_from(area)?, target.place);
        let here = self.area(area);
        // The field counts from the area's centre; in the last stretch the bot's own place matters more.
        let nearer = (here.centre.distance(place) - origin.distance(place)) * here.pace;
        Some((by_field - nearer).max(0.0))
    }

    /// Whether less can be reached from an area than from any spawn point, as behind a door that opens only from outside.
    pub fn is_enclosed(&self, area: AreaId) -> bool {
        self.spawn_areas.iter().flatten().all(|&spawn| self.area(area).prospects < self.area(spawn).prospects)
    }

    /// Whether going from one area to another would leave most of the level out of reach, as a pit does.
    pub fn is_dead_end(&self, from: AreaId, to: AreaId) -> bool {
        2 * self.area(to).prospects < self.area(from).prospects
    }
}
