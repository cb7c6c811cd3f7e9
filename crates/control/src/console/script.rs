//! Console text, read and checked before any of it runs.

use std::path::{Path, PathBuf};

use fragmind_support::text::{self, printable};

use super::command_table::{resolve_name, usage_error};
use super::error::{ParseError, ValueError};
use super::grave_commands;
use super::reply::Reply;
use super::statement::{MatchCommand, Statement, optional_name};
use super::tokenizer::split_statements;
use super::values::player_count;
use super::variables::{VARIABLES, Variable};
use crate::roster_file::{BotRoster, check_bot_name, is_number};
use crate::settings::Settings;

/// One script may pull in this many files, which also ends a loop of them.
const MAX_FILES: usize = 64;
const MAX_DELAY_SECONDS: f64 = 1e9;

/// Console text that has been read: the statements that were understood, and what is wrong with the
/// rest.
#[derive(Clone, Debug, Default)]
pub struct Script {
    pub(super) statements: Vec<Statement>,
    /// A message for each mistake, with its file and line if it has them.
    pub problems: Vec<String>,
    /// The files that were read for the script.
    #[doc(hidden)]
    pub files: Vec<PathBuf>,
    /// The Half-Life plug-in loads this library, which a file has named. Other hosts pass over it.
    #[doc(hidden)]
    pub game_library: Option<PathBuf>,
    forbids_files: bool,
}

impl Script {
    /// Reads what someone has typed.
    pub fn typed(source: &str) -> Self {
        let mut script = Self::default();
        script.read(source, None);
        script
    }

    /// Reads what was typed by someone who is not to read or write this machine's files.
    pub fn remote(source: &str) -> Self {
        let mut script = Self {
            forbids_files: true,
            ..Self::default()
        };
        script.read(source, None);
        script
    }

    /// Reads a file of commands. If it cannot be read, that is the script's one problem.
    pub fn from_file(path: &Path) -> Self {
        let mut script = Self::default();
        if let Err(error) = script.include(path) {
            script.problems.push(printable(&error.to_string()));
        }
        script
    }

    /// Reads a map's own file, if it has one in `folders` or in their `maps` folders. A server may
    /// have chosen `map`, so it is compared with the names that are there and never made into a
    /// path.
    #[doc(hidden)]
    pub fn of_map(map: &str, folders: &[PathBuf]) -> Option<Self> {
        let wanted = format!("{map}.cfg");
        let folders = folders
            .iter()
            .flat_map(|folder| [folder.clone(), folder.join("maps")]);
        let mut files = folders
            .filter_map(|folder| folder.read_dir().ok())
            .flatten()
            .flatten();
        let file = files.find(|file| file.file_name().eq_ignore_ascii_case(&wanted))?;
        Some(Self::from_file(&file.path()))
    }

    fn include(&mut self, path: &Path) -> Result<(), ParseError> {
        self.files.push(path.to_owned());
        if self.files.len() > MAX_FILES {
            return Err(ParseError::TooManyFiles {
                path: path.to_owned(),
                max: MAX_FILES,
            });
        }
        self.read(&text::read(path)?, Some(path));
        Ok(())
    }

    fn read(&mut self, source: &str, file: Option<&Path>) {
        for (line_number, line) in (1..).zip(source.lines()) {
            for words in split_statements(line) {
                if let Err(error) = self.add_statement(&words, file) {
                    let message = match file {
                        Some(file) => format!("{}, line {line_number}: {error}", file.display()),
                        None => error.to_string(),
                    };
                    self.problems.push(printable(&message));
                }
            }
        }
    }

    fn add_statement(&mut self, words: &[&str], file: Option<&Path>) -> Result<(), ParseError> {
        let Some((first, arguments)) = without_set_prefix(words).split_first() else {
            return Ok(());
        };
        // Grave Bot's dedicated servers wrap its commands in this one.
        if first.eq_ignore_ascii_case("gravebot") {
            for wrapped in split_statements(&arguments.join(" ")) {
                self.add_statement(&wrapped, file)?;
            }
            return Ok(());
        }
        if first.eq_ignore_ascii_case("game_library") && file.is_some() {
            let [library] = arguments else {
                let usage = "game_library FILE".to_owned();
                return Err(ParseError::Usage { usage });
            };
            self.game_library = Some(path_beside(file, library));
            return Ok(());
        }
        let name = resolve_name(first)?;
        if self.forbids_files && names_a_file(name, arguments) {
            return Err(ParseError::FilesForbidden { name });
        }
        let statement = match (name, arguments) {
            ("exec", [other_file]) => return self.include(&path_beside(file, other_file)),
            ("bot_voice_lines", [other_file]) => {
                self.read_voice_lines(path_beside(file, other_file))?
            }
            ("bot_roster", [other_file]) => {
                let roster = BotRoster::load(&path_beside(file, other_file))?;
                self.files.extend_from_slice(&roster.files);
                Statement::SetRoster(roster)
            }
            _ => parse_statement(name, arguments)?,
        };
        self.note_personality_files(&statement);
        self.statements.push(statement);
        Ok(())
    }

