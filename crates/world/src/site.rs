//! The places that a game mode is played for.

use glam::Vec3;

use crate::{Aabb, Team};

#[derive(Clone, Debug)]
pub struct Site {
    pub name: String,
    pub team: Option<Team>,
    /// Of a player who stands there.
    pub origin: Vec3,
    pub kind: SiteKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum SiteKind {
    /// Of a scientist.
    Workplace {
        starts_manned: bool,
    },
    /// Takes what has been stolen.
    Administrator {
        takes_scientists: bool,
        takes_resources: bool,
    },
    Resource {
        prize: Prize,
        carry_speed: f32,
        appears_after: f32,
    },
    /// `cost` and the share `lost_research` of its project are what its owner loses when it is broken.
    Equipment {
        prize: Prize,
        bounds: Aabb,
        health: f32,
        cost: f32,
        lost_research: f32,
    },
    /// One of Battle Grounds' flags. The site's team has it at the start.
    Post(Post),
    /// A scripted bot stays for `stay` seconds within `range`, and goes on to the site `next`. The point reaches from the
    /// floor up to the `height` at which it was placed.
    ActionPoint {
        height: f32,
        range: f32,
        stay: f32,
        next: Option<usize>,
    },
    SentryHint {
        is_sticky: bool,
    },
    /// One that is there from the start. `partner` is the site of a teleporter's other end.
    Building {
        kind: BuildingKind,
        level: usize,
        is_invulnerable: bool,
        partner: Option<usize>,
    },
}

/// What an engineer can build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[warn(missing_docs)]
pub enum BuildingKind {
    /// A gun that fires by itself.
    Sentry,
    /// The ends of a teleporter.
    Entrance,
    /// The other end.
    Exit,
}

#[doc(hidden)]
impl BuildingKind {
    pub fn name(self) -> &'static str {
        ["sentry", "entrance", "exit"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Post {
    /// It is taken by this many players, who stand within `radius` for `seconds` with no enemy there.
    pub players: usize,
    pub radius: f32,
    pub seconds: f32,
    /// The only team that can take it.
    pub for_team: Option<Team>,
    /// It turns neutral when an enemy has it to themselves, and perhaps when those who took it are dead.
    pub can_be_lost: bool,
    pub is_lost_on_death: bool,
    /// Bots go for it from within this distance.
    pub notice_range: f32,
    /// Points for its owner in each interval, and for each player who takes it.
    pub team_bonus: i32,
    pub bonus_interval: f32,
    pub player_bonus: i32,
    pub starts_disabled: bool,
}

impl Post {
    pub const USUAL: Self = Self {
        players: 1,
        radius: 160.0,
        seconds: 4.0,
        for_team: None,
        can_be_lost: true,
        is_lost_on_death: false,
        notice_range: 900.0,
        team_bonus: 1,
        bonus_interval: 10.0,
        player_bonus: 2,
        starts_disabled: false,
    };

    pub fn is_open_to(&self, team: Team) -> bool {
        self.for_team.is_none_or(|only| only == team)
    }
}

/// For delivering a resource, or breaking equipment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prize {
    pub cash: f32,
    pub research_seconds: f32,
    /// Seconds.
    pub returns_after: f32,
}
