"""A throwaway Half-Life server with the plug-in, made of links to an installed Xash3D FWGS."""

import os
import re
import shutil
import subprocess
import tempfile
import threading
from dataclasses import dataclass
from pathlib import Path
from types import TracebackType

GAME = "valve"
# These are written to, or would change the match.
LEFT_OUT = {"logs", "addons", "bot.cfg", "fragmind.cfg", "grave_bot.cfg", "fragmind_cache"}
# The server runs in a network namespace that has only loopback.
ISOLATED = [
    "unshare",
    "--map-root-user",
    "--net",
    "sh",
    "-c",
    'ip link set lo up && exec "$@"',
    "-",
]
KILL = re.compile(r'"(.+?)<\d+><.*?><.*?>" killed "(.+?)<\d+><.*?><.*?>" with "(.*?)"')
SUICIDE = re.compile(r'"(.+?)<\d+><.*?><.*?>" committed suicide with "(.*?)"')
FAILURE_SIGNS = ("fragmind: no bots on", "fragmind: stopped", "Crash: signal")
ANSWER_SECONDS = 60


@dataclass
class Setup:
    installed: Path
    plugin: Path
    game_library: Path
    metamod: Path | None
    speed: int
    commands: list[str]


@dataclass
class Kill:
    killer: str
    victim: str
    weapon: str


class Server:
    """Runs on one of `maps` from the start; stopped and removed on exit."""

    def __init__(self, setup: Setup, maps: list[Path], settings: list[str]):
        self.folder = tempfile.TemporaryDirectory(prefix="referee-")
        self.home = Path(self.folder.name)
        self.game = self.home / GAME
        self.link_files(setup.installed, maps)
        (self.game / "fragmind.cfg").write_text("".join(f"{line}\n" for line in settings))

        command = [*ISOLATED, "./xash", *self.load_arguments(setup), "-ip", "127.0.0.1"]
        command += ["+sv_lan", "1", "+public", "0", "+maxplayers", "16", "+log", "on"]
        for line in setup.commands:
            command += f"+{line}".split()
        command += ["+map", maps[0].stem]
        variables = {"LD_LIBRARY_PATH": ".", "FRAGMIND_GAME_LIBRARY": str(setup.game_library)}
        self.process = subprocess.Popen(
            command,
            cwd=self.home,
            env=os.environ | variables,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        )
        self.output: list[str] = []
        self.wait_for("fragmind: playing")
        # Each frame still lasts a hundredth of a game second.
        self.send(f"sys_timescale {setup.speed}; sys_ticrate {100 * setup.speed}")
        self.send("sv_hibernate_when_empty 0")

    def link_files(self, installed: Path, maps: list[Path]) -> None:
        (self.game / "maps").mkdir(parents=True)
        for path in installed.iterdir():
            if path.is_file():
                shutil.copy(path, self.home)
        for path in (installed / GAME).iterdir():
            if path.is_file() and path.name not in LEFT_OUT:
                shutil.copy(path, self.game)
            elif path.name not in LEFT_OUT | {"maps"}:
                (self.game / path.name).symlink_to(path)
        for path in maps:
            (self.game / "maps" / path.name).symlink_to(path)

    def load_arguments(self, setup: Setup) -> list[str]:
        if setup.metamod is None:
            return ["-dll", str(setup.plugin)]
        folder = self.game / "addons/metamod"
        (folder / "dlls").mkdir(parents=True)
        metamod = shutil.copy(setup.metamod, folder / "dlls")
        shutil.copy(setup.plugin, folder)
        shutil.copy(setup.game_library, folder)
        (folder / "plugins.ini").write_text(f"linux addons/metamod/{setup.plugin.name}\n")
        (folder / "config.ini").write_text(f"gamedll addons/metamod/{setup.game_library.name}\n")
        return ["-dll", str(metamod)]

    def send(self, command: str) -> None:
        assert self.process.stdin is not None
        self.process.stdin.write(f"{command}\n")
        self.process.stdin.flush()

    def wait_for(self, *texts: str, seconds: float = ANSWER_SECONDS) -> str:
        """Returns the next line of the server's console that has all of `texts`."""
        watchdog = threading.Timer(seconds, self.process.kill)
        watchdog.start()
        try:
            return self.read_until(texts)
        finally:
            watchdog.cancel()

    def read_until(self, texts: tuple[str, ...]) -> str:
        assert self.process.stdout is not None
        for line in self.process.stdout:
            self.output.append(line)
            if all(text in line for text in texts):
                return line
            if any(sign in line for sign in FAILURE_SIGNS):
                break
        last_lines = "".join(self.output[-20:])
        self.process.kill()
        raise SystemExit(f"the server has failed before printing {texts[0]!r}:\n{last_lines}")

    def play(self, seconds: float) -> str:
        """Lets game time pass, and returns the first line of the plug-in's status."""
        self.send(f'fragmind "wait {seconds}; status"')
        return self.wait_for("frames: ", seconds=seconds + ANSWER_SECONDS)

    def memory_megabytes(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("VmRSS:")[1].split()[0]) / 1024

    def stop(self) -> int:
        self.process.communicate("quit\n", timeout=ANSWER_SECONDS)
        return self.process.returncode

    def kills(self) -> list[Kill]:
        """Reads the server's log. Whoever kills themself is their own killer."""
        files = sorted((self.game / "logs").iterdir())
        log = "".join(file.read_text(errors="replace") for file in files)
        suicides = [Kill(name, name, weapon) for name, weapon in SUICIDE.findall(log)]
        return [Kill(*groups) for groups in KILL.findall(log)] + suicides

    def __enter__(self) -> "Server":
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self.process.kill()
        self.process.wait()
        self.folder.cleanup()
