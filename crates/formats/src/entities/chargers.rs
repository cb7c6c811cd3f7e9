//! Reads Half-Life's wall chargers, each as a pickup that lies just in front of it.

use fragmind_game::Mode;
use fragmind_world::{Aabb, Collision, Contents, Pickup, Vec3};

use super::industry::company;
use super::reader::EntityReader;

const CHARGER_CLASSES: [&str; 2] = ["func_healthcharger", "func_recharge"];
/// The pickup lies this far from the charger's face.
const PICKUP_DISTANCE: f32 = 16.0;
// The free space on each side is measured from behind the pickup's place to ahead of it.
const PROBE_BEHIND: f32 = 15.0;
const PROBE_AHEAD: f32 = 64.0;
const PERCENT: f32 = 100.0;

impl EntityReader<'_> {
    pub(super) fn chargers(&self, world: &dyn Collision) -> Vec<Pickup> {
        let mut pickups = Vec::new();
        for charger in self
            .entities_in_play()
            .filter(|entity| CHARGER_CLASSES.contains(&entity.class.as_str()))
        {
            let Some(model) = charger.model else { continue };
            let bounds = model.world_bounds();
            pickups.push(Pickup {
                classname: charger.class.clone(),
                kind: charger.class.clone(),
                map_origin: bounds.centre(),
                origin: place_in_front(bounds, world),
                in_play: true,
                is_charger: true,
                team: if self.mode == Mode::Industry {
                    company(charger.keys)
                } else {
                    None
                },
                ..Pickup::default()
            });
        }
        pickups
    }
}

/// Returns a point before whichever of a charger's two large faces has more free space.
fn place_in_front(bounds: Aabb, world: &dyn Collision) -> Vec3 {
    let thin_axis = if bounds.size().x < bounds.size().y {
        Vec3::X
    } else {
        Vec3::Y
    };
    let distance = bounds.size().dot(thin_axis) / 2.0 + PICKUP_DISTANCE;
    let place = |direction: Vec3| bounds.centre() + direction * distance;
    let free_percent = |direction: Vec3| {
        let start = place(direction) - direction * PROBE_BEHIND;
        let end = place(direction) + direction * PROBE_AHEAD;
        let sweep = world.sweep(start, end, &Aabb::POINT, Contents::SOLID);
        if sweep.starts_solid {
            0
        } else {
            (PERCENT * sweep.fraction) as u32
        }
    };
    if free_percent(thin_axis) > free_percent(-thin_axis) {
        place(thin_axis)
    } else {
        place(-thin_axis)
    }
}
