//! The contents of `voice.toml`, and what a host adds to them.

use std::collections::BTreeMap;

use fragmind_bot::Call;
use fragmind_support::Random;
use fragmind_support::settings_file::from_toml;
use fragmind_support::text::{printable, suggestion, typo_of};
use serde::Deserialize;

type Lists = BTreeMap<String, Vec<String>>;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Phrasebook {
    pub interval: [f32; 2],
    pub answer_chance: f32,
    pub answer_delay: [f32; 2],
    pub acknowledgement_delay: [f32; 2],
    pub earshot: f32,
    contexts: Lists,
    officers: Lists,
    commands: BTreeMap<String, VoiceCommand>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct VoiceCommand {
    pub says: Vec<String>,
    #[serde(default)]
    answers: Vec<String>,
    #[serde(default)]
    heard: Vec<String>,
    pub order: Option<Call>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Additions {
    contexts: Lists,
    officers: Lists,
    commands: BTreeMap<String, VoiceCommand>,
}

impl Default for Phrasebook {
    fn default() -> Self {
        from_toml(include_str!("voice.toml")).expect("the built-in lines are checked by the tests")
    }
}

impl Phrasebook {
    /// With the contexts and commands of `source` added, or in place of those of their names. The host's thinkers have
    /// the contexts `reported`.
    pub fn with(&self, source: &str, reported: &[&str]) -> Result<Self, String> {
        let (Additions { contexts, officers, commands }, mut book) = (from_toml(source)?, self.clone());
        book.commands.extend(commands);
        let is_used = |name: &String| {
            reported.contains(&name.as_str()) || book.commands.values().any(|command| command.answers.contains(name))
        };
        let built_in = Self::default().contexts;
        for name in contexts.keys().chain(officers.keys()).filter(|name| !is_used(name)) {
            if let Some(meant) = typo_of(name, built_in.keys().map(String::as_str)) {
                return Err(format!("nothing uses a context `{}`; did you mean {meant}?", printable(name)));
            }
        }
        book.contexts.extend(contexts);
        book.officers.extend(officers);
        check("command", book.contexts.values().chain(book.officers.values()).flatten(), &book.commands)?;
        check("context", book.commands.values().flat_map(|command| &command.answers), &book.contexts)?;
        Ok(book)
    }

    pub fn pick(&self, context: &str, is_officer: bool, random: &mut Random) -> Option<&VoiceCommand> {
        let names = self.officers.get(context).filter(|_| is_officer).or(self.contexts.get(context))?;
        self.commands.get(random.pick(names)?)
    }

    /// The command with the longest phrase that `chat` has as whole words, unless it says not to.
    pub fn recognise(&self, chat: &str) -> Option<&VoiceCommand> {
        let words: Vec<&str> = chat.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let chat = format!(" {} ", words.join(" ").to_lowercase());
        let is_denied =
            ["not", "dont", "don t", "never", "stop"].iter().any(|word| chat.contains(&format!(" {word} ")));
        let phrases =
            self.commands.values().flat_map(|command| command.heard.iter().map(move |phrase| (phrase, command)));
        phrases
            .filter(|(phrase, _)| !is_denied && chat.contains(&format!(" {} ", phrase.to_lowercase())))
            .max_by_key(|(phrase, _)| phrase.len())
            .map(|(_, command)| command)
    }
}

impl VoiceCommand {
    /// The context of an answer to it.
    pub fn answer(&self, random: &mut Random) -> &str {
        random.pick(&self.answers).map_or("affirm", String::as_str)
    }
}

fn check<'a, T>(
    kind: &str,
    mut names: impl Iterator<Item = &'a String>,
    known: &BTreeMap<String, T>,
) -> Result<(), String> {
    let missing = names.find(|name| !known.contains_key(*name));
    missing.map_or(Ok(()), |name| {
        Err(format!("there is no {kind} `{name}`{}", suggestion(name, known.keys().map(String::as_str))))
    })
}
