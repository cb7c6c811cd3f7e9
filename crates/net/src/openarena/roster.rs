//! Who is on a server, from its config strings.

use fragmind::native::{Census, Other, Team};
use fragmind_world::PlayerId;

use super::session::{SERVER_INFO, Session};
use crate::text;

pub(super) const SLOTS: PlayerId = 64;
pub(super) const DUEL: i32 = 1;
pub(super) const SPECTATORS: i32 = 3;
const SCORES: [usize; 2] = [6, 7];
const PLAYERS: usize = 544;

fn info(session: &Session, id: PlayerId) -> &str {
    session.config(PLAYERS + usize::from(id % SLOTS))
}

pub(super) fn team_numbered(number: i32) -> Option<Team> {
    Team::RED_AND_BLUE.into_iter().find(|&team| team as i32 + 1 == number)
}

pub(super) fn team_of(session: &Session, id: PlayerId) -> Option<Team> {
    team_numbered(team_number(session, id))
}

pub(super) fn team_number(session: &Session, id: PlayerId) -> i32 {
    text::number(info(session, id), "t")
}

/// The server's own have a skill.
pub(super) fn is_bot(session: &Session, id: PlayerId) -> bool {
    text::value(info(session, id), "n").starts_with(crate::client::TAG)
        || !text::value(info(session, id), "skill").trim().is_empty()
}

/// Who said a line of team chat, and their words. The server marks the ends of the name with a control character.
pub(super) fn team_speaker(session: &Session, line: &str) -> Option<(PlayerId, String)> {
    let (name, rest) = line.strip_prefix("\x19(")?.split_once("^7\x19)")?;
    let speaker = player_names(session).position(|own| own == name)?;
    Some((speaker as PlayerId, text::readable(rest.split_once("\x19: ")?.1)))
}

/// By slot; empty for a free one.
pub(crate) fn player_names(session: &Session) -> impl Iterator<Item = &str> {
    (0..SLOTS).map(|id| text::value(info(session, id), "n"))
}

/// How many can play a game type at once.
pub(super) fn places(game_type: i32) -> Option<usize> {
    (game_type == DUEL).then_some(2)
}

/// Fills in everything but the squad's own bots. In a duel, spectators are taken to be waiting for their turn.
pub(crate) fn count_heads(session: &Session, is_own: impl Fn(PlayerId) -> bool, census: &mut Census) {
    let setting = |key: &str| text::number(session.config(SERVER_INFO), key);
    let other = |id: PlayerId| {
        let team = team_number(session, id);
        Other { id, team: team_numbered(team), is_spectating: team == SPECTATORS && setting("g_gametype") != DUEL }
    };
    census.others.clear();
    census.others.extend((0..SLOTS).filter(|&id| !info(session, id).is_empty() && !is_own(id)).map(other));
    let public = setting("sv_privateClients")..setting("sv_maxclients");
    let taken = census.others.iter().filter(|other| public.contains(&other.id.into())).count();
    census.room = Some(public.len().saturating_sub(taken));
    census.places =
        places(setting("g_gametype")).or(usize::try_from(setting("g_maxGameClients")).ok().filter(|&most| most > 0));
    census.scores = SCORES.map(|index| session.config(index).parse().unwrap_or(0)).into();
}
