"""Writes into a folder the samples that the project has no file of."""

import gzip
import re
import struct
import sys
import zipfile
from pathlib import Path

CHECKSUM_BYTES = 8
OPENARENA_MAPS = Path("/usr/share/games/openarena/baseoa/pak1-maps.pk3")
OBJ = (
    "o floor\nv -9 0 -9\nv 9 0 -9\nv 9 0 9\nv -9 0 9\nf 1 2 3 4\n"
    "o spawn\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 5 6 7\n"
)
INCLUDING_MAP = (
    '{\n"classname" "worldspawn"\n}\n{\n"classname" "misc_external_map"\n'
    '"_external_map" "fuzz.map"\n"_external_map_classname" "func_wall"\n'
    '"_external_map_angles" "0 90 0"\n"origin" "8 0 0"\n}\n'
)
INCLUDING_VMF = (
    'world\n{\n"classname" "worldspawn"\n}\nentity\n{\n"classname" "func_instance"\n'
    '"file" "fuzz.vmf"\n"targetname" "a"\n"replace01" "$b c"\n"angles" "0 90 0"\n}\n'
)
SHADER = "textures/fuzz/wall\n{\nsurfaceparm water\nq3map_baseShader a\n{\nmap a.tga\n}\n}\n"
CONTROL_REQUEST = '{"command": "bot_add Bob; status", "server": "localhost:27960"}'


def without_pictures(bsp: bytes) -> bytes:
    """A Quake III map without its lightmaps and light grid, which are most of it and are never
    read.
    """
    header, body = bytearray(bsp[:8]), bytearray()
    for lump in range(17):
        start, length = struct.unpack_from("<ii", bsp, 8 + 8 * lump)
        kept = b"" if lump in (5, 6, 11, 14, 15) else bsp[start : start + length]
        header += struct.pack("<ii", 144 + len(body), len(kept))
        body += kept
    return bytes(header + body)


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "floor.obj").write_text(OBJ)
    (folder / "quake.include").write_text(INCLUDING_MAP)
    (folder / "source.include").write_text(INCLUDING_VMF)
    (folder / "wall.shader").write_text(SHADER)
    (folder / "request.json").write_text(CONTROL_REQUEST)
    bevy_save = Path("crates/bevy/tests/version-1.bots").read_bytes()
    (folder / "bevy.tables").write_bytes(bevy_save[: bevy_save.index(b"FRAGBOTS") - CHECKSUM_BYTES])
    commands = re.findall(
        r"`((?:bot|ent_|addbot|wait|waypoint)[^`]*)`",
        "".join(page.read_text() for page in Path("docs").glob("*.md")),
    )
    (folder / "commands.cfg").write_text("\n".join(commands))
    (folder / "stream.jsonl").write_bytes(
        gzip.decompress(Path("crates/cli/tests/samples/version-1.rec").read_bytes())[:20_000]
    )
    with zipfile.ZipFile(folder / "small.pk3", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("maps/small.bsp", OBJ)
    directory = struct.pack("<56sii", b"maps/small.bsp", 12, len(OBJ))
    (folder / "small.pak").write_bytes(
        struct.pack("<4sii", b"PACK", 12 + len(OBJ), 64) + OBJ.encode() + directory
    )
    if OPENARENA_MAPS.exists():
        with zipfile.ZipFile(OPENARENA_MAPS) as game:
            maps = [
                without_pictures(game.read(name))
                for name in game.namelist()
                if name.endswith(".bsp")
            ]
        for number, bsp in enumerate(sorted(maps, key=len)[:3]):
            (folder / f"{number}.bsp").write_bytes(bsp)


main(Path(sys.argv[1]))
