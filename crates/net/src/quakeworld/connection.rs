//! One client from its first datagram to its last: the handshake, the pace of its commands, and leaving.

use std::time::Duration;

use fragmind::native::{Census, Other, Team};
use fragmind_support::Random;
use fragmind_world::PlayerId;

use super::avatar::Avatar;
use super::session::{Session, Stage};
use super::terms::Terms;
use super::wire::usercmd::{self, UserCommand};
use super::{Ground, roster, wire};
use crate::client::{Applicant, Client, LEAVING_TIME, News, Report, Seat, TAG, TIMEOUT};
use crate::ending::Ending;
use crate::hosting::Turn;
use crate::text::{self, CONNECTIONLESS};

const HANDSHAKE_INTERVAL: Duration = Duration::from_secs(1);
/// A server answers each datagram, and takes more than 79 a second for cheating.
const PACE: Duration = Duration::from_millis(13);
/// Between datagrams while the bot is not playing: when it waits for the server, which speaks only when spoken to, and else.
const PROMPTING: Duration = Duration::from_millis(4);
const KEEP_ALIVE: Duration = Duration::from_millis(50);
/// For one step of the way in.
const PATIENCE: Duration = Duration::from_secs(40);
/// Time that has gone by beyond this is not played.
const LONGEST_COMMAND: Duration = Duration::from_millis(50);

enum Phase {
    Challenging,
    Connecting { challenge: i32 },
    Connected(Box<Session>),
    Over(Ending),
}

pub(crate) struct Connection {
    userinfo: String,
    /// Tells the clients of one address apart.
    qport: u16,
    phase: Phase,
    /// A map, and the checksum that the server has said it should have.
    expected: Option<(String, i32)>,
    /// When the server last got the connection any further.
    heard_at: Duration,
    /// How far in it has got, and since when.
    progress: (Option<(Stage, usize)>, Duration),
    next_send: Duration,
    leaving_since: Option<Duration>,
    has_said_goodbye: bool,
    /// The end of the last command.
    played_until: Duration,
    /// Oldest first.
    moves: [UserCommand; 3],
    has_fresh_move: bool,
}

impl Connection {
    fn new(userinfo: String, qport: u16, start: Duration) -> Self {
        Self {
            userinfo,
            qport,
            phase: Phase::Challenging,
            expected: None,
            heard_at: start,
            progress: (None, start),
            next_send: start,
            leaving_since: None,
            has_said_goodbye: false,
            played_until: start,
            moves: Default::default(),
            has_fresh_move: false,
        }
    }

    pub(super) fn session(&self) -> Option<&Session> {
        if let Phase::Connected(session) = &self.phase { Some(session) } else { None }
    }

    pub(super) fn session_mut(&mut self) -> Option<&mut Session> {
        if let Phase::Connected(session) = &mut self.phase { Some(session) } else { None }
    }

    /// It goes out with the next datagram.
    pub(super) fn send_move(&mut self, command: UserCommand, now: Duration) {
        self.moves = [self.moves[1], self.moves[2], command];
        (self.has_fresh_move, self.next_send) = (true, now);
    }

    /// The phase that a connectionless answer leads to.
    fn shake_hands(&self, answer: &[u8]) -> Option<Phase> {
        let (kind, rest) = answer.split_first()?;
        let words = wire::plain(rest.split(|&byte| byte == 0).next()?);
        match (&self.phase, kind) {
            (Phase::Challenging, b'c') => Some(Phase::Connecting { challenge: words.trim().parse().ok()? }),
            (Phase::Connecting { .. }, b'j') => Some(Phase::Connected(Box::new(Session::new(self.qport)))),
            (Phase::Challenging | Phase::Connecting { .. }, b'n') => {
                Some(Phase::Over(Ending::of_refusal(text::readable(&words))))
            }
            _ => None,
        }
    }

    /// The only time at which a server tells its map's checksum is when it drops a client for having another.
    fn take_farewell(&mut self, farewell: &str) -> Ending {
        let checksum = farewell.split_once(" != ").and_then(|(_, right)| right.split(['/', '.']).nth(1)?.parse().ok());
        match self.terms().zip(checksum).filter(|(terms, checksum)| terms.checksum != Some(*checksum)) {
            Some((terms, checksum)) => {
                self.expected = Some((terms.map, checksum));
                Ending::OtherMap
            }
            None => Ending::of_drop(text::readable(farewell)),
        }
    }
}

