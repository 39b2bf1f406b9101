"""`benchjudge run` on real processes, which report invented times so that nothing is timed."""
import json
import os
import pty
import shlex
import signal
import subprocess
import sys
import unittest
from collections import Counter

from programs import ProgramTest, codes, is_running, texts, wait_until

# For commands that are really timed, whose verdict is up to the machine. So is the status: one pair
# is not judged, and one that looks slower is followed by two more.
ONE_PAIR = ["--budget", "1us", "--fail-on", "none"]
ANY = (0, 2)


def writing(value, unit="ms"):
    """A command that writes one result in the custom JSON of github-action-benchmark."""
    return f"""echo '[{{"name": "work", "unit": "{unit}", "value": {value}}}]' > {{output}}"""


def sides(baseline, candidate):
    return ["run", "--baseline", baseline, "--candidate", candidate]


def verdicts(report):
    return {name: row["verdict"] for name, row in report["rows"].items()}


class Commands(ProgramTest):
    def refusal(self, *arguments):
        return self.finish(self.start("benchjudge", *arguments), 2)

    def test_sides_take_turns_in_balanced_order_and_stop_when_decided(self):
        report = self.report(*sides("printf a >> log; " + writing(2),
                                    "printf b >> log; " + writing(3)), status=1)
        self.assertEqual(verdicts(report), {"work": "regression"})
        self.assertAlmostEqual(report["rows"]["work"]["change"], 0.5)
        self.assertNotIn("budget_spent", codes(report))
        log = (self.directory / "log").read_text()
        self.assertEqual(Counter(log[at:at + 2] for at in range(0, 16, 2)), {"ab": 4, "ba": 4})

    def test_saved_pairs_are_judged_again_alike(self):
        live = self.report(*sides(writing(2), writing(3)), "--save", "kept", status=1)
        again = self.report("compare", "kept/baseline.json", "kept/candidate.json", status=1)
        self.assertEqual(again["rows"], live["rows"])

    def test_heaps_a_fixed_distance_apart_raise_no_alarm(self):
        def with_heap_at(offset):
            """Four layouts, each slower than the last. One step on is slower in three of them."""
            return (f"path={{output}}; time=$((100 + 8 * ((${{#path}} / 16 + {offset}) % 4))); "
                    "echo $time >> times; " + writing("'$time'"))

        self.preload("launch_clock")
        for offset in range(2):
            report = self.report(*sides(with_heap_at(offset), with_heap_at(offset + 1)),
                                 "--budget", "40s")
            self.assertIn(verdicts(report)["work"], ("inconclusive", "unchanged"))
        self.assertEqual(len(set((self.directory / "times").read_text().split())), 4)

    def test_a_spent_budget_still_gives_one_pair(self):
        report = self.report(*sides(writing(2), writing(2.02)), "--budget", "1us", status=2)
        self.assertEqual(report["rows"]["work"]["candidate"]["runs"], 1)
        self.assertEqual(verdicts(report), {"work": "inconclusive"})
        self.assertLessEqual({"budget_spent", "not_judged"}, set(codes(report)))

    def test_one_slow_pair_gives_no_verdict(self):
        cold = "test -e warm && time=2 || time=20; touch warm; " + writing("'$time'")
        report = self.report(*sides(writing(2), cold), "--budget", "1us", status=ANY)
        self.assertEqual(verdicts(report), {"work": "inconclusive"})

    def test_a_plain_slowdown_gets_three_pairs_whatever_the_budget_and_ends_no_run_early(self):
        report = self.report(*sides(writing(2), writing(6)), "--budget", "1us", status=1)
        self.assertEqual(report["rows"]["work"]["candidate"]["runs"], 3)
        report = self.report(*sides(writing(2), writing(6)), status=1)
        self.assertGreaterEqual(report["rows"]["work"]["candidate"]["runs"], 8)

    def test_a_harness_that_cannot_be_driven_is_timed_only_on_request(self):
        commands = sides("true", "echo 'BenchmarkX 10 5 ns/op'")
        self.assertIn("--harness command", self.refusal(*commands))
        report = self.report(*commands, *ONE_PAIR, "--harness", "command", status=ANY)
        self.assertIn("timing_a_harness", codes(report))

    @unittest.skipUnless(sys.platform == "linux", "needs a subreaper")
    def test_a_job_in_the_background_is_waited_for_or_fails_the_run(self):
        report = self.report(*sides("true", "{ sleep 0.05; touch done; } &"), *ONE_PAIR,
                             status=ANY)
        self.assertTrue((self.directory / "done").exists())
        self.assertGreater(report["rows"]["command"]["candidate"]["min"], 0.05)
        self.assertIn("still running", self.refusal(*sides("sleep 100 &", "true")))
        report = self.report(*sides("true", "sleep 100 & kill $!"), *ONE_PAIR, status=ANY)
        self.assertNotEqual(verdicts(report), {"command": "failed"})

    def test_a_candidate_that_breaks_is_failed_not_fast(self):
        later = "echo >> count; test $(wc -l < count) -lt 4 || exit 9; " + writing(1)
        for baseline, candidate, cause in [
                ("true", "echo oops >&2; exit 3", "exit status 3; stderr: oops"),
                ("true", "echo FAILED test_x; exit 1", "exit status 1; stdout: FAILED test_x"),
                (writing(2), "echo >> n; test $(wc -l < n) -lt 3 || { echo late; exit 1; }; "
                 + writing(2), "stdout: late"),
                ("true", "kill -SEGV $$", "signal 11"),
                (writing(2), later, "exit status 9"),
                (writing(2, "ops/s"), "exit 4 # {output}", "exit status 4"),
                (writing(2), "true {output}", "wrote no results"),
                (writing(2), "echo '[{' > {output}", "cannot be read")]:
            with self.subTest(candidate):
                row, = self.report(*sides(baseline, candidate), status=1)["benchmarks"]
                self.assertEqual(row["verdict"], "failed")
                self.assertIn(cause, texts(row))

    def test_no_comparison_is_made_without_a_baseline(self):
        self.assertIn("stderr: oops", self.refusal(*sides("echo oops >&2; false", "true")))
        self.assertIn("in both commands", self.refusal(*sides("true", writing(1))))
        self.assertIn("lists no benchmarks",
                      self.refusal(*sides("true", "true"), "--harness", "benchjudge"))

    def test_a_bad_destination_is_refused_before_measuring(self):
        (self.directory / "file").touch()
        (self.directory / "taken/candidate.json").mkdir(parents=True)
        for flags, cause in [(["--output", "markdown=no/dir/r.md"], "r.md: cannot be written"),
                             (["--output", "markdown=taken"], "taken: cannot be written"),
                             (["--save", "file/kept"], "cannot be made"),
                             (["--save", "taken"], "candidate.json: cannot be written"),
                             (["--save", "k", "--output", "json=k/baseline.json"], "two outputs")]:
            self.assertIn(cause, self.refusal(*sides("touch ran", "touch ran"), *flags))
        self.assertFalse((self.directory / "ran").exists())

    def test_nothing_that_was_typed_reaches_a_report_or_a_saved_run(self):
        command = "TOKEN=s3cr3t true --benchmark_min_time=1"
        report = self.report(*sides(command, command), *ONE_PAIR, "--harness", "command",
                             "--save", "kept", status=ANY)
        self.assertIn("timing_a_harness", codes(report))
        self.assertNotIn("s3cr3t",
                         str(report) + (self.directory / "kept/candidate.json").read_text())

    def test_a_save_that_fails_still_gives_the_verdict(self):
        process = self.start("benchjudge", *sides(writing(2), "rm -rf kept; " + writing(3)),
                             "--save", "kept")
        output, errors = process.communicate()
        self.assertEqual(process.returncode, 2)
        self.assertIn("Slower: work takes 50% longer.", output)
        self.assertIn("kept/baseline.json", errors)

    def test_the_default_budget_is_fitted_to_the_pairs_and_announced(self):
        self.preload("launch_clock")
        _, errors = self.start("benchjudge", *sides(writing(2), writing(2))).communicate()
        self.assertRegex(errors, r"this takes up to \d+ s, or 600 s while a benchmark looks slower")

    def test_a_time_out_ends_the_whole_process_group(self):
        report = self.report(*sides("true", "sleep 100 & echo $! > id; wait"), "--timeout", "1s",
                             status=1)
        self.assertIn("time-out", texts(report["rows"]["command"]))
        wait_until(lambda: not is_running((self.directory / "id").read_text().strip()))

    @unittest.skipUnless(sys.platform == "linux", "needs a subreaper")
    def test_a_child_in_its_own_group_ends_with_the_command(self):
        sleeper = "sh -c 'echo $$ > id.new; mv id.new id; exec sleep 100'"
        started = " & until test -e id; do sleep 0.01; done"
        for candidate, flags in [("timeout 100 " + sleeper + started, []),
                                 ("setsid " + sleeper + started + "; wait", ["--timeout", "3s"])]:
            self.report(*sides("true", candidate), *ONE_PAIR, *flags, status=ANY)
            self.assertFalse(is_running((self.directory / "id").read_text().strip()))
            (self.directory / "id").unlink()

    def test_ctrl_c_stops_the_children_and_reports(self):
        hangs = ("echo >> count; if test $(wc -l < count) = 4; then "
                 "sleep 100 & echo $! > id.new; mv id.new id; wait; fi; ")
        scratch = self.directory / "a scratch's place"
        scratch.mkdir()
        process = self.start("benchjudge", *sides(writing(2), hangs + writing(2)),
                             TMPDIR=str(scratch))
        wait_until((self.directory / "id").exists)
        process.send_signal(signal.SIGINT)
        output, _ = process.communicate()
        self.assertIn("stopped early", output)
        self.assertEqual(process.returncode, -signal.SIGINT)
        self.assertEqual(list(scratch.iterdir()), [])
        wait_until(lambda: not is_running((self.directory / "id").read_text().strip()))

    def test_an_interrupted_run_passes_no_gate_now_or_later(self):
        stops = "echo >> count; test $(wc -l < count) -lt 4 || { touch stuck; sleep 100; }; "
        process = self.start("benchjudge", *sides(writing(2), stops + writing(2)),
                             "--save", "kept", "--format", "json")
        wait_until((self.directory / "stuck").exists)
        process.terminate()
        summary = json.loads(self.finish(process, -signal.SIGTERM))["summary"]
        self.assertFalse(summary["gate_passed"])
        self.assertIn("Not judged: measuring was interrupted", summary["headline"])
        self.report("compare", "kept/baseline.json", "kept/candidate.json", status=1)

    def test_a_signal_before_the_first_pair_also_ends_the_process(self):
        process = self.start("benchjudge", *sides("touch stuck; sleep 100", "true"))
        wait_until((self.directory / "stuck").exists)
        process.terminate()
        self.assertEqual(self.finish(process, -signal.SIGTERM), "")

    def test_progress_is_shown_on_a_terminal(self):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        subprocess.run([self.program("benchjudge"), *sides("true", "true"), *ONE_PAIR],
                       stdout=subprocess.DEVNULL, stderr=terminal, check=False)
        os.close(terminal)
        self.assertIn(b"1 of 1 undecided", os.read(screen, 4096))

    @unittest.skipUnless(sys.platform == "linux", "needs pinning")
    def test_same_core_pins_both_and_does_not_clear_waiting(self):
        command = "grep Cpus_allowed_list /proc/self/status >> cores; sleep 0.3"
        report = self.report(*sides(command, command), "--same-core", *ONE_PAIR, status=ANY)
        self.assertIn("spends time waiting", texts(report["rows"]["command"]))
        first, second = (self.directory / "cores").read_text().splitlines()[:2]
        self.assertRegex(first, r":\s*\d+$")
        self.assertEqual(first, second)
        self.assertIn("cpu_time", self.refusal(*sides(writing(1), writing(1)), "--same-core"))


