//! Reads plain meshes as levels. An object's name tells what it is, and a side file can give the
//! axes and more entities.

#[cfg(feature = "gltf")]
pub(crate) mod gltf;
#[cfg(feature = "obj")]
pub(crate) mod obj;

mod axes;
mod conversion;
mod names;
mod object;
#[cfg(feature = "obj")]
mod polygon;
mod side_file;
mod spawn_placement;

pub use self::axes::{MeshAxes, MeshUnit, UpAxis};
pub(crate) use self::side_file::SideFile;
