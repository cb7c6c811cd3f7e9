//! Datagrams outside any connection, which both protocols use for handshakes and status queries.

const HEADER: [u8; 4] = [0xFF; 4];

/// Replaces the contents of `datagram` with a connectionless message.
pub(crate) fn write(datagram: &mut Vec<u8>, text: &str) {
    datagram.clear();
    datagram.extend(HEADER);
    datagram.extend(text.as_bytes());
}

/// Returns what follows the header, or `None` if the datagram is not connectionless.
pub(crate) fn payload(datagram: &[u8]) -> Option<&[u8]> {
    datagram.strip_prefix(&HEADER)
}
