"""Commands typed in SLURM's interactive shells, whose variables all that starts there inherits."""

import os
import pty
import shlex
import subprocess

from jobs import SMALL, JobTest, text_of
from slurm_cluster import SlurmTest
from support import RULEGEN, SOURCE

PROGRAM = shlex.quote(RULEGEN)
SHELLS = {
    "srun": ["srun", "--ntasks=2", "--pty", "bash", "typed.sh"],
    "srun with PMIx": ["srun", "--mpi=pmix", "--ntasks=2", "--pty", "bash", "typed.sh"],
    "salloc": ["salloc", "--ntasks=2"],
}


class ShellTest(SlurmTest, JobTest):
    def type_in(self, shell, lines):
        """Runs the lines in that shell, on a terminal."""
        self.write("job.yaml", "".join(f"{key}: {value}\n" for key, value in SMALL.items()))
        # The step's other tasks start the shell too, but nobody types there.
        start = ["#!/bin/bash", '[ -n "$SLURM_PTY_PORT" ] && [ -t 0 ] || exit 0']
        script = self.write("typed.sh", "\n".join([*start, *lines, ""]))
        script.chmod(0o700)
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        subprocess.run(
            ["setsid", "--ctty", "--wait", *SHELLS[shell]],
            cwd=self.folder,
            env=self.slurm.environment | {"SHELL": str(script)},
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            timeout=120,
            check=True,
        )

    def assert_ran(self, log, ranks):
        self.assertIn(f"on {ranks} of", text_of(self.folder / log))
        self.assertEqual(text_of(self.folder / log).count("The results are in"), 1, text_of(self.folder / log))

    def test_each_way_to_start_from_each_shell_has_its_own_ranks(self):
        script = shlex.quote(str(SOURCE / "slurm/rulegen.sbatch"))
        for number, shell in enumerate(SHELLS):
            with self.subTest(shell):
                run = f"{PROGRAM} run job.yaml --out {number}"
                submit = "sbatch --parsable --ntasks=3"
                self.type_in(
                    shell,
                    [
                        f"{run}-typed >typed-{number}.log 2>&1",
                        f"srun --overlap --mpi=pmix --ntasks=2 {run}-step >step-{number}.log 2>&1 </dev/null",
                        f"{submit} -o shipped-{number}.log {script} job.yaml --out {number}-shipped >jobs",
                        f"{submit} -o own-{number}.log --wrap {shlex.quote(f'srun --mpi=pmix {run}-own')} >>jobs",
                        f"{submit} -o plain-{number}.log --wrap {shlex.quote(f'{run}-plain')} >>jobs",
                    ],
                )
                for job in text_of(self.folder / "jobs").split():
                    self.slurm.wait_until_ended(job)
                for log, ranks in (("typed", 1), ("step", 2), ("shipped", 3), ("own", 3), ("plain", 1)):
                    self.assert_ran(f"{log}-{number}.log", "1 rank" if ranks == 1 else f"{ranks} ranks")
