//! Everything that teams play for is an [`Objective`] of one of four kinds.
//!
//! A game mode publishes its objectives with each frame. Bots play the kind, and never ask which
//! mode it is.

use fragmind_support::label::{self, Label};
use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{Aabb, PlayerId, Team};

/// Something that teams play for, such as a flag, a control point or a bomb site.
///
/// A host lists its objectives in each frame, and may add, move or remove one at any time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Objective {
    /// The host's number for it, which must stay the same for as long as it is listed.
    pub id: u32,
    /// The game's word for this sort of objective, such as "flag". A team shares its bots out by
    /// label.
    #[serde(with = "label")]
    pub label: Label,
    /// The kind decides how bots play for it.
    pub kind: ObjectiveKind,
    /// The team that defends it. All other teams attack it.
    pub owner: Option<Team>,
    /// The place where it belongs. For anything that stands on the floor, this is the origin of a
    /// player there.
    pub home: Vec3,
    /// Everybody is told the state.
    pub state: ObjectiveState,
    /// The place where it is while it is not exactly at its home, if the host knows that.
    pub position: Option<Vec3>,
    /// The shares of a team that are sent to objectives with this label. With `None`, each bot
    /// chooses by its role.
    pub staffing: Option<Staffing>,
    /// Planting or defusing a bomb here takes this many seconds. Teams play for such an objective
    /// as squads.
    pub work_seconds: Option<f32>,
}

/// How an objective is won.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ObjectiveKind {
    /// It is picked up and brought somewhere.
    Carry(Carry),
    /// It is taken by standing at it.
    Hold(Hold),
    /// It is worked by holding the use key beside it, as a bomb is planted or defused.
    Use {
        /// The key works from within this distance.
        radius: f32,
    },
    /// It is shot until it breaks.
    Destroy {
        /// Shots must hit this box.
        bounds: Aabb,
    },
}

/// The rules of an objective that is carried.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Carry {
    /// This tells where a carrier must bring it.
    pub delivery: Delivery,
    /// It is taken from its home by a blow of a weapon that captures, and not by a touch.
    pub needs_capture_weapon: bool,
    /// Whoever delivers it owns it from then on.
    pub changes_owner: bool,
    /// Everybody is told where it lies, and a carrier's team where it is being carried. Otherwise
    /// it has to be seen.
    pub is_announced: bool,
}

/// Where a carried objective is brought.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Delivery {
    /// The carrier brings it to their own team's objective, while that is at home. Its owners
    /// return it by a touch.
    OwnFlag,
    /// The carrier brings it to any of these places that belongs to their team.
    DropOffs(Arc<[(Team, Vec3)]>),
    /// The carrier plants it at any [bomb site](Objective::bomb_site). Only its owners can pick it up.
    Plant,
}

/// The rules of an objective that is held.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hold {
    /// Players count as being at it within this distance.
    pub radius: f32,
    /// A bot that follows waypoints leaves them for it from within this distance.
    pub notice_range: f32,
    /// If this is set, no other team can take it.
    pub only_for: Option<Team>,
    /// No team can take it for now.
    pub is_locked: bool,
}

/// Where an objective is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ObjectiveState {
    /// It is at its home.
    #[default]
    Home,
    /// A player has it. The host names them if it knows who.
    Carried(Option<PlayerId>),
    /// It lies on the floor, away from its home.
    Dropped,
    /// It is out of play for now: delivered, broken or switched off.
    Inactive,
}

/// How many of a team's bots are sent to the objectives with one label, before those with the next
/// label get any.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Staffing {
    /// The share of the team's attackers, from 0 to 1. Labels with larger shares are served first.
    pub attackers: f32,
    /// The share of the team's defenders, from 0 to 1.
    pub defenders: f32,
}

impl Objective {
    /// Creates an objective that is at home. Unless it is held or is a team's flag, the whole team
    /// is shared out over it and its like.
    pub fn new(
        id: u32,
        label: &'static str,
        kind: ObjectiveKind,
        owner: Option<Team>,
        home: Vec3,
    ) -> Self {
        let staffing = match &kind {
            ObjectiveKind::Hold(_)
            | ObjectiveKind::Carry(Carry {
                delivery: Delivery::OwnFlag,
                ..
            }) => None,
            ObjectiveKind::Carry(_) | ObjectiveKind::Use { .. } | ObjectiveKind::Destroy { .. } => {
                Some(Staffing {
                    attackers: 1.0,
                    defenders: 1.0,
                })
            }
        };
        Self {
            id,
            label,
            kind,
            owner,
            home,
            state: ObjectiveState::Home,
            position: None,
            staffing,
            work_seconds: None,
        }
    }

    /// Creates a place at which the enemies of `defenders` may plant a bomb, in `seconds`.
    pub fn bomb_site(id: u32, defenders: Team, origin: Vec3, radius: f32, seconds: f32) -> Self {
        Self {
            staffing: None,
            work_seconds: Some(seconds),
            ..Self::new(
                id,
                "site",
                ObjectiveKind::Use { radius },
                Some(defenders),
                origin,
            )
        }
    }

    /// Creates a bomb that has yet to be planted. Set its state and its position as it is carried or
    /// dropped. While there is none, any attacker can plant.
    pub fn bomb(id: u32, attackers: Team, origin: Vec3) -> Self {
        let kind = ObjectiveKind::Carry(Carry::new(Delivery::Plant));
        Self {
            staffing: None,
            ..Self::new(id, "bomb", kind, Some(attackers), origin)
        }
    }

