//! `bot_generator`, and `bot_proxy`, which is one for a single bot.

use fragmind_bot::{Cue, Directions, Focus};
use fragmind_game::{ClassId, Game, Skill};
use fragmind_support::Random;
use fragmind_world::Keys;
use fragmind_world::{Device, SiteKind, Team};

use super::cast::{Fate, Member};
use super::queue::Delivery;
use super::{Casting, Run, Stage};
use crate::Directed;

/// Seconds until another try while no round is being played, and while as many bots are there as may be.
const RETRY: [f64; 2] = [1.0, 0.1];
/// A focus on a thing takes in what is this near to it.
const FOCUS_RANGE: f32 = 64.0;

/// What its inputs can change.
#[derive(Debug)]
pub(super) struct Generator {
    team: String,
    class: String,
    action_point: String,
    difficulty: f32,
    suppresses_fire: bool,
    disables_dodge: bool,
    /// Bots until it is expended. It counts down only from an Enable.
    remaining: u32,
    is_expended: bool,
    /// When the interval after its last bot is over.
    rested_at: f64,
}

impl Generator {
    pub fn of(device: &Device) -> Option<Self> {
        let keys = &device.keys;
        let [team, class, action_point] =
            ["team", "class", "action_point"].map(|key| keys.get(key).unwrap_or_default().to_owned());
        device.spawn.map(|_| Self {
            team,
            class,
            action_point,
            difficulty: keys.number("difficulty").unwrap_or(-1.0),
            suppresses_fire: keys.non_zero("suppressFire").is_some(),
            disables_dodge: keys.non_zero("disableDodge").is_some(),
            remaining: 0,
            is_expended: false,
            rested_at: f64::MIN,
        })
    }
}

/// `None` leaves the choice to the team's line-up.
pub(super) fn class_named(game: &Game, name: &str, random: &mut Random) -> Result<Option<ClassId>, String> {
    match name.to_ascii_lowercase().as_str() {
        "" | "auto" => Ok(None),
        "random" => Ok((!game.classes.is_empty()).then(|| random.below(game.classes.len()) as ClassId)),
        _ => game.class_id(name).map(Some).map_err(|error| error.to_string()),
    }
}

/// The site of the action point of this name.
pub(super) fn action_point(devices: &[Device], name: &str) -> Option<usize> {
    devices.iter().find(|device| device.class == "bot_action_point" && device.is_named(name))?.site
}

