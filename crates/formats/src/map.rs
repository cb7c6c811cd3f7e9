use std::fmt;
use std::path::{Path, PathBuf};

use fragmind_game::Mode;
use fragmind_support::text;
use fragmind_world::{Entity, Level, WaypointOrigin, Waypoints};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::error::Parsed;
use crate::limits::{self, LARGEST_TEXT};
use crate::model::Drawing;
use crate::waypoints::lookup::Lookup;
use crate::waypoints::{self, WaypointFile, WaypointFormat};
use crate::{
    Counts, Geometry, MapError, MeshAxes, built_in, interpret, mesh, quake_bsp, quake_map, quake3_bsp, source_bsp, vmf,
};

/// A map file's contents, whatever the game mode.
pub struct Map {
    /// The file's name, without folder or extension.
    pub name: String,
    /// Where it was read from, for messages.
    pub source: String,
    /// Its own, or those that have been laid over it.
    pub waypoints: Option<WaypointFile>,
    /// Every file that was read for it, such as its archive, its side file and its waypoints.
    pub files: Vec<PathBuf>,
    /// The bytes of a compiled map, for making copies.
    pub(crate) file: Vec<u8>,
    pub(crate) drawing: Drawing,
    pub(crate) fingerprint: u64,
    pub(crate) waypoint_origin: WaypointOrigin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Quake3Bsp,
    Bsp29,
    Bsp2,
    Bsp30,
    /// With its version.
    SourceBsp(i32),
    StandardMap,
    Valve220Map,
    /// Map source without brushes.
    Entities,
    Vmf,
    Gltf,
    Obj,
}

impl Format {
    pub fn description(self) -> &'static str {
        match self {
            Self::Quake3Bsp => "Quake III map",
            Self::Bsp29 | Self::Bsp2 => "Quake map",
            Self::Bsp30 => "Half-Life map",
            Self::SourceBsp(_) => "Source map",
            Self::StandardMap => "Map source",
            Self::Valve220Map => "Valve 220 map source",
            Self::Entities => "Entities without geometry",
            Self::Vmf => "Hammer map source",
            Self::Gltf | Self::Obj => "Mesh",
        }
    }

    pub fn is_compiled(self) -> bool {
        !self.is_source() && self != Self::Entities
    }

    /// Its author is at hand, and can mend it.
    fn is_source(self) -> bool {
        matches!(self, Self::StandardMap | Self::Valve220Map | Self::Vmf | Self::Gltf | Self::Obj)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Quake3Bsp => "IBSP46",
            Self::Bsp29 => "BSP29",
            Self::Bsp2 => "BSP2",
            Self::Bsp30 => "BSP30",
            Self::SourceBsp(version) => return write!(f, "VBSP{version}"),
            Self::StandardMap => "map-std",
            Self::Valve220Map => "map-220",
            Self::Entities => "ent",
            Self::Vmf => "vmf",
            Self::Gltf => "glTF",
            Self::Obj => "OBJ",
        })
    }
}

impl Map {
    /// Reads a map of any known format, which is told by its content. `source` names it in messages.
    pub fn parse(source: &str, bytes: &[u8]) -> Result<Self, MapError> {
        Self::parse_file(source, bytes, None, MeshAxes::default())
    }

