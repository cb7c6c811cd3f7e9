//! Moving one bot: along a route or freely, without falling, burning or getting stuck.

mod authored;
mod crossing;
mod crowd;
mod leap;
mod rescue;
mod safety;
mod sprint;

use fragmind_game::Game;
use fragmind_movement::{Body, Machinery};
use fragmind_world::{Angles, Level, MoverId, Vec3, flat};

use self::crossing::{Crossing, Readiness};
use self::crowd::Crowd;
use self::leap::Leap;
use self::rescue::Rescue;
use crate::drive::is_buoyant;
use crate::graph::{Access, LinkId};
use crate::grid::{Cell, CellId, Footing, NONE, SPACING, Side};
use crate::route::{Leg, Reach, Waypoint};
use crate::{AreaId, Drive, Goal, Link, Nav};

/// Seconds between looks for a shortcut and checks that the way is still clear.
const LOOK_INTERVAL: f64 = 0.05;
/// A bot that wants to move and stays within [`STALL_DISTANCE`] for this many seconds tries something else.
const STALL_TIME: f64 = 0.6;
const STALL_DISTANCE: f32 = 20.0;
/// What a link that has failed costs on top, and for how long, in seconds.
const FAILURE_COST: f32 = 8.0;
const FAILURE_MEMORY: f64 = 15.0;
/// The detour, in seconds, that is worth avoiding a deadly fall.
const DEATH_COST: f32 = 60.0;

/// Seconds for which a door that did not open is taken to be locked, unless it is seen open.
const LOCK_MEMORY: f64 = 10.0;
/// Failures on the way to one goal after which it counts as out of reach.
const MOST_FAILURES: u32 = 4;
/// Seconds after which a goal that is out of reach, and still wanted, is tried again.
const SECOND_TRY: f64 = 1.0;

/// What a follower needs to know in one tick.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub nav: &'a Nav,
    pub level: &'a Level,
    pub game: &'a Game,
    pub machinery: &'a Machinery,
    pub body: &'a Body,
    pub health: i32,
    /// Where the bot believes the players near it to be.
    pub others: &'a [Vec3],
    pub time: f64,
    /// The length of the tick.
    pub dt: f32,
}

impl Surroundings<'_> {
    fn speed(&self) -> f32 {
        self.game.movement.speed * self.body.haste
    }
}

/// How a journey is going.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Progress {
    /// There is no goal.
    #[default]
    Idle,
    Underway,
    /// For a lift or a door.
    Waiting,
    Arrived,
    /// The goal cannot be reached, and this is as near as the bot gets.
    AsNearAsPossible,
    NoRoute,
}

impl Progress {
    pub fn has_failed(self) -> bool {
        matches!(self, Self::AsNearAsPossible | Self::NoRoute)
    }
}

/// One bot's legs.
#[derive(Debug, Default)]
pub struct Follower {
    goal: Option<Goal>,
    progress: Progress,
    /// The goal lay on a link, and that has been taken.
    has_passed: bool,
    /// `None` until the leg has been planned.
    reach: Option<Reach>,
    leg: Leg,
    /// The waypoint that the bot is heading for.
    next: usize,
    next_look: f64,
    /// The cell that the bot was last in.
    cell: Option<CellId>,
    crossing: Crossing,
    leap: Option<Leap>,
    crowd: Crowd,
    rescue: Rescue,
    /// Where and when the bot was last seen to make headway.
    headway: (Vec3, f64),
    stalls: u32,
    /// Links that failed, and when they are forgiven.
    failures: [(LinkId, f64); 8],
    failure_count: u32,
    /// When the goal last seemed to be in reach.
    hopeful_at: f64,
    /// A door that did not open, and when it is worth another try.
    barred: Option<(MoverId, f64)>,
}

impl Follower {
    /// Forgets the journey, as after a death.
    pub fn reset(&mut self) {
        (self.goal, self.reach, self.cell, self.progress) = (None, None, None, Progress::Idle);
        self.crossing.abandon();
    }

    /// How the journey to `goal` is going. One that has not begun counts as under way.
    pub fn progress_to(&self, goal: Goal) -> Progress {
        if self.goal == Some(goal) { self.progress } else { Progress::Underway }
    }

    pub fn progress(&self) -> Progress {
        self.progress
    }

    /// The next link with a course on the journey to `goal`, if that is under way.
    pub fn next_link_to(&self, goal: Goal) -> Option<LinkId> {
        self.leg.then.filter(|_| self.goal == Some(goal) && self.reach.is_some())
    }

