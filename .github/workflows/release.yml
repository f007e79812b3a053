# A tag such as v0.1.0 builds the binaries and the packages, and drafts a release with them.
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
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup update --no-self-update stable
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: .ci/release "$TARGET"
      - name: Check that the version is the tag's
        run: test -f "dist/genebag-$GITHUB_REF_NAME-$TARGET.tar.gz"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist/*

  sources:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: rustup update --no-self-update stable
      - run: sudo apt-get update && sudo apt-get install --yes --no-install-recommends r-base-dev
      - run: pipx run maturin==1.17.2 sdist --out dist
      - run: cd dist && R CMD build ../crates/genebag-r
      - uses: actions/upload-artifact@v4
        with:
          name: sources
          path: dist/*

  draft:
    needs: [build, sources]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum genebag* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes genebag* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
