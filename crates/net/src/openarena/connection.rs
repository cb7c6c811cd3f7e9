//! One client from its first datagram to its last: the handshake, keeping alive, and leaving.

use std::time::Duration;

use fragmind::native::{Census, Looks, Other};
use fragmind_support::Random;
use fragmind_world::PlayerId;

use super::avatar::Avatar;
use super::session::Session;
use super::terms::Terms;
use super::wire::usercmd::UserCommand;
use super::wire::{self, adaptive};
use super::{Ground, roster};
use crate::client::{Applicant, Client, LEAVING_TIME, News, Report, Seat, TAG, TIMEOUT};
use crate::ending::Ending;
use crate::hosting::Turn;
use crate::text;

/// A server answers one challenge a second from each address, after the first ten.
const HANDSHAKE_INTERVAL: Duration = Duration::from_secs(1);
/// Between messages, while there is no snapshot to answer.
const KEEP_ALIVE: Duration = Duration::from_millis(200);

const USUAL_PROTOCOL: i32 = 71;
const MODELS: [&str; 8] = ["sarge", "major", "grism", "kyonshi", "merman", "sergei", "gargoyle", "penguin"];

/// Who a client says it is.
#[derive(Clone, Debug)]
pub(crate) struct Identity {
    /// Without the keys of the handshake.
    pub(super) userinfo: String,
    /// Tells the clients of one address apart.
    pub(super) qport: u16,
    pub(super) nonce: u32,
}

impl Identity {
    pub fn new(name: &str, password: Option<&str>, random: &mut Random) -> Self {
        let guid: String = (0..8).map(|_| format!("{:04X}", random.below(1 << 16))).collect();
        let model = MODELS[random.below(MODELS.len())];
        let password = password.map_or(String::new(), |password| format!("\\password\\{password}"));
        // A server caps `snaps` at its own frame rate, so this asks for every frame.
        let userinfo = format!(
            "\\name\\{TAG}{name}\\rate\\90000\\snaps\\1000\\model\\{model}\\team_model\\{model}\\handicap\\100\\cg_delag\\1\\cl_guid\\{guid}{password}"
        );
        Self { userinfo, qport: random.below(1 << 16) as u16, nonce: random.below(1 << 31) as u32 }
    }

    /// Quake III has seven colours in place of Half-Life's hues.
    pub fn dressed(mut self, looks: &Looks) -> Self {
        let colour = |(number, hue): (u8, Option<u8>)| {
            hue.map(|hue| format!("\\color{number}\\{}", 1 + u32::from(hue) * 7 / 256))
        };
        let skin =
            looks.skin.as_deref().map(text::inert_name).map(|skin| format!("\\model\\{skin}\\team_model\\{skin}"));
        // Of a repeated key a server takes the first.
        self.userinfo.insert_str(0, &(1..).zip(looks.colours).filter_map(colour).chain(skin).collect::<String>());
        self
    }
}

enum Phase {
    Challenging,
    Connecting { challenge: i32, protocol: i32 },
    Connected(Box<Session>),
    Over(Ending),
}

pub(crate) struct Connection {
    identity: Identity,
    phase: Phase,
    /// When the server last got the connection any further.
    heard_at: Duration,
    next_send: Duration,
    leaving_since: Option<Duration>,
    has_said_goodbye: bool,
}

impl Connection {
    /// It sends nothing before `start`.
    pub fn new(identity: Identity, start: Duration) -> Self {
        Self {
            identity,
            phase: Phase::Challenging,
            heard_at: start,
            next_send: start,
            leaving_since: None,
            has_said_goodbye: false,
        }
    }

    pub fn session(&self) -> Option<&Session> {
        if let Phase::Connected(session) = &self.phase { Some(session) } else { None }
    }

    pub fn session_mut(&mut self) -> Option<&mut Session> {
        if let Phase::Connected(session) = &mut self.phase { Some(session) } else { None }
    }

    /// The phase that a connectionless answer leads to.
    fn shake_hands(&self, word: &str, rest: &str) -> Option<Phase> {
        let number = |at: usize| rest.split_whitespace().nth(at).and_then(|word| word.parse::<i32>().ok());
        // Older servers echo neither the nonce nor the challenge.
        let echoes = |at: usize, sent: i32| number(at).is_none_or(|echo| echo == sent);
        match (&self.phase, word) {
            (Phase::Challenging, "challengeResponse") if echoes(1, self.identity.nonce as i32) => {
                Some(Phase::Connecting { challenge: number(0)?, protocol: number(2).unwrap_or(USUAL_PROTOCOL) })
            }
            (&Phase::Connecting { challenge, .. }, "connectResponse") if echoes(0, challenge) => {
                Some(Phase::Connected(Box::new(Session::new(challenge as u32, self.identity.qport))))
            }
            (Phase::Challenging | Phase::Connecting { .. }, "print") => {
                Some(Phase::Over(Ending::of_refusal(text::readable(rest))))
            }
            _ => None,
        }
    }
}

