//! The items that a server really has, which its own entity file or its mode may have changed.
//!
//! A server sends each item's model and place among the baselines. Those are compared with the
//! map's own items.

use fragmind::native::{Mode, Vec3};
use fragmind_formats::{Map, MapError};
use fragmind_world::{Entity, Level, Pickup, flat};

use super::session::WorldState;
use super::wire::entity_state::EntityState;

/// An item drops straight down from where the map has it, by this much at most.
const MAX_DROP: f32 = 264.0;
const MAX_RISE: f32 = 16.0;
pub(super) const MAX_SIDEWAYS_OFFSET: f32 = 4.0;

/// These spawn flags give an item's size.
const USUAL: u8 = 0;
const ROTTEN: u8 = 1;
const MEGA: u8 = 2;
const LARGE: u8 = 1;

const FLAG_MODEL: &str = "progs/flag.mdl";
const ARMOUR_MODEL: &str = "progs/armor.mdl";
/// An entity's skin is an index into these.
const ARMOURS: [&str; 3] = ["item_armor1", "item_armor2", "item_armorInv"];
const FLAGS: [&str; 2] = ["item_flag_team1", "item_flag_team2"];

/// Each row has a model, its class, its spawn flags and what those add to the name of its kind.
const ITEM_MODELS: [(&str, &str, u8, &str); 21] = [
    ("maps/b_bh10.bsp", "item_health", ROTTEN, "_rotten"),
    ("maps/b_bh25.bsp", "item_health", USUAL, ""),
    ("maps/b_bh100.bsp", "item_health", MEGA, "_mega"),
    ("maps/b_shell0.bsp", "item_shells", USUAL, ""),
    ("maps/b_shell1.bsp", "item_shells", LARGE, "_large"),
    ("maps/b_nail0.bsp", "item_spikes", USUAL, ""),
    ("maps/b_nail1.bsp", "item_spikes", LARGE, "_large"),
    ("maps/b_rock0.bsp", "item_rockets", USUAL, ""),
    ("maps/b_rock1.bsp", "item_rockets", LARGE, "_large"),
    ("maps/b_batt0.bsp", "item_cells", USUAL, ""),
    ("maps/b_batt1.bsp", "item_cells", LARGE, "_large"),
    ("progs/g_shot.mdl", "weapon_supershotgun", USUAL, ""),
    ("progs/g_nail.mdl", "weapon_nailgun", USUAL, ""),
    ("progs/g_nail2.mdl", "weapon_supernailgun", USUAL, ""),
    ("progs/g_rock.mdl", "weapon_grenadelauncher", USUAL, ""),
    ("progs/g_rock2.mdl", "weapon_rocketlauncher", USUAL, ""),
    ("progs/g_light.mdl", "weapon_lightning", USUAL, ""),
    (
        "progs/quaddama.mdl",
        "item_artifact_super_damage",
        USUAL,
        "",
    ),
    (
        "progs/invulner.mdl",
        "item_artifact_invulnerability",
        USUAL,
        "",
    ),
    (
        "progs/invisibl.mdl",
        "item_artifact_invisibility",
        USUAL,
        "",
    ),
    ("progs/suit.mdl", "item_artifact_envirosuit", USUAL, ""),
];
const POWERUP_CLASS_PREFIX: &str = "item_artifact";

/// What an entity's model and skin tell of an item.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ItemKind {
    class: &'static str,
    spawn_flags: u8,
    size_suffix: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ShownItem {
    kind: ItemKind,
    origin: Vec3,
}

impl ItemKind {
    /// Returns the kind of item that an entity is. A flag is none.
    pub(super) fn of(model: &str, skin: u8) -> Option<Self> {
        if model == ARMOUR_MODEL {
            return ARMOURS
                .get(usize::from(skin))
                .map(|class| Self::of_class(class));
        }
        let &(_, class, spawn_flags, size_suffix) =
            ITEM_MODELS.iter().find(|(known, ..)| *known == model)?;
        Some(Self {
            class,
            spawn_flags,
            size_suffix,
        })
    }

