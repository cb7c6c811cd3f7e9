#!/usr/bin/env python3
"""Reads a QuakeWorld server demo (.mvd or .mvd.gz) into one track for each player.

mvd.py DEMO...    prints a line of JSON about each
"""

import gzip
import json
import struct
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

FTE_TAG, FTE2_TAG, MVDSV_TAG = (
    int.from_bytes(tag, "little") for tag in (b"FTEX", b"FTE2", b"MVD1")
)
FTE_FLOAT_COORDS = 0x8000
STAT_HEALTH, STAT_WEAPON = 0, 10
HIDDEN_MATCH_REPORT, HIDDEN_HIT = 3, 7
EFFECT_LIGHTNING, CAUSE_LIGHTNING = 6, 8
ACTIONS = {
    "weapons/guncock.wav": "sg",
    "weapons/shotgn2.wav": "ssg",
    "weapons/rocket1i.wav": "ng",
    "weapons/spike2.wav": "sng",
    "weapons/grenade.wav": "gl",
    "weapons/sgun1.wav": "rl",
    "weapons/lstart.wav": "lg",
    "player/plyrjmp8.wav": "jump",
}
# Messages that are passed over, by their fields: b a byte, c a coordinate, a an angle, s a string.
BASELINE = "bbbb" + "ca" * 3
SKIPPED = {
    1: "",
    2: "s",
    5: "bb",
    8: "bs",
    10: "baaa",
    12: "bs",
    14: "bbb",
    16: "bb",
    19: "bbccc",
    20: BASELINE,
    22: "bb" + BASELINE,
    24: "b",
    26: "s",
    27: "",
    28: "",
    29: "cccbbb",
    31: "s",
    32: "b",
    33: "",
    34: "",
    35: "",
    36: "bbb",
    37: "bbbbb",
    39: "bb",
    44: "b",
    49: "bbbb",
    50: "bbbb",
    53: "bb",
}
# Quake's font: the upper half repeats the lower in another colour, and the control codes hold
# brackets and digits.
PLAIN = bytes((b"_" * 16 + b"[]0123456789_<=>" + bytes(range(32, 127)) + b"_") * 2)


class DemoError(ValueError):
    """The file is not an MVD that this reader understands."""


@dataclass(frozen=True)
class Track:
    """One player, with a row for each demo frame that they are in."""

    name: str
    is_bot: bool
    time: Floats  # seconds since the start of the demo
    position: Floats  # x, y, z
    view: Floats  # pitch (down is positive) and yaw, in degrees
    alive: NDArray[np.bool_]
    in_match: NDArray[np.bool_]  # false during warm-up, countdown and intermission
    # Quake's item bit: 1 shotgun ... 32 rocket launcher, 64 lightning gun, 4096 axe.
    weapon: NDArray[np.int64]
    # Jumps and shots. The lightning gun has an "lg" for each burst and a "beam" for each shot.
    actions: list[tuple[float, str]]


@dataclass(frozen=True)
class Demo:
    info: dict[str, str]  # the server's settings as the demo starts
    seconds: float
    tracks: list[Track]
    report: dict[str, Any] | None  # KTX's statistics of the match
    lightning: tuple[int, int]  # all players' hits and shots; old demos record no hits


class Cursor:
    def __init__(self, data: bytes) -> None:
        self.data, self.at = data, 0

    def more(self) -> bool:
        return self.at < len(self.data)

    def take(self, count: int) -> bytes:
        self.at += count
        if self.at > len(self.data):
            raise EOFError
        return self.data[self.at - count : self.at]

    def number(self, size: int, signed: bool = False) -> int:
        return int.from_bytes(self.take(size), "little", signed=signed)

    def text(self) -> str:
        end = self.data.find(0, self.at)
        if end < 0:
            raise EOFError
        return self.take(end + 1 - self.at)[:-1].translate(PLAIN).decode()


@dataclass
class Player:
    """What is known so far of whoever is in a slot. The demo sends only what changes."""

    user: int = -1
    info: dict[str, str] = field(default_factory=dict)
    rows: list[tuple[float, ...]] = field(default_factory=list)
    actions: list[tuple[float, str]] = field(default_factory=list)

    def track(self) -> Track:
        table = np.array(self.rows)
        table = table[
            np.diff(table[:, 0], append=np.inf) > 0
        ]  # of rows with one time, the last counts
        name = self.info.get("name", "")
        is_bot = "*bot" in self.info or name.startswith("[bot]")
        return Track(
            name,
            is_bot,
            table[:, 0],
            table[:, 1:4],
            table[:, 4:6],
            table[:, 6] > 0,
            table[:, 7] > 0,
            table[:, 8].astype(np.int64),
            self.actions,
        )


