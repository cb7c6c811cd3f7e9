//! Reading Science and Industry's entities.

use fragmind::native::{Team, Vec3};
use fragmind_world::{Aabb, EntityKeys, Level, PlacedEntity, standing_at};

use crate::modes::MissingEntities;

/// `info_sidetect` has one of these keys for each company's number of scientists at the start.
const STARTING_STAFF_KEYS: [(Team, &str); 2] = [(Team::Red, "mclscis"), (Team::Blue, "afdscis")];
const DEFAULT_STARTING_STAFF: f32 = 3.0;
/// A hundred points of research are a minute's work.
const SECONDS_PER_RESEARCH_POINT: f32 = 0.6;
const DEFAULT_RETURN_SECONDS: f32 = 60.0;
const DEFAULT_EQUIPMENT_HEALTH: f32 = 100.0;
const MIN_CARRY_SPEED: f32 = 0.2;
const PERCENT: f32 = 100.0;

/// A place at which a scientist, a resource or a piece of equipment belongs.
pub(super) struct Station {
    pub name: String,
    pub company: Option<Team>,
    pub origin: Vec3,
    pub kind: StationKind,
}

#[derive(Clone, Copy)]
pub(super) enum StationKind {
    Workplace {
        starts_manned: bool,
    },
    Resource {
        prize: Prize,
        carry_speed: f32,
        appears_after: f32,
    },
    Equipment(Equipment),
}

#[derive(Clone, Copy)]
pub(super) struct Equipment {
    pub prize: Prize,
    pub bounds: Aabb,
    pub health: f32,
    /// Its owner loses this cash, and this share of the work on its project, when it is broken.
    pub cost: f32,
    pub lost_research: f32,
}

/// What a company gets for delivering a resource or breaking equipment.
#[derive(Clone, Copy)]
pub(super) struct Prize {
    pub cash: f32,
    pub research_seconds: f32,
    pub return_seconds: f32,
}

pub(super) fn check_level(level: &Level) -> Result<(), MissingEntities> {
    let has = |team: Team, class: &str| {
        level
            .entities
            .iter()
            .any(|entity| entity.class == class && company(entity) == Some(team))
    };
    if !Team::RED_AND_BLUE
        .into_iter()
        .all(|team| has(team, "info_administrator") && has(team, "info_scientist_start"))
    {
        return Err(MissingEntities(
            "industry needs an info_administrator and an info_scientist_start for each team, 0 and 1",
        ));
    }
    Ok(())
}

pub(super) fn stations(level: &Level) -> Vec<Station> {
    let mut stations: Vec<Station> = Vec::new();
    for entity in level.entities.iter() {
        let company = company(entity);
        let origin = || standing_at(entity.keys.origin(), &*level.collision);
        let (kind, origin) = match (entity.class.as_str(), company, entity.bounds) {
            ("info_scientist_start", Some(team), _) => {
                let earlier_workplaces = stations
                    .iter()
                    .filter(|station| station.is_workplace_of(team))
                    .count();
                let starts_manned = (earlier_workplaces + 1) as f32 <= starting_staff(level, team);
                (StationKind::Workplace { starts_manned }, origin())
            }
            ("item_resource", ..) => (resource(entity), origin()),
            ("func_tech_breakable", _, Some(bounds)) => {
                (equipment(entity, bounds), bounds.centre())
            }
            _ => continue,
        };
        let name = entity.targetname().unwrap_or(&entity.class).to_owned();
        stations.push(Station {
            name,
            company,
            origin,
            kind,
        });
    }
    stations
}

impl Station {
    pub fn is_workplace_of(&self, team: Team) -> bool {
        matches!(self.kind, StationKind::Workplace { .. }) && self.company == Some(team)
    }
}

fn company(entity: &PlacedEntity) -> Option<Team> {
    Team::of_company(entity.keys.number("team"))
}

fn starting_staff(level: &Level, team: Team) -> f32 {
    let settings = level
        .entities
        .iter()
        .find(|entity| entity.class == "info_sidetect");
    let key = STARTING_STAFF_KEYS
        .into_iter()
        .find(|&(company, _)| company == team)
        .map(|(_, key)| key);
    settings
        .zip(key)
        .and_then(|(settings, key)| settings.keys.non_zero(key))
        .unwrap_or(DEFAULT_STARTING_STAFF)
}

fn resource(entity: &PlacedEntity) -> StationKind {
    let speed_percent = entity.keys.non_zero("carryspeed").unwrap_or(PERCENT);
    StationKind::Resource {
        prize: prize(entity, "cash", "research"),
        carry_speed: (speed_percent / PERCENT).clamp(MIN_CARRY_SPEED, 1.0),
        appears_after: amount(entity, "spawndelay"),
    }
}

fn equipment(entity: &PlacedEntity, bounds: Aabb) -> StationKind {
    StationKind::Equipment(Equipment {
        prize: prize(entity, "addcash", "addresearch"),
        bounds,
        health: entity
            .keys
            .number("health")
            .unwrap_or(DEFAULT_EQUIPMENT_HEALTH)
            .max(1.0),
        cost: amount(entity, "cost"),
        lost_research: (amount(entity, "lostresearch") / PERCENT).min(1.0),
    })
}

fn prize(entity: &PlacedEntity, cash_key: &str, research_key: &str) -> Prize {
    Prize {
        cash: amount(entity, cash_key),
        research_seconds: SECONDS_PER_RESEARCH_POINT * amount(entity, research_key),
        return_seconds: entity
            .keys
            .non_zero("replacetime")
            .unwrap_or(DEFAULT_RETURN_SECONDS)
            .max(1.0),
    }
}

/// Reads a number that is 0 if it is missing or negative.
fn amount(entity: &PlacedEntity, key: &str) -> f32 {
    entity.keys.number(key).unwrap_or(0.0).max(0.0)
}
