//! The console's variables: each setting's name and help, and how it is read and written.

use fragmind_game::Skill;

use super::error::ValueError;
use super::values::{
    Show, botskill, comma_list, number, player_count, quota_mode, switch, team, voices,
    whole_number,
};
use crate::settings::{Rule, Settings, SkillChoice};

const MAX_MIN_PLAYERS_MODE: usize = 3;
const MAX_GRACE_SECONDS: usize = 86_400;
const MAX_REACTION_FACTOR: f32 = 100.0;
/// `bot_difficulty` is an index into these.
const DIFFICULTIES: [SkillChoice; 4] = [
    SkillChoice::Fixed(Skill::EASY),
    SkillChoice::Fixed(Skill::NORMAL),
    SkillChoice::Fixed(Skill::HARD),
    SkillChoice::Mixed,
];

/// One setting as the console knows it.
#[derive(Debug)]
pub(super) struct Variable {
    pub name: &'static str,
    pub help: &'static str,
    pub read: fn(&Settings) -> String,
    pub write: fn(&mut Settings, &str) -> Result<(), ValueError>,
}

/// Makes a variable of a field of [`Settings`]. Setting it puts its `rule` in force, if it has one.
macro_rules! variable {
    (name: $name:literal, field: $($field:ident).+, parse: $parse:expr, $(rule: $rule:expr,)? help: $help:literal,) => {
        Variable {
            name: $name,
            help: $help,
            read: |settings| settings.$($field).+.show(),
            write: |settings, value| {
                let parse: fn(&str) -> Result<_, ValueError> = $parse;
                settings.$($field).+ = parse(value)?;
                $(settings.rule = $rule;)?
                Ok(())
            },
        }
    };
}

