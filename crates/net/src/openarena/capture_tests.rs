//! Holds the codecs to a recording of one whole connection to a real server.

use std::time::Duration;

use fragmind_formats::SearchPath;
use fragmind_support::Random;
use serde_json::{Map, Value, json};

use super::connection::{Connection, Identity};
use super::session::Session;
use super::wire::delta::{ENTITY_FIELDS, Entity, Kind, PLAYER_FIELDS};
use super::wire::usercmd::UserCommand;
use crate::client::{Client, News};

const NOW: Duration = Duration::ZERO;

fn capture() -> Vec<(Value, Vec<u8>)> {
    let text = std::fs::read_to_string(fragmind_testkit::shared("data/openarena/packet-capture.jsonl")).unwrap();
    let with_bytes = |line: Value| {
        let hex = line["hex"].as_str().unwrap();
        let bytes = (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap()).collect();
        (line, bytes)
    };
    text.lines().map(|line| with_bytes(serde_json::from_str(line).unwrap())).collect()
}

/// The client that made the recording.
fn recorder() -> Connection {
    let userinfo = r"\name\vector\rate\25000\snaps\20\model\sarge\handicap\100\cl_guid\0123456789ABCDEF0123456789ABCDEF\password\example";
    Connection::new(Identity { userinfo: userinfo.to_owned(), qport: 4321, nonce: 12345 }, NOW)
}

/// As the recording writes them: without zeros, and here with every number a float.
fn named(fields: &[i32], table: &[(&str, Kind)]) -> Map<String, Value> {
    let value =
        |bits: i32, kind: Kind| if kind == Kind::Float { f32::from_bits(bits as u32).into() } else { f64::from(bits) };
    let values = fields.iter().zip(table).map(|(&bits, &(name, kind))| (name.to_owned(), value(bits, kind)));
    values.filter(|(_, value)| *value != 0.0).map(|(name, value)| (name, value.into())).collect()
}

fn entities(entities: &[Entity]) -> Value {
    entities.iter().map(|entity| (entity.number.to_string(), named(&entity.fields, &ENTITY_FIELDS))).collect()
}

/// The JSON reader may be a last digit out, so all numbers are compared as the wire has them.
fn as_sent(value: &Value) -> Value {
    match value {
        Value::Number(number) if number.as_f64().unwrap().fract() == 0.0 => number.as_f64().into(),
        Value::Number(number) => (number.as_f64().unwrap() as f32).into(),
        Value::Array(values) => values.iter().map(as_sent).collect(),
        Value::Object(values) => values.iter().map(|(key, value)| (key.clone(), as_sent(value))).collect(),
        other => other.clone(),
    }
}

fn check_received(session: &Session, line: &Value) {
    assert_eq!(session.channel.accepted, line["sequence"]);
    for command in line["commands"].as_array().unwrap() {
        assert_eq!(session.received_command(command[0].as_u64().unwrap() as u32), command[1]);
    }
    if let Some(expected) = line.get("gamestate") {
        let config =
            (0..1024).filter(|&at| !session.config(at).is_empty()).map(|at| (at.to_string(), session.config(at)));
        assert_eq!(config.collect::<Value>(), expected["configstrings"]);
        assert_eq!(as_sent(&entities(session.baselines())), as_sent(&expected["baselines"]));
        assert_eq!(
            [session.client().into(), session.checksum_feed()],
            [&expected["client_num"], &expected["checksum_feed"]].map(|number| number.as_i64().unwrap() as i32)
        );
    }
    if let Some(expected) = line.get("snapshot") {
        let (snapshot, state) = (session.snapshot(), &session.snapshot().player);
        let mut player = named(&state.fields, &PLAYER_FIELDS);
        let arrays = [
            ("stats", state.stats),
            ("persistant", state.persistant),
            ("ammo", state.ammo),
            ("powerups", state.powerups),
        ];
        player.extend(
            arrays
                .into_iter()
                .filter(|(_, array)| *array != [0; 16])
                .map(|(name, array)| (name.to_owned(), json!(array))),
        );
        let decoded = json!([snapshot.time, snapshot.flags, player, entities(&snapshot.entities)]);
        let expected = json!(["server_time", "flags", "player_state", "entities"].map(|key| &expected[key]));
        assert_eq!(as_sent(&decoded), as_sent(&expected));
    }
}