    /// It is neither on a link with a course nor just before one.
    pub fn is_on_plain_way(&self) -> bool {
        let is_before_link =
            self.reach.is_some() && self.leg.then.is_some() && self.next + 1 >= self.leg.waypoints.len();
        self.crossing.link().is_none() && self.leap.is_none() && !is_before_link
    }

    /// The area that the bot was last in.
    pub fn area(&self, nav: &Nav) -> Option<AreaId> {
        self.cell.map(|cell| nav.grid[cell].area)
    }

    /// Reads what the next tick will read first, to bring it into the processor's cache. The number means nothing.
    pub fn preload(&self, nav: &Nav) -> u32 {
        let here = self.cell.map_or(0, |cell| nav.grid.preload(cell) ^ nav.area(nav.grid[cell].area).prospects);
        here ^ self.leg.waypoints.get(self.next).map_or(0, |waypoint| nav.grid[waypoint.cell].area)
    }

    /// Whether it is in a place whose way out is a door that it cannot open.
    pub fn is_shut_in(&self, nav: &Nav) -> bool {
        self.area(nav).is_some_and(|area| nav.is_enclosed(area) && nav.is_behind_lock(area))
    }

    /// The points that are left of the route, as far as it has been laid out.
    pub fn route(&self) -> impl Iterator<Item = Vec3> {
        self.leg.waypoints.iter().skip(self.next).filter(|_| self.reach.is_some()).map(|waypoint| waypoint.position)
    }

    /// A point some way along the route, for looking where one is going.
    pub fn ahead(&self, nav: &Nav, origin: Vec3) -> Option<Vec3> {
        if let Some(link) = self.crossing.link() {
            return Some(nav.link(link).end);
        }
        let remaining = self.leg.waypoints.get(self.next..).filter(|_| self.reach.is_some())?;
        let far_enough =
            remaining.iter().map(|waypoint| waypoint.position).find(|point| point.distance(origin) > 160.0);
        far_enough.or(self.leg.then.map(|link| nav.link(link).end)).or(remaining.last().map(|last| last.position))
    }

    /// Heads for `goal`, by the best route.
    pub fn travel(&mut self, around: &Surroundings<'_>, goal: Goal) -> Drive {
        if self.goal.replace(goal) != Some(goal) {
            (self.reach, self.failure_count, self.has_passed) = (None, 0, false);
            self.leap = None;
            self.crossing.reconsider(around.body);
            if !matches!(self.progress, Progress::Underway) {
                self.headway = (around.body.origin, around.time);
            }
        }
        if !self.progress.has_failed() {
            self.hopeful_at = around.time;
        } else if around.time > self.hopeful_at + SECOND_TRY {
            (self.reach, self.failure_count, self.hopeful_at) = (None, 0, around.time);
        }
        self.progress = Progress::Underway;
        if let Some(drive) = self.as_authored(around, goal) {
            (self.reach, self.cell) = (None, around.nav.cell_of(around.body).or(self.cell));
            return if self.leap.is_some() { drive } else { self.watch_headway(around, drive) };
        }
        let drive = self.unless_busy(around).and_then(|cell| self.follow_leg(around, cell, goal));
        self.watch_headway(around, drive.unwrap_or_else(|drive| drive))
    }

    /// Moves at `velocity` as far as that is safe, and jumps if asked to and the landing is safe too.
    pub fn roam(&mut self, around: &Surroundings<'_>, velocity: Vec3, jump: bool) -> Drive {
        if self.goal.take().is_some() {
            self.crossing.reconsider(around.body);
        }
        (self.reach, self.progress) = (None, Progress::Idle);
        match self.unless_busy(around) {
            Ok(cell) => safety::guarded(around, cell, velocity, jump),
            Err(drive) => drive,
        }
    }

    /// Moves at `velocity` as far as that is safe, without giving up the journey.
    pub fn stray(&self, around: &Surroundings<'_>, velocity: Vec3) -> Option<Drive> {
        self.cell.map(|cell| safety::guarded(around, cell, velocity, false))
    }

