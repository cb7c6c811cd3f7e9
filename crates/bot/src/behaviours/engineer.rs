//! Sentries and teleporters: building, tending, using and attacking them.

use fragmind_game::{Stealth, WeaponAction, WeaponId};
use fragmind_movement::Special;
use fragmind_nav::{Goal, Progress};
use fragmind_world::{BuildingKind, SiteKind, Vec3};

use crate::Building;
use crate::context::{Bot, Movement, Trigger};

/// An engineer works from within this distance of a building.
const ARMS_LENGTH: f32 = 64.0;
/// Seconds after which a sentry that has had nothing to shoot at is left, unless its hint is sticky.
const IDLENESS: f64 = 120.0;
/// A teleporter is worth building, or taking, if it saves this much of the way.
const LEAST_SAVING: f32 = 300.0;

impl Bot<'_> {
    pub fn stealth(&self) -> Option<Stealth> {
        self.venue.game.class(self.me.inventory.class)?.stealth
    }

    pub fn wrench(&self) -> Option<WeaponId> {
        let game = &self.venue.game;
        self.me
            .inventory
            .usable(game)
            .find(|&weapon| game.weapons[weapon].has_action(WeaponAction::Repair) && game.buildings.is_some())
    }

    pub fn medigun(&self) -> Option<WeaponId> {
        self.me.inventory.usable(&self.venue.game).find(|&weapon| self.venue.game.weapons[weapon].healing().is_some())
    }

    /// The enemy sentry that last went for the bot, or else the nearest that it knows of.
    pub fn target_sentry(&self) -> Option<Building> {
        let sentries = self
            .memory
            .buildings
            .iter()
            .filter(|building| building.kind == BuildingKind::Sentry && building.team != self.me.team);
        sentries
            .min_by_key(|sentry| {
                (Some(sentry.id) != self.memory.attacking_sentry, sentry.origin.distance(self.origin()) as u32)
            })
            .copied()
    }

    /// Holds `tool` to whatever is at `place`.
    pub fn work_on(&mut self, place: Vec3, tool: WeaponId) {
        (self.intent.shoot_at, self.intent.weapon, self.intent.trigger) = (Some(place), Some(tool), Trigger::Pulled);
    }

    /// True once it is within `range`, and stands there.
    fn closes_on(&mut self, place: Vec3, range: f32) -> bool {
        let is_there = place.distance(self.origin()) < range || self.travel(Goal::Place(place)) == Progress::Arrived;
        if is_there {
            self.intent.movement = Movement::Stand;
        }
        is_there
    }
}

/// An engineer's place: a sentry, and a teleporter to it from where the engineer set out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Nest {
    place: Vec3,
    /// Of the teleporter's entrance, if it is to have one.
    home: Option<Vec3>,
    is_sticky: bool,
    /// When the sentry last had a target.
    busy_at: f64,
}

impl Nest {
    pub fn new(bot: &Bot<'_>, place: Vec3) -> Self {
        let home = Some(bot.origin()).filter(|home| home.distance(place) > 3.0 * LEAST_SAVING);
        Self { place, home, is_sticky: false, busy_at: bot.time }
    }

    pub fn at_hint(bot: &Bot<'_>, hint: usize) -> Self {
        let site = &bot.venue.level.sites[hint];
        Self {
            home: None,
            is_sticky: site.kind == SiteKind::SentryHint { is_sticky: true },
            ..Self::new(bot, site.origin)
        }
    }

