- id: bloodstream
  name: Bloodstream
  description: Finds the faults that make AI coding agents silently ignore their instructions.
  entry: extension/action/pre-commit.sh scan --workspace-only --skip-git-ignored
  language: script
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: 3.2.0
  # Deleting or renaming any file can break a reference to it, so every commit gets one whole scan.
  pass_filenames: false
  always_run: true
