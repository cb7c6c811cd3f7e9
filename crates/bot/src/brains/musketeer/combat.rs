//! The thinkers for an enemy in sight.

use fragmind_world::{Navpoint, flat};

use super::march::is_flag_free;
use super::{Flag, Handover, PointBlank, Reload, Soldier, Thinker, Waypoint};
use crate::context::Trigger;

pub(super) const MELEE_RANGE: f32 = 140.0;
const MEDIUM_RANGE: f32 = 850.0;
const LONG_RANGE: f32 = 1680.0;
/// Enemies within this distance are a threat, and friends a refuge.
pub(super) const NEAR: f32 = 800.0;
/// A retreat ends this near to a teammate.
const REJOINED: f32 = 125.0;
/// Below this health a soldier is keener to fire.
const WOUNDED: i32 = 70;
/// Seconds for which a soldier who has decided to stand, or has just retreated, stands.
const STEADFAST: f32 = 4.0;

/// The thinker for the closest enemy, if that is no wider than `widest`: 0 melee, 1 medium, 2 long.
pub(super) fn by_range(soldier: &Soldier<'_, '_>, widest: u8) -> Handover {
    match soldier.enemy()?.distance {
        ..MELEE_RANGE => Some((&Melee, "an enemy is within reach")),
        ..MEDIUM_RANGE if widest >= 1 => Some((&MediumRange, "an enemy is at medium range")),
        ..LONG_RANGE if widest >= 2 => Some((&LongRange, "an enemy is at long range")),
        _ => None,
    }
}

/// The thinker for whatever the situation is now.
pub(super) fn afresh(soldier: &Soldier<'_, '_>) -> Handover {
    by_range(soldier, Navpoint::LONG_RANGE).or(Some((&Waypoint, "no enemy is in range")))
}

/// The brave mostly stand even when they are outnumbered.
pub(super) fn retreats(soldier: &mut Soldier<'_, '_>) -> Handover {
    let scan = *soldier.scan();
    let has_refuge =
        scan.teammate.is_some_and(|friend| (REJOINED..NEAR).contains(&friend.distance)) && !scan.is_teammate_in_melee;
    let is_pressed = (scan.is_outnumbered || scan.is_surrounded) && soldier.enemy()?.distance > MELEE_RANGE;
    (is_pressed && has_refuge && soldier.bot.time >= soldier.notes.steadfast_until).then_some(())?;
    soldier.notes.steadfast_until = soldier.bot.after(STEADFAST);
    let bravery = soldier.stats().bravery;
    (!soldier.chance(bravery)).then_some((&Retreat, "is outnumbered, and a teammate is near"))
}

fn shoots_or_reloads(soldier: &Soldier<'_, '_>) -> Handover {
    match soldier.enemy()?.distance {
        ..MELEE_RANGE => None,
        _ if soldier.is_shot_due() => Some((&PointBlank, "a shot is due")),
        _ => Reload::is_wanted(soldier).then_some((&Reload, "has decided to reload")),
    }
}

/// Straight at the enemy, perhaps with a shot on the way.
pub struct LongRange;

impl Thinker for LongRange {
    fn name(&self) -> &'static str {
        "long range"
    }

    fn delay(&self) -> f32 {
        0.4
    }

    fn context(&self) -> &'static str {
        "advance"
    }

    fn enter(&self, soldier: &mut Soldier<'_, '_>) {
        soldier.plan_shot(soldier.stats().long_fire_tendency, [0.5, 4.2]);
    }

    fn check(&self, soldier: &mut Soldier<'_, '_>) -> Handover {
        let flag = (soldier.scan().is_flag_closer_than_enemy && is_flag_free(soldier))
            .then_some((&Flag as &dyn Thinker, "a flag is closer than the enemy"));
        shoots_or_reloads(soldier).or(flag).or_else(|| afresh(soldier))
    }

    fn think(&self, soldier: &mut Soldier<'_, '_>) {
        let Some(enemy) = soldier.enemy() else { return };
        soldier.face(Some(enemy));
        if !soldier.bot.is_worth_going_to(enemy.position) || !soldier.go_to(enemy.position) {
            soldier.stand();
        }
    }
}

/// Dances forwards, and is likely to shoot.
pub struct MediumRange;

