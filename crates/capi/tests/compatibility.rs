//! Programs that were compiled against a released header must keep working with the present
//! library.
//!
//! Each `abi-*` folder holds one release's header and example. The C compiler measures the layouts,
//! so the comparison holds for whichever platform runs it.
#![cfg(unix)]

mod harness;

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use harness::{root, run_shell, with_libraries};

/// A header's structs are looked up by name.
type Layouts = BTreeMap<String, Layout>;

struct Layout {
    size: usize,
    fields: BTreeMap<String, Field>,
}

#[derive(PartialEq)]
struct Field {
    declaration: String,
    offset: usize,
    size: usize,
}

fn release_folders() -> Vec<PathBuf> {
    let mut folders = Vec::new();
    for entry in fs::read_dir(root().join("crates/capi/tests")).unwrap() {
        let entry = entry.unwrap();
        if entry.file_name().to_string_lossy().starts_with("abi-") {
            folders.push(entry.path());
        }
    }
    assert!(!folders.is_empty(), "no released header was found");
    folders
}

fn without_comments(header: &str) -> String {
    let mut code = String::new();
    for piece in header.split("*/") {
        let before_comment = piece.split("/*").next().unwrap();
        code.push_str(before_comment);
    }
    code
}

/// Returns the field declarations of each struct, without the line breaks that cbindgen puts in
/// long ones.
fn declared_structs(header: &str) -> BTreeMap<String, Vec<String>> {
    let mut structs = BTreeMap::new();
    for definition in without_comments(header).split("typedef struct ").skip(1) {
        let (name, rest) = definition.split_once(" {").unwrap();
        let (body, _) = rest.split_once('}').unwrap();
        let mut declarations = Vec::new();
        for declaration in body.trim().split_terminator(';') {
            let words: Vec<&str> = declaration.split_whitespace().collect();
            declarations.push(words.join(" "));
        }
        structs.insert(name.to_owned(), declarations);
    }
    structs
}

/// Finds the name in a declaration such as `const char *name`, `FmVec3 corners[2]` or `void
/// (*exit)(void *user)`.
fn field_name(declaration: &str) -> &str {
    let up_to_name = declaration.split([')', '[']).next().unwrap();
    up_to_name.rsplit([' ', '*']).next().unwrap()
}

/// Has the C compiler evaluate each expression after the header, and returns the values by
/// expression.
fn evaluate(header: &str, expressions: Vec<String>) -> BTreeMap<String, usize> {
    let mut program = format!("{header}\n#include <stdio.h>\nint main(void) {{\n");
    for expression in &expressions {
        program.push_str(&format!("printf(\"%zu \", {expression});\n"));
    }
    program.push_str("}\n");

    let source = tempfile::NamedTempFile::new().unwrap();
    fs::write(&source, program).unwrap();
    let printed = run_shell(&format!(
        "cc -w -x c '{}' -o measure; ./measure",
        source.path().display()
    ));
    let values = printed
        .split_whitespace()
        .map(|value| value.parse().unwrap());
    expressions.into_iter().zip(values).collect()
}

fn measure(header: &str) -> Layouts {
    let struct_size = |name: &str| format!("sizeof({name})");
    let field_offset = |name: &str, field: &str| format!("offsetof({name}, {field})");
    let field_size = |name: &str, field: &str| format!("sizeof((({name} *)0)->{field})");

    let structs = declared_structs(header);
    let mut expressions = Vec::new();
    for (name, declarations) in &structs {
        expressions.push(struct_size(name));
        for declaration in declarations {
            expressions.push(field_offset(name, field_name(declaration)));
            expressions.push(field_size(name, field_name(declaration)));
        }
    }
    let values = evaluate(header, expressions);

    let mut layouts = Layouts::new();
    for (name, declarations) in structs {
        let mut fields = BTreeMap::new();
        for declaration in declarations {
            let field = field_name(&declaration).to_owned();
            let offset = values[&field_offset(&name, &field)];
            let size = values[&field_size(&name, &field)];
            fields.insert(
                field,
                Field {
                    declaration,
                    offset,
                    size,
                },
            );
        }
        let size = values[&struct_size(&name)];
        layouts.insert(name, Layout { size, fields });
    }
    layouts
}

/// Lists the changes to structs that would break a program compiled against the released header.
fn breaking_changes(released_header: &str, present_header: &str) -> Vec<String> {
    let present_layouts = measure(present_header);
    let mut problems = Vec::new();
    for (name, released) in measure(released_header) {
        let Some(present) = present_layouts.get(&name) else {
            problems.push(format!("{name} is gone"));
            continue;
        };
        for (field, released_field) in &released.fields {
            if present.fields.get(field) != Some(released_field) {
                problems.push(format!("{name}.{field} has moved, changed or gone"));
            }
        }
        for (field, present_field) in &present.fields {
            let is_new = !released.fields.contains_key(field);
            if is_new && present_field.offset < released.size {
                problems.push(format!("{name}.{field} starts within the released size"));
            }
        }
        let is_tagged = released.fields.contains_key("size");
        if !is_tagged && present.size != released.size {
            problems.push(format!("{name} has no size field, so it cannot grow"));
        }
    }
    problems
}

/// Lists what would break if `old` were replaced by `new` in the header of 0.1.
fn breaking_changes_of_edit(old: &str, new: &str) -> Vec<String> {
    let released = include_str!("abi-0.1/fragmind.h");
    assert!(released.contains(old), "the header has no {old}");
    breaking_changes(released, &released.replace(old, new))
}

#[test]
fn each_released_example_plays_with_the_present_shared_library() {
    for folder in release_folders() {
        // Removing the present header and the static library leaves the compiler no way to use
        // them.
        let printed = with_libraries(&format!(
            r#"rm -r usr/include usr/lib/libfragmind_c.a
            RELEASE='{}'
            cc -O2 -I"$RELEASE" "$RELEASE"/*.c -Lusr/lib -Wl,-rpath,"$PWD/usr/lib" -lfragmind_c -lm -o game
            ./game"#,
            folder.display()
        ));
        assert!(printed.contains("doors opened"), "{printed}");
    }
}

#[test]
fn the_present_header_keeps_each_released_layout() {
    let present = include_str!("../include/fragmind.h");
    for folder in release_folders() {
        let released = fs::read_to_string(folder.join("fragmind.h")).unwrap();
        let problems = breaking_changes(&released, present);
        assert!(
            problems.is_empty(),
            "{}: {problems:#?}\nsrc/tagged.rs says how to add a field.",
            folder.display()
        );
    }
}

#[test]
fn a_field_in_tail_padding_is_caught() {
    let problems = breaking_changes_of_edit("} FmCommand;", "bool sprint; } FmCommand;");
    assert_eq!(
        problems,
        ["FmCommand.sprint starts within the released size"]
    );
}

#[test]
fn a_field_after_the_released_size_is_allowed() {
    let problems =
        breaking_changes_of_edit("} FmCommand;", "float lean; bool sprint; } FmCommand;");
    assert!(problems.is_empty(), "{problems:#?}");
}

#[test]
fn a_field_that_moves_is_caught() {
    let problems = breaking_changes_of_edit("bool operate;", "bool sprint; bool operate;");
    assert!(
        problems.contains(&"FmCommand.operate has moved, changed or gone".to_owned()),
        "{problems:#?}"
    );
}

#[test]
fn a_field_that_changes_its_type_is_caught() {
    let problems = breaking_changes_of_edit("int32_t armour;", "float armour;");
    assert_eq!(
        problems,
        ["FmPlayerState.armour has moved, changed or gone"]
    );
}
