name: benchjudge
description: Did this pull request make it slower? Builds both sides and measures them in turn.
inputs:
  command:
    description: Runs the benchmarks, from the root of each side. Without it the action only puts benchjudge on the PATH.
  build:
    description: Builds them, from the root of each side.
  harness:
    description: As --harness, for a command whose harness is not recognised.
  options:
    description: More flags for `benchjudge run`. Quotes group words, and nothing is expanded.
  against:
    description: The revision whose merge base with HEAD is the baseline. By default the pull request's base branch, or else HEAD^.
  config:
    description: The settings file. It is read from that revision, if it is there.
    default: benchjudge.toml
  artifact:
    description: The name of the artifact with the reports and the saved runs.
    default: benchmarks
  comment:
    description: Whether to keep the report as a comment on the pull request. It needs `pull-requests` write permission.
    default: "true"
outputs:
  results:
    description: The directory of report.md, report.html, baseline.json and candidate.json. Empty if nothing was judged.
    value: ${{ steps.measure.outputs.results }}

runs:
  using: composite
  steps:
    # hashFiles sees only the workspace, where an action from another repository is not.
    - id: tool
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        digest=$(find CMakeLists.txt cmake include src cli -type f -print0 | sort -z |
          xargs -0 cat /etc/os-release | sha256sum | cut -c 1-32)
        echo "key=benchjudge-$RUNNER_ARCH-$digest" >> "$GITHUB_OUTPUT"
        echo "$RUNNER_TEMP/benchjudge" >> "$GITHUB_PATH"
    - id: cached
      uses: actions/cache/restore@v6
      with:
        path: ${{ runner.temp }}/benchjudge
        key: ${{ steps.tool.outputs.key }}
    - if: steps.cached.outputs.cache-hit != 'true'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/ci/install" "$RUNNER_TEMP/benchjudge"
    # A cached command still needs the shared library that names functions.
    - if: steps.cached.outputs.cache-hit == 'true'
      shell: bash
      run: |
        source "$GITHUB_ACTION_PATH/scripts/common.sh"
        benchjudge --version || install_packages libdw-dev
    # Saved now, since the plain cache action saves nothing after a failed gate.
    - if: steps.cached.outputs.cache-hit != 'true'
      uses: actions/cache/save@v6
      with:
        path: ${{ runner.temp }}/benchjudge
        key: ${{ steps.tool.outputs.key }}

    - id: measure
      if: inputs.command != ''
      shell: bash
      env:
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_BUILD: ${{ inputs.build }}
        INPUT_HARNESS: ${{ inputs.harness }}
        INPUT_OPTIONS: ${{ inputs.options }}
        INPUT_AGAINST: ${{ inputs.against }}
        INPUT_CONFIG: ${{ inputs.config }}
        RESULTS: ${{ runner.temp }}/benchjudge-results/${{ inputs.artifact }}
      run: bash "$GITHUB_ACTION_PATH/scripts/ci/measure"
    - if: ${{ !cancelled() && steps.measure.outputs.results != '' }}
      uses: actions/upload-artifact@v7
      with:
        name: ${{ inputs.artifact }}
        path: ${{ steps.measure.outputs.results }}
    # The token of a fork's or Dependabot's pull request cannot write.
    - if: >
        !cancelled() && steps.measure.outputs.results != '' && inputs.comment == 'true' &&
        github.event.pull_request.head.repo.full_name == github.repository &&
        github.actor != 'dependabot[bot]'
      shell: bash
      env:
        GH_TOKEN: ${{ github.token }}
        NUMBER: ${{ github.event.pull_request.number }}
        RESULTS: ${{ steps.measure.outputs.results }}
      run: sh "$GITHUB_ACTION_PATH/scripts/ci/comment" "$NUMBER" "$RESULTS/report.md"
