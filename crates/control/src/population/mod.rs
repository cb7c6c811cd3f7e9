//! The population manager: how many bots there should be, and which of them should leave or change
//! sides.

mod census;

use fragmind_world::Team;

pub use self::census::{Census, Other, OwnBot};
use crate::settings::{QuotaMode, Rule, Settings};

const CHECK_INTERVAL_SECONDS: f64 = 10.0;
/// Teams that differ by fewer players cannot be made more even.
const MIN_TEAM_IMBALANCE: usize = 2;

/// A change that the host is to make. Each index is into the bots as the adjustments before it have
/// left them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Adjustment {
    /// A bot is to join. [`Console::recruit`](crate::Console::recruit) says what kind.
    Add,
    /// This bot is to leave.
    Remove(usize),
    /// This bot is to change to this team.
    Move(usize, Team),
}

/// Someone who counts as playing, as they were when they last did.
#[derive(Debug)]
struct CountedPlayer {
    player: Other,
    last_played: f64,
}

#[derive(Clone, Copy, Debug)]
struct Imbalance {
    weaker_team: Team,
    since: f64,
}

#[derive(Debug, Default)]
pub(crate) struct Population {
    next_check: f64,
    counted: Vec<CountedPlayer>,
    imbalance: Option<Imbalance>,
}

impl Population {
    /// Brings the next check forward to now, as when the settings have changed.
    pub fn check_soon(&mut self) {
        self.next_check = f64::MIN;
    }

    /// Checks every ten seconds of game time, and at once on a full server. The host may call it
    /// as often as it likes.
    pub fn review(&mut self, settings: &Settings, census: &Census, time: f64) -> Vec<Adjustment> {
        self.count_players(settings, census, time);
        let must_vacate =
            settings.rule != Rule::Count && slots_for_bots(settings, census) < census.bots.len();
        if time < self.next_check && !must_vacate {
            return Vec::new();
        }
        self.next_check = time + CHECK_INTERVAL_SECONDS;

        let wanted = bots_wanted(settings, census, self.counted.len());
        let mut census = census.clone();
        census.others = self.counted.iter().map(|counted| counted.player).collect();
        let mut adjustments = vec![Adjustment::Add; wanted.saturating_sub(census.bots.len())];
        while census.bots.len() > wanted
            && let Some(bot) = census.most_expendable_bot()
        {
            census.bots.remove(bot);
            adjustments.push(Adjustment::Remove(bot));
        }
        if adjustments.is_empty() && settings.team.0.is_none() {
            adjustments.extend(self.balance_teams(&census, time));
        }
        adjustments
    }

    /// A player who spectates for a while keeps their place, so that no bot comes only to go again.
    fn count_players(&mut self, settings: &Settings, census: &Census, time: f64) {
        self.counted.retain(|counted| {
            let is_spectating = census
                .others
                .iter()
                .any(|other| other.id == counted.player.id && other.is_spectating);
            is_spectating && time - counted.last_played < settings.spectator_grace as f64
        });
        let playing = census.others.iter().filter(|other| !other.is_spectating);
        self.counted.extend(playing.map(|&player| CountedPlayer {
            player,
            last_played: time,
        }));
    }

    /// A bot changes sides once a team has been short for a whole interval, which lets people
    /// switch in peace.
    fn balance_teams(&mut self, census: &Census, time: f64) -> Option<Adjustment> {
        let weaker_team = census.weaker_team();
        let stronger_team = census.stronger_team();
        let since = match self.imbalance.take() {
            Some(earlier) if earlier.weaker_team == weaker_team => earlier.since,
            _ => time,
        };
        if census.team_size(stronger_team) < census.team_size(weaker_team) + MIN_TEAM_IMBALANCE {
            return None;
        }
        if time - since < CHECK_INTERVAL_SECONDS {
            self.imbalance = Some(Imbalance { weaker_team, since });
            return None;
        }
        let bot = census.most_expendable_bot()?;
        let can_help = census.bots[bot].team == Some(stronger_team);
        can_help.then_some(Adjustment::Move(bot, weaker_team))
    }
}

/// `people` counts the others who play, or have done so lately.
fn bots_wanted(settings: &Settings, census: &Census, people: usize) -> usize {
    let mut wanted = match settings.rule {
        Rule::Count => return settings.count,
        Rule::Quota => bots_for_quota(settings, people),
        Rule::MinPlayers => bots_for_min_players(settings, people),
    };
    if settings.join_after_player && census.others.is_empty() {
        return 0;
    }
    for player_limit in [settings.player_limit(), census.places]
        .into_iter()
        .flatten()
    {
        wanted = wanted.min(player_limit.saturating_sub(people));
    }
    wanted.min(slots_for_bots(settings, census))
}

fn bots_for_quota(settings: &Settings, people: usize) -> usize {
    match settings.quota_mode {
        QuotaMode::Normal => settings.quota,
        QuotaMode::Fill => settings.quota.saturating_sub(people),
        QuotaMode::Match => settings.quota * people,
    }
}

/// The modes are numbered as in Battle Grounds, and `help bot_minplayers_mode` lists them.
fn bots_for_min_players(settings: &Settings, people: usize) -> usize {
    let min_players = match settings.min_players_mode {
        0 => 0,
        1 => settings.min_players,
        2 if settings.min_players_map == 0 => settings.min_players,
        _ => settings.min_players_map,
    };
    if settings.min_players_counts_people {
        min_players.saturating_sub(people)
    } else {
        min_players
    }
}

fn slots_for_bots(settings: &Settings, census: &Census) -> usize {
    let kept_free = usize::from(settings.auto_vacate);
    census
        .room
        .map_or(usize::MAX, |room| room.saturating_sub(kept_free))
}
