//! What the teams play for in each game type. Places come from the map, and states from the server.

use std::sync::Arc;

use fragmind::native::{Objective, ObjectiveState, Team, Vec3};
use fragmind_world::{Aabb, Hold, Level, ObjectiveKind};

use super::entities::{self, EntityType, FLAG_POWERUPS};
use super::game_type::GameType;
use super::session::Session;
use super::wire::entity_state::EntityState;

/// This config string has one character for each flag or point.
const CONFIG_STRING_FLAG_STATUS: usize = 23;
const TEAM_FLAG_TAKEN: u8 = b'1';
const TEAM_FLAG_DROPPED: u8 = b'2';
const NEUTRAL_FLAG_TAKEN_BY_RED: u8 = b'2';
const NEUTRAL_FLAG_TAKEN_BY_BLUE: u8 = b'3';
const NEUTRAL_FLAG_DROPPED: u8 = b'4';
const POINT_OWNER_RED: i32 = 1;
const POINT_OWNER_BLUE: i32 = 2;
/// The item numbers of the red flag, the blue one and the neutral one.
const FLAG_ITEMS: [i32; 3] = [34, 35, 46];
/// The neutral flag's index in `FLAG_ITEMS` and `FLAG_POWERUPS`.
const NEUTRAL_FLAG: usize = 2;
const SKULL_ITEMS: [i32; 2] = [47, 48];
const OBELISK_CLASSES: [&str; 2] = ["team_redobelisk", "team_blueobelisk"];
/// This is relative to the origin of a player who stands in the obelisk's place.
const OBELISK_BOX: Aabb = Aabb::new(Vec3::new(-15.0, -15.0, -24.0), Vec3::new(15.0, 15.0, 63.0));
/// A point is taken by a touch, which is certain within this distance.
const POINT_RADIUS: f32 = 32.0;
const MAX_DOMINATION_POINTS: usize = 6;

/// One client's view of the objectives.
pub(super) struct Objectives {
    game_type: GameType,
    /// Each update starts again from these, the objectives at the start of a match.
    at_start: Vec<Objective>,
    current: Vec<Objective>,
}

impl Objectives {
    pub fn new(game_type: GameType, level: &Level) -> Self {
        let at_start = match game_type {
            GameType::CaptureTheFlag | GameType::CtfElimination => level.team_flags(),
            GameType::OneFlag => Vec::from_iter(level.neutral_flag()),
            GameType::Overload => obelisks(level),
            GameType::Harvester => Vec::from_iter(skull_generator(level)),
            GameType::DoubleDomination => {
                points(level.flag_stands.iter().map(|stand| stand.origin))
            }
            GameType::Domination => points(
                level
                    .places_of("domination_point")
                    .take(MAX_DOMINATION_POINTS),
            ),
            GameType::FreeForAll
            | GameType::Duel
            | GameType::Team
            | GameType::Elimination
            | GameType::LastManStanding
            | GameType::Unknown(_) => Vec::new(),
        };
        Self {
            game_type,
            at_start,
            current: Vec::new(),
        }
    }

    pub fn all(&self) -> &[Objective] {
        &self.current
    }

    /// Reads the newest snapshot.
    pub fn update(&mut self, session: &Session) {
        self.current.clone_from(&self.at_start);
        let statuses = session.config_string(CONFIG_STRING_FLAG_STATUS).bytes();
        match self.game_type {
            GameType::CaptureTheFlag | GameType::CtfElimination => {
                for (index, (flag, status)) in self.current.iter_mut().zip(statuses).enumerate() {
                    flag.state = team_flag_state(status);
                    flag.position = flag_position(session, index);
                }
            }
            GameType::OneFlag => {
                for (flag, status) in self.current.iter_mut().zip(statuses) {
                    (flag.state, flag.owner) = neutral_flag_state(status);
                    flag.position = flag_position(session, NEUTRAL_FLAG);
                }
            }
            GameType::Overload => {
                for (obelisk, &health) in self.current.iter_mut().zip(&session.obelisk_health) {
                    if health <= 0 {
                        obelisk.state = ObjectiveState::Inactive;
                    }
                }
            }
            GameType::Harvester => self.add_skulls(session),
            GameType::DoubleDomination => {
                self.set_point_owners(statuses.map(|status| i32::from(status) - i32::from(b'0')))
            }
            GameType::Domination => self.set_point_owners(session.point_owners.iter().copied()),
            GameType::FreeForAll
            | GameType::Duel
            | GameType::Team
            | GameType::Elimination
            | GameType::LastManStanding
            | GameType::Unknown(_) => {}
        }
    }

