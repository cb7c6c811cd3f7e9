//! Reads plain meshes as levels. An object's name tells what it is, and a side file can give the
//! axes and more entities.

#[cfg(feature = "gltf")]
pub(crate) mod gltf;
#[cfg(feature = "obj")]
pub(crate) mod obj;

mod axes;
mod companions;
mod conversion;
mod object;
mod side_file;

pub use self::axes::{MeshAxes, MeshUnit, UpAxis};
pub(crate) use self::companions::Companions;
