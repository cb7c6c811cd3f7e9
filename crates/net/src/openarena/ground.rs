//! Finding the very map that a server plays, and whatever else it takes to be let in.

use fragmind_formats::Map;
use fragmind_game::Game;
use fragmind_support::text::printable;
use fragmind_world::{Level, flat};

use super::Ground;
use super::terms::{Pak, Terms};
use crate::Library;

/// What a pure server wants to know the source of.
const PROGRAMS: [&str; 2] = ["vm/cgame.qvm", "vm/ui.qvm"];

impl Ground {
    /// This takes a while. The error names what is missing.
    pub fn prepare(library: &Library, terms: &Terms) -> Result<Self, String> {
        let (archives, game) = (library.search.archives(), library.game_or("openarena")?);
        let local = |pak: &Pak| archives.iter().find(|archive| archive.checksum() == pak.checksum);
        let namesake = |pak: &Pak| archives.iter().find(|archive| archive.name().eq_ignore_ascii_case(&pak.name));
        let entry = format!("maps/{}.bsp", terms.map);
        let holder = terms.used_paks.iter().filter_map(local).find(|archive| archive.holds(&entry));
        let lacking = |what: &str, paks: &[Pak]| {
            let name = |pak: &Pak| {
                format!("{}.pk3{}", pak.name, namesake(pak).map_or("", |_| " (the one here is another version)"))
            };
            let names: Vec<String> = paks.iter().filter(|pak| local(pak).is_none()).map(name).collect();
            let needed = if names.is_empty() { &entry } else { &names.join(" or ") };
            printable(&format!(
                "{what}; copy {needed} from the server into the game's folder, or name its folder with --data"
            ))
        };

        let map = match holder {
            Some(archive) => Some(archive.load(&terms.map)),
            None => library.search.find(&terms.map),
        };
        let map: Map = map
            .ok_or_else(|| lacking(&format!("the map {} is missing", terms.map), &terms.used_paks))?
            .map_err(|error| error.to_string())?;
        let mut level = map.unchecked_level(terms.mode());
        let is_other_version =
            holder.is_none() && terms.used_paks.iter().filter_map(namesake).any(|archive| archive.holds(&entry));
        if is_other_version || level.spawns.is_empty() || !has_items_of(&level, &game, terms) {
            return Err(lacking(&format!("the map {} here is not the server's", terms.map), &terms.used_paks));
        }

        let programs = terms.pure_paks.as_ref().map(|paks| {
            let holder = |program: &str| paks.iter().filter_map(local).find(|archive| archive.holds(program)).cloned();
            let found = holder(PROGRAMS[0]).zip(holder(PROGRAMS[1])).map(<[_; 2]>::from);
            found.ok_or_else(|| lacking("the server is pure, and the game's own archives are missing", paks))
        });
        let programs = programs.transpose()?;

        level.gravity = terms.gravity.or(level.gravity);
        level.pickups.iter_mut().for_each(|pickup| pickup.in_play &= !terms.is_without_items);
        let mut game = game.on(&level);
        game.movement.snap_velocity = terms.snaps_velocity;
        game.movement.longest_step = terms.fixed_step.map_or(game.movement.longest_step, |step| step as f32 / 1000.0);
        let (playfield, venue) = (library.make_venue)(level, game, terms.mode())?;
        Ok(Self { terms: terms.clone(), playfield, venue, pass: programs })
    }

    /// The command that a pure server waits for.
    pub fn proof_of_purity(&self, server_id: i32, feed: i32) -> Option<String> {
        let [game, menu] = self.pass.as_ref()?.each_ref().map(|archive| archive.pure_checksum(feed));
        Some(format!("cp {server_id} {game} {menu} @ {feed}"))
    }
}

/// No checksum of a map is sent, and a loose file has no archive to go by, but where its items lie tells it well.
/// A few may differ, since mods swap some and movers carry others.
fn has_items_of(level: &Level, game: &Game, terms: &Terms) -> bool {
    let is_known = |number: u8| game.items.iter().any(|item| item.number == Some(number));
    let places = terms.items.iter().filter(|(number, _)| is_known(*number)).map(|&(_, place)| place);
    let strays =
        places.clone().filter(|&place| level.pickups.iter().all(|pickup| flat(pickup.origin - place).length() > 8.0));
    strays.count() * 5 <= places.count()
}
