#!/bin/sh
# Usage: build.sh [CHECKOUT...]
# Installs benchjudge as tool/bin/benchjudge, then builds CHECKOUT/build/benchmarks for each.
set -eu

sudo=$(command -v sudo || true)
$sudo apt-get update
$sudo apt-get install -y g++ make cmake libboost-math-dev libfmt-dev libcli11-dev libbenchmark-dev

cmake -S head/third_party/benchjudge -B tool/build \
  -DBENCHJUDGE_BUILD_TESTS=OFF -DBENCHJUDGE_BUILD_EXAMPLES=OFF
cmake --build tool/build --parallel "$(nproc)"
cmake --install tool/build --prefix "$PWD/tool"

for checkout in "$@"; do
  cmake -S "$checkout" -B "$checkout/build" -DCMAKE_BUILD_TYPE=Release
  cmake --build "$checkout/build" --parallel "$(nproc)" --target benchmarks
done
