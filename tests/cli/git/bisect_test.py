"""`benchjudge bisect` on repositories. tests/bisect has the search's own cases."""
import json
import shlex

from repositories import BENCH_SCRIPT, BUILD, COMMAND, HANG, RepositoryTest


class Bisect(RepositoryTest):
    def make(self, costs, broken=(), subject="Commit {}"):
        """One commit for each cost. Returns their hashes, after that of GOOD."""
        return [self.first] + [
            self.repository.commit({"cost": cost, "broken": "" if i in broken else None},
                                   subject.format(i))
            for i, cost in enumerate(costs, start=1)]

    def words(self, *options):
        return ["bisect", self.first + "..HEAD", *(options or BUILD + COMMAND)]

    def search(self, *options, status=1):
        call = self.start("benchjudge", *self.words(*options), "--format", "json")
        output, errors = call.communicate()
        self.assertEqual(call.returncode, status, output + errors)
        return json.loads(output)

    def test_it_names_the_commit_its_subject_and_its_change(self):
        commits = self.make([100] * 4 + [110] * 8, broken=[6], subject='Commit {} "é" \\ \x1b[2J')
        self.repository.write({"cost": 900})
        before = self.repository.state()
        call = self.start("benchjudge", *self.words(), "--output", "json=../found.json")
        output, progress = call.communicate()
        self.assertEqual(call.returncode, 1, progress)
        self.assertEqual(self.repository.state(), before)
        subject = 'Commit 5 "é" \\ \\x1b[2J'
        self.assertEqual(output.splitlines()[0], f"Slower since {commits[5][:10]} {subject}")
        self.assertIn("work: time +10.0% [+10.0%, +10.0%]", output)
        self.assertIn(f"{commits[6][:10]} is skipped: it does not build", progress)
        self.assertIn(f"{commits[3][:10]} is fast", progress)
        self.assertNotIn("\x1b", progress)
        found = json.loads((self.home / "found.json").read_text(encoding="utf-8"))
        self.assertEqual((found["schema"], found["range"]), (1, [commits[5]]))
        culprit = found["culprit"]
        self.assertEqual((culprit["commit"], culprit["parent"], culprit["subject"]),
                         (commits[5], commits[4], subject.replace("\\x1b", "\x1b")))
        for figure in (culprit["change"], *culprit["interval"]):
            self.assertAlmostEqual(figure, 0.1)

    def test_ends_that_do_not_differ_blame_nobody_and_build_nothing_else(self):
        self.make([100, 150, 150, 101])
        found = self.search(status=0)
        self.assertEqual((found["culprit"], found["range"]), (None, []))
        self.assertEqual([row["verdict"] for row in found["ends"]], ["unchanged"])
        self.assertEqual(len(self.log("builds")), 2)

    def test_an_improvement_is_found_and_called_that(self):
        commits = self.make([100, 100, 50, 50, 50])
        found = self.search(status=0)
        self.assertEqual((found["conclusion"], found["range"]), ("improvement", [commits[3]]))
        self.assertTrue(found["summary"].startswith("Faster since " + commits[3][:10]))
        self.assertAlmostEqual(found["culprit"]["change"], -0.5)

    def test_a_commit_that_runs_past_the_time_out_is_slow(self):
        commits = self.make([100, 100, 999, 999])
        command = "grep -q 999 built && sleep 100; " + COMMAND[1]
        found = self.search(*BUILD, "--command", command, "--timeout", "2s")
        self.assertEqual(found["culprit"]["commit"], commits[3])

    def test_the_line_that_trend_prints_runs(self):
        commits = self.make([100] * 6 + [150] * 7)
        entries = [{"commit": {"id": each}, "date": 1000 + point, "benches": [
            {"name": "work", "unit": "ms", "value": 100 if point < 7 else 150}]}
            for point, each in enumerate(commits)]
        (self.home / "data.js").write_text(
            json.dumps({"entries": {"linux": entries, "mac": entries}}))
        line = self.report("trend", self.home / "data.js")["changes"][0]["bisect"]
        words = [{"BUILD": BUILD[1], "COMMAND": COMMAND[1]}.get(word, word)
                 for word in shlex.split(line)]
        self.assertIn("Slower since " + commits[7][:10], self.finish(self.start(*words), 1))

    def test_unbuildable_commits_leave_a_range(self):
        commits = self.make([100, 100, 110, 110, 110], broken=[2, 3])
        found = self.search()
        self.assertEqual((found["conclusion"], found["culprit"], found["range"]),
                         ("unbuildable", None, commits[2:5]))
        self.assertIn("build.log", self.finish(self.start("benchjudge", *self.words()), 1))

    def test_a_gradual_slowdown_leaves_a_range(self):
        commits = self.make([100] * 4 + [103, 106, 109, 112, 115, 118] + [118] * 6)
        found = self.search()
        self.assertEqual((found["conclusion"], found["culprit"]), ("gradual", None))
        self.assertLessEqual(set(commits[5:11]), set(found["range"]))
        self.assertLess(len(found["range"]), 16)

    def test_a_spent_budget_leaves_a_range(self):
        commits = self.make([100, 110, 110])
        found = self.search(*BUILD, *COMMAND, "--budget", "1us", status=2)
        self.assertEqual((found["conclusion"], found["culprit"], found["range"]),
                         ("budget", None, commits[1:]))

    def test_commits_whose_benchmark_fails_or_is_missing_are_skipped(self):
        self.repository.commit({"bench.sh": BENCH_SCRIPT.replace("work", "other")})
        self.repository.commit({"bench.sh": "exit 1"})
        self.repository.commit({"bench.sh": BENCH_SCRIPT, "cost": 110})
        found = self.search()
        self.assertEqual((found["conclusion"], len(found["range"])), ("unbuildable", 3))
        self.assertIn("no benchmark in common", found["steps"][0]["skipped"])
        self.assertEqual(found["steps"][1]["skipped"], "the benchmark fails")

    def test_it_follows_first_parents(self):
        self.repository.git("checkout", "-b", "topic")
        topic = self.make([100, 110, 110])
        self.repository.git("checkout", "main")
        self.repository.commit({"other": ""})
        self.repository.git("merge", "--no-edit", "topic")
        merge = self.repository.git("rev-parse", "HEAD")
        self.repository.commit({})
        output = self.finish(self.start("benchjudge", *self.words()), 1)
        self.assertIn("Slower since " + merge[:10], output)
        self.assertFalse({line.split()[1] for line in self.log("builds")} & set(topic[1:]))
        branch = output.split("bisect ")[1].strip(".\n")
        output = self.finish(self.start("benchjudge", "bisect", branch, *BUILD, *COMMAND), 1)
        self.assertIn("Slower since " + topic[2][:10], output)

    def test_a_filter_chooses_the_benchmark_and_an_overlay_brings_it(self):
        commits = self.make([100, 110, 110, 300])
        self.repository.write({"new.sh": """read -r cost < built
            printf '[{"name": "capped", "unit": "ms", "value": %s},
                     {"name": "work", "unit": "ms", "value": %s}]' \\
                $((cost > 110 ? 110 : cost)) $((cost > 110 ? cost : 100)) > "$1" """})
        options = [*BUILD, "--command", "sh new.sh {output}", "--overlay", "new.sh"]
        found = self.search(*options)
        self.assertEqual(found["culprit"]["commit"], commits[4])
        self.assertEqual([(row["name"], row["verdict"]) for row in found["confirmed"]],
                         [("work", "regression"), ("capped", "unchanged")])
        self.assertEqual(self.search(*options, "--filter", "cap*")["culprit"]["commit"], commits[2])

    def test_an_interrupted_search_goes_on_and_a_finished_one_starts_afresh(self):
        commits = self.make([100] * 4 + [110] * 4)
        # In the second step, at its third run.
        pause = (f'test "$(git rev-parse HEAD)" != {commits[6]} || {{ echo >> "$LOGS/sixth"; '
                 f'test $(wc -l < "$LOGS/sixth") != 3 || {{ {HANG}; }}; }}')
        options = [*BUILD, "--command", f"{COMMAND[1]}; {pause}"]
        before = self.repository.state()
        found = json.loads(self.interrupted(*self.words(*options), "--format", "json"))
        self.assertEqual((found["conclusion"], found["culprit"], found["range"]),
                         ("interrupted", None, commits[5:]))
        self.assertEqual(self.repository.state(), before)
        self.assertEqual(self.search(*options)["culprit"]["commit"], commits[5])
        in_two_parts = len(self.log("runs"))
        self.search(*options)
        in_one = len(self.log("runs")) - in_two_parts
        self.assertGreater(in_one, 50)
        self.assertLess(in_two_parts, in_one + 10)

    def test_what_earlier_steps_wrote_into_good_does_not_count_against_it(self):
        commits = self.make([100] * 4 + [110] * 4)
        for leftover in ("new", "bench.sh"):
            command = (f'echo "#" >> {leftover}; grep -c "#" {leftover} >> "$LOGS/{leftover}"; '
                       + COMMAND[1])
            self.assertEqual(self.search(*BUILD, "--command", command)["culprit"]["commit"],
                             commits[5])
            # The ends, three steps and the confirmation each start with two untouched trees.
            self.assertGreaterEqual(self.log(leftover).count("1"), 10)

    def test_misuse_is_explained(self):
        self.make([110], broken=[1])
        self.assertIn("it is broken", self.refusal(*self.words()))
        for words, cause in (([], "GOOD..BAD"), (["HEAD"], "GOOD..BAD"),
                             (["HEAD^...HEAD"], "GOOD..BAD"), (["HEAD..HEAD^"], "older one first"),
                             (["nothing..HEAD"], "names no commit"),
                             (["HEAD^..", "--format", "junit"], "text or json")):
            self.assertIn(cause, self.refusal("bisect", *words, *COMMAND))
        self.use(self.repository.clone(self.home / "shallow", "--depth", "1"))
        self.assertIn("git fetch --unshallow", self.refusal(*self.words()))
