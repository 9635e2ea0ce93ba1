"""The exact values of random-turn, worked out with no help from noughts.

A board is nine characters, from a1 along each row to c3: the seat whose mark is there, or a dot.
Every chance is a whole number of 512ths, which a float holds exactly, so `==` is safe.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product

from .spiel_names import square

EMPTY = "."
START = EMPTY * 9
SEATS = ("1", "2")
SQUARES = [square(column, row) for row in range(3) for column in range(3)]
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
QUARTER_TURN = (6, 3, 0, 7, 4, 1, 8, 5, 2)
MIRROR = (2, 1, 0, 5, 4, 3, 8, 7, 6)


@dataclass(frozen=True)
class Chances:
    """How a game will end for one of the seats."""

    win: float
    draw: float
    loss: float

    @property
    def value(self) -> float:
        return self.win - self.loss

    def for_opponent(self) -> "Chances":
        return Chances(win=self.loss, draw=self.draw, loss=self.win)


def opponent(seat: str) -> str:
    return "2" if seat == "1" else "1"


def has_line(board: str, seat: str) -> bool:
    return any(all(board[index] == seat for index in line) for line in LINES)


@cache
def before_roll(board: str, seat: str) -> Chances:
    """The chances of `seat`, when the coin is yet to say who moves."""
    if has_line(board, seat):
        return Chances(win=1, draw=0, loss=0)
    if has_line(board, opponent(seat)):
        return Chances(win=0, draw=0, loss=1)
    if EMPTY not in board:
        return Chances(win=0, draw=1, loss=0)
    ours = to_move(board, seat)
    theirs = to_move(board, opponent(seat)).for_opponent()
    return Chances(
        win=(ours.win + theirs.win) / 2,
        draw=(ours.draw + theirs.draw) / 2,
        loss=(ours.loss + theirs.loss) / 2,
    )


def to_move(board: str, seat: str) -> Chances:
    """The chances of `seat` when it is to move. Between moves of equal value, it prefers more wins."""
    return max(after_each_move(board, seat).values(), key=lambda chances: (chances.value, chances.win))


def after_each_move(board: str, seat: str) -> dict[str, Chances]:
    return {
        name: before_roll(board[:index] + seat + board[index + 1 :], seat)
        for index, name in enumerate(SQUARES)
        if board[index] == EMPTY
    }


def boards_with_a_choice() -> Iterator[str]:
    """The coin can fall any way, so every board without a line is reachable, with either seat to move."""
    for marks in product([EMPTY, *SEATS], repeat=len(SQUARES)):
        board = "".join(marks)
        if board.count(EMPTY) > 1 and not any(has_line(board, seat) for seat in SEATS):
            yield board


def symmetries(board: str) -> list[str]:
    """The board turned and mirrored in all eight ways."""
    boards = []
    for _ in range(4):
        board = "".join(board[index] for index in QUARTER_TURN)
        boards += [board, "".join(board[index] for index in MIRROR)]
    return boards


def moves_to(board: str, seat: str) -> list[str]:
    """A game that reaches this board with `seat` to move."""
    moves = []
    for name, owner in zip(SQUARES, board, strict=True):
        if owner != EMPTY:
            moves += [f"roll={owner}", name]
    return [*moves, f"roll={seat}"]
