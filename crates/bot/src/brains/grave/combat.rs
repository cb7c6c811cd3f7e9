//! The rules of engagement, and what a bot does while they hold and when they stop holding.

use fragmind_game::{WeaponAction, WeaponId};
use fragmind_nav::{Goal, Progress};
use fragmind_world::{Angles, Vec3, flat};

use super::{ENEMY_MEMORY, Mood, Next, Plans};
use crate::context::{Bot, Movement};
use crate::memory::Contact;

/// Seconds: between reviews of the rules, that an enemy out of sight is tracked, and that a flight lasts at most.
const REVIEW_INTERVAL: f32 = 0.5;
pub(super) const TRACKING_TIME: f32 = 6.0;
const LONGEST_FLIGHT: f32 = 6.0;
/// The health that makes up for each step of priority after the first, and the most steps that count.
const HANDICAP: (f32, f32) = (25.0, 3.0);

const STRAFING_RANGE: f32 = 512.0;
const STRAFING_TIME: [f32; 2] = [1.0, 3.0];
/// Without a longjump, and with one.
const TOO_CLOSE: [f32; 2] = [64.0, 128.0];
const LONG_JUMP_RANGE: std::ops::Range<f32> = 128.0..540.0;
const LONG_JUMP_ANGLE: f32 = 30.0;
const LONG_JUMP_SPEED: f32 = 220.0;
/// The floor that one needs.
const LONG_JUMP_LENGTH: f32 = 430.0;

/// Whether the bot should go after `enemy`, from the two sides' weapons and its estimate of their health.
fn should_engage(bot: &Bot<'_>, enemy: &Contact) -> bool {
    let (game, held) = (&bot.venue.game, &bot.me.inventory);
    let rank = |weapon: WeaponId| {
        let priority = bot.weapon_ratings.preference(game, weapon).priority;
        if game.weapons[weapon].is_hand_to_hand() || priority < 0.0 { f32::MAX } else { priority }
    };
    let own = held
        .usable(game)
        .filter(|&mode| !game.weapons[mode].has_action(WeaponAction::Detonate))
        .map(rank)
        .fold(f32::MAX, f32::min);
    let gap = own - enemy.last_sighting().and_then(|sighting| sighting.player.weapon).map_or(f32::MAX, rank);
    let strength = (held.health + held.armour) as f32;
    !bot.me.has_flag
        && (gap <= 0.0
            || (own < f32::MAX && strength >= enemy.toughness + HANDICAP.0 * (gap - 1.0).clamp(0.0, HANDICAP.1)))
}

/// The rules' verdict on the bot's target, if it has one and a review is due.
fn review(bot: &Bot<'_>, plans: &mut Plans) -> Option<bool> {
    let enemy = bot.memory.contact(bot.intent.target?).filter(|_| bot.time >= plans.next_review)?;
    plans.next_review = bot.after(REVIEW_INTERVAL);
    Some(should_engage(bot, enemy))
}

