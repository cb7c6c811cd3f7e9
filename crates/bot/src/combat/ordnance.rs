//! The weapons that a player takes out for one moment and puts away again: grenades, snarks, satchels,
//! tripmines and hornets. Any brain's bot uses them, on top of whatever else it is doing.

use std::ops::Range;

use fragmind_game::{Mine, MineTrigger, Projectile, WeaponId};
use fragmind_world::{Aabb, Contents, Vec3};
use serde::{Deserialize, Serialize};

use crate::Status;
use crate::context::{BotContext, FirePolicy, Intent};
use crate::memory::Contact;

const REVIEW_INTERVAL_SECONDS: f32 = 0.3;
const PAUSE_AFTER_USE_SECONDS: f32 = 3.0;
/// The bot gives up on a weapon that it has not fired in this time.
const MAX_USE_SECONDS: f32 = 2.5;
/// The bot counts as under fire for this long after it is hurt.
const UNDER_FIRE_SECONDS: f32 = 2.5;
/// An enemy who has been out of sight for this long is taken to be just round the corner.
const JUST_HIDDEN_SECONDS: Range<f32> = 0.2..1.5;
/// With no enemy seen for this long, there is time to lay a mine.
const QUIET_SECONDS: f64 = 2.0;
/// The chance, in each review, of throwing a grenade at an enemy who is in plain sight.
const OPEN_THROW_CHANCE: f32 = 0.2;
/// The chance, in each quiet review, of laying a beam mine or a proximity mine.
const MINE_CHANCE: f32 = 0.3;
/// The chance, in each quiet review, of leaving a remote mine at a weapon pickup.
const BAIT_CHANCE: f32 = 0.02;

const MAX_GRENADE_RANGE: f32 = 700.0;
const HUNTER_RANGE: Range<f32> = 150.0..600.0;
const HUNTERS_PER_USE: i32 = 5;
/// Homing shots finish off an enemy who is thought to have less than this left.
const MAX_TOUGHNESS_TO_FINISH: f32 = 45.0;
const HOMING_RANGE: f32 = 1000.0;
const HOMING_SHOTS_PER_USE: i32 = 6;
/// A remote mine is laid where enemies will come, which is this near to a pickup.
const BAIT_RANGE: f32 = 200.0;
const TRAP_RANGE: Range<f32> = 180.0..420.0;
const MAX_TOUGHNESS_TO_TRAP: f32 = 110.0;
/// After throwing a remote mine at an enemy, the bot keeps the detonator in hand for this long.
const DETONATOR_SECONDS: f32 = 1.5;
/// A beam is laid across a passage of this width at most, on a wall within the bot's reach.
const MAX_PASSAGE_WIDTH: f32 = 320.0;
const WALL_REACH: Range<f32> = 24.0..110.0;
/// The bot ducks under its own beam from this distance.
const DUCKING_DISTANCE: f32 = 72.0;

/// One use of a weapon.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct WeaponUse {
    weapon: WeaponId,
    /// Without a place, the weapon is used on the bot's target.
    place: Option<Vec3>,
    shots: i32,
}

/// The beam of a tripmine, from the mine to the opposite wall.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Beam {
    start: Vec3,
    end: Vec3,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Ordnance {
    current: Option<WeaponUse>,
    /// The use is over once only this many shots are left, or at the deadline.
    shots_to_keep: i32,
    deadline: f64,
    next_review: f64,
    under_fire_until: f64,
    /// The bot holds this weapon without firing it, until the deadline.
    detonator: Option<WeaponId>,
    /// A snark or a mine that is worth shooting is here.
    missile_to_shoot: Option<Vec3>,
    /// The beams that the bot has laid, and has to duck under.
    beams: Vec<Beam>,
}

impl Ordnance {
    pub fn update(&mut self, bot: &mut BotContext<'_>) {
        let game = &bot.venue.game;
        self.missile_to_shoot = bot.shootable_missile();
        if bot.memory.pain > 0.0 {
            self.under_fire_until = bot.time_after(UNDER_FIRE_SECONDS);
        }
        // In a shoot-out, two changes of weapon would cost more than a throw gains.
        let is_in_shoot_out = bot.time < self.under_fire_until && can_return_fire(bot);
        let shots_left = |weapon: WeaponId| bot.status.inventory.shots_left(game, weapon);
        if let Some(current) = self.current {
            let is_used = shots_left(current.weapon) <= self.shots_to_keep;
            if is_used || bot.time > self.deadline || is_in_shoot_out {
                let is_remote = game.weapons[current.weapon]
                    .mine()
                    .is_some_and(|mine| mine.trigger == MineTrigger::Remote);
                self.detonator =
                    (is_remote && bot.intent.target.is_some()).then_some(current.weapon);
                self.deadline = bot.time_after(DETONATOR_SECONDS);
                self.current = None;
                self.next_review = bot.time_after(PAUSE_AFTER_USE_SECONDS);
            }
            return;
        }
        if bot.time > self.deadline {
            self.detonator = None;
        }
        let is_busy = bot.memory.throw.is_some()
            || bot.intent.weapon.is_some()
            || bot.intent.fire_policy != FirePolicy::WhenOnTarget;
        if bot.time < self.next_review || is_busy || is_in_shoot_out {
            return;
        }
        self.next_review = bot.time_after(REVIEW_INTERVAL_SECONDS);
        self.beams.retain(|beam| {
            bot.memory
                .own_mines
                .iter()
                .any(|mine| mine.origin.distance(beam.start) < DUCKING_DISTANCE)
        });
        let mut weapons = bot.status.inventory.usable_weapons(game);
        self.current = weapons.find_map(|weapon| self.consider_weapon(bot, weapon));
        if let Some(current) = self.current {
            self.shots_to_keep = (shots_left(current.weapon) - current.shots).max(0);
            self.deadline = bot.time_after(MAX_USE_SECONDS);
        }
    }

