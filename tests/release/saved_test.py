"""The files in saved/ were written by releases, in every format version. They never change."""
import json
import os
import subprocess
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
EXPECTED = json.loads((HERE / "saved/expected.json").read_text("utf-8"))


def printed(*words, status=0):
    done = subprocess.run([os.environ["BENCHJUDGE"], *words], cwd=HERE / "saved",
                          capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout


def rows(*words, status=0):
    return json.loads(printed(*words, "--format", "json", status=status))["benchmarks"]


class Release(unittest.TestCase):
    def test_saved_files_open_whole(self):
        for file, expected in EXPECTED["show"].items():
            with self.subTest(file):
                self.assertEqual({row["name"]: [row["runs"], row["samples"], row["median"]]
                                  for row in rows("show", file)}, expected)

    def test_saved_pairs_keep_their_verdicts(self):
        for name, expected in EXPECTED["compare"].items():
            with self.subTest(name):
                judged = rows("compare", f"{name}-baseline.json", f"{name}-candidate.json",
                              status=1)
                self.assertEqual({row["name"]: row["verdict"] for row in judged}, expected)
