//! The libraries as a C programmer gets them: installed, and found by CMake or pkg-config.

mod harness;

use harness::{root, with_libraries};

#[test]
fn the_header_is_current() {
    let folder = root().join("crates/capi");
    let mut header = Vec::new();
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
    assert!(
        std::fs::read(folder.join("include/fragmind.h")).unwrap() == header,
        "run this test with WRITE_HEADER=1"
    );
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
    assert!(said.contains("1000 cycles"), "{said}");
    assert!(said.contains("ERROR SUMMARY: 0 errors"), "{said}");
}

#[test]
#[ignore = "needs Valgrind"]
fn shorter_and_longer_structs_are_touched_only_within_their_size() {
    let printed = with_libraries(
        r#"cc -g -std=c99 -Wall -Wextra -Werror -Iusr/include -I"$ROOT/examples/c" \
            "$ROOT/crates/capi/tests/struct_sizes.c" "$ROOT/examples/c/boxes.c" \
            -Lusr/lib -lfragmind_c -lm -o struct_sizes
        LD_LIBRARY_PATH=usr/lib valgrind --partial-loads-ok=no --leak-check=full --error-exitcode=1 ./struct_sizes"#,
    );
    assert!(printed.contains("Every size was respected."), "{printed}");
    assert!(printed.contains("ERROR SUMMARY: 0 errors"), "{printed}");
}

#[test]
#[ignore = "needs a C compiler"]
fn a_cache_that_cannot_be_written_is_a_warning() {
    let printed = with_libraries(
        r#"cc -std=c99 -Wall -Wextra -Werror -Iusr/include "$ROOT/crates/capi/tests/warnings.c" -Lusr/lib -lfragmind_c -o warnings
        LD_LIBRARY_PATH=usr/lib ./warnings"#,
    );
    assert!(
        printed.contains("navigation could not be cached"),
        "{printed}"
    );
}

#[test]
#[ignore = "needs a C compiler"]
fn a_bot_goes_round_a_volume_and_up_a_link_onto_added_geometry() {
    let printed = with_libraries(
        r#"cc -std=c99 -Wall -Wextra -Werror -Iusr/include -I"$ROOT/examples/c" \
            "$ROOT/crates/capi/tests/navigation.c" "$ROOT/examples/c/boxes.c" \
            -Lusr/lib -lfragmind_c -lm -o navigation
        LD_LIBRARY_PATH=usr/lib ./navigation"#,
    );
    assert!(printed.contains("The bot is on the tile."), "{printed}");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_pedantic_cpp17_host_uses_the_tactical_tools_and_restores_a_save() {
    let printed = with_libraries(
        r#"c++ -std=c++17 -pedantic-errors -Wall -Wextra -Wold-style-cast -Werror -Iusr/include \
            "$ROOT/crates/capi/tests/tactics.cpp" -Lusr/lib -lfragmind_c -o tactics
        LD_LIBRARY_PATH=usr/lib ./tactics"#,
    );
    assert!(printed.contains("The bot has planted."), "{printed}");
}
