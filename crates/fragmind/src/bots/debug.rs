//! Finding out why bots do what they do.

use fragmind_nav::LinkKind;
use fragmind_world::Aabb;

use super::Bots;
use crate::engine::{self, Angles};
use crate::{PlayerId, Result, Vec3};

const SNAPSHOTS_A_SECOND: u32 = 30;
const CONE_LENGTH: f32 = 256.0;

/// A bot has changed from one behaviour to another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reason {
    /// The sum of the time steps until then.
    pub time: f64,
    /// The behaviour that it left.
    pub from: &'static str,
    /// The one that it took up.
    pub to: &'static str,
    /// In a few words.
    pub why: &'static str,
}

/// A line to draw, in whatever colour you give its meaning.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// What it shows.
    pub meaning: Meaning,
    /// Where it starts.
    pub from: Vec3,
    /// Where it ends.
    pub to: Vec3,
}

/// What a [`Line`] shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Meaning {
    /// An edge of a rectangle of floor that bots can get to.
    Area,
    /// A proven jump, from its take-off to its landing.
    Jump,
    /// A proven way down from a ledge.
    Drop,
    /// A proven way by a ladder, lift, door, pad or the like.
    Passage,
    /// An edge of a barrier that is not open.
    Barrier,
    /// A post at an item that no route leads to.
    UnreachableItem,
    /// A stretch of a bot's route.
    Route,
    /// A side of what it can see.
    ViewCone,
    /// From its eyes to where it believes an enemy to be.
    Belief,
    /// A post where it guesses that an unseen enemy may be.
    Guess,
}

impl Bots {
    /// The name of what a bot is doing.
    pub fn behaviour(&self, bot: PlayerId) -> Result<&'static str> {
        Ok(self.engine.behaviour(self.bot_slot(bot)?).unwrap_or_default())
    }

    /// Its last 16 changes of behaviour, oldest first.
    pub fn reasons(&self, bot: PlayerId) -> Result<impl Iterator<Item = Reason>> {
        self.bot_slot(bot).and(self.members.get(bot)).map(|member| member.reasons.iter().copied())
    }

    /// Whom it is fighting.
    pub fn target(&self, bot: PlayerId) -> Result<Option<PlayerId>> {
        Ok(self.engine.target(self.bot_slot(bot)?).and_then(|slot| self.members.at(slot.into())).map(|(id, _)| id))
    }

    /// What the bots know of the level, as of the last tick.
    pub fn draw_level(&self, mut draw: impl FnMut(Line)) {
        let (venue, mut path) = (self.engine.venue(), self.pen(&mut draw));
        let nav = &venue.nav;
        for area in nav.areas().iter().filter(|area| area.is_reachable) {
            path(Meaning::Area, &rim(area.floor(), area.bounds.max.z));
        }
        for link in nav.links().iter().filter(|link| nav.area(link.from).is_reachable) {
            match link.kind {
                LinkKind::Walk | LinkKind::Step | LinkKind::Crouch | LinkKind::Swim => {}
                LinkKind::Jump => path(Meaning::Jump, &[link.start, link.end]),
                LinkKind::Drop => path(Meaning::Drop, &[link.start, link.end]),
                _ => path(Meaning::Passage, &[link.start, link.end]),
            }
        }
        for bounds in self
            .furniture
            .closed_barriers()
            .map(|bounds| bounds.at(engine::Vec3::NEG_Z * venue.game.movement.standing.min.z))
        {
            let [low, high] = [bounds.min.z, bounds.max.z].map(|z| rim(bounds, z));
            [low, high].iter().for_each(|rim| path(Meaning::Barrier, rim));
            (0..4).for_each(|corner| path(Meaning::Barrier, &[low[corner], high[corner]]));
        }
        for (_, pickup) in
            venue.level.pickups.iter().enumerate().filter(|&(id, pickup)| pickup.in_play && nav.obstacle(id).is_some())
        {
            path(Meaning::UnreachableItem, &post(pickup.origin));
        }
    }

    /// What one bot plans and believes.
    pub fn draw_bot(&self, bot: PlayerId, mut draw: impl FnMut(Line)) -> Result<()> {
        let slot = self.bot_slot(bot)?;
        let (Some(insight), Some(&engine::Status { body, .. })) = (self.engine.insight(slot), self.engine.status(slot))
        else {
            return Ok(());
        };
        let (profile, mut path) = (&self.venue.built.game.movement, self.pen(&mut draw));
        let eye = body.eye(profile) - engine::Vec3::Z * profile.standing.min.z;
        let [left, right] = [0.5, -0.5]
            .map(|side| eye + Angles::level(body.view.yaw + side * insight.view_cone).heading() * CONE_LENGTH);
        path(Meaning::ViewCone, &[left, eye, right]);
        path(Meaning::Route, &[&[body.origin], &insight.route[..]].concat());
        insight
            .contacts
            .iter()
            .filter(|belief| belief.is_enemy)
            .for_each(|belief| path(Meaning::Belief, &[eye, belief.position]));
        insight.guesses.into_iter().for_each(|guess| path(Meaning::Guess, &post(guess)));
        Ok(())
    }

    /// Draws through the feet of players at some origins.
    fn pen(&self, draw: &mut impl FnMut(Line)) -> impl FnMut(Meaning, &[engine::Vec3]) {
        move |meaning, origins| {
            origins
                .windows(2)
                .for_each(|ends| draw(Line { meaning, from: self.venue.feet(ends[0]), to: self.venue.feet(ends[1]) }))
        }
    }

    /// Starts the debug stream.
    pub fn start_stream(&mut self) {
        self.start_stream_at(SNAPSHOTS_A_SECOND);
    }

    /// The same, with so many snapshots a second in place of 30.
    pub fn start_stream_at(&mut self, rate: u32) {
        self.engine.start_watching(rate.max(1).into());
    }

    /// For adding what no bot is told of to the stream, if that has been started.
    pub fn commentary(&mut self) -> Option<&mut engine::Commentary> {
        self.engine.watch()
    }

    /// Takes the stream's lines since the last call. Write each with a line break, to a file for `fragmind view FILE` or to
    /// a pipe into `fragmind view -`.
    pub fn stream(&mut self) -> impl Iterator<Item = String> {
        self.engine.stream()
    }
}

fn rim(Aabb { min, max }: Aabb, z: f32) -> [engine::Vec3; 5] {
    [min, min.with_x(max.x), max, min.with_y(max.y), min].map(|corner| corner.with_z(z))
}

fn post(origin: engine::Vec3) -> [engine::Vec3; 2] {
    [origin, origin + engine::Vec3::Z * 48.0]
}
