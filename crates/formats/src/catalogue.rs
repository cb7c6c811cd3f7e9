//! The entities that fragmind adds or plays for a map's script. The editors' definition file is the one list of them.

use std::sync::LazyLock;

use fragmind_support::text::suggestion;
use fragmind_world::Entity;

const DEFINITIONS: &str = include_str!("../fragmind.fgd");
/// What follows it is in Hammer's own definitions already.
const STOCK_HEADING: &str = "// The games' own";

/// A map editor, for which [`entity_definitions`] are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Editor {
    Hammer,
    TrenchBroom,
}

/// The text of an `.fgd` file.
pub fn entity_definitions(editor: Editor) -> String {
    // TrenchBroom knows no inputs and outputs, so there an output is a key like any other.
    let as_keys = |line: &str| match line.trim_start().split_once(' ') {
        Some(("input", _)) => None,
        Some(("output", rest)) => rest
            .split_once('(')
            .map(|(name, _)| format!("\t{name}(string) : \"Output: target,input,parameter,delay,times\"\n")),
        _ => Some(format!("{line}\n")),
    };
    match editor {
        Editor::Hammer => DEFINITIONS.split(STOCK_HEADING).next().unwrap_or_default().to_owned(),
        Editor::TrenchBroom => DEFINITIONS.lines().filter_map(as_keys).collect(),
    }
}

/// What the definitions say of a class, with all that it has from its bases.
#[derive(Clone, Debug, Default)]
pub struct EntityClass {
    name: &'static str,
    /// Each with its type.
    keys: Vec<(&'static str, &'static str)>,
    pub inputs: Vec<&'static str>,
    pub outputs: Vec<&'static str>,
}

static CLASSES: LazyLock<Vec<EntityClass>> = LazyLock::new(|| {
    let between =
        |text: &'static str, start: &str, ends: &[char]| Some(text.split_once(start)?.1.split(ends).next()?.trim());
    let mut classes: Vec<EntityClass> = Vec::new();
    for line in DEFINITIONS.lines().map(str::trim).filter(|line| !line.starts_with("//")) {
        if line.starts_with('@') {
            let base = between(line, "base(", &[')']).and_then(|base| classes.iter().find(|class| class.name == base));
            let name = between(line, "= ", &[':', '[']).unwrap_or_default();
            classes.push(EntityClass { name, ..base.cloned().unwrap_or_default() });
        } else if let Some((class, (head, _))) = classes.last_mut().zip(line.split_once('(')) {
            match head.split_once(' ') {
                Some(("input", name)) => class.inputs.push(name),
                Some(("output", name)) => class.outputs.push(name),
                Some(_) => {}
                None => class.keys.extend(between(line, "(", &[')']).map(|kind| (head, kind))),
            }
        }
    }
    classes
});

impl EntityClass {
    pub fn named(name: &str) -> Option<&'static Self> {
        CLASSES.iter().find(|class| class.name == name)
    }
}

/// A sentence for each key that is nearly one of the entity's own, and for each value of the wrong kind, with its line.
pub(crate) fn slips(entity: &Entity) -> Vec<(usize, String)> {
    const COMMON: [(&str, &str); 7] = [
        ("classname", ""),
        ("targetname", ""),
        ("origin", "vector"),
        ("angle", "float"),
        ("angles", "vector"),
        ("spawnflags", "float"),
        ("spectateOnDeath", ""),
    ];
    const RANGES: [(&str, [f32; 2]); 5] = [
        ("difficulty", [-1.0, 3.0]),
        ("actionOnDeath", [0.0, 2.0]),
        ("britAltChance", [0.0, 1.0]),
        ("amerAltChance", [0.0, 1.0]),
        ("enemyNoticeRange", [0.0, 2.0]),
    ];
    /// What editors and compilers add to any entity.
    const STOCK: [&str; 6] = ["id", "hammerid", "comments", "parentname", "model", "globalname"];
    let Some(class) = EntityClass::named(&entity.classname()) else { return Vec::new() };
    let keys = || class.keys.iter().chain(&COMMON);
    let slip = |(key, value): &(String, String)| {
        let numbers = value
            .split_whitespace()
            .map(|word| word.parse::<f32>().ok())
            .collect::<Option<Vec<_>>>()
            .map(|all| all.len());
        match keys().find(|(known, _)| known.eq_ignore_ascii_case(key)).map(|&(_, kind)| kind) {
            Some("integer" | "float") if !matches!(numbers, Some(0 | 1)) => {
                Some(format!("{key} is `{value}`, which is no number"))
            }
            Some("vector") if numbers != Some(3) => Some(format!("{key} is `{value}`, which is not three numbers")),
            Some(_) => {
                let (_, [least, most]) = RANGES.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(key))?;
                let is_outside = !(least..=most).contains(&value.trim().parse().ok()?);
                is_outside.then(|| format!("{key} is `{value}`, but should be from {least} to {most}"))
            }
            None if class.outputs.iter().any(|output| output.eq_ignore_ascii_case(key)) => {
                let fields: Vec<&str> =
                    value.split(if value.contains('\u{1B}') { '\u{1B}' } else { ',' }).map(str::trim).collect();
                let is_sound = fields.len() >= 2
                    && fields.iter().skip(3).all(|field| field.is_empty() || field.parse::<f32>().is_ok());
                (!is_sound).then(|| format!("{key} is `{value}`, but should be `target,input,parameter,delay,times`"))
            }
            None if key.starts_with('_') || fragmind_world::Connection::parse(key, value).is_some() => None,
            None => Some(suggestion(key, keys().map(|(known, _)| *known)))
                .filter(|near| !near.is_empty() || (class.name.starts_with("bot_") && !STOCK.contains(&key.as_str())))
                .map(|near| format!("it has no key {key}{near}")),
        }
    };
    entity.pairs.iter().enumerate().filter_map(|(at, pair)| Some((entity.line_at(at), slip(pair)?))).collect()
}
