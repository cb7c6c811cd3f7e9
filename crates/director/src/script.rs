//! Console text, read and checked before any of it runs.

use std::path::{Path, PathBuf};

use fragmind_support::text;

use crate::grave::{self, Retuning};
use crate::settings::{self, SETTINGS, Setting};
use crate::{Reply, Request, Settings, Wishes};

/// Files that one script may pull in, which also ends a loop of them.
const MOST_FILES: usize = 64;

/// Each command's name, its arguments and what it does.
const COMMANDS: [(&str, &str, &str); 12] = [
    ("ent_fire", "NAME INPUT [VALUE] [DELAY]", "sends an input to the map's entities of that name"),
    ("bot_spectate", "NAME", "moves a bot to the spectators, where a generator may take it"),
    (
        "bot_order",
        "ORDER [NAME]",
        "follow, fire, halt, advance, retreat or rally, called out by that bot or the first player",
    ),
    ("bot_voice_lines", "FILE", "adds the voice contexts and commands of a TOML file"),
    ("bot_add", "[N]", "adds bots, and keeps that many from then on"),
    ("bot_kick", "[NAME]", "removes a bot, and keeps that many from then on"),
    ("bot_kick_all", "", "removes all bots, and sets bot_minplayers_mode to 0"),
    ("status", "", "lists the bots and what they are doing"),
    ("exec", "FILE", "runs a file of these commands"),
    ("wait", "SECONDS", "pauses the script, in game time"),
    ("help", "[NAME]", "explains one name, or all"),
    ("quit", "", "ends the run"),
];

pub(crate) fn commands() -> impl Iterator<Item = (&'static str, &'static str, &'static str)> + Clone {
    COMMANDS.into_iter().chain(grave::COMMANDS)
}

