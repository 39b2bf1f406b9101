"""`benchjudge run --against`: which trees are compared, and what is left of the user's."""
import os
import shutil
import subprocess

from repositories import (BENCH_SCRIPT, BUILD, BUILD_SCRIPT, COMMAND, HANG, Repository,
                          RepositoryTest)

AGAINST = ["run", "--against", "main"]


class Sides(RepositoryTest):
    def test_the_baseline_is_the_merge_base_and_both_commits_are_named(self):
        self.repository.commit({"cost": 500})
        self.repository.git("checkout", "-b", "topic", self.first)
        head = self.repository.commit({"cost": 120})
        saved = self.home / "saved"
        report = self.report(*AGAINST, *BUILD, *COMMAND, "--save", saved, status=1)
        self.assertAlmostEqual(report["rows"]["work"]["change"], 0.2)
        self.assertEqual(report["summary"]["baseline_label"], self.first)
        self.assertEqual(report["summary"]["candidate_label"], head)
        for form in ("text", "markdown", "html", "junit", "json"):
            again = self.finish(self.start("benchjudge", "compare", saved / "baseline.json",
                                           saved / "candidate.json", "--format", form), 1)
            self.assertIn(self.first, again, form)
            self.assertIn(head, again, form)

    def test_staged_unstaged_new_and_deleted_files_all_count(self):
        self.repository.commit({"parts/old": 7, "parts/kept": 93, ".gitignore": "*.tmp"})
        self.repository.write({"parts/staged": 10})
        self.repository.git("add", "parts")
        self.repository.write(
            {"parts/old": None, "parts/kept": 100, "parts/new one": 20, "parts/ignored.tmp": 900})
        build = "awk '{ sum += $1 } END { print sum }' parts/* > built"
        report = self.report(*AGAINST, "--build", build, *COMMAND, status=1)
        self.assertAlmostEqual(report["rows"]["work"]["change"], 0.3)
        self.assertIn("uncommitted", report["summary"]["candidate_label"])

    def test_it_needs_no_build_and_works_from_a_subdirectory(self):
        self.repository.commit({"built": 100, "sub/file": ""})
        self.repository.write({"built": 150})
        self.directory /= "sub"
        self.assertEqual(self.change(*COMMAND), 0.5)

    def test_the_users_own_build_is_on_neither_side(self):
        self.repository.commit({".gitignore": "ignored"})
        self.repository.write({"cost": 150, "ignored/bench": "", "out/CMakeCache.txt": "",
                               "out/bench": "", "outer": ""})
        build = "test ! -e out && test ! -e ignored && sh build.sh"
        self.assertEqual(self.change("--build", build, *COMMAND), 0.5)
        self.assertEqual(len(list(self.cache.glob("*/new/outer"))), 1)
        self.assertIn("Have --build make", self.refusal(*AGAINST, "--command", "ignored/bench"))

    def test_the_users_untracked_programs_are_not_measured(self):
        shutil.copy(shutil.which("true"), self.directory / "program")
        self.report(*AGAINST, "--build", "test ! -e program && sh build.sh", *COMMAND)

    def test_what_is_being_merged_in_is_not_charged(self):
        self.repository.commit({"cost": 500})
        self.repository.git("checkout", "-b", "topic", self.first)
        self.repository.commit({"other": ""})
        self.repository.git("merge", "--no-commit", "--no-ff", "main")
        self.assertEqual(self.change(status=0), 0)

    def test_a_revision_may_be_named_by_its_message(self):
        wanted = self.repository.commit({"cost": 110}, "Sort stably")
        self.repository.commit({"cost": 121})
        report = self.report("run", "--against", ":/stably", *BUILD, *COMMAND, status=1)
        self.assertEqual(report["summary"]["baseline_label"], wanted)

    def test_a_linked_worktree_and_a_hooks_environment(self):
        self.repository.git("worktree", "add", "-b", "topic", "../linked")
        original = self.repository
        self.use(Repository(self.home / "linked"))
        self.repository.write({"cost": 150})
        before = original.state()
        own = original.path / ".git/worktrees/linked"
        os.environ.update(GIT_DIR=str(own), GIT_INDEX_FILE=str(own / "index"))
        self.assertEqual(self.change("--build", "git add . && sh build.sh", *COMMAND), 0.5)
        self.assertEqual(original.state(), before)

    def test_a_build_can_ask_git_for_its_version(self):
        self.repository.git("tag", "100")
        self.repository.git("checkout", "-b", "topic")
        self.repository.commit({})
        self.repository.git("tag", "130")
        self.assertEqual(self.change("--build", "git describe --tags --dirty > built", *COMMAND),
                         0.3)

    def test_a_revision_is_neither_a_script_nor_an_option(self):
        odd = "a;touch$IFS'planted'"
        self.repository.git("branch", odd)
        self.report("run", "--against", odd, *BUILD, *COMMAND)
        for revision in ("$(touch planted)", "--output=planted", "main..HEAD", "HEAD:cost"):
            self.assertIn("names no commit", self.refusal("run", "--against=" + revision, *COMMAND))
        self.assertEqual(list(self.home.rglob("planted")), [])

    def test_misuse_is_explained(self):
        self.assertIn("--command", self.refusal(*AGAINST))
        self.assertIn("--against", self.refusal("run", *COMMAND))
        self.assertIn("--baseline", self.refusal(*AGAINST, *COMMAND, "--baseline", "true"))
        self.directory = self.home
        os.environ["GIT_CEILING_DIRECTORIES"] = str(self.home.parent)
        self.assertIn("git repository", self.refusal(*AGAINST, *COMMAND))


