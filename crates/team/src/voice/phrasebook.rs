//! The voice lines: the contents of `voice.toml`, and what a host adds to them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use fragmind_bot::Call;
use fragmind_support::Random;
use fragmind_support::settings_file::{SettingsError, from_toml};
use fragmind_support::text::{printable, suggestion, typo_of};
use serde::{Deserialize, Serialize};

/// Chat that has one of these is no order. The apostrophe of "don't" has become a space.
const NEGATIONS: [&str; 5] = ["not", "dont", "don t", "never", "stop"];
pub(super) const AGREEMENT_CONTEXT: &str = "affirm";
pub(super) const REFUSAL_CONTEXT: &str = "negate";

/// Maps each context, such as "fired", to the names of the commands that may be said in it.
type Contexts = BTreeMap<String, Vec<String>>;

/// Why a host's voice lines were refused.
#[derive(Debug, thiserror::Error)]
pub enum VoiceLinesError {
    #[error(transparent)]
    Syntax(#[from] SettingsError),
    #[error(
        "nothing uses a context `{}`; did you mean {meant}?",
        printable(context)
    )]
    MisspeltContext { context: String, meant: String },
    #[error("there is no {kind} `{name}`{}", suggestion(name, known.iter().map(String::as_str)))]
    UnknownName {
        kind: &'static str,
        name: String,
        known: Vec<String>,
    },
}

/// A delay is drawn evenly from between these two.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(from = "[f32; 2]")]
pub(super) struct Delay {
    min_seconds: f32,
    max_seconds: f32,
}

impl From<[f32; 2]> for Delay {
    fn from([min_seconds, max_seconds]: [f32; 2]) -> Self {
        Self {
            min_seconds,
            max_seconds,
        }
    }
}

impl Delay {
    /// Returns when a delay that starts at `time` is over.
    pub fn end(self, time: f64, random: &mut Random) -> f64 {
        time + f64::from(random.between(self.min_seconds, self.max_seconds))
    }
}

/// `voice.toml` explains each field.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Phrasebook {
    pub(super) interval: Delay,
    pub(super) answer_chance: f32,
    pub(super) answer_delay: Delay,
    pub(super) acknowledgement_delay: Delay,
    pub(super) earshot: f32,
    contexts: Contexts,
    officers: Contexts,
    commands: BTreeMap<String, VoiceCommand>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct VoiceCommand {
    /// A bot says one of these.
    pub says: Vec<String>,
    /// An answer is given in one of these contexts.
    #[serde(default)]
    answers: Vec<String>,
    /// A person's chat is taken for this command if it has one of these phrases.
    #[serde(default)]
    heard: Vec<String>,
    pub order: Option<Call>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Additions {
    contexts: Contexts,
    officers: Contexts,
    commands: BTreeMap<String, VoiceCommand>,
}

impl Default for Phrasebook {
    fn default() -> Self {
        static BUILT_IN: LazyLock<Phrasebook> = LazyLock::new(|| {
            from_toml(include_str!("voice.toml"))
                .expect("the built-in lines are checked by the tests")
        });
        BUILT_IN.clone()
    }
}

impl Phrasebook {
    /// Returns a copy with the contexts and commands of `source`, which replace those of the same
    /// names. `thinker_contexts` are the contexts that the host's own thinkers report.
    pub fn extended(
        &self,
        source: &str,
        thinker_contexts: &[&str],
    ) -> Result<Self, VoiceLinesError> {
        let additions: Additions = from_toml(source)?;
        let mut extended = self.clone();
        extended.commands.extend(additions.commands);
        for context in additions.contexts.keys().chain(additions.officers.keys()) {
            if !thinker_contexts.contains(&context.as_str()) {
                extended.check_spelling(context)?;
            }
        }
        extended.contexts.extend(additions.contexts);
        extended.officers.extend(additions.officers);

        let commands_named = extended
            .contexts
            .values()
            .chain(extended.officers.values())
            .flatten();
        check_names("command", commands_named, &extended.commands)?;
        check_names("context", extended.answer_contexts(), &extended.contexts)?;
        Ok(extended)
    }

    fn answer_contexts(&self) -> impl Iterator<Item = &String> {
        self.commands.values().flat_map(|command| &command.answers)
    }

    /// Refuses a context that nothing uses and that is nearly the name of a built-in one.
    fn check_spelling(&self, context: &str) -> Result<(), VoiceLinesError> {
        if self.answer_contexts().any(|used| used == context) {
            return Ok(());
        }
        let built_in = Self::default().contexts;
        match typo_of(context, built_in.keys().map(String::as_str)) {
            Some(meant) => Err(VoiceLinesError::MisspeltContext {
                context: context.to_owned(),
                meant: meant.to_owned(),
            }),
            None => Ok(()),
        }
    }

    /// Picks one of a context's commands. Officers have their own in some contexts.
    pub(super) fn pick(
        &self,
        context: &str,
        is_officer: bool,
        random: &mut Random,
    ) -> Option<&VoiceCommand> {
        let names = match self.officers.get(context) {
            Some(names) if is_officer => names,
            _ => self.contexts.get(context)?,
        };
        self.commands.get(random.pick(names)?)
    }

    /// Finds the command with the longest phrase that `chat` has as whole words.
    pub(super) fn recognise(&self, chat: &str) -> Option<&VoiceCommand> {
        let words: Vec<&str> = chat
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect();
        let padded_chat = format!(" {} ", words.join(" ").to_lowercase());
        let has_phrase =
            |phrase: &str| padded_chat.contains(&format!(" {} ", phrase.to_lowercase()));
        if NEGATIONS.into_iter().any(has_phrase) {
            return None;
        }
        self.commands
            .values()
            .flat_map(|command| command.heard.iter().map(move |phrase| (phrase, command)))
            .filter(|(phrase, _)| has_phrase(phrase))
            .max_by_key(|(phrase, _)| phrase.len())
            .map(|(_, command)| command)
    }
}

impl VoiceCommand {
    /// Picks the context in which this command is answered.
    pub fn answer_context(&self, random: &mut Random) -> &str {
        random
            .pick(&self.answers)
            .map_or(AGREEMENT_CONTEXT, String::as_str)
    }
}

fn check_names<'a, T>(
    kind: &'static str,
    mut names: impl Iterator<Item = &'a String>,
    known: &BTreeMap<String, T>,
) -> Result<(), VoiceLinesError> {
    match names.find(|name| !known.contains_key(*name)) {
        Some(name) => Err(VoiceLinesError::UnknownName {
            kind,
            name: name.clone(),
            known: known.keys().cloned().collect(),
        }),
        None => Ok(()),
    }
}
