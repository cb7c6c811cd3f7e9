//! Grave Bot's waypoint editor. There is no window, so it works where a player stands, or at a place that is typed.

use std::path::{Path, PathBuf};

use fragmind_bot::Venue;
use fragmind_formats::{FileInUse, NewGraphFormat, Overwrite, SaveError};
use fragmind_game::Gives;
use fragmind_support::text::{self, printable};
use fragmind_world::{Layout, Marks, Vec3, Waypoint, WaypointId, Waypoints, flat};

use crate::grave::number;

/// A command acts on the nearest point within the first distance. A new point is linked within the second.
const AT_HAND: f32 = 50.0;
const REACH: f32 = 400.0;
const AUTOMATIC_SPACING: f32 = 200.0;
const ITEM_SEARCH: f32 = 40.0;

const FLAGS: [(&str, Marks); 14] = [
    ("team", Marks::TEAM_ONLY),
    ("jump", Marks::JUMP),
    ("crouch", Marks::CROUCH),
    ("duckjump", Marks::DUCK_JUMP),
    ("ladder", Marks::LADDER),
    ("lift", Marks::LIFT),
    ("door", Marks::DOOR),
    ("health", Marks::HEALTH),
    ("armor", Marks::ARMOUR),
    ("sniper", Marks::SNIPER),
    ("weapon", Marks::WEAPON),
    ("ammo", Marks::AMMO),
    ("item", Marks::ITEM),
    ("defend", Marks::DEFEND),
];

const MENU: &str = "\
waypoint at X Y Z | at NAME | at   work at a place, at a bot, or at the first player
waypoint on | off | info           list the points around after each edit; or tell of the one here
waypoint add | delete              a point here, linked to those that can be walked to
waypoint setflag FLAG              team [1-4], jump, crouch, duckjump, ladder, lift, door, health, armor, sniper [YAW],
                                   weapon, ammo, item, defend, itemname [CLASS], update
waypoint clearflag [FLAG]          one of those, aim, or all
waypoint update                    let every point refer to the item by it
waypoint distance A B              the length of the way between two points
waypoint save [FILE] [--force]     to the file in use unless one is named; --force replaces any other waypoint file
waypoint load [FILE]               from the file in use unless one is named";

const FORCE: &str = "--force";

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Turns the listing of points, or of their links, on or off.
    Show {
        links: bool,
        is_on: bool,
    },
    Menu,
    At(Cursor),
    Info,
    Add,
    Delete,
    Update,
    /// With the flag's argument.
    SetFlag(String, Option<String>),
    ClearFlag(Option<String>),
    Distance([String; 2]),
    /// Without a path, it is the file in use that is saved or loaded.
    Save {
        path: Option<PathBuf>,
        overwrite: Overwrite,
    },
    Load(Option<PathBuf>),
    /// Notes the point here as the start of a link.
    Start,
    /// Makes or removes the link from that point to the one here.
    Link(bool),
}

/// Where the editing is done.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Cursor {
    #[default]
    FirstPlayer,
    Bot(String),
    Place(Vec3),
}