    fn note_personality_files(&mut self, statement: &Statement) {
        let mut settings = Settings::default();
        if let Statement::Set { variable, value } = statement
            && variable.name == "bot_personality"
            && (variable.write)(&mut settings, value).is_ok()
        {
            let files = settings
                .personalities
                .iter()
                .filter_map(|personality| personality.file());
            self.files.extend(files.map(Path::to_owned));
        }
    }

    fn read_voice_lines(&mut self, path: PathBuf) -> Result<Statement, ParseError> {
        let source = text::read(&path)?;
        self.files.push(path);
        Ok(Statement::InMatch(MatchCommand::AddVoiceLines { source }))
    }
}

/// Quake's own configuration files have `set` or `seta` before a variable.
fn without_set_prefix<'a>(words: &'a [&'a str]) -> &'a [&'a str] {
    match words {
        [first, rest @ ..] if !rest.is_empty() && is_any_of(first, ["set", "seta"]) => rest,
        _ => words,
    }
}

fn is_any_of(word: &str, choices: [&str; 2]) -> bool {
    choices
        .iter()
        .any(|choice| choice.eq_ignore_ascii_case(word))
}

fn parse_statement(name: &'static str, arguments: &[&str]) -> Result<Statement, ParseError> {
    if let Some(variable) = VARIABLES.iter().find(|variable| variable.name == name) {
        return parse_variable(variable, arguments);
    }
    let bad_argument = |cause| ParseError::Argument { name, cause };
    let statement = match (name, arguments) {
        ("bot_add", []) => Some(Statement::AddBots(1)),
        ("bot_add", [count]) if is_number(count) => Some(Statement::AddBots(
            player_count(count).map_err(bad_argument)?,
        )),
        ("bot_add", words) => Some(parse_named_bot(words).map_err(bad_argument)?),
        ("bot_kick", [word]) if word.eq_ignore_ascii_case("all") => Some(Statement::KickAll),
        ("bot_kick", bot) => Some(Statement::Kick(optional_name(bot))),
        ("bot_kick_all", []) => Some(Statement::KickAll),
        ("bot_order", [order, speaker @ ..]) => Some(Statement::InMatch(MatchCommand::Say {
            speaker: optional_name(speaker),
            words: (*order).to_owned(),
        })),
        ("bot_spectate", [_, ..]) => Some(Statement::ForHost(Reply::Spectate(arguments.join(" ")))),
        ("ent_fire", _) => parse_ent_fire(arguments).map(Statement::ForHost),
        ("status", []) => Some(Statement::ForHost(Reply::Status)),
        ("wait" | "pause", [seconds]) => {
            parse_delay(seconds).map(|seconds| Statement::Wait { seconds })
        }
        ("help", []) => Some(Statement::Help(None)),
        ("help", [topic]) => Some(Statement::Help(Some(resolve_name(topic)?))),
        ("quit", []) => Some(Statement::ForHost(Reply::Quit)),
        _ => grave_commands::parse(name, arguments).map_err(bad_argument)?,
    };
    statement.ok_or_else(|| usage_error(name))
}

fn parse_named_bot(words: &[&str]) -> Result<Statement, ValueError> {
    let name = words.join(" ");
    check_bot_name(&name).map_err(ValueError::Refused)?;
    Ok(Statement::AddNamedBot(name))
}

/// The value is tried on spare settings, so that a mistake shows before anything runs.
fn parse_variable(
    variable: &'static Variable,
    arguments: &[&str],
) -> Result<Statement, ParseError> {
    if arguments.is_empty() {
        return Ok(Statement::Show(variable));
    }
    let value = arguments.join(" ");
    match (variable.write)(&mut Settings::default(), &value) {
        Ok(()) => Ok(Statement::Set { variable, value }),
        Err(cause) => Err(ParseError::Setting {
            name: variable.name,
            value,
            cause,
        }),
    }
}

fn parse_ent_fire(arguments: &[&str]) -> Option<Reply> {
    let fire = |target: &str, input: &str, value: &str, delay: f64| Reply::Fire {
        target: target.to_owned(),
        input: input.to_owned(),
        value: value.to_owned(),
        delay,
    };
    match *arguments {
        [target, input] => Some(fire(target, input, "", 0.0)),
        [target, input, value] => Some(fire(target, input, value, 0.0)),
        [target, input, value, delay] => Some(fire(target, input, value, parse_delay(delay)?)),
        _ => None,
    }
}

fn parse_delay(word: &str) -> Option<f64> {
    word.parse()
        .ok()
        .filter(|seconds| (0.0..=MAX_DELAY_SECONDS).contains(seconds))
}

fn names_a_file(name: &str, arguments: &[&str]) -> bool {
    match name {
        "exec" | "bot_roster" | "bot_voice_lines" => true,
        "bot_personality" => arguments.iter().any(|word| word.contains(['.', '/', '\\'])),
        "waypoint" => arguments
            .iter()
            .any(|word| is_any_of(&word.to_lowercase(), ["save", "load"])),
        _ => false,
    }
}

/// A name in a file is relative to that file.
fn path_beside(file: Option<&Path>, name: &str) -> PathBuf {
    let folder = file.and_then(Path::parent).unwrap_or(Path::new(""));
    folder.join(name)
}
