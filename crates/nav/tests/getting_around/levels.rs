use fragmind_testkit::{Point, Sketch};

/// 1024 long and 256 wide, with a spawn point at its west end, at height `start`, and a pickup at its east end.
pub fn corridor(start: i32, end: i32) -> Sketch {
    let room = Sketch::room([-512, -128, -256], [512, 128, 640]);
    room.spawn([-448, 0, start]).on_floor("item_health", [448, 0, end])
}

/// The corners of a box across the corridor, from its bottom up to `top`.
pub fn across(west: i32, east: i32, top: i32) -> (Point, Point) {
    ([west, -128, -256], [east, 128, top])
}

/// Floors from west to east, each as its west end, east end and height.
pub fn floors(heights: &[(i32, i32, i32)]) -> Sketch {
    let sketch = corridor(heights[0].2, heights[heights.len() - 1].2);
    heights
        .iter()
        .map(|&(west, east, top)| across(west, east, top))
        .fold(sketch, |sketch, (min, max)| sketch.solid(min, max))
}

pub fn flat_floor() -> Sketch {
    floors(&[(-512, 512, 0)])
}

pub fn with_lava(sketch: Sketch) -> Sketch {
    sketch.fill("liquids/lava", [-512, -128, -256], [512, 128, -200])
}

/// Walls off the corridor at its middle, but for a doorway.
pub fn with_doorway(sketch: Sketch, width: i32, depth: i32) -> Sketch {
    (sketch.solid([-depth / 2, -128, 0], [depth / 2, -width / 2, 640]))
        .solid([-depth / 2, width / 2, 0], [depth / 2, 128, 640])
        .solid([-depth / 2, -128, 112], [depth / 2, 128, 640])
}

pub fn with_door(sketch: Sketch, keys: &[(&str, &str)]) -> Sketch {
    let keys = [&[("angle", "-1"), ("speed", "100")], keys].concat();
    with_doorway(sketch, 96, 32).volume("func_door", [-8, -48, 0], [8, 48, 112], &keys)
}
