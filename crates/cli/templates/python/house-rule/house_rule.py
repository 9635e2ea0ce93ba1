"""The base class of a house rule, and the board that it sees."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Literal, NotRequired, TypedDict, TypeVar

from plugin import Plugin

EMPTY, X, O, Y, Z, BLOCKED = 0, 1, 2, 3, 4, 255

Power = Literal["set-up", "forbid", "edit", "another-turn", "veto", "decide"]
Memory = TypeVar("Memory")
Ask = Callable[..., Any]
"""Puts a question of the `board` interface to the host."""


@dataclass
class Edit:
    cell: int
    content: int


class Line(list[int]):
    """The cells of a whole run from one end to the other, or of a shape."""

    def __init__(self, cells: Sequence[int], seat: int) -> None:
        super().__init__(cells)
        self.seat = seat
        """Whom it counts for."""


class Board:
    """The board of whatever ruleset the rule is stacked on: squares, hexagons or points on paths.

    A cell is an index into `cells`. The methods ask the host, which costs some fuel.
    """

    # With slots, assigning to a misspelt name is an error.
    __slots__ = ("_answers", "_as_sent", "_ask", "_marks", "cells", "seats", "size")

    def __init__(self, shape: dict[str, Any], ask: Ask) -> None:
        self.cells = bytearray(shape["cells"])
        """What each cell holds: EMPTY, X, O, Y, Z or BLOCKED."""
        self.size: list[int] | None = shape["size"]
        """The length of each axis, if it is a whole block of squares. Then a1 is 0 and b1 is 1."""
        self.seats = range(1, len(shape["marks"]) + 1)
        self._marks: list[int] = shape["marks"]
        self._ask = ask
        self._answers: dict[tuple[object, ...], Any] = {}
        self._as_sent = bytearray(self.cells)

    def mark_of(self, seat: int) -> int:
        """The mark that `seat` usually puts down."""
        return self._marks[seat - 1]

    def marked(self) -> list[int]:
        """The cells that have a mark."""
        return [cell for cell, content in enumerate(self.cells) if X <= content <= Z]

    def name(self, cell: int) -> str:
        """The name that players use for `cell`, such as b2 or 2:b2."""
        return str(self._ask_once("name", cell))

    def find(self, text: str) -> list[int]:
        """The cells of a name, a range or a region, such as b2, a1..c3, centre or edge."""
        return list(self._ask_once("find", text))

    def cell(self, name: str) -> int:
        """The cell with this name."""
        cells = self.find(name)
        if len(cells) != 1:
            raise ValueError(f"this board has no cell called {name}")
        return cells[0]

    def neighbours(self, cell: int) -> list[int]:
        """The cells that touch `cell`, whether or not lines run that way."""
        return list(self._ask_once("neighbours", cell))

    def rays(self, cell: int, reach: int) -> list[list[int]]:
        """Up to `reach` cells along each way in which lines run, with opposite ways side by side."""
        return [list(ray) for ray in self._ask_once("rays", cell, reach)]

    def lines(self) -> list[Line]:
        """Every line on the board as it is now, by the ruleset's own idea of a line."""
        return self._ask_for_lines("lines", self.edits())

    def lines_through(self, cell: int) -> list[Line]:
        """Those of them that run through `cell`."""
        return self._ask_for_lines("lines-through", self.edits(), cell)

    def completed_by(self, cell: int, mark: int) -> list[Line]:
        """The lines that `mark` on `cell` would complete."""
        return self._ask_for_lines("lines-through", [*self.edits(), Edit(cell, mark)], cell)

    def edits(self) -> list[Edit]:
        """How this call has changed `cells`."""
        if self.cells == self._as_sent:
            return []
        pairs = enumerate(zip(self.cells, self._as_sent, strict=True))
        return [Edit(cell, now) for cell, (now, before) in pairs if now != before]

    def catch_up(self, changed: Sequence[int], contents: Sequence[int]) -> None:
        """Forgets those edits, and becomes the board that the host has."""
        for cell, content in zip(changed, contents, strict=True):
            self._as_sent[cell] = content
        self.cells = self._as_sent.copy()

    def _ask_once(self, *question: object) -> Any:
        if question not in self._answers:
            self._answers[question] = self._ask(*question)
        return self._answers[question]

    def _ask_for_lines(self, *question: object) -> list[Line]:
        return [Line(line.cells, line.seat) for line in self._ask(*question)]


