# A tag such as v1.0.0 builds the command for each system, and drafts a release that holds them all.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          # A binary needs the C library that it was built with, or a later one, so these are built in an older system.
          - { os: ubuntu-24.04, container: "rust:bookworm", target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, container: "rust:bookworm", target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - name: Build
        run: |
          rustup update stable
          rustup target add "$TARGET"
          cargo install --locked --path . --target "$TARGET" --root built
      - name: Pack
        run: |
          name="sandtable-$GITHUB_REF_NAME-$TARGET"
          mkdir "$name" packed
          cp -r built/bin/* README.md CHANGELOG.md LICENSE docs "$name"
          if [ "$RUNNER_OS" = Windows ]; then 7z a "packed/$name.zip" "$name"; else tar czf "packed/$name.tar.gz" "$name"; fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: packed/*

  draft:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes sandtable-*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
