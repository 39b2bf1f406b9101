"""Runs the command in a folder of its own, as a user would."""
import json
import os
import random
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def refuse_constant(name):
    raise ValueError(f"{name} is not JSON")


class CommandTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.random = random.Random(1)

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return name

    def write_runs(self, side, nanoseconds, runs=5, **extra):
        """A folder of Google Benchmark files, each with samples within 1% of the given times."""
        for run in range(runs):
            rows = [
                {"name": name, "run_name": name, "run_type": "iteration", "iterations": 100,
                 "real_time": time * self.random.uniform(0.99, 1.01), "cpu_time": time,
                 "time_unit": "ns", **extra}
                for name, time in nanoseconds.items() for _ in range(10)
            ]
            self.write(f"{side}/{run}.json", json.dumps({"context": {}, "benchmarks": rows}))
        return side

    def call(self, *words, status, **options):
        done = subprocess.run([os.environ["BENCHJUDGE"], *map(str, words)], cwd=self.folder,
                              capture_output=True, encoding="utf-8", check=False, **options)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def rows(self, *words, status):
        printed = self.call(*words, "--format", "json", status=status).stdout
        report = json.loads(printed, parse_constant=refuse_constant)
        return {row["name"]: row for row in report["benchmarks"]}

    def verdicts(self, *words, status):
        return {name: row["verdict"] for name, row in self.rows(*words, status=status).items()}

    def refusal(self, *words):
        done = self.call(*words, status=2)
        self.assertEqual(done.stdout, "")
        return done.stderr
