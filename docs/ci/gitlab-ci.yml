# Shows each benchmark in the merge request's test panel.
benchmarks:
  image: debian:12
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0"
  script:
    - apt-get update && apt-get install -y git
    - git worktree prune
    - git worktree add --detach base "$CI_MERGE_REQUEST_DIFF_BASE_SHA"
    - git worktree add --detach head HEAD
    - sh head/.gitlab/build.sh base head
    - >
      tool/bin/benchjudge run --harness google-benchmark --budget 300s
      --baseline base/build/benchmarks --candidate head/build/benchmarks
      --config base/benchjudge.toml --output junit=report.xml --output html=report.html
  artifacts:
    when: always
    expose_as: Benchmarks
    paths: [report.html]
    reports:
      junit: report.xml
