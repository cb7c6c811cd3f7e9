//! Capture the flag.

use fragmind_nav::Goal;
use fragmind_world::{Team, Vec3};

use super::{Assignment, Choice, NEAR, Role, stand_and_fight};
use crate::Flag;
use crate::FlagState::{Carried, Dropped, Home};
use crate::bot::Bot;
use crate::wants::Prospect;

/// A guard fetches the items within this many seconds of the flag, and else patrols within this distance.
const GUARD_SECONDS: f32 = 4.0;
const PATROL_RANGE: f32 = 450.0;
/// Seconds for which a carrier waits for its own flag before it goes after that itself.
const CARRIER_PATIENCE: f64 = 45.0;
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Task {
    Attack,
    Defend,
    Carry,
    Return,
    Escort,
}

impl Task {
    pub fn name(self) -> &'static str {
        ["attack flag", "defend flag", "carry flag", "return flag", "escort carrier"][self as usize]
    }

    pub fn choose(bot: &Bot<'_>, team: Team) -> Choice {
        let [ours, theirs] = flags(bot, team);
        let is_within = |flag: Flag, range: f32| flag.origin.is_some_and(|place| place.distance(bot.origin()) < range);
        let chosen = match (ours.state, theirs.state, bot.role) {
            (Dropped, ..) if is_within(ours, 600.0) => (Self::Return, "its own flag lies near"),
            _ if bot.me.has_flag => (Self::Carry, "has the flag"),
            (_, Dropped, _) if is_within(theirs, 1000.0) => (Self::Attack, "the enemy's flag lies near"),
            (Carried | Dropped, _, Role::Defend) | (Carried | Dropped, Carried, _) => {
                (Self::Return, "its own flag is gone")
            }
            (Carried, ..) if is_within(ours, 800.0) => (Self::Return, "the enemy's carrier is near"),
            (Home, Carried, Role::Attack) => (Self::Escort, "a teammate has the flag"),
            (.., Role::Attack) => (Self::Attack, "its role is to attack"),
            (.., Role::Defend) => (Self::Defend, "its role is to defend"),
        };
        let can_wait = match chosen.0 {
            Self::Defend | Self::Escort => true,
            Self::Return => ours.origin.is_none(),
            Self::Attack | Self::Carry => false,
        };
        (super::Task::Flag(chosen.0), chosen.1, can_wait)
    }
}

/// What the bot knows of its own team's flag and of the enemy's.
fn flags(bot: &Bot<'_>, team: Team) -> [Flag; 2] {
    [team, team.other()].map(|team| bot.memory.flags[team as usize].0)
}

impl Assignment {
    pub(super) fn play_for_flag(&mut self, bot: &mut Bot<'_>, task: Task) {
        let Some(team) = bot.me.team else { return };
        let [Some(home), Some(away)] = [team, team.other()].map(|team| bot.venue.level.flag_stand(team)) else {
            return;
        };
        let [ours, theirs] = flags(bot, team);
        let carries =
            |position: Vec3| ours.state == Carried && ours.origin.is_some_and(|flag| flag.distance(position) < 48.0);
        let carrier = bot.enemies_in_sight().find(|enemy| carries(enemy.position)).map(|enemy| enemy.id);
        bot.intent.target = carrier.or(bot.intent.target);

        let is_far = |place: &Vec3| place.distance(bot.origin()) > NEAR;
        let is_stalemate = task == Task::Carry && ours.state != Home && bot.time > self.since + CARRIER_PATIENCE;
        let task = if is_stalemate { Task::Return } else { task };
        let place = match task {
            Task::Attack => theirs.origin.filter(|_| theirs.state == Dropped),
            Task::Return => ours.origin,
            Task::Escort => theirs.origin.filter(is_far),
            Task::Defend | Task::Carry => None,
        };
        match (place.filter(|&place| bot.is_worth_going_to(place)), task) {
            (Some(place), Task::Return) if carrier.is_some() && !is_far(&place) => stand_and_fight(bot),
            (Some(place), _) => _ = self.pursue(bot, place),
            (None, Task::Attack) if theirs.state == Home => self.run_to(bot, away),
            (None, Task::Carry) if ours.state == Home => self.run_to(bot, home),
            // Whoever has the flag will have to bring it there.
            (None, Task::Attack | Task::Return) => self.guard(bot, away),
            (None, Task::Carry | Task::Defend | Task::Escort) => self.guard(bot, home),
        }
    }

    /// Takes the items on the way that are worth the time which they add.
    fn run_to(&mut self, bot: &mut Bot<'_>, stand: usize) {
        let weight_per_second = if bot.me.has_flag { 70.0 } else { 20.0 };
        let gain = |bot: &Bot<'_>, prospect: Prospect| {
            let added = prospect.seconds + seconds_onwards(bot, prospect.pickup, stand)? - seconds_to(bot, stand)?;
            (prospect.seconds < 4.0).then(|| prospect.weight - weight_per_second * added.max(0.2))
        };
        if !self.fetches(bot, gain) {
            bot.travel(Goal::Objective(stand));
        }
    }

    fn guard(&mut self, bot: &mut Bot<'_>, stand: usize) {
        if seconds_to(bot, stand).is_some_and(|seconds| seconds > 1.5 * GUARD_SECONDS) {
            return self.run_to(bot, stand);
        }
        let gain = |bot: &Bot<'_>, prospect: Prospect| {
            (seconds_onwards(bot, prospect.pickup, stand)? < GUARD_SECONDS)
                .then_some(prospect.weight - 4.0 * prospect.seconds)
        };
        if self.fetches(bot, gain) {
            return;
        }
        if bot.intent.target.is_some() {
            return stand_and_fight(bot);
        }
        self.patrol(bot, bot.venue.level.objectives[stand].origin, PATROL_RANGE);
    }
}

fn seconds_to(bot: &Bot<'_>, stand: usize) -> Option<f32> {
    bot.venue.nav.seconds_to_objective(stand, bot.area()?, bot.origin())
}

/// From a pickup to a flag's stand.
fn seconds_onwards(bot: &Bot<'_>, pickup: usize, stand: usize) -> Option<f32> {
    let (nav, origin) = (&bot.venue.nav, bot.venue.level.pickups[pickup].origin);
    nav.seconds_to_objective(stand, nav.area_after(pickup)?, origin)
}
