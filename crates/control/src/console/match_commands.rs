//! Carries out the console's commands for the bots in play.

use fragmind_bot::BrainKind;
use fragmind_team::Bots;

use super::bot_report::{bots_in_play, describe_bot, describe_role, find_bot};
use super::error::RunError;
use super::statement::MatchCommand;
use super::waypoints::WaypointEditor;

/// Returns what the command prints, which may be nothing.
pub(super) fn run(
    command: MatchCommand,
    bots: &mut Bots,
    editor: &mut WaypointEditor,
) -> Result<String, RunError> {
    match command {
        MatchCommand::BotInfo { name } => Ok(describe_bot(bots, &find_bot(bots, &name)?)),
        MatchCommand::BotRole { name: Some(name) } => Ok(describe_role(&find_bot(bots, &name)?)),
        MatchCommand::BotRole { name: None } => {
            let rows: Vec<String> = bots_in_play(bots).map(|bot| describe_role(&bot)).collect();
            Ok(rows.join("\n"))
        }
        MatchCommand::DescribeWeapon { class } => describe_weapon(bots, &class),
        MatchCommand::CheckWeapon { class } => {
            describe_weapon(bots, &class)?;
            Ok(String::new())
        }
        MatchCommand::EditWaypoints(command) => editor.run(command, bots),
        MatchCommand::Say { speaker, words } => {
            say(bots, speaker.as_deref(), words)?;
            Ok(String::new())
        }
        MatchCommand::AddVoiceLines { source } => {
            bots.add_voice_lines(&source)?;
            Ok(String::new())
        }
    }
}

/// `botweapon` is Grave Bot's command, so it shows that brain's table.
fn describe_weapon(bots: &Bots, class: &str) -> Result<String, RunError> {
    Ok(BrainKind::Grave.describe_weapon(bots.venue(), bots.tuning(), class)?)
}

fn say(bots: &mut Bots, speaker_name: Option<&str>, words: String) -> Result<(), RunError> {
    let speaker = match speaker_name {
        Some(name) => find_bot(bots, name).ok().map(|bot| bot.player),
        None => bots
            .first_player()
            .filter(|player| player.team.is_some())
            .map(|player| player.id),
    };
    let is_understood = bots.hear(speaker.ok_or(RunError::NoSpeaker)?, &words);
    if is_understood {
        Ok(())
    } else {
        Err(RunError::NoOrder { words })
    }
}
