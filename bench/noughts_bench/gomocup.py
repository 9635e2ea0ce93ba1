"""Our brain against any Gomocup engine, from level openings."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import cycle, islice, product
from statistics import median

from .brain import SIZE, Brain, point_of
from .match import Match, Played, score_row
from .options import Options
from .program import ROOT, BenchError, Noughts, numbered_lines
from .report import Row, duration, within

# Fifty random openings that Rapfi judged level, one to a line.
OPENINGS = ROOT / "bench" / "gomoku-openings.txt"
RULE_NUMBERS = {"gomoku": 0, "renju": 4}
PERCENT = {"gomoku": 50, "renju": 45}
MILLISECONDS = 100
LEAST_USED = 0.085
MOST_USED = 0.120
# Rapfi ignores a command that arrives just as it moves.
PAUSE = 0.005
LINE = 5
DIRECTIONS = [(1, 0), (0, 1), (1, 1), (1, -1)]


def measure(noughts: Noughts, options: Options) -> Iterator[Row]:
    for variant in filter(options.wants, RULE_NUMBERS):
        yield from play(noughts, variant, options)


def play(noughts: Noughts, variant: str, options: Options) -> Iterator[Row]:
    assert options.engine
    chosen = list(islice(cycle(read_openings()), math.ceil(options.games / 2)))
    openings = [opening for opening in chosen if is_playable(noughts, variant, opening)]
    if not openings:
        raise BenchError(f"{variant} allows none of the first {len(chosen)} openings; raise --games")

    info = {"rule": RULE_NUMBERS[variant], "timeout_turn": MILLISECONDS, "timeout_match": 0, "thread_num": 1}
    us = Brain([str(noughts.binary), "brain"], info, {"NOUGHTS_HOME": str(noughts.home)})
    them = Brain([str(options.engine.absolute())], info)
    title = f"{variant} against {options.engine.name}"
    match = Match(title, noughts, variant, us, them, openings, pause=PAUSE, illegal_loses=True)
    games = match.play(options)

    yield score_row(title, games, PERCENT[variant])
    if skipped := len(chosen) - len(openings):
        yield Row(f"{variant}, openings skipped as illegal", str(skipped))
    yield from time_used(variant, games)


def read_openings() -> list[list[str]]:
    openings = []
    for number, line in numbered_lines(OPENINGS):
        moves = line.lower().split()
        for move in moves:
            if not re.fullmatch(r"[a-o]([1-9]|1[0-5])", move):
                raise BenchError(f"{OPENINGS}:{number}: {move!r} is not a square; use a1 to o15")
        openings.append(moves)
    if not openings:
        raise BenchError(f"{OPENINGS} is empty; give one opening to a line, as in `h8 i9 j7`")
    return openings


def is_playable(noughts: Noughts, variant: str, opening: Sequence[str]) -> bool:
    for played, move in enumerate(opening):
        if move not in noughts.referee(variant, opening[:played])["legal"]:
            return False
    return bool(noughts.referee(variant, opening)["status"] == "playing")


def time_used(variant: str, games: Sequence[Played]) -> Iterator[Row]:
    unforced = [seconds for game in games for seconds in unforced_seconds(game)]
    if unforced:
        usual = median(unforced)
        what = f"{variant}, our time for an unforced move"
        target = f"≥ {LEAST_USED * 1000:g} ms"
        yield Row(what, duration(usual), target, usual >= LEAST_USED, f"median of {len(unforced)}")
    every = [seconds for game in games for seconds in game.our_seconds]
    if every:
        late = sum(seconds > MOST_USED for seconds in every)
        detail = f"{late} of {len(every)} were late"
        yield within(f"{variant}, our slowest move", max(every), MOST_USED, detail)


def unforced_seconds(game: Played) -> Iterator[float]:
    after_opening = range(game.opening_length, len(game.moves))
    our_turns = [played for played in after_opening if played % 2 + 1 == game.seat]
    for played, seconds in zip(our_turns, game.our_seconds, strict=True):
        if not is_forced(game.moves[:played]):
            yield seconds


def is_forced(moves: Sequence[str]) -> bool:
    """Whether either side lacks just one mark of a line, so that the mover must win or block."""
    empty = set(product(range(SIZE), repeat=2)) - set(map(point_of, moves))
    for side in (moves[0::2], moves[1::2]):
        marks = set(map(point_of, side))
        for line in lines_through(marks):
            missing = line - marks
            if len(missing) == 1 and missing <= empty:
                return True
    return False


def lines_through(points: set[tuple[int, int]]) -> Iterator[set[tuple[int, int]]]:
    for (x, y), (across, down), before in product(points, DIRECTIONS, range(LINE)):
        yield {(x + step * across, y + step * down) for step in range(-before, LINE - before)}
