//! Items: the level's pickups, what the dead drop, and what a player holds for later.

mod drops;
mod holdables;
mod pickups;

use fragmind::native::{Mode, SoundKind, Vec3};
use fragmind_game::{ItemId, Playfield};
use fragmind_world::{Aabb, PlayerId};

pub(crate) use self::drops::{Drops, safe_floor_for_drop};
pub(crate) use self::pickups::Pickups;
use super::{Event, Match};

impl Match {
    /// Lets a player take the pickups and the dropped items that they touch.
    pub(super) fn touch_items(&mut self, playfield: &Playfield, id: PlayerId, dt: f32) {
        let origin = self.body(id).origin;
        // The margin keeps rounding from hiding an item from the exact test that follows.
        let search_area = Aabb::POINT
            .at(origin)
            .touched_by(&playfield.game.pickups.touch)
            .grown(Vec3::ONE);
        let nearby = playfield.pickup_grid.within(search_area);
        let lying = nearby.filter(|&pickup| playfield.level.pickups[pickup].ride.is_none());
        for pickup in lying.chain(playfield.riding_pickups.iter().copied()) {
            self.touch_pickup(playfield, id, pickup, dt);
        }
        self.touch_drops(playfield, id, search_area);
    }

    /// Gives an item to a player who has a use for it, and returns whether they took it. A dropped
    /// item has no `pickup`.
    fn take_item(
        &mut self,
        playfield: &Playfield,
        id: PlayerId,
        item: ItemId,
        pickup: Option<usize>,
        amount: i32,
    ) -> bool {
        let inventory = &mut self.player_mut(id).inventory;
        if !inventory.is_alive() {
            return false;
        }
        let gives_full_amount = pickup.is_none() || playfield.mode == Mode::Team;
        let is_taken = inventory.pick_up(
            &playfield.game,
            playfield.game.items[item].gives,
            amount,
            gives_full_amount,
        );
        if is_taken {
            self.record_pickup(id, item, pickup);
        }
        is_taken
    }

    fn record_pickup(&mut self, id: PlayerId, item: ItemId, pickup: Option<usize>) {
        self.player_mut(id).stats.pickups += 1;
        self.emit_sound(id, SoundKind::Pickup(item));
        self.log(Event::Pickup(id, item, pickup));
    }
}
