//! The sockets, the threads and the clock.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use fragmind::native::Script;
use mio::net::UdpSocket;
use mio::{Events, Interest, Poll, Token};

use crate::openarena::Ground;
use crate::{Library, Notice, Squad};

/// The longest that timers and the console wait while the server is quiet.
const HEARTBEAT: Duration = Duration::from_millis(20);
/// Datagrams taken from one socket in a row, so that a flood cannot shut the others out.
const BURST: usize = 256;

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
    mut squad: Squad,
    library: &Library,
    controls: &Receiver<Control>,
    mut tell: impl FnMut(Notice),
) -> Result<(), JoinError> {
    let (mut poll, mut events, start) = (Poll::new()?, Events::with_capacity(256), Instant::now());
    let mut sockets: Vec<(usize, UdpSocket)> = Vec::new();
    let (deliver, deliveries) = mpsc::channel();
    let (mut incoming, mut outgoing) = (vec![0; 65_536], Vec::new());
    loop {
        match poll.poll(&mut events, Some(HEARTBEAT)) {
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
        }
        squad.advance(now);
        if let Some(terms) = squad.take_order() {
            let (library, deliver) = (library.clone(), deliver.clone());
            std::thread::spawn(move || deliver.send((terms.clone(), Ground::prepare(&library, &terms))).is_ok());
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
