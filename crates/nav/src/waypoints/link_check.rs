//! Checking an authored link by walking or jumping it, with the path follower that bots use.

use fragmind_game::Game;
use fragmind_movement::{Body, Machinery};
use fragmind_world::{Hit, Level, MoverKind, Vec3, Waypoint, WaypointLayout, flat};

use crate::following::{MoveContext, PathFollower, Progress, Traveller};
use crate::graph::Nav;
use crate::move_request::MoveRequest;
use crate::routing::Goal;
use crate::traversal::Simulation;

const TICK_SECONDS: f32 = 0.025;
/// A walk may take this many times as long as a straight run, and this much longer still.
const TIME_LIMIT_FACTOR: f32 = 3.0;
const TIME_MARGIN_SECONDS: f32 = 20.0;
const HEALTH: i32 = 100;

/// How a player got along an authored link.
#[derive(Clone, Copy, Debug, Default)]
pub struct WalkReport {
    /// The horizontal distance travelled, without what a teleporter covers.
    pub distance: f32,
    /// Whether a lift, a ladder or a jump pad did some of the work.
    pub was_carried: bool,
    pub was_teleported: bool,
    pub has_swum: bool,
}

/// Why a player did not get along an authored link.
#[derive(Clone, Copy, Debug)]
pub enum WalkError {
    /// There is no floor at the first waypoint.
    NowhereToStand,
    /// The jump from the first waypoint ends in harm or out of the level.
    BadJump,
    /// The player got no further than this.
    Stuck(Vec3),
    /// The player came to harm here.
    Hurt(Vec3),
}

impl Nav {
    /// Sends a player from one waypoint, by its jump if it has one, to the next if there is one.
    ///
    /// # Errors
    /// Says what went wrong and where, if the player does not get there alive.
    pub fn walk_link(
        &self,
        level: &Level,
        game: &Game,
        from: &Waypoint,
        to: Option<&Waypoint>,
    ) -> Result<WalkReport, WalkError> {
        let mut walk = LinkWalk::start(self, level, game, from)?;
        if walk.report.was_teleported && to.is_none() {
            return Ok(walk.report);
        }
        let travel_seconds = to.map_or(0.0, |to| {
            TIME_LIMIT_FACTOR * to.origin.distance(from.origin) / game.movement.speed
        });
        let max_seconds = TIME_MARGIN_SECONDS + travel_seconds;

        if let Some(jump) = Goal::jump_from(from) {
            while !walk.has_arrived(jump) {
                if walk.has_given_up(jump, max_seconds) {
                    return Err(WalkError::BadJump);
                }
                walk.tick(jump)?;
            }
        }
        if let Some(to) = to {
            let goal = Goal::waypoint(to);
            while !walk.has_arrived(goal) && !to.is_reached_from(walk.origin()) {
                if walk.has_given_up(goal, max_seconds) {
                    return Err(WalkError::Stuck(walk.origin()));
                }
                walk.tick(goal)?;
            }
            if !walk.is_near_enough_to(to) {
                return Err(WalkError::Stuck(walk.origin()));
            }
        }
        Ok(walk.report)
    }
}

/// A simulated player on an authored link.
struct LinkWalk<'a> {
    nav: &'a Nav,
    level: &'a Level,
    game: &'a Game,
    simulation: Simulation<'a>,
    follower: PathFollower,
    report: WalkReport,
}

impl<'a> LinkWalk<'a> {
    fn start(
        nav: &'a Nav,
        level: &'a Level,
        game: &'a Game,
        from: &Waypoint,
    ) -> Result<Self, WalkError> {
        let cell = nav
            .cell_at_waypoint(from.origin)
            .ok_or(WalkError::NowhereToStand)?;
        let start = &nav.grid[nav.nearest_cell_outside_doors(cell)];
        let body = Body {
            crouched: start.needs_crouch(),
            ..Body::at(start.origin)
        };
        let mut simulation =
            Simulation::new(level, game, Machinery::new(level, 0.0), body, TICK_SECONDS);
        // The first tick tells the body what it stands on or swims in.
        simulation
            .tick(&MoveRequest::STAND)
            .map_err(|_| WalkError::Hurt(start.origin))?;
        let mut report = WalkReport::default();
        report.record_tick(&body, &simulation.body);
        Ok(Self {
            nav,
            level,
            game,
            simulation,
            follower: PathFollower::default(),
            report,
        })
    }

