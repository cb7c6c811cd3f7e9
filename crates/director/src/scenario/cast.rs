//! The bots that a script has brought into the game: their cues, their arrivals and their deaths.

use fragmind_bot::Cue;
use fragmind_game::WeaponAction;
use fragmind_world::Keys;
use fragmind_world::PlayerId;

use super::{Report, Run, Stage};
use crate::Directed;

/// Seconds for which a dead bot keeps its place.
const MOURNING: f64 = 5.0;

/// What becomes of a bot after its death.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fate {
    Respawns,
    Removed,
    Spectates,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Member {
    pub id: PlayerId,
    /// Its generator or proxy.
    pub source: usize,
    fate: Fate,
    pub died_at: Option<f64>,
    /// The device of the sentry hint that it owns.
    hint: Option<usize>,
    /// Whom it has last opened fire on.
    foe: Option<PlayerId>,
}

impl Member {
    pub fn new(id: PlayerId, source: usize, fate: Fate) -> Self {
        Self { id, source, fate, died_at: None, hint: None, foe: None }
    }
}

impl<S: Stage> Run<'_, S> {
    pub(super) fn remove_bots(&mut self, is_meant: impl Fn(&Member) -> bool) {
        self.script.cast.extract_if(.., |member| is_meant(member)).for_each(|member| self.stage.dismiss(member.id));
    }

    pub(super) fn cue(&mut self, id: PlayerId, cue: Cue) {
        let hint = (cue == Cue::BuildSentry).then(|| self.claim_hint(id).and_then(|at| self.device(at).site));
        self.stage
            .bots()
            .engine_mut()
            .direct(id, Some(cue), |directions| directions.sentry_hint = hint.unwrap_or(directions.sentry_hint));
    }

    /// The nearest that is enabled, its team's and nobody else's, for an engineer.
    fn claim_hint(&mut self, id: PlayerId) -> Option<usize> {
        let (game, level, actor) =
            (&self.venue.game, &self.venue.level, self.stage.actors().find(|actor| actor.id == id)?);
        game.class(actor.class)?
            .weapons
            .iter()
            .find(|&&weapon| game.weapons[weapon].has_action(WeaponAction::Repair))?;
        let distance = |at: usize| {
            let site =
                &level.sites[level.devices[at].site.filter(|_| level.devices[at].class == "bot_hint_sentrygun")?];
            let is_owned = self.script.cast.iter().any(|other| other.id != id && other.hint == Some(at));
            (site.team == actor.team && self.script.states[at].is_enabled && !is_owned)
                .then(|| (site.origin.distance(actor.origin) as u32, at))
        };
        let hint = (0..level.devices.len()).filter_map(distance).min().map(|(_, at)| at);
        self.script.cast.iter_mut().find(|member| member.id == id)?.hint = hint;
        hint
    }

    pub(super) fn watch_cast(&mut self) {
        // The console may have kicked one.
        let actors = &self.script.actors;
        self.script.cast.retain(|member| actors.iter().any(|actor| actor.id == member.id));
        for at in (0..self.script.cast.len()).rev() {
            self.watch_fighting(at);
            let Member { id, fate, died_at, .. } = self.script.cast[at];
            let (arrival, leaves) = self
                .stage
                .bots()
                .engine_mut()
                .decision(id)
                .map_or((None, false), |decision| (decision.arrival, decision.leaves));
            arrival.into_iter().for_each(|(site, is_in_range)| self.arrive(id, site, is_in_range));
            let is_mourned = died_at.is_some_and(|time| self.time + 1e-6 >= time + MOURNING);
            if leaves || is_mourned {
                self.script.cast.remove(at);
                if fate == Fate::Spectates && !leaves { self.stage.bench(id) } else { self.stage.dismiss(id) }
            }
        }
    }

    fn watch_fighting(&mut self, at: usize) {
        let Member { id, source, fate, .. } = self.script.cast[at];
        let (device, has_died) = (self.device(source), self.stage.kills().iter().any(|kill| kill.victim == id));
        if has_died {
            (self.script.cast[at].died_at, self.script.cast[at].hint) =
                ((fate != Fate::Respawns).then_some(self.time), None);
        }
        if has_died && device.class == "bot_generator" {
            self.output(source, "OnBotKilled", Some(id), "");
        }
        let Some(&actor) = self.script.actors.iter().find(|actor| actor.id == id && device.class == "bot_proxy") else {
            return;
        };
        let (target, foe) = (self.stage.bots().engine_mut().target(id), &mut self.script.cast[at].foe);
        let opens_fire = actor.is_firing && target.is_some() && *foe != target;
        *foe = target.filter(|_| opens_fire || *foe == target);
        let has_killed = self.stage.kills().iter().any(|kill| kill.killer == Some(id) && kill.victim != id);
        for (output, fires) in [
            ("OnAttackingEnemy", opens_fire),
            ("OnKilledEnemy", has_killed),
            ("OnInjured", actor.is_hurt),
            ("OnKilled", has_died),
        ] {
            if fires {
                self.output(source, output, Some(id), "");
            }
        }
        if let Some(seconds) = device.keys.number("respawn_interval").filter(|&seconds| has_died && seconds > 0.0) {
            self.state(source).due = Some(self.time + f64::from(seconds));
        }
    }

    fn arrive(&mut self, id: PlayerId, site: usize, is_in_range: bool) {
        let Some(at) = self.venue.level.devices.iter().position(|device| device.site == Some(site)) else { return };
        if !is_in_range {
            return self.warn(format!(
                "{}: a bot found no way to within its desired_distance, and passed it over",
                self.device(at).title()
            ));
        }
        self.device(at)
            .keys
            .get("command")
            .and_then(|command| command.parse().ok())
            .into_iter()
            .for_each(|cue| self.cue(id, cue));
        self.stage.report(Report::Arrival { bot: id, site });
        self.output(at, "OnReachedActionPoint", Some(id), "");
        self.output(at, "OnBotReached", Some(id), "");
    }
}
