//! All that a thinker can ask of a soldier, and tell it to do.

use fragmind_game::WeaponId;
use fragmind_nav::{Goal, Progress};
use fragmind_world::{Vec3, WaypointId, flat};

use super::{Difficulty, Scan, Seen};
use crate::context::{Bot, Movement, Trigger};

/// The aim's randomness while not taking aim, in times that of an aimed shot.
const CARELESSNESS: f32 = 3.0;
/// A goal that moves is planned for anew once it is this far from the old one.
const NEW_PLACE: f32 = 96.0;

/// What a soldier's thinkers keep between them. The times are the game's.
#[derive(Debug, Default)]
pub(super) struct Notes {
    pub scan: Scan,
    pub entered_at: f64,
    /// When it means to fire, or to stop retreating.
    pub shot_at: Option<f64>,
    pub until: f64,
    /// The present step of its dance, as rightwards and forwards, and when the next is due.
    pub step: (f32, f32),
    pub next_step: f64,
    /// Before then it does not think of retreating again.
    pub steadfast_until: f64,
    /// Whether it has made up its mind to reload, with an enemy in sight.
    pub will_reload: bool,
    /// The navpoint that it is heading for, and the one after.
    pub ahead: [Option<WaypointId>; 2],
    pub place: Option<Vec3>,
}

/// One bot, as its thinker sees it.
pub struct Soldier<'a, 'b> {
    pub(super) bot: &'a mut Bot<'b>,
    pub(super) notes: &'a mut Notes,
}

impl Soldier<'_, '_> {
    /// As of the start of this thought.
    pub fn scan(&self) -> &Scan {
        &self.notes.scan
    }

    /// The closest visible one.
    pub fn enemy(&self) -> Option<Seen> {
        self.notes.scan.enemies[0]
    }

    /// Its origin.
    pub fn position(&self) -> Vec3 {
        self.bot.origin()
    }

    /// In points.
    pub fn health(&self) -> i32 {
        self.bot.me.inventory.health
    }

    /// Whether its best firearm can be fired without reloading.
    pub fn is_loaded(&self) -> bool {
        self.firearm().is_some_and(|weapon| self.bot.me.inventory.loaded(&self.bot.venue.game, weapon) > 0)
    }

    /// Since the present thinker took over.
    pub fn seconds_in_thinker(&self) -> f32 {
        (self.bot.time - self.notes.entered_at) as f32
    }

    /// Throws the soldier's own dice, which keeps a match repeatable.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.bot.random.chance(probability)
    }

    /// Heads for a place by the best route. False once it is there, or if there is no way.
    pub fn go_to(&mut self, place: Vec3) -> bool {
        let kept =
            self.notes.place.filter(|kept| kept.distance(place) < NEW_PLACE.min(0.3 * place.distance(self.position())));
        let progress = self.bot.travel(Goal::Place(*self.notes.place.insert(kept.unwrap_or(place))));
        progress != Progress::Arrived && !progress.has_failed()
    }

    /// Stays where it is.
    pub fn stand(&mut self) {
        self.bot.intent.movement = Movement::Stand;
    }

    /// Wherever the way allows it.
    pub fn crouch(&mut self, crouches: bool) {
        self.bot.intent.crouches = crouches;
    }

    /// Looks at an enemy without firing, or with `None` where it is going. To fire, hand over to `PointBlank`.
    pub fn face(&mut self, enemy: Option<Seen>) {
        self.bot.intent.target = enemy.and_then(|enemy| enemy.player);
    }

    /// Starts a thought. Nothing is fired or reloaded unless the thinker says so.
    pub(super) fn look_round(&mut self) {
        self.notes.scan = Scan::of(self.bot, self.notes.ahead);
        let (weapon, intent) = (self.firearm(), &mut *self.bot.intent);
        (intent.trigger, intent.reloads, intent.carelessness) = (Trigger::Released, Some(false), CARELESSNESS - 1.0);
        // In other games the bot's own choice is better, and there is no need to spare a shot.
        if weapon.is_some_and(|weapon| self.bot.venue.game.weapons[weapon].clip != Some(1)) {
            (intent.trigger, intent.reloads, intent.carelessness) = Default::default();
        } else {
            intent.weapon = weapon;
        }
    }

    pub(super) fn stats(&self) -> Difficulty {
        Difficulty::of(self.bot.skill)
    }

    /// Its best weapon that has ammunition and is no blade.
    pub(super) fn firearm(&self) -> Option<WeaponId> {
        self.best_weapon(false)
    }

    pub(super) fn best_weapon(&self, is_blade: bool) -> Option<WeaponId> {
        let game = &self.bot.venue.game;
        let of_kind = self.bot.me.inventory.usable(game).filter(|&mode| {
            game.weapons[mode].is_hand_to_hand() == is_blade
                && self.bot.weapon_ratings.habit(game, mode).0.priority >= 0.0
        });
        of_kind.max_by(|&a, &b| self.bot.weapon_ratings.rating(a).total_cmp(&self.bot.weapon_ratings.rating(b)))
    }

    pub(super) fn after(&mut self, [least, most]: [f32; 2]) -> f64 {
        self.bot.time + f64::from(self.bot.random.between(least, most))
    }

    /// With this chance, if it is loaded, it will fire within these seconds. Any earlier plan is dropped.
    pub(super) fn plan_shot(&mut self, chance: f32, seconds: [f32; 2]) {
        self.notes.shot_at = (self.is_loaded() && self.chance(chance)).then(|| self.after(seconds));
    }

    pub(super) fn is_shot_due(&self) -> bool {
        self.is_loaded() && self.enemy().is_some() && self.notes.shot_at.is_some_and(|due| self.bot.time >= due)
    }

    /// Takes its present step, relative to the line to `enemy`.
    pub(super) fn dance(&mut self, enemy: Seen) {
        let (forward, (rightwards, forwards)) =
            (flat(enemy.position - self.position()).normalize_or(Vec3::X), self.notes.step);
        let way = (forward * forwards + forward.cross(Vec3::Z) * rightwards).normalize_or_zero();
        self.bot.intent.movement = Movement::Step(way * self.bot.venue.game.movement.speed * self.bot.me.body.haste);
    }
}
