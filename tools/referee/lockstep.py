"""The clock of a match: the real one, or a virtual one that skips the waits. See lockstep.c."""

import itertools
import mmap
import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

SERVER, CLIENT = 0, 1
NOW, HURRY_UNTIL = 0, 1
POLL_SECONDS = 0.02
STALL_SECONDS = 20
PROCESSORS = itertools.cycle(sorted(os.sched_getaffinity(0)))
HELP = "skip the waits, with the server and the client on one virtual clock; needs cc"


class Clock:
    """Real time."""

    def environment(self, side: int) -> dict[str, str]:
        """The environment for the SERVER's or the CLIENT's process."""
        return dict(os.environ)

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)


class VirtualClock(Clock):
    """Runs as fast as it can during `sleep`, and at the real pace otherwise."""

    def __init__(self, folder: Path) -> None:
        self.library, self.file = folder / "lockstep.so", folder / "clock"
        self.processor = next(PROCESSORS)
        source = Path(__file__).with_suffix(".c")
        subprocess.run(["cc", "-O2", "-shared", "-fPIC", "-o", self.library, source], check=True)
        self.file.write_bytes(bytes(mmap.PAGESIZE))
        with self.file.open("r+b") as file:
            self.microseconds = memoryview(mmap.mmap(file.fileno(), 0)).cast("q")

    def environment(self, side: int) -> dict[str, str]:
        return os.environ | {
            "LD_PRELOAD": str(self.library),
            "LOCKSTEP_FILE": str(self.file),
            "LOCKSTEP_PROCESSOR": str(self.processor),
            "LOCKSTEP_SIDE": str(side),
        }

    def sleep(self, seconds: float) -> None:
        reached, reached_at = self.microseconds[NOW], time.monotonic()
        end = self.microseconds[HURRY_UNTIL] = reached + int(seconds * 1e6)
        while reached < end:
            time.sleep(POLL_SECONDS)
            if self.microseconds[NOW] > reached:
                reached, reached_at = self.microseconds[NOW], time.monotonic()
            elif time.monotonic() > reached_at + STALL_SECONDS:
                raise SystemExit("lockstep: the server or the client has stopped")


@contextmanager
def open_clock(is_virtual: bool) -> Iterator[Clock]:
    with tempfile.TemporaryDirectory(prefix="lockstep-") as folder:
        yield VirtualClock(Path(folder)) if is_virtual else Clock()
