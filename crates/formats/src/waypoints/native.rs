//! fragmind's own waypoint files, in TOML. They hold all that any other format does.

use std::fmt::Write;

use fragmind_support::text;
use fragmind_world::{ITEM_CODES, Layout, Marks, Navpoint, Vec3, Waypoint, Waypoints};
use serde::Deserialize;
use toml::{Spanned, Value};

use crate::LARGEST_COORDINATE;
use crate::error::Parsed;

const VERSION: u32 = 1;
const LAYOUTS: [(&str, Layout); 3] =
    [("pathways", Layout::Pathways), ("graph", Layout::Graph), ("navpoints", Layout::Navpoints)];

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
    at: Vec3,
    #[serde(default)]
    to: Vec<String>,
    #[serde(default)]
    marks: Vec<String>,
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

pub(super) fn is_one(source: &str) -> bool {
    let starts_list = |line: &str| {
        let line = line.trim_start_matches(['[', '"', ' ', '\t']);
        line.split_at_checked(6).is_some_and(|(key, rest)| {
            key.eq_ignore_ascii_case("points") && rest.trim_start_matches(['"', ' ', '\t']).starts_with([']', '='])
        })
    };
    source.lines().any(starts_list)
}

pub(super) fn read(source: &str) -> Parsed<Waypoints> {
    fragmind_support::settings_file::check_version(source, "waypoints", 1)?;
    let Stored { layout, map, points, .. } = fragmind_support::settings_file::from_toml(source)?;
    let (_, layout) = text::one_of("layouts", layout.as_deref().unwrap_or("pathways"), &LAYOUTS, |named| named.0)?;
    let line_starts: Vec<usize> = source.match_indices('\n').map(|(at, _)| at).collect();
    let point = |stored: Spanned<StoredPoint>| {
        let line = 1 + line_starts.partition_point(|&start| start < stored.span().start);
        stored.into_inner().into_waypoint(layout, line).map_err(|problem| format!("line {line}: {problem}"))
    };
    Ok(Waypoints::new(layout, map, points.into_iter().map(point).collect::<Parsed<_>>()?))
}

impl StoredPoint {
    fn into_waypoint(self, layout: Layout, line: usize) -> Parsed<Waypoint> {
        let navpoint = Navpoint {
            onwards: [self.british, self.american],
            branch: self.branch,
            branch_chances: self.chances.unwrap_or_default(),
            is_one_way: self.one_way.unwrap_or(false),
            radius: self.radius.unwrap_or(0.0),
            notice_range: self.notice.unwrap_or(Navpoint::LONG_RANGE),
        };
        match layout == Layout::Navpoints {
            true if !self.to.is_empty() => {
                return Err("a navpoint has `british`, `american` and `branch` in place of `to`".into());
            }
            false if !navpoint.targets().is_empty() => {
                return Err("links for teams need `layout = \"navpoints\"`".into());
            }
            _ => {}
        }
        let places = [self.at].into_iter().chain(self.camp).flat_map(|place| place.to_array());
        if !places
            .chain([self.speed, self.height, self.angle, self.radius].into_iter().flatten())
            .all(|n| n.abs() <= LARGEST_COORDINATE)
        {
            return Err(format!("{} has a figure that is no number up to {LARGEST_COORDINATE}", self.name));
        }
        let item_code = match &self.leads_to {
            None => 0,
            Some(Value::Integer(code)) => *code as i32,
            Some(class) => text::one_of("items", class.as_str().unwrap_or_default(), &ITEM_CODES, |item| item.1)?.0,
        };
        Ok(Waypoint {
            marks: self.marks.iter().map(|name| mark_named(name)).collect::<Parsed<_>>()?,
            name: self.name,
            origin: self.at,
            targets: self.to.into_iter().filter(|name| name != "-").chain(navpoint.targets()).collect(),
            navpoint: Some(navpoint).filter(|_| layout == Layout::Navpoints),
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
}

/// One line to a point, so that a file can be read, edited and compared.
pub(super) fn write(waypoints: &Waypoints) -> String {
    let quoted = |text: &str| serde_json::Value::from(text).to_string().replace('\x7F', "\\u007F");
    let list = |items: Vec<String>| (!items.is_empty()).then(|| format!("[{}]", items.join(", ")));
    let names = |names: &[String]| list(names.iter().map(|name| quoted(name)).collect());
    let number = |number: f32| if number == 0.0 { "0".to_owned() } else { number.to_string() };
    let vector = |at: Vec3| list(at.to_array().map(number).into());
    let mut file = format!("version = {VERSION}\nlayout = {}\n", quoted(LAYOUTS[waypoints.layout as usize].0));
    file.extend(waypoints.map.as_deref().map(|map| format!("map = {}\n", quoted(map))));
    file += "points = [\n";
    for point in waypoints.points() {
        let code = (point.item_code != 0).then(|| point.item_code.to_string());
        let navpoint = point.navpoint.as_ref();
        let of_navpoint = |name: fn(&Navpoint) -> &Option<String>| name(navpoint?).as_deref().map(quoted);
        let keys = [
            ("name", Some(quoted(&point.name))),
            ("at", vector(point.origin)),
            ("to", names(&point.targets).filter(|_| navpoint.is_none())),
            ("british", of_navpoint(|point| &point.onwards[0])),
            ("american", of_navpoint(|point| &point.onwards[1])),
            ("branch", of_navpoint(|point| &point.branch)),
            (
                "chances",
                navpoint
                    .filter(|point| point.has_branch_settings())
                    .and_then(|point| list(point.branch_chances.map(number).into())),
            ),
            ("one_way", navpoint.filter(|point| point.is_one_way).map(|_| "true".to_owned())),
            ("radius", navpoint.map(|point| number(point.radius))),
            (
                "notice",
                navpoint
                    .map(|point| point.notice_range)
                    .filter(|&range| range != Navpoint::LONG_RANGE)
                    .map(|range| range.to_string()),
            ),
            ("leads_to", point.item_class().map(quoted).or(code)),
            ("marks", names(&mark_names(point.marks))),
            ("entity", point.entity.as_deref().map(quoted)),
            ("speed", point.jump_speed.map(number)),
            ("height", point.jump_height.map(number)),
            ("angle", point.angle.map(number)),
            ("camp", point.camp.and_then(vector)),
            (
                "keys",
                list(
                    point.other_keys.iter().filter_map(|(key, value)| list(vec![quoted(key), quoted(value)])).collect(),
                ),
            ),
        ];
        let keys: Vec<String> =
            keys.into_iter().filter_map(|(key, value)| Some(format!("{key} = {}", value?))).collect();
        let _ = writeln!(file, "    {{ {} }},", keys.join(", "));
    }
    file + "]\n"
}

/// A bit without a name is called by its number.
pub(super) fn mark_names(marks: Marks) -> Vec<String> {
    let unnamed = (0..u64::BITS).filter(|bit| (marks.bits() & !Marks::all().bits()) >> bit & 1 != 0);
    marks.iter_names().map(|(name, _)| name.to_lowercase()).chain(unnamed.map(|bit| format!("bit_{bit}"))).collect()
}

pub(super) fn mark_named(name: &str) -> Parsed<Marks> {
    let by_number = || Some(Marks::from_bits_retain(1_u64.checked_shl(name.strip_prefix("bit_")?.parse().ok()?)?));
    Marks::from_name(&name.to_uppercase()).or_else(by_number).ok_or_else(|| {
        format!(
            "there is no mark `{name}`{}",
            text::suggestion(name, mark_names(Marks::all()).iter().map(String::as_str))
        )
    })
}
