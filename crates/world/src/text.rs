//! Text from outside: decoding it, showing it safely, and guessing what a wrong name meant.

/// Reads text however it was saved: UTF-8 or UTF-16, with or without a byte order mark, or else Latin-1.
/// Every kind of line end becomes `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
    };
    let text = match bytes {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, 1..=0x7F, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, 0, 1..=0x7F, ..] => utf16(bytes, u16::from_be_bytes),
        _ => {
            let bytes = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes);
            str::from_utf8(bytes).map_or_else(|_| bytes.iter().copied().map(char::from).collect(), str::to_owned)
        }
    };
    // DOS editors end a file with Ctrl-Z, and map compilers with a zero.
    text.trim_start_matches('\u{FEFF}').trim_end_matches(['\0', '\x1A']).replace("\r\n", "\n").replace('\r', "\n")
}

/// A file of settings, decoded. The error names it.
pub fn read(path: &std::path::Path) -> Result<String, String> {
    const LARGEST: u64 = 1 << 20;
    let fail = |problem: &dyn std::fmt::Display| printable(&format!("{}: {problem}", path.display()));
    let mut bytes = Vec::new();
    let file = std::fs::File::open(path).map_err(|error| fail(&error))?;
    std::io::copy(&mut std::io::Read::take(file, LARGEST + 1), &mut bytes).map_err(|error| fail(&error))?;
    if bytes.len() as u64 > LARGEST {
        Err(fail(&"more than 1 MiB is too large for such a file"))
    } else {
        Ok(decode(&bytes))
    }
}

/// The line, from 1, that the byte `at` is on.
pub fn line_at(source: &str, at: usize) -> usize {
    1 + source.bytes().take(at).filter(|&byte| byte == b'\n').count()
}

pub fn is_utf16(bytes: &[u8]) -> bool {
    matches!(
        bytes,
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [1..=0x7F, 0, 1..=0x7F, 0, ..] | [0, 1..=0x7F, 0, 1..=0x7F, ..]
    )
}

/// As Latin-1 if that is wanted and can hold it, and else as UTF-8.
pub fn encode(text: &str, as_latin1: bool) -> Vec<u8> {
    let narrow = text.chars().map(|c| u8::try_from(c).ok().filter(|_| as_latin1));
    narrow.collect::<Option<_>>().unwrap_or_else(|| text.into())
}

/// Spells out control characters, so that the text cannot steer a terminal.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    shown
}

/// Up to three of `names` that `wanted` may have meant, likeliest first.
pub fn near_names<'a>(wanted: &str, names: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let wanted = wanted.to_lowercase();
    let likeness = |name: &str| {
        let name = name.to_lowercase();
        let spelling = strsim::normalized_damerau_levenshtein(&wanted, &name);
        if wanted.len() >= 3 && name.contains(&wanted) { spelling.max(0.6) } else { spelling }
    };
    let mut near: Vec<_> = names.into_iter().map(|name| (likeness(name), name)).filter(|near| near.0 >= 0.55).collect();
    near.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(b.1)));
    near.dedup();
    near.into_iter().take(3).map(|(_, name)| name).collect()
}

/// How many letters must be added, dropped, changed or swapped to get from one to the other.
pub fn letters_apart(a: &str, b: &str) -> usize {
    strsim::osa_distance(a, b)
}

/// Where any word may be meant, but hardly one that is a letter from one of `names`, or two from a long one: that name.
pub fn slip_for<'a>(word: &str, names: impl IntoIterator<Item = &'a str> + Clone) -> Option<&'a str> {
    let is_near = |name: &&str| letters_apart(word, name) <= 1 + usize::from(name.len() > 12);
    names.clone().into_iter().find(is_near).filter(|_| names.into_iter().all(|name| name != word))
}

/// The one of `choices` that is called `wanted`, in any case. The error lists them as "the `plural` are ...".
pub fn one_of<T: Copy>(plural: &str, wanted: &str, choices: &[T], name: fn(T) -> &'static str) -> Result<T, String> {
    let names: Vec<&str> = choices.iter().copied().map(name).collect();
    let found = choices.iter().copied().find(|&choice| name(choice).eq_ignore_ascii_case(wanted));
    found.ok_or_else(|| format!("the {plural} are {}{}", names.join(", "), suggestion(wanted, names)))
}

/// `"; did you mean a, b or c?"`, or nothing if no name is near.
pub fn suggestion<'a>(wanted: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    let near: Vec<String> = near_names(wanted, names).into_iter().map(printable).collect();
    match near.split_last() {
        None => String::new(),
        Some((only, [])) => format!("; did you mean {only}?"),
        Some((last, others)) => format!("; did you mean {} or {last}?", others.join(", ")),
    }
}
