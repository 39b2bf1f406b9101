"""What a reader can see on the HTML page: at any width, and in its plots."""
import itertools

from selenium.webdriver import ActionChains

from browser import PageTest


class Width(PageTest):
    def assert_fits(self):
        (width,) = self.each("html", "node.clientWidth")
        self.assertEqual(self.each("html", "node.scrollWidth"), [width])
        for box in self.boxes("td, p, figcaption, svg, svg *"):
            self.assertTrue(box["left"] >= 0 and box["right"] <= width, box)

    def test_a_phone_shows_a_name_beside_its_change_and_both_sides(self):
        self.load("awkward.html", 390)
        self.each("tbody button", "node.click()")
        self.assert_fits()
        (name, *_), (change, *_) = self.boxes("tbody td:first-child"), self.boxes("td.change")
        self.assertEqual(name["top"], change["top"])
        self.assertGreater(min(name["width"], change["width"]), 60)
        self.assertIn("Baseline: 0", self.find(".folded").text)

    def test_every_page_fits_at_every_width(self):
        for name in "awkward_side.html", "awkward.html", "hostile.html":
            self.load(name, 1400)
            self.each("tbody button", "node.click()")
            for width in 1400, 1170, 960, 390:
                with self.subTest(name=name, width=width):
                    self.narrow_to(width)
                    self.assert_fits()


class Samples(PageTest):
    def open(self, name):
        self.load("awkward.html")
        self.press(name)

    def heights(self, selector):
        return [y for _, y in self.marks(f".detail {selector}")]

    def ticks(self, figure="first"):
        return self.each(f".detail figure:{figure}-child .tick")

    def test_one_slow_run_leaves_the_usual_ones_apart(self):
        for name in "slow_run", "slow_run [throughput]":
            self.open(name)
            baseline = sorted(self.heights(".level")[:3])
            self.assertGreater(min(baseline[1] - baseline[0], baseline[2] - baseline[1]), 10)

    def test_a_stall_in_a_summary_leaves_the_means_apart(self):
        self.open("summary_stall")
        baseline, candidate = self.heights(".level")
        self.assertGreater(baseline - candidate, 60)
        self.assertIn("474 ms", self.ticks())

    def test_the_judged_figures_and_the_runs_set_aside_are_marked(self):
        self.open("slow_run")
        self.assertEqual([len(self.marks(f".detail .new.{each}")) for each in ("kept", "aside")],
                         [8, 4])
        self.assertEqual(self.heights(".judged")[0], self.heights(".level.kept")[1])
        self.assertIn("judged: 1.000 ms", self.each(".detail text"))
        self.assertIn("fastest 67% of runs", self.find(".detail").text)

    def test_no_label_overprints_another(self):
        self.load("awkward.html")
        self.each("tbody button", "node.click()")
        for boxes in self.each("svg", "[...node.querySelectorAll('.tick, th text')]"
                                      ".map(text => text.getBoundingClientRect().toJSON())"):
            for one, other in itertools.combinations(boxes, 2):
                self.assertTrue(abs(one["top"] - other["top"]) >= 11 or one["right"] < other["left"]
                                or other["right"] < one["left"], (one, other))

    def test_ticks_are_in_the_units_of_the_table(self):
        self.open("tiny")
        self.assertEqual(self.ticks(), ["415 ps", "420 ps", "425 ps"])
        self.open("one_more")
        self.assertEqual(self.ticks(), ["12000", "12001"])

    def test_the_distributions_part_in_the_tail_alone(self):
        self.open("long_tail")
        baseline, candidate = (
            self.each(f".curve.{side}", "node.getAttribute('d').split('L')")[0]
            for side in ("old", "new"))
        parting = next(b for a, b in zip(baseline, candidate) if a != b)
        labels = dict(self.each(".detail figure:last-child text",
                                "[node.textContent, +node.getAttribute('x')]"))
        # One call in fifty is slow.
        self.assertTrue(labels["p90"] < float(parting.split()[0]) < labels["p99"])
        self.assertNotEqual(baseline[-1], candidate[-1])
        self.assertLessEqual({"p50", "p90", "p99", "p99.9"}, set(labels))

    def test_the_tail_of_a_throughput_is_its_low_end(self):
        self.open("long_tail [throughput]")
        self.assertLessEqual({"p50", "p10", "p1", "p0.1"}, set(self.each(".detail text")))
        points = self.each(".curve.new", "node.getAttribute('d').split('L')")[0]
        self.assertGreater(float(points[-1].split()[1]), float(points[0].split()[1]))


class Overview(PageTest):
    def test_the_worst_comes_first_whichever_way_is_better(self):
        self.load("awkward.html")
        self.press("Change")
        names = self.names()
        self.assertEqual(names[:3], ["from_zero", "summary_stall", "lost_throughput"])
        self.assertEqual(names[-1], "gained_throughput")
        self.assertEqual(self.each("td.change")[-1], "+80.0% throughput, higher is better")
        ((_, zero),) = self.marks("#overview .zero")
        self.assertTrue(all(y < zero for _, y in self.marks("#overview .dot.regression")))
        self.assertTrue(all(y > zero for _, y in self.marks("#overview .dot.improvement")))

    def test_a_regression_from_zero_leads_the_table_and_the_plot(self):
        self.load("awkward.html")
        self.assertEqual((self.names()[0], self.each("td.change")[0]),
                         ("from_zero", "+2500 allocations"))
        first = self.marks("#overview .dot.regression")[0]
        self.assertEqual(tuple(map(min, zip(*self.marks("#overview .dot")))), first)
        self.assertIn("from 0", self.each("#overview .tick"))

    def test_the_band_is_each_rows_own_threshold(self):
        self.load("awkward.html")
        self.find("#filter").send_keys("lenient")
        ((_, band_top),), ((_, dot),) = self.marks("#overview .band"), self.marks("#overview .dot")
        self.assertLess(band_top, dot)
        self.assertEqual(self.each(".tag"), ["threshold 50%"])

    def test_a_point_leads_to_its_row(self):
        self.load("large.html")
        ActionChains(self.browser).move_to_element(self.find("#overview")).perform()
        name = self.find("#pointed").text.split(":")[0]
        self.assertNotIn(name, self.names())
        ActionChains(self.browser).click().perform()
        self.assertEqual(self.each(":focus[aria-expanded=true]"), [name])
        self.assertTrue(0 < self.boxes(":focus")[0]["top"] < 700)

    def test_the_legend_names_each_mark(self):
        self.load("usual.html")
        for word in "regression", "improvement", "unchanged", "inconclusive", "threshold":
            self.assertIn(word, self.find("#overview + figcaption").text)
