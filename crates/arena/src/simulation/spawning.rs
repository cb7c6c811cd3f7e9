//! Brings players into the world: when they respawn, where, and with what.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use fragmind::Venue;
use fragmind::native::{Angles, Body, Command, Inventory, SoundKind, Team, Vec3};
use fragmind_game::{ClassId, Playfield};
use fragmind_world::{Contents, PlayerId};

use super::damage::{Damage, LETHAL_DAMAGE};
use super::player::LifeState;
use super::upkeep::REGENERATION_INTERVAL_SECONDS;
use super::{DamageCause, Event, Match};
use crate::modes::GameMode;

/// If more spawn points than this suit a player, each choice looks at an even sample of them.
const MAX_SPAWN_CANDIDATES: usize = 64;
/// A player who found no room is given this time of death, so that their respawn is overdue.
const WAITING_FOR_ROOM: f64 = f64::MIN;

/// Room beside a place is looked for on rings around it.
const SEARCH_RINGS: u32 = 5;
const SEARCH_RING_SPACING: u32 = 48;
const SPOTS_PER_RING: u32 = 8;
const SPOT_SPACING_DEGREES: f32 = 360.0 / SPOTS_PER_RING as f32;

/// Which of the level's spawn points suit whom. Each is an index into the level's list.
pub(super) struct SpawnPoints {
    /// The venue finds where a player could walk to, when a spot is taken.
    venue: Venue,
    without_team: Vec<usize>,
    by_team: Vec<Vec<usize>>,
    /// Each choice refills this list, which saves an allocation.
    candidates: Vec<SpawnCandidate>,
}

/// Candidates sort from the furthest to the nearest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct SpawnCandidate {
    distance: Reverse<u32>,
    spawn: usize,
}

/// How badly a spawn point suits a player. An earlier field outweighs all later ones.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct SpawnPenalty {
    is_unusable: bool,
    is_for_other_modes: bool,
    mode_penalty: u8,
}

impl SpawnPoints {
    pub fn new(playfield: &Playfield, venue: &Venue, mode: &dyn GameMode) -> Self {
        let best_for = |team| best_spawns(playfield, venue, mode, team);
        Self {
            venue: venue.clone(),
            without_team: best_for(None),
            by_team: Team::ALL.iter().map(|&team| best_for(Some(team))).collect(),
            candidates: Vec::new(),
        }
    }
}

/// Returns the spawn points with the lowest penalty. They are ranked and not filtered, because a
/// map may have spawn points only for other modes.
fn best_spawns(
    playfield: &Playfield,
    venue: &Venue,
    mode: &dyn GameMode,
    team: Option<Team>,
) -> Vec<usize> {
    let spawns = &playfield.level.spawns;
    let spawn_penalty = |index: usize| SpawnPenalty {
        is_unusable: venue.spawn(index).is_none(),
        is_for_other_modes: !spawns[index].in_play,
        mode_penalty: mode.spawn_penalty(&playfield.level, &spawns[index], team),
    };
    let lowest = (0..spawns.len()).map(spawn_penalty).min();
    (0..spawns.len())
        .filter(|&index| Some(spawn_penalty(index)) == lowest)
        .collect()
}

impl Match {
    /// Lists the spawn points at which the players of a team appear, by their index in the level.
    pub fn spawn_points_of(&self, team: Option<Team>) -> &[usize] {
        match team {
            Some(team) => &self.spawn_points.by_team[team.index()],
            None => &self.spawn_points.without_team,
        }
    }

