"""`benchjudge run` in the real harnesses. No verdict here rests on the machine's speed."""
import os
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
from itertools import groupby
from pathlib import Path

from programs import ProgramTest, texts

HERE = Path(__file__).parent
CORES = len(os.sched_getaffinity(0))
PYTEST = shutil.which("pytest") or shutil.which("pytest-3")


class HarnessTest(ProgramTest):
    harness = None

    def arguments(self, baseline, candidate, *flags):
        logged = "export CALLS=" + shlex.quote(str(self.directory / "calls")) + "; "
        return ["run", "--harness", self.harness, "--save", "saved",
                "--baseline", logged + baseline, "--candidate", logged + candidate, *flags]

    def rows(self, *words, status):
        return self.report(*self.arguments(*words), status=status)["rows"]

    def refusal(self, *words):
        return self.finish(self.start("benchjudge", *self.arguments(*words)), 2)

    def calls(self):
        return [line.split("\t") for line in (self.directory / "calls").read_text().splitlines()]

    def assert_verdicts(self, rows, expected):
        self.assertEqual({name: row["verdict"] for name, row in rows.items()}, expected)

    def assert_failures(self, rows, expected):
        failed = {name: texts(row) for name, row in rows.items() if row["verdict"] == "failed"}
        self.assertEqual(set(failed), set(expected))
        for name, words in expected.items():
            self.assertIn(words, failed[name])


class Catch2(HarnessTest):
    harness = "catch2"
    odd = '#odd, "name" <[a]> & \\/part/twice'

    def test_each_failure_is_a_row_and_the_users_flags_win(self):
        command = (shlex.quote(self.program("odd_catch2")) +
                   " '~[listener]~[matcher]~[naming]~hidden'"
                   " --abort --benchmark-samples 7 -r compact")
        rows = self.rows(command, "FAULTS=1 " + command, "--budget", "0s", status=1)
        self.assert_failures(rows, {"wrong/checked later": "CHECK(faults() < 1) with 1 < 1",
                                    "throwing/throws": "out of range",
                                    "crash/never reached": "SIGABRT",
                                    "plain": "REQUIRE(faults() == 0) with 1 == 0"})
        self.assertEqual({name for name, row in rows.items() if row["verdict"] != "failed"},
                         {self.odd, self.odd + " #2", "allowed/sound", "throwing/sound"})

    def test_hidden_benchmarks_run_and_other_hidden_tests_do_not(self):
        command = shlex.quote(self.program("odd_catch2")) + "\n"
        rows = self.rows(command, command, "--budget", "0s", "--fail-on", "none",
                         "--filter", "#odd*", "--filter", "hidden*", status=(0, 2))
        self.assertEqual(set(rows), {self.odd, self.odd + " #2"})

    def test_names_that_are_random_or_look_like_patterns_all_get_rows(self):
        command = shlex.quote(self.program("odd_catch2")) + " '[naming]'"
        rows = self.rows(command, command, "--budget", "0s", "--fail-on", "failed", status=(0, 2))
        self.assertEqual({re.sub(r"\d+", "N", name) for name in rows},
                         {"exclude:me/kept", "hid*/kept", "drawn/N"})

    def test_another_program_is_refused(self):
        self.assertIn("is it a program built on Catch2?", self.refusal("true", "true"))


