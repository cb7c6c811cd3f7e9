//! A zone, a flag, a bomb or a bomb site.

use fragmind::{Objective, ObjectiveKind, PlayerId};
use godot::classes::notify::Node3DNotification;
use godot::prelude::*;

use crate::convert::{Team, to_array, unless_freed, warnings};

#[derive(Clone, Copy, Default, PartialEq, Eq, GodotConvert, Var, Export)]
#[godot(via = i64)]
pub enum Kind {
    #[default]
    Zone,
    Flag,
    DroppedFlag,
    BombSite,
    Bomb,
    PlantedBomb,
}

/// Something that teams play for. Put it on the floor.
///
/// Your game decides who takes it and what that scores, and keeps these properties up to date.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct FragmindObjective {
    /// This says how the objective is played for.
    #[export]
    kind: Kind,
    /// This team holds the zone, defends the site, or owns the flag or the bomb.
    #[export]
    team: Team,
    /// A zone is held, and a bomb planted or defused, within this distance.
    #[export(range = (0.1, 50.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = 3.0)]
    radius: f32,
    /// Planting or defusing takes this long.
    #[export(range = (0.0, 60.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = 3.0)]
    work_time: f32,
    /// This player's body carries the flag or the bomb.
    #[var(get = get_carrier)]
    carrier: Option<Gd<Node>>,
    /// A dropped flag lies at this global position.
    #[var]
    dropped_at: Vector3,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for FragmindObjective {
    fn on_notification(&mut self, what: Node3DNotification) {
        if what == Node3DNotification::ENTER_TREE {
            super::join_level(self.to_gd().upcast());
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings(&[(
            self.kind != Kind::Zone && self.team == Team::None,
            "Every kind but a zone needs a team.",
        )])
    }
}

#[godot_api]
impl FragmindObjective {
    /// A zone is taken by standing in it.
    #[constant]
    const KIND_ZONE: i64 = Kind::Zone as i64;
    /// A flag is at its stand, which is this node, or with its `carrier`.
    #[constant]
    const KIND_FLAG: i64 = Kind::Flag as i64;
    /// A flag lies at `dropped_at`.
    #[constant]
    const KIND_DROPPED_FLAG: i64 = Kind::DroppedFlag as i64;
    /// The team's enemies plant a bomb here, by holding the use key.
    #[constant]
    const KIND_BOMB_SITE: i64 = Kind::BombSite as i64;
    /// A bomb lies at this node, or is with its `carrier`.
    #[constant]
    const KIND_BOMB: i64 = Kind::Bomb as i64;
    /// A bomb ticks at this node. Tell its fuse with the level's `report_time_left`.
    #[constant]
    const KIND_PLANTED_BOMB: i64 = Kind::PlantedBomb as i64;

    /// Returns `carrier`, or `null` once that has been freed.
    #[func]
    fn get_carrier(&self) -> Option<Gd<Node>> {
        unless_freed(self.carrier.as_ref())
    }
}

impl FragmindObjective {
    /// `player_of` gives the player that a node stands for.
    pub fn describe(&self, player_of: impl Fn(InstanceId) -> Option<PlayerId>) -> Objective {
        let carrier = self
            .carrier
            .as_ref()
            .and_then(|carrier| player_of(carrier.instance_id_unchecked()));
        let radius = self.radius;
        let seconds = self.work_time;
        let kind = match self.kind {
            Kind::Zone => ObjectiveKind::Zone(radius),
            Kind::Flag => carrier.map_or(ObjectiveKind::Flag, ObjectiveKind::CarriedFlag),
            Kind::DroppedFlag => ObjectiveKind::DroppedFlag(to_array(self.dropped_at)),
            Kind::BombSite => ObjectiveKind::BombSite { radius, seconds },
            Kind::Bomb => carrier.map_or(ObjectiveKind::DroppedBomb, ObjectiveKind::CarriedBomb),
            Kind::PlantedBomb => ObjectiveKind::PlantedBomb { radius, seconds },
        };
        Objective::new(
            kind,
            to_array(self.base().get_global_position()),
            self.team.into(),
        )
    }
}
