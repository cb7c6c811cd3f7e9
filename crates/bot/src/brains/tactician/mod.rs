//! fragmind's own brain, which plays as a good duellist does: it keeps the major items, keeps track of where the enemy
//! may be, looks there, and fights when the odds are good.

mod belief;
mod combat;
mod economy;
#[cfg(test)]
mod tests;

use fragmind_nav::{Goal, Progress};
use fragmind_world::{PlayerId, Vec3};

use self::belief::Belief;
use self::economy::Plan;
use super::{Brain, BrainKind};
use crate::behaviours::enum_stack::{Behaviour, Stack, Transition};
use crate::behaviours::item_value::{Errand, Loot};
use crate::behaviours::rocket_jump::RocketJump;
use crate::context::{Bot, Movement};

/// Seconds behind a pillar that do not end a fight.
const BLINK: f32 = 0.5;
/// Seconds between thoughts about where to go next.
const PLANNING_INTERVAL: f32 = 0.6;
/// Seconds for which it lies in wait, and for which it then does not.
const AMBUSH: [f32; 2] = [3.0, 6.0];
/// An enemy this near is expected any moment.
const CLOSE_BY: f32 = 700.0;

#[derive(Clone, Copy, Debug)]
enum Tactic {
    Collect(usize),
    /// To where the enemy is likely to be, or to be going.
    Hunt(Vec3),
    Ambush {
        until: f64,
    },
    Patrol(Vec3),
    RocketJump(RocketJump),
    Fight,
    /// These three go on firing.
    Grab(Errand),
    Shift {
        to: Vec3,
        until: f64,
        is_for_cover: bool,
    },
    Withdraw(Option<Goal>),
}

#[derive(Debug, Default)]
struct Blackboard {
    belief: Belief,
    next_plan: f64,
    next_ambush: f64,
    /// When it last had somewhere new to go.
    set_out_at: f64,
    /// Of the last kill that it has thought of talking about.
    boasted_at: f64,
}

