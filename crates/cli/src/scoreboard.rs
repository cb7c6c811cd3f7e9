//! The result of a match, as JSON and as a table.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use console::{Color, style};
use fragmind::native::{BotSpec, Slot, Team};
use fragmind_arena::Arena;
use fragmind_check::{ProblemKind, Verdict};
use fragmind_support::text::printable;
use serde::Serialize;

use crate::event_log::to_milliseconds;
use crate::terminal::{counted, describe_verdict};

const MIN_NAME_WIDTH: usize = 8;
/// The rule under the heading goes on this far, over the brains' names.
const RULE_OVERHANG: usize = 8;

#[derive(Serialize)]
pub struct Scoreboard {
    map: String,
    mode: &'static str,
    seed: u64,
    game_seconds: f64,
    digest: String,
    /// The players are in the order of joining.
    players: Vec<PlayerRow>,
    teams: Vec<TeamRow>,
    #[serde(flatten)]
    verdict: Verdict,
}

#[derive(Serialize)]
struct TeamRow {
    team: Team,
    name: String,
    score: i32,
}

#[derive(Serialize)]
struct PlayerRow {
    name: String,
    team: Option<Team>,
    brain: &'static str,
    skill: f32,
    #[serde(skip)]
    skill_name: String,
    score: i32,
    kills: u32,
    deaths: u32,
    self_deaths: u32,
    pickups: u32,
    captures: u32,
    healing: u32,
    class: Option<String>,
    stuck_seconds: f64,
    weapons: BTreeMap<String, WeaponRow>,
}

/// A secondary fire without a name of its own counts with its weapon.
#[derive(Default, Serialize)]
struct WeaponRow {
    shots: u32,
    hits: u32,
    kills: u32,
}

impl PlayerRow {
    fn of(arena: &Arena, slot: Slot, spec: BotSpec) -> Self {
        let state = &arena.state;
        let player = &state.players[usize::from(slot)];
        let mut weapons = BTreeMap::new();
        for (&weapon, stats) in &player.weapon_stats {
            let name = state.playfield().game.weapons[weapon].name.clone();
            let row: &mut WeaponRow = weapons.entry(name).or_default();
            row.shots += stats.shots;
            row.hits += stats.hits;
            row.kills += stats.kills;
        }
        Self {
            name: state.name(slot).to_owned(),
            team: player.team,
            brain: spec.brain.name(),
            skill: spec.skill.level(),
            skill_name: spec.skill_name(),
            score: player.stats.score,
            kills: player.stats.kills,
            deaths: player.stats.deaths,
            self_deaths: player.stats.self_deaths,
            pickups: player.stats.pickups,
            captures: player.stats.captures,
            healing: player.stats.healing,
            class: state
                .playfield()
                .game
                .class(player.class)
                .map(|class| printable(&class.name)),
            stuck_seconds: to_milliseconds(player.stats.stuck_seconds.into()),
            weapons,
        }
    }
}

impl Scoreboard {
    pub fn of(arena: &Arena, seed: u64, verdict: Verdict) -> Self {
        let state = &arena.state;
        let playfield = state.playfield();
        // People have no spec, and are not listed.
        let players = (0..)
            .zip(&arena.specs)
            .filter_map(|(slot, spec)| Some(PlayerRow::of(arena, slot, (*spec)?)));
        let team_row = |team| TeamRow {
            team,
            name: printable(playfield.game.team_name(team)),
            score: state.team_score(team),
        };
        let teams = if playfield.mode.has_teams() {
            playfield.teams().map(team_row).collect()
        } else {
            Vec::new()
        };
        Self {
            map: playfield.level.name.clone(),
            mode: playfield.mode.name(),
            seed,
            game_seconds: to_milliseconds(state.seconds_played()),
            digest: format!("{:016x}", arena.digest()),
            players: players.collect(),
            teams,
            verdict,
        }
    }

    fn outcome(&self) -> String {
        if self.verdict.has(ProblemKind::NoContact) {
            return "No result: the sides never met.".to_owned();
        }
        let mut standings: Vec<(String, i32)> = if self.teams.is_empty() {
            self.players
                .iter()
                .map(|player| (player.name.clone(), player.score))
                .collect()
        } else {
            self.teams
                .iter()
                .map(|team| (format!("The {} team", team.name), team.score))
                .collect()
        };
        standings.sort_by_key(|&(_, score)| Reverse(score));
        match standings.as_slice() {
            [(winner, first), (_, second), ..] if first > second => {
                format!("{winner} wins, {first} to {second}.")
            }
            [(_, score), _, ..] => format!("A draw at {score}."),
            _ => "Nobody else played.".to_owned(),
        }
    }

