"""Each side runs its own code, or the call is refused with the path and the cure."""
import os
import shutil
import subprocess
import sys
import unittest

from programs import codes
from repositories import BUILD, COMMAND, RepositoryTest

AGAINST = ["run", "--against", "main"]
REPORT = """[{"name": "work", "unit": "ms", "value": %d}]"""
PROGRAM = """#include <stdio.h>
int cost(void);
int main(void) { printf("%s", cost()); }""" % REPORT.replace('"', '\\"')
LIBRARY = ('echo "int cost(void) { return $(cat cost); }"'
           " | cc -xc -shared -fPIC -o lib/libcost.so -")


@unittest.skipUnless(sys.platform == "linux", "needs ptrace")
class OwnCode(RepositoryTest):
    def setUp(self):
        super().setUp()
        # These tests write the checkout's path into commands and files.
        self.use(self.repository.clone(self.home.parent / "checkout"))
        self.repository.commit({"main.c": PROGRAM, ".gitignore": "out\nlib\nbuilt\nprogram"})
        self.repository.write({"cost": 150})

    def shell(self, line):
        subprocess.run(line, shell=True, cwd=self.directory, check=True)

    def test_paths_into_the_checkout_are_turned_to_each_tree(self):
        root = self.directory
        self.repository.write({"out/kept": "the user's", "built": 999})
        before = self.repository.state()
        for build, command in [(f"cd {root} && sh build.sh", f'sh "{root}/bench.sh" {{output}}'),
                               (f"mkdir -p {root}/out; cp '{root}/cost' {root}/out/built",
                                "cd out; sh ../bench.sh {output}"),
                               ('cp "$WORKSPACE/cost" built', COMMAND[1])]:
            os.environ["WORKSPACE"] = str(root)
            self.assertEqual(self.change("--build", build, "--command", command), 0.5, build)
        self.assertEqual(self.repository.state(), before)

    def test_ignored_data_in_the_checkout_serves_both(self):
        self.repository.write({"out/factor": 2})
        build = f"echo $(($(cat cost) * $(cat {self.directory}/out/factor))) > built"
        command = f"cat {self.directory}/out/factor; {COMMAND[1]}"
        self.assertEqual(self.change("--build", build, "--command", command), 0.5)

    def test_each_side_has_its_own_cargo_target(self):
        os.environ["CARGO_TARGET_DIR"] = str(self.home / "target")
        self.assertEqual(self.change(
            "--build", 'mkdir -p "$CARGO_TARGET_DIR"; cp cost bench.sh "$CARGO_TARGET_DIR"',
            "--command", 'cd "$CARGO_TARGET_DIR"; cp cost built; sh bench.sh {output}'), 0.5)
        self.assertFalse((self.home / "target").exists())

    def test_a_script_that_reaches_into_the_checkout_is_refused(self):
        (self.home / "wrapper.sh").write_text(f"cp {self.directory}/cost built; sh bench.sh $1")
        message = self.refusal(*AGAINST, "--command", 'sh "$LOGS/wrapper.sh" {output}')
        self.assertIn(f"baseline would not run its own code: it uses {self.directory}/cost",
                      message)

    def test_the_users_own_program_is_refused(self):
        shutil.copy(shutil.which("true"), self.directory / "program")
        message = self.refusal(*AGAINST, "--command", f"{self.directory}/program")
        self.assertIn("Have --build make it", message)

    def test_one_place_that_both_builds_wrote_is_refused_and_announced(self):
        message = self.refusal(*AGAINST, "--build", 'cp cost "$LOGS/installed"',
                               "--command", f'cp "$LOGS/installed" built; {COMMAND[1]}')
        self.assertIn(f"{self.home}/installed", message)
        self.assertIn("install again from your checkout", message)

    def test_a_dependency_that_the_first_build_installs_serves_both(self):
        build = 'test -e "$LOGS/tool" || cp bench.sh "$LOGS/tool"; sh build.sh'
        command = 'sh "$LOGS/tool" {output}'
        self.assertEqual(self.change("--build", build, "--command", command), 0.5)

    def test_an_installed_library_in_place_of_the_built_one_is_refused(self):
        self.shell(f"mkdir lib && {LIBRARY} && mv lib ../installed")
        os.environ["LD_LIBRARY_PATH"] = str(self.home.parent / "installed")
        build = ["--build", f"mkdir lib && {LIBRARY} && cc main.c -o program -Llib -lcost"]
        message = self.refusal(*AGAINST, *build, "--command", "./program > {output}")
        self.assertIn("installed/libcost.so", message)
        cure = message.split("Start --command with ")[1].strip(".\n")
        self.assertEqual(self.change(*build, "--command", cure + " ./program > {output}"), 0.5)

    def test_two_given_programs_may_share_a_library_unless_each_has_its_own(self):
        self.shell(f'mkdir lib && {LIBRARY} && cc main.c -o lib/job -Llib -lcost'
                   ' -Wl,-rpath,"$PWD/lib" && cp -r lib out')
        sides = ["run", "--baseline", "out/job > {output}", "--candidate", "lib/job > {output}"]
        self.assertIn("identical_executables", codes(self.report(*sides)))
        self.shell("echo 300 > cost && " + LIBRARY)
        message = self.refusal(*sides)
        self.assertIn(f"{self.directory}/lib/libcost.so", message)
        sides[2] = message.split("start its command with ")[1].strip() + " " + sides[2]
        self.assertEqual(self.report(*sides, status=1)["rows"]["work"]["change"], 1)

    def test_each_side_imports_its_own_package_however_it_is_installed(self):
        self.repository.commit({"src/shop/__init__.py": "cost = 100",
                                "job.py": f"import shop\nprint({REPORT!r} % shop.cost)"})
        self.repository.write({"src/shop/__init__.py": "cost = 150"})
        site = self.home / "site-packages"
        site.mkdir()
        command = ["--command", f"{sys.executable} -c 'import os, site; "
                   "site.addsitedir(os.environ[\"LOGS\"] + \"/site-packages\"); "
                   "import job' > {output}"]
        (site / "shop.pth").write_text(f"{self.directory}/src\n")
        before = self.repository.state()
        self.assertEqual(self.change(*command), 0.5)
        self.assertEqual(self.repository.state(), before)
        (site / "shop.pth").unlink()
        shutil.copytree(self.directory / "src/shop", site / "shop")
        self.assertEqual(self.change(*command), 0.5)

    def test_an_install_into_the_users_environment_is_refused_before_it_happens(self):
        for install in ("pip install -e .", "python3 -m pip install '.[test]'"):
            message = self.refusal(*AGAINST, "--build", f'touch "$LOGS/ran"; : {install}', *COMMAND)
            self.assertIn("python3 -m venv", message)
        self.assertFalse((self.home / "ran").exists())
        build = f": python3 -m venv env; : env/bin/pip install -e .; {BUILD[1]}"
        self.assertEqual(self.change("--build", build, *COMMAND), 0.5)
