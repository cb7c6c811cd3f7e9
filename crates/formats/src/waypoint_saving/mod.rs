//! Writes edited waypoints to files: saving to the file in use, and exporting in other formats.

mod export;
mod fidelity;
mod file_in_use;
mod saving;
mod writing;

pub use self::export::Exporter;
pub use self::fidelity::same_waypoints;
pub use self::file_in_use::{FileInUse, NewGraphFormat};
pub use self::saving::{Overwrite, SaveError, SaveReport};
