//! Finds or accepts the map that a QuakeWorld server plays, and applies the server's rules to it.

use fragmind_formats::{Map, SearchPath};
use fragmind_game::{Game, ItemEffect, MovementProfile};
use fragmind_support::cache::Cache;
use fragmind_support::text::printable;
use fragmind_world::Level;

use super::config::{DeathmatchRules, QuakeWorldConfig};
use super::items;
use crate::client::server_config::LoadedMap;
use crate::error::{MapLoadError, MissingContent};
use crate::options::MapSources;

/// A server's movement settings are kept within what navigation can be built for.
const MIN_GRAVITY: f32 = 1.0;
const MAX_GRAVITY: f32 = 100_000.0;
const MIN_SPEED: f32 = 10.0;
const MAX_SPEED: f32 = 2000.0;
const FAST_AMMO_RESPAWN_RATE: f32 = 2.0;

const MAX_MAP_NAME_BYTES: usize = 56;
/// Windows reserves these names, some of them with a digit after them.
const WINDOWS_DEVICE_NAMES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

/// Loads the server's map, from `download` if the server has sent it. This is slow.
pub(super) fn load_map(
    config: &QuakeWorldConfig,
    sources: &MapSources,
    download: Option<&[u8]>,
) -> Result<LoadedMap<QuakeWorldConfig>, MapLoadError> {
    let mut map = match download {
        Some(bytes) => accept_download(config, bytes, sources.cache.as_ref())?,
        None => find_map(config, sources)?,
    };
    let mode = config.mode();
    let mut level = match &config.items {
        Some(shown) => items::level_with(shown, &mut map, mode)?,
        None => map.level(mode)?,
    };
    let mut game = sources.game_or("quake")?.adapted_to(&level);
    apply_movement_settings(config, &mut game.movement);
    apply_pickup_rules(config.deathmatch, &mut level, &mut game);
    let checksum = checksum_to_send(&map, config).unwrap_or_default();
    let make_venue = &sources.make_venue;
    let (playfield, venue) = make_venue(level, game, mode).map_err(MapLoadError::Venue)?;
    Ok(LoadedMap {
        config: config.clone(),
        playfield,
        venue,
        pure_checksums: checksum,
    })
}

/// Returns whether `map` is a Quake map and has one of the server's checksums, if those are known.
fn may_be_servers_map(map: &Map, config: &QuakeWorldConfig) -> bool {
    checksum_to_send(map, config).is_some()
}

/// Returns the checksum of `map` that the server accepts, or the likelier of the two if the server's
/// are not known. Returns `None` if `map` cannot be the server's.
fn checksum_to_send(map: &Map, config: &QuakeWorldConfig) -> Option<i32> {
    let own = map.quakeworld_checksums()?;
    match config.map_checksums {
        Some(servers) if own.whole == servers.whole => Some(own.whole),
        Some(servers) => (own.geometry == servers.geometry).then_some(own.geometry),
        // For a free rebuild of one of id's maps, a server goes by the original's geometry.
        None if is_original_map_name(&config.map_name) => Some(own.whole),
        None => Some(own.geometry),
    }
}

/// Returns whether one of Quake's own maps has this name.
fn is_original_map_name(name: &str) -> bool {
    let pattern = name.replace(|c: char| c.is_ascii_digit(), "#");
    ["start", "end", "dm#", "e#m#"].contains(&pattern.as_str())
}

/// Looks for the map among the installed maps, and then among the earlier downloads.
fn find_map(config: &QuakeWorldConfig, sources: &MapSources) -> Result<Map, MapLoadError> {
    let find_in = |search: &SearchPath| {
        search
            .find_all(&config.map_name)
            .filter_map(Result::ok)
            .find(|map| may_be_servers_map(map, config))
    };
    let downloads = sources
        .cache
        .as_ref()
        .and_then(|cache| SearchPath::new(&[cache.downloads_folder()]).ok());
    let Some(map) = find_in(&sources.search).or_else(|| find_in(downloads.as_ref()?)) else {
        return Err(not_installed_error(config));
    };
    if let Some(cache) = &sources.cache {
        let download_path = cache.download_path(&config.map_name);
        if map.files.contains(&download_path) {
            cache.mark_used(&download_path);
        }
    }
    Ok(map)
}

fn not_installed_error(config: &QuakeWorldConfig) -> MapLoadError {
    let map = config.map_name.clone();
    let missing = match config.map_checksums {
        Some(_) => MissingContent::MapVersion { map },
        None => MissingContent::Map { map },
    };
    MapLoadError::NotInstalled {
        missing,
        may_download: is_safe_file_name(&config.map_name),
    }
}

