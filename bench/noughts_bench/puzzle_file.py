"""Reads puzzles from tab-separated columns, under a header. A line that starts with # is a comment."""

import csv
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from .program import BenchError, numbered_lines

COLUMNS = ["variant", "wins", "moves", "answer"]


@dataclass(frozen=True)
class Kind:
    """A variant, and how the player to move wins, as in "by fours"."""

    variant: str
    wins: str

    def __str__(self) -> str:
        return f"{self.variant} {self.wins}"


@dataclass(frozen=True)
class Puzzle:
    line_number: int
    kind: Kind
    moves: list[str]
    answers: list[str]


def read_puzzles(file: Path, kinds: Collection[Kind]) -> list[Puzzle]:
    rows = list(read_rows(file))
    if len(rows) < 2:
        raise BenchError(f"{file} has no puzzles; give a header, and then one puzzle to a line")
    number, header = rows[0]
    for column in COLUMNS:
        if header.count(column) != 1:
            remedy = f"name each of {', '.join(COLUMNS)} once, with tabs between"
            raise BenchError(f"{file}:{number}: the header needs one column `{column}`; {remedy}")

    puzzles = []
    for number, cells in rows[1:]:
        place = f"{file}:{number}"
        if len(cells) != len(header):
            raise BenchError(f"{place}: found {len(cells)} columns; give {len(header)}, with tabs between")
        row = dict(zip(header, cells, strict=True))
        for column in COLUMNS:
            if not row[column]:
                raise BenchError(f"{place}: the column `{column}` is empty; fill it in")
        kind = Kind(row["variant"], row["wins"])
        if kind not in kinds:
            raise BenchError(f"{place}: `{kind}` is not measured; use one of {', '.join(map(str, kinds))}")
        puzzles.append(Puzzle(number, kind, row["moves"].split(), row["answer"].split()))
    return puzzles


def read_rows(file: Path) -> Iterator[tuple[int, list[str]]]:
    for number, line in numbered_lines(file):
        cells = [cell.strip().lower() for cell in next(csv.reader([line], delimiter="\t"))]
        if not cells[0].startswith("#"):
            yield number, cells
