//! What a connected client knows, and its side of the way into each map.

use fragmind::native::{Angles, Kill};
use fragmind_world::PlayerId;

use super::roster::Roster;
use super::stuffing::{self, Stuffed};
use super::wire::channel::Channel;
use super::wire::message::{self, Entity, Event, Message, Physics, PlayerState};
use crate::client::News;
use crate::text;

pub(super) const LARGEST_DOWNLOAD: usize = 64 << 20;
/// Of each kind of thing that waits for the bot's next turn, and of the characters in a text that is added to.
const MOST_WAITING: usize = 256;
const LONGEST_TEXT: usize = 4096;
/// Levels of printed text.
const OBITUARY: u8 = 1;
const NOTICE: u8 = 2;
const CHAT: u8 = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Stage {
    /// Up to the lists of sounds and models.
    #[default]
    Listing,
    /// For the map to be ready here.
    Waiting,
    Spawning,
    Playing,
}

/// Everything that starts afresh with each map.
#[derive(Debug, Default)]
pub(super) struct World {
    pub stage: Stage,
    spawn_count: i32,
    pub slot: Option<PlayerId>,
    pub physics: Physics,
    /// Both count from 1.
    models: Vec<String>,
    sounds: Vec<String>,
    baselines: Vec<Entity>,
    pub stats: [i32; 32],
    pub is_intermission: bool,
    /// As of the newest update, which came after the client's datagram `acknowledged`.
    pub players: Vec<PlayerState>,
    pub entities: Vec<(u16, Entity)>,
    pub acknowledged: u32,
    /// These wait for the bot's next turn.
    pub events: Vec<Event>,
    pub kills: Vec<Kill>,
    pub chat: Vec<String>,
    pub forced_view: Option<Angles>,
    download: Option<Vec<u8>>,
}

impl World {
    pub fn model(&self, number: u8) -> &str {
        self.models.get(usize::from(number).wrapping_sub(1)).map_or("", String::as_str)
    }

    pub fn sound(&self, number: u8) -> &str {
        self.sounds.get(usize::from(number).wrapping_sub(1)).map_or("", String::as_str)
    }

    /// What has to keep changing for the client to get in. `None` while it does not wait for the server.
    pub fn progress(&self) -> Option<(Stage, usize)> {
        let is_waiting = self.download.is_some() || matches!(self.stage, Stage::Listing | Stage::Spawning);
        is_waiting.then(|| (self.stage, self.download.as_ref().map_or(0, Vec::len)))
    }

    pub fn own_state(&self) -> Option<&PlayerState> {
        self.players.iter().find(|player| Some(player.slot) == self.slot)
    }
}

#[derive(Debug)]
pub(super) struct Session {
    pub channel: Channel,
    pub world: World,
    pub roster: Roster,
    /// The server's keys and values.
    pub settings: String,
    pub has_new_settings: bool,
    /// To be sent outside the connection.
    pub proof: Option<String>,
    /// The server's last words, once it has ended the connection.
    pub farewell: Option<String>,
    notice: String,
    /// A line may come in pieces.
    stuffing: String,
}

impl Session {
    pub fn new(qport: u16) -> Self {
        let mut channel = Channel::new(qport);
        channel.command("new".to_owned());
        Self {
            channel,
            world: World::default(),
            roster: Roster::default(),
            settings: String::new(),
            has_new_settings: false,
            proof: None,
            farewell: None,
            notice: String::new(),
            stuffing: String::new(),
        }
    }

    pub fn fetch_map(&mut self) {
        if self.world.download.is_none() {
            self.world.download = Some(Vec::new());
            self.channel.command(format!("download {}", self.world.model(1)));
        }
    }

    pub fn enter(&mut self, checksum: i32) {
        if self.world.stage == Stage::Waiting {
            self.world.stage = Stage::Spawning;
            self.channel.command(format!("prespawn {} 0 {checksum}", self.world.spawn_count));
        }
    }

    /// `None` for a datagram that is old or malformed, of which nothing is applied.
    pub fn receive(&mut self, datagram: &[u8]) -> Option<Option<News>> {
        let (header, payload) = self.channel.open(datagram)?;
        let messages = message::read_all(payload)?;
        self.channel.accept(header);
        if messages.iter().any(|message| matches!(message, Message::Player(_))) {
            self.world.players.clear();
            self.world.acknowledged = header.acknowledged;
        }
        Some(messages.into_iter().fold(None, |news, message| self.apply(message).or(news)))
    }

