use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use fragmind_game::{Game, ItemId, Mode, Playfield};
use fragmind_nav::{Goal, LinkId, LinkKind, Nav};
use fragmind_world::{ITEM_CODES, Layout, Level, Vec3, Waypoints};

pub(crate) const MANY_PICKUPS: usize = 200;

/// What every bot knows before a match begins: the level, the game and the way around.
#[derive(Clone)]
pub struct Venue {
    pub playfield: Arc<Playfield>,
    pub nav: Nav,
    /// The links that use the level's machinery.
    pub(crate) mechanisms: Vec<LinkId>,
    /// What each of the item codes stands for in this game.
    pub(crate) pathway_items: [Option<ItemId>; ITEM_CODES.len()],
    generated_pathways: OnceLock<Waypoints>,
}

impl Deref for Venue {
    type Target = Playfield;

    #[inline]
    fn deref(&self) -> &Playfield {
        &self.playfield
    }
}

impl Venue {
    /// `nav` must have been built for `level` and `game`.
    pub fn new(level: Level, game: Game, mode: Mode, nav: Nav) -> Self {
        let is_mechanism = |kind: LinkKind| {
            matches!(
                kind,
                LinkKind::JumpPad | LinkKind::Teleporter | LinkKind::Lift | LinkKind::Button | LinkKind::Platform
            )
        };
        let mechanisms = (0..).zip(nav.links()).filter(|(_, link)| is_mechanism(link.kind)).map(|(id, _)| id).collect();
        let pathway_items = ITEM_CODES.map(|(_, class)| game.useful_item(class));
        let playfield = Arc::new(Playfield::new(level, game, mode));
        Self { playfield, nav, mechanisms, pathway_items, generated_pathways: OnceLock::new() }
    }

    /// The same with other waypoints.
    pub fn with_waypoints(&self, waypoints: Waypoints) -> Self {
        let mut venue = self.clone();
        Arc::make_mut(&mut venue.playfield).level.waypoints = waypoints;
        venue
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

    /// For a person to read.
    pub fn describe(&self, goal: Goal) -> String {
        match goal {
            Goal::Pickup(pickup) => {
                format!("{} at {:.0}", self.level.pickups[pickup].classname, self.level.pickups[pickup].origin)
            }
            Goal::FlagStand(stand) => format!("the {} flag", self.level.flag_stands[stand].team),
            Goal::Link(link) => format!("a {}", self.nav.link(link).kind.name()),
            Goal::Place(at) | Goal::Waypoint { at, .. } | Goal::Leap { from: at, .. } => format!("{at:.0}"),
            Goal::Safety => "safe ground".to_owned(),
            Goal::Air => "air".to_owned(),
        }
    }
}
