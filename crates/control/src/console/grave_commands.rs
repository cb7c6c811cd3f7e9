//! Reads those of Grave Bot's console commands that are more than a setting.

use fragmind_bot::WeaponTweak;
use fragmind_world::Team;

use super::error::ValueError;
use super::statement::{BotRequest, MatchCommand, Statement, TuningChange, optional_name};
use super::values::{botskill, number};
use super::waypoints::WaypointCommand;

const MAX_ADDBOT_ARGUMENTS: usize = 5;
const MAX_REACTION_SECONDS: f32 = 60.0;
/// This bounds the numbers that have no natural limit.
const MAX_MAGNITUDE: f32 = 1e6;

/// Returns `None` if the arguments do not fit the command.
pub(super) fn parse(name: &str, arguments: &[&str]) -> Result<Option<Statement>, ValueError> {
    let edit_waypoints = |command| Statement::InMatch(MatchCommand::EditWaypoints(command));
    let statement = match (name, arguments) {
        ("addbot", _) if arguments.len() <= MAX_ADDBOT_ARGUMENTS => {
            Statement::AddCustomBot(parse_addbot(arguments)?)
        }
        ("kickall", []) => Statement::KickAll,
        ("botinfo", [_, ..]) => Statement::InMatch(MatchCommand::BotInfo {
            name: arguments.join(" "),
        }),
        ("botrole", _) => Statement::InMatch(MatchCommand::BotRole {
            name: optional_name(arguments),
        }),
        ("botweapon", [class]) => Statement::InMatch(MatchCommand::DescribeWeapon {
            class: (*class).to_owned(),
        }),
        ("waypoint", _) => {
            return Ok(WaypointCommand::parse_waypoint(arguments)?.map(edit_waypoints));
        }
        ("pathwaypoint", _) => {
            return Ok(WaypointCommand::parse_pathwaypoint(arguments).map(edit_waypoints));
        }
        _ => return Ok(parse_tuning_change(name, arguments)?.map(Statement::Tune)),
    };
    Ok(Some(statement))
}

fn parse_tuning_change(name: &str, arguments: &[&str]) -> Result<Option<TuningChange>, ValueError> {
    let row = |skill: &str| botskill(skill).map(|skill| skill.botskill() - 1);
    let reaction = |seconds: &str| number(seconds, 0.0, MAX_REACTION_SECONDS);
    let change = match (name, arguments) {
        ("botweapon", [class, property, value]) => {
            let value = number(value, -MAX_MAGNITUDE, MAX_MAGNITUDE)?;
            let tweak = WeaponTweak::new(class, property, value)
                .map_err(|error| ValueError::Refused(error.into()))?;
            TuningChange::Weapon(tweak)
        }
        ("bot_speed", [skill, factor]) => TuningChange::Speed {
            row: row(skill)?,
            factor: number(factor, 0.0, 1.0)?,
        },
        ("bot_reaction_time_min", [skill, seconds]) => TuningChange::MinReaction {
            row: row(skill)?,
            seconds: reaction(seconds)?,
        },
        ("bot_reaction_time_max", [skill, seconds]) => TuningChange::MaxReaction {
            row: row(skill)?,
            seconds: reaction(seconds)?,
        },
        ("bot_si_defend", [team, percent]) if let Some(team) = numbered_team(team) => {
            let percent = number(percent, -MAX_MAGNITUDE, 100.0)?;
            TuningChange::Defenders {
                team,
                share: (percent >= 0.0).then_some(percent / 100.0),
            }
        }
        _ => return Ok(None),
    };
    Ok(Some(change))
}

fn numbered_team(word: &str) -> Option<Team> {
    match word {
        "1" => Some(Team::Red),
        "2" => Some(Team::Blue),
        _ => None,
    }
}

/// `addbot` has two forms. Science and Industry's has a team in second place, where 3 is any team.
fn parse_addbot(arguments: &[&str]) -> Result<BotRequest, ValueError> {
    let argument = |index: usize| {
        let word = *arguments.get(index)?;
        let keeps_default = word.is_empty() || word.eq_ignore_ascii_case("null");
        (!keeps_default).then_some(word)
    };
    let mut request = BotRequest {
        skill: argument(0).map(botskill).transpose()?,
        skin: argument(2).map(str::to_owned),
        ..BotRequest::default()
    };
    if let Some(team @ ("1" | "2" | "3")) = argument(1) {
        request.team = numbered_team(team);
        request.name = argument(3).map(str::to_owned);
    } else {
        request.name = argument(1).map(str::to_owned);
        request.top_hue = argument(3).map(parse_hue).transpose()?;
        request.bottom_hue = argument(4).map(parse_hue).transpose()?;
    }
    Ok(request)
}

fn parse_hue(word: &str) -> Result<u8, ValueError> {
    Ok(number(word, 0.0, f32::from(u8::MAX))? as u8)
}
