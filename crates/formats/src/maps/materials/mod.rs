//! What a texture does to its brush and its face. The game's own definitions decide where they can
//! be found, and otherwise the texture's name does.

mod names;
mod quake2;
mod shaders;
mod source;

use std::collections::{BTreeMap, HashMap};

use bitflags::bitflags;
use fragmind_world::{Contents, Surface};

use super::quake_map::FaceFlags;
use crate::companions::{Companions, GameFiles};
use crate::map_data::Dialect;

/// Quake III's editors mark a detail brush with this content flag.
const QUAKE3_DETAIL: u32 = 1 << 27;

bitflags! {
    /// What a texture tells the compiler, besides the contents.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(super) struct Role: u8 {
        /// The brush marks its entity's pivot.
        const ORIGIN = 1;
        const LADDER = 1 << 1;
        /// The brush is empty, whatever its other faces are.
        const HINT = 1 << 2;
        /// The brush does not seal the map.
        const DETAIL = 1 << 3;
    }
}

/// The effect of a texture on collision.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Material {
    pub contents: Contents,
    pub surface: Surface,
    pub roles: Role,
}

impl Material {
    pub fn of_contents(contents: Contents) -> Self {
        Self {
            contents,
            ..Self::default()
        }
    }

    fn of_role(roles: Role) -> Self {
        Self {
            roles,
            ..Self::default()
        }
    }

    /// Combines the materials of a brush's faces. One face of water or clip decides, since the other
    /// faces are usually just hidden.
    pub fn of_brush(faces: &[Self]) -> Self {
        let roles: Role = faces.iter().map(|face| face.roles).collect();
        let mut contents: Contents = faces.iter().map(|face| face.contents).collect();
        if roles.contains(Role::HINT) {
            contents = Contents::empty();
        } else if contents != Contents::SOLID {
            contents -= Contents::SOLID;
        }
        Self {
            roles,
            ..Self::of_contents(contents)
        }
    }

    pub fn seals(self) -> bool {
        self.contents == Contents::SOLID && !self.roles.contains(Role::DETAIL)
    }
}

/// The materials of one map.
pub(super) struct Materials {
    dialect: Dialect,
    files: Option<GameFiles>,
    shaders: HashMap<String, Material>,
    /// These have been asked for, by their names in lower case.
    used: BTreeMap<String, Material>,
}

impl Materials {
    pub fn new(dialect: Dialect, companions: &Companions<'_>) -> Self {
        let has_definitions =
            matches!(dialect, Dialect::Quake2 | Dialect::Quake3 | Dialect::Source);
        let mut files = has_definitions.then(|| companions.all_game_files());
        let shaders = match &mut files {
            Some(files) if dialect == Dialect::Quake3 => shaders::read_all(&files.shader_scripts()),
            Some(_) | None => HashMap::new(),
        };
        Self {
            dialect,
            files,
            shaders,
            used: BTreeMap::new(),
        }
    }

    pub fn get(&mut self, texture: &str, flags: Option<FaceFlags>) -> Material {
        let flags = flags.unwrap_or_default();
        if self.dialect == Dialect::Quake2 && (flags.contents != 0 || quake2::is_tool(flags)) {
            return quake2::from_flags(flags);
        }
        let name = texture.to_ascii_lowercase().replace('\\', "/");
        let mut material = match self.used.get(&name) {
            Some(&material) => material,
            None => {
                let material = self.look_up(&name);
                self.used.insert(name, material);
                material
            }
        };
        if self.dialect == Dialect::Quake3 && flags.contents & QUAKE3_DETAIL != 0 {
            material.roles |= Role::DETAIL;
        }
        material
    }

    /// Describes all the materials that have been used. The level depends on them as on its file.
    pub fn summary(&self) -> String {
        format!("{:?}", self.used)
    }

    fn look_up(&mut self, name: &str) -> Material {
        let files = self.files.as_mut();
        let defined = match self.dialect {
            Dialect::Quake2 => files.and_then(|files| quake2::from_texture_file(files, name)),
            Dialect::Quake3 => self
                .shaders
                .get(name.trim_start_matches("textures/"))
                .copied(),
            Dialect::Source => files.and_then(|files| source::from_material_file(files, name)),
            Dialect::Quake | Dialect::HalfLife => None,
        };
        defined.unwrap_or_else(|| names::guess(name, self.dialect))
    }
}
