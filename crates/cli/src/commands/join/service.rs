//! Keeps a thread running for each server, and passes the operator's commands on to them.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;
use fragmind_control::Script;
use fragmind_net::{Answer, OperatorCommand, ServerReport};
use fragmind_viewer::RemoteFeed;
use serde::Serialize;

use super::ServerList;
use super::address::ServerAddress;
use super::server_options::ServerPlan;
use super::server_thread::{NoticeOutput, ServerThread};
use super::shared_venues::SharedVenues;
use crate::terminal;

/// A server whose thread has failed, as when its name is not found, is started again this often.
const RESTART_INTERVAL: Duration = Duration::from_secs(30);
const ANSWER_TIMEOUT: Duration = Duration::from_secs(10);

pub struct Service {
    list: ServerList,
    venues: Arc<SharedVenues>,
    servers: Mutex<Vec<Server>>,
    event_sender: Sender<ServiceEvent>,
    next_id: AtomicUsize,
    /// This also counts the threads of servers that are no longer listed, whose bots are leaving.
    running_threads: AtomicUsize,
    is_quitting: AtomicBool,
    has_reload_failed: AtomicBool,
}

struct Server {
    id: usize,
    plan: ServerPlan,
    thread: Option<ServerThread>,
}

/// What wakes the supervisor.
pub enum ServiceEvent {
    ThreadEnded {
        server_id: usize,
        outcome: Result<()>,
    },
    QuitRequested,
}

#[derive(Serialize)]
pub struct AddressedReport {
    pub address: String,
    #[serde(flatten)]
    pub report: ServerReport,
}

/// An answer that a server's thread is yet to give.
struct PendingAnswer {
    prefix: String,
    receiver: Receiver<Answer>,
}

impl Service {
    /// Reads the servers' files, and starts nothing yet. The receiver is for [`Self::supervise`].
    pub(super) fn new(list: ServerList) -> Result<(Self, Receiver<ServiceEvent>)> {
        let (event_sender, events) = mpsc::channel();
        let service = Self {
            list,
            venues: Arc::default(),
            servers: Mutex::default(),
            event_sender,
            next_id: AtomicUsize::new(0),
            running_threads: AtomicUsize::new(0),
            is_quitting: AtomicBool::new(false),
            has_reload_failed: AtomicBool::new(false),
        };
        let plans = service.list.read_plans(&service.venues)?;
        service
            .servers()
            .extend(plans.into_iter().map(|plan| service.new_server(plan)));
        Ok((service, events))
    }

    fn new_server(&self, plan: ServerPlan) -> Server {
        Server {
            id: self.next_id.fetch_add(1, Ordering::Relaxed),
            plan,
            thread: None,
        }
    }

    fn servers(&self) -> MutexGuard<'_, Vec<Server>> {
        self.servers.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn show_in(&self, feed: RemoteFeed) {
        self.venues.feed.get_or_init(|| feed);
    }

    fn prefix_of(&self, server: &Server) -> String {
        if self.list.is_single() {
            String::new()
        } else {
            format!("{}: ", server.plan.address)
        }
    }

    pub fn start_stopped_servers(&self) {
        for server in self
            .servers()
            .iter_mut()
            .filter(|server| server.thread.is_none())
        {
            let output = NoticeOutput {
                prefix: self.prefix_of(server),
                feed: self.venues.feed.get().cloned(),
            };
            let server_id = server.id;
            let event_sender = self.event_sender.clone();
            // Sending fails only while the process ends.
            let on_end = move |outcome| {
                drop(event_sender.send(ServiceEvent::ThreadEnded { server_id, outcome }))
            };
            let keeps_trying = !self.list.is_single();
            self.running_threads.fetch_add(1, Ordering::SeqCst);
            server.thread = Some(ServerThread::start(
                server.plan.clone(),
                keeps_trying,
                output,
                on_end,
            ));
        }
    }

    /// Returns once the bots have left every server.
    pub fn supervise(&self, events: &Receiver<ServiceEvent>) -> Result<()> {
        let mut next_restart = Instant::now() + RESTART_INTERVAL;
        while !self.servers().is_empty() || self.running_threads.load(Ordering::SeqCst) > 0 {
            let time_left = next_restart.saturating_duration_since(Instant::now());
            match events.recv_timeout(time_left) {
                Ok(ServiceEvent::ThreadEnded { server_id, outcome }) => {
                    self.on_thread_end(server_id, outcome)?
                }
                Ok(ServiceEvent::QuitRequested) => {}
                Err(_) => {
                    self.start_stopped_servers();
                    next_restart = Instant::now() + RESTART_INTERVAL;
                }
            }
        }
        Ok(())
    }

    fn on_thread_end(&self, server_id: usize, outcome: Result<()>) -> Result<()> {
        self.running_threads.fetch_sub(1, Ordering::SeqCst);
        let mut servers = self.servers();
        let Some(index) = servers.iter().position(|server| server.id == server_id) else {
            return Ok(());
        };
        let Err(error) = outcome else {
            servers.remove(index);
            return Ok(());
        };
        let error = error.context(servers[index].plan.address.to_string());
        if self.list.is_single() {
            return Err(error);
        }
        terminal::warn(&format!(
            "{error:#}; trying again within {} s",
            RESTART_INTERVAL.as_secs()
        ));
        servers[index].thread = None;
        Ok(())
    }

