"""A pull request that touched only tests, for which the bot flagged 40 rows."""
import re

from harness import ROOT, CommandTest

TABLES = ROOT / "tests/fixtures/torchrl"


class TorchrlTest(CommandTest):
    def row_marked(self, table, change):
        lines = (TABLES / table).read_text(encoding="utf-8").splitlines()
        (line,) = [each for each in lines if change in each]
        return self.rows("compare", TABLES / table, status=0)[line.strip("| ").split()[0]]

    def test_nothing_changed(self):
        for table in ("cpu.md", "gpu.txt"):
            verdicts = self.verdicts("compare", TABLES / table, status=0)
            self.assertEqual(len(verdicts), 149)
            self.assertLessEqual(set(verdicts.values()), {"unchanged", "inconclusive"})

    def test_stalls_are_named(self):
        for table, change in (("cpu.md", "-80.14"), ("gpu.txt", "-61.72"), ("gpu.txt", "-30.11")):
            notes = self.row_marked(table, change)["notes"]
            self.assertIn("stall", [note["code"] for note in notes])

    def test_a_baseline_mean_may_hide_a_stall(self):
        row = self.row_marked("gpu.txt", "+457")
        self.assertEqual(row["verdict"], "inconclusive")
        self.assertIn("possible_stall", [note["code"] for note in row["notes"]])

    def test_any_steady_row_made_twice_as_slow_is_a_regression(self):
        cells = r"(test_\S+)[ |]+([\d.]+)(\S*s)[ |]+([\d.]+)(\S*s)[ |]+([\d.]+)( \S+)(.*)"
        for table in ("cpu.md", "gpu.txt"):
            text = (TABLES / table).read_text(encoding="utf-8")
            steady = [
                row for row in re.finditer(cells, text)
                if row[3] == row[5] and float(row[2]) < 1.25 * float(row[4])
                and "textbf" not in row[8]
            ]
            self.assertGreater(len(steady), 40)
            for row in steady:
                edited = text
                for group, factor in ((6, 0.5), (4, 2), (2, 2)):
                    number = f"{float(row[group]) * factor:.4f}"
                    edited = edited[:row.start(group)] + number + edited[row.end(group):]
                verdicts = self.verdicts("compare", self.write(table, edited), status=1)
                self.assertEqual([n for n, v in verdicts.items() if v == "regression"], [row[1]])
