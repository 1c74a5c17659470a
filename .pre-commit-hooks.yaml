- id: donimoes-check
  name: Check the rulebook
  description: Replay every solution and worked example. `args` are those of `donimoes check`.
  entry: donimoes check
  args: ["."]
  language: python
  # A problem and its solution may be in different files, so the book is checked whole.
  pass_filenames: false
  always_run: true
