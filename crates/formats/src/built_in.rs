/// The map that is played when none is named.
pub const DEFAULT_MAP: &str = "cistern";

pub(crate) const MAPS: &[(&str, &[u8])] = &[(DEFAULT_MAP, include_bytes!("../maps/cistern.map"))];
