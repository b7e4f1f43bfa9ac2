"""Small jobs that tests watch, interrupt and compare."""

import hashlib
import json
import os
import re
import shutil
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

from support import ENVIRONMENT, WISCONSIN, ProgramTest, command, settings, wait_for

SMALL = {"data.file": WISCONSIN, "sample.queries": 1000, "search.work": 0, "search.generations": 40, "run.threads": 1}
ENDLESS = {"search.generations": 10**9}
# The search then saves after each of its rounds.
SAVE_OFTEN = {"run.checkpoint_interval": "0.001ms"}


def outcome(folder):
    """Stands for all that must not depend on ranks, threads or interruptions."""
    names = ("rules.json", "front.json", "history.csv", "network.onnx")
    return {name: hashlib.sha256((folder / name).read_bytes()).hexdigest() for name in names}


def metrics(folder):
    return json.loads((folder / "metrics.json").read_text(encoding="utf-8"))


def text_of(log):
    return log.read_text(encoding="utf-8", errors="replace") if log.exists() else ""


def last_saved(log):
    """The newest generation that the log says was saved, or 0."""
    return max(map(int, re.findall(r"Saved generation (\d+)\s", text_of(log))), default=0)


def children(pid):
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            if int(stat.read_bytes().rpartition(b")")[2].split()[1]) == pid:
                found.append(int(stat.parent.name))
    return sorted(found)


class Running:
    """A job in the background, with its messages in a file."""

    def __init__(self, line, folder, log):
        self.log = log
        # Otherwise mpirun waits two seconds between a rank's death and its own.
        environment = {**ENVIRONMENT, "OMPI_MCA_odls_base_sigkill_timeout": "0"}
        with log.open("w") as messages:
            self.process = subprocess.Popen(
                line, cwd=folder, env=environment, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=messages
            )

    def wait_to_say(self, words, times=1):
        wait_for(lambda: self.process.poll() is not None or text_of(self.log).count(words) >= times, words, pause=0.005)
        if text_of(self.log).count(words) < times:
            raise AssertionError(f"the job ended without saying '{words}':\n{text_of(self.log)}")

    def ranks(self):
        return children(self.process.pid)

    def wait(self):
        return self.process.wait(timeout=240)

    def kill(self):
        if self.process.poll() is None:
            for pid in [*self.ranks(), self.process.pid]:
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
        self.wait()


class JobTest(ProgramTest):
    def run_small(self, out, changes=None, ranks=0, code=0):
        return self.rulegen("run", "--out", out, *settings(SMALL | (changes or {})), ranks=ranks, code=code)

    def start_small(self, out, changes=None, ranks=0):
        line = command("run", "--out", out, *settings(SMALL | (changes or {})), ranks=ranks)
        job = Running(line, self.folder, self.folder / f"{out}.log")
        self.addCleanup(job.kill)
        return job

    def uninterrupted(self, changes=None):
        """The outcome of one process that nothing disturbs."""
        self.run_small("uninterrupted", changes)
        result = outcome(self.folder / "uninterrupted")
        shutil.rmtree(self.folder / "uninterrupted")
        return result

    def assert_one_message(self, messages, words):
        failures = re.findall(r"^rulegen: .*", messages, re.MULTILINE)
        self.assertEqual(len(failures), 1, messages)
        self.assertIn(words, failures[0])
