//! A rocket jump to a pickup that is a long way round. It is fired only from where a rehearsal lands it well.

use fragmind_game::{Powerup, WeaponId};
use fragmind_movement::Body;
use fragmind_nav::Goal;
use fragmind_world::{Vec3, flat};

use crate::context::{Bot, Movement};

/// Of the target above the bot, and from it.
const HEIGHTS: std::ops::Range<f32> = 56.0..340.0;
const FURTHEST: f32 = 560.0;
/// Seconds: what a jump takes, what a point of health is worth, and for how long a take-off is looked for.
const JUMP_TIME: f32 = 2.0;
const SECONDS_PER_DAMAGE: f32 = 0.07;
const LINING_UP: f32 = 1.6;
/// The health that must be left afterwards.
const RESERVE: i32 = 65;
/// How hard the burst pushes depends on the tick in which it comes, so a jump must work with both of these shares.
const STRENGTHS: [f32; 2] = [0.78, 1.0];

#[derive(Clone, Copy, Debug)]
pub(crate) struct RocketJump {
    pickup: usize,
    landing: Vec3,
    launcher: WeaponId,
    give_up_at: f64,
    fired_at: Option<f64>,
}

impl RocketJump {
    /// If one would pay, as far as that shows without trying.
    pub fn to(bot: &mut Bot<'_>, pickup: usize) -> Option<Self> {
        let (venue, held) = (bot.venue, &bot.me.inventory);
        let offset = venue.level.pickups[pickup].origin - bot.origin();
        (HEIGHTS.contains(&offset.z) && flat(offset).length() < FURTHEST && bot.time > bot.memory.next_rocket_jump)
            .then_some(())?;
        let is_launcher = |&weapon: &WeaponId| {
            let rocket = venue.game.weapons[weapon].projectile.as_ref();
            held.loaded(&venue.game, weapon) > 1
                && venue.game.holder(weapon) == weapon
                && rocket.is_some_and(|rocket| rocket.gravity == 0.0 && rocket.radius > 64.0 && rocket.speed < 1500.0)
        };
        let launcher = held
            .usable(&venue.game)
            .find(is_launcher)
            .filter(|_| !held.has(Powerup::Quad) && venue.game.player.knockback > 0.0 && bot.me.body.depth == 0)?;
        let (damage, mut after) =
            (venue.game.weapons[launcher].projectile.as_ref()?.splash as f32 * venue.game.player.self_damage, *held);
        after.suffer(&venue.game, damage as i32);
        let saving = venue.nav.seconds_to(pickup, bot.area()?, bot.origin())? - JUMP_TIME;
        let pays =
            saving * bot.figures.haste * bot.abilities.finesse > damage * SECONDS_PER_DAMAGE && after.health >= RESERVE;
        let landing = venue.nav.floor_near(venue.level.pickups[pickup].origin).filter(|_| pays)?;
        let (apex, give_up_at) = (bot.origin().with_z(landing.z + 48.0), bot.after(LINING_UP));
        let is_clear = bot.has_clear_line_to(apex)
            && fragmind_world::Collision::line_of_sight(&*venue.level.collision, apex, landing);
        is_clear.then_some(Self { pickup, landing, launcher, give_up_at, fired_at: None })
    }

    pub fn is_in_flight(&self) -> bool {
        self.fired_at.is_some()
    }

    /// Called every tick. Returns why it is over, once it is.
    pub fn fly(&mut self, bot: &mut Bot<'_>) -> Option<&'static str> {
        let (game, body) = (&bot.venue.game, bot.me.body);
        bot.memory.next_rocket_jump = bot.after(4.0);
        if let Some(fired_at) = self.fired_at {
            bot.intent.movement = Movement::Soar(self.landing);
            return (bot.time > fired_at + 0.4 && !body.is_falling()).then_some("has landed");
        }
        let steepest = game.movement.look_limits.map_or(90.0, |limits| limits.down_degrees);
        let is_ready = bot.me.weapon == self.launcher
            && bot.me.reload <= 0.0
            && body.view.pitch > 80_f32.min(steepest - 1.0)
            && body.ground.is_some();
        let push = game.weapons[self.launcher].projectile.as_ref()?.splash as f32 * game.player.knockback;
        // A rocket that cannot be fired straight down bursts ahead of the feet, and so throws the body back.
        let away = (Vec3::Z - body.view.heading() * 1.5 * (90.0 - steepest).to_radians()).normalize();
        let lands = |strength: f32| {
            let thrown = Body {
                velocity: body.velocity.with_z(game.movement.jump_speed) + away * 0.95 * push * strength,
                ground: None,
                ..body
            };
            bot.venue.nav.lands_at(&bot.venue.level, game, &bot.memory.machinery, thrown, self.landing)
        };
        let fires = is_ready && STRENGTHS.into_iter().all(lands);
        // It keeps a run-up in hand until it can fire.
        let pace = if is_ready || flat(self.landing - body.origin).length() > 400.0 { 1.0 } else { 0.0 };
        let velocity = flat(self.landing - body.origin).normalize_or_zero() * game.movement.speed * pace;
        (bot.intent.weapon, bot.intent.movement, self.fired_at) =
            (Some(self.launcher), Movement::Blast { velocity, fires }, fires.then_some(bot.time));
        (bot.time > self.give_up_at && !fires || bot.path_follower.progress_to(Goal::Pickup(self.pickup)).has_failed())
            .then_some("found no place to take off from")
    }
}
