//! Plain meshes as levels. What an object is, is told by its name; a side file can give the axes and more entities.

mod gltf;
mod obj;
mod side_file;

use std::path::Path;
use std::str::FromStr;

use fragmind_support::text;
use fragmind_world::{Aabb, Brush, Contents, Entity, Vec3};
use xxhash_rust::xxh3::xxh3_64_with_seed;

pub(crate) use self::gltf::{is_gltf, read as read_gltf};
pub(crate) use self::obj::{is_obj, read as read_obj};
use self::side_file::SideFile;
use crate::error::Parsed;
use crate::interpret::Dialect;
use crate::model::Drawing;
use crate::{Format, LARGEST_COORDINATE, search};

/// A game unit is taken to be an inch.
const UNITS: [(&str, f32); 6] =
    [("m", 39.37), ("cm", 0.3937), ("mm", 0.039_37), ("ft", 12.0), ("in", 1.0), ("quake", 1.0)];
const POINT_CLASSES: [&str; 8] = ["info_", "weapon_", "item_", "ammo_", "holdable_", "team_ctf_", "target_", "misc_"];
const MOST_TRIANGLES: usize = 2_000_000;

/// How many game units one unit of a mesh is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MeshUnit(f32);

impl FromStr for MeshUnit {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let number = name.parse().ok().filter(|scale| (1e-4..=1e4).contains(scale));
        let named = || text::one_of("units", name, &UNITS, |unit| unit.0).map(|unit| unit.1);
        number
            .map_or_else(named, Ok)
            .map(Self)
            .map_err(|problem| format!("give a number of game units, or a name: {problem}"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UpAxis {
    Y,
    Z,
}

impl FromStr for UpAxis {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        text::one_of("up axes", name, &[Self::Y, Self::Z], |axis| ["y", "z"][axis as usize]).map_err(String::from)
    }
}

/// What is not given here is taken from the side file, and else is metres with Y up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MeshAxes {
    pub unit: Option<MeshUnit>,
    pub up: Option<UpAxis>,
}

impl MeshAxes {
    fn convert(self, point: Vec3) -> Vec3 {
        let scale = self.unit.map_or(UNITS[0].1, |unit| unit.0);
        scale * if self.up == Some(UpAxis::Z) { point } else { Vec3::new(point.x, -point.z, point.y) }
    }
}

/// The files beside a mesh.
pub(crate) struct Companions<'a> {
    mesh: Option<&'a Path>,
    axes: MeshAxes,
    /// Of all that has been read, if anything has.
    hash: Option<u64>,
    /// The files that have been read.
    pub files: Vec<std::path::PathBuf>,
}

impl<'a> Companions<'a> {
    pub fn new(mesh: Option<&'a Path>, axes: MeshAxes) -> Self {
        Self { mesh, axes, hash: None, files: Vec::new() }
    }

    pub fn fingerprint(&self, of_mesh: u64) -> u64 {
        self.hash.map_or(of_mesh, |hash| xxh3_64_with_seed(&hash.to_le_bytes(), of_mesh))
    }

    fn note(&mut self, bytes: &[u8]) {
        self.hash = Some(xxh3_64_with_seed(bytes, self.hash.unwrap_or(0)));
    }

    /// A mesh may name only files in its own folder or below.
    fn read(&mut self, name: &str) -> Parsed<Vec<u8>> {
        let is_below = Path::new(name)
            .components()
            .all(|part| matches!(part, std::path::Component::Normal(_) | std::path::Component::CurDir));
        let folder = self
            .mesh
            .and_then(Path::parent)
            .filter(|_| is_below)
            .ok_or_else(|| format!("it needs {name}, which is not in its folder"))?;
        let path = folder.join(name);
        let bytes = search::read_file(&path).map_err(|error| error.to_string())?;
        self.files.push(path);
        self.note(&bytes);
        Ok(bytes)
    }

    /// `NAME.toml` or `NAME.EXTENSION.toml`.
    fn side_file(&mut self) -> Parsed<SideFile> {
        let endings = |mesh: &Path| {
            ["toml", "TOML"].map(|ending| [mesh.with_added_extension(ending), mesh.with_extension(ending)])
        };
        let names = self.mesh.into_iter().flat_map(endings).flatten();
        let Some(name) =
            names.filter(|path| path.is_file()).find_map(|path| Some(path.file_name()?.to_str()?.to_owned()))
        else {
            return Ok(SideFile::default());
        };
        SideFile::parse(&text::decode(&self.read(&name)?)).map_err(|problem| format!("{name}, {problem}"))
    }
}

/// A named part of a mesh, in the mesh's own axes.
#[derive(Default)]
struct Object {
    name: String,
    triangles: Vec<[Vec3; 3]>,
    /// Without one, it is the middle of its underside.
    position: Option<Vec3>,
    keys: Vec<(String, String)>,
}