impl<S: Stage> Run<'_, S> {
    pub(super) fn switch_generator(&mut self, at: usize, is_on: bool) {
        let (count, time, state) = (self.device(at).keys.number("count").unwrap_or(0.0), self.time, self.state(at));
        let Some(generator) = state.generator.as_mut().filter(|generator| !generator.is_expended) else { return };
        if is_on && generator.remaining == 0 {
            generator.remaining = count as u32;
        }
        // Switching it on again does not cut an interval short.
        state.due = is_on.then_some(generator.rested_at.max(time));
    }

    /// When it is due.
    pub(super) fn generate(&mut self, at: usize) {
        self.state(at).due = None;
        if !self.stage.round().1 {
            self.state(at).due = Some(self.time + RETRY[0]);
        } else if self.device(at).keys.non_zero("spawnOnlyWhenTriggered").is_none() {
            self.spawn_bot(at, true);
        }
    }

    pub(super) fn give_to_generator(&mut self, at: usize, delivery: &Delivery) {
        let (devices, value) = (&self.venue.level.devices, delivery.value.trim());
        let state = self.state(at);
        let Some(generator) = &mut state.generator else { return };
        match delivery.input.as_str() {
            "spawnbot" | "spawn" | "use" if state.is_enabled => {
                let is_running = state.due.is_some();
                self.spawn_bot(at, is_running);
            }
            "removebots" => self.remove_bots(|member| member.source == at),
            "delete" => {
                state.due = None;
                self.remove_bots(|member| member.source == at);
            }
            "setsuppressfire" => generator.suppresses_fire = delivery.number() != 0.0,
            "setdisabledodge" => generator.disables_dodge = delivery.number() != 0.0,
            "setdifficulty" => generator.difficulty = delivery.number(),
            "setteam" => value.clone_into(&mut generator.team),
            "setclass" => value.clone_into(&mut generator.class),
            input @ ("commandgotoactionpoint" | "setmovementgoal") => {
                let Some(point) = action_point(devices, value) else { return };
                if input == "setmovementgoal" {
                    value.clone_into(&mut generator.action_point);
                }
                self.direct(at, Some(Cue::GotoActionPoint), |directions| directions.action_point = Some(point));
            }
            "setattentionfocus" => {
                if let Some(focus) = self.focus_named(value, delivery) {
                    self.direct(at, None, |directions| directions.focus = Some(focus));
                }
            }
            "clearattentionfocus" => self.direct(at, None, |directions| directions.focus = None),
            _ => {}
        }
    }

    /// A proxy stands for its bot.
    fn focus_named(&self, name: &str, delivery: &Delivery) -> Option<Focus> {
        if name.eq_ignore_ascii_case("!activator") {
            return delivery.activator.map(Focus::Player);
        }
        let at = self.venue.level.devices.iter().position(|device| device.is_named(name))?;
        let bot = self.script.cast.iter().find(|member| member.source == at).map(|member| Focus::Player(member.id));
        bot.or(Some(match self.device(at).site.map(|site| &self.venue.level.sites[site]) {
            Some(site) => Focus::Place(
                site.origin,
                if let SiteKind::ActionPoint { range, .. } = site.kind { range } else { FOCUS_RANGE },
            ),
            None => Focus::Place(self.device(at).keys.origin(), FOCUS_RANGE),
        }))
    }

    fn direct(&mut self, source: usize, cue: Option<Cue>, change: impl Fn(&mut Directions)) {
        for member in self.script.cast.iter().filter(|member| member.source == source) {
            self.stage.bots().engine_mut().direct(member.id, cue, &change);
        }
    }

    /// `goes_on` is whether its timer is running, and so books the next bot or another try.
    fn spawn_bot(&mut self, at: usize, goes_on: bool) {
        let (device, time) = (self.device(at), self.time);
        let (keys, is_proxy) = (&device.keys, device.class == "bot_proxy");
        if is_proxy {
            self.remove_bots(|member| member.source == at && member.died_at.is_some());
        }
        let most = if is_proxy { 1.0 } else { keys.number("maxActive").unwrap_or(0.0) };
        if self.script.cast.iter().filter(|member| member.source == at).count() as f32 >= most {
            self.state(at).due = (goes_on && !is_proxy).then_some(time + RETRY[1]);
            return;
        }
        let Some(generator) = &self.script.states[at].generator else { return };
        let fate = match keys.number("actionOnDeath").unwrap_or(1.0) {
            1.0 => Fate::Removed,
            2.0 => Fate::Spectates,
            _ => Fate::Respawns,
        };
        let team = generator.team.to_ascii_lowercase();
        let casting = Casting {
            name: keys.get("bot_name").filter(|name| !name.is_empty()).map(str::to_owned),
            team: Team::RED_AND_BLUE
                .into_iter()
                .find(|own| own.name() == team || self.venue.game.team_name(*own).eq_ignore_ascii_case(&team)),
            spectates: team == "spectate" || team == "spectator",
            class: class_named(&self.venue.game, &generator.class, &mut self.script.random).unwrap_or_default(),
            skill: Skill::new(generator.difficulty.floor().min(3.0)),
            spawn: device.spawn.filter(|_| keys.non_zero("useTeamSpawnPoint").is_none()),
            respawns: fate == Fate::Respawns,
            keeps_buildings: keys.non_zero("retainBuildings").is_some(),
        };
        let directions = Directions {
            action_point: action_point(&self.venue.level.devices, &generator.action_point),
            ignores: keys.number("spawnflags").filter(|_| !is_proxy).unwrap_or(0.0) as u32,
            suppresses_fire: generator.suppresses_fire,
            never_dodges: generator.disables_dodge,
            ..Directions::default()
        };
        let spectates = casting.spectates;
        let Some(id) = self.stage.cast(casting) else {
            self.state(at).due = None;
            return self.warn(format!(
                "{}: it gives up, because the game is full; bot_maxplayers sets the limit",
                device.title()
            ));
        };
        if !spectates {
            self.script.cast.push(Member::new(id, at, fate));
            self.stage.bots().engine_mut().direct(id, None, |own| *own = directions);
            let cue = if is_proxy {
                directions.action_point.map(|_| Cue::GotoActionPoint)
            } else {
                keys.get("initial_command").and_then(|command| command.parse().ok())
            };
            cue.into_iter().for_each(|cue| self.cue(id, cue));
        }
        self.output(at, "OnSpawned", Some(id), "");
        self.book_next(at, goes_on && !is_proxy);
    }

    fn book_next(&mut self, at: usize, goes_on: bool) {
        let (next, state) =
            (self.time + f64::from(self.device(at).keys.number("interval").unwrap_or(0.0).max(0.0)), self.state(at));
        let Some(generator) = &mut state.generator else { return };
        generator.rested_at = next;
        let is_last = generator.remaining == 1;
        (generator.remaining, generator.is_expended) =
            (generator.remaining.saturating_sub(1), generator.is_expended || is_last);
        state.due = (goes_on && !is_last).then_some(next);
        if is_last {
            self.output(at, "OnExpended", None, "");
        }
    }
}
