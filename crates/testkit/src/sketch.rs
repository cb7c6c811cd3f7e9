use std::fmt::{self, Write};

use fragmind_formats::Map;
use fragmind_game::{Game, Mode};
use fragmind_world::Level;

pub type Point = [i32; 3];

const WALL: i32 = 16;

/// A level of boxes and entities. It displays as `.map` source.
#[derive(Clone, Debug, Default)]
pub struct Sketch {
    game: Option<&'static str>,
    world: String,
    entities: String,
}

impl Sketch {
    /// A closed room with this inside.
    pub fn room(min: Point, max: Point) -> Self {
        (0..3).flat_map(|axis| [(axis, min[axis] - WALL), (axis, max[axis])]).fold(
            Self::default(),
            |room, (axis, at)| {
                let (mut low, mut high) = (min.map(|part| part - WALL), max.map(|part| part + WALL));
                (low[axis], high[axis]) = (at, at + WALL);
                room.solid(low, high)
            },
        )
    }

    /// Gives it the entities of a built-in game other than OpenArena. Source shares Half-Life's.
    pub fn of(self, game: &'static str) -> Self {
        Self { game: Some(game), ..self }
    }

    pub fn game(&self) -> Game {
        Game::load(self.game.unwrap_or("openarena")).unwrap()
    }

    pub fn solid(self, min: Point, max: Point) -> Self {
        self.fill("base/stone", min, max)
    }

    /// A box of `texture`, such as `liquids/lava` or `common/clip`.
    pub fn fill(mut self, texture: &str, min: Point, max: Point) -> Self {
        self.world += &cuboid(texture, min, max);
        self
    }

    /// A spawn point on the floor at `feet`, facing +X.
    pub fn spawn(self, feet: Point) -> Self {
        self.on_floor("info_player_deathmatch", feet)
    }

    pub fn on_floor(self, classname: &str, [x, y, z]: Point) -> Self {
        self.point(classname, [x, y, z + 24], &[])
    }

    pub fn point(self, classname: &str, [x, y, z]: Point, keys: &[(&str, &str)]) -> Self {
        self.entity(classname, keys, &format!("\"origin\" \"{x} {y} {z}\"\n"))
    }

    /// A `cn_wpt` at the usual height above the floor at `feet`.
    pub fn waypoint(self, name: &str, [x, y, z]: Point, target: &str, keys: &[(&str, &str)]) -> Self {
        self.point("cn_wpt", [x, y, z + 32], &[&[("targetname", name), ("target", target)], keys].concat())
    }

    /// An entity that is one box, such as a door or a trigger.
    pub fn volume(self, classname: &str, min: Point, max: Point, keys: &[(&str, &str)]) -> Self {
        self.entity(classname, keys, &cuboid("base/metal", min, max))
    }

    /// Like [`Self::volume`], turning about the upright through `hinge`.
    pub fn hinged(self, classname: &str, [min, max, hinge]: [Point; 3], keys: &[(&str, &str)]) -> Self {
        let pivot = cuboid("origin", hinge.map(|part| part - 4), hinge.map(|part| part + 4));
        self.entity(classname, keys, &(cuboid("base/metal", min, max) + &pivot))
    }

    fn entity(mut self, classname: &str, keys: &[(&str, &str)], body: &str) -> Self {
        let keys: String = keys.iter().map(|(key, value)| format!("\"{key}\" \"{value}\"\n")).collect();
        let _ = write!(self.entities, "{{\n\"classname\" \"{classname}\"\n{keys}{body}}}\n");
        self
    }

    pub fn level(&self, mode: Mode) -> Level {
        let level = Map::parse("sketch.map", self.to_string().as_bytes()).and_then(|map| map.level(mode));
        level.unwrap_or_else(|error| panic!("{error}"))
    }
}

impl fmt::Display for Sketch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(game) = self.game {
            writeln!(f, "// Game: {}", if matches!(game, "halflife" | "source") { "Half-Life" } else { game })?;
        }
        write!(f, "{{\n\"classname\" \"worldspawn\"\n{}}}\n{}", self.world, self.entities)
    }
}

fn cuboid(texture: &str, min: Point, max: Point) -> String {
    let face = |corner: Point, first: usize, second: usize| {
        let shifted = |axis: usize| std::array::from_fn(|part| corner[part] + i32::from(part == axis));
        let points = [corner, shifted(first), shifted(second)].map(|[x, y, z]| format!("( {x} {y} {z} )"));
        format!("{} {texture} 0 0 0 1 1\n", points.join(" "))
    };
    let faces = [(1, 2), (2, 0), (0, 1)].map(|(u, v)| face(min, u, v) + &face(max, v, u));
    format!("{{\n{}}}\n", faces.concat())
}
