name: Bloodstream
description: Marks what a pull request breaks in AI coding agents' files, and shows how it changes their tokens.
inputs:
  directory:
    description: The folder to scan.
    default: "."
  base:
    description: The revision to compare with. In a pull request, the default is its target branch.
    default: ""
  fail-on:
    description: The level of a new finding that fails the job, which is error, warning or never.
    default: error
  max-growth:
    description: How much an agent's tokens at start may grow, such as 500 or 10%. The default is the configuration's.
    default: ""
runs:
  using: composite
  steps:
    - name: Install Bloodstream
      shell: bash
      run: command -v bloodstream || bash "$GITHUB_ACTION_PATH/install.sh" "$REPOSITORY" | { cygpath -w -f - 2> /dev/null || cat; } >> "$GITHUB_PATH"
      env:
        REPOSITORY: ${{ github.server_url }}/${{ github.action_repository || github.repository }}
    - name: Scan
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/gate.sh"
      env:
        DIRECTORY: ${{ inputs.directory }}
        BASE: ${{ inputs.base }}
        FAIL_ON: ${{ inputs.fail-on }}
        MAX_GROWTH: ${{ inputs.max-growth }}
        PULL_REQUEST_BASE: ${{ github.event.pull_request.base.sha }}
