//! Geometry that is added, removed or changed in play.

use fragmind_world::{Aabb, Collision, Level};

use super::Bots;
use super::barriers::PlacedBarrier;
use crate::obstacles::{Obstacle, ObstacleKind};
use crate::{Error, Geometry, GeometryId, Result, Vec3};

impl Bots {
    /// Adds a piece to the level, such as a tile that has been streamed in. Bots see it and bump
    /// into it at once, and have routes over it once it has been [rebuilt](Self::is_rebuilding).
    ///
    /// ```
    /// # use fragmind::*;
    /// # let mut game = Game::new(Space::METRES_Y_UP);
    /// # game.add_weapon(&Weapon::new("rifle", 10, 0.2))?;
    /// # let level = Level::from_triangles([[[-9.0, 0.0, -9.0], [9.0, 0.0, -9.0], [0.0, 0.0, 9.0]]]).with_spawns([[0.0; 3]]);
    /// # let mut bots = Bots::new(&Venue::build(&game, &level)?, 1);
    /// let triangles = [[[-2.0, 0.0, 1.0], [2.0, 0.0, 1.0], [0.0, 4.0, 1.0]]];
    /// let wall = bots.add_geometry(&Geometry::from_triangles(Space::METRES_Y_UP, &triangles)?)?;
    /// bots.remove_geometry(wall)?; // It has been blown up.
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Invalid`] if the level would be too wide, or there are 4,096 pieces already.
    pub fn add_geometry(&mut self, geometry: &Geometry) -> Result<GeometryId> {
        let bounds = geometry.mesh.bounds();
        self.check_level_can_cover(bounds)?;
        let id = self.geometry.insert(geometry.clone())?;
        self.refresh_obstacles();
        self.rebuilding.request_in(bounds);
        Ok(id)
    }

    /// Takes a piece out of the level again.
    ///
    /// # Errors
    /// [`Error::Stale`] if it has already been removed.
    pub fn remove_geometry(&mut self, id: GeometryId) -> Result<()> {
        let removed = self.geometry.remove(id)?;
        self.refresh_obstacles();
        self.rebuilding.request_in(removed.mesh.bounds());
        Ok(())
    }

    /// Reports that your own [`Collision`](crate::Collision) has changed between two opposite
    /// corners, and has the navigation there [rebuilt](Self::is_rebuilding).
    ///
    /// # Errors
    /// [`Error::Invalid`] if a corner is no number, or the level would be too wide.
    pub fn collision_changed(&mut self, corners: [Vec3; 2]) -> Result<()> {
        let region = self
            .venue
            .space
            .checked_bounds("the change's corner", corners)?;
        self.check_level_can_cover(region)?;
        self.obstacles.cover(region);
        self.rebuilding.request_in(region);
        Ok(())
    }

    fn check_level_can_cover(&self, region: Aabb) -> Result<()> {
        Level::check_width(self.obstacles.bounds().union(region)).map_err(Error::invalid)
    }

    pub(super) fn refresh_obstacles(&self) {
        let pieces = self.geometry.iter().map(|(_, geometry)| Obstacle {
            shape: geometry.mesh.clone(),
            bounds: geometry.mesh.bounds(),
            kind: ObstacleKind::Geometry,
        });
        let barriers = self.barriers.closed().filter_map(PlacedBarrier::obstacle);
        self.obstacles.replace(pieces.chain(barriers));
    }
}
