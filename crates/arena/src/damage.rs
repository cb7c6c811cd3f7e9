//! Damage, knockback, death and scoring.

use fragmind::native::{Hurt, Kill, SoundKind, Vec3};
use fragmind_game::Powerup;
use fragmind_world::PlayerId;

use crate::{Cause, Event, Match};

/// Nothing protects against this much.
pub(crate) const LETHAL: i32 = 100_000;
/// Seconds between cries of pain.
const CRY_INTERVAL: f64 = 0.7;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Blow {
    pub attacker: Option<PlayerId>,
    pub cause: Cause,
    pub damage: i32,
    /// The way that it pushes.
    pub direction: Option<Vec3>,
    pub is_splash: bool,
}

impl Blow {
    pub fn of_world(cause: Cause, damage: i32) -> Self {
        Self { attacker: None, cause, damage, direction: None, is_splash: false }
    }
}

impl Match {
    pub(crate) fn are_teammates(&self, a: PlayerId, b: PlayerId) -> bool {
        let [a_team, b_team] = [a, b].map(|id| self.players[usize::from(id)].team);
        a != b && a_team.is_some() && a_team == b_team
    }

    pub(crate) fn hurt(&mut self, id: PlayerId, blow: Blow) {
        if !self.is_alive(id) || blow.damage <= 0 {
            return;
        }
        let is_friendly = blow.attacker.is_some_and(|attacker| self.are_teammates(attacker, id));
        let enemy = blow.attacker.filter(|&attacker| attacker != id && !is_friendly);
        let (game, victim) = (&self.playfield.game, &mut self.players[usize::from(id)]);
        if let Some(direction) = blow.direction {
            self.bodies[usize::from(id)]
                .knock_back(direction * game.player.knockback * blow.damage.min(game.player.knockback_limit) as f32);
            victim.life.pusher = enemy.map(|enemy| (enemy, self.time)).or(victim.life.pusher);
        }
        let is_fresh = self.time < victim.life.since + f64::from(game.player.spawn_protection);
        let has_suit = victim.inventory.has(Powerup::Suit);
        let share = match blow.cause {
            _ if blow.damage >= LETHAL => 1.0,
            _ if victim.inventory.has(Powerup::Invulnerability) => return,
            Cause::Weapon(_) if is_fresh || is_friendly => return,
            Cause::Lava | Cause::Slime | Cause::Drowning if has_suit => return,
            cause if has_suit && game.powerups.suit < 1.0 && (blow.is_splash || cause == Cause::Fall) => return,
            _ => {
                (if has_suit { game.powerups.suit } else { 1.0 })
                    * if blow.attacker == Some(id) { game.player.self_damage } else { 1.0 }
            }
        };
        let damage = ((blow.damage as f32 * share) as i32).max(1);
        if blow.cause == Cause::Drowning {
            victim.inventory.health -= damage
        } else {
            victim.inventory.suffer(game, damage)
        }
        let direction = enemy.and(blow.direction).map(|direction| -direction);
        let earlier = victim.felt.hurt.unwrap_or(Hurt { damage: 0, direction: None });
        victim.felt.hurt = Some(Hurt { damage: earlier.damage + damage, direction: direction.or(earlier.direction) });
        if !victim.inventory.is_alive() {
            self.kill(id, blow);
        } else if self.time >= victim.life.next_cry {
            victim.life.next_cry = self.time + CRY_INTERVAL;
            self.make_sound(id, SoundKind::Pain);
        }
        if let Some(enemy) = enemy {
            self.players[usize::from(enemy)].felt.damage_dealt += damage;
        }
    }

    fn kill(&mut self, id: PlayerId, blow: Blow) {
        let victim = &mut self.players[usize::from(id)];
        let credit = f64::from(self.playfield.game.player.push_credit);
        let was_pushed_to_it =
            matches!(blow.cause, Cause::Fall | Cause::Lava | Cause::Slime | Cause::Trigger | Cause::Void);
        let pusher = victim.life.pusher.filter(|&(_, when)| was_pushed_to_it && self.time - when < credit);
        let killer = blow.attacker.or(pusher.map(|(pusher, _)| pusher));
        victim.life.since = self.time;
        victim.tally.deaths += 1;
        self.bodies[usize::from(id)].solid = false;
        victim.tally.self_deaths += u32::from(blow.attacker.is_none_or(|attacker| attacker == id));
        match killer.filter(|&killer| killer != id) {
            None => victim.tally.score -= 1,
            Some(killer) if self.are_teammates(killer, id) => self.players[usize::from(killer)].tally.score -= 1,
            Some(killer) => {
                let tally = &mut self.players[usize::from(killer)].tally;
                (tally.kills, tally.score) = (tally.kills + 1, tally.score + 1);
            }
        }
        self.kills.push(Kill { killer, victim: id });
        self.note(Event::Kill { killer, victim: id, cause: blow.cause });
        self.with_mode(|mode, context| mode.on_player_out(context, id));
        if matches!(blow.cause, Cause::Weapon(_)) {
            self.drop_belongings(id);
        }
    }
}
