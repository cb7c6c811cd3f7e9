use fragmind_world::Entity;

/// Which game's defaults and habits the entities follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    Quake,
    Quake3,
    HalfLife,
    Source,
}

/// The starts of class names that only one of the games with `.map` source has.
const TELLTALES: [(Dialect, &[&str]); 3] = [
    (
        Dialect::Quake,
        &[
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
        ],
    ),
    (
        Dialect::HalfLife,
        &[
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
        ],
    ),
    (
        Dialect::Quake3,
        &[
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
        ],
    ),
];

impl Dialect {
    pub fn game(self) -> &'static str {
        ["quake", "openarena", "halflife", "source"][self as usize]
    }

    /// From the comment that TrenchBroom starts a file with.
    pub fn stated_in(source: &str) -> Option<Self> {
        match source
            .lines()
            .take(4)
            .find_map(|line| line.trim().strip_prefix("// Game:"))?
            .trim()
            .to_ascii_lowercase()
            .as_str()
        {
            "quake" | "librequake" => Some(Self::Quake),
            "quake 3" | "openarena" => Some(Self::Quake3),
            "half-life" => Some(Self::HalfLife),
            _ => None,
        }
    }

    /// The one that most of the classes belong to.
    pub fn suggested_by(entities: &[Entity]) -> Option<Self> {
        let classes: Vec<String> = entities.iter().map(Entity::classname).collect();
        let votes = |starts: &[&str]| {
            classes.iter().filter(|class| starts.iter().any(|start| class.starts_with(start))).count()
        };
        TELLTALES
            .iter()
            .map(|&(dialect, starts)| (votes(starts), dialect))
            .filter(|&(votes, _)| votes > 0)
            .max_by_key(|&(votes, _)| votes)
            .map(|(_, dialect)| dialect)
    }

    /// What to add to the height of a spawn point or a teleporter's exit for an origin that is 24 above the feet.
    pub fn origin_lift(self, is_exit: bool) -> f32 {
        match (self, is_exit) {
            (Self::Quake, true) => 27.0,
            (Self::Quake3, false) => 9.0,
            (Self::Quake, false) | (Self::Quake3, true) => 1.0,
            (Self::HalfLife, false) => -11.0,
            (Self::HalfLife, true) | (Self::Source, _) => 25.0,
        }
    }

    pub fn is_valve(self) -> bool {
        matches!(self, Self::HalfLife | Self::Source)
    }
}
