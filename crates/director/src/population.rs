//! How many bots there should be, and which of them should go or change sides.

use fragmind_world::{PlayerId, Team};

use crate::{QuotaMode, Rule, Settings};

/// Seconds between checks.
const INTERVAL: f64 = 10.0;

/// A player who is not one of this director's bots.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Other {
    /// Their slot.
    pub id: PlayerId,
    /// In a mode that has teams.
    pub team: Option<Team>,
    /// They are on the server, but not in the fight.
    pub is_spectating: bool,
}

/// One of this director's bots, in the game or on its way in.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct OwnBot {
    /// That it is on, or is asking for.
    pub team: Option<Team>,
    /// It is in the world, and no spectator.
    pub is_playing: bool,
    /// It is then the last to be removed.
    pub has_flag: bool,
}

/// Who is there.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Census {
    /// People, and the bots of others.
    pub others: Vec<Other>,
    /// Oldest first.
    pub bots: Vec<OwnBot>,
    /// The slots that the others leave, if there is a limit.
    pub room: Option<usize>,
    /// How many can play at once, if the mode has a limit.
    pub places: Option<usize>,
    /// The teams' scores, in the order of [`Team::ALL`]. Bots are shared out over as many teams, and over two at least.
    pub scores: Vec<i32>,
    /// Leaves room for more fields: a literal ends in `..`.
    #[doc(hidden)]
    pub _more: (),
}

impl Census {
    fn size(&self, team: Team) -> usize {
        let teams = self.others.iter().map(|other| other.team).chain(self.bots.iter().map(|bot| bot.team));
        teams.filter(|&own| own == Some(team)).count()
    }

    /// Returns the smallest team, or among equals the one that is furthest behind.
    pub fn weaker_team(&self) -> Team {
        Team::first(self.scores.len()).min_by_key(|&team| self.strength(team)).unwrap_or(Team::Red)
    }

    fn stronger_team(&self) -> Team {
        Team::first(self.scores.len()).max_by_key(|&team| self.strength(team)).unwrap_or(Team::Blue)
    }

    fn strength(&self, team: Team) -> (usize, i32) {
        (self.size(team), self.scores.get(team.index()).copied().unwrap_or(0))
    }

    /// The bot that is missed least: one that is not playing yet, or else the newest of the stronger team.
    fn most_spare(&self) -> Option<usize> {
        let stronger = Some(self.stronger_team());
        (0..self.bots.len()).max_by_key(|&at| {
            let bot = self.bots[at];
            (!bot.is_playing && bot.team.is_none(), bot.team == stronger, !bot.is_playing, !bot.has_flag)
        })
    }
}

/// What a host is to do. Each index is into the bots as the adjustments before it have left them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Adjustment {
    /// A bot is to join; [`Console::recruit`](crate::Console::recruit) says which.
    Add,
    /// This one is to leave.
    Remove(usize),
    /// This one is to change sides.
    Move(usize, Team),
}

#[derive(Debug, Default)]
pub(crate) struct Population {
    next_check: f64,
    /// The others who have played, as they last did, and when.
    players: Vec<(Other, f64)>,
    /// The team that was two or more short at the last check.
    short_handed: Option<(Team, f64)>,
}

impl Population {
    /// Brings the next check forward to now, as when the settings have changed.
    pub fn hurry(&mut self) {
        self.next_check = f64::MIN;
    }

    /// Called as often as the host likes, with the game time. Checks every ten seconds, and at once on a full server.
    pub fn review(&mut self, settings: &Settings, census: &Census, time: f64) -> Vec<Adjustment> {
        self.count_players(settings, census, time);
        let must_vacate = settings.rule != Rule::Count && room(settings, census) < census.bots.len();
        if time < self.next_check && !must_vacate {
            return Vec::new();
        }
        self.next_check = time + INTERVAL;
        let (wanted, mut census) = (self.wanted(settings, census), census.clone());
        census.others = self.players.iter().map(|&(player, _)| player).collect();
        let mut adjustments = vec![Adjustment::Add; wanted.saturating_sub(census.bots.len())];
        while let Some(bot) = census.most_spare().filter(|_| census.bots.len() > wanted) {
            census.bots.remove(bot);
            adjustments.push(Adjustment::Remove(bot));
        }
        if adjustments.is_empty() && settings.team.0.is_none() {
            adjustments.extend(self.even_out(&census, time));
        }
        adjustments
    }

    /// A player who spectates for a while keeps their place, so that no bot comes only to go again.
    fn count_players(&mut self, settings: &Settings, census: &Census, time: f64) {
        self.players.retain(|&(Other { id, .. }, played_at)| {
            let is_watching = census.others.iter().any(|other| other.id == id && other.is_spectating);
            is_watching && time - played_at < settings.spectator_grace as f64
        });
        self.players.extend(census.others.iter().filter(|other| !other.is_spectating).map(|&other| (other, time)));
    }

    fn wanted(&self, settings: &Settings, census: &Census) -> usize {
        let people = self.players.len();
        let wanted = match (settings.rule, settings.quota_mode) {
            (Rule::Count, _) => return settings.count,
            _ if settings.join_after_player && census.others.is_empty() => 0,
            (Rule::Quota, QuotaMode::Normal) => settings.quota,
            (Rule::Quota, QuotaMode::Fill) => settings.quota.saturating_sub(people),
            (Rule::Quota, QuotaMode::Match) => settings.quota * people,
            (Rule::MinPlayers, _) => {
                let least = match (settings.min_players_mode, settings.min_players_map) {
                    (0, _) => 0,
                    (1, _) | (2, 0) => settings.min_players,
                    (_, for_map) => for_map,
                };
                least.saturating_sub(if settings.min_players_counts_people { people } else { 0 })
            }
        };
        let limits = [Some(settings.max_players).filter(|&most| most > 0), census.places].into_iter().flatten();
        limits.map(|most| most.saturating_sub(people)).fold(wanted.min(room(settings, census)), usize::min)
    }

    /// A bot changes sides once a team has been two short for a whole interval, which lets people switch in peace.
    fn even_out(&mut self, census: &Census, time: f64) -> Option<Adjustment> {
        let weaker = census.weaker_team();
        let stronger = census.stronger_team();
        let since = self.short_handed.filter(|&(team, _)| team == weaker).map_or(time, |(_, since)| since);
        self.short_handed = (census.size(weaker) + 2 <= census.size(stronger)).then_some((weaker, since));
        self.short_handed.take_if(|_| time - since >= INTERVAL)?;
        let bot = census.most_spare().filter(|&bot| census.bots[bot].team == Some(stronger))?;
        Some(Adjustment::Move(bot, weaker))
    }
}

/// The slots that bots may take.
fn room(settings: &Settings, census: &Census) -> usize {
    census.room.map_or(usize::MAX, |room| room.saturating_sub(settings.auto_vacate.into()))
}
