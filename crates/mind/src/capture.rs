//! Capture the flag, for any brain. While a task is pressing it suspends the brain, which is left to fight the
//! battles that the task can wait for.

use fragmind_game::Mode;
use fragmind_nav::{Goal, Progress};
use fragmind_world::{Team, Vec3};

use crate::Flag;
use crate::FlagState::{Carried, Dropped, Home};
use crate::bot::{Bot, Movement};
use crate::wants::{Loot, Prospect};

/// Seconds between looks for an item.
const LOOK_INTERVAL: f32 = 0.4;
/// A guard fetches the items within this many seconds of the flag, and else patrols within this distance.
const GUARD_SECONDS: f32 = 4.0;
const PATROL_RANGE: f32 = 450.0;
/// Seconds for which a carrier waits for its own flag before it goes after that itself.
const CARRIER_PATIENCE: f64 = 45.0;
/// A moving goal is planned for anew once it is this far from the old one.
const NEW_PLACE: f32 = 96.0;

/// What a bot does for its team while both flags are at home.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Attack,
    Defend,
}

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

    /// The task and why. `Err` says why there is none.
    pub fn choose(bot: &Bot<'_>) -> Result<(Self, &'static str), &'static str> {
        let team =
            bot.me.team.filter(|_| bot.venue.mode == Mode::Ctf && !bot.is_intermission).ok_or("play has stopped")?;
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
        let mut enemies = bot.memory.contacts.iter().filter(|contact| contact.is_enemy);
        let is_in_battle =
            enemies.any(|enemy| enemy.seconds_unseen(bot.time) < 1.0 && enemy.position.distance(bot.origin()) < 900.0);
        if can_wait && is_in_battle { Err("an enemy is near") } else { Ok(chosen) }
    }
}

/// What the bot knows of its own team's flag and of the enemy's.
fn flags(bot: &Bot<'_>, team: Team) -> [Flag; 2] {
    [team, team.other()].map(|team| bot.memory.flags[team as usize].0)
}

/// A task under way.
#[derive(Debug)]
pub(crate) struct Assignment {
    pub task: Task,
    /// A pickup that is fetched first.
    detour: Option<usize>,
    next_look: f64,
    since: f64,
    /// Where the bot is heading, if that is no flag's stand.
    place: Option<Vec3>,
}

impl Assignment {
    pub fn new(task: Task, time: f64) -> Self {
        Self { task, since: time, detour: None, next_look: f64::MIN, place: None }
    }

    pub fn carry_out(&mut self, bot: &mut Bot<'_>) {
        let Some(team) = bot.me.team else { return };
        let [Some(home), Some(away)] = [team, team.other()].map(|team| bot.venue.level.flag_stand(team)) else {
            return;
        };
        let [ours, theirs] = flags(bot, team);
        let carries =
            |position: Vec3| ours.state == Carried && ours.origin.is_some_and(|flag| flag.distance(position) < 48.0);
        let carrier = bot.enemies_in_sight().find(|enemy| carries(enemy.position)).map(|enemy| enemy.id);
        bot.intent.target = carrier.or_else(|| bot.keep_or_find_target(0.5));

        let is_far = |place: &Vec3| place.distance(bot.origin()) > 250.0;
        let is_stalemate = self.task == Task::Carry && ours.state != Home && bot.time > self.since + CARRIER_PATIENCE;
        let task = if is_stalemate { Task::Return } else { self.task };
        let place = match task {
            Task::Attack => theirs.origin.filter(|_| theirs.state == Dropped),
            Task::Return => ours.origin,
            Task::Escort => theirs.origin.filter(is_far),
            Task::Defend | Task::Carry => None,
        };
        match (place.filter(|&place| bot.is_worth_going_to(place)), task) {
            (Some(place), Task::Return) if carrier.is_some() && !is_far(&place) => stand_and_fight(bot),
            (Some(place), _) => {
                // A flag on the floor has to be touched, so it is the exact place that counts once the bot is close.
                let slack = if is_far(&place) { NEW_PLACE } else { 16.0 };
                let kept = self.place.filter(|kept| kept.distance(place) < slack);
                bot.travel(Goal::Place(*self.place.insert(kept.unwrap_or(place))));
            }
            (None, Task::Attack) if theirs.state == Home => self.run_to(bot, away),
            (None, Task::Carry) if ours.state == Home => self.run_to(bot, home),
            // Whoever has the flag will have to bring it there.
            (None, Task::Attack | Task::Return) => self.guard(bot, away),
            (None, Task::Carry | Task::Defend | Task::Escort) => self.guard(bot, home),
        }
    }

    /// Takes the items on the way that are worth the time which they add.
    fn run_to(&mut self, bot: &mut Bot<'_>, stand: usize) {
        let weight_per_second = if self.task == Task::Carry { 70.0 } else { 20.0 };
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
        let (nav, flag) = (&bot.venue.nav, bot.venue.level.objectives[stand].origin);
        let centre = nav.floor_near(flag).unwrap_or(flag);
        let post = self.place.filter(|post| post.distance(centre) < 1.5 * PATROL_RANGE);
        let post = post.unwrap_or_else(|| nav.walk_towards(centre, centre + bot.random.heading() * PATROL_RANGE));
        let progress = bot.travel(Goal::Place(post));
        self.place = Some(post).filter(|_| progress != Progress::Arrived && !progress.has_failed());
    }

    /// Heads for the pickup with the highest `gain` above 0. False if there is none.
    fn fetches(&mut self, bot: &mut Bot<'_>, gain: impl Fn(&Bot<'_>, Prospect) -> Option<f32>) -> bool {
        self.detour = self.detour.filter(|&pickup| bot.prospect(pickup, 0.0).is_some());
        if self.detour.is_none() && bot.time >= self.next_look {
            self.next_look = bot.after(LOOK_INTERVAL);
            let rate =
                |pickup: usize| Some((gain(bot, bot.prospect(pickup, 0.0)?).filter(|&gain| gain > 0.0)?, pickup));
            let best = (0..bot.venue.level.pickups.len()).filter_map(rate).max_by(|a, b| a.0.total_cmp(&b.0));
            self.detour = best.map(|(_, pickup)| pickup);
        }
        let Some(pickup) = self.detour else { return false };
        if bot.travel(Goal::Pickup(pickup)).has_failed() {
            bot.give_up_on(Loot::Pickup(pickup), 20.0);
        }
        true
    }
}

fn stand_and_fight(bot: &mut Bot<'_>) {
    bot.intent.movement = bot.intent.target.map_or(Movement::Stand, Movement::Duel);
}

fn seconds_to(bot: &Bot<'_>, stand: usize) -> Option<f32> {
    bot.venue.nav.seconds_to_objective(stand, bot.area()?, bot.origin())
}

/// From a pickup to a flag's stand.
fn seconds_onwards(bot: &Bot<'_>, pickup: usize, stand: usize) -> Option<f32> {
    let (nav, origin) = (&bot.venue.nav, bot.venue.level.pickups[pickup].origin);
    nav.seconds_to_objective(stand, nav.area_after(pickup)?, origin)
}
