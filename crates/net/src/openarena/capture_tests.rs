//! Checks the codecs against a capture of one whole connection to a real server.

use std::time::Duration;

use fragmind_formats::SearchPath;
use fragmind_support::Random;
use serde_json::{Map, Value, json};

use super::connection::Connection;
use super::identity::Identity;
use super::session::{CONFIG_STRING_COUNT, Session, Snapshot};
use super::wire::delta::{Encoding, Field};
use super::wire::entity_state::{ENTITY_FIELDS, EntityState};
use super::wire::player_state::PLAYER_FIELDS;
use super::wire::user_command::UserCommand;
use crate::client::connection::{ConnectionEvent, ServerConnection};
use crate::client::flood_limit::CommandChannel;

const NOW: Duration = Duration::ZERO;

struct CapturedDatagram {
    bytes: Vec<u8>,
    /// What the capturing client decoded from the datagram, or encoded into it.
    decoded: Value,
}

fn load_capture() -> Vec<CapturedDatagram> {
    let text =
        std::fs::read_to_string(fragmind_testkit::openarena_data("packet-capture.jsonl")).unwrap();
    let parse_line = |line: &str| {
        let decoded: Value = serde_json::from_str(line).unwrap();
        CapturedDatagram {
            bytes: parse_hex(decoded["hex"].as_str().unwrap()),
            decoded,
        }
    };
    text.lines().map(parse_line).collect()
}

fn parse_hex(hex: &str) -> Vec<u8> {
    (0..hex.len())
        .step_by(2)
        .map(|start| u8::from_str_radix(&hex[start..start + 2], 16).unwrap())
        .collect()
}

/// Returns a connection with the identity of the client that made the capture.
fn capturing_client() -> Connection {
    let userinfo = r"\name\vector\rate\25000\snaps\20\model\sarge\handicap\100\cl_guid\0123456789ABCDEF0123456789ABCDEF\password\example";
    Connection::new(
        Identity {
            userinfo: userinfo.to_owned(),
            qport: 4321,
            nonce: 12345,
            ..Identity::default()
        },
        NOW,
    )
}

/// Returns the fields by name and without zeros, as the capture has them. Every number is a float.
fn fields_as_json(values: &[i32], table: &[Field]) -> Map<String, Value> {
    let mut object = Map::new();
    for (&bits, field) in values.iter().zip(table) {
        let value = match field.encoding {
            Encoding::Float => f64::from(f32::from_bits(bits.cast_unsigned())),
            Encoding::Unsigned(_) | Encoding::Signed(_) => f64::from(bits),
        };
        if value != 0.0 {
            object.insert(field.name.to_owned(), value.into());
        }
    }
    object
}

fn entities_as_json(entities: &[EntityState]) -> Value {
    entities
        .iter()
        .map(|entity| {
            (
                entity.number.to_string(),
                fields_as_json(&entity.fields, &ENTITY_FIELDS),
            )
        })
        .collect()
}

/// Rounds every number to the precision of the wire, since the JSON parser may be a last digit out.
fn at_wire_precision(value: &Value) -> Value {
    match value {
        Value::Number(number) if number.as_f64().unwrap().fract() == 0.0 => number.as_f64().into(),
        Value::Number(number) => (number.as_f64().unwrap() as f32).into(),
        Value::Array(values) => values.iter().map(at_wire_precision).collect(),
        Value::Object(values) => values
            .iter()
            .map(|(key, value)| (key.clone(), at_wire_precision(value)))
            .collect(),
        other => other.clone(),
    }
}

fn check_message(session: &Session, expected: &Value) {
    assert_eq!(session.channel.incoming_sequence, expected["sequence"]);
    for command in expected["commands"].as_array().unwrap() {
        let number = command[0].as_u64().unwrap() as u32;
        assert_eq!(session.server_command(number), command[1]);
    }
    if let Some(gamestate) = expected.get("gamestate") {
        check_gamestate(session, gamestate);
    }
    if let Some(snapshot) = expected.get("snapshot") {
        check_snapshot(session.snapshot(), snapshot);
    }
}

fn check_gamestate(session: &Session, expected: &Value) {
    let config_strings: Value = (0..CONFIG_STRING_COUNT)
        .filter(|&index| !session.config_string(index).is_empty())
        .map(|index| (index.to_string(), session.config_string(index)))
        .collect();
    assert_eq!(config_strings, expected["configstrings"]);
    assert_eq!(
        at_wire_precision(&entities_as_json(session.baselines())),
        at_wire_precision(&expected["baselines"])
    );
    assert_eq!(session.client_slot(), expected["client_num"]);
    assert_eq!(
        session.checksum_feed(),
        expected["checksum_feed"].as_i64().unwrap() as i32
    );
}

