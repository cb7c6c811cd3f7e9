//! The things in a snapshot, as a host's facts. A snapshot holds much that is behind walls, which the bot's senses
//! sort out like any other host's.

use fragmind::Venue;
use fragmind::native::{Dropped, Machinery, Missile, Mode, Objective, ObjectiveState, Player, Team, Vec3};
use fragmind_game::{Game, ItemId, Playfield};
use fragmind_world::flat;

use super::session::Session;
use super::wire::delta::{Entity, field, vector};
use super::{Ground, roster};
use crate::hosting::weapon_numbered;

const PLAYER: i32 = 1;
const ITEM: i32 = 2;
const MISSILE: i32 = 3;
const MOVER: i32 = 4;

const DEAD: i32 = 0x1;
const HIDDEN: i32 = 0x80;
const FIRING: i32 = 0x100;
const CROUCHED_BOX: i32 = 0x30_180F;
pub(super) const NO_GROUND: i32 = 1023;

/// Power-ups by their numbers.
const QUAD: usize = 1;
const INVISIBILITY: usize = 4;
pub(super) const FLAG_POWERUPS: [usize; 2] = [7, 8];
const FLAG_ITEMS: [u8; 2] = [34, 35];
const FLAG_STATUS: usize = 23;

/// Where an entity is at `time`, and how fast it moves.
pub(super) fn locate(entity: &Entity, time: i32) -> (Vec3, Vec3) {
    let (base, delta) = (vector!(entity, ENTITY_FIELDS, "pos.trBase"), vector!(entity, ENTITY_FIELDS, "pos.trDelta"));
    let (seconds, duration) = (age(entity, time), field!(entity, ENTITY_FIELDS, "pos.trDuration") as f32 / 1000.0);
    match field!(entity, ENTITY_FIELDS, "pos.trType") {
        // Players, who are where they are said to be.
        _ if field!(entity, ENTITY_FIELDS, "eType") == PLAYER => (base, delta),
        2 => (base + delta * seconds, delta),
        3 if seconds < duration => (base + delta * seconds, delta),
        3 => (base + delta * duration, Vec3::ZERO),
        5 => (base + (delta - Vec3::Z * 400.0 * seconds) * seconds, delta - Vec3::Z * 800.0 * seconds),
        _ => (base, Vec3::ZERO),
    }
}

/// Seconds for which an entity has been on its present trajectory.
fn age(entity: &Entity, time: i32) -> f32 {
    (time.wrapping_sub(field!(entity, ENTITY_FIELDS, "pos.trTime")) as f32 / 1000.0).clamp(0.0, 3600.0)
}

/// An item's number and place.
pub(super) fn item(entity: &Entity, time: i32) -> Option<(u8, Vec3)> {
    (field!(entity, ENTITY_FIELDS, "eType") == ITEM)
        .then(|| (field!(entity, ENTITY_FIELDS, "modelindex") as u8, locate(entity, time).0))
}

/// The number of the map's model that an entity is, if it is a mover.
pub(super) fn mover_model(entity: &Entity) -> Option<usize> {
    (field!(entity, ENTITY_FIELDS, "eType") == MOVER).then_some(field!(entity, ENTITY_FIELDS, "modelindex") as usize)
}

pub(super) fn item_numbered(game: &Game, number: i32) -> Option<ItemId> {
    game.items.iter().position(|item| item.number.map(i32::from) == Some(number))
}

pub(super) struct Sight {
    pub players: Vec<Player>,
    pub missiles: Vec<Missile>,
    pub pickups: Vec<bool>,
    pub dropped: Vec<Dropped>,
    /// These are red's and blue's, in capture the flag.
    pub flags: Vec<Objective>,
    /// Movers that a snapshot leaves out run on by themselves.
    pub machinery: Machinery,
}

impl Sight {
    pub fn new(venue: &Venue, time: i32) -> Self {
        Self {
            players: Vec::new(),
            missiles: Vec::new(),
            pickups: vec![false; venue.pickups().count()],
            dropped: Vec::new(),
            flags: Vec::new(),
            machinery: venue.machinery(f64::from(time) / 1000.0),
        }
    }

