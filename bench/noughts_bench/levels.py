"""Whether the levels are distinct, and whether the lowest loses to a small child."""

import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import pairwise

from .child import Child
from .match import Computer, Match, score_of
from .options import Options
from .program import BenchError, Noughts, time_flag
from .report import Row, Score

SECONDS = 0.1
LEVELS = ["beginner", "easy", "medium", "hard"]
PERCENT = 75
# One game of each family, chosen because it is for two, gives both the same goal, and is too
# large for `medium` to play perfectly. In a smaller one, the upper levels would draw or win by turns.
GAMES = {
    "noughts and crosses": "ultimate",
    "bigger boards": "fivalath",
    "five in a row": "gomoku",
    "drop games": "connect-four",
    "cubes and hexagons": "qubic",
    "moving marks": "teeko",
    "morris": "nine-mens-morris",
    "push and turn": "pentago",
    "special pieces": "gobblet",
    "dice and secrets": "phantom-connect-four",
}


def measure(noughts: Noughts, options: Options) -> Iterator[Row]:
    families = {variant["family"] for variant in noughts.variants()}
    if missing := families - GAMES.keys():
        raise BenchError(f"no game stands for the family `{min(missing)}`; add one to GAMES in {__file__}")
    for variant in filter(options.wants, GAMES.values()):
        yield child_against_beginner(noughts, variant, options)
        with ThreadPoolExecutor(options.jobs) as pool:
            yield from pool.map(partial(series, noughts, variant, options), pairwise(LEVELS))


def child_against_beginner(noughts: Noughts, variant: str, options: Options) -> Row:
    beginner = Computer(noughts, SECONDS, level="beginner")
    match = Match(f"{variant}, a child against beginner", noughts, variant, Child(noughts), beginner)
    score = score_of(match.play(options))
    return Row(match.title, score.figure(), "> 50 %", score.won > score.lost, str(score))


def series(noughts: Noughts, variant: str, options: Options, levels: tuple[str, str]) -> Row:
    lower, upper = levels
    players = ["--players", f"cpu:{upper},cpu:{lower}", "--names", "upper,lower"]
    flags = ["--games", str(options.games), "--threads", "1", "--seed", str(options.seed)]
    output = noughts.with_empty_home().text("play", variant, *players, *flags, *time_flag(SECONDS))
    scores = re.findall(r"^Score: upper (\d+), lower (\d+)(?:, (\d+) draw)?", output, re.M)
    if not scores:
        raise BenchError(f"`noughts play {variant}` printed no score; use --games 2 or more")
    won, lost, drawn = (int(number or 0) for number in scores[-1])
    score = Score(won, drawn, lost)
    if score.games != options.games:
        raise BenchError(f"`noughts play {variant}` finished {score.games} of {options.games} games")
    what = f"{variant}, {upper} against {lower}"
    return Row(what, score.figure(), f"≥ {PERCENT} %", score.reaches(PERCENT), str(score))
