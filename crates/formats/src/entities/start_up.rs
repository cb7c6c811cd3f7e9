//! What a map's logic does by itself when a match starts.

use fragmind_world::{Action, Effect, EntityKeys, Level, Trigger, Vec3, Volume};

use super::reader::{EntityReader, MapEntity};

const START_UP_CLASSES: [&str; 3] = ["trigger_auto", "trigger_always", "logic_auto"];
const START_UP_OUTPUTS: [&str; 4] = [
    "OnMapSpawn",
    "OnNewGame",
    "OnMultiNewMap",
    "OnMultiNewRound",
];
/// The trigger that starts things reaches this far beyond the level's geometry.
const TRIGGER_MARGIN: Vec3 = Vec3::splat(1024.0);

impl EntityReader<'_> {
    pub(super) fn start_up_actions(&self) -> Vec<Action> {
        let mut actions = Vec::new();
        for entity in self.entities_in_play() {
            for (outputs, seconds) in first_firings(entity) {
                let fired = self.actions_of(self.signals_from(entity, outputs));
                actions.extend(fired.into_iter().map(|action| Action {
                    delay: action.delay + seconds,
                    ..action
                }));
            }
        }
        actions
    }

    /// Locks and switches go into the level's first state. Whatever else lasts is done by a trigger that
    /// covers the level, so that navigation sees it happen as the arena does.
    pub(super) fn add_start_up_logic(&self, level: &mut Level) {
        let mut lasting_actions: Vec<Action> = Vec::new();
        for action in self.start_up_actions() {
            if let Effect::Lock { mover, is_locked } = action.effect {
                level.movers[usize::from(mover)].starts_locked = is_locked;
            } else if let Effect::Arm { trigger, is_armed } = action.effect {
                let trigger = &mut level.triggers[usize::from(trigger)];
                let is_armed = is_armed.unwrap_or(trigger.starts_off());
                trigger.starts_after = if is_armed {
                    action.delay
                } else {
                    f32::INFINITY
                };
            } else if lasts(level, &action.effect) {
                lasting_actions.push(action);
            }
        }
        if !lasting_actions.is_empty() {
            let volume = Volume {
                bounds: level.collision.bounds().grown(TRIGGER_MARGIN),
                shape: None,
            };
            level
                .triggers
                .push(Trigger::new(volume, lasting_actions, f32::INFINITY));
        }
    }
}

/// Lists the outputs that an entity fires without being asked, each with the time of its first firing.
fn first_firings(entity: &MapEntity<'_>) -> Vec<(&'static [&'static str], f32)> {
    /// A `func_timer` with this spawn flag runs from the start.
    const TIMER_STARTS_ON: u32 = 1;

    let seconds = |key: &str| entity.keys.number(key).unwrap_or(0.0).max(0.0);
    match entity.class.as_str() {
        _ if entity.starts_disabled() => Vec::new(),
        class if START_UP_CLASSES.contains(&class) => vec![(&START_UP_OUTPUTS, 0.0)],
        // A match starts where the round's setup time ends.
        "team_round_timer" => vec![
            (&["OnSetupStart"], 0.0),
            (&["OnSetupFinished", "OnRoundStart"], 0.0),
        ],
        "logic_timer" => vec![(&["OnTimer"], seconds("RefireTime"))],
        "func_timer" if entity.keys.has_flag(TIMER_STARTS_ON) => vec![(&[], 0.0)],
        // Half-Life fires whatever has this name when a player spawns.
        _ if entity.name() == Some("game_playerspawn") => vec![(&[], 0.0)],
        _ => Vec::new(),
    }
}

fn lasts(level: &Level, effect: &Effect) -> bool {
    let stays_activated = |id| {
        level.movers[usize::from(id)]
            .slide()
            .is_some_and(|slide| slide.wait_seconds.is_infinite())
    };
    matches!(
        effect,
        Effect::Remove(_) | Effect::Count { .. } | Effect::Fire(_)
    ) || effect.activated_mover().is_some_and(stays_activated)
}
