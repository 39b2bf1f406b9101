import shutil
import subprocess
import unittest

from harness import ROOT, CommandTest


@unittest.skipUnless(shutil.which("bash"), "needs bash")
class QuickstartTest(CommandTest):
    def packages_wanted(self, *programs):
        """What would be installed on a machine that has only these programs."""
        for name in programs:
            (self.folder / self.write(name, "")).chmod(0o755)
        script = ('source scripts/common.sh; install_packages() { echo "$@"; }; '
                  'unset CXX; PATH=$1; install_build_packages')
        return set(subprocess.check_output(["bash", "-euc", script, "bash", self.folder],
                                           cwd=ROOT, text=True).split())

    def test_a_compiler_and_cmake_are_installed_only_where_missing(self):
        tools = {"g++", "cmake"}
        self.assertEqual(self.packages_wanted() & tools, tools)
        self.assertEqual(self.packages_wanted("c++", "cmake") & tools, set())
