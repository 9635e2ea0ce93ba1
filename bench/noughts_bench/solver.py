"""How fast the solver proves values that are known from elsewhere."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from .options import Options
from .program import Json, Noughts, output_of, settings, time_flag
from .report import Row, duration, within

PATIENCE = 60
REACH_PATIENCE = 600
TIMES_C4 = 3
SMALLEST_SECONDS = 0.0002
SMALLEST_SOLVES_A_RUN = 5


@dataclass(frozen=True)
class Case:
    """A game, its value for the first player, and the seconds allowed if there is a target."""

    variant: str
    value: str
    limit: int | None = None
    keys: Sequence[str] = ()
    flags: Sequence[str] = ()


def line_of_four(size: str, value: str, limit: int | None = None) -> Case:
    return Case("classic", value, limit, [f"board.size={size}", "line.length=4"])


def connect_four(size: str, value: str, limit: int | None = None) -> Case:
    return Case("connect-four", value, limit, [f"board.size={size}"])


def treblecross(cells: int, value: str, limit: int | None = None) -> Case:
    return Case("treblecross", value, limit, [f"board.size=[{cells}]"])


FULL_CONNECT_FOUR = connect_four("7x6", "win")
CASES = [
    *(Case(variant, "draw", 1) for variant in ("classic", "diagonals-off", "misere")),
    *(Case(variant, "win", 1) for variant in ("wild", "torus", "notakto", "vanishing", "tapatan", "achi")),
    Case("cube", "win", 1),
    line_of_four("4x4", "draw", 1),
    Case("numerical", "win", 5),  # Sandlund, Staley, Dixon and Butler, 2014
    Case("notakto", "loss", 5, ["board.count=4"]),  # Plambeck and Whitehead, arXiv 1301.1672
    connect_four("6x4", "loss", 5),  # Every Connect Four value is from John Tromp's tables.
    line_of_four("5x5", "draw", 15),  # Winning Ways
    Case("notakto", "win", keys=["board.count=5"]),
    Case("notakto", "win", 5, ["board.count=7"]),
    *(treblecross(cells, "loss") for cells in (22, 30, 32)),
    treblecross(40, "win", 5),
    *(connect_four(size, "draw") for size in ("5x5", "7x4", "6x5")),
    connect_four("6x6", "loss"),
    FULL_CONNECT_FOUR,
    Case("gobblers", "win"),  # Gobblet.jl
    Case("neutreeko", "draw", 30),  # cyokozai/neutreeko-solver
]
REACH = [
    line_of_four("6x5", "win"),  # Uiterwijk, 2019
    Case("qubic", "win", 120),  # Patashnik, 1980
    Case("teeko", "draw", 600, flags=["--memory", "1000"]),  # Steele
]
# These need next to no search, so their time is the cost of setting one up.
SMALLEST = {
    "one move from the end": Case("classic", "draw", flags=["--moves", "b2 a1 c1 a3 a2 c2 b1 b3"]),
    "a win in two": Case("connect-four", "win", flags=["--moves", "d1 d2 e1 e2"]),
}


def measure(noughts: Noughts, options: Options) -> Iterator[Row]:
    patience = options.solve_time or PATIENCE
    for description, case in SMALLEST.items():
        if options.wants(case.variant):
            yield smallest(noughts, description, case, SMALLEST_SOLVES_A_RUN * options.runs)
    for case in CASES:
        if not options.wants(case.variant):
            continue
        if case is FULL_CONNECT_FOUR and options.c4:
            yield against_c4(noughts, options.c4, options)
        else:
            yield solve(noughts, case, patience)


def measure_reach(noughts: Noughts, options: Options) -> Iterator[Row]:
    patience = options.solve_time or REACH_PATIENCE
    return (solve(noughts, case, patience) for case in REACH if options.wants(case.variant))


def ask(noughts: Noughts, case: Case, patience: float) -> Json:
    return noughts.ask("solve", case.variant, *settings(*case.keys), *case.flags, *time_flag(patience))


def smallest(noughts: Noughts, description: str, case: Case, count: int) -> Row:
    what = f"{case.variant}, {description}"
    replies = [ask(noughts, case, PATIENCE) for _ in range(count)]
    for reply in replies:
        if reply["value"] != case.value:
            return Row(what, reply["value"], case.value, met=False)
    seconds = median(reply["seconds"] for reply in replies)
    return within(what, seconds, SMALLEST_SECONDS, f"median of {count}")


def against_c4(noughts: Noughts, c4: Path, options: Options) -> Row:
    """Times each program from its start to its exit."""
    started = time.perf_counter()
    output_of([str(c4.absolute())])
    theirs = time.perf_counter() - started

    # Going on to twice the target gives a figure for a near miss.
    patience = options.solve_time or max(PATIENCE, 2 * TIMES_C4 * theirs)
    started = time.perf_counter()
    value = ask(noughts, FULL_CONNECT_FOUR, patience)["value"]
    ours = time.perf_counter() - started

    expected = FULL_CONNECT_FOUR.value
    met = value == expected and ours <= TIMES_C4 * theirs
    figure = f"{value}, {'over ' if value == 'unknown' else ''}{ours / theirs:.2f}×"
    detail = f"{duration(ours)} against {duration(theirs)}"
    return Row(f"connect-four, board.size=7x6 / {c4.name}", figure, f"{expected}, ≤ {TIMES_C4}×", met, detail)


def solve(noughts: Noughts, case: Case, patience: int) -> Row:
    reply = ask(noughts, case, patience)
    what = ", ".join([case.variant, *case.keys])
    what = " ".join([what, *case.flags])
    figure = f"{reply['value']}, {duration(reply['seconds'])}"
    right = reply["value"] == case.value
    if case.limit is not None:
        return Row(what, figure, f"{case.value}, ≤ {case.limit} s", right and reply["seconds"] <= case.limit)
    if reply["value"] == "unknown":
        return Row(what, figure, detail=f"out of reach; known to be a {case.value}")
    return Row(what, figure, case.value, right)