    /// Returns the brain's intent, with the use of a weapon laid over it.
    pub fn adjust(&self, mut intent: Intent, status: &Status) -> Intent {
        let may_choose_weapon = intent.weapon.is_none();
        if may_choose_weapon && self.missile_to_shoot.is_some() {
            intent.shoot_at = self.missile_to_shoot;
        } else if may_choose_weapon && let Some(current) = self.current {
            intent.weapon = Some(current.weapon);
            intent.shoot_at = current.place;
        } else if self.detonator.is_some() {
            intent.weapon = self.detonator;
            intent.fire_policy = FirePolicy::Hold;
        }
        let origin = status.body.origin;
        intent.crouches |= self
            .beams
            .iter()
            .any(|&beam| distance_to_beam(origin, beam) < DUCKING_DISTANCE);
        intent
    }

    /// Returns how to use a weapon, if this is a good moment for it.
    fn consider_weapon(&mut self, bot: &mut BotContext<'_>, weapon: WeaponId) -> Option<WeaponUse> {
        let game = &bot.venue.game;
        let projectile = game.weapons[weapon].projectile.as_ref()?;
        let is_ordnance = projectile.is_thrown || projectile.homing.is_some();
        // A bot that fights from cover plans its own throws.
        let is_left_to_brain = projectile.smoke.is_some()
            || (bot.uses_cover && game.weapons[weapon].is_frag_grenade());
        if !is_ordnance
            || is_left_to_brain
            || !bot.weapon_ratings.preference(game, weapon).is_enabled()
            || bot.status.body.is_swimming()
        {
            return None;
        }
        if let Some(mine) = projectile.mine {
            let place = self.choose_mine_place(bot, mine)?;
            return Some(WeaponUse {
                weapon,
                place: Some(place),
                shots: 1,
            });
        }
        let throws_in_the_open = bot.random.chance(OPEN_THROW_CHANCE);
        if projectile.homing.is_some() {
            consider_homing_burst(bot, weapon)
        } else {
            consider_throw(bot, weapon, projectile, throws_in_the_open)
        }
    }

    /// Returns where to put a mine, if this is a good moment for one.
    fn choose_mine_place(&mut self, bot: &mut BotContext<'_>, mine: Mine) -> Option<Vec3> {
        let is_remote = mine.trigger == MineTrigger::Remote;
        if is_remote && let Some(enemy_position) = enemy_to_trap(bot) {
            return Some(enemy_position);
        }
        if !is_quiet(bot) {
            return None;
        }
        let chance = if is_remote { BAIT_CHANCE } else { MINE_CHANCE };
        let lays_mine = bot.random.chance(chance);
        if !lays_mine {
            return None;
        }
        match mine.trigger {
            MineTrigger::Beam => self.plan_beam(bot),
            MineTrigger::Remote | MineTrigger::Proximity => pickup_to_bait(bot),
        }
    }

    /// Finds a place for a tripmine on the wall of a passage, and remembers its beam. The place is
    /// at eye height, so that the bot can duck under the beam.
    fn plan_beam(&mut self, bot: &BotContext<'_>) -> Option<Vec3> {
        let body = &bot.status.body;
        let eye = body.eye(&bot.venue.game.movement);
        let collision = &bot.venue.level.collision;
        let trace = |from: Vec3, offset: Vec3| {
            Some(collision.sweep(from, from + offset, &Aabb::POINT, Contents::SOLID))
                .filter(|sweep| sweep.hit.is_some())
        };
        let right = body.view.heading().cross(Vec3::Z);
        let wall = [right, -right]
            .into_iter()
            .find_map(|side| trace(eye, side * WALL_REACH.end))?;
        let far_wall = trace(wall.end, wall.normal * MAX_PASSAGE_WIDTH)?;
        if body.crouched || body.ground.is_none() || !WALL_REACH.contains(&wall.end.distance(eye)) {
            return None;
        }
        self.beams.push(Beam {
            start: wall.end,
            end: far_wall.end,
        });
        Some(wall.end)
    }
}

