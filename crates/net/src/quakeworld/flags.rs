//! The flags of KTX's capture the flag. The protocol has no word for them, so their states are read
//! from the server's announcements, and put right by what an update shows.

use fragmind::native::{Objective, ObjectiveState, Team, Vec3};
use fragmind_world::{EntityKeys, Level, flat};

use super::session::WorldState;
use super::wire::entity_state::EntityState;

/// A flag that is this near to its stand is on it.
const MAX_STAND_OFFSET: f32 = 16.0;
const MAX_STAND_HEIGHT_OFFSET: f32 = 64.0;
/// A flag's entity is on the floor, and its middle this far above.
const FLAG_HEIGHT: f32 = 24.0;
/// A flag that lies for longer than this goes home.
const RETURN_SECONDS: f64 = 30.0;
/// A key model this near to one of the map's keys or spawn points is not a flag.
const MAX_MAP_KEY_OFFSET: f32 = 1.0;
const RED_FLAG_SKIN: u8 = 0;

#[derive(Default)]
pub(super) struct Flags {
    objectives: Vec<Objective>,
    dropped_at: [f64; 2],
}

impl Flags {
    pub fn all(&self) -> &[Objective] {
        &self.objectives
    }

    pub fn update(&mut self, world: &mut WorldState, level: &Level, time: f64) {
        if self.objectives.is_empty() {
            self.objectives = level.team_flags();
        }
        for line in std::mem::take(&mut world.announcements) {
            if let Some((team, state)) = parse_announcement(&line)
                && let Some(flag) = self.objectives.get_mut(team.side())
            {
                flag.state = state;
                self.dropped_at[team.side()] = time;
            }
        }
        for ((flag, team), dropped_at) in self
            .objectives
            .iter_mut()
            .zip(Team::RED_AND_BLUE)
            .zip(&mut self.dropped_at)
        {
            correct_from_entities(flag, team, world, level);
            if flag.position.is_some() {
                *dropped_at = time;
            } else if flag.state == ObjectiveState::Dropped && time > *dropped_at + RETURN_SECONDS {
                flag.state = ObjectiveState::Home;
            }
        }
    }
}

/// Sets a flag's state and position, if the update shows the flag or its carrier.
fn correct_from_entities(flag: &mut Objective, team: Team, world: &WorldState, level: &Level) {
    flag.position = None;
    if let Some(carrier) = world
        .players
        .iter()
        .find(|player| player.carried_flag == Some(team) && !player.is_dead)
    {
        flag.state = ObjectiveState::Carried(None);
        flag.position = Some(carrier.origin);
    } else if let Some(entity) = world
        .entities
        .iter()
        .find(|entity| team_of_flag(entity, world) == Some(team) && !is_key_of_map(entity, level))
    {
        let offset = entity.origin - flag.home;
        if flat(offset).length() < MAX_STAND_OFFSET && offset.z.abs() < MAX_STAND_HEIGHT_OFFSET {
            flag.state = ObjectiveState::Home;
        } else {
            flag.state = ObjectiveState::Dropped;
            flag.position = Some(entity.origin + Vec3::Z * FLAG_HEIGHT);
        }
    }
}

/// A server without the flag's own model shows the gold key for red's, and the silver key for blue's.
fn team_of_flag(entity: &EntityState, world: &WorldState) -> Option<Team> {
    match (world.model_name(entity.model), entity.skin) {
        ("progs/flag.mdl", RED_FLAG_SKIN) | ("progs/w_g_key.mdl", _) => Some(Team::Red),
        ("progs/flag.mdl", _) | ("progs/w_s_key.mdl", _) => Some(Team::Blue),
        _ => None,
    }
}

/// The keys' models also stand for the map's own keys, and KTX marks spawn points with them.
fn is_key_of_map(entity: &EntityState, level: &Level) -> bool {
    let mut places = level.entities.iter().filter(|placed| {
        placed.class.starts_with("item_key") || placed.class.starts_with("info_player")
    });
    places.any(|placed| flat(placed.keys.origin() - entity.origin).length() < MAX_MAP_KEY_OFFSET)
}

/// Only the end of a line counts, since it starts with a name that a player has chosen.
fn parse_announcement(line: &str) -> Option<(Team, ObjectiveState)> {
    const VERBS: [(&str, ObjectiveState); 5] = [
        ("got", ObjectiveState::Carried(None)),
        ("lost", ObjectiveState::Dropped),
        ("tossed", ObjectiveState::Dropped),
        ("captured", ObjectiveState::Home),
        ("returned", ObjectiveState::Home),
    ];

    let line = line.trim().to_ascii_lowercase();
    Team::RED_AND_BLUE.into_iter().find_map(|team| {
        let colour = team.name();
        if line == format!("the {colour} flag has been returned") {
            return Some((team, ObjectiveState::Home));
        }
        let start = line.strip_suffix(&format!(" the {colour} flag!"))?;
        let (_, state) = VERBS.into_iter().find(|(verb, _)| start.ends_with(verb))?;
        Some((team, state))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_cannot_pass_for_an_announcement() {
        assert_eq!(
            parse_announcement("x lost the RED flag! got the BLUE flag!\n"),
            Some((Team::Blue, ObjectiveState::Carried(None)))
        );
        assert_eq!(
            parse_announcement("The RED flag has been returned\n"),
            Some((Team::Red, ObjectiveState::Home))
        );
        assert_eq!(
            parse_announcement("x got the RED flag! entered the game\n"),
            None
        );
    }
}
