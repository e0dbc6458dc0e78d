# Starts the newest release of each agent in small trees, and fails where a prediction is now wrong.
name: Record

on:
  schedule:
    - cron: "17 4 * * 1"
  workflow_dispatch:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  record:
    runs-on: ubuntu-latest
    timeout-minutes: 150
    steps:
      - uses: actions/checkout@v5
        with:
          # The agents are other people's newest code.
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: scripts/record tests/fixtures/cases/loading*.json --random 20 --save recorded.json
      - if: always()
        uses: actions/upload-artifact@v6
        with:
          name: recorded
          path: recorded.json
          if-no-files-found: ignore