/// Homing shots are for finishing off a weak enemy, and for when the gun in hand is empty.
fn consider_homing_burst(bot: &BotContext<'_>, weapon: WeaponId) -> Option<WeaponUse> {
    let enemy = latest_enemy(bot)?;
    let distance = enemy.position.distance(bot.origin());
    let game = &bot.venue.game;
    let is_gun_empty = bot.status.inventory.shots_loaded(game, bot.status.weapon) == 0;
    let is_good_moment = is_gun_empty || enemy.toughness < MAX_TOUGHNESS_TO_FINISH;
    let can_hit = enemy.is_in_sight() && distance < HOMING_RANGE;
    if !is_good_moment || !can_hit {
        return None;
    }
    Some(WeaponUse {
        weapon,
        place: None,
        shots: HOMING_SHOTS_PER_USE,
    })
}

/// The bot throws after an enemy who has just gone out of sight. At one who is in sight it always
/// throws hunters, such as snarks, but a grenade only if `throws_in_the_open`.
fn consider_throw(
    bot: &BotContext<'_>,
    weapon: WeaponId,
    projectile: &Projectile,
    throws_in_the_open: bool,
) -> Option<WeaponUse> {
    let enemy = latest_enemy(bot)?;
    let distance = enemy.position.distance(bot.origin());
    let is_hunter = projectile.hunter.is_some();
    let is_just_hidden = JUST_HIDDEN_SECONDS.contains(&enemy.seconds_unseen(bot.time));
    let throws_on_sight = enemy.is_in_sight() && (throws_in_the_open || is_hunter);
    let is_good_moment = is_just_hidden || throws_on_sight;
    if !is_good_moment || !throwing_range(projectile).contains(&distance) {
        return None;
    }
    Some(WeaponUse {
        weapon,
        place: is_just_hidden.then_some(enemy.position),
        shots: if is_hunter { HUNTERS_PER_USE } else { 1 },
    })
}

fn throwing_range(projectile: &Projectile) -> Range<f32> {
    if projectile.hunter.is_some() {
        HUNTER_RANGE
    } else {
        projectile.radius..MAX_GRENADE_RANGE
    }
}

fn latest_enemy<'a>(bot: &'a BotContext<'_>) -> Option<&'a Contact> {
    let enemies = bot
        .memory
        .contacts
        .iter()
        .filter(|contact| contact.is_enemy && contact.was_engaged);
    let target = bot.intent.target.and_then(|id| bot.memory.contact(id));
    target.or_else(|| enemies.max_by(|a, b| a.sensed_at.total_cmp(&b.sensed_at)))
}

/// Returns whether the bot has an enemy in sight, and a gun to fire at them.
fn can_return_fire(bot: &BotContext<'_>) -> bool {
    let game = &bot.venue.game;
    let mut weapons = bot.status.inventory.usable_weapons(game);
    let has_gun = weapons.any(|weapon| {
        let weapon = &game.weapons[weapon];
        weapon.ammo.is_some() && weapon.projectile.is_none()
    });
    let is_enemy_in_sight = latest_enemy(bot).is_some_and(Contact::is_in_sight);
    has_gun && is_enemy_in_sight
}

fn is_quiet(bot: &BotContext<'_>) -> bool {
    let mut enemies = bot
        .memory
        .contacts
        .iter()
        .filter(|contact| contact.is_enemy);
    enemies.all(|enemy| f64::from(enemy.seconds_unseen(bot.time)) > QUIET_SECONDS)
}

/// Returns the position of an enemy without much armour who is near enough to run into a remote mine.
fn enemy_to_trap(bot: &BotContext<'_>) -> Option<Vec3> {
    let enemy = latest_enemy(bot)?;
    let is_fresh = enemy.seconds_unseen(bot.time) < JUST_HIDDEN_SECONDS.end;
    let is_in_range = TRAP_RANGE.contains(&enemy.position.distance(bot.origin()));
    (is_fresh && is_in_range && enemy.toughness < MAX_TOUGHNESS_TO_TRAP).then_some(enemy.position)
}

/// Returns a weapon's place close by that has no mine of the bot's yet.
fn pickup_to_bait(bot: &BotContext<'_>) -> Option<Vec3> {
    let venue = bot.venue;
    let is_weapon = |&pickup: &usize| {
        venue
            .item(pickup)
            .is_some_and(|(item, _)| item.gives.weapon().is_some())
    };
    let mut places = venue
        .pickups_to_consider(bot.origin())
        .filter(is_weapon)
        .map(|pickup| venue.level.pickups[pickup].origin);
    places.find(|&place| {
        let is_mined = bot
            .memory
            .own_mines
            .iter()
            .any(|mine| mine.origin.distance(place) < BAIT_RANGE);
        place.distance(bot.origin()) < BAIT_RANGE && !is_mined && bot.has_clear_line_to(place)
    })
}

fn distance_to_beam(point: Vec3, Beam { start, end }: Beam) -> f32 {
    let (direction, length) = (end - start).normalize_and_length();
    let along = (point - start).dot(direction).clamp(0.0, length);
    point.distance(start + direction * along)
}
