"""A throwaway OpenArena dedicated server on loopback, read through its own games.log."""

import os
import re
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

BINARY = "/usr/games/openarena-server"
CHARACTERS = ["Sarge", "Grism", "Kyonshi", "Major", "Merman", "Sergei", "Gargoyle", "Penguin"]
LOG_LINE = re.compile(
    r"[\s,]*(\d+):(\d\d) (\w+): ?(.*)"
)  # harvester leaves a comma before some lines


def free_port() -> int:
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


class Server:
    """Runs `script` (console lines) in a fresh home directory; stopped and removed on exit."""

    def __init__(
        self, script: list[str], paks: tuple[str, ...] = (), env: dict[str, str] | None = None
    ):
        if not os.path.exists(BINARY):
            raise SystemExit(
                "openarena-server is missing: apt-get install openarena-server openarena-oacmp1"
            )
        self.home = Path(tempfile.mkdtemp(prefix="referee-"))
        self.game_dir = self.home / "baseoa"
        self.game_dir.mkdir()
        for pak in paks:
            shutil.copy(pak, self.game_dir)
        masters = [f'set sv_master{n} ""' for n in range(1, 6)]
        (self.game_dir / "referee.cfg").write_text("\n".join(masters + script) + "\n")
        self.port = free_port()
        self._read = 0
        settings = {
            "dedicated": 1,
            "net_enabled": 1,
            "net_ip": "127.0.0.1",
            "net_port": self.port,
            "fs_homepath": self.home,
            "sv_maxclients": 32,
        }
        argv = [BINARY] + [str(word) for pair in settings.items() for word in ("+set", *pair)]
        self.process = subprocess.Popen(
            argv + ["+exec", "referee.cfg"],
            stdin=subprocess.PIPE,
            text=True,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env={**os.environ, **(env or {})},
        )

    def command(self, line: str) -> None:
        assert self.process.stdin
        self.process.stdin.write(line + "\n")
        self.process.stdin.flush()

    def new_events(self) -> list[tuple[int, str, str]]:
        """Whole log lines since the last call, as (game second, kind, rest of the line)."""
        try:
            fresh = (self.game_dir / "games.log").read_bytes()[self._read :]
        except FileNotFoundError:
            return []
        fresh = fresh[: fresh.rfind(b"\n") + 1]
        self._read += len(fresh)
        lines = map(LOG_LINE.match, fresh.decode("latin-1").splitlines())
        return [(int(m[1]) * 60 + int(m[2]), m[3], m[4]) for m in lines if m]

    def __enter__(self) -> "Server":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()
        shutil.rmtree(self.home)
