//! The file formats that a map can be read from.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapFormat {
    Quake3Bsp,
    Bsp29,
    Bsp2,
    Bsp30,
    /// The number is the file's version.
    SourceBsp(i32),
    StandardMap,
    Valve220Map,
    /// The file is map source without brushes.
    Entities,
    Vmf,
    Gltf,
    Obj,
}

impl MapFormat {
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
        !self.is_editable() && self != Self::Entities
    }

    /// Returns whether this is an editor's file with geometry, whose faults its author can mend.
    pub(crate) fn is_editable(self) -> bool {
        matches!(
            self,
            Self::StandardMap | Self::Valve220Map | Self::Vmf | Self::Gltf | Self::Obj
        )
    }

    /// Returns whether this is a compiled map of Quake or Half-Life.
    pub(crate) fn is_quake_bsp(self) -> bool {
        matches!(self, Self::Bsp29 | Self::Bsp2 | Self::Bsp30)
    }

    pub(crate) fn is_mesh(self) -> bool {
        matches!(self, Self::Gltf | Self::Obj)
    }
}

impl fmt::Display for MapFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = match self {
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
        };
        f.pad(name)
    }
}