class Checkout(RepositoryTest):
    def setUp(self):
        super().setUp()
        self.repository.git("worktree", "add", "--detach", "../other")
        self.repository.write({"cost": 110})
        self.repository.git("stash")
        self.repository.write({"cost": 120})
        self.repository.git("add", "cost")
        self.repository.write({"cost": 130, "untracked": "text"})
        self.before = self.repository.state()

    def tearDown(self):
        self.assertEqual(self.repository.state(), self.before)

    def test_it_is_untouched_by_a_comparison(self):
        self.assertEqual(self.change(), 0.3)

    def test_and_by_a_failed_build_which_shows_the_end_of_its_log(self):
        for failing, side in ((130, "the working tree"), (100, self.first[:10])):
            build = f"grep -q {failing} cost && touch broken; sh build.sh"
            message = self.refusal(*AGAINST, "--build", build, *COMMAND)
            self.assertIn(f"the build of {side} failed (exit status 3)", message)
            self.assertIn("  99\n  100\n  it is broken\n", message)
            self.assertNotIn("  50\n", message)
            with open(message.split("The whole log is ")[1].strip(), encoding="utf-8") as log:
                self.assertEqual(len(log.readlines()), 101)

    def test_and_by_ctrl_c_in_a_build_which_is_then_not_taken_for_done(self):
        build = f'test -e "$LOGS/again" || grep -q 130 cost || {{ {HANG}; }}; sh build.sh'
        self.interrupted(*AGAINST, "--build", build, *COMMAND)
        (self.home / "again").touch()
        self.assertEqual(self.change("--build", build, *COMMAND), 0.3)

    def test_and_by_ctrl_c_while_measuring(self):
        self.interrupted(*AGAINST, *BUILD, "--command", HANG)