impl Edit {
    /// `None` if the words are no edit.
    pub(crate) fn parse(links: bool, words: &[&str]) -> Option<Result<Self, String>> {
        let (verb, rest) = words.split_first()?;
        let (first, place) =
            (rest.first().map(|&word| word.to_owned()), |words: [&str; 3]| words.map(|word| number(word, -1e6, 1e6)));
        let known = |flag: &str, extra: [&'static str; 2]| {
            let names: Vec<&str> = FLAGS.iter().map(|flag| flag.0).chain(extra).collect();
            text::one_of("flags", flag, &names, |name| name).map(str::to_owned)
        };
        Some(Ok(match (links, verb.to_lowercase().as_str(), rest) {
            (_, on @ ("on" | "off"), []) => Self::Show { links, is_on: on == "on" },
            (true, "create1" | "remove1", []) => Self::Start,
            (true, verb @ ("create2" | "remove2"), []) => Self::Link(verb == "create2"),
            (true, ..) => return None,
            (_, "at", &[x, y, z]) if let [Ok(x), Ok(y), Ok(z)] = place([x, y, z]) => {
                Self::At(Cursor::Place(Vec3::new(x, y, z)))
            }
            (_, "at", name @ ([] | [_] | [_, _])) => {
                Self::At(first.map_or(Cursor::FirstPlayer, |_| Cursor::Bot(name.join(" "))))
            }
            (_, "menu", []) => Self::Menu,
            (_, "info", []) => Self::Info,
            (_, "add", []) => Self::Add,
            (_, "delete", []) => Self::Delete,
            (_, "update", []) => Self::Update,
            (_, "setflag", [flag] | [flag, _]) => {
                return Some(
                    known(flag, ["itemname", "update"])
                        .map(|flag| Self::SetFlag(flag, rest.get(1).map(|&word| word.to_owned())))
                        .map_err(String::from),
                );
            }
            (_, "clearflag", [] | [_]) => {
                return Some(
                    first
                        .map(|flag| known(&flag, ["itemname", "aim"]))
                        .transpose()
                        .map(Self::ClearFlag)
                        .map_err(String::from),
                );
            }
            (_, "distance", &[from, to]) => Self::Distance([from, to].map(str::to_owned)),
            (_, "save", [path @ .., FORCE]) => Self::save(path, Overwrite::Always)?,
            (_, "save", path) => Self::save(path, Overwrite::Never)?,
            (_, "load", [] | [_]) => Self::Load(first.map(PathBuf::from)),
            _ => return None,
        }))
    }

    /// Returns `None` unless `words` are one path or none. A mistyped option is not taken for a path.
    fn save(words: &[&str], overwrite: Overwrite) -> Option<Self> {
        match words {
            [] => Some(Self::Save { path: None, overwrite }),
            [path] if !path.starts_with("--") => Some(Self::Save { path: Some(PathBuf::from(path)), overwrite }),
            _ => None,
        }
    }
}

#[derive(Debug)]
pub(crate) struct Editor {
    pub waypoints: Waypoints,
    pub cursor: Cursor,
    /// Points, and their links.
    shows: [bool; 2],
    start: Option<WaypointId>,
}

impl Editor {
    pub fn new(venue: &Venue) -> Self {
        let own = Some(&venue.level.waypoints).filter(|own| !own.points().is_empty()).cloned();
        let waypoints =
            own.unwrap_or_else(|| Waypoints::new(Layout::Graph, Some(venue.level.name.clone()), Vec::new()));
        Self { waypoints, cursor: Cursor::default(), shows: [false; 2], start: None }
    }

    /// `here` is where the cursor is, if anyone is there.
    pub fn apply(
        &mut self,
        edit: Edit,
        here: Option<Vec3>,
        venue: &Venue,
        file: &mut FileInUse,
    ) -> Result<String, String> {
        let place = || here.ok_or("nobody is in play to edit at; give a place with `waypoint at X Y Z`");
        let at_hand =
            place().and_then(|place| self.nearest(place, AT_HAND).ok_or("there is no waypoint within 50 units"));
        let said = match edit {
            Edit::Menu => MENU.to_owned(),
            Edit::At(cursor) => {
                self.cursor = cursor;
                return Ok(String::new());
            }
            Edit::Show { links, is_on } => {
                self.shows = [is_on || (links && self.shows[0]), if links { is_on } else { self.shows[1] }];
                String::new()
            }
            Edit::Info => self.describe(at_hand?, true),
            Edit::Add => format!("added {}", self.add(place()?, venue)),
            Edit::Delete => self.delete(at_hand?),
            Edit::Update => {
                self.waypoints.edit(|points| points.iter_mut().for_each(|point| refer(point, venue)));
                format!(
                    "{} points refer to an item",
                    self.waypoints.live().filter(|(_, point)| point.entity.is_some()).count()
                )
            }
            Edit::SetFlag(flag, argument) => self.set_flag(at_hand?, &flag, argument, venue)?,
            Edit::ClearFlag(flag) => self.clear_flag(at_hand?, flag.as_deref()),
            Edit::Distance(names) => self.distance(&names)?,
            Edit::Save { path, overwrite } => self.save(file, path.as_deref(), &overwrite).map_err(with_remedy)?,
            Edit::Load(path) => self.load(file, path.as_deref()).map_err(with_remedy)?,
            Edit::Start => format!("from {}", self.waypoints[*self.start.insert(at_hand?)].name),
            Edit::Link(is_made) => self.link(self.start.ok_or("give create1 or remove1 first")?, at_hand?, is_made),
        };
        let around = self
            .waypoints
            .live()
            .filter(|(_, point)| self.shows[0] && here.is_some_and(|here| here.distance(point.origin) < REACH));
        Ok(around.fold(printable(&said).replace("\\n", "\n"), |all, (id, _)| {
            all + "\n  " + &self.describe(id, self.shows[1])
        }))
    }

