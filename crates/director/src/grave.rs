//! The console commands of Grave Bot that are more than a setting.

use fragmind_bot::{Tuning, Tweak};
use fragmind_game::Skill;
use fragmind_world::Team;

use crate::editor::Edit;
use crate::script::Statement;
use crate::{Request, Wishes};

/// Each command's name, its arguments and what it does.
pub(crate) const COMMANDS: [(&str, &str, &str); 11] = [
    (
        "addbot",
        "[SKILL NAME SKIN TOP BOTTOM] or [SKILL TEAM MODEL NAME]",
        "adds one bot; SKILL is 1 to 5, TEAM 1 to 3, and NULL keeps a default",
    ),
    ("kickall", "", "the same as bot_kick_all"),
    ("botinfo", "NAME", "tells what a bot has and is doing"),
    ("botrole", "[NAME]", "tells a bot's role and mission, or everyone's"),
    ("botweapon", "CLASS [PROPERTY VALUE]", "shows or changes how bots use a weapon"),
    ("bot_speed", "SKILL FACTOR", "the share of full speed at which bots of a botskill walk"),
    ("bot_reaction_time_min", "SKILL SECONDS", "the least reaction time of grave at a botskill"),
    ("bot_reaction_time_max", "SKILL SECONDS", "and the most"),
    ("bot_si_defend", "TEAM PERCENT", "the share of team 1 or 2 that defends; below 0 it follows the score"),
    ("waypoint", "WHAT", "edits waypoints; `waypoint menu` tells how"),
    ("pathwaypoint", "on, off, create1, create2, remove1 or remove2", "shows and edits their links"),
];

/// A change to the tuning that has been checked.
#[derive(Clone, Debug)]
pub(crate) enum Retuning {
    Speed(usize, f32),
    LeastReaction(usize, f32),
    MostReaction(usize, f32),
    Defenders(Team, Option<f32>),
    Weapon(Tweak),
}

impl Retuning {
    pub fn apply(self, tuning: &mut Tuning) {
        match self {
            Self::Speed(row, factor) => tuning.speeds[row] = factor,
            Self::LeastReaction(row, seconds) => tuning.least_reactions[row] = Some(seconds),
            Self::MostReaction(row, seconds) => tuning.most_reactions[row] = Some(seconds),
            Self::Defenders(team, share) => tuning.defender_shares[team as usize] = share,
            Self::Weapon(tweak) => {
                tuning.tweaks.retain(|earlier| !tweak.replaces(earlier));
                tuning.tweaks.push(tweak);
            }
        }
    }
}

/// `None` if the words do not fit the command.
pub(crate) fn statement(name: &str, words: &[&str]) -> Option<Result<Statement, String>> {
    let row = |skill: &str| botskill(skill).map(|skill| skill.botskill() - 1);
    let retune = |skill: &str, value: &str, most: f32, change: fn(usize, f32) -> Retuning| {
        Ok(Statement::Retune(change(row(skill)?, number(value, 0.0, most)?)))
    };
    let statement = match (name, words) {
        ("addbot", _) if words.len() <= 5 => wishes(words).map(Statement::Enlist),
        ("kickall", []) => Ok(Statement::KickAll),
        ("botinfo", [_, ..]) => Ok(Statement::Ask(Request::Info(words.join(" ")))),
        ("botrole", _) => Ok(Statement::Ask(Request::Roles((!words.is_empty()).then(|| words.join(" "))))),
        ("botweapon", [class]) => Ok(Statement::Ask(Request::Weapon { class: (*class).to_owned(), is_quiet: false })),
        ("botweapon", [class, field, value]) => number(value, -1e6, 1e6)
            .and_then(|value| Tweak::new(class, field, value))
            .map(|tweak| Statement::Retune(Retuning::Weapon(tweak))),
        ("bot_speed", [skill, factor]) => retune(skill, factor, 1.0, Retuning::Speed),
        ("bot_reaction_time_min", [skill, seconds]) => retune(skill, seconds, 60.0, Retuning::LeastReaction),
        ("bot_reaction_time_max", [skill, seconds]) => retune(skill, seconds, 60.0, Retuning::MostReaction),
        ("bot_si_defend", [team @ ("1" | "2"), percent]) => number(percent, -1e6, 100.0).map(|percent| {
            Statement::Retune(Retuning::Defenders(
                Team::RED_AND_BLUE[usize::from(*team == "2")],
                (percent >= 0.0).then_some(percent / 100.0),
            ))
        }),
        ("waypoint" | "pathwaypoint", _) => {
            Edit::parse(name == "pathwaypoint", words)?.map(|edit| Statement::Ask(Request::Edit(edit)))
        }
        _ => return None,
    };
    Some(statement.map_err(|problem| format!("{name}: {problem}")))
}

pub(crate) fn botskill(word: &str) -> Result<Skill, String> {
    word.parse().ok().and_then(Skill::from_botskill).ok_or_else(|| "a botskill is from 1, the best, to 5".to_owned())
}

pub(crate) fn number(word: &str, least: f32, most: f32) -> Result<f32, String> {
    word.parse()
        .ok()
        .filter(|number| (least..=most).contains(number))
        .ok_or_else(|| format!("`{word}` is no number from {least} to {most}"))
}

/// Science and Industry's form is told by the team in second place.
fn wishes(words: &[&str]) -> Result<Wishes, String> {
    let word = |at: usize| words.get(at).copied().filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("null"));
    let colour = |at: usize| word(at).map(|word| number(word, 0.0, 255.0).map(|hue| hue as u8)).transpose();
    let (skill, skin) = (word(0).map(botskill).transpose()?, word(2).map(str::to_owned));
    Ok(match word(1) {
        Some(team @ ("1" | "2" | "3")) => {
            let team =
                [("1", Team::Red), ("2", Team::Blue)].into_iter().find(|named| named.0 == team).map(|named| named.1);
            Wishes { skill, team, name: word(3).map(str::to_owned), skin, colours: [None; 2] }
        }
        name => Wishes { skill, team: None, name: name.map(str::to_owned), skin, colours: [colour(3)?, colour(4)?] },
    })
}
