//! What the level's movers, triggers and script do to players.
//!
//! The machinery moves bodies by itself. What concerns the rules, such as damage and gifts, it
//! only reports. Those reports are queued, and applied when it has finished.

use fragmind_game::{Game, Playfield};
use fragmind_movement::LevelEvent;
use fragmind_world::{Effect, PlayerId};

use super::damage::Damage;
use super::weapons::Shot;
use super::{DamageCause, Match};

#[derive(Default)]
pub(super) struct PendingEffects {
    effects: Vec<PendingEffect>,
    crushes: Vec<Crush>,
}

struct PendingEffect {
    activator: Option<PlayerId>,
    effect: Effect,
}

struct Crush {
    victim: PlayerId,
    damage: f32,
}

impl PendingEffects {
    /// Queues what a moving player has set off. Only a mover's own move crushes.
    pub fn add_touch(&mut self, happening: LevelEvent<'_>) {
        if matches!(happening, LevelEvent::Effect { .. }) {
            self.add(happening);
        }
    }

    fn add(&mut self, happening: LevelEvent<'_>) {
        match happening {
            LevelEvent::Effect { player, effect } => {
                self.effects.push(PendingEffect {
                    activator: player,
                    effect: effect.clone(),
                });
            }
            LevelEvent::Crushed { player, damage } => self.crushes.push(Crush {
                victim: player,
                damage,
            }),
        }
    }
}

impl Match {
    pub(super) fn advance_movers(&mut self, playfield: &Playfield, dt: f32) {
        self.machinery.advance(
            &playfield.level,
            &playfield.game.movement,
            dt,
            &mut self.bodies,
            |happening| {
                self.pending_effects.add(happening);
            },
        );
        while let Some(crush) = self.pending_effects.crushes.pop() {
            self.apply_crush(crush);
        }
        self.apply_pending_effects(playfield);
    }

    /// Deals the whole points of damage, and keeps the fraction for the next tick.
    fn apply_crush(&mut self, crush: Crush) {
        let life = &mut self.player_mut(crush.victim).life;
        let whole_points = (life.crush_remainder + crush.damage).floor();
        life.crush_remainder += crush.damage - whole_points;
        self.apply_damage(
            crush.victim,
            Damage::from_world(DamageCause::Crush, whole_points as i32),
        );
    }

    /// Carries out an effect for the map's script. What concerns the rules follows in the next
    /// tick.
    pub(crate) fn apply_script_effect(&mut self, id: PlayerId, effect: &Effect) {
        self.bodies[usize::from(id)].apply_effect(effect, &self.playfield.game.movement);
        self.machinery
            .change_level(&self.playfield.level, effect, Some(id));
        self.pending_effects.effects.push(PendingEffect {
            activator: Some(id),
            effect: effect.clone(),
        });
    }

    pub(super) fn apply_pending_effects(&mut self, playfield: &Playfield) {
        // The list is put back afterwards, so that it keeps its memory.
        let mut effects = std::mem::take(&mut self.pending_effects.effects);
        for PendingEffect { activator, effect } in effects.drain(..) {
            self.apply_effect(playfield, activator, effect);
        }
        self.pending_effects.effects = effects;
    }

    fn apply_effect(&mut self, playfield: &Playfield, activator: Option<PlayerId>, effect: Effect) {
        let living_activator = activator.filter(|&id| self.is_alive(id));
        match (effect, living_activator) {
            (
                Effect::Shoot {
                    weapon,
                    origin,
                    direction,
                },
                _,
            ) => {
                if let Some(weapon) = playfield.game.weapon_id(&weapon) {
                    self.fire_shot(
                        playfield,
                        &Shot::plain(playfield, None, weapon, origin, direction),
                    );
                }
            }
            (_, None) => {}
            (Effect::Teleport { .. }, Some(id)) => self.telefrag_around(id),
            (Effect::Hurt { damage }, Some(id)) => {
                self.apply_damage(id, Damage::from_world(DamageCause::Trigger, damage))
            }
            (Effect::StripPowerups, Some(id)) => self.player_mut(id).inventory.powerups.fill(0.0),
            (Effect::Give { classname, count }, Some(id)) => {
                self.give_item(&playfield.game, id, &classname, count)
            }
            // The machinery has carried out the other effects.
            (_, Some(_)) => {}
        }
    }

    fn give_item(&mut self, game: &Game, id: PlayerId, classname: &str, count: Option<i32>) {
        let Some(item_id) = game.item_id(classname) else {
            return;
        };
        let item = &game.items[item_id];
        self.player_mut(id).inventory.pick_up(
            game,
            item.gives,
            count.unwrap_or(item.amount),
            false,
        );
    }
}
