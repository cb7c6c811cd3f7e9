//! Really walking or jumping an authored link, with the legs that a bot has in play.

use fragmind_game::Game;
use fragmind_movement::{Body, Machinery, Pose};
use fragmind_world::{Hit, Layout, Level, MoverKind, Vec3, Waypoint, flat};

use crate::trial::Trial;
use crate::{Drive, Follower, Goal, Nav, Progress, Surroundings};

const TICK: f32 = 0.025;
/// Seconds, on top of those that the distance takes.
const PATIENCE: f32 = 20.0;
const DEADLY: f32 = 100.0;

/// How a link was got along.
#[derive(Clone, Copy, Debug, Default)]
pub struct Walked {
    /// Over the ground, without what a teleporter covers.
    pub distance: f32,
    /// A lift, a ladder or a jump pad did some of the work.
    pub was_carried: bool,
    pub was_teleported: bool,
    pub has_swum: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Mishap {
    NowhereToStand,
    /// The jump from the point ends in harm or out of the level.
    BadJump,
    Stuck(Vec3),
    Hurt(Vec3),
}

impl Nav {
    /// Sends a player from one point, by its jump if it has one, to the next if there is one.
    pub fn walk_link(
        &self,
        level: &Level,
        game: &Game,
        from: &Waypoint,
        to: Option<&Waypoint>,
    ) -> Result<Walked, Mishap> {
        let start = &self.grid[self.clear_of_doors(self.cell_at_waypoint(from.origin).ok_or(Mishap::NowhereToStand)?)];
        let body = Body { crouched: start.footing.contains(crate::grid::Footing::CROUCH), ..Body::at(start.origin) };
        let mut trial = Trial::new(level, game, Machinery::new(level, 0.0), body, TICK);
        // This tells the body what it stands on or swims in.
        trial.step(&Drive::STAND).ok_or(Mishap::Hurt(start.origin))?;
        let (mut legs, mut walked) = (Follower::default(), Walked::default());
        walked.note(&body, &trial.body);
        if walked.was_teleported && to.is_none() {
            return Ok(walked);
        }
        let limit = PATIENCE + to.map_or(0.0, |to| 3.0 * to.origin.distance(from.origin) / game.movement.speed);
        for goal in Goal::jump_from(from).into_iter().chain(to.map(Goal::waypoint)) {
            let is_jump = matches!(goal, Goal::Leap { .. });
            while legs.progress_to(goal) != Progress::Arrived
                && (is_jump || !to.is_some_and(|to| to.is_reached_from(trial.body.origin)))
            {
                let (before, time) = (trial.body, f64::from(trial.seconds));
                if legs.progress_to(goal).has_failed() || trial.seconds > limit {
                    return Err(if is_jump { Mishap::BadJump } else { Mishap::Stuck(before.origin) });
                }
                let machinery = &trial.machinery;
                let around = Surroundings {
                    nav: self,
                    level,
                    game,
                    machinery,
                    body: &before,
                    health: 100,
                    others: &[],
                    time,
                    dt: TICK,
                };
                let drive = legs.travel(&around, goal);
                trial.step(&drive).filter(|()| trial.damage < DEADLY).ok_or(Mishap::Hurt(before.origin))?;
                walked.note(&before, &trial.body);
            }
        }
        let has_missed = to.is_some_and(|to| !is_as_good_as_there(level, &trial, to));
        if has_missed { Err(Mishap::Stuck(trial.body.origin)) } else { Ok(walked) }
    }
}

/// A point may hang a little way out, or over a lift that is not there at the moment.
fn is_as_good_as_there(level: &Level, trial: &Trial<'_>, point: &Waypoint) -> bool {
    let offset = point.origin - trial.body.origin;
    let is_under =
        |pose: &Pose| flat(pose.bounds.nearest(point.origin) - point.origin).length() < Waypoint::HORIZONTAL_REACH;
    let is_over_mover = || {
        level
            .movers
            .iter()
            .zip(trial.machinery.poses())
            .any(|(mover, pose)| mover.kind != MoverKind::Button && is_under(pose))
    };
    offset.z.abs() < Waypoint::REACH_DISTANCE
        && (flat(offset).length() < 2.0 * Waypoint::HORIZONTAL_REACH || is_over_mover())
}

impl Walked {
    /// Whether the way was no longer the link that was drawn. One that is in the open and on a level leaves little
    /// room for doubt: a bot that ran straight along it would fall or burn.
    pub fn is_detour(&self, level: &Level, [from, to]: [&Waypoint; 2], layout: Layout) -> bool {
        let (straight, is_level) =
            (from.origin.distance(to.origin), (from.origin.z - to.origin.z).abs() < Waypoint::REACH_DISTANCE);
        let is_plain = layout == Layout::Pathways
            && is_level
            && !self.was_carried
            && level.collision.line_of_sight(from.origin, to.origin);
        self.distance > if is_plain { 1.25 * straight + 160.0 } else { 2.0 * straight + 384.0 }
    }
    fn note(&mut self, before: &Body, after: &Body) {
        let (stride, was_launched) = (flat(after.origin - before.origin).length(), after.launches != before.launches);
        let has_teleported = was_launched && after.origin.distance(before.origin) > 64.0;
        let is_lifted = matches!(after.ground, Some(Hit::Mover(_))) && after.origin.z != before.origin.z;
        self.distance += if has_teleported { 0.0 } else { stride };
        self.was_teleported |= has_teleported;
        self.was_carried |= is_lifted || after.ladder.is_some() || (was_launched && !has_teleported);
        self.has_swum |= after.is_swimming();
    }
}
