//! Reads and writes fragmind's `.waypoints` files, which are TOML. They hold all that any other
//! format does.

use fragmind_support::{settings_file, text};
use fragmind_world::{
    ITEM_CODES, MAX_COORDINATE, Marks, Navpoint, Vec3, Waypoint, WaypointLayout, Waypoints,
};
use serde::Deserialize;
use toml::{Spanned, Value};

use super::marks::{mark_named, mark_names};
use crate::error::{PointError, WaypointReadError};
use crate::limits;

const VERSION: u32 = 1;
const LAYOUTS: [WaypointLayout; 3] = [
    WaypointLayout::Pathways,
    WaypointLayout::Graph,
    WaypointLayout::Navpoints,
];
const POINTS_KEY: &str = "points";
/// Eliminator's name for no target is allowed in `to`, and ignored.
const NO_TARGET: &str = "-";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    #[serde(rename = "version")]
    _version: u32,
    layout: Option<String>,
    map: Option<String>,
    points: Vec<Spanned<StoredPoint>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredPoint {
    name: String,
    #[serde(rename = "at")]
    origin: Vec3,
    #[serde(default, rename = "to")]
    targets: Vec<String>,
    #[serde(default)]
    marks: Vec<String>,
    /// This is an item's class name, or its code.
    leads_to: Option<Value>,
    entity: Option<String>,
    speed: Option<f32>,
    height: Option<f32>,
    angle: Option<f32>,
    camp: Option<Vec3>,
    #[serde(default)]
    keys: Vec<(String, String)>,
    british: Option<String>,
    american: Option<String>,
    branch: Option<String>,
    chances: Option<[f32; 2]>,
    one_way: Option<bool>,
    radius: Option<f32>,
    notice: Option<u8>,
}

fn layout_name(layout: WaypointLayout) -> &'static str {
    match layout {
        WaypointLayout::Pathways => "pathways",
        WaypointLayout::Graph => "graph",
        WaypointLayout::Navpoints => "navpoints",
    }
}

/// Returns whether the text has a line such as `points = [` or `[[points]]`.
pub(super) fn is_native(text: &str) -> bool {
    text.lines().any(|line| {
        let line = line.trim_start_matches(['[', '"', ' ', '\t']);
        let Some((key, rest)) = line.split_at_checked(POINTS_KEY.len()) else {
            return false;
        };
        key.eq_ignore_ascii_case(POINTS_KEY)
            && rest
                .trim_start_matches(['"', ' ', '\t'])
                .starts_with([']', '='])
    })
}

pub(super) fn read(toml_text: &str) -> Result<Waypoints, WaypointReadError> {
    settings_file::check_version(toml_text, "waypoints", VERSION)?;
    let stored: Stored = settings_file::from_toml(toml_text)?;
    let layout = match &stored.layout {
        Some(name) => text::one_of("layouts", name, &LAYOUTS, layout_name)
            .map_err(WaypointReadError::UnknownLayout)?,
        None => WaypointLayout::Pathways,
    };

    let line_ends: Vec<usize> = toml_text
        .match_indices('\n')
        .map(|(offset, _)| offset)
        .collect();
    let mut points = Vec::new();
    for stored_point in stored.points {
        let line = 1 + line_ends.partition_point(|&line_end| line_end < stored_point.span().start);
        let point = stored_point.into_inner().into_waypoint(layout, line);
        points.push(point.map_err(|cause| WaypointReadError::InPoint { line, cause })?);
    }
    Ok(Waypoints::new(layout, stored.map, points))
}

impl StoredPoint {
    fn into_waypoint(self, layout: WaypointLayout, line: usize) -> Result<Waypoint, PointError> {
        let is_navpoint = layout == WaypointLayout::Navpoints;
        let navpoint = self.navpoint();
        let team_targets = navpoint.targets();
        if is_navpoint && !self.targets.is_empty() {
            return Err(PointError::PlainLinksInNavpoint);
        }
        if !is_navpoint && !team_targets.is_empty() {
            return Err(PointError::TeamLinksInOtherLayout);
        }
        if !self.has_numbers_in_range() {
            return Err(PointError::NumberOutOfRange {
                name: self.name,
                limit: MAX_COORDINATE,
            });
        }
        let item_code = self.item_code()?;
        let marks = self.parse_marks()?;
        Ok(Waypoint {
            name: self.name,
            origin: self.origin,
            targets: self
                .targets
                .into_iter()
                .filter(|name| name != NO_TARGET)
                .chain(team_targets)
                .collect(),
            marks,
            navpoint: is_navpoint.then_some(navpoint),
            item_code,
            entity: self.entity,
            jump_speed: self.speed,
            jump_height: self.height,
            angle: self.angle,
            camp: self.camp,
            other_keys: self.keys,
            line: Some(line),
        })
    }

    fn navpoint(&self) -> Navpoint {
        Navpoint {
            onwards: [self.british.clone(), self.american.clone()],
            branch: self.branch.clone(),
            branch_chances: self.chances.unwrap_or_default(),
            is_one_way: self.one_way.unwrap_or(false),
            radius: self.radius.unwrap_or(0.0),
            notice_range: self.notice.unwrap_or(Navpoint::LONG_RANGE),
        }
    }