    /// Creates a bomb that `attackers` have planted, and that takes `seconds` to defuse. Switch the
    /// sites off while it ticks, and give its time as the time that is left.
    pub fn planted_bomb(id: u32, attackers: Team, origin: Vec3, radius: f32, seconds: f32) -> Self {
        Self {
            label: "bomb",
            ..Self::bomb_site(id, attackers, origin, radius, seconds)
        }
    }

    /// Returns the distance from which it is used, if it is of that kind.
    pub fn use_radius(&self) -> Option<f32> {
        let ObjectiveKind::Use { radius } = self.kind else {
            return None;
        };
        Some(radius)
    }

    /// Tells whether it is of the sort that [`Self::bomb`] makes.
    pub fn is_unplanted_bomb(&self) -> bool {
        self.carry()
            .is_some_and(|carry| carry.delivery == Delivery::Plant)
    }

    /// Tells whether it is of the sort that [`Self::planted_bomb`] makes.
    pub fn is_planted_bomb(&self) -> bool {
        self.work_seconds.is_some() && self.label == "bomb"
    }

    /// Creates a team's flag in capture the flag. `stand` is the middle of the flag when it is at
    /// home.
    pub fn team_flag(id: u32, team: Team, stand: Vec3) -> Self {
        let carry = Carry {
            is_announced: false,
            ..Carry::new(Delivery::OwnFlag)
        };
        Self::new(id, "flag", ObjectiveKind::Carry(carry), Some(team), stand)
    }

    /// Creates something that either team may fetch from `home`, and bring to one of its own
    /// `drop_offs`. While it is carried, set its owner to the carrier's team.
    pub fn neutral(
        id: u32,
        label: &'static str,
        home: Vec3,
        drop_offs: Arc<[(Team, Vec3)]>,
    ) -> Self {
        let carry = Carry {
            is_announced: false,
            ..Carry::new(Delivery::DropOffs(drop_offs))
        };
        Self {
            staffing: None,
            ..Self::new(id, label, ObjectiveKind::Carry(carry), None, home)
        }
    }

    /// Creates something that any player, on a team or not, shoots when they come across it.
    pub fn prey(id: u32, label: &'static str, origin: Vec3, bounds: Aabb) -> Self {
        Self {
            staffing: None,
            ..Self::new(id, label, ObjectiveKind::Destroy { bounds }, None, origin)
        }
    }

    /// Tells whether it is of the sort that [`Self::neutral`] makes.
    pub fn is_neutral_carry(&self) -> bool {
        self.staffing.is_none()
            && self
                .carry()
                .is_some_and(|carry| matches!(carry.delivery, Delivery::DropOffs(_)))
    }

    /// Tells whether it is of the sort that [`Self::prey`] makes.
    pub fn is_prey(&self) -> bool {
        self.staffing.is_none()
            && self.owner.is_none()
            && matches!(self.kind, ObjectiveKind::Destroy { .. })
    }

    /// Returns where it is, as far as that is known, and otherwise its home.
    pub fn place(&self) -> Vec3 {
        self.position.unwrap_or(self.home)
    }

    /// Tells whether this player is known to carry it.
    pub fn is_carried_by(&self, player: PlayerId) -> bool {
        self.state == ObjectiveState::Carried(Some(player))
    }

    /// Returns its rules if it is of the kind that is carried.
    pub fn carry(&self) -> Option<&Carry> {
        if let ObjectiveKind::Carry(carry) = &self.kind {
            Some(carry)
        } else {
            None
        }
    }

    /// Returns its rules if it is of the kind that is held.
    pub fn hold(&self) -> Option<&Hold> {
        if let ObjectiveKind::Hold(hold) = &self.kind {
            Some(hold)
        } else {
            None
        }
    }

    /// Tells whether it is carried to the carrier's own flag, as in capture the flag.
    pub fn is_team_flag(&self) -> bool {
        self.carry()
            .is_some_and(|carry| matches!(carry.delivery, Delivery::OwnFlag))
    }
}

impl Carry {
    /// Creates the rules of something that is taken by a touch, and whose place is announced.
    pub fn new(delivery: Delivery) -> Self {
        Self {
            delivery,
            needs_capture_weapon: false,
            changes_owner: false,
            is_announced: true,
        }
    }

    /// Lists a team's drop-off places. A team's flag has none.
    pub fn drop_offs(&self, team: Team) -> impl Iterator<Item = Vec3> {
        let all: &[(Team, Vec3)] = match &self.delivery {
            Delivery::OwnFlag | Delivery::Plant => &[],
            Delivery::DropOffs(places) => places,
        };
        all.iter()
            .filter(move |(owner, _)| *owner == team)
            .map(|&(_, place)| place)
    }
}

impl Hold {
    /// Creates the rules of a point that any team can take, and that draws bots from any distance.
    pub fn new(radius: f32) -> Self {
        Self {
            radius,
            notice_range: f32::INFINITY,
            only_for: None,
            is_locked: false,
        }
    }

    /// Tells whether a team is allowed to take it.
    pub fn is_open_to(&self, team: Team) -> bool {
        !self.is_locked && self.only_for.is_none_or(|only| only == team)
    }
}