impl Client for Connection {
    type Terms = Terms;
    type Avatar = Avatar;
    const HEARTBEAT: Duration = Duration::from_millis(1);

    fn question(_nonce: &str) -> String {
        "status\n".to_owned()
    }

    fn read_report(datagram: &[u8], _nonce: &str) -> Option<Report> {
        let status = wire::plain(datagram.strip_prefix(&CONNECTIONLESS)?.strip_prefix(b"n\\")?);
        let (settings, players) = status.split_once('\n')?;
        let players = (0..).zip(players.lines().filter(|line| line.contains('"')));
        let others: Vec<Other> = players.map(|(id, _)| Other { id, team: None, is_spectating: false }).collect();
        let census = Census { room: Some(roster::room(settings, others.len())), others, ..Census::default() };
        Some(Report { map: text::value(settings, "map").to_lowercase(), census })
    }

    fn connect(applicant: &Applicant<'_>, random: &mut Random, now: Duration) -> Self {
        let Applicant { name, password, team, looks } = applicant;
        // Quake has fourteen colours in place of Half-Life's hues.
        let [top, bottom] = looks.colours.map(|hue| hue.map_or(random.below(14), |hue| usize::from(hue) * 14 / 256));
        // A match that is under way lets nobody in without a team.
        let team = team.or(Some(Team::RED_AND_BLUE[random.below(2)]));
        let optional = [
            ("password", password.map(str::to_owned)),
            ("team", team.map(|team| team.name().to_owned())),
            ("skin", looks.skin.as_deref().map(text::inert_name)),
        ];
        let optional: String =
            optional.into_iter().filter_map(|(key, value)| Some(format!("\\{key}\\{}", value?))).collect();
        // The two checksums are those of the usual player models, which a server warns of otherwise.
        let usual = "\\rate\\100000\\drate\\1000000\\msg\\1\\pmodel\\33168\\emodel\\6967";
        let userinfo = format!("\\name\\{TAG}{name}\\topcolor\\{top}\\bottomcolor\\{bottom}{usual}{optional}");
        Self::new(userinfo, random.below(1 << 16) as u16, now)
    }

    fn reconnect(&self, start: Duration) -> Self {
        Self { expected: self.expected.clone(), ..Self::new(self.userinfo.clone(), self.qport, start) }
    }

    fn receive(&mut self, datagram: &[u8], now: Duration) -> Option<News> {
        let Phase::Connected(session) = &mut self.phase else {
            self.phase = self.shake_hands(datagram.strip_prefix(&CONNECTIONLESS)?)?;
            (self.heard_at, self.next_send) = (now, now);
            return None;
        };
        let news = session.receive(datagram)?;
        self.heard_at = now;
        if session.world.progress() != self.progress.0 {
            self.progress = (session.world.progress(), now);
        }
        if session.world.stage != Stage::Playing && session.channel.has_block_ready() {
            self.next_send = now;
        }
        if let Some(farewell) = session.farewell.take() {
            self.phase = Phase::Over(self.take_farewell(&farewell));
            return None;
        }
        if self.has_said_goodbye && session.channel.is_acknowledged() {
            self.phase = Phase::Over(Ending::Left);
        }
        news
    }

