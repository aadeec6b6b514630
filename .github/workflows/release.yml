# Attaches binaries and the VS Code extension to a tagged release, since few modders have Rust.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  binaries:
    strategy:
      matrix:
        include:
          # An older Ubuntu, so that the binary runs with an older C library.
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    defaults:
      run: { shell: bash }
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup default 1.95 && rustup target add "$TARGET"
      - run: cargo install --locked --path crates/vblank --target "$TARGET" --root installed
      - name: Pack it with the manual
        run: |
          name="vblank-$GITHUB_REF_NAME-$TARGET"
          mkdir "$name" packed
          cp -R installed/bin/* README.md CHANGELOG.md LICENSE-* docs "$name"
          if [ "$RUNNER_OS" = Windows ]; then 7z a "packed/$name.zip" "$name"; else tar czf "packed/$name.tar.gz" "$name"; fi
      - uses: actions/upload-artifact@v4
        with: { name: "${{ matrix.target }}", path: packed }

  extension:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: npm ci && npm run package
        working-directory: editors/vscode
      - uses: actions/upload-artifact@v4
        with: { name: vscode, path: editors/vscode/*.vsix }

  release:
    needs: [binaries, extension]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v4
        with: { path: packed, merge-multiple: true }
      - run: gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --notes "See CHANGELOG.md."
      - run: gh release upload "$GITHUB_REF_NAME" packed/* --clobber
