//! Ways from one floor to another along which a host moves its players.

use serde::{Deserialize, Serialize};

use crate::{LinkId, Team, Vec3};

/// A ladder, a lift or the like, which bots cannot find from the level's geometry.
///
/// A bot walks to one end. From then on its [`Command::link`](crate::Command::link) names the link,
/// and its [`velocity`](crate::Command::velocity) leads along it, until you report it at the other
/// end. Move it by that velocity, or in your own way.
///
/// ```
/// # use fragmind::{Link, LinkKind, Team};
/// let mut zip_line = Link::new(LinkKind::ZipLine, [0.0, 12.0, 0.0], [40.0, 0.0, 0.0], 3.0);
/// zip_line.two_way = false;
/// zip_line.team = Some(Team::Red);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Link {
    /// The kind decides how a bot's velocity leads along the link.
    pub kind: LinkKind,
    /// A player stands here, on the floor, to get on.
    pub from: Vec3,
    /// A player stands here, on the floor, after getting off.
    pub to: Vec3,
    /// A ladder or a lift goes straight up and down through this point. By default that is the
    /// lower end.
    pub shaft: Option<Vec3>,
    /// Routes count the link as this many seconds, from 0.01 to 600. Include the usual wait. A bot
    /// gives up after twice this and four seconds more.
    pub seconds: f32,
    /// The link may be taken from either end, which is the default.
    pub two_way: bool,
    /// Only this team takes the link. By default everybody does.
    pub team: Option<Team>,
    /// No bot gets on while this is false.
    pub enabled: bool,
}

impl Link {
    /// Creates a link that everybody may take in both directions.
    pub fn new(kind: LinkKind, from: Vec3, to: Vec3, seconds: f32) -> Self {
        Self {
            kind,
            from,
            to,
            shaft: None,
            seconds,
            two_way: true,
            team: None,
            enabled: true,
        }
    }
}

/// What a link is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum LinkKind {
    /// The velocity leads to the shaft, up or down it at climbing speed, and off at the end.
    Ladder,
    /// The velocity leads as on a ladder, at the lift's speed. Hold the bot back until your
    /// platform is there.
    Lift,
    /// The velocity leads straight to the end, over whatever is in between.
    Vault,
    /// The velocity leads straight to the end.
    ZipLine,
    /// The velocity is zero. Put the bot at the end.
    Teleporter,
}

/// The link that a bot is on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct OnLink {
    /// This is which link it is.
    pub id: LinkId,
    /// This is the link's kind.
    pub kind: LinkKind,
    /// This is the end that the bot is going to.
    pub destination: Vec3,
}
