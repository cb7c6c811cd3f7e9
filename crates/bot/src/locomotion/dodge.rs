//! Moving so as to be hard to hit.

use fragmind_game::Abilities;
use fragmind_nav::Surroundings;
use fragmind_support::Random;
use fragmind_world::{Vec3, flat};

use crate::memory::Memory;
use crate::settings::personality::CombatParams;

/// How much room a sidestep needs.
const ROOM: f32 = 56.0;

#[derive(Debug, Default)]
pub(crate) struct Dodge {
    to_left: bool,
    /// Towards the enemy or away, as a share of the sidestep, on top of what the range asks for.
    lean: f32,
    next_change: f64,
    wants_jump: bool,
}

impl Dodge {
    /// The direction of a sidestep across the line to `enemy`. It changes at uneven times, and at a wall or an edge.
    pub fn sidestep(
        &mut self,
        around: &Surroundings<'_>,
        enemy: Vec3,
        (abilities, figures): (&Abilities, &CombatParams),
        random: &mut Random,
    ) -> Vec3 {
        let origin = around.body.origin;
        if around.time >= self.next_change {
            self.to_left ^= random.chance(0.85);
            self.lean = random.either_way(figures.lean);
            self.wants_jump = random.chance(figures.hopping);
            // A poor player runs one way for long enough to be led.
            let seconds = (figures.step_least + figures.step_spread * random.unit()) * (2.5 - 1.5 * abilities.finesse);
            self.next_change = around.time + f64::from(seconds);
        }
        let right = flat(enemy - origin).normalize_or(Vec3::X).cross(Vec3::Z);
        let side = if self.to_left { -right } else { right };
        let room = |side: Vec3| (around.nav.walk_towards(origin, origin + side * 2.0 * ROOM) - origin).dot(side);
        if room(side) < 0.5 * ROOM && room(-side) > ROOM {
            self.to_left = !self.to_left;
            return -side;
        }
        side
    }

    /// The velocity for a duel at about `range` from `enemy`, and whether to jump.
    pub fn duel(
        &mut self,
        around: &Surroundings<'_>,
        enemy: Vec3,
        range: f32,
        style: (&Abilities, &CombatParams),
        random: &mut Random,
    ) -> (Vec3, bool) {
        let side = self.sidestep(around, enemy, style, random);
        let (towards, distance) = flat(enemy - around.body.origin).normalize_and_length();
        let closing =
            if range == 0.0 { 3.0 } else { ((distance - range * style.1.range) / 200.0).clamp(-0.8, 0.8) + self.lean };
        let velocity = (side + towards * closing).normalize_or_zero() * around.game.movement.speed * around.body.haste;
        (velocity, std::mem::take(&mut self.wants_jump))
    }
}

/// The way out of the burst of the most pressing missile that the bot has had time to notice.
pub(crate) fn dodge(around: &Surroundings<'_>, memory: &Memory, abilities: &Abilities) -> Option<Vec3> {
    let (origin, time) = (around.body.origin, around.time);
    // A slower bot also takes longer to work out where a missile is going.
    let delay = f64::from(abilities.reaction * (2.0 - abilities.finesse)) - 1e-4;
    let threats =
        memory.incoming.iter().filter(|incoming| time - incoming.first_seen >= delay).filter_map(|incoming| {
            let missile = &incoming.missile;
            let position = incoming.position_at(time);
            let seconds = ((origin - position).dot(missile.velocity) / missile.velocity.length_squared().max(1.0))
                .clamp(0.0, 1.2);
            let miss = origin - (position + missile.velocity * seconds);
            let is_leaving = seconds == 0.0 && missile.velocity.length() > around.game.movement.speed;
            let is_threat = miss.length() < around.game.weapons[missile.weapon].splash_radius() + 32.0 && !is_leaving;
            is_threat.then(|| (seconds, flat(miss), flat(missile.velocity).cross(Vec3::Z).normalize_or(Vec3::X)))
        });
    let (seconds, miss, across) = threats.min_by(|a, b| a.0.total_cmp(&b.0))?;
    // Of the two ways out, the one that ends further from the burst, given the room and the present speed.
    let escape = |side: &Vec3| {
        let run = around.game.movement.speed * seconds + 0.08 * around.body.velocity.dot(*side);
        (flat(around.nav.walk_towards(origin, origin + *side * run.max(24.0)) - origin) + miss).length()
    };
    [across, -across].into_iter().max_by(|a, b| escape(a).total_cmp(&escape(b)))
}
