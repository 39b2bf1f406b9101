"""Reports on real input, against tests/report/golden/real/.

Their figures move with the method. After a deliberate change, run with BENCHJUDGE_UPDATE_GOLDEN=1
and read the difference: each note must still agree with its row.
"""
import gzip
import json
import os

from harness import ROOT, CommandTest

TABLE = ROOT / "tests/fixtures/torchrl/cpu.md"


class WordingTest(CommandTest):
    maxDiff = None

    def check(self, name, *words, status=0):
        printed = self.call("compare", *words, "--width", 100, status=status).stdout
        golden = ROOT / "tests/report/golden/real" / name
        if "BENCHJUDGE_UPDATE_GOLDEN" in os.environ:
            golden.write_text(printed, encoding="utf-8")
        self.assertEqual(printed, golden.read_text(encoding="utf-8"))

    def write_sides(self, runs, iterations=1000):
        """Even runs are the baseline's and odd ones the candidate's, in nanoseconds by name."""
        for index, run in enumerate(runs):
            rows = [{"name": name, "run_name": name, "run_type": "iteration", "time_unit": "ns",
                     "iterations": iterations, "real_time": time, "cpu_time": time}
                    for name, times in run.items() for time in times]
            self.write(f"{('old', 'new')[index % 2]}/{index:02}.json",
                       json.dumps({"context": {}, "benchmarks": rows}))
        return "old", "new"

    def test_the_motivating_table(self):
        self.check("bot_table.txt", TABLE)
        self.check("bot_table_explained.txt", TABLE, "--explain",
                   "test_rb_populate[TensorDictReplayBuffer-ListStorage-RandomSampler-400]")

    def test_a_coarse_timer(self):
        self.check("coarse_timer.txt", self.write("old.csv", "name,time_s\nfast,0.01\n"),
                   self.write("new.csv", "name,time_s\nfast,0.02\n"))

    def test_runs_that_stopped_early(self):
        whole = {"first": 100, "second": 200}
        self.write_runs("new", whole)
        self.write_runs("new", {"first": 100}, runs=2)
        self.check("missing_runs.txt", self.write_runs("old", whole), "new")

    def test_a_percentile_of_too_few_samples(self):
        sides = self.write_made_up(lambda is_new, index: {"call": [1000] * 10}, iterations=1)
        self.check("few_samples.txt", *sides, "--metric", "p99", status=2)

    def test_a_noisy_machine(self):
        recording = ROOT / "tests/accuracy/recordings/cloud-idle.json.gz"
        sides = self.write_sides(json.loads(gzip.decompress(recording.read_bytes()))["runs"][:20])
        self.check("noisy_machine.txt", *sides)
        self.check("noisy_machine_explained.txt", *sides, "--explain", "sort/4096")

    def write_made_up(self, samples_of, **options):
        """Ten runs a side. `samples_of(is_new, index)` gives a run's times, before 1% of noise."""
        return self.write_sides(
            [{name: [x * self.random.uniform(0.99, 1.01) for x in times]
              for name, times in samples_of(turn % 2, turn // 2).items()} for turn in range(20)],
            **options)

    def test_a_suite_that_drifted(self):
        def samples_of(is_new, index):
            levels = {f"b{i}": 1030 if is_new else 1000 for i in range(11)}
            levels["lifted"] = 1060 if is_new else 1000
            levels["lucky"] = (1130 if is_new else 1000) + 25 * index
            return {name: [level] * 10 for name, level in levels.items()}

        self.check("drift.txt", *self.write_made_up(samples_of))

    def test_rows_that_are_hard_to_settle(self):
        def samples_of(is_new, index):
            slow = is_new * (0, 3, 0, 2, 3, 0, 0, 3, 0, 2)[index]
            return {"at_threshold": [1048 if is_new else 1000] * 10,
                    "slow_stretch": [3000 if is_new and index in (4, 5) else 1000] * 10,
                    "slow_samples": [2000] * slow + [1000] * (10 - slow)}

        sides = self.write_made_up(samples_of)
        self.check("unsettled.txt", *sides)