class Overlay(RepositoryTest):
    def test_a_new_benchmark_measures_old_code(self):
        self.repository.commit({"new bench/stale": "exit 1"})
        self.repository.write({"cost": 140, "new bench/stale": None, "new bench/a": BENCH_SCRIPT})
        command = ["--command", "cat 'new bench'/* | sh -s {output}"]
        self.assertIn("baseline", self.refusal(*AGAINST, *BUILD, *command))
        self.assertEqual(self.change(*BUILD, *command, "--overlay", "new bench/"), 0.4)

    def test_an_edit_to_it_reaches_the_cached_side(self):
        for factor in (2, 3):
            self.repository.write({"build.sh": f"echo $(({factor} * $(cat cost))) > built"})
            self.assertEqual(self.change(*BUILD, *COMMAND, "--overlay", "build.sh", status=0), 0)

    def test_it_can_bring_an_ignored_file(self):
        self.repository.commit({".gitignore": "data"})
        self.repository.write({"data/build": BUILD_SCRIPT, "cost": 140})
        self.assertEqual(self.change("--build", "sh data/build", *COMMAND, "--overlay=data"), 0.4)

    def test_a_bad_path_is_refused(self):
        for path, cause in (("missing", "names nothing"), ("..", "must lie in"), (".", "alike")):
            self.assertIn(cause, self.refusal(*AGAINST, *COMMAND, "--overlay", path))


class Clones(RepositoryTest):
    def test_a_shallow_clone_gets_the_command_that_mends_it(self):
        self.repository.git("checkout", "-b", "topic")
        self.repository.commit({"cost": 110})
        self.repository.commit({"cost": 120})
        original = self.repository
        for name, option in (("one branch", "--single-branch"), ("all", "--no-single-branch")):
            self.use(original.clone(self.home / name, "--depth", "1", option))
            message = self.refusal(*AGAINST, *BUILD, *COMMAND)
            self.assertIn("shallow", message)
            subprocess.run(message.splitlines()[-1], shell=True, cwd=self.directory, check=True,
                           capture_output=True)
            self.assertEqual(self.change(), 0.2)

    def test_a_shallow_clone_that_holds_the_base_will_do(self):
        self.repository.commit({"cost": 200})
        self.repository.commit({"cost": 300})
        self.use(self.repository.clone(self.home / "shallow", "--depth", "2"))
        report = self.report("run", "--against", "HEAD^", *BUILD, *COMMAND, status=1)
        self.assertAlmostEqual(report["rows"]["work"]["change"], 0.5)


class Submodules(RepositoryTest):
    BUILD = ["--build", "cp 'the lib/inner/cost' built"]

    def setUp(self):
        super().setUp()
        inner, outer = Repository(self.home / "inner"), Repository(self.home / "outer")
        inner.commit({"cost": 100})
        outer.git("submodule", "add", "../inner")
        outer.commit({})
        self.repository.git("submodule", "add", "../outer", "the lib")
        self.repository.git("submodule", "update", "--init", "--recursive")
        self.repository.commit({})
        self.repository.git("checkout", "-b", "topic")

    def test_each_side_has_its_own_commits_of_them_with_no_fetch(self):
        for path, files in (("the lib/inner", {"cost": 120}), ("the lib", {}), (".", {})):
            Repository(self.directory / path).commit(files)
        for name in ("inner", "outer"):
            shutil.rmtree(self.home / name)
        before = self.repository.state()
        self.assertEqual(self.change(*self.BUILD, *COMMAND), 0.2)
        self.assertEqual(self.repository.state(), before)
        self.repository.write({"the lib/inner/cost": 160})
        self.assertEqual(self.change(*self.BUILD, *COMMAND), 0.6)

    def test_one_that_has_been_removed_since(self):
        self.repository.git("rm", "the lib")
        self.repository.commit({"the lib/inner/cost": 120})
        self.assertEqual(self.change(*self.BUILD, *COMMAND), 0.2)

    def test_one_that_is_not_checked_out_is_named_when_the_build_fails(self):
        self.use(self.repository.clone(self.home / "clone"))
        self.assertIn("git submodule update --init", self.refusal(*AGAINST, *self.BUILD, *COMMAND))
        self.repository.git("submodule", "update", "--init", "--recursive")
        self.assertEqual(self.change(*self.BUILD, *COMMAND, status=0), 0)
