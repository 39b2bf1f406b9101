# For a suite too slow to run more than once: each commit on main adds one result to a cache, and a
# pull request is compared with the newest, the older ones telling how much runs vary.
name: Benchmark history
on:
  pull_request:
  push:
    branches: [main]
permissions:
  contents: read
concurrency: history-${{ github.ref }}

jobs:
  measure:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with: {path: head, fetch-depth: 2, persist-credentials: false}
      - run: |
          sh head/.github/build.sh head
          head/build/benchmarks --benchmark_repetitions=5 --benchmark_out=new.json
      - uses: actions/cache/restore@v4
        with: {path: history, key: "history-${{ github.run_id }}", restore-keys: history-}
      - name: Compare with the history
        if: github.event_name == 'pull_request'
        run: |
          git -C head worktree add ../base HEAD^1
          kept=(history/*.json)
          tool/bin/benchjudge compare --config base/benchjudge.toml --candidate new.json \
            --baseline "${kept[-1]}" --history "${kept[@]:0:${#kept[@]}-1}"
      - name: Keep the last thirty results
        if: github.event_name == 'push'
        run: |
          mkdir -p history
          mv new.json "history/$(date -u +%Y%m%dT%H%M%S).json"
          printf '%s\n' history/*.json | head -n -30 | xargs -r rm
      - uses: actions/cache/save@v4
        if: github.event_name == 'push'
        with: {path: history, key: "history-${{ github.run_id }}"}
