//! `fragmind join`: bots on real servers.

mod address;
#[cfg(unix)]
mod control_server;
mod metrics;
mod operator_input;
mod server_list;
mod server_options;
mod server_plans;
mod server_thread;
mod service;
mod shared_venues;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use clap::Args;
use fragmind_net::Answer;
use fragmind_viewer::{ConsoleAnswer, RemoteFeed};

use self::address::ServerAddress;
use self::server_options::{ServerOptions, ServerPlan};
use self::service::Service;
use crate::options::ViewerOptions;

const GAME_HELP: &str = "The server's game: openarena or quakeworld [default: ask the server]";

#[derive(Args)]
#[command(mut_arg("game", |option| option.help(GAME_HELP)))]
pub struct Options {
    #[command(flatten)]
    servers: ServerList,
    /// Take `fragmind control`'s commands on a socket at this path, which only its owner can use
    #[arg(long, value_name = "PATH")]
    control: Option<PathBuf>,
    /// Serve Prometheus metrics on this PORT of the loopback address, or on IP:PORT
    #[arg(long, value_name = "PORT", value_parser = metrics::parse_address)]
    metrics: Option<SocketAddr>,
    /// Show the bots of one server in the browser
    #[arg(long, conflicts_with = "config")]
    view: bool,
    #[command(flatten)]
    page: ViewerOptions,
}

/// The servers to play on, and how.
#[derive(Args, Clone)]
struct ServerList {
    /// The servers, each as HOST or HOST:PORT
    #[arg(value_name = "ADDRESS", required_unless_present = "config")]
    addresses: Vec<ServerAddress>,
    /// A TOML file that lists servers. The other options are the defaults for each
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    #[command(flatten)]
    options: ServerOptions,
}

impl ServerList {
    /// A lone server that cannot be played ends the run. Among several, each is waited for.
    fn is_single(&self) -> bool {
        self.addresses.len() == 1 && self.config.is_none()
    }

    /// Reads every file that the servers' options name.
    fn read_plans(&self, venues: &Arc<shared_venues::SharedVenues>) -> Result<Vec<ServerPlan>> {
        let mut defaults = self.options.clone();
        defaults.lineup.reload_personalities()?;
        let mut plans = Vec::new();
        for address in &self.addresses {
            plans.push(defaults.plan(address, venues)?);
        }
        if let Some(file) = &self.config {
            plans.extend(server_plans::read_plans(file, &defaults, venues)?);
        }
        for (index, plan) in plans.iter().enumerate() {
            let is_repeated = plans[..index]
                .iter()
                .any(|other| other.address == plan.address);
            anyhow::ensure!(!is_repeated, "the server {} is given twice", plan.address);
        }
        Ok(plans)
    }
}

pub fn run(options: &Options) -> Result<()> {
    if options.view && !options.servers.is_single() {
        return Err(crate::usage_error::UsageError::ViewOfSeveralServers.into());
    }
    // This changes the umask for a moment, so it goes ahead of any other thread.
    #[cfg(unix)]
    let socket = options
        .control
        .as_deref()
        .map(control_server::ControlSocket::bind)
        .transpose()?;
    #[cfg(not(unix))]
    anyhow::ensure!(
        options.control.is_none(),
        crate::control_protocol::NEEDS_UNIX
    );
    options.servers.options.engine.start_threads();

    let (service, events) = Service::new(options.servers.clone())?;
    let service = Arc::new(service);
    if options.view {
        let console = Arc::clone(&service);
        let page = options.page.open()?;
        service.show_in(RemoteFeed::new(page, move |script| {
            let Answer { output, problems } = console.ask(&script, None);
            ConsoleAnswer { output, problems }
        }));
    }
    if let Some(address) = options.metrics {
        metrics::serve(address, Arc::clone(&service))?;
    }
    #[cfg(unix)]
    if let Some(socket) = &socket {
        socket.serve(Arc::clone(&service))?;
    }
    operator_input::handle_signals(Arc::clone(&service))?;
    service.start_stopped_servers();
    operator_input::read_standard_input(Arc::clone(&service));
    service.supervise(&events)
}