    fn transmit(&mut self, now: Duration, datagram: &mut Vec<u8>) -> bool {
        if let Some(proof) = self.session_mut().and_then(|session| session.proof.take()) {
            text::write_connectionless(datagram, &proof);
            return true;
        }
        if now < self.next_send {
            return false;
        }
        self.next_send = now + HANDSHAKE_INTERVAL;
        match &mut self.phase {
            Phase::Challenging => text::write_connectionless(datagram, "getchallenge\n"),
            Phase::Connecting { challenge } => {
                text::write_connectionless(
                    datagram,
                    &format!("connect 28 {} {challenge} \"{}\"\n", self.qport, self.userinfo),
                );
            }
            Phase::Connected(session) => {
                if self.leaving_since.is_some() && !std::mem::replace(&mut self.has_said_goodbye, true) {
                    session.channel.command("drop".to_owned());
                }
                let (sequence, mut moves) = (session.channel.sequence, self.moves);
                if session.channel.has_just_leapt() {
                    (moves[0].milliseconds, moves[1].milliseconds) = (0, 0);
                }
                session.channel.write(datagram);
                if std::mem::take(&mut self.has_fresh_move) {
                    usercmd::write_move(datagram, sequence, &moves);
                }
                let is_answered = session.channel.is_answered();
                self.next_send =
                    now + if session.world.progress().is_some() && is_answered { PROMPTING } else { KEEP_ALIVE };
            }
            Phase::Over(_) => return false,
        }
        true
    }

    /// A handshake that may have taken a slot is finished first, so that the slot is given back.
    fn leave(&mut self, now: Duration) {
        (self.leaving_since, self.next_send) = (Some(now), now);
        if matches!(self.phase, Phase::Challenging) {
            self.phase = Phase::Over(Ending::Left);
        }
    }

    fn ending(&self, now: Duration) -> Option<Ending> {
        match &self.phase {
            Phase::Over(ending) => Some(ending.clone()),
            _ if self.leaving_since.is_some_and(|since| now > since + LEAVING_TIME) => Some(Ending::Left),
            _ if self.progress.0.is_some() && now > self.progress.1 + PATIENCE => Some(Ending::TimedOut),
            _ if now < self.heard_at + TIMEOUT => None,
            Phase::Challenging => Some(Ending::Silent),
            _ => Some(Ending::TimedOut),
        }
    }

    fn is_entering(&self) -> bool {
        matches!(self.phase, Phase::Connecting { .. })
            || self.session().is_some_and(|session| session.world.slot.is_none())
    }

    fn slot(&self) -> Option<PlayerId> {
        self.session()?.world.slot
    }

    fn names(&self) -> Vec<String> {
        self.session().into_iter().flat_map(|session| &session.roster.entries).map(|entry| entry.name.clone()).collect()
    }

    fn count_heads(&self, is_own: impl Fn(PlayerId) -> bool, census: &mut Census) {
        if let Some(session) = self.session() {
            session.roster.count_heads(&session.settings, is_own, census);
        }
    }

    fn terms(&self) -> Option<Terms> {
        let mut terms = Terms::of(self.session()?);
        terms.checksum = self.expected.as_ref().filter(|(map, _)| *map == terms.map).map(|&(_, checksum)| checksum);
        Some(terms)
    }

    fn take_new_settings(&mut self) -> bool {
        self.session_mut().is_some_and(|session| std::mem::take(&mut session.has_new_settings))
    }

    fn fetch_map(&mut self) -> bool {
        self.session_mut().filter(|session| session.world.stage == Stage::Waiting).map(Session::fetch_map).is_some()
    }

    fn enter(&mut self, ground: &Ground, _now: Duration) {
        self.session_mut().into_iter().for_each(|session| session.enter(ground.pass));
    }

    fn is_due(&self, now: Duration) -> bool {
        now >= self.played_until + PACE && self.session().is_some_and(|session| session.world.stage == Stage::Playing)
    }

    fn play(&mut self, avatar: &mut Option<Avatar>, turn: Turn<'_, Terms>) -> Option<Seat> {
        // What is left of a millisecond goes to the next command, and a late turn is made up for by the next ones.
        let (now, start) = (turn.now, self.played_until.max(turn.now.saturating_sub(LONGEST_COMMAND)));
        let milliseconds = (now - start).as_millis() as u8;
        self.played_until = start + Duration::from_millis(milliseconds.into());
        let session = self.session_mut()?;
        let (command, seat) = match session.world.own_state() {
            Some(state) => {
                let avatar =
                    avatar.get_or_insert_with(|| Avatar::new(state.slot, &turn.ground.venue, now.as_secs_f64()));
                (avatar.play(session, turn, milliseconds), Some(avatar.seat))
            }
            None => (UserCommand { milliseconds, ..UserCommand::default() }, None),
        };
        self.send_move(command, now);
        seat
    }
}
