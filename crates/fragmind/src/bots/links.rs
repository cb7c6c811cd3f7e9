//! The match's table of the links that the host has declared.

use std::ops::RangeInclusive;

use fragmind_game::MovementProfile;
use fragmind_movement::{Machinery, sweep_to_floor};
use fragmind_world::{Angles, DeclaredLink, DeclaredLinkKind};
use serde::{Deserialize, Serialize};

use super::Bots;
use crate::error::within;
use crate::handle::{Handle, Slots};
use crate::level::origin_clear_of_floor;
use crate::{Error, Link, LinkId, LinkKind, OnLink, Result, Team, Vec3, internal};

const LINK_SECONDS: RangeInclusive<f32> = 0.01..=600.0;

#[derive(Clone, Serialize, Deserialize)]
struct PlacedLink {
    link: Link,
    /// This leads from `from` to `to`. Its number is not set.
    forward: DeclaredLink,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct LinkTable {
    slots: Slots<LinkId, PlacedLink>,
    has_changed: bool,
}

impl LinkTable {
    /// Has the links handed to the bots again, as after a restore.
    pub fn mark_changed(&mut self) {
        self.has_changed = self.slots.iter().next().is_some();
    }

    pub fn has_changed(&self) -> bool {
        self.has_changed
    }

    /// Returns each direction of each link, if any has changed since the last call.
    pub fn take_changed(&mut self) -> Option<Vec<DeclaredLink>> {
        if !std::mem::take(&mut self.has_changed) {
            return None;
        }
        let mut directions = Vec::new();
        for (id, placed) in self.slots.iter() {
            let forward = DeclaredLink {
                number: id.slot(),
                ..placed.forward
            };
            directions.push(forward);
            if placed.link.two_way {
                directions.push(DeclaredLink {
                    start: forward.end,
                    end: forward.start,
                    ..forward
                });
            }
        }
        Some(directions)
    }

    /// Describes the link that a bot is on, for its command.
    pub fn describe(&self, declared: &DeclaredLink) -> Option<OnLink> {
        let id = self.slots.handle_in(declared.number)?;
        let PlacedLink { link, forward } = self.slots.get(id).ok()?;
        Some(OnLink {
            id,
            kind: link.kind,
            destination: if declared.end == forward.end {
                link.to
            } else {
                link.from
            },
        })
    }
}

impl Bots {
    /// Declares a ladder, a lift or the like. Routes use it once the navigation has been
    /// [rebuilt](Self::is_rebuilding), which also explores any floor that only the link leads to.
    ///
    /// # Errors
    /// [`Error::Invalid`] if a value is out of range, a player has no room or no floor at one of
    /// the ends, or there are 4,096 links already.
    pub fn add_link(&mut self, link: &Link) -> Result<LinkId> {
        let placed = self.place_link(link)?;
        let id = self.links.slots.insert(placed)?;
        self.links.has_changed = true;
        Ok(id)
    }

    /// Reports the current state of a link. You may call it in each tick. Switching a link off, or
    /// changing its team, keeps bots from getting on from the next tick.
    ///
    /// # Errors
    /// [`Error::Stale`] if the link has been removed, and otherwise as for
    /// [`add_link`](Self::add_link).
    pub fn set_link(&mut self, id: LinkId, link: &Link) -> Result<()> {
        let current = self.links.slots.get(id)?;
        if current.link == *link {
            return Ok(());
        }
        // A link can be switched off even if its floor has gone meanwhile.
        let is_only_switched = Link {
            enabled: link.enabled,
            ..current.link
        } == *link;
        let placed = if is_only_switched {
            PlacedLink {
                link: *link,
                forward: DeclaredLink {
                    is_enabled: link.enabled,
                    ..current.forward
                },
            }
        } else {
            self.place_link(link)?
        };
        *self.links.slots.get_mut(id)? = placed;
        self.links.has_changed = true;
        Ok(())
    }

    /// Takes a link away.
    ///
    /// # Errors
    /// [`Error::Stale`] if the link has already been removed.
    pub fn remove_link(&mut self, id: LinkId) -> Result<()> {
        self.links.slots.remove(id)?;
        self.links.has_changed = true;
        Ok(())
    }

    fn place_link(&self, link: &Link) -> Result<PlacedLink> {
        let start = self.origin_on_floor("the link's `from`", link.from)?;
        let end = self.origin_on_floor("the link's `to`", link.to)?;
        let lower_end = if start.z < end.z { start } else { end };
        let shaft = match link.shaft {
            Some(shaft) => self.venue.origin("the link's shaft", shaft)?,
            None => lower_end,
        };
        let forward = DeclaredLink {
            number: 0,
            kind: match link.kind {
                LinkKind::Ladder => DeclaredLinkKind::Ladder,
                LinkKind::Lift => DeclaredLinkKind::Lift,
                LinkKind::Vault => DeclaredLinkKind::Vault,
                LinkKind::ZipLine => DeclaredLinkKind::ZipLine,
                LinkKind::Teleporter => DeclaredLinkKind::Teleporter,
            },
            start,
            end,
            shaft,
            seconds: within("the link's seconds", link.seconds, LINK_SECONDS)?,
            team: link.team.map(Team::to_engine),
            is_enabled: link.enabled,
        };
        Ok(PlacedLink {
            link: *link,
            forward,
        })
    }

    /// Returns the origin of a player who stands at a place, or as near to it as there is room.
    fn origin_on_floor(&self, name: &str, place: Vec3) -> Result<internal::Vec3> {
        let feet = self.venue.space.checked_vector(name, place)?;
        let movement = &self.venue.built.game.movement;
        standing_origin_near(&self.solid_level, movement, feet).ok_or_else(|| {
            Error::Invalid(format!(
                "{name} is {place:?}, where a player has no room or no floor to stand on"
            ))
        })
    }
}

fn standing_origin_near(
    level: &internal::Level,
    movement: &MovementProfile,
    feet: internal::Vec3,
) -> Option<internal::Vec3> {
    /// An end may be given this far above its floor, in internal units.
    const MAX_DROP: f32 = 64.0;
    const DIRECTIONS: u8 = 8;

    // The foot of a ladder is usually given right at its wall.
    let radius = movement.standing.max.x + 1.0;
    let beside = (0..DIRECTIONS).map(|index| {
        let degrees = 360.0 * f32::from(index) / f32::from(DIRECTIONS);
        feet + Angles::level(degrees).heading() * radius
    });
    let collider = movement.collider(false);
    let machinery = Machinery::new(level, 0.0);
    let scene = machinery.scene(level);
    let floor_under = |feet: internal::Vec3| {
        let origin = origin_clear_of_floor(level, movement, feet);
        let below = origin - internal::Vec3::Z * MAX_DROP;
        let down = sweep_to_floor(&scene, origin, below, &collider, movement).sweep;
        (!down.starts_solid && down.normal.z >= movement.min_ground_normal).then_some(down.end)
    };
    std::iter::once(feet).chain(beside).find_map(floor_under)
}
