"""The pages that the tests open. Each is baked once, when it is first asked for."""

import json
import os
import subprocess
import tempfile
from functools import cache
from pathlib import Path

DATA = Path(__file__).resolve().parents[2] / "data"
SCRATCH = tempfile.TemporaryDirectory()
FOLDER = Path(SCRATCH.name)
MARKUP = "</script><img src=x>"


def navbake(*arguments, stdin=None):
    command = [os.environ["NAVBAKE"], *map(str, arguments)]
    ran = subprocess.run(command, cwd=FOLDER, input=stdin, capture_output=True, text=True)
    assert ran.returncode in (0, 1), ran.stderr
    return ran.stdout


def path(blob, start, goal, *flags):
    return json.loads(navbake("path", blob, f"--from={start}", f"--to={goal}", "--explain", *flags))


def page_of(name, *flags):
    navbake("view", f"{name}.nav", "-o", f"{name}.html", *flags)
    return FOLDER / f"{name}.html"


def box(name, low, high):
    corners = [[(low, high)[corner >> axis & 1][axis] for axis in range(3)] for corner in range(8)]
    faces = ["-8 -4 -2 -6", "-7 -5 -1 -3", "-8 -7 -3 -4", "-6 -2 -1 -5", "-8 -6 -5 -7", "-4 -3 -1 -2"]
    return "\n".join([f"o {name}", *("v %g %g %g" % tuple(corner) for corner in corners), *(f"f {face}" for face in faces), ""])


@cache
def level():
    navbake("bake", DATA / "level.obj", "--mode=walk,graph", "--jump-down=2", "-o", "level.nav")
    return page_of("level", "--source", DATA / "level.obj")


@cache
def rooms():
    """Z is up. A wall at x = 10 has one door, at y = 1005. A slab lies apart, beyond x = 24."""
    (FOLDER / "rooms.obj").write_text("".join([
        box("floor", (0, 1000, -1), (20, 1010, 0)), box("slab", (24, 1000, -1), (30, 1010, 0)),
        box("wall_a", (9.8, 1000, 0), (10.2, 1004, 3)), box("wall_b", (9.8, 1006, 0), (10.2, 1010, 3)),
        box("nav_area_door_1", (9.8, 1004, -0.5), (10.2, 1006, 2))]))
    navbake("bake", "rooms.obj", "--up=z", "-o", "rooms.nav")
    script = [{"op": "add", "id": "rooms", "blob": "rooms.nav"},
              {"op": "agent", "id": f'guard, "{MARKUP}"', "position": [2, 1005, 0], "target": [18, 1005, 0], "speed": 8}]
    script += [{"op": "step", "seconds": 0.1}] * 40
    navbake("play", "-", "--record", "walk.csv", stdin="\n".join(map(json.dumps, script)))
    return page_of("rooms", "--source", "rooms.obj")


@cache
def assembly(mode):
    flags = ["--cell=0.5", "--radius=1"] if mode == "fly" else []
    navbake("merge", DATA / "assembly.toml", "--mode", mode, *flags, "-o", f"{mode}.nav")
    return page_of(mode)


@cache
def troubled():
    """Its bake has a warning, its second query fails, and its names look like markup."""
    (FOLDER / "yard.obj").write_text(box("floor", (0, -1, 0), (20, 0, 20)) + box("nav_link_<img>_from", (4, 0, 4), (5, 1, 5))
                                     + box("nav_link_<img>_to", (40, 30, 4), (41, 31, 5)))
    (FOLDER / "troubled.toml").write_text(f"[[part]]\nname = '{MARKUP}'\nsource = 'yard.obj'\n")
    (FOLDER / "queries.txt").write_text("2 0 2  18 0 18\n3 0 15  60 0 15\n")
    navbake("merge", "troubled.toml", "-o", "troubled.nav")
    return page_of("troubled", "--queries", "queries.txt")


@cache
def corpus_level(name):
    mesh = Path(os.environ["NAVBAKE_CORPUS"], "ground", f"{name}.obj")
    navbake("bake", mesh, "-o", f"{name}.nav")
    return page_of(name, "--source", mesh)
