"""Where and how `benchjudge run` takes its pairs. The times are invented, and the cores real."""
import json
import os
import shlex
import shutil
import subprocess
import sys
import unittest

from programs import ProgramTest, codes, texts
from run_test import ANY, ONE_PAIR, sides, verdicts, writing

# Logs the cores that it may use, and leaves their number in $cores.
COUNTING = "cores=$(nproc); grep Cpus_allowed_list /proc/self/status | cut -f2 >> log; "
HAS_CORES = sys.platform == "linux" and len(os.sched_getaffinity(0)) > 1


def how_taken(report):
    note, = (note for note in report["notes"] if note["code"] == "pairs_taken")
    return note["text"]


@unittest.skipUnless(HAS_CORES, "needs two cores to choose from")
class Pinning(ProgramTest):
    def pairs(self):
        lines = (self.directory / "log").read_text().split()
        return list(zip(lines[::2], lines[1::2]))

    def saved_places(self):
        saved = json.loads((self.directory / "kept/candidate.json").read_text())
        return [each.get("placed") for each in saved["suites"][0]["processes"]]

    def test_sides_share_a_core_but_for_the_controls(self):
        self.preload("launch_clock")
        command = "mkdir alive || exit 1; " + COUNTING + "rmdir alive; " + writing(2)
        report = self.report(*sides(command, command), "--save", "kept")
        self.assertEqual(verdicts(report), {"work": "unchanged"})
        places = self.saved_places()
        self.assertIn("in turn on one core", how_taken(report))
        self.assertEqual(places[0], "control")
        self.assertGreaterEqual(places.count("control"), 2)
        self.assertEqual(places.count("pinned"), 7)
        for place, (first, second) in zip(places, self.pairs()):
            self.assertEqual(first, second)
            self.assertEqual(first.isdigit(), place == "pinned")
            self.assertTrue(place == "control" or int(first) in os.sched_getaffinity(0))
        again = self.report("compare", "kept/baseline.json", "kept/candidate.json")
        self.assertEqual(how_taken(again), how_taken(report))

    def test_the_flag_turns_pinning_off(self):
        command = COUNTING + writing(2)
        report = self.report(*sides(command, command), "--no-pin")
        self.assertIn("unpinned: pinning was turned off", how_taken(report))
        self.assertFalse(any(first.isdigit() for first, _ in self.pairs()))

    def test_where_pinning_is_refused_it_goes_on_and_says_so(self):
        self.preload("refuse_pinning")
        report = self.report(*sides(writing(2), writing(4)), status=1)
        self.assertRegex(how_taken(report), "unpinned: cannot pin to core .*not permitted")

    def test_one_core_is_kept_to_and_named(self):
        allowed = os.sched_getaffinity(0)
        self.addCleanup(os.sched_setaffinity, 0, allowed)
        os.sched_setaffinity(0, {max(allowed)})
        command = COUNTING + writing(2)
        self.assertIn("only one core", how_taken(self.report(*sides(command, command))))
        self.assertEqual(set(self.pairs()), {(str(max(allowed)),) * 2})

    def test_a_side_that_keeps_two_cores_busy_is_never_pinned(self):
        spin = "i=0; while test $i -lt 30000; do i=$((i + 1)); done"
        busy = f"({spin}) & ({spin}); wait; "
        report = self.report(*sides(COUNTING + busy + writing(2), COUNTING + writing(4)), status=1)
        self.assertIn("uses several cores", how_taken(report))
        self.assertFalse(any(first.isdigit() for first, _ in self.pairs()[:2]))

    def test_the_controls_catch_what_only_several_cores_show(self):
        by_cores = "cores=$(nproc); " + writing("'$((cores > 1 ? 2 : 4))'")
        report = self.report(*sides(by_cores, writing(4)), status=1)
        self.assertAlmostEqual(report["rows"]["work"]["change"], 1)
        report = self.report(*sides(writing(2), by_cores))
        self.assertEqual(verdicts(report), {"work": "unchanged"})

    def test_a_program_that_needs_two_cores_has_not_failed(self):
        for ending, cause in [("exit 1", "fails on one core"), ("sleep 100", "hangs on one core")]:
            needy = f"test $(nproc) -gt 1 || {ending}; " + writing(2)
            report = self.report(*sides(writing(2), needy), "--timeout", "3s")
            self.assertEqual(verdicts(report), {"work": "unchanged"})
            self.assertIn(cause, how_taken(report))

    def test_a_failure_that_happens_to_be_pinned_counts(self):
        once = "echo >> count; test $(wc -l < count) != 2 || exit 9; " + writing(2)
        self.assertEqual(verdicts(self.report(*sides(writing(2), once), status=1)),
                         {"work": "failed"})


