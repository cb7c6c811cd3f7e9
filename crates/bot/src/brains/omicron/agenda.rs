//! What the leaves of the tree keep between them.

use fragmind_nav::{Goal, LinkId};
use fragmind_world::PlayerId;

use super::long_term_goal::LongTerm;
use super::settings::{BUILT_IN, Settings};
use crate::behaviours::item_value::Loot;
use crate::context::{Bot, Intent};

/// An inner node of the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Branch {
    Battle,
    Seek,
    Idle,
}

/// A goal that can be reached in a straight line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Nearby {
    Item(Loot),
    /// What Omicron calls a structural system: a lift, pad, teleporter, platform or button.
    Mechanism(LinkId),
}

impl Nearby {
    pub fn goal(self) -> Goal {
        match self {
            Self::Item(loot) => loot.goal(),
            Self::Mechanism(link) => Goal::Link(link),
        }
    }
}

pub(super) struct Agenda {
    pub settings: &'static Settings,
    branch: Branch,
    /// Whom the battle is with.
    pub enemy: PlayerId,
    pub long_term: Option<LongTerm>,
    /// The chat message that is being typed.
    pub draft: String,
    next_look_around: f64,
    pub next_mechanism: f64,
}

impl Default for Agenda {
    fn default() -> Self {
        let (next_look_around, next_mechanism) = (f64::MIN, f64::MIN);
        Self {
            settings: &BUILT_IN,
            branch: Branch::Idle,
            enemy: 0,
            long_term: None,
            draft: String::new(),
            next_look_around,
            next_mechanism,
        }
    }
}

impl Agenda {
    /// The way from one leaf to another leads through the inner nodes between them, and each sets things up for the
    /// leaves below it. Between two leaves of one branch there is none.
    pub fn pass_node(&mut self, branch: Branch, bot: &mut Bot<'_>) {
        if std::mem::replace(&mut self.branch, branch) == branch && branch != Branch::Idle {
            return;
        }
        *bot.intent = Intent::default();
        self.next_look_around = bot.time;
        if branch == Branch::Battle {
            // A fight changes what the bot needs and where it is.
            self.long_term = None;
        }
    }

    /// True once in each interval between looks for nearby goals.
    pub fn looks_around(&mut self, bot: &Bot<'_>) -> bool {
        let is_due = bot.time >= self.next_look_around;
        if is_due {
            self.next_look_around = bot.after(self.settings.nearby_interval);
        }
        is_due
    }

    /// Makes the best enemy in sight the one to do battle with. False if there is none.
    pub fn finds_enemy(&mut self, bot: &Bot<'_>) -> bool {
        bot.best_enemy().map(|enemy| self.enemy = enemy).is_some()
    }
}
