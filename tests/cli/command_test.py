import json
import os

from harness import CommandTest


class InputTest(CommandTest):
    def test_version(self):
        printed = self.call("--version", status=0).stdout
        self.assertEqual(printed, f"benchjudge {os.environ['BENCHJUDGE_VERSION']}\n")

    def test_bad_usage_names_its_cause(self):
        self.assertIn("no command", self.refusal())
        self.assertIn("'judge' is not a command", self.refusal("judge"))
        self.assertIn("OLD NEW", self.refusal("compare", "a", "b", "c"))
        self.assertIn("--treshold", self.refusal("compare", "a", "b", "--treshold", "5%"))
        self.assertIn("such as 5%, not '5'", self.refusal("compare", "a", "b", "--threshold", "5"))
        self.assertIn("with its unit", self.refusal("compare", "a", "b", "--floor", "20"))
        self.assertIn("missing.json", self.refusal("show", "missing.json"))

    def test_an_error_cannot_drive_the_terminal(self):
        self.assertNotIn("\x1b", self.refusal("show", "\x1b[2J"))

    def test_nothing_to_compare_is_never_a_pass(self):
        old = self.write_runs("old", {"a": 100})
        self.assertIn("in common", self.refusal("compare", old, self.write_runs("new", {"b": 100})))
        self.assertIn("no benchmarks", self.refusal("compare", old, self.write_runs("none", {})))

    def test_a_forgotten_file_is_no_comparison(self):
        new = self.write_runs("new", {"a": 100, "b": 10})
        self.assertIn("--sides 'a' 'b'", self.refusal("compare", new))
        printed = self.call("compare", new, "--sides", "a", "b", status=0).stdout
        self.assertIn("Faster", printed)
        self.assertNotIn("very same", printed)

    def test_results_on_both_sides_are_pointed_out(self):
        old, new = self.write_runs("old", {"a": 100}), self.write_runs("new", {"a": 100})
        self.assertIn("same results (of 5 runs)",
                      self.call("compare", old, old, status=0).stdout)
        overlapping = ["--baseline", old, "--candidate", new, "old/0.json"]
        self.assertIn("(of 1 run)", self.call("compare", *overlapping, status=0).stdout)
        self.assertNotIn("very same", self.call("compare", old, new, status=0).stdout)

    def test_a_harness_error_is_a_failure_not_a_speed_up(self):
        old = self.write_runs("old", {"a": 100})
        new = self.write_runs("new", {"a": 0}, error_occurred=True, error_message="no disk")
        row = self.rows("compare", old, new, status=1)["a"]
        self.assertEqual((row["verdict"], row["change"]), ("failed", None))
        self.assertIn("no disk", row["notes"][0]["text"])

    def test_a_nan_counter_is_read_and_never_printed(self):
        old = self.write_runs("old", {"a": 100}, ratio=float("nan"))
        new = self.write_runs("new", {"a": 100}, ratio=float("nan"))
        self.assertEqual(self.verdicts("compare", old, new, status=0), {"a": "unchanged"})
        self.assertIsNone(self.rows("show", old, "--metric", "ratio", status=0)["a"]["mean"])

    def test_plain_lists_in_different_units(self):
        spread = [self.random.uniform(0.99, 1.01) for _ in range(40)]
        old = self.write("old.txt", "".join(f"{990 * each} ns\n" for each in spread))
        new = "".join(f"{1.1 * each} µs\n" for each in spread)
        printed = self.call("compare", old, "-", "--format", "json", status=1, input=new).stdout
        self.assertAlmostEqual(json.loads(printed)["benchmarks"][0]["change"], 1 / 9)

    def test_history_settles_what_one_run_cannot(self):
        sides = ["--baseline", self.write_runs("old", {"a": 100}, runs=1),
                 "--candidate", self.write_runs("new", {"a": 115}, runs=1)]
        self.assertEqual(self.verdicts("compare", *sides, status=0), {"a": "inconclusive"})
        self.call("compare", *sides, "--max-undecided", "50%", status=1)
        history = self.write_runs("past", {"a": 100}, runs=9)
        self.assertEqual(self.verdicts("compare", *sides, "--history", history, status=1),
                         {"a": "regression"})


class PolicyTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.sides = ["compare",
                      self.write_runs("old", {"sort/n=1": 1000, "find[a,b]": 1000, "gone": 10}),
                      self.write_runs("new", {"sort/n=1": 1200, "find[a,b]": 1030, "come": 10})]

    def test_thresholds_floors_and_budgets(self):
        self.call(*self.sides, status=1)
        self.call(*self.sides, "--threshold", "25%", status=0)
        self.assertNotIn("fraction", self.call(*self.sides, "--threshold", "500%", status=0).stdout)
        self.call(*self.sides, "--threshold", "sort/n=1=25%", status=0)
        self.call(*self.sides, "--floor", "0.3us", status=0)
        self.call(*self.sides, "--direction", "sort/*=higher", status=0)
        chosen = self.verdicts(*self.sides, "--filter", "find[a,b]", "--absolute-budget", "20ns",
                               status=1)
        self.assertEqual(chosen, {"find[a,b]": "regression"})

    def test_a_filter_that_matches_nothing_is_named(self):
        for command in (self.sides, ["show", "new"]):
            self.assertRegex(self.refusal(*command, "--filter", "sort"), r"'sort' .* 'sort\*'")
        self.assertIn("try '*n=1'", self.refusal(*self.sides, "--filter", "n=1"))
        self.assertIn("try 'sort/*'", self.refusal(*self.sides, "--filter", "^sort/.*$"))
        self.assertIn("like 'sort/n=1'", self.refusal(*self.sides, "--filter", "typo"))
        self.assertIn("is excluded", self.refusal(*self.sides, "--exclude", "*"))
        self.assertIn("'find*'", self.call(*self.sides, "--exclude", "find", status=1).stdout)

    def test_the_gate(self):
        self.call(*self.sides, "--fail-on", "none", status=0)
        gate = ["--exclude", "sort/*", "--fail-on", "regression,removed"]
        self.call(*self.sides, *gate, status=1)
        self.call(*self.sides, *gate, "--rename", "gone=come", status=0)
        self.call(*self.sides, "--accept", "sort/*=10%:now stable", status=1)

    def test_a_config_file_and_the_flags_that_override_it(self):
        config = self.write("c.toml", '\ufeff# Policy\r\nthreshold = "2%"  # tight\r\n'
                            'accept = [\r\n  "sort/*=30%:stable, see #12",\r\n]\r\n'
                            'same-core = true\r\nfilter = ["sort/*", "find[a,b]"]\r\n')
        self.assertEqual(len(self.rows(*self.sides, "--config", config, status=1)), 2)
        rows = self.rows(*self.sides, "--config", config, "--threshold", "5%", status=0)
        self.assertIn("stable, see #12", rows["sort/n=1"]["notes"][0]["text"])

    def test_a_bad_config_file_gives_its_line(self):
        for text, cause in (('\ntreshold = "5%"', "c.toml:2: 'treshold' is not a setting"),
                            ("\n\nthreshold = 5", "c.toml:3: threshold needs a percentage"),
                            ("\nthreshold = 5%", "c.toml:2: not valid TOML"),
                            (r'filter = "a\d"', "c.toml:1: not valid TOML"),
                            ("all = true\nall = false", "c.toml:2: not valid TOML"),
                            ("[=]", "c.toml:1: not valid TOML"),
                            ('floor = [\n"1us",\n"2",\n]', "c.toml:3: floor needs a time"),
                            ("title = 2024-05-01", "c.toml:1: expected text in quotes"),
                            ("width = [80, 90]", "c.toml:1: 'width' takes one value"),
                            ('output = "html=x"', "c.toml:1: 'output' can only be given on"),
                            ('[sort]\nthreshold = "5%"', "c.toml:1: settings stand at the top")):
            self.assertIn(cause, self.refusal(*self.sides, "--config", self.write("c.toml", text)))

    def test_several_reports_at_once(self):
        done = self.call(*self.sides, "--color", "always", "--output", "text=r.txt",
                         "--output", "json=r.json", status=1)
        self.assertIn("\x1b[", done.stdout)
        self.assertNotIn(b"\x1b", (self.folder / "r.txt").read_bytes())
        self.assertEqual(json.loads((self.folder / "r.json").read_bytes())["schema"], 1)
        self.call(*self.sides, "--output", "json=no/such/folder", status=2)

    def test_a_report_replaces_no_input_and_no_other_report(self):
        kept = (self.folder / "new/0.json").read_bytes()
        (self.folder / "link.json").symlink_to("new/0.json")
        for inputs in (self.sides, ["compare", "old/0.json", "./new/0.json"], ["show", "link.json"],
                       ["compare", "old", "old", "--history", "new"]):
            self.assertIn("is an input", self.refusal(*inputs, "--output", "json=new/0.json"))
        self.assertEqual((self.folder / "new/0.json").read_bytes(), kept)
        self.assertIn("two outputs",
                      self.refusal(*self.sides, "--output", "json=r", "--output", "csv=./r"))
        for _ in range(2):
            self.call(*self.sides, "--output", "markdown=new/r.md", "--output", "csv=/dev/null",
                      "--output", "json=/dev/null", status=1)

    def test_explain(self):
        explained = self.call(*self.sides, "--explain", "sort/n=1", status=1).stdout
        self.assertIn("beyond noise", explained)
