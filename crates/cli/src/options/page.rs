//! The options that say where the viewer's page is served.

use std::io::{self, ErrorKind, IsTerminal};
use std::net::{IpAddr, Ipv4Addr, TcpListener};

use anyhow::{Context, Result};
use clap::Args;
use fragmind_viewer::Viewer;

use crate::terminal;

const DEFAULT_PORT: u16 = 8960;
const ANY_PORT: u16 = 0;

#[derive(Args)]
pub struct ViewerOptions {
    /// The page's port; 0 for any [default: 8960, or any if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The address to serve the page on. Whoever can reach it can use the console and save
    /// waypoints
    #[arg(long, value_name = "IP", default_value_t = Ipv4Addr::LOCALHOST.into())]
    listen: IpAddr,
    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
}

impl ViewerOptions {
    /// Starts to serve the page, and on a terminal opens it in a browser.
    pub fn open(&self) -> Result<Viewer> {
        Viewer::check_page()?;
        let port = self.port.unwrap_or(DEFAULT_PORT);
        let listener = self.bind(port).with_context(|| {
            format!(
                "cannot listen on port {port} of {}; choose another with --port",
                self.listen
            )
        })?;
        let viewer = Viewer::serve(listener)?;
        terminal::note(&format!(
            "The viewer is at {}  (Ctrl-C ends it)",
            viewer.url()
        ));
        if !self.no_open
            && io::stderr().is_terminal()
            && let Err(error) = open::that_detached(viewer.url())
        {
            tracing::info!("no browser could be opened: {error}");
        }
        Ok(viewer)
    }

    /// Another port stands in for the default one, but never for one that was asked for.
    fn bind(&self, port: u16) -> io::Result<TcpListener> {
        match TcpListener::bind((self.listen, port)) {
            Err(error) if error.kind() == ErrorKind::AddrInUse && self.port.is_none() => {
                TcpListener::bind((self.listen, ANY_PORT))
            }
            bound => bound,
        }
    }
}
