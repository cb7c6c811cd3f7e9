use std::hash::{BuildHasher, RandomState};
use std::io::BufRead;
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};

use anyhow::{Context, Result};
use clap::{Args, value_parser};
use fragmind_control::{QuotaMode, Rule, Script, Settings, TeamChoice};
use fragmind_net::{Control, Library, Notice, Orders, Protocol};
use fragmind_support::text;
use fragmind_viewer::Gallery;

use crate::lineup::Lineup;
use crate::output;
use crate::setup::{Engine, Search};
use crate::view::Page;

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
    page: Page,
    #[command(flatten)]
    lineup: Lineup,
    #[command(flatten)]
    engine: Engine,
    #[command(flatten)]
    search: Search,
}

pub fn run(options: &Options) -> Result<()> {
    let settings = Settings { team: options.team, count: options.bots.into(), ..Settings::default() };
    let settings = match options.fill {
        Some(quota) => Settings { rule: Rule::Quota, quota: quota.into(), quota_mode: QuotaMode::Fill, ..settings },
        None => settings,
    };
    let seed = RandomState::new().hash_one(0);
    let console = options.lineup.console(settings, &options.search.data, seed)?;
    let game = options.engine.start_named()?;
    let protocol = match game.as_ref().map(|game| game.name.as_str()) {
        Some("openarena") => Some(Protocol::OpenArena),
        Some("quake") => Some(Protocol::QuakeWorld),
        _ => None,
    };
    let server = resolve(&options.address, if protocol == Some(Protocol::QuakeWorld) { 27500 } else { 27960 })?;
    let (control, controls) = mpsc::channel();
    let typist = control.clone();
    let viewer = options.view.then(|| options.page.open()).transpose()?;
    let gallery = viewer.map(|viewer| Gallery::new(viewer, move |script| drop(typist.send(Control::Run(script)))));
    let orders = Orders { console, protocol, password: options.password.clone(), seed, is_watched: gallery.is_some() };
    let (engine, guide) = (options.engine.clone(), gallery.clone());
    let library = Library {
        search: options.search.path()?,
        game,
        cache: crate::cache::of_user()?,
        make_venue: Arc::new(move |level, game, mode| {
            let venue = Arc::new(engine.venue(level, game, mode).map_err(|error| error.to_string())?);
            guide.iter().for_each(|gallery| gallery.enter(&venue));
            Ok((Arc::clone(&venue.playfield), (&venue).into()))
        }),
    };
    let on_signal = control.clone();
    ctrlc::set_handler(move || drop(on_signal.send(Control::Quit)))?;
    std::thread::spawn(move || read_console(&control));
    Ok(fragmind_net::join(server, orders, &library, &controls, |notice| match notice {
        Notice::Reply(text) => {
            gallery.iter().for_each(|gallery| gallery.print(&text, false));
            drop(output::print(&text));
        }
        Notice::News(news) => output::note(&news),
        Notice::Warning(warning) => {
            gallery.iter().for_each(|gallery| gallery.print(&warning, true));
            output::warn(&warning);
        }
        Notice::Stream(line) => gallery.iter().for_each(|gallery| gallery.show(&line)),
    })?)
}

/// IPv4 comes first, since that is all that most servers listen on.
fn resolve(address: &str, usual_port: u16) -> Result<SocketAddr> {
    let found = match address.trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(host) => (host, usual_port).to_socket_addrs().map(Vec::from_iter),
        Err(_) if address.contains(':') => address.to_socket_addrs().map(Vec::from_iter),
        Err(_) => (address, usual_port).to_socket_addrs().map(Vec::from_iter),
    };
    let problem = || format!("{} is not a server's address; give HOST or HOST:PORT", text::printable(address));
    found.with_context(problem)?.into_iter().min_by_key(SocketAddr::is_ipv6).with_context(problem)
}

/// The end of the input ends nothing, so that the bots can run as a service.
fn read_console(control: &Sender<Control>) {
    // A job in the background that reads its terminal is stopped, unless it blocks this. Then the read just fails.
    #[cfg(unix)]
    let _ = nix::sys::signal::SigSet::from(nix::sys::signal::SIGTTIN).thread_block();
    for line in std::io::stdin().lock().split(b'\n') {
        match line {
            Ok(line) => drop(control.send(Control::Run(Script::typed(&text::decode(&line))))),
            Err(_) => std::thread::sleep(std::time::Duration::from_secs(1)),
        }
    }
}
