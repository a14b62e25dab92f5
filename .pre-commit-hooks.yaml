- id: quality-gate
  name: quality-gate
  description: Fails a change that makes tangled code clearly worse.
  entry: quality-gate check
  language: python
  # Else it is built with the Python that runs pre-commit, which may be older.
  language_version: python3.15
  # Else the push of a branch that is not checked out is skipped, since the work tree lacks its files.
  always_run: true
  # Not filtered by type: a commit that only damages the baseline or the config must be told so too.
  types: [file]
  # Each run reads the whole change, to see renames and moves, so parallel batches would repeat the work.
  require_serial: true
  # Else warnings and notices are hidden.
  verbose: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
