//! Serving the page and its socket.

use std::net::{IpAddr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use axum::Router;
use axum::extract::ws::{Message, WebSocket};
use axum::extract::{Request, State, WebSocketUpgrade};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::serve::ListenerExt;
use tokio::sync::{mpsc, watch};

use crate::action::Action;
use crate::board::{Board, Tab};

macro_rules! built {
    ($file:literal) => {
        include_str!(concat!(env!("OUT_DIR"), "/", $file))
    };
}

const POLICY: &str = "default-src 'self'; img-src data:; frame-ancestors 'none'; base-uri 'none'";
const LARGEST_MESSAGE: usize = 8 << 20;
/// Beyond these a tab has to wait for the match to catch up.
const MOST_ACTIONS: usize = 64;
/// A tab that has not answered the closing of its socket by then is not waited for.
const DISCONNECT_TIMEOUT: Duration = Duration::from_secs(2);
const DISCONNECT_POLL: Duration = Duration::from_millis(2);

/// A running web server. It lasts as long as the process.
pub struct Viewer {
    pub(crate) board: Board,
    pub(crate) actions: mpsc::Receiver<(Tab, Action)>,
    address: SocketAddr,
    /// Each open socket subscribes to this, so its receivers also count the sockets.
    is_closing: watch::Sender<bool>,
}

#[derive(Clone)]
struct Site {
    board: Board,
    actions: mpsc::Sender<(Tab, Action)>,
    tabs: Arc<AtomicU64>,
    is_closing: watch::Sender<bool>,
}

impl Viewer {
    /// The error says what to do if fragmind was built without its page.
    pub fn check_page() -> Result<(), String> {
        const REMEDY: &str = "Install Node.js 20.19 or later with npm, and then build again: in a checkout, after `cargo clean \
            --release -p fragmind-viewer`; otherwise with `cargo install --force`. `play --report` works without it";
        match built!("problem.txt") {
            "" => Ok(()),
            problem => Err(format!("this fragmind was built without the viewer's page, because {problem}. {REMEDY}")),
        }
    }

    pub fn serve(listener: TcpListener) -> std::io::Result<Self> {
        let address = listener.local_addr()?;
        let board = Board::default();
        let (sender, actions) = mpsc::channel(MOST_ACTIONS);
        let is_closing = watch::Sender::new(false);
        let file =
            |kind: &'static str, contents: &'static str| get(async move || ([(header::CONTENT_TYPE, kind)], contents));
        let router = Router::new()
            .route("/", file("text/html; charset=utf-8", built!("index.html")))
            .route("/viewer.js", file("text/javascript; charset=utf-8", built!("viewer.js")))
            .route("/viewer.css", file("text/css; charset=utf-8", built!("viewer.css")))
            .route("/stream", get(upgrade))
            .layer(middleware::from_fn_with_state(address.ip(), guard))
            .with_state(Site {
                board: board.clone(),
                actions: sender,
                tabs: Arc::default(),
                is_closing: is_closing.clone(),
            });
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        listener.set_nonblocking(true)?;
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
        let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
        std::thread::spawn(move || runtime.block_on(async { axum::serve(listener, router).await }));
        Ok(Self { board, actions, address, is_closing })
    }

    pub fn url(&self) -> String {
        let is_everywhere = self.address.ip().is_unspecified();
        if is_everywhere {
            format!("http://localhost:{}/", self.address.port())
        } else {
            format!("http://{}/", self.address)
        }
    }

    /// Those that are waiting, but not so many that a busy tab keeps the match from going on.
    pub(crate) fn take_actions(&mut self) -> Vec<(Tab, Action)> {
        std::iter::from_fn(|| self.actions.try_recv().ok()).take(MOST_ACTIONS).collect()
    }

    /// Closes every socket, and returns all actions that were still on their way. A tab answers the closing after the
    /// last action that it has sent, so none is missed.
    pub(crate) fn disconnect(&mut self) -> Vec<(Tab, Action)> {
        self.is_closing.send_replace(true);
        let deadline = Instant::now() + DISCONNECT_TIMEOUT;
        let mut actions = Vec::new();
        loop {
            let is_last_round = self.is_closing.receiver_count() == 0 || Instant::now() > deadline;
            actions.extend(self.take_actions());
            if is_last_round {
                return actions;
            }
            std::thread::sleep(DISCONNECT_POLL);
        }
    }
}

async fn guard(State(own): State<IpAddr>, request: Request, next: Next) -> Response {
    if !is_own(request.headers(), own) {
        return (StatusCode::FORBIDDEN, "Open the address that fragmind has printed.\n").into_response();
    }
    let mut response = next.run(request).await;
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

/// Another site's page could get here by a name of its own that leads to this machine, or by opening the socket.
/// `Host` tells of the first, and `Origin` of the second.
fn is_own(headers: &HeaderMap, own: IpAddr) -> bool {
    let Some(host) = headers.get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok()) else {
        return false;
    };
    let is_here = match host.host().trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(address) => address.is_loopback() || address == own || own.is_unspecified(),
        Err(_) => host.host().eq_ignore_ascii_case("localhost"),
    };
    is_here && headers.get_all(header::ORIGIN).iter().all(|origin| *origin == format!("http://{host}"))
}

async fn upgrade(State(site): State<Site>, request: WebSocketUpgrade) -> Response {
    request.max_message_size(LARGEST_MESSAGE).on_upgrade(async move |mut socket| {
        let tab = site.tabs.fetch_add(1, Ordering::Relaxed);
        let mut is_closing = site.is_closing.subscribe();
        converse(&site, tab, &mut socket, &mut is_closing).await;
        drain(&site, tab, &mut socket).await;
        let _ = site.actions.send((tab, Action::Leave)).await;
        site.board.forget(tab);
    })
}

/// Passes messages both ways until the tab or the match ends.
async fn converse(site: &Site, tab: Tab, socket: &mut WebSocket, is_closing: &mut watch::Receiver<bool>) -> Option<()> {
    let mut notes = site.board.subscribe();
    let mut seen = 0;
    loop {
        let is_last_round = *is_closing.borrow();
        let news = notes.borrow_and_update().news(tab, &mut seen);
        for line in news {
            socket.send(Message::text(&*line)).await.ok()?;
        }
        if is_last_round {
            return Some(());
        }
        tokio::select! {
            changed = notes.changed() => changed.ok()?,
            changed = is_closing.changed() => changed.ok()?,
            message = socket.recv() => forward(site, tab, message?.ok()?).await?,
        }
    }
}

/// Closes the socket, and passes on what the tab has sent before it knew.
async fn drain(site: &Site, tab: Tab, socket: &mut WebSocket) {
    // A socket that can no longer be written may still hold something to read.
    let _ = socket.send(Message::Close(None)).await;
    while let Some(Ok(message)) = socket.recv().await {
        forward(site, tab, message).await;
    }
}

/// Hands a tab's message to the match. Returns `None` if the match has ended.
async fn forward(site: &Site, tab: Tab, message: Message) -> Option<()> {
    let Message::Text(text) = message else { return Some(()) };
    match serde_json::from_str(&text) {
        Ok(action) => site.actions.send((tab, action)).await.ok()?,
        Err(error) => site.board.reply(tab, Err(format!("That was not understood: {error}"))),
    }
    Some(())
}
