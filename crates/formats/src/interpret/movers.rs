//! Doors, lifts, buttons, breakables and everything else that moves.

use fragmind_world::{Aabb, Crush, Effect, Motion, Mover, MoverId, MoverKind, Trigger, Vec3, Volume};

use super::{Dialect, Interpreter, Keys, Thing};
use crate::model::Model;

pub(super) const CLASSES: [&str; 12] = [
    "func_door",
    "func_door_rotating",
    "func_door_secret",
    "func_movelinear",
    "func_plat",
    "func_button",
    "func_rot_button",
    "func_bobbing",
    "func_train",
    "func_rotating",
    "func_breakable",
    "func_breakable_surf",
];

/// The games deal a mover's `dmg` once in each of their frames.
const FRAMES_PER_SECOND: f32 = 20.0;

/// Whether an entity with brushes is a solid that moves.
pub(super) fn moves(thing: &Thing<'_>, dialect: Dialect) -> bool {
    const PASSABLE: u32 = 8;
    let (entity, is_valve) = (thing.entity, dialect.is_valve());
    match thing.class.as_str() {
        "func_door" | "func_train" => !(is_valve && entity.has_flag(PASSABLE)),
        "func_door_rotating" | "func_movelinear" => is_valve && !entity.has_flag(PASSABLE),
        "func_door_secret" => dialect == Dialect::Quake,
        // Flag 1 starts it, and flag 64 makes it no solid.
        "func_rotating" => !is_valve || (entity.has_flag(1) && !entity.has_flag(64)),
        "func_rot_button" => is_valve && !entity.has_flag(1),
        // Material 7 is glass that does not break.
        "func_breakable" | "func_breakable_surf" => is_valve && entity.number("material") != Some(7.0),
        class => CLASSES.contains(&class),
    }
}

/// What sets a mover off, besides being a target.
#[derive(Clone, Copy, Default)]
struct Switches {
    touch: bool,
    shot: bool,
    use_key: bool,
}

