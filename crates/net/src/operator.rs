//! What an operator can ask of the bots on one server, and what they are told.

use std::sync::mpsc::Sender;

use fragmind::native::{Console, Host, Reply, Script};
use serde::{Deserialize, Serialize};

use crate::options::ServerSettings;
use crate::password::Password;
use crate::report::ServerReport;

/// What the operator can do while the bots play.
pub enum OperatorCommand {
    /// The script's replies come as notices.
    Run(Script),
    /// The script's replies up to its first `wait` are sent back.
    Ask(Script, Sender<Answer>),
    Reconfigure(Box<ServerSettings>, Sender<Answer>),
    Quit,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    pub output: Vec<String>,
    pub problems: Vec<String>,
}

/// Something to tell the operator.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    /// The console's answer to a command.
    ConsoleReply(String),
    /// A routine event, such as a bot joining.
    Info(String),
    Warning(String),
    /// A line of the debug stream.
    StreamLine(String),
    /// This comes several times a second.
    Report(Box<ServerReport>),
}

/// The operator's side of one server. It exists before the server's protocol is known.
pub(crate) struct OperatorState {
    pub console: Console,
    pub settings: ServerSettings,
    /// The console's clock. It follows the game's while a bot plays, and real time otherwise.
    pub clock_seconds: f64,
    pub notices: Vec<Notice>,
}

impl OperatorState {
    pub fn new(settings: ServerSettings, seed: u64) -> Self {
        Self {
            console: settings.configuration.console(seed),
            settings,
            clock_seconds: 0.0,
            notices: Vec::new(),
        }
    }

    pub fn password(&self) -> Option<&str> {
        self.settings.password.as_ref().map(Password::as_str)
    }

    pub fn inform(&mut self, news: impl Into<String>) {
        self.notices.push(Notice::Info(news.into()));
    }

    pub fn warn(&mut self, warning: impl Into<String>) {
        self.notices.push(Notice::Warning(warning.into()));
    }

    /// Shows a reply that asks nothing of the bots, or says that it cannot be carried out.
    pub fn show(&mut self, reply: Reply) {
        match reply {
            Reply::Text(text) => self.notices.push(Notice::ConsoleReply(text)),
            Reply::Problem(problem) => self.warn(problem),
            _ => self.warn("that works only in `play` and `view`, where fragmind runs the game"),
        }
    }

    /// Takes the replies and the warnings out of the notices from `start` on.
    fn take_answer(&mut self, start: usize) -> Answer {
        let mut answer = Answer::default();
        for notice in self.notices.split_off(start) {
            match notice {
                Notice::ConsoleReply(text) => answer.output.push(text),
                Notice::Warning(problem) => answer.problems.push(problem),
                Notice::Info(_) | Notice::StreamLine(_) | Notice::Report(_) => {
                    self.notices.push(notice)
                }
            }
        }
        answer
    }
}

/// A console's host that takes an operator's commands.
pub(crate) trait OperatedHost: Host {
    fn operator(&mut self) -> &mut OperatorState;

    fn run_due_commands(&mut self) {
        let time = self.operator().clock_seconds;
        self.run_console(time);
    }

    fn obey(&mut self, command: OperatorCommand) {
        // What is due already goes first, so that its replies are not taken for this command's.
        self.run_due_commands();
        let first_notice = self.operator().notices.len();
        let asker = match command {
            OperatorCommand::Run(script) => {
                self.operator().console.submit(script);
                return;
            }
            OperatorCommand::Quit => {
                self.handle_reply(Reply::Quit);
                return;
            }
            OperatorCommand::Ask(script, asker) => {
                self.operator().console.submit(script);
                asker
            }
            OperatorCommand::Reconfigure(settings, asker) => {
                self.reconfigure(*settings);
                asker
            }
        };
        self.run_due_commands();
        // The asker may have stopped waiting.
        let _ = asker.send(self.operator().take_answer(first_notice));
    }

    fn reconfigure(&mut self, settings: ServerSettings) {
        let bot_names = self.bot_names();
        let old = self.operator().settings.configuration.clone();
        let (console, bots) = self.console_and_bots();
        let outcome = console.reconfigure(&old, &settings.configuration, &bot_names, bots);
        let operator = self.operator();
        match outcome {
            Ok(()) => operator.settings = settings,
            Err(problems) => operator
                .notices
                .extend(problems.into_iter().map(Notice::Warning)),
        }
    }
}
