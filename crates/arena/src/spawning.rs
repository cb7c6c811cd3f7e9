//! Bringing players into the world.

use fragmind::{Body, Inventory, PlayerId, SoundKind};
use fragmind_world::Spawn;

use crate::damage::{Blow, LETHAL};
use crate::player::Life;
use crate::{Cause, Event, Match};

impl Match {
    pub(crate) fn await_respawn(&mut self, id: PlayerId) {
        let player = &self.players[usize::from(id)];
        let [earliest, forced] = self.venue.game.player.respawn_after;
        let dead_for = (self.time - player.life.since) as f32;
        if dead_for >= forced || (dead_for >= earliest && (player.command.attack || player.command.use_item)) {
            self.respawn(id);
        }
    }

    pub(crate) fn respawn(&mut self, id: PlayerId) {
        let spawn = self.choose_spawn(id);
        self.spawn_at(id, spawn);
    }

    /// Starts a new life for a player at one of the level's spawn points.
    pub(crate) fn spawn_at(&mut self, id: PlayerId, spawn: usize) {
        let (game, player) = (&self.venue.game, &mut self.players[usize::from(id)]);
        player.inventory = Inventory::at_spawn(game, self.venue.mode);
        let weapon = player.inventory.usable(game).last().unwrap_or(0);
        let breath_until = self.time + f64::from(game.hazards.breath);
        player.life = Life { weapon, since: self.time, next_second: self.time + 1.0, breath_until, ..Life::default() };
        let Spawn { origin, yaw, .. } = self.venue.level.spawns[spawn];
        self.bodies[usize::from(id)] = Body::spawned(origin, yaw);
        player.command = fragmind::Command { view: self.bodies[usize::from(id)].view, ..Default::default() };
        self.machinery.spawned(&self.venue.level, spawn, id);
        self.note(Event::Spawn(id));
        self.make_sound(id, SoundKind::Movement);
        self.telefrag_around(id);
    }

    /// At random among the free spawn points in the half that is furthest from where the player is.
    pub(crate) fn choose_spawn(&mut self, id: PlayerId) -> usize {
        let (spawns, profile) = (&self.venue.level.spawns, &self.venue.game.movement);
        // A map may have spawn points only for other modes.
        let unfitness = |spawn: &Spawn| (!spawn.in_play, spawn.team.is_some());
        let best = spawns.iter().map(unfitness).min();
        let is_taken = |spawn: &Spawn| {
            self.bodies
                .iter()
                .any(|body| body.solid && body.bounds(profile).overlaps(&profile.standing.at(spawn.origin)))
        };
        let fit = || spawns.iter().enumerate().filter(|(_, spawn)| Some(unfitness(spawn)) == best);
        let is_any_free = fit().any(|(_, spawn)| !is_taken(spawn));
        let choices = || fit().filter(|(_, spawn)| !is_any_free || !is_taken(spawn));
        let distance =
            |(index, spawn): (usize, &Spawn)| (spawn.origin.distance(self.bodies[usize::from(id)].origin), index);
        let rank = self.random.below(choices().count().div_ceil(2));
        let has_rank =
            |&choice: &(usize, &Spawn)| choices().filter(|&other| distance(other) > distance(choice)).count() == rank;
        choices().find(has_rank).map_or(0, |(index, _)| index)
    }

    /// Kills whoever is where a player has just appeared.
    pub(crate) fn telefrag_around(&mut self, id: PlayerId) {
        let taken = self.bodies[usize::from(id)].bounds(&self.venue.game.movement);
        for other in self.ids().filter(|&other| other != id) {
            if self.bodies[usize::from(other)].bounds(&self.venue.game.movement).overlaps(&taken) {
                self.hurt(other, Blow { attacker: Some(id), ..Blow::of_world(Cause::Telefrag, LETHAL) });
            }
        }
    }
}
