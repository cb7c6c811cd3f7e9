//! The entity classes that fragmind adds, or plays for a map's script. The editors' definition file
//! is the one list of them.

use std::sync::LazyLock;

const DEFINITIONS: &str = include_str!("../../fragmind.fgd");
/// What follows this heading is in Hammer's definitions already.
const STOCK_HEADING: &str = "// The games' own";

static CLASSES: LazyLock<Vec<EntityClass>> = LazyLock::new(parse_classes);

/// A map editor, for which [`entity_definitions`] are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Editor {
    Hammer,
    TrenchBroom,
}

/// Returns the text of an `.fgd` file.
pub fn entity_definitions(editor: Editor) -> String {
    match editor {
        Editor::Hammer => DEFINITIONS
            .split(STOCK_HEADING)
            .next()
            .unwrap_or_default()
            .to_owned(),
        Editor::TrenchBroom => DEFINITIONS
            .lines()
            .filter_map(line_for_trenchbroom)
            .collect(),
    }
}

/// Drops an input and turns an output into a plain key, since TrenchBroom knows neither.
fn line_for_trenchbroom(line: &str) -> Option<String> {
    match line.trim_start().split_once(' ') {
        Some(("input", _)) => None,
        Some(("output", declaration)) => {
            let (name, _) = declaration.split_once('(')?;
            Some(format!(
                "\t{name}(string) : \"Output: target,input,parameter,delay,times\"\n"
            ))
        }
        _ => Some(format!("{line}\n")),
    }
}

/// What the definitions say of a class, with all that it inherits.
#[derive(Clone, Debug, Default)]
pub struct EntityClass {
    pub(super) name: &'static str,
    pub(super) keys: Vec<KeyDefinition>,
    pub inputs: Vec<&'static str>,
    pub outputs: Vec<&'static str>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct KeyDefinition {
    pub name: &'static str,
    pub value_type: ValueType,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum ValueType {
    Number,
    Vector,
    /// Any value is allowed.
    Other,
}

impl EntityClass {
    /// Looks a class up by its name in lower case.
    pub fn find(name: &str) -> Option<&'static Self> {
        CLASSES.iter().find(|class| class.name == name)
    }

    /// Adds the key, input or output that a line declares, if it declares one.
    fn add_declaration(&mut self, line: &'static str) {
        let Some((declaration, _)) = line.split_once('(') else {
            return;
        };
        match declaration.split_once(' ') {
            Some(("input", name)) => self.inputs.push(name),
            Some(("output", name)) => self.outputs.push(name),
            Some(_) => {}
            None => {
                let value_type = match text_between(line, "(", &[')']) {
                    Some("integer" | "float") => ValueType::Number,
                    Some("vector") => ValueType::Vector,
                    _ => ValueType::Other,
                };
                self.keys.push(KeyDefinition {
                    name: declaration,
                    value_type,
                });
            }
        }
    }
}

fn parse_classes() -> Vec<EntityClass> {
    let mut classes: Vec<EntityClass> = Vec::new();
    for line in DEFINITIONS
        .lines()
        .map(str::trim)
        .filter(|line| !line.starts_with("//"))
    {
        if line.starts_with('@') {
            let base_name = text_between(line, "base(", &[')']);
            let base = classes
                .iter()
                .find(|class| Some(class.name) == base_name)
                .cloned()
                .unwrap_or_default();
            let name = text_between(line, "= ", &[':', '[']).unwrap_or_default();
            classes.push(EntityClass { name, ..base });
        } else if let Some(class) = classes.last_mut() {
            class.add_declaration(line);
        }
    }
    classes
}

/// Returns the trimmed text after `start`, up to the first of `ends`.
fn text_between<'a>(line: &'a str, start: &str, ends: &[char]) -> Option<&'a str> {
    let (_, rest) = line.split_once(start)?;
    rest.split(ends).next().map(str::trim)
}
