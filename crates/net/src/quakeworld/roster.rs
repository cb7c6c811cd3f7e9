//! Who is on a QuakeWorld server.

use fragmind::native::{Census, Mode, Other, Team};
use fragmind_control::BotTag;
use fragmind_world::PlayerId;

use super::ktx::MatchStatus;
use super::team_names::TeamNames;
use super::wire::{MAX_CLIENTS, charset};
use crate::client::chat::TeamChat;
use crate::{info_string, text};

const DUEL_SLOTS: usize = 2;

#[derive(Clone, Debug, Default)]
pub(super) struct PlayerInfo {
    /// This is empty for a free slot.
    pub name: String,
    /// The server's notices have the name in this form.
    pub raw_name: String,
    /// Any text can name a team, and the server compares it byte by byte.
    pub raw_team_name: String,
    /// This is `None` for a player whose team has no name, and who is everyone's enemy.
    pub team: Option<Team>,
    /// These are the numbers of the shirt's and the trousers' colours.
    pub colours: [u8; 2],
    pub frags: i16,
    is_spectator: bool,
    is_server_bot: bool,
    has_bot_tag: bool,
}

#[derive(Debug, Default)]
pub(super) struct Roster {
    players: [PlayerInfo; MAX_CLIENTS as usize],
    pub team_names: TeamNames,
}

impl PlayerInfo {
    /// Takes all that matters from a player's raw userinfo.
    pub fn set_info(&mut self, info: &str) {
        for key in [
            "name",
            "team",
            "topcolor",
            "bottomcolor",
            "*spectator",
            "*bot",
        ] {
            self.set_key(key, info_string::value(info, key));
        }
    }

    pub fn set_key(&mut self, key: &str, raw_value: &str) {
        let is_set = !matches!(raw_value, "" | "0");
        match key {
            "name" => {
                self.name = text::for_display(&charset::to_ascii(raw_value));
                self.has_bot_tag = BotTag::marks(&self.name);
                raw_value.clone_into(&mut self.raw_name);
            }
            "team" => raw_value.clone_into(&mut self.raw_team_name),
            "topcolor" => self.colours[0] = raw_value.parse().unwrap_or(0),
            "bottomcolor" => self.colours[1] = raw_value.parse().unwrap_or(0),
            "*spectator" => self.is_spectator = is_set,
            "*bot" => self.is_server_bot = is_set,
            _ => {}
        }
    }

    pub fn is_bot(&self) -> bool {
        self.is_server_bot || self.has_bot_tag
    }

    pub fn is_playing(&self) -> bool {
        !self.raw_name.is_empty() && !self.is_spectator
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

    /// Lists the people who play, as opposed to bots and spectators.
    pub fn people(&self) -> impl Iterator<Item = (PlayerId, &PlayerInfo)> {
        self.occupied_slots()
            .filter(|(_, player)| player.is_playing() && !player.is_bot())
    }

    /// Gives each player the team that their team's name stands for now.
    pub fn assign_teams(&mut self, server_info: &str) {
        // Bots give way to any name that people have chosen, for as long as names can be changed.
        let are_names_fixed = MatchStatus::of_server(server_info).fixes_teams();
        let mut players: Vec<&PlayerInfo> = self
            .players
            .iter()
            .filter(|player| player.is_playing())
            .collect();
        // People claim a name first, then the server's bots, and then fragmind's.
        players.sort_by_key(|player| {
            (
                player.has_bot_tag,
                player.is_server_bot,
                &player.raw_team_name,
            )
        });

        let is_ctf = info_string::value(server_info, "mode").starts_with("ctf");
        let claims = players
            .iter()
            .filter(|player| !is_ctf && (are_names_fixed || !player.has_bot_tag));
        self.team_names = TeamNames::new(
            claims.map(|player| player.raw_team_name.as_str()),
            players.iter().map(|player| player.raw_team_name.as_str()),
        );
        for player in &mut self.players {
            player.team = if player.is_playing() {
                self.team_names.team(&player.raw_team_name)
            } else {
                None
            };
        }
    }

    pub fn occupied_slots(&self) -> impl Iterator<Item = (PlayerId, &PlayerInfo)> {
        (0..)
            .zip(&self.players)
            .filter(|(_, player)| !player.raw_name.is_empty())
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
        census.server_bots.clear();
        for (slot, player) in self
            .occupied_slots()
            .filter(|&(slot, _)| !is_squad_bot(slot))
        {
            let team = if has_teams { player.team } else { None };
            let list = if player.is_server_bot {
                &mut census.server_bots
            } else {
                &mut census.others
            };
            list.push(Other {
                id: slot,
                team,
                is_spectating: player.is_spectator,
            });
        }
        let playing_count = census
            .others
            .iter()
            .chain(&census.server_bots)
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
