"""The gomoku engine figrid-board, driven through the Gomocup protocol."""

import os
import re
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from string import ascii_lowercase

from .match import Chooser
from .program import TARGET, BenchError, cargo

VERSION = "1.2.0"
# The build that its README gives for match play. With no features it has no weights to load.
FEATURES = "embed-weights,codebook-eval"
DEPTH_FOUR = {"NORU_PBRAIN_FIXED_DEPTH": "1", "NORU_PBRAIN_MAX_DEPTH": "4"}
SIZE = 15


def install() -> Path:
    """Cargo does nothing if this version, with these features, is already there."""
    root, name = TARGET / "tools" / "figrid", "pbrain-figrid"
    flags = ["--quiet", "--locked", "--bin", name, "--features", FEATURES, "--root", str(root)]
    cargo("install", f"figrid-board@{VERSION}", *flags)
    return root / "bin" / name


def exchange(brain: subprocess.Popen[str], *lines: str) -> str:
    assert brain.stdin and brain.stdout
    print(*lines, sep="\n", file=brain.stdin, flush=True)
    for reply in brain.stdout:
        if not reply.startswith(("MESSAGE", "DEBUG")):
            return str(reply.strip())
    raise BenchError(f"figrid stopped without answering {lines[0]}")


def choose(brain: subprocess.Popen[str], moves: Sequence[str]) -> str:
    # Gomocup counts rows from the top, and calls the marks of whoever is to move 1.
    marks = (
        f"{ascii_lowercase.index(move[0])},{SIZE - int(move[1:])},{(len(moves) - index) % 2 + 1}"
        for index, move in enumerate(moves)
    )
    reply = exchange(brain, "BOARD", *marks, "DONE")
    if not (cell := re.fullmatch(r"(\d+),(\d+)", reply)):
        raise BenchError(f"figrid answered {reply!r} after {' '.join(moves)}")
    return f"{ascii_lowercase[int(cell[1])]}{SIZE - int(cell[2])}"


@dataclass(frozen=True)
class Figrid:
    """It plays only gomoku, and takes no seed."""

    binary: Path

    @contextmanager
    def seated(self, variant: str, seed: int) -> Iterator[Chooser]:
        pipe, environment = subprocess.PIPE, os.environ | DEPTH_FOUR
        # It exits when its input is closed, which leaving this block does.
        with subprocess.Popen([self.binary], stdin=pipe, stdout=pipe, env=environment, text=True) as brain:
            if (reply := exchange(brain, f"START {SIZE}")) != "OK":
                raise BenchError(f"figrid would not start: {reply}")
            yield lambda moves: choose(brain, moves)