/// Has `session` say what the recorded client said in `line`.
fn say(session: &mut Session, line: &Value, said: &mut u64) -> Vec<u8> {
    for command in line["commands"].as_array().unwrap() {
        if command[0].as_u64().unwrap() > *said {
            *said += 1;
            session.command(command[1].as_str().unwrap().to_owned());
        }
    }
    let moves: Vec<[i32; 9]> = serde_json::from_value(line["usercmds"].clone()).unwrap();
    let command = |[time, pitch, yaw, _, forward, right, up, buttons, weapon]: [i32; 9]| UserCommand {
        time,
        angles: [pitch as u16, yaw as u16],
        moves: [forward as i8, right as i8, up as i8],
        buttons: buttons as u16,
        weapon: weapon as u8,
    };
    session.moves = moves.into_iter().map(command).collect();
    let mut datagram = Vec::new();
    session.write(&mut datagram);
    datagram
}

/// Plays the recording through, letting `meddle` at the session before each of the server's datagrams.
fn replay(mut meddle: impl FnMut(&mut Session, &[u8])) {
    let (lines, mut connection, mut datagram, mut said) = (capture(), recorder(), Vec::new(), 0);
    assert_eq!(lines.len(), 74);
    for (line, bytes) in &lines {
        match (line["dir"] == "c2s", connection.session_mut()) {
            (true, None) => assert!(connection.transmit(NOW, &mut datagram) && datagram == *bytes, "{}", line["text"]),
            (false, None) => assert_eq!(connection.receive(bytes, NOW), None),
            (true, Some(session)) => assert_eq!(say(session, line, &mut said), *bytes, "{}", line["sequence"]),
            (false, Some(session)) => {
                meddle(session, bytes);
                let news = session.receive(bytes).unwrap();
                assert_eq!(news == Some(News::Gamestate), line.get("gamestate").is_some());
                if line["kind"] == "message" {
                    check_received(session, line);
                }
            }
        }
    }
    assert_eq!(connection.session().unwrap().farewell.as_deref(), Some("disconnected"));
}

#[test]
#[ignore = "needs ../shared"]
fn shared_capture_decodes_to_its_values_and_is_answered_byte_for_byte() {
    replay(|_, _| {});
}

#[test]
#[ignore = "needs ../shared"]
fn shared_capture_is_undisturbed_by_cut_off_repeated_and_random_datagrams() {
    let (mut random, mut earlier) = (Random::new(1, 1), Vec::<Vec<u8>>::new());
    replay(|session, next| {
        let noise = |length| next[..4].iter().copied().chain((0..length).map(|_| random.below(256) as u8)).collect();
        let cut_off = (0..next.len() - 2).map(|length| next[..length].to_vec());
        for datagram in cut_off.chain((0..200).map(noise)).chain(earlier.iter().cloned()) {
            assert!(!matches!(session.receive(&datagram), Ok(Some(_))));
        }
        // A fragment that is repeated is not what is tested here: it is rightly taken in.
        earlier.extend((next[3] == 0).then(|| next.to_vec()));
    });
}

#[test]
#[ignore = "needs OpenArena's maps"]
fn the_checksums_of_an_archive_are_the_servers() {
    let archives = SearchPath::default().with_installed_games().archives();
    let patch = archives.iter().find(|archive| archive.name() == "pak6-patch088").unwrap();
    assert_eq!((patch.checksum(), patch.pure_checksum(-72_868_629)), (-693_262_601, -1_172_102_740));
}
