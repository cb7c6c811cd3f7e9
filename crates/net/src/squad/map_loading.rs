//! Loads or downloads each map that the server changes to, while the connections stay alive.

use std::time::Duration;

use fragmind::Bots;
use fragmind_support::text::printable;

use super::membership::other_bot_names;
use super::{SocketId, Squad};
use crate::client::connection::ServerConnection;
use crate::client::server_config::{LoadedMap, ServerConfig};
use crate::error::{DownloadError, MapLoadError, MissingContent, SquadError};
use crate::options::MapSources;

/// A map that could not be played is tried again after this time, in case it has been installed.
const UNPLAYABLE_MAP_RETRY: Duration = Duration::from_secs(60);

/// A map that the event loop is to load on another thread.
pub(crate) struct LoadRequest<T> {
    pub config: T,
    pub sources: MapSources,
    /// The map's file, if the server has sent it.
    pub download: Option<Vec<u8>>,
}

/// The answer to a [`LoadRequest`].
pub(crate) struct LoadOutcome<T: ServerConfig> {
    pub config: T,
    pub result: Result<LoadedMap<T>, MapLoadError>,
}

pub(super) enum MapState<T: ServerConfig> {
    None,
    Loading(T),
    Downloading {
        config: T,
        /// The socket of the bot that is downloading the map.
        downloader: SocketId,
        missing: MissingContent,
    },
    Ready {
        map: Box<LoadedMap<T>>,
        brains: Box<Bots>,
    },
    /// The bots stay out until the server changes map, or until `retry_at`.
    Unplayable {
        map_name: String,
        retry_at: Duration,
    },
}

impl<T: ServerConfig> MapState<T> {
    pub fn brains_mut(&mut self) -> Option<&mut Bots> {
        if let Self::Ready { brains, .. } = self {
            Some(brains)
        } else {
            None
        }
    }

    /// Returns the config for which a map has been loaded or is on its way.
    fn config(&self) -> Option<&T> {
        match self {
            Self::Loading(config) | Self::Downloading { config, .. } => Some(config),
            Self::Ready { map, .. } => Some(&map.config),
            Self::None | Self::Unplayable { .. } => None,
        }
    }
}

impl<C: ServerConnection> Squad<C> {
    pub fn take_load_request(&mut self) -> Option<LoadRequest<C::Config>> {
        self.load_request.take()
    }

    /// Handles the server's announcement of a map to one bot.
    pub(super) fn on_new_map(&mut self, index: usize, now: Duration) {
        let bot = &mut self.bots[index];
        bot.leave_world(self.map_state.brains_mut());
        let Some(config) = bot.connection.server_config() else {
            return;
        };
        tracing::debug!(
            "{} has been told that the map is {}",
            bot.name,
            printable(config.map_name())
        );
        bot.server_config = Some(config.clone());
        config.map_name().clone_into(&mut self.map_name);
        let names_in_use = other_bot_names(&bot.connection, self.operator.console.tag());

        // A new map ends a download.
        if matches!(self.map_state, MapState::Downloading { downloader, .. } if downloader == bot.socket)
        {
            self.map_state = MapState::None;
        }
        // A server takes the name, tag included, away from the second player who has it.
        if bot.joined_at.is_none() && names_in_use.contains(&bot.name) {
            self.names_in_use = names_in_use;
            tracing::debug!("the name {} is taken, so the bot is replaced", bot.name);
            self.remove_bot(index, now);
            self.operator.console.hurry();
            return;
        }
        self.load_if_needed(config);
        self.enter_waiting_bots(now);
    }

    /// Loads the map again if the server has changed a setting in mid-match that affects it.
    pub(super) fn follow_config_change(&mut self, index: usize) {
        let bot = &mut self.bots[index];
        let has_changed = bot.connection.take_config_changed();
        if has_changed && let Some(config) = bot.connection.server_config() {
            bot.server_config = Some(config.clone());
            self.load_if_needed(config);
        }
    }

    fn load_if_needed(&mut self, config: C::Config) {
        let is_covered = self
            .map_state
            .config()
            .is_some_and(|current| config.is_compatible_with(current));
        if !is_covered {
            self.start_loading(config, None);
        }
    }

    pub(super) fn start_loading(&mut self, config: C::Config, download: Option<Vec<u8>>) {
        tracing::info!("loading the map {}", printable(config.map_name()));
        for bot in &mut self.bots {
            bot.leave_world(None);
        }
        self.load_request = Some(LoadRequest {
            config: config.clone(),
            sources: self.operator.settings.sources.clone(),
            download,
        });
        self.map_state = MapState::Loading(config);
    }