    fn has_numbers_in_range(&self) -> bool {
        let mut numbers = [self.speed, self.height, self.angle, self.radius]
            .into_iter()
            .flatten();
        limits::is_within_map(self.origin)
            && self.camp.is_none_or(limits::is_within_map)
            && numbers.all(|number| number.abs() <= MAX_COORDINATE)
    }

    fn item_code(&self) -> Result<i32, PointError> {
        match &self.leads_to {
            None => Ok(0),
            Some(Value::Integer(code)) => Ok(*code as i32),
            Some(value) => {
                let wanted = value.as_str().unwrap_or_default();
                let (code, _) = text::one_of("items", wanted, &ITEM_CODES, |(_, class)| class)
                    .map_err(PointError::UnknownItem)?;
                Ok(code)
            }
        }
    }

    fn parse_marks(&self) -> Result<Marks, PointError> {
        let unknown_mark = |name: &str| PointError::UnknownMark {
            given: name.to_owned(),
            known_marks: mark_names(Marks::all()),
        };
        self.marks
            .iter()
            .map(|name| mark_named(name).ok_or_else(|| unknown_mark(name)))
            .collect()
    }
}

/// Writes one line for each point, so that a file can be read, edited and compared.
pub(crate) fn write(waypoints: &Waypoints) -> String {
    let mut file = format!("version = {VERSION}\n");
    file += &format!("layout = {}\n", toml_string(layout_name(waypoints.layout)));
    if let Some(map_name) = &waypoints.map {
        file += &format!("map = {}\n", toml_string(map_name));
    }
    file += "points = [\n";
    for point in waypoints.points() {
        file += &format!("    {{ {} }},\n", point_table(point).entries.join(", "));
    }
    file + "]\n"
}

fn point_table(point: &Waypoint) -> InlineTable {
    let mut table = InlineTable::default();
    table.add("name", toml_string(&point.name));
    table.add("at", toml_vector(point.origin));
    match &point.navpoint {
        Some(navpoint) => add_navpoint(&mut table, navpoint),
        None => table.add_list("to", point.targets.iter().map(|name| toml_string(name))),
    }
    if let Some(class) = point.item_class() {
        table.add("leads_to", toml_string(class));
    } else if point.item_code != 0 {
        table.add("leads_to", point.item_code.to_string());
    }
    table.add_list(
        "marks",
        mark_names(point.marks).iter().map(|name| toml_string(name)),
    );
    table.add_optional("entity", point.entity.as_deref().map(toml_string));
    table.add_optional("speed", point.jump_speed.map(toml_number));
    table.add_optional("height", point.jump_height.map(toml_number));
    table.add_optional("angle", point.angle.map(toml_number));
    table.add_optional("camp", point.camp.map(toml_vector));
    table.add_list(
        "keys",
        point
            .other_keys
            .iter()
            .map(|(key, value)| toml_list(&[toml_string(key), toml_string(value)])),
    );
    table
}

fn add_navpoint(table: &mut InlineTable, navpoint: &Navpoint) {
    let [british_target, american_target] = &navpoint.onwards;
    table.add_optional("british", british_target.as_deref().map(toml_string));
    table.add_optional("american", american_target.as_deref().map(toml_string));
    table.add_optional("branch", navpoint.branch.as_deref().map(toml_string));
    if navpoint.has_branch_settings() {
        table.add(
            "chances",
            toml_list(&navpoint.branch_chances.map(toml_number)),
        );
    }
    if navpoint.is_one_way {
        table.add("one_way", "true".to_owned());
    }
    table.add("radius", toml_number(navpoint.radius));
    if navpoint.notice_range != Navpoint::LONG_RANGE {
        table.add("notice", navpoint.notice_range.to_string());
    }
}

/// Collects the `key = value` entries of a table. The values are TOML already.
#[derive(Default)]
struct InlineTable {
    entries: Vec<String>,
}

impl InlineTable {
    fn add(&mut self, key: &str, value: String) {
        self.entries.push(format!("{key} = {value}"));
    }

    fn add_optional(&mut self, key: &str, value: Option<String>) {
        if let Some(value) = value {
            self.add(key, value);
        }
    }

    /// Adds a list, unless it is empty.
    fn add_list(&mut self, key: &str, items: impl Iterator<Item = String>) {
        let items: Vec<String> = items.collect();
        if !items.is_empty() {
            self.add(key, toml_list(&items));
        }
    }
}

/// Quotes a string on one line. TOML's escapes are JSON's, except that DEL needs one too.
fn toml_string(text: &str) -> String {
    serde_json::Value::from(text)
        .to_string()
        .replace('\x7F', "\\u007F")
}

/// Formats a number, without the sign of a negative zero.
fn toml_number(number: f32) -> String {
    if number == 0.0 {
        "0".to_owned()
    } else {
        number.to_string()
    }
}

fn toml_vector(vector: Vec3) -> String {
    toml_list(&vector.to_array().map(toml_number))
}

fn toml_list(items: &[String]) -> String {
    format!("[{}]", items.join(", "))
}