/// A bot that declines keeps to its goal, and still fires.
pub(super) fn meet(bot: &Bot<'_>, plans: &mut Plans) -> Option<Next> {
    bot.enemies_in_sight().next()?;
    review(bot, plans)?.then(|| Next::ChangeTo(Mood::Engage(Engage::default()), "the rules of engagement favour it"))
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Engage {
    to_left: bool,
    next_turn: f64,
    /// Where the enemy is sought.
    scent: Option<Vec3>,
    /// The way of a longjump, and when it is given up.
    leap: Option<(Vec3, f64)>,
}

impl Engage {
    pub fn update(&mut self, bot: &mut Bot<'_>, plans: &mut Plans) -> Next {
        let Some(enemy) = bot.intent.target.and_then(|id| bot.memory.contact(id)) else {
            plans.quest = None;
            return Next::ChangeTo(Mood::Seek, "the enemy is dead or lost");
        };
        let (position, is_in_sight) = (enemy.position, enemy.seconds_unseen(bot.time) < 0.3);
        if review(bot, plans) == Some(false) {
            let flee = Flee { refuge: None, until: bot.after(LONGEST_FLIGHT) };
            return Next::ChangeTo(Mood::Flee(flee), "the rules of engagement no longer favour it");
        }
        self.leap = self.leap.filter(|&(_, until)| bot.time < until && bot.me.body.ground.is_some());
        let has_clear_path = flat(bot.venue.nav.walk_towards(bot.origin(), position) - position).length() < 96.0;
        if let Some((heading, _)) = self.leap.or_else(|| is_in_sight.then(|| self.long_jump(bot, plans, position))?) {
            bot.intent.movement = Movement::LongJump(heading);
        } else if is_in_sight && position.distance(bot.origin()) < STRAFING_RANGE && has_clear_path {
            self.strafe(bot, position);
        } else {
            let scent =
                *self.scent.insert(self.scent.filter(|scent| scent.distance(position) < 128.0).unwrap_or(position));
            let progress =
                if bot.is_worth_going_to(scent) { bot.travel(Goal::Place(scent)) } else { Progress::NoRoute };
            match (progress == Progress::Arrived || progress.has_failed(), is_in_sight) {
                (true, true) => self.strafe(bot, position),
                (true, false) => bot.intent.target = None,
                _ => {}
            }
        }
        Next::Continue
    }

    /// Round the enemy, turning about every few seconds and at a wall, and backing off from one who is too close.
    fn strafe(&mut self, bot: &mut Bot<'_>, enemy: Vec3) {
        let (game, origin) = (&bot.venue.game, bot.origin());
        let (towards, distance) = flat(enemy - origin).normalize_and_length();
        let side = |to_left: bool| towards.cross(Vec3::Z) * if to_left { -1.0 } else { 1.0 };
        let is_blocked = |to_left: bool| {
            (bot.venue.nav.walk_towards(origin, origin + side(to_left) * 64.0) - origin).dot(side(to_left)) < 24.0
        };
        if bot.time >= self.next_turn || (is_blocked(self.to_left) && !is_blocked(!self.to_left)) {
            self.to_left = if self.next_turn == 0.0 { bot.random.chance(0.5) } else { !self.to_left };
            self.next_turn = bot.time + f64::from(bot.random.between(STRAFING_TIME[0], STRAFING_TIME[1]));
        }
        let weapon = &game.weapons[bot.me.weapon];
        let too_close = TOO_CLOSE[usize::from(bot.me.inventory.has_long_jump)].max(0.8 * weapon.splash_radius());
        let closing = match distance {
            _ if weapon.is_hand_to_hand() => 3.0,
            _ if distance < too_close + 2.0 * game.movement.standing.max.x => -3.0,
            // Just enough to keep the circle from widening.
            _ => 0.2 + (distance - 256.0).max(0.0) / 512.0,
        };
        let sideways = if bot.skill.botskill() == 5 { Vec3::ZERO } else { side(self.to_left) };
        let way = (sideways + towards * closing).clamp_length_max(1.0);
        bot.intent.movement = Movement::Step(way * game.movement.speed);
    }

    /// Past the enemy, on a side that has room.
    fn long_jump(&mut self, bot: &mut Bot<'_>, plans: &mut Plans, enemy: Vec3) -> Option<(Vec3, f64)> {
        let (body, offset) = (&bot.me.body, flat(enemy - bot.origin()));
        let is_ready = bot.me.inventory.has_long_jump && bot.time >= plans.next_long_jump && body.ground.is_some();
        (is_ready && LONG_JUMP_RANGE.contains(&offset.length()) && flat(body.velocity).length() > LONG_JUMP_SPEED)
            .then_some(())?;
        let first = if bot.random.chance(0.5) { LONG_JUMP_ANGLE } else { -LONG_JUMP_ANGLE };
        let has_room = |heading: &Vec3| {
            flat(bot.venue.nav.walk_towards(body.origin, body.origin + *heading * 2.0 * LONG_JUMP_LENGTH) - body.origin)
                .length()
                > LONG_JUMP_LENGTH
        };
        let heading = [first, -first]
            .map(|turn| Angles::level(Angles::towards(offset).yaw + turn).heading())
            .into_iter()
            .find(has_room)?;
        // The flight itself takes most of a second.
        plans.next_long_jump =
            bot.after(0.8) + if bot.random.chance(0.9) { 1.0 } else { bot.random.between(3.0, 10.0).into() };
        Some(*self.leap.insert((heading, bot.after(0.5))))
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Flee {
    refuge: Option<Goal>,
    until: f64,
}

impl Flee {
    pub fn update(&mut self, bot: &mut Bot<'_>, plans: &mut Plans) -> Next {
        plans.quest = None;
        if review(bot, plans) == Some(true) {
            return Next::ChangeTo(Mood::Engage(Engage::default()), "the rules of engagement favour it");
        }
        let enemy = bot
            .intent
            .target
            .and_then(|id| bot.memory.contact(id))
            .filter(|enemy| enemy.seconds_unseen(bot.time) < ENEMY_MEMORY);
        let Some(enemy) = enemy.map(|enemy| enemy.position) else { return Next::ChangeTo(Mood::Seek, "has got away") };
        self.refuge = bot.keep_or_find_refuge(self.refuge, enemy);
        let is_cornered = self.refuge.is_none_or(|refuge| bot.travel(refuge).has_failed());
        if is_cornered || bot.time > self.until {
            Next::ChangeTo(Mood::Seek, "cannot get further away")
        } else {
            Next::Continue
        }
    }
}
