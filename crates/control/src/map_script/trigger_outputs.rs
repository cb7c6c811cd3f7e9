//! The outputs of trigger volumes, and their filters.

use fragmind_world::{EntityKeys, LogicEntity, PlayerId, Team, Trigger, TriggerId};

use super::lookup::EntityIndex;
use super::runner::Runner;
use super::stage::{Actor, Stage};

impl<S: Stage> Runner<'_, S> {
    /// `id_in_level` is `None` for a trigger that the level's machinery does not run.
    pub fn watch_trigger(
        &mut self,
        index: EntityIndex,
        trigger: &Trigger,
        id_in_level: Option<TriggerId>,
    ) {
        let inside = self.players_inside(index, trigger);
        self.end_touches(index, &inside);

        let entity = self.entity(index);
        let is_ready = self.script.entities[index]
            .due
            .is_none_or(|due| self.has_reached(due));
        // The machinery leaves out a trigger that filters by class, or that only the console enables.
        let has_filter = entity
            .keys
            .get("filtername")
            .is_some_and(|name| !name.is_empty());
        let is_run_by_script = id_in_level.is_none()
            && (has_filter || entity.keys.non_zero("StartDisabled").is_some());
        for &player in &inside {
            self.start_touch(index, player);
            if !is_ready {
                continue;
            }
            if is_run_by_script {
                for action in trigger.actions.iter().filter(|action| !action.is_scripted) {
                    self.stage.affect(player, &action.effect);
                }
            }
            if player == inside[0] {
                self.fire_trigger(index, trigger, player);
            }
        }
    }

    fn players_inside(&self, index: EntityIndex, trigger: &Trigger) -> Vec<PlayerId> {
        let state = &self.script.entities[index];
        if !state.is_enabled || state.is_removed {
            return Vec::new();
        }
        let hull = &self.venue.game.movement.standing;
        self.script
            .actors
            .iter()
            .filter(|actor| actor.is_alive && trigger.volume.touches(actor.origin, hull))
            .filter(|actor| passes_filter(self.entities(), self.entity(index), actor))
            .map(|actor| actor.id)
            .collect()
    }

    fn end_touches(&mut self, index: EntityIndex, inside: &[PlayerId]) {
        while let Some(leaver) = self
            .state(index)
            .touching
            .iter()
            .position(|player| !inside.contains(player))
        {
            let player = self.state(index).touching.remove(leaver);
            self.fire(index, "OnEndTouch", Some(player));
            if self.state(index).touching.is_empty() {
                self.fire(index, "OnEndTouchAll", Some(player));
            }
        }
    }

    fn start_touch(&mut self, index: EntityIndex, player: PlayerId) {
        let touching = &mut self.state(index).touching;
        if touching.contains(&player) {
            return;
        }
        let is_first = touching.is_empty();
        touching.push(player);
        self.fire(index, "OnStartTouch", Some(player));
        if is_first {
            self.fire(index, "OnStartTouchAll", Some(player));
        }
    }

    /// A cooldown below zero means that the trigger never fires again.
    fn fire_trigger(&mut self, index: EntityIndex, trigger: &Trigger, player: PlayerId) {
        let cooldown = if trigger.cooldown_seconds < 0.0 {
            f32::INFINITY
        } else {
            trigger.cooldown_seconds
        };
        self.state(index).due = Some(self.time + f64::from(cooldown));
        self.fire(index, "OnTrigger", Some(player));
        self.state(index).is_removed = self.entity(index).class == "trigger_once";
    }
}

/// Filters for a team or a class are understood, and any other lets everyone through.
fn passes_filter(entities: &[LogicEntity], trigger: &LogicEntity, actor: &Actor) -> bool {
    let name = trigger.keys.get("filtername").unwrap_or_default();
    let Some(filter) = entities
        .iter()
        .find(|entity| entity.class.starts_with("filter_") && entity.is_named(name))
    else {
        return true;
    };
    let keys = &filter.keys;
    let is_match = if let Some(class_number) = keys.non_zero("tfclass") {
        // The map numbers the classes from 1.
        actor
            .class
            .is_some_and(|class| Some(class) == (class_number as u8).checked_sub(1))
    } else if let Some(team_number) = keys.number("TeamNum").or(keys.number("filterteam")) {
        actor.team == Team::numbered(team_number)
    } else {
        return true;
    };
    let is_negated = keys.non_zero("Negated").is_some();
    is_match != is_negated
}
