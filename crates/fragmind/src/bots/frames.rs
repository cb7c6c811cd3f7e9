//! Ticks that are told whole.

use super::roster::Member;
use super::{Bots, Reason};
use crate::engine::{self, Decision, Directed, Frame, Hit, Recruit, Slot, SoundKind, Status, musketeer};
use crate::error::within;
use crate::{Error, PlayerId, Result};

const REASONS_KEPT: usize = 16;

/// These take the place of [`update`](Self::update), the reports, [`think`](Self::think) and [`command`](Self::command). See
/// [`native`](crate::native).
impl Bots {
    /// Puts a bot in charge of a slot, in place of whoever had it.
    pub fn seat(&mut self, slot: Slot, mut recruit: Recruit) -> PlayerId {
        let name = self.engine.enlist(slot, recruit.clone()).to_owned();
        recruit.name = Some(name.clone());
        self.put_in(slot, Member::new(name, recruit.team, Some(recruit), &self.venue))
    }

    fn put_in(&mut self, slot: Slot, member: Member) -> PlayerId {
        let id = self.members.insert_at(slot.into(), member);
        self.on_roster_change();
        id
    }

    /// The bot in a slot, or the person whom a frame has shown there. [`remove`](Self::remove) one who has left.
    pub fn player_in(&self, slot: Slot) -> Option<PlayerId> {
        self.members.at(slot.into()).map(|(id, _)| id)
    }

    /// Lets every bot think. `statuses` is indexed by slot.
    pub fn think_frame(&mut self, frame: &Frame<'_>, statuses: &[Status]) -> Result<()> {
        self.take_in(frame, statuses)?;
        self.engine.think(frame, statuses);
        (0..).zip(statuses).for_each(|(slot, _)| self.note_reasons(slot));
        Ok(())
    }

    /// Lets one bot think, in a game that has a frame of its own for each.
    pub fn think_alone(&mut self, bot: Slot, frame: &Frame<'_>, status: &Status) -> Result<&Decision> {
        self.take_in(frame, std::slice::from_ref(status))?;
        self.engine.think_alone(bot, frame, status);
        self.note_reasons(bot);
        self.decision(bot).ok_or(Error::Stale("bot"))
    }

    /// What the bot in a slot decided when it last thought.
    pub fn decision(&self, bot: Slot) -> Option<&Decision> {
        self.engine.decision(bot)
    }

    /// Like [`hear`](Self::hear), for a speaker whom no frame need have shown yet.
    pub fn hear_from(&mut self, speaker: Slot, text: &str) -> bool {
        self.engine.hear(speaker, text)
    }

    /// Offers the musketeers a thinker, which takes one over whenever it [claims](musketeer::Thinker::claim) it.
    pub fn add_thinker(&mut self, thinker: &'static dyn musketeer::Thinker) {
        self.engine.add_thinker(thinker);
    }

    /// Adds voice contexts and commands, written in TOML. Add the thinkers that report them first.
    pub fn add_voice_lines(&mut self, source: &str) -> Result<()> {
        self.engine.add_voice_lines(source).map_err(Error::Invalid)
    }

    fn take_in(&mut self, frame: &Frame<'_>, statuses: &[Status]) -> Result<()> {
        check(self.engine.venue(), frame, statuses)?;
        self.time = frame.time;
        for player in frame.players {
            let name = frame.names.get(usize::from(player.id));
            match self.members.at_mut(player.id.into()) {
                Some(member) => {
                    member.status.team = player.team;
                    if let (Some(name), None) = (name, &member.recruit) {
                        member.name.clone_from(name);
                    }
                }
                None => {
                    let member = Member::new(name.cloned().unwrap_or_default(), player.team, None, &self.venue);
                    self.put_in(player.id, member);
                }
            }
        }
        Ok(())
    }

    pub(super) fn note_reasons(&mut self, bot: Slot) {
        for &engine::Change { from, to, why } in self.engine.decision(bot).map_or(&[][..], |decision| &decision.changes)
        {
            let Some(Member { reasons, .. }) = self.members.at_mut(bot.into()) else { return };
            reasons.drain(..reasons.len().saturating_sub(REASONS_KEPT - 1));
            reasons.push_back(Reason { time: self.time, from, to, why });
        }
    }
}

fn check(venue: &engine::Venue, frame: &Frame<'_>, statuses: &[Status]) -> Result<()> {
    let (game, movers) = (&venue.game, venue.level.movers.len());
    let weapon = |id: usize| within("a weapon's number", id, 0..=game.weapons.len() - 1).map(drop);
    let item = |id: usize| within("an item's number, plus 1", id.saturating_add(1), 1..=game.items.len()).map(drop);
    within("the time step", frame.dt, 1e-4..=1.0)?;
    within("the time", frame.time, -1e12..=1e12)?;
    within("the number of movers", frame.machinery.poses().len(), movers..=movers)?;
    for player in frame.players {
        finite(player.origin + player.velocity)?;
        player.weapon.map_or(Ok(()), weapon)?;
    }
    for objective in frame.objectives {
        if !(objective.home + objective.place()).is_finite() {
            return Err(Error::Invalid(format!("the place of objective {} is not a number", objective.id)));
        }
    }
    frame.missiles.iter().try_for_each(|missile| weapon(missile.weapon))?;
    frame.dropped.iter().try_for_each(|dropped| item(dropped.item))?;
    frame.sounds.iter().try_for_each(|sound| match sound.kind {
        SoundKind::Shot(id) => weapon(id),
        SoundKind::Pickup(id) => item(id),
        _ => Ok(()),
    })?;
    statuses.iter().try_for_each(|Status { body, weapon: held, .. }| {
        if let Some(Hit::Mover(id)) = body.ground {
            within("the number of the mover under a player, plus 1", usize::from(id) + 1, 1..=movers)?;
        }
        finite(body.origin + body.velocity + (body.view.pitch + body.view.yaw))?;
        weapon(*held)
    })
}

fn finite(sum: engine::Vec3) -> Result<()> {
    let problem = || Error::Invalid("a player's origin, velocity or view is not a number".to_owned());
    sum.is_finite().then_some(()).ok_or_else(problem)
}

#[doc(hidden)]
impl Directed for Bots {
    fn engine(&self) -> &engine::Bots {
        &self.engine
    }

    fn engine_mut(&mut self) -> &mut engine::Bots {
        &mut self.engine
    }
}
