//! Spawn points, pickups and flags.

use fragmind_game::Mode;
use fragmind_world::{
    Aabb, Collision, Contents, Effect, Entity, FlagStand, Motion, Mover, MoverId, Pickup, Slide, Spawn, Team, Trigger,
    Vec3, Volume,
};

use super::industry::company;
use super::{Dialect, Interpreter, Keys, Thing, is_in_play};

/// An item's origin is kept this far above what it lies on.
const ITEM_HEIGHT: f32 = 15.0;
const SUSPENDED: u32 = 1;
/// Red's and blue's, in Quake III and in Quake.
const FLAGS: [[&str; 2]; 2] = [["team_ctf_redflag", "item_flag_team1"], ["team_ctf_blueflag", "item_flag_team2"]];

pub(super) fn is_item(class: &str) -> bool {
    let is_item = ["weapon_", "ammo_", "item_", "holdable_"].iter().any(|prefix| class.starts_with(prefix));
    is_item
        && !["item_botroam", "item_teamflag", "item_resource"].contains(&class)
        && !FLAGS.as_flattened().contains(&class)
}

/// The items, with their places among the entities, except those that only a trigger hands out.
pub(crate) fn pickup_entities(entities: &[Entity]) -> impl Iterator<Item = (usize, &Entity)> + Clone {
    let gifts: Vec<&str> = entities
        .iter()
        .filter(|entity| entity.classname() == "target_give")
        .filter_map(|giver| giver.get("target"))
        .collect();
    let is_gift = move |entity: &Entity| {
        entity.get("targetname").is_some_and(|name| gifts.iter().any(|gift| gift.eq_ignore_ascii_case(name)))
    };
    entities.iter().enumerate().filter(move |(_, entity)| is_item(&entity.classname()) && !is_gift(entity))
}

/// For a spawn point, the team whose it is, if any.
pub(crate) fn spawn_kind(class: &str, entity: &Entity) -> Option<Option<Team>> {
    Some(match class.strip_prefix("info_player_").or(class.strip_prefix("team_ctf_"))? {
        "deathmatch" | "start" => None,
        "redplayer" | "redspawn" | "team1" | "rebel" | "terrorist" | "axis" | "british" => Some(Team::Red),
        "blueplayer" | "bluespawn" | "team2" | "combine" | "counterterrorist" | "allies" | "american" => {
            Some(Team::Blue)
        }
        "teamspawn" => entity.number("teamnum").and_then(Team::numbered),
        _ => return None,
    })
}

/// The seconds after which the door under an item slides away for good, if that is what its trigger makes it do.
fn drawn_away_after(item: Vec3, movers: &[Mover], triggers: &[Trigger]) -> Option<f32> {
    let is_shelf = |id: &MoverId| {
        let (mover, underside) = (&movers[usize::from(*id)], item - Vec3::Z * (ITEM_HEIGHT + 1.0));
        let holds =
            |slide: &&Slide| mover.shape.bounds().at(slide.rest).grown(Vec3::new(16.0, 16.0, 0.0)).contains(underside);
        mover
            .slide()
            .filter(holds)
            .is_some_and(|slide| slide.wait.is_infinite() && slide.far.z == slide.rest.z && slide.far != slide.rest)
    };
    let actions = triggers.iter().flat_map(|trigger| &trigger.actions);
    let delays =
        actions.filter(|action| matches!(&action.effect, Effect::Move(id) if is_shelf(id))).map(|action| action.delay);
    delays.reduce(f32::min).map(|delay| delay + 1.5)
}

/// A key is there to be taken once.
pub(super) fn key_trigger(pickup: &Pickup) -> Option<Trigger> {
    let key = ["item_key1", "item_key2"].iter().position(|&class| class == pickup.kind)?;
    let volume = Volume { bounds: Aabb::POINT.at(pickup.origin).grown(Vec3::splat(32.0)), shape: None };
    Some(Trigger {
        starts_after: pickup.arrives_after,
        ..Trigger::new(volume, vec![Effect::Key(1 << key).into()], f32::INFINITY)
    })
}