fn check_triangle_count(count: usize) -> Parsed<()> {
    if count > MOST_TRIANGLES {
        Err(format!("the mesh has more than {MOST_TRIANGLES} triangles; export a simpler one for collision"))
    } else {
        Ok(())
    }
}

/// An object's name in lower case, without the number that editors give to copies.
fn class_of(name: &str) -> String {
    let name = name.to_ascii_lowercase();
    let name = name.split(['.', ' ', '-', ':']).next().unwrap_or_default();
    let is_copy_number = |last: &str| last.bytes().all(|byte| byte.is_ascii_digit()) && last != "357";
    let name = name.rsplit_once('_').filter(|(_, last)| is_copy_number(last)).map_or(name, |(rest, _)| rest);
    if name.trim_end_matches(|c: char| c.is_ascii_digit()) == "spawn" { "info_player_deathmatch" } else { name }
        .to_owned()
}

/// An object that is solid only for a slip in its name.
fn misspelt(name: &str, class: &str) -> Option<String> {
    let (first, rest) = class.split_at(class.find('_').map_or(class.len(), |at| at + 1));
    let known = ["spawn", "ladder", "trigger_", "weapon_", "item_", "ammo_", "info_"];
    let meant = text::typo_of(first, known).filter(|_| first.len() >= 5)?;
    Some(format!("{name} is taken as a solid; did you mean {meant}{rest}?"))
}

fn assemble(format: Format, mut objects: Vec<Object>, companions: &mut Companions<'_>) -> Parsed<Drawing> {
    let side_file = companions.side_file()?;
    let axes =
        MeshAxes { unit: companions.axes.unit.or(side_file.axes.unit), up: companions.axes.up.or(side_file.axes.up) };
    companions.note(format!("{axes:?}").as_bytes());
    objects.extend(side_file.objects);
    let mut drawing = Drawing::new(format, Dialect::Quake3);
    if format == Format::Obj && (axes.unit.is_none() || axes.up.is_none()) {
        drawing.faults.push("OBJ states no unit or up axis, so metres and Y are assumed where --unit, --up and the side file say nothing".to_owned());
    }
    let (mut world, mut entities) = (Vec::new(), Vec::new());
    for Object { name, triangles, position, mut keys } in objects {
        let triangles: Vec<[Vec3; 3]> =
            triangles.into_iter().map(|corners| corners.map(|corner| axes.convert(corner))).collect();
        let position = position.map(|position| axes.convert(position));
        if !triangles
            .iter()
            .flatten()
            .chain(&position)
            .all(|point| point.abs().cmple(Vec3::splat(LARGEST_COORDINATE)).all())
        {
            return Err(format!(
                "{name} lies more than {LARGEST_COORDINATE} units from the origin; is the unit right?"
            ));
        }
        let (class, bounds) = (class_of(&name), Aabb::around(triangles.iter().flatten().copied()));
        let solids = || triangles.iter().filter_map(|corners| Brush::sheet(corners, Contents::SOLID));
        let filled = |contents: Contents| (!bounds.is_empty()).then(|| Brush::cuboid(bounds, contents));
        let brushes: Vec<Brush> = match class.as_str() {
            "ladder" => {
                drawing.ladders.extend(filled(Contents::SOLID).map(|_| bounds.grown(crate::source_bsp::LADDER_GRIP)));
                continue;
            }
            "water" | "slime" | "lava" | "clip" => {
                world.extend(filled(
                    Contents::from_name(&class.replace("clip", "player_clip").to_uppercase()).unwrap_or_default(),
                ));
                continue;
            }
            class if class.starts_with("trigger_") || class.starts_with("func_") => {
                filled(Contents::SOLID).into_iter().collect()
            }
            class if POINT_CLASSES.iter().any(|prefix| class.starts_with(prefix)) => {
                // A marker stands where the thing stands, but an entity's origin is 24 above that.
                let feet = position.unwrap_or(bounds.centre().with_z(bounds.min.z));
                let [x, y, z] = (feet + Vec3::Z * if class == "target_position" { 0.0 } else { 24.0 }).to_array();
                keys.push(("origin".to_owned(), format!("{x} {y} {z}")));
                Vec::new()
            }
            _ => {
                drawing.faults.extend(misspelt(&name, &class));
                drawing.geometry.triangles += triangles.len();
                world.extend(solids());
                continue;
            }
        };
        keys.insert(0, ("classname".to_owned(), class));
        entities.push((Entity::of(keys), brushes));
    }
    drawing.add(Entity::of(vec![("classname".to_owned(), "worldspawn".to_owned())]), Vec3::ZERO, world);
    entities.into_iter().for_each(|(entity, brushes)| drawing.add(entity, Vec3::ZERO, brushes));
    Ok(drawing)
}
