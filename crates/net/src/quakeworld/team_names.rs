//! Which of the bots' teams each of a server's team names stands for.
//!
//! Players name their teams as they like, and a match does not start with too many names. So the
//! bots' red and blue take on the people's names. Every bot works this out from the same players,
//! and comes to the same result.

use fragmind::native::Team;

/// These could end the command with which a bot takes a name.
const FORBIDDEN: [char; 4] = ['"', '\\', ';', '\n'];

/// The raw names, in the order of [`Team::ALL`].
#[derive(Debug, Default)]
pub(super) struct TeamNames(Vec<String>);

impl TeamNames {
    /// Gives red and blue the first two of the `claimed` names, and further teams to the rest of
    /// those `in_use`. A side that nobody claims is named for its colour.
    pub fn new<'a>(
        claimed: impl Iterator<Item = &'a str>,
        in_use: impl Iterator<Item = &'a str>,
    ) -> Self {
        let can_be_taken = |name: &&str| !name.contains(FORBIDDEN);
        let defaults = [Team::Blue.name(), Team::Red.name()];
        let mut sides = distinct(claimed.filter(can_be_taken).chain(defaults));
        sides.truncate(Team::RED_AND_BLUE.len());
        // "red" is always the red side and "blue" the blue one. Other names go in alphabetical order.
        sides.sort_by_key(|&name| {
            let is_red = name == Team::Red.name();
            let is_blue = name == Team::Blue.name();
            (!is_red, is_blue, name)
        });

        let mut names = distinct(sides.into_iter().chain(in_use));
        names.truncate(Team::ALL.len());
        Self(names.into_iter().map(str::to_owned).collect())
    }

    pub fn team(&self, name: &str) -> Option<Team> {
        let index = self.0.iter().position(|known| known == name)?;
        Some(Team::ALL[index])
    }

    /// Returns the name that a bot takes in order to join `team`.
    pub fn name(&self, team: Team) -> &str {
        match self.0.get(team.index()) {
            Some(name) if !name.contains(FORBIDDEN) => name,
            Some(_) | None => team.name(),
        }
    }
}

/// Returns the names without repeats, and without the empty one.
fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut distinct = Vec::new();
    for name in names {
        if !name.is_empty() && !distinct.contains(&name) {
            distinct.push(name);
        }
    }
    distinct
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn red_and_blue_take_the_peoples_names_and_keep_their_own_sides() {
        let cases: [(&[&str], _); 7] = [
            (&[""], ["red", "blue"]),
            (&["blue"], ["red", "blue"]),
            (&["owls"], ["owls", "blue"]),
            (&["owls", "red"], ["red", "owls"]),
            (&["Red", "blue"], ["Red", "blue"]),
            (&["owls", "owls", "bats", "cats"], ["bats", "owls"]),
            (&["x\";kill"], ["red", "blue"]),
        ];
        for (people, expected) in cases {
            let names = TeamNames::new(people.iter().copied(), people.iter().copied());
            assert_eq!(Team::RED_AND_BLUE.map(|team| names.name(team)), expected);
            for name in people {
                assert_eq!(names.team(name).is_none(), name.is_empty(), "{name}");
            }
        }
    }
}
