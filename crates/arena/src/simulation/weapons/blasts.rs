//! Explosions, and their splash damage to players, buildings, objectives, movers and missiles.

use fragmind::native::Vec3;
use fragmind_game::{Playfield, WeaponId};
use fragmind_world::{Aabb, Collision, Hit, PlayerId};

use crate::simulation::Match;
use crate::simulation::damage::Damage;

/// A blast pushes towards a point this far above its victim's origin, which lifts them.
const KNOCKBACK_LIFT: f32 = 24.0;
/// No part of a body is further than this from its origin.
const MAX_BODY_RADIUS: f32 = 128.0;
const DIRECT_HIT_RADIUS: f32 = 4.0;
/// A discharge reaches as many units as it does damage, and this many more.
const DISCHARGE_EXTRA_RADIUS: f32 = 40.0;
const DISCHARGE_EDGE_DAMAGE_FRACTION: f32 = 0.5;

/// A blast reaches a body if it can see one of these points, which are given in halves of the
/// body's size from its centre.
const EXPOSURE_POINTS: [Vec3; 5] = [
    Vec3::ZERO,
    Vec3::new(1.0, 1.0, 0.0),
    Vec3::new(1.0, -1.0, 0.0),
    Vec3::new(-1.0, 1.0, 0.0),
    Vec3::new(-1.0, -1.0, 0.0),
];

/// A sphere of damage, which changes linearly from the centre to the edge.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Blast {
    pub centre: Vec3,
    pub centre_damage: f32,
    pub edge_damage: f32,
    pub radius: f32,
    /// This player has taken a direct hit, and so takes no splash.
    pub spared: Option<PlayerId>,
}

impl Blast {
    /// Returns a tiny blast that stands for a direct hit on something that is not a player.
    pub fn from_direct_hit(centre: Vec3, damage: i32) -> Self {
        let damage = damage as f32;
        Self {
            centre,
            centre_damage: damage,
            edge_damage: damage,
            radius: DIRECT_HIT_RADIUS,
            spared: None,
        }
    }

    /// Returns the damage at the nearest point of `bounds`.
    pub fn damage_to(&self, bounds: &Aabb) -> f32 {
        let radius_fraction = bounds.nearest(self.centre).distance(self.centre) / self.radius;
        if radius_fraction < 1.0 {
            self.centre_damage + (self.edge_damage - self.centre_damage) * radius_fraction
        } else {
            0.0
        }
    }
}

impl Match {
    /// `source` is the damage of the shot that the blast comes from.
    pub(super) fn explode(&mut self, playfield: &Playfield, blast: &Blast, source: Damage) {
        let attacker = source.attacker;
        self.missiles.pending_blasts.push(*blast);
        self.damage_objectives(blast, attacker);
        self.damage_buildings(blast, attacker);
        for victim in self.player_ids().filter(|&id| Some(id) != blast.spared) {
            let Some(amount) = self.splash_damage(playfield, blast, victim) else {
                continue;
            };
            let direction = (self.body(victim).origin + Vec3::Z * KNOCKBACK_LIFT - blast.centre)
                .try_normalize();
            self.apply_damage(
                victim,
                Damage {
                    amount,
                    direction,
                    is_splash: true,
                    ..source
                },
            );
        }
        self.damage_movers(playfield, blast, attacker);
    }

    /// Explodes a weapon that has been fired under water, around the player who holds it.
    pub(super) fn discharge(
        &mut self,
        playfield: &Playfield,
        id: PlayerId,
        weapon: WeaponId,
        damage: i32,
    ) {
        let source = self.count_shot(Some(id), weapon, damage);
        let damage = damage as f32;
        let blast = Blast {
            centre: self.body(id).origin,
            centre_damage: damage,
            edge_damage: damage * DISCHARGE_EDGE_DAMAGE_FRACTION,
            radius: damage + DISCHARGE_EXTRA_RADIUS,
            spared: None,
        };
        self.explode(playfield, &blast, source);
    }

    /// Returns the damage that a blast does to a player, unless they are out of its reach or behind
    /// cover.
    fn splash_damage(&self, playfield: &Playfield, blast: &Blast, victim: PlayerId) -> Option<i32> {
        let body = self.body(victim);
        let is_far_away =
            body.origin.distance_squared(blast.centre) > (blast.radius + MAX_BODY_RADIUS).powi(2);
        if is_far_away || !body.solid {
            return None;
        }
        let bounds = body.bounds(&playfield.game.movement);
        let amount = blast.damage_to(&bounds) as i32;
        if amount <= 0 {
            return None;
        }
        let is_exposed = EXPOSURE_POINTS.iter().any(|&offset| {
            let point = bounds.centre() + bounds.size() * offset / 2.0;
            self.scene(None).line_of_sight(blast.centre, point)
        });
        is_exposed.then_some(amount)
    }

    fn damage_movers(&mut self, playfield: &Playfield, blast: &Blast, attacker: Option<PlayerId>) {
        for mover in 0..playfield.level.movers.len() {
            let damage = blast.damage_to(&self.machinery.poses()[mover].bounds);
            if damage > 0.0 {
                self.machinery.damage_mover(
                    &playfield.level,
                    Some(Hit::Mover(mover as u16)),
                    damage,
                    attacker,
                );
            }
        }
    }

    /// Returns where a line first meets an objective that is not the shooter's own.
    pub(super) fn objective_on_line(
        &self,
        start: Vec3,
        end: Vec3,
        shooter: Option<PlayerId>,
    ) -> Option<Vec3> {
        let team = self.player(shooter?).team;
        let hostile = self
            .objectives
            .iter()
            .filter(|objective| team.is_none() || objective.owner != team);
        let entries =
            hostile.filter_map(|objective| self.mode.hitbox(objective)?.entry(start, end));
        let nearest_fraction = entries
            .map(|(fraction, _normal)| fraction)
            .reduce(f32::min)?;
        Some(start.lerp(end, nearest_fraction))
    }

    /// Lets the mode damage its objectives. The level's own shots do not harm them.
    pub(super) fn damage_objectives(&mut self, blast: &Blast, attacker: Option<PlayerId>) {
        if let Some(attacker) = attacker {
            self.with_mode(|mode, context| mode.on_blast(context, blast, attacker));
        }
    }
}
