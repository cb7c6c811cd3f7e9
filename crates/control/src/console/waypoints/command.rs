//! Reads the arguments of `waypoint` and `pathwaypoint`.

use std::path::PathBuf;

use fragmind_formats::Overwrite;
use fragmind_support::text;
use fragmind_world::Vec3;

use super::flags::FLAGS;
use crate::console::error::ValueError;
use crate::console::values::number;

const MAX_COORDINATE: f32 = 1e6;

pub(super) const MENU: &str = "\
waypoint at X Y Z | at NAME | at   work at a place, at a bot, or at the first player
waypoint on | off | info           list the points around after each edit; or tell of the one here
waypoint add | delete              a point here, linked to those that can be walked to
waypoint setflag FLAG              team [1-4], jump, crouch, duckjump, ladder, lift, door, health, armor, sniper [YAW],
                                   weapon, ammo, item, defend, itemname [CLASS], update
waypoint clearflag [FLAG]          one of those, aim, or all
waypoint update                    let every point refer to the item by it
waypoint distance A B              the length of the way between two points
waypoint save [FILE] [--force]     to the file in use unless one is named; --force replaces any other waypoint file
waypoint load [FILE]               from the file in use unless one is named";

#[derive(Clone, Debug, PartialEq)]
pub(in crate::console) enum WaypointCommand {
    Menu,
    ListPoints(bool),
    ListLinks(bool),
    MoveCursor(Cursor),
    Info,
    Add,
    Delete,
    UpdateItems,
    SetFlag {
        flag: &'static str,
        argument: Option<String>,
    },
    /// Without a flag, all are cleared.
    ClearFlag(Option<&'static str>),
    Distance {
        from: String,
        to: String,
    },
    /// Without a path, it is the file in use that is saved or loaded.
    Save {
        path: Option<PathBuf>,
        overwrite: Overwrite,
    },
    Load(Option<PathBuf>),
    /// Notes the point at the cursor as the start of a link.
    StartLink,
    /// These two act on the link from that point to the one at the cursor.
    CreateLink,
    RemoveLink,
}

/// Says where the editing is done.
#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::console) enum Cursor {
    #[default]
    FirstPlayer,
    Bot(String),
    Position(Vec3),
}

impl WaypointCommand {
    /// Returns `None` if the words are no form of `waypoint`.
    pub fn parse_waypoint(words: &[&str]) -> Result<Option<Self>, ValueError> {
        let Some((verb, arguments)) = words.split_first() else {
            return Ok(None);
        };
        let command = match (verb.to_lowercase().as_str(), arguments) {
            ("menu", []) => Some(Self::Menu),
            ("on", []) => Some(Self::ListPoints(true)),
            ("off", []) => Some(Self::ListPoints(false)),
            ("at", _) => parse_cursor(arguments).map(Self::MoveCursor),
            ("info", []) => Some(Self::Info),
            ("add", []) => Some(Self::Add),
            ("delete", []) => Some(Self::Delete),
            ("update", []) => Some(Self::UpdateItems),
            ("setflag", [flag] | [flag, _]) => Some(Self::SetFlag {
                flag: parse_flag(flag, ["itemname", "update"])?,
                argument: arguments.get(1).map(|&word| word.to_owned()),
            }),
            ("clearflag", []) => Some(Self::ClearFlag(None)),
            ("clearflag", [flag]) => Some(Self::ClearFlag(Some(parse_flag(
                flag,
                ["itemname", "aim"],
            )?))),
            ("distance", &[from, to]) => Some(Self::Distance {
                from: from.to_owned(),
                to: to.to_owned(),
            }),
            ("save", [path @ .., "--force"]) => parse_save(path, Overwrite::Always),
            ("save", path) => parse_save(path, Overwrite::Never),
            ("load", []) => Some(Self::Load(None)),
            ("load", [path]) => Some(Self::Load(Some(PathBuf::from(path)))),
            _ => None,
        };
        Ok(command)
    }

    /// Returns `None` if the words are no form of `pathwaypoint`.
    pub fn parse_pathwaypoint(words: &[&str]) -> Option<Self> {
        let [verb] = words else {
            return None;
        };
        match verb.to_lowercase().as_str() {
            "on" => Some(Self::ListLinks(true)),
            "off" => Some(Self::ListLinks(false)),
            "create1" | "remove1" => Some(Self::StartLink),
            "create2" => Some(Self::CreateLink),
            "remove2" => Some(Self::RemoveLink),
            _ => None,
        }
    }
}

/// A bot's name is one word, or two with its rank.
fn parse_cursor(words: &[&str]) -> Option<Cursor> {
    let coordinate = |word| number(word, -MAX_COORDINATE, MAX_COORDINATE).ok();
    match *words {
        [] => Some(Cursor::FirstPlayer),
        [_] | [_, _] => Some(Cursor::Bot(words.join(" "))),
        [x, y, z] => Some(Cursor::Position(Vec3::new(
            coordinate(x)?,
            coordinate(y)?,
            coordinate(z)?,
        ))),
        _ => None,
    }
}

/// `extra_names` are the words that the command takes besides the marks.
fn parse_flag(word: &str, extra_names: [&'static str; 2]) -> Result<&'static str, ValueError> {
    let names: Vec<&str> = FLAGS
        .iter()
        .map(|&(name, _)| name)
        .chain(extra_names)
        .collect();
    Ok(text::one_of("flags", word, &names, |name| name)?)
}

/// Returns `None` unless `words` are one path or none. A mistyped option is not taken for a path.
fn parse_save(words: &[&str], overwrite: Overwrite) -> Option<WaypointCommand> {
    let path = match words {
        [] => None,
        [path] if !path.starts_with("--") => Some(PathBuf::from(path)),
        _ => return None,
    };
    Some(WaypointCommand::Save { path, overwrite })
}
