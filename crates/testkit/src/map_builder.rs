//! A builder of tiny test levels, which writes `.map` source from boxes and entities.

use std::fmt;

use fragmind_formats::Map;
use fragmind_game::{Game, Mode};
use fragmind_world::Level;

/// A position in whole map units, as x, y and z.
pub type Point = [i32; 3];

const DEFAULT_GAME: &str = "openarena";
const WORLD_TEXTURE: &str = "base/stone";
const BRUSH_ENTITY_TEXTURE: &str = "base/metal";
const WALL_THICKNESS: i32 = 16;
/// A standing player's origin is this far above the floor, and a waypoint usually a little further.
const ORIGIN_HEIGHT: i32 = 24;
const WAYPOINT_HEIGHT: i32 = 32;
const ORIGIN_BRUSH_HALF_SIZE: i32 = 4;

/// A level of boxes and entities. It displays as `.map` source.
#[derive(Clone, Debug, Default)]
pub struct MapBuilder {
    game_name: Option<&'static str>,
    world_brushes: String,
    entities: String,
}

impl MapBuilder {
    /// Creates a closed room, whose inside reaches from `min` to `max`.
    pub fn room(min: Point, max: Point) -> Self {
        let outer_min = offset_all(min, -WALL_THICKNESS);
        let outer_max = offset_all(max, WALL_THICKNESS);
        let mut room = Self::default();
        for axis in 0..3 {
            for wall_start in [outer_min[axis], max[axis]] {
                let mut wall_min = outer_min;
                let mut wall_max = outer_max;
                wall_min[axis] = wall_start;
                wall_max[axis] = wall_start + WALL_THICKNESS;
                room = room.solid(wall_min, wall_max);
            }
        }
        room
    }

    /// Makes this a level of a built-in game other than OpenArena, with that game's entities.
    pub fn for_game(self, game_name: &'static str) -> Self {
        Self {
            game_name: Some(game_name),
            ..self
        }
    }

    /// Adds a solid box.
    pub fn solid(self, min: Point, max: Point) -> Self {
        self.textured_box(WORLD_TEXTURE, min, max)
    }

    /// Adds a box whose texture gives it its contents, such as `liquids/lava` or `common/clip`.
    pub fn textured_box(mut self, texture: &str, min: Point, max: Point) -> Self {
        self.world_brushes += &box_brush(texture, min, max);
        self
    }

    /// Adds a spawn point on the floor at `feet`, which faces +X.
    pub fn spawn_point(self, feet: Point) -> Self {
        self.on_floor("info_player_deathmatch", feet)
    }

    /// Adds a point entity at the height of a player who stands at `feet`.
    pub fn on_floor(self, classname: &str, feet: Point) -> Self {
        self.point_entity(classname, raised(feet, ORIGIN_HEIGHT), &[])
    }

    /// Adds a point entity.
    pub fn point_entity(self, classname: &str, origin: Point, keys: &[(&str, &str)]) -> Self {
        let [x, y, z] = origin;
        self.entity(
            classname,
            keys,
            &key_line("origin", &format!("{x} {y} {z}")),
        )
    }

    /// Adds a `cn_wpt` at the usual height above the floor at `feet`.
    pub fn waypoint(self, name: &str, feet: Point, target: &str, keys: &[(&str, &str)]) -> Self {
        let mut all_keys = vec![("targetname", name), ("target", target)];
        all_keys.extend_from_slice(keys);
        self.point_entity("cn_wpt", raised(feet, WAYPOINT_HEIGHT), &all_keys)
    }

    /// Adds a brush entity that is one box, such as a door or a trigger.
    pub fn brush_entity(
        self,
        classname: &str,
        min: Point,
        max: Point,
        keys: &[(&str, &str)],
    ) -> Self {
        self.entity(classname, keys, &box_brush(BRUSH_ENTITY_TEXTURE, min, max))
    }

    /// Adds a brush entity that is one box, and that turns about the vertical line through `hinge`.
    pub fn hinged_entity(
        self,
        classname: &str,
        min: Point,
        max: Point,
        hinge: Point,
        keys: &[(&str, &str)],
    ) -> Self {
        let body = box_brush(BRUSH_ENTITY_TEXTURE, min, max);
        let origin_min = offset_all(hinge, -ORIGIN_BRUSH_HALF_SIZE);
        let origin_max = offset_all(hinge, ORIGIN_BRUSH_HALF_SIZE);
        let origin_brush = box_brush("origin", origin_min, origin_max);
        self.entity(classname, keys, &format!("{body}{origin_brush}"))
    }

    /// Loads the game that the level is for.
    pub fn game(&self) -> Game {
        Game::load(self.game_name.unwrap_or(DEFAULT_GAME)).unwrap()
    }

    /// Reads the source back as a level for this mode.
    pub fn level(&self, mode: Mode) -> Level {
        let source = self.to_string();
        let map =
            Map::parse("sketch.map", source.as_bytes()).unwrap_or_else(|error| panic!("{error}"));
        map.level(mode).unwrap_or_else(|error| panic!("{error}"))
    }

    /// Adds an entity. `body` is the source that follows its keys.
    fn entity(mut self, classname: &str, keys: &[(&str, &str)], body: &str) -> Self {
        self.entities += "{\n";
        self.entities += &key_line("classname", classname);
        for (key, value) in keys {
            self.entities += &key_line(key, value);
        }
        self.entities += body;
        self.entities += "}\n";
        self
    }
}

impl fmt::Display for MapBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.game_name {
            // Source shares Half-Life's entities.
            Some("halflife" | "source") => writeln!(f, "// Game: Half-Life")?,
            Some(game_name) => writeln!(f, "// Game: {game_name}")?,
            None => {}
        }
        let classname = key_line("classname", "worldspawn");
        write!(
            f,
            "{{\n{classname}{}}}\n{}",
            self.world_brushes, self.entities
        )
    }
}

fn key_line(key: &str, value: &str) -> String {
    format!("\"{key}\" \"{value}\"\n")
}

fn raised([x, y, z]: Point, height: i32) -> Point {
    [x, y, z + height]
}

fn offset_all(point: Point, offset: i32) -> Point {
    point.map(|coordinate| coordinate + offset)
}

fn box_brush(texture: &str, min: Point, max: Point) -> String {
    let mut brush = String::from("{\n");
    for normal_axis in 0..3 {
        let u_axis = (normal_axis + 1) % 3;
        let v_axis = (normal_axis + 2) % 3;
        // Swapping the axes makes the opposite face point the other way.
        brush += &face_line(texture, min, u_axis, v_axis);
        brush += &face_line(texture, max, v_axis, u_axis);
    }
    brush + "}\n"
}

/// Returns the source of a face, whose plane is given by a corner and one step along each of two
/// axes.
fn face_line(texture: &str, corner: Point, first_axis: usize, second_axis: usize) -> String {
    const TEXTURE_ALIGNMENT: &str = "0 0 0 1 1";
    let step_along = |axis: usize| {
        let mut point = corner;
        point[axis] += 1;
        point
    };
    let points = [corner, step_along(first_axis), step_along(second_axis)]
        .map(|[x, y, z]| format!("( {x} {y} {z} )"));
    format!("{} {texture} {TEXTURE_ALIGNMENT}\n", points.join(" "))
}
