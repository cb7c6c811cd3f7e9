//! Trigger volumes, and what they and their targets do.

use std::sync::Arc;

use fragmind_world::{
    Action, Angles, Brush, Brushes, Collision, Compound, Contents, Effect, Part, Push, Trigger, TriggerId, Vec3, Volume,
};

use super::{Dialect, Interpreter, Keys, Thing};
use crate::model::{Model, Shape};

impl Interpreter<'_> {
    /// Each with the index of its thing.
    pub(super) fn triggers(&self) -> impl Iterator<Item = (usize, Trigger)> {
        let triggers = self.things.iter().enumerate().filter(|(_, thing)| thing.in_play && self.acts_on_players(thing));
        // Half of the ids are left for the triggers that doors and lifts bring.
        triggers.filter_map(|(at, thing)| Some((at, self.trigger(thing)?))).take(usize::from(TriggerId::MAX / 2))
    }

    /// False for one that starts switched off, or is meant for monsters, spectators or one team.
    fn acts_on_players(&self, thing: &Thing<'_>) -> bool {
        let entity = thing.entity;
        let is_for_one_team = |key: &str| entity.get(key).is_some_and(|name| !name.is_empty());
        match (self.dialect, thing.class.as_str()) {
            _ if entity.non_zero("startdisabled").is_some() => false,
            (Dialect::Quake3, "trigger_teleport" | "trigger_hurt") => !entity.has_flag(1),
            (Dialect::Quake, "trigger_teleport") => entity.get("targetname").is_none_or(str::is_empty),
            (Dialect::Quake, "trigger_multiple" | "trigger_once") => {
                !entity.has_flag(1) && entity.non_zero("health").is_none()
            }
            (Dialect::HalfLife, "trigger_hurt") => !entity.has_flag(2 | 8) && !is_for_one_team("master"),
            (Dialect::HalfLife, _) => !entity.has_flag(2),
            (Dialect::Source, class) => {
                entity.has_flag(1 | 64) && !(class == "trigger_hurt" && is_for_one_team("filtername"))
            }
            _ => true,
        }
    }

    pub(super) fn trigger(&self, thing: &Thing<'_>) -> Option<Trigger> {
        let (entity, model) = (thing.entity, thing.model?);
        let only = |effect: Effect| vec![Action::from(effect)];
        let (actions, cooldown) = match thing.class.as_str() {
            "trigger_push" => (only(self.push(thing, model.placed_bounds().centre())), 0.0),
            "trigger_catapult" => (only(self.catapult(thing, model.placed_bounds().centre())), 0.0),
            "trigger_teleport" => (only(self.teleport(thing)?), 0.0),
            "trigger_hurt" => {
                // Valve's games give the damage for a second, and deal it in halves.
                let (damage, cooldown) = match self.dialect {
                    Dialect::Quake3 => {
                        (entity.non_zero("dmg").unwrap_or(5.0), if entity.has_flag(16) { 1.0 } else { 0.1 })
                    }
                    Dialect::Quake => (entity.non_zero("dmg").unwrap_or(5.0), 1.0),
                    Dialect::HalfLife => (entity.number("dmg")? / 2.0, 0.5),
                    Dialect::Source => (entity.number("damage")? / 2.0, 0.5),
                };
                (only(Effect::Hurt { damage: Some(damage.ceil() as i32).filter(|&damage| damage > 0)? }), cooldown)
            }
            "trigger_multiple" => match (self.dialect, entity.number("wait")) {
                (Dialect::Quake3, wait) => {
                    (self.actions(thing), wait.or(Some(0.5)).filter(|&wait| wait > 0.0).unwrap_or(f32::INFINITY))
                }
                (_, wait) => (
                    self.actions(thing),
                    if wait < Some(0.0) && wait.is_some() { f32::INFINITY } else { wait.unwrap_or(0.0).max(0.2) },
                ),
            },
            "trigger_once" | "trigger_secret" if self.dialect != Dialect::Quake3 => {
                (self.actions(thing), f32::INFINITY)
            }
            _ => return None,
        };
        let volume = self.volume(model);
        (!actions.is_empty() && !volume.bounds.is_empty()).then_some(Trigger::new(volume, actions, cooldown))
    }

    /// Quake goes by a trigger's bounds alone.
    pub(super) fn volume(&self, model: &Model) -> Volume {
        let shape: Option<Arc<dyn Collision>> = match &model.shape {
            _ if self.dialect == Dialect::Quake => None,
            Shape::Hulls(_) => {
                let part = Part { shape: model.collision(), origin: model.origin, liquid: None };
                Some(Arc::new(Compound::new(Arc::new(Brushes::new(&[])), vec![part])))
            }
            Shape::Brushes(brushes) => {
                let solid = |brush: &Brush| brush.clone().filled_with(Contents::SOLID).translated(model.origin);
                let shape = Brushes::new(&brushes.iter().map(solid).collect::<Vec<_>>());
                return Volume { bounds: shape.bounds(), shape: Some(Arc::new(shape)) };
            }
        };
        Volume { bounds: model.placed_bounds().grown(Vec3::ONE), shape }
    }

    /// Of being somebody's target.
    pub(super) fn effects(&self, thing: &Thing<'_>) -> Vec<Effect> {
        let origin = thing.entity.origin();
        let effect = match thing.class.as_str() {
            "target_push" => Some(self.push(thing, origin)),
            "target_teleporter" => self.teleport(thing),
            "target_kill" => Some(Effect::Hurt { damage: 100_000 }),
            "target_remove_powerups" => Some(Effect::StripPowerups),
            "target_give" => {
                let gift = |item: &Thing<'_>| Effect::Give { classname: item.class.clone(), count: item.count() };
                return self.targets(thing).filter(|item| super::places::is_item(&item.class)).map(gift).collect();
            }
            class => match class.strip_prefix("shooter_") {
                Some(weapon) => {
                    let aimed = self.targets(thing).next().and_then(|at| (at.entity.origin() - origin).try_normalize());
                    let direction = aimed.unwrap_or(thing.entity.direction());
                    Some(Effect::Shoot { weapon: weapon.to_owned(), origin, direction })
                }
                None => thing.mover.map(Effect::Move),
            },
        };
        effect.into_iter().collect()
    }

    fn push(&self, thing: &Thing<'_>, start: Vec3) -> Effect {
        let entity = thing.entity;
        let velocity = |direction: Vec3, usual: f32| direction * entity.non_zero("speed").unwrap_or(usual);
        match (self.dialect, self.targets(thing).next()) {
            (Dialect::Quake3, Some(apex)) => Effect::Push(Push::ToApex(apex.entity.origin() - start)),
            (Dialect::Quake3, None) => Effect::Push(Push::Velocity(velocity(entity.direction(), 1000.0))),
            (Dialect::Quake, _) => Effect::Push(Push::Velocity(velocity(entity.direction(), 1000.0) * 10.0)),
            (Dialect::HalfLife, _) => Effect::Wind(velocity(entity.direction(), 100.0)),
            (Dialect::Source, _) => Effect::Wind(velocity(entity.direction_of("pushdir"), 100.0)),
        }
    }

    fn catapult(&self, thing: &Thing<'_>, start: Vec3) -> Effect {
        let speed = thing.entity.non_zero("playerSpeed").unwrap_or(450.0).abs();
        let offset = self
            .named(thing.entity.get("launchTarget").unwrap_or("\0"))
            .next()
            .map(|target| target.entity.origin() - start);
        let straight = Push::Velocity(thing.entity.direction_of("launchDirection") * speed);
        Effect::Push(offset.map_or(straight, |offset| Push::Through(offset, (offset.length() / speed).max(0.05))))
    }

    fn teleport(&self, thing: &Thing<'_>) -> Option<Effect> {
        let exit = self.targets(thing).next()?.entity;
        let Angles { yaw, .. } = exit.angles();
        Some(Effect::Teleport { origin: exit.origin() + Vec3::Z * self.dialect.origin_lift(true), yaw })
    }
}
