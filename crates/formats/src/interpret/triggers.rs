//! Trigger volumes, and the chains of targets behind them and behind buttons.

use std::sync::Arc;

use fragmind_world::{Action, Brush, Brushes, Collision, Contents, Effect, Push, Trigger, TriggerId, Vec3, Volume};

use super::{Dialect, Interpreter, Keys, Thing};

/// A chain of targets is followed through this many entities at most, which also ends a loop.
const LONGEST_CHAIN: usize = 256;

impl Interpreter<'_> {
    pub(super) fn triggers(&self) -> Vec<Trigger> {
        let triggers = self.things.iter().filter(|thing| thing.in_play).filter_map(|thing| self.trigger(thing));
        // Half of the ids are left for the triggers that doors and lifts bring.
        triggers.take(usize::from(TriggerId::MAX / 2)).collect()
    }

    fn trigger(&self, thing: &Thing<'_>) -> Option<Trigger> {
        let (entity, model) = (thing.entity, thing.model?);
        let bounds = model.bounds.at(model.origin);
        let is_quake3 = self.dialect == Dialect::Quake3;
        let only = |effect: Effect| vec![Action::from(effect)];
        let (actions, cooldown) = match thing.class.as_str() {
            "trigger_push" => (only(self.push(thing, bounds.centre())), 0.0),
            // Flag 1 keeps a teleporter for spectators.
            "trigger_teleport" if !(is_quake3 && entity.has_flag(1)) => (only(self.teleport(thing)?), 0.0),
            // Flag 1 starts it switched off, and flag 16 slows it down.
            "trigger_hurt" if !(is_quake3 && entity.has_flag(1)) => {
                let damage = entity.non_zero("dmg").unwrap_or(5.0) as i32;
                (only(Effect::Hurt { damage }), if is_quake3 && !entity.has_flag(16) { 0.1 } else { 1.0 })
            }
            "trigger_multiple" => {
                let wait = entity.number("wait").unwrap_or(0.5);
                (self.actions(thing), if wait > 0.0 { wait } else { f32::INFINITY })
            }
            "trigger_once" if !is_quake3 => (self.actions(thing), f32::INFINITY),
            _ => return None,
        };
        let solid = |brush: &Brush| brush.clone().filled_with(Contents::SOLID).translated(model.origin);
        let shape = Brushes::new(&model.brushes.iter().map(solid).collect::<Vec<_>>());
        let volume = Volume { bounds: shape.bounds(), shape: Some(Arc::new(shape)) };
        (!actions.is_empty() && !volume.bounds.is_empty()).then_some(Trigger { volume, actions, cooldown })
    }

    /// Everything that follows when `source` fires its targets.
    pub(super) fn actions(&self, source: &Thing<'_>) -> Vec<Action> {
        let mut actions = Vec::new();
        let mut chain: Vec<(&Thing<'_>, f32)> = self.targets(source).map(|thing| (thing, 0.0)).collect();
        for at in 0..LONGEST_CHAIN {
            let Some(&(thing, delay)) = chain.get(at) else { break };
            let own_delay = match thing.class.as_str() {
                "target_relay" | "trigger_relay" => thing.entity.number("delay").unwrap_or(0.0),
                "target_delay" => thing.entity.non_zero("delay").or(thing.entity.non_zero("wait")).unwrap_or(1.0),
                _ => {
                    actions.extend(self.effects(thing).into_iter().map(|effect| Action { delay, effect }));
                    continue;
                }
            };
            chain.extend(self.targets(thing).take(LONGEST_CHAIN).map(|next| (next, delay + own_delay.max(0.0))));
        }
        actions
    }

    fn effects(&self, thing: &Thing<'_>) -> Vec<Effect> {
        let origin = thing.entity.origin();
        let effect = match thing.class.as_str() {
            "target_push" => Some(self.push(thing, origin)),
            "target_teleporter" => self.teleport(thing),
            "target_kill" => Some(Effect::Hurt { damage: 100_000 }),
            "target_remove_powerups" => Some(Effect::StripPowerups),
            "target_give" => {
                let gift = |item: &Thing<'_>| Effect::Give { classname: item.class.clone(), count: item.count() };
                return self.targets(thing).filter(|item| item.is_item()).map(gift).collect();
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
        Effect::Push(match self.targets(thing).next() {
            Some(apex) => Push::ToApex(apex.entity.origin() - start),
            None => {
                let scale = if self.dialect == Dialect::Quake { 10.0 } else { 1.0 };
                Push::Velocity(thing.entity.direction() * thing.entity.non_zero("speed").unwrap_or(1000.0) * scale)
            }
        })
    }

    fn teleport(&self, thing: &Thing<'_>) -> Option<Effect> {
        let exit = self.targets(thing).next()?.entity;
        let lift = if self.dialect == Dialect::Quake { 27.0 } else { 1.0 };
        Some(Effect::Teleport { origin: exit.origin() + Vec3::Z * lift, yaw: exit.angles().yaw })
    }
}
