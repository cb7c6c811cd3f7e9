//! A jump that someone has written down as a velocity, flown as nearly as a player's keys allow.

use fragmind_game::Game;
use fragmind_movement::{Body, Machinery};
use fragmind_world::{Level, Vec3, flat};

use super::Surroundings;
use crate::Drive;
use crate::course::{Action, Pilot, Stage};
use crate::trial::{FINE_TICK, Trial};

/// Seconds.
const LONGEST_LEAP: f32 = 6.0;
const RUN_UP: f32 = 64.0;
/// A leap that ends this near to where it should needs no run-up.
const NEAR_ENOUGH: f32 = 24.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Leap {
    stages: [Stage; 3],
    pilot: Pilot,
    launches: u8,
    deadline: f64,
}

impl Leap {
    /// `None` if the jump, or the best that a player can make of it, ends in harm.
    pub fn plan(around: &Surroundings<'_>, from: Vec3, velocity: Vec3) -> Option<Self> {
        let (body, profile) = (around.body, &around.game.movement);
        let from = from.with_z(body.origin.z);
        let thrown = Body { origin: from, velocity, ground: None, ..*body };
        let (aim, end) = rehearse(around, thrown, Pilot::in_flight(body), &[Action::Land.at(from).coasting()])?;
        let (heading, distance) = flat(aim - from).normalize_and_length();
        let heading = if distance < 1.0 { Vec3::ZERO } else { heading };
        let flight = profile.flight_time(profile.jump_speed, aim.z - from.z);
        let pace = flight.map_or(1.0, |seconds| 1.15 * distance / seconds / profile.speed).clamp(0.3, 1.0);
        let start = around.nav.walk_towards(from, from - heading * RUN_UP);
        let stages =
            [Action::Walk.at(start), Stage { pace, ..Action::Jump { heading }.at(from) }, Action::Land.at(aim)];
        let attempt = |stage: usize| {
            let pilot = Pilot::new(body).skipping(stage);
            rehearse(around, *body, pilot, &stages).map(|(_, own_end)| (own_end.distance(end), pilot))
        };
        let at_once = attempt(1);
        let with_run_up = at_once.is_none_or(|(miss, _)| miss > NEAR_ENOUGH).then(|| attempt(0)).flatten();
        let (_, pilot) = at_once.into_iter().chain(with_run_up).min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(Self { stages, pilot, launches: body.launches, deadline: around.time + f64::from(LONGEST_LEAP) })
    }

    /// `None` once it is over.
    pub fn steer(&mut self, around: &Surroundings<'_>) -> Option<Drive> {
        let is_on = around.body.launches == self.launches && around.time < self.deadline;
        self.pilot
            .steer(&self.stages, around.body, around.machinery, &around.game.movement, around.dt)
            .filter(|_| is_on)
    }
}

impl crate::Nav {
    /// Whether a body that is in the air, and steers for `aim`, comes down within a straight walk of it.
    pub fn lands_at(&self, level: &Level, game: &Game, machinery: &Machinery, body: Body, aim: Vec3) -> bool {
        let mut trial = Trial::new(level, game, machinery.clone(), body, 2.0 * FINE_TICK);
        let has_landed = trial
            .fly(Pilot::in_flight(&body), &[Action::Land.at(aim)], 3.0, |_| {})
            .and_then(|()| trial.settle())
            .is_some();
        has_landed && self.leads_straight(trial.body.origin, aim)
    }
}

/// Where a flight ends or meets a pad or a teleporter, and where the body comes to rest.
fn rehearse(around: &Surroundings<'_>, body: Body, pilot: Pilot, stages: &[Stage]) -> Option<(Vec3, Vec3)> {
    let mut trial = Trial::new(around.level, around.game, around.machinery.clone(), body, around.dt.max(FINE_TICK));
    let mut last = body;
    trial.fly(pilot, stages, LONGEST_LEAP, |now| last = if now.launches == body.launches { *now } else { last })?;
    let overshoot = if trial.body.launches == body.launches { Vec3::ZERO } else { last.velocity * 0.1 };
    trial.settle()?;
    let cell = around.nav.cell_of(&trial.body)?;
    (!around.nav.area(around.nav.grid[cell].area).is_harmful()).then_some((last.origin + overshoot, trial.body.origin))
}
