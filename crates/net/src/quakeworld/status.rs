//! Reads a server's reply to a status query.

use fragmind::native::{Census, Other};
use fragmind_control::BotTag;

use super::roster;
use super::wire::charset;
use crate::client::connection::{ListedPerson, ServerStatus};
use crate::{info_string, text};

/// The number asks for the server's info, its players and their teams.
pub(super) const REQUEST: &str = "status 19\n";
/// The reply does not mark the server's own bots, but KTX starts their names with this.
const FROGBOT_NAME_PREFIX: &str = "/ ";

/// Parses the raw reply, in which the server's info is followed by a line for each player.
pub(super) fn parse(reply: &str) -> Option<ServerStatus> {
    let (server_info, player_lines) = reply.split_once('\n')?;
    let mut census = Census::default();
    let mut people = Vec::new();
    for (id, line) in (0..).zip(player_lines.lines().filter(|line| line.contains('"'))) {
        let mut quoted = line.split('"').skip(1).step_by(2);
        let name = text::for_display(&charset::to_ascii(quoted.next()?));
        let _skin = quoted.next();
        let team_name = quoted.next().unwrap_or_default().to_owned();
        let player = Other {
            id,
            team: None,
            is_spectating: false,
        };
        if name.starts_with(FROGBOT_NAME_PREFIX) {
            census.server_bots.push(player);
        } else {
            census.others.push(player);
            if !BotTag::marks(&name) {
                people.push(ListedPerson { name, team_name });
            }
        }
    }
    let player_count = census.others.len() + census.server_bots.len();
    census.room = Some(roster::free_slots(server_info, player_count));
    Some(ServerStatus {
        map_name: charset::to_ascii(info_string::value(server_info, "map")).to_lowercase(),
        census,
        people,
    })
}
