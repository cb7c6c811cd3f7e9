//! All the bots on one server, with no socket and no clock: datagrams and the time go in, and datagrams come out.

mod grounds;
mod headcount;

use std::time::Duration;

use fragmind::Bots;
use fragmind::native::{Census, Console};

use fragmind_support::Random;

use self::grounds::Order;
use self::grounds::Stage;
use crate::Orders;
use crate::client::{Client, News, Terms};
use crate::ending::Ending;
use crate::member::Member;
use crate::scout::Scout;

/// The socket by which a server is watched from outside.
const SCOUT_LINK: usize = 0;
/// The time for which a bot that was kicked stays away, if the settings want it back.
const EXILE: Duration = Duration::from_secs(60);
/// The time that word of a bot's coming or going takes to reach the others.
const SETTLING: Duration = Duration::from_secs(1);

/// Something to tell the operator.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    /// From the console.
    Reply(String),
    News(String),
    Warning(String),
    /// A line of the debug stream.
    Stream(String),
}

pub(crate) struct Squad<C: Client> {
    pub console: Console,
    is_watched: bool,
    password: Option<String>,
    random: Random,
    members: Vec<Member<C>>,
    leavers: Vec<Member<C>>,
    links_made: usize,
    scout: Scout,
    census: Census,
    /// Until then, what the server says about who is there is not relied on.
    settles_at: Duration,
    /// When a bot last saw the census from inside.
    counted_at: Option<Duration>,
    /// Names that others on the server were found to have.
    names_taken: Vec<String>,
    /// In seconds: the game's while a bot is in it, and else the driver's.
    clock: f64,
    last_advance: Duration,
    stage: Stage<C::Terms>,
    /// What the driver has yet to prepare for.
    order: Option<Order<C::Terms>>,
    /// Trouble before this is final; after it, bots keep trying.
    is_established: bool,
    outcome: Option<Result<(), String>>,
    notices: Vec<Notice>,
}

impl<C: Client> Squad<C> {
    pub fn new(Orders { console, password, seed, is_watched, .. }: Orders) -> Self {
        let mut random = Random::new(seed, 0);
        Self {
            console,
            password,
            members: Vec::new(),
            is_watched,
            leavers: Vec::new(),
            links_made: SCOUT_LINK,
            scout: Scout::new(&mut random),
            random,

            census: Census::default(),
            settles_at: Duration::ZERO,
            counted_at: None,
            names_taken: Vec::new(),
            clock: 0.0,
            last_advance: Duration::ZERO,
            stage: Stage::Empty,
            order: None,
            is_established: false,
            outcome: None,
            notices: Vec::new(),
        }
    }

    pub(crate) fn uses(&self, link: usize) -> bool {
        link == SCOUT_LINK || self.members.iter().chain(&self.leavers).any(|member| member.link == link)
    }

    pub(crate) fn notices(&mut self) -> impl Iterator<Item = Notice> {
        let stream = Self::bots(&mut self.stage).into_iter().flat_map(Bots::stream);
        self.notices.drain(..).chain(stream.map(Notice::Stream))
    }

    /// `Some` once the squad has quit and every bot is gone.
    pub(crate) fn outcome(&mut self) -> Option<Result<(), String>> {
        self.outcome.take_if(|_| self.leavers.is_empty())
    }

    pub(crate) fn quit(&mut self, outcome: Result<(), String>, now: Duration) {
        self.outcome.get_or_insert(outcome);
        self.dismiss_all(now);
    }

    pub(crate) fn receive(&mut self, link: usize, datagram: &[u8], now: Duration) {
        if link == SCOUT_LINK {
            if let Some(report) = self.scout.receive::<C>(datagram).filter(|_| self.is_outside()) {
                self.take_report(report, now);
            }
        } else if let Some(leaver) = self.leavers.iter_mut().find(|leaver| leaver.link == link) {
            leaver.connection.receive(datagram, now);
        } else if let Some(at) = self.members.iter().position(|member| member.link == link) {
            match self.members[at].connection.receive(datagram, now) {
                Some(News::Gamestate) => self.read_terms(at, now),
                Some(News::Snapshot) => self.play(at, now),
                Some(News::Map(file)) => self.take_map(at, file, now),
                None => {}
            }
        }
    }

