"""The base class of a house rule, and the board that it sees."""

import math
from abc import abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Generic, Literal, TypeVar

from plugin import Plugin, cell_name

EMPTY, X, O, Y, Z, BLOCKED = 0, 1, 2, 3, 4, 255

Power = Literal["set-up", "forbid", "edit", "another-turn", "veto", "decide"]
Memory = TypeVar("Memory")


@dataclass
class Board:
    """A cell is an index into `cells`: a1 is 0, b1 is 1, and so on along the rows."""

    cells: bytearray
    size: list[int]
    wrap: bool
    directions: list[list[int]]
    """The directions in which lines run, one of each opposite pair."""

    @staticmethod
    def from_rows(picture: str) -> "Board":
        """A flat board from a picture, top row first, such as "XO./.X./..#". For tests."""
        rows = picture.replace("/", " ").split()
        contents = {".": EMPTY, "X": X, "O": O, "Y": Y, "Z": Z, "#": BLOCKED}
        cells = bytearray(contents[letter] for row in reversed(rows) for letter in row)
        return Board(cells, [len(rows[0]), len(rows)], False, [[1, 0], [0, 1], [1, 1], [1, -1]])

    def step(self, cell: int, direction: list[int], steps: int) -> int | None:
        """The cell that lies `steps` from `cell`, backwards if negative, or None past an edge."""
        result, stride = cell, 1
        for length, step in zip(self.size, direction, strict=False):
            start = cell // stride % length
            end = start + step * steps
            if not self.wrap and not 0 <= end < length:
                return None
            result += (end % length - start) * stride
            stride *= length
        return result

    def neighbours(self, cell: int) -> list[int]:
        """The cells one step from `cell`, in every direction in which lines run."""
        around = (self.step(cell, way, sign) for way in self.directions for sign in (1, -1))
        return [other for other in around if other is not None]

    def name(self, cell: int) -> str:
        """The name that players use for `cell`, such as b2 or 2:b2."""
        axes = [*self.size, 1][: max(2, len(self.size))]
        boards = len(self.cells) // math.prod(axes)
        place = []
        for length in axes + [boards] * (boards > 1):
            cell, index = divmod(cell, length)
            place.append(index)
        return "".join(f"{index + 1}:" for index in reversed(place[2:])) + cell_name(*place[:2])

    def cell(self, name: str) -> int:
        """The cell with this name."""
        return [self.name(cell) for cell in range(len(self.cells))].index(name.lower())


@dataclass
class Placement:
    """A mark put on a cell. Seat 1 is the side that opened the game, even after a swap."""

    seat: int
    mark: int
    cell: int
    origin: int | None = None
    """Where a sliding or flying mark comes from."""


@dataclass
class Verdict:
    """A result. With no winners, it is a draw."""

    winners: list[int]
    reason: str


@dataclass
class Effect(Generic[Memory]):
    """What to remember after a move. `another_turn` needs the power "another-turn"."""

    memory: Memory
    another_turn: bool = False


class HouseRule(Plugin, Generic[Memory]):
    """Override the methods that your powers call for. A memory is anything that JSON can hold."""

    powers: ClassVar[list[Power]]

    @abstractmethod
    def set_up(self, board: Board) -> Memory:
        """The memory before the first move. Changing `board.cells` needs "set-up"."""

    def forbid(self, board: Board, memory: Memory, candidate: Placement) -> str | None:
        """Why a move is not allowed, in a sentence that a child can act on. Needs "forbid"."""
        return None

    def after_move(self, board: Board, memory: Memory, played: Placement) -> Effect[Memory]:
        """Called with the mark on the board. Changing `board.cells` needs "edit"."""
        return Effect(memory)

    def veto(self, board: Board, memory: Memory, played: Placement, line: list[int]) -> str | None:
        """Why a completed line does not count. Needs "veto"."""
        return None

    def decide(
        self, board: Board, memory: Memory, played: Placement, lines: list[list[int]]
    ) -> Verdict | None:
        """Ends the game, whatever the lines that count say. Needs "decide"."""
        return None

    def counters(self, memory: Memory) -> dict[str, str]:
        """Labels and values to show beside the board."""
        return {}
