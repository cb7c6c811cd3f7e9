use std::sync::OnceLock;

use fragmind_game::{Game, Gives, Item, ItemId, Mode};
use fragmind_nav::{Goal, LinkId, LinkKind, Nav};
use fragmind_world::{ITEM_CODES, Layout, Level, Neighbours, Post, Site, SiteKind, Team, Vec3, Waypoints};

use crate::{Asset, AssetKind, posts};

pub(crate) const MANY_PICKUPS: usize = 200;

/// What every bot knows before a match begins: the level, the game and the way around.
#[derive(Clone)]
pub struct Venue {
    pub level: Level,
    pub game: Game,
    pub mode: Mode,
    pub nav: Nav,
    /// Numbers the level's pickups.
    pub pickup_places: Neighbours,
    /// For each of the level's pickups, what it is, if it appears in this game and mode.
    items: Vec<Option<ItemId>>,
    /// The links that use the level's machinery.
    pub(crate) mechanisms: Vec<LinkId>,
    /// What each of the item codes stands for in this game.
    pub(crate) pathway_items: [Option<ItemId>; ITEM_CODES.len()],
    generated_pathways: OnceLock<Waypoints>,
}

impl Venue {
    /// `nav` must have been built for `level` and `game`.
    pub fn new(mut level: Level, game: Game, mode: Mode, nav: Nav) -> Self {
        if mode == Mode::Flags && !level.sites.iter().any(|site| matches!(site.kind, SiteKind::Post(_))) {
            level.sites = posts::place(&level, &nav);
        }
        let item = |classname: &str| game.item_id(classname).filter(|&item| game.items[item].gives != Gives::Nothing);
        let items = level.pickups.iter().map(|pickup| item(&pickup.kind).filter(|_| pickup.in_play)).collect();
        let is_mechanism = |kind: LinkKind| {
            matches!(
                kind,
                LinkKind::JumpPad | LinkKind::Teleporter | LinkKind::Lift | LinkKind::Button | LinkKind::Platform
            )
        };
        let mechanisms = (0..).zip(nav.links()).filter(|(_, link)| is_mechanism(link.kind)).map(|(id, _)| id).collect();
        let pathway_items = ITEM_CODES.map(|(_, class)| item(class));
        let pickup_places = Neighbours::of(level.pickups.iter().map(|pickup| pickup.origin));
        Self {
            level,
            game,
            mode,
            nav,
            pickup_places,
            items,
            mechanisms,
            pathway_items,
            generated_pathways: OnceLock::new(),
        }
    }

    /// The same with other waypoints.
    pub fn with_waypoints(&self, waypoints: Waypoints) -> Self {
        Self { level: Level { waypoints, ..self.level.clone() }, ..self.clone() }
    }

    /// The pickups that are worth weighing from a place: all of them, unless the level has very many.
    pub(crate) fn pickups_for(&self, place: Vec3) -> impl Iterator<Item = usize> + Clone {
        self.pickup_places.around(place, if self.level.pickups.len() > MANY_PICKUPS { 1280.0 } else { 1e9 })
    }

    pub(crate) fn has_authored_pathways(&self) -> bool {
        self.level.waypoints.layout == Layout::Pathways && self.level.waypoints.links().next().is_some()
    }

    /// The level's own, or else some that are laid out over the navigation when they are first asked for.
    pub fn pathways(&self) -> &Waypoints {
        match self.has_authored_pathways() {
            true => &self.level.waypoints,
            false => self.generated_pathways.get_or_init(|| self.nav.pathways(&self.level, &self.game)),
        }
    }

    /// Where a team takes what it has stolen of a kind.
    pub fn administrators(&self, team: Team, kind: AssetKind) -> impl Iterator<Item = Vec3> {
        let takes = move |site: &&Site| match site.kind {
            SiteKind::Administrator { takes_scientists, .. } if kind == AssetKind::Scientist => takes_scientists,
            SiteKind::Administrator { takes_resources, .. } => takes_resources,
            _ => false,
        };
        self.level.sites.iter().filter(takes).filter(move |site| site.team == Some(team)).map(|site| site.origin)
    }

    /// The rules of a flag.
    pub fn post(&self, flag: &Asset) -> &Post {
        match self.level.sites.get(flag.site).map(|site| &site.kind) {
            Some(SiteKind::Post(post)) => post,
            _ => &Post::USUAL,
        }
    }

    /// For a person to read.
    pub fn describe(&self, goal: Goal) -> String {
        match goal {
            Goal::Pickup(pickup) => {
                format!("{} at {:.0}", self.level.pickups[pickup].classname, self.level.pickups[pickup].origin)
            }
            Goal::Objective(objective) => format!("the {} flag", self.level.objectives[objective].team),
            Goal::Link(link) => format!("a {}", self.nav.link(link).kind.name()),
            Goal::Place(at) | Goal::Waypoint { at, .. } | Goal::Leap { from: at, .. } => format!("{at:.0}"),
            Goal::Safety => "safe ground".to_owned(),
            Goal::Air => "air".to_owned(),
        }
    }

    /// What a pickup is, if it appears in this game and mode.
    pub fn item_id(&self, pickup: usize) -> Option<ItemId> {
        self.items[pickup]
    }

    /// Like [`Self::item_id`], with the amount that the pickup gives.
    pub fn item(&self, pickup: usize) -> Option<(&Item, i32)> {
        let item = &self.game.items[self.items[pickup]?];
        Some((item, self.level.pickups[pickup].count.unwrap_or(item.amount)))
    }

    /// The seconds until a pickup returns, on average. Infinite if it never does.
    pub fn respawn_time(&self, pickup: usize) -> f32 {
        let by_game = self.item(pickup).map(|(item, _)| match item.gives {
            Gives::Weapon(_) if self.game.pickups.weapons_stay => 0.0,
            Gives::Weapon(_) if self.mode == Mode::Team => self.game.pickups.team_weapon_respawn,
            _ => item.respawn,
        });
        self.level.pickups[pickup].respawn.or(by_game).filter(|&seconds| seconds >= 0.0).unwrap_or(f32::INFINITY)
    }
}