type Next = Option<(Tactic, &'static str)>;

impl Tactic {
    const PAUSE: Self = Self::Ambush { until: f64::MIN };

    fn in_battle(&mut self, bot: &mut Bot<'_>, enemy: PlayerId) -> Next {
        let position = bot.memory.contact(enemy)?.position;
        let (odds, least) = (combat::odds(bot, Some(enemy)), combat::least_odds(bot));
        match self {
            Self::Fight if let Some(loot) = economy::snack(bot) => {
                Some((Self::Grab(Errand::new(loot, bot.after(bot.figures.greed + 0.5))), "an item is at hand"))
            }
            Self::Fight
                if odds < least
                    && let Some(refuge) = bot.keep_or_find_refuge(None, position) =>
            {
                Some((Self::Withdraw(Some(refuge)), "the odds are poor"))
            }
            Self::Fight if let Some(to) = combat::cover(bot, position) => Some((
                Self::Shift { to, until: bot.after(bot.me.reload - 0.3), is_for_cover: true },
                "its weapon is not ready",
            )),
            Self::Fight if let Some(to) = combat::high_ground(bot, position) => {
                Some((Self::Shift { to, until: bot.after(1.5), is_for_cover: false }, "there is higher ground"))
            }
            Self::Fight => {
                bot.intent.movement = Movement::Duel(enemy);
                None
            }
            Self::Grab(errand) => errand.run(bot).map(|why| (Self::Fight, why)),
            Self::Shift { to, until, is_for_cover } => {
                let has_arrived = bot.travel(Goal::Place(*to)) != Progress::Underway;
                (bot.time > *until || (has_arrived && !*is_for_cover)).then_some((Self::Fight, "is ready"))
            }
            Self::Withdraw(_) if odds > 1.25 * least => Some((Self::Fight, "the odds have turned")),
            Self::Withdraw(refuge) => {
                *refuge = bot.keep_or_find_refuge(*refuge, position);
                if refuge.is_none_or(|goal| bot.travel(goal).has_failed()) {
                    bot.intent.movement = Movement::Duel(enemy);
                }
                None
            }
            Self::RocketJump(jump) if jump.is_in_flight() => jump.fly(bot).map(|why| (Self::Fight, why)),
            _ => Some((Self::Fight, "sees an enemy")),
        }
    }

    fn at_large(&mut self, bot: &mut Bot<'_>, picture: &mut Blackboard) -> Next {
        // A hop is loud, and easy to hit.
        bot.intent.hurries = picture.belief.subject.is_none() || picture.belief.doorway.is_none();
        if bot.path_follower.progress().has_failed()
            && bot.path_follower.is_shut_in(&bot.venue.nav)
            && !matches!(self, Self::Ambush { .. })
        {
            return Some((Self::Ambush { until: bot.after(1.0) }, "is shut in, and waits for the door"));
        }
        let is_over = match self {
            Self::Collect(pickup) => {
                let is_hopeless =
                    bot.travel(Goal::Pickup(*pickup)).has_failed() || bot.time > picture.set_out_at + 25.0;
                if is_hopeless {
                    bot.give_up_on(Loot::Pickup(*pickup), 15.0);
                }
                is_hopeless
                    || bot.weight_of(Loot::Pickup(*pickup), 30.0) == 0.0
                    || bot.memory.last_pickup.is_some_and(|time| time >= picture.set_out_at && bot.time - time < 0.11)
            }
            Self::Hunt(place) | Self::Patrol(place) => {
                !matches!(bot.travel(Goal::Place(*place)), Progress::Underway | Progress::Waiting)
            }
            Self::Ambush { until } if bot.time < *until => return None,
            Self::Shift { to, until, .. } if bot.time < *until => {
                bot.travel(Goal::Place(*to));
                return None;
            }
            Self::RocketJump(jump) => return jump.fly(bot).map(|why| (Self::PAUSE, why)),
            _ => true,
        };
        if !is_over && bot.time < picture.next_plan {
            return None;
        }
        picture.next_plan = bot.after(PLANNING_INTERVAL);
        let (next, why) = self.choose(bot, picture, is_over);
        if let (Self::Collect(old), Self::Collect(new), false) = (*self, next, is_over)
            && old == new
        {
            return RocketJump::to(bot, new).map(|jump| (Self::RocketJump(jump), "a rocket jump is a short cut"));
        }
        picture.set_out_at = bot.time;
        if next.name() == self.name() {
            *self = next;
            return None;
        }
        Some((next, why))
    }

    fn choose(&self, bot: &mut Bot<'_>, picture: &mut Blackboard, is_over: bool) -> (Self, &'static str) {
        let belief = &picture.belief;
        let (odds, least) = (combat::odds(bot, belief.subject), combat::least_odds(bot));
        let kept = if let (Self::Collect(pickup), false) = (self, is_over) { Some(*pickup) } else { None };
        let plan = economy::plan(bot, belief, if odds < least { bot.figures.wariness } else { 0.0 }, kept);
        let lead = belief.likeliest().filter(|_| odds >= least);
        // A hunt is worth more the better the odds and the fresher the trail.
        let prize = bot.figures.hunting * odds.min(3.0) / (1.0 + 0.3 * (bot.time - belief.since) as f32)
            * if belief.subject.is_some() { 1.0 } else { 0.4 };
        let is_expected = belief.share_near(bot.origin(), CLOSE_BY) > 0.5 && belief.subject.is_some();
        match (plan, lead) {
            (Some(Plan { pickup, rate, seconds }), _)
                if rate > prize.max(2.0) || (lead.is_none() && rate > 1.0) || seconds < 0.5 =>
            {
                (Self::Collect(pickup), "this route brings the most")
            }
            (_, Some(_))
                if is_expected
                    && bot.time > picture.next_ambush
                    && bot.area().is_some_and(|area| bot.venue.nav.area(area).is_plain())
                    && bot.random.chance(bot.figures.camping) =>
            {
                picture.next_ambush = bot.after(AMBUSH[0] + AMBUSH[1] * (1.0 - bot.figures.camping));
                (Self::Ambush { until: bot.after(AMBUSH[0]) }, "the enemy is likely to come this way")
            }
            (_, Some(guess)) if let Some(place) = intercept(bot, guess.place, guess.goal) => match *self {
                Self::Hunt(old) if !is_over && old.distance(place) < 200.0 => (*self, ""),
                _ => (Self::Hunt(place), "the odds are good"),
            },
            _ if matches!(self, Self::Patrol(_)) && !is_over => (*self, ""),
            _ => (Self::Patrol(bot.walkabout_place()), "needs nothing, and has no lead"),
        }
    }
}

/// The pickup that an enemy at `place` is heading for, if the bot would be there about as soon, and else that place.
fn intercept(bot: &Bot<'_>, place: Vec3, goal: Option<usize>) -> Option<Vec3> {
    let nav = &bot.venue.nav;
    let is_in_time = |&pickup: &usize| {
        Some(
            nav.seconds_to(pickup, bot.area()?, bot.origin())?
                < nav.seconds_to(pickup, nav.area_near(place)?, place)? + 0.5,
        )
    };
    let ahead = goal.filter(|goal| is_in_time(goal) == Some(true)).map(|pickup| bot.venue.level.pickups[pickup].origin);
    ahead.into_iter().chain([place]).find(|&place| place.distance(bot.origin()) > 128.0 && bot.is_worth_going_to(place))
}

fn boast(bot: &mut Bot<'_>, picture: &mut Blackboard) {
    let kill = &bot.memory.last_kill;
    if kill.is_own_kill
        && std::mem::replace(&mut picture.boasted_at, kill.time) != kill.time
        && bot.random.chance(bot.personality.chattiness)
    {
        bot.decision
            .speech
            .extend(bot.random.pick(&bot.personality.lines).map(|line| line.replace("{victim}", &kill.name)));
    }
}

impl Behaviour for Tactic {
    type Shared = Blackboard;

    fn name(&self) -> &'static str {
        match self {
            Self::Collect(_) => "collect",
            Self::Hunt(_) => "hunt",
            Self::Ambush { until: f64::MIN } => "take stock",
            Self::Ambush { .. } => "ambush",
            Self::Patrol(_) => "patrol",
            Self::RocketJump(_) => "rocket jump",
            Self::Fight => "fight",
            Self::Grab(_) => "grab item",
            Self::Shift { is_for_cover: true, .. } => "take cover",
            Self::Shift { .. } => "take high ground",
            Self::Withdraw(_) => "withdraw",
        }
    }

    fn context(&self) -> Option<&'static str> {
        match self {
            Self::Fight => Some("default"),
            Self::Hunt(_) => Some("advance"),
            Self::Withdraw(_) => Some("retreat"),
            Self::Patrol(_) => Some("clear"),
            _ => None,
        }
    }

    fn think_delay(&self) -> f32 {
        if let Self::RocketJump(_) = self { 0.0 } else { 0.1 }
    }

    fn update(&mut self, bot: &mut Bot<'_>, picture: &mut Blackboard) -> Transition<Self> {
        let last = bot.intent.target;
        bot.intent.keep_only_target();
        let next = match bot.keep_or_find_target(BLINK) {
            _ if bot.is_intermission => None,
            Some(enemy) => self.in_battle(bot, enemy),
            None => {
                picture.belief.update(bot);
                boast(bot, picture);
                bot.intent.watch = picture.belief.doorway.filter(|_| bot.abilities.finesse > 0.3);
                bot.intent.shoot_at = last.or(picture.belief.subject).and_then(|enemy| combat::corner_shot(bot, enemy));
                self.at_large(bot, picture)
            }
        };
        next.map_or(Transition::Continue, |(next, why)| Transition::ChangeTo(next, why))
    }
}

#[derive(Default)]
pub(super) struct Tactician {
    tactics: Stack<Tactic>,
    picture: Blackboard,
}

impl Brain for Tactician {
    fn kind(&self) -> BrainKind {
        BrainKind::Tactician
    }

    fn restart(&mut self, bot: &mut Bot<'_>, why: &'static str) {
        self.tactics.restart(Tactic::PAUSE, why, bot, &mut self.picture);
    }

    fn think(&mut self, bot: &mut Bot<'_>) {
        // Someone who has come into sight does not wait for the next thought.
        if bot.intent.target.is_none() && bot.enemies_in_sight().next().is_some() {
            self.tactics.hurry();
        }
        self.tactics.update(bot, &mut self.picture);
    }

    fn behaviour(&self) -> &'static str {
        self.tactics.name()
    }

    fn stack(&self) -> Vec<&'static str> {
        self.tactics.names()
    }

    fn guesses(&self) -> Vec<Vec3> {
        self.picture.belief.guesses.iter().map(|guess| guess.place).collect()
    }
}
