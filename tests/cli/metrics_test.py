from harness import CommandTest


class MetricsTest(CommandTest):
    def latencies(self, side, slow):
        """Four runs in microseconds, in which one call in fifty is slow."""
        lines = [f"request,{run},{(slow if i % 50 == 0 else 50) * self.random.uniform(0.99, 1.01)}"
                 for run in range(4) for i in range(500)]
        return self.write(f"{side}.csv", "\n".join(["name,run,time (us)", *lines]))

    def test_percentiles_of_a_table(self):
        old, new = self.latencies("old", 50), self.latencies("new", 100)
        self.assertEqual(self.verdicts("compare", old, new, "--metric", "p50", "--metric", "p99",
                                       status=1),
                         {"request [p50]": "unchanged", "request [p99]": "regression"})
        shown = self.rows("show", new, "--metric", "max", status=0)
        self.assertAlmostEqual(shown["request [max]"]["median"], 100e-6, delta=1e-6)
        self.assertIn("'p99.9'", self.refusal("compare", old, new, "--metric", "p999"))

    def test_a_harness_that_averages_has_no_percentile(self):
        old, new = self.write_runs("old", {"a": 100}), self.write_runs("new", {"a": 200})
        notes = self.rows("compare", old, new, "--metric", "p50", status=2)["a [p50]"]["notes"]
        self.assertEqual([note["code"] for note in notes], ["batched_samples"])

    def test_a_counter_has_a_policy_of_its_own(self):
        sides = [self.write_runs(side, {"a": 100}, allocs=allocs)
                 for side, allocs in (("old", 100), ("new", 101))]
        self.assertEqual(self.verdicts("compare", *sides, "--metric", "time", "--metric", "allocs",
                                       "--direction", "lower", "--threshold", "* [allocs]=0%",
                                       status=1),
                         {"a": "unchanged", "a [allocs]": "regression"})
