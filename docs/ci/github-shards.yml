# Measures a large suite on four runners, and judges it once.
name: Sharded benchmarks
on: pull_request
permissions:
  contents: read

jobs:
  measure:
    runs-on: ubuntu-latest
    strategy:
      matrix:
        filter: ["sort/*", "parse/*", "hash/*", "regex/*"]
    steps:
      - uses: actions/checkout@v4
        with: {path: head, fetch-depth: 2, persist-credentials: false}
      - name: Build both sides
        run: |
          git -C head worktree add ../base HEAD^1
          sh head/.github/build.sh base head
      # Status 1 is a verdict, which is not this job's to give.
      - name: Measure
        env:
          FILTER: ${{ matrix.filter }}
        run: >
          tool/bin/benchjudge run --harness google-benchmark --budget 300s
          --baseline base/build/benchmarks --candidate head/build/benchmarks
          --config base/benchjudge.toml --filter "$FILTER" --confidence 99% --save results
          || test $? -eq 1
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ strategy.job-index }}
          path: results

  judge:
    needs: measure
    # A skipped job would count as a pass, so this one runs, and fails, when a shard has failed.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - if: needs.measure.result != 'success'
        run: echo "A shard could not be measured." && exit 1
      - uses: actions/checkout@v4
        with: {path: head, fetch-depth: 2, persist-credentials: false}
      - run: |
          git -C head worktree add ../base HEAD^1
          sh head/.github/build.sh
      - uses: actions/download-artifact@v4
        with: {pattern: shard-*, path: shards}
      - name: Judge
        run: >
          tool/bin/benchjudge compare --config base/benchjudge.toml
          --baseline shards/*/baseline.json --candidate shards/*/candidate.json
          --output markdown=report.md
      - if: ${{ !cancelled() && hashFiles('report.md') != '' }}
        run: cat report.md >> "$GITHUB_STEP_SUMMARY"
