//! Merges the walls and liquids that never move into the level's collision.

use std::sync::Arc;

use fragmind_world::{
    Brush, Brushes, Collision, Compound, CompoundPart, Contents, EntityKeys, Vec3,
};

use super::nav_volumes::NAV_CONTENTS;
use super::reader::{EntityReader, MapEntity};
use super::switched_walls::{QUAKE2_WALL_FLAGS, QUAKE2_WALL_STARTS_ON};
use crate::map_data::{Dialect, MapData, Shape};

const QUAKE_WALLS: [&str; 5] = [
    "func_wall",
    "func_detail",
    "func_detail_wall",
    "func_detail_fence",
    "func_bossgate",
];
/// Players run into these in Half-Life and Source, but they have no other part in play here.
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

// These are spawn flags of Half-Life and Source.
const WALL_STARTS_INVISIBLE: u32 = 1;
const CONVEYOR_NOT_SOLID: u32 = 2;
const PASSABLE: u32 = 8;
const ROTATING_NOT_SOLID: u32 = 64;

// A `func_brush` has these values in its `solidity` key.
const NEVER_SOLID: f32 = 1.0;
const ALWAYS_SOLID: f32 = 2.0;

// Half-Life puts a liquid's contents in the `skin` key.
const SKIN_WATER: f32 = -3.0;
const SKIN_SLIME: f32 = -4.0;
const SKIN_LAVA: f32 = -5.0;

impl EntityReader<'_> {
    pub(super) fn static_collision(&self, data: &MapData) -> Arc<dyn Collision> {
        let mut brushes = Vec::new();
        let mut hull_parts = Vec::new();
        for entity in self
            .entities_in_play()
            .filter(|entity| entity.mover.is_none())
        {
            let Some(model) = entity.model else { continue };
            let liquid = liquid_contents(entity);
            if liquid.is_none() && !self.is_wall(entity) {
                continue;
            }
            match &model.shape {
                Shape::Brushes(model_brushes) => {
                    for brush in model_brushes.iter() {
                        let contents = liquid.unwrap_or(brush.contents() - NAV_CONTENTS);
                        brushes.push(
                            brush
                                .clone()
                                .translated(model.origin)
                                .with_contents(contents),
                        );
                    }
                }
                Shape::Hulls(_) => hull_parts.push(CompoundPart {
                    shape: model.collision(),
                    origin: model.origin,
                    liquid,
                }),
            }
        }

        if let Some(mesh) = &data.mesh {
            return with_brushes(mesh.clone(), &brushes);
        }
        // A map has hulls or brushes, never both.
        if hull_parts.is_empty() {
            return Arc::new(Brushes::new(&brushes));
        }
        let world = hull_parts.remove(0).shape;
        if hull_parts.is_empty() {
            world
        } else {
            Arc::new(Compound::new(world, hull_parts))
        }
    }

    pub(super) fn is_wall(&self, entity: &MapEntity<'_>) -> bool {
        let keys = entity.keys;
        match entity.class.as_str() {
            "worldspawn" | "func_static" | "func_group" => true,
            "func_wall" if self.dialect == Dialect::Quake2 => {
                !keys.has_flag(QUAKE2_WALL_FLAGS) || keys.has_flag(QUAKE2_WALL_STARTS_ON)
            }
            class
                if matches!(self.dialect, Dialect::Quake | Dialect::Quake2)
                    && QUAKE_WALLS.contains(&class) =>
            {
                true
            }
            "func_brush" => match keys.number("solidity") {
                Some(NEVER_SOLID) => false,
                Some(ALWAYS_SOLID) => true,
                _ => !entity.starts_disabled(),
            },
            "func_wall_toggle" => self.dialect.is_valve() && !keys.has_flag(WALL_STARTS_INVISIBLE),
            "func_conveyor" if keys.has_flag(CONVEYOR_NOT_SOLID) => false,
            "func_pendulum" | "func_tracktrain" if keys.has_flag(PASSABLE) => false,
            "func_rotating" if keys.has_flag(ROTATING_NOT_SOLID) => false,
            class => self.dialect.is_valve() && VALVE_WALLS.contains(&class),
        }
    }
}

fn with_brushes(mesh: Arc<dyn Collision>, brushes: &[Brush]) -> Arc<dyn Collision> {
    if brushes.is_empty() {
        return mesh;
    }
    let part = CompoundPart {
        shape: Arc::new(Brushes::new(brushes)),
        origin: Vec3::ZERO,
        liquid: None,
    };
    Arc::new(Compound::new(mesh, vec![part]))
}

/// Returns the liquid that an entity's brushes are filled with, if it is a body of liquid.
fn liquid_contents(entity: &MapEntity<'_>) -> Option<Contents> {
    let stated_liquid = match entity.keys.number("skin") {
        Some(SKIN_WATER) => Some(Contents::WATER),
        Some(SKIN_SLIME) => Some(Contents::SLIME),
        Some(SKIN_LAVA) => Some(Contents::LAVA),
        _ => None,
    };
    match entity.class.as_str() {
        "func_water" | "func_water_analog" => stated_liquid.or(Some(Contents::WATER)),
        "func_illusionary" => stated_liquid,
        _ => None,
    }
}
