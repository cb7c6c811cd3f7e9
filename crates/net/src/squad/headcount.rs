//! The console and the population manager, applied to a server.

use std::time::Duration;

use fragmind::native::{Adjustment, Mode, Recruit, Reply};

use fragmind_support::text::printable;

use super::grounds::Stage;
use super::{Notice, Squad};
use crate::client::{Applicant, Client, Report, TAG};
use crate::ending::Ending;
use crate::member::Member;
use crate::text;

const CENSUS_LIFETIME: Duration = Duration::from_secs(300);
/// No server has more slots.
const MOST_BOTS: usize = 64;

impl<C: Client> Squad<C> {
    /// Whether the number of bots is fixed, whoever else plays.
    pub(super) fn is_counted(&self) -> bool {
        self.console.count().is_some()
    }

    pub(super) fn is_outside(&self) -> bool {
        self.members.is_empty() && self.leavers.is_empty()
    }

    pub(super) fn needs_scouting(&self) -> bool {
        self.is_outside()
            && self.outcome.is_none()
            && (!self.is_counted() || matches!(self.stage, Stage::Unplayable { .. }))
    }

    pub(super) fn take_report(&mut self, report: Report, now: Duration) {
        if matches!(&self.stage, Stage::Unplayable { map, until } if *map != report.map || now > *until) {
            self.stage = Stage::Empty;
        }
        self.console.enter_map(&report.map);
        // Only from inside can spectators be told, so that count stands for as long as nobody comes or goes.
        let is_known = self.counted_at.is_some_and(|time| now < time + CENSUS_LIFETIME)
            && report.census.others.len() == self.census.others.len();
        if now >= self.settles_at && !is_known {
            (self.census, self.counted_at) = (report.census, None);
            self.console.hurry();
        }
    }

    pub(super) fn run_console(&mut self, now: Duration) {
        while let Some(reply) = self.console.step(
            self.clock,
            self.members.iter().map(|member| member.name.as_str()),
            Self::bots(&mut self.stage),
        ) {
            match reply {
                Reply::Text(text) => self.notices.push(Notice::Reply(text)),
                Reply::Problem(problem) => self.notices.push(Notice::Warning(problem)),
                Reply::NewLineup => {
                    self.members.iter_mut().for_each(|member| member.spec = self.console.spec(member.turn))
                }
                Reply::Kick(at) => self.dismiss(at, now),
                Reply::KickAll => self.dismiss_all(now),
                Reply::Status => self.notices.push(Notice::Reply(self.status())),
                Reply::Quit => self.quit(Ok(()), now),
                _ => self.notices.push(Notice::Warning(
                    "that works only in `play` and `view`, where fragmind runs the game".to_owned(),
                )),
            }
        }
    }

    fn status(&self) -> String {
        let row = |member: &Member<C>| {
            let doing = match (member.seat, &self.stage, &member.setback) {
                (Some(seat), Stage::Ready(_, bots), _) if !seat.is_spectating => {
                    let behaviour = bots.player_in(seat.id).and_then(|bot| bots.behaviour(bot).ok());
                    format!("score {:>3}  {}", seat.score, behaviour.unwrap_or_default())
                }
                (Some(_), ..) => "spectating".to_owned(),
                (None, _, setback) => setback.as_ref().map_or("connecting".to_owned(), Ending::to_string),
            };
            let team = member.team.map_or(String::new(), |team| team.to_string());
            format!(
                "\n{:<12} {:<10} {:<7} {team:<5} {doing}",
                member.name,
                member.spec.brain_name(),
                member.spec.skill_name()
            )
        };
        let rows: String = self.members.iter().map(row).collect();
        let playing = self.members.iter().filter(|member| member.describe().is_playing).count();
        let hindrance = match &self.stage {
            Stage::Unplayable { map, .. } => format!("; staying out, for lack of the map {}", printable(map)),
            _ => String::new(),
        };
        let (rule, others) = (self.console.rule(), self.census.others.len());
        format!("bots playing: {playing} of {}; others: {others}; rule: {rule}{hindrance}{rows}", self.members.len())
    }

    pub(super) fn manage_population(&mut self, now: Duration) {
        if self.needs_scouting() && !self.is_established && self.scout.is_unanswered(now) {
            return self.quit(Err(Ending::Silent.to_string()), now);
        }
        let is_blind = !self.is_counted() && self.census.room.is_none();
        self.take_census(now);
        if is_blind || matches!(self.stage, Stage::Unplayable { .. }) {
            return;
        }
        for adjustment in self.console.review(&self.census, self.clock) {
            match adjustment {
                Adjustment::Add if self.members.len() < MOST_BOTS => self.recruit(now),
                Adjustment::Add => {}
                Adjustment::Remove(at) => self.dismiss(at, now),
                Adjustment::Move(at, team) => self.members[at].team = Some(team),
            }
        }
        if self.is_outside() && !self.is_counted() && !std::mem::replace(&mut self.is_established, true) {
            self.notices.push(Notice::News("no bot is needed yet; watching the server".to_owned()));
        }
    }

    /// Also gives a team to each bot that has come into a team game without one.
    fn take_census(&mut self, now: Duration) {
        if let Some(inside) = self.members.iter().find(|member| member.seat.is_some() && now >= self.settles_at) {
            let is_own = |id| self.members.iter().any(|member| member.connection.slot() == Some(id));
            inside.connection.count_heads(is_own, &mut self.census);
            self.counted_at = Some(now);
        }
        self.census.bots.clear();
        self.census.bots.extend(self.members.iter().map(Member::describe));
        let has_teams = matches!(&self.stage, Stage::Ready(ground, _) if ground.playfield.mode != Mode::Deathmatch);
        for (at, member) in self.members.iter_mut().enumerate() {
            if has_teams && member.team.is_none() && member.seat.is_some() && now >= self.settles_at {
                member.team = Some(self.census.weaker_team());
                self.census.bots[at].team = member.team;
            }
        }
    }

    fn recruit(&mut self, now: Duration) {
        let own = self.members.iter().chain(&self.leavers).map(|member| member.name.as_str());
        let names = self
            .members
            .iter()
            .map(|member| member.connection.names())
            .find(|names| !names.is_empty())
            .unwrap_or_default();
        let on_server = names.iter().filter_map(|name| name.strip_prefix(TAG));
        let taken: Vec<&str> = own.chain(on_server).chain(self.names_taken.iter().map(String::as_str)).collect();
        let turn = (0..).find(|&turn| self.members.iter().all(|member| member.turn != turn)).unwrap_or(0);
        let Recruit { spec, team, name, looks, .. } = self.console.recruit(turn);
        let asked =
            name.map(|name| text::inert_name(&name)).filter(|name| !name.is_empty() && !taken.contains(&name.as_str()));
        let name = asked.unwrap_or_else(|| self.console.unused_name(spec, &taken));
        self.links_made += 1;
        let applicant = Applicant { name: &name, password: self.password.as_deref(), team, looks: &looks };
        let connection = C::connect(&applicant, &mut self.random, now);
        self.members.push_mut(Member::new(self.links_made, name, turn, spec, connection)).team = team;
    }
}
