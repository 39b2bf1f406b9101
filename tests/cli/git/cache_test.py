"""The builds, and the cache that holds them."""
import os
import signal
from pathlib import Path

from programs import is_running, wait_until
from repositories import BUILD, COMMAND, HANG, Repository, RepositoryTest

AGAINST = ["run", "--against", "main"]


class Cache(RepositoryTest):
    def setUp(self):
        super().setUp()
        self.repository.write({"cost": 120})

    def built(self):
        return [line.split()[0] for line in self.log("builds")]

    def test_every_call_builds_both_sides_at_the_same_two_paths(self):
        build = ["--build", 'pwd >> "$LOGS/places"; sh build.sh']
        self.assertEqual([self.change(*build, *COMMAND) for _ in range(2)], [0.2, 0.2])
        self.assertEqual(self.built(), ["120", "100"] * 2)
        self.assertEqual(self.log("places")[:2], self.log("places")[2:])

    def test_a_dependency_that_the_makefile_lacks_still_counts(self):
        self.repository.commit({"Makefile": "built: bench.sh\n\tcp cost built", "cost": 100})
        for cost in (120, 130):
            self.repository.write({"cost": cost, "built": 999})
            self.assertEqual(self.change("--build", "make", *COMMAND), (cost - 100) / 100)

    def test_a_new_tool_builds_both_sides(self):
        for factor in (2, 3):
            (self.home / "tool").write_text(f"echo $(({factor} * $(cat cost))) > built")
            self.assertEqual(self.change("--build", 'sh "$LOGS/tool"', *COMMAND), 0.2)

    def test_what_a_benchmark_left_is_gone_in_the_next_call(self):
        command = ["--command", 'test -e used || echo >> "$LOGS/fresh"; touch used; ' + COMMAND[1]]
        for _ in range(2):
            self.change(*BUILD, *command)
        self.assertEqual(len(self.log("fresh")), 4)

    def test_a_failed_gate_and_explain_say_where_the_builds_are(self):
        note, = (each for each in self.report(*AGAINST, *BUILD, *COMMAND, status=1)["notes"]
                 if each["code"] == "built_in")
        self.assertEqual([Path(note[side], "built").read_text() for side in ("subject", "detail")],
                         ["100\n", "120\n"])
        explained = self.finish(self.start("benchjudge", *AGAINST, *BUILD, *COMMAND, "--explain",
                                           "work", "--threshold", "50%", "--width", "300"), 0)
        self.assertIn(note["detail"], explained)

    def test_a_build_that_works_only_once_in_a_tree_gets_a_new_one(self):
        for cost in (120, 130):
            self.repository.write({"cost": cost})
            self.assertEqual(self.change("--build", "mkdir out && sh build.sh", *COMMAND),
                             (cost - 100) / 100)

    def test_a_file_that_is_removed_leaves_the_copy(self):
        self.repository.write({"extra/file": ""})
        build = ["--build", "if test -e extra; then echo 500; else cat cost; fi > built"]
        self.assertEqual(self.change(*build, *COMMAND), 4)
        self.repository.write({"extra/file": None})
        self.assertEqual(self.change(*build, *COMMAND), 0.2)

    def test_its_place(self):
        self.change()
        os.environ["XDG_CACHE_HOME"] = str(self.home / "xdg")
        self.change()
        for _ in range(2):
            self.change(*BUILD, *COMMAND, "--cache", "kept")
        for place in (self.cache, self.home / "xdg/benchjudge", self.directory / "kept"):
            self.assertEqual(len(list(place.glob("*/*/built"))), 2, place)
        self.assertEqual(self.repository.git("status", "--porcelain"), "M cost")
        self.assertIn("--cache", self.refusal(*AGAINST, *COMMAND, "--cache", "cost"))

    def test_its_bound_drops_the_oldest_trees_failed_ones_too_and_nothing_else(self):
        (self.cache / "the user's").mkdir(parents=True)
        large = "head -c 1000000 /dev/urandom > large; "
        original = self.repository
        for cost in (101, 102, 103):
            self.use(original.clone(self.home / str(cost)))
            self.repository.commit({"cost": cost})
            # The size comes from a failed build, and then from the benchmark's own files.
            if cost == 101:
                self.refusal(*AGAINST, "--build", large + "cp cost built; false", *COMMAND)
            else:
                self.change(*BUILD, "--command", large + COMMAND[1], "--cache-size", "5MB",
                            status=0)
        kept = sorted(int(file.read_text()) for file in self.cache.glob("*/*/built"))
        self.assertEqual(kept, [102, 102, 103, 103])
        self.change(*BUILD, *COMMAND, "--cache-size", "0", status=0)
        self.assertEqual(len(list(self.cache.glob("*/*/built"))), 2)
        self.assertTrue((self.cache / "the user's").exists())
        self.assertIn("such as 5GB", self.refusal(*AGAINST, *COMMAND, "--cache-size", "5"))

    def test_calls_at_once_keep_out_of_each_others_trees(self):
        self.repository.git("worktree", "add", "--detach", "../linked")
        linked = Repository(self.home / "linked")
        linked.write({"cost": 130})
        build = 'sh build.sh; grep -qv 100 cost || until test -e "$LOGS/go"; do sleep 0.01; done'
        calls = []
        for self.directory in (self.directory, self.directory, linked.path):
            calls.append(self.start("benchjudge", *AGAINST, "--build", build, *COMMAND,
                                    "--cache-size", "0"))
        wait_until(lambda: len(self.built()) >= 4)
        (self.home / "go").touch()
        for call, change in zip(calls, ("+20.0%", "+20.0%", "+30.0%")):
            self.assertIn(change, self.finish(call, 1))

    def test_a_call_that_is_killed_leaves_no_lock_no_half_build_and_no_build_running(self):
        build = ('test -e "$LOGS/again" || grep -qv 100 cost || { echo 1 > built; '
                 f'echo $$ > "$LOGS/id"; {HANG}; }}; sh build.sh')
        self.interrupted(*AGAINST, "--build", build, *COMMAND, by=signal.SIGKILL)
        wait_until(lambda: not is_running(self.log("id")[0]))
        (self.home / "again").touch()
        self.assertEqual(self.change("--build", build, *COMMAND), 0.2)