    /// Adds a sidestep to a drive from [`Self::travel`], where the floor leaves room for one.
    pub fn weave(&self, around: &Surroundings<'_>, drive: Drive, sidestep: Vec3) -> Drive {
        let is_free =
            self.progress == Progress::Underway && self.crossing.link().is_none() && around.body.ground.is_some();
        let is_far = self.leg.waypoints.last().is_some_and(|last| last.position.distance(around.body.origin) > 96.0);
        let cell =
            self.cell.filter(|&cell| is_free && is_far && self.reach.is_some() && around.nav.grid[cell].clearance >= 2);
        match (cell, drive.velocity) {
            (Some(cell), Some(velocity)) => {
                safety::guarded(around, cell, (velocity + sidestep).normalize_or_zero() * around.speed(), false)
            }
            _ => drive,
        }
    }

    /// What to do for a goal that says how it is to be got to, for as long as that works.
    fn as_authored(&mut self, around: &Surroundings<'_>, goal: Goal) -> Option<Drive> {
        match goal {
            _ if self.crossing.link().is_some() || self.has_passed => None,
            Goal::Leap { from, velocity } => {
                if self.leap.is_none() && self.reach.is_none() {
                    if around.body.is_falling() {
                        return Some(Drive::STAND);
                    }
                    self.leap = Leap::plan(around, from, velocity);
                }
                let drive = self.leap.as_mut()?.steer(around);
                self.has_passed = drive.is_none();
                drive
            }
            Goal::Waypoint { at, .. } if let Some(drive) = authored::ride(around, at) => {
                self.progress = Progress::Waiting;
                Some(drive)
            }
            _ if self.stalls > 0 || self.failure_count > 0 => None,
            Goal::Waypoint { at, swims: true } => authored::swim(around, at),
            Goal::Waypoint { at, swims: false } => authored::wade(around, at),
            _ => None,
        }
    }

    /// The bot's cell, or else what it has to do before it can think of going anywhere.
    fn unless_busy(&mut self, around: &Surroundings<'_>) -> Result<CellId, Drive> {
        let cell = around.nav.cell_of(around.body);
        self.cell = cell.or(self.cell);
        if let Some(link) = self.crossing.link() {
            match self.crossing.steer(around) {
                Ok(Some(drive)) => {
                    self.progress = if self.crossing.is_waiting(around) { Progress::Waiting } else { self.progress };
                    return Err(drive);
                }
                Ok(None) => {
                    let access = self.goal.and_then(|goal| goal.access(around.nav));
                    if matches!(access, Some(Access::Passing(last)) if last == link) {
                        self.has_passed = true;
                    }
                }
                Err(crossing::Failed) => self.note_failure(link, around.time),
            }
            self.reach = None;
        }
        self.rescue.check(around, cell).inspect_err(|_| self.reach = None)
    }

    fn plan(&mut self, around: &Surroundings<'_>, cell: CellId, goal: Goal) -> Reach {
        let (nav, failures) = (around.nav, &self.failures);
        let barred = self.barred.filter(|&(_, until)| until > around.time).map(|(door, _)| door);
        let surcharge = |id: LinkId, link: &Link| {
            let failed = failures.iter().filter(|&&(failed, until)| failed == id && until > around.time).count();
            if let Some(((key, trigger), course)) = link.key().zip(link.course())
                && around.body.keys & key == 0
                && !around.machinery.is_ready_within(trigger, course.patience)
            {
                return None;
            }
            let share_of_health = link.course().map_or(0.0, |course| course.damage / around.health.max(1) as f32);
            let enters_barred =
                nav.area(link.to).gate.filter(|&door| Some(door) == barred && nav.area(link.from).gate != barred);
            link.locked_by()
                .or(enters_barred)
                .is_none_or(|door| around.machinery.is_set_off(door))
                .then_some(failed as f32 * FAILURE_COST + share_of_health.min(1.0).powi(2) * DEATH_COST)
        };
        // A bot that leans on a shut door is nearest to a cell in its doorway, from which both sides seem open.
        let outside = |cell: &CellId| barred.is_none() || nav.grid[*cell].gate() != barred;
        let beside = || Side::ALL.into_iter().filter_map(|side| nav.grid[cell].towards(side)).filter(outside);
        let cell =
            Some(cell).filter(outside).or_else(|| nav.grid.nearest_of(around.body.origin, beside())).unwrap_or(cell);
        let reach = self.leg.plan(nav, (cell, around.body.origin), goal, surcharge);
        // Only a bot that has been held up goes by the middle of its own cell.
        self.next = usize::from(self.stalls == 0 && self.leg.waypoints.len() > 1);
        self.next_look = around.time;
        *self.reach.insert(reach)
    }