impl Interpreter<'_> {
    /// Also adds the triggers that doors and lifts bring with them.
    pub(super) fn movers(&self, triggers: &mut Vec<Trigger>) -> Vec<Mover> {
        let things: Vec<(&Thing<'_>, &Model)> =
            self.things.iter().filter_map(|thing| thing.mover.and(Some((thing, thing.model?)))).collect();
        let mut movers: Vec<Mover> = Vec::new();
        for (id, &(thing, model)) in things.iter().enumerate() {
            let partner = things[..id].iter().position(|&other| self.move_together(other, (thing, model)));
            movers.push(self.mover(thing, model, partner.map_or(id as MoverId, |partner| movers[partner].leader)));
        }
        for (id, mover) in (0..).zip(&movers) {
            let team = || things.iter().zip(&movers).filter(|(_, member)| member.leader == id);
            let key = team().map(|((thing, _), _)| self.key_for(thing)).max().unwrap_or(0);
            let is_automatic = key != 0 || team().all(|((thing, _), member)| self.switches(thing, member.kind).touch);
            let at_rest = team().filter_map(|((_, model), member)| Some(model.bounds.at(member.slide()?.rest)));
            let bounds = at_rest.reduce(Aabb::union).filter(|_| is_automatic).and_then(|bounds| {
                if key == 0 { self.own_trigger(mover.kind, bounds) } else { Some(bounds.grown(Vec3::splat(2.0))) }
            });
            let trigger = |bounds: Aabb| {
                Trigger::new(
                    Volume { bounds, shape: None },
                    vec![Effect::Move(id).into()],
                    if key == 0 { 0.0 } else { f32::INFINITY },
                )
            };
            triggers.extend(bounds.map(|bounds| Trigger { key, ..trigger(bounds) }));
        }
        movers
    }

    /// Quake III teams movers up by name; Quake joins doors that touch.
    fn move_together(&self, (a, a_model): (&Thing<'_>, &Model), (b, b_model): (&Thing<'_>, &Model)) -> bool {
        const DO_NOT_LINK: u32 = 4;
        let links = |door: &Thing<'_>| door.class == "func_door" && !door.entity.has_flag(DO_NOT_LINK);
        let touch = || a_model.placed_bounds().grown(Vec3::ONE).overlaps(&b_model.placed_bounds());
        match self.dialect {
            Dialect::Quake3 => a.entity.get("team").is_some_and(|team| b.entity.get("team") == Some(team)),
            Dialect::Quake => links(a) && links(b) && touch(),
            // The leaves of a double door share a name, and so always open together.
            _ => {
                a.class.starts_with("func_door")
                    && a.class == b.class
                    && a.name().is_some()
                    && a.name() == b.name()
                    && touch()
            }
        }
    }

    /// The bit of the key that a door asks for: 1 for the silver one and 2 for the gold.
    pub(super) fn key_for(&self, thing: &Thing<'_>) -> u8 {
        let is_keyed = self.dialect == Dialect::Quake && thing.class == "func_door";
        [16, 8].into_iter().position(|flag| is_keyed && thing.entity.has_flag(flag)).map_or(0, |at| 1 << at)
    }

    fn switches(&self, thing: &Thing<'_>, kind: MoverKind) -> Switches {
        let (entity, is_named) = (thing.entity, thing.name().is_some());
        let (has_health, flag) = (entity.non_zero("health").is_some(), |flag: u32| entity.has_flag(flag));
        let [touch, shot, use_key] = match (kind, self.dialect) {
            (MoverKind::Perpetual, _) => [false; 3],
            (MoverKind::Breakable, _) => [false, !flag(1) || thing.class.ends_with("surf"), false],
            (MoverKind::Lift, _) => [!is_named || self.dialect != Dialect::Quake3, false, false],
            (MoverKind::Door, _) if thing.class == "func_door_secret" => {
                [false, (!is_named || flag(16)) && !flag(8), false]
            }
            (MoverKind::Door, Dialect::Quake | Dialect::Quake3) => [!is_named && !has_health, has_health, false],
            (MoverKind::Door, Dialect::HalfLife) => [!is_named && !flag(256), false, flag(256)],
            (MoverKind::Door, Dialect::Source) => [flag(1024), false, flag(256)],
            (MoverKind::Button, Dialect::Quake | Dialect::Quake3) => [!has_health, has_health, false],
            (MoverKind::Button, Dialect::HalfLife) => [flag(256), has_health && !flag(256), !flag(256)],
            (MoverKind::Button, Dialect::Source) => [flag(256), flag(512) && !flag(256), flag(1024) && !flag(256)],
        };
        Switches { touch, shot, use_key }
    }

    fn own_trigger(&self, kind: MoverKind, bounds: Aabb) -> Option<Aabb> {
        match (kind, self.dialect) {
            (MoverKind::Door, Dialect::Quake3) => Some(bounds.grown(Vec3::AXES[bounds.size().min_position()] * 120.0)),
            (MoverKind::Door, Dialect::Quake) => Some(bounds.grown(Vec3::new(60.0, 60.0, 8.0))),
            (MoverKind::Door, _) => Some(bounds.grown(Vec3::splat(2.0))),
            (MoverKind::Lift, dialect) => {
                let inset = if dialect == Dialect::Quake3 { 33.0 } else { 25.0 };
                let inset = Vec3::splat(inset).min(bounds.size() * 0.5 - 0.5).with_z(0.0);
                Some(Aabb::new(bounds.min + inset, bounds.max - inset + Vec3::Z * 8.0))
            }
            _ => None,
        }
    }

    fn mover(&self, thing: &Thing<'_>, model: &Model, leader: MoverId) -> Mover {
        const CRUSHER: u32 = 4;
        const STARTS_LOCKED: u32 = 2048;
        let (entity, (kind, motion)) = (thing.entity, self.motion(thing, model));
        let is_relentless = matches!(motion, Motion::Bob { .. });
        let damage = if is_relentless {
            100_000.0
        } else {
            entity.number("dmg").unwrap_or(if self.dialect.is_valve() { 0.0 } else { 2.0 })
        };
        let is_crusher = kind == MoverKind::Door && self.dialect == Dialect::Quake3 && entity.has_flag(CRUSHER);
        let Switches { shot, use_key, .. } = self.switches(thing, kind);
        Mover {
            kind,
            shape: model.collision(),
            motion,
            crush: Crush { damage_per_second: damage.max(0.0) * FRAMES_PER_SECOND, reverses: !is_crusher },
            leader,
            shootable: shot,
            // Quake III opens a door at any hit, whatever its health.
            health: entity.number("health").filter(|_| self.dialect != Dialect::Quake3).unwrap_or(0.0),
            usable: use_key,
            starts_locked: self.dialect == Dialect::Source
                && kind != MoverKind::Breakable
                && entity.has_flag(STARTS_LOCKED),
            actions: if kind == MoverKind::Perpetual { Vec::new() } else { self.actions(thing) },
            model: model.number,
        }
    }
}
