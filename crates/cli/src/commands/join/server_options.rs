//! The options that apply to each server, and what they come to once their files are read.

use std::sync::Arc;

use anyhow::{Result, bail};
use clap::{Args, value_parser};
use fragmind_control::{QuotaMode, Rule, Settings, TeamChoice};
use fragmind_game::Game;
use fragmind_net::{MapSources, Protocol, ServerSettings};

use super::address::ServerAddress;
use super::shared_venues::SharedVenues;
use crate::options::{BuildOptions, Lineup, MapSearch};
use crate::user_cache;

pub const MAX_BOTS: u16 = 64;
const OPENARENA_PORT: u16 = 27960;
const QUAKEWORLD_PORT: u16 = 27500;

#[derive(Args, Clone)]
pub struct ServerOptions {
    /// How many bots join
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(..=i64::from(MAX_BOTS)))]
    pub bots: u16,
    /// Keep N players in the game: bots leave as people come, and one slot stays free
    #[arg(long, value_name = "N", conflicts_with = "bots", value_parser = value_parser!(u16).range(..=i64::from(MAX_BOTS)))]
    pub fill: Option<u16>,
    /// red, blue, or auto to keep the teams even
    #[arg(long, default_value = "auto")]
    pub team: TeamChoice,
    /// The server's password
    #[arg(long, env = "FRAGMIND_PASSWORD", hide_env_values = true)]
    pub password: Option<String>,
    #[command(flatten)]
    pub lineup: Lineup,
    #[command(flatten)]
    pub engine: BuildOptions,
    #[command(flatten)]
    pub search: MapSearch,
}

/// All that is needed to put bots on one server.
#[derive(Clone)]
pub struct ServerPlan {
    pub address: ServerAddress,
    /// Without a protocol, the server is asked for it.
    pub protocol: Option<Protocol>,
    pub settings: ServerSettings,
}

impl ServerOptions {
    pub fn plan(&self, address: &ServerAddress, venues: &Arc<SharedVenues>) -> Result<ServerPlan> {
        let configuration = self
            .lineup
            .configuration(self.population_settings(), &self.search.data)?;
        let game = self.engine.requested_game()?;
        let protocol = game.as_ref().and_then(protocol_of);
        let names_a_file = self
            .engine
            .game
            .as_ref()
            .is_some_and(|name| name.contains('.'));
        if let Some(game) = game
            .as_ref()
            .filter(|_| protocol.is_none() && !names_a_file)
        {
            bail!(
                "bots can join servers of openarena and quakeworld, but not of {}; Half-Life's take a plug-in",
                game.name
            );
        }
        let default_port = match protocol {
            Some(Protocol::QuakeWorld) => QUAKEWORLD_PORT,
            Some(Protocol::OpenArena) | None => OPENARENA_PORT,
        };
        let sources = MapSources {
            search: self.search.path()?,
            game,
            cache: user_cache::open()?,
            make_venue: venues.maker(self.engine.clone()),
        };
        let password = self.password.as_deref().map(str::parse).transpose()?;
        Ok(ServerPlan {
            address: address.with_default_port(default_port),
            protocol,
            settings: ServerSettings {
                configuration,
                password,
                sources,
            },
        })
    }

    fn population_settings(&self) -> Settings {
        let mut settings = Settings {
            team: self.team,
            count: self.bots.into(),
            ..Settings::default()
        };
        if let Some(quota) = self.fill {
            settings.rule = Rule::Quota;
            settings.quota = quota.into();
            settings.quota_mode = QuotaMode::Fill;
        }
        settings
    }
}

/// A game file of the user's own tells nothing of the protocol.
fn protocol_of(game: &Game) -> Option<Protocol> {
    match game.name.as_str() {
        "openarena" => Some(Protocol::OpenArena),
        "quake" => Some(Protocol::QuakeWorld),
        _ => None,
    }
}
