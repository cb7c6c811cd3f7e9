//! Obeying what a teammate has called out, whichever brain a bot has. It goes on fighting
//! meanwhile.

mod call;

use fragmind_nav::{Goal, Progress};
use fragmind_world::{PlayerId, Vec3};
use serde::{Deserialize, Serialize};

pub use self::call::Call;
use super::stack::{Behaviour, Transition};
use crate::context::{BotContext, FirePolicy, Movement};

/// A follower stops this near to its leader, and sets off again once the leader is that far away.
const FOLLOW_STOP_DISTANCE: f32 = 120.0;
const FOLLOW_START_DISTANCE: f32 = 200.0;
/// A follower gets a new route once its leader has moved this far.
const REPLAN_DISTANCE: f32 = 48.0;
const RALLY_RANGE: f32 = 130.0;
/// An enemy this near, and seen this lately, takes a bot's whole attention.
const MELEE_RANGE: f32 = 140.0;
const ENEMY_MEMORY_SECONDS: f32 = 1.0;
/// Below this share of its health a bot will not advance.
const MIN_HEALTH_SHARE_TO_ADVANCE: f32 = 0.3;
/// A bot that retreats from no known enemy takes the threat to be this far in front of it.
const ASSUMED_THREAT_DISTANCE: f32 = 400.0;

#[derive(Serialize, Deserialize)]
pub(crate) struct VoiceOrder {
    call: Call,
    caller: PlayerId,
    /// The caller was last known to be here.
    caller_position: Vec3,
    goal: Option<Goal>,
    /// The first update sets this.
    lapses_at: Option<f64>,
}

impl<State> Behaviour<State> for VoiceOrder {
    fn name(&self) -> &'static str {
        self.call.behaviour_name()
    }

    fn update(&mut self, bot: &mut BotContext<'_>, _: &mut State) -> Transition<State> {
        let lapses_at = *self
            .lapses_at
            .get_or_insert(bot.time_after(self.call.duration_seconds()));
        if bot.time > lapses_at {
            return Transition::Done("the order has lapsed");
        }
        bot.intent.keep_only_target();
        let target = bot.keep_or_find_target(ENEMY_MEMORY_SECONDS);
        let enemy = target
            .and_then(|id| bot.memory.contact(id))
            .map(|enemy| enemy.position);
        self.goal = self.choose_goal(bot, enemy);

        let Some(goal) = self.goal else {
            bot.intent.uses_sights = true;
            bot.intent.movement = Movement::Stand;
            return Transition::done_if(self.objection(bot));
        };
        // A musket is not spent on the move, where it hits nothing.
        if bot.venue.game.weapons[bot.status.weapon]
            .moving_spread
            .is_some()
        {
            bot.intent.fire_policy = FirePolicy::Hold;
        }
        let progress = bot.travel(goal);
        let ends_on_arrival = matches!(self.call, Call::Advance | Call::Retreat);
        if progress.has_failed() {
            Transition::Done("no way there")
        } else if progress == Progress::Arrived && ends_on_arrival {
            Transition::Done("arrived")
        } else {
            Transition::done_if(self.objection(bot))
        }
    }
}

impl VoiceOrder {
    pub fn new(call: Call, caller: PlayerId, caller_position: Vec3) -> Self {
        Self {
            call,
            caller,
            caller_position,
            goal: None,
            lapses_at: None,
        }
    }

    /// Returns the reason for which the bot will not obey, or will no longer.
    pub fn objection(&self, bot: &BotContext<'_>) -> Option<&'static str> {
        if bot.status.has_flag {
            Some("is carrying something")
        } else if is_in_melee(bot) {
            Some("an enemy is upon it")
        } else if self.call == Call::Fire && !has_loaded_firearm(bot) {
            Some("has nothing loaded")
        } else if self.call == Call::Advance && is_badly_hurt(bot) {
            Some("is badly hurt")
        } else {
            None
        }
    }

    /// Returns where to go, or `None` to stand.
    fn choose_goal(&mut self, bot: &mut BotContext<'_>, enemy: Option<Vec3>) -> Option<Goal> {
        match self.call {
            Call::Halt | Call::Fire => None,
            Call::Follow => {
                self.track_caller(bot);
                let range = if self.goal.is_some() {
                    FOLLOW_STOP_DISTANCE
                } else {
                    FOLLOW_START_DISTANCE
                };
                self.goal_near_caller(bot, range)
            }
            Call::Rally => self.goal_near_caller(bot, RALLY_RANGE),
            Call::Advance => self.goal.or_else(|| Some(advance_goal(bot, enemy))),
            Call::Retreat => self.goal.or_else(|| retreat_goal(bot, enemy)),
        }
    }

    fn track_caller(&mut self, bot: &BotContext<'_>) {
        let caller = bot
            .memory
            .teammates
            .iter()
            .find(|teammate| teammate.id == self.caller);
        if let Some(caller) = caller
            && caller.origin.distance(self.caller_position) > REPLAN_DISTANCE
        {
            self.caller_position = caller.origin;
        }
    }

    fn goal_near_caller(&self, bot: &BotContext<'_>, range: f32) -> Option<Goal> {
        let is_too_far = self.caller_position.distance(bot.origin()) > range;
        is_too_far.then_some(Goal::Place(self.caller_position))
    }
}

fn advance_goal(bot: &mut BotContext<'_>, enemy: Option<Vec3>) -> Goal {
    let enemy_side = enemy.or_else(|| bot.enemy_front());
    Goal::Place(enemy_side.unwrap_or_else(|| bot.wander_destination()))
}

/// Returns the bot's own base if that lies away from the enemy, and else any refuge.
fn retreat_goal(bot: &mut BotContext<'_>, enemy: Option<Vec3>) -> Option<Goal> {
    let origin = bot.origin();
    if let Some(base) = bot.own_base()
        && enemy.is_none_or(|enemy| (base - origin).dot(enemy - origin) < 0.0)
    {
        return Some(Goal::Place(base));
    }
    let threat = enemy.unwrap_or(origin + bot.status.body.view.heading() * ASSUMED_THREAT_DISTANCE);
    bot.keep_or_find_retreat_goal(None, threat)
}

fn is_in_melee(bot: &BotContext<'_>) -> bool {
    bot.memory.contacts.iter().any(|contact| {
        contact.is_enemy
            && contact.seconds_unseen(bot.time) < ENEMY_MEMORY_SECONDS
            && contact.position.distance(bot.origin()) < MELEE_RANGE
    })
}

fn has_loaded_firearm(bot: &BotContext<'_>) -> bool {
    let game = &bot.venue.game;
    let inventory = &bot.status.inventory;
    inventory.usable_weapons(game).any(|weapon| {
        !game.weapons[weapon].is_melee_range() && inventory.shots_loaded(game, weapon) > 0
    })
}

fn is_badly_hurt(bot: &BotContext<'_>) -> bool {
    let inventory = &bot.status.inventory;
    let full_health = inventory.full_health(&bot.venue.game) as f32;
    (inventory.health as f32) < MIN_HEALTH_SHARE_TO_ADVANCE * full_health
}
