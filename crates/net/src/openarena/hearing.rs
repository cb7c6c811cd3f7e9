//! A snapshot's events, as sounds, kills and what the bot has felt.
//!
//! The protocol leaks an enemy's health twice: in the parameter of a cry of pain, and in `persistant[7]` after a hit.
//! Neither is read.

use fragmind::native::{Angles, Hurt, Kill, Sound, SoundKind, Vec3};
use fragmind_game::{Playfield, WeaponId};

use super::session::{Session, Snapshot};
use super::wire::delta::{Entity, PlayerState, field, vector};
use super::{roster, sight};
use crate::hosting::{Sensations, weapon_numbered};

/// An entity whose type is above this is nothing but an event.
const EVENT_TYPES: i32 = 13;
/// Marks such an entity as standing for a player.
const FOR_PLAYER: i32 = 0x10;

const PICKUP: i32 = 19;
const FIRE: i32 = 23;
const TELEPORT_IN: i32 = 42;
const PAIN: i32 = 56;
const OBITUARY: i32 = 60;

/// Into `persistant`.
const HITS: usize = 1;
const LAST_ATTACKER: usize = 6;

#[derive(Default)]
pub(super) struct Hearing {
    pub sensed: Sensations,
    /// Events linger, so they are told by how they differ from this.
    before: Option<Snapshot>,
}

impl Hearing {
    pub fn update(&mut self, session: &Session, playfield: &Playfield, weapon: WeaponId) {
        let now = session.snapshot();
        let mut before = self.before.take().unwrap_or_else(|| now.clone());
        self.sensed.clear();
        for entity in &now.entities {
            if before.entity(entity.number).is_none_or(|old| event(old) != event(entity)) {
                self.hear(entity, session, playfield);
            }
        }
        self.feel(&before.player, session, playfield, weapon);
        before.player = now.player;
        before.entities.clone_from(&now.entities);
        self.before = Some(before);
    }

    fn hear(&mut self, entity: &Entity, session: &Session, playfield: &Playfield) {
        let player = |number: i32| u16::try_from(number).ok().filter(|&id| id < roster::SLOTS);
        let (event, other) = (event(entity) & 0xFF, player(field!(entity, ENTITY_FIELDS, "otherEntityNum")));
        let source = match event {
            OBITUARY => {
                let killer = player(field!(entity, ENTITY_FIELDS, "otherEntityNum2"));
                return self.sensed.kills.extend(other.map(|victim| Kill { killer, victim }));
            }
            TELEPORT_IN => player(field!(entity, ENTITY_FIELDS, "clientNum")),
            _ if field!(entity, ENTITY_FIELDS, "eFlags") & FOR_PLAYER != 0 => other,
            _ => player(entity.number.into()),
        };
        let kind = match event {
            1..=5 | 10..=16 | 22 | TELEPORT_IN => Some(SoundKind::Movement),
            PICKUP => {
                sight::item_numbered(&playfield.game, field!(entity, ENTITY_FIELDS, "eventParm")).map(SoundKind::Pickup)
            }
            FIRE => weapon_numbered(&playfield.game, field!(entity, ENTITY_FIELDS, "weapon")).map(SoundKind::Shot),
            PAIN => Some(SoundKind::Pain),
            _ => None,
        };
        if let Some((player, kind)) = source.filter(|&source| source != session.client()).zip(kind) {
            let origin = vector!(entity, ENTITY_FIELDS, "pos.trBase");
            self.sensed.sounds.push(Sound { player, team: roster::team_of(session, player), origin, kind });
        }
    }

    fn feel(&mut self, before: &PlayerState, session: &Session, playfield: &Playfield, weapon: WeaponId) {
        let (now, player) = (&session.snapshot().player, session.client());
        let count = field!(now, PLAYER_FIELDS, "eventSequence");
        let fresh = (count - field!(before, PLAYER_FIELDS, "eventSequence")).rem_euclid(1 << 16).min(2);
        let slots = [
            (field!(now, PLAYER_FIELDS, "events[0]"), field!(now, PLAYER_FIELDS, "eventParms[0]")),
            (field!(now, PLAYER_FIELDS, "events[1]"), field!(now, PLAYER_FIELDS, "eventParms[1]")),
        ];
        let external =
            Some((field!(now, PLAYER_FIELDS, "externalEvent"), field!(now, PLAYER_FIELDS, "externalEventParm")))
                .filter(|&(event, _)| event != field!(before, PLAYER_FIELDS, "externalEvent"));
        let events = (count - fresh..count).map(|number| slots[number as usize % 2]).chain(external);
        let taken = events
            .filter(|(event, _)| event & 0xFF == PICKUP)
            .filter_map(|(_, item)| sight::item_numbered(&playfield.game, item));
        let origin = vector!(now, PLAYER_FIELDS, "origin");
        self.sensed.sounds.extend(taken.map(|item| Sound {
            player,
            team: None,
            origin,
            kind: SoundKind::Pickup(item),
        }));

        if field!(now, PLAYER_FIELDS, "damageEvent") != field!(before, PLAYER_FIELDS, "damageEvent") {
            let turns = [field!(now, PLAYER_FIELDS, "damagePitch"), field!(now, PLAYER_FIELDS, "damageYaw")];
            let [pitch, yaw] = turns.map(|turn| turn as f32 * 360.0 / 256.0);
            let is_from_another = turns != [255; 2] && now.persistant[LAST_ATTACKER] != i32::from(player);
            let direction: Option<Vec3> = is_from_another.then(|| -Angles { pitch, yaw }.forward());
            self.sensed.hurt = Some(Hurt { damage: field!(now, PLAYER_FIELDS, "damageCount"), direction });
        }

        // A player hears a hit, but not how hard it was.
        let weapon = &playfield.game.weapons[weapon];
        let usual = weapon.damage_in(playfield.mode) * if weapon.splash_radius() > 64.0 { 3 } else { 5 } / 5;
        self.sensed.damage_dealt = (now.persistant[HITS] - before.persistant[HITS]).clamp(0, 64) * usual;
    }
}

/// With the two bits above it, which make a repeated event differ from the last.
fn event(entity: &Entity) -> i32 {
    let kind = field!(entity, ENTITY_FIELDS, "eType");
    if kind > EVENT_TYPES { kind - EVENT_TYPES } else { field!(entity, ENTITY_FIELDS, "event") }
}
