use fragmind_world::{Level, Neighbours, Team};

use crate::{Game, Gives, Item, ItemId, Mode};

/// A level as it is played: by one game's rules, in one mode.
#[derive(Clone)]
pub struct Playfield {
    pub level: Level,
    pub game: Game,
    pub mode: Mode,
    /// So many teams play, if the mode has teams.
    pub team_count: usize,
    /// Numbers the level's pickups.
    pub pickup_places: Neighbours,
    /// For each of the level's pickups, what it is, if it appears in this game and mode.
    items: Vec<Option<ItemId>>,
}

impl Playfield {
    pub fn new(level: Level, game: Game, mode: Mode) -> Self {
        let items =
            level.pickups.iter().map(|pickup| game.useful_item(&pickup.kind).filter(|_| pickup.in_play)).collect();
        let pickup_places = Neighbours::of(level.pickups.iter().map(|pickup| pickup.origin));
        Self { level, game, mode, team_count: Team::RED_AND_BLUE.len(), pickup_places, items }
    }

    pub fn teams(&self) -> impl Iterator<Item = Team> + Clone + use<> {
        Team::first(self.team_count)
    }

    /// What a pickup is, if it appears in this game and mode.
    #[inline]
    pub fn item_id(&self, pickup: usize) -> Option<ItemId> {
        self.items[pickup]
    }

    /// Like [`Self::item_id`], with the amount that the pickup gives.
    #[inline]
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