    fn origin(&self) -> Vec3 {
        self.simulation.body.origin
    }

    fn has_arrived(&self, goal: Goal) -> bool {
        self.follower.progress_to(goal) == Progress::Arrived
    }

    fn has_given_up(&self, goal: Goal, max_seconds: f32) -> bool {
        self.follower.progress_to(goal).has_failed() || self.simulation.seconds > max_seconds
    }

    fn tick(&mut self, goal: Goal) -> Result<(), WalkError> {
        let before = self.simulation.body;
        let context = MoveContext {
            nav: self.nav,
            level: self.level,
            game: self.game,
            machinery: &self.simulation.machinery,
            body: &before,
            health: HEALTH,
            traveller: Traveller {
                may_enter_traps: true,
                ..Traveller::default()
            },
            is_nav_outdated: false,
            nearby_players: &[],
            time: f64::from(self.simulation.seconds),
            dt: TICK_SECONDS,
        };
        let request = self.follower.travel(&context, goal);
        let result = self.simulation.tick(&request);
        let has_survived = result.is_ok() && self.simulation.damage < HEALTH as f32;
        if !has_survived {
            return Err(WalkError::Hurt(before.origin));
        }
        self.report.record_tick(&before, &self.simulation.body);
        Ok(())
    }

    /// Allows for a waypoint that hangs a little way out, or over a lift that is not there now.
    fn is_near_enough_to(&self, point: &Waypoint) -> bool {
        let horizontal_reach = Waypoint::HORIZONTAL_REACH;
        let is_over_mover = || {
            self.level
                .movers
                .iter()
                .zip(self.simulation.machinery.poses())
                .any(|(mover, pose)| {
                    let to_mover = pose.bounds.nearest(point.origin) - point.origin;
                    mover.kind != MoverKind::Button && flat(to_mover).length() < horizontal_reach
                })
        };
        let to_point = point.origin - self.origin();
        to_point.z.abs() < Waypoint::REACH_DISTANCE
            && (flat(to_point).length() < 2.0 * horizontal_reach || is_over_mover())
    }
}

impl WalkReport {
    /// Returns whether the player went so far round that this was no longer the link as drawn.
    ///
    /// A level link in the open gets little tolerance: a bot that ran straight along it would fall
    /// or burn.
    pub fn is_detour(
        &self,
        level: &Level,
        from: &Waypoint,
        to: &Waypoint,
        layout: WaypointLayout,
    ) -> bool {
        const STRICT_FACTOR: f32 = 1.25;
        const STRICT_MARGIN: f32 = 160.0;
        const LENIENT_FACTOR: f32 = 2.0;
        const LENIENT_MARGIN: f32 = 384.0;

        let straight_distance = from.origin.distance(to.origin);
        let is_meant_to_be_straight = layout == WaypointLayout::Pathways
            && (from.origin.z - to.origin.z).abs() < Waypoint::REACH_DISTANCE
            && !self.was_carried
            && level.collision.line_of_sight(from.origin, to.origin);
        let max_distance = if is_meant_to_be_straight {
            STRICT_FACTOR * straight_distance + STRICT_MARGIN
        } else {
            LENIENT_FACTOR * straight_distance + LENIENT_MARGIN
        };
        self.distance > max_distance
    }

    fn record_tick(&mut self, before: &Body, after: &Body) {
        /// A launch that moves the body further than this in one tick is a teleport.
        const MIN_TELEPORT_DISTANCE: f32 = 64.0;

        let was_launched = after.launches != before.launches;
        if was_launched && after.origin.distance(before.origin) > MIN_TELEPORT_DISTANCE {
            self.was_teleported = true;
        } else {
            self.distance += flat(after.origin - before.origin).length();
            self.was_carried |= was_launched;
        }
        let was_lifted =
            matches!(after.ground, Some(Hit::Mover(_))) && after.origin.z != before.origin.z;
        self.was_carried |= was_lifted || after.ladder.is_some();
        self.has_swum |= after.is_swimming();
    }
}
