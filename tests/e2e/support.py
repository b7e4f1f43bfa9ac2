"""Runs the built program as a user would."""

import os
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
RULEGEN = os.environ.get("RULEGEN", str(SOURCE / "build/bin/rulegen"))
WISCONSIN = SOURCE / "configs/data/wisconsin.csv"
FIXTURES = Path(os.environ["RULEGEN_FIXTURES"]) if os.environ.get("RULEGEN_FIXTURES") else None

# Lets any number of ranks share a small machine, and keeps their traffic on it.
ENVIRONMENT = {
    **os.environ,
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "HWLOC_COMPONENTS": "-gl",
    "OMPI_MCA_pml": "ob1",
    "OMPI_MCA_btl": "self,vader",
    "OMPI_MCA_oob_tcp_if_include": "lo",
    "OMPI_MCA_mpi_yield_when_idle": "1",
    "OMPI_MCA_rmaps_base_oversubscribe": "1",
    "PRTE_MCA_rmaps_default_mapping_policy": ":oversubscribe",
}


def needs_fixtures(test):
    """For a test or a class of tests. The mark lets ctest report it apart from the others in its file."""
    test.needs_fixtures = True
    return unittest.skipUnless(FIXTURES, "RULEGEN_FIXTURES is not set")(test)


def command(*arguments, ranks=0):
    """The command line: under mpirun when `ranks` is given."""
    launcher = ["mpirun", "-np", str(ranks)] if ranks else []
    return [*launcher, RULEGEN, *map(str, arguments)]


def settings(values):
    return [part for key, value in values.items() for part in ("--set", f"{key}={value}")]


def wait_for(condition, what, pause=0.02):
    """Returns the condition's first true value. The limit is only there to end a hang."""
    deadline = time.monotonic() + 240
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(pause)
    return value


class ProgramTest(unittest.TestCase):
    """Gives each test an empty working folder."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="rulegen-test-")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, text):
        (self.folder / name).write_text(text, encoding="utf-8")
        return self.folder / name

    def rulegen(self, *arguments, ranks=0, code=0, stdin=""):
        done = subprocess.run(
            command(*arguments, ranks=ranks),
            cwd=self.folder,
            env=ENVIRONMENT,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            timeout=600,
            check=False,
        )
        self.assertEqual(done.returncode, code, done.stderr)
        return done
