//! The list of rockets, grenades, plasma balls and mines in the level, and damage to them.

use fragmind::native::{Missile, Vec3};
use fragmind_game::{Game, MineTrigger};
use fragmind_world::{Aabb, PlayerId};

use super::blasts::Blast;
use super::smoke::SmokeClouds;
use crate::simulation::damage::Damage;

/// A missile that can be shot has this box.
const HITBOX: Aabb = Aabb::new(Vec3::splat(-8.0), Vec3::splat(8.0));

#[derive(Debug, Default)]
pub(crate) struct Missiles {
    pub(super) live: Vec<MissileState>,
    pub(super) last_id: u32,
    pub smoke: SmokeClouds,
    /// These blasts have yet to damage the missiles that can be shot.
    pub(super) pending_blasts: Vec<Blast>,
}

/// A missile, with what only the game knows of it.
#[derive(Clone, Copy, Debug)]
pub(super) struct MissileState {
    /// This is the part that the bots are told of.
    pub visible: Missile,
    pub direct_damage: Damage,
    pub splash_scale: f32,
    pub explodes_at: f64,
    pub resting_since: Option<f64>,
    /// This is the normal of the surface that it rests on.
    pub surface_normal: Vec3,
    pub damage_taken: i32,
    pub next_hop_at: f64,
    pub next_bite_at: f64,
}

impl MissileState {
    /// Damages the missile, which explodes in its next move if that destroys it.
    pub fn take_damage(&mut self, game: &Game, amount: i32, time: f64) {
        self.damage_taken += amount;
        if self
            .full_health(game)
            .is_some_and(|health| self.damage_taken >= health)
        {
            self.explodes_at = time;
        }
    }

    /// Returns `None` for a missile that cannot be shot.
    fn full_health(&self, game: &Game) -> Option<i32> {
        game.weapons[self.visible.weapon]
            .projectile
            .as_ref()?
            .health
    }

    pub fn hitbox(&self) -> Aabb {
        HITBOX.at(self.visible.origin)
    }
}

impl Missiles {
    pub fn iter(&self) -> impl Iterator<Item = Missile> {
        self.live.iter().map(|missile| missile.visible)
    }

    /// Returns the oldest missile on a line that can be shot.
    pub(super) fn shootable_on_line(
        &mut self,
        game: &Game,
        start: Vec3,
        end: Vec3,
    ) -> Option<&mut MissileState> {
        self.live.iter_mut().find(|missile| {
            missile.full_health(game).is_some() && missile.hitbox().entry(start, end).is_some()
        })
    }

    pub(super) fn apply_pending_blasts(&mut self, game: &Game, time: f64) {
        for blast in self.pending_blasts.drain(..) {
            for missile in &mut self.live {
                let amount = blast.damage_to(&missile.hitbox()) as i32;
                missile.take_damage(game, amount, time);
            }
        }
    }

    pub(super) fn detonate_remote_mines(&mut self, game: &Game, owner: PlayerId, time: f64) {
        for missile in self
            .live
            .iter_mut()
            .filter(|missile| missile.visible.owner == Some(owner))
        {
            let is_remote = game.weapons[missile.visible.weapon]
                .mine()
                .is_some_and(|mine| mine.trigger == MineTrigger::Remote);
            if is_remote {
                missile.explodes_at = time;
            }
        }
    }
}
