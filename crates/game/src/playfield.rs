//! A level together with the game and mode in which it is played.

use fragmind_world::{Level, Pickup, PointGrid, Team};

use crate::{Game, Item, ItemId, Mode};

/// A level as it is played: by one game's rules, in one mode.
#[derive(Clone)]
pub struct Playfield {
    pub level: Level,
    pub game: Game,
    pub mode: Mode,
    /// This many teams play, if the mode has teams.
    pub team_count: usize,
    /// This finds the indices of the level's pickups near a point.
    pub pickup_grid: PointGrid,
    /// These pickups lie on movers, and may be anywhere but where the grid has them.
    pub riding_pickups: Vec<usize>,
    /// See [`Level::team_levels`].
    team_levels: Vec<Level>,
    /// Each of the level's pickups has an item here, if it appears in this game and mode.
    items: Vec<Option<ItemId>>,
}

impl Playfield {
    pub fn new(level: Level, game: Game, mode: Mode) -> Self {
        let items = items_in_play(&level, &game);
        let pickup_places = PointGrid::new(level.pickups.iter().map(|pickup| pickup.origin));
        Self {
            riding_pickups: riding_pickups(&level),
            team_levels: level.team_levels(),
            level,
            game,
            mode,
            team_count: Team::RED_AND_BLUE.len(),
            pickup_grid: pickup_places,
            items,
        }
    }

    /// Gives the level other pickups, and returns those that it had.
    pub fn replace_pickups(&mut self, pickups: Vec<Pickup>) -> Vec<Pickup> {
        let previous = std::mem::replace(&mut self.level.pickups, pickups);
        self.items = items_in_play(&self.level, &self.game);
        self.pickup_grid
            .refill(self.level.pickups.iter().map(|pickup| pickup.origin));
        self.riding_pickups = riding_pickups(&self.level);
        previous
    }

    /// Returns the level as it was when this was made, and as it treats a player of `team`.
    #[inline]
    pub fn level_for(&self, team: Option<Team>) -> &Level {
        team.and_then(|team| self.team_levels.get(team.side()))
            .unwrap_or(&self.level)
    }

    pub fn teams(&self) -> impl Iterator<Item = Team> + Clone + use<> {
        Team::first(self.team_count)
    }

    /// Returns why the game spawns a pickup in no mode at all, if that is so.
    pub fn why_never_spawned(&self, pickup: usize) -> Option<&'static str> {
        let placed = &self.level.pickups[pickup];
        if placed.is_buried {
            Some("it is stuck in a wall or the floor, so the game removes it")
        } else if placed.is_single_player_only {
            Some("its spawn flags keep it out of multiplayer")
        } else if self.game.item_id(&placed.kind).is_none() {
            Some("the game has no such item")
        } else {
            None
        }
    }

    /// Lists the pickups that a mapper is told about: all that some mode spawns, without the chargers.
    pub fn counted_pickups(&self) -> impl Iterator<Item = usize> {
        (0..self.level.pickups.len()).filter(|&pickup| self.is_counted(pickup))
    }

    pub fn is_counted(&self, pickup: usize) -> bool {
        !self.level.pickups[pickup].is_charger && self.why_never_spawned(pickup).is_none()
    }

    /// Returns which item a pickup is, if it appears in this game and mode.
    #[inline]
    pub fn item_id(&self, pickup: usize) -> Option<ItemId> {
        self.items[pickup]
    }

    /// Returns a pickup's item and the amount that it gives, if it appears in this game and mode.
    #[inline]
    pub fn item(&self, pickup: usize) -> Option<(&Item, i32)> {
        let item = &self.game.items[self.items[pickup]?];
        Some((
            item,
            self.level.pickups[pickup].count.unwrap_or(item.amount),
        ))
    }

    /// Returns the average seconds until a pickup respawns, or infinity if it never does.
    pub fn respawn_time(&self, pickup: usize) -> f32 {
        let set_by_map = self.level.pickups[pickup].respawn_seconds;
        let set_by_game = self
            .item(pickup)
            .map(|(item, _)| self.item_respawn_time(item));
        set_by_map
            .or(set_by_game)
            .filter(|&seconds| seconds >= 0.0)
            .unwrap_or(f32::INFINITY)
    }

    fn item_respawn_time(&self, item: &Item) -> f32 {
        let is_weapon = item.gives.weapon().is_some();
        if is_weapon && self.game.pickups.weapons_stay {
            0.0
        } else if is_weapon && self.mode == Mode::Team {
            self.game.pickups.team_weapon_respawn
        } else {
            item.respawn_seconds
        }
    }
}

fn riding_pickups(level: &Level) -> Vec<usize> {
    (0..level.pickups.len())
        .filter(|&index| level.pickups[index].ride.is_some())
        .collect()
}

fn items_in_play(level: &Level, game: &Game) -> Vec<Option<ItemId>> {
    level
        .pickups
        .iter()
        .map(|pickup| {
            if pickup.in_play {
                game.useful_item_id(&pickup.kind)
            } else {
                None
            }
        })
        .collect()
}