    fn footnote(&self) -> String {
        let kills: u32 = self.players.iter().map(|player| player.kills).sum();
        let kills_per_minute = f64::from(kills) * 60.0 / self.game_seconds.max(1.0);
        let kills = counted(kills as usize, "kill");
        format!(
            "{kills}, {kills_per_minute:.1} a minute · seed {} · digest {}",
            self.seed, self.digest
        )
    }

    /// Lists a team's players, or those who have none, with the best first.
    fn write_players(
        &self,
        f: &mut fmt::Formatter<'_>,
        team: Option<Team>,
        width: usize,
    ) -> fmt::Result {
        let mut players: Vec<&PlayerRow> = self
            .players
            .iter()
            .filter(|player| player.team == team)
            .collect();
        players.sort_by_key(|player| (Reverse(player.score), player.deaths));
        for (place, player) in (1..).zip(players) {
            let PlayerRow {
                name,
                score,
                kills,
                deaths,
                self_deaths,
                pickups,
                ..
            } = player;
            let mut standing = style(format!("{place:>4}  {name:<width$} {score:>6}"));
            if place == 1 {
                standing = standing.bold();
            }
            let stuck = format!("{:.0} s", player.stuck_seconds);
            let class = player
                .class
                .as_ref()
                .map_or(String::new(), |class| format!(", {class}"));
            let brain = style(format!("{}, {}{class}", player.brain, player.skill_name)).dim();
            writeln!(
                f,
                "{standing} {kills:>6} {deaths:>7} {self_deaths:>5} {pickups:>8} {stuck:>6}  {brain}"
            )?;
        }
        Ok(())
    }

    fn write_teams(&self, f: &mut fmt::Formatter<'_>, width: usize) -> fmt::Result {
        let mut teams: Vec<&TeamRow> = self.teams.iter().collect();
        teams.sort_by_key(|team| Reverse(team.score));
        // A team's name also takes the column of the players' places.
        let title_width = width + 4;
        for TeamRow { team, name, score } in teams {
            let name = format!("{name} team").to_uppercase();
            let title = style(format!("  {name:<title_width$} {score:>6}")).bold();
            writeln!(f, "{}", title.fg(colour_of(*team)))?;
            self.write_players(f, Some(*team), width)?;
        }
        Ok(())
    }
}

impl fmt::Display for Scoreboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let minutes = self.game_seconds as u64 / 60;
        let seconds = self.game_seconds as u64 % 60;
        writeln!(
            f,
            "\n  {} · {} · {minutes}:{seconds:02}\n",
            style(&self.map).bold(),
            self.mode
        )?;

        let width = self
            .players
            .iter()
            .map(|player| player.name.chars().count())
            .fold(MIN_NAME_WIDTH, usize::max);
        let heading = format!(
            "      {:<width$}  Score  Kills  Deaths  Self  Pickups  Stuck  Brain",
            "Player"
        );
        let rule = "─".repeat(heading.len() + RULE_OVERHANG);
        writeln!(f, "{}\n  {}", style(heading).dim(), style(rule).dim())?;
        self.write_players(f, None, width)?;
        self.write_teams(f, width)?;
        writeln!(
            f,
            "\n  {}\n  {}",
            style(self.outcome()).bold(),
            style(self.footnote()).dim()
        )?;
        if !self.verdict.problems.is_empty() {
            write!(f, "\n{}", describe_verdict(&self.verdict, "  "))?;
        }
        Ok(())
    }
}

fn colour_of(team: Team) -> Color {
    const ORANGE: Color = Color::Color256(208);
    const GREY: Color = Color::Color256(244);
    match team {
        Team::Red => Color::Red,
        Team::Blue => Color::Blue,
        Team::Green => Color::Green,
        Team::Yellow => Color::Yellow,
        Team::Orange => ORANGE,
        Team::Purple => Color::Magenta,
        Team::White => Color::White,
        // Black would not show on a dark terminal.
        _ => GREY,
    }
}
