//! The commands that the plug-in adds to the server's console.

use fragmind::native::{Console, Script};

use super::Plugin;
use crate::engine::Server;
use crate::recording::Recording;

/// Any command can be given as the argument of one of these. The second is Grave Bot's.
const WRAPPERS: [&str; 2] = ["fragmind", "gravebot"];
/// The engine has commands of these names, so ours work only through a wrapper.
const ENGINE_COMMANDS: [&str; 7] = [
    "ent_fire", "exec", "help", "pause", "quit", "status", "wait",
];
const RECORD_COMMAND: &str = "bot_record";
const SNAPSHOTS_PER_SECOND: u32 = 20;

pub fn command_names() -> impl Iterator<Item = &'static str> {
    let plain_names = Console::command_names().filter(|name| !ENGINE_COMMANDS.contains(name));
    plain_names.chain(WRAPPERS).chain([RECORD_COMMAND])
}

impl Plugin {
    pub fn run_command(&mut self, server: &Server, name: &str, arguments: &str) {
        let is_wrapped = WRAPPERS
            .iter()
            .any(|wrapper| wrapper.eq_ignore_ascii_case(name));
        let line = if is_wrapped {
            unquoted(arguments).to_owned()
        } else {
            format!("{name} {arguments}")
        };
        let (first_word, rest) = line.split_once(' ').unwrap_or((&line, ""));
        match first_word {
            "" => server.print("Give a command, such as `fragmind status` or `fragmind help`."),
            RECORD_COMMAND => self.start_or_stop_recording(server, unquoted(rest)),
            #[cfg(debug_assertions)]
            "panic" => panic!("a test has asked for this"),
            _ => {
                self.console.submit(Script::typed(&line));
                self.run_queued_commands(server);
            }
        }
    }

    fn start_or_stop_recording(&mut self, server: &Server, file: &str) {
        let Some(level) = &mut self.level else {
            server.print("no map is being played yet");
            return;
        };
        if file.is_empty() {
            let was_recording = self.recording.take().is_some();
            level.brains.stop_stream();
            server.print(if was_recording {
                "the recording has ended"
            } else {
                "usage: bot_record FILE"
            });
            return;
        }
        let path = self.folder.path().join(file);
        match Recording::start(&path) {
            Ok(recording) => {
                self.recording = Some(recording);
                level.brains.start_stream_at(SNAPSHOTS_PER_SECOND);
                server.print(&format!("recording to {}", path.display()));
            }
            Err(error) => server.print(&error.to_string()),
        }
    }
}

/// Takes the quotes off a text that is all one quoted word.
fn unquoted(text: &str) -> &str {
    let text = text.trim();
    let inside = text
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    inside
        .filter(|inside| !inside.contains('"'))
        .unwrap_or(text)
}
