name: Build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup default 1.95
      - run: .ci/run
      - name: The players build for a target with no standard library
        run: |
          rustup target add thumbv7em-none-eabihf
          cargo build --locked --target thumbv7em-none-eabihf --no-default-features \
            -p vblank-gba -p vblank-ff5 -p vblank-ff7 -p vblank-stage

  platforms:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup default 1.95
      - run: cargo test --locked --workspace
      - run: cargo run --locked --release -- demo
