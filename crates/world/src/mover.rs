use std::sync::Arc;

use glam::Vec3;

use crate::{Action, Collision, MoverId};

/// A solid that moves: a door, lift, button, bobbing platform, train or fan. Something that breaks counts as one too.
#[derive(Clone)]
pub struct Mover {
    pub kind: MoverKind,
    /// Relative to the mover's position.
    pub shape: Arc<dyn Collision>,
    pub motion: Motion,
    pub crush: Crush,
    /// Movers that name the same leader set off together.
    pub leader: MoverId,
    /// Sets off when damaged.
    pub shootable: bool,
    /// The damage that this takes.
    pub health: f32,
    /// Sets off when a player close by presses use.
    pub usable: bool,
    /// Nothing sets it off until it is unlocked.
    pub starts_locked: bool,
    /// Set off on arriving at the far end.
    pub actions: Vec<Action>,
    /// The number of its brush model in the map file, by which servers refer to it.
    pub model: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoverKind {
    Door,
    /// Stays at the far end while someone stands on it.
    Lift,
    /// Sets off when bumped, unless it is shootable or usable.
    Button,
    /// Its far end is to be gone.
    Breakable,
    /// Never stops.
    Perpetual,
}

impl MoverKind {
    /// Whether setting it off clears a way.
    pub fn is_gate(self) -> bool {
        matches!(self, Self::Door | Self::Breakable)
    }
}

#[derive(Clone, Debug)]
pub enum Motion {
    Slide(Slide),
    /// `centre + swing * sin(...)`, with `phase` as a share of the period.
    Bob {
        centre: Vec3,
        swing: Vec3,
        period: f32,
        phase: f32,
    },
    /// Round a loop of stops for ever.
    Train(Vec<Stop>),
    Spin {
        centre: Vec3,
        axis: Vec3,
        degrees_per_second: f32,
    },
}

/// From rest to the far end when set off, and back after a wait.
#[derive(Clone, Copy, Debug)]
pub struct Slide {
    pub rest: Vec3,
    pub far: Vec3,
    /// It turns about its position on the way.
    pub turn: Option<Turn>,
    /// One way.
    pub seconds: f32,
    /// Infinite if it never returns.
    pub wait: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Turn {
    pub axis: Vec3,
    /// At rest and at the far end.
    pub degrees: [f32; 2],
    /// It turns the other way if that takes it away from whoever opens it.
    pub is_two_way: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Stop {
    pub position: Vec3,
    pub wait: f32,
    pub seconds_to_next: f32,
}

/// What happens when a player cannot get out of the way.
#[derive(Clone, Copy, Debug)]
pub struct Crush {
    pub damage_per_second: f32,
    pub reverses: bool,
}

impl Mover {
    /// Seconds until a mover that never rests is where it was.
    pub fn cycle(&self) -> Option<f32> {
        match &self.motion {
            Motion::Slide(_) => None,
            Motion::Bob { period, .. } => Some(*period),
            Motion::Train(stops) => Some(stops.iter().map(|stop| stop.wait + stop.seconds_to_next).sum()),
            Motion::Spin { degrees_per_second, .. } => Some(360.0 / degrees_per_second.abs()),
        }
    }

    pub fn slide(&self) -> Option<&Slide> {
        if let Motion::Slide(slide) = &self.motion { Some(slide) } else { None }
    }
}
