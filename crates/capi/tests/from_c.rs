//! The libraries as a C programmer gets them: installed, and found by CMake or pkg-config.

use std::path::{Path, PathBuf};
use std::process::Command;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Runs a line of shell in a new folder, with the libraries installed in `$PWD/usr`.
fn with_libraries(line: &str) -> String {
    let (folder, test) = (tempfile::tempdir().unwrap(), std::env::current_exe().unwrap());
    let mut shell = Command::new("bash");
    shell.args(["-ec", &format!("\"$ROOT/scripts/install-c\" usr \"$BUILT\"; {line}")]).current_dir(folder.path());
    let output = shell.env("ROOT", root()).env("BUILT", test.parent().unwrap()).output().unwrap();
    let said = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned()).concat();
    assert!(output.status.success(), "{said}");
    said
}

#[test]
fn the_header_is_current() {
    let (folder, mut header) = (root().join("crates/capi"), Vec::new());
    let config = cbindgen::Config::from_file(folder.join("cbindgen.toml")).unwrap();
    cbindgen::Builder::new()
        .with_config(config)
        .with_src(folder.join("src/lib.rs"))
        .generate()
        .unwrap()
        .write(&mut header);
    if std::env::var_os("WRITE_HEADER").is_some() {
        std::fs::write(folder.join("include/fragmind.h"), &header).unwrap();
    }
    assert!(std::fs::read(folder.join("include/fragmind.h")).unwrap() == header, "run this test with WRITE_HEADER=1");
}

#[test]
#[ignore = "needs CMake"]
fn the_example_builds_with_cmake_and_plays() {
    let said = with_libraries(
        r#"cmake -S "$ROOT/examples/c" -B build -DCMAKE_PREFIX_PATH="$PWD/usr"; cmake --build build; build/box_game"#,
    );
    assert!(said.contains("doors opened"), "{said}");
}

#[test]
#[ignore = "needs pkg-config and Valgrind"]
fn a_thousand_cycles_of_comings_goings_and_bad_calls_are_clean_under_valgrind() {
    let said = with_libraries(
        r#"export PKG_CONFIG_PATH=usr/lib/pkgconfig LD_LIBRARY_PATH=usr/lib
        cc -O2 -std=c99 -Wall -Wextra -Werror -I"$ROOT/examples/c" "$ROOT/crates/capi/tests/cycles.c" "$ROOT/examples/c/boxes.c" \
            $(pkg-config --cflags --libs fragmind) -lm -o cycles
        valgrind --leak-check=full --error-exitcode=1 ./cycles"#,
    );
    assert!(said.contains("1000 cycles") && said.contains("ERROR SUMMARY: 0 errors"), "{said}");
}
