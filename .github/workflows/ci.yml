name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: rustup component add rustfmt clippy
      - run: .ci/run

  binaries:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - run: rustup default 1.95
      - run: cargo test --locked
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: A wheel and an archive, each with the web engine
        run: .ci/pack
      - name: Replay the pinned recordings
        run: target/release/indes test tests/fixtures
      - uses: actions/upload-artifact@v6
        with:
          name: indes-${{ runner.os }}-${{ runner.arch }}
          path: dist
          if-no-files-found: error