    /// Respawns a dead player who asks for it after the shortest wait, or who has waited the
    /// longest.
    pub(super) fn respawn_if_due(&mut self, id: PlayerId) {
        let player = self.player(id);
        let died_at = player.life.spawned_or_died_at;
        let stays_dead = player.script.stays_dead && died_at != WAITING_FOR_ROOM;
        if player.has_left || stays_dead || self.is_out_for_round() {
            return;
        }
        let delay = &self.playfield.game.player.respawn_after;
        let seconds_dead = (self.time - died_at) as f32;
        let asks_to_respawn = player.command.attack || player.command.use_item;
        if seconds_dead >= delay.forced || (seconds_dead >= delay.earliest && asks_to_respawn) {
            self.respawn(id);
        }
    }

    /// Spawns a player now. If there is no room, they wait, and spawn as soon as there is.
    pub(crate) fn respawn(&mut self, id: PlayerId) {
        if let Some(spawn) = self.player(id).script.spawn {
            match self.free_spot_near(self.playfield.level.spawns[spawn].origin) {
                Some(origin) => self.spawn_at(id, spawn, origin),
                None => self.wait_for_room(id),
            }
        } else {
            match self.choose_spawn(id) {
                Some(spawn) => self.spawn_at(id, spawn, self.playfield.level.spawns[spawn].origin),
                None if self.mode.gives_one_life_a_round() => self.spawn_beside_teammates(id),
                None => self.wait_for_room(id),
            }
        }
    }

    /// Nobody leaves a spawn point before the round starts, so those who find none free stand beside one.
    fn spawn_beside_teammates(&mut self, id: PlayerId) {
        let side = self.player(id).team.map(|team| self.mode.spawn_side(team));
        let free_spot = self.spawn_points_of(side).iter().find_map(|&spawn| {
            let origin = self.free_spot_near(self.playfield.level.spawns[spawn].origin)?;
            Some((spawn, origin))
        });
        match free_spot {
            Some((spawn, origin)) => self.spawn_at(id, spawn, origin),
            None => self.wait_for_room(id),
        }
    }

    fn wait_for_room(&mut self, id: PlayerId) {
        let player = self.player_mut(id);
        player.life.spawned_or_died_at = WAITING_FOR_ROOM;
        player.inventory.health = 0;
        self.body_mut(id).solid = false;
    }

    /// Chooses at random among the free spawn points in the half that is furthest from the player.
    pub(super) fn choose_spawn(&mut self, id: PlayerId) -> Option<usize> {
        self.gather_spawn_candidates(id);
        loop {
            let candidates = &mut self.spawn_points.candidates;
            // The draw comes before the test for an empty list, because recorded matches count it.
            let rank = self.random.below(candidates.len().div_ceil(2));
            if candidates.is_empty() {
                return None;
            }
            candidates.select_nth_unstable(rank);
            let spawn = candidates.swap_remove(rank).spawn;
            // This test is slow in a crowd, so only the points that are drawn get it.
            if !self.is_occupied(self.playfield.level.spawns[spawn].origin) {
                return Some(spawn);
            }
        }
    }

    fn gather_spawn_candidates(&mut self, id: PlayerId) {
        let origin = self.body(id).origin;
        let suitable = match self.player(id).team {
            Some(team) => &self.spawn_points.by_team[self.mode.spawn_side(team).index()],
            None => &self.spawn_points.without_team,
        };
        let stride = suitable.len().div_ceil(MAX_SPAWN_CANDIDATES).max(1);
        let first = if stride > 1 {
            self.random.below(stride)
        } else {
            0
        };
        self.spawn_points.candidates.clear();
        for &spawn in suitable.iter().skip(first).step_by(stride) {
            let distance = self.playfield.level.spawns[spawn].origin.distance(origin) as u32;
            self.spawn_points.candidates.push(SpawnCandidate {
                distance: Reverse(distance),
                spawn,
            });
        }
    }

    /// Tells whether someone who stood at `origin` would overlap a living player.
    fn is_occupied(&self, origin: Vec3) -> bool {
        let bounds = self.playfield.game.movement.standing.at(origin);
        self.players_touching(bounds).any(|id| self.body(id).solid)
    }

