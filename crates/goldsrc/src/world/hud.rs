//! What the game tells each client to show: weapons, ammunition, damage and teams. The game keeps
//! these in its own objects, so its messages are the only way to learn them in any mod.

use std::collections::BTreeMap;

use fragmind::native::{Inventory, Kill, Slot, Team, Vec3};
use fragmind_game::{Game, WeaponId};

use super::slot_of;
use crate::engine::Field::{Coordinate, Integer, Text};
use crate::engine::{Message, Server};
use crate::teams::TeamNames;

/// The game numbers its weapons and kinds of ammunition below this.
const MAX_NUMBERS: i32 = 32;

/// A weapon as the game describes it to its clients.
struct ListedWeapon {
    class: String,
    /// These are for the primary and the secondary fire.
    ammo: [Option<ListedAmmo>; 2],
}

#[derive(Clone, Copy)]
struct ListedAmmo {
    number: i32,
    limit: i32,
}

/// What one client is being shown. Weapons and ammunition go by the game's numbers.
#[derive(Clone, Default)]
pub struct Hud {
    pub team: Option<Team>,
    held_weapon: Option<i32>,
    clips: BTreeMap<i32, i32>,
    reserves: BTreeMap<i32, i32>,
    /// This is the damage since the bots last thought, and the place that it last came from.
    pub damage: i32,
    pub damage_source: Vec3,
}

pub struct Huds {
    weapons: BTreeMap<i32, ListedWeapon>,
    by_slot: Vec<Hud>,
    pub team_names: TeamNames,
}

/// A death as the game announces it.
pub struct Obituary {
    pub kill: Kill,
    pub cause: String,
}

impl Huds {
    pub fn new(server: &Server) -> Self {
        Self {
            weapons: BTreeMap::new(),
            by_slot: vec![Hud::default(); server.max_clients()],
            team_names: TeamNames::read(server),
        }
    }

    pub fn of(&self, slot: Slot) -> &Hud {
        &self.by_slot[usize::from(slot)]
    }

    pub fn of_mut(&mut self, slot: Slot) -> &mut Hud {
        &mut self.by_slot[usize::from(slot)]
    }

    /// Takes in a message, and returns the death that it announces, if any. A mod may add fields
    /// at the end of a message.
    pub fn read(&mut self, message: &Message, server: &Server) -> Option<Obituary> {
        let player = |number: i32| slot_of(usize::try_from(number).ok()?, server);
        match (message.name.as_str(), message.fields.as_slice()) {
            ("DeathMsg", [Integer(killer), Integer(victim), rest @ ..]) => {
                let kill = Kill {
                    killer: player(*killer),
                    victim: player(*victim)?,
                };
                self.of_mut(kill.victim).clips.clear();
                let cause = match rest {
                    [Text(weapon), ..] => weapon.clone(),
                    _ => String::new(),
                };
                return Some(Obituary { kill, cause });
            }
            ("TeamInfo", [Integer(member), Text(name), ..]) => {
                let team = self.team_names.find_or_add(name);
                self.of_mut(player(*member)?).team = team;
            }
            ("WeaponList", _) => self.list_weapon(message),
            _ => {
                let recipient = slot_of(message.recipient?, server)?;
                self.of_mut(recipient).read(message);
            }
        }
        None
    }

    fn list_weapon(&mut self, message: &Message) {
        let [
            Text(class),
            Integer(primary),
            Integer(primary_limit),
            Integer(secondary),
            Integer(secondary_limit),
            _column,
            _row,
            Integer(number @ 0..MAX_NUMBERS),
            ..,
        ] = message.fields.as_slice()
        else {
            return;
        };
        let ammo = |number, limit| {
            (0..MAX_NUMBERS)
                .contains(&number)
                .then_some(ListedAmmo { number, limit })
        };
        let weapon = ListedWeapon {
            class: class.clone(),
            ammo: [
                ammo(*primary, *primary_limit),
                ammo(*secondary, *secondary_limit),
            ],
        };
        self.weapons.insert(*number, weapon);
    }

