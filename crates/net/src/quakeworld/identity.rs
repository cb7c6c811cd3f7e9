//! Who a client tells the server that it is.

use fragmind::native::Team;
use fragmind_support::Random;

use crate::client::BOT_NAME_PREFIX;
use crate::client::connection::ConnectRequest;
use crate::client::units::colour_from_hue;
use crate::{info_string, text};

const COLOUR_COUNT: usize = 14;
const RATE_BYTES_PER_SECOND: u32 = 100_000;
const DOWNLOAD_RATE_BYTES_PER_SECOND: u32 = 1_000_000;
/// This asks for the printed text from obituaries up.
const MIN_PRINT_LEVEL: u32 = 1;
/// These are the checksums of the standard models. A server warns about a client that has others.
const PLAYER_MODEL_CHECKSUM: u32 = 33_168;
const EYES_MODEL_CHECKSUM: u32 = 6967;

#[derive(Clone, Debug)]
pub(super) struct Identity {
    pub userinfo: String,
    /// A server tells the clients of one address apart by this number.
    pub qport: u16,
}

impl Identity {
    pub fn new(request: &ConnectRequest<'_>, random: &mut Random) -> Self {
        let [top_colour, bottom_colour] = request.looks.colours.map(|hue| {
            let random_colour = random.below(COLOUR_COUNT);
            hue.map_or(random_colour, |hue| colour_from_hue(hue, COLOUR_COUNT))
        });
        // A match that is under way lets nobody in without a team.
        let random_team = Team::RED_AND_BLUE[random.below(Team::RED_AND_BLUE.len())];
        let team = request.team.unwrap_or(random_team);
        let qport = random.below(1 << 16) as u16;

        let mut userinfo = String::new();
        info_string::append(
            &mut userinfo,
            "name",
            format!("{BOT_NAME_PREFIX}{}", request.name),
        );
        info_string::append(&mut userinfo, "topcolor", top_colour);
        info_string::append(&mut userinfo, "bottomcolor", bottom_colour);
        info_string::append(&mut userinfo, "rate", RATE_BYTES_PER_SECOND);
        info_string::append(&mut userinfo, "drate", DOWNLOAD_RATE_BYTES_PER_SECOND);
        info_string::append(&mut userinfo, "msg", MIN_PRINT_LEVEL);
        info_string::append(&mut userinfo, "pmodel", PLAYER_MODEL_CHECKSUM);
        info_string::append(&mut userinfo, "emodel", EYES_MODEL_CHECKSUM);
        if let Some(password) = request.password {
            info_string::append(&mut userinfo, "password", password);
        }
        info_string::append(&mut userinfo, "team", team.name());
        if let Some(skin) = &request.looks.skin {
            info_string::append(&mut userinfo, "skin", text::sanitize_name(skin));
        }
        Self { userinfo, qport }
    }
}
