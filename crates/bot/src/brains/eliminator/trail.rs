//! What a bot remembers of the pathways that it has been on.

use fragmind_game::Gives;
use fragmind_world::{ITEM_CODES, Waypoint, WaypointId};

use crate::context::Bot;

/// Seconds for which a point that could not be got to, or an item pathway that has been run, is passed over.
const SHUN_TIME: f32 = 20.0;

#[derive(Debug, Default)]
pub(super) struct Trail {
    /// The last points on a pathway that ended, or that could not be got to, each with the time until which that counts.
    recent: [(WaypointId, f64); 8],
    /// For each of the item codes, until when its pathways are left alone.
    spent: [f64; ITEM_CODES.len()],
    /// The points of the present pathway, newest first.
    passed: [Option<WaypointId>; 4],
    /// Since a waypoint was last in sight.
    pub jumps: u32,
    /// Since a waypoint was last reached.
    pub failures: u32,
    /// Passed in a row. More than the pathway has means that it is a loop.
    pub item_points: usize,
    pub next_look: f64,
}

impl Trail {
    pub fn pass(&mut self, id: WaypointId, point: &Waypoint) {
        self.item_points = rank(point).map_or(0, |_| self.item_points + 1);
        self.failures = 0;
        self.passed.rotate_right(1);
        self.passed[0] = Some(id);
    }

    /// Without this, the nearest Waypoint at the end of a pathway would lead straight back to that end.
    pub fn finish_pathway(&mut self, bot: &Bot<'_>, last: &Waypoint) {
        std::mem::take(&mut self.passed).into_iter().flatten().for_each(|point| self.shun(bot, point));
        self.give_up_item(bot, last);
        self.item_points = 0;
    }

    pub fn give_up_item(&mut self, bot: &Bot<'_>, point: &Waypoint) {
        if let Some(rank) = rank(point) {
            self.spent[rank] = bot.after(SHUN_TIME);
        }
    }

    pub fn shun(&mut self, bot: &Bot<'_>, point: WaypointId) {
        self.recent.rotate_right(1);
        self.recent[0] = (point, bot.after(SHUN_TIME));
    }

    pub fn is_shunned(&self, bot: &Bot<'_>, point: WaypointId) -> bool {
        self.recent.iter().any(|&(recent, until)| recent == point && until > bot.time)
    }

    /// Whether a point is a general one, or leads to an item that the bot lacks.
    pub fn wants(&self, bot: &Bot<'_>, point: &Waypoint) -> bool {
        rank(point).is_none_or(|rank| self.spent[rank] <= bot.time && lacks(bot, rank))
    }
}

/// Of the item that a point leads to; higher goes first. `None`, the lowest, is a general point.
pub(super) fn rank(point: &Waypoint) -> Option<usize> {
    ITEM_CODES.iter().position(|&(code, _)| code == point.item_code)
}

fn lacks(bot: &Bot<'_>, rank: usize) -> bool {
    let (held, item) = (&bot.me.inventory, bot.venue.pathway_items[rank].map(|item| &bot.venue.game.items[item]));
    item.is_some_and(|item| match item.gives {
        Gives::Weapon(weapon) => !held.holds(weapon),
        Gives::Plate { share } => held.armour == 0 || held.armour_share.is_none_or(|own| own < share),
        _ => held.armour < item.amount.max(50),
    })
}
