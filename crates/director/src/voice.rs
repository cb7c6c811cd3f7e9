//! One voice for each team: who says what and when, and the orders that people call out.

use fragmind_bot::{Frame, Player, Voices};
use fragmind_support::Random;
use fragmind_world::{PlayerId, Team, Vec3};

use crate::bots::Member;
use crate::names;
use crate::phrasebook::{Phrasebook, VoiceCommand};

/// Seconds: between two commands of one person, and for which one waits for its speaker to show in a frame.
const SPEAKING_INTERVAL: f64 = 2.0;
const PLACING_TIME: f64 = 0.5;
const NEWS_TIME: f64 = 5.0;

type Members = [Option<Member>];

/// Something that is going to be said.
#[derive(Clone, Debug)]
struct Line {
    due: f64,
    context: String,
    cue: Cue,
}

#[derive(Clone, Copy, Debug)]
enum Cue {
    /// By the bot that is nearest to this speaker, who was here.
    Answer(PlayerId, Vec3),
    By(usize),
}

#[derive(Debug, Default)]
struct Channel {
    /// Of the next line that is no answer.
    next_chatter: Option<f64>,
    answer: Option<Line>,
    acknowledgements: Vec<Line>,
}

#[derive(Debug)]
pub(crate) struct Voice {
    pub book: Phrasebook,
    random: Random,
    channels: [Channel; Team::ALL.len()],
    /// What people have said, with when it was first looked at.
    unplaced: Vec<(PlayerId, VoiceCommand, Option<f64>)>,
    last_spoken: Vec<(PlayerId, f64)>,
}

impl Voice {
    pub fn new(seed: u64) -> Self {
        let (channels, unplaced, last_spoken) = Default::default();
        Self { book: Phrasebook::default(), random: Random::new(seed, u64::MAX - 1), channels, unplaced, last_spoken }
    }

    /// False if it is no voice command.
    pub fn hear(&mut self, speaker: PlayerId, chat: &str) -> bool {
        self.book.recognise(chat).map(|command| self.unplaced.push((speaker, command.clone(), None))).is_some()
    }

    /// Called before the bots think.
    pub fn listen(&mut self, members: &mut Members, frame: &Frame<'_>, voices: Voices) {
        self.last_spoken.retain(|&(_, time)| frame.time < time + SPEAKING_INTERVAL);
        for (speaker, command, since) in std::mem::take(&mut self.unplaced) {
            let since = since.unwrap_or(frame.time);
            match frame.players.iter().find(|player| player.id == speaker) {
                _ if self.last_spoken.iter().any(|&(id, _)| id == speaker) => {}
                Some(player) => self.take_in(members, player, &command, frame.time, voices),
                None if frame.time < since + PLACING_TIME => self.unplaced.push((speaker, command, Some(since))),
                None => {}
            }
        }
    }

    fn take_in(&mut self, members: &mut Members, speaker: &Player, command: &VoiceCommand, time: f64, voices: Voices) {
        let Some(team) = speaker.team else { return };
        self.last_spoken.push((speaker.id, time));
        let Some(call) = command.order else {
            return self.perhaps_answer(members, (team, voices), (speaker.id, speaker.origin), command, time);
        };
        for (_, member) in (0..).zip(members).filter(|&(id, _)| id != speaker.id) {
            if let Some(member) = member.as_mut().filter(|member| self.can_hear(member, team, speaker.origin)) {
                member.mind.call_out(call, speaker.id, speaker.origin);
            }
        }
    }

    fn can_hear(&self, member: &Member, team: Team, place: Vec3) -> bool {
        member.team == Some(team) && member.distance_to(place) < (false, self.book.earshot as u32)
    }

    fn perhaps_answer(
        &mut self,
        members: &Members,
        (team, voices): (Team, Voices),
        (speaker, place): (PlayerId, Vec3),
        command: &VoiceCommand,
        time: f64,
    ) {
        let has_listener = speakers(members, team, voices)
            .any(|(id, member)| id != usize::from(speaker) && self.can_hear(member, team, place));
        if self.random.chance(self.book.answer_chance) && has_listener {
            let (due, context) =
                (self.after(time, self.book.answer_delay), command.answer(&mut self.random).to_owned());
            self.channels[team.index()].answer = Some(Line { due, context, cue: Cue::Answer(speaker, place) });
        }
    }

