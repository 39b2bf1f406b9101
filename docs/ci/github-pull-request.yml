# Builds the base and the head of a pull request on one runner, and measures them in turn.
name: Benchmarks
on: pull_request
permissions:
  contents: read
  pull-requests: write
concurrency:
  group: benchmarks-${{ github.event.number }}
  cancel-in-progress: true

jobs:
  compare:
    runs-on: ubuntu-latest
    steps:
      # The head is the pull request merged into the base, so only its own change differs.
      - uses: actions/checkout@v4
        with: {path: head, fetch-depth: 2, persist-credentials: false}
      - name: Build both sides
        run: |
          git -C head worktree add ../base HEAD^1
          sh head/.github/build.sh base head
      - name: Measure
        run: >
          tool/bin/benchjudge run --harness google-benchmark --budget 300s
          --baseline base/build/benchmarks --candidate head/build/benchmarks
          --config base/benchjudge.toml --save results
          --output markdown=report.md --output html=report.html
      - name: Write the job summary
        if: ${{ !cancelled() && hashFiles('report.md') != '' }}
        run: cat report.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: benchmarks
          path: |
            results
            report.html
      - name: Update the comment
        if: >
          !cancelled() && hashFiles('report.md') != '' &&
          github.event.pull_request.head.repo.full_name == github.repository &&
          github.actor != 'dependabot[bot]'
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.number }}
        run: sh head/.github/comment.sh "$NUMBER" report.md
