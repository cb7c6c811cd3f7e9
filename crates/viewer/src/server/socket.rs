//! One tab's WebSocket, which carries the broadcast to the tab and its actions to the match.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use axum::extract::ws::{Message, WebSocket};
use axum::extract::{State, WebSocketUpgrade};
use axum::response::Response;
use tokio::sync::{mpsc, watch};

use crate::action::Action;
use crate::broadcast::{Broadcast, TabId};

const MAX_MESSAGE_BYTES: usize = 8 << 20;

/// What all sockets share.
#[derive(Clone)]
pub(super) struct SocketContext {
    pub broadcast: Broadcast,
    pub actions: mpsc::Sender<(TabId, Action)>,
    pub next_tab_id: Arc<AtomicU64>,
    pub is_closing: watch::Sender<bool>,
}

pub(super) async fn upgrade(
    State(context): State<SocketContext>,
    request: WebSocketUpgrade,
) -> Response {
    request
        .max_message_size(MAX_MESSAGE_BYTES)
        .on_upgrade(move |socket| serve_tab(context, socket))
}

async fn serve_tab(context: SocketContext, mut socket: WebSocket) {
    let tab = context.next_tab_id.fetch_add(1, Ordering::Relaxed);
    // The server counts this socket as open for as long as this receiver lives.
    let mut is_closing = context.is_closing.subscribe();
    exchange_messages(&context, tab, &mut socket, &mut is_closing).await;
    close_and_drain(&context, tab, &mut socket).await;
    // This fails only if the match has ended, and then there is nothing to leave.
    let _ = context.actions.send((tab, Action::Close)).await;
    context.broadcast.remove_tab(tab);
}

/// Passes messages both ways until the tab or the match ends.
async fn exchange_messages(
    context: &SocketContext,
    tab: TabId,
    socket: &mut WebSocket,
    is_closing: &mut watch::Receiver<bool>,
) {
    let mut outbox = context.broadcast.subscribe();
    let mut cursor = 0;
    loop {
        let is_last_round = *is_closing.borrow();
        let lines = outbox.borrow_and_update().fetch(tab, &mut cursor);
        for line in lines {
            if let Err(error) = socket.send(Message::text(&*line)).await {
                tracing::debug!("tab {tab} can no longer be written to: {error}");
                return;
            }
        }
        if is_last_round {
            return;
        }
        let is_still_open = tokio::select! {
            changed = outbox.changed() => changed.is_ok(),
            changed = is_closing.changed() => changed.is_ok(),
            received = socket.recv() => match received {
                Some(Ok(message)) => forward(context, tab, message).await.is_continue(),
                Some(Err(_)) | None => false,
            },
        };
        if !is_still_open {
            return;
        }
    }
}

/// Closes the socket, and passes on what the tab has sent before it knew.
async fn close_and_drain(context: &SocketContext, tab: TabId, socket: &mut WebSocket) {
    // A socket that can no longer be written may still hold something to read.
    let _ = socket.send(Message::Close(None)).await;
    while let Some(Ok(message)) = socket.recv().await {
        // The socket is read to its end even if the match has ended.
        let _ = forward(context, tab, message).await;
    }
}

/// Hands a tab's message to the match. Returns `Break` if the match has ended.
async fn forward(context: &SocketContext, tab: TabId, message: Message) -> ControlFlow<()> {
    let Message::Text(text) = message else {
        return ControlFlow::Continue(());
    };
    match serde_json::from_str(&text) {
        Ok(action) => {
            let sent = context.actions.send((tab, action)).await;
            if sent.is_err() {
                return ControlFlow::Break(());
            }
        }
        Err(error) => context
            .broadcast
            .notify_problem(tab, &format!("That was not understood: {error}")),
    }
    ControlFlow::Continue(())
}
