"""How often `hint` keeps the true value of a Connect Four position. BitBully is the judge."""

import random
from collections.abc import Iterator, Sequence
from itertools import islice
from string import ascii_lowercase

from bitbully import bitbully_core
from bitbully_databases import BitBullyDatabases

from .connect_four import BitBully
from .match import Computer
from .options import Options
from .program import Noughts
from .report import Row, Score

SECONDS = 0.1
PERCENT = 97
POSITIONS = 200
FEWEST_MOVES = 2
MOST_MOVES = 12
MISTAKES_SHOWN = 5
WIN = 1


def measure(noughts: Noughts, options: Options) -> Iterator[Row]:
    if not options.wants("connect-four"):
        return
    count = options.limit or POSITIONS
    mistakes = []
    with Computer(noughts, SECONDS).seated("connect-four", options.seed) as choose:
        for columns, sound in islice(positions_that_matter(options.seed), count):
            moves = names_of(columns)
            move = choose(moves)
            if ascii_lowercase.index(move[0]) not in sound:
                mistakes.append(f"{move} after `{' '.join(moves)}`")

    score = Score(won=count - len(mistakes), drawn=0, lost=len(mistakes))
    detail = "; ".join([f"{len(mistakes)} of {count} did not", *mistakes[:MISTAKES_SHOWN]])
    yield Row("Moves that keep the value", score.figure(), f"≥ {PERCENT} %", score.reaches(PERCENT), detail)


def positions_that_matter(seed: int) -> Iterator[tuple[list[int], set[int]]]:
    """Yields the columns played, and those that keep the value. No position comes twice."""
    judge = BitBully()
    judge.solver.loadBook(BitBullyDatabases.get_database_path("12-ply-dist"))
    chance = random.Random(seed)
    seen = set()
    while True:
        columns, board = random_position(chance)
        if board.hasWin() or board.uid() in seen:
            continue
        seen.add(board.uid())
        values = {column: value_of_move(judge, board, column) for column in legal_columns(board)}
        best = max(values.values())
        # This leaves out lost positions too, since all their moves are alike.
        if min(values.values()) < best:
            yield columns, {column for column, value in values.items() if value == best}


def random_position(chance: random.Random) -> tuple[list[int], bitbully_core.BoardCore]:
    board = bitbully_core.BoardCore()
    length = chance.randint(FEWEST_MOVES, MOST_MOVES)
    columns: list[int] = []
    while len(columns) < length and not board.hasWin():
        column = chance.choice(legal_columns(board))
        board.play(column)
        columns.append(column)
    return columns, board


def legal_columns(board: bitbully_core.BoardCore) -> list[int]:
    return [column for column in range(7) if board.isLegalMove(column)]


def value_of_move(judge: BitBully, board: bitbully_core.BoardCore, column: int) -> int:
    after = board.playMoveOnCopy(column)
    return WIN if after.hasWin() else -judge.sign_only(after)


def names_of(columns: Sequence[int]) -> list[str]:
    names = []
    for played, column in enumerate(columns):
        row = columns[:played].count(column) + 1
        names.append(f"{ascii_lowercase[column]}{row}")
    return names