    pub fn quit(&self) {
        let mut servers = self.servers();
        self.is_quitting.store(true, Ordering::SeqCst);
        for server in servers.drain(..) {
            server.send(OperatorCommand::Quit);
        }
        // This wakes the supervisor even if no thread is running.
        let _ = self.event_sender.send(ServiceEvent::QuitRequested);
    }

    /// Runs a script on every server. The replies go to the log.
    pub fn run_everywhere(&self, script: &Script) {
        for server in self.servers().iter() {
            server.send(OperatorCommand::Run(script.clone()));
        }
    }

    /// Runs a script on the servers that `address` names, or on all, and waits for the replies.
    pub fn ask(&self, script: &Script, address: Option<&ServerAddress>) -> Answer {
        let pending = self
            .servers()
            .iter()
            .filter(|server| server.is_selected_by(address))
            .map(|server| {
                self.send_question(server, |asker| OperatorCommand::Ask(script.clone(), asker))
            })
            .collect();
        collect_answers(pending)
    }

    fn send_question(
        &self,
        server: &Server,
        command: impl FnOnce(Sender<Answer>) -> OperatorCommand,
    ) -> PendingAnswer {
        let (asker, receiver) = mpsc::channel();
        server.send(command(asker));
        PendingAnswer {
            prefix: self.prefix_of(server),
            receiver,
        }
    }

    /// Reads all the files again, logs the outcome and returns any problems. If a file is faulty,
    /// the old settings stay in force.
    pub fn reload(&self) -> Vec<String> {
        let problems = match self.list.read_plans(&self.venues) {
            Ok(plans) => self.apply_plans(plans).problems,
            Err(error) => vec![format!("{error:#}")],
        };
        self.has_reload_failed
            .store(!problems.is_empty(), Ordering::Relaxed);
        if problems.is_empty() {
            terminal::note("the settings have been read again");
        }
        let explain = |problem| format!("{problem}; the old settings stay in force");
        let problems: Vec<String> = problems.iter().map(explain).collect();
        terminal::warn_all(&problems);
        problems
    }

    fn apply_plans(&self, plans: Vec<ServerPlan>) -> Answer {
        let mut servers = self.servers();
        if self.is_quitting.load(Ordering::SeqCst) {
            return Answer::default();
        }
        let mut unlisted = std::mem::take(&mut *servers);
        let mut pending = Vec::new();
        for plan in plans {
            let Some(index) = unlisted.iter().position(|server| server.can_take(&plan)) else {
                servers.push(self.new_server(plan));
                continue;
            };
            let mut server = unlisted.remove(index);
            if server.thread.is_some() {
                let settings = Box::new(plan.settings.clone());
                pending.push(self.send_question(&server, |asker| {
                    OperatorCommand::Reconfigure(settings, asker)
                }));
            }
            server.plan = plan;
            servers.push(server);
        }
        for server in unlisted {
            server.send(OperatorCommand::Quit);
        }
        drop(servers);
        self.start_stopped_servers();
        collect_answers(pending)
    }

    pub fn has_reload_failed(&self) -> bool {
        self.has_reload_failed.load(Ordering::Relaxed)
    }

    /// Returns how the bots stand on the servers that `address` names, or on all.
    pub fn status(&self, address: Option<&ServerAddress>) -> Vec<AddressedReport> {
        let status = |server: &Server| AddressedReport {
            address: server.plan.address.to_string(),
            report: server
                .thread
                .as_ref()
                .map(ServerThread::report)
                .unwrap_or_default(),
        };
        self.servers()
            .iter()
            .filter(|server| server.is_selected_by(address))
            .map(status)
            .collect()
    }
}

impl Server {
    fn send(&self, command: OperatorCommand) {
        if let Some(thread) = &self.thread {
            thread.send(command);
        }
    }

    /// Returns whether the bots can stay on for `plan`. They cannot change their protocol.
    fn can_take(&self, plan: &ServerPlan) -> bool {
        if self.plan.address != plan.address {
            return false;
        }
        if self.plan.protocol == plan.protocol {
            return true;
        }
        // A protocol that gets no answer may be the very mistake that the new plan mends.
        let report = self.thread.as_ref().map(ServerThread::report);
        let Some(spoken) = report
            .filter(|report| report.up)
            .and_then(|report| report.game)
        else {
            return false;
        };
        plan.protocol.is_none_or(|wanted| wanted == spoken)
    }

    /// Returns whether `address` names this server. No address selects every server.
    fn is_selected_by(&self, address: Option<&ServerAddress>) -> bool {
        address.is_none_or(|address| self.plan.address.is_named_by(address))
    }
}

fn collect_answers(pending: Vec<PendingAnswer>) -> Answer {
    let deadline = Instant::now() + ANSWER_TIMEOUT;
    let mut all = Answer::default();
    for PendingAnswer { prefix, receiver } in pending {
        let time_left = deadline.saturating_duration_since(Instant::now());
        let answer = receiver.recv_timeout(time_left).unwrap_or_else(|_| Answer {
            problems: vec!["the bots of this server are not running; the log says why".to_owned()],
            ..Answer::default()
        });
        let with_prefix = |text: &String| format!("{prefix}{text}");
        all.output.extend(answer.output.iter().map(with_prefix));
        all.problems.extend(answer.problems.iter().map(with_prefix));
    }
    all
}