impl Thing<'_> {
    pub(super) fn count(&self) -> Option<i32> {
        self.entity.non_zero("count").map(|count| count.max(0.0) as i32)
    }

    /// Science and Industry's crates belong to a company, and hold its newest weapon, the next newest, and so on.
    fn crate_rank(&self) -> Option<&'static str> {
        match (self.class.as_str(), self.entity.number("priority")) {
            ("weapon_experimental", Some(2.0)) => Some("_2"),
            ("weapon_experimental", Some(3.0)) => Some("_3"),
            (class, _) => ["weapon_experimental", "weapon_generic"].contains(&class).then_some(""),
        }
    }

    /// Quake's boxes of health and ammunition come in sizes, and have their origin at a corner.
    fn quake_size(&self) -> Option<&'static str> {
        match (self.class.as_str(), self.entity.has_flag(1)) {
            ("item_health", true) => Some("_rotten"),
            ("item_health", false) => Some(if self.entity.has_flag(2) { "_mega" } else { "" }),
            ("item_shells" | "item_spikes" | "item_rockets" | "item_cells", is_large) => {
                Some(if is_large { "_large" } else { "" })
            }
            _ => None,
        }
    }
}

impl Interpreter<'_> {
    /// A player's box, and the box that items are dropped with.
    fn hulls(&self) -> [Aabb; 2] {
        let standing = |half_width: f32, feet: f32, height: f32| {
            Aabb::new(Vec3::new(-half_width, -half_width, -feet), Vec3::new(half_width, half_width, height - feet))
        };
        match self.dialect {
            Dialect::Quake3 => [standing(15.0, 24.0, 56.0), standing(15.0, ITEM_HEIGHT, 30.0)],
            Dialect::Quake => [standing(16.0, 24.0, 56.0), standing(16.0, ITEM_HEIGHT, 56.0)],
            Dialect::HalfLife => [standing(16.0, 24.0, 72.0), standing(16.0, ITEM_HEIGHT, 36.0)],
            Dialect::Source => [standing(16.0, 24.0, 72.0), standing(4.0, ITEM_HEIGHT, 8.0)],
        }
    }

    pub(super) fn spawns(&self, world: &dyn Collision) -> Vec<Spawn> {
        let has_others = self
            .things
            .iter()
            .any(|thing| thing.class != "info_player_start" && spawn_kind(&thing.class, thing.entity).is_some());
        let spawn = |thing: &Thing<'_>| {
            let team = spawn_kind(&thing.class, thing.entity)?
                .or(company(thing.entity).filter(|_| self.mode == Mode::Industry));
            let is_wanted = thing.class != "info_player_start" || self.dialect == Dialect::Quake3 || !has_others;
            // The games nudge a player out of a floor that a spawn point is sunk into.
            let placed = thing.entity.origin() + Vec3::Z * self.dialect.origin_lift(false);
            let mut raised = [0.0, 4.0, 12.0, 24.0, 36.0].into_iter().map(|rise| placed + Vec3::Z * rise);
            let origin = raised
                .find(|&origin| !world.overlaps(origin, &self.hulls()[0], Contents::STOPS_PLAYERS))
                .unwrap_or(placed);
            let in_play = is_wanted && thing.in_play && thing.entity.non_zero("startdisabled").is_none();
            Some(Spawn { origin, yaw: thing.entity.angles().yaw, team, in_play, actions: self.actions(thing) })
        };
        self.things.iter().filter_map(spawn).collect()
    }

    pub(super) fn pickups(
        &self,
        entities: &[Entity],
        world: &dyn Collision,
        (movers, triggers): (&[Mover], &[Trigger]),
    ) -> Vec<Pickup> {
        let items: Vec<&Thing<'_>> = pickup_entities(entities).map(|(at, _)| &self.things[at]).collect();
        let is_quake3 = self.dialect == Dialect::Quake3;
        let pickup = |thing: &&Thing<'_>| {
            let first = self.resting_place(thing, world, movers);
            let shelf = first.and_then(|place| drawn_away_after(place, movers, triggers));
            let rest = if shelf.is_some() { self.resting_place(thing, world, &[]) } else { first };
            let rank = thing.crate_rank().filter(|_| self.mode == Mode::Industry);
            let size = rank.or(thing.quake_size().filter(|_| self.dialect == Dialect::Quake));
            let group = thing.entity.get("team").filter(|_| is_quake3);
            Pickup {
                classname: thing.entity.get("classname").unwrap_or_default().to_owned(),
                kind: thing.class.clone() + size.unwrap_or_default(),
                is_fixture: false,
                team: company(thing.entity).filter(|_| rank.is_some()),
                placed: thing.entity.origin(),
                origin: rest.unwrap_or(thing.entity.origin()),
                in_play: thing.in_play && rest.is_some(),
                is_buried: thing.in_play && rest.is_none(),
                arrives_after: shelf.unwrap_or(0.0),
                count: thing.count().filter(|_| is_quake3),
                respawn: thing.entity.non_zero("wait").filter(|_| is_quake3),
                respawn_spread: thing.entity.number("random").filter(|_| is_quake3).unwrap_or(0.0).abs(),
                group: group.and_then(|_| items.iter().position(|other| other.entity.get("team") == group)),
            }
        };
        items.iter().map(pickup).collect()
    }

    /// The same in every mode, so that the modes can share their navigation.
    pub(super) fn flag_stands(&self, world: &dyn Collision, movers: &[Mover]) -> Vec<FlagStand> {
        let stand = |(team, classes): (Team, [&str; 2])| {
            let is_own = |thing: &Thing<'_>| {
                thing.class == "item_teamflag" && thing.entity.number("teamnum").and_then(Team::numbered) == Some(team)
            };
            let is_flag = |thing: &&Thing<'_>| {
                (classes.contains(&thing.class.as_str()) || is_own(thing))
                    && is_in_play(thing.entity, Mode::Ctf, self.dialect)
            };
            let flag = self.things.iter().find(is_flag)?;
            Some(FlagStand { team, origin: self.resting_place(flag, world, movers).unwrap_or(flag.entity.origin()) })
        };
        Team::RED_AND_BLUE.into_iter().zip(FLAGS).filter_map(stand).collect()
    }

    /// `None` for an item inside a wall, which Quake III removes. In the other games it falls as a point.
    fn resting_place(&self, item: &Thing<'_>, world: &dyn Collision, movers: &[Mover]) -> Option<Vec3> {
        let (placed, [_, hull]) = (item.entity.origin(), self.hulls());
        let start = match self.dialect {
            Dialect::Quake3 if item.entity.has_flag(SUSPENDED) => return Some(placed),
            // Chargers hang on walls.
            Dialect::Source if item.class.ends_with("charger") => return Some(placed),
            Dialect::Quake3 => placed,
            Dialect::Quake if item.quake_size().is_some() => placed + Vec3::new(16.0, 16.0, ITEM_HEIGHT + 6.0),
            _ => placed + Vec3::Z * (ITEM_HEIGHT + if self.dialect == Dialect::Quake { 6.0 } else { 1.0 }),
        };
        let hull = match world.overlaps(start, &hull, Contents::SOLID) {
            false => hull,
            true if self.dialect == Dialect::Quake3 => return None,
            true => Aabb::POINT.at(Vec3::NEG_Z * ITEM_HEIGHT),
        };
        // Quake's items are stopped by whatever stops a player.
        let mask = if self.dialect == Dialect::Quake { Contents::STOPS_PLAYERS } else { Contents::SOLID };
        let fall = |solid: &dyn Collision, at: Vec3| {
            let sweep = solid.sweep(start - at, start - at - Vec3::Z * 4096.0, &hull, mask);
            (!sweep.starts_solid).then_some(sweep.end.z + at.z)
        };
        let resting = movers.iter().filter_map(|mover| match &mover.motion {
            Motion::Slide(slide) if slide.turn.is_none() => Some((mover, slide.rest)),
            _ => None,
        });
        let on_movers = resting.filter_map(|(mover, rest)| fall(&*mover.shape, rest));
        Some(fall(world, Vec3::ZERO).map_or(start, |floor| start.with_z(on_movers.fold(floor, f32::max))))
    }
}
