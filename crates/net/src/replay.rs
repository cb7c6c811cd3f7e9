//! Runs a client on recorded datagrams in place of a socket, for fuzzing and regression tests.

use std::sync::Arc;
use std::time::Duration;

use fragmind::native::{Census, Console};
use fragmind::{Bots, Venue};
use fragmind_game::Playfield;
use fragmind_support::Random;

use crate::client::appearance::Appearance;
use crate::client::bot_controller::{ReadyPolicy, ThinkContext};
use crate::client::connection::{ConnectRequest, ConnectionEvent, ServerConnection};
use crate::client::server_config::{LoadedMap, ServerConfig};
use crate::options::Protocol;
use crate::{openarena, quakeworld};

const BOT_NAME: &str = "replay";
const SEND_INTERVAL: Duration = Duration::from_millis(50);
/// The client sends more often than it receives, since the server may have left some unanswered.
const SENDS_PER_DATAGRAM: usize = 2;

/// Lets a bot play through a server's datagrams, and returns how many times it has played.
///
/// In `recording`, each datagram follows its length, which is a little-endian `u16`. The bot plays
/// on `playfield`, whichever map the server names.
pub fn replay(
    protocol: Protocol,
    playfield: &Arc<Playfield>,
    venue: &Venue,
    recording: &[u8],
) -> usize {
    match protocol {
        Protocol::OpenArena => run::<openarena::Connection>(playfield, venue, recording),
        Protocol::QuakeWorld => run::<quakeworld::Connection>(playfield, venue, recording),
    }
}

fn run<C>(playfield: &Arc<Playfield>, venue: &Venue, recording: &[u8]) -> usize
where
    C: ServerConnection<Config: ServerConfig<PureChecksums: Default>>,
{
    let request = ConnectRequest {
        appearance: &Appearance::named(BOT_NAME),
        password: None,
        team_name: "",
    };
    let spec = Console::new(0).spec(0);
    let mut now = Duration::ZERO;
    let mut connection = C::connect(&request, &mut Random::new(0, 0), now);
    let mut bots = Bots::new(venue, 0);
    let mut loaded_map = None;
    let mut bot_client = None;
    let mut outgoing = Vec::new();
    let mut times_played = 0;
    for datagram in split_datagrams(recording) {
        for _ in 0..SENDS_PER_DATAGRAM {
            now += SEND_INTERVAL;
            while connection.transmit(now, &mut outgoing) {}
        }
        // The status parser and the census are run only so that fuzzing covers them.
        C::parse_status(datagram, "");
        let event = connection.receive(datagram, now);
        if event == Some(ConnectionEvent::NewMap) {
            loaded_map = connection.server_config().map(|config| LoadedMap {
                config,
                playfield: Arc::clone(playfield),
                venue: venue.clone(),
                pure_checksums: Default::default(),
            });
            if let Some(map) = &loaded_map {
                connection.enter_world(map, now);
            }
            connection.fill_census(|_| false, &mut Census::default());
            bot_client = None;
        }
        let should_play =
            event == Some(ConnectionEvent::Snapshot) || connection.is_command_due(now);
        if should_play && let Some(map) = &loaded_map {
            let context = ThinkContext {
                map,
                bots: &mut bots,
                name: BOT_NAME,
                spec,
                may_chat: true,
                wanted_team: &mut None,
                ready_policy: ReadyPolicy::default(),
                corrected_config: &mut None,
                now,
            };
            let slot_state = connection.play(&mut bot_client, context);
            times_played += usize::from(slot_state.is_some());
        }
    }
    times_played
}

/// Returns the datagrams of a recording. The last one may be cut short.
fn split_datagrams(mut recording: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let (length, rest) = recording.split_first_chunk()?;
        let length = usize::from(u16::from_le_bytes(*length));
        let (datagram, rest) = rest.split_at(length.min(rest.len()));
        recording = rest;
        Some(datagram)
    })
}
