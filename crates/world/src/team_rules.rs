//! The parts of a level that treat the teams differently, and the level as one team finds it.
//!
//! A [`Level`] itself is open to all: every door opens, and no team's barrier is up. Players move
//! and plan in the copy that [`Level::for_team`] makes, in which all ids are the same.

use std::sync::Arc;

use crate::{Aabb, Collision, Compound, CompoundPart, Level, MoverId, Team, TriggerId, Vec3};

/// Whom a part of the level acts on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    Only(Team),
    AllBut(Team),
}

impl Audience {
    pub fn includes(self, team: Team) -> bool {
        match self {
            Self::Only(named) => team == named,
            Self::AllBut(named) => team != named,
        }
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Only(team) => Self::AllBut(team),
            Self::AllBut(team) => Self::Only(team),
        }
    }
}

#[derive(Clone)]
pub struct TeamRule {
    pub audience: Audience,
    pub part: TeamPart,
}

#[derive(Clone)]
pub enum TeamPart {
    /// The trigger has these bounds for the audience, and none for others.
    Trigger { id: TriggerId, bounds: Aabb },
    /// Only the audience can use the mover, or press it by touch.
    Mover(MoverId),
    /// The shape stops only the audience.
    Wall {
        shape: Arc<dyn Collision>,
        origin: Vec3,
    },
}

impl Level {
    /// Returns the level with the team rules applied for one team.
    pub fn for_team(&self, team: Team) -> Self {
        let mut level = self.clone();
        level.team_rules.clear();
        level.fingerprint = self.fingerprint.wrapping_add(1 + team.index() as u64);
        let mut walls = Vec::new();
        for TeamRule { audience, part } in &self.team_rules {
            match (part, audience.includes(team)) {
                (&TeamPart::Trigger { id, bounds }, is_included) => {
                    let volume = &mut level.triggers[usize::from(id)].volume;
                    volume.bounds = if is_included { bounds } else { Aabb::EMPTY };
                }
                (&TeamPart::Mover(id), false) => {
                    let mover = &mut level.movers[usize::from(id)];
                    mover.usable = false;
                    mover.pressed_by_touch = false;
                }
                (TeamPart::Wall { shape, origin }, true) => walls.push(CompoundPart {
                    shape: Arc::clone(shape),
                    origin: *origin,
                    liquid: None,
                }),
                (TeamPart::Mover(_), true) | (TeamPart::Wall { .. }, false) => {}
            }
        }
        if !walls.is_empty() {
            level.collision = Arc::new(Compound::new(level.collision, walls));
        }
        level
    }

    /// Returns the levels of red and of blue, or none if the teams are treated alike.
    pub fn team_levels(&self) -> Vec<Self> {
        if self.team_rules.is_empty() {
            return Vec::new();
        }
        Team::RED_AND_BLUE.map(|team| self.for_team(team)).into()
    }
}
