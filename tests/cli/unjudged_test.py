"""A pass means that something was judged."""
import json

from harness import CommandTest


class Unjudged(CommandTest):
    def cause(self, *words):
        """Of status 2. The report is still given."""
        done = self.call("compare", *words, "--format", "json", status=2)
        summary = json.loads(done.stdout)["summary"]
        self.assertFalse(summary["gate_passed"])
        self.assertIn(summary["headline"], done.stderr)
        return done.stderr

    def write_sides(self, old, new, runs=5):
        """Each side's text is a function of the run's number."""
        for side, text_of in (("old", old), ("new", new)):
            for run in range(runs):
                self.write(f"{side}/{run}.txt", text_of(run))
        return "old", "new"

    def test_no_row_has_a_direction(self):
        def score(level):
            return lambda run: json.dumps([{"name": "q", "unit": "score", "value": level + run}])

        sides = self.write_sides(score(1000), score(9000))
        self.assertIn("--direction", self.cause(*sides))
        self.assertEqual(self.verdicts("compare", *sides, "--direction", "lower", status=1),
                         {"q": "regression"})

    def test_only_a_percentile_of_batches_is_asked_for(self):
        sides = self.write_runs("old", {"get": 100}), self.write_runs("new", {"get": 100})
        self.assertIn("averages of many calls", self.cause(*sides, "--metric", "p99"))
        self.call("compare", *sides, "--metric", "p99", "--metric", "time", status=0)

    def test_the_candidate_lacks_most_of_the_selected_benchmarks(self):
        old = self.write_runs("old", {"a": 100, "b": 100, "c": 100})
        new = self.write_runs("new", {"a": 100})
        self.assertIn("lacks most", self.cause(old, new))
        self.call("compare", old, new, "--exclude", "c", status=0)
        self.call("compare", old, self.write_runs("slow", {"a": 200}), status=1)

    def test_equal_files_of_counts_are_runs_and_equal_files_of_times_are_copies(self):
        sides = self.write_sides(lambda run: "name,instructions\nparse,1000000\n",
                                 lambda run: "name,instructions\nparse,1200000\n")
        self.assertEqual(self.verdicts("compare", *sides, status=1), {"parse": "regression"})
        self.assertEqual(self.rows("show", "old/0.txt", "old/0.txt", status=0)["parse"]["runs"], 1)
        self.write_sides(lambda run: "name,ms\nparse,10\n", lambda run: "name,ms\nparse,12\n")
        self.assertEqual(self.rows("show", "old", status=0)["parse"]["runs"], 1)

    def test_a_truncated_count_that_flickers_is_no_regression(self):
        def log(counts):
            return lambda run: "goos: linux\n" + "".join(
                f"BenchmarkPut-4\t1000\t{100 + i / 10} ns/op\t{count} allocs/op\n"
                for i, count in enumerate(counts))

        for later, verdict in (([9] * 2 + [10] * 8, "inconclusive"), ([12, 13] * 5, "regression")):
            sides = self.write_sides(log([9] * 7 + [10] * 3), log(later), runs=1)
            self.assertEqual(self.verdicts("compare", *sides, "--metric", "allocations",
                                           status=int(verdict == "regression")),
                             {"BenchmarkPut": verdict})
