//! The population manager: how many bots there should be, and which of them should leave or change
//! sides.

mod census;

use fragmind_world::Team;

pub use self::census::{Census, Other, OwnBot};
use crate::settings::{QuotaMode, Rule, Settings};

/// No match has more players than this, and no count of them may be set higher.
pub(crate) const MAX_PLAYERS: usize = 4096;

const CHECK_INTERVAL_SECONDS: f64 = 10.0;
/// A bot changes sides once a team has been short for this long, which lets people switch in peace.
const MAX_IMBALANCE_SECONDS: f64 = 10.0;
const MOVE_INTERVAL_SECONDS: f64 = 1.0;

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
    /// This copy of the host's census has only the players who count as its `others`. It is reused
    /// so that a review does not allocate.
    counted_census: Census,
}

impl Population {
    /// Brings the next check forward to now, as when the settings have changed.
    pub fn check_soon(&mut self) {
        self.next_check = f64::MIN;
    }

    /// Checks the number every ten seconds of game time, and at once on a full server. The host may call it
    /// as often as it likes.
    pub fn review(&mut self, settings: &Settings, census: &Census, time: f64) -> Vec<Adjustment> {
        self.count_players(settings, census, time);
        let must_vacate =
            settings.rule != Rule::Count && slots_for_bots(settings, census) < census.bots.len();
        if time >= self.next_check || must_vacate {
            self.next_check = time + CHECK_INTERVAL_SECONDS;
            let wanted = bots_wanted(settings, census, self.counted.len());
            let max_bots = MAX_PLAYERS.saturating_sub(census.others.len());
            let adjustments = self.resize(wanted.min(max_bots));
            if !adjustments.is_empty() {
                return adjustments;
            }
        }
        if settings.team.0.is_some() {
            return Vec::new();
        }
        self.balance_teams(time).into_iter().collect()
    }

    fn resize(&mut self, wanted: usize) -> Vec<Adjustment> {
        let census = &mut self.counted_census;
        let mut adjustments = vec![Adjustment::Add; wanted.saturating_sub(census.bots.len())];
        while census.bots.len() > wanted
            && let Some(bot) = census.most_expendable_bot()
        {
            census.bots.remove(bot);
            adjustments.push(Adjustment::Remove(bot));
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

        let counted_census = &mut self.counted_census;
        counted_census.clear();
        counted_census
            .others
            .extend(self.counted.iter().map(|counted| counted.player));
        counted_census.server_bots.extend(&census.server_bots);
        counted_census.bots.extend(&census.bots);
        counted_census.scores.extend(&census.scores);
    }

    fn balance_teams(&mut self, time: f64) -> Option<Adjustment> {
        let earlier = self.imbalance.take();
        let bot = self.counted_census.bot_to_even_teams()?;
        let weaker_team = self.counted_census.weaker_team();
        let since = match earlier {
            Some(earlier) if earlier.weaker_team == weaker_team => earlier.since,
            _ => time,
        };
        if time - since < MAX_IMBALANCE_SECONDS {
            self.imbalance = Some(Imbalance { weaker_team, since });
            return None;
        }
        // If the team is still short after this move, the next follows soon.
        let since = since + MOVE_INTERVAL_SECONDS;
        self.imbalance = Some(Imbalance { weaker_team, since });
        Some(Adjustment::Move(bot, weaker_team))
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
        wanted = wanted.min(player_limit.saturating_sub(people + census.server_bots.len()));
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
