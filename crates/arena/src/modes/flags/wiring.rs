//! Faults in how Team Fortress 2's control points name each other and their capture areas.

use fragmind::native::Team;
use fragmind_world::{EntityKeys, Level, PlacedEntity};

use super::control_point::ControlPoint;
use crate::modes::mode_fault::{ModeFault, switched_off};

pub(super) fn faults(points: &[&ControlPoint], level: &Level) -> Vec<ModeFault> {
    let mut faults = Vec::new();
    for team in Team::RED_AND_BLUE {
        faults.extend(points_locked_for_good(points, team));
    }
    for entity in level.entities.iter() {
        let switch_key = match entity.class.as_str() {
            "team_control_point" => "point_start_locked",
            "trigger_capture_area" => "StartDisabled",
            _ => continue,
        };
        faults.extend(unknown_point_names(entity, level));
        faults.extend(switched_off(entity, switch_key));
    }
    faults
}

fn points_locked_for_good(points: &[&ControlPoint], team: Team) -> Vec<ModeFault> {
    let (mut won, mut locked): (Vec<&ControlPoint>, Vec<&ControlPoint>) = points
        .iter()
        .partition(|point| point.starting_owner == Some(team));
    locked.retain(|point| point.hold.is_open_to(team));
    while let Some(index) = locked
        .iter()
        .position(|point| missing_prerequisite(point, team, &won).is_none())
    {
        won.push(locked.remove(index));
    }
    let fault_of = |point: &&ControlPoint| {
        let missing = missing_prerequisite(point, team, &won)?;
        Some(ModeFault {
            origin: point.origin,
            message: format!(
                "the {team} team can never take the point {}: it needs {missing} first, which it can never hold",
                point.name
            ),
            is_fatal: true,
        })
    };
    locked.iter().filter_map(fault_of).collect()
}

fn missing_prerequisite<'a>(
    point: &'a ControlPoint,
    team: Team,
    won: &[&ControlPoint],
) -> Option<&'a str> {
    let own = point
        .prerequisites
        .iter()
        .filter(|(for_team, _)| *for_team == team);
    own.map(|(_, name)| name.as_str())
        .find(|&name| !won.iter().any(|other| other.name == name))
}

fn unknown_point_names(entity: &PlacedEntity, level: &Level) -> Vec<ModeFault> {
    let is_known = |name: &str| {
        level
            .entities
            .iter()
            .any(|other| other.is_control_point() && other.targetname() == Some(name))
    };
    let mut faults = Vec::new();
    for (key, name) in &entity.keys.pairs {
        let names_point = key == "area_cap_point" || key.starts_with("team_previouspoint_");
        if names_point && !name.is_empty() && !is_known(name) {
            faults.push(ModeFault {
                origin: entity
                    .bounds
                    .map_or(entity.keys.origin(), |bounds| bounds.centre()),
                message: format!(
                    "the {key} of a {} is ignored, because no control point is named {name}",
                    entity.class
                ),
                is_fatal: false,
            });
        }
    }
    faults
}
