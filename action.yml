name: quality-gate
description: Fails a change that makes tangled code clearly worse, and lists what to read first in it.
branding:
  icon: check-circle
  color: green

inputs:
  base:
    description: The branch or commit to judge from. By default, the event decides.
    default: ""
  sarif-file:
    description: Where to write SARIF for code scanning. Empty writes none.
    default: ""
  warn-only:
    description: Set to "true" to report every finding as a warning.
    default: "false"
  comment:
    description: Set to "true" to keep one comment on the pull request up to date.
    default: "false"
  token:
    description: For the comment. It needs the permission to write to pull requests.
    default: ${{ github.token }}
  working-directory:
    description: The checkout, which needs `fetch-depth` 0.
    default: "."
  python-version:
    description: The Python that runs the gate, 3.15 or later. It need not be the project's.
    default: "3.15"

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v7
      with:
        python-version: ${{ inputs.python-version }}
        update-environment: false
    - id: install
      name: Install quality-gate
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        # setup-python leaves the job's environment alone, so in a container its Python cannot find its own library.
        export LD_LIBRARY_PATH="${PYTHON%/*}/../lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        echo "libraries=$LD_LIBRARY_PATH" >> "$GITHUB_OUTPUT"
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
        LD_LIBRARY_PATH: ${{ steps.install.outputs.libraries }}
        NEEDED_COMMIT: ${{ github.event.pull_request.head.sha || github.event.before }}
        BASE: ${{ inputs.base }}
        SARIF_FILE: ${{ inputs.sarif-file }}
        WARN_ONLY: ${{ inputs.warn-only }}
      run: |
        # A checkout lacks a fork's head under pull_request_target, and what a forced push replaced.
        # Nothing of it is checked out or run. If the gate needs it and it cannot be had, the gate says so.
        if [[ $NEEDED_COMMIT == *[1-9a-f]* ]] && ! git cat-file -e "$NEEDED_COMMIT^{commit}" 2>/dev/null; then
          git fetch --quiet --no-tags --no-recurse-submodules origin "$NEEDED_COMMIT" || true
        fi
        pages=$(mktemp -d "$RUNNER_TEMP/quality-gate-XXXXXX")
        echo "comment=$pages/comment.md" >> "$GITHUB_OUTPUT"
        options=("--base=$BASE" --output=github=- "--summary=$pages/summary.md" "--comment=$pages/comment.md")
        [ -z "$SARIF_FILE" ] || options+=("--output=sarif=$SARIF_FILE")
        [ "$WARN_ONLY" != true ] || options+=(--warn-only)
        verdict=0
        "$PROGRAM" ci "${options[@]}" || verdict=$?
        [ ! -f "$pages/summary.md" ] || cat "$pages/summary.md" >> "$GITHUB_STEP_SUMMARY"
        exit "$verdict"
    - id: comment
      name: Keep the comment up to date
      if: ${{ !cancelled() && inputs.comment == 'true' && github.event.pull_request.number }}
      shell: bash
      env:
        GH_TOKEN: ${{ inputs.token }}
        GH_ENTERPRISE_TOKEN: ${{ inputs.token }}
        NUMBER: ${{ github.event.pull_request.number }}
        COMMENT: ${{ steps.judge.outputs.comment }}
      run: |
        export GH_HOST=${GITHUB_SERVER_URL#*://}
        issues="$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/issues"
        post() {
          # Anyone can write the marker. The token of a workflow or an app has no user, and writes as a bot.
          local author='.user.type == "Bot"' user ours
          if user=$(gh api "$GITHUB_API_URL/user" --jq .id 2>/dev/null); then author=".user.id == $user"; fi
          ours=$(gh api --paginate "$issues/$NUMBER/comments" \
            --jq ".[] | select($author and (.body | startswith(\"<!-- quality-gate -->\"))) | .id") || return
          if [ -n "$ours" ]; then
            gh api --silent --method PATCH "$issues/comments/${ours%%[!0-9]*}" --field "body=@$COMMENT"
          else
            gh api --silent --method POST "$issues/$NUMBER/comments" --field "body=@$COMMENT"
          fi
        }
        post || echo "::notice::quality-gate could not comment: that needs gh, and a token that can write to pull requests. The verdict stands."
