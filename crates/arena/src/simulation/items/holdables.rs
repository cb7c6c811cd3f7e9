//! The items that a player carries until they use them: the medkit and the personal teleporter.

use fragmind::native::SoundKind;
use fragmind_game::{Holdable, Playfield};
use fragmind_world::PlayerId;

use crate::simulation::Match;

impl Match {
    /// Uses up the item that a player holds, if their command asks for that.
    pub(crate) fn use_holdable(&mut self, playfield: &Playfield, id: PlayerId) {
        let player = self.player_mut(id);
        if !player.command.use_item {
            return;
        }
        let inventory = &mut player.inventory;
        match inventory.holdable.take() {
            Some(Holdable::Medkit) => {
                inventory.health = inventory.health.max(playfield.game.player.spawn_health)
            }
            Some(Holdable::Teleporter) => self.teleport_to_spawn(playfield, id),
            // The enum is non-exhaustive.
            Some(_) | None => {}
        }
    }

    fn teleport_to_spawn(&mut self, playfield: &Playfield, id: PlayerId) {
        let Some(index) = self.choose_spawn(id) else {
            return;
        };
        let spawn = &playfield.level.spawns[index];
        self.body_mut(id)
            .teleport(spawn.origin, spawn.yaw, &playfield.game.movement);
        self.emit_sound(id, SoundKind::Movement);
        self.telefrag_around(id);
    }
}
