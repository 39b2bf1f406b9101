"""Each harness is recognised and driven by `run --against` and `bisect`."""
import os
import shlex
import shutil
import subprocess
import unittest
from pathlib import Path

from repositories import RepositoryTest

SOURCES = Path(__file__).resolve().parent.parent / "harnesses"
PYTEST = shutil.which("pytest") or shutil.which("pytest-3")
# Go's build cache lies in the real home.
REAL_ENVIRONMENT = dict(os.environ)


class Harnesses(RepositoryTest):
    def change_setting(self, program, setting):
        """Commits a setting that the program reads. Returns the flags that measure it."""
        os.environ["CALLS"] = str(self.home / "calls")
        self.repository.commit({"settings": ""})
        self.repository.git("checkout", "-b", "topic")
        self.repository.commit({"settings": "export " + setting})
        return ["--command", ". ./settings; " + program]

    def check(self, program, setting, slowed, *options):
        flags = [*self.change_setting(program, setting), "--confidence", "80%", *options]
        rows = self.report("run", "--against", "main", *flags, status=1)["rows"]
        self.assertEqual([name for name, row in rows.items() if row["verdict"] != "unchanged"],
                         [slowed])
        output = self.finish(self.start("benchjudge", "bisect", "main..topic", *flags), 1)
        self.assertIn("Slower since " + self.repository.git("rev-parse", "HEAD")[:10], output)
        self.assertIn(slowed, output)

    def test_google_benchmark(self):
        self.check(shlex.quote(self.program("odd_benchmarks")), "SLOW=a.c",
                   "a.c/manual_time", "--filter", "a.c*")

    def test_the_recorder(self):
        self.check(shlex.quote(self.program("recorded_benchmarks")),
                   "SLOW='parse [all]'", "parse [all]")

    def test_catch2(self):
        program = shlex.quote(self.program("odd_catch2")) + " wrong --benchmark-samples 3"
        flags = self.change_setting(program, "FAULTS=1")
        rows = self.report("run", "--against", "main", *flags, "--budget", "0s", status=1)["rows"]
        self.assertEqual(rows["wrong/checked later"]["verdict"], "failed")

    @unittest.skipUnless(PYTEST, "pytest is not installed")
    def test_pytest(self):
        shutil.copy(SOURCES / "odd_pytest.py", self.directory / "test_odd.py")
        flags = self.change_setting(shlex.quote(PYTEST) + " -k slower", "FAULTS=1")
        rows = self.report("run", "--against", "main", *flags, "--budget", "0s", "--fail-on",
                           "none")["rows"]
        self.assertAlmostEqual(rows["test_odd.py::test_slower[a/b c::d]"]["change"], 1, places=2)

    @unittest.skipUnless(shutil.which("go"), "Go is not installed")
    def test_go(self):
        subprocess.run(["go", "test", "-c", "-o", "odd.test", SOURCES / "odd_test.go"], check=True,
                       cwd=self.directory, env=REAL_ENVIRONMENT)
        self.check("./odd.test -test.bench=Group/slower", "FAULTS=1",
                   "BenchmarkGroup/slower_(size-2)+-16")