    /// `Err` is a drive that is not to be watched for headway.
    fn follow_leg(&mut self, around: &Surroundings<'_>, cell: CellId, goal: Goal) -> Result<Drive, Drive> {
        if self.has_passed {
            self.progress = Progress::Arrived;
            return Err(safety::guarded(around, cell, Vec3::ZERO, false));
        }
        if self.reach.is_some_and(|reach| reach != Reach::None)
            && around.time >= self.next_look
            && self.has_strayed(around, cell)
        {
            self.reach = None;
        }
        let reach = self.reach.unwrap_or_else(|| self.plan(around, cell, goal));
        if reach == Reach::None || self.failure_count >= MOST_FAILURES {
            self.progress = Progress::NoRoute;
            return Err(safety::guarded(around, cell, Vec3::ZERO, false));
        }
        self.skip_waypoints(around, cell);
        let (body, waypoint) = (around.body, self.leg.waypoints[self.next]);
        let is_last = self.next + 1 == self.leg.waypoints.len();
        let mut drive = self.drive_to(around, cell, waypoint, is_last);
        match self.leg.then.filter(|_| is_last) {
            Some(link) => match self.crossing.prepare(around, link) {
                Readiness::Approaching => {}
                Readiness::Waiting => self.progress = Progress::Waiting,
                Readiness::Begun => return self.unless_busy(around).map(|_| drive),
                Readiness::Hopeless => self.note_failure(link, around.time),
            },
            None if is_last
                && flat(waypoint.position - body.origin).length() < SPACING
                && (waypoint.position.z - body.origin.z).abs() < 40.0 =>
            {
                self.progress = if reach == Reach::Whole { Progress::Arrived } else { Progress::AsNearAsPossible };
            }
            None => {}
        }
        if self.progress == Progress::Underway {
            drive = self.crowd.steer(around, cell, drive, waypoint.position);
            if self.crowd.has_had_enough() {
                let borders =
                    self.leg.waypoints[self.next..].iter().map(|waypoint| waypoint.link).filter(|&link| link != NONE);
                // Each border has a waypoint on either side, and the way round may be much longer.
                let mut ahead = borders.chain(self.leg.then);
                [(); 4].map(|()| ahead.next()).into_iter().flatten().for_each(|link| self.shun(link, around.time));
            }
            let is_at_door =
                around.nav.grid[waypoint.cell].gate().is_some() && around.machinery.is_in_motion_near(body.origin);
            if is_at_door {
                self.progress = Progress::Waiting;
            }
        }
        Ok(drive)
    }

    /// Whether the bot has been pushed to where it cannot walk straight on, or a door on its way has locked.
    fn has_strayed(&self, around: &Surroundings<'_>, cell: CellId) -> bool {
        let (nav, waypoint) = (around.nav, self.leg.waypoints[self.next]);
        let door = (waypoint.link != NONE).then(|| nav.link(waypoint.link).locked_by()).flatten();
        let is_off_line = || !nav.grid.can_walk(cell, around.body.origin, waypoint.position);
        door.is_some_and(|door| !around.machinery.is_set_off(door))
            || (nav.grid[cell].area != nav.grid[waypoint.cell].area && !self.crowd.is_giving_way() && is_off_line())
    }

    /// Moves on from waypoints that have been reached, and from those that the bot can cut past.
    fn skip_waypoints(&mut self, around: &Surroundings<'_>, cell: CellId) {
        let (grid, body) = (&around.nav.grid, around.body);
        let may_look = around.time >= self.next_look;
        if may_look {
            self.next_look = around.time + LOOK_INTERVAL - 1e-3;
        }
        let stride = (flat(body.velocity).length() * around.dt * 0.6).max(3.0);
        while let [waypoint, following, ..] = self.leg.waypoints[self.next..] {
            let offset = flat(waypoint.position - body.origin);
            let is_passed = offset.length() < SPACING
                && offset.dot(following.position - waypoint.position) < 0.0
                && self.stalls == 0;
            let is_needless = || {
                self.stalls == 0
                    && (grid[cell].area == grid[following.cell].area && grid[cell].clearance > 0
                        || may_look && grid.is_open_line(body.origin, grid[cell].origin.z, following.position))
            };
            if !(offset.length() < stride || is_passed || is_needless()) {
                break;
            }
            self.next += 1;
        }
    }

