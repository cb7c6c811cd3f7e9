//! What each kind of device does with its inputs.

use fragmind_world::Keys;
use fragmind_world::{Connection, Effect, PlayerId, Team};

use super::queue::Delivery;
use super::{Run, Stage};

#[rustfmt::skip]
const CASES: [&str; 16] = [
    "OnCase01", "OnCase02", "OnCase03", "OnCase04", "OnCase05", "OnCase06", "OnCase07", "OnCase08",
    "OnCase09", "OnCase10", "OnCase11", "OnCase12", "OnCase13", "OnCase14", "OnCase15", "OnCase16",
];
const USER_OUTPUTS: [&str; 4] = ["OnUser1", "OnUser2", "OnUser3", "OnUser4"];
/// Seconds.
const SHORTEST_TIMER: f32 = 0.01;

impl<S: Stage> Run<'_, S> {
    /// At the start of a round.
    pub(super) fn spawn_device(&mut self, at: usize, is_first_round: bool) {
        let device = self.device(at);
        match device.class.as_str() {
            "logic_auto" => {
                let outputs = ["OnMapSpawn", "OnNewGame", "OnMultiNewRound"]
                    .into_iter()
                    .chain(is_first_round.then_some("OnMultiNewMap"));
                let is_connected = |output: &&str| {
                    device.connections.iter().any(|connection| connection.output.eq_ignore_ascii_case(output))
                };
                outputs.filter(is_connected).for_each(|output| self.output(at, output, None, ""));
            }
            "logic_relay" => self.output(at, "OnSpawn", None, ""),
            "logic_timer" => self.wind_timer(at),
            "bot_proxy" if device.keys.non_zero("spawn_on_start").is_some() => self.state(at).due = Some(self.time),
            _ => {}
        }
        if let Some(site) = device.site.filter(|_| !self.state(at).is_enabled) {
            self.stage.operate(site, "disable", 0.0);
        }
    }

    /// Lets a timer or a generator act, if it is due.
    pub(super) fn wake(&mut self, at: usize) {
        let (now, state) = (self.time + 1e-6, &self.script.states[at]);
        match state.due.filter(|&due| due <= now && !state.is_gone).map(|_| self.device(at).class.as_str()) {
            Some("logic_timer") => self.fire_timer(at),
            Some("bot_generator" | "bot_proxy") => self.generate(at),
            _ => {}
        }
    }

    pub(super) fn give(&mut self, at: usize, delivery: &Delivery) {
        let (device, input, activator) = (self.device(at), delivery.input.as_str(), delivery.activator);
        let is_enabled = self.state(at).is_enabled;
        match (device.class.as_str(), input) {
            _ if self.state(at).is_gone => {}
            (_, "kill" | "killhierarchy") => {
                self.switch(at, false);
                self.state(at).is_gone = true;
                device.site.into_iter().for_each(|site| self.stage.operate(site, "kill", 0.0));
            }
            (_, "addoutput") => {
                let added = delivery
                    .value
                    .split_once(' ')
                    .and_then(|(output, rest)| Connection::parse(output, &rest.replace(':', "\u{1B}")));
                self.state(at).connections.extend(added);
            }
            (_, "fireuser1" | "fireuser2" | "fireuser3" | "fireuser4") => {
                self.output(at, USER_OUTPUTS[usize::from(input.as_bytes()[8] - b'1')], activator, "")
            }
            _ if device.mover.is_some() => self.give_to_mover(at, delivery),
            (_, "enable" | "disable") => self.switch(at, input == "enable"),
            (_, "toggle") => self.switch(at, !is_enabled),
            ("bot_generator" | "bot_proxy", _) => self.give_to_generator(at, delivery),
            ("logic_relay", "trigger" | "use") if is_enabled => self.relay(at, activator),
            ("logic_relay", "cancelpending") => {
                self.script.queue.retain(|waiting| waiting.caller != Some(at));
                self.state(at).due = None;
            }
            ("logic_timer", _) => self.give_to_timer(at, delivery),
            ("math_counter", _) if is_enabled => self.count(at, delivery),
            ("logic_case", _) => self.choose_case(at, delivery),
            ("game_round_win", "setteam") => self.state(at).value = delivery.number(),
            ("game_round_win", "roundwin") => {
                let winner = Team::numbered(self.state(at).value);
                self.stage.end_round(winner);
                self.output(at, "OnRoundWin", activator, "");
            }
            _ => device.site.into_iter().for_each(|site| self.stage.operate(site, input, delivery.number())),
        }
    }

    pub(super) fn give_to_player(&mut self, player: PlayerId, delivery: &Delivery) {
        match delivery.input.as_str() {
            "sethealth" if delivery.number() <= 0.0 => self.stage.affect(player, &Effect::Hurt { damage: 100_000 }),
            "kill" => self.remove_bots(|member| member.id == player),
            _ => {}
        }
    }

    fn switch(&mut self, at: usize, is_on: bool) {
        let (device, was_on) = (self.device(at), std::mem::replace(&mut self.state(at).is_enabled, is_on));
        match (device.class.as_str(), &device.trigger) {
            ("bot_generator", _) => self.switch_generator(at, is_on),
            _ if was_on == is_on => {}
            ("logic_timer", _) => self.wind_timer(at),
            (_, Some((_, Some(id)))) if is_on => self.stage.machinery().arm(*id),
            (_, Some((_, Some(id)))) => self.stage.machinery().disarm(*id),
            _ => {
                device
                    .site
                    .into_iter()
                    .for_each(|site| self.stage.operate(site, if is_on { "enable" } else { "disable" }, 0.0));
                if device.class == "flag" {
                    self.output(at, if is_on { "OnEnable" } else { "OnDisable" }, None, "");
                }
            }
        }
    }

    /// A relay takes no trigger until its longest delay has run out, unless its flag 2 says so.
    fn relay(&mut self, at: usize, activator: Option<PlayerId>) {
        let (keys, time, state) = (&self.device(at).keys, self.time, self.state(at));
        if state.due.is_some_and(|due| time + 1e-6 < due) {
            return;
        }
        let delays =
            state.connections.iter().filter(|own| own.output.eq_ignore_ascii_case("OnTrigger")).map(|own| own.delay);
        state.due = Some(time + f64::from(delays.fold(0.0, f32::max))).filter(|_| !keys.has_flag(2));
        state.is_gone = keys.has_flag(1);
        self.output(at, "OnTrigger", activator, "");
    }

    fn wind_timer(&mut self, at: usize) {
        let (state, is_random) = (&self.script.states[at], self.device(at).keys.non_zero("UseRandomTime").is_some());
        let (is_enabled, [least, most], usual) = (state.is_enabled, state.bounds, state.value);
        let seconds = if is_random { self.script.random.between(least, most) } else { usual };
        self.state(at).due = is_enabled.then_some(self.time + f64::from(seconds.max(SHORTEST_TIMER)));
    }

    fn fire_timer(&mut self, at: usize) {
        self.wind_timer(at);
        self.output(at, "OnTimer", None, "");
    }

    fn give_to_timer(&mut self, at: usize, delivery: &Delivery) {
        let (state, number) = (self.state(at), delivery.number());
        match delivery.input.as_str() {
            "firetimer" if state.is_enabled => self.fire_timer(at),
            "resettimer" => self.wind_timer(at),
            "refiretime" => {
                state.value = number;
                self.wind_timer(at);
            }
            "lowerrandombound" => state.bounds[0] = number,
            "upperrandombound" => state.bounds[1] = number,
            "addtotimer" => state.due = state.due.map(|due| due + f64::from(number)),
            "subtractfromtimer" => state.due = state.due.map(|due| due - f64::from(number)),
            _ => {}
        }
    }

    /// A limit's output fires on getting there, and not again while the value stays.
    fn count(&mut self, at: usize, delivery: &Delivery) {
        let (state, number, input) = (self.state(at), delivery.number(), delivery.input.as_str());
        let before = state.value;
        match input {
            "add" => state.value += number,
            "subtract" => state.value -= number,
            "multiply" => state.value *= number,
            "divide" if number != 0.0 => state.value /= number,
            "setvalue" | "setvaluenofire" => state.value = number,
            "sethitmin" => state.bounds[0] = number,
            "sethitmax" => state.bounds[1] = number,
            "getvalue" => return self.output(at, "OnGetValue", delivery.activator, &before.to_string()),
            _ => return,
        }
        let ([least, most], is_bounded) = (state.bounds, state.bounds != [0.0; 2]);
        let value = if is_bounded { state.value.min(most).max(least) } else { state.value };
        state.value = value;
        let fired = [
            ("OnHitMax", is_bounded && value >= most && before != value),
            ("OnHitMin", is_bounded && value <= least && before != value),
            ("OutValue", true),
        ];
        for (output, _) in fired.into_iter().filter(|&(_, fires)| fires && input != "setvaluenofire") {
            self.output(
                at,
                output,
                delivery.activator,
                &if output == "OutValue" { value.to_string() } else { String::new() },
            );
        }
    }

    fn choose_case(&mut self, at: usize, delivery: &Delivery) {
        let device = self.device(at);
        let chosen = if delivery.input == "invalue" {
            let is_it = |own: &str| {
                own.eq_ignore_ascii_case(&delivery.value)
                    || own.parse::<f32>().is_ok_and(|own| delivery.value.parse() == Ok(own))
            };
            Some(CASES.into_iter().find(|case| device.keys.get(&case[2..]).is_some_and(is_it)).unwrap_or("OnDefault"))
        } else {
            let is_connected =
                |case: &usize| device.connections.iter().any(|own| own.output.eq_ignore_ascii_case(CASES[*case]));
            let (state, mut open) =
                (&mut self.script.states[at], Vec::from_iter((0..CASES.len()).filter(is_connected)));
            state.picked.retain(|_| delivery.input == "pickrandomshuffle");
            if state.picked.len() >= open.len() {
                state.picked.clear();
            }
            open.retain(|case| !state.picked.contains(case));
            let case = self.script.random.pick(&open).copied().filter(|_| delivery.input.starts_with("pickrandom"));
            state.picked.extend(case);
            case.map(|case| CASES[case])
        };
        chosen.into_iter().for_each(|output| self.output(at, output, delivery.activator, ""));
    }

    fn give_to_mover(&mut self, at: usize, delivery: &Delivery) {
        let (device, level, machinery) = (self.device(at), &self.venue.level, self.stage.machinery());
        let Some(mover) = device.mover else { return };
        let sets_off = match delivery.input.as_str() {
            input @ ("lock" | "unlock") => return machinery.lock(level, mover, input == "lock"),
            "open" | "openawayfrom" => !device.starts_open,
            "close" => device.starts_open,
            "press" | "pressin" | "break" | "use" | "trigger" => true,
            "pressout" => false,
            "toggle" => !machinery.is_set_off(mover),
            _ => return,
        };
        if sets_off { machinery.set_off(level, mover, delivery.activator) } else { machinery.send_back(level, mover) }
    }
}
