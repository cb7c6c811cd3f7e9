//! Who is on a QuakeWorld server, and who has killed whom.

use fragmind::native::{Census, Kill, Mode, Other, Team};
use fragmind_world::PlayerId;

use super::wire::MAX_CLIENTS;
use crate::client::BOT_NAME_PREFIX;
use crate::client::chat::TeamChat;
use crate::{info_string, text};

const DUEL_SLOTS: usize = 2;

#[derive(Clone, Debug, Default)]
pub(super) struct PlayerInfo {
    /// This is empty for a free slot.
    name: String,
    /// Any word can name a team. A player on one other than red or blue has `None`, and is
    /// everyone's enemy.
    team: Option<Team>,
    pub frags: i16,
    is_spectator: bool,
    is_server_bot: bool,
}

#[derive(Debug, Default)]
pub(super) struct Roster {
    players: [PlayerInfo; MAX_CLIENTS as usize],
    /// The last death that was announced. It is only text, so the frags must tell who the killer
    /// was.
    pub last_obituary: String,
}

impl PlayerInfo {
    /// Takes all that matters from a player's userinfo.
    pub fn set_info(&mut self, info: &str) {
        for key in ["name", "team", "*spectator", "*bot"] {
            self.set_key(key, info_string::value(info, key));
        }
    }

    pub fn set_key(&mut self, key: &str, value: &str) {
        let is_set = !matches!(value, "" | "0");
        match key {
            "name" => self.name = text::for_display(value),
            "team" => {
                self.team = Team::RED_AND_BLUE
                    .into_iter()
                    .find(|team| team.name().eq_ignore_ascii_case(value))
            }
            "*spectator" => self.is_spectator = is_set,
            "*bot" => self.is_server_bot = is_set,
            _ => {}
        }
    }

    pub fn is_bot(&self) -> bool {
        self.is_server_bot || self.name.starts_with(BOT_NAME_PREFIX)
    }

    /// Returns the player's team. Players name one in every mode, but it counts only in some.
    pub fn team_in(&self, mode: Mode) -> Option<Team> {
        if mode.has_teams() { self.team } else { None }
    }
}

impl Roster {
    pub fn player(&self, slot: PlayerId) -> &PlayerInfo {
        &self.players[usize::from(slot % MAX_CLIENTS)]
    }

    pub fn player_mut(&mut self, slot: PlayerId) -> &mut PlayerInfo {
        &mut self.players[usize::from(slot % MAX_CLIENTS)]
    }

    /// Returns the players' names by slot. A free slot has an empty name.
    pub fn names(&self) -> Vec<String> {
        self.players
            .iter()
            .map(|player| player.name.clone())
            .collect()
    }

    fn occupied_slots(&self) -> impl Iterator<Item = (PlayerId, &PlayerInfo)> {
        (0..)
            .zip(&self.players)
            .filter(|(_, player)| !player.name.is_empty())
    }

    /// Sets a player's frags, and returns the death that the change stands for.
    pub fn update_frags(&mut self, slot: PlayerId, frags: i16) -> Option<Kill> {
        let player = self.player_mut(slot);
        let change = frags.wrapping_sub(player.frags);
        player.frags = frags;
        match (change, self.other_player_in_obituary(slot)) {
            // Killing a team-mate costs a frag.
            (1 | -1, Some(victim)) => Some(Kill {
                killer: Some(slot),
                victim,
            }),
            // A suicide costs one or two.
            (-1 | -2, None) => Some(Kill {
                killer: None,
                victim: slot,
            }),
            _ => None,
        }
    }

    /// Returns the player other than `slot` whom the last obituary names. The longest name wins,
    /// since one name may be part of another.
    fn other_player_in_obituary(&self, slot: PlayerId) -> Option<PlayerId> {
        self.occupied_slots()
            .filter(|&(other, player)| other != slot && self.last_obituary.contains(&player.name))
            .max_by_key(|(_, player)| player.name.len())
            .map(|(other, _)| other)
    }

    /// Parses a line of chat if it is team chat, which has the form `(name): words`.
    pub fn parse_team_chat(&self, line: &str) -> Option<TeamChat> {
        let (name, words) = line.strip_prefix('(')?.split_once("): ")?;
        let (speaker, player) = self
            .occupied_slots()
            .find(|(_, player)| player.name == name)?;
        Some(TeamChat {
            speaker,
            is_from_bot: player.is_bot(),
            text: text::for_display(words),
        })
    }

    /// Fills in all of the census except the squad's own bots.
    pub fn fill_census(
        &self,
        server_info: &str,
        is_squad_bot: impl Fn(PlayerId) -> bool,
        census: &mut Census,
    ) {
        let has_teams = has_teams(server_info);
        census.others.clear();
        for (slot, player) in self
            .occupied_slots()
            .filter(|&(slot, _)| !is_squad_bot(slot))
        {
            let team = if has_teams { player.team } else { None };
            census.others.push(Other {
                id: slot,
                team,
                is_spectating: player.is_spectator,
            });
        }
        let playing_count = census
            .others
            .iter()
            .filter(|other| !other.is_spectating)
            .count();
        census.room = Some(free_slots(server_info, playing_count));
        census.scores = Team::RED_AND_BLUE.map(|team| self.team_frags(team)).into();
    }

    fn team_frags(&self, team: Team) -> i32 {
        let members = self
            .occupied_slots()
            .filter(|(_, player)| player.team == Some(team));
        members.map(|(_, player)| i32::from(player.frags)).sum()
    }
}

pub(super) fn has_teams(server_info: &str) -> bool {
    info_string::number(server_info, "teamplay") > 0
}

/// Returns the number of slots that the players leave. Spectators have slots of their own.
pub(super) fn free_slots(server_info: &str, player_count: usize) -> usize {
    let slot_count =
        info_string::number(server_info, "maxclients").clamp(0, MAX_CLIENTS.into()) as usize;
    // The population manager keeps one slot free for a person. In a duel, that is the slot that the
    // waiting player has already taken.
    if slot_count == DUEL_SLOTS && player_count == 1 {
        return DUEL_SLOTS;
    }
    slot_count.saturating_sub(player_count)
}
