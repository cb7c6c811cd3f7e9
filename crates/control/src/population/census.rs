//! Who is in a game, as a host tells the population manager.

use fragmind_world::{PlayerId, Team};

/// A player who is not one of the population manager's bots.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Other {
    /// The player's slot.
    pub id: PlayerId,
    /// The player's team, in a mode that has teams.
    pub team: Option<Team>,
    /// Whether the player is on the server without being in the fight.
    pub is_spectating: bool,
}

/// One of the population manager's bots, in the game or on its way in.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct OwnBot {
    /// The team that the bot is on, or is asking for.
    pub team: Option<Team>,
    /// Whether the bot is in the world, and not connecting or spectating.
    pub is_playing: bool,
    /// Whether the bot carries an objective. A carrier is the last to be removed.
    pub has_flag: bool,
}

/// Lists who is in a game, and how much room it has.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Census {
    /// The people, and any bots that count as players towards the quota.
    pub others: Vec<Other>,
    /// The server's own bots. They count towards their teams' sizes, and no bot leaves for them.
    pub server_bots: Vec<Other>,
    /// The population manager's bots, oldest first.
    pub bots: Vec<OwnBot>,
    /// How many of the server's slots the others leave, if it has a limit.
    pub room: Option<usize>,
    /// How many can play at once, if the mode has a limit.
    pub places: Option<usize>,
    /// The teams' scores, in the order of [`Team::ALL`]. Bots are shared out over as many teams,
    /// and over two at least.
    pub scores: Vec<i32>,
    /// Leaves room for more fields, since a literal must end in `..`.
    #[doc(hidden)]
    pub _more: (),
}

/// Teams are compared by their size, and then by their score.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Strength {
    size: usize,
    score: i32,
}

/// The bot for which this is greatest is missed least.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Expendability {
    has_not_joined: bool,
    is_on_stronger_team: bool,
    is_not_playing: bool,
    carries_nothing: bool,
}

impl Census {
    /// Returns the smallest team, or among equals the one that is furthest behind.
    pub fn weaker_team(&self) -> Team {
        Team::first(self.scores.len())
            .min_by_key(|&team| self.strength(team))
            .unwrap_or(Team::Red)
    }

    fn stronger_team(&self) -> Team {
        Team::first(self.scores.len())
            .max_by_key(|&team| self.strength(team))
            .unwrap_or(Team::Blue)
    }

    /// Counts all the players on a team, bots included.
    pub fn team_size(&self, team: Team) -> usize {
        let others = self.others.iter().chain(&self.server_bots);
        let others = others.filter(|other| other.team == Some(team));
        let bots = self.bots.iter().filter(|bot| bot.team == Some(team));
        others.count() + bots.count()
    }

    /// Returns the bot that should change to the weaker team, if that makes the teams more even.
    pub fn bot_to_even_teams(&self) -> Option<usize> {
        /// Teams that differ by fewer players cannot be made more even.
        const MIN_IMBALANCE: usize = 2;

        let stronger_team = self.stronger_team();
        if self.team_size(stronger_team) < self.team_size(self.weaker_team()) + MIN_IMBALANCE {
            return None;
        }
        (0..self.bots.len())
            .filter(|&index| self.bots[index].team == Some(stronger_team))
            .max_by_key(|&index| !self.bots[index].has_flag)
    }

    fn strength(&self, team: Team) -> Strength {
        Strength {
            size: self.team_size(team),
            score: self.scores.get(team.index()).copied().unwrap_or(0),
        }
    }

    /// Returns the index of the bot that would be missed least, which among equals is the newest.
    pub(super) fn most_expendable_bot(&self) -> Option<usize> {
        let stronger_team = self.stronger_team();
        (0..self.bots.len()).max_by_key(|&index| {
            let bot = self.bots[index];
            Expendability {
                has_not_joined: !bot.is_playing && bot.team.is_none(),
                is_on_stronger_team: bot.team == Some(stronger_team),
                is_not_playing: !bot.is_playing,
                carries_nothing: !bot.has_flag,
            }
        })
    }

    /// Empties the census, and keeps its memory.
    pub(crate) fn clear(&mut self) {
        self.others.clear();
        self.server_bots.clear();
        self.bots.clear();
        self.scores.clear();
        self.room = None;
        self.places = None;
    }
}
