//! Objectives that are carried to the carrier's own, as the flags of capture the flag are.

use fragmind_world::{Objective, ObjectiveState, Team, Vec3};

use super::assignment::{Assignment, Detour, NEAR, stand_and_fight};
use super::mission::Role;
use super::run::{seconds_from_bot, seconds_from_pickup};
use super::task::{FlagTask, Task, TaskChoice};
use super::team_orders::TeamOrders;
use crate::context::BotContext;

/// Within these distances a bot turns to a flag, whatever its role.
const OWN_DROPPED_FLAG_RANGE: f32 = 600.0;
const ENEMY_DROPPED_FLAG_RANGE: f32 = 1000.0;
const ENEMY_CARRIER_RANGE: f32 = 800.0;
/// A carrier waits this long for its own flag, and then goes after that itself.
const CARRIER_PATIENCE_SECONDS: f64 = 45.0;

/// A guard fetches the items within this many seconds of the stand, and runs back from further than
/// the leash.
const GUARD_ITEM_SECONDS: f32 = 4.0;
const GUARD_LEASH_SECONDS: f32 = 1.5 * GUARD_ITEM_SECONDS;
const GUARD_PATROL_RANGE: f32 = 450.0;
/// An item must have this much weight for each second that it costs.
const GUARD_WEIGHT_PER_SECOND: f32 = 4.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum FlagState {
    Home,
    Carried,
    Dropped,
}

/// What a bot knows of one flag.
#[derive(Clone, Copy)]
struct Flag {
    state: FlagState,
    /// This is where it was last seen, while it is away from home.
    position: Option<Vec3>,
    stand: Vec3,
}

struct Flags {
    ours: Flag,
    theirs: Flag,
}

impl Flag {
    fn of(objective: &Objective) -> Option<Self> {
        let state = match objective.state {
            ObjectiveState::Home => FlagState::Home,
            ObjectiveState::Carried(_) => FlagState::Carried,
            ObjectiveState::Dropped => FlagState::Dropped,
            ObjectiveState::Inactive => return None,
        };
        Some(Self {
            state,
            position: objective.position,
            stand: objective.home,
        })
    }

    fn is_within(self, range: f32, bot: &BotContext<'_>) -> bool {
        self.position
            .is_some_and(|place| place.distance(bot.origin()) < range)
    }
}

/// Returns the team's own flag and the enemy flag whose stand is nearest to it.
fn known_flags(bot: &BotContext<'_>, team: Team) -> Option<Flags> {
    let flags = bot
        .memory
        .objectives
        .all()
        .iter()
        .filter(|objective| objective.is_team_flag());
    let ours = flags
        .clone()
        .filter(|flag| flag.owner == Some(team))
        .find_map(Flag::of)?;
    let enemy_flags = flags
        .filter(|flag| flag.owner != Some(team))
        .filter_map(Flag::of);
    let theirs = enemy_flags.min_by_key(|flag| flag.stand.distance(ours.stand) as u32)?;
    Some(Flags { ours, theirs })
}

pub(super) fn choose(bot: &BotContext<'_>, team: Team) -> Option<TaskChoice> {
    use FlagState::{Carried, Dropped, Home};

    let Flags { ours, theirs } = known_flags(bot, team)?;
    let (task, reason) = if ours.state == Dropped && ours.is_within(OWN_DROPPED_FLAG_RANGE, bot) {
        (FlagTask::Return, "its own flag lies near")
    } else if bot.status.has_flag {
        (FlagTask::Carry, "has the flag")
    } else if theirs.state == Dropped && theirs.is_within(ENEMY_DROPPED_FLAG_RANGE, bot) {
        (FlagTask::Attack, "the enemy's flag lies near")
    } else if ours.state != Home && (bot.role == Role::Defend || theirs.state == Carried) {
        (FlagTask::Return, "its own flag is gone")
    } else if ours.state == Carried && ours.is_within(ENEMY_CARRIER_RANGE, bot) {
        (FlagTask::Return, "the enemy's carrier is near")
    } else if bot.role == Role::Defend {
        (FlagTask::Defend, "its role is to defend")
    } else if theirs.state == Carried {
        (FlagTask::Escort, "a teammate has the flag")
    } else {
        (FlagTask::Attack, "its role is to attack")
    };
    let can_wait = match task {
        FlagTask::Defend | FlagTask::Escort => true,
        FlagTask::Return => ours.position.is_none(),
        FlagTask::Attack | FlagTask::Carry => false,
    };
    Some(TaskChoice {
        task: Task::TeamFlag(task),
        reason,
        can_wait,
    })
}

pub(super) fn play(assignment: &mut Assignment, bot: &mut BotContext<'_>, mut task: FlagTask) {
    let Some(Flags { ours, theirs }) = bot.status.team.and_then(|team| known_flags(bot, team))
    else {
        return;
    };
    let mut is_carrier_in_sight = false;
    if ours.state == FlagState::Carried
        && let Some(carrier_position) = ours.position
    {
        is_carrier_in_sight = bot.aim_at_carrier(carrier_position);
    }

    let is_out_of_patience = bot.time > assignment.started_at + CARRIER_PATIENCE_SECONDS;
    if task == FlagTask::Carry && ours.state != FlagState::Home && is_out_of_patience {
        task = FlagTask::Return;
    }

    // Posts and flanks apply only while the bot attacks or defends.
    if !matches!(task, FlagTask::Attack | FlagTask::Defend) {
        bot.team_orders = TeamOrders::default();
    }

    let origin = bot.origin();
    let is_far = |place: Vec3| place.distance(origin) > NEAR;
    let loose_flag = match task {
        FlagTask::Attack if theirs.state == FlagState::Dropped => theirs.position,
        FlagTask::Return => ours.position,
        FlagTask::Escort => theirs.position.filter(|&carrier| is_far(carrier)),
        FlagTask::Attack | FlagTask::Defend | FlagTask::Carry => None,
    };
    if let Some(place) = loose_flag.filter(|&place| bot.is_worth_going_to(place)) {
        if task == FlagTask::Return && is_carrier_in_sight && !is_far(place) {
            stand_and_fight(bot);
        } else {
            assignment.pursue(bot, place);
        }
        return;
    }
    match task {
        FlagTask::Attack if theirs.state == FlagState::Home => assignment.run_to(bot, theirs.stand),
        FlagTask::Carry if ours.state == FlagState::Home => assignment.run_to(bot, ours.stand),
        // Whoever has the flag will have to bring it there.
        FlagTask::Attack | FlagTask::Return => guard(assignment, bot, theirs.stand),
        FlagTask::Carry | FlagTask::Defend | FlagTask::Escort => guard(assignment, bot, ours.stand),
    }
}

fn guard(assignment: &mut Assignment, bot: &mut BotContext<'_>, stand: Vec3) {
    if seconds_from_bot(bot, stand).is_some_and(|seconds| seconds > GUARD_LEASH_SECONDS) {
        return assignment.run_to(bot, stand);
    }
    let detour = assignment.detour_for_item(bot, |bot, item| {
        let is_by_stand = seconds_from_pickup(bot, item.pickup, stand)? < GUARD_ITEM_SECONDS;
        is_by_stand.then_some(item.value - GUARD_WEIGHT_PER_SECOND * item.seconds)
    });
    if detour == Detour::Taken {
        return;
    }
    if bot.intent.target.is_some() {
        stand_and_fight(bot);
    } else {
        assignment.keep_watch(bot, stand, GUARD_PATROL_RANGE);
    }
}
