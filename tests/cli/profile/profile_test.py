"""`benchjudge run` names the function. Each slowdown is tenfold, so no machine's noise hides it."""
import shlex
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

from programs import ProgramTest, is_running, texts, wait_until

SOURCE = Path(__file__).with_name("stages.cpp")


class Profiles(ProgramTest):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.built = Path(folder.name)
        for name, flags in (("old", []), ("new", ["-DSTEPS=900'000"])):
            subprocess.run(["c++", "-std=c++17", "-O2", "-g", *flags, SOURCE, "-o",
                            cls.built / name, "-lbenchmark", "-lpthread"], check=True)
            subprocess.run(["strip", "-o", cls.built / f"{name}_stripped", cls.built / name],
                           check=True)

    def path(self, name):
        return shlex.quote(str(self.built / name))

    def judge(self, candidate, *flags, baseline=None, row="request"):
        return self.report("run", "--baseline", baseline or self.path("old"), "--candidate",
                           candidate, "--filter", row + "*", *flags, status=1)

    def first_cause(self, *words, **options):
        (row,) = self.judge(*words, **options)["benchmarks"]
        self.assertGreater(row["causes"][0]["change"], row["absolute_change"] / 2)
        return row["causes"][0]

    def slowed(self, how):
        return f"SLOW={how} {self.path('old')}"

    def test_changed_code_is_named_with_its_place_and_its_stacks_are_saved(self):
        cause = self.first_cause(self.path("new"), "--save", "kept")
        self.assertEqual((cause["function"], cause["caller"], cause["code"]),
                         ("checksum()", None, "changed"))
        self.assertIn("void checksum()", SOURCE.read_text().splitlines()[cause["line"] - 1])
        self.assertRegex((self.directory / "kept/candidate.folded").read_text(),
                         r"(?m)^request/real_time;main;request\(.*\);checksum\(\) \d+$")

    def test_an_inlined_function_is_named_and_its_code_is_the_same(self):
        cause = self.first_cause(self.slowed("inlined"))
        self.assertRegex(cause["function"], "^fold")
        self.assertEqual(cause["code"], "same")

    def test_time_in_a_library_or_a_wait_goes_to_its_caller(self):
        for how, callee in (("library", "strlen"), ("wait", "usleep")):
            cause = self.first_cause(self.slowed(how))
            self.assertEqual((cause["function"], cause["caller"]), (callee, "encode()"))

    def test_a_thread_is_blamed_and_not_the_wait_for_it(self):
        cause = self.first_cause(self.slowed("thread"), "--save", "kept", row="threaded")
        self.assertEqual(cause["function"], "compress()")
        # A thread that tracing has stopped in clone has a stack of one unnamed frame.
        stacks = dict(line.rsplit(" ", 1) for line in
                      (self.directory / "kept/baseline.folded").read_text().splitlines())
        self.assertLess(int(stacks.get("threaded/real_time;libc.so.6", 0)),
                        sum(map(int, stacks.values())) / 5)

    def test_untimed_set_up_is_not_blamed(self):
        (row,) = self.judge(self.path("new"), row="paused")["benchmarks"]
        self.assertEqual(row["causes"][0]["function"], "checksum()")
        self.assertNotIn("prepare()", [each["function"] for each in row["causes"]])

    def test_a_whole_command_counts_its_child_processes(self):
        old, new = (f"true && sh -c {shlex.quote(self.path(each) + ' once')}; true"
                    for each in ("old", "new"))
        cause = self.first_cause(new, "--harness", "command", baseline=old, row="command")
        self.assertEqual(cause["function"], "checksum()")

    def test_go_is_profiled_in_its_last_try(self):
        if not shutil.which("go"):
            self.skipTest("Go is not installed")
        subprocess.run(["go", "test", "-c", "-o", self.directory / "go.test",
                        SOURCE.with_name("stages_test.go")], check=True)
        cause = self.first_cause("SLOW=xxxxxxxxx ./go.test", baseline="./go.test", row="Benchmark")
        self.assertRegex(cause["function"], r"\.checksum$")

    def test_without_symbols_tracing_or_the_wish_the_verdict_stands(self):
        def remarks(*words, **options):
            report = self.judge(*words, **options)
            self.assertIsNone(report["benchmarks"][0]["causes"])
            return texts(report)

        self.assertIn("no symbols",
                      remarks(self.path("new_stripped"), baseline=self.path("old_stripped")))
        self.assertNotIn("No function", remarks(self.path("new"), "--no-profile"))
        self.preload("refuse_tracing")
        self.assertIn("No function can be named, since this system", remarks(self.path("new")))

    def test_ctrl_c_while_profiling_keeps_the_verdict_and_leaves_no_process(self):
        hangs = ("grep -q 'TracerPid:.0' /proc/$$/status || "
                 "{ setsid sleep 100 & echo $! > id.new; mv id.new id; wait; }; sleep 0.2")
        process = self.start("benchjudge", "run", "--baseline", "true", "--candidate", hangs)
        wait_until((self.directory / "id").exists)
        process.send_signal(signal.SIGINT)
        self.assertIn("Slower: command", self.finish(process, -signal.SIGINT))
        wait_until(lambda: not is_running((self.directory / "id").read_text().strip()))