    fn save(&self, file: &mut FileInUse, path: Option<&Path>, overwrite: &Overwrite) -> Result<String, SaveError> {
        let report = match path {
            Some(path) => file.save_as(path, &self.waypoints, overwrite)?,
            None => file.save(&self.waypoints, NewGraphFormat::Grave, overwrite)?,
        };
        Ok(format!("saved {report}"))
    }

    fn load(&mut self, file: &mut FileInUse, path: Option<&Path>) -> Result<String, SaveError> {
        self.waypoints = match path {
            Some(path) => file.load(path)?,
            None => file.reload()?,
        };
        self.start = None;
        Ok(format!("loaded {} waypoints", self.waypoints.live().count()))
    }

    /// `autowaypoint`: true if a player at `here` was far enough from the others for a new point.
    pub fn follow(&mut self, here: Vec3, venue: &Venue) -> bool {
        let is_served = |(_, point): (_, &Waypoint)| {
            point.origin.distance(here) < AUTOMATIC_SPACING && venue.level.collision.line_of_sight(here, point.origin)
        };
        let is_bare = !self.waypoints.live().any(is_served);
        is_bare.then(|| self.add(here, venue)).is_some()
    }

    fn nearest(&self, place: Vec3, within: f32) -> Option<WaypointId> {
        let near =
            self.waypoints.live().map(|(id, point)| (point.origin.distance(place), id)).filter(|near| near.0 < within);
        near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
    }

    fn describe(&self, id: WaypointId, with_links: bool) -> String {
        let Waypoint { name, origin, marks, entity, targets, .. } = &self.waypoints[id];
        let flags = FLAGS.iter().filter(|flag| marks.contains(flag.1)).map(|flag| flag.0).chain(entity.as_deref());
        let links = if with_links { format!(" -> {}", targets.join(" ")) } else { String::new() };
        printable(&format!(
            "{name} at {:.0} {:.0} {:.0}{}{links}",
            origin.x,
            origin.y,
            origin.z,
            flags.map(|flag| format!(" {flag}")).collect::<String>()
        ))
    }

    /// Returns its name, which is its number.
    fn push(&mut self, point: Waypoint) -> String {
        let points = self.waypoints.points();
        let name = (points.len()..)
            .map(|number| number.to_string())
            .find(|name| points.iter().all(|point| point.name != *name))
            .unwrap_or_default();
        self.waypoints.edit(|points| points.push(Waypoint { name: name.clone(), ..point }));
        name
    }

    fn add(&mut self, place: Vec3, venue: &Venue) -> String {
        // Half-Life's own origin is in the middle of a player's box.
        let mut point = Waypoint { origin: place.with_z(place.z + 12.0).round(), ..Waypoint::default() };
        refer(&mut point, venue);
        let (name, id) = (self.push(point), self.waypoints.points().len() - 1);
        let leads = |(from, to): &(WaypointId, WaypointId)| {
            let (from, to) = (&self.waypoints[*from], &self.waypoints[*to]);
            let is_direct =
                |walked: fragmind_nav::Walked| walked.distance < 1.2 * flat(to.origin - from.origin).length() + 32.0;
            from.origin.distance(to.origin) < REACH
                && venue.level.collision.line_of_sight(from.origin, to.origin)
                && venue.nav.walk_link(&venue.level, &venue.game, from, Some(to)).is_ok_and(is_direct)
        };
        let others = self.waypoints.live().map(|(other, _)| other).filter(|&other| other != id);
        let links: Vec<_> = others.flat_map(|other| [(id, other), (other, id)]).filter(leads).collect();
        links.into_iter().for_each(|(from, to)| drop(self.link(from, to, true)));
        name
    }

