//! Cuts a line of console text into statements and words.

/// Returns the words of each statement on a line. `;` separates statements, quotes hold a word
/// together, and `//` or `#` starts a comment.
pub(super) fn split_statements(line: &str) -> Vec<Vec<&str>> {
    let mut statements = Vec::new();
    let mut words = Vec::new();
    let mut rest = line.trim_start();
    while !rest.is_empty() && !rest.starts_with('#') && !rest.starts_with("//") {
        if let Some(after_semicolon) = rest.strip_prefix(';') {
            statements.push(std::mem::take(&mut words));
            rest = after_semicolon.trim_start();
        } else {
            let (word, after_word) = split_first_word(rest);
            words.push(word);
            rest = after_word.trim_start();
        }
    }
    statements.push(words);
    statements.retain(|words| !words.is_empty());
    statements
}

/// A quote that is not closed runs to the end of the line.
fn split_first_word(text: &str) -> (&str, &str) {
    if let Some(quoted) = text.strip_prefix('"') {
        return quoted.split_once('"').unwrap_or((quoted, ""));
    }
    let separator = text
        .find(|c: char| c.is_whitespace() || c == ';')
        .unwrap_or(text.len());
    let end = text[..separator].find("//").unwrap_or(separator);
    text.split_at(end)
}