    fn drive_to(&self, around: &Surroundings<'_>, cell: CellId, waypoint: Waypoint, is_last: bool) -> Drive {
        let (grid, body) = (&around.nav.grid, around.body);
        let distance = flat(waypoint.position - body.origin).length();
        // Beside a drop there is no room to swing wide.
        let heading = flat(waypoint.position - body.origin).normalize_or_zero();
        let is_tight = distance < 4.0 * SPACING && {
            let beyond = grid.walk(waypoint.cell, waypoint.position, waypoint.position + heading * 2.0 * SPACING);
            grid[waypoint.cell].perils != 0 || beyond.stopped.is_some_and(|(side, _)| grid[beyond.last].has_peril(side))
        };
        let speed = if is_tight { safety::speed_at_brink(around, waypoint.position) } else { around.speed() };
        let drive = if is_last && (distance < 2.0 * SPACING || !is_buoyant(body)) {
            Drive::stopping_at(waypoint.position, speed, body, around.dt)
        } else if is_buoyant(body) {
            // A swimmer keeps to the heights of the cells on the way, between which it is known to fit.
            let height = |cells: f32| {
                grid[grid.walk(cell, body.origin, body.origin + heading * (cells * SPACING).min(distance)).last]
                    .origin
                    .z
            };
            Drive::through(waypoint.position.with_z(height(1.0).max(height(2.0))), speed, body)
        } else {
            Drive::through(waypoint.position, speed, body)
        };
        let is_low = |cell: CellId| grid[cell].footing.contains(Footing::CROUCH);
        let next_is_low = self.leg.waypoints.get(self.next + 1).is_some_and(|next| is_low(next.cell));
        Drive { crouch: is_low(cell) || (distance < 1.5 * SPACING && (is_low(waypoint.cell) || next_is_low)), ..drive }
    }

    fn note_failure(&mut self, link: LinkId, time: f64) {
        self.failure_count += 1;
        self.shun(link, time);
    }

    fn shun(&mut self, link: LinkId, time: f64) {
        self.failures.rotate_right(1);
        self.failures[0] = (link, time + FAILURE_MEMORY);
        self.reach = None;
    }

    /// A bot that gets nowhere replans with care, then jumps and shuns the link that it is on, then tries any way out.
    fn watch_headway(&mut self, around: &Surroundings<'_>, mut drive: Drive) -> Drive {
        let origin = around.body.origin;
        let is_excused = self.progress != Progress::Underway || self.crowd.is_in_the_way(around.time);
        // Jumping on the spot is no headway.
        let moved = if self.crossing.link().is_some() || is_buoyant(around.body) {
            origin - self.headway.0
        } else {
            flat(origin - self.headway.0)
        };
        if is_excused || moved.length() > STALL_DISTANCE {
            self.stalls = 0;
            self.headway = (origin, around.time);
        } else if around.time > self.headway.1 + STALL_TIME {
            self.headway.1 = around.time;
            self.stalls += 1;
            let shut = self.cell.and_then(|cell| shut_door_at(around, cell));
            self.barred = shut.map(|door| (door, around.time + LOCK_MEMORY)).or(self.barred);
            let border = self.leg.waypoints.get(self.next).map_or(NONE, |waypoint| waypoint.link);
            if let Some(link) = self.crossing.link().or((self.stalls >= 2).then_some(border)) {
                self.note_failure(link, around.time);
            }
            self.crossing.abandon();
            self.reach = None;
            // A sill that is too thin for cells of its own may lie just under the floor that the bot seems to be on.
            let is_below = |cell: &Cell| cell.origin.z - origin.z > around.game.movement.step_height;
            let here = self.cell.map(|cell| &around.nav.grid[cell]);
            drive.jump = here.is_some_and(|cell| is_below(cell) || (self.stalls >= 2 && cell.perils == 0));
        } else if let (3.., Some(cell)) = (self.stalls, self.cell) {
            let any_way = Angles::level(self.stalls as f32 * 137.5).heading();
            drive = safety::guarded(around, cell, any_way * around.speed(), false);
        }
        drive
    }
}

/// The door at rest that a cell lies in or next to.
fn shut_door_at(around: &Surroundings<'_>, cell: CellId) -> Option<MoverId> {
    let grid = &around.nav.grid;
    let near = Side::ALL.into_iter().filter_map(|side| grid[cell].towards(side)).chain([cell]);
    near.filter_map(|cell| grid[cell].gate()).find(|&door| around.machinery.is_resting(door))
}
