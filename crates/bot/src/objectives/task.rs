//! The things that a bot can do for an objective, with the names that it shows for them.

use serde::{Deserialize, Serialize};

use super::SquadTask;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Task {
    TeamFlag(FlagTask),
    Neutral(NeutralTask),
    TakePoint,
    HoldPoint,
    Steal,
    PickUp,
    Deliver,
    Escort,
    GuardDropped,
    Intercept,
    Destroy,
    Hunt,
    Use,
    Patrol,
    Squad(SquadTask),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum FlagTask {
    Attack,
    Defend,
    Carry,
    Return,
    Escort,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum NeutralTask {
    Fetch,
    Deliver,
    Escort,
    Intercept,
    Await,
}

pub(super) struct TaskChoice {
    pub task: Task,
    pub reason: &'static str,
    /// The task gives way to a battle.
    pub can_wait: bool,
}

impl Task {
    pub fn name(self) -> &'static str {
        match self {
            Self::TeamFlag(FlagTask::Attack) => "attack flag",
            Self::TeamFlag(FlagTask::Defend) => "defend flag",
            Self::TeamFlag(FlagTask::Carry) => "carry flag",
            Self::TeamFlag(FlagTask::Return) => "return flag",
            Self::TeamFlag(FlagTask::Escort)
            | Self::Neutral(NeutralTask::Escort)
            | Self::Escort => "escort carrier",
            Self::TakePoint => "take flag",
            Self::HoldPoint => "hold flag",
            Self::Steal => "steal",
            Self::PickUp | Self::Neutral(NeutralTask::Fetch) => "pick up",
            Self::Deliver | Self::Neutral(NeutralTask::Deliver) => "deliver",
            Self::GuardDropped => "guard dropped",
            Self::Destroy => "break equipment",
            Self::Use => "use objective",
            Self::Intercept | Self::Neutral(NeutralTask::Intercept) => "intercept carrier",
            Self::Squad(task) => task.name(),
            Self::Hunt => "hunt prey",
            Self::Patrol | Self::Neutral(NeutralTask::Await) => "patrol",
        }
    }

    pub fn is_guard_duty(self) -> bool {
        matches!(
            self,
            Self::TeamFlag(FlagTask::Defend) | Self::HoldPoint | Self::Patrol
        )
    }

    pub fn is_about_held_point(self) -> bool {
        matches!(self, Self::TakePoint | Self::HoldPoint)
    }
}
