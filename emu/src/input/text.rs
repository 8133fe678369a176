//! Text as people save it: any byte order mark, any line ends.

/// The text of a file, in which a byte that makes no sense becomes U+FFFD.
pub fn decode(bytes: &[u8]) -> String {
    tidy(&encoding_rs::UTF_8.decode(bytes).0)
}

/// Without a byte order mark, and with `\n` for each line end.
pub fn tidy(text: &str) -> String {
    text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n")
}
