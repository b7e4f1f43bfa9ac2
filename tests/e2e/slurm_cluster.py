"""A real SLURM of two nodes on loopback, private to one test class."""

import getpass
import os
import shutil
import socket
import subprocess
import tempfile
import unittest
from contextlib import ExitStack
from pathlib import Path

from support import ENVIRONMENT, RULEGEN, ProgramTest, wait_for

SEARCH_PATH = os.pathsep.join([os.environ["PATH"], "/usr/sbin"])
HAS_SLURM = all(shutil.which(name, path=SEARCH_PATH) for name in ("munged", "slurmctld", "slurmd", "sbatch"))
NODES = ("n1", "n2")
ENDED = ("COMPLETED", "FAILED", "CANCELLED", "TIMEOUT", "NODE_FAIL")

CONFIGURATION = """\
ClusterName=private
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={ports[0]}
SlurmUser={user}
SlurmdUser={user}
AuthInfo=socket={folder}/munge.sock,cred_expire=5
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool/%n
TmpFS={folder}/tmp/%n
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd-%n.pid
SlurmctldLogFile={folder}/slurmctld.log
SlurmdLogFile={folder}/slurmd-%n.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1,sched_min_interval=0
PreemptType=preempt/partition_prio
PreemptMode=REQUEUE
MessageTimeout=60
LaunchParameters=use_interactive_step
ReturnToService=2
NodeName=n1 NodeHostname={host} NodeAddr=127.0.0.1 Port={ports[1]} CPUs=8
NodeName=n2 NodeHostname={host} NodeAddr=127.0.0.1 Port={ports[2]} CPUs=8
PartitionName=normal Nodes=n1,n2 Default=YES PriorityTier=1
PartitionName=urgent Nodes=n1,n2 PriorityTier=2
"""


def free_ports(count):
    with ExitStack() as held:
        sockets = [held.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [each.getsockname()[1] for each in sockets]


class SlurmCluster:
    """Its jobs find the program under test in RULEGEN. The `urgent` partition pre-empts the default one."""

    def __enter__(self):
        with ExitStack() as stack:
            self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="rulegen-slurm-")))
            self.configure()
            self.start_daemons(stack)
            stack.callback(self.cancel_all)
            self.cleanup = stack.pop_all()
        return self

    def __exit__(self, *_):
        self.cleanup.close()

    def configure(self):
        for name in ("state", *(f"{kind}/{node}" for kind in ("spool", "tmp") for node in NODES)):
            (self.folder / name).mkdir(parents=True)
        (self.folder / "munge.key").write_bytes(os.urandom(128))
        (self.folder / "munge.key").chmod(0o600)
        host = socket.gethostname().split(".")[0]
        text = CONFIGURATION.format(host=host, user=getpass.getuser(), folder=self.folder, ports=free_ports(3))
        (self.folder / "slurm.conf").write_text(text, encoding="utf-8")
        self.environment = {
            **{name: value for name, value in ENVIRONMENT.items() if not name.startswith(("SLURM_", "SBATCH_"))},
            "PATH": SEARCH_PATH,
            "SLURM_CONF": str(self.folder / "slurm.conf"),
            "RULEGEN": RULEGEN,
            # Two nodes that are one machine cannot share memory.
            "OMPI_MCA_btl": "self,tcp",
            "OMPI_MCA_btl_tcp_if_include": "lo",
            "PRTE_MCA_prte_if_include": "lo",
        }

    def start_daemons(self, stack):
        def start(*command):
            daemon = subprocess.Popen(
                command, env=self.environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
            )
            stack.enter_context(daemon)
            stack.callback(daemon.terminate)

        files = {"socket": "sock", "key-file": "key", "pid-file": "pid", "seed-file": "seed"}
        start("munged", "-F", "-f", *(f"--{option}={self.folder}/munge.{end}" for option, end in files.items()))
        wait_for((self.folder / "munge.sock").exists, "munged to start")
        start("slurmctld", "-D", "-c")
        for node in NODES:
            start("slurmd", "-D", "-N", node)
        wait_for(lambda: self.run("sinfo", "-hN", "-p", "normal", "-o", "%T", check=False) == "idle\nidle", "nodes")

    def cancel_all(self):
        self.run("scancel", "--user", getpass.getuser())
        wait_for(self.idle, "the jobs to end")

    def run(self, *command, cwd=None, environment=None, check=True):
        """Runs a SLURM command, or a script that calls some, and returns its output."""
        done = subprocess.run(
            [str(part) for part in command],
            cwd=cwd,
            env={**self.environment, **(environment or {})},
            capture_output=True,
            encoding="utf-8",
            timeout=300,
            check=False,
        )
        if check and done.returncode != 0:
            raise AssertionError(f"{command} exited {done.returncode}: {done.stderr}")
        return done.stdout.strip()

    def submit(self, *arguments, cwd, environment=None):
        """Returns the job's number."""
        return self.run("sbatch", "--parsable", *arguments, cwd=cwd, environment=environment)

    def describe(self, job):
        """The fields of `scontrol show job`, such as JobState, ExitCode and Restarts."""
        words = self.run("scontrol", "-o", "show", "job", job).split()
        return dict(word.split("=", 1) for word in words if "=" in word)

    def idle(self):
        """Whether no job is waiting or running."""
        return not self.run("squeue", "-h")

    def ended(self, job):
        return self.describe(job)["JobState"] in ENDED

    def wait_until_ended(self, job):
        wait_for(lambda: self.ended(job), f"job {job} to end", pause=0.25)
        return self.describe(job)


@unittest.skipUnless(HAS_SLURM, "SLURM's daemons are not installed")
class SlurmTest(ProgramTest):
    """The tests of a class share `self.slurm`."""

    @classmethod
    def setUpClass(cls):
        stack = ExitStack()
        cls.addClassCleanup(stack.close)
        cls.slurm = stack.enter_context(SlurmCluster())
