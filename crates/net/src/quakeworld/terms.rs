//! What a server is playing, and finding its map.

use fragmind::native::Mode;
use fragmind_formats::{Map, SearchPath};
use fragmind_game::{Game, Gives};
use fragmind_support::cache::Cache;
use fragmind_support::text::printable;
use fragmind_world::Level;

use super::Ground;
use super::session::Session;
use super::wire::message::Physics;
use crate::client::{self, Unready};
use crate::{Library, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Terms {
    /// In lower case.
    pub map: String,
    /// If the server has told it.
    pub checksum: Option<i32>,
    deathmatch: i32,
    has_teams: bool,
    physics: Physics,
}

impl Terms {
    pub(super) fn of(session: &Session) -> Self {
        let path = session.world.model(1).to_lowercase();
        Self {
            map: path.strip_prefix("maps/").and_then(|file| file.strip_suffix(".bsp")).unwrap_or(&path).to_owned(),
            checksum: None,
            deathmatch: text::number(&session.settings, "deathmatch"),
            has_teams: text::number(&session.settings, "teamplay") > 0,
            physics: session.world.physics,
        }
    }

    fn fits(&self, map: &Map) -> bool {
        map.quakeworld_checksum().is_some_and(|own| self.checksum.is_none_or(|wanted| wanted == own))
    }

    fn find_map(&self, library: &Library) -> Result<Map, Unready> {
        let downloads = library.cache.as_ref().and_then(|cache| SearchPath::new(&[cache.downloads_folder()]).ok());
        let mut found = [Some(&library.search), downloads.as_ref()]
            .into_iter()
            .flatten()
            .flat_map(|search| search.find_all(&self.map));
        let map = found.find_map(|map| map.ok().filter(|map| self.fits(map)));
        if let (Some(cache), Some(map)) = (&library.cache, &map) {
            let download = cache.download_path(&self.map);
            if map.files.contains(&download) {
                cache.mark_used(&download);
            }
        }
        map.ok_or_else(|| {
            let (name, lack) =
                (printable(&self.map), if self.checksum.is_some() { "here is not the server's" } else { "is missing" });
            Unready { problem: format!("the map {name} {lack}"), lacks_map: is_safe_name(&self.map) }
        })
    }

    /// Keeps a map from the server, if it is one. With no checksum to go by, it is the server that will check it.
    fn adopt(&self, bytes: &[u8], cache: Option<&Cache>) -> Result<Map, String> {
        let file = format!("{}.bsp", self.map);
        let map = Map::parse(&file, bytes).map_err(|error| format!("the server has sent {error}"))?;
        if !self.fits(&map) {
            return Err(format!("the server has sent a {file} that is not the map that it plays"));
        }
        if let Some(cache) = cache
            && let Err(error) = cache.store(&cache.download_path(&self.map), bytes)
        {
            tracing::warn!(
                "{}",
                printable(&format!("{file} could not be cached ({error}), so it will be downloaded again"))
            );
        }
        Ok(map)
    }

    fn apply(&self, level: &mut Level, game: &mut Game) {
        let Physics { gravity, stop_speed, speed, acceleration, water_acceleration, friction, water_friction } =
            self.physics;
        let profile = &mut game.movement;
        (profile.gravity, profile.speed, profile.stop_speed) =
            (gravity.max(1.0), speed.clamp(10.0, 2000.0), stop_speed);
        (profile.ground_acceleration, profile.air_acceleration) = (acceleration, acceleration);
        (profile.water_acceleration, profile.ground_friction, profile.water_friction) =
            (water_acceleration, friction, water_friction);

        game.pickups.weapons_stay = self.deathmatch > 1;
        let is_ammo = |gives: Gives| matches!(gives, Gives::Ammo(_));
        for item in game.items.iter_mut().filter(|item| is_ammo(item.gives) && self.deathmatch > 2) {
            item.respawn /= 2.0;
        }
        // In these everyone has all the weapons from the start.
        for pickup in &mut level.pickups {
            let gives = game.item_id(&pickup.kind).map_or(Gives::Nothing, |item| game.items[item].gives);
            pickup.in_play &=
                !(self.deathmatch > 3 && gives.weapon().is_some() || self.deathmatch == 4 && is_ammo(gives));
        }
    }
}

impl client::Terms for Terms {
    /// The map's checksum.
    type Pass = i32;

    fn map(&self) -> &str {
        &self.map
    }

    fn is_same_match(&self, other: &Self) -> bool {
        *other == Self { checksum: self.checksum.or(other.checksum), ..self.clone() }
    }

    fn caveat(&self) -> Option<String> {
        (self.deathmatch == 0).then(|| "the server is cooperative, but the bots play it as a deathmatch".to_owned())
    }

    fn with_gravity(&self, gravity: f32) -> Self {
        Self { physics: Physics { gravity, ..self.physics }, ..self.clone() }
    }

    fn prepare(&self, library: &Library, fetched: Option<&[u8]>) -> Result<Ground, Unready> {
        let map = match fetched {
            Some(bytes) => self.adopt(bytes, library.cache.as_ref())?,
            None => self.find_map(library)?,
        };
        let mode = if self.has_teams { Mode::Team } else { Mode::Deathmatch };
        let mut level = map.level(mode).map_err(|error| error.to_string())?;
        let mut game = library.game_or("quake")?.on(&level);
        self.apply(&mut level, &mut game);
        let pass = map.quakeworld_checksum().unwrap_or_default();
        let (playfield, venue) = (library.make_venue)(level, game, mode)?;
        Ok(Ground { terms: self.clone(), playfield, venue, pass })
    }
}

/// It names a plain file on every system: no folder, no hidden file and none of Windows' devices.
fn is_safe_name(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end_matches(|c: char| c.is_ascii_digit());
    (1..=56).contains(&name.len())
        && !name.starts_with(['.', '-'])
        && !["con", "prn", "aux", "nul", "com", "lpt"].contains(&stem)
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "_-+#.".contains(c))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_plain_name_is_downloaded() {
        assert!(["dm4", "aerowalk#2020", "e1m2-b.1"].into_iter().all(is_safe_name));
        assert!(!["", "../x", "a/b", "a\\b", "c:x", ".hidden", "nul", "com1.x", "a b"].into_iter().any(is_safe_name));
    }

    #[test]
    #[ignore = "needs the shared folder"]
    fn shared_a_map_from_the_server_is_kept_only_if_it_has_the_checksum() {
        let folder = tempfile::tempdir().unwrap();
        let terms = Terms { map: "aerowalk".to_owned(), checksum: Some(-638_279_197), ..Terms::of(&Session::new(1)) };
        let adopt = |file: &str| {
            let bytes = std::fs::read(fragmind_testkit::shared("data/quake").join(file)).unwrap();
            let cache = Cache::new(folder.path().to_owned(), Cache::DEFAULT_LIMIT);
            (terms.adopt(&bytes, Some(&cache)).is_ok(), cache.download_path("aerowalk").exists())
        };
        assert_eq!(
            ["aerowalk.txt", "povdmm4.bsp", "aerowalk.bsp"].map(adopt),
            [(false, false), (false, false), (true, true)]
        );
    }
}
