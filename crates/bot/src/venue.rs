//! What every bot knows before a match begins.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use fragmind_game::{Game, Inventory, ItemId, Mode, Playfield, RocketBlast};
use fragmind_nav::{Goal, LinkId, LinkKind, Nav, TacticalMap, Terrain, Trick};
use fragmind_world::{Collision, ITEM_CODES, Level, Pickup, Team, Vec3, WaypointLayout, Waypoints};

/// In a level with more pickups than this, a bot considers only those within the nearby range.
pub(crate) const MANY_PICKUPS: usize = 200;
const NEARBY_PICKUP_RANGE: f32 = 1280.0;
/// A search with this range covers any level.
pub(crate) const WHOLE_LEVEL_RANGE: f32 = 1e9;

/// A level, the game that is played in it, and its navigation. All the bots of a match share one.
#[derive(Clone)]
pub struct Venue {
    pub playfield: Arc<Playfield>,
    pub nav: Nav,
    tactical_map: TacticalMap,
    /// This is the result of [`Game::favours_cover`].
    pub favours_cover: bool,
    /// These go with [`Level::team_levels`], and so there are none on most levels.
    pub team_navs: Vec<Nav>,
    /// Whether the level has changed, and the navigation has yet to be rebuilt for that.
    pub is_nav_outdated: bool,
    /// The blast that the navigation's rocket jumps are made with.
    pub rocket_blast: Option<RocketBlast>,
    /// The links that use the level's machinery.
    pub(crate) machinery_links: Vec<LinkId>,
    /// The item that each of the pathways' item codes stands for in this game.
    pub(crate) pathway_items: [Option<ItemId>; ITEM_CODES.len()],
    pub generated_pathways: OnceLock<Waypoints>,
}

impl Deref for Venue {
    type Target = Playfield;

    #[inline]
    fn deref(&self) -> &Playfield {
        &self.playfield
    }
}

impl Venue {
    /// This says why a pickup is out of reach although a trick link leads to it.
    pub const NO_LAUNCHER_REASON: &str =
        "only a rocket jump gets to it, and no rocket launcher can be reached";

    /// Creates a venue. `nav` must have been built for `level` and `game`.
    pub fn new(level: Level, game: Game, mode: Mode, nav: Nav) -> Self {
        let mechanisms = mechanisms(&nav);
        let pathway_items = ITEM_CODES.map(|(_, classname)| game.useful_item_id(classname));
        let rocket_blast = RocketBlast::of_game(&game);
        let favours_cover = game.favours_cover();
        let playfield = Arc::new(Playfield::new(level, game, mode));
        let venue = Self {
            tactical_map: TacticalMap::new(&nav, Arc::clone(&playfield.level.collision)),
            playfield,
            favours_cover,
            nav,
            team_navs: Vec::new(),
            is_nav_outdated: false,
            rocket_blast,
            machinery_links: mechanisms,
            pathway_items,
            generated_pathways: OnceLock::new(),
        };
        if favours_cover {
            venue.terrain().precompute();
        }
        venue
    }

    /// Creates a venue with all the navigation that it needs, each from a call to `navigation_of`.
    ///
    /// # Errors
    /// Fails as soon as `navigation_of` does.
    pub fn build<Error>(
        level: Level,
        game: Game,
        mode: Mode,
        mut navigation_of: impl FnMut(&Level, &Game) -> Result<Nav, Error>,
    ) -> Result<Self, Error> {
        let nav = navigation_of(&level, &game)?;
        let mut team_navs = Vec::new();
        for team_level in level.team_levels() {
            team_navs.push(navigation_of(&team_level, &game)?);
        }
        Ok(Self {
            team_navs,
            ..Self::new(level, game, mode, nav)
        })
    }

