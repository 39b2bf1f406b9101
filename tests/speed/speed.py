"""Measures each speed goal beside its peer, and lets benchjudge say whether it holds.

The goal turns each of the peer's figures into an allowance. The allowances are the baseline and
our figures the candidate, so a regression is a goal missed. Run it with a Python that has SciPy and
pytest-benchmark, on a quiet machine. It prints a Markdown table, and fails if a goal is missed.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Callable, Sequence

import inputs

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
COMPILE = [os.environ.get("CXX", "g++"), "-std=c++17", "-O2", f"-I{ROOT / 'include'}"]
BARE_FILE = "".join(f"#include <{name}>\n" for name in ("vector", "string", "algorithm", "chrono"))
RECORDING_FILE = """#include <benchjudge/collect.hpp>
void parse();
int main() {
  benchjudge::recorder recorder;
  for (int i = 0; i < 100; ++i) { auto timer = recorder.time("parse"); parse(); }
  recorder.append_to("a");
}
"""
HARNESS_FILE = """#include <benchjudge/collect.hpp>
#include <iostream>
double sum(int), product(int), search(int);
int main() {
  benchjudge::recorder recorder;
  for (int size : {100, 1000, 10000, 100000}) {
    recorder.measure(benchjudge::name_of("sum", size), [&] { return sum(size); });
    recorder.measure(benchjudge::name_of("product", size), [&] { return product(size); });
    recorder.measure(benchjudge::name_of("search", size), [&] { return search(size); });
  }
  std::cout << recorder;
}
"""
RACING_FILE = """#include <benchjudge/compare/race.hpp>
#include <benchjudge/report/text.hpp>
#include <iostream>
int before(), after();
int main() {
  benchjudge::race_options options;
  options.compare.threshold = 0.03;
  std::cout << benchjudge::race(options, before, benchjudge::checked(after));
}
"""
COMPARING_FILE = """#include <benchjudge/benchjudge.hpp>
#include <iostream>
int main() { std::cout << benchjudge::compare(benchjudge::load("a"), benchjudge::load("b")); }
"""

Command = Sequence[str | Path]
Writer = Callable[[Path, int, int, int], None]


@dataclass
class Usage:
    seconds: float  # Of CPU time, which other load disturbs less.
    peak_bytes: float


@dataclass
class Round:
    ours: float
    peer: float


@dataclass
class Goal:
    work: str
    peer: str
    measure: Callable[[], Round]
    factor: float = 0  # We may take this multiple of the peer's figure,
    extra: float = 0  # or else this much more than it.
    unit: str = "s"


def usage_of(command: Command, statuses: Sequence[int] = (0,)) -> Usage:
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, used = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in statuses:
        sys.exit(f"{' '.join(map(str, command))} ended with status {process.returncode}")
    return Usage(used.ru_utime + used.ru_stime, used.ru_maxrss * 1024)


def numbers_from(command: Command) -> list[float]:
    return [float(word) for word in subprocess.check_output(command).split()]


@cache
def sides(write: Writer, benchmarks: int, samples: int, runs: int) -> list[Path]:
    """The baseline's files, then as many of the candidate's."""
    stem = f"{write.__name__}-{benchmarks}-{samples}"
    suffix = "txt" if write is inputs.write_go else "json"
    paths = [Path(f"{stem}-{seed}.{suffix}") for seed in range(2 * runs)]
    for seed, path in enumerate(paths):
        write(path, benchmarks, samples, seed)
    return paths


@cache
def workloads(name: str = "workloads") -> Path:
    subprocess.run([*COMPILE, str(HERE / f"{name}.cpp"), "-o", name], check=True)
    return Path(name).resolve()


def beside_scipy(name: str) -> Round:
    return Round(numbers_from([workloads(), name])[0],
                 numbers_from([sys.executable, HERE / "peers.py", name])[0])


def compiling(source: str, *flags: str) -> Round:
    def seconds(text: str) -> float:
        Path("unit.cpp").write_text(text)
        return usage_of([*COMPILE, *flags, "-c", "unit.cpp"]).seconds

    return Round(seconds(source), statistics.median(seconds(BARE_FILE) for _ in range(3)))


def goals_for(benchjudge: Path, compare_py: Path) -> dict[str, Goal]:
    def judging(write: Writer, benchmarks: int, samples: int, runs: int = 1) -> Usage:
        files = sides(write, benchmarks, samples, runs)
        return usage_of([benchjudge, "compare", "--baseline", *files[:runs],
                         "--candidate", *files[runs:]], statuses=(0, 1))

    def beside_compare_py(usage: Usage, repetitions: int) -> Round:
        files = sides(inputs.write_google, 1000, repetitions, 1)
        peer = usage_of([sys.executable, compare_py, "benchmarks", *files])
        return Round(usage.seconds, peer.seconds)

    def with_metrics(*metrics: str) -> float:
        return usage_of([benchjudge, "compare", *sides(inputs.write_latencies, 1, 1000000, 1),
                         *(f"--metric={each}" for each in metrics)], statuses=(0, 1)).seconds

    google, go, pytest = inputs.write_google, inputs.write_go, inputs.write_pytest
    tenth = "ourselves on a tenth"
    return {
        "google": Goal("Google Benchmark JSON, 1,000 benchmarks × 20 repetitions", "compare.py",
                       lambda: beside_compare_py(judging(google, 1000, 20), 20), 1 / 100),
        "go": Goal("The same values as Go text", "compare.py",
                   lambda: beside_compare_py(judging(go, 1000, 20), 20), 1 / 160),
        "google-large": Goal("JSON, 10,000 benchmarks × 20 repetitions", tenth, lambda: Round(
            judging(google, 10000, 20).seconds, judging(google, 1000, 20).seconds), 12),
        "go-large": Goal("The same values as Go text", tenth, lambda: Round(
            judging(go, 10000, 20).seconds, judging(go, 1000, 20).seconds), 12),
        "memory": Goal("Peak memory on that JSON", "the two files' size", lambda: Round(
            judging(google, 10000, 20).peak_bytes,
            sum(path.stat().st_size for path in sides(google, 10000, 20, 1))), 1, unit="B"),
        "runs": Goal("10 runs a side of 1,000 benchmarks", "compare.py on 10 repetitions",
                     lambda: beside_compare_py(judging(google, 1000, 1, 10), 10), 1),
        "runs-large": Goal("10 runs a side of 10,000 benchmarks", tenth, lambda: Round(
            judging(google, 10000, 1, 10).seconds, judging(google, 1000, 1, 10).seconds), 12),
        "pytest": Goal("pytest-benchmark, a million samples a side", "pytest-benchmark compare",
                       lambda: Round(judging(pytest, 10, 100000).seconds, usage_of(
                           [sys.executable, "-m", "pytest_benchmark", "compare",
                            *sides(pytest, 10, 100000, 1)]).seconds), 1),
        "pytest-growth": Goal("The same", tenth, lambda: Round(
            judging(pytest, 10, 100000).seconds, judging(pytest, 10, 10000).seconds), 12),
        "percentiles": Goal("Time, p99, p99.9 and max of a million samples a side", "time alone",
                            lambda: Round(with_metrics("time", "p99", "p99.9", "max"),
                                          with_metrics("time")), 2),
        "medians": Goal("Bootstrap of a ratio of medians, 1,000 a side", "SciPy",
                        lambda: beside_scipy("medians"), 1 / 300),
        "means": Goal("The same for means, 10,000 resamples", "SciPy",
                      lambda: beside_scipy("means"), 1 / 5),
        "mann-whitney": Goal("Mann-Whitney, a million a side", "SciPy",
                             lambda: beside_scipy("mann_whitney"), 1 / 4),
        "recording": Goal("Recording one sample", "two clock reads",
                          lambda: Round(*numbers_from([workloads(), "recording"])), extra=5e-9),
        "counting": Goal("A counted allocation and its release", "malloc and free",
                         lambda: Round(*numbers_from([workloads("counting")])), extra=5e-9),
        "compile-harness": Goal("Compiling a harness of twelve benchmarks", "four standard headers",
                                lambda: compiling(HARNESS_FILE), 15),
        "compiled-record": Goal("A file that records, with `BENCHJUDGE_COMPILED`",
                                "four standard headers",
                                lambda: compiling(RECORDING_FILE, "-DBENCHJUDGE_COMPILED"), 9),
        "compile-race": Goal("Compiling a race with options, printed", "four standard headers",
                             lambda: compiling(RACING_FILE), 50),
        "compiled-race": Goal("The same with `BENCHJUDGE_COMPILED`", "four standard headers",
                              lambda: compiling(RACING_FILE, "-DBENCHJUDGE_COMPILED"), 5),
        "compile-compare": Goal("Compiling a file that loads and compares", "four standard headers",
                                lambda: compiling(COMPARING_FILE), 150),
        "compiled-compare": Goal("The same with `BENCHJUDGE_COMPILED`", "four standard headers",
                                 lambda: compiling(COMPARING_FILE, "-DBENCHJUDGE_COMPILED"), 19),
    }


def verdict_of(benchjudge: Path, goal: Goal, rounds: list[Round]) -> str:
    def save(path: str, figures: list[float]) -> str:
        runs = [{"process": index, "samples": [figure]} for index, figure in enumerate(figures)]
        metric = {"name": "cost", "unit": goal.unit, "better": "lower", "runs": runs}
        suite = {"processes": [{"id": f"{path} {index}"} for index in range(len(figures))],
                 "benchmarks": [{"name": goal.work, "metrics": [metric]}]}
        Path(path).write_text(json.dumps({"benchjudge": 1, "suites": [suite]}))
        return path

    allowed = save("allowed.json", [goal.factor * each.peer + goal.extra for each in rounds])
    ours = save("ours.json", [max(each.ours - each.peer, 0) if goal.extra else each.ours
                              for each in rounds])
    report = subprocess.run([str(benchjudge), "compare", allowed, ours, "--format", "json"],
                            stdout=subprocess.PIPE, check=False).stdout
    words = {"improvement": "holds", "unchanged": "within 5%", "regression": "missed"}
    return words.get(json.loads(report)["benchmarks"][0]["verdict"], "too close to call")


def amount(value: float, unit: str) -> str:
    if unit == "B":
        return f"{value / 2**20:.0f} MiB"
    scales = ((1.0, "s"), (1e-3, "ms"), (1e-6, "µs"))
    scale, name = next((each for each in scales if value >= each[0]), (1e-9, "ns"))
    return f"{value / scale:.3g} {name}"


def relation(ratio: float) -> str:
    return f"{1 / ratio:,.{0 if ratio < 0.1 else 1}f} × less" if ratio < 1 else f"{ratio:.3g} ×"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchjudge", type=Path, help="the command, built with optimisation")
    parser.add_argument("rows", nargs="*", help="the rows to measure; all by default")
    parser.add_argument("--rounds", type=int, default=5, help="processes a side")
    parser.add_argument("--compare-py", type=Path, default=Path("/usr/share/benchmark/compare.py"),
                        help="Google Benchmark's tool (Debian: libbenchmark-tools)")
    given = parser.parse_args()
    benchjudge = given.benchjudge.resolve()
    goals = goals_for(benchjudge, given.compare_py.resolve())
    if set(given.rows) - set(goals):
        parser.error(f"the rows are: {', '.join(goals)}")
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Its idle threads would count against the peers.

    print("| Work | Ours | Peer | Peer's | Ratio | Goal | Verdict |\n" + "|---" * 7 + "|")
    missed = False
    with tempfile.TemporaryDirectory() as directory:
        os.chdir(directory)
        for goal in (goals[name] for name in given.rows or goals):
            rounds = [goal.measure() for _ in range(given.rounds)]
            ours = statistics.median(each.ours for each in rounds)
            peer = statistics.median(each.peer for each in rounds)
            ratio = statistics.median(each.ours / each.peer for each in rounds)
            gap = statistics.median(each.ours - each.peer for each in rounds)
            verdict = verdict_of(benchjudge, goal, rounds)
            missed = missed or verdict == "missed"
            cells = [goal.work, amount(ours, goal.unit), goal.peer, amount(peer, goal.unit),
                     f"{gap * 1e9:+.1f} ns" if goal.extra else relation(ratio),
                     f"{goal.extra * 1e9:+.0f} ns" if goal.extra else relation(goal.factor),
                     verdict]
            print("| " + " | ".join(cells) + " |", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