    /// Takes the result of a load. It is ignored if the server has changed map in the meantime.
    pub fn finish_loading(&mut self, outcome: LoadOutcome<C::Config>, now: Duration) {
        let LoadOutcome { config, result } = outcome;
        if !matches!(&self.map_state, MapState::Loading(pending) if *pending == config) {
            return;
        }
        match result {
            Ok(map) => self.start_playing(map, now),
            Err(MapLoadError::NotInstalled {
                missing,
                may_download: true,
            }) => {
                self.download_map(config, missing, now);
            }
            Err(error) => self.give_up_on_map(config.map_name(), error, now),
        }
    }

    fn start_playing(&mut self, map: LoadedMap<C::Config>, now: Duration) {
        const STREAM_FRAMES_PER_SECOND: u32 = 60;

        let map_name = map.config.map_name();
        self.operator.inform(format!(
            "playing {} on {}",
            map.playfield.mode,
            printable(map_name)
        ));
        if let Some(warning) = map.config.unsupported_mode_warning() {
            self.operator.warn(warning);
        }
        self.operator.console.enter_map(map_name);
        let seed = self.random.below(1 << 31) as u64;
        let mut brains = Bots::new(&map.venue, seed);
        self.operator.console.tune(&mut brains);
        if self.streams_debug {
            brains.start_stream_at(STREAM_FRAMES_PER_SECOND);
        }
        self.map_state = MapState::Ready {
            map: Box::new(map),
            brains: Box::new(brains),
        };
        self.enter_waiting_bots(now);
    }

    /// Has the first bot that can do so download the map, and gives up on the map if none can.
    fn download_map(&mut self, config: C::Config, missing: MissingContent, now: Duration) {
        for bot in self.bots.iter_mut().filter(|bot| bot.can_play_on(&config)) {
            let has_started = bot.connection.start_download();
            if has_started {
                self.operator.inform(format!("{missing}; downloading it"));
                self.map_state = MapState::Downloading {
                    config,
                    downloader: bot.socket,
                    missing,
                };
                return;
            }
        }
        self.give_up_on_map(
            config.map_name(),
            MapLoadError::NotInstalled {
                missing,
                may_download: false,
            },
            now,
        );
    }

    /// Starts again with another bot if the one that was downloading has gone.
    pub(super) fn restart_abandoned_download(&mut self) {
        let MapState::Downloading { downloader, .. } = self.map_state else {
            return;
        };
        if self
            .bots
            .iter()
            .any(|bot| bot.socket == downloader && bot.server_config.is_some())
        {
            return;
        }
        self.map_state = MapState::None;
        if let Some(config) = self.bots.iter().find_map(|bot| bot.server_config.clone()) {
            self.start_loading(config, None);
        }
    }

    pub(super) fn on_download_ended(
        &mut self,
        index: usize,
        result: Result<Vec<u8>, DownloadError>,
        now: Duration,
    ) {
        let MapState::Downloading {
            config,
            downloader,
            missing,
        } = &self.map_state
        else {
            return;
        };
        if *downloader != self.bots[index].socket {
            return;
        }
        let config = config.clone();
        match result {
            Ok(file) => {
                tracing::debug!("downloaded {} bytes", file.len());
                self.start_loading(config, Some(file));
            }
            Err(cause) => {
                let error = MapLoadError::DownloadFailed {
                    missing: missing.clone(),
                    cause,
                };
                self.give_up_on_map(config.map_name(), error, now);
            }
        }
    }

    /// Takes the bots off the server for this map, or quits if the squad still gives up on a
    /// failure.
    fn give_up_on_map(&mut self, map_name: &str, error: MapLoadError, now: Duration) {
        if self.gives_up_on_failure() {
            self.quit(Err(SquadError::CannotLoadMap(error)), now);
            return;
        }
        self.operator.warn(format!(
            "{error}; the bots stay out until the map changes or is found"
        ));
        self.map_state = MapState::Unplayable {
            map_name: map_name.to_owned(),
            retry_at: now + UNPLAYABLE_MAP_RETRY,
        };
        self.remove_all_bots(now);
    }

    /// Sends the bots that have been waiting for the loaded map into the world.
    fn enter_waiting_bots(&mut self, now: Duration) {
        let MapState::Ready { map, .. } = &self.map_state else {
            return;
        };
        for bot in self
            .bots
            .iter_mut()
            .filter(|bot| bot.can_play_on(&map.config))
        {
            bot.connection.enter_world(map, now);
        }
    }
}
