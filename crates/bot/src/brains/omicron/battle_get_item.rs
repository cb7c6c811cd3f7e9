//! Battle get item: to a nearby item without ceasing fire, and then back to the battle leaf before.

use super::agenda::{Agenda, Nearby};
use super::battle::Battle;
use super::seek_get_item::Errand;
use super::{Exit, Leaf};
use crate::context::Bot;

#[derive(Clone, Copy, Debug)]
pub(super) enum Previous {
    Fight,
    SuicidalFight,
    Chase,
    Retreat,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct BattleGetItem {
    errand: Errand,
    previous: Previous,
}

impl BattleGetItem {
    pub fn new(nearby: Nearby, previous: Previous) -> Self {
        Self { errand: Errand::new(nearby), previous }
    }

    pub fn enter(&mut self, bot: &Bot<'_>, agenda: &Agenda) {
        self.errand.start(bot, agenda.settings.battle_item_time);
    }

    pub fn update(&mut self, bot: &mut Bot<'_>, agenda: &mut Agenda) -> Exit {
        if let Err(exit) = Battle::review(bot, agenda) {
            return exit;
        }
        let back = match self.previous {
            Previous::Fight => Leaf::FIGHT,
            Previous::SuicidalFight => Leaf::SUICIDAL_FIGHT,
            Previous::Chase => Leaf::CHASE,
            Previous::Retreat => Leaf::RETREAT,
        };
        self.errand.run(bot).map(|why| (back, why))
    }
}
