"""`run --against` across layouts. The program's invented time depends on where its code lies."""
import json
import os
import shutil
import sys
import unittest

from programs import codes, texts
from repositories import RepositoryTest

AGAINST = ["run", "--against", "main"]
# It is twice as slow at one offset. Each run logs its offsets and the order of its initialisers.
MAIN = r"""#include <stdio.h>
#include <stdlib.h>
char order[4];
int count;
volatile int side = SIDE, slow = SLOW;
int work(void), helper(void);
__attribute__((constructor)) static void start(void) { order[count++] = 'm'; }
int main(void) {
  long offset = (long)work % 64 / 16;
  fprintf(fopen(getenv("PLACES"), "a"), "%d %ld %ld %s %s\n", side, offset, (long)helper % 64 / 16,
          order, getenv("LD_BIND_NOW"));
  printf("[{\"name\": \"work\", \"unit\": \"ms\", \"value\": %d}]",
         (offset == slow ? 2 : 1) * work() + helper());
}"""
PART = """extern char order[];
extern int count;
__attribute__((constructor)) static void start(void) { order[count++] = '%s'; }
%s
__attribute__((noinline, aligned(16))) int %s(void) { return %d; }"""
UNUSED = '__attribute__((used, aligned(16))) void unused(void) { __asm__("nop"); }'
COMPILING = "$CC -O2 -fPIC $FLAGS $(cat flags) -c main.c work.c helper.c"
LINKING = "$CC -O2 $FLAGS -o bench main.o "
BUILDS = {
    "objects": f"{COMPILING} && {LINKING} work.o helper.o",
    "one line": "$CC -O2 $FLAGS $(cat flags) -o bench main.c work.c helper.c",
    "archive": f"{COMPILING} && ar rcs libparts.a work.o helper.o && {LINKING} libparts.a",
    "thin archive": f"{COMPILING} && ar rcsT libparts.a work.o helper.o && {LINKING} -L. -lparts",
    "shared": f"{COMPILING} && $CC $FLAGS -shared -o libparts.so work.o helper.o && "
              f"{LINKING} -L. -lparts '-Wl,-rpath,$ORIGIN'",
    "stripped copy": f"{COMPILING} && {LINKING} work.o helper.o && strip -o copy bench && "
                     "rm bench *.o && mv copy bench",
    "response file": f"{COMPILING} && echo work.o helper.o > inputs && {LINKING} @inputs",
    "make": "make bench CFLAGS=\"-O2 $(cat flags)\"",
    "ninja": "ninja",
}


