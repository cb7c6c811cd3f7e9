//! The event loop of one server, which owns the bots' only sockets, threads and clock.

mod background_loader;
mod detection;
mod sockets;

use std::net::SocketAddr;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use fragmind_support::Random;

use self::background_loader::BackgroundLoader;
use self::detection::UnknownServer;
use self::sockets::Sockets;
use crate::client::connection::ServerConnection;
use crate::error::JoinError;
use crate::operator::{Notice, OperatorCommand, OperatorState};
use crate::options::{JoinOptions, Protocol};
use crate::squad::{Squad, SquadOptions};
use crate::{openarena, quakeworld};

const REPORT_INTERVAL: Duration = Duration::from_millis(200);
const DETECTION_RANDOM_STREAM: u64 = 1;

/// Plays on `server` until told to quit, and passes everything worth telling to `notify`.
///
/// # Errors
/// Fails if the network cannot be used, or once playing on the server has proved impossible.
pub fn join(
    server: SocketAddr,
    options: JoinOptions,
    commands: &Receiver<OperatorCommand>,
    mut notify: impl FnMut(Notice),
) -> Result<(), JoinError> {
    let mut operator = OperatorState::new(options.settings, options.seed);
    let protocol = match options.protocol {
        Some(protocol) => Some(protocol),
        None => {
            let random = Random::new(options.seed, DETECTION_RANDOM_STREAM);
            UnknownServer::new(&mut operator, options.keeps_trying).detect_protocol(
                server,
                random,
                commands,
                &mut notify,
            )?
        }
    };
    let Some(protocol) = protocol else {
        return Ok(());
    };
    tracing::info!("joining {server} with the {protocol:?} protocol");
    let squad_options = SquadOptions {
        operator,
        seed: options.seed,
        streams_debug: options.streams_debug,
        keeps_trying: options.keeps_trying,
    };
    match protocol {
        Protocol::OpenArena => {
            run::<openarena::Connection>(server, squad_options, commands, notify)
        }
        Protocol::QuakeWorld => {
            run::<quakeworld::Connection>(server, squad_options, commands, notify)
        }
    }
}

fn run<C: ServerConnection>(
    server: SocketAddr,
    options: SquadOptions,
    commands: &Receiver<OperatorCommand>,
    mut notify: impl FnMut(Notice),
) -> Result<(), JoinError> {
    let mut squad = Squad::<C>::new(options);
    let mut sockets = Sockets::new(server)?;
    let mut loader = BackgroundLoader::new();
    let mut next_report = Duration::ZERO;
    let start = Instant::now();
    loop {
        sockets.wait(C::MAX_SLEEP)?;
        let now = start.elapsed();
        sockets.receive_all(&mut squad, now);
        for command in commands.try_iter() {
            squad.obey(command, now);
        }
        loader.deliver_finished_load(&mut squad, now);
        squad.update(now);
        loader.start_requested_load(&mut squad);
        sockets.send_all(&mut squad, now)?;
        squad.drain_notices().for_each(&mut notify);
        if now >= next_report {
            next_report = now + REPORT_INTERVAL;
            notify(Notice::Report(Box::new(squad.report(now))));
        }
        if let Some(outcome) = squad.take_outcome() {
            return Ok(outcome?);
        }
    }
}
