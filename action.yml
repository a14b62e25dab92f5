name: quality-gate
description: Fails a change that makes tangled code clearly worse, and lists what to read first in it.
branding:
  icon: check-circle
  color: green

inputs:
  base:
    description: The branch or commit to judge from. By default, the pull request's base or the commit before the push.
    default: ""
  sarif-file:
    description: Where to write SARIF for code scanning. Empty writes none.
    default: ""
  warn-only:
    description: Set to "true" to report every finding as a warning.
    default: "false"
  working-directory:
    description: The checkout, which needs `fetch-depth` 0.
    default: "."
  python-version:
    description: The Python that runs the gate, 3.11 or later. It need not be the project's.
    default: "3.13"

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: ${{ inputs.python-version }}
        update-environment: false
    - id: install
      name: Install quality-gate
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        home=$(mktemp -d "$RUNNER_TEMP/quality-gate-XXXXXX")
        "$PYTHON" -P -m venv "$home"
        bin="$home/bin"
        [ -d "$bin" ] || bin="$home/Scripts"
        "$bin/python" -P -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"
        echo "program=$bin/quality-gate" >> "$GITHUB_OUTPUT"
    - id: judge
      name: Judge the change
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        PROGRAM: ${{ steps.install.outputs.program }}
        BASE: ${{ inputs.base }}
        TARGET_BRANCH: ${{ github.base_ref }}
        BEFORE: ${{ github.event.merge_group.base_sha || github.event.before }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
        SARIF_FILE: ${{ inputs.sarif-file }}
        WARN_ONLY: ${{ inputs.warn-only }}
      run: |
        if [ -z "$BASE" ]; then
          if [ -n "$TARGET_BRANCH" ]; then
            BASE="origin/$TARGET_BRANCH"
          elif [ -n "$BEFORE" ] && git cat-file -e "$BEFORE^{commit}" 2>/dev/null; then
            BASE=$BEFORE
          elif [ "$(git rev-parse --is-shallow-repository)" = true ]; then
            echo "::error::quality-gate needs the history. Set fetch-depth: 0 on actions/checkout."
            exit 2
          else
            BASE="origin/$DEFAULT_BRANCH" # a new branch, or a forced push
          fi
        fi
        summary=$(mktemp "$RUNNER_TEMP/quality-gate-XXXXXX")
        options=("--base=$BASE" --output=github=- "--output=markdown=$summary")
        [ -z "$SARIF_FILE" ] || options+=("--output=sarif=$SARIF_FILE")
        [ "$WARN_ONLY" != true ] || options+=(--warn-only)
        verdict=0
        "$PROGRAM" check "${options[@]}" || verdict=$?
        cat "$summary" >> "$GITHUB_STEP_SUMMARY"
        if "$PROGRAM" review "--base=$BASE" --format markdown > "$summary"; then
          # A summary of over 1 MiB is dropped whole.
          { echo; head -c 900000 "$summary"; } >> "$GITHUB_STEP_SUMMARY"
        else
          echo "::notice::quality-gate could not list what to read first. The verdict stands."
        fi
        exit "$verdict"
