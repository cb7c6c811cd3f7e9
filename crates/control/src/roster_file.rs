//! The roster file, in which an operator names the bots and says how each looks and plays.

use std::path::{Path, PathBuf};

use fragmind_bot::{BrainKind, Personality};
use fragmind_support::settings_file::{SettingsError, check_version, from_toml};
use fragmind_support::text::{self, ReadError, printable};
use fragmind_team::Looks;
use serde::Deserialize;

use crate::bot_tag::{BotTag, BotTagError};
use crate::settings::SkillChoice;

const FILE_VERSION: u32 = 1;
const MAX_NAME_CHARS: usize = 21;
const MAX_SKIN_CHARS: usize = 32;
const MAX_CHAT_CHARS: usize = 140;
/// A name or a skin may have these besides letters and digits. Every server passes them on.
const NAME_PUNCTUATION: &str = " ./_-";
/// These would end a chat command, or be replaced by the server.
const FORBIDDEN_IN_CHAT: &str = "\";%\\";
/// The hues are Half-Life's, from 0 to 255.
const COLOURS: [(&str, u8); 8] = [
    ("red", 0),
    ("orange", 21),
    ("yellow", 43),
    ("green", 85),
    ("cyan", 128),
    ("blue", 170),
    ("purple", 195),
    ("pink", 225),
];

/// The bots that an operator has described. They join in this order, ahead of any others.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BotRoster {
    pub(crate) tag: BotTag,
    pub(crate) bots: Vec<RosterBot>,
    /// The roster was read from these files.
    pub files: Vec<PathBuf>,
}

/// One bot of a roster. The console's settings give whatever it leaves out.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RosterBot {
    pub name: String,
    pub looks: Looks,
    pub brain: Option<BrainKind>,
    pub skill: Option<SkillChoice>,
    pub personality: Option<&'static Personality>,
    pub may_chat: bool,
    /// These replace the personality's lines, unless there are none.
    pub chat_lines: Vec<String>,
}

