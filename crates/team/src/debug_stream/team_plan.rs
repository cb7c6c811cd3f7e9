//! A bot's part in its team's plan, in words.

use fragmind_bot::{Frame, Mission, Role, Venue};
use serde_json::{Value, json};

use crate::roster::Member;

/// A bot without a team has no part.
pub(super) fn describe(member: &Member, venue: &Venue, frame: &Frame<'_>) -> Value {
    if member.team.is_none() {
        return Value::Null;
    }
    let role = match member.controller.role {
        Role::Attack => "attack",
        Role::Defend => "defend",
    };
    let mission = member.controller.mission;
    json!({ "role": role, "mission": mission.map(|mission| describe_mission(mission, venue, frame)) })
}

fn describe_mission(mission: Mission, venue: &Venue, frame: &Frame<'_>) -> String {
    let objective = mission.objective(frame.objectives);
    let objective_name = objective.map_or("an objective".to_owned(), |objective| {
        format!(
            "the {} {}",
            objective.label,
            venue.place_name(objective.home)
        )
    });
    match mission {
        Mission::Raid(_) => format!("goes for {objective_name}"),
        Mission::Guard(_) => format!("guards {objective_name}"),
        Mission::Escort(carrier) => {
            let name = frame.names.get(usize::from(carrier));
            format!("escorts {}", name.map_or("the carrier", String::as_str))
        }
        Mission::Hold(place) => format!("holds a place {}", venue.place_name(place)),
    }
}
