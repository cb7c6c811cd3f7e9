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
}

/// For delivering a resource, or breaking equipment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prize {
    pub cash: f32,
    pub research_seconds: f32,
    /// Seconds.
    pub returns_after: f32,
}