#[derive(Clone, Debug)]
pub(crate) enum Statement {
    Enlist(Wishes),
    Retune(Retuning),
    Ask(Request),
    Set(&'static Setting, String),
    Show(&'static Setting),
    Add(usize),
    Kick(Option<String>),
    KickAll,
    /// What the host is asked as it stands.
    Pass(Reply),
    Status,
    Wait(f64),
    Help(Option<&'static str>),
    Quit,
}

/// The statements that were understood, and what is wrong with the rest.
#[derive(Clone, Debug, Default)]
pub struct Script {
    pub(crate) statements: Vec<Statement>,
    /// Each with its file and line, if it has them.
    pub problems: Vec<String>,
    /// The files that were read for it.
    #[doc(hidden)]
    pub files: Vec<PathBuf>,
    /// It may name no file.
    is_confined: bool,
}

impl Script {
    /// Reads what someone typed.
    pub fn typed(source: &str) -> Self {
        let mut script = Self::default();
        script.read(source, None);
        script
    }

    /// Like [`Self::typed`], for someone who is not to read or write this machine's files.
    pub fn remote(source: &str) -> Self {
        let mut script = Self { is_confined: true, ..Self::default() };
        script.read(source, None);
        script
    }

    /// A file that cannot be read is one of the problems.
    pub fn from_file(path: &Path) -> Self {
        let mut script = Self::default();
        let problem = script.include(path).err();
        script.problems.extend(problem);
        script
    }

    fn include(&mut self, path: &Path) -> Result<(), String> {
        self.files.push(path.to_owned());
        if self.files.len() > MOST_FILES {
            return Err(text::printable(&format!(
                "{}: more than {MOST_FILES} files are run; does one `exec` itself?",
                path.display()
            )));
        }
        self.read(&text::read(path)?, Some(path));
        Ok(())
    }

    fn read(&mut self, source: &str, file: Option<&Path>) {
        for (line, text) in (1..).zip(source.lines()) {
            for words in sentences(text) {
                if let Err(problem) = self.add(&words, file) {
                    let place = file.map_or(String::new(), |file| format!("{}, line {line}: ", file.display()));
                    self.problems.push(text::printable(&(place + &problem)));
                }
            }
        }
    }

    fn add(&mut self, words: &[&str], file: Option<&Path>) -> Result<(), String> {
        let words = match words {
            [set, rest @ ..]
                if !rest.is_empty() && ["set", "seta"].iter().any(|word| word.eq_ignore_ascii_case(set)) =>
            {
                rest
            }
            _ => words,
        };
        if let [wrapper, inner @ ..] = words
            && wrapper.eq_ignore_ascii_case("gravebot")
        {
            return sentences(&inner.join(" ")).iter().try_for_each(|words| self.add(words, file));
        }
        let name = known_name(words[0])?;
        if self.is_confined && names_file(name, &words[1..]) {
            return Err(format!("{name}: files cannot be read or written from here"));
        }
        let statement = match (name, &words[1..], SETTINGS.iter().find(|setting| setting.name == name)) {
            (_, [], Some(setting)) => Statement::Show(setting),
            (_, value, Some(setting)) => {
                let value = value.join(" ");
                (setting.write)(&mut Settings::default(), &value)
                    .map_err(|problem| format!("{name} cannot be `{value}`: {problem}"))?;
                Statement::Set(setting, value)
            }
            ("bot_add", [], _) => Statement::Add(1),
            ("bot_add", [count], _) => {
                Statement::Add(settings::players(count).map_err(|problem| format!("{name}: {problem}"))?)
            }
            ("bot_kick", [all], _) if all.eq_ignore_ascii_case("all") => Statement::KickAll,
            ("bot_kick", bot, _) => Statement::Kick((!bot.is_empty()).then(|| bot.join(" "))),
            ("bot_kick_all", [], _) => Statement::KickAll,
            ("bot_order", [words, speaker @ ..], _) => Statement::Ask(Request::Say {
                speaker: (!speaker.is_empty()).then(|| speaker.join(" ")),
                words: (*words).to_owned(),
            }),
            ("bot_voice_lines", [other], _) => {
                let path = beside(file, other);
                let lines = text::read(&path)?;
                self.files.push(path);
                Statement::Ask(Request::Lines(lines))
            }
            ("ent_fire", [target, input, rest @ ..], _)
                if rest.len() <= 2
                    && let Ok(delay @ 0.0..=1e9) = rest.get(1).unwrap_or(&"0").parse() =>
            {
                let [target, input, value] = [target, input, rest.first().unwrap_or(&"")].map(|&word| word.to_owned());
                Statement::Pass(Reply::Fire { target, input, value, delay })
            }
            ("bot_spectate", bot @ [_, ..], _) => Statement::Pass(Reply::Spectate(bot.join(" "))),
            ("status", [], _) => Statement::Status,
            ("exec", [other], _) => {
                return self.include(&beside(file, other));
            }
            ("wait", [seconds], _) if let Ok(seconds @ 0.0..=1e9) = seconds.parse() => Statement::Wait(seconds),
            ("help", [] | [_], _) => Statement::Help(words.get(1).map(|topic| known_name(topic)).transpose()?),
            ("quit", [], _) => Statement::Quit,
            (_, words, _) if let Some(statement) = grave::statement(name, words) => statement?,
            _ => {
                let arguments = commands().find(|command| command.0 == name).map_or("", |command| command.1);
                return Err(format!("write `{}`", [name, arguments].join(" ").trim_end()));
            }
        };
        self.statements.push(statement);
        Ok(())
    }
}

fn names_file(name: &str, arguments: &[&str]) -> bool {
    match name {
        "exec" | "bot_voice_lines" => true,
        "bot_personality" => arguments.iter().any(|word| word.contains(['.', '/', '\\'])),
        "waypoint" => arguments.iter().any(|word| ["save", "load"].contains(&word.to_lowercase().as_str())),
        _ => false,
    }
}

/// A name in a file is relative to that file.
fn beside(file: Option<&Path>, name: &str) -> PathBuf {
    file.and_then(Path::parent).unwrap_or(Path::new("")).join(name)
}

/// Team Fortress 2's names have `tf_` in front.
fn known_name(word: &str) -> Result<&'static str, String> {
    let lower_case = word.to_lowercase();
    let wanted = lower_case.strip_prefix("tf_").unwrap_or(&lower_case);
    let names = SETTINGS.iter().map(|setting| setting.name).chain(commands().map(|command| command.0));
    names.clone().find(|&name| name == wanted).ok_or_else(|| {
        let advice = Some(text::suggestion(wanted, names)).filter(|near| !near.is_empty());
        format!("no setting or command is named {word}{}", advice.as_deref().unwrap_or("; `help` lists them"))
    })
}

/// The words of each statement on a line. `;` parts statements, quotes hold a word together, and `//` or `#` starts a comment.
fn sentences(mut line: &str) -> Vec<Vec<&str>> {
    let mut sentences = vec![Vec::new()];
    loop {
        line = line.trim_start();
        let word;
        (word, line) = match line.as_bytes() {
            [] | [b'#', ..] | [b'/', b'/', ..] => break,
            [b';', ..] => {
                sentences.push(Vec::new());
                line = &line[1..];
                continue;
            }
            [b'"', ..] => line[1..].split_once('"').unwrap_or((&line[1..], "")),
            _ => {
                let blank = line.find(|c: char| c.is_whitespace() || c == ';').unwrap_or(line.len());
                line.split_at(line[..blank].find("//").unwrap_or(blank))
            }
        };
        sentences.last_mut().into_iter().for_each(|words| words.push(word));
    }
    sentences.retain(|words| !words.is_empty());
    sentences
}
