//! All that a thinker can ask of a soldier, and tell it to do.

use std::ops::Range;

use fragmind_game::WeaponId;
use fragmind_nav::{Goal, Progress};
use fragmind_world::{Vec3, WaypointId, flat};
use serde::{Deserialize, Serialize};

use super::difficulty::Difficulty;
use super::scan::{Scan, Seen};
use crate::context::{BotContext, FirePolicy, Movement};

/// While a soldier is not taking aim, its aim is this many times as random as for an aimed shot.
const UNAIMED_ERROR_FACTOR: f32 = 3.0;
/// A goal that moves gets a new route once it is this far from the old one, or that share of its
/// distance from the soldier.
const REPLAN_DISTANCE: f32 = 96.0;
const REPLAN_DISTANCE_SHARE: f32 = 0.3;
/// Below this health a soldier is keener to fire.
const WOUNDED_HEALTH: i32 = 70;

/// A direction of movement, relative to the line to the enemy. Each part is from -1 to 1.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Step {
    pub right: f32,
    pub forward: f32,
}

impl Step {
    pub const FORWARD: Self = Self {
        right: 0.0,
        forward: 1.0,
    };
}

/// What a soldier's thinkers keep between them. The times are on the game's clock.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Blackboard {
    pub scan: Scan,
    pub entered_at: f64,
    pub shot_due_at: Option<f64>,
    /// Depending on the thinker, the soldier fires, stops retreating or gives its navpoint up at
    /// this time.
    pub deadline: f64,
    pub step: Step,
    pub next_step: f64,
    /// The soldier does not think of retreating before this time.
    pub stands_firm_until: f64,
    /// The soldier has made up its mind to reload, even with an enemy in sight.
    pub will_reload: bool,
    /// The navpoint that the soldier is heading for.
    pub navpoint: Option<WaypointId>,
    pub next_navpoint: Option<WaypointId>,
    pub destination: Option<Vec3>,
}

/// One bot, as its thinker sees it.
pub struct Soldier<'a, 'b> {
    pub(super) bot: &'a mut BotContext<'b>,
    pub(super) blackboard: &'a mut Blackboard,
}

impl Soldier<'_, '_> {
    /// Returns what the soldier knew of its surroundings at the start of this thought.
    pub fn scan(&self) -> &Scan {
        &self.blackboard.scan
    }

    /// Returns the closest visible enemy.
    pub fn enemy(&self) -> Option<Seen> {
        self.blackboard.scan.enemies[0]
    }

    /// Returns the soldier's origin.
    pub fn position(&self) -> Vec3 {
        self.bot.origin()
    }

    /// Returns the soldier's health in points.
    pub fn health(&self) -> i32 {
        self.bot.status.inventory.health
    }

    /// Tells whether the soldier's best firearm can be fired without reloading.
    pub fn is_loaded(&self) -> bool {
        self.firearm().is_some_and(|weapon| {
            self.bot
                .status
                .inventory
                .shots_loaded(&self.bot.venue.game, weapon)
                > 0
        })
    }

    /// Returns the seconds since the present thinker took over.
    pub fn seconds_in_thinker(&self) -> f32 {
        (self.bot.time - self.blackboard.entered_at) as f32
    }

