//! Which weapon is held, and when its triggers are pulled.

use fragmind_game::{Game, Trip, WeaponAction, WeaponId};
use fragmind_movement::Command;
use fragmind_support::Random;
use fragmind_world::Vec3;

use crate::Status;
use crate::combat::weapon_rating::{USUAL_RANGE, WeaponRatings};
use crate::context::{Intent, Trigger};
use crate::memory::Memory;

/// Seconds between thoughts about which weapon to hold.
const INTERVAL: f32 = 0.25;
/// Seconds that a tap adds between two shots.
const TAP: [f32; 2] = [0.1, 0.3];
/// Seconds between shots above which each is a pull of its own.
const SLOW: f32 = 0.45;
/// Seconds for which a full charge is kept for a target that does not come.
const CHARGE_PATIENCE: f32 = 4.0;

#[derive(Debug)]
pub(crate) struct WeaponControl {
    /// The weapon or secondary fire that is wanted.
    pub mode: WeaponId,
    /// The distance that suits it.
    pub range: f32,
    chosen_until: f64,
    /// From 0 to 100, thrown anew after each shot: above a weapon's share of primary fire it means the secondary.
    dice: f32,
    ready_at: f64,
    is_detonating: bool,
}

/// What the eyes report to the hands.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct AimSolution {
    /// Of whatever is being aimed at.
    pub distance: Option<f32>,
    pub is_on_target: bool,
}

impl Default for WeaponControl {
    fn default() -> Self {
        Self {
            mode: 0,
            range: USUAL_RANGE,
            chosen_until: f64::MIN,
            dice: 0.0,
            ready_at: f64::MIN,
            is_detonating: false,
        }
    }
}

/// What the hands work with in one tick.
#[derive(Clone, Copy)]
pub(crate) struct Kit<'a> {
    pub game: &'a Game,
    pub weapon_ratings: &'a WeaponRatings,
    pub me: &'a Status,
    pub intent: &'a Intent,
    /// The most seconds that it lets pass before a slow weapon's next shot.
    pub hesitation: f32,
    pub memory: &'a Memory,
    pub time: f64,
}

impl WeaponControl {
    pub fn think_again(&mut self) {
        self.chosen_until = f64::MIN;
    }

    /// What a shot would be fired with at this moment.
    pub fn in_use(&self, game: &Game, me: &Status) -> WeaponId {
        if game.holder(self.mode) == me.weapon { self.mode } else { me.weapon }
    }

    /// For firing at `target`, or at whatever may come.
    pub fn choose(&mut self, kit: Kit<'_>, target: Option<Vec3>) {
        let Kit { game, weapon_ratings, me, time, .. } = kit;
        let is_still_fit = me.inventory.holds(self.mode) && me.inventory.shots(game, self.mode) > 0;
        if me.charge.is_some() || (time < self.chosen_until && is_still_fit && kit.intent.weapon.is_none()) {
            return;
        }
        let detonator = detonator_to_press(kit);
        let chosen = || {
            weapon_ratings.choose(
                game,
                me,
                target.map(|target| target.distance(me.body.origin)),
                (self.mode, self.dice),
            )
        };
        self.mode = detonator.or(kit.intent.weapon).unwrap_or_else(chosen);
        (self.is_detonating, self.range) = (detonator.is_some(), weapon_ratings.preferred_range(game, self.mode));
        self.chosen_until = time + f64::from(INTERVAL);
    }

    pub fn press(&mut self, command: &mut Command, kit: Kit<'_>, bead: AimSolution, random: &mut Random) {
        let Kit { game, weapon_ratings, me, time, intent, .. } = kit;
        let (holder, (habit, fire)) = (game.holder(self.mode), weapon_ratings.habit(game, self.mode));
        (command.weapon, command.sights) = (Some(holder), intent.uses_sights);
        if holder != me.weapon {
            return;
        }
        if me.is_reloading && habit.reload_delay > 0.0 {
            self.ready_at = time + f64::from(habit.reload_delay);
        }
        let is_empty = me.inventory.loaded(game, holder) == 0;
        command.reload =
            intent.reloads.unwrap_or(is_empty || intent.target.is_none()) && me.inventory.can_reload(game, holder);

        let is_allowed =
            |distance: f32| intent.weapon.is_some() || weapon_ratings.permits(game, me, self.mode, distance);
        let is_loaded = me.inventory.loaded(game, self.mode) > 0;
        let may_fire = bead.distance.is_some_and(is_allowed)
            && is_loaded
            && time >= self.ready_at
            && intent.trigger != Trigger::Released;
        let wanted_charge = fire.charge * fire.charge_delay;
        let is_pulled = match me.charge {
            Some(seconds) => {
                seconds < wanted_charge || (!bead.is_on_target && seconds < wanted_charge + CHARGE_PATIENCE)
            }
            None => self.is_detonating || (may_fire && bead.is_on_target),
        };
        let goes_off = me.reload < 0.02
            && if game.weapons[self.mode].charge.is_some() { me.charge.is_some() && !is_pulled } else { is_pulled };
        if goes_off {
            let tap =
                if fire.hold == 0.0 { game.weapons[self.mode].refire + random.between(TAP[0], TAP[1]) } else { 0.0 };
            let refire = game.weapons[self.mode].refire;
            let pause =
                if refire > SLOW && kit.hesitation > 0.0 { refire + kit.hesitation * random.unit() } else { 0.0 };
            (self.ready_at, self.dice) = (time + f64::from(fire.delay.max(tap).max(pause)), 100.0 * random.unit());
        }
        *if self.mode == holder { &mut command.attack } else { &mut command.secondary } = is_pulled;
    }
}

/// If an enemy in sight is by one of the bot's remote mines, and the bot is clear of them all.
fn detonator_to_press(Kit { game, me, memory, intent, time, .. }: Kit<'_>) -> Option<WeaponId> {
    let enemy =
        memory.contact(intent.target?)?.tracked(time, 0.2).filter(|sighting| time - sighting.time < 0.5)?.player.origin;
    let planted = memory.planted.iter().map(|missile| (missile.origin, &game.weapons[missile.weapon]));
    let remote = planted.filter(|(_, weapon)| weapon.mine().is_some_and(|mine| mine.trip == Trip::Remote));
    let is_safe = remote.clone().all(|(place, weapon)| place.distance(me.body.origin) > weapon.splash_radius());
    let (_, weapon) =
        remote.clone().find(|(place, weapon)| is_safe && place.distance(enemy) < 0.6 * weapon.splash_radius())?;
    weapon.secondary.filter(|&mode| game.weapons[mode].has_action(WeaponAction::Detonate) && me.inventory.holds(mode))
}
