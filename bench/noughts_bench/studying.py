"""How soon designs are compared, and how many puzzles are made."""

import time
from collections.abc import Iterator

from .options import Options
from .program import Json, Noughts
from .report import Row, duration

SIZES = "board.size=4x4,5x5,6x6"
MOST_SECONDS = 60
WIDEST_MARGIN = 0.05
PUZZLE_VARIANTS = ("classic", "connect-four", "ultimate", "pentago", "nine-mens-morris", "gomoku", "renju")
PUZZLES = 6


def measure(noughts: Noughts, options: Options) -> Iterator[Row]:
    if options.wants("squava"):
        yield compare_sizes(noughts)
    for variant in filter(options.wants, PUZZLE_VARIANTS):
        yield make_puzzles(noughts, variant)


def compare_sizes(noughts: Noughts) -> Row:
    started = time.perf_counter()
    designs = noughts.ask("analyze", "squava", "--vary", SIZES)["designs"]
    seconds = time.perf_counter() - started
    widest = max(margin(share) for design in designs for share in [*design["wins"], design["draws"]])
    return Row(
        "Three sizes of Squava",
        f"within {100 * widest:.1f} points in {duration(seconds)}",
        f"{100 * WIDEST_MARGIN:g} points in {MOST_SECONDS} s",
        widest <= WIDEST_MARGIN and seconds <= MOST_SECONDS,
        ", ".join(f"{design['games']} games" for design in designs),
    )


def margin(share: Json) -> float:
    return float(max(share["high"] - share["mean"], share["mean"] - share["low"]))


def make_puzzles(noughts: Noughts, variant: str) -> Row:
    started = time.perf_counter()
    puzzles = noughts.ask("puzzles", variant, "--count", str(PUZZLES))["puzzles"]
    seconds = time.perf_counter() - started
    depths = " ".join(str(puzzle["depth"]) for puzzle in puzzles)
    only_wins = sum(puzzle["only_win"] for puzzle in puzzles)
    detail = f"depths {depths}; {only_wins} proved to have no other win at all"
    return Row(f"Puzzles for {variant}", f"{len(puzzles)} in {duration(seconds)}", detail=detail)
