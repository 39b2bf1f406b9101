"""Configures the project where no dependency is installed. Git gets each one from a local stand-in,
whose commit takes the pinned one's place in a copy of the project."""
import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
NEVER_RUN = 'message(FATAL_ERROR "only the headers of this library may be used")'
CATCH2 = """add_library(Catch2 STATIC empty.cpp)
target_include_directories(Catch2 PUBLIC include)
add_library(Catch2::Catch2 ALIAS Catch2)
add_library(Catch2::Catch2WithMain ALIAS Catch2)
"""
BUILD_FILES = {"boostorg/math": NEVER_RUN, "boostorg/nowide": NEVER_RUN,
               "boostorg/config": NEVER_RUN, "fmtlib/fmt": NEVER_RUN, "CLIUtils/CLI11": NEVER_RUN,
               "marzer/tomlplusplus": NEVER_RUN, "catchorg/Catch2": CATCH2}
LIBRARY = {"benchjudge_boost_math", "benchjudge_boost_nowide", "benchjudge_boost_config",
           "benchjudge_fmt"}


def commit_stand_in(folder, build_file):
    (folder / "include").mkdir(parents=True)
    (folder / "include" / "empty.hpp").touch()
    (folder / "empty.cpp").touch()
    (folder / "CMakeLists.txt").write_text(build_file)
    git = ["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@invalid",
           "-c", "commit.gpgsign=false"]
    for words in (["init", "-q"], ["add", "."], ["commit", "-qm", "All"]):
        subprocess.run(git + words, check=True)
    return subprocess.check_output([*git, "rev-parse", "HEAD"], text=True).strip()


class Downloads(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.work = Path(scratch.name)
        shutil.copytree(ROOT, self.work / "source",
                        ignore=lambda folder, names: [name for name in names if Path(folder) == ROOT
                                                      and name.startswith(("build", "."))])
        module = self.work / "source" / "cmake" / "Dependencies.cmake"
        text = module.read_text()
        for name, build_file in BUILD_FILES.items():
            commit = commit_stand_in(self.work / "remote" / f"{name}.git", build_file)
            text, pins = re.subn(rf"({name}(\.git)?\s+(GIT_TAG )?)[0-9a-f]{{40}}",
                                 rf"\g<1>{commit}", text)
            self.assertEqual(pins, 1, name)
        module.write_text(text)

    def configure(self, source, *options):
        hidden = [f"-DCMAKE_FIND_ROOT_PATH={self.work}/nothing",
                  "-DCMAKE_FIND_ROOT_PATH_MODE_PACKAGE=ONLY",
                  "-DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY"]
        local_only = {"GIT_ALLOW_PROTOCOL": "file", "GIT_CONFIG_COUNT": "1",
                      "GIT_CONFIG_KEY_0": f"url.file://{self.work}/remote/.insteadOf",
                      "GIT_CONFIG_VALUE_0": "https://github.com/"}
        return subprocess.run(
            ["cmake", "-S", source, "-B", "out", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", *hidden,
             *options], cwd=self.work, env={**os.environ, **local_only}, text=True,
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)

    def downloads_used_by(self, file):
        units = json.loads((self.work / "out" / "compile_commands.json").read_text())
        command = next(unit["command"] for unit in units if unit["file"].endswith(file))
        return set(re.findall(r"_deps/(\w+)-src/include", command))

    def test_the_default_build_downloads_every_dependency(self):
        done = self.configure("source")
        self.assertEqual(done.returncode, 0, done.stdout)
        self.assertEqual(self.downloads_used_by("src/report.cpp"), LIBRARY)
        self.assertEqual(self.downloads_used_by("arguments.cpp"),
                         LIBRARY | {"benchjudge_cli11", "benchjudge_toml"})
        self.assertEqual(self.downloads_used_by("support/main.cpp"), LIBRARY | {"catch2"})

    def test_a_subproject_downloads_what_the_headers_need_and_no_more(self):
        done = self.configure("source/tests/consumers/compiled",
                              f"-DBENCHJUDGE_SOURCE={self.work}/source")
        self.assertEqual(done.returncode, 0, done.stdout)
        fetched = {path.name for path in (self.work / "out" / "_deps").glob("*-src")}
        self.assertEqual(fetched, {f"{name}-src" for name in LIBRARY})
        self.assertEqual(self.downloads_used_by("verdict.cpp"), LIBRARY)

    def test_forbidden_downloads_name_the_packages(self):
        done = self.configure("source", "-DBENCHJUDGE_ALLOW_DOWNLOADS=OFF")
        self.assertNotEqual(done.returncode, 0)
        self.assertRegex(done.stdout, "(?s)libboost-math-dev.*libfmt-dev")
        self.assertFalse((self.work / "out" / "_deps").exists())