@unittest.skipUnless(PYTEST, "pytest is not installed")
class Pytest(HarnessTest):
    harness = "pytest"

    def command(self, folder, flags=""):
        (self.directory / folder).mkdir(exist_ok=True)
        shutil.copy(HERE / "odd_pytest.py", self.directory / folder / "test_odd.py")
        return f"PYTHONPATH=elsewhere {shlex.quote(PYTEST)} {folder} {flags}"

    def test_each_failure_is_a_row_and_the_users_flags_win(self):
        flags = "-x --benchmark-min-rounds=9"
        candidate = "FAULTS=1 " + self.command("new", flags)
        (self.directory / "new/test_broken.py").write_text("import no_such_module\n")
        rows = self.rows(self.command("old", flags), candidate, "--budget", "0s", status=1)
        self.assert_failures(rows, {"test_odd.py::test_wrong": "the answer is wrong",
                                    "test_odd.py::test_crash": "exit status 9",
                                    "test_odd.py::test_plain": "assert (1 + True) == 1",
                                    "test_broken.py": "no_such_module"})
        measured = {name: (round(row["change"], 2),
                           row["candidate"]["samples"] / row["candidate"]["runs"])
                    for name, row in rows.items() if row["verdict"] != "failed"}
        self.assertEqual(measured, {"test_odd.py::test_steady": (0, 9),
                                    "test_odd.py::test_slower[a/b c::d]": (1, 9)})

    def test_the_sides_take_turns_on_one_core(self):
        command = self.command("tests", "-k 'steady or slower'")
        rows = self.rows(command, "FAULTS=1 " + command, "--confidence", "80%", status=1)
        self.assert_verdicts(rows, {"tests/test_odd.py::test_steady": "unchanged",
                                    "tests/test_odd.py::test_slower[a/b c::d]": "regression"})
        # In the first round, both sides time the first benchmark before either starts the second.
        calls = self.calls()
        processes = list(dict.fromkeys(process for process, _, _ in calls))
        first_round = [name for process, name, _ in calls if process in processes[2:4]]
        order = [name for name, _ in groupby(first_round)]
        self.assertEqual(order, ["test_steady", "test_slower[a/b c::d]"])
        # Each pair has fresh processes. The first see every core, and the next ones one.
        self.assertGreaterEqual(len(processes), 2 * rows["tests/test_odd.py::test_steady"]
                                ["baseline"]["runs"])
        self.assertEqual({cores for process, _, cores in calls if process in processes[:4]},
                         {str(CORES)})
        self.assertIn("1", {cores for _, _, cores in calls})

    def test_a_projects_options_neither_skip_nor_store_the_runs(self):
        (self.directory / "pytest.ini").write_text(
            "[pytest]\naddopts = --benchmark-skip --benchmark-autosave\n")
        command = self.command("tests").replace(" tests ", " -k steady -- tests")
        rows = self.rows(command, command, "--budget", "0s", status=2)
        self.assertEqual(list(rows), ["tests/test_odd.py::test_steady"])
        self.assertEqual(list(self.directory.glob(".benchmarks/*")), [])

    def test_a_test_that_was_listed_and_never_ran_has_failed(self):
        command = self.command("tests", "-k 'steady or fleeting'")
        (self.directory / "tests/test_new.py").write_text(
            "import os, pytest\n@pytest.mark.parametrize('n', [os.getpid()])\n"
            "def test_fleeting(benchmark, n): benchmark(int)\n")
        rows = self.rows(command, command, "--budget", "0s", status=1)
        failed = [texts(row) for row in rows.values() if row["verdict"] == "failed"]
        self.assertEqual(len(failed), 1)
        self.assertIn("gave no result", failed[0])

    def test_tests_without_benchmarks_are_timed_whole_unless_the_harness_is_named(self):
        command = self.command("tests", "-k plain")
        report = self.report("run", "--baseline", command, "--candidate", command,
                             "--budget", "0s", "--fail-on", "none", status=(0, 2))
        self.assertEqual(list(report["rows"]), ["command"])

    def test_a_suite_that_cannot_be_measured_is_refused_with_the_cause(self):
        self.assertIn("is it a pytest command line?", self.refusal("true", "true"))
        skipping = self.command("tests", "-k skipped")
        self.assertIn("the baseline command ran no benchmarks", self.refusal(skipping, skipping))


