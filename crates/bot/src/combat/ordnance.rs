//! The weapons that a player takes out for one moment and puts away again: grenades, snarks, satchels,
//! tripmines and hornets. Any brain's bot uses them, on top of whatever else it is doing.

use std::ops::Range;

use fragmind_game::{MineTrigger, Projectile, WeaponId};
use fragmind_world::{Aabb, Contents, Vec3};

use crate::Status;
use crate::context::{BotContext, FirePolicy, Intent};
use crate::memory::Contact;

const REVIEW_INTERVAL_SECONDS: f32 = 0.3;
const PAUSE_AFTER_USE_SECONDS: f32 = 3.0;
/// The bot gives up on a weapon that it has not got off in this time.
const MAX_USE_SECONDS: f32 = 2.5;
/// An enemy who has been out of sight for this long is taken to be just round the corner.
const JUST_HIDDEN_SECONDS: Range<f32> = 0.2..1.5;
/// With no enemy sensed for this long, there is time to lay a mine.
const QUIET_SECONDS: f64 = 2.0;
/// These are the chances, in each review, of using a weapon that is not just right for the moment.
const OPEN_THROW_CHANCE: f32 = 0.2;
const MINE_CHANCE: f32 = 0.3;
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
#[derive(Clone, Copy, Debug)]
struct Use {
    weapon: WeaponId,
    /// Without a place, the weapon is used on the bot's target.
    place: Option<Vec3>,
    shots: i32,
}

#[derive(Debug, Default)]
pub(crate) struct Ordnance {
    current: Option<Use>,
    /// The use is over once only this many shots are left, or at the deadline.
    shots_to_keep: i32,
    deadline: f64,
    next_review: f64,
    /// The bot holds this weapon without firing it, until the deadline.
    detonator: Option<WeaponId>,
    /// A snark or a mine that is worth shooting is here.
    pest: Option<Vec3>,
    /// These are the ends of the beams that the bot has laid.
    beams: Vec<[Vec3; 2]>,
}

impl Ordnance {
    pub fn update(&mut self, bot: &mut BotContext<'_>) {
        let game = &bot.venue.game;
        self.pest = bot.shootable_missile();
        let shots_left = |weapon: WeaponId| bot.status.inventory.shots_left(game, weapon);
        if let Some(current) = self.current {
            if shots_left(current.weapon) <= self.shots_to_keep || bot.time > self.deadline {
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
        let is_busy =
            bot.intent.weapon.is_some() || bot.intent.fire_policy != FirePolicy::WhenOnTarget;
        if bot.time < self.next_review || is_busy {
            return;
        }
        self.next_review = bot.time_after(REVIEW_INTERVAL_SECONDS);
        self.beams.retain(|&[start, _]| {
            bot.memory
                .own_mines
                .iter()
                .any(|mine| mine.origin.distance(start) < DUCKING_DISTANCE)
        });
        let mut weapons = bot.status.inventory.usable_weapons(game);
        self.current = weapons.find_map(|weapon| self.occasion_for(bot, weapon));
        if let Some(current) = self.current {
            self.shots_to_keep = (shots_left(current.weapon) - current.shots).max(0);
            self.deadline = bot.time_after(MAX_USE_SECONDS);
        }
    }

    /// Returns the brain's intent, with the use of a weapon laid over it.
    pub fn adjust(&self, mut intent: Intent, status: &Status) -> Intent {
        if intent.weapon.is_none() && self.pest.is_some() {
            intent.shoot_at = self.pest;
        } else if let Some(current) = self.current.filter(|_| intent.weapon.is_none()) {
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

    fn occasion_for(&mut self, bot: &mut BotContext<'_>, weapon: WeaponId) -> Option<Use> {
        let game = &bot.venue.game;
        let projectile = game.weapons[weapon].projectile.as_ref()?;
        let is_special = projectile.is_thrown || projectile.homing.is_some();
        if !is_special
            || !bot.weapon_ratings.preference(game, weapon).is_enabled()
            || bot.status.body.is_swimming()
        {
            return None;
        }
        let single = |place: Vec3| Use {
            weapon,
            place: Some(place),
            shots: 1,
        };
        if let Some(mine) = projectile.mine {
            if mine.trigger == MineTrigger::Remote
                && let Some(enemy) = enemy_to_trap(bot)
            {
                return Some(single(enemy));
            }
            let chance = if mine.trigger == MineTrigger::Remote {
                BAIT_CHANCE
            } else {
                MINE_CHANCE
            };
            if !is_quiet(bot) || !bot.random.chance(chance) {
                return None;
            }
            return match mine.trigger {
                MineTrigger::Beam => self.wall_for_beam(bot).map(single),
                MineTrigger::Remote | MineTrigger::Proximity => pickup_to_bait(bot).map(single),
            };
        }
        let dares = bot.random.chance(OPEN_THROW_CHANCE);
        let enemy = latest_enemy(bot)?;
        let distance = enemy.position.distance(bot.origin());
        let is_just_hidden = JUST_HIDDEN_SECONDS.contains(&enemy.seconds_unseen(bot.time));
        if projectile.homing.is_some() {
            let is_gun_empty = bot.status.inventory.shots_loaded(game, bot.status.weapon) == 0;
            let is_occasion = is_gun_empty || enemy.toughness < MAX_TOUGHNESS_TO_FINISH;
            let burst = Use {
                weapon,
                place: None,
                shots: HOMING_SHOTS_PER_USE,
            };
            return (enemy.is_in_sight() && distance < HOMING_RANGE && is_occasion)
                .then_some(burst);
        }
        let is_occasion =
            is_just_hidden || (enemy.is_in_sight() && (dares || projectile.hunter.is_some()));
        if !is_occasion || !throwing_range(projectile).contains(&distance) {
            return None;
        }
        Some(Use {
            weapon,
            place: is_just_hidden.then_some(enemy.position),
            shots: if projectile.hunter.is_some() {
                HUNTERS_PER_USE
            } else {
                1
            },
        })
    }

    /// Returns a place on the wall of a passage, at the height of the eyes, so that the bot can duck under.
    fn wall_for_beam(&mut self, bot: &BotContext<'_>) -> Option<Vec3> {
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
        self.beams.push([wall.end, far_wall.end]);
        Some(wall.end)
    }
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

fn distance_to_beam(point: Vec3, [start, end]: [Vec3; 2]) -> f32 {
    let (direction, length) = (end - start).normalize_and_length();
    let along = (point - start).dot(direction).clamp(0.0, length);
    point.distance(start + direction * along)
}
