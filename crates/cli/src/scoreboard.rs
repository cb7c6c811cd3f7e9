//! The result of a match, as JSON and as a table.

use std::cmp::Reverse;
use std::fmt;

use console::style;
use fragmind::native::Team;
use fragmind_arena::Arena;
use fragmind_support::text::printable;
use serde::Serialize;

use crate::event_log::to_milliseconds;
use crate::output::counted;

#[derive(Serialize)]
pub struct Scoreboard {
    map: String,
    mode: &'static str,
    seed: u64,
    game_seconds: f64,
    digest: String,
    /// In the order of joining.
    players: Vec<Row>,
    teams: Vec<Side>,
}

#[derive(Clone, Serialize)]
struct Side {
    team: Team,
    name: String,
    score: i32,
}

#[derive(Serialize)]
struct Row {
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
}

impl Scoreboard {
    pub fn of(arena: &Arena, seed: u64) -> Self {
        let (state, mode) = (&arena.state, arena.state.playfield().mode);
        let bots =
            (0..).zip(&state.players).zip(&arena.specs).filter_map(|((id, player), spec)| Some((id, player, (*spec)?)));
        let rows = bots.map(|(id, player, spec)| Row {
            name: state.name(id).to_owned(),
            team: player.team,
            brain: spec.brain.name(),
            skill: spec.skill.level(),
            skill_name: spec.skill_name(),
            score: player.tally.score,
            kills: player.tally.kills,
            deaths: player.tally.deaths,
            self_deaths: player.tally.self_deaths,
            pickups: player.tally.pickups,
            captures: player.tally.captures,
            healing: player.tally.healing,
            class: state.playfield().game.class(player.class).map(|class| printable(&class.name)),
            stuck_seconds: to_milliseconds(player.tally.stuck_seconds.into()),
        });
        Self {
            map: state.playfield().level.name.clone(),
            mode: mode.name(),
            seed,
            game_seconds: to_milliseconds(state.seconds_played()),
            digest: format!("{:016x}", arena.digest()),
            players: rows.collect(),
            teams: state
                .playfield()
                .teams()
                .filter(|_| mode.has_teams())
                .map(|team| Side {
                    team,
                    name: printable(state.playfield().game.team_name(team)),
                    score: state.team_score(team),
                })
                .collect(),
        }
    }

    /// Best first.
    fn ranked(&self, team: Option<Team>) -> Vec<&Row> {
        let mut rows: Vec<&Row> = self.players.iter().filter(|row| row.team == team).collect();
        rows.sort_by_key(|row| (Reverse(row.score), row.deaths));
        rows
    }

    fn verdict(&self) -> String {
        let mut sides: Vec<(String, i32)> = match self.teams.as_slice() {
            [] => self.players.iter().map(|row| (row.name.clone(), row.score)).collect(),
            teams => teams.iter().map(|side| (format!("The {} team", side.name), side.score)).collect(),
        };
        sides.sort_by_key(|(_, score)| Reverse(*score));
        match sides.as_slice() {
            [(winner, first), (_, second), ..] if first > second => format!("{winner} wins, {first} to {second}."),
            [(_, score), _, ..] => format!("A draw at {score}."),
            _ => "Nobody else played.".to_owned(),
        }
    }

    fn write_rows(&self, f: &mut fmt::Formatter<'_>, team: Option<Team>, width: usize) -> fmt::Result {
        for (place, row) in (1..).zip(self.ranked(team)) {
            let Row { name, brain, skill_name, score, kills, deaths, self_deaths, pickups, stuck_seconds, .. } = row;
            let lead = style(format!("{place:>4}  {name:<width$} {score:>6}"));
            let lead = if place == 1 { lead.bold() } else { lead };
            let class = row.class.as_ref().map_or(String::new(), |class| format!(", {class}"));
            let stuck = format!("{stuck_seconds:.0} s");
            writeln!(
                f,
                "{lead} {kills:>6} {deaths:>7} {self_deaths:>5} {pickups:>8} {stuck:>6}  {}",
                style(format!("{brain}, {skill_name}{class}")).dim()
            )?;
        }
        Ok(())
    }
}

impl fmt::Display for Scoreboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.players.iter().map(|row| row.name.chars().count()).fold(8, usize::max);
        let (minutes, seconds) = (self.game_seconds as u64 / 60, self.game_seconds as u64 % 60);
        writeln!(f, "\n  {} · {} · {minutes}:{seconds:02}\n", style(&self.map).bold(), self.mode)?;
        let heading = format!("      {:<width$}  Score  Kills  Deaths  Self  Pickups  Stuck  Brain", "Player");
        writeln!(f, "{}\n  {}", style(&heading).dim(), style("─".repeat(heading.len() + 8)).dim())?;
        self.write_rows(f, None, width)?;
        let mut teams = self.teams.clone();
        teams.sort_by_key(|side| Reverse(side.score));
        for Side { team, name, score } in teams {
            let name = format!("{name} team").to_uppercase();
            let title = style(format!("  {name:<0$} {score:>6}", width + 4)).bold();
            writeln!(f, "{}", title.fg(colour_of(team)))?;
            self.write_rows(f, Some(team), width)?;
        }
        let kills: u32 = self.players.iter().map(|row| row.kills).sum();
        let rate = f64::from(kills) * 60.0 / self.game_seconds.max(1.0);
        let footnote = format!(
            "{}, {rate:.1} a minute · seed {} · digest {}",
            counted(kills as usize, "kill"),
            self.seed,
            self.digest
        );
        writeln!(f, "\n  {}\n  {}", style(self.verdict()).bold(), style(footnote).dim())
    }
}

fn colour_of(team: Team) -> console::Color {
    use console::Color::{Blue, Color256, Green, Magenta, Red, White, Yellow};
    const ORANGE: console::Color = Color256(208);
    const GREY: console::Color = Color256(244);
    [Red, Blue, Green, Yellow, ORANGE, Magenta, White, GREY][team.index()]
}