    /// Between two rounds of double domination the points have no owner. They come back where they
    /// were, so the bots wait there.
    fn set_point_owners(&mut self, team_numbers: impl Iterator<Item = i32>) {
        for (point, number) in self.current.iter_mut().zip(team_numbers) {
            point.owner = match number {
                POINT_OWNER_RED => Some(Team::Red),
                POINT_OWNER_BLUE => Some(Team::Blue),
                _ => None,
            };
        }
    }

    /// An enemy's skull scores, and touching one of the own team's denies it to the enemy.
    fn add_skulls(&mut self, session: &Session) {
        let Some(generator) = self.at_start.first() else {
            return;
        };
        let snapshot = session.snapshot();
        for skull in snapshot
            .entities
            .iter()
            .filter(|entity| SKULL_ITEMS.iter().any(|&item| is_item(entity, item)))
        {
            let objective = self.current.push_mut(generator.clone());
            objective.id = skull.number.into();
            objective.state = ObjectiveState::Dropped;
            objective.position = Some(entities::motion_at(skull, snapshot.time_ms).origin);
        }
    }
}

fn obelisk_places(level: &Level) -> impl Iterator<Item = (Team, Vec3)> {
    let teams = Team::RED_AND_BLUE.into_iter().zip(OBELISK_CLASSES);
    teams.filter_map(|(team, class)| Some((team, level.places_of(class).next()?)))
}

fn obelisks(level: &Level) -> Vec<Objective> {
    let obelisk = |(team, place): (Team, Vec3)| {
        let kind = ObjectiveKind::Destroy {
            bounds: OBELISK_BOX.at(place),
        };
        Objective::new(team.index() as u32, "obelisk", kind, Some(team), place)
    };
    obelisk_places(level).map(obelisk).collect()
}

/// The generator stands for the skulls that are yet to come. Each team brings its own to the other's obelisk.
fn skull_generator(level: &Level) -> Option<Objective> {
    let drop_offs: Arc<[(Team, Vec3)]> = obelisk_places(level)
        .map(|(team, place)| (team.opponent(), place))
        .collect();
    let mut generator = Objective::neutral(
        0,
        "skull",
        level.places_of("team_neutralobelisk").next()?,
        drop_offs,
    );
    generator.state = ObjectiveState::Inactive;
    Some(generator)
}

fn points(places: impl Iterator<Item = Vec3>) -> Vec<Objective> {
    let point = |(id, place): (u32, Vec3)| {
        Objective::new(
            id,
            "point",
            ObjectiveKind::Hold(Hold::new(POINT_RADIUS)),
            None,
            place,
        )
    };
    (0..).zip(places).map(point).collect()
}

fn team_flag_state(status: u8) -> ObjectiveState {
    match status {
        TEAM_FLAG_TAKEN => ObjectiveState::Carried(None),
        TEAM_FLAG_DROPPED => ObjectiveState::Dropped,
        _ => ObjectiveState::Home,
    }
}

/// Returns the state, and the carrier's team.
fn neutral_flag_state(status: u8) -> (ObjectiveState, Option<Team>) {
    match status {
        NEUTRAL_FLAG_TAKEN_BY_RED => (ObjectiveState::Carried(None), Some(Team::Red)),
        NEUTRAL_FLAG_TAKEN_BY_BLUE => (ObjectiveState::Carried(None), Some(Team::Blue)),
        NEUTRAL_FLAG_DROPPED => (ObjectiveState::Dropped, None),
        _ => (ObjectiveState::Home, None),
    }
}

/// Returns where the snapshot shows a flag away from its stand.
fn flag_position(session: &Session, flag: usize) -> Option<Vec3> {
    let snapshot = session.snapshot();
    let shows_flag = |entity: &&EntityState| {
        let is_carrier = entities::is_living_player(entity)
            && entity.powerup_mask() & (1 << FLAG_POWERUPS[flag]) != 0;
        let is_dropped_flag = is_item(entity, FLAG_ITEMS[flag]) && entity.second_model_index() != 0;
        is_carrier || is_dropped_flag
    };
    let entity = snapshot.entities.iter().find(shows_flag)?;
    Some(entities::motion_at(entity, snapshot.time_ms).origin)
}

fn is_item(entity: &EntityState, number: i32) -> bool {
    EntityType::of(entity) == Some(EntityType::Item) && entity.model_index() == number
}
