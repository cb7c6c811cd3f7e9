//! What a teammate can call out to a bot, whichever brain it has. It goes on fighting while it obeys.

use fragmind_nav::{Goal, Progress};
use fragmind_world::{PlayerId, Vec3};
use serde::Deserialize;

use crate::context::{Bot, Movement, Trigger};
use crate::memory::Contact;

/// A follower stops at the first distance from its leader, and sets off again at the second.
const FOLLOWING: [f32; 2] = [120.0, 200.0];
const RALLYING_RANGE: f32 = 130.0;
/// An enemy this near takes a bot's whole attention.
const HAND_TO_HAND: f32 = 140.0;
/// Below this share of its health a bot will not advance.
const BADLY_HURT: f32 = 0.3;

/// An order that is called out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Call {
    Follow,
    Fire,
    Halt,
    Advance,
    Retreat,
    Rally,
}

impl Call {
    pub const ALL: [Self; 6] = [Self::Follow, Self::Fire, Self::Halt, Self::Advance, Self::Retreat, Self::Rally];

    pub fn name(self) -> &'static str {
        ["follow", "fire", "halt", "advance", "retreat", "rally"][self as usize]
    }

    pub(crate) fn behaviour(self) -> &'static str {
        ["follow leader", "volley", "halt", "advance", "fall back", "rally"][self as usize]
    }

    /// For which it is obeyed.
    fn seconds(self) -> f32 {
        [20.0, 3.0, 10.0, 10.0, 6.0, 12.0][self as usize]
    }
}

/// A call that is being obeyed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct VoiceOrder {
    pub call: Call,
    caller: PlayerId,
    /// Where the caller was last known to be.
    caller_at: Vec3,
    goal: Option<Goal>,
    until: Option<f64>,
}

impl VoiceOrder {
    pub fn new(call: Call, caller: PlayerId, caller_at: Vec3) -> Self {
        Self { call, caller, caller_at, goal: None, until: None }
    }

    /// Why the bot will not obey, or no longer.
    pub fn objection(&self, bot: &Bot<'_>) -> Option<&'static str> {
        let (game, held) = (&bot.venue.game, &bot.me.inventory);
        let can_fire =
            held.usable(game).any(|mode| !game.weapons[mode].is_hand_to_hand() && held.loaded(game, mode) > 0);
        let is_upon_it = |other: &Contact| {
            other.is_enemy
                && other.seconds_unseen(bot.time) < 1.0
                && other.position.distance(bot.origin()) < HAND_TO_HAND
        };
        match self.call {
            _ if bot.me.has_flag => Some("is carrying something"),
            _ if bot.memory.contacts.iter().any(is_upon_it) => Some("an enemy is upon it"),
            Call::Fire if !can_fire => Some("has nothing loaded"),
            Call::Advance if (held.health as f32) < BADLY_HURT * held.full_health(game) as f32 => Some("is badly hurt"),
            _ => None,
        }
    }

    /// Why it is over, once it is.
    pub fn carry_out(&mut self, bot: &mut Bot<'_>) -> Option<&'static str> {
        if bot.time > *self.until.get_or_insert(bot.after(self.call.seconds())) {
            return Some("the order has lapsed");
        }
        bot.intent.keep_only_target();
        let enemy = bot.keep_or_find_target(1.0).and_then(|id| bot.memory.contact(id)).map(|enemy| enemy.position);
        let origin = bot.origin();
        self.goal = match self.call {
            Call::Halt | Call::Fire => None,
            Call::Follow => {
                let leader =
                    bot.memory.teammates.iter().find(|friend| friend.id == self.caller).map(|friend| friend.origin);
                self.caller_at = leader.filter(|place| place.distance(self.caller_at) > 48.0).unwrap_or(self.caller_at);
                (self.caller_at.distance(origin) > FOLLOWING[usize::from(self.goal.is_none())])
                    .then_some(Goal::Place(self.caller_at))
            }
            Call::Rally => (self.caller_at.distance(origin) > RALLYING_RANGE).then_some(Goal::Place(self.caller_at)),
            Call::Advance => self
                .goal
                .or_else(|| Some(Goal::Place(enemy.or(bot.front(false)).unwrap_or_else(|| bot.walkabout_place())))),
            Call::Retreat => match bot
                .front(true)
                .filter(|home| enemy.is_none_or(|enemy| (*home - origin).dot(enemy - origin) < 0.0))
            {
                Some(home) => self.goal.or(Some(Goal::Place(home))),
                None => self.goal.or_else(|| {
                    bot.keep_or_find_refuge(None, enemy.unwrap_or(origin + bot.me.body.view.heading() * 400.0))
                }),
            },
        };
        // A musket is not spent on the move, where it hits nothing.
        bot.intent.uses_sights = self.goal.is_none();
        if self.goal.is_some() && bot.venue.game.weapons[bot.me.weapon].moving_spread.is_some() {
            bot.intent.trigger = Trigger::Released;
        }
        let progress = self.goal.map(|goal| bot.travel(goal));
        bot.intent.movement = self.goal.map_or(Movement::Stand, Movement::Travel);
        match (self.call, progress) {
            (_, Some(progress)) if progress.has_failed() => Some("no way there"),
            (Call::Advance | Call::Retreat, Some(Progress::Arrived)) => Some("arrived"),
            _ => self.objection(bot),
        }
    }
}
