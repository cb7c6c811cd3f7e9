//! What a game mode asks of any brain. While a task is pressing it suspends the brain, which is left to fight the
//! battles that the task can wait for.

mod capture;
mod industry;
mod posts;

use fragmind_game::Mode;
use fragmind_nav::{Goal, Progress};
use fragmind_world::{PlayerId, Vec3};

use crate::bot::{Bot, Movement};
use crate::wants::{Loot, Prospect};

/// Seconds between looks for an item.
const LOOK_INTERVAL: f32 = 0.4;
/// A moving goal is planned for anew once it is this far from the old one.
const NEW_PLACE: f32 = 96.0;
/// A bot is with what it follows at this distance.
const NEAR: f32 = 250.0;
/// Of a patrol's spots, the one furthest from the bot's teammates is taken.
const PATROL_SPOTS: usize = 3;

/// What a bot does for its team while nothing is more pressing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Attack,
    Defend,
}

/// The part of its role that a bot has been given for itself. A number is an index into the frame's assets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mission {
    /// Steals it or, if it is equipment, breaks it.
    Raid(usize),
    Escort(PlayerId),
    Guard(usize),
    Hold(Vec3),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Task {
    Flag(capture::Task),
    Industry(industry::Task),
    TakeFlag,
    HoldFlag,
}

impl Task {
    pub fn name(self) -> &'static str {
        match self {
            Self::Flag(task) => task.name(),
            Self::Industry(task) => task.name(),
            Self::TakeFlag => "take flag",
            Self::HoldFlag => "hold flag",
        }
    }

    /// The task and why. `Err` says why there is none.
    pub fn choose(bot: &Bot<'_>) -> Result<(Self, &'static str), &'static str> {
        let team = bot.me.team.filter(|_| !bot.is_intermission).ok_or("play has stopped")?;
        let (task, why, can_wait) = match bot.venue.mode {
            _ if bot.directions.ignores & crate::Directions::IGNORE_GOALS != 0 => {
                return Err("ignores the mode's goals");
            }
            Mode::Ctf => capture::Task::choose(bot, team),
            Mode::Industry => industry::Task::choose(bot).ok_or("has nothing to do for its company")?,
            Mode::Flags => posts::choose(bot).ok_or("there is no flag")?,
            _ => return Err("the mode has no tasks"),
        };
        let mut enemies = bot.memory.contacts.iter().filter(|contact| contact.is_enemy);
        let is_in_battle =
            enemies.any(|enemy| enemy.seconds_unseen(bot.time) < 1.0 && enemy.position.distance(bot.origin()) < 900.0);
        if can_wait && is_in_battle { Err("an enemy is near") } else { Ok((task, why)) }
    }
}

/// A task, why it was chosen, and whether it can wait for a battle.
type Choice = (Task, &'static str, bool);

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
        bot.intent.keep_only_target();
        bot.intent.hurries = bot.keep_or_find_target(0.5).is_none();
        match self.task {
            Task::Flag(task) => self.play_for_flag(bot, task),
            Task::Industry(task) => self.work(bot, task),
            Task::TakeFlag | Task::HoldFlag => self.stand_at_flag(bot, self.task == Task::HoldFlag),
        }
    }

    /// What lies on the floor has to be touched, so it is the exact place that counts once the bot is close.
    fn pursue(&mut self, bot: &mut Bot<'_>, place: Vec3) -> Progress {
        let slack = if place.distance(bot.origin()) > NEAR { NEW_PLACE } else { 16.0 };
        let kept = self.place.filter(|kept| kept.distance(place) < slack);
        bot.travel(Goal::Place(*self.place.insert(kept.unwrap_or(place))))
    }

    /// From spot to spot within `range` of `centre`, keeping away from teammates.
    fn patrol(&mut self, bot: &mut Bot<'_>, centre: Vec3, range: f32) {
        let nav = &bot.venue.nav;
        let spot = self.place.filter(|spot| spot.distance(centre) < 1.5 * range).unwrap_or_else(|| {
            let centre = nav.floor_near(centre).unwrap_or(centre);
            let spots = [(); PATROL_SPOTS].map(|()| nav.walk_towards(centre, centre + bot.random.heading() * range));
            let friends =
                bot.memory.contacts.iter().filter(|contact| !contact.is_enemy && bot.time - contact.sensed_at < 5.0);
            let elbow_room = |spot: &Vec3| friends.clone().map(|friend| friend.position.distance(*spot) as u32).min();
            spots.into_iter().max_by_key(elbow_room).unwrap_or(centre)
        });
        let progress = bot.travel(Goal::Place(spot));
        self.place = Some(spot).filter(|_| progress != Progress::Arrived && !progress.has_failed());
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
