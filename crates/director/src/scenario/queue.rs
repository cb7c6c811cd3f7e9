//! Inputs on their way, in the order in which they are due.

use std::collections::VecDeque;

use fragmind_world::{Connection, Device, PlayerId, name_matches};

use super::{Run, Stage};

/// More deliveries than this at one moment are taken for a loop, and more than this on their way for an avalanche.
const MOST_AT_ONCE: usize = 2048;
const MOST_WAITING: usize = 16_384;
/// A loop is named by the senders of its last so many deliveries.
const NAMING: usize = 64;

#[derive(Clone, Debug)]
pub(super) struct Delivery {
    due: f64,
    target: String,
    /// In lower case.
    pub input: String,
    pub value: String,
    /// The device that sent it; `None` for the console.
    pub caller: Option<usize>,
    pub activator: Option<PlayerId>,
}

impl Delivery {
    pub fn of(
        connection: &Connection,
        due: f64,
        caller: Option<usize>,
        activator: Option<PlayerId>,
        value: &str,
    ) -> Self {
        let value = if connection.parameter.is_empty() { value } else { &connection.parameter }.to_owned();
        Self {
            due,
            target: connection.target.clone(),
            input: connection.input.to_ascii_lowercase(),
            value,
            caller,
            activator,
        }
    }

    pub fn number(&self) -> f32 {
        self.value
            .trim()
            .parse()
            .ok()
            .filter(|number: &f32| number.is_finite())
            .unwrap_or(f32::from(self.value.eq_ignore_ascii_case("true")))
    }
}

#[derive(Debug, Default)]
pub(super) struct Queue(VecDeque<Delivery>);

impl Queue {
    pub fn push(&mut self, delivery: Delivery) {
        self.0.insert(self.0.partition_point(|other| other.due <= delivery.due), delivery);
    }

    pub fn retain(&mut self, is_kept: impl Fn(&Delivery) -> bool) {
        self.0.retain(is_kept);
    }
}

/// The devices that `target` names, or else those of that class.
pub(super) fn targets(devices: &[Device], target: &str, caller: Option<usize>) -> Vec<usize> {
    let all =
        |is_meant: &dyn Fn(&Device) -> bool| Vec::from_iter((0..devices.len()).filter(|&at| is_meant(&devices[at])));
    if ["!self", "!caller"].iter().any(|own| own.eq_ignore_ascii_case(target)) {
        return caller.into_iter().collect();
    }
    Some(all(&|device| device.is_named(target)))
        .filter(|named| !named.is_empty())
        .unwrap_or_else(|| all(&|device| name_matches(target, &device.class)))
}

impl<S: Stage> Run<'_, S> {
    pub(super) fn deliver(&mut self) {
        let (now, mut senders) = (self.time + 1e-6, Vec::new());
        for count in 0..MOST_AT_ONCE {
            let Some(delivery) = self.script.queue.0.pop_front_if(|delivery| delivery.due <= now) else { return };
            senders.extend(delivery.caller.filter(|_| count + NAMING >= MOST_AT_ONCE));
            match delivery.activator {
                Some(player) if delivery.target.eq_ignore_ascii_case("!activator") => {
                    self.give_to_player(player, &delivery)
                }
                _ => targets(&self.venue.level.devices, &delivery.target, delivery.caller)
                    .into_iter()
                    .for_each(|at| self.give(at, &delivery)),
            }
            if self.script.queue.0.len() > MOST_WAITING {
                senders.extend(self.script.queue.0.iter().rev().take(NAMING).filter_map(|delivery| delivery.caller));
                break;
            }
        }
        senders.sort_unstable();
        senders.dedup();
        self.script.queue.retain(|delivery| delivery.caller.is_none_or(|caller| !senders.contains(&caller)));
        let names: Vec<String> = senders.iter().map(|&at| self.device(at).title()).collect();
        if !names.is_empty() {
            self.warn(format!(
                "a loop without delay was cut off: {}; give one of its connections a delay",
                names.join(", ")
            ));
        }
    }
}