    /// Its record stays, so that the others keep their numbers.
    fn delete(&mut self, id: WaypointId) -> String {
        let name = self.waypoints[id].name.clone();
        self.clear_flag(id, None);
        self.waypoints.edit(|points| {
            points.iter_mut().for_each(|point| point.targets.retain(|target| *target != name));
            (points[id].marks, points[id].targets) = (Marks::DELETED, Vec::new());
        });
        format!("deleted {name}")
    }

    fn link(&mut self, from: WaypointId, to: WaypointId, is_made: bool) -> String {
        let name = self.waypoints[to].name.clone();
        self.waypoints.edit(|points| {
            points[from].targets.retain(|target| *target != name);
            points[from].targets.extend(is_made.then_some(name));
        });
        self.describe(from, true)
    }

    fn set_flag(
        &mut self,
        id: WaypointId,
        flag: &str,
        argument: Option<String>,
        venue: &Venue,
    ) -> Result<String, String> {
        let mut point = self.waypoints[id].clone();
        point.marks |= FLAGS.iter().filter(|known| known.0 == flag).map(|known| known.1).collect();
        match (flag, argument) {
            ("itemname", Some(class)) => point.entity = Some(class),
            ("itemname" | "update", _) => refer(&mut point, venue),
            ("team", team) => {
                let bits = Marks::from_bits_retain(number(team.as_deref().unwrap_or("1"), 1.0, 4.0)? as u64 - 1);
                point.marks = (point.marks - Marks::TEAM_1 - Marks::TEAM_2) | bits;
            }
            ("sniper", Some(yaw)) => {
                let origin =
                    point.origin + fragmind_world::Angles::level(number(&yaw, -360.0, 360.0)?).heading() * 25.0;
                self.clear_flag(id, Some("aim"));
                self.push(Waypoint { origin, marks: Marks::AIM, ..Waypoint::default() });
            }
            _ => {}
        }
        self.waypoints.edit(|points| points[id] = point);
        Ok(self.describe(id, false))
    }

    fn clear_flag(&mut self, id: WaypointId, flag: Option<&str>) -> String {
        let is_meant = |name: &str| flag.is_none_or(|flag| flag == name);
        let marker = self.waypoints.aim_marker(id).filter(|_| is_meant("aim") || is_meant("sniper"));
        self.waypoints.edit(|points| {
            points[id].marks -= FLAGS.iter().filter(|known| is_meant(known.0)).map(|known| known.1).collect();
            points[id].entity.take_if(|_| is_meant("itemname"));
            marker.into_iter().for_each(|marker| points[marker].marks = Marks::DELETED);
        });
        self.describe(id, false)
    }

    fn distance(&self, names: &[String; 2]) -> Result<String, String> {
        let named = |name: &String| {
            self.waypoints
                .live()
                .find(|(_, point)| point.name == *name)
                .map(|(id, _)| id)
                .ok_or(format!("there is no waypoint {name}"))
        };
        let mut ways = fragmind_world::Ways::default();
        ways.survey(&self.waypoints, Some(named(&names[0])?), |_| true);
        let length =
            ways.length_to(named(&names[1])?).ok_or(format!("no links lead from {} to {}", names[0], names[1]))?;
        Ok(format!("{length} units"))
    }
}

/// Adds the console's remedy to an error that has one.
fn with_remedy(error: SaveError) -> String {
    if matches!(error, SaveError::Conflict { .. }) {
        return format!("{error}; add {FORCE} at the end to replace it, which keeps a backup");
    }
    error.to_string()
}

/// Makes a point stand for the nearest item by it, if there is one.
fn refer(point: &mut Waypoint, venue: &Venue) {
    let distance = |pickup: &usize| {
        flat(venue.level.pickups[*pickup].origin - point.origin)
            .length()
            .max((venue.level.pickups[*pickup].origin.z - point.origin.z).abs())
    };
    let nearest = (0..venue.level.pickups.len())
        .filter(|pickup| distance(pickup) < ITEM_SEARCH)
        .min_by_key(|pickup| distance(pickup) as u32);
    if let Some((pickup, gives)) = nearest.and_then(|pickup| Some((pickup, venue.item(pickup)?.0.gives))) {
        (point.entity, point.marks) =
            (Some(venue.level.pickups[pickup].classname.clone()), point.marks | Gives::mark(gives));
    }
}
