//! Who is on an OpenArena server, as read from its config strings.

use fragmind::native::{Census, Other, Team};
use fragmind_control::BotTag;
use fragmind_world::PlayerId;

use super::game_type::GameType;
use super::session::Session;
use super::wire::MAX_CLIENTS;
use crate::client::chat::TeamChat;
use crate::{info_string, text};

const CONFIG_STRING_FIRST_PLAYER: usize = 544;
const TEAM_RED: i32 = 1;
const TEAM_BLUE: i32 = 2;
const TEAM_SPECTATOR: i32 = 3;

fn player_info(session: &Session, slot: PlayerId) -> &str {
    session.config_string(CONFIG_STRING_FIRST_PLAYER + usize::from(slot % MAX_CLIENTS))
}

pub(super) fn player_name(session: &Session, slot: PlayerId) -> &str {
    info_string::value(player_info(session, slot), "n")
}

/// Returns the players' names by slot. A free slot has an empty name.
pub(super) fn player_names(session: &Session) -> impl Iterator<Item = &str> {
    (0..MAX_CLIENTS).map(|slot| player_name(session, slot))
}

fn team_number(session: &Session, slot: PlayerId) -> i32 {
    info_string::number(player_info(session, slot), "t")
}

pub(super) fn team_of(session: &Session, slot: PlayerId) -> Option<Team> {
    match team_number(session, slot) {
        TEAM_RED => Some(Team::Red),
        TEAM_BLUE => Some(Team::Blue),
        _ => None,
    }
}

pub(super) fn is_spectator(session: &Session, slot: PlayerId) -> bool {
    team_number(session, slot) == TEAM_SPECTATOR
}

/// Returns whether a player is one of fragmind's bots or one of the server's.
pub(super) fn is_bot(session: &Session, slot: PlayerId) -> bool {
    BotTag::marks(player_name(session, slot)) || is_server_bot(session, slot)
}

/// Only the server's own bots have a skill.
fn is_server_bot(session: &Session, slot: PlayerId) -> bool {
    !info_string::value(player_info(session, slot), "skill")
        .trim()
        .is_empty()
}

/// Lists the people who play, as opposed to bots and spectators.
pub(super) fn people(session: &Session) -> impl Iterator<Item = PlayerId> {
    (0..MAX_CLIENTS).filter(|&slot| {
        !player_info(session, slot).is_empty()
            && !is_spectator(session, slot)
            && !is_bot(session, slot)
    })
}

/// Parses a line of team chat, in which the server marks the punctuation with a control character.
pub(super) fn parse_team_chat(session: &Session, line: &str) -> Option<TeamChat> {
    let (speaker_name, rest) = line.strip_prefix("\x19(")?.split_once("^7\x19)")?;
    let speaker = player_names(session).position(|name| name == speaker_name)? as PlayerId;
    let (_location, words) = rest.split_once("\x19: ")?;
    Some(TeamChat {
        speaker,
        is_from_bot: is_bot(session, speaker),
        text: text::for_display(words),
    })
}

/// Fills in all of the census except the squad's own bots.
pub(super) fn fill_census(
    session: &Session,
    is_squad_bot: impl Fn(PlayerId) -> bool,
    census: &mut Census,
) {
    let setting = |key| info_string::number(session.server_info(), key);
    let game_type = GameType::of_server(session);
    census.others.clear();
    census.server_bots.clear();
    for slot in 0..MAX_CLIENTS {
        if player_info(session, slot).is_empty() || is_squad_bot(slot) {
            continue;
        }
        // In a duel, spectators are taken to be waiting for their turn.
        let is_spectating = is_spectator(session, slot) && !game_type.is_duel();
        let list = if is_server_bot(session, slot) {
            &mut census.server_bots
        } else {
            &mut census.others
        };
        list.push(Other {
            id: slot,
            team: team_of(session, slot),
            is_spectating,
        });
    }

    let public_slots = setting("sv_privateClients")..setting("sv_maxclients");
    let taken_count = census
        .others
        .iter()
        .chain(&census.server_bots)
        .filter(|other| public_slots.contains(&other.id.into()))
        .count();
    census.room = Some(public_slots.len().saturating_sub(taken_count));
    let configured_max_players = usize::try_from(setting("g_maxGameClients"))
        .ok()
        .filter(|&limit| limit > 0);
    census.places = game_type.max_players().or(configured_max_players);
    census.scores = session.team_scores().into();
}
