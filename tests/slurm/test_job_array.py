"""Runs data/slurm/basin-sweep.sbatch on a one-node Slurm that it starts and stops itself.

It is optional: it needs root and Debian's slurmctld, slurmd, slurm-client and munge, and runs only
with BASIN_TEST_SLURM=1. The daemons have their own key, folder and loopback ports.
"""

import ipaddress
import os
import socket
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

SKIPPED = 77
SCRIPT = Path(__file__).resolve().parents[2] / "data/slurm/basin-sweep.sbatch"
SWEEP = (
    "categories --networks 4 --task naming --damage ablate@visual --levels 0:1:5 --by domain"
).split()
CONFIGURATION = """
ClusterName=basin-test
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket={home}/munge.socket
StateSaveLocation={home}
SlurmdSpoolDir={home}/spool
SlurmctldPidFile={home}/slurmctld.pid
SlurmdPidFile={home}/slurmd.pid
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName={host} NodeAddr=127.0.0.1 CPUs=2
PartitionName=only Nodes=ALL Default=YES
"""


def find_free_ports():
    with socket.socket() as first, socket.socket() as second:
        for listener in first, second:
            listener.bind(("127.0.0.1", 0))
        return [listener.getsockname()[1] for listener in (first, second)]


class JobArrayTest(unittest.TestCase):
    def run_here(self, *command, check=True, **environment):
        return subprocess.run(
            [str(part) for part in command],
            cwd=self.home,
            env={**self.environment, **environment},
            check=check,
            capture_output=True,
            text=True,
            timeout=200,
        )

    def start(self, *command):
        daemon = subprocess.Popen(command, env=self.environment, stderr=subprocess.DEVNULL)
        self.addCleanup(daemon.wait)
        self.addCleanup(daemon.terminate)

    def wait(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.1)

    def setUp(self):
        self.home = home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        home.chmod(0o755)
        host = socket.gethostname().split(".")[0]
        (home / "slurm.conf").write_text(
            CONFIGURATION.format(host=host, home=home, ports=find_free_ports())
        )
        self.environment = {**os.environ, "SLURM_CONF": str(home / "slurm.conf")}
        (home / "munge.key").touch(0o600)
        (home / "munge.key").write_bytes(os.urandom(128))
        files = [f"--{kind}-file={home}/munge.{kind}" for kind in ("key", "pid", "seed")]
        self.start("munged", "--foreground", f"--socket={home}/munge.socket", *files)
        self.wait((home / "munge.socket").exists)
        self.start("slurmctld", "-D")
        self.start("slurmd", "-D")
        self.wait(lambda: "idle" in self.run_here("sinfo", check=False).stdout)

    def test_array_and_merge_equal_one_run(self):
        cli = os.environ["BASIN_CLI"]
        self.run_here(cli, "sweep", *SWEEP, "--out", "whole")

        self.run_here(
            "sbatch", "--wait", "--array=1,3", SCRIPT, *SWEEP, "--out", "shards", BASIN_SHARDS="3"
        )
        early = self.run_here(cli, "merge", "shards", check=False)
        self.assertEqual(early.returncode, 1)
        self.assertIn("unfinished: 2/3.", early.stderr)

        submit = ["sbatch", "--parsable", "--array=1-3", SCRIPT, *SWEEP, "--out", "shards"]
        after = "--dependency=afterok:" + self.run_here(*submit).stdout.strip()
        self.run_here("sbatch", "--wait", after, "--wrap", '"$BASIN_CLI" merge shards')
        for name in "trials.csv", "summary.csv", "figure.svg":
            merged = (self.home / "shards" / name).read_bytes()
            self.assertEqual(merged, (self.home / "whole" / name).read_bytes(), name)


if __name__ == "__main__":
    if os.environ.get("BASIN_TEST_SLURM") != "1":
        print("Skipped: set BASIN_TEST_SLURM=1 to start a one-node Slurm.")
        sys.exit(SKIPPED)
    # Slurm listens at the address of the host's name.
    if not ipaddress.ip_address(socket.gethostbyname(socket.gethostname())).is_loopback:
        print("Skipped: this host's name does not resolve to a loopback address.")
        sys.exit(SKIPPED)
    unittest.main(verbosity=2)
