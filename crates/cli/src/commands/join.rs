//! `fragmind join`: bots on a real server.

use std::hash::{BuildHasher, RandomState};
use std::io::BufRead;
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use anyhow::{Context, Result};
use clap::{Args, value_parser};
use fragmind_control::{QuotaMode, Rule, Script, Settings, TeamChoice};
use fragmind_game::Game;
use fragmind_net::{JoinOptions, MapSources, Notice, OperatorCommand, Protocol};
use fragmind_support::text;
use fragmind_viewer::RemoteFeed;

use crate::options::Lineup;
use crate::options::ViewerOptions;
use crate::options::{BuildOptions, MapSearch};
use crate::{terminal, user_cache};

const OPENARENA_PORT: u16 = 27960;
const QUAKEWORLD_PORT: u16 = 27500;
const READ_RETRY_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Args)]
pub struct Options {
    /// The server, as HOST or HOST:PORT
    address: String,
    /// How many bots join
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(0..=64))]
    bots: u16,
    /// Keep N players in the game: bots leave as people come, and one slot stays free
    #[arg(long, value_name = "N", conflicts_with = "bots", value_parser = value_parser!(u16).range(0..=64))]
    fill: Option<u16>,
    /// red, blue, or auto to keep the teams even
    #[arg(long, default_value = "auto")]
    team: TeamChoice,
    /// The server's password
    #[arg(long, env = "FRAGMIND_PASSWORD", hide_env_values = true)]
    password: Option<String>,
    /// Show the bots in the browser
    #[arg(long)]
    view: bool,
    #[command(flatten)]
    page: ViewerOptions,
    #[command(flatten)]
    lineup: Lineup,
    #[command(flatten)]
    engine: BuildOptions,
    #[command(flatten)]
    search: MapSearch,
}

pub fn run(options: &Options) -> Result<()> {
    let seed = RandomState::new().hash_one(0);
    let console =
        options
            .lineup
            .console(population_settings(options), &options.search.data, seed)?;
    options.engine.start_threads();
    let game = options.engine.requested_game()?;
    let protocol = game.as_ref().and_then(protocol_of);
    let default_port = if protocol == Some(Protocol::QuakeWorld) {
        QUAKEWORLD_PORT
    } else {
        OPENARENA_PORT
    };
    let server = resolve(&options.address, default_port)?;

    let (sender, controls) = mpsc::channel();
    let feed = if options.view {
        Some(open_viewer(&options.page, sender.clone())?)
    } else {
        None
    };
    let library = map_library(options, game, feed.clone())?;
    let signal_sender = sender.clone();
    ctrlc::set_handler(move || send(&signal_sender, OperatorCommand::Quit))?;
    std::thread::spawn(move || read_console(&sender));

    let orders = JoinOptions {
        console,
        protocol,
        password: options.password.clone(),
        seed,
        streams_debug: feed.is_some(),
    };
    fragmind_net::join(server, orders, &library, &controls, |notice| {
        show(&notice, feed.as_ref())
    })?;
    Ok(())
}

fn population_settings(options: &Options) -> Settings {
    let mut settings = Settings {
        team: options.team,
        count: options.bots.into(),
        ..Settings::default()
    };
    if let Some(quota) = options.fill {
        settings.rule = Rule::Quota;
        settings.quota = quota.into();
        settings.quota_mode = QuotaMode::Fill;
    }
    settings
}

/// With a game file of the user's own, the server is asked for its protocol.
fn protocol_of(game: &Game) -> Option<Protocol> {
    match game.name.as_str() {
        "openarena" => Some(Protocol::OpenArena),
        "quake" => Some(Protocol::QuakeWorld),
        _ => None,
    }
}

fn open_viewer(page: &ViewerOptions, sender: Sender<OperatorCommand>) -> Result<RemoteFeed> {
    Ok(RemoteFeed::new(page.open()?, move |script| {
        send(&sender, OperatorCommand::Run(script))
    }))
}

/// Tells the bots where to find maps, and how to get one ready.
fn map_library(
    options: &Options,
    game: Option<Game>,
    feed: Option<RemoteFeed>,
) -> Result<MapSources> {
    let engine = options.engine.clone();
    Ok(MapSources {
        search: options.search.path()?,
        game,
        cache: user_cache::open()?,
        make_venue: Arc::new(move |level, game, mode| {
            let venue = Arc::new(
                engine
                    .venue(level, game, mode)
                    .map_err(|error| format!("{error:#}"))?,
            );
            if let Some(feed) = &feed {
                feed.set_venue(&venue);
            }
            Ok((Arc::clone(&venue.playfield), (&venue).into()))
        }),
    })
}

fn show(notice: &Notice, feed: Option<&RemoteFeed>) {
    match notice {
        Notice::ConsoleReply(text) => {
            // The bots play on even if nobody reads their output any more.
            let _ = terminal::print(text);
        }
        Notice::Info(news) => terminal::note(news),
        Notice::Warning(warning) => terminal::warn(warning),
        Notice::StreamLine(_) => {}
    }
    let Some(feed) = feed else {
        return;
    };
    match notice {
        Notice::ConsoleReply(text) => feed.print(text, false),
        Notice::Info(_) => {}
        Notice::Warning(warning) => feed.print(warning, true),
        Notice::StreamLine(line) => feed.show(line),
    }
}

/// Sending fails only once the bots have left, when there is nobody to tell.
fn send(sender: &Sender<OperatorCommand>, control: OperatorCommand) {
    let _ = sender.send(control);
}

/// IPv4 comes first, since that is all that most servers listen on.
fn resolve(address: &str, default_port: u16) -> Result<SocketAddr> {
    let bare_ip = address.trim_matches(['[', ']']).parse::<IpAddr>().ok();
    let found = match bare_ip {
        Some(ip) => Ok(vec![SocketAddr::new(ip, default_port)]),
        None if address.contains(':') => address.to_socket_addrs().map(Vec::from_iter),
        None => (address, default_port)
            .to_socket_addrs()
            .map(Vec::from_iter),
    };
    let problem = || {
        format!(
            "{} is not a server's address; give HOST or HOST:PORT",
            text::printable(address)
        )
    };
    found
        .with_context(problem)?
        .into_iter()
        .min_by_key(SocketAddr::is_ipv6)
        .with_context(problem)
}

/// Runs what is typed. The end of the input does not stop the bots, so that they can run as a
/// service.
fn read_console(sender: &Sender<OperatorCommand>) {
    // A job in the background that reads its terminal is stopped, unless it blocks this signal.
    // Then the read just fails.
    #[cfg(unix)]
    let _ = nix::sys::signal::SigSet::from(nix::sys::signal::SIGTTIN).thread_block();
    for line in std::io::stdin().lock().split(b'\n') {
        match line {
            Ok(line) => send(
                sender,
                OperatorCommand::Run(Script::typed(&text::decode(&line))),
            ),
            Err(_) => std::thread::sleep(READ_RETRY_INTERVAL),
        }
    }
}
