import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from listings import PAGES, ROOT, blocks

README = ROOT / "README.md"
TUTORIAL = ROOT / "docs/tutorial.md"
UNCOPIED = (".git", "build", "tests")


def output_of(*command, status=0):
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", check=False)
    if done.returncode != status:
        raise AssertionError(f"{command} gave {done.returncode}: {done.stderr}")
    return done.stdout


def example(name):
    return output_of(Path(os.environ["EXAMPLES"], name))


def shape_of(report):
    """A live report without what depends on the machine: its figures, and notes on its stalls."""
    report = re.sub(r"(?m)^(\[\d+\]|Note:) .*(\n +.*)*|\[[\d,]+\]$", "", report)
    return re.sub(r"[-+]?[\d.]+( ?[pnµm]?s\b|%)|[●│┼─\s]+", " ", report).split()


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


class DocsTest(unittest.TestCase):
    def test_the_readme_shows_its_examples_and_the_race_as_it_prints(self):
        self.assertEqual([code for _, code in blocks(README, "cpp")],
                         [(ROOT / f"examples/{name}.cpp").read_text()
                          for name in ("harness", "first")])
        self.assertIn(shape_of(example("first")),
                      [shape_of(text) for _, text in blocks(README, "text")])

    def test_the_tutorial_runs_and_prints_what_it_shows(self):
        with tempfile.TemporaryDirectory() as folder:
            clone = Path(folder, "clone")
            shutil.copytree(ROOT, clone, ignore=lambda parent, names: [
                name for name in names if Path(parent) == ROOT and name.startswith(UNCOPIED)])
            (clone / "build").mkdir()
            (clone / "build/benchjudge").symlink_to(os.environ["BENCHJUDGE"])
            # One shell runs all steps. Only the comparison of the slower change may fail.
            script = """set -eE
                benchjudge() { command benchjudge "$@" && echo "status 0" || echo "status $?"; }
                """ + "".join(code for _, code in blocks(TUTORIAL, "sh")) + "git status --short"
            identity = {f"GIT_{role}_{part}": "test" for role in ("AUTHOR", "COMMITTER")
                        for part in ("NAME", "EMAIL")}
            done = subprocess.run(
                ["bash", "-c", script], cwd=clone, capture_output=True, encoding="utf-8",
                env={**os.environ, **identity, "TMPDIR": folder, "XDG_CACHE_HOME": folder,
                     "GIT_CONFIG_GLOBAL": os.devnull}, check=False)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        self.assertEqual(re.findall(r"(?m)^status (\d+)$", done.stdout), ["0", "1", "0"],
                         done.stdout + done.stderr)
        self.assertTrue(done.stdout.endswith("status 0\n"), "a file was left uncommitted")
        self.assertRegex(done.stdout, r"count_lines\(.*lines\.cpp:\d+ +code changed")
        self.assertNotRegex(done.stdout, "different builds|benchjudge bisect")
        for _, shown in blocks(TUTORIAL, "text"):
            self.assertRegex(done.stdout, f"(?m)^{shown.split()[0]} ")

    def test_the_stall_example_is_no_slowdown(self):
        self.assertRegex(example("stall"), r"(?s)-80%.*No slowdown.*a stall of 474 ms")

    def test_the_handler_example_fails_on_its_allocations(self):
        printed = output_of(Path(os.environ["EXAMPLES"], "handler"), status=1)
        self.assertRegex(printed, r"(?s)regression \(\d\).*handler \[allocations\]")
        self.assertIn("handler [p99]", printed)

    def test_the_config_files_are_accepted(self):
        configs = [text for page in PAGES for _, text in blocks(page, "toml")]
        self.assertTrue(configs)
        for text in configs:
            with tempfile.NamedTemporaryFile("w", suffix=".toml") as config:
                print(text, file=config, flush=True)
                output_of(os.environ["BENCHJUDGE"], "compare", "tests/fixtures/torchrl/cpu.md",
                          "--config", config.name, status=int("max-undecided" in text))

    def test_every_flag_is_documented(self):
        manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
        for command in ("compare", "show", "trend", "run", "bisect"):
            for flag in re.findall(r"(?m)^ +(--[a-z-]+)",
                                   output_of(os.environ["BENCHJUDGE"], command, "--help")):
                self.assertTrue(flag in manual, flag)

    def test_links_lead_somewhere(self):
        for page in (*PAGES, ROOT / "CHANGELOG.md"):
            prose = re.sub(r"(?s)```.*?```", "", page.read_text(encoding="utf-8"))
            for path, anchor in re.findall(r"\]\(([^):#]*)(?:#([^)]*))?\)", prose):
                target = page.parent / path if path else page
                self.assertTrue(target.exists(), f"{page.name}: {path}")
                if anchor:
                    self.assertIn(anchor, anchors_of(target), page.name)
