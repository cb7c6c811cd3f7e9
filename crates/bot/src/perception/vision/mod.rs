//! What a bot sees. It looks at a fixed rate, and sees what is in its view cone with a clear line.

mod buildings;
mod eyes;
mod items;
mod missiles;
mod noticing;
mod players;

use fragmind_world::{PlayerId, Vec3};
use serde::{Deserialize, Serialize};

use self::eyes::Eyes;
use self::noticing::Glimpses;
use self::players::Look;
use super::Senses;
use crate::clock::TIME_TOLERANCE_SECONDS;

/// A bot looks this often, whatever the tick rate.
const LOOK_INTERVAL_SECONDS: f64 = 0.05;
/// Bots look at this many different moments of the interval, which spreads their work over ticks.
const LOOK_PHASES: PlayerId = 6;
/// Items keep still. So in a round of this many looks, the first takes in the pickups and the second
/// the dropped items.
const LOOKS_PER_ITEM_ROUND: usize = 2;
/// Among more players than this, a bot looks at items half as often.
const MAX_PLAYERS_IN_A_SMALL_MATCH: usize = 6;
/// A bot notices an objective that is this near without looking at it.
const OBJECTIVE_TOUCH_RANGE: f32 = 48.0;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Vision {
    next_look_at: f64,
    /// Counts the looks so far, so that distant things can be looked at in turn.
    look_count: usize,
    /// Holds indices of the frame's players during a look. It is kept to save allocating it.
    candidates: Vec<usize>,
    glimpses: Glimpses,
}

impl Vision {
    /// Takes a look, if one is due.
    pub fn update(&mut self, senses: &mut Senses<'_>, target: Option<PlayerId>) {
        let time = senses.frame.time + TIME_TOLERANCE_SECONDS;
        if time < self.next_look_at {
            return;
        }
        self.next_look_at = next_look_after(time, senses.id);

        let eyes = Eyes::new(
            senses.venue,
            senses.frame,
            &senses.status.body,
            senses.abilities.view_cone,
        );
        let look = Look {
            count: self.look_count,
            target,
        };
        senses.look_for_players(&eyes, look, &mut self.candidates, &mut self.glimpses);
        senses.look_for_missiles(&eyes);
        senses.look_for_concealments();
        senses.look_for_objectives(&eyes);
        senses.look_for_buildings(&eyes);
        senses.look_at_items_in_turn(&eyes, self.look_count);
        self.look_count += 1;
    }
}

fn next_look_after(time: f64, bot: PlayerId) -> f64 {
    let phase = LOOK_INTERVAL_SECONDS * f64::from(bot % LOOK_PHASES) / f64::from(LOOK_PHASES);
    let interval_start = ((time + phase) / LOOK_INTERVAL_SECONDS).floor() * LOOK_INTERVAL_SECONDS;
    interval_start + LOOK_INTERVAL_SECONDS - phase
}

impl Senses<'_> {
    fn look_at_items_in_turn(&mut self, eyes: &Eyes<'_>, look_count: usize) {
        let looks_per_round = if self.frame.players.len() > MAX_PLAYERS_IN_A_SMALL_MATCH {
            2 * LOOKS_PER_ITEM_ROUND
        } else {
            LOOKS_PER_ITEM_ROUND
        };
        let turn = look_count % looks_per_round;
        if turn == 0 {
            self.look_at_pickups(eyes, look_count / looks_per_round);
        } else if turn == 1 {
            self.look_for_dropped_items(eyes);
        }
    }

    /// Smoke rises over walls and hisses, so a bot knows of all that is in the level.
    fn look_for_concealments(&mut self) {
        self.frame
            .concealments
            .clone_into(&mut self.memory.concealments);
    }

    fn look_for_objectives(&mut self, eyes: &Eyes<'_>) {
        let origin = self.origin();
        let can_sense = |position: Vec3| {
            position.distance(origin) < OBJECTIVE_TOUCH_RANGE || eyes.can_see(position)
        };
        self.memory
            .objectives
            .look(self.frame.objectives, origin, self.frame.time, can_sense);
    }
}