    /// A mesh may need other files, which are looked for beside `path`.
    pub(crate) fn parse_file(
        source: &str,
        bytes: &[u8],
        path: Option<&Path>,
        axes: MeshAxes,
    ) -> Result<Self, MapError> {
        let mut companions = mesh::Companions::new(path, axes);
        let drawing = read(bytes, &mut companions).map_err(|problem| MapError::new(source, problem))?;
        limits::check_entity_count(drawing.entities.len()).map_err(|problem| MapError::new(source, problem))?;
        let file_name = source.rsplit(['/', '\\', ':']).next().unwrap_or(source);
        let name = text::printable(file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem));
        let is_compiled = drawing.format.is_compiled();
        let own = waypoints::entities::read(&drawing.entities, !is_compiled);
        let mut faults = waypoints::entities::faults(&drawing.entities, !is_compiled);
        // A map's source has all its classes checked.
        if drawing.format == Format::Entities {
            faults.extend(waypoints::entities::misspelt(&drawing.entities));
        }
        let stored = path.filter(|_| holds_only_waypoints(&drawing));
        let own = WaypointFile {
            source: source.to_owned(),
            format: WaypointFormat::Entities,
            waypoints: own,
            faults,
            stored: stored.map(|path| waypoints::saving::file_version(path, bytes)),
        };
        Ok(Self {
            name,
            source: source.to_owned(),
            waypoints: Some(own).filter(|own| !own.waypoints.points().is_empty()),
            file: if is_compiled { bytes.to_vec() } else { Vec::new() },
            drawing,
            fingerprint: companions.fingerprint(xxh3_64(bytes)),
            files: path.map(Path::to_owned).into_iter().chain(companions.files).collect(),
            waypoint_origin: WaypointOrigin::default(),
        })
    }

    /// Takes waypoints that the user has named in place of any others, unless they say that they are for another map.
    pub fn lay_over(&mut self, file: WaypointFile) -> Result<(), MapError> {
        let path = PathBuf::from(&file.source);
        self.use_waypoints(file)?;
        self.waypoint_origin.named_file = Some(path);
        Ok(())
    }

    /// Takes the waypoint file that is found for this map, if any is. One that will not do is only a fault, since nobody
    /// has asked for it.
    pub(crate) fn with_found_waypoints(mut self) -> Self {
        let lookup = Lookup { origin: &self.waypoint_origin, map_name: &self.name };
        let Some(path) = lookup.find() else { return self };
        let used = WaypointFile::open_any(&path).and_then(|file| self.use_waypoints(file));
        if let Err(error) = used {
            self.drawing.faults.push(format!("not used: {error}"));
        }
        self
    }

    fn use_waypoints(&mut self, file: WaypointFile) -> Result<(), MapError> {
        let file = file.for_map(&self.name)?;
        self.files.push(PathBuf::from(&file.source));
        self.waypoint_origin.loaded_file.clone_from(&file.stored);
        self.waypoints = Some(file);
        Ok(())
    }

    /// Returns the absolute path of the file whose waypoints have replaced the map's own, if any have.
    pub fn waypoint_file(&self) -> Option<PathBuf> {
        let WaypointOrigin { loaded_file, named_file, .. } = &self.waypoint_origin;
        let loaded = loaded_file.as_ref().map(|file| &file.path);
        loaded.or(named_file.as_ref()).map(|path| waypoints::saving::absolute(path))
    }

    /// Returns the waypoints in the file itself. A built-in map's waypoints count as part of it.
    pub fn own_waypoints(&self) -> Waypoints {
        match built_in::waypoints(&self.source) {
            Some(Ok(file)) => file.waypoints,
            Some(Err(_)) | None => waypoints::entities::read(self.entities(), false),
        }
    }

    pub(crate) fn holds_only_waypoints(&self) -> bool {
        holds_only_waypoints(&self.drawing)
    }

    pub(crate) fn is_latin1(&self) -> bool {
        self.drawing.is_latin1
    }

    /// Its entities are not whole without them.
    pub fn has_own_brushes(&self) -> bool {
        self.format().is_source()
    }

    /// This compiled map with the entities of another file in place of its own.
    pub(crate) fn with_entities_of(mut self, other: Self) -> Result<Self, MapError> {
        if self.drawing.submodels.is_empty() {
            return Err(MapError::new(
                &other.source,
                format!("entities can replace only those of a compiled map, which {} is not", self.source),
            ));
        }
        if other.entities().iter().all(waypoints::entities::is_waypoint) {
            return other.waypoints.map_or(Ok(()), |file| self.use_waypoints(file)).map(|()| self);
        }
        self.waypoints = other.waypoints;
        self.waypoint_origin.loaded_file = None;
        self.files.push(PathBuf::from(&other.source));
        let unfit = |problem| MapError::new(&other.source, format!("{problem}; it was not made for {}", self.source));
        self.drawing.set_entities(other.drawing.entities).map_err(unfit)?;
        self.fingerprint = xxh3_64_with_seed(&other.fingerprint.to_le_bytes(), self.fingerprint);
        self.source = format!("{} with {}", self.source, other.source);
        Ok(self)
    }

    pub fn format(&self) -> Format {
        self.drawing.format
    }

    /// What a QuakeWorld server knows it by, if one can load it.
    pub fn quakeworld_checksum(&self) -> Option<i32> {
        matches!(self.format(), Format::Bsp29 | Format::Bsp2 | Format::Bsp30)
            .then(|| quake_bsp::checksum(&self.file).ok())?
    }

    /// The name of the built-in game that it was made for.
    pub fn game(&self) -> &'static str {
        let game_of = |entity: &Entity| match entity.classname().as_str() {
            "info_player_british" => Some("battlegrounds"),
            "info_player_teamspawn" | "obj_sentrygun" | "obj_teleporter" | "bot_hint_sentrygun" => Some("fortress"),
            "bot_generator" | "bot_proxy" => {
                entity.get("class").filter(|class| !["", "auto"].contains(class)).and(Some("fortress"))
            }
            _ => None,
        };
        self.mode().game().or_else(|| self.entities().iter().find_map(game_of)).unwrap_or(self.drawing.dialect.game())
    }

    /// Returns the `_mode` key of its worldspawn, which names the mode that it is played in by default.
    pub fn mode_name(&self) -> Option<&str> {
        self.entities().first()?.get("_mode")
    }

    /// Returns the mode that [`Self::mode_name`] names if that is one of the library's own, and otherwise deathmatch.
    pub fn mode(&self) -> Mode {
        self.mode_name().and_then(|name| name.parse().ok()).unwrap_or_default()
    }

    pub fn entities(&self) -> &[Entity] {
        &self.drawing.entities
    }

    pub fn geometry(&self) -> Geometry {
        self.drawing.geometry
    }

    pub fn counts(&self) -> Counts {
        Counts::of(self)
    }

    /// What the map will not do as its author meant, one sentence each.
    pub fn faults(&self) -> Vec<String> {
        const LISTED: usize = 12;
        let props = self.counts().props;
        let unloaded = format!(
            "{props} props are models in other files, so their collision is not loaded: bots pass through them, and cannot stand on them"
        );
        let mut faults = Vec::from_iter((props > 0).then_some(unloaded));
        faults.extend_from_slice(&self.drawing.faults);
        if self.format().is_source() {
            faults.extend(interpret::faults(self));
        }
        let own = faults.iter().map(|fault| (&self.source, fault));
        let of_waypoints = self.waypoints.iter().flat_map(|file| file.faults.iter().map(|fault| (&file.source, fault)));
        let mut faults: Vec<String> =
            own.chain(of_waypoints).map(|(source, fault)| text::printable(&format!("{source}: {fault}"))).collect();
        if let Some(more @ 2..) = faults.len().checked_sub(LISTED) {
            faults.splice(LISTED.., [format!("{more} more faults are not listed")]);
        }
        faults
    }

    /// Like [`Self::level`], but also for a map that cannot be played.
    pub fn unchecked_level(&self, mode: Mode) -> Level {
        interpret::level(self, mode)
    }

    /// The map as `mode` plays it. Spawn points and pickups of other modes are kept, and marked as out of play.
    pub fn level(&self, mode: Mode) -> Result<Level, MapError> {
        let level = self.unchecked_level(mode);
        let problem = match self.format() {
            Format::Gltf | Format::Obj if level.spawns.is_empty() => {
                "the mesh has no spawn point; name a node `spawn`, or list some in a side file"
            }
            _ if level.spawns.is_empty() => "the map has no spawn point; add an info_player_deathmatch",
            _ if level.collision.bounds().is_empty() => "the map has no brushes, so there is nothing to stand on",
            _ => return Ok(level),
        };
        Err(MapError::new(&self.source, problem))
    }
}

