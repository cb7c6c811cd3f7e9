//! The outputs that come from what happens in the level: triggers, doors, buttons, flags and buildings.

use fragmind_world::Keys;
use fragmind_world::{Device, MoverId, MoverKind, Team, Trigger, TriggerId};

use super::{Actor, Run, Stage};

/// Where a mover is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Phase {
    #[default]
    Resting,
    Leaving,
    AtFarEnd,
    Returning,
}

impl<S: Stage> Run<'_, S> {
    pub(super) fn watch_level(&mut self) {
        let devices = &self.venue.level.devices;
        while let Some((site, output, activator)) = self.stage.next_signal() {
            devices
                .iter()
                .position(|device| device.site == Some(site))
                .into_iter()
                .for_each(|at| self.output(at, output, activator, ""));
        }
        for (at, device) in devices.iter().enumerate() {
            match (device.mover, &device.trigger) {
                (Some(mover), _) if !device.connections.is_empty() => self.watch_mover(at, mover),
                (_, Some((trigger, id))) if !device.connections.is_empty() || id.is_none() => {
                    self.watch_trigger(at, trigger, *id)
                }
                _ => {}
            }
        }
    }

    fn watch_mover(&mut self, at: usize, mover: MoverId) {
        const ORDER: [Phase; 4] = [Phase::Resting, Phase::Leaving, Phase::AtFarEnd, Phase::Returning];
        let machinery = self.stage.machinery();
        let now = match () {
            () if machinery.is_resting(mover) => Phase::Resting,
            () if machinery.is_at_far_end(mover) => Phase::AtFarEnd,
            () if machinery.is_set_off(mover) => Phase::Leaving,
            () => Phase::Returning,
        };
        let (activator, before) = (machinery.activator(mover), std::mem::replace(&mut self.state(at).phase, now));
        let outputs = match (self.venue.level.movers[usize::from(mover)].kind, self.device(at).starts_open) {
            (MoverKind::Button, _) => ["OnOut", "OnPressed", "OnIn", ""],
            (MoverKind::Breakable, _) => ["", "", "OnBreak", ""],
            (_, false) => ["OnFullyClosed", "OnOpen", "OnFullyOpen", "OnClose"],
            (_, true) => ["OnFullyOpen", "OnClose", "OnFullyClosed", "OnOpen"],
        };
        // A quick mover has been and gone within one tick.
        let skipped = ORDER[(now as usize + 3) % 4];
        let is_skipped = matches!(now, Phase::Resting | Phase::AtFarEnd) && before != skipped;
        for phase in [skipped, now].into_iter().skip(usize::from(!is_skipped)).filter(|_| now != before) {
            self.output(at, outputs[phase as usize], activator, "");
            if phase == Phase::Leaving && self.venue.level.movers[usize::from(mover)].shootable {
                self.output(at, "OnDamaged", activator, "");
            }
        }
    }

    fn watch_trigger(&mut self, at: usize, trigger: &Trigger, in_level: Option<TriggerId>) {
        let (device, hull, time) = (self.device(at), &self.venue.game.movement.standing, self.time);
        let is_on = self.state(at).is_enabled && !self.state(at).is_gone;
        let (actors, mut touchers) =
            (std::mem::take(&mut self.script.actors), std::mem::take(&mut self.state(at).touchers));
        let devices = &self.venue.level.devices;
        let is_inside = |actor: &&Actor| {
            is_on
                && actor.is_alive
                && trigger.volume.touches(actor.origin, hull)
                && lets_through(devices, device, actor)
        };
        while let Some(gone) =
            touchers.iter().position(|&id| !actors.iter().filter(|actor| actor.id == id).any(|actor| is_inside(&actor)))
        {
            let id = touchers.remove(gone);
            let outputs = ["OnEndTouch", "OnEndTouchAll"].into_iter().take(1 + usize::from(touchers.is_empty()));
            outputs.for_each(|output| self.output(at, output, Some(id), ""));
        }
        let is_ready = self.state(at).due.is_none_or(|due| due <= time + 1e-6);
        for (nth, &Actor { id, .. }) in actors.iter().filter(is_inside).enumerate() {
            if !touchers.contains(&id) {
                let outputs =
                    ["OnStartTouch", "OnStartTouchAll"].into_iter().take(1 + usize::from(touchers.is_empty()));
                outputs.for_each(|output| self.output(at, output, Some(id), ""));
                touchers.push(id);
            }
            // One that was not acting from the start is not among the level's own.
            let is_left_to_script = in_level.is_none()
                && (device.keys.non_zero("StartDisabled").is_some()
                    || device.keys.get("filtername").is_some_and(|name| !name.is_empty()));
            if is_ready && is_left_to_script {
                trigger
                    .actions
                    .iter()
                    .filter(|action| !action.is_scripted)
                    .for_each(|action| self.stage.affect(id, &action.effect));
            }
            if is_ready && nth == 0 {
                self.state(at).due =
                    Some(time + f64::from(if trigger.cooldown < 0.0 { f32::INFINITY } else { trigger.cooldown }));
                self.output(at, "OnTrigger", Some(id), "");
                self.state(at).is_gone = device.class == "trigger_once";
            }
        }
        (self.script.actors, self.state(at).touchers) = (actors, touchers);
    }
}

/// By the filter that a trigger names. Those for a team or a class are understood, and any other lets everyone through.
fn lets_through(devices: &[Device], trigger: &Device, actor: &Actor) -> bool {
    let name = trigger.keys.get("filtername").unwrap_or_default();
    let Some(filter) = devices.iter().find(|device| device.class.starts_with("filter_") && device.is_named(name))
    else {
        return true;
    };
    let by_team = filter
        .keys
        .number("TeamNum")
        .or(filter.keys.number("filterteam"))
        .map(|number| Team::numbered(number) == actor.team);
    let by_class = filter.keys.non_zero("tfclass").map(|number| actor.class == Some(number as u8 - 1));
    by_class.or(by_team).is_none_or(|passes| passes != filter.keys.non_zero("Negated").is_some())
}
