name: build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt && rustup default 1.95
      - run: cargo fmt --check
      - run: cargo clippy --workspace --all-targets --locked -- -D warnings
      - run: cargo test --workspace --locked
      - run: cargo build --release --locked
      - name: Pack the release
        run: |
          name="fragmind-$RUNNER_OS-$RUNNER_ARCH"
          binary="target/release/fragmind$([ "$RUNNER_OS" != Windows ] || echo .exe)"
          mkdir -p "$name/completions"
          cp -r "$binary" README.md LICENSE-* docs "$name"
          "$binary" man >"$name/fragmind.1"
          for shell in bash zsh fish powershell; do "$binary" completions "$shell" >"$name/completions/$shell"; done
          tar -czf "$name.tar.gz" "$name"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: fragmind-*.tar.gz

  deb:
    # A package that is built on an older Linux also installs on the newer ones.
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: cargo build --release --locked
      - run: scripts/pack-deb target/release/fragmind
      - run: sudo apt-get install ./target/fragmind_*.deb && systemd-analyze verify fragmind.service
      - uses: actions/upload-artifact@v4
        with:
          name: deb
          path: target/fragmind_*.deb

  godot-library:
    strategy:
      fail-fast: false
      matrix:
        # A library that is built on an older Linux also loads on the newer ones.
        os: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: cargo build --release --locked --package fragmind-godot
      - name: Add the code for Intel's Macs
        if: runner.os == 'macOS'
        run: |
          rustup target add x86_64-apple-darwin
          cargo build --release --locked --package fragmind-godot --target x86_64-apple-darwin
          library=release/libfragmind_godot.dylib
          lipo -create "target/$library" "target/x86_64-apple-darwin/$library" -output universal.dylib
          mv universal.dylib "target/$library"
      - uses: actions/upload-artifact@v4
        with:
          name: godot-${{ matrix.os }}
          path: |
            target/release/libfragmind_godot.so
            target/release/libfragmind_godot.dylib
            target/release/fragmind_godot.dll

  godot-addon:
    needs: godot-library
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          pattern: godot-*
          path: libraries
          merge-multiple: true
      - run: scripts/pack-godot libraries/*
      - uses: actions/upload-artifact@v4
        with:
          name: addon
          path: target/fragmind-godot.zip

  goldsrc-library:
    strategy:
      fail-fast: false
      matrix:
        # Valve's server is 32-bit. A library that is built on an older Linux also loads on the newer ones.
        include:
          - { folder: linux-32, os: ubuntu-22.04, target: i686-unknown-linux-gnu }
          - { folder: linux-64, os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { folder: windows-32, os: windows-latest, target: i686-pc-windows-msvc }
          - { folder: windows-64, os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal --target ${{ matrix.target }} && rustup default 1.95
      - if: matrix.folder == 'linux-32'
        run: sudo apt-get update && sudo apt-get install -y gcc-multilib
      - name: Do without Visual C++'s runtime, which a server may lack
        if: runner.os == 'Windows'
        run: echo "RUSTFLAGS=-C target-feature=+crt-static" >>"$GITHUB_ENV"
      - run: cargo build --release --locked --package fragmind-goldsrc --target ${{ matrix.target }}
      - if: matrix.folder == 'linux-32'
        run: cargo test --locked --package fragmind-goldsrc --target ${{ matrix.target }}
      - name: Gather the library
        run: |
          mkdir -p libraries/${{ matrix.folder }}
          find target/${{ matrix.target }}/release -maxdepth 1 \( -name '*.so' -o -name '*.dll' \) -exec cp {} libraries/${{ matrix.folder }} \;
      - uses: actions/upload-artifact@v4
        with:
          name: goldsrc-${{ matrix.folder }}
          path: libraries

  goldsrc-plugin:
    needs: goldsrc-library
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          pattern: goldsrc-*
          path: plugin
          merge-multiple: true
      - run: cp packaging/goldsrc/fragmind.cfg docs/half-life-server.md LICENSE-* plugin && cd plugin && zip -r ../fragmind-goldsrc.zip .
      - uses: actions/upload-artifact@v4
        with:
          name: plugin
          path: fragmind-goldsrc.zip

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [test, deb, godot-addon, goldsrc-plugin]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes fragmind-*.tar.gz fragmind_*.deb fragmind-godot.zip fragmind-goldsrc.zip
        env:
          GH_TOKEN: ${{ github.token }}
