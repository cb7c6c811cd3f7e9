//! A rocket jump to a pickup that is a long way round. The rocket is fired only from where a
//! simulation of the jump lands well.

use std::ops::Range;

use fragmind_game::{Powerup, RocketBlast};
use fragmind_movement::Body;
use fragmind_nav::Goal;
use fragmind_world::{Vec3, flat};
use serde::{Deserialize, Serialize};

use super::stack::{Behaviour, Transition};
use crate::context::{BotContext, Movement};
use crate::locomotion::tricks;

/// The pickup must be this far above the bot, and within that horizontal distance.
const TARGET_HEIGHTS: Range<f32> = 56.0..340.0;
const MAX_TARGET_DISTANCE: f32 = 560.0;
/// The jump needs clear space this far above the landing.
const APEX_CLEARANCE: f32 = 48.0;

const JUMP_SECONDS: f32 = 2.0;
/// A jump must save this much time for each point of damage that it costs.
const SECONDS_PER_DAMAGE: f32 = 0.07;
const MIN_HEALTH_AFTER_JUMP: i32 = 65;

const TAKE_OFF_SEARCH_SECONDS: f32 = 1.6;
const MIN_FLIGHT_SECONDS: f64 = 0.4;
const COOLDOWN_SECONDS: f32 = 4.0;
/// A bot that cannot fire yet stops this far from the landing, to keep a run-up.
const RUN_UP_DISTANCE: f32 = 400.0;

/// The bot fires once it looks down this steeply, or is within that of the game's limit.
const MIN_PITCH_DEGREES: f32 = 80.0;
const PITCH_TOLERANCE_DEGREES: f32 = 1.0;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct RocketJump {
    pickup: usize,
    landing: Vec3,
    blast: RocketBlast,
    give_up_at: f64,
    fired_at: Option<f64>,
}

impl<State> Behaviour<State> for RocketJump {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn update(&mut self, bot: &mut BotContext<'_>, _: &mut State) -> Transition<State> {
        bot.memory.next_rocket_jump_at = bot.time_after(COOLDOWN_SECONDS);
        match self.fired_at {
            Some(fired_at) => self.fly(bot, fired_at),
            None => self.take_off(bot),
        }
    }
}

impl RocketJump {
    pub const NAME: &str = "rocket jump";

    /// Returns a jump to a pickup if one would pay, as far as that shows without trying.
    pub fn plan(bot: &BotContext<'_>, pickup: usize) -> Option<Self> {
        let venue = bot.venue;
        let target = venue.level.pickups[pickup].origin;
        if !is_in_reach(target - bot.origin()) || !can_jump_now(bot) {
            return None;
        }
        let inventory = &bot.status.inventory;
        // The bot keeps its last rocket for an enemy.
        let blast = inventory
            .usable_weapons(&venue.game)
            .filter(|&weapon| inventory.shots_loaded(&venue.game, weapon) > 1)
            .find_map(|weapon| RocketBlast::of_weapon(&venue.game, weapon))?;
        let walk_seconds = venue
            .nav
            .seconds_to_pickup(pickup, bot.area()?, bot.origin())?;
        if !is_worth_the_damage(bot, walk_seconds - JUMP_SECONDS, &blast) {
            return None;
        }
        let landing = venue.nav.floor_near(target)?;
        let apex = bot.origin().with_z(landing.z + APEX_CLEARANCE);
        if !bot.has_clear_line_to(apex) || !venue.level.collision.line_of_sight(apex, landing) {
            return None;
        }
        let give_up_at = bot.time_after(TAKE_OFF_SEARCH_SECONDS);
        Some(Self {
            pickup,
            landing,
            blast,
            give_up_at,
            fired_at: None,
        })
    }

    pub fn pickup(&self) -> usize {
        self.pickup
    }

    pub fn is_in_flight(&self) -> bool {
        self.fired_at.is_some()
    }

    /// Runs towards the landing, looking down, and fires as soon as the jump would work.
    fn take_off<State>(&mut self, bot: &mut BotContext<'_>) -> Transition<State> {
        let is_ready = self.is_ready_to_fire(bot);
        let fires = is_ready
            && self.would_land(bot, RocketBlast::WEAKEST)
            && self.would_land(bot, RocketBlast::STRONGEST);
        let to_landing = flat(self.landing - bot.origin());
        let throttle = if is_ready || to_landing.length() > RUN_UP_DISTANCE {
            1.0
        } else {
            0.0
        };
        let velocity = to_landing.normalize_or_zero() * bot.venue.game.movement.speed * throttle;
        bot.intent.weapon = Some(self.blast.launcher);
        bot.intent.movement = Movement::RocketJump { velocity, fires };
        if fires {
            self.fired_at = Some(bot.time);
        }
        let is_out_of_time = !fires && bot.time > self.give_up_at;
        if is_out_of_time
            || bot
                .path_follower
                .progress_to(Goal::Pickup(self.pickup))
                .has_failed()
        {
            return Transition::Done("found no place to take off from");
        }
        Transition::Continue
    }

    fn fly<State>(&self, bot: &mut BotContext<'_>, fired_at: f64) -> Transition<State> {
        bot.intent.movement = Movement::SteerInAir(self.landing);
        let has_landed = bot.time > fired_at + MIN_FLIGHT_SECONDS && !bot.status.body.is_falling();
        if has_landed {
            Transition::Done("has landed")
        } else {
            Transition::Continue
        }
    }

    fn is_ready_to_fire(&self, bot: &BotContext<'_>) -> bool {
        let body = &bot.status.body;
        let pitch_needed =
            MIN_PITCH_DEGREES.min(self.blast.max_pitch_degrees - PITCH_TOLERANCE_DEGREES);
        bot.status.weapon == self.blast.launcher
            && bot.status.reload <= 0.0
            && body.view.pitch > pitch_needed
            && body.ground.is_some()
    }

    /// Simulates a jump from here, with a blast of this share of the full strength.
    fn would_land(&self, bot: &BotContext<'_>, strength: f32) -> bool {
        let venue = bot.venue;
        let body = bot.status.body;
        let push = self.blast.push(body.view.heading(), strength);
        let velocity = body.velocity.with_z(venue.game.movement.jump_speed) + push;
        let thrown = Body {
            velocity,
            ground: None,
            ..body
        };
        venue.nav.can_land_at(
            &venue.level,
            &venue.game,
            &bot.memory.machinery,
            thrown,
            self.landing,
        )
    }
}

fn is_in_reach(offset: Vec3) -> bool {
    TARGET_HEIGHTS.contains(&offset.z) && flat(offset).length() < MAX_TARGET_DISTANCE
}

fn can_jump_now(bot: &BotContext<'_>) -> bool {
    let is_in_water = bot.status.body.depth != 0;
    bot.time > bot.memory.next_rocket_jump_at
        && !bot.status.inventory.has_powerup(Powerup::Quad)
        && !is_in_water
}

fn is_worth_the_damage(bot: &BotContext<'_>, seconds_saved: f32, blast: &RocketBlast) -> bool {
    let health_left = tricks::health_after(blast, &bot.venue.game, bot.status);
    let gain = seconds_saved * bot.params.haste * bot.abilities.finesse;
    gain > blast.self_damage * SECONDS_PER_DAMAGE && health_left >= MIN_HEALTH_AFTER_JUMP
}
