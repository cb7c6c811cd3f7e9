//! The orders that a squad gives its bots in a round of bomb defusal, and how a bot carries them out.

use fragmind_nav::{Goal, Progress};
use fragmind_world::{Vec3, flat};
use serde::{Deserialize, Serialize};

use super::assignment::Assignment;
use super::task::{Task, TaskChoice};
use crate::behaviours::tactical;
use crate::context::{BotContext, FirePolicy, Movement, Pace};

/// A bot is at its post within this distance.
const POST_RADIUS: f32 = 24.0;
/// Within this distance of its post, a bot stops sprinting and faces the place that it is to watch.
const POST_APPROACH_DISTANCE: f32 = 400.0;
/// A bot goes this near to where it plants or defuses, if it can.
const WORKING_DISTANCE: f32 = 32.0;
/// It keeps within this share of the distance that the game allows.
const WORKING_RADIUS_SHARE: f32 = 0.9;
/// A bot slows down behind a teammate who is nearer than this, so that no burst hits both.
const SPACING: f32 = 140.0;
/// A teammate is ahead if the cosine of their angle to the bot's course is above this.
const MIN_AHEAD_COSINE: f32 = 0.5;

/// One bot's part in its squad's plan.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SquadOrder {
    pub task: SquadTask,
    pub place: Vec3,
    /// The enemy would come from here.
    pub watched: Option<Vec3>,
    /// The bot is to throw smoke onto this place.
    pub smoke: Option<Vec3>,
    /// The clock leaves time only for the enemies who are in sight.
    pub is_urgent: bool,
    /// Planting or defusing works within this distance of `place`.
    pub working_radius: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SquadTask {
    Advance,
    /// The bot walks quietly, and checks each corner.
    ClearCorners,
    /// The bot runs into a site with the others, and checks each corner.
    Storm,
    /// The bot stands and watches while a teammate moves up.
    CoverTeammate,
    /// The bot waits short of a site for the others.
    Gather,
    HoldPost,
    /// The bot goes to a post at the other site.
    Rotate,
    FetchBomb,
    Plant,
    Defuse,
    /// The bot runs from a bomb that can no longer be stopped.
    GetClear,
}

impl SquadOrder {
    pub fn new(task: SquadTask, place: Vec3) -> Self {
        Self {
            task,
            place,
            watched: None,
            smoke: None,
            is_urgent: false,
            working_radius: 0.0,
        }
    }

    #[must_use]
    pub fn watching(self, watched: Vec3) -> Self {
        Self {
            watched: Some(watched),
            ..self
        }
    }
}

impl SquadTask {
    pub fn name(self) -> &'static str {
        match self {
            Self::Advance => "advance",
            Self::ClearCorners => "clear corners",
            Self::Storm => "storm site",
            Self::CoverTeammate => "cover teammate",
            Self::Gather => "gather",
            Self::HoldPost => "hold post",
            Self::Rotate => "rotate",
            Self::FetchBomb => "fetch bomb",
            Self::Plant => "plant bomb",
            Self::Defuse => "defuse bomb",
            Self::GetClear => "get clear",
        }
    }

    fn reason(self) -> &'static str {
        match self {
            Self::Advance => "takes its way to the site",
            Self::ClearCorners => "the site is near",
            Self::Storm => "the squad goes in together",
            Self::CoverTeammate => "a teammate is moving up",
            Self::Gather => "waits for the others",
            Self::HoldPost => "guards a way in",
            Self::Rotate => "enemies have been called out at the other site",
            Self::FetchBomb => "is nearest to the dropped bomb",
            Self::Plant => "has the bomb",
            Self::Defuse => "is nearest to the planted bomb",
            Self::GetClear => "the bomb is about to go off",
        }
    }

    /// Tells whether the bot lets an enemy come to it, in place of going after them.
    pub(crate) fn holds_ground(self) -> bool {
        matches!(self, Self::HoldPost | Self::Gather)
    }
}

pub(super) fn is_bomb_round(bot: &BotContext<'_>) -> bool {
    let mut objectives = bot.memory.objectives.all().iter();
    objectives.any(|objective| objective.work_seconds.is_some())
}

