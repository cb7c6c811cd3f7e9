//! Half-Life's teams, which are named after player models.

use fragmind::native::Team;

use crate::engine::Server;

/// With an empty `mp_teamlist` any model is a team, and the bots take these.
const USUAL_TEAMS: [&str; 2] = ["hgrunt", "scientist"];

/// The names of the teams, in the order of [`Team::ALL`].
pub struct TeamNames {
    names: Vec<String>,
    /// Bots are shared out over this many. Any others are people's own.
    listed_count: usize,
}

impl TeamNames {
    pub fn read(server: &Server) -> Self {
        Self::from_list(&server.setting("mp_teamlist"))
    }

    fn from_list(list: &str) -> Self {
        let listed = list
            .split(';')
            .map(str::trim)
            .filter(|name| !name.is_empty());
        let mut names: Vec<String> = listed.take(Team::ALL.len()).map(str::to_owned).collect();
        // The game takes a list of one team for no list at all.
        if names.len() < USUAL_TEAMS.len() {
            names = USUAL_TEAMS.map(str::to_owned).into();
        }
        Self {
            listed_count: names.len(),
            names,
        }
    }

    pub fn listed_count(&self) -> usize {
        self.listed_count
    }

    pub fn name(&self, team: Team) -> Option<&str> {
        self.names.get(team.index()).map(String::as_str)
    }

    /// Returns the team of this name. A new name becomes a team, for as long as there are any left.
    pub fn find_or_add(&mut self, name: &str) -> Option<Team> {
        if name.is_empty() {
            return None;
        }
        let known = self
            .names
            .iter()
            .position(|known| known.eq_ignore_ascii_case(name));
        let team = *Team::ALL.get(known.unwrap_or(self.names.len()))?;
        if known.is_none() {
            self.names.push(name.to_owned());
        }
        Some(team)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn teams_follow_the_servers_list_and_then_whatever_people_wear() {
        let mut teams = TeamNames::from_list("robo; barney;");
        assert_eq!(teams.find_or_add("Barney"), Some(Team::Blue));
        assert_eq!(teams.find_or_add("gina"), Some(Team::ALL[2]));
        assert_eq!(teams.find_or_add("gina"), Some(Team::ALL[2]));
        assert_eq!(teams.find_or_add(""), None);
        assert_eq!(teams.listed_count(), 2);
        assert_eq!(TeamNames::from_list("").name(Team::Red), Some("hgrunt"));
    }
}
