//! Each player's shots, hits and kills with each weapon.

use std::collections::VecDeque;

use fragmind_game::WeaponId;
use fragmind_world::PlayerId;

use super::damage::Damage;
use super::{DamageCause, Match};

/// This many shots that have hit are remembered, so that one which hits again is not counted twice.
const REMEMBERED_HITS: usize = 64;

/// What a player has done with one weapon in one match.
#[derive(Clone, Debug, Default)]
pub struct WeaponStats {
    pub shots: u32,
    /// These shots hurt an enemy. A shot counts once, however many pellets, bites or victims it has.
    pub hits: u32,
    /// Only kills of enemies count.
    pub kills: u32,
    /// These are the numbers of the latest shots that have hit.
    recent_hits: VecDeque<u32>,
}

impl WeaponStats {
    fn count_hit(&mut self, shot_number: u32) {
        if self.recent_hits.contains(&shot_number) {
            return;
        }
        self.hits += 1;
        self.recent_hits.push_front(shot_number);
        self.recent_hits.truncate(REMEMBERED_HITS);
    }
}

impl Match {
    /// Counts a shot as fired, and returns damage of `amount` that can be traced back to it.
    pub(super) fn count_shot(
        &mut self,
        shooter: Option<PlayerId>,
        weapon: WeaponId,
        amount: i32,
    ) -> Damage {
        let mut damage = Damage::new(shooter, DamageCause::Weapon(weapon), amount);
        if let Some(shooter) = shooter {
            let stats = self
                .player_mut(shooter)
                .weapon_stats
                .entry(weapon)
                .or_default();
            stats.shots += 1;
            damage.shot_number = Some(stats.shots);
        }
        damage
    }

    /// Credits damage that has hurt an enemy to the shot that it came from.
    pub(super) fn count_hit(&mut self, damage: &Damage, is_fatal: bool) {
        let (Some(attacker), DamageCause::Weapon(weapon), Some(shot_number)) =
            (damage.attacker, damage.cause, damage.shot_number)
        else {
            return;
        };
        if let Some(stats) = self.player_mut(attacker).weapon_stats.get_mut(&weapon) {
            stats.count_hit(shot_number);
            stats.kills += u32::from(is_fatal);
        }
    }
}