    /// Returns the command that selects a weapon.
    pub fn class_of(&self, weapon: WeaponId, game: &Game) -> Option<&str> {
        let mut classes = self.weapons.values().map(|listed| listed.class.as_str());
        classes.find(|class| game.weapon_by_classname(class) == Some(weapon))
    }

    pub fn held_weapon(&self, slot: Slot, game: &Game) -> Option<WeaponId> {
        let listed = self.weapons.get(&self.of(slot).held_weapon?)?;
        game.weapon_by_classname(&listed.class)
    }

    /// Returns a player's weapons and rounds. `carried` has a bit for each of the game's numbers.
    pub fn inventory(&self, slot: Slot, carried: u32, game: &Game) -> Inventory {
        let hud = self.of(slot);
        let mut inventory = Inventory::default();
        let mut rounds_in_clips = inventory.ammo;
        for (number, listed) in &self.weapons {
            let Some(id) = game.weapon_by_classname(&listed.class) else {
                continue;
            };
            let weapon = &game.weapons[id];
            let fire_modes = [Some(id), weapon.secondary];
            for (fire_mode, listed_ammo) in fire_modes.into_iter().zip(listed.ammo) {
                let ammo = fire_mode.and_then(|fire_mode| game.weapons[fire_mode].ammo);
                if let (Some(ammo), Some(listed_ammo)) = (ammo, listed_ammo) {
                    inventory.ammo[ammo] = hud.reserve(listed_ammo, game.ammo[ammo].limit);
                }
            }
            if carried & (1 << number) == 0 {
                continue;
            }
            for fire_mode in fire_modes.into_iter().flatten() {
                inventory.weapons |= 1 << fire_mode;
            }
            if let (Some(size), Some(ammo)) = (weapon.clip_size, weapon.ammo) {
                let loaded = hud
                    .clips
                    .get(number)
                    .map_or(0, |&clip| clip.clamp(0, size.into()));
                inventory.spent[id] = size - loaded as u8;
                rounds_in_clips[ammo] += loaded;
            }
        }
        // The library counts the rounds in clips as part of the ammunition.
        for (total, loaded) in inventory.ammo.iter_mut().zip(rounds_in_clips) {
            *total += loaded;
        }
        inventory
    }
}

impl Hud {
    fn read(&mut self, message: &Message) {
        match (message.name.as_str(), message.fields.as_slice()) {
            (
                "CurWeapon",
                &[
                    Integer(state),
                    Integer(number @ 0..MAX_NUMBERS),
                    Integer(clip),
                    ..,
                ],
            ) => {
                self.clips.insert(number, clip);
                if state != 0 {
                    self.held_weapon = Some(number);
                }
            }
            ("AmmoX", &[Integer(number @ 0..MAX_NUMBERS), Integer(rounds), ..]) => {
                self.reserves
                    .insert(number, rounds.clamp(0, u16::MAX.into()));
            }
            (
                "Damage",
                &[
                    Integer(to_armour),
                    Integer(to_health),
                    _,
                    Coordinate(x),
                    Coordinate(y),
                    Coordinate(z),
                    ..,
                ],
            ) => {
                self.damage = self
                    .damage
                    .saturating_add(to_armour)
                    .saturating_add(to_health);
                self.damage_source = Vec3::new(x, y, z);
            }
            _ => {}
        }
    }

    /// A player who has all that the server allows counts as full, so that a bot does not go for
    /// more in a mod whose limits are lower.
    fn reserve(&self, ammo: ListedAmmo, usual_limit: i32) -> i32 {
        let rounds = self.reserves.get(&ammo.number).copied().unwrap_or(0);
        let is_full = ammo.limit > 0 && rounds >= ammo.limit;
        if is_full {
            rounds.max(usual_limit)
        } else {
            rounds
        }
    }
}
