//! Which game a map's entities were made for, and how to tell when the format does not say.

use fragmind_world::Entity;

/// TrenchBroom names the game within this many lines of a file's start.
const HEADER_LINES: usize = 4;

// Of the games that have `.map` source, only one has classes that start with these.
const QUAKE_CLASS_PREFIXES: [&str; 10] = [
    "item_armor1",
    "item_armor2",
    "item_armorinv",
    "item_shells",
    "item_spikes",
    "item_rockets",
    "item_cells",
    "item_artifact_",
    "weapon_super",
    "func_detail_",
];
const HALF_LIFE_CLASS_PREFIXES: [&str; 19] = [
    "multisource",
    "trigger_gravity",
    "func_bomb_target",
    "func_buyzone",
    "armoury_entity",
    "item_healthkit",
    "item_battery",
    "item_longjump",
    "weapon_9mm",
    "weapon_357",
    "weapon_rpg",
    "weapon_gauss",
    "weapon_crossbow",
    "ammo_9mm",
    "func_ladder",
    "func_breakable",
    "func_door_rotating",
    "func_water",
    "multi_manager",
];
const QUAKE3_CLASS_PREFIXES: [&str; 11] = [
    "item_armor_",
    "item_health_",
    "item_quad",
    "weapon_railgun",
    "weapon_plasmagun",
    "ammo_bullets",
    "ammo_rockets",
    "target_",
    "func_bobbing",
    "team_ctf_",
    "misc_teleporter_dest",
];

const QUAKE2_CLASSES: [&str; 8] = [
    "misc_teleporter",
    "func_areaportal",
    "func_explosive",
    "item_armor_jacket",
    "item_power_shield",
    "item_adrenaline",
    "item_bandolier",
    "weapon_hyperblaster",
];

/// The game whose defaults and conventions the entities follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    Quake,
    Quake2,
    Quake3,
    HalfLife,
    Source,
}

impl Dialect {
    /// Returns the name of the built-in game that plays such maps.
    pub fn game_name(self) -> &'static str {
        match self {
            Self::Quake => "quake",
            Self::Quake2 | Self::Quake3 => "openarena",
            Self::HalfLife => "halflife",
            Self::Source => "source",
        }
    }

    pub fn is_valve(self) -> bool {
        matches!(self, Self::HalfLife | Self::Source)
    }

    /// Reads the comment that TrenchBroom starts a file with.
    pub fn from_header_comment(map_source: &str) -> Option<Self> {
        let game = map_source
            .lines()
            .take(HEADER_LINES)
            .find_map(|line| line.trim().strip_prefix("// Game:"))?;
        match game.trim().to_ascii_lowercase().as_str() {
            "quake" | "librequake" => Some(Self::Quake),
            "quake 2" | "quake ii" => Some(Self::Quake2),
            "quake 3" | "openarena" => Some(Self::Quake3),
            "half-life" | "counter-strike" => Some(Self::HalfLife),
            _ => None,
        }
    }

    /// Returns the dialect that the most entities are peculiar to, if any are.
    pub fn guess_from_classes(entities: &[Entity]) -> Option<Self> {
        let classes: Vec<String> = entities.iter().map(Entity::classname).collect();
        let votes = |dialect: &Self| {
            classes
                .iter()
                .filter(|class| dialect.has_peculiar_class(class))
                .count()
        };
        let best = [Self::Quake, Self::HalfLife, Self::Quake3]
            .into_iter()
            .max_by_key(votes);
        best.filter(|dialect| votes(dialect) > 0)
    }

    /// Quake II shares most of its classes with the others, so one of its own is enough.
    pub fn has_quake2_classes(entities: &[Entity]) -> bool {
        let mut classes = entities.iter().map(Entity::classname);
        classes.any(|class| QUAKE2_CLASSES.contains(&class.as_str()))
    }

    fn has_peculiar_class(self, class: &str) -> bool {
        let prefixes: &[&str] = match self {
            Self::Quake => &QUAKE_CLASS_PREFIXES,
            Self::HalfLife => &HALF_LIFE_CLASS_PREFIXES,
            Self::Quake3 => &QUAKE3_CLASS_PREFIXES,
            Self::Quake2 | Self::Source => &[],
        };
        prefixes.iter().any(|prefix| class.starts_with(prefix))
    }
}
