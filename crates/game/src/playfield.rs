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
