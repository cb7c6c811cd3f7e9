use bitflags::bitflags;
use glam::Vec3;

use crate::{Aabb, MoverId, PlayerId, Polygon};

bitflags! {
    /// What fills a volume.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Contents: u8 {
        /// Stops everything.
        const SOLID = 1;
        /// Stops players, but neither shots nor sight.
        const PLAYER_CLIP = 1 << 1;
        /// Is swum in.
        const WATER = 1 << 2;
        /// Is swum in, and hurts.
        const SLIME = 1 << 3;
        /// Is swum in, and soon kills.
        const LAVA = 1 << 4;
        /// A player.
        const BODY = 1 << 5;

        /// All that is swum in.
        const LIQUID = Self::WATER.bits() | Self::SLIME.bits() | Self::LAVA.bits();
        /// All that hurts.
        const HARMFUL = Self::SLIME.bits() | Self::LAVA.bits();
        /// All that a player cannot walk through.
        const STOPS_PLAYERS = Self::SOLID.bits() | Self::PLAYER_CLIP.bits() | Self::BODY.bits();
        /// All that a shot can hit.
        const STOPS_SHOTS = Self::SOLID.bits() | Self::BODY.bits();
    }

    /// How a face treats what hits it.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Surface: u8 {
        const NO_FALL_DAMAGE = 1;
        const SLICK = 1 << 1;
        const SWALLOWS_SHOTS = 1 << 2;
        const SILENT = 1 << 3;
    }
}

/// What a sweep ran into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[warn(missing_docs)]
pub enum Hit {
    /// Whatever never moves.
    World,
    /// By its index in the level.
    Mover(MoverId),
    /// By their slot.
    Player(PlayerId),
}

/// The result of moving a box along a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sweep {
    /// The share of the way that was free.
    pub fraction: f32,
    pub end: Vec3,
    pub hit: Option<Hit>,
    /// Of the face that was hit; zero if none was.
    pub normal: Vec3,
    pub surface: Surface,
    /// The box overlaps something at the start. It may still move out.
    pub starts_solid: bool,
    /// The box never leaves what it starts in.
    pub all_solid: bool,
}

impl Sweep {
    /// Sweeps stop this far short of what they hit, so that rounding never leaves a box inside.
    pub const SKIN: f32 = 0.125;

    #[inline]
    pub fn clear(end: Vec3) -> Self {
        let (normal, surface) = (Vec3::ZERO, Surface::empty());
        Self { fraction: 1.0, end, hit: None, normal, surface, starts_solid: false, all_solid: false }
    }

    /// Becomes `other`, a sweep along the same line, if that stops sooner.
    #[inline]
    pub fn keep_nearer(&mut self, other: Self) {
        let starts_solid = self.starts_solid || other.starts_solid;
        if other.fraction < self.fraction || other.all_solid {
            *self = other;
        }
        self.starts_solid = starts_solid;
    }
}

/// Geometry that a box can be moved through. Navigation, movement and senses know a level only by this.
pub trait Collision: Send + Sync {
    /// Holds all of the geometry.
    fn bounds(&self) -> Aabb;

    /// Moves `hull` from `from` towards `to` until it meets any of `mask`.
    fn sweep(&self, from: Vec3, to: Vec3, hull: &Aabb, mask: Contents) -> Sweep;

    /// Which of `mask` are at a point.
    fn contents(&self, point: Vec3, mask: Contents) -> Contents;

    fn line_of_sight(&self, from: Vec3, to: Vec3) -> bool {
        self.sweep(from, to, &Aabb::POINT, Contents::SOLID).hit.is_none()
    }

    /// The sizes of a standing and a crouching player, if those are the only boxes that can be swept exactly.
    fn player_boxes(&self) -> Option<[Vec3; 2]> {
        None
    }

    /// Its faces, if it can tell them. Some may be hidden inside others.
    fn polygons(&self) -> Vec<Polygon> {
        Vec::new()
    }

    /// The normal of a ladder that `body` touches.
    fn ladder_at(&self, _body: &Aabb) -> Option<Vec3> {
        None
    }

    /// Whether `hull` at `origin` overlaps any of `mask`.
    fn overlaps(&self, origin: Vec3, hull: &Aabb, mask: Contents) -> bool {
        self.sweep(origin, origin, hull, mask).starts_solid
    }
}
