"""Solves 7×6 positions, taking turns with BitBully, which has no book and an empty table each time."""

import re
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from bitbully import bitbully_core

from .options import Options
from .program import BenchError, Noughts, numbered_lines, time_flag
from .report import Row, duration
from .solver import PATIENCE

TIMES_BITBULLY = 5


@dataclass(frozen=True)
class Position:
    columns: str
    score: int


@dataclass(frozen=True)
class Trial:
    """What we answered for one position, and the seconds that each solver took."""

    position: Position
    value: str
    ours: float
    theirs: float


def value_of(score: int) -> str:
    return "win" if score > 0 else "loss" if score < 0 else "draw"


def read_positions(file: Path) -> Iterator[Position]:
    for number, line in numbered_lines(file):
        if found := re.fullmatch(r"\s*([1-7]+)\s+(-?\d+)\s*", line):
            yield Position(found[1], int(found[2]))
        else:
            raise BenchError(f"{file}:{number}: expected the columns played and a score, as in `6146 18`")


class BitBully:
    def __init__(self) -> None:
        self.solver = bitbully_core.BitBullyCore()

    def sign_only(self, board: object) -> int:
        """Asks what `noughts solve` asks: is it a win, and if not, is it a loss?"""
        if self.solver.negamax(board, 0, 1, 0) > 0:
            return 1
        return -1 if self.solver.negamax(board, -1, 0, 0) < 0 else 0

    def seconds(self, position: Position) -> float:
        board = bitbully_core.BoardCore()
        if not board.setBoard([int(column) - 1 for column in position.columns]):
            raise BenchError(f"BitBully refuses the position {position.columns}")
        self.solver.resetTranspositionTable()
        started = time.perf_counter()
        score = self.sign_only(board)
        seconds = time.perf_counter() - started
        if value_of(score) != value_of(position.score):
            raise BenchError(f"BitBully scores {position.columns} {score}, and the file {position.score}")
        return seconds


def measure(noughts: Noughts, options: Options) -> Iterator[Row]:
    if options.positions is None or not options.wants("connect-four"):
        return
    files = sorted(file for file in options.positions.glob("[!.]*") if file.is_file())
    sets = {file.stem: found for file in files if (found := list(read_positions(file))[: options.limit])}
    if not sets:
        raise BenchError(f"there are no positions in {options.positions}")
    rival, patience = BitBully(), time_flag(options.solve_time or PATIENCE)

    def attempt(position: Position) -> Trial:
        reply = noughts.ask("solve", "connect-four", "--moves", " ".join(position.columns), *patience)
        return Trial(position, reply["value"], reply["seconds"], rival.seconds(position))

    everything: list[Trial] = []
    for name, positions in sets.items():
        trials = [attempt(position) for position in positions]
        yield ratio(name, trials, target=None)
        everything += trials
    yield ratio("All", everything, TIMES_BITBULLY)
    yield values(everything)


def ratio(name: str, trials: Sequence[Trial], target: float | None) -> Row:
    ours = sum(trial.ours for trial in trials)
    theirs = sum(trial.theirs for trial in trials)
    unsolved = sum(trial.value == "unknown" for trial in trials)
    # Giving up saves time, so with a position unsolved the ratio is only a lower bound.
    figure = f"{'over ' if unsolved else ''}{ours / theirs:.2f}×"
    detail = f"{duration(ours)} against {duration(theirs)}; {len(trials) - unsolved}/{len(trials)} solved"
    goal, met = (f"≤ {target:g}×", not unsolved and ours <= target * theirs) if target else ("", None)
    return Row(f"{name} / BitBully", figure, goal, met, detail)


def values(trials: Sequence[Trial]) -> Row:
    wrong = [
        trial.position.columns
        for trial in trials
        if trial.value not in ("unknown", value_of(trial.position.score))
    ]
    return Row("Wrong values", str(len(wrong)), "0", not wrong, ", ".join(wrong[:5]))