    fn apply(&mut self, message: Message<'_>) -> Option<News> {
        let world = &mut self.world;
        match message {
            Message::Disconnect => self.farewell = Some(std::mem::take(&mut self.notice)),
            Message::Stat { index, value } => *world.stats.get_mut(usize::from(index))? = value,
            Message::Event(event) => keep(&mut world.events, event),
            Message::Print { level: OBITUARY, text } => self.roster.obituary = text,
            Message::Print { level: NOTICE, text } if !text.trim().is_empty() => self.notice = text.replace('\n', " "),
            Message::Print { level: CHAT, text } => keep(&mut world.chat, text),
            Message::Stuffing(text) => self.read_stuffing(&text),
            Message::SetView(view) => world.forced_view = Some(view),
            Message::ServerData { spawn_count, slot, physics } => {
                *world = World { spawn_count, slot: Some(slot), physics, ..World::default() };
                self.channel.command(format!("soundlist {spawn_count} 0"));
            }
            Message::Frags { slot, frags } => keep(&mut world.kills, self.roster.score(slot, frags)?),
            Message::Baseline { number, entity } => {
                world.baselines.resize(512, Entity::default());
                *world.baselines.get_mut(usize::from(number))? = entity;
            }
            Message::Intermission => world.is_intermission = true,
            Message::UserInfo { slot, info } => self.roster.entries[usize::from(slot)].describe(&info),
            Message::UserKey { slot, key, value } => self.roster.entries[usize::from(slot)].set(&key, &value),
            Message::ServerKey { key, value } => {
                self.settings =
                    Some(text::with_value(&self.settings, &key, &value)).filter(|all| all.len() < LONGEST_TEXT)?;
                self.has_new_settings = true;
            }
            Message::Download { data, percent } => return self.take_download(data, percent).map(News::Map),
            Message::Player(player) => keep(&mut world.players, player),
            Message::Names { of_models, names, next } if world.stage == Stage::Listing && world.slot.is_some() => {
                let list = if of_models { &mut world.models } else { &mut world.sounds };
                names.into_iter().for_each(|name| keep(list, name));
                if of_models && next == 0 {
                    world.stage = Stage::Waiting;
                    return Some(News::Gamestate);
                }
                let list = if of_models || next == 0 { "modellist" } else { "soundlist" };
                self.channel.command(format!("{list} {} {next}", world.spawn_count));
            }
            Message::Entities(changes) => {
                let baseline = |number: u16| world.baselines.get(usize::from(number)).copied().unwrap_or_default();
                world.entities.clear();
                world
                    .entities
                    .extend(changes.iter().map(|change| (change.number, change.of(&baseline(change.number)))));
            }
            Message::Print { .. } | Message::Names { .. } | Message::Other => {}
        }
        None
    }

    fn read_stuffing(&mut self, text: &str) {
        let all = std::mem::take(&mut self.stuffing) + text;
        let (lines, rest) = all.rsplit_once('\n').unwrap_or(("", &all));
        self.stuffing.extend(Some(rest).filter(|rest| rest.len() < LONGEST_TEXT));
        for stuffed in lines.lines().filter_map(stuffing::understand) {
            match stuffed {
                Stuffed::Echo(line) => self.channel.command(line),
                Stuffed::Proof(line) => self.proof = Some(line),
                Stuffed::Settings(settings) => settings.clone_into(&mut self.settings),
                Stuffed::Skins if self.world.stage == Stage::Spawning => {
                    self.world.stage = Stage::Playing;
                    self.channel.command(format!("begin {}", self.world.spawn_count));
                }
                Stuffed::Skins => {}
                Stuffed::Changing => self.world.stage = Stage::Listing,
                Stuffed::Reconnect => self.channel.command("new".to_owned()),
            }
        }
    }

    /// The file, once it is whole. One that has not been asked for is ignored.
    fn take_download(&mut self, data: Option<&[u8]>, percent: u8) -> Option<Result<Vec<u8>, String>> {
        let mut file = self.world.download.take()?;
        match data {
            None => return Some(Err("the server does not give it out".to_owned())),
            Some(data) if file.len() + data.len() > LARGEST_DOWNLOAD => {
                return Some(Err(format!("it is larger than the {} MiB that are downloaded", LARGEST_DOWNLOAD >> 20)));
            }
            Some(data) => file.extend(data),
        }
        if percent >= 100 {
            return Some(Ok(file));
        }
        self.world.download = Some(file);
        self.channel.command("nextdl".to_owned());
        None
    }
}

fn keep<T>(waiting: &mut Vec<T>, thing: T) {
    if waiting.len() < MOST_WAITING {
        waiting.push(thing);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_download_that_never_ends_is_given_up_and_one_that_was_not_asked_for_is_ignored() {
        let (mut session, piece) = (Session::new(1), vec![0; 1 << 20]);
        assert_eq!(session.take_download(Some(&piece), 100), None);
        session.fetch_map();
        let end = (0..100).find_map(|_| session.take_download(Some(&piece), 50));
        assert!(end.unwrap().unwrap_err().contains("64 MiB"));
    }
}
