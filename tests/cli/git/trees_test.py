"""Both trees are made alike, and nothing of the user's is written through them."""
import os
import shutil
import unittest

from repositories import BUILD, COMMAND, RepositoryTest

AGAINST = ["run", "--against", "main"]
SUMMING = ["--build", "cat parts/*/* | awk '{ sum += $1 } END { print sum }' > built", *COMMAND]
COUNTING = ["--build", "cat *.data | wc -l > built", *COMMAND]


class Sparse(RepositoryTest):
    def test_both_sides_have_the_files_that_the_checkout_has(self):
        self.repository.commit({"parts/a/x": 100, "parts/b/x": 100, "parts/c/x": 300})
        self.repository.git("sparse-checkout", "set", "parts/a")
        self.repository.write({"parts/a/x": 150})
        before = self.repository.state()
        self.assertEqual(self.change(*SUMMING), 0.5)
        self.assertEqual(self.repository.state(), before)
        self.repository.write({"parts/b/x": 100})
        self.assertEqual(self.change(*SUMMING), 0.25)


@unittest.skipUnless(shutil.which("git-lfs"), "git-lfs is not installed")
class LargeFiles(RepositoryTest):
    def setUp(self):
        super().setUp()
        self.repository.git("lfs", "install", "--skip-repo")
        self.repository.git("lfs", "track", "*.data")
        self.repository.commit({"a.data": "row\n" * 99})
        self.repository.git("checkout", "-b", "topic")
        self.repository.commit({"a.data": "row\n" * 149})
        self.origin = self.repository

    def stored(self):
        return sorted(path for path in self.directory.glob(".git/lfs/objects/*/*/*"))

    def test_pointers_stay_pointers_with_no_store_in_reach(self):
        os.environ["GIT_LFS_SKIP_SMUDGE"] = "1"
        self.use(self.origin.clone(self.home / "clone"))
        del os.environ["GIT_LFS_SKIP_SMUDGE"]
        shutil.rmtree(self.origin.path)
        self.assertEqual(self.change(*COUNTING, status=0), 0)
        self.assertEqual(self.stored(), [])

    def test_content_comes_from_the_local_store_or_else_the_fetch_is_named(self):
        self.use(self.origin.clone(self.home / "clone"))
        before = self.stored()
        message = self.refusal(*AGAINST, *COUNTING)
        self.assertEqual(self.stored(), before)
        self.repository.git(*message.splitlines()[-1].split()[1:])
        shutil.rmtree(self.origin.path)
        self.assertEqual(self.change(*COUNTING), 0.5)


class Links(RepositoryTest):
    def setUp(self):
        super().setUp()
        self.outside = self.home / "scratch"
        self.outside.mkdir()
        (self.outside / "factor").write_text("2\n")

    def tearDown(self):
        self.assertEqual({file.name: file.read_text() for file in self.outside.iterdir()},
                         {"factor": "2\n"})

    def test_an_untracked_link_to_a_build_directory_is_left_out(self):
        (self.directory / "out").symlink_to(self.outside)
        self.repository.write({"cost": 150})
        build = "rm -rf out/* && mkdir -p out && touch out/made && sh build.sh"
        self.assertEqual(self.change("--build", build, *COMMAND), 0.5)

    def test_tracked_links_can_be_read_through_and_not_written_through(self):
        for name, target in [("folder", self.outside), ("file", "../scratch/factor"),
                             ("nowhere", self.outside / "new"), ("sink", "/dev/null")]:
            (self.directory / name).symlink_to(target)
        self.repository.commit({})
        self.repository.write({"cost": 150})
        build = ("echo $(($(cat cost) * $(cat folder/factor) * $(cat file))) > built && "
                 "echo 9 | tee file nowhere sink && rm folder/*")
        report = self.report(*AGAINST, "--build", build, *COMMAND, status=1)
        self.assertAlmostEqual(report["rows"]["work"]["candidate"]["mean"], 0.6)

    def test_a_link_into_the_checkout_leads_to_each_sides_own_file(self):
        (self.directory / "alias").symlink_to(self.directory / "cost")
        self.repository.commit({})
        self.repository.write({"cost": 150})
        self.assertEqual(self.change("--build", "cat alias > built; echo 1 > alias", *COMMAND), 0.5)
        self.assertEqual((self.directory / "cost").read_text(), "150\n")

    def test_a_link_to_a_directory_that_holds_the_cache_is_refused(self):
        (self.directory / "up").symlink_to("..")
        self.repository.commit({})
        self.assertIn("the link up leads out", self.refusal(*AGAINST, *BUILD, *COMMAND))
