"""Runs a command and measures the CPU time and memory of its whole process tree."""

import contextlib
import hashlib
import os
import shlex
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]


class BenchError(Exception):
    """A failure that the message explains without a traceback."""


class Stopped(Exception):
    """The run is ending, so a command's failure says nothing about the command."""


@dataclass(frozen=True)
class Usage:
    cpu_seconds: float
    peak_bytes: int


def total_usage(steps: Iterable[Usage]) -> Usage:
    steps = list(steps)
    return Usage(sum(s.cpu_seconds for s in steps), max(s.peak_bytes for s in steps))


@dataclass(frozen=True)
class Finished:
    status: int
    stdout: bytes
    stderr: bytes
    usage: Usage
    timed_out: bool

    def stdout_digest(self) -> str:
        return hashlib.sha256(self.stdout).hexdigest()

    def problem(self) -> str:
        if self.timed_out:
            return "timed out"
        ending = f"signal {-self.status}" if self.status < 0 else f"exit status {self.status}"
        output = (self.stderr or self.stdout).decode(errors="replace").strip()
        return f"{ending}\n{output[-2000:]}".strip()


_running: set[int] = set()
_stopping = threading.Event()


def _kill_group(leader: int) -> None:
    with contextlib.suppress(ProcessLookupError):
        os.killpg(leader, signal.SIGKILL)


def stop_all() -> None:
    """Ends the commands of every thread: they have their own groups, so Ctrl-C misses them."""
    _stopping.set()
    for leader in list(_running):
        _kill_group(leader)


def run_all(steps: Iterable[Callable[[], None]], jobs: int, after_each: Callable[[], None]) -> None:
    with ThreadPoolExecutor(jobs) as pool:
        try:
            for future in as_completed([pool.submit(step) for step in steps]):
                future.result()
                after_each()
        except BaseException:
            stop_all()
            pool.shutdown(cancel_futures=True)
            raise


@contextlib.contextmanager
def on_one_core(turn: int) -> Iterator[None]:
    """For this thread's commands. The cores of a shared machine differ in speed by up to 40%."""
    cores = sorted(os.sched_getaffinity(0))
    os.sched_setaffinity(0, [cores[turn % len(cores)]])
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def run(command: Command, cwd: Path, stdin: bytes = b"", timeout: float = 3600) -> Finished:
    if _stopping.is_set():
        raise Stopped
    # Files, not pipes: nothing has to drain them while wait4 blocks.
    with (tempfile.TemporaryFile() as source, tempfile.TemporaryFile() as stdout,
          tempfile.TemporaryFile() as stderr):
        source.write(stdin)
        source.seek(0)
        try:
            child = subprocess.Popen(command, cwd=cwd, stdin=source, stdout=stdout, stderr=stderr,
                                     env={**os.environ, "LC_ALL": "C"}, start_new_session=True)
        except OSError as error:
            raise BenchError(f"cannot run {command[0]}: {error.strerror}") from error
        _running.add(child.pid)
        expired = threading.Event()

        def expire() -> None:
            expired.set()
            _kill_group(child.pid)

        timer = threading.Timer(0 if _stopping.is_set() else timeout, expire)
        timer.daemon = True
        timer.start()
        _, status, used = os.wait4(child.pid, 0)
        timer.cancel()
        _running.discard(child.pid)
        child.returncode = os.waitstatus_to_exitcode(status)
        if _stopping.is_set():
            raise Stopped
        stdout.seek(0)
        stderr.seek(0)
        return Finished(child.returncode, stdout.read(), stderr.read(),
                        Usage(used.ru_utime + used.ru_stime, used.ru_maxrss * 1024),
                        expired.is_set())


def run_ok(command: Command, cwd: Path, stdin: bytes = b"", timeout: float = 3600) -> Finished:
    """Like run, but any status other than 0 is an error."""
    finished = run(command, cwd, stdin, timeout)
    if finished.status != 0:
        line = shlex.join(map(str, command))
        raise BenchError(f"{Path(command[0]).name}: {finished.problem()}\nin: {line[:400]}")
    return finished


def run_aloud(command: Command, cwd: Path) -> None:
    """For a long command that shows its own progress, and saves its work when it is interrupted."""
    with subprocess.Popen(command, cwd=cwd, stdin=subprocess.DEVNULL, stdout=sys.stderr,
                          env={**os.environ, "LC_ALL": "C"}) as child:
        try:
            child.wait()
        except KeyboardInterrupt:
            # Ctrl-C has reached it too, but a signal sent to this process alone has not.
            with contextlib.suppress(subprocess.TimeoutExpired):
                child.wait(timeout=2)
            child.terminate()
            child.wait()
            raise
    if child.returncode != 0:
        line = shlex.join(map(str, command))
        raise BenchError(f"exit status {child.returncode}\nin {cwd}: {line[:400]}")
