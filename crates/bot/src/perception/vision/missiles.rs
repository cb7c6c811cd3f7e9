//! Seeing the missiles that threaten a bot, and keeping track of its own mines.

use super::eyes::Eyes;
use crate::frame::is_threat;
use crate::perception::Senses;
use crate::venue::WHOLE_LEVEL_RANGE;

const MISSILE_SIGHT_RANGE: f32 = 1200.0;
/// A bot's own mines may be anywhere, but are not worth searching more missiles than this for.
const MAX_MISSILES_TO_SEARCH: usize = 64;
/// Among more than that, a bot watches only this many of the nearest.
const MAX_MISSILES_IN_A_HAIL: usize = 12;
/// A slow grenade is heard from this far outside its splash radius.
const GRENADE_HEARING_MARGIN: f32 = 96.0;
/// A missile is forgotten once it has been out of sight for this long.
const MISSILE_MEMORY_SECONDS: f64 = 0.2;

impl Senses<'_> {
    pub(super) fn look_for_missiles(&mut self, eyes: &Eyes<'_>) {
        let time = self.frame.time;
        let missiles = &self.frame_index.notable_missiles;
        let has_too_many = missiles.len() > MAX_MISSILES_TO_SEARCH;
        let (search_range, limit) = if has_too_many {
            (MISSILE_SIGHT_RANGE, MAX_MISSILES_IN_A_HAIL)
        } else {
            (WHOLE_LEVEL_RANGE, MAX_MISSILES_TO_SEARCH)
        };

        self.memory.own_mines.clear();
        for index in self
            .frame_index
            .missiles
            .nearest_around(self.origin(), search_range, limit)
        {
            let missile = missiles[index];
            let weapon = &self.venue.game.weapons[missile.weapon];
            if missile.owner == Some(self.id) {
                if weapon.mine().is_some() {
                    self.memory.own_mines.push(missile);
                }
                // A grenade of its own is as dangerous to the bot as any other.
                if !weapon.is_frag_grenade() {
                    continue;
                }
            }
            // A grenade that bounces close by is heard, wherever the bot looks.
            let is_lobbed = weapon.mine().is_none()
                && weapon
                    .projectile
                    .as_ref()
                    .is_some_and(|projectile| projectile.gravity > 0.0);
            let is_heard = is_lobbed
                && missile.velocity.length() < self.venue.game.movement.speed
                && missile.origin.distance(self.origin())
                    < weapon.splash_radius() + GRENADE_HEARING_MARGIN;
            if is_threat(weapon)
                && (is_heard || eyes.can_see_within(missile.origin, MISSILE_SIGHT_RANGE))
            {
                self.memory.note_missile(missile, time);
            }
        }
        self.memory
            .missiles
            .retain(|known| time - known.last_seen_at < MISSILE_MEMORY_SECONDS);
    }
}
