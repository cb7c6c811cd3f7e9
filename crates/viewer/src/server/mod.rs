//! The web server. It runs on a thread of its own, and serves the page and a socket for each tab.

mod origin_guard;
mod page;
mod socket;

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::routing::get;
use axum::serve::ListenerExt;
use axum::{Router, middleware};
use tokio::sync::{mpsc, watch};

pub use self::page::PageNotBuilt;
use self::socket::SocketContext;
use crate::action::Action;
use crate::broadcast::{Broadcast, TabId};

/// Beyond this many, a tab has to wait for the match to catch up.
const MAX_QUEUED_ACTIONS: usize = 64;
/// A tab that has not answered the closing of its socket by then is not waited for.
const DISCONNECT_TIMEOUT: Duration = Duration::from_secs(2);
const DISCONNECT_POLL_INTERVAL: Duration = Duration::from_millis(2);

/// A running web server. It lasts as long as the process.
pub struct Viewer {
    pub(crate) broadcast: Broadcast,
    pub(crate) actions: mpsc::Receiver<(TabId, Action)>,
    address: SocketAddr,
    /// Each open socket subscribes to this, so its receivers also count the sockets.
    is_closing: watch::Sender<bool>,
}

impl Viewer {
    /// Checks that this build of fragmind holds the page.
    ///
    /// # Errors
    /// [`PageNotBuilt`] if npm could not bundle the page. Its message says what to do.
    pub fn check_page() -> Result<(), PageNotBuilt> {
        page::check()
    }

    /// Starts to serve the page on `listener`.
    ///
    /// # Errors
    /// The operating system's error if the listener or the async runtime cannot be set up.
    pub fn serve(listener: TcpListener) -> io::Result<Self> {
        let address = listener.local_addr()?;
        let broadcast = Broadcast::default();
        let (action_sender, actions) = mpsc::channel(MAX_QUEUED_ACTIONS);
        let is_closing = watch::Sender::new(false);
        let context = SocketContext {
            broadcast: broadcast.clone(),
            actions: action_sender,
            next_tab_id: Arc::default(),
            is_closing: is_closing.clone(),
        };
        let router = page::routes()
            .route("/stream", get(socket::upgrade))
            .layer(middleware::from_fn_with_state(
                address.ip(),
                origin_guard::guard,
            ))
            .with_state(context);
        spawn_server_thread(listener, router)?;
        Ok(Self {
            broadcast,
            actions,
            address,
            is_closing,
        })
    }

    /// Returns the address to open in a browser.
    pub fn url(&self) -> String {
        if self.address.ip().is_unspecified() {
            format!("http://localhost:{}/", self.address.port())
        } else {
            format!("http://{}/", self.address)
        }
    }

    /// Returns the actions that are waiting, but not so many that a busy tab stalls the match.
    pub(crate) fn take_actions(&mut self) -> Vec<(TabId, Action)> {
        std::iter::from_fn(|| self.actions.try_recv().ok())
            .take(MAX_QUEUED_ACTIONS)
            .collect()
    }

    /// Closes every socket, and returns all actions that were still on their way. A tab answers the
    /// closing after the last action that it has sent, so none is missed.
    pub(crate) fn disconnect(&mut self) -> Vec<(TabId, Action)> {
        self.is_closing.send_replace(true);
        let deadline = Instant::now() + DISCONNECT_TIMEOUT;
        let mut actions = Vec::new();
        loop {
            let is_last_round = self.is_closing.receiver_count() == 0 || Instant::now() > deadline;
            actions.extend(self.take_actions());
            if is_last_round {
                return actions;
            }
            std::thread::sleep(DISCONNECT_POLL_INTERVAL);
        }
    }
}

fn spawn_server_thread(listener: TcpListener, router: Router) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    listener.set_nonblocking(true)?;
    let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
    let listener = listener.tap_io(|stream| {
        if let Err(error) = stream.set_nodelay(true) {
            tracing::debug!("TCP_NODELAY could not be set for a tab: {error}");
        }
    });
    std::thread::spawn(move || runtime.block_on(async { axum::serve(listener, router).await }));
    Ok(())
}
