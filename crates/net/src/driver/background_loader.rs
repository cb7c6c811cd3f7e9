//! Loads maps on another thread. It loads one at a time, however often the server changes map.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use crate::client::connection::ServerConnection;
use crate::error::MapLoadError;
use crate::squad::{LoadOutcome, Squad};

pub(super) struct BackgroundLoader<C: ServerConnection> {
    sender: Sender<LoadOutcome<C::Config>>,
    receiver: Receiver<LoadOutcome<C::Config>>,
    is_busy: bool,
}

impl<C: ServerConnection> BackgroundLoader<C> {
    pub fn new() -> Self {
        let (sender, receiver) = mpsc::channel();
        Self {
            sender,
            receiver,
            is_busy: false,
        }
    }

    pub fn deliver_finished_load(&mut self, squad: &mut Squad<C>, now: Duration) {
        for outcome in self.receiver.try_iter() {
            squad.finish_loading(outcome, now);
            self.is_busy = false;
        }
    }

    pub fn start_requested_load(&mut self, squad: &mut Squad<C>) {
        if self.is_busy {
            return;
        }
        let Some(request) = squad.take_load_request() else {
            return;
        };
        self.is_busy = true;
        let sender = self.sender.clone();
        std::thread::spawn(move || {
            let load = || {
                C::load_map(
                    &request.config,
                    &request.sources,
                    request.download.as_deref(),
                )
            };
            // One map that brings out a bug must not keep the bots from the next.
            let result =
                catch_unwind(AssertUnwindSafe(load)).unwrap_or(Err(MapLoadError::Panicked));
            // Nobody is listening if the squad has quit in the meantime.
            let _ = sender.send(LoadOutcome {
                config: request.config,
                result,
            });
        });
    }
}