    /// Runs the timers, the console and the population manager.
    pub(crate) fn advance(&mut self, now: Duration) {
        let elapsed = now - std::mem::replace(&mut self.last_advance, now);
        if self.members.iter().all(|member| member.seat.is_none()) {
            self.clock += elapsed.as_secs_f64();
        }
        for at in 0..self.members.len() {
            if self.members[at].connection.is_due(now) {
                self.play(at, now);
            }
        }
        while let Some((at, ending)) =
            self.members.iter().enumerate().find_map(|(at, member)| Some((at, member.connection.ending(now)?)))
        {
            self.lose(at, ending, now);
        }
        self.hand_download_on();
        if !self.leavers.is_empty() || self.members.iter().any(|member| member.connection.is_entering()) {
            self.settles_at = now + SETTLING;
        }
        self.leavers.retain(|leaver| leaver.connection.ending(now).is_none());
        if self.outcome.is_none() {
            self.run_console(now);
        }
        if self.outcome.is_none() {
            self.manage_population(now);
        }
    }

    /// Fills `datagram` with the next that is due, and returns the link that it is for.
    pub(crate) fn transmit(&mut self, now: Duration, datagram: &mut Vec<u8>) -> Option<usize> {
        if self.needs_scouting() && self.scout.transmit::<C>(now, datagram) {
            return Some(SCOUT_LINK);
        }
        let mut everyone = self.members.iter_mut().chain(&mut self.leavers);
        everyone.find_map(|member| member.connection.transmit(now, datagram).then_some(member.link))
    }

    fn play(&mut self, at: usize, now: Duration) {
        self.follow_settings(at);
        let keeps_time = self.members.iter().position(|member| member.seat.is_some()) == Some(at);
        let (member, Stage::Ready(ground, bots)) = (&mut self.members[at], &mut self.stage) else { return };
        if !member.terms.as_ref().is_some_and(|terms| terms.is_same_match(&ground.terms)) {
            return;
        }
        let refusals = member.seat.map_or(0, |seat| seat.refusals);

        member.play(ground, bots, &self.console, now);
        let Some(seat) = member.seat else { return };
        if (refusals, seat.refusals) == (2, 3) {
            let advice = "the team may be full, or the match under way";
            self.notices
                .push(Notice::Warning(format!("{} is not let onto its team, and keeps asking; {advice}", member.name)));
        }
        self.clock += if keeps_time { f64::from(seat.interval) } else { 0.0 };
        if member.entered_at.is_none() {
            (member.entered_at, member.setback, self.is_established) = (Some(now), None, true);
            self.notices.push(Notice::News(format!(
                "{} joined ({}, {})",
                member.name,
                member.spec.brain_name(),
                member.spec.skill_name()
            )));
        }
        if let Some(gravity) = seat.gravity.filter(|&gravity| gravity != ground.playfield.game.movement.gravity) {
            let terms = ground.terms.with_gravity(gravity);
            self.prepare_for(terms, None);
        }
    }

    fn bots(stage: &mut Stage<C::Terms>) -> Option<&mut Bots> {
        if let Stage::Ready(_, bots) = stage { Some(bots) } else { None }
    }

    fn dismiss(&mut self, at: usize, now: Duration) {
        let mut member = self.members.remove(at);
        member.retire(Self::bots(&mut self.stage));
        member.connection.leave(now);
        if member.entered_at.is_some() {
            self.notices.push(Notice::News(format!("{} left", member.name)));
        }
        self.leavers.push(member);
    }

    fn dismiss_all(&mut self, now: Duration) {
        (0..self.members.len()).rev().for_each(|at| self.dismiss(at, now));
    }

    /// Decides what becomes of a bot whose connection has ended.
    fn lose(&mut self, at: usize, ending: Ending, now: Duration) {
        self.members[at].retire(Self::bots(&mut self.stage));
        let (name, is_counted) = (self.members[at].name.clone(), self.is_counted());
        if ending == Ending::Kicked && is_counted {
            self.members.remove(at);
            self.console.set_count(self.members.len());
            if self.members.is_empty() {
                return self.quit(Err(format!("{name} was {ending}, and no bot is left")), now);
            }
            return self.notices.push(Notice::Warning(format!("{name} was {ending}, and stays out")));
        }
        if ending == Ending::Full && !is_counted {
            self.members.remove(at);
            self.census.room = Some(self.members.len());
            return;
        }
        let wait =
            self.members[at].retry(ending.clone(), if ending == Ending::Kicked { EXILE } else { Duration::ZERO }, now);
        if !self.is_established
            && !matches!(ending, Ending::OtherMap | Ending::Locked)
            && self.members.iter().all(|member| member.setback.is_some())
        {
            return self.quit(Err(ending.to_string()), now);
        }
        if self.is_established || matches!(ending, Ending::Full | Ending::Locked) {
            self.notices.push(Notice::Warning(format!("{name}: {ending}; trying again in {} s", wait.as_secs())));
        }
    }
}