    /// Returns `place` if there is room, or else the nearest free spot that can be walked to from
    /// it.
    pub(crate) fn free_spot_near(&self, place: Vec3) -> Option<Vec3> {
        let hull = &self.playfield.game.movement.standing;
        let has_room = |&spot: &Vec3| {
            let is_in_wall =
                self.playfield
                    .level
                    .collision
                    .overlaps(spot, hull, Contents::STOPS_PLAYERS);
            !is_in_wall && !self.is_occupied(spot)
        };
        std::iter::once(place)
            .chain(self.spots_around(place))
            .find(has_room)
    }

    /// Lists where walks from `place` towards the spots on each ring end, innermost ring first.
    fn spots_around(&self, place: Vec3) -> impl Iterator<Item = Vec3> {
        let origin_to_feet = Vec3::Z * self.playfield.game.movement.standing.min.z;
        let feet = place + origin_to_feet;
        // Ring 0 would be the place itself.
        let spots = SPOTS_PER_RING..(SEARCH_RINGS + 1) * SPOTS_PER_RING;
        spots.filter_map(move |spot| {
            let ring = spot / SPOTS_PER_RING;
            let direction = Angles::level(SPOT_SPACING_DEGREES * spot as f32).heading();
            let goal = feet + direction * (ring * SEARCH_RING_SPACING) as f32;
            let reached = self
                .spawn_points
                .venue
                .walk_towards(feet.into(), goal.into())
                .ok()?;
            Some(Vec3::from(reached) - origin_to_feet + Vec3::Z)
        })
    }

    /// Starts a new life for a player, at or beside one of the level's spawn points.
    pub(crate) fn spawn_at(&mut self, id: PlayerId, spawn: usize, origin: Vec3) {
        self.equip_for_spawn(id);
        let body = Body::spawned(origin, self.playfield.level.spawns[spawn].yaw);
        *self.body_mut(id) = body;
        self.player_mut(id).command = Command {
            view: body.view,
            ..Command::default()
        };
        self.machinery
            .on_player_spawned(&self.playfield.level, spawn, id);
        self.log(Event::Spawn(id));
        self.emit_sound(id, SoundKind::Movement);
        self.telefrag_around(id);
    }

    fn equip_for_spawn(&mut self, id: PlayerId) {
        let game = &self.playfield.game;
        let team = self.player(id).team;
        let class = self.player(id).class.or_else(|| self.class_needed_by(team));
        let mut inventory = Inventory::at_spawn(game, self.playfield.mode).with_class(game, class);
        self.mode.equip(game, team, &mut inventory);
        let weapon = inventory.first_weapon_in_hand(game);

        let player = &mut self.players[usize::from(id)];
        player.inventory = inventory;
        player.class = class;
        player.life = LifeState {
            weapon,
            spawned_or_died_at: self.time,
            next_regeneration_at: self.time + REGENERATION_INTERVAL_SECONDS,
            next_drowning_at: self.time + f64::from(game.hazards.breath_seconds),
            ..LifeState::default()
        };
        player.life.guise.charge = 1.0;
    }

    /// Returns the class that is next in a team's line-up, in a game that has classes.
    fn class_needed_by(&self, team: Option<Team>) -> Option<ClassId> {
        let members = self
            .players
            .iter()
            .filter(|player| player.team == team && !player.has_left);
        self.playfield
            .game
            .next_class(team, members.filter_map(|player| player.class))
    }

    /// Kills whoever is where a player has just appeared.
    pub(super) fn telefrag_around(&mut self, id: PlayerId) {
        let bounds = self.body(id).bounds(&self.playfield.game.movement);
        self.note_displaced(id);
        let mut victims = BTreeSet::from_iter(self.players_touching(bounds));
        victims.remove(&id);
        for victim in victims {
            self.apply_damage(
                victim,
                Damage::new(Some(id), DamageCause::Telefrag, LETHAL_DAMAGE),
            );
        }
    }
}
