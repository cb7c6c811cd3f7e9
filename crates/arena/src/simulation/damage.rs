//! Damage, knockback, death and the score for a kill.

use fragmind::native::{Hurt, Kill, SoundKind, Vec3};
use fragmind_game::Powerup;
use fragmind_world::PlayerId;

use super::player::Knockback;
use super::{DamageCause, Event, Match};

/// Nothing protects against this much damage.
pub(super) const LETHAL_DAMAGE: i32 = 100_000;
const PAIN_SOUND_INTERVAL_SECONDS: f64 = 0.7;

/// One hit, before the victim's armour and power-ups have lessened it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Damage {
    pub attacker: Option<PlayerId>,
    pub cause: DamageCause,
    pub amount: i32,
    /// The victim is knocked back in this direction.
    pub direction: Option<Vec3>,
    pub is_splash: bool,
    /// This tells apart the attacker's shots with one weapon.
    pub shot_number: Option<u32>,
}

impl Damage {
    /// Returns direct damage without knockback.
    pub fn new(attacker: Option<PlayerId>, cause: DamageCause, amount: i32) -> Self {
        Self {
            attacker,
            cause,
            amount,
            direction: None,
            is_splash: false,
            shot_number: None,
        }
    }

    pub fn from_world(cause: DamageCause, amount: i32) -> Self {
        Self::new(None, cause, amount)
    }
}

impl Match {
    pub(super) fn apply_damage(&mut self, victim: PlayerId, damage: Damage) {
        if !self.is_alive(victim) || damage.amount <= 0 {
            return;
        }
        let is_friendly_fire = damage
            .attacker
            .is_some_and(|attacker| self.are_teammates(attacker, victim));
        let enemy = damage
            .attacker
            .filter(|&attacker| attacker != victim && !is_friendly_fire);

        // Even a victim who is immune is knocked back.
        self.knock_back(victim, &damage, enemy);
        let Some(scale) = self.damage_scale(victim, &damage, is_friendly_fire) else {
            return;
        };
        let amount = ((damage.amount as f32 * scale) as i32).max(1);

        let inventory = &mut self.players[usize::from(victim)].inventory;
        let ignores_armour = damage.cause == DamageCause::Drowning;
        if ignores_armour {
            inventory.health -= amount;
        } else {
            inventory.take_damage(&self.playfield.game, amount);
        }
        self.player_mut(victim).life.hurt_at = self.time;
        self.record_feedback(victim, enemy, amount, damage.direction);

        let is_fatal = !self.player(victim).inventory.is_alive();
        if enemy.is_some() {
            self.count_hit(&damage, is_fatal);
        }
        if is_fatal {
            self.kill(victim, &damage);
        } else {
            self.emit_pain_sound(victim);
        }
    }

    fn knock_back(&mut self, victim: PlayerId, damage: &Damage, enemy: Option<PlayerId>) {
        let Some(direction) = damage.direction else {
            return;
        };
        let rules = &self.playfield.game.player;
        let impulse = direction * rules.knockback * damage.amount.min(rules.knockback_limit) as f32;
        self.body_mut(victim).knock_back(impulse);
        if let Some(attacker) = enemy {
            self.player_mut(victim).life.last_knockback = Some(Knockback {
                attacker,
                time: self.time,
            });
        }
    }