fn holds_only_waypoints(drawing: &Drawing) -> bool {
    drawing.format == Format::Entities && drawing.entities.iter().all(waypoints::entities::is_waypoint)
}

fn read(bytes: &[u8], companions: &mut mesh::Companions<'_>) -> Parsed<Drawing> {
    const READABLE: &str = "fragmind reads the maps of Quake, Quake III, Half-Life and Source, and glTF and OBJ meshes";
    let foreign = match bytes {
        [] => return Err("the file is empty".into()),
        [b'I', b'B', b'S', b'P', 38, 0, 0, 0, ..] | [b'Q', b'B', b'S', b'P', ..] => "a Quake II map",
        [b'I', b'B', b'S', b'P', 4 | 22 | 59, 0, 0, 0, ..] => "a Call of Duty map",
        [b'I', b'B', b'S', b'P', ..] => return quake3_bsp::read(bytes),
        [29 | 30, 0, 0, 0, ..] | [b'B', b'S', b'P', b'2', ..] | [b'2', b'P', b'S', b'B', ..] => {
            return quake_bsp::read(bytes);
        }
        [b'V', b'B', b'S', b'P', ..] => return source_bsp::read(bytes),
        [b'g', b'l', b'T', b'F', ..] => return mesh::read_gltf(bytes, companions),
        [23..=28, 0, 0, 0, ..] => "a map of a Quake from before its release",
        [31, 0, 0, 0, ..] => "a Xash3D map (BSP31)",
        [b'R', b'B', b'S', b'P', ..] => "a Raven map (Jedi Knight, Soldier of Fortune)",
        [b'F', b'B', b'S', b'P', ..] => "a Qfusion map",
        [b'r', b'B', b'S', b'P', ..] => "a Titanfall map",
        [b'P', b'S', b'B', b'V', ..] => "a Source map for a console",
        _ if WaypointFile::parse("", &bytes[..bytes.len().min(4096)]).is_some() => {
            "a waypoint file, for use with --waypoints"
        }
        [b'P', b'K', 3, 4, ..] | [b'P', b'A', b'C', b'K', ..] => "an archive",
        _ if bytes.len() > LARGEST_TEXT => {
            return Err(format!(
                "this is no compiled map, and too large for map source; the limit is {} MiB",
                LARGEST_TEXT >> 20
            ));
        }
        _ => match text::decode(bytes) {
            source if source.starts_with("Version 2") => "Doom 3 map source",
            source if quake_map::is_map_source(&source) => return quake_map::read(&source),
            source if vmf::is_vmf(&source) => return vmf::read(&source),
            source if mesh::is_gltf(&source) => return mesh::read_gltf(source.as_bytes(), companions),
            source if mesh::is_obj(&source) => return mesh::read_obj(&source, companions),
            _ => "not a map",
        },
    };
    Err(format!("this is {foreign}; {READABLE}"))
}
