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
    "func_detail",
];
const HALF_LIFE_CLASS_PREFIXES: [&str; 14] = [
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

/// The game whose defaults and conventions the entities follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Dialect {
    Quake,
    #[strum(serialize = "openarena")]
    Quake3,
    HalfLife,
    Source,
}

impl Dialect {
    /// Returns the name of the built-in game that plays such maps.
    pub fn game_name(self) -> &'static str {
        self.into()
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
            "quake 3" | "openarena" => Some(Self::Quake3),
            "half-life" => Some(Self::HalfLife),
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

    fn has_peculiar_class(self, class: &str) -> bool {
        let prefixes: &[&str] = match self {
            Self::Quake => &QUAKE_CLASS_PREFIXES,
            Self::HalfLife => &HALF_LIFE_CLASS_PREFIXES,
            Self::Quake3 => &QUAKE3_CLASS_PREFIXES,
            Self::Source => &[],
        };
        prefixes.iter().any(|prefix| class.starts_with(prefix))
    }
}
