name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      # With micromamba on PATH the editor installs in a minute instead of five.
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/cache@v5
        with:
          # The tool cache also holds the compiled Rust dependencies.
          path: |
            ~/.cache/bloodstream
            ~/.cargo/registry
          key: tools-${{ env.RUSTUP_TOOLCHAIN }}-${{ hashFiles('Cargo.lock', 'Cargo.toml', 'scripts/lib/wasm.mjs', 'scripts/lib/code-server.mjs', 'scripts/lib/agents.mjs', 'scripts/lib/ollama.mjs') }}
          restore-keys: tools-
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile default
      # The tests run real agents in a network namespace of their own.
      - run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      # This tests the VSIX that a release ships, and checks its size.
      - run: scripts/test --release
      - if: failure()
        uses: actions/upload-artifact@v6
        with:
          name: failures
          path: dist/failures
          if-no-files-found: ignore

  # The editor's tests and those with real agents need Linux.
  test-elsewhere:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: node scripts/main.mjs test rust

  packages:
    if: startsWith(github.ref, 'refs/tags/')
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, part: common }
          - { os: ubuntu-latest, part: linux-x64 }
          - { os: ubuntu-latest, part: linux-arm64 }
          - { os: ubuntu-latest, part: win32-x64 }
          - { os: ubuntu-latest, part: win32-arm64 }
          - { os: macos-latest, part: darwin-x64 }
          - { os: macos-latest, part: darwin-arm64 }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: scripts/release ${{ matrix.part }}
      - uses: actions/upload-artifact@v6
        with:
          name: release-${{ matrix.part }}
          path: dist/release

  # Each program is started on its own system before it is released.
  try-packages:
    needs: packages
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, part: linux-x64 }
          - { os: ubuntu-24.04-arm, part: linux-arm64 }
          - { os: windows-latest, part: win32-x64 }
          - { os: windows-11-arm, part: win32-arm64 }
          - { os: macos-15-intel, part: darwin-x64 }
          - { os: macos-latest, part: darwin-arm64 }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v7
        with:
          name: release-${{ matrix.part }}
          path: dist
      - run: |
          unzip -q dist/*.zip -d dist
          dist/bloodstream scan tests/fixtures/example
          dist/bloodstream-live usage tests/fixtures/example

  release:
    needs: [test, test-elsewhere, try-packages]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: release-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