    fn of_class(class: &'static str) -> Self {
        Self {
            class,
            spawn_flags: USUAL,
            size_suffix: "",
        }
    }

    /// Returns the name by which the game knows the item.
    pub(super) fn name(self) -> String {
        format!("{}{}", self.class, self.size_suffix)
    }

    pub(super) fn is_kind_of(self, pickup: &Pickup) -> bool {
        let class = pickup.kind.strip_suffix(self.size_suffix);
        class.is_some_and(|class| class.eq_ignore_ascii_case(self.class))
    }

    fn is_flag(self) -> bool {
        FLAGS.contains(&self.class)
    }
}

impl ShownItem {
    /// Lists the items and the flags that the server's map has started with.
    pub(super) fn all(world: &WorldState) -> Vec<Self> {
        let shown = |entity: &EntityState| {
            let kind = match world.model_name(entity.model) {
                FLAG_MODEL => ItemKind::of_class(FLAGS.get(usize::from(entity.skin))?),
                model => ItemKind::of(model, entity.skin)?,
            };
            Some(Self {
                kind,
                origin: entity.origin,
            })
        };
        world.baselines.iter().filter_map(shown).collect()
    }

    fn is(&self, pickup: &Pickup) -> bool {
        let drop = pickup.map_origin - self.origin;
        self.kind.is_kind_of(pickup)
            && flat(drop).length() < MAX_SIDEWAYS_OFFSET
            && (-MAX_RISE..MAX_DROP).contains(&drop.z)
    }

    fn is_missing_from(&self, level: &Level, mode: Mode) -> bool {
        if self.kind.is_flag() {
            mode == Mode::Ctf && level.flag_stands.is_empty()
        } else {
            !level.pickups.iter().any(|pickup| self.is(pickup))
        }
    }

    fn to_entity(self) -> Entity {
        let Vec3 { x, y, z } = self.origin;
        Entity::from_pairs(vec![
            ("classname".to_owned(), self.kind.class.to_owned()),
            ("spawnflags".to_owned(), self.kind.spawn_flags.to_string()),
            ("origin".to_owned(), format!("{x} {y} {z}")),
        ])
    }
}

/// Returns whether the server has an item that `level` lacks, or lacks one that is in play there.
/// A missing power-up does not count, since KTX hides those until enough players have come.
pub(super) fn differ(shown: &[ShownItem], level: &Level, mode: Mode) -> bool {
    let is_gone = |pickup: &Pickup| {
        pickup.in_play
            && has_known_model(pickup)
            && !pickup.kind.starts_with(POWERUP_CLASS_PREFIX)
            && !shown.iter().any(|item| item.is(pickup))
    };
    shown.iter().any(|item| item.is_missing_from(level, mode)) || level.pickups.iter().any(is_gone)
}

/// Builds the map's level with the server's items in place of its own.
pub(super) fn level_with(
    shown: &[ShownItem],
    map: &mut Map,
    mode: Mode,
) -> Result<Level, MapError> {
    let own_level = map.level(mode)?;
    for item in shown
        .iter()
        .filter(|item| item.is_missing_from(&own_level, mode))
    {
        map.add_point_entity(item.to_entity());
    }
    let mut level = map.level(mode)?;
    for pickup in level
        .pickups
        .iter_mut()
        .filter(|pickup| has_known_model(pickup))
    {
        pickup.in_play = shown.iter().any(|item| item.is(pickup));
    }
    Ok(level)
}

fn has_known_model(pickup: &Pickup) -> bool {
    let classes = ITEM_MODELS.iter().map(|&(_, class, ..)| class);
    classes
        .chain(ARMOURS)
        .any(|class| class.eq_ignore_ascii_case(&pickup.classname))
}
