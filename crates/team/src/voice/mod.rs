//! One voice channel for each team: who says what and when, and the orders that people call out.

mod phrasebook;

use fragmind_bot::{Frame, Player, Voices};
use fragmind_support::Random;
use fragmind_world::{PlayerId, Team, Vec3};
use serde::{Deserialize, Serialize};

pub use self::phrasebook::VoiceLinesError;
use self::phrasebook::{AGREEMENT_CONTEXT, Phrasebook, REFUSAL_CONTEXT, VoiceCommand};
use crate::names::is_officer;
use crate::roster::{Member, Remoteness, VoiceReport};

/// A person's command is ignored if it follows their last one sooner than this.
const MIN_COMMAND_INTERVAL_SECONDS: f64 = 2.0;
/// A person's command waits this long for its speaker to show in a frame.
const MAX_WAIT_FOR_SPEAKER_SECONDS: f64 = 0.5;
/// This context says nothing of the battle, so any other report of the last few seconds goes first.
const IDLE_CONTEXT: &str = "default";
const IDLE_HANDICAP_SECONDS: f64 = 5.0;

type Members = [Option<Member>];

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Speaker {
    player: PlayerId,
    position: Vec3,
}

/// Those of a team's bots that use their voices.
#[derive(Clone, Copy)]
struct VoiceGroup {
    team: Team,
    voices: Voices,
}

impl VoiceGroup {
    /// Lists the living ones, with their slots.
    fn members(self, members: &Members) -> impl Iterator<Item = (usize, &Member)> {
        let present = members
            .iter()
            .enumerate()
            .filter_map(|(slot, member)| Some((slot, member.as_ref()?)));
        present.filter(move |(_, member)| {
            member.team == Some(self.team) && member.is_alive && self.has_voice(member)
        })
    }

    fn has_voice(self, member: &Member) -> bool {
        match self.voices {
            Voices::None => false,
            Voices::All => true,
            Voices::Musketeers => member.recruit.spec.brain.uses_voice_by_default(),
        }
    }

    fn members_except(
        self,
        members: &Members,
        player: PlayerId,
    ) -> impl Iterator<Item = (usize, &Member)> {
        self.members(members)
            .filter(move |&(slot, _)| slot != usize::from(player))
    }
}

/// Something that a bot is going to say.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct PendingLine {
    due: f64,
    context: String,
    said_by: SaidBy,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum SaidBy {
    Slot(usize),
    /// The bot that is nearest to this speaker answers them.
    NearestTo(Speaker),
}

#[derive(Debug, Default, Serialize, Deserialize)]
struct Channel {
    /// When a bot may next speak without having been spoken to.
    next_chatter: Option<f64>,
    answer: Option<PendingLine>,
    acknowledgements: Vec<PendingLine>,
}

/// A person's command that has not been passed on, because no frame has shown where they are.
#[derive(Debug, Serialize, Deserialize)]
struct HeardCommand {
    speaker: PlayerId,
    command: VoiceCommand,
    waiting_since: Option<f64>,
}

#[derive(Debug, Serialize, Deserialize)]
struct RecentSpeaker {
    player: PlayerId,
    spoke_at: f64,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Voice {
    #[serde(skip)]
    pub phrasebook: Phrasebook,
    random: Random,
    channels: [Channel; Team::ALL.len()],
    heard: Vec<HeardCommand>,
    recent_speakers: Vec<RecentSpeaker>,
}

impl Voice {
    pub fn new(seed: u64) -> Self {
        Self {
            phrasebook: Phrasebook::default(),
            random: Random::new(seed, Random::VOICE_STREAM),
            channels: Default::default(),
            heard: Vec::new(),
            recent_speakers: Vec::new(),
        }
    }

