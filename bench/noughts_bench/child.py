"""A stand-in for a small child, who minds their own row and never looks at the other player's."""

import random
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import product

from .match import Chooser, Computer
from .program import Noughts

Point = tuple[int, ...]

SECONDS = 0.1
# The share of moves that are made at random.
WANDERING = 0.3
# How many squares away a mark still looks part of the same row.
REACH = 3
DIRECTIONS = [step for step in product((-1, 0, 1), repeat=3) if step > (0, 0, 0)]
SQUARE = r"(?:\d+:)?[a-z]\d+"
PLACEMENT_OR_SLIDE = re.compile(rf"(?:(?P<source>{SQUARE})-)?(?P<target>{SQUARE})(?:=.*)?")


@dataclass(frozen=True)
class Child:
    """Takes a win in one move. Otherwise usually adds to their longest row, even a blocked one."""

    noughts: Noughts

    @contextmanager
    def seated(self, variant: str, seed: int) -> Iterator[Chooser]:
        chance = random.Random(seed)
        marks: set[Point] = set()
        # `easy` never misses such a win, so its move is the only one that need be tried.
        with Computer(self.noughts, SECONDS, level="easy").seated(variant, seed) as suggest:

            def choose(moves: Sequence[str]) -> str:
                nonlocal marks
                before = self.noughts.referee(variant, moves)
                suggestion = suggest(moves)
                after = self.noughts.referee(variant, [*moves, suggestion])
                if before["turn"] in after["winners"]:
                    return suggestion
                legal: list[str] = sorted(before["legal"])
                chance.shuffle(legal)
                if chance.random() > WANDERING:
                    legal.sort(key=lambda move: -row_made_by(move, marks))
                marks = marks_after(legal[0], marks)
                return legal[0]

            yield choose


def point_of(square: str) -> Point:
    layer, _, rest = square.rpartition(":")
    return int(layer or 0), ord(rest[0]), int(rest[1:])


def marks_after(move: str, marks: set[Point]) -> set[Point]:
    """The child does not notice a mark being captured, or turned with the board."""
    parts = PLACEMENT_OR_SLIDE.fullmatch(move)
    if not parts:
        return marks
    lifted = {point_of(parts["source"])} if parts["source"] else set()
    return (marks - lifted) | {point_of(parts["target"])}


def row_made_by(move: str, marks: set[Point]) -> int:
    """Counts the marks in the best row through the move's square, the nearer ones for more."""
    parts = PLACEMENT_OR_SLIDE.fullmatch(move)
    if not parts:
        return 0
    target = point_of(parts["target"])
    after = marks_after(move, marks)
    rows = []
    for direction in DIRECTIONS:
        row = 0
        for steps in range(-REACH, REACH + 1):
            point = tuple(start + steps * step for start, step in zip(target, direction, strict=True))
            if point in after:
                row += REACH + 1 - abs(steps)
        rows.append(row)
    return max(rows)