fn check_snapshot(snapshot: &Snapshot, expected: &Value) {
    let state = &snapshot.player;
    let mut player = fields_as_json(&state.fields, &PLAYER_FIELDS);
    let mut add_array = |name: &str, array: &[i32]| {
        if array.iter().any(|&element| element != 0) {
            player.insert(name.to_owned(), json!(array));
        }
    };
    add_array("stats", &state.stats);
    add_array("persistant", &state.persistent);
    add_array("ammo", &state.ammo);
    add_array("powerups", &state.powerups);

    let check = |key: &str, decoded: Value| {
        assert_eq!(
            at_wire_precision(&decoded),
            at_wire_precision(&expected[key]),
            "{key}"
        );
    };
    check("server_time", snapshot.time_ms.into());
    check("flags", snapshot.flags.into());
    check("player_state", player.into());
    check("entities", entities_as_json(&snapshot.entities));
}

/// Makes `session` write a message with the contents of a captured one, and returns the datagram.
fn encode_message(session: &mut Session, contents: &Value, commands_queued: &mut u64) -> Vec<u8> {
    for command in contents["commands"].as_array().unwrap() {
        let is_new = command[0].as_u64().unwrap() > *commands_queued;
        if is_new {
            *commands_queued += 1;
            session.queue_command(command[1].as_str().unwrap().to_owned());
        }
    }
    session.user_commands = contents["usercmds"]
        .as_array()
        .unwrap()
        .iter()
        .map(parse_user_command)
        .collect();
    let mut datagram = Vec::new();
    session.write(&mut datagram);
    datagram
}

fn parse_user_command(fields: &Value) -> UserCommand {
    let fields: [i32; 9] = serde_json::from_value(fields.clone()).unwrap();
    let [
        time_ms,
        pitch,
        yaw,
        _roll,
        forward,
        right,
        up,
        buttons,
        weapon,
    ] = fields;
    UserCommand {
        time_ms,
        pitch: pitch as u16,
        yaw: yaw as u16,
        forward: forward as i8,
        right: right as i8,
        up: up as i8,
        buttons: buttons as u16,
        weapon: weapon as u8,
    }
}

/// Plays the capture through. `before_receive` is called before each of the server's datagrams
/// that follow the handshake.
fn replay_capture(mut before_receive: impl FnMut(&mut Session, &[u8])) {
    let capture = load_capture();
    assert_eq!(capture.len(), 74);
    let mut connection = capturing_client();
    let mut commands_queued = 0;
    for CapturedDatagram { bytes, decoded } in &capture {
        let is_from_client = decoded["dir"] == "c2s";
        match connection.lifecycle.session_mut() {
            None if is_from_client => {
                let mut datagram = Vec::new();
                assert!(
                    connection.transmit(NOW, &mut datagram),
                    "{}",
                    decoded["text"]
                );
                assert_eq!(datagram, *bytes, "{}", decoded["text"]);
            }
            None => assert_eq!(connection.receive(bytes, NOW), None),
            Some(session) if is_from_client => {
                assert_eq!(
                    encode_message(session, decoded, &mut commands_queued),
                    *bytes,
                    "{}",
                    decoded["sequence"]
                );
            }
            Some(session) => {
                before_receive(session, bytes);
                let event = session.receive(bytes).unwrap();
                assert_eq!(
                    event == Some(ConnectionEvent::NewMap),
                    decoded.get("gamestate").is_some()
                );
                if decoded["kind"] == "message" {
                    check_message(session, decoded);
                }
            }
        }
    }
    assert_eq!(
        connection
            .lifecycle
            .session()
            .unwrap()
            .drop_message
            .as_deref(),
        Some("disconnected")
    );
}

#[test]
fn the_capture_decodes_to_its_values_and_is_answered_byte_for_byte() {
    replay_capture(|_, _| {});
}

#[test]
fn the_capture_is_undisturbed_by_cut_off_repeated_and_random_datagrams() {
    const SEQUENCE_BYTES: usize = 4;
    const MAX_NOISE_BYTES: usize = 200;

    let mut random = Random::new(1, 1);
    let mut earlier_datagrams: Vec<Vec<u8>> = Vec::new();
    replay_capture(|session, next_datagram| {
        let mut assert_ignored =
            |datagram: &[u8]| assert!(!matches!(session.receive(datagram), Ok(Some(_))));
        for length in 0..next_datagram.len() - 2 {
            assert_ignored(&next_datagram[..length]);
        }
        for length in 0..MAX_NOISE_BYTES {
            let mut noise = next_datagram[..SEQUENCE_BYTES].to_vec();
            noise.extend((0..length).map(|_| random.below(256) as u8));
            assert_ignored(&noise);
        }
        for datagram in &earlier_datagrams {
            assert_ignored(datagram);
        }
        // A repeated fragment is rightly accepted, so fragments are not repeated here.
        let is_fragment = next_datagram[SEQUENCE_BYTES - 1] != 0;
        if !is_fragment {
            earlier_datagrams.push(next_datagram.to_vec());
        }
    });
}

#[test]
#[ignore = "needs OpenArena's maps"]
fn the_checksums_of_an_archive_are_the_servers() {
    let archives = SearchPath::default().with_installed_games().archives();
    let patch = archives
        .iter()
        .find(|archive| archive.name() == "pak6-patch088")
        .unwrap();
    assert_eq!(patch.checksum(), -693_262_601);
    assert_eq!(patch.pure_checksum(-72_868_629), -1_172_102_740);
}
