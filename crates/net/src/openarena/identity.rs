//! Who a client tells the server that it is.

use fragmind::native::Looks;
use fragmind_support::Random;

use crate::client::BOT_NAME_PREFIX;
use crate::client::connection::ConnectRequest;
use crate::client::units::colour_from_hue;
use crate::{info_string, text};

const MODELS: [&str; 8] = [
    "sarge", "major", "grism", "kyonshi", "merman", "sergei", "gargoyle", "penguin",
];
/// Quake III numbers its player colours from 1.
const COLOUR_COUNT: usize = 7;
/// A GUID is this many groups of four hexadecimal digits.
const GUID_GROUPS: usize = 8;
const RATE_BYTES_PER_SECOND: u32 = 90_000;
/// A server caps this at its own frame rate, so it asks for every frame.
const SNAPSHOTS_PER_SECOND: u32 = 1000;
const NO_HANDICAP: u32 = 100;

#[derive(Clone, Debug)]
pub(super) struct Identity {
    /// The userinfo without the keys that the handshake adds.
    pub userinfo: String,
    /// A server tells the clients of one address apart by this number.
    pub qport: u16,
    /// A server echoes this number with its challenge.
    pub nonce: u32,
}

impl Identity {
    pub fn new(request: &ConnectRequest<'_>, random: &mut Random) -> Self {
        let guid: String = (0..GUID_GROUPS)
            .map(|_| format!("{:04X}", random.below(1 << 16)))
            .collect();
        let default_model = MODELS[random.below(MODELS.len())];
        let qport = random.below(1 << 16) as u16;
        let nonce = random.below(1 << 31) as u32;

        // A server takes the first value of a repeated key, so the looks override the default
        // model.
        let mut userinfo = looks_info(request.looks);
        info_string::append(
            &mut userinfo,
            "name",
            format!("{BOT_NAME_PREFIX}{}", request.name),
        );
        info_string::append(&mut userinfo, "rate", RATE_BYTES_PER_SECOND);
        info_string::append(&mut userinfo, "snaps", SNAPSHOTS_PER_SECOND);
        append_model(&mut userinfo, default_model);
        info_string::append(&mut userinfo, "handicap", NO_HANDICAP);
        info_string::append(&mut userinfo, "cg_delag", 1);
        info_string::append(&mut userinfo, "cl_guid", guid);
        if let Some(password) = request.password {
            info_string::append(&mut userinfo, "password", password);
        }
        Self {
            userinfo,
            qport,
            nonce,
        }
    }
}

fn looks_info(looks: &Looks) -> String {
    let mut info = String::new();
    for (key, hue) in ["color1", "color2"].into_iter().zip(looks.colours) {
        if let Some(hue) = hue {
            info_string::append(&mut info, key, 1 + colour_from_hue(hue, COLOUR_COUNT));
        }
    }
    if let Some(skin) = &looks.skin {
        append_model(&mut info, &text::sanitize_name(skin));
    }
    info
}

fn append_model(info: &mut String, model: &str) {
    info_string::append(info, "model", model);
    info_string::append(info, "team_model", model);
}
