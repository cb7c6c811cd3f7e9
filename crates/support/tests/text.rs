//! Text as people save it.

use fragmind_support::text;

#[test]
fn text_reads_alike_however_it_was_saved() {
    let utf16: Vec<u8> = "\u{FEFF}é\r\nb"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for bytes in [&b"\xEF\xBB\xBF\xC3\xA9\r\nb"[..], b"\xE9\rb\x1A", &utf16] {
        assert_eq!(text::decode(bytes), "é\nb");
    }
}

#[test]
fn every_byte_survives_decoding_and_encoding_as_latin1() {
    let bytes = Vec::from_iter(b' '..=u8::MAX);
    assert_eq!(text::encode(&text::decode(&bytes), true), bytes);
}