    /// Returns the fraction of the damage that gets through, or `None` if the victim is immune.
    fn damage_scale(
        &self,
        victim: PlayerId,
        damage: &Damage,
        is_friendly_fire: bool,
    ) -> Option<f32> {
        if damage.amount >= LETHAL_DAMAGE {
            return Some(1.0);
        }
        let game = &self.playfield.game;
        let player = self.player(victim);
        let has_suit = player.inventory.has_powerup(Powerup::Suit);
        // A suit that lessens all damage also stops splash and falls.
        let has_battle_suit = has_suit && game.powerups.suit < 1.0;
        let is_spawn_protected =
            self.time < player.life.spawned_or_died_at + f64::from(game.player.spawn_protection);
        let is_immune_to_cause = match damage.cause {
            DamageCause::Weapon(_) => is_spawn_protected || is_friendly_fire,
            DamageCause::Lava | DamageCause::Slime | DamageCause::Drowning => has_suit,
            DamageCause::Fall => has_battle_suit,
            DamageCause::Crush
            | DamageCause::Telefrag
            | DamageCause::Trigger
            | DamageCause::Void => false,
        };
        let is_immune_to_splash = damage.is_splash && has_battle_suit;
        if player.inventory.has_powerup(Powerup::Invulnerability)
            || is_immune_to_cause
            || is_immune_to_splash
        {
            return None;
        }
        let suit_scale = if has_suit { game.powerups.suit } else { 1.0 };
        let protection_scale = suit_scale * player.inventory.damage_taken_scale();
        let self_damage_scale = if damage.attacker == Some(victim) {
            game.player.self_damage
        } else {
            1.0
        };
        Some(protection_scale * self_damage_scale)
    }

    /// Lets the victim feel a hit, and an enemy know that it has landed. Only an enemy's hit tells
    /// the victim where it came from.
    fn record_feedback(
        &mut self,
        victim: PlayerId,
        enemy: Option<PlayerId>,
        amount: i32,
        direction: Option<Vec3>,
    ) {
        let hurt = self.player_mut(victim).feedback.hurt.get_or_insert(Hurt {
            damage: 0,
            direction: None,
        });
        hurt.damage += amount;
        let Some(enemy) = enemy else { return };
        if let Some(direction) = direction {
            hurt.direction = Some(-direction);
        }
        let attacker = self.player_mut(enemy);
        attacker.feedback.damage_dealt += amount;
        attacker.stats.hits += 1;
    }

    fn emit_pain_sound(&mut self, victim: PlayerId) {
        if self.time >= self.player(victim).life.next_pain_sound_at {
            self.player_mut(victim).life.next_pain_sound_at =
                self.time + PAIN_SOUND_INTERVAL_SECONDS;
            self.emit_sound(victim, SoundKind::Pain);
        }
    }

    fn kill(&mut self, victim: PlayerId, damage: &Damage) {
        let killer = damage
            .attacker
            .or_else(|| self.credited_pusher(victim, damage.cause));
        self.body_mut(victim).solid = false;
        let player = &mut self.players[usize::from(victim)];
        player.life.spawned_or_died_at = self.time;
        player.stats.deaths += 1;
        if damage.attacker.is_none_or(|attacker| attacker == victim) {
            player.stats.self_deaths += 1;
        }
        self.score_kill(killer, victim);

        self.kills.push(Kill { killer, victim });
        self.log(Event::Kill {
            killer,
            victim,
            cause: damage.cause,
        });
        self.with_mode(|mode, context| mode.on_player_out(context, victim));
        if matches!(damage.cause, DamageCause::Weapon(_)) {
            self.drop_items_of(victim);
        }
    }

    /// Returns the enemy who has lately knocked the victim towards a death by the world.
    fn credited_pusher(&self, victim: PlayerId, cause: DamageCause) -> Option<PlayerId> {
        let knockback = self.player(victim).life.last_knockback?;
        let can_follow_push = matches!(
            cause,
            DamageCause::Fall
                | DamageCause::Lava
                | DamageCause::Slime
                | DamageCause::Trigger
                | DamageCause::Void
        );
        let is_recent =
            self.time - knockback.time < f64::from(self.playfield.game.player.push_credit_seconds);
        (can_follow_push && is_recent).then_some(knockback.attacker)
    }

    fn score_kill(&mut self, killer: Option<PlayerId>, victim: PlayerId) {
        match killer.filter(|&killer| killer != victim) {
            None => self.player_mut(victim).stats.score -= 1,
            Some(killer) if self.are_teammates(killer, victim) => {
                self.player_mut(killer).stats.score -= 1
            }
            Some(killer) => {
                let stats = &mut self.player_mut(killer).stats;
                stats.kills += 1;
                stats.score += 1;
            }
        }
    }
}
