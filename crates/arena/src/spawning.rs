//! Bringing players into the world.

use std::cmp::Reverse;

use fragmind::Venue;

use fragmind::native::{Angles, Body, Inventory, SoundKind, Team, Vec3};
use fragmind_game::{Playfield, RespawnDelay};
use fragmind_world::{Contents, PlayerId, Spawn};

use crate::damage::{Blow, LETHAL};
use crate::modes::GameMode;
use crate::player::Life;
use crate::{Cause, Contestant, Event, Match};

/// Of more spawn points than this, each choice looks at only a share.
const MOST_CHOICES: usize = 64;

pub(crate) struct SpawnPoints {
    /// For finding room beside one.
    venue: Venue,
    /// Those that suit a player of no team, and then one of each team. Each is an index into the level's.
    fit: Vec<Vec<usize>>,
    /// Kept for its memory.
    choices: Vec<(Reverse<u32>, usize)>,
}

impl SpawnPoints {
    pub fn of(playfield: &Playfield, venue: &Venue, mode: &dyn GameMode) -> Self {
        let spawns = &playfield.level.spawns;
        let fit_for = |team: Option<Team>| {
            // A map may have spawn points only for other modes.
            let unfitness = |index: usize| {
                let by_mode = mode.spawn_penalty(&playfield.level, &spawns[index], team);
                (venue.spawn(index).is_none(), !spawns[index].in_play, by_mode)
            };
            let best = (0..spawns.len()).map(unfitness).min();
            (0..spawns.len()).filter(|&index| Some(unfitness(index)) == best).collect()
        };
        Self {
            venue: venue.clone(),
            fit: std::iter::once(None).chain(Team::ALL.iter().copied().map(Some)).map(fit_for).collect(),
            choices: Vec::new(),
        }
    }
}

impl Match {
    pub(crate) fn await_respawn(&mut self, id: PlayerId) {
        let player = &self.players[usize::from(id)];
        let RespawnDelay { earliest, forced } = self.playfield.game.player.respawn_after;
        let dead_for = (self.time - player.life.since) as f32;
        let asks = player.command.attack || player.command.use_item;
        if !player.has_left
            && (!player.stays_dead || player.life.since == f64::MIN)
            && (dead_for >= forced || (dead_for >= earliest && asks))
        {
            self.respawn(id);
        }
    }

    /// While every spawn point is taken, the player waits, and comes back as soon as one is free.
    pub(crate) fn respawn(&mut self, id: PlayerId) {
        let place = |spawn: usize| self.playfield.level.spawns[spawn].origin;
        let spot = match self.players[usize::from(id)].home {
            Some(home) => self.free_spot_near(place(home)).map(|origin| (home, origin)),
            None => self.choose_spawn(id).map(|spawn| (spawn, self.playfield.level.spawns[spawn].origin)),
        };
        match spot {
            Some((spawn, origin)) => self.spawn_at(id, spawn, origin),
            None => {
                let player = &mut self.players[usize::from(id)];
                (player.life.since, player.inventory.health) = (f64::MIN, 0);
            }
        }
    }

    /// `place` itself unless someone is there, or else the nearest spot that can be walked to from it.
    pub(crate) fn free_spot_near(&self, place: Vec3) -> Option<Vec3> {
        let profile = &self.playfield.game.movement;
        let to_feet = Vec3::Z * profile.standing.min.z;
        let around = (8..48).filter_map(|at| {
            let (feet, offset) = (place + to_feet, Angles::level(45.0 * at as f32).heading() * (at / 8 * 48) as f32);
            let reached = self.spawn_points.venue.walk_towards(feet.into(), (feet + offset).into()).ok()?;
            Some(Vec3::from(reached) - to_feet + Vec3::Z)
        });
        let is_free = |spot: &Vec3| {
            self.bodies.iter().all(|body| !body.solid || !body.bounds(profile).overlaps(&profile.standing.at(*spot)))
        };
        let fits =
            |spot: &Vec3| !self.playfield.level.collision.overlaps(*spot, &profile.standing, Contents::STOPS_PLAYERS);
        [place].into_iter().chain(around).filter(fits).find(is_free)
    }

    /// Starts a new life for a player, at or beside one of the level's spawn points.
    pub(crate) fn spawn_at(&mut self, id: PlayerId, spawn: usize, origin: Vec3) {
        let (game, &Contestant { team, class, .. }) = (&self.playfield.game, &self.players[usize::from(id)]);
        let teammates =
            self.players.iter().filter(|other| other.team == team && !other.has_left).filter_map(|other| other.class);
        let class = class.or_else(|| game.next_class(team, teammates));
        let mut inventory = Inventory::at_spawn(game, self.playfield.mode).of_class(game, class);
        self.mode.equip(game, self.players[usize::from(id)].team, &mut inventory);
        let (game, player) = (&self.playfield.game, &mut self.players[usize::from(id)]);
        (player.inventory, player.class) = (inventory, class);
        let weapon = inventory.usable(game).filter(|&mode| game.holder(mode) == mode).last().unwrap_or(0);
        let breath_until = self.time + f64::from(game.hazards.breath);
        player.life = Life { weapon, since: self.time, next_second: self.time + 1.0, breath_until, ..Life::default() };
        player.life.guise.charge = 1.0;
        self.bodies[usize::from(id)] = Body::spawned(origin, self.playfield.level.spawns[spawn].yaw);
        player.command = fragmind::native::Command { view: self.bodies[usize::from(id)].view, ..Default::default() };
        self.machinery.spawned(&self.playfield.level, spawn, id);
        self.note(Event::Spawn(id));
        self.make_sound(id, SoundKind::Movement);
        self.telefrag_around(id);
    }

    /// At random among the free spawn points in the half that is furthest from where the player is.
    pub(crate) fn choose_spawn(&mut self, id: PlayerId) -> Option<usize> {
        let (spawns, profile) = (&self.playfield.level.spawns, &self.playfield.game.movement);

        let is_taken = |spawn: &Spawn| {
            self.bodies
                .iter()
                .any(|body| body.solid && body.bounds(profile).overlaps(&profile.standing.at(spawn.origin)))
        };
        let here = self.bodies[usize::from(id)].origin;
        let SpawnPoints { fit, choices, .. } = &mut self.spawn_points;
        let fit = &fit[self.players[usize::from(id)].team.map_or(0, |team| 1 + team.index())];
        let stride = fit.len().div_ceil(MOST_CHOICES).max(1);
        let share = fit.iter().skip(if stride > 1 { self.random.below(stride) } else { 0 }).step_by(stride);
        choices.clear();
        choices.extend(share.map(|&index| (Reverse(spawns[index].origin.distance(here) as u32), index)));
        // Whether one is taken is asked only of those that are drawn.
        loop {
            let rank = self.random.below(choices.len().div_ceil(2));
            if choices.is_empty() {
                break None;
            }
            choices.select_nth_unstable(rank);
            let (_, index) = choices.swap_remove(rank);
            if !is_taken(&spawns[index]) {
                break Some(index);
            }
        }
    }

    /// Kills whoever is where a player has just appeared.
    pub(crate) fn telefrag_around(&mut self, id: PlayerId) {
        let taken = self.bodies[usize::from(id)].bounds(&self.playfield.game.movement);
        for other in self.ids().filter(|&other| other != id) {
            if self.bodies[usize::from(other)].bounds(&self.playfield.game.movement).overlaps(&taken) {
                self.hurt(other, Blow { attacker: Some(id), ..Blow::of_world(Cause::Telefrag, LETHAL) });
            }
        }
    }
}