    /// Takes in the newest snapshot, which is `seconds` after the last.
    pub fn update(&mut self, session: &Session, Ground { playfield, venue, .. }: &Ground, seconds: f32) {
        let snapshot = session.snapshot();
        self.players.clear();
        self.missiles.clear();
        self.dropped.clear();
        self.pickups.fill(false);
        venue.run_movers(&mut self.machinery, seconds);
        self.flags.clear();
        if playfield.mode == Mode::Ctf && playfield.level.flag_stands.len() == Team::RED_AND_BLUE.len() {
            for stand in &playfield.level.flag_stands {
                let flag = self.flags.push_mut(Objective::team_flag(stand.team as u32, stand.team, stand.origin));
                flag.state = match session.config(FLAG_STATUS).as_bytes().get(stand.team as usize) {
                    Some(b'1') => ObjectiveState::Carried(None),
                    Some(b'2') => ObjectiveState::Dropped,
                    _ => ObjectiveState::Home,
                };
            }
        }
        for entity in snapshot.entities.iter().filter(|entity| field!(entity, ENTITY_FIELDS, "eFlags") & HIDDEN == 0) {
            let (origin, velocity) = locate(entity, snapshot.time);
            match field!(entity, ENTITY_FIELDS, "eType") {
                PLAYER => self.add_player(entity, (origin, velocity), session, playfield),
                ITEM => self.add_item(entity, origin, playfield),
                MISSILE => {
                    let owner = Some(field!(entity, ENTITY_FIELDS, "otherEntityNum") as u16)
                        .filter(|&owner| owner < roster::SLOTS);
                    let weapon = weapon_numbered(&playfield.game, field!(entity, ENTITY_FIELDS, "weapon"));
                    self.missiles.extend(weapon.map(|weapon| Missile {
                        id: entity.number.into(),
                        owner,
                        weapon,
                        origin,
                        velocity,
                    }));
                }
                _ => {
                    if let Some(model) = mover_model(entity) {
                        venue.place_mover(&mut self.machinery, model, [origin, velocity], age(entity, snapshot.time));
                    }
                }
            }
        }
    }

    fn add_player(
        &mut self,
        entity: &Entity,
        (origin, velocity): (Vec3, Vec3),
        session: &Session,
        playfield: &Playfield,
    ) {
        let (id, flags) = (entity.number, field!(entity, ENTITY_FIELDS, "eFlags"));
        // Corpses are players too, with higher numbers.
        if id >= roster::SLOTS || flags & DEAD != 0 {
            return;
        }
        let has = |powerup: usize| field!(entity, ENTITY_FIELDS, "powerups") >> powerup & 1 != 0;
        for (flag, _) in self.flags.iter_mut().zip(FLAG_POWERUPS).filter(|&(_, powerup)| has(powerup)) {
            flag.position = Some(origin);
        }
        self.players.push(Player {
            id,
            team: roster::team_of(session, id),
            origin,
            velocity,
            crouched: field!(entity, ENTITY_FIELDS, "solid") == CROUCHED_BOX,
            on_ground: field!(entity, ENTITY_FIELDS, "groundEntityNum") != NO_GROUND,
            weapon: weapon_numbered(&playfield.game, field!(entity, ENTITY_FIELDS, "weapon")),
            has_quad: has(QUAD),
            is_bot: roster::is_bot(session, id),
            is_invisible: has(INVISIBILITY) && flags & FIRING == 0,
            ..Player::default()
        });
    }

    /// An item that the level has no place for counts as dropped, so it is still taken by whoever passes.
    fn add_item(&mut self, entity: &Entity, origin: Vec3, playfield: &Playfield) {
        let (number, is_dropped) =
            (field!(entity, ENTITY_FIELDS, "modelindex"), field!(entity, ENTITY_FIELDS, "modelindex2") != 0);
        if let Some(team) = FLAG_ITEMS.iter().position(|&flag| i32::from(flag) == number)
            && is_dropped
            && let Some(flag) = self.flags.get_mut(team)
        {
            flag.position = Some(origin);
        }
        let Some(item) = item_numbered(&playfield.game, number) else { return };
        let offset = |pickup: &usize| playfield.level.pickups[*pickup].origin - origin;
        let alike = (0..self.pickups.len()).filter(|&pickup| !is_dropped && playfield.item_id(pickup) == Some(item));
        let in_line = alike.filter(|pickup| flat(offset(pickup)).length_squared() < 64.0);
        match in_line.min_by(|a, b| offset(a).z.abs().total_cmp(&offset(b).z.abs())) {
            Some(pickup) => self.pickups[pickup] = true,
            None => self.dropped.push(Dropped { id: entity.number.into(), item, origin }),
        }
    }
}
