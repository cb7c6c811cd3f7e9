//! Who a client tells the server that it is.

use fragmind_support::Random;

use crate::client::appearance::{Appearance, PaletteColour, nearest_colour};
use crate::client::connection::ConnectRequest;
use crate::info_string;

const MODELS: [&str; 8] = [
    "sarge", "major", "grism", "kyonshi", "merman", "sergei", "gargoyle", "penguin",
];
/// These are the game's red, yellow, green, cyan, blue and magenta.
const PALETTE: [PaletteColour; 6] = [
    PaletteColour { number: 4, hue: 0 },
    PaletteColour { number: 6, hue: 43 },
    PaletteColour { number: 2, hue: 85 },
    PaletteColour {
        number: 3,
        hue: 128,
    },
    PaletteColour {
        number: 1,
        hue: 170,
    },
    PaletteColour {
        number: 5,
        hue: 213,
    },
];
/// A GUID is this many groups of four hexadecimal digits.
const GUID_GROUPS: usize = 8;
const RATE_BYTES_PER_SECOND: u32 = 90_000;
/// A server caps this at its own frame rate, so it asks for every frame.
const SNAPSHOTS_PER_SECOND: u32 = 1000;
const NO_HANDICAP: u32 = 100;

#[derive(Clone, Debug, Default)]
pub(super) struct Identity {
    /// The userinfo without the keys that the handshake adds.
    pub userinfo: String,
    /// A server tells the clients of one address apart by this number.
    pub qport: u16,
    /// A server echoes this number with its challenge.
    pub nonce: u32,
    pub player: PlayerSettings,
}

/// What the userinfo is made from.
#[derive(Clone, Debug, Default)]
pub(super) struct PlayerSettings {
    pub appearance: Appearance,
    password: Option<String>,
    /// The client wears this if its looks name no model.
    default_model: &'static str,
    guid: String,
}

impl Identity {
    pub fn new(request: &ConnectRequest<'_>, random: &mut Random) -> Self {
        let player = PlayerSettings {
            appearance: request.appearance.clone(),
            password: request.password.map(str::to_owned),
            guid: (0..GUID_GROUPS)
                .map(|_| format!("{:04X}", random.below(1 << 16)))
                .collect(),
            default_model: MODELS[random.below(MODELS.len())],
        };
        Self {
            userinfo: player.userinfo(),
            qport: random.below(1 << 16) as u16,
            nonce: random.below(1 << 31) as u32,
            player,
        }
    }

    pub fn set_appearance(&mut self, appearance: &Appearance) {
        self.player.appearance.clone_from(appearance);
        self.userinfo = self.player.userinfo();
    }

    pub fn set_password(&mut self, password: Option<&str>) {
        self.player.password = password.map(str::to_owned);
        self.userinfo = self.player.userinfo();
    }
}

impl PlayerSettings {
    fn userinfo(&self) -> String {
        let Appearance { name, skin, hues } = &self.appearance;
        let model = skin.as_deref().unwrap_or(self.default_model);
        let mut userinfo = String::new();
        info_string::append(&mut userinfo, "name", name);
        info_string::append(&mut userinfo, "rate", RATE_BYTES_PER_SECOND);
        info_string::append(&mut userinfo, "snaps", SNAPSHOTS_PER_SECOND);
        for key in ["model", "headmodel", "team_model", "team_headmodel"] {
            info_string::append(&mut userinfo, key, model);
        }
        for (key, hue) in ["color1", "color2"].into_iter().zip(hues) {
            if let Some(hue) = hue {
                info_string::append(&mut userinfo, key, nearest_colour(*hue, &PALETTE));
            }
        }
        info_string::append(&mut userinfo, "handicap", NO_HANDICAP);
        info_string::append(&mut userinfo, "cg_delag", 1);
        info_string::append(&mut userinfo, "cl_guid", &self.guid);
        if let Some(password) = &self.password {
            info_string::append(&mut userinfo, "password", password);
        }
        userinfo
    }
}
