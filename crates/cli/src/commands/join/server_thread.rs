//! The thread that runs the bots of one server, so that no server can hold up another.

use std::hash::{BuildHasher, RandomState};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Result, anyhow};
use fragmind_net::{JoinOptions, Notice, OperatorCommand, ServerReport};
use fragmind_viewer::RemoteFeed;

use super::server_options::ServerPlan;
use crate::terminal;

pub struct ServerThread {
    commands: Sender<OperatorCommand>,
    report: Arc<Mutex<ServerReport>>,
}

/// Where one server's notices go.
pub struct NoticeOutput {
    /// Each line starts with this, which names the server if there are several.
    pub prefix: String,
    pub feed: Option<RemoteFeed>,
}

impl ServerThread {
    /// Starts the bots, and calls `on_end` once they have all left.
    pub fn start(
        plan: ServerPlan,
        keeps_trying: bool,
        output: NoticeOutput,
        on_end: impl FnOnce(Result<()>) + Send + 'static,
    ) -> Self {
        let (commands, receiver) = mpsc::channel();
        let report = Arc::default();
        let thread_report = Arc::clone(&report);
        std::thread::spawn(move || {
            let play = || play(plan, keeps_trying, &receiver, &output, &thread_report);
            let outcome = catch_unwind(AssertUnwindSafe(play));
            on_end(
                outcome.unwrap_or_else(|_| Err(anyhow!("a bug in fragmind has stopped the bots"))),
            );
        });
        Self { commands, report }
    }

    pub fn send(&self, command: OperatorCommand) {
        // A thread that has ended drops the command, and whoever waits for an answer notices that.
        let _ = self.commands.send(command);
    }

    pub fn report(&self) -> ServerReport {
        self.report
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone()
    }
}

fn play(
    plan: ServerPlan,
    keeps_trying: bool,
    commands: &Receiver<OperatorCommand>,
    output: &NoticeOutput,
    latest_report: &Mutex<ServerReport>,
) -> Result<()> {
    let server = plan.address.resolve()?;
    let options = JoinOptions {
        settings: plan.settings,
        protocol: plan.protocol,
        seed: RandomState::new().hash_one(0),
        streams_debug: output.feed.is_some(),
        keeps_trying,
    };
    fragmind_net::join(server, options, commands, |notice| match notice {
        Notice::Report(report) => {
            *latest_report.lock().unwrap_or_else(PoisonError::into_inner) = *report
        }
        Notice::ConsoleReply(text) => output.show_reply(&text),
        Notice::Info(news) => terminal::note(&format!("{}{news}", output.prefix)),
        Notice::Warning(warning) => output.show_warning(&warning),
        Notice::StreamLine(line) => {
            if let Some(feed) = &output.feed {
                feed.show(&line);
            }
        }
    })?;
    Ok(())
}

impl NoticeOutput {
    fn show_reply(&self, text: &str) {
        // The bots play on even if nobody reads their output any more.
        let _ = terminal::print(&format!("{}{text}", self.prefix));
        if let Some(feed) = &self.feed {
            feed.print(text, false);
        }
    }

    fn show_warning(&self, warning: &str) {
        terminal::warn(&format!("{}{warning}", self.prefix));
        if let Some(feed) = &self.feed {
            feed.print(warning, true);
        }
    }
}
