//! What a squad needs of a protocol.

use std::sync::Arc;
use std::time::Duration;

use fragmind::Venue;
use fragmind::native::{Census, Looks, Team};
use fragmind_game::Playfield;
use fragmind_support::Random;
use fragmind_world::PlayerId;

use crate::Library;
use crate::ending::Ending;
use crate::hosting::Turn;

/// In front of every bot's name.
pub(crate) const TAG: &str = "[bot]";
/// The silence after which a server counts as gone.
pub(crate) const TIMEOUT: Duration = Duration::from_secs(8);
/// The time that a goodbye may take to be confirmed.
pub(crate) const LEAVING_TIME: Duration = Duration::from_millis(1500);

/// One bot's connection, from its first datagram to its last.
pub(crate) trait Client: Sized {
    type Terms: Terms;
    /// The host of the bot while it is in the world.
    type Avatar;
    /// The longest that the driver may sleep.
    const HEARTBEAT: Duration;

    /// What to ask a server from outside.
    fn question(nonce: &str) -> String;
    fn read_report(datagram: &[u8], nonce: &str) -> Option<Report>;

    fn connect(applicant: &Applicant<'_>, random: &mut Random, now: Duration) -> Self;
    /// As the same client, to which a server that still holds its slot gives that back. It sends nothing before `start`.
    fn reconnect(&self, start: Duration) -> Self;
    fn receive(&mut self, datagram: &[u8], now: Duration) -> Option<News>;
    /// Fills `datagram` if one is due.
    fn transmit(&mut self, now: Duration, datagram: &mut Vec<u8>) -> bool;
    fn leave(&mut self, now: Duration);
    /// Why it is over, once it is.
    fn ending(&self, now: Duration) -> Option<Ending>;
    /// The server may have given it a slot, but has not said which.
    fn is_entering(&self) -> bool;

    fn slot(&self) -> Option<PlayerId>;
    /// By slot; empty for a free one.
    fn names(&self) -> Vec<String>;
    /// Fills in everything but the squad's own bots.
    fn count_heads(&self, is_own: impl Fn(PlayerId) -> bool, census: &mut Census);
    fn terms(&self) -> Option<Self::Terms>;
    /// Whether the server has changed a setting since this was last asked.
    fn take_new_settings(&mut self) -> bool;

    /// Asks the server for its map, which comes as [`News::Map`]. False if the protocol has no way to.
    fn fetch_map(&mut self) -> bool {
        false
    }

    /// Steps into the world of the present map, unless it has done so.
    fn enter(&mut self, ground: &Ground<Self::Terms>, now: Duration);

    /// Whether it is time to play, in a protocol whose clients set the pace.
    fn is_due(&self, _now: Duration) -> bool {
        false
    }

    /// Lets the bot think, and puts its commands on their way.
    fn play(&mut self, avatar: &mut Option<Self::Avatar>, turn: Turn<'_, Self::Terms>) -> Option<Seat>;
}

/// What a server is playing, as far as that decides how bots prepare.
pub(crate) trait Terms: Clone + PartialEq + Send + 'static {
    /// What it takes to be let in.
    type Pass: Send;

    /// In lower case.
    fn map(&self) -> &str;
    /// Whether what was prepared for `other` serves. Bots who connect at different times are told slightly different things.
    fn is_same_match(&self, other: &Self) -> bool;
    fn caveat(&self) -> Option<String>;
    fn with_gravity(&self, gravity: f32) -> Self;
    /// This takes a while. `fetched` is the map, if the server has sent it.
    fn prepare(&self, library: &Library, fetched: Option<&[u8]>) -> Result<Ground<Self>, Unready>;
}

/// The very map that a server plays, ready for bots.
pub(crate) struct Ground<T: Terms> {
    pub terms: T,
    pub playfield: Arc<Playfield>,
    /// The same, as the bots have it.
    pub venue: Venue,
    pub pass: T::Pass,
}

/// Why a map cannot be played.
#[derive(Debug)]
pub(crate) struct Unready {
    pub problem: String,
    /// The server's own copy would do.
    pub lacks_map: bool,
}

impl From<String> for Unready {
    fn from(problem: String) -> Self {
        Self { problem, lacks_map: false }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum News {
    /// A map, or the same one afresh.
    Gamestate,
    /// Of a client that is in the world, and is to answer it.
    Snapshot,
    /// The file that was asked for, or why it is not coming.
    Map(Result<Vec<u8>, String>),
}

/// Who a client is to say that it is.
pub(crate) struct Applicant<'a> {
    /// Without the tag.
    pub name: &'a str,
    pub password: Option<&'a str>,
    pub team: Option<Team>,
    pub looks: &'a Looks,
}

/// What a server tells from outside. Spectators cannot be told there, so everyone counts as playing.
pub(crate) struct Report {
    pub map: String,
    pub census: Census,
}

/// A bot's place on the server.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Seat {
    pub id: PlayerId,
    pub team: Option<Team>,
    pub is_spectating: bool,
    pub has_flag: bool,
    pub score: i32,
    /// How often it has asked for a team that it has not got.
    pub refusals: u32,
    /// If the server has just shown it.
    pub gravity: Option<f32>,
    /// Seconds since it last played.
    pub interval: f32,
}