    /// Takes note of a person's chat, and returns whether it is a voice command.
    pub fn hear(&mut self, speaker: PlayerId, chat: &str) -> bool {
        let Some(command) = self.phrasebook.recognise(chat) else {
            return false;
        };
        self.heard.push(HeardCommand {
            speaker,
            command: command.clone(),
            waiting_since: None,
        });
        true
    }

    /// Passes on what people have said. It is called before the bots think.
    pub fn listen(&mut self, members: &mut Members, frame: &Frame<'_>, voices: Voices) {
        self.recent_speakers
            .retain(|recent| frame.time < recent.spoke_at + MIN_COMMAND_INTERVAL_SECONDS);
        for mut heard in std::mem::take(&mut self.heard) {
            if self
                .recent_speakers
                .iter()
                .any(|recent| recent.player == heard.speaker)
            {
                continue;
            }
            let waiting_since = *heard.waiting_since.get_or_insert(frame.time);
            if let Some(player) = frame
                .players
                .iter()
                .find(|player| player.id == heard.speaker)
            {
                self.pass_on(members, player, &heard.command, frame.time, voices);
            } else if frame.time < waiting_since + MAX_WAIT_FOR_SPEAKER_SECONDS {
                self.heard.push(heard);
            }
        }
    }

    /// An order goes to every teammate in earshot. Anything else may be answered by one.
    fn pass_on(
        &mut self,
        members: &mut Members,
        player: &Player,
        command: &VoiceCommand,
        time: f64,
        voices: Voices,
    ) {
        let Some(team) = player.team else {
            return;
        };
        self.recent_speakers.push(RecentSpeaker {
            player: player.id,
            spoke_at: time,
        });
        let Some(order) = command.order else {
            let speaker = Speaker {
                player: player.id,
                position: player.origin,
            };
            self.schedule_answer(members, VoiceGroup { team, voices }, speaker, command, time);
            return;
        };
        for (slot, member) in members.iter_mut().enumerate() {
            if let Some(member) = member
                && slot != usize::from(player.id)
                && self.can_hear(member, team, player.origin)
            {
                member
                    .controller
                    .hear_voice_order(order, player.id, player.origin);
            }
        }
    }

    fn can_hear(&self, member: &Member, team: Team, position: Vec3) -> bool {
        let earshot = Remoteness {
            is_dead: false,
            distance: self.phrasebook.earshot as u32,
        };
        member.team == Some(team) && member.remoteness_from(position) < earshot
    }

    /// Has a command answered, by chance and if anyone has heard it.
    fn schedule_answer(
        &mut self,
        members: &Members,
        group: VoiceGroup,
        speaker: Speaker,
        command: &VoiceCommand,
        time: f64,
    ) {
        let mut listeners = group.members_except(members, speaker.player);
        let has_listener =
            listeners.any(|(_, member)| self.can_hear(member, group.team, speaker.position));
        let is_answered = self.random.chance(self.phrasebook.answer_chance);
        if is_answered && has_listener {
            self.channels[group.team.index()].answer = Some(PendingLine {
                due: self.phrasebook.answer_delay.end(time, &mut self.random),
                context: command.answer_context(&mut self.random).to_owned(),
                said_by: SaidBy::NearestTo(speaker),
            });
        }
    }

    /// Takes note of what a bot has to report. It is called after the bot has thought.
    pub fn read_decision(&mut self, slot: usize, member: &mut Member, time: f64) {
        let decision = member.controller.decision();
        if let Some(context) = decision.context {
            let report_time = if context == IDLE_CONTEXT {
                time - IDLE_HANDICAP_SECONDS
            } else {
                time
            };
            if member
                .voice_report
                .is_none_or(|earlier| earlier.time <= report_time)
            {
                member.voice_report = Some(VoiceReport {
                    context,
                    time: report_time,
                });
            }
        }
        if let (Some(team), Some(obeys)) = (member.team, decision.obeys) {
            self.schedule_acknowledgement(slot, team, obeys, time);
        }
    }