/// Parses a downloaded map and caches it. If its checksum is not known, the server will check that.
fn accept_download(
    config: &QuakeWorldConfig,
    bytes: &[u8],
    cache: Option<&Cache>,
) -> Result<Map, MapLoadError> {
    let file = format!("{}.bsp", config.map_name);
    let map = Map::parse(&file, bytes)
        .map_err(|error| MapLoadError::UnreadableDownload(Box::new(error)))?;
    if !may_be_servers_map(&map, config) {
        return Err(MapLoadError::WrongDownload { file });
    }
    if let Some(cache) = cache {
        let stored = cache.store(&cache.download_path(&config.map_name), bytes);
        if let Err(error) = stored {
            let warning =
                format!("{file} could not be cached ({error}), so it will be downloaded again");
            tracing::warn!("{}", printable(&warning));
        }
    }
    Ok(map)
}

fn apply_movement_settings(config: &QuakeWorldConfig, profile: &mut MovementProfile) {
    let settings = &config.movement;
    let gravity = settings.gravity * config.gravity_factor.unwrap_or(1.0);
    profile.gravity = gravity.clamp(MIN_GRAVITY, MAX_GRAVITY);
    profile.speed = config
        .speed
        .unwrap_or(settings.speed)
        .clamp(MIN_SPEED, MAX_SPEED);
    profile.stop_speed = settings.stop_speed;
    profile.ground_acceleration = settings.acceleration;
    profile.air_acceleration = settings.acceleration;
    profile.water_acceleration = settings.water_acceleration;
    profile.ground_friction = settings.friction;
    profile.water_friction = settings.water_friction;
}

fn apply_pickup_rules(rules: DeathmatchRules, level: &mut Level, game: &mut Game) {
    let is_ammo = |gives: ItemEffect| matches!(gives, ItemEffect::Ammo(_));
    game.pickups.weapons_stay = rules.weapons_stay();
    if rules.has_fast_ammo_respawn() {
        for item in game.items.iter_mut().filter(|item| is_ammo(item.gives)) {
            item.respawn_seconds /= FAST_AMMO_RESPAWN_RATE;
        }
    }
    for pickup in &mut level.pickups {
        let gives = game
            .item_id(&pickup.kind)
            .map_or(ItemEffect::Nothing, |item| game.items[item].gives);
        let is_removed_weapon = gives.weapon().is_some() && !rules.has_weapon_pickups();
        let is_removed_ammo = is_ammo(gives) && !rules.has_ammo_pickups();
        if is_removed_weapon || is_removed_ammo {
            pickup.in_play = false;
        }
    }
}

/// Returns whether `name` is that of a plain file on every system: not a path, not a hidden file
/// and not one of Windows' devices.
pub(super) fn is_safe_file_name(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default();
    let is_device =
        WINDOWS_DEVICE_NAMES.contains(&stem.trim_end_matches(|c: char| c.is_ascii_digit()));
    (1..=MAX_MAP_NAME_BYTES).contains(&name.len())
        && !name.starts_with(['.', '-'])
        && !is_device
        && name
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "_-+#.".contains(c))
}

#[cfg(test)]
mod tests {
    use fragmind_formats::QuakeWorldChecksums;

    use super::*;
    use crate::quakeworld::session::Session;

    #[test]
    fn only_a_plain_name_is_downloaded() {
        for name in ["dm4", "aerowalk#2020", "e1m2-b.1"] {
            assert!(is_safe_file_name(name), "{name}");
        }
        for name in [
            "", "../x", "a/b", "a\\b", "c:x", ".hidden", "nul", "com1.x", "a b",
        ] {
            assert!(!is_safe_file_name(name), "{name}");
        }
    }

    #[test]
    #[ignore = "needs the shared folder"]
    fn shared_a_map_from_the_server_is_kept_only_if_it_has_the_checksum() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::new(folder.path().to_owned(), Cache::DEFAULT_LIMIT);
        let config = QuakeWorldConfig {
            map_name: "aerowalk".to_owned(),
            map_checksums: Some(QuakeWorldChecksums {
                whole: 0,
                geometry: -638_279_197,
            }),
            ..QuakeWorldConfig::from_session(&Session::new(1))
        };
        let check = |file: &str, should_be_kept: bool| {
            let bytes =
                std::fs::read(fragmind_testkit::shared_file("data/quake").join(file)).unwrap();
            assert_eq!(
                accept_download(&config, &bytes, Some(&cache)).is_ok(),
                should_be_kept,
                "{file}"
            );
            assert_eq!(
                cache.download_path("aerowalk").exists(),
                should_be_kept,
                "{file}"
            );
        };
        check("aerowalk.txt", false);
        check("povdmm4.bsp", false);
        check("aerowalk.bsp", true);
    }
}
