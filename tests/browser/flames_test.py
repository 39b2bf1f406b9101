"""The flame graph of a regression's difference."""
from selenium.webdriver import ActionChains, Keys

from browser import PageTest

ODD = "'\"><img src=x>f<a>()"


class Flames(PageTest):
    def widths(self):
        """By function, as shares of the whole."""
        labels = self.each(".flames button", "node.getAttribute('aria-label').split(': ')[0]")
        boxes = self.boxes(".flames button")
        return {label: round(box["width"] / boxes[0]["width"], 2)
                for label, box in zip(labels, boxes)}

    def type(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()
        return self.find(".frame").text

    def test_frames_are_as_wide_as_their_time_and_names_are_text(self):
        self.load("causes.html")
        self.assertEqual(self.widths(), {"all": 1, "request()": 1, "decode()": 0.68,
                                         "encode()": 0.18, "strlen": 0.02, ODD: 0.15})
        self.assertEqual(self.each(".causes li code")[0], ODD)
        self.assertEqual(self.each("img, a"), [])
        colours = dict(zip(self.widths(),
                           self.each(".flames button", "getComputedStyle(node).backgroundColor")))
        self.assertNotEqual(colours[ODD], colours["decode()"])

    def test_the_keyboard_moves_zooms_and_goes_back(self):
        self.load("causes.html")
        self.assertIn("all: +35 µs", self.type(Keys.TAB))
        self.assertIn("encode(): +3 µs, from 49 µs to 52 µs",
                      self.type(Keys.DOWN, Keys.DOWN, Keys.RIGHT))
        self.type(Keys.ENTER)
        self.assertEqual(self.widths(), {"all": 1, "request()": 1, "encode()": 1, "strlen": 0.1})
        self.assertIn("strlen", self.type(Keys.DOWN))
        self.type(Keys.ESCAPE)
        self.assertEqual(len(self.widths()), 6)

    def test_a_phone_zooms_by_a_tap_and_needs_no_sideways_scrolling(self):
        self.load("causes.html", 360)
        self.assertEqual(self.each("html", "node.scrollWidth <= node.clientWidth"), [True])
        self.find(".flames button:last-child").click()
        self.assertEqual(self.widths(), {"all": 1, "request()": 1, ODD: 1})
        self.assertIn("+31 µs", self.find(".frame").text)
