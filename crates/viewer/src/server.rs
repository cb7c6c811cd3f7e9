//! Serving the page and its socket.

use std::net::{IpAddr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use axum::Router;
use axum::extract::ws::{Message, WebSocket};
use axum::extract::{Request, State, WebSocketUpgrade};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::serve::ListenerExt;
use tokio::sync::mpsc;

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

/// A running web server. It lasts as long as the process.
pub struct Viewer {
    pub(crate) board: Board,
    pub(crate) actions: mpsc::Receiver<(Tab, Action)>,
    address: SocketAddr,
}

#[derive(Clone)]
struct Site {
    board: Board,
    actions: mpsc::Sender<(Tab, Action)>,
    tabs: Arc<AtomicU64>,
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
        let (address, board, (sender, actions)) =
            (listener.local_addr()?, Board::default(), mpsc::channel(MOST_ACTIONS));
        let file =
            |kind: &'static str, contents: &'static str| get(async move || ([(header::CONTENT_TYPE, kind)], contents));
        let router = Router::new()
            .route("/", file("text/html; charset=utf-8", built!("index.html")))
            .route("/viewer.js", file("text/javascript; charset=utf-8", built!("viewer.js")))
            .route("/viewer.css", file("text/css; charset=utf-8", built!("viewer.css")))
            .route("/stream", get(upgrade))
            .layer(middleware::from_fn_with_state(address.ip(), guard))
            .with_state(Site { board: board.clone(), actions: sender, tabs: Arc::default() });
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        listener.set_nonblocking(true)?;
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
        let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
        std::thread::spawn(move || runtime.block_on(async { axum::serve(listener, router).await }));
        Ok(Self { board, actions, address })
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
    request.max_message_size(LARGEST_MESSAGE).on_upgrade(async move |socket| {
        let tab = site.tabs.fetch_add(1, Ordering::Relaxed);
        converse(&site, tab, socket).await;
        let _ = site.actions.send((tab, Action::Leave)).await;
        site.board.forget(tab);
    })
}

/// Ends when the tab or the match does.
async fn converse(site: &Site, tab: Tab, mut socket: WebSocket) -> Option<()> {
    let (mut notes, mut seen) = (site.board.subscribe(), 0);
    loop {
        let news = notes.borrow_and_update().news(tab, &mut seen);
        for line in news {
            socket.send(Message::text(&*line)).await.ok()?;
        }
        tokio::select! {
            changed = notes.changed() => changed.ok()?,
            message = socket.recv() => if let Message::Text(text) = message?.ok()? {
                match serde_json::from_str(&text) {
                    Ok(action) => site.actions.send((tab, action)).await.ok()?,
                    Err(error) => site.board.reply(tab, Err(format!("That was not understood: {error}"))),
                }
            },
        }
    }
}
