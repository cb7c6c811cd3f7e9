//! What never moves: walls, liquids and ladders.

use std::sync::Arc;

use fragmind_world::{Aabb, Brush, Brushes, Collision, Compound, Contents, Ladder, Part, Vec3};

use super::{Dialect, Interpreter, Keys, Thing};
use crate::model::Shape;

/// What players run into in Half-Life and Source, but that has no part in play here.
const VALVE_WALLS: [&str; 22] = [
    "func_wall",
    "func_detail",
    "func_pushable",
    "func_healthcharger",
    "func_recharge",
    "func_conveyor",
    "func_tank",
    "func_tankrocket",
    "func_tanklaser",
    "func_tankmortar",
    "func_tracktrain",
    "func_platrot",
    "func_pendulum",
    "func_physbox",
    "func_physbox_multiplayer",
    "func_lod",
    "func_reflective_glass",
    "func_monitor",
    "func_rotating",
    "func_breakable",
    "func_tech_breakable",
    "momentary_door",
];

enum Fixture {
    Solid,
    Liquid(Contents),
}

impl Interpreter<'_> {
    fn fixture(&self, thing: &Thing<'_>) -> Option<Fixture> {
        let (entity, is_valve) = (thing.entity, self.dialect.is_valve());
        let by_skin = [(-3.0, Contents::WATER), (-4.0, Contents::SLIME), (-5.0, Contents::LAVA)];
        let liquid =
            by_skin.into_iter().find(|&(skin, _)| entity.number("skin") == Some(skin)).map(|(_, liquid)| liquid);
        let is_solid = match thing.class.as_str() {
            _ if !thing.in_play || thing.mover.is_some() => false,
            "func_water" | "func_water_analog" => return Some(Fixture::Liquid(liquid.unwrap_or(Contents::WATER))),
            "func_illusionary" => return liquid.map(Fixture::Liquid),
            "worldspawn" | "func_static" | "func_group" => true,
            "func_wall" | "func_detail" | "func_detail_wall" | "func_detail_fence" | "func_bossgate"
                if self.dialect == Dialect::Quake =>
            {
                true
            }
            "func_brush" => match entity.number("solidity") {
                Some(1.0) => false,
                solidity => solidity == Some(2.0) || entity.non_zero("startdisabled").is_none(),
            },
            "func_wall_toggle" => is_valve && !entity.has_flag(1),
            "func_conveyor" if entity.has_flag(2) => false,
            "func_pendulum" | "func_tracktrain" if entity.has_flag(8) => false,
            "func_rotating" if entity.has_flag(64) => false,
            class => is_valve && VALVE_WALLS.contains(&class),
        };
        is_solid.then_some(Fixture::Solid)
    }

    pub(super) fn collision(&self) -> Arc<dyn Collision> {
        let (mut brushes, mut parts) = (Vec::new(), Vec::new());
        for (model, fixture) in self.things.iter().filter_map(|thing| thing.model.zip(self.fixture(thing))) {
            let liquid = if let Fixture::Liquid(liquid) = fixture { Some(liquid) } else { None };
            let place =
                |brush: &Brush| brush.clone().translated(model.origin).filled_with(liquid.unwrap_or(brush.contents()));
            match &model.shape {
                Shape::Brushes(own) => brushes.extend(own.iter().map(place)),
                Shape::Hulls(_) => parts.push(Part { shape: model.collision(), origin: model.origin, liquid }),
            }
        }
        // A map has hulls or brushes, never both.
        match parts.len() {
            0 => Arc::new(Brushes::new(&brushes)),
            1 => parts.remove(0).shape,
            _ => Arc::new(Compound::new(parts.remove(0).shape, parts)),
        }
    }

    pub(super) fn ladders(&self, world: &dyn Collision) -> impl Iterator<Item = Ladder> {
        self.things.iter().filter(|thing| thing.in_play).filter_map(move |thing| match thing.class.as_str() {
            "func_ladder" => thing.model.map(|model| Ladder(model.placed_bounds().grown(Vec3::new(1.0, 1.0, 0.0)))),
            "func_useableladder" => {
                Some(ladder_along(thing.entity.vector("point0")?, thing.entity.vector("point1")?, world))
            }
            _ => None,
        })
    }
}

/// Half-Life 2 gives the line that the feet follow. The rungs are then beside it, on the side of the nearest wall.
fn ladder_along(one_end: Vec3, other_end: Vec3, world: &dyn Collision) -> Ladder {
    let line = Aabb::around([one_end, other_end]);
    let room = |side: &Vec3| -> f32 {
        let heights = [0.25, 0.5, 0.75].map(|share| one_end.lerp(other_end, share));
        heights
            .iter()
            .map(|&at| world.sweep(at, at + *side * 64.0, &Aabb::POINT, Contents::STOPS_PLAYERS).fraction)
            .sum()
    };
    let sides = [Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y].into_iter();
    let wall = sides.min_by(|a, b| room(a).total_cmp(&room(b))).unwrap_or(Vec3::X);
    Ladder(line.at(wall * 16.0).grown(wall.abs() * 4.0 + wall.cross(Vec3::Z).abs() * 8.0))
}