impl Client for Connection {
    type Terms = Terms;
    type Avatar = Avatar;
    const HEARTBEAT: Duration = Duration::from_millis(20);

    fn question(nonce: &str) -> String {
        format!("getinfo {nonce}")
    }

    fn read_report(datagram: &[u8], nonce: &str) -> Option<Report> {
        let (word, info) = super::wire::read_connectionless(datagram)?;
        if word != "infoResponse" || text::value(&info, "challenge") != nonce {
            return None;
        }
        let [clients, slots] =
            ["clients", "sv_maxclients"].map(|key| text::number(&info, key).clamp(0, roster::SLOTS.into()) as u16);
        let census = Census {
            others: (0..clients).map(|id| Other { id, team: None, is_spectating: false }).collect(),
            room: Some(slots.saturating_sub(clients).into()),
            places: roster::places(text::number(&info, "gametype")),
            ..Census::default()
        };
        Some(Report { map: text::value(&info, "mapname").to_lowercase(), census })
    }

    fn connect(applicant: &Applicant<'_>, random: &mut Random, now: Duration) -> Self {
        Self::new(Identity::new(applicant.name, applicant.password, random).dressed(applicant.looks), now)
    }

    fn reconnect(&self, start: Duration) -> Self {
        Self::new(self.identity.clone(), start)
    }

    fn receive(&mut self, datagram: &[u8], now: Duration) -> Option<News> {
        let Phase::Connected(session) = &mut self.phase else {
            let (word, rest) = wire::read_connectionless(datagram)?;
            self.phase = self.shake_hands(&word, &rest)?;
            (self.heard_at, self.next_send) = (now, now);
            return None;
        };
        let before = session.channel.accepted;
        let news = session.receive(datagram).ok()?;
        if session.channel.accepted != before {
            (self.heard_at, self.next_send) = (now, now);
        }
        if let Some(reason) = session.farewell.take() {
            self.phase = Phase::Over(Ending::of_drop(reason));
            return None;
        }
        news
    }

    fn transmit(&mut self, now: Duration, datagram: &mut Vec<u8>) -> bool {
        if now < self.next_send {
            return false;
        }
        self.next_send = now + HANDSHAKE_INTERVAL;
        let Identity { userinfo, qport, nonce } = &self.identity;
        match &mut self.phase {
            Phase::Challenging => text::write_connectionless(datagram, &format!("getchallenge {nonce} Quake3Arena")),
            Phase::Connecting { challenge, protocol } => {
                text::write_connectionless(datagram, "connect ");
                let info = format!("\"{userinfo}\\protocol\\{protocol}\\qport\\{qport}\\challenge\\{challenge}\"");
                adaptive::compress(info.as_bytes(), datagram);
            }
            Phase::Connected(session) => {
                if self.leaving_since.is_some() && !std::mem::replace(&mut self.has_said_goodbye, true) {
                    session.command("disconnect".to_owned());
                }
                session.write(datagram);
                self.next_send = now + KEEP_ALIVE;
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
            _ if now < self.heard_at + TIMEOUT => None,
            Phase::Challenging => Some(Ending::Silent),
            _ => Some(Ending::TimedOut),
        }
    }

    fn is_entering(&self) -> bool {
        matches!(self.phase, Phase::Connecting { .. }) || self.session().is_some_and(|session| !session.has_gamestate())
    }

    fn enter(&mut self, ground: &Ground, now: Duration) {
        if let Some(session) = self.session_mut().filter(|session| session.moves.is_empty()) {
            if let Some(proof) = ground.proof_of_purity(session.server_id(), session.checksum_feed()) {
                session.command(proof);
            }
            session.moves.push(UserCommand::default());
            self.next_send = now;
        }
    }

    fn slot(&self) -> Option<PlayerId> {
        self.session().map(Session::client)
    }

    fn names(&self) -> Vec<String> {
        self.session().into_iter().flat_map(roster::player_names).map(str::to_owned).collect()
    }

    fn count_heads(&self, is_own: impl Fn(PlayerId) -> bool, census: &mut Census) {
        if let Some(session) = self.session() {
            roster::count_heads(session, is_own, census);
        }
    }

    fn terms(&self) -> Option<Terms> {
        self.session().map(Terms::of)
    }

    fn take_new_settings(&mut self) -> bool {
        self.session_mut().is_some_and(|session| std::mem::take(&mut session.has_new_settings))
    }

    fn play(&mut self, avatar: &mut Option<Avatar>, mut turn: Turn<'_, Terms>) -> Option<Seat> {
        let session = self.session_mut()?;
        let avatar = avatar.get_or_insert_with(|| Avatar::new(session, &turn.ground.venue));
        avatar.answer(session, &mut turn);
        *turn.team = avatar.take_seat(session, turn.ground, *turn.team);
        Some(avatar.seat())
    }
}