class Remarks(ProgramTest):
    def test_a_forgotten_rebuild_is_pointed_out(self):
        for name, source in [("old a", "true"), ("same", "true"), ("other", "echo")]:
            (self.directory / name).mkdir()
            shutil.copy(shutil.which(source), self.directory / name / "bench")
        for candidate, is_noted in [("A=1 same/bench --flag", True), ("cd same && ./bench", True),
                                    ("'old a/bench'", True), ("other/bench", False),
                                    ("A=1 'old a/bench'", False)]:
            report = self.report(*sides("'old a/bench'", candidate), *ONE_PAIR, status=ANY)
            self.assertEqual("identical_executables" in codes(report), is_noted, candidate)

    def test_a_budget_that_will_not_do_is_named_early(self):
        def advice(*flags):
            return self.start("benchjudge", *sides(writing(2), writing(2)), *flags).communicate()[1]

        self.preload("launch_clock")
        said = advice("--budget", "0.5s")
        self.assertRegex(said, r"^benchjudge: at this pace, 0.5 s .* --budget \d+s should do.\n$")
        advised = said.split("--budget ")[1].split()[0]
        report = self.report(*sides(writing(2), writing(2)), "--budget", advised)
        self.assertEqual(verdicts(report), {"work": "unchanged"})
        self.assertEqual(advice("--budget", "0.5s", "--quiet"), "")
        self.assertEqual(advice("--budget", "0.5s", "--threshold", "0%"), "")
        self.assertEqual(advice("--budget", advised), "")

    @unittest.skipUnless(sys.platform == "linux", "needs pinning")
    def test_load_on_a_shared_core_is_not_taken_for_waiting(self):
        allowed = os.sched_getaffinity(0)
        self.addCleanup(os.sched_setaffinity, 0, allowed)
        os.sched_setaffinity(0, {min(allowed)})
        load = subprocess.Popen(["sh", "-c", "while :; do :; done"])
        self.addCleanup(load.wait)
        self.addCleanup(load.kill)
        spin = "i=0; while test $i -lt 30000; do i=$((i + 1)); done"
        report = self.report(*sides(spin, spin), "--same-core", *ONE_PAIR, status=ANY)
        self.assertNotIn("waiting", texts(report["rows"]["command"]))


class GoogleBenchmark(ProgramTest):
    def flags_given(self, own="", *flags):
        """To each run of a stand-in whose calls take two microseconds."""
        script = self.directory / "bench.sh"
        script.write_text("""for each; do case $each in
            --benchmark_format=*) format=${each#*=};;
            --benchmark_list_tests*) test $format = console && echo work || echo '{'; exit;;
            --benchmark_out=*) out=${each#*=};; esac; done
            echo "$*" >> log
            echo '{"context": {}, "benchmarks": [{"name": "work", "run_type": "iteration",
              "iterations": 100000, "real_time": 2, "cpu_time": 2, "time_unit": "us"}]}' > $out""")
        command = f"sh bench.sh {own}"
        report = self.report(*sides(command, command), "--harness", "google-benchmark", *flags)
        self.assertEqual(verdicts(report), {"work": "unchanged"})
        log = self.directory / "log"
        runs = log.read_text().splitlines()
        log.unlink()
        return runs

    def test_a_quick_benchmark_gets_short_repetitions(self):
        runs = self.flags_given("--benchmark_format=json")
        self.assertNotIn("repetitions", runs[0])
        self.assertIn("--benchmark_repetitions=3 --benchmark_min_time=0.001000s", runs[-1])

    def test_a_low_threshold_gets_more_calls_a_repetition(self):
        self.assertIn("min_time=0.002000s", self.flags_given("", "--threshold", "0.1%")[-1])

    def test_the_users_own_flags_win(self):
        for run in self.flags_given("--benchmark_min_time=7"):
            self.assertEqual((run.count("min_time"), run.count("repetitions")), (1, 0))
        for run in self.flags_given("--benchmark_repetitions=2"):
            self.assertEqual(run.count("repetitions"), 1)

    def test_a_skip_is_no_failure(self):
        (self.directory / "bench.sh").write_text("""for each; do case $each in
            --benchmark_list_tests*) printf 'gpu\\nwork\\n'; exit;;
            *'^(gpu)$') row='"name": "gpu", "skipped": true, "skip_message": "no device"';;
            *'^(work)$') row='"name": "work"';;
            --benchmark_out=*) out=${each#*=};; esac; done
            echo '{"context": {}, "benchmarks": [{'$row', "run_type": "iteration",
              "iterations": 100000, "real_time": 1, "cpu_time": 1, "time_unit": "us"}]}' > $out""")
        report = self.report(*sides("sh bench.sh", "sh bench.sh"), "--harness", "google-benchmark")
        self.assertEqual(verdicts(report), {"work": "unchanged"})
        self.assertIn("no device", texts(report))

    def test_layouts_vary_without_address_randomisation(self):
        if subprocess.run("setarch -R true", shell=True, check=False).returncode != 0:
            self.skipTest("address randomisation cannot be turned off here")
        command = "PLACES=places setarch -R " + shlex.quote(self.program("odd_benchmarks"))
        self.report(*sides(command, command), "--harness", "google-benchmark", "--filter", "a.c*")
        places = [line.split() for line in (self.directory / "places").read_text().splitlines()]
        stacks, heaps = ({int(each, 16) for each in kind} for kind in zip(*places))
        self.assertGreater(max(stacks) - min(stacks), 2048)
        self.assertGreater(len(heaps), 3)