impl Thinker for MediumRange {
    fn name(&self) -> &'static str {
        "medium range"
    }

    fn delay(&self) -> f32 {
        0.18
    }

    fn context(&self) -> &'static str {
        "default"
    }

    fn enter(&self, soldier: &mut Soldier<'_, '_>) {
        soldier.plan_shot(if soldier.health() < WOUNDED { 1.0 } else { 0.9 }, [0.1, 3.2]);
    }

    fn check(&self, soldier: &mut Soldier<'_, '_>) -> Handover {
        let flag = (soldier.scan().is_flag_closer_than_enemy && is_flag_free(soldier))
            .then_some((&Flag as &dyn Thinker, "a flag is closer than the enemy"));
        shoots_or_reloads(soldier).or_else(|| retreats(soldier)).or(flag).or_else(|| afresh(soldier))
    }

    fn think(&self, soldier: &mut Soldier<'_, '_>) {
        let Some(enemy) = soldier.enemy() else { return };
        soldier.face(Some(enemy));
        if soldier.bot.time >= soldier.notes.next_step {
            let [left, right, forward] = [0.4; 3].map(|chance| f32::from(soldier.chance(chance)));
            // One who has nothing to fire has nothing to wait for.
            soldier.notes.step =
                (right - left, if soldier.is_loaded() { forward.max(0.3 * (right - left).abs()) } else { 1.0 });
            soldier.notes.next_step = soldier.after([0.1, 1.4]);
        }
        if soldier.scan().is_teammate_in_melee {
            soldier.notes.step = (0.0, 1.0);
        }
        let furthest = soldier.bot.venue.nav.walk_towards(soldier.position(), enemy.position);
        let is_barred = flat(furthest - enemy.position).length() > MELEE_RANGE && soldier.notes.step.1 == 1.0;
        if !(is_barred && soldier.bot.is_worth_going_to(enemy.position) && soldier.go_to(enemy.position)) {
            soldier.dance(enemy);
        }
    }
}

/// Dances about, stabs whoever is close enough, and is likely to fire if it has not.
pub struct Melee;

impl Thinker for Melee {
    fn name(&self) -> &'static str {
        "melee"
    }

    fn delay(&self) -> f32 {
        0.07
    }

    fn context(&self) -> &'static str {
        "default"
    }

    fn enter(&self, soldier: &mut Soldier<'_, '_>) {
        soldier.plan_shot(if soldier.health() < WOUNDED { 0.7 } else { 0.5 }, [0.5, 1.2]);
    }

    fn check(&self, soldier: &mut Soldier<'_, '_>) -> Handover {
        // A little beyond the range, so that a dance does not cross the line with every step.
        soldier.enemy().is_none_or(|enemy| enemy.distance > 1.2 * MELEE_RANGE).then(|| afresh(soldier))?
    }

    fn think(&self, soldier: &mut Soldier<'_, '_>) {
        let (Some(enemy), game, stats) = (soldier.enemy(), &soldier.bot.venue.game, soldier.stats()) else { return };
        let blade = soldier.best_weapon(true).filter(|_| !soldier.is_shot_due());
        let reach =
            blade.map_or(0.0, |blade| game.weapons[blade].range) + game.player.muzzle + game.movement.standing.max.x;
        soldier.face(Some(enemy));
        if soldier.bot.time >= soldier.notes.next_step {
            let rightwards = soldier.bot.random.either_way(1.0);
            let is_pressing = enemy.distance > 0.8 * reach && soldier.bot.me.reload < 0.4;
            soldier.notes.step = (rightwards, if is_pressing { 1.0 } else { soldier.bot.random.between(-1.0, 0.6) });
            soldier.notes.next_step = soldier.after([0.05, 0.2]);
        }
        soldier.dance(enemy);
        if blade.is_none() {
            soldier.bot.intent.trigger = Trigger::OnTarget;
        } else if soldier.bot.intent.trigger == Trigger::Released {
            let stabs = enemy.distance < reach - 8.0 + stats.melee_range_offset && soldier.chance(stats.melee_reaction);
            (soldier.bot.intent.weapon, soldier.bot.intent.trigger) =
                (blade, if stabs { Trigger::Pulled } else { Trigger::Released });
        }
    }
}

/// Turns round and falls back to the nearest teammate.
pub struct Retreat;

impl Thinker for Retreat {
    fn name(&self) -> &'static str {
        "retreat"
    }

    fn delay(&self) -> f32 {
        0.3
    }

    fn context(&self) -> &'static str {
        "retreat"
    }

    fn enter(&self, soldier: &mut Soldier<'_, '_>) {
        let fear = 1.0 - soldier.stats().bravery;
        soldier.notes.until = soldier.after([1.5 * fear, 7.0 * fear]);
    }

    fn check(&self, soldier: &mut Soldier<'_, '_>) -> Handover {
        let has_rejoined = soldier.scan().teammate.is_none_or(|friend| friend.distance < REJOINED);
        by_range(soldier, 0)
            .or_else(|| (has_rejoined || soldier.bot.time > soldier.notes.until).then(|| afresh(soldier))?)
    }

    fn think(&self, soldier: &mut Soldier<'_, '_>) {
        soldier.face(None);
        if let Some(friend) = soldier.scan().teammate {
            soldier.go_to(friend.position);
        }
    }

    fn exit(&self, soldier: &mut Soldier<'_, '_>) {
        soldier.notes.steadfast_until = soldier.bot.after(STEADFAST);
    }
}
