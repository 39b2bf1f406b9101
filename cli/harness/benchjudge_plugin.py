"""The pytest plug-in that `benchjudge run --harness pytest` loads into each process.

It writes lines to the file BENCHJUDGE_REPORT, and benchjudge may pause the process at any of them.
With no BENCHJUDGE_TESTS it only lists the tests, as `test ID`. Otherwise it runs those that this
file names, each benchmark for about BENCHJUDGE_LENGTH seconds, and writes:

    own-length                               if the user's flags set the length
    start ID
    timing, timed                            around a benchmark's rounds
    measured JSON, failed MESSAGE or passed  the last also for a skip
    end                                      after the last test
"""
from __future__ import annotations

import importlib.util
import json
import os
import platform
from pathlib import Path
from typing import Any, Callable

# A run is this many rounds, so that it has a median, unless the calls are too slow for that.
ROUNDS = 20
FEWEST_ROUNDS = 3


def timer_precision(timer: Callable[[], float]) -> float:
    """In place of pytest-benchmark's own search, which takes a second in every process."""
    def tick() -> float:
        start = now = timer()
        while now == start:
            now = timer()
        return now - start
    return min(tick() for _ in range(ROUNDS))


def message_of(report: Any) -> str:
    crash = getattr(report.longrepr, "reprcrash", None)
    if crash is None:
        return " ".join(report.longreprtext.splitlines()[-1:])
    return f"{Path(crash.path).name}:{crash.lineno}: {' '.join(crash.message.split())}"


class Reporter:
    def __init__(self, path: str, wanted: list[str] | None) -> None:
        self.file = open(path, "w", encoding="utf-8")
        self.wanted = wanted
        self.benchmark: Any = None
        self.failure = ""
        self.is_skipped = False

    def say(self, *words: str) -> None:
        print(" ".join(" ".join(words).splitlines()), file=self.file, flush=True)

    def pytest_cmdline_main(self, config: Any) -> None:
        # A project's addopts may skip benchmarks, or store and compare what are only short runs.
        for name in ("skip", "save", "autosave", "histogram", "compare", "compare_fail"):
            setattr(config.option, "benchmark_" + name, [])

    def pytest_sessionstart(self) -> None:
        from pytest_benchmark import fixture

        # The one step that both kinds of benchmark take between their set-up and their rounds.
        make_stats = fixture.BenchmarkFixture._make_stats

        def announce(benchmark: Any, *arguments: Any, **named: Any) -> Any:
            self.benchmark = make_stats(benchmark, *arguments, **named)
            self.say("timing")
            return self.benchmark

        fixture.BenchmarkFixture._make_stats = announce
        fixture.compute_timer_precision = timer_precision

    def pytest_collectreport(self, report: Any) -> None:
        if report.failed and self.wanted is None:
            self.say("test", report.nodeid)
        elif report.failed:
            self.say("start", report.nodeid)
            self.say("failed", message_of(report))

    def pytest_collection_finish(self, session: Any) -> None:
        if self.wanted is None:
            for item in session.items:
                self.say("test", item.nodeid)
        # Both sides must take the tests in one order, whatever other plug-ins did to it.
        by_id = {item.nodeid: item for item in session.items}
        session.items[:] = [by_id[each] for each in self.wanted or [] if each in by_id]

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self.benchmark, self.failure, self.is_skipped = None, "", False
        self.say("start", nodeid)

    def pytest_runtest_logreport(self, report: Any) -> None:
        if report.when == "call":
            self.say("timed")
        if report.failed and not self.failure:
            self.failure = "its test failed: " + message_of(report)
        self.is_skipped = self.is_skipped or report.skipped

    def pytest_runtest_logfinish(self, nodeid: str) -> None:
        if self.failure:
            self.say("failed", self.failure)
        elif self.is_skipped or self.benchmark is None or not self.benchmark.stats.data:
            self.say("passed")
        else:
            machine = {"python_implementation": platform.python_implementation(),
                       "python_version": platform.python_version()}
            row = {"fullname": nodeid, "stats": {"data": self.benchmark.stats.data}}
            self.say("measured", json.dumps({"machine_info": machine, "benchmarks": [row]}))

    def pytest_sessionfinish(self, exitstatus: int) -> None:
        # Every other status is an interruption or an error of pytest itself.
        if exitstatus in (0, 1, 5):
            self.say("end")
        self.file.close()


def pytest_load_initial_conftests(early_config: Any, args: list[str]) -> None:
    # Taken out, so that a pytest which a test starts is left alone.
    report = os.environ.pop("BENCHJUDGE_REPORT", None)
    if report is None:
        return
    if importlib.util.find_spec("pytest_benchmark") is None:
        raise SystemExit("pytest-benchmark is not installed")
    tests = os.environ.get("BENCHJUDGE_TESTS")
    wanted = Path(tests).read_text(encoding="utf-8").splitlines() if tests else None
    reporter = Reporter(report, wanted)
    early_config.pluginmanager.register(reporter)
    if any(each.startswith("--benchmark-max-time") for each in args):
        reporter.say("own-length")

    length = float(os.environ.get("BENCHJUDGE_LENGTH", 0))
    # Before the user's own flags, which therefore win.
    args[:0] = ["--benchmark-enable", "--continue-on-collection-errors",
                f"--benchmark-max-time={length:f}", f"--benchmark-min-time={length / ROUNDS:f}",
                f"--benchmark-min-rounds={FEWEST_ROUNDS if length else 1}"]
    last = ["--maxfail=0"]  # Otherwise one file that cannot be imported hides the others.
    if early_config.pluginmanager.hasplugin("xdist"):
        last.append("--numprocesses=0")  # pytest-benchmark measures nothing in workers.
    paths = args.index("--") if "--" in args else len(args)
    args[paths:paths] = last