    fn after(&mut self, time: f64, [least, most]: [f32; 2]) -> f64 {
        time + f64::from(self.random.between(least, most))
    }

    /// Called after a bot has thought. Of those that obey an order one says so, and so does one of those that refuse.
    pub fn note(&mut self, id: usize, member: &mut Member, time: f64) {
        let decision = member.mind.decision();
        // The default context says nothing of the battle, so any other report of the last few seconds goes before it.
        let report =
            decision.context.map(|context| (context, if context == "default" { time - NEWS_TIME } else { time }));
        member.context = report.filter(|new| member.context.is_none_or(|old| old.1 <= new.1)).or(member.context);
        if let Some((team, obeys)) = member.team.zip(decision.obeys) {
            let context = if obeys { "affirm" } else { "negate" };
            if self.channels[team.index()].acknowledgements.iter().all(|line| line.context != context) {
                let line = Line {
                    due: self.after(time, self.book.acknowledgement_delay),
                    context: context.to_owned(),
                    cue: Cue::By(id),
                };
                self.channels[team.index()].acknowledgements.push(line);
            }
        }
    }

    /// Hands each line that is due to its speaker, who says it with its next thought.
    pub fn speak(&mut self, members: &mut Members, time: f64, voices: Voices, team_count: usize) {
        for team in Team::first(team_count) {
            while let Some(at) = self.channels[team.index()].acknowledgements.iter().position(|line| line.due <= time) {
                let line = self.channels[team.index()].acknowledgements.remove(at);
                self.say(members, (team, Voices::All), &line);
            }
            let first =
                self.channels[team.index()].next_chatter.unwrap_or_else(|| self.after(time, self.book.interval));
            let channel = &mut self.channels[team.index()];
            let is_chatter_due = *channel.next_chatter.get_or_insert(first) <= time && channel.answer.is_none();
            let latest = || {
                let reports = speakers(members, team, voices).filter_map(|(id, member)| Some((id, member.context?)));
                let (id, (context, _)) = reports.max_by(|a, b| a.1.1.total_cmp(&b.1.1))?;
                Some(Line { due: time, context: context.to_owned(), cue: Cue::By(id) })
            };
            let Some(line) = channel.answer.take_if(|line| line.due <= time).or_else(|| is_chatter_due.then(latest)?)
            else {
                continue;
            };
            if let Some((speaker, place, command)) = self.say(members, (team, voices), &line) {
                self.channels[team.index()].next_chatter = Some(self.after(time, self.book.interval));
                self.perhaps_answer(members, (team, voices), (speaker, place), &command, time);
            }
        }
    }

    /// Returns who says it, where, and what.
    fn say(
        &mut self,
        members: &mut Members,
        (team, voices): (Team, Voices),
        line: &Line,
    ) -> Option<(PlayerId, Vec3, VoiceCommand)> {
        let id = match line.cue {
            Cue::By(id) => id,
            Cue::Answer(speaker, place) => {
                let others = speakers(members, team, voices).filter(|&(id, _)| id != usize::from(speaker));
                others.min_by_key(|(_, member)| member.distance_to(place))?.0
            }
        };
        let member = members.get_mut(id)?.as_mut().filter(|member| member.is_alive)?;
        let is_officer = member.recruit.name.as_deref().is_some_and(names::is_officer);
        let command = self.book.pick(&line.context, is_officer, &mut self.random)?;
        member.mind.say(self.random.pick(&command.says)?, &line.context);
        Some((id as PlayerId, member.status?.body.origin, command.clone()))
    }
}

/// The living of a team who use their voices.
fn speakers(members: &Members, team: Team, voices: Voices) -> impl Iterator<Item = (usize, &Member)> {
    let has_voice = move |member: &Member| {
        voices == Voices::All || (voices == Voices::Musketeers && member.recruit.spec.brain.uses_voice_by_default())
    };
    let present = members.iter().enumerate().filter_map(|(id, member)| Some((id, member.as_ref()?)));
    present.filter(move |(_, member)| member.team == Some(team) && member.is_alive && has_voice(member))
}