    /// Returns the venues of red and of blue, in which only what is open to that team is there to
    /// plan with. There are none if the level treats the teams alike.
    pub fn team_venues(&self) -> Vec<Self> {
        let venue_of = |(level, nav): (Level, &Nav)| {
            let mut venue = Self {
                is_nav_outdated: self.is_nav_outdated,
                ..Self::new(level, self.game.clone(), self.mode, Nav::default())
            };
            venue.playfield_mut().team_count = self.team_count;
            venue.set_nav(nav.clone(), Arc::clone(&venue.level.collision));
            venue
        };
        let levels = self.level.team_levels().into_iter();
        levels.zip(&self.team_navs).map(venue_of).collect()
    }

    /// Returns what answers questions about cover, sight and ways round.
    pub fn terrain(&self) -> Terrain<'_> {
        Terrain {
            nav: &self.nav,
            map: &self.tactical_map,
            level: &self.level,
            movement: &self.game.movement,
        }
    }

    pub fn nav_for(&self, team: Option<Team>) -> &Nav {
        team.and_then(|team| self.team_navs.get(team.side()))
            .unwrap_or(&self.nav)
    }

    /// Lists the spawn points that may be in use while a pickup is. For one of another mode, any may be.
    pub fn spawns_for_pickup(&self, pickup: usize) -> impl Iterator<Item = usize> {
        let spawns = &self.level.spawns;
        let allows_any =
            !self.level.pickups[pickup].in_play || spawns.iter().all(|spawn| !spawn.in_play);
        (0..spawns.len()).filter(move |&spawn| allows_any || spawns[spawn].in_play)
    }

    /// Returns why no route leads to a pickup for any team, or `None` if one does.
    pub fn why_unreachable(&self, pickup: usize) -> Option<String> {
        if let Some(reason) = self.nav.unreachable_reason(pickup) {
            return Some(reason.describe(&self.level));
        }
        if self.nav.trick_needed(pickup) == Some(Trick::RocketJump) && !self.can_get_launcher() {
            return Some(Self::NO_LAUNCHER_REASON.to_owned());
        }
        let has_route = |spawn: usize| {
            let seconds = self.nav.spawn_area(spawn).and_then(|area| {
                self.nav
                    .seconds_to_pickup(pickup, area, self.level.spawns[spawn].origin)
            });
            seconds.is_some()
        };
        let are_routes_known =
            self.nav.has_full_time_field(pickup) && self.nav.trick_needed(pickup).is_none();
        if are_routes_known && !self.spawns_for_pickup(pickup).any(has_route) {
            return Some(
                "it can be reached only from a spawn point that multiplayer does not use"
                    .to_owned(),
            );
        }
        let mut team_reasons = self
            .team_navs
            .iter()
            .map(|nav| nav.unreachable_reason(pickup));
        let is_shut_to_all =
            !self.team_navs.is_empty() && team_reasons.all(|reason| reason.is_some());
        is_shut_to_all.then(|| "the teams' doors and barriers keep each of them from it".to_owned())
    }

    /// Returns whether players spawn with the weapon for a rocket jump.
    pub fn spawns_with_launcher(&self) -> bool {
        let inventory = Inventory::at_spawn(&self.game, self.mode);
        self.rocket_blast
            .is_some_and(|blast| inventory.has_weapon(blast.launcher))
    }

    /// Lists the pickups that give the weapon for a rocket jump, and do not take one to get to.
    pub fn launcher_pickups(&self) -> impl Iterator<Item = usize> {
        let launcher = self.rocket_blast.map(|blast| blast.launcher);
        (0..self.level.pickups.len()).filter(move |&pickup| {
            let weapon = self.item(pickup).and_then(|(item, _)| item.gives.weapon());
            let needs_rocket_jump = self.nav.trick_needed(pickup) == Some(Trick::RocketJump);
            weapon.is_some() && weapon == launcher && !needs_rocket_jump
        })
    }

    fn can_get_launcher(&self) -> bool {
        let is_reachable = |pickup| self.nav.unreachable_reason(pickup).is_none();
        self.spawns_with_launcher() || self.launcher_pickups().any(is_reachable)
    }

    /// Returns the playfield for changing. One that is shared is copied first.
    pub fn playfield_mut(&mut self) -> &mut Playfield {
        Arc::make_mut(&mut self.playfield)
    }

    /// Replaces the pickups. Those in new places have no routes until the navigation is rebuilt.
    /// Returns for each pickup whether it is the same item in the same place as before.
    pub fn set_pickups(&mut self, pickups: Vec<Pickup>) -> Vec<bool> {
        let previous = self.playfield_mut().replace_pickups(pickups);
        let mut is_unchanged = vec![false; self.level.pickups.len()];
        for (index, (old, new)) in previous.iter().zip(&self.level.pickups).enumerate() {
            is_unchanged[index] =
                old.origin == new.origin && old.kind == new.kind && old.in_play == new.in_play;
        }
        self.nav
            .match_pickups(&self.playfield.level, &self.playfield.game);
        is_unchanged
    }

    /// Replaces the navigation by one that has been rebuilt from it, for a level with these walls.
    pub fn set_nav(&mut self, mut nav: Nav, walls: Arc<dyn Collision>) {
        // The pickups may have changed again since the rebuild began.
        nav.match_pickups(&self.level, &self.game);
        self.machinery_links = mechanisms(&nav);
        if !nav.has_graph_of(&self.nav) {
            self.tactical_map = TacticalMap::new(&nav, walls);
        }
        self.nav = nav;
    }

    /// Takes over another venue's navigation, with all that has been worked out from it.
    pub fn share_nav_of(&mut self, other: &Self) {
        self.nav = other.nav.clone();
        self.team_navs = other.team_navs.clone();
        self.tactical_map = other.tactical_map.clone();
        self.machinery_links = other.machinery_links.clone();
    }

    /// Has the next call of [`Self::pathways`] generate them afresh.
    pub fn forget_generated_pathways(&mut self) {
        self.generated_pathways.take();
    }

    /// Returns the pickups that are worth considering from `position`: all of them, unless the
    /// level has very many.
    pub(crate) fn pickups_to_consider(
        &self,
        position: Vec3,
    ) -> impl Iterator<Item = usize> + Clone {
        let has_many = self.level.pickups.len() > MANY_PICKUPS;
        let range = if has_many {
            NEARBY_PICKUP_RANGE
        } else {
            WHOLE_LEVEL_RANGE
        };
        self.pickup_grid.around(position, range)
    }

    pub(crate) fn has_authored_pathways(&self) -> bool {
        let waypoints = &self.level.waypoints;
        waypoints.layout == WaypointLayout::Pathways && waypoints.links().next().is_some()
    }

    /// Returns the level's own pathways. If it has none, the first call generates some from the
    /// navigation.
    pub fn pathways(&self) -> &Waypoints {
        if self.has_authored_pathways() {
            return &self.level.waypoints;
        }
        self.generated_pathways
            .get_or_init(|| self.nav.generate_pathways(&self.level, &self.game))
    }

    /// Tells whether a bot that has arrived for a place is really there, and not only near it.
    pub(crate) fn has_floor_at(&self, place: Vec3) -> bool {
        self.nav.has_floor_at(place, &*self.level.collision)
    }

    /// Describes a goal for a person to read.
    pub fn describe_goal(&self, goal: Goal) -> String {
        match goal {
            Goal::Pickup(pickup) => self.pickup_name(pickup),
            Goal::FlagStand(stand) => format!("the {} flag", self.level.flag_stands[stand].team),
            Goal::Link(link) => format!("a {}", self.nav.link(link).kind.name()),
            Goal::Place(position)
            | Goal::Waypoint { at: position, .. }
            | Goal::AuthoredJump { from: position, .. } => {
                format!("a place {}", self.place_name(position))
            }
            Goal::Safety => "safe ground".to_owned(),
            Goal::Air => "air".to_owned(),
        }
    }
}

fn mechanisms(nav: &Nav) -> Vec<LinkId> {
    nav.links_with_ids()
        .filter(|(_, link)| uses_machinery(link.kind))
        .map(|(id, _)| id)
        .collect()
}

fn uses_machinery(kind: LinkKind) -> bool {
    matches!(
        kind,
        LinkKind::JumpPad
            | LinkKind::Teleporter
            | LinkKind::Lift
            | LinkKind::Button
            | LinkKind::Platform
    )
}