    /// One of the bots that obey an order says so, and so does one of those that refuse.
    fn schedule_acknowledgement(&mut self, slot: usize, team: Team, obeys: bool, time: f64) {
        let context = if obeys {
            AGREEMENT_CONTEXT
        } else {
            REFUSAL_CONTEXT
        };
        let acknowledgements = &mut self.channels[team.index()].acknowledgements;
        if acknowledgements.iter().all(|line| line.context != context) {
            acknowledgements.push(PendingLine {
                due: self
                    .phrasebook
                    .acknowledgement_delay
                    .end(time, &mut self.random),
                context: context.to_owned(),
                said_by: SaidBy::Slot(slot),
            });
        }
    }

    /// Hands each line that is due to its speaker, who says it with its next thought.
    pub fn speak(&mut self, members: &mut Members, time: f64, voices: Voices, team_count: usize) {
        for team in Team::first(team_count) {
            self.say_acknowledgements(members, team, time);

            let group = VoiceGroup { team, voices };
            let Some(line) = self.take_due_line(members, group, time) else {
                continue;
            };
            if let Some((speaker, command)) = self.say(members, group, &line) {
                self.channels[team.index()].next_chatter =
                    Some(self.phrasebook.interval.end(time, &mut self.random));
                self.schedule_answer(members, group, speaker, &command, time);
            }
        }
    }

    /// Any bot acknowledges an order, even if its team does not chatter.
    fn say_acknowledgements(&mut self, members: &mut Members, team: Team, time: f64) {
        while let Some(index) = self.channels[team.index()]
            .acknowledgements
            .iter()
            .position(|line| line.due <= time)
        {
            let line = self.channels[team.index()].acknowledgements.remove(index);
            self.say(
                members,
                VoiceGroup {
                    team,
                    voices: Voices::All,
                },
                &line,
            );
        }
    }

    /// Returns the answer that is due. Without an answer on its way, it returns the team's newest
    /// report once it is time to chatter.
    fn take_due_line(
        &mut self,
        members: &Members,
        group: VoiceGroup,
        time: f64,
    ) -> Option<PendingLine> {
        let channel = &mut self.channels[group.team.index()];
        let next_chatter = *channel
            .next_chatter
            .get_or_insert_with(|| self.phrasebook.interval.end(time, &mut self.random));
        if channel.answer.is_some() {
            return channel.answer.take_if(|line| line.due <= time);
        }
        if time < next_chatter {
            return None;
        }
        let reports = group
            .members(members)
            .filter_map(|(slot, member)| Some((slot, member.voice_report?)));
        let (slot, report) = reports.max_by(|(_, a), (_, b)| a.time.total_cmp(&b.time))?;
        Some(PendingLine {
            due: time,
            context: report.context.to_owned(),
            said_by: SaidBy::Slot(slot),
        })
    }

    /// Returns who has said the line and which command they chose, unless nobody could.
    fn say(
        &mut self,
        members: &mut Members,
        group: VoiceGroup,
        line: &PendingLine,
    ) -> Option<(Speaker, VoiceCommand)> {
        let slot = match line.said_by {
            SaidBy::Slot(slot) => slot,
            SaidBy::NearestTo(speaker) => {
                let listeners = group.members_except(members, speaker.player);
                let (slot, _) =
                    listeners.min_by_key(|(_, member)| member.remoteness_from(speaker.position))?;
                slot
            }
        };
        let member = members.get_mut(slot)?.as_mut()?;
        if !member.is_alive {
            return None;
        }
        let is_officer = member.recruit.name.as_deref().is_some_and(is_officer);
        let command = self
            .phrasebook
            .pick(&line.context, is_officer, &mut self.random)?;
        let words = self.random.pick(&command.says)?;
        member.controller.queue_voice_command(words, &line.context);
        let speaker = Speaker {
            player: slot as PlayerId,
            position: member.status?.body.origin,
        };
        Some((speaker, command.clone()))
    }
}
