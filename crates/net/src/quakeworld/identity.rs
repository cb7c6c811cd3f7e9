//! Who a client tells the server that it is.

use fragmind::native::{Mode, Team};
use fragmind_support::Random;

use super::colours::{COLOUR_COUNT, own_colours, team_colours};
use super::session::Session;
use super::wire::charset;
use crate::client::appearance::Appearance;
use crate::client::connection::ConnectRequest;
use crate::client::flood_limit::CommandChannel;
use crate::info_string;

/// A server kicks a client that changes its shirt more than six times in eight seconds.
const COLOUR_CHANGE_INTERVAL_SECONDS: f64 = 2.0;

const RATE_BYTES_PER_SECOND: u32 = 100_000;
const DOWNLOAD_RATE_BYTES_PER_SECOND: u32 = 1_000_000;
/// This asks for the printed text from obituaries up.
const MIN_PRINT_LEVEL: u32 = 1;
/// These are the checksums of the standard models. A server warns about a client that has others.
const PLAYER_MODEL_CHECKSUM: u32 = 33_168;
const EYES_MODEL_CHECKSUM: u32 = 6967;
/// This asks a full server to refuse the client, and not to make a spectator of it.
const NEVER_SPECTATE_FLAG: u32 = 2;

#[derive(Clone, Debug)]
pub(super) struct Identity {
    appearance: Appearance,
    /// The client wears these where neither its looks nor its team say otherwise.
    default_colours: [u8; 2],
    worn_colours: [u8; 2],
    next_colour_change: f64,
    /// A match that is under way lets a client back in only with the team that it had.
    pub raw_team_name: String,
    password: Option<String>,
    /// A server tells the clients of one address apart by this number.
    pub qport: u16,
}

impl Identity {
    pub fn new(request: &ConnectRequest<'_>, random: &mut Random) -> Self {
        let default_colours = [(); 2].map(|()| random.below(COLOUR_COUNT) as u8);
        Self {
            appearance: request.appearance.clone(),
            default_colours,
            worn_colours: own_colours(request.appearance, default_colours),
            next_colour_change: 0.0,
            raw_team_name: request.team_name.to_owned(),
            password: request
                .password
                .map(|password| charset::decode(password.as_bytes())),
            qport: random.below(1 << 16) as u16,
        }
    }

    pub fn name(&self) -> &str {
        &self.appearance.name
    }

    /// Returns the raw userinfo with which the client connects.
    pub fn userinfo(&self) -> String {
        let [top_colour, bottom_colour] = self.worn_colours;
        let mut userinfo = String::new();
        info_string::append(&mut userinfo, "name", self.name());
        info_string::append(&mut userinfo, "topcolor", top_colour);
        info_string::append(&mut userinfo, "bottomcolor", bottom_colour);
        info_string::append(&mut userinfo, "rate", RATE_BYTES_PER_SECOND);
        info_string::append(&mut userinfo, "drate", DOWNLOAD_RATE_BYTES_PER_SECOND);
        info_string::append(&mut userinfo, "msg", MIN_PRINT_LEVEL);
        info_string::append(&mut userinfo, "pmodel", PLAYER_MODEL_CHECKSUM);
        info_string::append(&mut userinfo, "emodel", EYES_MODEL_CHECKSUM);
        info_string::append(&mut userinfo, "svf", NEVER_SPECTATE_FLAG);
        if let Some(password) = &self.password {
            info_string::append(&mut userinfo, "password", password);
        }
        if !self.raw_team_name.is_empty() {
            info_string::append(&mut userinfo, "team", &self.raw_team_name);
        }
        if let Some(skin) = &self.appearance.skin {
            info_string::append(&mut userinfo, "skin", skin);
        }
        userinfo
    }

    pub fn set_password(&mut self, password: Option<&str>) {
        self.password = password.map(|password| charset::decode(password.as_bytes()));
    }

    /// Tells the server of a new name or skin. New colours follow with [`Self::update_colours`].
    pub fn set_appearance(&mut self, appearance: &Appearance, session: Option<&mut Session>) {
        if let Some(session) = session {
            if appearance.name != self.appearance.name {
                send_info(session, "name", &appearance.name);
            }
            if appearance.skin != self.appearance.skin {
                send_info(
                    session,
                    "skin",
                    appearance.skin.as_deref().unwrap_or_default(),
                );
            }
        }
        self.appearance.clone_from(appearance);
    }

    /// Puts on the colours of the client's team, or its own in a mode without teams.
    pub fn update_colours(
        &mut self,
        session: &mut Session,
        team: Option<Team>,
        mode: Mode,
        time: f64,
    ) {
        let colours = match team {
            Some(team) => team_colours(team, &session.roster, mode),
            None => own_colours(&self.appearance, self.default_colours),
        };
        if colours == self.worn_colours || time < self.next_colour_change {
            return;
        }
        self.worn_colours = colours;
        self.next_colour_change = time + COLOUR_CHANGE_INTERVAL_SECONDS;
        for (key, colour) in ["topcolor", "bottomcolor"].into_iter().zip(colours) {
            send_info(session, key, &colour.to_string());
        }
    }
}

fn send_info(session: &mut Session, key: &str, value: &str) {
    session.queue_command(format!("setinfo {key} \"{value}\""));
}
