- id: bloodstream
  name: Bloodstream
  description: Finds the faults that make AI coding agents silently ignore their instructions.
  entry: bloodstream scan --workspace-only --skip-git-ignored
  language: rust
  # Deleting or renaming any file can break a reference to it, so every commit gets one whole scan.
  pass_filenames: false
  always_run: true
