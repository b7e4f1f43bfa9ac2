"""The installed program, the library and the .deb, each away from the checkout."""

import os
import shutil
import subprocess
import unittest
from pathlib import Path

from support import ENVIRONMENT, RULEGEN, SOURCE, ProgramTest, settings

BUILD = Path(RULEGEN).parents[1]
SMALL = {"search.generations": 5, "sample.queries": 1000, "rules.max_total_premises": 8}


def built_with(text):
    return text in (BUILD / "CMakeCache.txt").read_text()


@unittest.skipIf(built_with("RULEGEN_SANITIZE:BOOL=ON"), "a sanitized build is not for installing")
class PackageTest(ProgramTest):
    def call(self, *words):
        done = subprocess.run(
            list(map(str, words)), cwd=self.folder, env=ENVIRONMENT, capture_output=True, text=True, check=False
        )
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def rules_under_mpirun(self, program, configs):
        """Also checks that they are the rules that the program under test finds."""
        arguments = ["run", "--data", configs / "data/wisconsin.csv", *settings(SMALL)]
        self.call("mpirun", "-np", 2, program, *arguments, "--out", "there")
        self.rulegen(*arguments, "--out", "here")
        rules = (self.folder / "there/rules.json").read_text()
        self.assertEqual(rules, (self.folder / "here/rules.json").read_text())
        return rules

    def test_the_install_runs_and_the_example_links_against_it(self):
        self.call("cmake", "--install", BUILD, "--prefix", self.folder / "first")
        prefix = (self.folder / "first").rename(self.folder / "moved")
        for file in prefix.rglob("*.cmake"):
            self.assertNotIn(str(SOURCE), file.read_text(), file)
        for script in (SOURCE / "slurm").iterdir():
            self.assertEqual(
                os.access(prefix / "share/rulegen/slurm" / script.name, os.X_OK), os.access(script, os.X_OK)
            )
        configs = prefix / "share/rulegen/configs"
        rules = self.rules_under_mpirun(prefix / "bin/rulegen", configs)

        self.call(
            "cmake", "-S", prefix / "share/doc/rulegen/docs/example", "-B", "app", f"-DCMAKE_PREFIX_PATH={prefix}"
        )
        self.call("cmake", "--build", "app")
        overrides = [f"{key}={value}" for key, value in SMALL.items()]
        self.assertEqual(self.call(self.folder / "app/example", configs / "data/wisconsin.csv", *overrides), rules)

    @unittest.skipUnless(
        shutil.which("dpkg-shlibdeps") and built_with("fmt_DIR:PATH=/usr/lib/"), "not built on Debian's libraries"
    )
    def test_the_deb_names_its_dependencies_and_runs(self):
        self.call("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.folder)
        (deb,) = self.folder.glob("rulegen_*.deb")
        depends = self.call("dpkg-deb", "--field", deb, "Depends")
        for package in ("openmpi-bin", "libboost-serialization", "libyaml-cpp", "libstdc++6"):
            self.assertIn(package, depends)
        self.call("dpkg-deb", "--extract", deb, "root")
        self.rules_under_mpirun(self.folder / "root/usr/bin/rulegen", self.folder / "root/usr/share/rulegen/configs")

    @unittest.skipUnless(os.environ.get("RULEGEN_TEST_CLONE"), "a full build; set RULEGEN_TEST_CLONE=1")
    def test_a_clone_builds_and_runs(self):
        self.call("git", "clone", "--quiet", SOURCE.as_uri(), "clone")
        self.call("cmake", "-S", "clone", "-B", "clone/build")
        self.call("cmake", "--build", "clone/build", "--parallel", os.cpu_count())
        self.rules_under_mpirun(self.folder / "clone/build/bin/rulegen", self.folder / "clone/configs")