@unittest.skipUnless(shutil.which("go"), "Go is not installed")
class Go(HarnessTest):
    harness = "go"
    slower = "BenchmarkGroup/slower_(size-2)+-16"

    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        subprocess.run(["go", "test", "-c", "-o", f"{folder.name}/odd.test", HERE / "odd_test.go"],
                       check=True)
        cls.command = shlex.quote(f"{folder.name}/odd.test")

    def test_each_failure_is_a_row_and_the_rest_are_judged(self):
        rows = self.rows(self.command, "FAULTS=1 " + self.command, "--exclude", "*Threads",
                         "--exclude", "*Route*", status=1)
        self.assert_verdicts(rows, {"BenchmarkSteady": "unchanged", self.slower: "regression",
                                    "BenchmarkGroup/panics": "failed",
                                    "BenchmarkGroup/wrong": "failed"})
        self.assert_failures(rows, {"BenchmarkGroup/panics": "out of range",
                                    "BenchmarkGroup/wrong": "the answer is wrong"})

    @unittest.skipIf(CORES == 1, "there is one core")
    def test_lost_parallelism_is_a_regression(self):
        rows = self.rows(self.command, "FAULTS=1 " + self.command, "--filter", "BenchmarkThreads",
                         "--confidence", "80%", status=1)
        self.assert_verdicts(rows, {"BenchmarkThreads": "regression"})

    @unittest.skipIf(CORES == 1, "there is one core")
    def test_a_slow_core_is_not_taken_for_a_gain_from_threads(self):
        command = f"SLOW_CORE={min(os.sched_getaffinity(0))} {self.command}"
        report = self.report(*self.arguments(command, command, "--filter", "BenchmarkIdleThreads"))
        self.assert_verdicts(report["rows"], {"BenchmarkIdleThreads": "unchanged"})
        self.assertNotIn("uses several cores", texts(report))

    def test_the_users_flags_win(self):
        command = self.command + " -test.bench=Steady -test.benchtime 7x -test.count=2"
        command += " -test.cpu=1,3"
        rows = self.rows(command, command, "--budget", "0s", status=2)
        self.assertEqual({name: row["candidate"]["samples"] for name, row in rows.items()},
                         {"BenchmarkSteady": 2, "BenchmarkSteady-3": 2})
        self.assertEqual({count for _, _, count in self.calls()}, {"1", "7"})

    def runtime_settings(self, candidate_flags):
        """Each GODEBUG that a side had, with the length of its repetitions."""
        wrapper = self.directory / "logging.sh"
        wrapper.write_text(f'echo "$GODEBUG $*" >> settings; exec {self.command} "$@"')
        command = "GODEBUG=asyncpreemptoff=1 sh logging.sh"
        self.rows(command, command + candidate_flags, "--filter", "BenchmarkSteady", status=0)
        logged = (self.directory / "settings").read_text()
        return {(settings, float(seconds))
                for settings, seconds in re.findall(r"(\S+) .*benchtime=([\d.]+)s", logged)}

    def test_only_short_runs_keep_the_memory_that_they_free(self):
        seen = {(settings, seconds < 0.01) for settings, seconds in self.runtime_settings("")}
        self.assertEqual(seen, {("madvdontneed=0,asyncpreemptoff=1", True),
                                ("asyncpreemptoff=1", False)})

    def test_neither_side_keeps_it_if_one_has_a_length_of_its_own(self):
        seen = {settings for settings, _ in self.runtime_settings(" -test.benchtime=0.002s")}
        self.assertEqual(seen, {"asyncpreemptoff=1"})

    def test_a_filter_keeps_other_benchmarks_from_running(self):
        rows = self.rows(self.command, "FAULTS=1 " + self.command, "--filter", "BenchmarkSteady",
                         status=0)
        self.assert_verdicts(rows, {"BenchmarkSteady": "unchanged"})
        self.assertEqual({name for _, name, _ in self.calls()}, {"BenchmarkSteady"})

    def test_the_time_out_ends_a_benchmark(self):
        hanging = self.command + " -test.bench=Steady -test.benchtime=1000000x"
        rows = self.rows(self.command + " -test.bench=Steady", hanging, "--timeout", "2s", status=1)
        self.assert_failures(rows, {"BenchmarkSteady": "time-out of 2 s"})

    def test_a_name_that_starts_another_is_measured_too(self):
        rows = self.rows(self.command, self.command, "--filter", "BenchmarkRoute*", status=0)
        self.assert_verdicts(rows, {"BenchmarkRoute//users/1": "unchanged",
                                    "BenchmarkRoute//users": "unchanged"})

    def test_a_benchmark_that_prints_is_not_paused(self):
        command = "PRINTS=1 " + self.command
        rows = self.rows(command, command, "--filter", "BenchmarkPrints", status=0)
        self.assertEqual(rows["BenchmarkPrints"]["candidate"]["max"], 100e-9)

    def test_same_core_is_refused(self):
        self.assertIn("CPU time", self.refusal(self.command, self.command, "--same-core"))
