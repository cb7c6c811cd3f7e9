//! A ladder, a lift or the like, and the links of Godot's own navigation.

use fragmind::{Link, LinkKind};
use godot::classes::NavigationLink3D;
use godot::classes::notify::Node3DNotification;
use godot::prelude::*;

use crate::convert::{Team, to_array, warnings};

#[derive(Clone, Copy, Default, PartialEq, Eq, GodotConvert, Var, Export)]
#[godot(via = i64)]
pub enum Kind {
    #[default]
    Ladder,
    Lift,
    Vault,
    ZipLine,
    Teleporter,
}

/// A ladder, a lift or another way along which your game moves players. It leads from this node to `end`.
///
/// Bots find jumps and drops by themselves, so those need no link. Both ends must be on the floor, where
/// a player has room. A `NavigationLink3D` is taken as a vault.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct FragmindLink {
    /// This decides how a bot's velocity leads along the link.
    #[export]
    kind: Kind,
    /// A player stands here, relative to this node, after getting off.
    #[export]
    #[init(val = Vector3::new(0.0, 3.0, -1.0))]
    end: Vector3,
    /// Routes count the link as this long. Include the usual wait.
    #[export(range = (0.01, 60.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = 2.0)]
    travel_time: f32,
    /// The link may be taken from either end.
    #[export]
    #[init(val = true)]
    two_way: bool,
    /// Only this team takes the link. With none, everybody does.
    #[export]
    team: Team,
    /// No bot gets on while this is off.
    #[export]
    #[init(val = true)]
    enabled: bool,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for FragmindLink {
    fn on_notification(&mut self, what: Node3DNotification) {
        if what == Node3DNotification::ENTER_TREE {
            super::join_level(self.to_gd().upcast());
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings(&[(
            self.end == Vector3::ZERO,
            "The link leads nowhere. Set its end.",
        )])
    }
}

#[godot_api]
impl FragmindLink {
    /// The velocity leads straight up or down over the lower end, and then off.
    #[constant]
    const KIND_LADDER: i64 = Kind::Ladder as i64;
    /// The velocity leads as on a ladder, at the lift's speed.
    #[constant]
    const KIND_LIFT: i64 = Kind::Lift as i64;
    /// The velocity leads straight to the end, over whatever is in between.
    #[constant]
    const KIND_VAULT: i64 = Kind::Vault as i64;
    /// The velocity leads straight to the end.
    #[constant]
    const KIND_ZIP_LINE: i64 = Kind::ZipLine as i64;
    /// The velocity is zero. Put the bot at the end.
    #[constant]
    const KIND_TELEPORTER: i64 = Kind::Teleporter as i64;
}

impl FragmindLink {
    fn describe(&self) -> Link {
        let kind = match self.kind {
            Kind::Ladder => LinkKind::Ladder,
            Kind::Lift => LinkKind::Lift,
            Kind::Vault => LinkKind::Vault,
            Kind::ZipLine => LinkKind::ZipLine,
            Kind::Teleporter => LinkKind::Teleporter,
        };
        let start = self.base().get_global_position();
        let end = self.base().to_global(self.end);
        let mut link = Link::new(kind, to_array(start), to_array(end), self.travel_time);
        link.two_way = self.two_way;
        link.team = self.team.into();
        link.enabled = self.enabled;
        link
    }
}

/// Returns `None` unless the node is a link of fragmind's or of Godot's. Players run at `speed`.
pub fn describe_link(node: &Gd<Node3D>, speed: f32) -> Option<Link> {
    /// A link that costs Godot's agents nothing still takes a bot this long.
    const MIN_SECONDS: f32 = 0.1;

    if let Ok(link) = node.clone().try_cast::<FragmindLink>() {
        return Some(link.bind().describe());
    }
    let godots = node.clone().try_cast::<NavigationLink3D>().ok()?;
    let start = godots.get_global_start_position();
    let end = godots.get_global_end_position();
    // Godot's costs are distances.
    let cost = godots.get_enter_cost() + godots.get_travel_cost() * start.distance_to(end);
    let mut link = Link::new(
        LinkKind::Vault,
        to_array(start),
        to_array(end),
        (cost / speed).max(MIN_SECONDS),
    );
    link.two_way = godots.is_bidirectional();
    link.enabled = godots.is_enabled();
    Some(link)
}
