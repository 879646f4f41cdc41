"""Runs a command while a private Slurm of one node is up, and exits as the command does.

The daemons run as the current user, listen on loopback, and need neither systemd nor cgroups.
Jobs are cancelled and daemons stopped at the end. A job that the command left is a failure.
"""

import argparse
import os
import pwd
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

PATIENCE_SECONDS = 60
LOOPBACK = "0100007F"  # as /proc/net/tcp spells it

CONFIGURATION = """\
ClusterName=test
SlurmctldHost=0x7f000001(127.0.0.1)
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser={user}
SlurmdUser={user}
AuthInfo=socket={folder}/munge.socket
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
PlugStackConfig={folder}/plugstack.conf
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0,sched_interval=1
SlurmdParameters=config_overrides
ReturnToService=2
KillWait=5
NodeName=0x7f000001 NodeAddr=127.0.0.1 CPUs=2
PartitionName=main Nodes=0x7f000001 Default=YES State=UP
"""


def free_ports() -> list[int]:
    with socket.socket() as first, socket.socket() as second:
        first.bind(("127.0.0.1", 0))
        second.bind(("127.0.0.1", 0))
        return [first.getsockname()[1], second.getsockname()[1]]


def listening_addresses(port: int) -> set[str]:
    addresses = set()
    for table in Path("/proc/net").glob("tcp*"):
        for line in table.read_text().splitlines()[1:]:
            _, local, _, state = line.split()[:4]
            address, hex_port = local.split(":")
            if state == "0A" and int(hex_port, 16) == port:
                addresses.add(address)
    return addresses


def wait_until(what: str, condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            sys.exit(f"gave up waiting for {what}")
        time.sleep(0.1)


def ask(*command: str) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.strip()


@contextmanager
def daemon(folder: Path, preload: Path, name: str, *arguments: str) -> Iterator[None]:
    log = folder / f"{name}.log"
    with log.open("w") as output:
        # It ends with this script even if the script is killed outright.
        process = subprocess.Popen(
            ["setpriv", "--pdeathsig", "TERM", f"/usr/sbin/{name}", *arguments],
            env={**os.environ, "LD_PRELOAD": str(preload)},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            cwd=folder,
            start_new_session=True,
        )
    try:
        yield
    except BaseException:
        print(f"--- {name}", *log.read_text().splitlines()[-20:], sep="\n", file=sys.stderr)
        raise
    finally:
        process.terminate()
        try:
            process.wait(PATIENCE_SECONDS)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


def cancel_jobs() -> None:
    subprocess.run(["scancel", "--partition=main"], check=True)
    wait_until("the jobs to end", lambda: not ask("squeue", "--noheader"))


def start_cluster(stack: ExitStack, compiler: str) -> None:
    # Not in TMPDIR: munged needs a short path for its socket, which everyone can follow.
    temporary = tempfile.TemporaryDirectory(prefix="tailor-slurm-", dir="/tmp")
    folder = Path(stack.enter_context(temporary))
    folder.chmod(0o711)
    preload = folder / "localhost.so"
    source = Path(__file__).with_name("slurm_localhost.c")
    subprocess.run([compiler, "-shared", "-fPIC", source, "-o", preload], check=True)

    ports = free_ports()
    user = pwd.getpwuid(os.getuid()).pw_name
    (folder / "slurm.conf").write_text(CONFIGURATION.format(ports=ports, user=user, folder=folder))
    (folder / "state").mkdir()
    (folder / "spool").mkdir()
    (folder / "munge.key").touch(0o600)
    (folder / "munge.key").write_bytes(os.urandom(128))
    # Nothing may lead the clients to another cluster.
    for name in list(os.environ):
        if name.startswith(("SLURM", "SBATCH_", "SQUEUE_", "SCANCEL_", "SINFO_")):
            del os.environ[name]
    os.environ["SLURM_CONF"] = str(folder / "slurm.conf")
    # srun listens too, for its job's output.
    (folder / "srun").write_text(f'#!/bin/sh\nLD_PRELOAD={preload} exec /usr/bin/srun "$@"\n')
    (folder / "srun").chmod(0o755)
    os.environ["PATH"] = os.pathsep.join([str(folder), os.environ["PATH"]])

    files = [f"--{kind}-file={folder}/munge.{kind}" for kind in ("key", "pid", "seed")]
    munge_socket = folder / "munge.socket"
    stack.enter_context(
        daemon(folder, preload, "munged", "--foreground", f"--socket={munge_socket}", *files)
    )
    wait_until("munged", munge_socket.exists)
    for name, port in zip(("slurmctld", "slurmd"), ports):
        stack.enter_context(daemon(folder, preload, name, "-D"))
        wait_until(name, lambda: listening_addresses(port))
        if listening_addresses(port) != {LOOPBACK}:
            sys.exit(f"{name} listens beyond loopback")
    wait_until("the node", lambda: ask("sinfo", "--noheader", "--format=%T") == "idle")
    stack.callback(cancel_jobs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cc", required=True, help="a C compiler")
    parser.add_argument("command", nargs=argparse.REMAINDER)
    arguments = parser.parse_args()
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: sys.exit("terminated"))
    with ExitStack() as stack:
        start_cluster(stack, arguments.cc)
        status = subprocess.call(arguments.command)
        if status != 0:
            sys.exit(status)
        if left := ask("squeue", "--noheader", "--states=PENDING,RUNNING"):
            sys.exit(f"jobs were left behind:\n{left}")


if __name__ == "__main__":
    main()
