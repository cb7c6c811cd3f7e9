//! Taking a link that has a course. The bot rehearses it first, from exactly where and how fast it is, and goes only
//! when that ends well. This one rule times a moving platform, waits for a lift and never jumps short.

use fragmind_movement::{Body, Machinery, Timers};
use fragmind_world::{Vec3, flat};

use super::Surroundings;
use crate::course::{Action, Pilot, Stage};
use crate::drive::is_buoyant;
use crate::graph::LinkId;
use crate::trial::{FINE_TICK, Trial};
use crate::{Drive, Link, LinkKind};

/// Rehearsals begin this near to the start of a course.
const NEAR: f32 = 40.0;
/// Seconds between rehearsals.
const INTERVAL: f64 = 0.09;
/// Seconds at the start, on top of the course's own patience, before it is given up.
const PATIENCE: f32 = 0.45;

pub(super) struct Failed;

pub(super) enum Readiness {
    Approaching,
    Waiting,
    Begun,
    /// It does not end where it should. If it ends safely all the same, it has been begun.
    Hopeless,
}

/// How a rehearsal that ended safely went.
#[derive(Clone, Copy)]
struct Rehearsal {
    seconds: f32,
    is_as_proven: bool,
}

#[derive(Clone, Copy, Debug)]
struct Underway {
    link: LinkId,
    pilot: Pilot,
    deadline: f64,
}

#[derive(Debug, Default)]
pub(super) struct Crossing {
    underway: Option<Underway>,
    stages: Vec<Stage>,
    /// The link at whose start the bot is, and since when.
    at_start: Option<(LinkId, f64)>,
    next_rehearsal: f64,
    /// Kept for its memory.
    spare: Machinery,
}

impl Crossing {
    pub fn link(&self) -> Option<LinkId> {
        self.underway.map(|underway| underway.link)
    }

    pub fn abandon(&mut self) {
        (self.underway, self.at_start) = (None, None);
    }

    /// The goal has changed: drops the course, unless stopping now would be dangerous.
    pub fn reconsider(&mut self, body: &Body) {
        let is_harmless = |stage: &Stage| {
            matches!(
                stage.action,
                Action::Walk
                    | Action::Swim
                    | Action::Enter(_)
                    | Action::StandBack(_)
                    | Action::Press(_)
                    | Action::Operate(_)
                    | Action::Shoot(_)
                    | Action::Await { .. }
            )
        };
        if !body.is_falling() && self.stage().is_none_or(is_harmless) {
            self.abandon();
        }
    }

    fn stage(&self) -> Option<&Stage> {
        self.stages.get(self.underway?.pilot.stage)
    }

    pub fn is_waiting(&self, around: &Surroundings<'_>) -> bool {
        self.stage().is_some_and(Stage::may_wait) || around.machinery.is_in_motion_near(around.body.origin)
    }

    /// Called on the way to the start of a link.
    pub fn prepare(&mut self, around: &Surroundings<'_>, id: LinkId) -> Readiness {
        let (body, link) = (around.body, around.nav.link(id));
        let distance = if body.is_swimming() {
            (link.start - body.origin).length()
        } else {
            flat(link.start - body.origin).length()
        };
        let Some(course) = link.course().filter(|_| distance < NEAR && !body.is_falling()) else {
            return Readiness::Approaching;
        };
        let waited = self.at_start.filter(|&(link, _)| link == id).map(|(_, since)| since);
        self.at_start = (distance < NEAR / 4.0).then_some((id, waited.unwrap_or(around.time)));
        let is_overdue = waited.is_some_and(|since| around.time > since + f64::from(course.patience + PATIENCE));
        if around.time >= self.next_rehearsal || is_overdue {
            self.stages.clear();
            if body.flying && !matches!(link.kind, LinkKind::Teleporter | LinkKind::Button | LinkKind::Breakable) {
                self.stages.extend(by_air(link));
            } else {
                self.stages.extend(&course.stages);
            }
            let rehearsal =
                self.rehearse(around, link, Pilot::new(body)).filter(|rehearsal| rehearsal.is_as_proven || is_overdue);
            self.underway = rehearsal.map(|Rehearsal { seconds, .. }| Underway {
                link: id,
                pilot: Pilot::new(body),
                deadline: around.time + f64::from(1.5 * seconds + 1.0),
            });
            if is_overdue || rehearsal.is_some() {
                self.at_start = None;
                return if is_overdue { Readiness::Hopeless } else { Readiness::Begun };
            }
        }
        if course.patience > 0.0 && self.at_start.is_some() { Readiness::Waiting } else { Readiness::Approaching }
    }

    /// `None` once the course is done.
    pub fn steer(&mut self, around: &Surroundings<'_>) -> Result<Option<Drive>, Failed> {
        let Some(mut underway) = self.underway.take() else { return Ok(None) };
        let body = around.body;
        let is_jostled = body.timers.contains(Timers::KNOCKBACK) && body.launcher.is_none()
            || around.others.iter().any(|other| other.distance(body.origin) < 56.0);
        if is_jostled && around.time >= self.next_rehearsal {
            self.rehearse(around, around.nav.link(underway.link), underway.pilot).ok_or(Failed)?;
        }
        if around.time > underway.deadline {
            return Err(Failed);
        }
        let drive = underway.pilot.steer(&self.stages, body, around.machinery, &around.game.movement, around.dt);
        self.underway = drive.map(|_| underway);
        Ok(drive)
    }

    /// Flies the rest of the course in the mind. `None` if that ends badly.
    fn rehearse(&mut self, around: &Surroundings<'_>, link: &Link, pilot: Pilot) -> Option<Rehearsal> {
        let course = link.course()?;
        self.next_rehearsal = around.time + INTERVAL;
        let mut machinery = std::mem::take(&mut self.spare);
        machinery.copy_from(around.machinery);
        let mut trial = Trial::new(around.level, around.game, machinery, *around.body, around.dt.max(FINE_TICK));
        let limit = 1.5 * course.seconds + course.patience.min(3.0) + 2.0;
        let is_yet_to_pass = self.stages[pilot.stage..].iter().any(|stage| matches!(stage.action, Action::Pass { .. }));
        let mut to_touch = course.fetches.filter(|_| is_yet_to_pass);
        let watch = |body: &Body| to_touch = to_touch.filter(|spot| !spot.contains(body.origin));
        let has_ended =
            trial.fly(pilot, &self.stages, limit, watch).is_some() && (trial.body.flying || trial.settle().is_some());
        let (body, seconds) = (trial.body, trial.seconds);
        self.spare = trial.machinery;
        let is_there = || {
            is_buoyant(&body) && body.origin.distance(link.end) < 96.0
                || around.nav.leads_straight(body.origin, link.end)
        };
        let is_as_proven = has_ended && to_touch.is_none() && is_there();
        let is_safe =
            || around.nav.cell_of(&body).is_some_and(|cell| !around.nav.area(around.nav.grid[cell].area).is_harmful());
        (is_as_proven || has_ended && is_safe()).then_some(Rehearsal { seconds, is_as_proven })
    }
}

/// Up, across and down, for a bot that can fly.
fn by_air(link: &Link) -> [Stage; 3] {
    let height = link.start.z.max(link.end.z) + 8.0;
    [link.start.with_z(height), link.end.with_z(height), link.end + Vec3::Z * 8.0].map(|point| Action::Swim.at(point))
}
