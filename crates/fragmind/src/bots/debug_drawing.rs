//! Lines for a host's debug drawing.

use fragmind_nav::{CoverHeight, LinkKind};
use fragmind_world::Aabb;

use super::Bots;
use crate::internal::{self, Angles};
use crate::{PlayerId, Result, Vec3, Venue};

/// These lengths are in fragmind's internal units.
const VIEW_CONE_LENGTH: f32 = 256.0;
const MARKER_HEIGHT: f32 = 48.0;
const COVER_LINE_LENGTH: f32 = 16.0;

/// A line to draw, in whatever colour you give its meaning.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// The meaning says what the line shows.
    pub meaning: Meaning,
    /// The line starts here.
    pub from: Vec3,
    /// The line ends here.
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
    /// An upright marker at an item that no route leads to.
    UnreachableItem,
    /// A stretch of a bot's route.
    Route,
    /// A side of a bot's field of view.
    ViewCone,
    /// A line from a bot's eyes to where it believes an enemy to be.
    Belief,
    /// An upright marker where a bot guesses that an unseen enemy may be.
    Guess,
    /// A short line from a place behind low cover towards that cover.
    LowCover,
    /// A short line from a place behind high cover towards that cover.
    HighCover,
    /// The step aside from high cover to the place from which a player fires.
    Peek,
    /// The longest view from a place with cover.
    SightLine,
    /// A line across a doorway or another narrow place.
    Chokepoint,
    /// An upright marker at the place that a bot has last chosen by weighted tests.
    ChosenPlace,
    /// An upright marker at a place that has done less well in those tests.
    RejectedPlace,
}

impl Bots {
    /// Calls `draw` with the lines that show what the bots know of the level, as of the last tick.
    pub fn draw_level(&self, draw: impl FnMut(Line)) {
        let mut pen = Pen {
            venue: &self.venue,
            draw,
        };
        let venue = self.engine.venue();
        let nav = &venue.nav;
        for area in nav.areas().filter(|area| area.is_reachable) {
            pen.path(Meaning::Area, &outline(area.floor(), area.bounds.max.z));
        }
        for link in nav.links().filter(|link| nav.area(link.from).is_reachable) {
            let meaning = match link.kind {
                LinkKind::Walk | LinkKind::Step | LinkKind::Crouch | LinkKind::Swim => continue,
                LinkKind::Jump => Meaning::Jump,
                LinkKind::Drop => Meaning::Drop,
                LinkKind::WaterJump
                | LinkKind::JumpPad
                | LinkKind::Teleporter
                | LinkKind::Lift
                | LinkKind::Door
                | LinkKind::Button
                | LinkKind::Platform
                | LinkKind::Ladder
                | LinkKind::Breakable
                | LinkKind::Timed
                | LinkKind::Vault
                | LinkKind::ZipLine
                | LinkKind::StrafeJump
                | LinkKind::RocketJump => Meaning::Passage,
            };
            pen.path(meaning, &[link.start, link.end]);
        }
        for barrier in self.barriers.closed() {
            let corners = barrier.place.corners();
            pen.cuboid(
                Meaning::Barrier,
                corners.map(|corner| corner - self.venue.origin_to_feet()),
            );
        }
        for (id, pickup) in venue.level.pickups.iter().enumerate() {
            if pickup.in_play && nav.unreachable_reason(id).is_some() {
                pen.marker(Meaning::UnreachableItem, pickup.origin);
            }
        }
    }

    /// Calls `draw` with the lines that show the level's cover, sight lines and chokepoints, as of the
    /// last tick.
    pub fn draw_cover(&self, draw: impl FnMut(Line)) {
        let mut pen = Pen {
            venue: &self.venue,
            draw,
        };
        let terrain = self.engine.venue().terrain();
        for spot in terrain.cover_spots() {
            let meaning = match spot.height {
                CoverHeight::Low => Meaning::LowCover,
                CoverHeight::High => Meaning::HighCover,
            };
            pen.path(
                meaning,
                &[spot.origin, spot.origin + spot.facing * COVER_LINE_LENGTH],
            );
            if spot.peek != spot.origin {
                pen.path(Meaning::Peek, &[spot.origin, spot.peek]);
            }
            pen.path(Meaning::SightLine, &[spot.peek, terrain.sight_line(spot)]);
        }
        for chokepoint in terrain.chokepoints() {
            pen.path(Meaning::Chokepoint, &chokepoint.ends);
        }
    }

    /// Calls `draw` with the lines that show what one bot plans and believes.
    ///
    /// # Errors
    /// [`Error::Stale`](crate::Error::Stale) if the bot has been removed, and
    /// [`Error::Invalid`](crate::Error::Invalid) if it is a person.
    pub fn draw_bot(&self, bot: PlayerId, draw: impl FnMut(Line)) -> Result<()> {
        let slot = self.bot_slot(bot)?;
        let Some(state) = self.engine.debug_state(slot) else {
            return Ok(());
        };
        let Some(&internal::Status { body, .. }) = self.engine.status(slot) else {
            return Ok(());
        };
        let mut pen = Pen {
            venue: &self.venue,
            draw,
        };

        let eye = body.eye(&self.venue.built.game.movement) - self.venue.origin_to_feet();
        let cone_edge =
            |turn: f32| eye + Angles::level(body.view.yaw + turn).heading() * VIEW_CONE_LENGTH;
        let half_cone = 0.5 * state.view_cone;
        pen.path(
            Meaning::ViewCone,
            &[cone_edge(half_cone), eye, cone_edge(-half_cone)],
        );
        pen.path(Meaning::Route, &[&[body.origin], &state.route[..]].concat());
        for enemy in state.contacts.iter().filter(|belief| belief.is_enemy) {
            pen.path(Meaning::Belief, &[eye, enemy.position]);
        }
        for guess in state.guesses {
            pen.marker(Meaning::Guess, guess);
        }
        if let Some(chosen) = state.chosen_place {
            pen.marker(Meaning::ChosenPlace, chosen.choice.best.origin);
            for place in chosen.choice.runners_up {
                pen.marker(Meaning::RejectedPlace, place.origin);
            }
        }
        Ok(())
    }
}

/// Takes players' origins in fragmind's internal units, and draws through their feet in the host's.
struct Pen<'a, Draw> {
    venue: &'a Venue,
    draw: Draw,
}

impl<Draw: FnMut(Line)> Pen<'_, Draw> {
    fn path(&mut self, meaning: Meaning, origins: &[internal::Vec3]) {
        for &[from, to] in origins.array_windows() {
            (self.draw)(Line {
                meaning,
                from: self.venue.feet(from),
                to: self.venue.feet(to),
            });
        }
    }

    fn marker(&mut self, meaning: Meaning, origin: internal::Vec3) {
        self.path(
            meaning,
            &[origin, origin + internal::Vec3::Z * MARKER_HEIGHT],
        );
    }

    /// Draws the edges of a box, whose corners are in the order of [`Aabb::corners`].
    fn cuboid(&mut self, meaning: Meaning, corners: [internal::Vec3; 8]) {
        for (index, &corner) in corners.iter().enumerate() {
            for axis_bit in [1, 2, 4] {
                if index & axis_bit == 0 {
                    self.path(meaning, &[corner, corners[index | axis_bit]]);
                }
            }
        }
    }
}

/// Returns a closed path round a box at the height `z`.
fn outline(Aabb { min, max }: Aabb, z: f32) -> [internal::Vec3; 5] {
    [min, min.with_x(max.x), max, min.with_y(max.y), min].map(|corner| corner.with_z(z))
}
