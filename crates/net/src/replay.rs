//! A client on datagrams from a file in place of a socket, for fuzzing and for the tests that come of it.

use std::sync::Arc;
use std::time::Duration;

use fragmind::native::{Census, Console, Looks};
use fragmind::{Bots, Venue};

use fragmind_game::Playfield;
use fragmind_support::Random;

use crate::client::{Applicant, Client, Ground, News, Terms};
use crate::hosting::Turn;
use crate::{Protocol, openarena, quakeworld};

/// Between the client's datagrams.
const STEP: Duration = Duration::from_millis(50);

/// Each of the server's `datagrams` has its length before it, in two bytes. Whichever map they name, a bot plays them
/// at `playfield`. Returns the number of turns that it has had.
pub fn replay(protocol: Protocol, playfield: &Arc<Playfield>, venue: &Venue, datagrams: &[u8]) -> usize {
    match protocol {
        Protocol::OpenArena => run::<openarena::Connection>(playfield, venue, datagrams),
        Protocol::QuakeWorld => run::<quakeworld::Connection>(playfield, venue, datagrams),
    }
}

fn run<C: Client<Terms: Terms<Pass: Default>>>(
    playfield: &Arc<Playfield>,
    venue: &Venue,
    mut datagrams: &[u8],
) -> usize {
    let applicant = Applicant { name: "replay", password: None, team: None, looks: &Looks::default() };
    let (mut now, mut outgoing, mut turns) = (Duration::ZERO, Vec::new(), 0);
    let (mut client, mut bots) = (C::connect(&applicant, &mut Random::new(0, 0), now), Bots::new(venue, 0));
    let (spec, mut ground, mut avatar) = (Console::new(0).spec(0), None, None);
    while let Some((length, rest)) = datagrams.split_first_chunk() {
        let datagram;
        (datagram, datagrams) = rest.split_at(rest.len().min(u16::from_le_bytes(*length).into()));
        // A server may have left some of the client's unanswered.
        for _ in 0..2 {
            now += STEP;
            while client.transmit(now, &mut outgoing) {}
        }
        C::read_report(datagram, "");
        let news = client.receive(datagram, now);
        if news == Some(News::Gamestate) {
            ground = client.terms().map(|terms| Ground {
                terms,
                playfield: Arc::clone(playfield),
                venue: venue.clone(),
                pass: Default::default(),
            });
            ground.iter().for_each(|ground| client.enter(ground, now));
            client.count_heads(|_| false, &mut Census::default());
            avatar = None;
        }
        if let Some(ground) = ground.as_ref().filter(|_| news == Some(News::Snapshot) || client.is_due(now)) {
            let turn =
                Turn { ground, bots: &mut bots, name: applicant.name, spec, may_chat: true, team: &mut None, now };
            turns += usize::from(client.play(&mut avatar, turn).is_some());
        }
    }
    turns
}