def settings(text: str) -> dict[str, str]:
    words = text.split("\\")[1:]
    return dict(zip(words[::2], words[1::2], strict=False))


def blocks(data: bytes) -> Iterator[tuple[float, int | None, bytes]]:
    """Time, addressed slot (None for KTX's hidden data) and contents of each block. A cut-off
    end is dropped.
    """
    file, milliseconds = Cursor(data), 0
    try:
        while file.more():
            milliseconds += file.number(1)
            slot, kind = divmod(file.number(1), 8)
            if kind == 2:
                file.take(8)
                continue
            if kind in (0, 7):
                raise DemoError(f"a block of kind {kind} at byte {file.at}")
            hidden = kind == 3 and file.number(4) == 0
            yield milliseconds / 1000, None if hidden else slot, file.take(file.number(4))
    except EOFError:
        return


class Reader:
    """Follows the server's messages."""

    def __init__(self) -> None:
        self.time = 0.0
        self.sizes = {"b": 1, "c": 2, "a": 1}
        self.info: dict[str, str] = {}
        self.playing = True
        self.sounds = [""]
        self.slots = [Player() for _ in range(32)]
        self.gone: list[Player] = []
        self.poses = [[0.0] * 6 for _ in range(32)]
        self.stats: list[dict[int, int]] = [{} for _ in range(32)]
        self.report = b""
        self.lightning_hits = self.lightning_shots = 0

    def skip(self, block: Cursor, fields: str) -> None:
        for kind in fields:
            block.text() if kind == "s" else block.take(self.sizes[kind])

    def hidden(self, block: Cursor) -> None:
        with suppress(EOFError):  # some servers write the record of a pause without its length
            while block.more():
                size, kind = block.number(4), block.number(2)
                body = block.take(size)
                if kind == HIDDEN_MATCH_REPORT:
                    self.report += body[2:]
                elif kind == HIDDEN_HIT and self.playing:
                    cause, attacker, victim, _damage = struct.unpack("<Hhhh", body)
                    self.lightning_hits += cause & 0x7FFF == CAUSE_LIGHTNING and attacker != victim

    def message(self, block: Cursor, slot: int) -> None:
        match code := block.number(1):
            case 42:
                self.player(block)
            case 47 | 48:
                self.entities(block, code == 48)
            case 3 | 38:
                stat = block.number(1)
                self.stats[slot][stat] = (
                    block.number(1) if code == 3 else block.number(4, signed=True)
                )
            case 6:
                self.sound(block)
            case 9:
                if (line := block.text()).startswith("fullserverinfo"):
                    self.info = settings(line.split('"')[1])
                    self.status(self.info.get("status", ""))
            case 11:
                self.server(block)
            case 23:
                kind = block.number(1)
                if kind in (5, 6, 9):
                    self.beam(block, kind)
                else:
                    self.skip(block, "bccc" if kind in (2, 12) else "ccc")
            case 30:
                self.skip(block, "cccaaa")
                self.playing = False
            case 40:
                slot, user, info = block.number(1), block.number(4), settings(block.text())
                if info and user != self.slots[slot].user:
                    self.gone.append(self.slots[slot])
                    self.slots[slot] = Player(user)
                self.slots[slot].info.update(info)
            case 43 | 54:
                block.take(block.number(1) * (6 if code == 43 else 7))
            case 45 | 46:
                block.take(1)
                names = list(iter(block.text, ""))
                block.take(1)
                self.sounds += names if code == 46 else []
            case 51:
                slot, key, value = block.number(1), block.text(), block.text()
                self.slots[slot].info[key] = value
            case 52:
                key, value = block.text(), block.text()
                if key == "status":
                    self.status(value)
            case 21 | 66:
                self.entity(block, block.number(2))
            case _ if code in SKIPPED:
                self.skip(block, SKIPPED[code])
            case _:
                raise DemoError(f"unknown message {code} at {self.time} s")

    def status(self, text: str) -> None:
        self.playing = text.lower() not in ("standby", "countdown", "forcestart")

    def server(self, block: Cursor) -> None:
        while (tag := block.number(4)) in (FTE_TAG, FTE2_TAG, MVDSV_TAG):
            if block.number(4) & FTE_FLOAT_COORDS and tag == FTE_TAG:
                self.sizes.update(c=4, a=2)
        if tag != 28:
            raise DemoError(f"protocol {tag}")
        self.skip(block, "bbbbsbbbbs" + "b" * 40)

    def sound(self, block: Cursor) -> None:
        word = block.number(2)
        block.take((word >> 14).bit_count())
        number, slot = block.number(1), (word >> 3 & 1023) - 1
        self.skip(block, "ccc")
        if 0 <= slot < 32 and number < len(self.sounds) and self.sounds[number] in ACTIONS:
            self.slots[slot].actions.append((self.time, ACTIONS[self.sounds[number]]))

    def beam(self, block: Cursor, kind: int) -> None:
        slot = block.number(2) - 1
        self.skip(block, "c" * 6)
        if kind == EFFECT_LIGHTNING and self.playing:
            self.lightning_shots += 1
            if 0 <= slot < len(self.slots):
                self.slots[slot].actions.append((self.time, "beam"))

    def player(self, block: Cursor) -> None:
        slot, flags, _frame = struct.unpack("<BHB", block.take(4))
        pose, stats = self.poses[slot], self.stats[slot]
        for axis in range(6):
            if not flags >> axis & 1:
                continue
            if axis >= 3:
                pose[axis] = block.number(2, signed=True) * 360 / 65536
            elif self.sizes["c"] == 2:
                pose[axis] = block.number(2, signed=True) / 8
            else:
                pose[axis] = struct.unpack("<f", block.take(4))[0]
        block.take((flags & 0xCC0).bit_count())
        alive = not flags & 0x300 and stats.get(STAT_HEALTH, 1) > 0
        self.slots[slot].rows.append(
            (self.time, *pose[:5], alive, self.playing, stats.get(STAT_WEAPON, 0))
        )

    def entities(self, block: Cursor, has_base: bool) -> None:
        block.take(has_base)
        while word := block.number(2):
            self.entity(block, word)

    def entity(self, block: Cursor, word: int) -> None:
        low = block.number(1) if word & 0x8000 else 0
        extra = block.number(1) if low & 0x80 else 0
        extra |= block.number(1) << 8 if extra & 0x80 else 0
        coordinates = (word & 0x0E00).bit_count()
        angles = (word & 0x1000).bit_count() + (low & 0x03).bit_count()
        small = (word & 0x2000).bit_count() + (low & 0x3C).bit_count() + (extra & 0x02).bit_count()
        wide = (2 if extra & 0x08 and not low & 0x04 else 0) + (3 if extra & 0x400 else 0)
        block.take(coordinates * self.sizes["c"] + angles * self.sizes["a"] + small + wide)


