//! Shows the waypoints around a person who is editing them, as beams that only they see.

use std::ffi::CStr;

use fragmind::native::Vec3;
use fragmind_control::WaypointView;

use crate::engine::{Beam, Server};
use crate::world::entity_index;

/// Every game that grew from Half-Life's code has this sprite.
const SPRITE: &CStr = c"sprites/laserbeam.spr";
const REDRAW_SECONDS: f64 = 1.0;
const LIFETIME_TENTHS: u8 = 10;
/// More beams than this would not fit into one packet.
const MAX_POINTS: usize = 24;
const MAX_LINKS: usize = 8;
/// A point is drawn as a post that is as tall as a player.
const FEET: Vec3 = Vec3::new(0.0, 0.0, -24.0);
const HEAD: Vec3 = Vec3::new(0.0, 0.0, 48.0);
const PLAIN_COLOUR: [u8; 3] = [0, 64, 255];
const FLAGGED_COLOUR: [u8; 3] = [0, 255, 64];
const LINK_COLOUR: [u8; 3] = [255, 255, 255];

pub struct WaypointDrawing {
    sprite: i32,
    next_time: f64,
}

impl WaypointDrawing {
    /// Call this while the map is loading.
    pub fn new(server: &Server) -> Self {
        Self {
            sprite: server.precache_model(SPRITE),
            next_time: f64::MIN,
        }
    }

    pub fn is_due(&self, time: f64) -> bool {
        time >= self.next_time
    }

    pub fn draw(&mut self, server: &Server, view: &WaypointView, time: f64) {
        self.next_time = time + REDRAW_SECONDS;
        let draw = |ends, colour| {
            let beam = Beam {
                ends,
                colour,
                tenths_of_a_second: LIFETIME_TENTHS,
                sprite: self.sprite,
            };
            server.draw_beam(entity_index(view.viewer), &beam);
        };
        for point in view.points.iter().take(MAX_POINTS) {
            let colour = if point.has_flags {
                FLAGGED_COLOUR
            } else {
                PLAIN_COLOUR
            };
            draw([point.origin + FEET, point.origin + HEAD], colour);
        }
        for &ends in view.links.iter().take(MAX_LINKS) {
            draw(ends, LINK_COLOUR);
        }
    }
}
