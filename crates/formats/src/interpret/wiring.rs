//! What follows when an entity fires: Quake's targets, Half-Life's managers and Source's outputs.

use fragmind_world::{Action, Connection, Effect};

use super::{Dialect, Interpreter, Keys, Thing};

/// A chain of targets is followed through this many entities at most, which also ends a loop.
const LONGEST_CHAIN: usize = 256;
/// Source's outputs for "someone has set this off".
const FIRED: [&str; 9] = [
    "OnStartTouch",
    "OnStartTouchAll",
    "OnTrigger",
    "OnPressed",
    "OnIn",
    "OnDamaged",
    "OnBreak",
    "OnOpen",
    "OnFullyOpen",
];
/// Source's inputs that do what being a target does in the other games.
const USES: [&str; 7] = ["open", "toggle", "press", "break", "trigger", "use", "openawayfrom"];

#[derive(Clone, Copy)]
struct Wire<'a> {
    to: &'a Thing<'a>,
    delay: f32,
    /// It locks or unlocks its target, and does not use it.
    lock: Option<bool>,
    is_output: bool,
}

impl<'a> Interpreter<'a> {
    pub(super) fn named<'s>(&'s self, name: &str) -> impl Iterator<Item = &'s Thing<'a>> + use<'a, 's> {
        self.named.get(&name.to_ascii_lowercase()).into_iter().flatten().map(|&index| &self.things[index])
    }

    /// What `thing`'s `target` key names.
    pub(super) fn targets<'s>(&'s self, thing: &Thing<'_>) -> impl Iterator<Item = &'s Thing<'a>> + use<'a, 's> {
        self.named(thing.entity.get("target").filter(|name| !name.is_empty()).unwrap_or("\0"))
    }

    fn wires<'s>(&'s self, from: &Thing<'_>) -> Vec<Wire<'s>> {
        let (entity, number) = (from.entity, |text: &str| {
            text.trim().parse::<f32>().ok().filter(|delay| (0.0..1e6).contains(delay)).unwrap_or(0.0)
        });
        let wires =
            |name: &str, delay: f32| self.named(name).map(move |to| Wire { to, delay, lock: None, is_output: false });
        let output = |Connection { output, target, input, delay, .. }| {
            let input = input.to_ascii_lowercase();
            let lock = ["unlock", "lock"].iter().position(|&name| name == input).map(|at| at == 1);
            let is_wanted = FIRED.iter().any(|fired| fired.eq_ignore_ascii_case(&output))
                && (lock.is_some() || USES.contains(&input.as_str()));
            is_wanted
                .then(|| wires(&target, delay).map(|wire| Wire { lock, is_output: true, ..wire }).collect::<Vec<_>>())
        };
        let outputs = Connection::all_of(entity).filter_map(output).flatten();
        let delay = match (self.dialect, from.class.as_str()) {
            (Dialect::Source, _) => return outputs.take(LONGEST_CHAIN).collect(),
            // Each of its keys is a target, with `#1` added to a repeat.
            (_, "multi_manager") => {
                let target =
                    |(key, value): &(String, String)| wires(key.split('#').next().unwrap_or(key), number(value));
                return entity.pairs.iter().flat_map(target).take(LONGEST_CHAIN).collect();
            }
            (_, "target_delay") => entity.non_zero("delay").or(entity.non_zero("wait")).unwrap_or(1.0),
            (Dialect::Quake3, _) => 0.0,
            _ => entity.number("delay").unwrap_or(0.0),
        };
        self.targets(from)
            .map(|to| Wire { to, delay: delay.max(0.0), lock: None, is_output: false })
            .chain(outputs)
            .take(LONGEST_CHAIN)
            .collect()
    }

    /// Everything that follows when `source` fires.
    pub(super) fn actions(&self, source: &Thing<'_>) -> Vec<Action> {
        let (mut actions, mut chain) = (Vec::new(), self.wires(source));
        for at in 0..LONGEST_CHAIN {
            let Some(&Wire { to, delay, lock, is_output }) = chain.get(at) else { break };
            let effects = match (lock, to.class.as_str()) {
                (Some(is_locked), _) => to.mover.map(|mover| Effect::Lock { mover, is_locked }).into_iter().collect(),
                (None, "target_relay" | "target_delay" | "trigger_relay" | "logic_relay" | "multi_manager") => {
                    chain.extend(self.wires(to).into_iter().map(|next| Wire {
                        delay: delay + next.delay,
                        is_output: is_output && next.is_output,
                        ..next
                    }));
                    continue;
                }
                (None, _) => self.effects(to),
            };
            actions.extend(effects.into_iter().map(|effect| Action { delay, effect, is_scripted: is_output }));
        }
        actions
    }

    /// Whether something that can fire again and again sets `thing` off.
    pub(super) fn has_lasting_switch(&self, thing: &Thing<'_>) -> bool {
        let lasts = |other: &&Thing<'_>| {
            matches!(other.class.as_str(), "func_button" | "func_rot_button" | "trigger_multiple")
                && other.entity.number("wait").is_none_or(|wait| wait >= 0.0)
        };
        let moves_it = |action: &Action| matches!(action.effect, Effect::Move(id) if Some(id) == thing.mover);
        self.things
            .iter()
            .filter(|other| other.in_play)
            .filter(lasts)
            .any(|switch| self.actions(switch).iter().any(moves_it))
    }
}
