//! The sockets, the threads and the clock.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use fragmind::native::Script;
use fragmind_support::Random;
use mio::net::UdpSocket;
use mio::{Events, Interest, Poll, Token};

use crate::client::{Client, Terms};
use crate::ending::Ending;
use crate::scout::Scout;
use crate::squad::Squad;
use crate::{Library, Notice, Orders, openarena, quakeworld, text};
/// Datagrams taken from one socket in a row, so that a flood cannot shut the others out.
const BURST: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    OpenArena,
    QuakeWorld,
}

/// What the operator can do while the bots play.
pub enum Control {
    Run(Script),
    Quit,
}

#[derive(Debug, thiserror::Error)]
pub enum JoinError {
    #[error("{0}")]
    Server(String),
    #[error("the network cannot be used: {0}")]
    Network(#[from] io::Error),
}

/// Plays on `server` until told to quit, or until that has proved impossible.
pub fn join(
    server: SocketAddr,
    mut orders: Orders,
    library: &Library,
    controls: &Receiver<Control>,
    tell: impl FnMut(Notice),
) -> Result<(), JoinError> {
    orders.password.as_deref().map(text::check_password).transpose().map_err(JoinError::Server)?;
    let protocol = match orders.protocol {
        None => identify(server, &mut orders, controls)?,
        given => given,
    };
    match protocol {
        Some(Protocol::OpenArena) => run(server, Squad::<openarena::Connection>::new(orders), library, controls, tell),
        Some(Protocol::QuakeWorld) => {
            run(server, Squad::<quakeworld::Connection>::new(orders), library, controls, tell)
        }
        None => Ok(()),
    }
}

/// Asks in both protocols, and goes by the answer. `None` if it is told to quit first.
fn identify(
    server: SocketAddr,
    orders: &mut Orders,
    controls: &Receiver<Control>,
) -> Result<Option<Protocol>, JoinError> {
    let (poll, start, mut random) = (Poll::new()?, Instant::now(), Random::new(orders.seed, 1));
    let (socket, [mut arena, mut world]) = (open(server, &poll)?, [(); 2].map(|()| Scout::new(&mut random)));
    let (mut incoming, mut outgoing) = (vec![0; 65_536], Vec::new());
    while !arena.is_unanswered(start.elapsed()) {
        if arena.transmit::<openarena::Connection>(start.elapsed(), &mut outgoing) {
            let _ = socket.send(&outgoing);
        }
        if world.transmit::<quakeworld::Connection>(start.elapsed(), &mut outgoing) {
            let _ = socket.send(&outgoing);
        }
        std::thread::sleep(Duration::from_millis(5));
        let length = socket.recv(&mut incoming).unwrap_or(0);
        match (&incoming[..length], controls.try_recv()) {
            (_, Ok(Control::Quit)) => return Ok(None),
            (_, Ok(Control::Run(script))) => orders.console.submit(script),
            (answer, _) if arena.receive::<openarena::Connection>(answer).is_some() => {
                return Ok(Some(Protocol::OpenArena));
            }
            (answer, _) if world.receive::<quakeworld::Connection>(answer).is_some() => {
                return Ok(Some(Protocol::QuakeWorld));
            }
            _ => {}
        }
    }
    Err(JoinError::Server(format!("{server}: {}", Ending::Silent)))
}

fn run<C: Client>(
    server: SocketAddr,
    mut squad: Squad<C>,
    library: &Library,
    controls: &Receiver<Control>,
    mut tell: impl FnMut(Notice),
) -> Result<(), JoinError> {
    let (mut poll, mut events, start) = (Poll::new()?, Events::with_capacity(256), Instant::now());
    let mut sockets: Vec<(usize, UdpSocket)> = Vec::new();
    // One map is prepared at a time, however often the server changes its mind.
    let ((deliver, deliveries), mut is_preparing) = (mpsc::channel(), false);
    let (mut incoming, mut outgoing) = (vec![0; 65_536], Vec::new());
    loop {
        match poll.poll(&mut events, Some(C::HEARTBEAT)) {
            Err(error) if error.kind() != ErrorKind::Interrupted => return Err(error.into()),
            _ => {}
        }
        let now = start.elapsed();
        for (link, socket) in &sockets {
            for _ in 0..BURST {
                match socket.recv(&mut incoming) {
                    Ok(length) => squad.receive(*link, &incoming[..length], now),
                    Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                    // Word of a closed port, which the timeouts deal with like any silence.
                    Err(_) => {}
                }
            }
        }
        for control in controls.try_iter() {
            match control {
                Control::Run(script) => squad.console.submit(script),
                Control::Quit => squad.quit(Ok(()), now),
            }
        }
        for (terms, ground) in deliveries.try_iter() {
            squad.deliver(&terms, ground, now);
            is_preparing = false;
        }
        squad.advance(now);
        if !is_preparing && let Some((terms, fetched)) = squad.take_order() {
            is_preparing = true;
            let (library, deliver) = (library.clone(), deliver.clone());
            std::thread::spawn(move || {
                deliver.send((terms.clone(), terms.prepare(&library, fetched.as_deref()))).is_ok()
            });
        }

        sockets.retain(|&(link, _)| squad.uses(link));
        while let Some(link) = squad.transmit(now, &mut outgoing) {
            let at = sockets.iter().position(|&(known, _)| known == link).unwrap_or(sockets.len());
            if at == sockets.len() {
                match open(server, &poll) {
                    Ok(socket) => sockets.push((link, socket)),
                    Err(error) if sockets.is_empty() && now < Duration::from_secs(1) => return Err(error.into()),
                    Err(_) => continue,
                }
            }
            // A datagram that cannot be sent is one more that is lost.
            let _ = sockets[at].1.send(&outgoing);
        }
        squad.notices().for_each(&mut tell);
        if let Some(outcome) = squad.outcome() {
            return outcome.map_err(|problem| JoinError::Server(format!("{server}: {problem}")));
        }
    }
}

/// A connected socket gets nothing from any other address.
fn open(server: SocketAddr, poll: &Poll) -> io::Result<UdpSocket> {
    let own = match server.ip() {
        IpAddr::V4(address) => {
            IpAddr::V4(if address.is_loopback() { Ipv4Addr::LOCALHOST } else { Ipv4Addr::UNSPECIFIED })
        }
        IpAddr::V6(address) => {
            IpAddr::V6(if address.is_loopback() { Ipv6Addr::LOCALHOST } else { Ipv6Addr::UNSPECIFIED })
        }
    };
    let mut socket = UdpSocket::bind((own, 0).into())?;
    socket.connect(server)?;
    poll.registry().register(&mut socket, Token(0), Interest::READABLE)?;
    Ok(socket)
}
