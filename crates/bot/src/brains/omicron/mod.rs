//! The AI tree of Mr Elusive's Omicron bot. A bot is always in exactly one of its nine leaves:
//!
//! ```text
//! root -+- battle -- fight, suicidal fight, chase, retreat, get item
//!       +- seek ---- long term goal, get item
//!       +- stand
//!       +- intermission
//! ```

mod agenda;
mod battle;
mod battle_get_item;
mod chase;
mod chat;
mod fight;
mod long_term_goal;
mod retreat;
mod seek_get_item;
mod settings;
mod stand;
#[cfg(test)]
mod tests;

use self::agenda::{Agenda, Branch};
use self::battle_get_item::BattleGetItem;
use self::chase::Chase;
use self::fight::Fight;
use self::long_term_goal::SeekLongTermGoal;
use self::retreat::Retreat;
use self::seek_get_item::SeekGetItem;
use self::stand::Stand;
use super::{Brain, BrainKind};
use crate::behaviours::enum_stack::{Behaviour, Stack, Transition};
use crate::context::Bot;

/// A leaf to change to, and why.
type Exit = Option<(Leaf, &'static str)>;

#[derive(Clone, Copy, Debug)]
enum Leaf {
    Fight(Fight),
    Chase(Chase),
    Retreat(Retreat),
    BattleGetItem(BattleGetItem),
    SeekLongTermGoal(SeekLongTermGoal),
    SeekGetItem(SeekGetItem),
    Stand(Stand),
    Intermission,
}

impl Leaf {
    const FIGHT: Self = Self::Fight(Fight { is_suicidal: false });
    const SUICIDAL_FIGHT: Self = Self::Fight(Fight { is_suicidal: true });
    const CHASE: Self = Self::Chase(Chase::NEW);
    const RETREAT: Self = Self::Retreat(Retreat::NEW);
    const SEEK: Self = Self::SeekLongTermGoal(SeekLongTermGoal);

    /// The inner node that the leaf hangs from.
    fn branch(&self) -> Branch {
        match self {
            Self::Fight(_) | Self::Chase(_) | Self::Retreat(_) | Self::BattleGetItem(_) => Branch::Battle,
            Self::SeekLongTermGoal(_) | Self::SeekGetItem(_) => Branch::Seek,
            Self::Stand(_) | Self::Intermission => Branch::Idle,
        }
    }
}

impl Behaviour for Leaf {
    type Shared = Agenda;

    fn name(&self) -> &'static str {
        match self {
            Self::Fight(Fight { is_suicidal: false }) => "battle fight",
            Self::Fight(Fight { is_suicidal: true }) => "battle suicidal fight",
            Self::Chase(_) => "battle chase",
            Self::Retreat(_) => "battle retreat",
            Self::BattleGetItem(_) => "battle get item",
            Self::SeekLongTermGoal(_) => "seek long term goal",
            Self::SeekGetItem(_) => "seek get item",
            Self::Stand(_) => "stand",
            Self::Intermission => "intermission",
        }
    }

    fn context(&self) -> Option<&'static str> {
        match self {
            Self::Fight(_) => Some("default"),
            Self::Chase(_) => Some("advance"),
            Self::Retreat(_) => Some("retreat"),
            Self::SeekLongTermGoal(_) => Some("clear"),
            _ => None,
        }
    }

    fn think_delay(&self) -> f32 {
        0.05
    }

    fn enter(&mut self, bot: &mut Bot<'_>, agenda: &mut Agenda) {
        agenda.pass_node(self.branch(), bot);
        match self {
            Self::Chase(chase) => chase.enter(bot, agenda),
            Self::Retreat(retreat) => retreat.enter(bot),
            Self::BattleGetItem(get_item) => get_item.enter(bot, agenda),
            Self::SeekGetItem(get_item) => get_item.enter(bot, agenda),
            Self::Stand(stand) => stand.enter(bot, agenda),
            Self::Fight(_) | Self::SeekLongTermGoal(_) | Self::Intermission => {}
        }
    }

    fn update(&mut self, bot: &mut Bot<'_>, agenda: &mut Agenda) -> Transition<Self> {
        let exit = match self {
            Self::Intermission => None,
            _ if bot.is_intermission => Some((Self::Intermission, "the match is over")),
            Self::Fight(fight) => fight.update(bot, agenda),
            Self::Chase(chase) => chase.update(bot, agenda),
            Self::Retreat(retreat) => retreat.update(bot, agenda),
            Self::BattleGetItem(get_item) => get_item.update(bot, agenda),
            Self::SeekLongTermGoal(seek) => seek.update(bot, agenda),
            Self::SeekGetItem(get_item) => get_item.update(bot, agenda),
            Self::Stand(stand) => stand.update(bot, agenda),
        };
        exit.map_or(Transition::Continue, |(leaf, why)| Transition::ChangeTo(leaf, why))
    }

    fn exit(&mut self, _: &mut Bot<'_>, agenda: &mut Agenda) {
        if let Self::Stand(_) = self {
            agenda.draft.clear();
        }
    }
}

#[derive(Default)]
pub(super) struct Omicron {
    tree: Stack<Leaf>,
    agenda: Agenda,
}

impl Brain for Omicron {
    fn kind(&self) -> BrainKind {
        BrainKind::Omicron
    }
    fn restart(&mut self, bot: &mut Bot<'_>, why: &'static str) {
        self.agenda.long_term = None;
        self.tree.restart(Leaf::Stand(Stand::NEW), why, bot, &mut self.agenda);
    }

    fn think(&mut self, bot: &mut Bot<'_>) {
        self.tree.update(bot, &mut self.agenda);
    }

    fn behaviour(&self) -> &'static str {
        self.tree.name()
    }

    fn stack(&self) -> Vec<&'static str> {
        self.tree.names()
    }
}