def read(path: Path) -> Demo:
    data = path.read_bytes()
    reader = Reader()
    try:
        for reader.time, slot, body in blocks(
            gzip.decompress(data) if path.suffix == ".gz" else data
        ):
            block = Cursor(body)
            if slot is None:
                reader.hidden(block)
                continue
            while block.more():
                reader.message(block, slot)
    except (EOFError, IndexError, gzip.BadGzipFile, DemoError) as error:
        raise DemoError(f"{path}: damaged or not an MVD, at {reader.time} s: {error!r}") from error
    if not reader.info:
        raise DemoError(f"{path}: not an MVD")
    players = [
        player
        for player in reader.gone + reader.slots
        if player.rows and player.info and not player.info.get("*spectator")
    ]
    try:
        report = json.loads(reader.report.decode("latin-1"))
    except ValueError:  # there is none, or it is cut off
        report = None
    return Demo(
        reader.info,
        reader.time,
        [player.track() for player in players],
        report,
        (reader.lightning_hits, reader.lightning_shots),
    )


def summary(demo: Demo) -> dict[str, Any]:
    longest = max((track.time for track in demo.tracks), key=len, default=np.zeros(1))
    return {
        **{key: demo.info.get(key) for key in ("map", "deathmatch", "teamplay", "*version")},
        "minutes": round(demo.seconds / 60, 1),
        "fps": round(float(len(longest) / max(np.ptp(longest), 1))),
        "report": demo.report is not None,
        "players": [track.name + " (BOT)" * track.is_bot for track in demo.tracks],
    }


if __name__ == "__main__":
    for name in sys.argv[1:] or sys.exit(__doc__):
        try:
            print(json.dumps({"demo": Path(name).name, **summary(read(Path(name)))}))
        except (DemoError, OSError) as problem:
            sys.exit(f"mvd: {problem}")
