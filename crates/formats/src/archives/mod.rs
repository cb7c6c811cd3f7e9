//! The archives that games keep their maps in: zip files (`.pk3`) and Quake's `.pak` files.

mod package;
mod pk3_directory;

pub(crate) use self::package::{Package, normalised_name, packages_in};
pub use self::pk3_directory::Archive;