pub(super) const VARIABLES: &[Variable] = &[
    variable! {
        name: "bot_count",
        field: count,
        parse: player_count,
        rule: Rule::Count,
        help: "exactly this many bots, whoever else plays",
    },
    variable! {
        name: "bot_quota",
        field: quota,
        parse: player_count,
        rule: Rule::Quota,
        help: "how many bots or players, as bot_quota_mode says",
    },
    variable! {
        name: "bot_quota_mode",
        field: quota_mode,
        parse: quota_mode,
        rule: Rule::Quota,
        help: "normal: that many bots; fill: that many players; match: that many bots for each other player",
    },
    variable! {
        name: "bot_minplayers_mode",
        field: min_players_mode,
        parse: |word| whole_number(word, MAX_MIN_PLAYERS_MODE),
        rule: Rule::MinPlayers,
        help: "0: no bots; 1: bot_minplayers; 2: bot_minplayers_map unless it is 0; 3: bot_minplayers_map",
    },
    variable! {
        name: "bot_minplayers",
        field: min_players,
        parse: player_count,
        help: "how many bots",
    },
    variable! {
        name: "bot_minplayers_map",
        field: min_players_map,
        parse: player_count,
        help: "how many bots on this map; set it in MAP.cfg",
    },
    variable! {
        name: "bot_minplayers_counts_people",
        field: min_players_counts_people,
        parse: switch,
        help: "1: those two count other players as well as bots",
    },
    variable! {
        name: "bot_maxplayers",
        field: max_players,
        parse: player_count,
        help: "bots leave while there are more players than this; 0: no limit",
    },
    variable! {
        name: "bot_join_after_player",
        field: join_after_player,
        parse: switch,
        help: "1: no bots while nobody else is there",
    },
    variable! {
        name: "bot_auto_vacate",
        field: auto_vacate,
        parse: switch,
        help: "1: one slot is kept free",
    },
    variable! {
        name: "bot_spectator_grace",
        field: spectator_grace,
        parse: |word| whole_number(word, MAX_GRACE_SECONDS),
        help: "seconds for which a player who starts to spectate still counts",
    },
    variable! {
        name: "bot_brain",
        field: brains,
        parse: comma_list,
        help: "a comma list, dealt out in turn",
    },
    variable! {
        name: "bot_skill",
        field: skills,
        parse: comma_list,
        help: "easy, normal, hard, expert, auto, random, mixed or 0 to 3; a comma list is dealt out in turn",
    },
    variable! {
        name: "bot_personality",
        field: personalities,
        parse: comma_list,
        help: "balanced, brawler, camper, joker or a .toml file; a comma list is dealt out in turn",
    },
    Variable {
        name: "bot_difficulty",
        help: "sets bot_skill: 0 easy, 1 normal, 2 hard, 3 mixed at random",
        read: read_difficulty,
        write: write_difficulty,
    },
    Variable {
        name: "botskill",
        help: "sets bot_skill: from 1, expert, to 5, easy",
        read: read_botskill,
        write: write_botskill,
    },
    variable! {
        name: "bot_team",
        field: team,
        parse: team,
        help: "red, blue, or auto to keep the teams even",
    },
    variable! {
        name: "bot_ready_alone",
        field: readies_alone,
        parse: switch,
        help: "1: on KTX, bots start a match without people, which locks the server",
    },
    variable! {
        name: "bot_chat",
        field: chat,
        parse: switch,
        help: "0: bots say nothing",
    },
    variable! {
        name: "bot_branch_chance",
        field: tuning.branch_chance,
        parse: |word| number(word, 0.0, 1.0),
        help: "from 0 to 1: how often eliminator takes a point's noise4",
    },
    variable! {
        name: "bot_vcomms",
        field: tuning.voices,
        parse: voices,
        help: "which bots call out to their team: 0 none, 1 all, musketeer",
    },
    variable! {
        name: "bot_fair_play",
        field: tuning.fair_play,
        parse: switch,
        help: "0: a classic brain's own tables may exceed a person's limits",
    },
    variable! {
        name: "bot_think_budget",
        field: tuning.think_budget,
        parse: player_count,
        help: "how many bots may look round and decide in one tick; 0: all",
    },
    variable! {
        name: "bot_reaction_time",
        field: tuning.reaction_factor,
        parse: |word| number(word, 0.0, MAX_REACTION_FACTOR),
        help: "times every bot's reaction time",
    },
    variable! {
        name: "botdontshoot",
        field: tuning.holds_fire,
        parse: switch,
        help: "1: bots do not fire at anyone",
    },
    variable! {
        name: "observer",
        field: tuning.ignores_people,
        parse: switch,
        help: "1: bots take no notice of people",
    },
    variable! {
        name: "bot_chat_debug",
        field: tuning.says_reasons,
        parse: switch,
        help: "1: bots say what they start to do, and why",
    },
    variable! {
        name: "bot_random_color",
        field: random_colours,
        parse: switch,
        help: "1: new bots get colours at random",
    },
    variable! {
        name: "autowaypoint",
        field: tuning.lays_waypoints,
        parse: switch,
        help: "1: waypoints are added wherever the first player goes",
    },
];

/// Skills that this scale has no number for are shown as `bot_skill` shows them.
fn read_difficulty(settings: &Settings) -> String {
    match DIFFICULTIES
        .iter()
        .position(|&skill| settings.skills == [skill])
    {
        Some(difficulty) => difficulty.to_string(),
        None => settings.skills.show(),
    }
}

fn write_difficulty(settings: &mut Settings, word: &str) -> Result<(), ValueError> {
    let difficulty = whole_number(word, DIFFICULTIES.len() - 1)?;
    settings.skills = vec![DIFFICULTIES[difficulty]];
    Ok(())
}

fn read_botskill(settings: &Settings) -> String {
    match settings.skills[..] {
        [SkillChoice::Fixed(skill)] => skill.botskill().to_string(),
        _ => settings.skills.show(),
    }
}

fn write_botskill(settings: &mut Settings, word: &str) -> Result<(), ValueError> {
    settings.skills = vec![SkillChoice::Fixed(botskill(word)?)];
    Ok(())
}
