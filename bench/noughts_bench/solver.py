"""How fast the solver proves values that are known from elsewhere."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from .options import Options
from .program import Noughts, settings, time_flag
from .report import Row, duration

PATIENCE = 60
REACH_PATIENCE = 600


@dataclass(frozen=True)
class Case:
    """A game, its value for the first player, and the seconds allowed if there is a target."""

    variant: str
    value: str
    limit: int | None = None
    keys: Sequence[str] = ()


def line_of_four(size: str, value: str, limit: int | None = None) -> Case:
    return Case("classic", value, limit, [f"board.size={size}", "line.length=4"])


def connect_four(size: str, value: str, limit: int | None = None) -> Case:
    return Case("connect-four", value, limit, [f"board.size={size}"])


def treblecross(cells: int, value: str) -> Case:
    return Case("treblecross", value, keys=[f"board.size=[{cells}]"])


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
    *(treblecross(cells, "loss") for cells in (22, 30, 32)),
    treblecross(40, "win"),
    *(connect_four(size, "draw") for size in ("5x5", "7x4", "6x5")),
    connect_four("6x6", "loss"),
    connect_four("7x6", "win"),
    Case("gobblers", "win"),  # Gobblet.jl
]
REACH = [
    line_of_four("6x5", "win"),  # Uiterwijk, 2019
    Case("qubic", "win"),  # Patashnik, 1980
]


def measure(noughts: Noughts, options: Options) -> Iterator[Row]:
    patience = options.solve_time or PATIENCE
    return (solve(noughts, case, patience) for case in CASES if options.wants(case.variant))


def measure_reach(noughts: Noughts, options: Options) -> Iterator[Row]:
    patience = options.solve_time or REACH_PATIENCE
    return (solve(noughts, case, patience) for case in REACH if options.wants(case.variant))


def solve(noughts: Noughts, case: Case, patience: int) -> Row:
    reply = noughts.ask("solve", case.variant, *settings(*case.keys), *time_flag(patience))
    what = ", ".join([case.variant, *case.keys])
    figure = f"{reply['value']}, {duration(reply['seconds'])}"
    right = reply["value"] == case.value
    if case.limit is not None:
        return Row(what, figure, f"{case.value}, ≤ {case.limit} s", right and reply["seconds"] <= case.limit)
    if reply["value"] == "unknown":
        return Row(what, figure, detail=f"out of reach; known to be a {case.value}")
    return Row(what, figure, case.value, right)
