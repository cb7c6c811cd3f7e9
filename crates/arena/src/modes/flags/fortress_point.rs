//! The keys of Team Fortress 2's control points, and of the areas in which they are captured.

use fragmind::native::Team;
use fragmind_world::{EntityKeys, Level, PlacedEntity, standing_at};

use super::control_point::ControlPoint;

/// A team's keys end in these numbers.
const TEAM_NUMBERS: [(Team, u8); 2] = [(Team::Red, 2), (Team::Blue, 3)];
const MAX_PREREQUISITES: u8 = 3;
/// The game takes twice the stated time for one player.
const CAPTURE_TIME_FACTOR: f32 = 2.0;

impl ControlPoint {
    pub(super) fn with_fortress_rules(mut self, point: &PlacedEntity, level: &Level) -> Self {
        let keys = &point.keys;
        self.starting_owner = default_owner(point).or(self.starting_owner);
        for (team, number) in TEAM_NUMBERS {
            let names = (0..MAX_PREREQUISITES)
                .filter_map(|index| keys.get(&format!("team_previouspoint_{number}_{index}")));
            let names = names.filter(|name| !name.is_empty());
            if names.clone().count() == 0 {
                let neighbour = neighbour_towards_base(point, team, level);
                self.prerequisites
                    .extend(neighbour.map(|other| (team, other.control_point_name().to_owned())));
            }
            // A point that names itself needs no other.
            let others = names.filter(|&name| Some(name) != point.targetname());
            let points = others.filter_map(|name| {
                level
                    .entities
                    .iter()
                    .find(|other| other.targetname() == Some(name))
            });
            self.prerequisites
                .extend(points.map(|other| (team, other.control_point_name().to_owned())));
        }
        let is_own_area = |area: &&PlacedEntity| {
            area.class == "trigger_capture_area"
                && area.keys.get("area_cap_point") == point.targetname()
        };
        if let Some(area) = level.entities.iter().find(is_own_area) {
            self.take_rules_of_area(area, level);
        }
        self
    }

    fn take_rules_of_area(&mut self, area: &PlacedEntity, level: &Level) {
        if let Some(bounds) = area.bounds {
            self.origin = standing_at(bounds.centre(), &*level.collision);
            self.hold.radius = bounds.size().truncate().min_element() / 2.0;
        }
        if let Some(seconds) = area.keys.non_zero("area_time_to_cap") {
            self.capture_seconds = CAPTURE_TIME_FACTOR * seconds;
        }
        // A point stays its owner's until the other team has captured it.
        self.can_be_lost = false;
        let can_capture = |&(_, number): &(Team, u8)| {
            area.keys.number(&format!("team_cancap_{number}")) != Some(0.0)
        };
        self.needed_by = TEAM_NUMBERS
            .into_iter()
            .filter(can_capture)
            .map(|(team, _)| team)
            .collect();
        self.hold.is_locked = self.needed_by.is_empty();
        if let [only_team] = self.needed_by[..] {
            self.hold.only_for = Some(only_team);
        }
    }
}

fn default_owner(point: &PlacedEntity) -> Option<Team> {
    point
        .keys
        .number("point_default_owner")
        .and_then(Team::numbered)
}

/// Where a point names none before it, a team takes the points in the order of their `point_index`. It starts from
/// the highest if that end alone is its own, and else from the lowest.
fn neighbour_towards_base<'a>(
    point: &PlacedEntity,
    team: Team,
    level: &'a Level,
) -> Option<&'a PlacedEntity> {
    let index_of = |point: &PlacedEntity| point.keys.number("point_index").unwrap_or(0.0) as i32;
    let points = level
        .entities
        .iter()
        .filter(|entity| entity.class == "team_control_point");
    let lowest = points.clone().min_by_key(|other| index_of(other))?;
    let highest = points.clone().max_by_key(|other| index_of(other))?;
    let descends = default_owner(highest) == Some(team) && default_owner(lowest) != Some(team);
    let previous_index = if descends {
        index_of(point).saturating_add(1)
    } else {
        index_of(point).saturating_sub(1)
    };
    points
        .clone()
        .find(|other| index_of(other) == previous_index)
}
