//! What changes about a logic entity during a round.

use fragmind_world::{Connection, EntityKeys, LogicEntity, PlayerId};

const FLAG_STARTS_DISABLED: u32 = 1;

#[derive(Debug, Default)]
pub(super) struct EntityState {
    pub is_enabled: bool,
    pub is_removed: bool,
    /// Each has the number of times that it may still fire.
    pub connections: Vec<Connection>,
    /// A timer or a generator next acts at this time, and a relay or a trigger next can.
    pub due: Option<f64>,
    /// This is a counter's or a branch's value, a timer's seconds, or the number of a round's winning team.
    pub value: f32,
    /// These bound a counter's value, or a timer's random seconds.
    pub min: f32,
    pub max: f32,
    /// These players are in a trigger.
    pub touching: Vec<PlayerId>,
    pub mover_phase: MoverPhase,
    /// A `logic_case` that shuffles has used up these cases.
    pub used_cases: Vec<usize>,
    pub generator: Option<GeneratorState>,
}

/// A mover goes through these in turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum MoverPhase {
    #[default]
    Resting,
    Leaving,
    AtFarEnd,
    Returning,
}

/// What the inputs of a `bot_generator` or a `bot_proxy` can change.
#[derive(Debug)]
pub(super) struct GeneratorState {
    pub team: String,
    pub class: String,
    pub action_point: String,
    /// Below zero, the console's skill is used.
    pub difficulty: f32,
    pub suppresses_fire: bool,
    pub disables_dodge: bool,
    /// The generator is expended after this many more bots. It counts down only from an Enable.
    pub bots_left: u32,
    pub is_expended: bool,
    /// The interval after its last bot is over at this time.
    pub interval_end: f64,
}

impl EntityState {
    pub fn new(entity: &LogicEntity) -> Self {
        let keys = &entity.keys;
        let either_number = |key, other_key| {
            keys.number(key)
                .or_else(|| keys.number(other_key))
                .unwrap_or(0.0)
        };
        let is_disabled_flag = entity.class == "flag" && keys.has_flag(FLAG_STARTS_DISABLED);
        let value = if entity.class == "game_round_win" {
            either_number("TeamNum", "team")
        } else if entity.class == "logic_branch" {
            keys.number("InitialValue").unwrap_or(0.0)
        } else {
            either_number("startvalue", "RefireTime")
        };
        Self {
            is_enabled: keys.non_zero("StartDisabled").is_none() && !is_disabled_flag,
            connections: entity.connections.clone(),
            value,
            min: either_number("min", "LowerRandomBound"),
            max: either_number("max", "UpperRandomBound"),
            generator: entity.spawn.is_some().then(|| GeneratorState::new(entity)),
            ..Self::default()
        }
    }
}

impl GeneratorState {
    fn new(entity: &LogicEntity) -> Self {
        let keys = &entity.keys;
        let text = |key| keys.get(key).unwrap_or_default().to_owned();
        Self {
            team: text("team"),
            class: text("class"),
            action_point: text("action_point"),
            difficulty: keys.number("difficulty").unwrap_or(-1.0),
            suppresses_fire: keys.non_zero("suppressFire").is_some(),
            disables_dodge: keys.non_zero("disableDodge").is_some(),
            bots_left: 0,
            is_expended: false,
            interval_end: f64::MIN,
        }
    }
}
