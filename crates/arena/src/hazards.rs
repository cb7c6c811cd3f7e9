//! What time and the level do to a player: decay, power-ups, liquids, falls and the void.

use fragmind::native::SoundKind;
use fragmind_game::{Holdable, Playfield, Powerup, Regeneration};
use fragmind_world::{Contents, PlayerId};

use crate::damage::{Blow, LETHAL};
use crate::{Cause, Match};

/// Drowning does this much more each second, up to the second figure.
const DROWNING: [i32; 2] = [2, 15];

impl Match {
    pub(crate) fn suffer_landing(&mut self, playfield: &Playfield, id: PlayerId, impact: f32) {
        self.hurt(id, Blow::of_world(Cause::Fall, playfield.game.hazards.fall_damage(impact)));
    }

    pub(crate) fn pass_time(&mut self, playfield: &Playfield, id: PlayerId, dt: f32) {
        self.use_holdable(playfield, id);
        self.run_clocks(playfield, id, dt);
        self.suffer_liquid(playfield, id);
        if playfield.level.is_below_world(self.bodies[usize::from(id)].origin) {
            self.hurt(id, Blow::of_world(Cause::Void, LETHAL));
        }
    }

    fn use_holdable(&mut self, playfield: &Playfield, id: PlayerId) {
        let player = &mut self.players[usize::from(id)];
        match player.inventory.holdable.take_if(|_| player.command.use_item) {
            Some(Holdable::Medkit) => {
                player.inventory.health = player.inventory.health.max(playfield.game.player.spawn_health)
            }
            Some(Holdable::Teleporter) => {
                let Some(spawn) = self.choose_spawn(id).map(|spawn| &playfield.level.spawns[spawn]) else { return };
                self.bodies[usize::from(id)].teleport(spawn.origin, spawn.yaw, &playfield.game.movement);
                self.make_sound(id, SoundKind::Movement);
                self.telefrag_around(id);
            }
            _ => {}
        }
    }

    fn run_clocks(&mut self, playfield: &Playfield, id: PlayerId, dt: f32) {
        let (game, player) = (&playfield.game, &mut self.players[usize::from(id)]);
        let (full, inventory) = (player.inventory.full_health(game), &mut player.inventory);
        for (held, ammo) in inventory.ammo.iter_mut().zip(&game.ammo) {
            let rounds_by = |time: f64| ammo.regrowth.map_or(0, |seconds| ((time + 1e-4) / f64::from(seconds)) as i32);
            *held = (*held + rounds_by(self.time) - rounds_by(self.time - f64::from(dt))).min(ammo.limit.max(*held));
        }
        inventory.powerups = inventory.powerups.map(|seconds| (seconds - dt).max(0.0));
        if self.time + 1e-6 < player.life.next_second {
            return;
        }
        player.life.next_second += 1.0;
        inventory.health +=
            inventory.research.map_or(0, |research| research.regeneration).min(full - inventory.health).max(0);
        let Regeneration { below_full: quickly, above_full: slowly } = game.powerups.regeneration;
        inventory.armour -= i32::from(game.player.armour_decays && inventory.armour > full);
        inventory.health = match inventory.health {
            health if !inventory.has(Powerup::Regeneration) => health - i32::from(health > full),
            health if health < full => health + quickly,
            health => (health + slowly).min(2 * full).max(health),
        };
    }

    fn suffer_liquid(&mut self, playfield: &Playfield, id: PlayerId) {
        let (hazards, body) = (&playfield.game.hazards, self.bodies[usize::from(id)]);
        let life = &mut self.players[usize::from(id)].life;
        let (mut burn, mut choke) = (0, 0);
        if let Some(harm) = hazards.burn(body.liquid, body.depth).filter(|_| self.time >= life.next_burn) {
            (burn, life.next_burn) = (harm.damage, self.time + f64::from(harm.interval));
        }
        if body.depth < 3 {
            (life.breath_until, life.drowning) = (self.time + f64::from(hazards.breath), DROWNING[0]);
        } else if self.time >= life.breath_until {
            (life.breath_until, life.drowning) = (self.time + 1.0, (life.drowning + DROWNING[0]).min(DROWNING[1]));
            choke = life.drowning;
        }
        self.hurt(
            id,
            Blow::of_world(if body.liquid.contains(Contents::LAVA) { Cause::Lava } else { Cause::Slime }, burn),
        );
        self.hurt(id, Blow::of_world(Cause::Drowning, choke));
    }
}
