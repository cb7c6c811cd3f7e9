//! The items and chargers that the level places: taking them, and their respawn.

use fragmind_game::{FirstPowerup, ItemEffect, ItemId, Playfield};
use fragmind_support::Random;
use fragmind_world::PlayerId;

use crate::simulation::{CLOCK_TOLERANCE_SECONDS, Match};

const MIN_RESPAWN_SECONDS: f32 = 1.0;
/// A pickup has this spawn time while no clock is running for it.
const NOT_SCHEDULED: f64 = f64::INFINITY;

/// The state of the level's pickups. The first three lists have an entry for each of them.
#[derive(Debug)]
pub(crate) struct Pickups {
    pub is_present: Vec<bool>,
    spawn_times: Vec<f64>,
    /// A charger has given this many points, with fractions, since it was last full.
    points_drawn: Vec<f32>,
    unspent: Vec<UnspentPickup>,
}

/// A pickup whose respawn clock does not start until its taker has spent it, as Quake's mega
/// health.
#[derive(Debug)]
struct UnspentPickup {
    pickup: usize,
    taker: PlayerId,
}

impl Pickups {
    pub fn new(playfield: &Playfield, time: f64, random: &mut Random) -> Self {
        let count = playfield.level.pickups.len();
        let mut pickups = Self {
            is_present: vec![false; count],
            spawn_times: (0..count)
                .map(|pickup| first_spawn_time(playfield, pickup, time, random))
                .collect(),
            points_drawn: vec![0.0; count],
            unspent: Vec::new(),
        };
        pickups.update_presence(time);
        pickups
    }

    pub fn update_presence(&mut self, time: f64) {
        for (is_present, &spawn_time) in self.is_present.iter_mut().zip(&self.spawn_times) {
            *is_present = time + CLOCK_TOLERANCE_SECONDS >= spawn_time;
        }
    }
}

fn first_spawn_time(
    playfield: &Playfield,
    pickup: usize,
    start_time: f64,
    random: &mut Random,
) -> f64 {
    let is_first_of_group = group_of(playfield, pickup).next() == Some(pickup);
    if !is_first_of_group {
        return NOT_SCHEDULED;
    }
    let is_powerup = playfield
        .item(pickup)
        .is_some_and(|(item, _)| matches!(item.gives, ItemEffect::Powerup(_)));
    let delay_seconds = if is_powerup {
        let FirstPowerup { earliest, latest } = playfield.game.pickups.first_powerup;
        random.between(earliest, latest)
    } else {
        playfield.level.pickups[pickup].arrival_seconds
    };
    start_time + f64::from(delay_seconds)
}

/// Lists the pickups in play that take turns with this one, itself included.
fn group_of(playfield: &Playfield, pickup: usize) -> impl Iterator<Item = usize> {
    let pickups = &playfield.level.pickups;
    let group = pickups[pickup].group;
    let candidates = if group.is_some() {
        0..pickups.len()
    } else {
        pickup..pickup + 1
    };
    candidates
        .filter(move |&other| pickups[other].group == group && playfield.item_id(other).is_some())
}

impl Match {
    pub(super) fn touch_pickup(
        &mut self,
        playfield: &Playfield,
        id: PlayerId,
        pickup: usize,
        dt: f32,
    ) {
        let placed = &playfield.level.pickups[pickup];
        let is_touching = playfield
            .game
            .pickups
            .touches(self.body(id).origin, self.machinery.pickup_origin(placed));
        let is_for_other_team = placed.team.is_some() && placed.team != self.player(id).team;
        if !is_touching || !self.pickups.is_present[pickup] || is_for_other_team {
            return;
        }
        let Some(item_id) = playfield.item_id(pickup) else {
            return;
        };
        let Some((item, amount)) = playfield.item(pickup) else {
            return;
        };
        let is_used_up = match item.charge_rate {
            Some(points_per_second) => {
                self.draw_from_charger(playfield, id, item_id, pickup, points_per_second * dt)
            }
            None => self.take_item(playfield, id, item_id, Some(pickup), amount),
        };
        if !is_used_up {
            return;
        }

        self.pickups.is_present[pickup] = false;
        self.pickups.spawn_times[pickup] = NOT_SCHEDULED;
        if item.respawns_after_decay {
            self.pickups
                .unspent
                .push(UnspentPickup { pickup, taker: id });
        } else {
            self.schedule_respawn(playfield, pickup);
        }
    }

    /// Starts the clock for a random member of the group of a pickup that has been taken.
    fn schedule_respawn(&mut self, playfield: &Playfield, taken: usize) {
        let choice = self.random.below(group_of(playfield, taken).count());
        let next = group_of(playfield, taken).nth(choice).unwrap_or(taken);
        let jitter_seconds = self
            .random
            .plus_or_minus(playfield.level.pickups[taken].respawn_spread);
        let delay_seconds =
            (playfield.respawn_time(taken) + jitter_seconds).max(MIN_RESPAWN_SECONDS);
        self.pickups.spawn_times[next] = self.time + f64::from(delay_seconds);
    }

    /// Draws `points` from a charger if the player is using it. Returns whether that has emptied
    /// it.
    fn draw_from_charger(
        &mut self,
        playfield: &Playfield,
        id: PlayerId,
        item_id: ItemId,
        pickup: usize,
        points: f32,
    ) -> bool {
        let player = &mut self.players[usize::from(id)];
        if !player.command.operate {
            return false;
        }
        let item = &playfield.game.items[item_id];
        let points_drawn = &mut self.pickups.points_drawn[pickup];
        let whole_points = (*points_drawn + points) as i32 - *points_drawn as i32;
        let is_accepted =
            player
                .inventory
                .pick_up(&playfield.game, item.gives, whole_points, false);
        if !is_accepted {
            return false;
        }

        *points_drawn += points;
        let is_empty = *points_drawn >= item.amount as f32;
        if is_empty {
            *points_drawn = 0.0;
            self.record_pickup(id, item_id, Some(pickup));
        }
        is_empty
    }

    /// Starts the clock of each pickup whose taker has died or is back down to full health.
    pub(crate) fn release_spent_pickups(&mut self, playfield: &Playfield) {
        let is_spent = |unspent: &mut UnspentPickup| {
            let taker = usize::from(unspent.taker);
            !self.bodies[taker].solid
                || self.players[taker].inventory.health <= playfield.game.player.full_health
        };
        for UnspentPickup { pickup, .. } in self.pickups.unspent.extract_if(.., is_spent) {
            self.pickups.spawn_times[pickup] =
                self.time + f64::from(playfield.respawn_time(pickup));
        }
    }
}
