- id: donimoes-check
  name: Check the rulebook
  description: Replay every solution and worked example. `args` are those of `donimoes check`.
  entry: donimoes check
  args: ["."]
  language: python
  # A problem and its solution may be in different files, so the book is checked whole.
  pass_filenames: false
  always_run: true
  # Only the hooks that can stop a wrong book. These names for them came in 3.2.
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
