//! Spawn points, pickups and flags.

use fragmind_game::Mode;
use fragmind_world::{Aabb, Brushes, Collision, Contents, Mover, Objective, Pickup, Spawn, Team, Vec3};

use super::{Dialect, Interpreter, Keys, Thing, is_in_play};

/// Players appear this far above a spawn point, which mappers often sink into the floor.
const SPAWN_LIFT: f32 = 9.0;
const ITEM_HULL: Aabb = Aabb::new(Vec3::splat(-15.0), Vec3::splat(15.0));
const SUSPENDED: u32 = 1;
/// Red's and blue's, in Quake III and in Quake.
const FLAGS: [[&str; 2]; 2] = [["team_ctf_redflag", "item_flag_team1"], ["team_ctf_blueflag", "item_flag_team2"]];

impl Thing<'_> {
    pub(super) fn is_item(&self) -> bool {
        let is_item = ["weapon_", "ammo_", "item_", "holdable_"].iter().any(|prefix| self.class.starts_with(prefix));
        is_item && self.class != "item_botroam" && !FLAGS.as_flattened().contains(&self.class.as_str())
    }

    pub(super) fn count(&self) -> Option<i32> {
        self.entity.non_zero("count").map(|count| count.max(0.0) as i32)
    }
}

impl Interpreter<'_> {
    pub(super) fn spawns(&self) -> Vec<Spawn> {
        let has_deathmatch = self.things.iter().any(|thing| thing.class == "info_player_deathmatch");
        let spawn = |thing: &Thing<'_>| {
            let (team, in_play) = match thing.class.as_str() {
                "info_player_deathmatch" => (None, true),
                "info_player_start" => (None, self.dialect == Dialect::Quake3 || !has_deathmatch),
                "team_ctf_redplayer" | "team_ctf_redspawn" => (Some(Team::Red), true),
                "team_ctf_blueplayer" | "team_ctf_bluespawn" => (Some(Team::Blue), true),
                _ => return None,
            };
            Some(Spawn {
                origin: thing.entity.origin()
                    + Vec3::Z * if self.dialect == Dialect::Quake3 { SPAWN_LIFT } else { 1.0 },
                yaw: thing.entity.angles().yaw,
                team,
                in_play: in_play && thing.in_play,
                actions: self.actions(thing),
            })
        };
        self.things.iter().filter_map(spawn).collect()
    }

    pub(super) fn pickups(&self, world: &Brushes, movers: &[Mover]) -> Vec<Pickup> {
        let gift_names: Vec<&str> = (self.things.iter())
            .filter(|thing| thing.class == "target_give")
            .filter_map(|giver| giver.entity.get("target"))
            .collect();
        let is_gift = |thing: &Thing<'_>| {
            thing
                .entity
                .get("targetname")
                .is_some_and(|name| gift_names.iter().any(|gift| gift.eq_ignore_ascii_case(name)))
        };
        let items: Vec<&Thing<'_>> = self.things.iter().filter(|thing| thing.is_item() && !is_gift(thing)).collect();
        let pickup = |thing: &&Thing<'_>| {
            let rest = self.resting_place(thing, world, movers);
            let group = thing.entity.get("team");
            Pickup {
                classname: thing.class.clone(),
                placed: thing.entity.origin(),
                origin: rest.unwrap_or(thing.entity.origin()),
                in_play: thing.in_play && rest.is_some(),
                is_buried: thing.in_play && rest.is_none(),
                count: thing.count(),
                respawn: thing.entity.non_zero("wait"),
                respawn_spread: thing.entity.number("random").unwrap_or(0.0).abs(),
                group: group.and_then(|_| items.iter().position(|other| other.entity.get("team") == group)),
            }
        };
        items.iter().map(pickup).collect()
    }

    /// The same in every mode, so that the modes can share their navigation.
    pub(super) fn objectives(&self, world: &Brushes, movers: &[Mover]) -> Vec<Objective> {
        let stand = |(team, classes): (Team, [&str; 2])| {
            let is_flag = |thing: &&Thing<'_>| {
                classes.contains(&thing.class.as_str()) && is_in_play(thing.entity, Mode::Ctf, self.dialect)
            };
            let flag = self.things.iter().find(is_flag)?;
            Some(Objective { team, origin: self.resting_place(flag, world, movers).unwrap_or(flag.entity.origin()) })
        };
        Team::BOTH.into_iter().zip(FLAGS).filter_map(stand).collect()
    }

    /// `None` for an item inside a wall, which Quake III removes.
    fn resting_place(&self, item: &Thing<'_>, world: &Brushes, movers: &[Mover]) -> Option<Vec3> {
        let placed = item.entity.origin();
        let is_free = |origin: &Vec3| !world.overlaps(*origin, &ITEM_HULL, Contents::SOLID);
        let start = match self.dialect {
            Dialect::Quake3 if item.entity.has_flag(SUSPENDED) => return Some(placed),
            Dialect::Quake3 => Some(placed).filter(is_free)?,
            // Quake's items stand on their origin, and its boxes have it at a corner.
            Dialect::Quake => {
                let shifts = [Vec3::new(0.0, 0.0, 22.0), Vec3::new(16.0, 16.0, 22.0)];
                shifts.into_iter().map(|shift| placed + shift).find(is_free).unwrap_or(placed + shifts[0])
            }
        };
        let fall = |solid: &dyn Collision, at: Vec3| {
            let sweep = solid.sweep(start - at, start - at - Vec3::Z * 4096.0, &ITEM_HULL, Contents::SOLID);
            if sweep.starts_solid { f32::MIN } else { sweep.end.z + at.z }
        };
        let on_movers = movers.iter().filter_map(|mover| Some(fall(&*mover.shape, mover.slide()?.rest)));
        let floor = on_movers.fold(fall(world, Vec3::ZERO), f32::max);
        Some(if floor == f32::MIN { start } else { start.with_z(floor) })
    }
}