pub(super) fn choose(bot: &BotContext<'_>) -> Option<TaskChoice> {
    let order = bot.team_orders.squad?;
    let is_work = matches!(order.task, SquadTask::Plant | SquadTask::Defuse);
    let must_finish = is_work && order.is_urgent && bot.intent.holds_use_key;
    Some(TaskChoice {
        task: Task::Squad(order.task),
        reason: order.task.reason(),
        can_wait: !must_finish,
    })
}

pub(super) fn play(assignment: &mut Assignment, bot: &mut BotContext<'_>) {
    let Some(order) = bot.team_orders.squad else {
        return;
    };
    match order.task {
        SquadTask::Advance => {
            advance(bot, order.place);
            mind_threats_on_the_way(bot, order);
        }
        SquadTask::ClearCorners | SquadTask::Storm => {
            bot.intent.pace = if order.task == SquadTask::Storm || !bot.uses_cover {
                Pace::Run
            } else {
                Pace::Quiet
            };
            advance(bot, order.place);
            tactical::clear_corners(bot);
        }
        SquadTask::CoverTeammate => {
            tactical::hold_angle_on(bot, order.watched.unwrap_or(order.place))
        }
        SquadTask::Gather | SquadTask::HoldPost | SquadTask::Rotate => take_post(bot, order),
        SquadTask::FetchBomb | SquadTask::GetClear => {
            assignment.pursue(bot, order.place);
            mind_threats_on_the_way(bot, order);
        }
        SquadTask::Plant | SquadTask::Defuse => work_on_bomb(bot, order),
    }
    let may_throw = bot.intent.target.is_none() && !bot.intent.holds_use_key && !order.is_urgent;
    if may_throw && bot.uses_cover {
        tactical::throw_at_recent_threat(bot);
        if let Some(place) = order.smoke {
            tactical::throw_smoke_at(bot, place);
        }
    }
}

fn mind_threats_on_the_way(bot: &mut BotContext<'_>, order: SquadOrder) {
    if !order.is_urgent {
        tactical::mind_fresh_threat(bot);
    }
}

fn is_within(bot: &BotContext<'_>, place: Vec3, distance: f32) -> bool {
    place.distance(bot.origin()) < distance
}

fn advance(bot: &mut BotContext<'_>, place: Vec3) {
    bot.travel(Goal::Place(place));
    let course = flat(bot.status.body.velocity).normalize_or_zero();
    let is_close_behind_teammate = bot.memory.teammates.iter().any(|teammate| {
        let (direction, distance) = flat(teammate.origin - bot.origin()).normalize_and_length();
        distance < SPACING
            && direction.dot(course) > MIN_AHEAD_COSINE
            && teammate.velocity.dot(course) > 0.0
    });
    if is_close_behind_teammate {
        bot.intent.pace = Pace::Quiet;
    }
}

fn take_post(bot: &mut BotContext<'_>, order: SquadOrder) {
    let progress = bot.travel(Goal::Place(order.place));
    if !is_within(bot, order.place, POST_APPROACH_DISTANCE) {
        mind_threats_on_the_way(bot, order);
        return;
    }
    // A crate or a shut door may be on the post, and then the nearest place will do.
    let is_at_post = is_within(bot, order.place, POST_RADIUS)
        || progress == Progress::Arrived
        || progress.has_failed();
    if is_at_post {
        tactical::hold_angle_on(bot, order.watched.unwrap_or(order.place));
    } else {
        bot.intent.pace = Pace::Run;
        bot.intent.expected_enemy_position = order.watched;
    }
}

fn work_on_bomb(bot: &mut BotContext<'_>, order: SquadOrder) {
    bot.intent.expected_enemy_position = order.watched;
    let allowed_distance = WORKING_RADIUS_SHARE * order.working_radius;
    let is_at_work = if is_within(bot, order.place, allowed_distance.min(WORKING_DISTANCE)) {
        bot.intent.movement = Movement::Stand;
        true
    } else {
        // A crate may be on the very place.
        let progress = bot.travel(Goal::Place(order.place));
        let has_stopped = progress == Progress::Arrived || progress.has_failed();
        has_stopped && is_within(bot, order.place, allowed_distance)
    };
    if is_at_work {
        bot.intent.holds_use_key = true;
        bot.intent.crouches = true;
        bot.intent.fire_policy = FirePolicy::Hold;
        bot.intent.never_dodges = order.is_urgent;
    } else if !order.is_urgent {
        bot.intent.pace = Pace::Run;
        tactical::clear_corners(bot);
    }
}