@dataclass(slots=True)
class Move:
    """A move of the ruleset or of any house rule. Seat 1 opened the game, even after a swap."""

    seat: int
    mark: int
    """The letter that it puts down, or else the mover's usual one."""
    cell: int | None
    """The last cell that it names. For a box that turns, its bottom left."""
    origin: int | None = None
    """The first cell, if it names two."""
    kind: str = "place"
    """place, move, rotate, pop, insert, take, pass, the name of one of this rule's, or other."""
    clockwise: bool = True

    @property
    def filled(self) -> int | None:
        """The cell on which the mover's mark comes to stand, if it places one or moves one."""
        return self.cell if self.kind in ("place", "move") else None

    @property
    def cells(self) -> list[int]:
        """The cells that it names, in order."""
        return [cell for cell in (self.origin, self.cell) if cell is not None]


Placement = Move


@dataclass
class MoveKind:
    """A kind of move that a rule adds. One named "rub" is typed rub=b2, or made with its button."""

    name: str
    label: str
    cells: int = 0
    any_order: bool = False
    """Its two cells may be given in either order, and may reach the rule in either."""
    any_step: bool = False
    """It stands for any one step of a turn. Otherwise it takes a whole turn."""
    on_full_board: bool = False
    """It keeps a game going that has no room left, or nothing left to place."""


@dataclass(slots=True)
class Offer:
    """One of a rule's own moves: the name of its kind, and as many cells as that kind has."""

    kind: str
    cells: Sequence[int] = ()


@dataclass(slots=True)
class Verdict:
    """A result. With no winners, it is a draw."""

    winners: list[int]
    reason: str


@dataclass(slots=True)
class Effect(Generic[Memory]):
    """What to remember after a move, and whether the same seat moves again."""

    memory: Memory
    another_turn: bool = False


@dataclass(slots=True)
class Marker:
    """One character on some cells, and in a few words what it means."""

    sign: str
    meaning: str
    cells: Sequence[int]


@dataclass(slots=True)
class Notes:
    """What a rule adds to the picture, besides its counters."""

    status: str = ""
    markers: list[Marker] = field(default_factory=list)
    lines: Sequence[Sequence[int]] = ()


class Crowd(TypedDict):
    count: int
    reach: int


class When(TypedDict, total=False):
    """The moves that pass every test that is given. The manual has their meanings."""

    seats: list[int]
    rows: list[str]
    own_marks: Crowd
    no_exact_line: bool


class Depends(TypedDict):
    """When a rule need not be asked. This makes games faster, and changes no result."""

    forbid: NotRequired[When]
    forbid_within: NotRequired[int]
    after_move: NotRequired[When]


class HouseRule(Plugin, Generic[Memory]):
    """Override the methods that you need. A memory is anything that JSON can hold."""

    powers: ClassVar[list[Power]] = []
    """What it does about other moves than its own. The host holds it to this."""
    own_moves: ClassVar[list[MoveKind]] = []
    """The kinds of move that it adds."""

    def depends(self) -> Depends:
        return {}

    @abstractmethod
    def set_up(self, board: Board) -> Memory:
        """The memory before the first move. Changing `board.cells` needs "set-up"."""

    def moves(self, board: Board, memory: Memory, seat: int) -> list[Offer]:
        """The moves of its own that `seat` has now."""
        return []

    def refusal(self, board: Board, memory: Memory, tried: Move) -> str | None:
        """Why a move of its own is not among those, in a sentence that a child can act on."""
        return None

    def play(self, board: Board, memory: Memory, played: Move) -> Effect[Memory]:
        """Makes a move of its own, by changing `board.cells`."""
        return Effect(memory)

    def forbid(self, board: Board, memory: Memory, candidate: Move) -> str | None:
        """Why a move is not allowed, in a sentence that a child can act on. Needs "forbid"."""
        return None

    def after_move(self, board: Board, memory: Memory, played: Move) -> Effect[Memory]:
        """Called once any move is made. Changing `board.cells` needs "edit", and another turn
        needs "another-turn"."""
        return Effect(memory)

    def veto(self, board: Board, memory: Memory, played: Move, line: Line) -> str | None:
        """Why a line that the move made does not count. Needs "veto"."""
        return None

    def decide(
        self, board: Board, memory: Memory, played: Move, lines: list[Line]
    ) -> Verdict | None:
        """Ends the game, whatever the lines that count say. Needs "decide"."""
        return None

    def counters(self, memory: Memory) -> dict[str, str]:
        """Labels and values to show beside the board."""
        return {}

    def notes(self, board: Board, memory: Memory, turn: int | None) -> Notes:
        """What else to add to the picture. `turn` is the seat to move, while the game is on."""
        return Notes()
