//! Circle strafing round an enemy. The bot turns about every few seconds and at a wall, and backs
//! away from an enemy who is too close.

use fragmind_world::{Vec3, flat};
use serde::{Deserialize, Serialize};

use crate::context::{BotContext, Movement};

const MIN_STRAFE_SECONDS: f32 = 1.0;
const MAX_STRAFE_SECONDS: f32 = 3.0;
const LEFT_FIRST_CHANCE: f32 = 0.5;
/// Bots of this botskill, which is the worst, do not move sideways.
const NON_STRAFING_BOTSKILL: usize = 5;

/// A side is blocked if a walk of the probe's length gets less far than the room needed.
const SIDE_PROBE_LENGTH: f32 = 64.0;
const MIN_SIDE_ROOM: f32 = 24.0;

/// The bot keeps at least this gap between its body and the enemy's.
const MIN_GAP: f32 = 64.0;
const MIN_GAP_WITH_LONG_JUMP: f32 = 128.0;
/// The gap is also at least this share of the splash radius of the bot's weapon.
const MIN_GAP_SPLASH_SHARE: f32 = 0.8;

/// A closing rate is the speed towards the enemy, as a multiple of the sideways speed.
const CHARGE_CLOSING_RATE: f32 = 3.0;
const BACK_AWAY_CLOSING_RATE: f32 = -3.0;
/// This rate is just enough to keep the circle from widening.
const CIRCLE_CLOSING_RATE: f32 = 0.2;
/// Beyond this radius the closing rate grows by 1 over the distance below.
const CIRCLE_RADIUS: f32 = 256.0;
const CLOSING_RAMP_DISTANCE: f32 = 512.0;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct CircleStrafe {
    is_going_left: bool,
    /// This is `None` until the first direction has been chosen.
    next_turn: Option<f64>,
}

impl CircleStrafe {
    pub fn update(&mut self, bot: &mut BotContext<'_>, enemy_position: Vec3) {
        let (towards_enemy, distance) = flat(enemy_position - bot.origin()).normalize_and_length();
        let right = towards_enemy.cross(Vec3::Z);

        let is_turn_due = self.next_turn.is_none_or(|time| bot.time >= time);
        let side = self.side(right);
        if is_turn_due || (is_blocked(bot, side) && !is_blocked(bot, -side)) {
            self.turn_about(bot);
        }

        let sideways = if bot.skill.botskill() == NON_STRAFING_BOTSKILL {
            Vec3::ZERO
        } else {
            self.side(right)
        };
        let direction =
            (sideways + towards_enemy * closing_rate(bot, distance)).clamp_length_max(1.0);
        bot.intent.movement = Movement::Move(direction * bot.venue.game.movement.speed);
    }

    fn side(&self, right: Vec3) -> Vec3 {
        if self.is_going_left { -right } else { right }
    }

    fn turn_about(&mut self, bot: &mut BotContext<'_>) {
        self.is_going_left = match self.next_turn {
            None => bot.random.chance(LEFT_FIRST_CHANCE),
            Some(_) => !self.is_going_left,
        };
        let seconds = bot.random.between(MIN_STRAFE_SECONDS, MAX_STRAFE_SECONDS);
        self.next_turn = Some(bot.time_after(seconds));
    }
}

fn is_blocked(bot: &BotContext<'_>, side: Vec3) -> bool {
    let origin = bot.origin();
    let walk_end = bot
        .venue
        .nav
        .walk_towards(origin, origin + side * SIDE_PROBE_LENGTH);
    (walk_end - origin).dot(side) < MIN_SIDE_ROOM
}

fn closing_rate(bot: &BotContext<'_>, distance: f32) -> f32 {
    let game = &bot.venue.game;
    let weapon = &game.weapons[bot.status.weapon];
    if weapon.is_melee_range() {
        return CHARGE_CLOSING_RATE;
    }
    let usual_gap = if bot.status.inventory.has_long_jump {
        MIN_GAP_WITH_LONG_JUMP
    } else {
        MIN_GAP
    };
    let min_gap = usual_gap.max(MIN_GAP_SPLASH_SHARE * weapon.splash_radius());
    let body_width = 2.0 * game.movement.standing.max.x;
    if distance < min_gap + body_width {
        return BACK_AWAY_CLOSING_RATE;
    }
    CIRCLE_CLOSING_RATE + (distance - CIRCLE_RADIUS).max(0.0) / CLOSING_RAMP_DISTANCE
}
