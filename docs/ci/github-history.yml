# Each push to main adds one result to a cache, and `trend` says where the speed changed. For a
# suite too slow to run more than once, a pull request is compared with the newest result, the
# thirty before it telling how much runs vary.
name: Benchmark history
on:
  pull_request:
  push:
    branches: [main]
permissions:
  contents: read
# Each run adds to the cache of the one before. Without the queue, a new run cancels one that waits.
concurrency:
  group: history-${{ github.ref }}
  queue: max

jobs:
  measure:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with: {fetch-depth: 2, submodules: recursive, persist-credentials: false}
      - uses: ./third_party/benchjudge
      - run: |
          sudo apt-get update && sudo apt-get install -y libbenchmark-dev
          cmake -B build -DCMAKE_BUILD_TYPE=Release && cmake --build build -j 4 -t benchmarks
          build/benchmarks --benchmark_repetitions=5 --benchmark_out=new.json
      - uses: actions/cache/restore@v6
        with: {path: history, key: "history-${{ github.run_id }}", restore-keys: history-}
      - name: Compare with the history
        if: github.event_name == 'pull_request'
        run: |
          git show HEAD^1:benchjudge.toml > base.toml || true
          mapfile -t kept < <(printf '%s\n' history/*.json | tail -n 31)
          benchjudge compare --config base.toml --candidate new.json \
            --baseline "${kept[-1]}" --history "${kept[@]:0:${#kept[@]}-1}"
      # The file's name is its label, and the hash in it lets `trend` suggest a `bisect`.
      - name: Add the result
        if: github.event_name == 'push'
        run: mkdir -p history && mv new.json "history/$(date -u +%Y%m%dT%H%M%S)-$GITHUB_SHA.json"
      - uses: actions/cache/save@v6
        if: github.event_name == 'push'
        with: {path: history, key: "history-${{ github.run_id }}"}
      - name: Look for changes, once there is enough history
        if: github.event_name == 'push'
        run: |
          kept=(history/*.json)
          ((${#kept[@]} >= 10)) || exit 0
          touch benchjudge.toml
          benchjudge trend history --config benchjudge.toml --output html=trend.html \
            --format markdown >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        if: hashFiles('trend.html') != ''
        with: {name: trend, path: trend.html}
