//! Sidestepping in front of an enemy, so as to be hard to hit.

use fragmind_game::Abilities;
use fragmind_nav::MoveContext;
use fragmind_support::Random;
use fragmind_world::{Vec3, flat};
use serde::{Deserialize, Serialize};

use crate::settings::combat_params::CombatParams;

/// A new sidestep goes the other way with this chance.
const REVERSE_CHANCE: f32 = 0.85;
/// A poor player runs one way for long enough to be led. A sidestep lasts this many times as long
/// without any finesse, and the factor falls to 1 with full finesse.
const MAX_DURATION_FACTOR: f32 = 2.5;
const DURATION_FACTOR_PER_FINESSE: f32 = 1.5;

/// A bot reverses early if it has less than the first distance of floor ahead, and more than the
/// second behind.
const MIN_ROOM_TO_CONTINUE: f32 = 28.0;
const MIN_ROOM_TO_REVERSE: f32 = 56.0;
/// A walk ends in the middle of a cell, so the probe for either goes this much further.
const ROOM_PROBE_MARGIN: f32 = 16.0;

/// An approach is the speed towards the enemy, as a multiple of the speed sideways. It grows by 1
/// for each such distance that the bot is too far away, up to the limit either way.
const RANGE_ERROR_PER_APPROACH: f32 = 200.0;
const MAX_APPROACH: f32 = 0.8;
/// A bot whose weapon has no range charges at the enemy.
const MELEE_APPROACH: f32 = 3.0;

/// The state of a bot's sidestepping.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Dodge {
    goes_left: bool,
    /// A random approach, on top of the one that the range asks for.
    lean: f32,
    next_sidestep_at: f64,
    wants_jump: bool,
}

/// How to move in one tick of a duel.
pub(crate) struct DuelMove {
    pub velocity: Vec3,
    pub jumps: bool,
}

impl Dodge {
    /// Returns the direction of a sidestep across the line to `enemy`. It changes at uneven times,
    /// and at a wall or an edge.
    pub fn sidestep(
        &mut self,
        surroundings: &MoveContext<'_>,
        enemy: Vec3,
        abilities: &Abilities,
        params: &CombatParams,
        random: &mut Random,
    ) -> Vec3 {
        if surroundings.time >= self.next_sidestep_at {
            self.start_sidestep(surroundings.time, abilities, params, random);
        }
        let origin = surroundings.body.origin;
        let right = flat(enemy - origin).normalize_or(Vec3::X).cross(Vec3::Z);
        let direction = if self.goes_left { -right } else { right };

        let room_towards = |side: Vec3, needed: f32| {
            let end = surroundings
                .nav
                .walk_towards(origin, origin + side * (needed + ROOM_PROBE_MARGIN));
            (end - origin).dot(side)
        };
        if room_towards(direction, MIN_ROOM_TO_CONTINUE) < MIN_ROOM_TO_CONTINUE
            && room_towards(-direction, MIN_ROOM_TO_REVERSE) > MIN_ROOM_TO_REVERSE
        {
            self.goes_left = !self.goes_left;
            return -direction;
        }
        direction
    }

    fn start_sidestep(
        &mut self,
        time: f64,
        abilities: &Abilities,
        params: &CombatParams,
        random: &mut Random,
    ) {
        let reverses = random.chance(REVERSE_CHANCE);
        if reverses {
            self.goes_left = !self.goes_left;
        }
        self.lean = random.plus_or_minus(params.lean);
        self.wants_jump = random.chance(params.hopping);
        self.next_sidestep_at = time + f64::from(sidestep_seconds(params, abilities, random));
    }

    /// Sidesteps while keeping at about `weapon_range` from `enemy`.
    pub fn duel(
        &mut self,
        surroundings: &MoveContext<'_>,
        enemy: Vec3,
        weapon_range: f32,
        abilities: &Abilities,
        params: &CombatParams,
        random: &mut Random,
    ) -> DuelMove {
        let sideways = self.sidestep(surroundings, enemy, abilities, params, random);
        let (towards_enemy, distance) =
            flat(enemy - surroundings.body.origin).normalize_and_length();
        let approach = if weapon_range == 0.0 {
            MELEE_APPROACH
        } else {
            let range_error = distance - weapon_range * params.range;
            (range_error / RANGE_ERROR_PER_APPROACH).clamp(-MAX_APPROACH, MAX_APPROACH) + self.lean
        };
        let direction = (sideways + towards_enemy * approach).normalize_or_zero();
        let velocity = direction * surroundings.game.movement.speed * surroundings.body.haste;
        let jumps = std::mem::take(&mut self.wants_jump);
        DuelMove { velocity, jumps }
    }
}

/// Draws the time for which a sidestep is kept up.
pub(crate) fn sidestep_seconds(
    params: &CombatParams,
    abilities: &Abilities,
    random: &mut Random,
) -> f32 {
    let base_seconds = params.step_least + params.step_spread * random.fraction();
    base_seconds * (MAX_DURATION_FACTOR - DURATION_FACTOR_PER_FINESSE * abilities.finesse)
}
