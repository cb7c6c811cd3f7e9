//! Pickups: taking them, their return, and what the dead leave behind.

use fragmind::native::{Dropped, Mode, SoundKind, Vec3};
use fragmind_game::{FirstPowerup, Gives, ItemId, Playfield, Powerup};
use fragmind_support::Random;
use fragmind_world::{Aabb, Collision, Contents, Neighbours, PlayerId};

use crate::{Event, Match};

const DROPPED_HULL: Aabb = Aabb::new(Vec3::splat(-14.0), Vec3::splat(14.0));

#[derive(Debug)]
pub(crate) struct Items {
    /// For each of the level's pickups.
    pub present: Vec<bool>,
    due: Vec<f64>,
    /// The points that have been drawn from each charger, with parts of one.
    drawn: Vec<f32>,
    /// Pickups whose time does not start until their taker has spent them.
    held: Vec<(usize, PlayerId)>,
    pub dropped: Vec<Dropped>,
    /// For each of `dropped`, its amount and when it vanishes.
    terms: Vec<(i32, f64)>,
    drops_made: u32,
    /// Of `dropped`, as of the start of this tick's pickups.
    drops_near: Neighbours,
    /// Kept for its memory.
    at_hand: Vec<usize>,
}

impl Items {
    pub fn new(playfield: &Playfield, time: f64, random: &mut Random) -> Self {
        let pickups = &playfield.level.pickups;
        let mut due = |pickup: usize| match playfield.item(pickup).map(|(item, _)| item.gives) {
            _ if group_of(playfield, pickup).next() != Some(pickup) => f64::INFINITY,
            Some(Gives::Powerup(_)) => {
                let FirstPowerup { earliest, latest } = playfield.game.pickups.first_powerup;
                time + f64::from(random.between(earliest, latest))
            }
            _ => time + f64::from(pickups[pickup].arrives_after),
        };
        let due = (0..pickups.len()).map(&mut due).collect();
        let mut items = Self {
            present: vec![false; pickups.len()],
            due,
            drawn: vec![0.0; pickups.len()],
            dropped: Vec::new(),
            held: Vec::new(),
            terms: Vec::new(),
            drops_made: 0,
            drops_near: Neighbours::default(),
            at_hand: Vec::new(),
        };
        items.update(time);
        items
    }

    pub fn update(&mut self, time: f64) {
        for (present, due) in self.present.iter_mut().zip(&self.due) {
            *present = time + 1e-6 >= *due;
        }
        let mut terms = self.terms.iter();
        self.dropped.retain(|_| terms.next().is_some_and(|&(_, until)| until > time));
        self.terms.retain(|&(_, until)| until > time);
    }

    pub fn index_dropped(&mut self) {
        self.drops_near.refill(self.dropped.iter().map(|dropped| dropped.origin));
    }
}

/// The pickups in play that take turns with this one, itself included.
fn group_of(playfield: &Playfield, pickup: usize) -> impl Iterator<Item = usize> + Clone {
    let pickups = &playfield.level.pickups;
    let is_member = move |other: usize| {
        other == pickup || pickups[pickup].group.is_some_and(|group| pickups[other].group == Some(group))
    };
    (0..pickups.len()).filter(move |&other| is_member(other) && playfield.item_id(other).is_some())
}

impl Match {
    pub(crate) fn touch_items(&mut self, playfield: &Playfield, id: PlayerId, dt: f32) {
        let (origin, rules) = (self.bodies[usize::from(id)].origin, &playfield.game.pickups);
        let (reach, mut at_hand) =
            (Aabb::POINT.at(origin).touched_by(&rules.touch).grown(Vec3::ONE), std::mem::take(&mut self.items.at_hand));
        for (index, pickup) in
            playfield.pickup_places.within(reach).map(|index| (index, &playfield.level.pickups[index]))
        {
            if rules.touches(origin, pickup.origin)
                && self.items.present[index]
                && let (Some(item), Some((_, amount))) = (playfield.item_id(index), playfield.item(index))
                && pickup.team.is_none_or(|team| self.players[usize::from(id)].team == Some(team))
                && match playfield.game.items[item].flow {
                    Some(flow) => self.drains(playfield, id, (item, index), flow * dt),
                    None => self.take(playfield, id, (item, Some(index)), amount),
                }
            {
                (self.items.present[index], self.items.due[index]) = (false, f64::INFINITY);
                if playfield.game.items[item].waits_until_spent {
                    self.items.held.push((index, id));
                    continue;
                }
                let next = group_of(playfield, index)
                    .nth(self.random.below(group_of(playfield, index).count()))
                    .unwrap_or(index);
                let seconds = (playfield.respawn_time(index) + self.random.either_way(pickup.respawn_spread)).max(1.0);
                self.items.due[next] = self.time + f64::from(seconds);
            }
        }
        at_hand.extend(self.items.drops_near.within(reach));
        for at in at_hand.drain(..) {
            let (dropped, (amount, until)) = (self.items.dropped[at], self.items.terms[at]);
            if until > self.time
                && rules.touches(origin, dropped.origin)
                && self.take(playfield, id, (dropped.item, None), amount)
            {
                self.items.terms[at].1 = self.time;
            }
        }
        self.items.at_hand = at_hand;
    }

