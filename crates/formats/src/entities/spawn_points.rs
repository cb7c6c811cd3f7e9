//! Reads the places where players spawn.

use fragmind_game::Mode;
use fragmind_world::{Aabb, Collision, Contents, Entity, EntityKeys, Spawn, Team, Vec3};

use super::industry::company;
use super::reader::{EntityReader, MapEntity};
use super::team_rules::fortress_team;
use crate::map_data::{Dialect, MapData};

/// This is where a single player starts.
const SINGLE_PLAYER_START: &str = "info_player_start";
/// The games nudge a player out of a floor that a spawn point is sunk into. These heights are tried
/// in order.
const NUDGE_HEIGHTS: [f32; 5] = [0.0, 4.0, 12.0, 24.0, 36.0];

// A player's origin is 24 above the feet in all of these.
const QUAKE_PLAYER_BOX: Aabb =
    Aabb::new(Vec3::new(-16.0, -16.0, -24.0), Vec3::new(16.0, 16.0, 32.0));
const QUAKE3_PLAYER_BOX: Aabb =
    Aabb::new(Vec3::new(-15.0, -15.0, -24.0), Vec3::new(15.0, 15.0, 32.0));
const VALVE_PLAYER_BOX: Aabb =
    Aabb::new(Vec3::new(-16.0, -16.0, -24.0), Vec3::new(16.0, 16.0, 48.0));

/// Counter-Strike's maps have at least one of these.
const COUNTER_STRIKE_CLASSES: [&str; 10] = [
    "func_bomb_target",
    "info_bomb_target",
    "func_buyzone",
    "hostage_entity",
    "func_hostage_rescue",
    "info_vip_start",
    "func_vip_safetyzone",
    "func_escapezone",
    "armoury_entity",
    "info_map_parameters",
];
/// A Half-Life map without those classes counts as Counter-Strike's if it has at least this many
/// single-player starts, and as many deathmatch points.
const MIN_STARTS_OF_A_SIDE: usize = 4;

/// Who may use the spawn points of a class.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SpawnClass {
    Anyone,
    Team(Team),
    TeamInKey,
    /// Players start here in a race or on their own. It is used where a map has nothing else.
    Start,
}

impl SpawnClass {
    /// Returns `None` for a class that is no spawn point.
    pub fn of(class: &str, has_counter_strike_sides: bool) -> Option<Self> {
        let kind = class
            .strip_prefix("info_player_")
            .or(class.strip_prefix("team_ctf_"));
        match (kind, class) {
            (Some("deathmatch"), _) if has_counter_strike_sides => Some(Self::Team(Team::Red)),
            (Some("start"), _) if has_counter_strike_sides => Some(Self::Team(Team::Blue)),
            (Some("deathmatch"), _) => Some(Self::Anyone),
            (Some("start" | "race"), _) | (_, "race_route_start") => Some(Self::Start),
            (
                Some(
                    "redplayer" | "redspawn" | "alphaplayer" | "alphaspawn" | "team1" | "rebel"
                    | "terrorist" | "axis" | "british",
                ),
                _,
            ) => Some(Self::Team(Team::Red)),
            (
                Some(
                    "blueplayer" | "bluespawn" | "betaplayer" | "betaspawn" | "team2" | "combine"
                    | "counterterrorist" | "allies" | "american",
                ),
                _,
            ) => Some(Self::Team(Team::Blue)),
            (Some("teamspawn"), _) | (_, "i_p_t" | "info_ut_spawn") => Some(Self::TeamInKey),
            _ => None,
        }
    }

    fn team(self, entity: &MapEntity<'_>) -> Option<Team> {
        let is_named = |team: &Team| {
            entity
                .keys
                .get("team")
                .is_some_and(|name| name.eq_ignore_ascii_case(team.name()))
        };
        match self {
            Self::Anyone | Self::Start => None,
            Self::Team(team) => Some(team),
            Self::TeamInKey => {
                let numbered = entity.keys.number("teamnum").and_then(Team::numbered);
                numbered
                    .or(fortress_team(entity))
                    .or(Team::RED_AND_BLUE.into_iter().find(is_named))
            }
        }
    }
}

pub(crate) fn is_spawn_point(class: &str) -> bool {
    SpawnClass::of(class, false).is_some()
}

/// Counter-Strike has the terrorists spawn at Half-Life's deathmatch points, and the other side at its
/// single-player starts.
pub(super) fn has_counter_strike_sides(data: &MapData) -> bool {
    let classes: Vec<String> = data.entities.iter().map(Entity::classname).collect();
    let count_of = |wanted: &str| classes.iter().filter(|class| *class == wanted).count();
    let smaller_side = count_of(SINGLE_PLAYER_START).min(count_of("info_player_deathmatch"));
    let has_own_classes = COUNTER_STRIKE_CLASSES
        .iter()
        .any(|class| count_of(class) > 0);
    let has_two_sides = smaller_side
        >= if has_own_classes {
            1
        } else {
            MIN_STARTS_OF_A_SIDE
        };
    data.dialect == Dialect::HalfLife && has_two_sides && count_of("info_administrator") == 0
}

impl EntityReader<'_> {
    pub(super) fn spawn_points(&self, data: &MapData, world: &dyn Collision) -> Vec<Spawn> {
        let has_sides = has_counter_strike_sides(data);
        let class_of = |entity: &MapEntity<'_>| SpawnClass::of(&entity.class, has_sides);
        let has_multiplayer_spawns = self
            .entities
            .iter()
            .filter_map(class_of)
            .any(|class| class != SpawnClass::Start);
        let uses_starts = self.dialect == Dialect::Quake3 || !has_multiplayer_spawns;

        let mut spawns = Vec::new();
        for entity in &self.entities {
            let Some(spawn_class) = class_of(entity) else {
                continue;
            };
            let mut team = spawn_class.team(entity);
            if self.mode == Mode::Industry {
                team = team.or(company(entity.keys));
            }
            let is_used = spawn_class != SpawnClass::Start || uses_starts;
            spawns.push(Spawn {
                map_origin: entity.keys.origin(),
                origin: self.player_origin(entity.keys.origin(), world),
                yaw: entity.keys.angles().yaw,
                team,
                in_play: is_used && entity.in_play && !entity.starts_disabled(),
                actions: self.actions(entity),
            });
        }
        spawns
    }

    /// Returns where a player appears for a spawn point at `entity_origin`.
    fn player_origin(&self, entity_origin: Vec3, world: &dyn Collision) -> Vec3 {
        let origin = entity_origin + Vec3::Z * spawn_height(self.dialect);
        let player_box = player_box(self.dialect);
        let mut candidates = NUDGE_HEIGHTS
            .into_iter()
            .map(|height| origin + Vec3::Z * height);
        candidates
            .find(|&candidate| !world.overlaps(candidate, &player_box, Contents::STOPS_PLAYERS))
            .unwrap_or(origin)
    }
}

/// Returns how far a spawning player's origin, which is 24 above the feet, is above the entity's.
fn spawn_height(dialect: Dialect) -> f32 {
    match dialect {
        Dialect::Quake => 1.0,
        Dialect::Quake2 | Dialect::Quake3 => 9.0,
        Dialect::HalfLife => -11.0,
        Dialect::Source => 25.0,
    }
}

fn player_box(dialect: Dialect) -> Aabb {
    match dialect {
        Dialect::Quake | Dialect::Quake2 => QUAKE_PLAYER_BOX,
        Dialect::Quake3 => QUAKE3_PLAYER_BOX,
        Dialect::HalfLife | Dialect::Source => VALVE_PLAYER_BOX,
    }
}
