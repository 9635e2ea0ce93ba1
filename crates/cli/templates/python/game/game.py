"""The base class of a whole game, and what it draws."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Literal, NotRequired, TypedDict, TypeVar

from plugin import Plugin


@dataclass
class Turn:
    """This seat moves next. It may be the one that has just moved."""

    seat: int


@dataclass
class Over:
    """These seats have won. With none, it is a draw."""

    winners: list[int]


@dataclass
class Secret:
    """Who sees a move that not everyone does."""

    witnesses: list[int]
    """The seats that see it. So does the mover, unless it is a roll."""
    noticed: bool = True
    """The rest see a "?" in its place. Otherwise they are not told that it was made, and it must
    not be a roll or lead to one, have another witness, pass the turn, end the game or change what
    anyone else knows."""


Pick = tuple[Literal["cell", "choice"], str]
"""One click or tap: a cell of the view by name, or a button with this label."""


class Piece(TypedDict):
    text: str
    seat: NotRequired[int]
    size: NotRequired[int]
    tentative: NotRequired[bool]
    fading: NotRequired[bool]
    colour: NotRequired[int]
    figure: NotRequired[Literal["text", "cross", "ring", "fork", "zigzag", "round", "square"]]
    tiny: NotRequired[bool]
    hollow: NotRequired[bool]
    nested: NotRequired[bool]
    description: NotRequired[str]
    choice: NotRequired[str]


class Marker(TypedDict):
    sign: str
    meaning: str


class CellView(TypedDict, total=False):
    pieces: list[Piece]
    last: bool
    closed: bool
    blocked: bool
    forbidden: str
    marker: Marker


class Grid(TypedDict):
    width: int
    height: int
    title: NotRequired[str]
    prefix: NotRequired[str]
    boxes: NotRequired[tuple[int, int]]


Claim = TypedDict("Claim", {"from": str, "to": str, "piece": Piece})


Motion = TypedDict(
    "Motion",
    {
        "kind": Literal["moved", "entered", "removed", "flipped", "turned"],
        "from": NotRequired[str],
        "to": NotRequired[str],
        "at": NotRequired[str],
        "piece": NotRequired[Piece],
        "clockwise": NotRequired[bool],
    },
)


class Reserve(TypedDict):
    seat: int
    pieces: list[Piece]


class Score(TypedDict):
    label: str
    value: str


class View(TypedDict):
    """A position as data, from which the terminal, the web page and SVG all draw."""

    grids: NotRequired[list[Grid]]
    board: NotRequired[dict[str, Any]]
    """In place of `grids`, the keys of a ruleset's [board]."""
    cells: dict[str, CellView]
    lines: NotRequired[list[list[str]]]
    claims: NotRequired[list[Claim]]
    reserves: NotRequired[list[Reserve]]
    pool: NotRequired[list[Piece]]
    motions: NotRequired[list[Motion]]
    scores: NotRequired[list[Score]]
    status: NotRequired[str]


State = TypeVar("State")


class Game(Plugin, Generic[State]):
    """A state is anything that JSON can hold, with no history. A move is a number from 0."""

    can_repeat: ClassVar[bool] = False
    """Whether a position can come round again, as it can when pieces move."""

    def sides(self) -> list[str]:
        """What each seat is called, for two to four seats."""
        return self.settings.marks[:2]

    @abstractmethod
    def start(self) -> State:
        """The position before the first move."""

    @abstractmethod
    def status(self, state: State) -> Turn | Over:
        """Who moves next, or how the game ended."""

    @abstractmethod
    def moves(self, state: State) -> list[int]:
        """Every legal move. Called only while the game is on, when there must be one."""

    @abstractmethod
    def play(self, state: State, move: int) -> None:
        """Plays a legal move, by changing `state`."""

    @abstractmethod
    def name(self, state: State, move: int) -> str:
        """What a player types for a legal move. No spaces or commas."""

    def gestures(self, state: State, move: int) -> list[list[Pick]]:
        """The sequences of clicks that make a legal move."""
        return [[("cell", self.name(state, move))]]

    def refusal(self, state: State, text: str) -> str:
        """Why `text`, which names no legal move, is refused."""
        return f"{text} is not a move that you can make now. Pick another."

    @abstractmethod
    def view(self, state: State, last: int | None) -> View:
        """What to draw. `last` is the move that led to `state`."""

    def view_after(self, before: State, last: int, state: State) -> View:
        """The same where the state `before` the last move is known, to show what it changed."""
        return self.view(state, last)

    def odds(self, state: State) -> list[int]:
        """Define this for a game with dice. It is empty if a seat chooses the next move.

        Otherwise a roll is next: `moves` lists its outcomes, named as in `roll=4`, and this gives
        their weights, from 1 to 1,000,000, in the same order. noughts draws one and plays it.
        """
        return []

    def tell(self, state: State, outcome: int) -> str:
        """A sentence that tells of an outcome, before it is played. Empty for a plain one."""
        return ""

    def known(self, state: State, seat: int | None) -> State:
        """Define this and `secrecy` for a game with hidden information.

        It is the state with everything blanked out that `seat` does not know; None is a spectator.
        It may change `state`, which is a copy. Pictures, and the names and refusals of a seat's
        moves, come only from such states. So keep the `status`, and on that seat's turn the
        `moves`.
        """
        return state

    def secrecy(self, state: State, move: int) -> Secret | None:
        """None if everyone sees this move or outcome, which is yet to be played."""
        return None
