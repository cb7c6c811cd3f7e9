//! Writes a client's message: its acknowledgements, its reliable commands and its user commands.

use super::Session;
use super::opcodes::ClientOpcode;
use crate::openarena::wire::BitWriter;
use crate::openarena::wire::channel::{WireFormat, scramble};
use crate::openarena::wire::user_command::{UserCommand, hash_server_command};

/// This many bytes at the start of a client's message are not scrambled.
const UNSCRAMBLED_BYTES: usize = 12;

impl Session {
    /// Replaces the contents of `datagram` with the next message.
    pub fn write(&mut self, datagram: &mut Vec<u8>) {
        self.channel.write_header(datagram);
        let header_length = datagram.len();
        let server_id = self.server_id().cast_unsigned();

        let mut writer = BitWriter::new(datagram);
        writer.unsigned(server_id, 32);
        writer.unsigned(self.channel.incoming_sequence, 32);
        writer.unsigned(self.server_commands.last_number, 32);
        for number in self.acknowledged_command + 1..=self.client_commands.last_number {
            ClientOpcode::Command.write(&mut writer);
            writer.unsigned(number, 32);
            writer.string(self.client_commands.get(number));
        }
        if !self.user_commands.is_empty() {
            self.write_user_commands(&mut writer);
        }
        ClientOpcode::End.write(&mut writer);

        if self.channel.format == WireFormat::Scrambled {
            let key = (self.channel.challenge ^ server_id ^ self.channel.incoming_sequence) as u8;
            scramble(
                &mut datagram[header_length..],
                UNSCRAMBLED_BYTES,
                key,
                self.server_commands.last(),
            );
        }
    }

    fn write_user_commands(&self, writer: &mut BitWriter<'_>) {
        let incoming_sequence = self.channel.incoming_sequence;
        let has_base_for_delta = self.snapshot().sequence == incoming_sequence;
        let opcode = if has_base_for_delta {
            ClientOpcode::Move
        } else {
            ClientOpcode::MoveNoDelta
        };
        opcode.write(writer);
        writer.byte(self.user_commands.len() as u8);

        let command_hash = hash_server_command(self.server_commands.last());
        let key = self.checksum_feed().cast_unsigned() ^ incoming_sequence ^ command_hash;
        let mut previous = UserCommand::default();
        for command in &self.user_commands {
            command.write_delta(&previous, key, writer);
            previous = *command;
        }
    }
}