    /// Returns `true` with a probability from 0 to 1. It draws from the soldier's own random
    /// stream, which keeps a match repeatable.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.bot.random.chance(probability)
    }

    /// Heads for a place by the best route. Returns `false` once the soldier is there, or if there
    /// is no way.
    pub fn go_to(&mut self, place: Vec3) -> bool {
        let tolerance =
            REPLAN_DISTANCE.min(REPLAN_DISTANCE_SHARE * place.distance(self.position()));
        let old_destination = self
            .blackboard
            .destination
            .filter(|old| old.distance(place) < tolerance);
        let destination = old_destination.unwrap_or(place);
        self.blackboard.destination = Some(destination);
        let progress = self.bot.travel(Goal::Place(destination));
        progress != Progress::Arrived && !progress.has_failed()
    }

    /// Has the soldier stay where it is.
    pub fn stand(&mut self) {
        self.bot.intent.movement = Movement::Stand;
    }

    /// Has the soldier crouch wherever its route allows that, or stand up again.
    pub fn crouch(&mut self, crouches: bool) {
        self.bot.intent.crouches = crouches;
    }

    /// Has the soldier look at an enemy without firing, or with `None` where it is going. To fire,
    /// hand over to [`PointBlank`](super::PointBlank).
    pub fn face(&mut self, enemy: Option<Seen>) {
        self.bot.intent.target = enemy.and_then(|enemy| enemy.player);
    }

    /// Scans the surroundings. A musket is neither fired nor reloaded unless the thinker says so.
    pub(super) fn start_thought(&mut self) {
        self.blackboard.scan = Scan::of(
            self.bot,
            self.blackboard.navpoint,
            self.blackboard.next_navpoint,
        );
        let firearm = self.firearm();
        let is_repeater = self.has_repeater();
        let intent = &mut *self.bot.intent;
        if is_repeater {
            // In other games the bot's own choice is better, and there is no need to spare a shot.
            intent.fire_policy = FirePolicy::WhenOnTarget;
            intent.reloads = None;
            intent.extra_aim_error = 0.0;
        } else {
            intent.fire_policy = FirePolicy::Hold;
            intent.reloads = Some(false);
            intent.extra_aim_error = UNAIMED_ERROR_FACTOR - 1.0;
            intent.weapon = firearm;
        }
    }

    pub(super) fn has_repeater(&self) -> bool {
        self.firearm()
            .is_some_and(|weapon| self.bot.venue.game.weapons[weapon].clip_size != Some(1))
    }

    /// Makes the soldier dodge if it has a target and a repeating firearm, since only a single shot
    /// is worth standing still or closing in for. Returns whether it dodges.
    pub(super) fn dodge_if_repeater(&mut self) -> bool {
        let enemy = self.bot.intent.target.filter(|_| self.has_repeater());
        if let Some(enemy) = enemy {
            self.bot.intent.movement = Movement::Duel(enemy);
            self.crouch(false);
        }
        enemy.is_some()
    }

    pub(super) fn difficulty(&self) -> Difficulty {
        Difficulty::of(self.bot.skill)
    }

    pub(super) fn is_wounded(&self) -> bool {
        self.health() < WOUNDED_HEALTH
    }

    /// Returns the best weapon that has ammunition and is no blade.
    pub(super) fn firearm(&self) -> Option<WeaponId> {
        self.best_weapon(|weapon| !self.is_blade(weapon))
    }

    pub(super) fn blade(&self) -> Option<WeaponId> {
        self.best_weapon(|weapon| self.is_blade(weapon))
    }

    fn is_blade(&self, weapon: WeaponId) -> bool {
        self.bot.venue.game.weapons[weapon].is_melee_range()
    }

    fn best_weapon(&self, is_of_kind: impl Fn(WeaponId) -> bool) -> Option<WeaponId> {
        let game = &self.bot.venue.game;
        let ratings = self.bot.weapon_ratings;
        let is_allowed = |weapon: WeaponId| ratings.preference(game, weapon).priority >= 0.0;
        let candidates = self
            .bot
            .status
            .inventory
            .usable_weapons(game)
            .filter(|&weapon| is_of_kind(weapon) && is_allowed(weapon));
        candidates.max_by(|&a, &b| ratings.rating(a).total_cmp(&ratings.rating(b)))
    }

    /// Returns a game time that is a random number of seconds from now.
    pub(super) fn random_time_in(&mut self, seconds: Range<f32>) -> f64 {
        let delay = self.bot.random.between(seconds.start, seconds.end);
        self.bot.time_after(delay)
    }

    /// Has a loaded soldier decide, with this chance, to fire after a delay. Any earlier plan is
    /// dropped.
    pub(super) fn plan_shot(&mut self, chance: f32, delay_seconds: Range<f32>) {
        self.blackboard.shot_due_at = None;
        if !self.is_loaded() {
            return;
        }
        let will_fire = self.chance(chance);
        if will_fire {
            self.blackboard.shot_due_at = Some(self.random_time_in(delay_seconds));
        }
    }

    pub(super) fn is_shot_due(&self) -> bool {
        let is_time = self
            .blackboard
            .shot_due_at
            .is_some_and(|due| self.bot.time >= due);
        is_time && self.enemy().is_some() && self.is_loaded()
    }

    /// Heads for an enemy by the best route. Returns `false` if there is none that is safe.
    pub(super) fn advance_on(&mut self, enemy: Seen) -> bool {
        if !self.bot.is_worth_going_to(enemy.position) {
            return false;
        }
        self.go_to(enemy.position)
    }

    /// Moves in the direction of the present step.
    pub(super) fn take_step(&mut self, enemy: Seen) {
        let step = self.blackboard.step;
        let forward = flat(enemy.position - self.position()).normalize_or(Vec3::X);
        let right = forward.cross(Vec3::Z);
        let direction = (forward * step.forward + right * step.right).normalize_or_zero();
        let velocity = direction * self.bot.venue.game.movement.speed * self.bot.status.body.haste;
        self.bot.intent.movement = Movement::Move(velocity);
    }
}