    /// Draws on a charger, if the player is using it. True if that has emptied it.
    fn drains(&mut self, playfield: &Playfield, id: PlayerId, (item, pickup): (ItemId, usize), points: f32) -> bool {
        let (player, drawn, kind) =
            (&mut self.players[usize::from(id)], &mut self.items.drawn[pickup], &playfield.game.items[item]);
        let whole = (*drawn + points) as i32 - *drawn as i32;
        if !player.command.operate || !player.inventory.take(&playfield.game, kind.gives, whole, false) {
            return false;
        }
        *drawn += points;
        let is_empty = *drawn >= kind.amount as f32;
        *drawn = if is_empty { 0.0 } else { *drawn };
        if is_empty {
            self.count_pickup(id, item, Some(pickup));
        }
        is_empty
    }

    pub(crate) fn release_spent_items(&mut self, playfield: &Playfield) {
        let is_spent = |&mut (_, id): &mut (usize, PlayerId)| {
            !self.bodies[usize::from(id)].solid
                || self.players[usize::from(id)].inventory.health <= playfield.game.player.full_health
        };
        for (pickup, _) in self.items.held.extract_if(.., is_spent) {
            self.items.due[pickup] = self.time + f64::from(playfield.respawn_time(pickup));
        }
    }

    /// `pickup` is `None` for an item that was dropped.
    fn take(
        &mut self,
        playfield: &Playfield,
        id: PlayerId,
        (item, pickup): (ItemId, Option<usize>),
        amount: i32,
    ) -> bool {
        let in_full = pickup.is_none() || playfield.mode == Mode::Team;
        let player = &mut self.players[usize::from(id)];
        let is_taken = player.inventory.is_alive()
            && player.inventory.take(&playfield.game, playfield.game.items[item].gives, amount, in_full);
        if is_taken {
            self.count_pickup(id, item, pickup);
        }
        is_taken
    }

    fn count_pickup(&mut self, id: PlayerId, item: ItemId, pickup: Option<usize>) {
        self.players[usize::from(id)].tally.pickups += 1;
        self.make_sound(id, SoundKind::Pickup(item));
        self.note(Event::Pickup(id, item, pickup));
    }

    /// The weapon in hand, unless everyone has it, and outside team deathmatch the power-ups.
    pub(crate) fn drop_belongings(&mut self, id: PlayerId) {
        let (game, player, origin) =
            (&self.playfield.game, &self.players[usize::from(id)], self.bodies[usize::from(id)].origin);
        let Some(origin) = floor_for_drop(&self.playfield, &self.machinery, origin) else { return };
        for (item, kind) in game.items.iter().enumerate() {
            let seconds_left = |powerup: Powerup| player.inventory.powerups[powerup as usize].ceil() as i32;
            let amount = match kind.gives {
                Gives::Weapon(weapon) if weapon == player.life.weapon && !game.weapons[weapon].start => {
                    kind.amount * i32::from(player.inventory.shots(game, weapon) > 0)
                }
                Gives::Powerup(powerup) if self.playfield.mode != Mode::Team => seconds_left(powerup),
                _ => 0,
            };
            // Two classes may give the same thing, which is dropped once.
            if amount > 0 && game.items.iter().position(|other| other.gives == kind.gives) == Some(item) {
                self.items.drops_made += 1;
                self.items.dropped.push(Dropped { id: self.items.drops_made, item, origin });
                self.items.terms.push((amount, self.time + f64::from(game.pickups.dropped_lifetime)));
            }
        }
    }
}

/// Returns where something that is let go at `origin` comes to lie, unless it falls out of reach.
fn floor_for_drop(playfield: &Playfield, machinery: &fragmind::native::Machinery, origin: Vec3) -> Option<Vec3> {
    const LONGEST_FALL: f32 = 512.0;
    let scene = machinery.scene(&playfield.level);
    let fall = scene.sweep(origin, origin - Vec3::Z * LONGEST_FALL, &DROPPED_HULL, Contents::SOLID);
    fall.hit.map(|_| fall.end)
}

/// Like [`floor_for_drop`], unless it would be harmful to fetch from there.
pub(crate) fn safe_floor_for_drop(
    playfield: &Playfield,
    machinery: &fragmind::native::Machinery,
    origin: Vec3,
) -> Option<Vec3> {
    let Playfield { level, game, .. } = playfield;
    floor_for_drop(playfield, machinery, origin).filter(|&floor| {
        let mut traps = level.triggers.iter().filter(|trigger| trigger.hurts());
        level.collision.contents(floor, Contents::HARMFUL).is_empty()
            && !traps.any(|trap| trap.volume.touches(floor, &game.movement.standing))
    })
}
