//! The corridor that most test levels are built in. It is 1024 long and 256 wide, with a spawn
//! point at its west end and a pickup at its east end.

use fragmind_testkit::MapBuilder;

/// A stretch of floor across the whole width of the corridor.
#[derive(Clone, Copy)]
pub struct Floor {
    west: i32,
    east: i32,
    height: i32,
}

pub fn floor(west: i32, east: i32, height: i32) -> Floor {
    Floor { west, east, height }
}

/// Returns the corridor with these floors. The spawn point is at the height of the first, and the
/// pickup at that of the last.
pub fn corridor(floors: &[Floor]) -> MapBuilder {
    let mut sketch = MapBuilder::room([-512, -128, -256], [512, 128, 640])
        .spawn_point([-448, 0, floors[0].height])
        .on_floor("item_health", [448, 0, floors[floors.len() - 1].height]);
    for floor in floors {
        sketch = sketch.solid([floor.west, -128, -256], [floor.east, 128, floor.height]);
    }
    sketch
}

pub fn flat_corridor() -> MapBuilder {
    corridor(&[floor(-512, 512, 0)])
}

/// Returns the corridor with a cliff that is 256 high, at x = 128.
pub fn cliff() -> MapBuilder {
    corridor(&[floor(-512, 128, 0), floor(128, 512, 256)])
}

/// Returns the corridor with a drop that is 160 deep, at its middle.
pub fn ledge() -> MapBuilder {
    corridor(&[floor(-512, 0, 160), floor(0, 512, 0)])
}

/// Returns the corridor with a pit of lava that reaches `half_width` to either side of its middle.
pub fn lava_pit(half_width: i32) -> MapBuilder {
    with_lava(corridor(&[
        floor(-512, -half_width, 0),
        floor(half_width, 512, 0),
    ]))
}

pub fn with_lava(sketch: MapBuilder) -> MapBuilder {
    sketch.textured_box("liquids/lava", [-512, -128, -256], [512, 128, -200])
}

/// Walls off the corridor at its middle, but for a doorway.
pub fn with_doorway(sketch: MapBuilder, width: i32, depth: i32) -> MapBuilder {
    sketch
        .solid([-depth / 2, -128, 0], [depth / 2, -width / 2, 640])
        .solid([-depth / 2, width / 2, 0], [depth / 2, 128, 640])
        .solid([-depth / 2, -128, 112], [depth / 2, 128, 640])
}

/// Adds a doorway with a slow door that slides up, and that has these further entity keys.
pub fn with_door(sketch: MapBuilder, keys: &[(&str, &str)]) -> MapBuilder {
    let keys = [&[("angle", "-1"), ("speed", "100")], keys].concat();
    with_doorway(sketch, 96, 32).brush_entity("func_door", [-8, -48, 0], [8, 48, 112], &keys)
}