class Harnesses(ProgramTest):
    def google(self, variables, *flags, status):
        program = shlex.quote(self.program("odd_benchmarks"))
        report = self.report(*sides(program + "\n", f"LOG=log {variables} {program}"),
                             "--harness", "google-benchmark", *flags, status=status)
        report["rows"] = {name.replace("/manual_time", ""): row
                          for name, row in report["rows"].items()}
        return report, Counter((self.directory / "log").read_text().splitlines())

    def test_google_benchmarks_run_alone_and_only_while_undecided(self):
        report, runs = self.google("SLOW=a.c EXTRA=fresh", status=1)
        self.assertEqual(verdicts(report), {
            "f(a)[b]{2}.*+?|^$\\": "unchanged", "it's \"$HOME\" `id`": "unchanged",
            "a.c": "regression", "abc": "unchanged", "abc #2": "unchanged", "fresh": "added"})
        self.assertEqual(runs["abc"], 2 * report["rows"]["abc"]["candidate"]["runs"])
        self.assertEqual(runs["fresh"], 1)
        self.assertIn("a line that is no benchmark", texts(report))

    def test_one_google_benchmark_fails_and_the_rest_go_on(self):
        report, runs = self.google("CRASH=a.c ERROR=abc", "--exclude", "f(*", status=1)
        self.assertEqual(verdicts(report), {"it's \"$HOME\" `id`": "unchanged", "a.c": "failed",
                                            "abc": "failed", "abc #2": "failed"})
        self.assertIn("last words", texts(report["rows"]["a.c"]))
        self.assertIn("no input", texts(report["rows"]["abc"]))
        self.assertEqual(set(runs), {"it's \"$HOME\" `id`", "a.c", "abc"})

    def test_patterns_for_benchmarks_that_were_not_run_are_no_mistake(self):
        report, _ = self.google("", "--filter", "a.c*", "--exclude", "f(*",
                                "--accept", "abc/manual_time=9%:meant", status=0)
        self.assertEqual(set(codes(report)) & {"stale_acceptance", "unused_pattern"}, set())

    def test_a_harness_is_recognised_behind_a_script_or_else_refused(self):
        program = shlex.quote(self.program("odd_benchmarks"))
        for name, text in [("passes.sh", f'{program} "$@"'), ("hides.sh", f"{program} >&- 2>&-")]:
            (self.directory / name).write_text(f"#!/bin/sh\n{text}\n")
            (self.directory / name).chmod(0o755)
        report = self.report(*sides("./passes.sh", "./passes.sh"), "--filter", "a.c*")
        self.assertEqual(verdicts(report), {"a.c/manual_time": "unchanged"})
        hidden = sides("./hides.sh", "./hides.sh")
        self.assertIn("--harness command", self.finish(self.start("benchjudge", *hidden), 2))
        report = self.report(*hidden, *ONE_PAIR, "--harness", "command", status=ANY)
        self.assertIn("command", report["rows"])

    def test_a_filter_that_matches_nothing_is_named(self):
        program = shlex.quote(self.program("odd_benchmarks"))
        process = self.start("benchjudge", *sides(program, program),
                             "--harness", "google-benchmark", "--filter", "abc")
        self.assertIn("try 'abc*'", self.finish(process, 2))

    def rare(self, pause, *flags, status):
        program = shlex.quote(self.program("odd_benchmarks"))
        return self.report(*sides(f"PAUSE=0 {program}", f"PAUSE={pause} {program}"),
                           "--harness", "google-benchmark", "--filter", "rare*",
                           "--budget", "9000s", "--timeout", "9000s", *flags, status=status)

    def test_a_cost_that_short_runs_never_reach_is_caught(self):
        live = self.rare(0.1, "--save", "kept", status=1)
        row, = live["benchmarks"]
        self.assertAlmostEqual(row["change"], 1, delta=0.3)
        self.assertIn("long_runs_differ", codes(row))
        again = self.report("compare", "kept/baseline.json", "kept/candidate.json", status=1)
        self.assertEqual(again["rows"], live["rows"])

    def test_one_long_pair_that_agrees_is_enough(self):
        report = self.rare(0, "--save", "kept", status=0)
        self.assertEqual(list(verdicts(report).values()), ["unchanged"])
        self.assertNotIn("short_runs", codes(report))
        saved = (self.directory / "kept/candidate.json").read_text()
        self.assertEqual(saved.count("lengthened"), 1)

    def test_runs_that_had_to_stay_short_are_pointed_out(self):
        self.assertIn("short_runs", codes(self.rare(0, "--timeout", "3s", status=0)))

    def test_a_recorder_program_that_only_prints_gives_short_and_long_runs(self):
        program = "CALLS=calls " + shlex.quote(self.program("printing_benchmarks"))
        report = self.report(*sides(program, f"SLOW='sum<float>/2' {program}"), "--no-profile",
                             status=1)
        self.assertEqual(verdicts(report),
                         {"sum<float>/1": "unchanged", "sum<float>/2": "regression"})
        calls = sorted(map(int, (self.directory / "calls").read_text().split()))
        self.assertLess(calls[len(calls) // 2], 200)
        self.assertGreater(calls[-1], 400)

    def test_a_recorder_program_is_driven_and_its_outputs_checked(self):
        program = shlex.quote(self.program("recorded_benchmarks"))
        report = self.report(*sides(program, f"SLOW='parse [all]' WRONG=print {program}"),
                             "--harness", "benchjudge", status=1)
        self.assertEqual(verdicts(report),
                         {"parse": "unchanged", "parse [all]": "regression", "print": "failed"})
        self.assertIn("wrong_output", codes(report["rows"]["print"]))
        self.assertEqual(report["rows"]["print"]["candidate"]["runs"], 1)
        self.assertFalse((self.directory / "recorded.json").exists())