    /// Why the engineer gives the nest up, if it does.
    pub fn tend(&mut self, bot: &mut Bot<'_>) -> Option<&'static str> {
        let (Some(rules), Some(wrench)) = (&bot.venue.game.buildings, bot.wrench()) else {
            return Some("is no engineer");
        };
        let beside = bot.venue.nav.walk_towards(
            self.place,
            self.place + (self.home.unwrap_or(self.place) - self.place).clamp_length_max(128.0),
        );
        let plans = [
            (BuildingKind::Sentry, Some(self.place)),
            (BuildingKind::Exit, self.home.map(|_| beside)),
            (BuildingKind::Entrance, self.home),
        ];
        let standing = |kind: BuildingKind, place: Vec3| {
            let is_it = |building: &&Building| {
                building.kind == kind
                    && building.team == bot.me.team
                    && building.origin.distance(place) < 2.0 * ARMS_LENGTH
            };
            bot.memory.buildings.iter().find(is_it).copied()
        };
        let works = plans.into_iter().filter_map(|(kind, place)| Some((kind, place?, standing(kind, place?))));
        let sentry = standing(BuildingKind::Sentry, self.place);
        if sentry.is_some_and(|sentry| sentry.target.is_some()) {
            self.busy_at = bot.time;
        }
        // What is missing or damaged near by comes first, and then the sentry's upgrades.
        let is_wanting = |(kind, _, building): &(BuildingKind, Vec3, Option<Building>)| {
            building.is_none_or(|building| *kind != BuildingKind::Entrance && building.needs_mending(rules))
        };
        let (kind, place, building) =
            works.into_iter().find(is_wanting).unwrap_or((BuildingKind::Sentry, self.place, sentry));
        let metal = bot.me.inventory.ammo[rules.metal];
        match building {
            None if bot.closes_on(place, 24.0) && metal >= rules.blueprint(kind).cost => {
                bot.decision.special = Some(Special::Build(kind))
            }
            Some(building)
                if bot.closes_on(building.origin, ARMS_LENGTH)
                    && building.has_use_for_metal(rules)
                    && (bot.intent.target.is_none() || building.needs_mending(rules)) =>
            {
                bot.work_on(building.origin, wrench);
            }
            _ => {}
        }
        match () {
            () if bot.path_follower.progress_to(Goal::Place(place)).has_failed() => Some("cannot get to the nest"),
            () if !self.is_sticky && bot.time > self.busy_at + IDLENESS => {
                Some("the sentry has had nothing to shoot at")
            }
            () => None,
        }
    }
}

/// Taking a friendly teleporter.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ride {
    entrance: u32,
    exit: Vec3,
    until: f64,
}

impl Ride {
    pub const NAME: &str = "use teleporter";
    pub const WHY: &str = "a teleporter leads nearer";
    /// Seconds.
    pub const LONGEST: f32 = 10.0;
    const RANGE: f32 = 1000.0;

    /// One that is ready and shortens the way to `goal`. It looks every second or two. A medic stays with the team.
    pub fn look_for(bot: &mut Bot<'_>, goal: Vec3, next_look: &mut f64) -> Option<Self> {
        if bot.time < *next_look || bot.memory.buildings.is_empty() || bot.medigun().is_some() {
            return None;
        }
        *next_look = bot.time + f64::from(bot.random.between(1.0, 2.0));
        let ride = |entrance: &Building| {
            let (exit, walk) =
                (entrance.leads_to.filter(|_| entrance.team == bot.me.team)?, entrance.origin.distance(bot.origin()));
            let is_shorter =
                walk < Self::RANGE && walk + exit.distance(goal) + LEAST_SAVING < goal.distance(bot.origin());
            is_shorter.then_some(Self { entrance: entrance.id, exit, until: bot.after(Self::LONGEST) })
        };
        bot.memory.buildings.iter().find_map(ride)
    }

    /// Why it is over, once it is.
    pub fn take(&self, bot: &mut Bot<'_>) -> Option<&'static str> {
        let entrance =
            bot.memory.buildings.iter().find(|building| building.id == self.entrance && building.leads_to.is_some());
        match entrance.map(|entrance| entrance.origin) {
            _ if self.exit.distance(bot.origin()) < 100.0 => Some("has been teleported"),
            Some(place) if bot.time < self.until => {
                bot.closes_on(place, 16.0);
                None
            }
            _ => Some("the teleporter cannot be used"),
        }
    }
}
