//! Who is on a server.

use fragmind::native::{Census, Kill, Other, Team};
use fragmind_world::PlayerId;

use super::wire::message::SLOTS;
use crate::client::TAG;
use crate::text;

#[derive(Clone, Debug, Default)]
pub(super) struct Entry {
    /// Empty for a free slot.
    pub name: String,
    /// Any word can name one. Those but red and blue are everyone's enemy.
    pub team: Option<Team>,
    pub frags: i16,
    is_spectator: bool,
    is_servers_bot: bool,
}

impl Entry {
    pub fn describe(&mut self, info: &str) {
        ["name", "team", "*spectator", "*bot"].into_iter().for_each(|key| self.set(key, text::value(info, key)));
    }

    pub fn set(&mut self, key: &str, value: &str) {
        let is_on = !["", "0"].contains(&value);
        match key {
            "name" => self.name = text::readable(value),
            "team" => self.team = Team::RED_AND_BLUE.into_iter().find(|team| team.name().eq_ignore_ascii_case(value)),
            "*spectator" => self.is_spectator = is_on,
            "*bot" => self.is_servers_bot = is_on,
            _ => {}
        }
    }

    pub fn is_bot(&self) -> bool {
        self.is_servers_bot || self.name.starts_with(TAG)
    }
}

#[derive(Debug, Default)]
pub(super) struct Roster {
    pub entries: [Entry; SLOTS as usize],
    /// The last death that was announced. It is only text, so it is the frags that tell who did it.
    pub obituary: String,
}

impl Roster {
    pub fn entry(&self, id: PlayerId) -> &Entry {
        &self.entries[usize::from(id % SLOTS)]
    }

    pub fn present(&self) -> impl Iterator<Item = (PlayerId, &Entry)> {
        (0..).zip(&self.entries).filter(|(_, entry)| !entry.name.is_empty())
    }

    /// Returns the death that a change of frags stands for.
    pub fn score(&mut self, slot: PlayerId, frags: i16) -> Option<Kill> {
        let gain = frags.wrapping_sub(std::mem::replace(&mut self.entries[usize::from(slot)].frags, frags));
        let named = self.present().filter(|&(id, entry)| id != slot && self.obituary.contains(&entry.name));
        match (gain, named.max_by_key(|(_, entry)| entry.name.len())) {
            (1 | -1, Some((victim, _))) => Some(Kill { killer: Some(slot), victim }),
            (-1 | -2, None) => Some(Kill { killer: None, victim: slot }),
            _ => None,
        }
    }

    /// Who said a line of team chat, and their words.
    pub fn team_speaker(&self, line: &str) -> Option<(PlayerId, String)> {
        let (name, words) = line.strip_prefix('(')?.split_once("): ")?;
        self.present().find(|(_, entry)| entry.name == name).map(|(id, _)| (id, text::readable(words)))
    }

    pub fn count_heads(&self, settings: &str, is_own: impl Fn(PlayerId) -> bool, census: &mut Census) {
        let has_teams = text::number(settings, "teamplay") > 0;
        let other = |(id, entry): (PlayerId, &Entry)| Other {
            id,
            team: entry.team.filter(|_| has_teams),
            is_spectating: entry.is_spectator,
        };
        census.others.clear();
        census.others.extend(self.present().filter(|&(id, _)| !is_own(id)).map(other));
        census.room = Some(room(settings, census.others.iter().filter(|other| !other.is_spectating).count()));
        let frags = |team: Team| {
            self.present().filter(|(_, entry)| entry.team == Some(team)).map(|(_, entry)| i32::from(entry.frags)).sum()
        };
        census.scores = Team::RED_AND_BLUE.map(frags).into();
    }
}

/// The slots that `players` leave. Spectators have slots of their own.
pub(super) fn room(settings: &str, players: usize) -> usize {
    let slots = text::number(settings, "maxclients").clamp(0, SLOTS.into()) as usize;
    // In a duel, the slot that is kept free is the one that this player has taken.
    slots.saturating_sub(players) + usize::from((slots, players) == (2, 1))
}
