//! The role and the mission that a bot's team gives it, and the task that follows from them.

use fragmind_world::{Objective, ObjectiveKind, ObjectiveState, PlayerId, Vec3};
use serde::{Deserialize, Serialize};

use super::assignment::{Assignment, Detour, NEAR, stand_and_fight};
use super::task::{Task, TaskChoice};
use crate::context::BotContext;
use crate::memory::Contact;

const PATROL_RANGE: f32 = 400.0;
/// The guard of something that can be carried off keeps watch and patrols by turns, each for this long.
const SHIFT_SECONDS: f64 = 10.0;
/// An attacker this close to its objective no longer stops for a battle, and it stops only for
/// enemies this close.
const COMMITMENT_RANGE: f32 = 2.0 * NEAR;
/// An item is worth a detour if it has this much weight for each second of the way, up to the
/// longest such way.
const ITEM_WEIGHT_PER_SECOND: f32 = 6.0;
const LONGEST_DETOUR_SECONDS: f32 = 8.0;

/// What a bot does for its team while nothing is more pressing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    #[default]
    Attack,
    Defend,
}

/// The part of its role that a bot has been given for itself. A number is an objective's id.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Mission {
    /// The bot steals, uses or destroys the objective, whichever its kind asks for.
    Raid(u32),
    Escort(PlayerId),
    Guard(u32),
    Hold(Vec3),
}

impl Mission {
    /// Returns the objective that the mission is about.
    pub fn objective(self, objectives: &[Objective]) -> Option<&Objective> {
        match self {
            Self::Raid(id) | Self::Guard(id) => {
                objectives.iter().find(|objective| objective.id == id)
            }
            Self::Escort(ally) => objectives
                .iter()
                .find(|objective| objective.is_carried_by(ally)),
            Self::Hold(_) => None,
        }
    }
}

pub(super) fn choose(bot: &BotContext<'_>) -> Option<TaskChoice> {
    let choice = |task, reason, can_wait| {
        Some(TaskChoice {
            task,
            reason,
            can_wait,
        })
    };
    let objective = current_objective(bot);
    if bot.status.has_flag && objective.is_some() {
        return choice(Task::Deliver, "has something to deliver", false);
    }
    let is_dropped = objective.is_some_and(|objective| objective.state == ObjectiveState::Dropped);
    match bot.mission? {
        Mission::Raid(_) if is_dropped => {
            choice(Task::PickUp, "an ally has dropped something", false)
        }
        Mission::Raid(_) => {
            let objective = objective?;
            choice(
                attack_on(objective),
                "its role is to attack",
                is_intercepted(bot, objective),
            )
        }
        Mission::Escort(_) => choice(Task::Escort, "an ally is carrying something", true),
        Mission::Guard(_) if matches!(objective?.state, ObjectiveState::Carried(_)) => {
            choice(Task::Intercept, "the enemy is carrying it off", false)
        }
        Mission::Guard(_) if is_dropped => {
            choice(Task::GuardDropped, "the enemy has dropped something", true)
        }
        Mission::Guard(_) if objective?.hold().is_some() => {
            choice(Task::HoldPoint, "its role is to defend", true)
        }
        Mission::Guard(_) | Mission::Hold(_) => choice(Task::Patrol, "its role is to defend", true),
    }
}

fn attack_on(objective: &Objective) -> Task {
    match objective.kind {
        ObjectiveKind::Carry(_) => Task::Steal,
        ObjectiveKind::Hold(_) => Task::TakePoint,
        ObjectiveKind::Use { .. } => Task::Use,
        ObjectiveKind::Destroy { .. } => Task::Destroy,
    }
}

/// Tells whether a battle comes before the objective.
fn is_intercepted(bot: &BotContext<'_>, objective: &Objective) -> bool {
    let is_close = |place: Vec3| place.distance(bot.origin()) < COMMITMENT_RANGE;
    match objective.carry() {
        // A thief fires on the run, and stops to fight only before it has to put its gun away.
        // Beside an enemy spawn point the fighting never ends, so it minds only the nearest enemies.
        Some(carry) => {
            carry.needs_capture_weapon
                && is_close(objective.place())
                && knows_of_enemy_nearer_than(bot, objective.place())
        }
        None => {
            !is_close(objective.place())
                && bot.enemies_in_sight().any(|enemy| is_close(enemy.position))
        }
    }
}

fn knows_of_enemy_nearer_than(bot: &BotContext<'_>, place: Vec3) -> bool {
    let distance = place.distance(bot.origin());
    let is_nearer = |enemy: &Contact| enemy.position.distance(bot.origin()) < distance;
    let mut contacts = bot.memory.contacts.iter();
    contacts.any(|contact| contact.is_enemy && is_nearer(contact))
}

/// Returns what the bot carries, or else what its mission is about.
fn current_objective<'a>(bot: &'a BotContext<'_>) -> Option<&'a Objective> {
    let known = bot.memory.objectives.all();
    known
        .iter()
        .find(|objective| objective.is_carried_by(bot.id))
        .or_else(|| bot.mission?.objective(known))
}

/// One tick's work on an objective.
type Step = fn(&mut Assignment, &mut BotContext<'_>, &Objective);

impl Assignment {
    pub(super) fn on_mission(&mut self, bot: &mut BotContext<'_>, step: Step) {
        match current_objective(bot).cloned() {
            Some(objective) => step(self, bot, &objective),
            None => stand_and_fight(bot),
        }
    }

    /// Like [`Self::on_mission`], but the bot first fetches any item that is worth the time, and
    /// keeps to the team's plan of attack.
    pub(super) fn on_mission_after_items(&mut self, bot: &mut BotContext<'_>, step: Step) {
        let Some(place) = current_objective(bot).map(Objective::place) else {
            return stand_and_fight(bot);
        };
        let detour = self.detour_on_run(bot, place);
        if detour == Detour::Taken {
            return;
        }
        self.on_mission(bot, step);
    }

    fn detour_on_mission(&mut self, bot: &mut BotContext<'_>) -> Detour {
        self.detour_for_item(bot, |_, item| {
            (item.seconds < LONGEST_DETOUR_SECONDS)
                .then_some(item.value - ITEM_WEIGHT_PER_SECOND * item.seconds)
        })
    }
}

/// Keeps watch around the place or the objective that the bot has been told to guard.
pub(super) fn patrol(assignment: &mut Assignment, bot: &mut BotContext<'_>) {
    let detour = assignment.detour_on_mission(bot);
    if detour == Detour::Taken {
        return;
    }
    if let Some(Mission::Hold(place)) = bot.mission {
        assignment.patrol(bot, place, PATROL_RANGE);
    } else {
        assignment.on_mission(bot, |assignment, bot, objective| {
            let shift = ((bot.time - assignment.started_at) / SHIFT_SECONDS) as u32;
            let makes_rounds = objective.carry().is_some() && shift % 2 == 1;
            if makes_rounds {
                assignment.patrol(bot, objective.place(), PATROL_RANGE);
            } else {
                assignment.keep_watch(bot, objective.place(), PATROL_RANGE);
            }
        });
    }
}