/// Why a roster cannot be loaded.
#[derive(Debug, thiserror::Error)]
pub enum RosterError {
    /// The file cannot be read.
    #[error(transparent)]
    Unreadable(#[from] ReadError),
    /// The file's text is wrong.
    #[error("{}", printable(&format!("{}: {problem}", path.display())))]
    Invalid {
        /// The roster's file.
        path: PathBuf,
        /// What is wrong in it.
        problem: RosterProblem,
    },
}

/// What is wrong in the text of a roster.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum RosterProblem {
    #[error(transparent)]
    Malformed(#[from] SettingsError),
    #[error(transparent)]
    Tag(#[from] BotTagError),
    #[error("two bots are named {0}")]
    RepeatedName(String),
    #[error("the bot {name}: {cause}")]
    Bot { name: String, cause: BotError },
}

type BotError = Box<dyn std::error::Error + Send + Sync>;

#[derive(Debug, thiserror::Error)]
enum EntryError {
    #[error("its {key} must have 1 to {max_chars} ASCII letters, digits, spaces or any of . / _ -")]
    Unsendable { key: &'static str, max_chars: usize },
    #[error("`bot_add` and `bot_kick` would not take that for a name")]
    ReservedName,
    #[error("give one colour or two")]
    ColourCount,
    #[error(
        "`{0}` cannot be said; a line has 1 to {MAX_CHAT_CHARS} ASCII characters, and none of {FORBIDDEN_IN_CHAT}"
    )]
    UnsendableChat(String),
    #[error("only a tactician has chat lines of its own; for another brain give true or false")]
    ChatLinesNeedTactician,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RosterFile {
    #[serde(rename = "version")]
    _version: u32,
    tag: Option<String>,
    #[serde(default)]
    bots: Vec<BotEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BotEntry {
    name: String,
    #[serde(alias = "skin")]
    model: Option<String>,
    #[serde(alias = "colors")]
    colours: Option<Vec<String>>,
    brain: Option<String>,
    skill: Option<SkillEntry>,
    personality: Option<String>,
    chat: Option<ChatEntry>,
}

/// A skill as a settings file has it.
#[derive(Clone, Deserialize)]
#[serde(untagged, expecting = "a skill is a name in quotes, or a number")]
pub enum SkillEntry {
    /// A name such as `hard`.
    Name(String),
    /// A number from 0 to 3.
    Level(f32),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "chat is true, false or a list of lines")]
enum ChatEntry {
    Switch(bool),
    Lines(Vec<String>),
}

impl BotRoster {
    /// Reads a roster file.
    ///
    /// # Errors
    /// Fails if the file, or a personality that it names, cannot be read or is not valid.
    pub fn load(path: &Path) -> Result<Self, RosterError> {
        Self::parse(&text::read(path)?, path).map_err(|problem| RosterError::Invalid {
            path: path.to_owned(),
            problem,
        })
    }

    fn parse(source: &str, path: &Path) -> Result<Self, RosterProblem> {
        check_version(source, "rosters", FILE_VERSION)?;
        let file: RosterFile = from_toml(source)?;
        let folder = path.parent().unwrap_or(Path::new(""));
        let mut roster = Self {
            files: vec![path.to_owned()],
            ..Self::default()
        };
        if let Some(tag) = file.tag {
            roster.tag = tag.parse()?;
        }
        for entry in file.bots {
            let name = entry.name.clone();
            if roster.find(&name).is_some() {
                return Err(RosterProblem::RepeatedName(name));
            }
            let bot = entry
                .check(folder)
                .map_err(|cause| RosterProblem::Bot { name, cause })?;
            let personality_file = bot.personality.and_then(Personality::file);
            roster.files.extend(personality_file.map(Path::to_owned));
            roster.bots.push(bot);
        }
        Ok(roster)
    }

    /// Finds a bot by its name, in any case.
    pub(crate) fn find(&self, name: &str) -> Option<&RosterBot> {
        self.bots
            .iter()
            .find(|bot| bot.name.eq_ignore_ascii_case(name))
    }
}

impl SkillEntry {
    /// Returns the skill as it would be typed.
    pub fn text(&self) -> String {
        match self {
            Self::Name(name) => name.clone(),
            Self::Level(level) => level.to_string(),
        }
    }
}

impl BotEntry {
    /// A personality's file is relative to `folder`.
    fn check(self, folder: &Path) -> Result<RosterBot, BotError> {
        check_bot_name(&self.name)?;
        if let Some(model) = &self.model {
            check_sendable(model, "model", MAX_SKIN_CHARS)?;
        }
        let brain: Option<BrainKind> = self.brain.map(|name| name.parse()).transpose()?;
        let skill = self.skill.map(|skill| skill.text().parse()).transpose()?;
        let personality = self
            .personality
            .map(|name| Personality::load_from(folder, &name))
            .transpose()?;

        let may_chat = !matches!(self.chat, Some(ChatEntry::Switch(false)));
        let chat_lines = match self.chat {
            Some(ChatEntry::Lines(lines)) => lines,
            Some(ChatEntry::Switch(_)) | None => Vec::new(),
        };
        if !chat_lines.is_empty() && brain.is_some_and(|brain| brain != BrainKind::Tactician) {
            return Err(EntryError::ChatLinesNeedTactician.into());
        }
        for line in &chat_lines {
            check_chat_line(line)?;
        }

        Ok(RosterBot {
            name: self.name,
            looks: Looks {
                skin: self.model,
                colours: hues(self.colours.as_deref())?,
            },
            brain,
            skill,
            personality,
            may_chat,
            chat_lines,
        })
    }
}

/// Refuses a name that a server would change, or that a command would misread.
pub(crate) fn check_bot_name(name: &str) -> Result<(), BotError> {
    check_sendable(name, "name", MAX_NAME_CHARS)?;
    if name.eq_ignore_ascii_case("all") || is_number(name) {
        return Err(EntryError::ReservedName.into());
    }
    Ok(())
}

/// Returns whether `bot_add` takes this word for a count, and not for a name.
pub(crate) fn is_number(word: &str) -> bool {
    word.parse::<f64>().is_ok_and(f64::is_finite)
}

fn check_sendable(text: &str, key: &'static str, max_chars: usize) -> Result<(), EntryError> {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || NAME_PUNCTUATION.contains(c);
    let fits = (1..=max_chars).contains(&text.len()) && text.trim() == text;
    if fits && text.chars().all(is_allowed) {
        Ok(())
    } else {
        Err(EntryError::Unsendable { key, max_chars })
    }
}

fn check_chat_line(line: &str) -> Result<(), BotError> {
    let is_allowed = |c: char| (c == ' ' || c.is_ascii_graphic()) && !FORBIDDEN_IN_CHAT.contains(c);
    if !(1..=MAX_CHAT_CHARS).contains(&line.len()) || !line.chars().all(is_allowed) {
        return Err(EntryError::UnsendableChat(line.to_owned()).into());
    }
    Ok(Personality::check_chat_line(line)?)
}

/// Returns the hues of the top and of the bottom half. A single colour is for both.
fn hues(names: Option<&[String]>) -> Result<[Option<u8>; 2], BotError> {
    let hue = |name: &str| {
        text::one_of("colours", name, &COLOURS, |(name, _)| name).map(|(_, hue)| Some(hue))
    };
    match names {
        None => Ok([None; 2]),
        Some([both]) => Ok([hue(both)?; 2]),
        Some([top, bottom]) => Ok([hue(top)?, hue(bottom)?]),
        Some(_) => Err(EntryError::ColourCount.into()),
    }
}
