# A tag such as v0.1.0 builds the binaries and drafts a release with them.
name: Release

on:
  push:
    tags: ["v[0-9]+.*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        # Linux builds on an older system, whose C library more clusters have.
        include:
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup update --no-self-update stable
      - run: cargo install --locked --path crates/genebag --target "$TARGET" --root stage
      - name: Check the version and run the example
        run: |
          test "$(stage/bin/genebag --version)" = "genebag ${GITHUB_REF_NAME#v}"
          stage/bin/genebag example demo
          stage/bin/genebag run demo/study.ron --out demo/results
      - name: Pack
        run: |
          name=genebag-$GITHUB_REF_NAME-$TARGET
          mv stage/bin "$name"
          cp -r README.md LICENSE-MIT LICENSE-APACHE docs crates/genebag/workflow "$name"
          tar -czf "$name.tar.gz" "$name"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: genebag-*.tar.gz

  draft:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum genebag-*.tar.gz >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes genebag-*.tar.gz SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
