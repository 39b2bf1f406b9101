"""The page of a history, as the command writes it."""
import os
import subprocess
import sys
from pathlib import Path

from selenium.webdriver import ActionChains, Keys

from browser import IS_FIREFOX, PageTest
from expected import REPORTS

sys.path.append(str(Path(__file__).resolve().parents[1] / "support"))
from history_files import commit, data_js, series  # noqa: E402

ODD_NAME = "</script><img src=x onerror=alert(1)> \"é' 100%"
SORT = series(60, [(30, 1.5)])
PARSE = series(60, [(15, 1.3), (45, 1 / 1.3)], seed=2)


def write_page(name, history):
    subprocess.run([os.environ["BENCHJUDGE"], "trend", "-", "--output", f"html={REPORTS / name}"],
                   input=history, text=True, stdout=subprocess.DEVNULL, check=True)


def setUpModule():
    spiked = [value * (50 if point == 7 else 1) for point, value in enumerate(series(60, seed=3))]
    write_page("trend.html", data_js({ODD_NAME: spiked, "parse": PARSE, "sort/1024": SORT}))


class TrendPage(PageTest):
    def open(self, name="trend.html", width=None):
        self.load(name, width)
        self.settle()

    def shown(self, selector):
        return [text for text in self.each(selector, "node.checkVisibility() && node.textContent")
                if text]

    def type(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()
        self.settle()

    def readout(self):
        return self.find(".readout").text

    def test_it_opens_on_what_stands_and_names_no_author(self):
        self.open()
        self.assertIn("1 slowdown still stands", self.find("h1").text)
        self.assertEqual(self.each("#standing .name"), ["sort/1024"])
        self.assertEqual(self.each("#past:not([open]) .name"), ["parse", "parse"])
        self.assertIn(f"bisect {commit(29)}..{commit(30)}", self.find("#standing pre").text)
        self.assertEqual(self.each("figure .name"), ["sort/1024", "parse", ODD_NAME])
        self.assertEqual(self.each("img"), [])
        self.assertNotIn("secret", (REPORTS / "trend.html").read_text("utf-8").lower())

    def test_a_chart_has_its_points_levels_and_changes(self):
        self.open()
        dots = self.marks("figure:nth-child(1) .results")
        self.assertEqual(len(dots), 60)
        self.assertGreater(min(y for _, y in dots[:30]), max(y for _, y in dots[30:]) + 50)
        ((x, _),) = self.marks("figure:nth-child(1) .dot.regression")
        self.assertAlmostEqual(x, dots[30][0], delta=0.1)
        corners = [[float(number) for number in corner.split()]
                   for corner in self.find(".level").get_attribute("d")[1:].split("L")]
        self.assertEqual([x for x, _ in corners], [dots[point][0] for point in (0, 29, 30, 59)])
        self.assertAlmostEqual(corners[0][1], sum(y for _, y in dots[:30]) / 30, delta=1)
        self.assertEqual(len(self.marks("figure:nth-child(2) .dot.past")), 2)
        self.assertEqual(len(self.marks("figure:nth-child(3) .beyond")), 1)
        self.find("#extent").send_keys(Keys.END)
        self.assertEqual(len(self.marks("figure:nth-child(1) .results")), 50)

    def test_pointing_shows_the_commit_date_and_value(self):
        self.open()
        x, y = self.marks("figure:nth-child(1) .results")[40]
        box = self.boxes("svg")[0]
        ActionChains(self.browser).move_to_element_with_offset(
            self.find("svg"), round(x - box["width"] / 2), round(y - box["height"] / 2)).perform()
        expected = f"{commit(40)[:7]} · 2026-02-10 00:00 UTC · {SORT[40] / 1000:.4g} µs"
        self.assertEqual(self.readout(), expected)
        ActionChains(self.browser).click().move_by_offset(-200, 0).perform()
        self.assertEqual(self.readout(), expected)
        self.assertEqual(self.each(".readout a", "node.href"),
                         ["https://example.org/commit/" + commit(40)])

    def test_the_keyboard_reaches_every_point_and_its_link(self):
        self.open()
        self.find("#standing .name").send_keys(Keys.ENTER)
        self.settle()
        self.assertRegex(self.readout(), f"^{commit(30)[:7]} .* slower$")
        for key, point in [(Keys.LEFT, 29), (Keys.HOME, 0), (Keys.PAGE_DOWN, 30), (Keys.END, 59),
                           (Keys.RIGHT, 59), (Keys.PAGE_UP, 30)]:
            self.type(key)
            self.assertEqual(self.readout()[:7], commit(point)[:7])
        self.assertEqual(self.find("svg").get_attribute("aria-valuetext"), self.readout())
        self.type(Keys.TAB)
        self.assertEqual(self.each("a:focus"), [commit(30)[:7]])

    def test_search_and_links_to_one_chart(self):
        self.open()
        address = self.each("figure .name", "node.href")[2]
        self.find("#filter").send_keys("PAR")
        self.assertEqual(self.shown("figure .name"), ["parse"])
        self.assertEqual(self.shown("#standing .name"), [])
        for start in (None, "about:blank"):
            if start:
                self.browser.get(start)
            self.browser.get(address)
            self.settle()
            self.assertEqual(self.each("svg:focus", "node.getAttribute('aria-label')"), [ODD_NAME])

    def test_a_search_opens_its_matches_each_with_its_own_bisect_line(self):
        write_page("two.html", data_js({"a[1]": SORT, "b": series(60, [(30, 1.2)], seed=4),
                                        "parse": PARSE}))
        self.open("two.html")
        self.assertEqual(self.shown("#standing .titles span"),
                         ["Benchmark", "Change", "95% interval", "Level"])
        self.find("#filter").send_keys("b")
        (line,) = self.shown("pre")
        self.assertIn("--filter 'b'", line)
        self.find("#filter").send_keys(Keys.BACKSPACE, "parse")
        self.assertEqual(self.shown("#past .name"), ["parse", "parse"])
        self.browser.get(self.browser.current_url + "#chart-a[1]")
        self.settle()
        self.assertEqual(self.each("svg:focus", "node.getAttribute('aria-label')"), ["a[1]"])

    def test_a_phones_first_screen_shows_a_change_and_the_legend_names_the_outlier(self):
        fresh = {f"fresh/{seed}": series(60, [(59, 2)], seed=seed) for seed in range(2)}
        write_page("notes.html", data_js({**fresh, "noisy": series(60, noise=0.3), "sort": SORT}))
        self.open("notes.html", width=360)
        self.assertLess(self.boxes("#standing .verdict")[0]["bottom"], 500)
        self.assertLess(self.boxes("#standing")[0]["top"], self.boxes("body > .note")[0]["top"])
        self.assertIn("× at the edge is an outlier", self.find("body").text)

    def test_the_runners_noise_can_be_taken_out_and_only_web_links_are_links(self):
        runner = series(60, noise=0.2, seed=9)
        noisy = {f"b{seed}": [a * b / 1000 for a, b in zip(runner, series(60, seed=seed))]
                 for seed in range(6)}
        write_page("runner.html", data_js(noisy, link="javascript:alert(1)//"))
        self.open("runner.html")
        ticks = self.each("figure:first-child .tick")
        self.find("#adjusted").click()
        self.assertNotEqual(self.each("figure:first-child .tick"), ticks)
        self.find("svg").click()
        self.assertIn("without the runner's noise", self.readout())
        self.assertEqual(self.each("a:not(.name)"), [])

    def test_a_phone_needs_no_sideways_scrolling(self):
        self.open(width=360)
        self.assertEqual(self.each("html", "node.scrollWidth <= node.clientWidth"), [True])
        self.find("svg").click()
        self.assertIn("2026-", self.readout())
        self.assertLess(max(x for x, _ in self.marks(".results")), self.boxes("svg")[0]["width"])

    def test_dark_mode(self):
        if IS_FIREFOX:
            self.skipTest("only Chromium can be told its colour scheme")
        self.open()
        inks = []
        for scheme in ("dark", "light"):
            self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {
                "features": [{"name": "prefers-color-scheme", "value": scheme}]})
            inks += self.each("figure:first-child .level", "getComputedStyle(node).stroke")
        self.assertEqual(inks, ["rgb(228, 233, 238)", "rgb(29, 35, 41)"])

    def test_a_large_page_is_small_and_draws_only_what_is_near(self):
        runner = series(1000, noise=0.1, seed=999)
        write_page("large.html", data_js({
            f"family/benchmark/{seed}": [a * b for a, b in zip(
                runner, series(1000, [(100 + 2 * seed, 1.2)], seed=seed))] for seed in range(300)}))
        self.assertLess((REPORTS / "large.html").stat().st_size, 5e6)
        self.open("large.html")
        self.find("#filter").send_keys("benchmark/299")
        self.settle()
        self.assertEqual(len(self.marks("figure:not([hidden]) .results")), 1000)
        self.assertLess(len(self.each(".results")), 30)