@unittest.skipUnless(sys.platform == "linux", "needs ptrace and ELF")
class Layouts(RepositoryTest):
    def setUp(self):
        super().setUp()
        os.environ.update(PLACES=str(self.home / "places"), CC="gcc", FLAGS="")
        os.environ.pop("LD_BIND_NOW", None)
        self.repository.commit({
            "main.c": MAIN, "flags": "-DSIDE=0 -DSLOW=9", "work.c": PART % ("w", "", "work", 100),
            "helper.c": PART % ("h", "", "helper", 0), "bench.sh": None,
            "Makefile": "bench: main.o work.o helper.o\n\t$(CC) $^ -o $@",
            "build.ninja": "rule all\n  command = gcc -O2 $$(cat flags) $in -o $out\n"
                           "build bench: all main.c work.c helper.c"})
        self.repository.write({"flags": "-DSIDE=1 -DSLOW=9"})

    def judge(self, *flags, build=BUILDS["objects"], command="./bench", status=0):
        (self.home / "places").unlink(missing_ok=True)
        return self.report(*AGAINST, "--build", build, "--command", command + " > {output}", *flags,
                           status=status)

    def places(self, side):
        return [line.split()[1:] for line in self.log("places") if line[0] == str(side)]

    def check(self, kind, apart=True, **options):
        """The blocks are balanced, and nothing but addresses has changed."""
        saved = self.home / "saved"
        report = self.judge("--no-pin", "--confidence", "99.9%", "--save", saved,
                            build=BUILDS[kind], **options)
        self.assertGreaterEqual(report["rows"]["work"]["layouts"] or 0, 8, texts(report))
        for side, name in enumerate(("baseline", "candidate")):
            # Two traced runs come first: of the build itself, and of the first layout.
            built, _, *runs = self.places(side)
            processes = json.loads((saved / f"{name}.json").read_text())["suites"][0]["processes"]
            blocks = [[run for run, ran in zip(runs, processes) if ran.get("block") == number]
                      for number in (0, 1, None)]
            for block in blocks[:2]:
                for function in (0, 1):
                    self.assertEqual(sorted(run[function] for run in block), list("0123"))
            self.assertEqual({tuple(run) for run in blocks[2]}, {tuple(built)})
            self.assertEqual({tuple(run[2:]) for run in runs}, {(built[2], "1")})
            if apart:
                self.assertGreater(len({(int(run[0]) - int(run[1])) % 4 for run in runs}), 1)

    def test_every_way_of_building(self):
        for kind in BUILDS:
            with self.subTest(kind):
                self.check(kind)

    def test_every_compiler_and_linker(self):
        for compiler in ("gcc", "clang"):
            for linker in ("bfd", "gold", "lld", "mold"):
                with self.subTest(compiler=compiler, linker=linker):
                    if not shutil.which(compiler) or not shutil.which("ld." + linker):
                        self.skipTest("it is not installed")
                    folding = "" if linker == "bfd" else "-Wl,--icf=all"
                    os.environ.update(CC=compiler, FLAGS=f"-fuse-ld={linker} -Wl,--gc-sections "
                                      f"-ffunction-sections -w {folding}")
                    self.check("archive")

    def test_link_time_optimisation_moves_the_whole_program(self):
        for compiler, flags in (("gcc", "-flto"), ("clang", "-flto -fuse-ld=lld -w")):
            with self.subTest(compiler):
                os.environ.update(CC=compiler, FLAGS=flags)
                self.check("one line", apart=False)

    @unittest.skipUnless(shutil.which("aarch64-linux-gnu-gcc") and shutil.which("qemu-aarch64"),
                         "needs the cross compiler and qemu")
    def test_aarch64(self):
        for compiler in ("aarch64-linux-gnu-gcc", "clang --target=aarch64-linux-gnu"):
            with self.subTest(compiler):
                os.environ["CC"] = compiler
                self.check("archive", command="qemu-aarch64 -L /usr/aarch64-linux-gnu ./bench")

    def move_into_the_slow_offset(self):
        """Commits a cost at the offset to which unused code then moves the function."""
        self.repository.write({"work.c": PART % ("w", UNUSED, "work", 100)})
        self.judge("--as-built", "--fail-on", "none")
        moved_to = self.places(1)[0][0]
        self.assertNotEqual(moved_to, self.places(0)[0][0])
        self.repository.write({"flags": f"-DSIDE=0 -DSLOW={moved_to}"})
        self.repository.git("commit", "--message", "Be slow at one offset", "flags")

    def test_moved_code_is_no_regression_but_for_those_who_ship_that_binary(self):
        self.move_into_the_slow_offset()
        saved = self.home / "saved"
        row = self.judge("--save", saved)["rows"]["work"]
        self.assertEqual((row["verdict"], row["as_built"]), ("unchanged", {"change": 1}))
        self.assertIn("builds differ by +100% through where the code lies", texts(row))
        self.assertEqual(self.report("compare", saved)["rows"]["work"], row)
        as_built = self.judge("--as-built", status=1)
        self.assertEqual(as_built["rows"]["work"]["change"], 1)
        self.assertNotIn("layout_not_ruled_out", codes(as_built))

    def test_bisect_passes_over_moved_code_and_finds_more_work(self):
        self.move_into_the_slow_offset()
        good = self.repository.git("rev-parse", "HEAD")
        self.repository.commit({})
        culprit = self.repository.commit({"work.c": PART % ("w", UNUSED, "work", 120)})
        call = self.start("benchjudge", "bisect", good + "..HEAD", "--build", BUILDS["objects"],
                          "--command", "./bench > {output}", "--format", "json")
        found = json.loads(self.finish(call, 1))["culprit"]
        self.assertEqual(found["commit"], culprit)
        self.assertAlmostEqual(found["change"], 0.2)

    def test_what_cannot_be_linked_again_is_measured_as_built_and_says_why(self):
        self.repository.write({"work.c": PART % ("w", "", "work", 200)})
        plain = BUILDS["objects"]
        kept = '"$LOGS/$(basename "$PWD")"'
        for build, command, cause in [
                ("unset COMPILER_PATH; " + plain, "./bench", "no link by GCC or Clang was seen"),
                (f"echo '{{ local: *; }};' > map && {plain} -Wl,--version-script=map && rm map",
                 "./bench", "linking again failed"),
                (plain + " && echo data >> bench", "tail -c 5 bench | grep -q data && ./bench",
                 "fails once it is linked again"),
                (plain, f"cp -n bench {kept}; {kept}", "a copy of bench that it keeps elsewhere"),
                (plain, plain + " && ./bench", "the command itself writes bench")]:
            with self.subTest(cause):
                report = self.judge(build=build, command=command, status=1)
                self.assertIsNone(report["rows"]["work"]["layouts"])
                self.assertIn(cause, texts(report))
        self.assertIn("too slow for the budget", texts(self.judge("--budget", "1us", status=1)))

    def test_two_given_programs_are_measured_as_built_and_a_change_says_so(self):
        self.judge("--as-built")
        old, new = (f'"{tree}/bench" > {{output}}' for side in ("old", "new")
                    for tree in self.cache.glob("*/" + side))
        sides = ["run", "--baseline", old, "--candidate", new]
        self.assertNotIn("layout_not_ruled_out", codes(self.report(*sides)))
        self.repository.write({"work.c": PART % ("w", "", "work", 200)})
        self.judge("--as-built", status=1)
        self.assertIn("benchjudge run --against", texts(self.report(*sides, status=1)))
