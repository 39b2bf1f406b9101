"""What the tests of real processes share. CMake names each program in a variable."""
import json
import os
import subprocess
import tempfile
import time
import unittest
from pathlib import Path
from unittest import mock


def codes(holder):
    return [note["code"] for note in holder["notes"]]


def texts(holder):
    return " ".join(note["text"] for note in holder["notes"])


def is_running(process_id):
    state = subprocess.run(["ps", "-o", "stat=", "-p", process_id], stdout=subprocess.PIPE,
                           text=True, check=False).stdout.strip()
    return state != "" and not state.startswith("Z")


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError
        time.sleep(0.01)


class ProgramTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.directory = Path(scratch.name)

    def program(self, name):
        if name not in os.environ:
            self.skipTest(f"{name} was not built")
        return os.environ[name]

    def preload(self, name):
        """Into every program that the test starts from now on."""
        patch = mock.patch.dict(os.environ, LD_PRELOAD=self.program(name),
                                ASAN_OPTIONS="verify_asan_link_order=0")
        patch.start()
        self.addCleanup(patch.stop)

    def start(self, name, *arguments, **variables):
        return subprocess.Popen([self.program(name), *arguments], cwd=self.directory, text=True,
                                env={**os.environ, **variables},
                                stdout=subprocess.PIPE, stderr=subprocess.PIPE)

    def finish(self, process, status):
        output, errors = process.communicate()
        self.assertEqual(process.returncode, status, output + errors)
        return errors if status == 2 else output

    def report(self, *arguments, status=0):
        """The command's JSON, with the rows by name under "rows"."""
        process = self.start("benchjudge", *arguments, "--format", "json")
        output, errors = process.communicate()
        self.assertIn(process.returncode, status if isinstance(status, tuple) else [status],
                      output + errors)
        self.assertTrue(output, errors)
        result = json.loads(output)
        result["rows"] = {row["name"]: row for row in result["benchmarks"]}
        return result
